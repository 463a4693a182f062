//! The one outcome of several fights in a row.
//!
//! A metric has its value from the last wave that was fought, unless the script adds it up. The sides change roles in a
//! counterattack, so that has metrics of its own.

use itertools::Itertools;

use super::plan::Plan;
use super::stages::Fight;
use crate::game::{COUNTER_PREFIX, Metric, MetricRole};
use crate::input::{Error, Result};
use crate::text::capital;

const WAVES_FOUGHT: &str = "waves_fought";
const NOT_FOUGHT: &str = "not_fought";

pub struct Totals {
    /// The script's, then the same for any counterattack, and then the count of any waves.
    pub metrics: Vec<Metric>,
    /// By the script's metric.
    is_summed: Vec<bool>,
    /// As [`Plan::counterattack`].
    counterattack: usize,
}

impl Totals {
    pub fn new(own: &[Metric], summed: &[String], plan: &Plan) -> Result<Self> {
        let mut metrics = own.to_vec();
        metrics.extend(own.iter().filter(|_| plan.has_counterattack()).map(of_the_counterattack));
        if plan.counterattack > 1 {
            let count = Metric::number(WAVES_FOUGHT, "waves fought", "Waves fought", MetricRole::Omitted);
            metrics.push(count.with_help("How many waves attack, with the first"));
        }
        if let Some(taken) = metrics.iter().map(|metric| &metric.name).duplicates().next() {
            let error = Error::new(format!("fights in a row have a metric `{taken}`, and so has the script"));
            return Err(error.hint("give the script's metric another name"));
        }
        Ok(Self {
            metrics,
            is_summed: own.iter().map(|metric| summed.contains(&metric.name)).collect(),
            counterattack: plan.counterattack,
        })
    }

    pub fn before_any_fight(&self) -> Vec<i64> {
        self.metrics
            .iter()
            .map(|metric| metric.value_of(NOT_FOUGHT).or(metric.value_of("no")).unwrap_or(0))
            .collect()
    }

    pub fn add(&self, totals: &mut [i64], fight: &Fight, outcome: &[i64]) {
        let is_a_wave = fight.stage < self.counterattack;
        let first = if is_a_wave { 0 } else { self.is_summed.len() };
        for ((total, value), &is_summed) in
            totals[first..].iter_mut().zip(fight.results(outcome)).zip(&self.is_summed)
        {
            *total = if is_summed { total.saturating_add(value) } else { value };
        }
        if is_a_wave && self.counterattack > 1 {
            totals[totals.len() - 1] += 1;
        }
    }
}

fn of_the_counterattack(metric: &Metric) -> Metric {
    let prose = format!("{} in the counterattack", metric.prose);
    let mut words = metric.words.clone();
    if !metric.is_number() && !metric.is_yes_or_no() && metric.value_of(NOT_FOUGHT).is_none() {
        words.push(NOT_FOUGHT.to_owned());
    }
    let role = if metric.role == MetricRole::Result { MetricRole::Follower } else { metric.role };
    Metric {
        name: format!("{COUNTER_PREFIX}{}", metric.name),
        heading: capital(&prose),
        prose,
        words,
        role,
        ..metric.clone()
    }
}
