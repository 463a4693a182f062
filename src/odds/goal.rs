//! A goal for a fight's odds, such as "a mean of 20 tons or more" or "an 80% chance of a win".

use super::{Distribution, Estimate};
use crate::game::{Condition, Metric, TypedCondition};
use crate::input::{Error, Result};
use crate::text::{count, join, percentage};

/// Figures that differ by less than this share differ only by floating-point error.
const TIE: f64 = 1e-14;

/// A figure of a fight's odds, and the level that it should reach.
#[derive(Clone)]
pub struct Goal {
    figure: GoalFigure,
    pub level: f64,
    /// Whether the figure should be at most the level, rather than at least.
    is_ceiling: bool,
    /// Whether a figure that equals the level fails.
    is_strict: bool,
    /// The goal, as the object of a sentence.
    pub wording: String,
    /// Its conditions as they were typed.
    pub name: String,
}

#[derive(Clone)]
enum GoalFigure {
    /// The mean of the metric with this index.
    Mean(usize),
    /// The mean of the one metric less the other.
    MeanDifference(usize, usize),
    /// The chance that one fight meets all of these.
    Chance(Vec<Condition>),
}

impl Goal {
    /// Reads some conditions and the chances that go with them. With no chance, each condition is about a
    /// mean. With one, a fight must meet all the conditions so often. Otherwise each has its own.
    #[cfg_attr(not(any(feature = "cli", test)), expect(dead_code))]
    pub fn parse_all(flag: &str, typed: &[&str], chances: &[f64], metrics: &[Metric]) -> Result<Vec<Self>> {
        if let &[chance] = chances {
            return Ok(vec![Self::parse(flag, typed, Some(chance), metrics)?]);
        }
        if !chances.is_empty() && chances.len() != typed.len() {
            let goals = count(typed.len() as u64, "goal");
            return Err(Error::new(format!("there are {} chances for {goals}", chances.len()))
                .hint("give one chance for all the goals together, or one for each"));
        }
        let goal =
            |index: usize| Self::parse(flag, &typed[index..=index], chances.get(index).copied(), metrics);
        (0..typed.len()).map(goal).collect()
    }

    /// With a `chance`, the goal is that a fight meets all the conditions so often. Without, there must be
    /// one condition, which is about a mean. Errors show `flag`, which may be empty, before the text.
    pub fn parse(flag: &str, typed: &[&str], chance: Option<f64>, metrics: &[Metric]) -> Result<Self> {
        let name = join(typed, "and");
        let parsed = typed.iter().map(|text| TypedCondition::parse(flag, text, metrics));
        let parsed = parsed.collect::<Result<Vec<_>>>()?;
        let first = parsed
            .first()
            .ok_or_else(|| Error::new("a goal needs a condition").hint("give one, such as tons>=20"))?;

        if chance.is_none()
            && let Some((level, wording)) = first.on_the_mean()?
        {
            let (is_ceiling, is_strict) = (first.sign.starts_with('<'), !first.sign.ends_with('='));
            return Ok(Self {
                figure: match first.other {
                    Some((other, _)) => GoalFigure::MeanDifference(first.position, other),
                    None => GoalFigure::Mean(first.position),
                },
                level,
                is_ceiling,
                is_strict,
                wording,
                name,
            });
        }
        let conditions = parsed.iter().map(TypedCondition::on_each_fight).collect::<Result<Vec<_>>>()?;
        let level = chance.ok_or_else(|| {
            let error = first.node.error("say how likely this should be");
            error.hint("give a chance, such as 80%").command_hint("add --chance 80%")
        })?;
        let clauses = join(conditions.iter().map(|condition| &condition.wording), "and");
        let wording = format!("a chance of {} that {clauses}", percentage(level));
        Ok(Self {
            figure: GoalFigure::Chance(conditions),
            level,
            is_ceiling: false,
            is_strict: false,
            wording,
            name,
        })
    }

    pub fn is_chance(&self) -> bool {
        matches!(self.figure, GoalFigure::Chance(_))
    }

    /// What its figure is called.
    pub fn noun(&self) -> &'static str {
        match self.figure {
            GoalFigure::Mean(_) => "mean",
            GoalFigure::MeanDifference(..) => "difference",
            GoalFigure::Chance(_) => "chance",
        }
    }

    /// The metric whose odds give the goal's figure. There is none if it takes several, since [`Odds`](super::Odds) keeps each apart.
    pub(super) fn only_metric(&self) -> Option<usize> {
        match &self.figure {
            GoalFigure::Mean(metric) => Some(*metric),
            GoalFigure::Chance(conditions) if conditions.len() == 1 => conditions[0].only_metric(),
            _ => None,
        }
    }

    /// What one fight adds to the figure: whether it meets the conditions, or the number whose mean is wanted.
    pub(super) fn value_in(&self, outcome: &[i64]) -> i64 {
        match &self.figure {
            GoalFigure::Mean(metric) => outcome[*metric],
            GoalFigure::MeanDifference(one, other) => outcome[*one].saturating_sub(outcome[*other]),
            GoalFigure::Chance(conditions) => {
                conditions.iter().all(|condition| condition.is_met_by(outcome)).into()
            }
        }
    }

    /// The goal's figure, from the odds of its [`Self::only_metric`] or else of its [`Self::value_in`].
    pub(super) fn figure(&self, odds: &Distribution) -> Estimate {
        match &self.figure {
            GoalFigure::Chance(conditions) if self.only_metric().is_some() => {
                odds.chance(|value| conditions[0].allows(value))
            }
            GoalFigure::Chance(_) => odds.chance(|is_met| is_met == 1),
            _ => odds.mean(),
        }
    }

    /// By how much a figure passes the goal. It is negative if the figure falls short.
    pub fn surplus(&self, figure: f64) -> f64 {
        let surplus = if self.is_ceiling { self.level - figure } else { figure - self.level };
        // An exact figure that is whole has no error, and one just short of certainty must not tie with it.
        let is_tie = self.level.fract() != 0.0 && surplus.abs() <= TIE * self.level.abs();
        let surplus = if is_tie { 0.0 } else { surplus };
        if self.is_strict { surplus.next_down() } else { surplus }
    }
}
