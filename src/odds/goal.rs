//! A goal for a fight's odds, such as "a mean of 20 tons or more" or "an 80% chance of a win".

use super::{Estimate, Odds};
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
                figure: GoalFigure::Mean(first.position),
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

    /// "chance" or "mean".
    pub fn noun(&self) -> &'static str {
        if self.is_chance() { "chance" } else { "mean" }
    }

    /// The goal's chance or mean. `None` if it has several conditions, since [`Odds`] keeps each metric apart.
    pub(super) fn figure(&self, odds: &Odds) -> Option<Estimate> {
        match &self.figure {
            GoalFigure::Mean(metric) => Some(odds.metrics[*metric].1.mean()),
            GoalFigure::Chance(conditions) => match &conditions[..] {
                [only] => Some(odds.metrics[only.metric].1.chance(|value| only.allows(value))),
                _ => None,
            },
        }
    }

    /// The conditions that must hold in the same fight, if there are several.
    pub(super) fn joint_conditions(&self) -> Option<&[Condition]> {
        match &self.figure {
            GoalFigure::Chance(conditions) if conditions.len() > 1 => Some(conditions),
            _ => None,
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
