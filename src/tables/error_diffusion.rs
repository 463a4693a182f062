//! Picks one real outcome to represent each slice of a distribution, by error diffusion. Each pick's error
//! is carried over to the next, so a rare result gets its share of the picks, near where it occurs.

use super::source_odds::CaseOdds;
use crate::game::Metric;

/// A number's error is measured in standard deviations. A word's is measured in this unit, so picking the
/// wrong word is as bad as a number that is five standard deviations off.
const WORD_SCALE: f64 = 0.2;

/// A quantity whose error is tracked: a number, or whether a metric is one particular word.
struct Feature {
    metric: usize,
    /// None for a number.
    word: Option<i64>,
    scale: f64,
    /// Its total over the slices so far, less its total over their picks.
    error: f64,
}

impl Feature {
    fn value_in(&self, outcome: &[i64]) -> f64 {
        let value = outcome[self.metric];
        self.word.map_or(value as f64, |word| f64::from(value == word)) / self.scale
    }
}

pub struct ErrorDiffusion {
    features: Vec<Feature>,
}

impl ErrorDiffusion {
    /// Diffuses error in the `tracked` metrics only. The others may drift.
    pub fn new(metrics: &[Metric], source: &CaseOdds, tracked: impl Iterator<Item = usize>) -> Self {
        let mut features = Vec::new();
        for metric in tracked {
            if metrics[metric].is_number() {
                let sd = source.distributions[metric].sd().value;
                features.push(Feature {
                    metric,
                    word: None,
                    scale: if sd > 0.0 { sd } else { 1.0 },
                    error: 0.0,
                });
            }
            for word in 0..metrics[metric].words.len() as i64 {
                features.push(Feature { metric, word: Some(word), scale: WORD_SCALE, error: 0.0 });
            }
        }
        Self { features }
    }

    /// Clears the carried error of these metrics, so that in them the next pick is just typical of its slice.
    pub fn reset(&mut self, metrics: &[usize]) {
        for feature in &mut self.features {
            if metrics.contains(&feature.metric) {
                feature.error = 0.0;
            }
        }
    }

    /// The index of the candidate that leaves the least squared error when it represents `slice`, which
    /// is a list of outcomes with their weights.
    pub fn pick<'a>(
        &mut self,
        slice: impl Iterator<Item = (&'a [i64], f64)>,
        mut candidates: impl Iterator<Item = &'a [i64]> + Clone,
    ) -> usize {
        let mut slice_weight = 0.0;
        for (outcome, weight) in slice {
            slice_weight += weight;
            for feature in &mut self.features {
                feature.error += weight * feature.value_in(outcome);
            }
        }
        let error_after =
            |feature: &Feature, pick: &[i64]| feature.error - slice_weight * feature.value_in(pick);
        let squared_error = |pick: &[i64]| -> f64 {
            self.features.iter().map(|feature| error_after(feature, pick)).map(|error| error * error).sum()
        };
        let errors = candidates.clone().map(squared_error).enumerate();
        let best = errors.min_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(index, _)| index);
        if let Some(pick) = candidates.nth(best) {
            for feature in &mut self.features {
                feature.error = error_after(feature, pick);
            }
        }
        best
    }
}
