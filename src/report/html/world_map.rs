//! Draws a map of a world as SVG, with a slider if it changes through time, and draws a timeline.

use std::fmt::Write;

use itertools::Itertools;
use maud::{Markup, html};

use crate::report::drawing::{
    AreaStyle, LabelStyle, LineStyle, MapItem, Point, Shape, Symbol, Timeline, WorldMap,
};

/// The size of a shape's sample in the legend.
const SAMPLE_BOX: &str = "0 0 24 16";

/// Without its script, a page shows the last frame.
pub fn world_map(map: &WorldMap) -> Markup {
    let [width, height] = map.size.map(f64::round);
    let last = map.frames.len().saturating_sub(1);
    let striped = map.items.iter().map(|item| &item.shape).chain(map.legend.iter().map(|(shape, _)| shape));
    let striped = striped.filter_map(|shape| match shape {
        Shape::Area { style: AreaStyle::Occupied, colour, .. } => Some(colour),
        _ => None,
    });
    html! {
        figure.world {
            @if !map.title.is_empty() { figcaption { (map.title) } }
            div.sheet tabindex="0" {
                svg viewBox={"0 0 " (width) " " (height)} role="img" aria-label={"Map. " (map.title)} style={"min-width:" (0.8 * width) "px"} {
                    defs { @for colour in striped.unique() { (stripes(colour)) } }
                    rect.sea width=(width) height=(height) {}
                    @for one in &map.items { (item(one, last)) }
                }
            }
            @if !map.frames.is_empty() {
                div.slider {
                    button type="button" data-step="-1" aria-label="Earlier" { "◀" }
                    input type="range" min="0" max=(last) value=(last) aria-label="Time" autocomplete="off";
                    button type="button" data-step="1" aria-label="Later" { "▶" }
                    button type="button" data-play { "Play" }
                }
                div.moment aria-live="polite" tabindex="0" {
                    @for (index, frame) in map.frames.iter().enumerate() {
                        p.off[index != last] data-from=(index) data-to=(index + 1) { b { (frame.date) "." } " " (frame.text) }
                    }
                }
            }
            p.legend {
                @for (sample, meaning) in &map.legend {
                    span { svg viewBox=(SAMPLE_BOX) aria-hidden="true" { (shape(sample)) } (meaning) }
                }
            }
        }
    }
}

fn stripes_id(colour: &str) -> String {
    format!("stripes-{}", colour.trim_start_matches('#'))
}

fn stripes(colour: &str) -> Markup {
    html! {
        pattern id=(stripes_id(colour)) width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" {
            rect width="2.2" height="7" style={"fill:" (colour)} {}
        }
    }
}

fn item(MapItem { shape: own, frames, tip }: &MapItem, last: usize) -> Markup {
    let is_timed = frames.start > 0 || frames.end <= last;
    let (from, to) = (is_timed.then_some(frames.start), is_timed.then_some(frames.end.min(last + 1)));
    html! {
        @if is_timed || tip.is_some() {
            g.off[!frames.contains(&last)] data-from=[from] data-to=[to] { @if let Some(tip) = tip { title { (tip) } } (shape(own)) }
        } @else {
            (shape(own))
        }
    }
}

fn shape(shape: &Shape) -> Markup {
    match shape {
        Shape::Area { lines, style, colour } => {
            let (class, state) = match *style {
                AreaStyle::Land => ("land", None),
                AreaStyle::State(id) => ("state", Some(id)),
                AreaStyle::Bystander(id) => ("state bystander", Some(id)),
                AreaStyle::HighGround => ("high", None),
                AreaStyle::Occupied => ("occupied", None),
                AreaStyle::Claimed => ("claimed", None),
                AreaStyle::Shaded(_) => ("shaded", None),
            };
            let fill = if *style == AreaStyle::Occupied {
                format!("url(#{})", stripes_id(colour))
            } else {
                colour.clone()
            };
            let opacity =
                if let AreaStyle::Shaded(percent) = *style { Some(f64::from(percent) / 100.0) } else { None };
            html! { path class=(class) data-state=[state] d=(path(lines, "z")) fill=(fill) fill-opacity=[opacity] {} }
        }
        Shape::Lines { lines, style, colour } => {
            let class = match style {
                LineStyle::River => "river",
                LineStyle::March => "march",
                LineStyle::Voyage => "march voyage",
            };
            html! { path class=(class) d=(path(lines, "")) stroke=(colour) {} }
        }
        Shape::Symbol { at, symbol, colour } => {
            let (class, outline) = match symbol {
                Symbol::Burg => ("burg", "m-2.2 0a2.2 2.2 0 104.4 0 2.2 2.2 0 10-4.4 0"),
                Symbol::Capital => ("burg", "m-3.5-3.5h7v7h-7z"),
                Symbol::Battle => ("battle", "m-6-8 6 5 6-5 2 2-5 6 5 6-2 2-6-5-6 5-2-2 5-6-5-6z"),
                Symbol::Siege => ("siege", "m-7 0a7 7 0 1014 0 7 7 0 10-14 0"),
                Symbol::Focus => ("focus", "m-16 0a16 16 0 1032 0 16 16 0 10-32 0"),
            };
            html! { path class=(class) d={"M" (pair(*at)) (outline)} style={"color:" (colour)} {} }
        }
        Shape::Counter { at, text, is_fleet, colour } => {
            let width = 7.0 + 6.0 * text.chars().count() as f64;
            html! {
                g.counter transform={"translate(" (pair(*at)) ")"} {
                    rect x=(-width / 2.0) y="-7" width=(width) height="14" rx=(if *is_fleet { 7 } else { 1 }) style={"fill:" (colour)} {}
                    text { (text) }
                }
            }
        }
        Shape::Label { at: [x, y], text, style } => {
            html! { text.name.large[*style == LabelStyle::State] x=(x.round()) y=(y.round()) { (text) } }
        }
    }
}

fn pair([x, y]: Point) -> String {
    format!("{} {}", (x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
}

/// `closing` ends each line.
fn path(lines: &[Vec<Point>], closing: &str) -> String {
    let mut path = String::new();
    for line in lines {
        let _ = write!(path, "M{}{closing}", line.iter().map(|&point| pair(point)).dedup().format(" "));
    }
    path
}

pub fn timeline(Timeline { title, years, spans }: &Timeline) -> Markup {
    let percent = |length: f64| format!("{:.2}%", 100.0 * length / (years.end - years.start));
    html! {
        figure.timeline {
            figcaption { (title) }
            div.spans {
                span {} span.axis { span { (years.start) } span { (years.end) } }
                @for span in spans {
                    span { (span.label) }
                    span.track {
                        i style={
                            "margin-left:" (percent(span.years.start - years.start)) ";width:" (percent(span.years.end - span.years.start))
                            ";background:" (span.colour)
                        } {}
                    }
                }
            }
        }
    }
}
