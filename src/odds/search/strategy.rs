//! Chooses the values to try. It does not assume that a higher value is better: it tries every value where
//! that is cheap, and elsewhere spreads its work over the values that could change the answer.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Effort, Measurement, SearchResult};
use crate::input::Result;
use crate::odds::Goal;

/// With no more values than this, all those up to the answer are tried, whatever that costs.
const ALWAYS_IN_ORDER: u64 = 64;

/// The work that each part of the search may spend. See [`Measurement::work`].
const WORK_IN_ORDER: f64 = 0.6;
const WORK_BELOW: f64 = 1.0;
const WORK_ABOVE: f64 = 0.25;

/// This many gaps below the answer are probed, whatever that costs.
const LEAST_PROBES: usize = 16;

/// The most values that are tried in search of a peak, by each of the two methods.
const MOST_PEAK_PROBES: usize = 24;

/// The look above the answer covers this many values, or this many times as many as lie below it.
const LEAST_REACH: u64 = 1000;
const REACH_FACTOR: u64 = 8;

/// Measures one value. It gives `None` only for a glance that would take too long.
type Measure<'a> = &'a mut dyn FnMut(u64, Effort) -> Result<Option<Measurement>>;

impl SearchResult {
    pub fn search(goals: &[Goal], value_count: u64, measure: Measure) -> Result<Self> {
        let result = Self { goals: goals.to_vec(), value_count, tried: BTreeMap::new(), least: None };
        let mut search = Searcher { result, measure, work: 0.0 };
        search.try_in_order()?;
        search.bracket(0, Measurement::is_enough)?;
        search.probe_below()?;
        search.probe_for_a_peak(SearchResult::in_steepest_rise)?;
        search.probe_for_a_peak(SearchResult::beside_highest_peak)?;
        search.settle_noise()?;
        search.look_above();
        Ok(search.result)
    }

    fn lower_values(&self) -> impl Iterator<Item = u64> {
        self.tried.range(..self.lower_count()).map(|(&value, _)| value)
    }

    /// The middle of the gap over which the figures rise most and then stop rising. A peak may be at a cliff's edge.
    fn in_steepest_rise(&self) -> Option<u64> {
        let rises = self.lower_values().tuple_windows().filter_map(|(low, high, next)| {
            let is_cliff = self.is_clearly_better(high, low) && !self.is_clearly_better(next, high);
            (is_cliff && high - low > 1).then_some((low, high))
        });
        let height = |&(low, high): &(u64, u64)| self.nearness(high) - self.nearness(low);
        rises.max_by(|one, other| height(one).total_cmp(&height(other))).map(|(low, high)| low.midpoint(high))
    }

    /// The middle of the wider gap beside the best value that does as well as its neighbours.
    fn beside_highest_peak(&self) -> Option<u64> {
        let before_a_fall = self.before_a_fall();
        let mut middles = BTreeMap::new();
        for (before, peak, after) in self.lower_values().tuple_windows() {
            let is_peak = self.nearness(peak) >= self.nearness(before).max(self.nearness(after));
            if is_peak && after - before > 2 && before_a_fall.contains(&peak) {
                middles
                    .insert(peak, peak.midpoint(if peak - before > after - peak { before } else { after }));
            }
        }
        self.nearest(middles.keys().copied()).map(|peak| middles[&peak])
    }
}

struct Searcher<'a> {
    result: SearchResult,
    measure: Measure<'a>,
    /// Spent so far.
    work: f64,
}

type Test = fn(&Measurement, &[Goal]) -> bool;

