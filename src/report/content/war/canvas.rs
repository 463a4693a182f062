//! What every map of a world is drawn with: a view of a part of it, its land, its states and their names.

use std::ops::Range;

use itertools::Itertools;

use crate::report::drawing::{AreaStyle, LabelStyle, LineStyle, MapItem, Point, Shape, Symbol};
use crate::sorting::SharedSorted;
use crate::world::{Atlas, BurgId, CellId, MapPoint, StateId};

pub const ALWAYS: Range<usize> = 0..usize::MAX;
pub const INK: &str = "#1b2430";
pub const WHITE: &str = "#ffffff";
const LAND: &str = "#f3efe2";
const RIVER: &str = "#5b8db8";

/// The generator's heights from which land is drawn darker, and darker again.
const HIGH_GROUND: [i32; 2] = [50, 70];

/// A view leaves this share of what it is about free on each side, and is at least this many cells across.
const MARGIN: f64 = 0.2;
const FEWEST_CELLS: f64 = 22.0;

/// The least and the most height of a view, as shares of its width.
const SHAPE: [f64; 2] = [0.6, 0.9];

pub struct Canvas<'a> {
    pub atlas: &'a Atlas,
    pub size: Point,
    /// The top left corner of the view, in the map's own pixels.
    corner: MapPoint,
    scale: f64,
    pub items: Vec<MapItem>,
    /// The corners of the boxes that labels and symbols take up, with the frames in which they do.
    taken: Vec<([Point; 2], Range<usize>)>,
}

impl<'a> Canvas<'a> {
    /// A view of all the land. `width` is in pixels of the drawing.
    pub fn whole(atlas: &'a Atlas, width: f64) -> Self {
        let land = atlas.graph.cells().filter(|&cell| atlas.graph.is_land(cell));
        Self::new(atlas, width, land, 0.03, [0.2, 2.0])
    }

    /// A view of some cells and the country round them.
    pub fn around(atlas: &'a Atlas, width: f64, cells: impl Iterator<Item = CellId> + Clone) -> Self {
        Self::new(atlas, width, cells, MARGIN, SHAPE)
    }

    fn new(
        atlas: &'a Atlas,
        width: f64,
        cells: impl Iterator<Item = CellId> + Clone,
        margin: f64,
        [flattest, tallest]: [f64; 2],
    ) -> Self {
        let graph = &atlas.graph;
        let ends = |axis: usize| {
            let all = cells.clone().map(|cell| graph.centres[cell][axis]);
            all.minmax().into_option().unwrap_or((0.0, atlas.size[axis]))
        };
        let steps = cells
            .clone()
            .flat_map(|cell| graph.neighbours(cell).map(move |other| graph.distance(cell, other)));
        let steps = steps.shared_sorted_by(f64::total_cmp).collect_vec();
        let cell_width = steps.get(steps.len() / 2).copied().unwrap_or(1.0).max(0.01);
        let [across, down] =
            [0, 1].map(|axis| (ends(axis).1 - ends(axis).0) * (1.0 + 2.0 * margin) + 2.0 * cell_width);
        let across = across.max(down / tallest).max(FEWEST_CELLS * cell_width);
        let extent = [across.min(atlas.size[0]), down.max(across * flattest).min(atlas.size[1])];
        let corner = [0, 1].map(|axis| {
            ((ends(axis).0 + ends(axis).1 - extent[axis]) / 2.0).clamp(0.0, atlas.size[axis] - extent[axis])
        });
        let scale = width / extent[0];
        let mut canvas = Self {
            atlas,
            size: extent.map(|length| length * scale),
            corner,
            scale,
            items: Vec::new(),
            taken: Vec::new(),
        };
        let land = graph.cells().filter(|&cell| graph.is_land(cell)).collect_vec();
        canvas.items.push(canvas.area(&land, AreaStyle::Land, LAND).always());
        canvas
    }

    fn project(&self, point: MapPoint) -> Point {
        [0, 1].map(|axis| (point[axis] - self.corner[axis]) * self.scale)
    }

    pub fn at(&self, cell: CellId) -> Point {
        self.project(self.atlas.position(cell))
    }

    /// Whether a cell's centre is in the view, or no further outside it than this share of its size.
    fn is_within(&self, cell: CellId, slack: f64) -> bool {
        let point = self.at(cell);
        (0..2).all(|axis| (-slack..=1.0 + slack).contains(&(point[axis] / self.size[axis])))
    }

    pub fn shows(&self, cell: CellId) -> bool {
        self.is_within(cell, 0.0)
    }

    /// Cells far outside the view are left out, so the false edge that this gives is out of sight.
    pub fn area(&self, cells: &[CellId], style: AreaStyle, colour: &str) -> Shape {
        let near = cells.iter().copied().filter(|&cell| self.is_within(cell, MARGIN)).collect_vec();
        let line = |corners: Vec<MapPoint>| corners.into_iter().map(|corner| self.project(corner)).collect();
        Shape::Area {
            lines: self.atlas.graph.outline(&near).into_iter().map(line).collect(),
            style,
            colour: colour.to_owned(),
        }
    }

    pub fn add_state(&mut self, state: StateId, cells: &[CellId], is_bystander: bool, frames: Range<usize>) {
        if cells.iter().any(|&cell| self.is_within(cell, MARGIN)) {
            let (facts, style) = (
                &self.atlas.states[state],
                if is_bystander { AreaStyle::Bystander(state) } else { AreaStyle::State(state) },
            );
            self.items.push(self.area(cells, style, &facts.colour).during(frames).with_tip(&facts.name));
        }
    }

