//! Picks real outcomes to stand for slices of the truth. Each pick makes up for the errors of those
//! before it, as in error diffusion, so a rare result gets its share of the picks where it belongs.

use super::source_odds::SourceOdds;
use crate::game::Metric;

struct Feature {
    metric: usize,
    /// The word that it marks, unless it is the number itself.
    word: Option<i64>,
    scale: f64,
    /// What the slices so far held of it, less what their picks give.
    owed: f64,
}

impl Feature {
    fn of(&self, outcome: &[i64]) -> f64 {
        let value = outcome[self.metric];
        self.word.map_or(value as f64, |word| f64::from(value == word)) / self.scale
    }
}

pub struct Herd(Vec<Feature>);

impl Herd {
    /// It heeds only the metrics that are `heeded`.
    pub fn new(metrics: &[Metric], truth: &SourceOdds, heeded: impl Iterator<Item = usize>) -> Self {
        let features = heeded.flat_map(|metric| {
            let sd = truth.distributions[metric].sd().value;
            let number = metrics[metric].is_number().then_some((None, if sd > 0.0 { sd } else { 1.0 }));
            let words = (0..metrics[metric].words.len() as i64).map(|word| (Some(word), 0.2));
            words.chain(number).map(move |(word, scale)| Feature { metric, word, scale, owed: 0.0 })
        });
        Self(features.collect())
    }

    /// Forgets what is owed of these metrics, so that the next pick is simply typical in them.
    pub fn forgive(&mut self, metrics: &[usize]) {
        self.0
            .iter_mut()
            .filter(|feature| metrics.contains(&feature.metric))
            .for_each(|feature| feature.owed = 0.0);
    }

    /// Which of the `candidates` stands best for a `slice` of weighted outcomes.
    pub fn pick<'a>(
        &mut self,
        slice: impl Iterator<Item = (&'a [i64], f64)>,
        candidates: impl Iterator<Item = &'a [i64]> + Clone,
    ) -> usize {
        let mut size = 0.0;
        for (outcome, weight) in slice {
            size += weight;
            self.0.iter_mut().for_each(|feature| feature.owed += weight * feature.of(outcome));
        }
        let miss = |outcome: &[i64]| -> f64 {
            self.0
                .iter()
                .map(|feature| feature.owed - size * feature.of(outcome))
                .map(|miss| miss * miss)
                .sum()
        };
        let best = candidates
            .clone()
            .map(miss)
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |best| best.0);
        if let Some(outcome) = candidates.into_iter().nth(best) {
            self.0.iter_mut().for_each(|feature| feature.owed -= size * feature.of(outcome));
        }
        best
    }
}
