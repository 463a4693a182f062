//! An aim's figure in several fights on the same dice, and each fight's gain over the first.

use std::ops::Range;

use rayon::prelude::*;

use super::batches::batch_size;
use super::{Estimate, Progress};
use crate::dice::{Moments, Seed, Worth};
use crate::game::{Aim, TrialSource};
use crate::input::Result;

/// The batches whose sums are held at once, so that memory does not grow with the trials.
const BATCHES_AT_ONCE: u64 = 256;

impl Moments {
    pub fn estimate(self) -> Estimate {
        let Worth { value, margin } = self.worth();
        Estimate::new(value, margin)
    }
}

#[derive(Clone, Copy, Default)]
pub struct PairedFigure {
    pub figure: Moments,
    /// Over the first fight, trial by trial. More is better, whatever the aim.
    pub gain: Moments,
}

/// Fights these trials of each of `fights`, all of which must end. Floats are added in the order of the trials'
/// batches, so the threads make no difference.
pub fn paired_figures(
    fights: &[&dyn TrialSource],
    aim: &Aim,
    seed: u64,
    trials: Range<u64>,
    progress: &dyn Progress,
) -> Result<Vec<PairedFigure>> {
    let (seed, size) = (Seed::new(seed), batch_size(fights));
    let fight_batch = |&first: &u64| -> Result<Vec<PairedFigure>> {
        let batch = first..trials.end.min(first + size);
        let (mut sums, mut first_figures) = (Vec::new(), None);
        for fight in fights {
            let figures: Vec<f64> =
                fight.run(seed, batch.clone())?.rows().map(|row| aim.figure(row)).collect();
            let mut own = PairedFigure::default();
            for (&figure, &other) in
                figures.iter().zip(&*first_figures.get_or_insert_with(|| figures.clone()))
            {
                own.figure.add(figure);
                own.gain.add(aim.measure.gain(figure, other));
            }
            sums.push(own);
        }
        progress.advance((batch.end - batch.start) * fights.len() as u64);
        Ok(sums)
    };
    progress.expect((trials.end - trials.start) * fights.len() as u64);
    let mut totals = vec![PairedFigure::default(); fights.len()];
    let mut starts = trials.clone().step_by(size as usize).peekable();
    while starts.peek().is_some() {
        let some_starts: Vec<u64> = starts.by_ref().take(BATCHES_AT_ONCE as usize).collect();
        for sums in some_starts.par_iter().map(fight_batch).collect::<Vec<_>>() {
            for (total, more) in totals.iter_mut().zip(sums?) {
                total.figure.merge(more.figure);
                total.gain.merge(more.gain);
            }
        }
    }
    Ok(totals)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Describe, NoProgress};
    use crate::testing::TwoDice;

    #[test]
    fn the_same_dice_leave_no_noise_in_a_gain_and_less_can_be_better() {
        let (plain, better) = (TwoDice::plus(0), TwoDice::plus(2));
        let aim = Aim::parse("least total", plain.metrics()).unwrap().unwrap();
        let figures = paired_figures(&[&plain, &better], &aim, 1, 1..10_001, &NoProgress).unwrap();
        assert_eq!((figures[1].gain.mean(), figures[1].gain.margin()), (-2.0, 0.0));
        // Two dice have a standard deviation of 2.415.
        let Worth { value, margin } = figures[1].figure.worth();
        assert!((margin - 0.0473).abs() < 0.002 && (value - 9.0).abs() < 2.0 * margin, "{value} ± {margin}");
    }
}