    pub fn add_hills_and_rivers(&mut self) {
        let (graph, facts) = (&self.atlas.graph, &self.atlas.cells);
        for height in HIGH_GROUND {
            let high = graph.cells().filter(|&cell| graph.heights[cell] >= height).collect_vec();
            self.items.push(self.area(&high, AreaStyle::HighGround, INK).always());
        }
        // A river's cells are joined as a search first meets them, which gives a line with no loops.
        let mut is_left = graph
            .cells()
            .map(|cell| facts[cell].river > 0 && graph.is_land(cell) && self.is_within(cell, MARGIN))
            .collect_vec();
        let mut lines = Vec::new();
        for source in graph.cells() {
            if std::mem::take(&mut is_left[source]) {
                graph.flood(&[source], |from, to| {
                    let flows = facts[to].river == facts[from].river && std::mem::take(&mut is_left[to]);
                    lines.extend(
                        flows.then(|| [from, to].map(|cell| self.project(graph.centres[cell])).to_vec()),
                    );
                    flows
                });
            }
        }
        self.items.push(Shape::Lines { lines, style: LineStyle::River, colour: RIVER.to_owned() }.always());
    }

    pub fn symbol(&self, cell: CellId, symbol: Symbol, colour: &str) -> Shape {
        Shape::Symbol { at: self.at(cell), symbol, colour: colour.to_owned() }
    }

    pub fn add_burg(&mut self, burg: BurgId, is_capital: bool, frames: Range<usize>) {
        const RADIUS: f64 = 5.0;
        let facts = self.atlas.burg(burg);
        if self.shows(facts.cell) {
            let symbol =
                self.symbol(facts.cell, if is_capital { Symbol::Capital } else { Symbol::Burg }, WHITE);
            let [x, y] = self.at(facts.cell);
            self.taken.push(([[x - RADIUS, y - RADIUS], [x + RADIUS, y + RADIUS]], frames.clone()));
            self.items.push(symbol.during(frames).with_tip(&facts.name));
        }
    }

    /// Puts a label in the first of some places in which it is in the view and covers no other. With none, it is left out.
    fn add_label(
        &mut self,
        text: &str,
        style: LabelStyle,
        places: impl Iterator<Item = Point>,
        frames: Range<usize>,
    ) {
        let [half_width, half_height] = label_size(text, style).map(|length| length / 2.0);
        let corners = |[x, y]: Point| [[x - half_width, y - half_height], [x + half_width, y + half_height]];
        let is_free = |&at: &Point| {
            let [low, high] = corners(at);
            let covers = |([other_low, other_high], when): &([Point; 2], Range<usize>)| {
                when.start < frames.end
                    && frames.start < when.end
                    && (0..2).all(|axis| low[axis] < other_high[axis] && other_low[axis] < high[axis])
            };
            (0..2).all(|axis| low[axis] >= 0.0 && high[axis] <= self.size[axis])
                && !self.taken.iter().any(covers)
        };
        if let Some(at) = places.into_iter().find(is_free) {
            self.taken.push((corners(at), frames.clone()));
            self.items.push(Shape::Label { at, text: text.to_owned(), style }.during(frames));
        }
    }

    pub fn name_burg(&mut self, burg: BurgId, text: &str) {
        /// Clear of the ring that marks a siege.
        const GAP: f64 = 8.0;
        let cell = self.atlas.burg(burg).cell;
        let ([x, y], [width, height]) = (self.at(cell), label_size(text, LabelStyle::Burg));
        let (across, down) = (GAP + width / 2.0, GAP + height / 2.0);
        let places = [[x, y + down], [x + across, y], [x - across, y], [x, y - down]];
        if self.shows(cell) {
            self.add_label(text, LabelStyle::Burg, places.into_iter(), ALWAYS);
        }
    }

    /// As near as there is room to the middle of what the view shows of its land.
    pub fn name_state(&mut self, state: StateId, cells: &[CellId], frames: Range<usize>) {
        const MOST_PLACES: usize = 60;
        let graph = &self.atlas.graph;
        let seen = cells.iter().copied().filter(|&cell| self.shows(cell)).collect_vec();
        let Some(part) = graph.components(&seen).into_iter().max_by_key(Vec::len) else { return };
        let Some(middle) = graph.innermost(&part) else { return };
        let near = part
            .into_iter()
            .shared_sorted_by(|&a, &b| graph.distance(a, middle).total_cmp(&graph.distance(b, middle)));
        let places = near.take(MOST_PLACES).map(|cell| self.project(graph.centres[cell])).collect_vec();
        self.add_label(self.atlas.state_name(state), LabelStyle::State, places.into_iter(), frames);
    }
}

/// About how wide and how high it is drawn.
fn label_size(text: &str, style: LabelStyle) -> Point {
    let height = if style == LabelStyle::State { 14.0 } else { 11.0 };
    [0.58 * height * text.chars().count() as f64, height]
}

/// Samples for a legend, whose box is 24 by 16.
pub mod sample {
    use super::{AreaStyle, LineStyle, Shape, Symbol};

    pub fn area(style: AreaStyle, colour: &str) -> Shape {
        Shape::Area {
            lines: vec![vec![[1.0, 1.0], [23.0, 1.0], [23.0, 15.0], [1.0, 15.0]]],
            style,
            colour: colour.to_owned(),
        }
    }

    pub fn line(style: LineStyle, colour: &str) -> Shape {
        Shape::Lines { lines: vec![vec![[2.0, 8.0], [22.0, 8.0]]], style, colour: colour.to_owned() }
    }

    pub fn symbol(symbol: Symbol, colour: &str) -> Shape {
        Shape::Symbol { at: [12.0, 8.0], symbol, colour: colour.to_owned() }
    }
}
