//! Measures the goals' figures for one value of the key, with no more trials than it takes.

use std::ops::Range;

use crate::dice::Seed;
use crate::game::{Describe, Metric, OutcomeBatch, Solution, SolveBudget, SolveProgress, TrialSource};
use crate::input::Result;
use crate::odds::{Estimate, Given, Goal, Odds, SampleSize, Sampler, TooLarge};

/// Screening starts with this many trials, and multiplies them by `STAGE_GROWTH` at each stage.
const FIRST_STAGE: u64 = 200;
const STAGE_GROWTH: u64 = 10;

/// Screening stops when a chance is short by this many margins, which is about 5 standard errors.
const CLEARLY_SHORT: f64 = 2.5;

/// The most trials in a glance.
const GLANCE_TRIALS: u64 = 2000;

/// A full run counts as at least this many trials, so that asking for few trials does not try fewer values.
const LEAST_FULL_RUN: u64 = 20_000;

/// Each of these is one unit of work: values set up, full runs of an ordinary fight, and operations in solves.
const VALUES_PER_UNIT: f64 = 4000.0;
const FULL_RUNS_PER_UNIT: f64 = 40.0;
const OPERATIONS_PER_UNIT: f64 = 40_000_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A brief solve, or a few trials.
    Glance,
    /// As `Full`, but the trials stop early if a chance is clearly short of its goal.
    Screen,
    /// A solve, or all the trials.
    Full,
}

/// What one value gives.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// For each goal.
    pub figures: Vec<Estimate>,
    /// The chance that the fight never ends, if it has one.
    pub endless: Option<Estimate>,
    /// 0 if the figures are exact.
    pub trials: u64,
    /// How costly it was. A unit takes a second or two. It is counted and not timed, so that a seed gives the
    /// same search on any machine.
    pub work: f64,
}

impl Measurement {
    /// Whether it meets every goal, with each figure moved this many margins towards failure.
    fn passes_by(&self, margins: f64, goals: &[Goal]) -> bool {
        let needed = |figure: &Estimate| if margins == 0.0 { 0.0 } else { margins * figure.margin };
        goals.iter().zip(&self.figures).all(|(goal, figure)| goal.surplus(figure.value) >= needed(figure))
    }

    pub fn is_enough(&self, goals: &[Goal]) -> bool {
        self.passes_by(0.0, goals)
    }

    pub fn is_surely_enough(&self, goals: &[Goal]) -> bool {
        self.passes_by(1.0, goals)
    }

    pub fn may_be_enough(&self, goals: &[Goal]) -> bool {
        self.passes_by(-1.0, goals)
    }

    /// Whether the trials cannot tell if it is enough.
    pub fn is_within_noise(&self, goals: &[Goal]) -> bool {
        self.may_be_enough(goals) && !self.is_surely_enough(goals)
    }

    /// The surplus on the goal that it does worst on, relative to that goal's level.
    pub(super) fn nearness(&self, goals: &[Goal]) -> f64 {
        let relative =
            |(goal, figure): (&Goal, &Estimate)| goal.surplus(figure.value) / goal.level.abs().max(1.0);
        goals.iter().zip(&self.figures).map(relative).fold(f64::INFINITY, f64::min)
    }
}

pub struct Measurer<'a> {
    pub goals: &'a [Goal],
    pub sampler: Sampler<'a>,
    /// The most trials for one value.
    pub trials: u64,
}