impl Searcher<'_> {
    /// Measures a value unless it has been tried. It is false if the value could not be measured.
    fn try_value(&mut self, value: u64, effort: Effort) -> Result<bool> {
        if self.result.tried.contains_key(&value) {
            return Ok(true);
        }
        let Some(found) = (self.measure)(value, effort)? else { return Ok(false) };
        self.work += found.work;
        if found.is_enough(&self.result.goals) && value < self.result.lower_count() {
            self.result.least = Some(value);
        }
        self.result.tried.insert(value, found);
        Ok(true)
    }

    fn passes(&mut self, value: u64, test: Test) -> Result<bool> {
        self.try_value(value, Effort::Screen)?;
        Ok(test(&self.result.tried[&value], &self.result.goals))
    }

    fn try_in_order(&mut self) -> Result<()> {
        let is_short = self.result.value_count <= ALWAYS_IN_ORDER;
        let mut value = 0;
        while value < self.result.lower_count() && (is_short || self.work < WORK_IN_ORDER) {
            self.try_value(value, Effort::Screen)?;
            value += 1;
        }
        Ok(())
    }

    /// Goes up from `start` in doubling steps until a value passes the test, and then bisects below it.
    fn bracket(&mut self, start: u64, test: Test) -> Result<()> {
        if self.result.first(test).is_some() {
            return self.bisect(test);
        }
        let last = self.result.value_count - 1;
        let (mut value, mut step) = (start, 1);
        while !self.passes(value, test)? && value < last {
            value = (value + step).min(last);
            step *= 2;
        }
        self.bisect(test)
    }

    /// Closes the gap between the first value that passed the test and the one tried before it.
    fn bisect(&mut self, test: Test) -> Result<()> {
        let Some(first) = self.result.first(test) else { return Ok(()) };
        let mut low = self.result.tried.range(..first).next_back().map_or(0, |(&before, _)| before + 1);
        let mut high = first;
        while low < high {
            let middle = low.midpoint(high);
            if self.passes(middle, test)? { high = middle } else { low = middle + 1 }
        }
        Ok(())
    }

    /// The middle of each gap between the values tried from `first` to `last`.
    fn middles(&self, first: u64, last: u64) -> Vec<u64> {
        let neighbours = self.result.tried.range(first..=last).map(|(&value, _)| value).tuple_windows();
        neighbours.filter(|(low, high)| high - low > 1).map(|(low, high)| low.midpoint(high)).collect()
    }

    /// Halves every gap below the answer, again and again. Values near the answer take the most trials, so in
    /// each pass the lowest go first.
    fn probe_below(&mut self) -> Result<()> {
        let (most_work, mut probes) = (self.work + WORK_BELOW, 0);
        loop {
            let limit = self.result.lower_count();
            let middles = self.middles(0, limit);
            if middles.is_empty() {
                return Ok(());
            }
            for middle in middles {
                if self.work >= most_work && probes >= LEAST_PROBES {
                    return Ok(());
                }
                probes += 1;
                if self.passes(middle, Measurement::is_enough)? {
                    self.bisect(Measurement::is_enough)?;
                    break;
                }
            }
        }
    }

    /// Where the figures rise and then fall below the answer, their top may lie between two values tried.
    fn probe_for_a_peak(&mut self, next_value: fn(&SearchResult) -> Option<u64>) -> Result<()> {
        for _ in 0..MOST_PEAK_PROBES {
            let Some(value) = next_value(&self.result) else { break };
            if self.passes(value, Measurement::is_enough)? {
                self.bisect(Measurement::is_enough)?;
            }
        }
        Ok(())
    }

    /// Finds where the values that the trials cannot judge begin and end.
    fn settle_noise(&mut self) -> Result<()> {
        self.bisect(Measurement::may_be_enough)?;
        match self.result.least {
            Some(least) => self.bracket(least, Measurement::is_surely_enough),
            None => Ok(()),
        }
    }

    /// Glances at higher values, to see whether they are enough too. The answer does not depend on them, so
    /// one that cannot be fought only ends the look.
    fn look_above(&mut self) {
        let Some(least) = self.result.least else { return };
        let reach = least.saturating_mul(REACH_FACTOR).max(LEAST_REACH).min(self.result.value_count - 1);
        let most_work = self.work + WORK_ABOVE;
        let glance = |search: &mut Self, value| {
            search.work < most_work && search.try_value(value, Effort::Glance).unwrap_or(false)
        };
        let (mut last, mut step) = (least, 1);
        while last < reach && glance(self, (last + step).min(reach)) {
            last = (last + step).min(reach);
            step *= 2;
        }
        loop {
            let middles = self.middles(least, last);
            if middles.is_empty() || !middles.into_iter().all(|middle| glance(self, middle)) {
                return;
            }
        }
    }
}
