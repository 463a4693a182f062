//! Chooses which metrics a report charts.

use itertools::Itertools;

use crate::game::Metric;
use crate::input::{Node, Result};
use crate::odds::Odds;

/// About how many bins a histogram has where each takes a line.
pub(super) const TEXT_BINS: i64 = 20;

/// What a format can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// Only characters, so charts take much room.
    Text,
    Graphics,
}

/// The metrics that the user asked to see charted. The default leaves the choice to the medium.
#[derive(Clone, Default)]
pub struct ChartChoice {
    /// Indexes into the game's metrics.
    chosen: Vec<usize>,
}

impl ChartChoice {
    /// Reads the names of some of `metrics`.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn read(names: &[Node], metrics: &[Metric]) -> Result<Self> {
        let index = |name: &Node| name.word(metrics.iter().map(|metric| metric.name.as_str()));
        Ok(Self { chosen: names.iter().map(index).try_collect()? })
    }

    /// Unless the user chose, graphics chart every major metric, and text those up to the first number.
    pub fn for_medium<'a>(&self, medium: Medium, mut metrics: impl Iterator<Item = &'a Metric>) -> Charts {
        const GRAPHICS_BINS: i64 = 40;
        let metrics = match medium {
            _ if !self.chosen.is_empty() => self.chosen.clone(),
            Medium::Graphics => metrics.positions(|metric| !metric.is_minor).collect(),
            Medium::Text => (0..=metrics.position(Metric::is_number).unwrap_or(0)).collect(),
        };
        let is_graphics = medium == Medium::Graphics;
        Charts { metrics, bins: if is_graphics { GRAPHICS_BINS } else { TEXT_BINS }, has_words: is_graphics }
    }
}

/// What one rendering of a report draws.
pub struct Charts {
    /// Indexes into the game's metrics. The report gives the first in most detail.
    pub metrics: Vec<usize>,
    /// About how many bars a histogram has room for.
    pub bins: i64,
    /// Whether to chart metrics of words too, although a grid has given their chances already.
    pub has_words: bool,
}

impl Charts {
    /// The indexes of the metrics that get a histogram.
    pub(super) fn histograms(&self, odds: &Odds) -> impl Iterator<Item = usize> {
        self.metrics.iter().copied().filter(|&index| {
            let (metric, _) = &odds.metrics[index];
            self.has_words || metric.is_number()
        })
    }
}
