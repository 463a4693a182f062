//! Makes a card from examples, sharing its lines out among the questions.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::rules::{Fit, Fitter};
use super::{Card, Example, Section};

/// A further rule must win back this share of what the best card with no tests gives away.
const LEAST_GAIN: f64 = 0.0125;

pub(super) fn by_question(examples: &[Example]) -> IndexMap<&Arc<str>, Vec<&Example>> {
    let mut groups: IndexMap<_, Vec<_>> = IndexMap::new();
    examples.iter().for_each(|example| groups.entry(&example.situation.question).or_default().push(example));
    groups
}

struct Question<'a> {
    text: &'a str,
    naive_loss: f64,
    /// By their number of rules with tests.
    fits: Vec<Fit>,
    /// The one that is on the card, if any is.
    chosen: Option<usize>,
}

impl Question<'_> {
    /// The lines that a fit takes. Its rules with no tests share the last.
    fn lines(fit: Option<usize>) -> usize {
        fit.map_or(0, |rules| rules.max(1))
    }

    fn loss(&self) -> f64 {
        self.chosen.map_or(self.naive_loss, |fit| self.fits[fit].loss)
    }

    /// The longer fit that gains most for each further line, with that gain.
    fn best_step(&self, lines_left: usize, least_gain: f64) -> Option<(f64, usize)> {
        let step = |fit: usize| {
            let lines = Self::lines(Some(fit)) - Self::lines(self.chosen);
            let gain =
                self.loss() - self.fits[fit].loss - least_gain * (fit - self.chosen.unwrap_or(0)) as f64;
            (lines <= lines_left && gain > 0.0).then(|| (gain / lines.max(1) as f64, fit))
        };
        let longer = self.chosen.map_or(0, |fit| fit + 1)..self.fits.len();
        longer.filter_map(step).max_by(|one, other| one.0.total_cmp(&other.0))
    }
}

/// The card of at most so many lines that gives away least in these examples, as far as a greedy search can find it.
pub fn learn(examples: &[Example], lines: usize) -> Card {
    refine(&Card::default(), examples, lines)
}

/// As [`learn`], but it starts from an earlier card, and so stays near to that.
pub fn refine(earlier: &Card, examples: &[Example], lines: usize) -> Card {
    let mut questions = Vec::new();
    for (text, examples) in by_question(examples) {
        let fitter = Fitter::new(
            &examples,
            earlier.sections.iter().find(|own| own.question == **text).map(|own| &own.rules[..]),
        );
        questions.push(Question {
            text,
            naive_loss: fitter.naive_loss(),
            fits: fitter.fits(lines),
            chosen: None,
        });
    }
    // Whoever asks for a longer card wants smaller gains too.
    let shortness = (crate::game::AdviceTerms::USUAL_LINES as f64 / lines as f64).min(1.0).powi(3);
    let least_gain =
        LEAST_GAIN * shortness * questions.iter().map(|question| question.fits[0].loss.abs()).sum::<f64>();
    let lines_left = |questions: &[Question]| {
        lines - questions.iter().map(|own| Question::lines(own.chosen)).sum::<usize>()
    };
    loop {
        let left = lines_left(&questions);
        let steps = questions
            .iter_mut()
            .filter_map(|question| Some((question.best_step(left, least_gain)?, question)));
        let Some(((_, fit), question)) = steps.max_by(|one, other| one.0.0.total_cmp(&other.0.0)) else {
            break;
        };
        question.chosen = Some(fit);
    }
    // Lines to spare say what is done at the other questions.
    let spare = lines_left(&questions);
    questions
        .iter_mut()
        .filter(|question| question.chosen.is_none())
        .take(spare)
        .for_each(|question| question.chosen = Some(0));

    let section = |mut question: Question| {
        Some(Section {
            question: question.text.to_owned(),
            rules: question.fits.swap_remove(question.chosen?).rules,
        })
    };
    Card { sections: questions.into_iter().filter_map(section).collect_vec() }
}
