//! A map of a world, or a timeline, before it has a format. Only formats that can draw show one.

use std::ops::Range;

/// In pixels of the drawing, from its top left corner.
pub type Point = [f64; 2];

pub struct WorldMap {
    pub title: String,
    pub size: Point,
    /// From the bottom up.
    pub items: Vec<MapItem>,
    /// The moments that a slider steps through. There are none if the map does not change.
    pub frames: Vec<Frame>,
    pub legend: Vec<(Shape, String)>,
}

pub struct Frame {
    pub date: String,
    pub text: String,
}

pub struct MapItem {
    pub shape: Shape,
    /// The frames in which it is shown.
    pub frames: Range<usize>,
    /// For a reader who points at it.
    pub tip: Option<String>,
}

/// A colour is `#rrggbb` or `#rgb`.
#[derive(Clone)]
pub enum Shape {
    /// Closed lines, of which inner ones are holes.
    Area {
        lines: Vec<Vec<Point>>,
        style: AreaStyle,
        colour: String,
    },
    Lines {
        lines: Vec<Vec<Point>>,
        style: LineStyle,
        colour: String,
    },
    Symbol {
        at: Point,
        symbol: Symbol,
        colour: String,
    },
    /// An army or a fleet, with its size.
    Counter {
        at: Point,
        text: String,
        is_fleet: bool,
        colour: String,
    },
    /// `at` is its middle.
    Label {
        at: Point,
        text: String,
        style: LabelStyle,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum AreaStyle {
    Land,
    /// With its id, for a host in which states can be tapped.
    State(usize),
    /// One that takes no part.
    Bystander(usize),
    HighGround,
    /// Stripes.
    Occupied,
    /// Only a dashed border.
    Claimed,
    /// A fill, with a chance in percent.
    Shaded(u8),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineStyle {
    River,
    March,
    Voyage,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Burg,
    Capital,
    Battle,
    Siege,
    /// A ring round what a frame tells of.
    Focus,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LabelStyle {
    State,
    Burg,
}

impl Shape {
    pub fn always(self) -> MapItem {
        self.during(0..usize::MAX)
    }

    pub fn during(self, frames: Range<usize>) -> MapItem {
        MapItem { shape: self, frames, tip: None }
    }
}

impl MapItem {
    pub fn with_tip(self, tip: impl Into<String>) -> Self {
        Self { tip: Some(tip.into()), ..self }
    }
}

/// Things that last a while, each as a bar along one axis of years.
pub struct Timeline {
    pub title: String,
    pub years: Range<f64>,
    pub spans: Vec<Span>,
}

pub struct Span {
    pub label: String,
    pub years: Range<f64>,
    pub colour: String,
}