impl Measurer<'_> {
    /// The figures, and the odds that they were read from. `None` if a glance is not enough to solve the fight.
    pub fn measure(&self, fight: &dyn TrialSource, effort: Effort) -> Result<Option<(Measurement, Odds)>> {
        let source = &WithJointGoals::new(fight, self.goals);
        let mut work = 1.0 / VALUES_PER_UNIT;
        let budget = if effort == Effort::Glance { SolveBudget::Brief } else { self.sampler.budget };
        let too_large = match source.solve(budget, self.sampler.progress)? {
            Solution::Exact(solution) => {
                work += solution.operations as f64 / OPERATIONS_PER_UNIT;
                let odds = Odds::reported(source.columns(), solution, self.sampler.seed, Given::NOTHING)?;
                return Ok(Some(self.read(fight, odds, work)));
            }
            Solution::TooLarge(error) => Some(TooLarge::from(error)),
            Solution::NotExact => None,
        };
        let is_too_large = too_large.is_some();
        if is_too_large && effort == Effort::Glance {
            return Ok(None);
        }
        // A solve that gave up has spent all that it could.
        work += f64::from(is_too_large);

        // A mean is not screened, since a few trials may miss the rare results that make up most of it.
        let mut trials = match effort {
            Effort::Glance => GLANCE_TRIALS.min(self.trials),
            Effort::Screen if self.goals.iter().any(Goal::is_chance) => FIRST_STAGE.min(self.trials),
            _ => self.trials,
        };
        loop {
            let odds = Odds {
                too_large: too_large.clone(),
                ..self.sampler.odds(source, SampleSize::Trials(trials))?
            };
            let full_runs = trials as f64 / self.trials.max(LEAST_FULL_RUN) as f64;
            work += fight.cost() as f64 * full_runs / FULL_RUNS_PER_UNIT;
            let (measurement, odds) = self.read(fight, odds, work);
            if trials == self.trials || effort == Effort::Glance || self.is_clearly_short(&measurement) {
                return Ok(Some((measurement, odds)));
            }
            trials = (trials * STAGE_GROWTH).min(self.trials);
        }
    }

    fn is_clearly_short(&self, measurement: &Measurement) -> bool {
        let mut chances = self.goals.iter().zip(&measurement.figures).filter(|(goal, _)| goal.is_chance());
        chances.any(|(goal, chance)| goal.surplus(chance.value) < -CLEARLY_SHORT * chance.margin)
    }

    /// Reads the odds of a [`WithJointGoals`], and leaves them with only the fight's own metrics.
    fn read(&self, fight: &dyn TrialSource, mut odds: Odds, work: f64) -> (Measurement, Odds) {
        let mut joint_columns = odds.metrics.split_off(fight.columns().len()).into_iter();
        let figures = self.goals.iter().map(|goal| {
            let figure = match goal.only_metric() {
                Some(metric) => goal.figure(&odds.metrics[metric].1),
                None => goal.figure(&joint_columns.next().expect("each joint goal has a column").1),
            };
            // A fight that never ends meets no condition.
            if goal.is_chance() { odds.among_all_fights(figure) } else { figure }
        });
        (Measurement { figures: figures.collect(), endless: odds.endless, trials: odds.trials, work }, odds)
    }
}

/// A fight with one more column for each goal that takes several metrics.
struct WithJointGoals<'a> {
    fight: &'a dyn TrialSource,
    joint_goals: Vec<&'a Goal>,
    columns: Vec<Metric>,
}

impl<'a> WithJointGoals<'a> {
    fn new(fight: &'a dyn TrialSource, goals: &'a [Goal]) -> Self {
        let joint_goals: Vec<_> = goals.iter().filter(|goal| goal.only_metric().is_none()).collect();
        let column =
            |goal: &&Goal| Metric::of_words("goal", if goal.is_chance() { &["no", "yes"] } else { &[] });
        let columns = fight.columns().iter().cloned().chain(joint_goals.iter().map(column)).collect();
        Self { fight, joint_goals, columns }
    }

    /// Adds an outcome to `values`, with its extra columns.
    fn push_row(&self, outcome: &[i64], values: &mut Vec<i64>) {
        values.extend(outcome);
        values.extend(self.joint_goals.iter().map(|goal| goal.value_in(outcome)));
    }
}

impl TrialSource for WithJointGoals<'_> {
    fn columns(&self) -> &[Metric] {
        &self.columns
    }

    fn cost(&self) -> u64 {
        self.fight.cost()
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        let batch = self.fight.run(seed, trials)?;
        let mut values = Vec::new();
        for outcome in batch.rows() {
            self.push_row(outcome, &mut values);
        }
        Ok(OutcomeBatch { width: self.columns.len(), values, ..batch })
    }

    fn solve(&self, budget: SolveBudget, progress: &dyn SolveProgress) -> Result<Solution> {
        let mut solution = self.fight.solve(budget, progress)?;
        if let Solution::Exact(exact) = &mut solution {
            for (outcome, _) in &mut exact.outcomes {
                self.push_row(&std::mem::take(outcome), outcome);
            }
        }
        Ok(solution)
    }

    fn about(&self) -> Option<&dyn Describe> {
        self.fight.about()
    }
}
