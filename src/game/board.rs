//! A picture of a fight's state as data (sides, gauges, counters and controls), for the app to draw.

use serde::Serialize;

use super::Tone;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    pub title: String,
    pub controls: Vec<Control>,
    /// Its sides, or its columns.
    pub panels: Vec<Panel>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Panel {
    pub name: String,
    pub controls: Vec<Control>,
    pub gauges: Vec<Gauge>,
    pub troops: Vec<RegimentView>,
    pub counters: Vec<CounterView>,
}

/// A setting that a player may change. The order that changes it is `order`, followed by one of the options.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Control {
    pub name: String,
    pub order: String,
    pub value: String,
    /// Each as it is typed, and as it is shown.
    pub options: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gauge {
    pub name: String,
    pub text: String,
    /// How full it is, from 0 to 1.
    pub share: f64,
    /// The order that sets it to a number, if one does.
    pub order: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RegimentView {
    pub name: String,
    pub fate: String,
    pub is_absent: bool,
    /// Each kind, with how many entered and how many survive.
    pub units: Vec<(String, u64, u64)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CounterView {
    /// Empty while it is face down.
    pub name: String,
    pub figure: String,
    /// What has become of it, if anything.
    pub state: String,
    pub tone: Tone,
    pub is_own: bool,
}
