//! What a roll gives. Rolling, measuring and exporting all read a table through this.

use std::collections::BTreeMap;

use super::{Row, Span, TableDice, Variant};
use crate::game::{Metric, MetricRole};

/// The faces of two throws. Not every table needs the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRoll {
    pub first: usize,
    pub second: usize,
}

impl TableRoll {
    /// Both rolls as one number. For most effects the second roll is the tens, which spreads them over good
    /// and bad cells. For a reward, such as a promotion, the first roll is the tens, so that it comes with the best cells.
    pub fn pair(self, dice: TableDice, role: MetricRole) -> u32 {
        if role == MetricRole::Reward {
            dice.pair(self.first, self.second)
        } else {
            dice.pair(self.second, self.first)
        }
    }
}

/// One case's part of a table (a [`Variant`]), with the row, metrics and dice that are needed to read it.
#[derive(Clone, Copy)]
pub struct TableReader<'a> {
    pub dice: TableDice,
    pub metrics: &'a [Metric],
    pub row: &'a Row,
    pub variant: &'a Variant,
}

impl<'a> TableReader<'a> {
    /// The range of an effect that a roll falls in.
    pub fn effect(&self, metric: &Metric, roll: TableRoll) -> Option<&'a Span<i64>> {
        Span::containing(self.variant.effects.get(&metric.name)?, roll.pair(self.dice, metric.role))
    }

    /// In the percentile and CRT layouts: the range of rolls, with its outcome, that a roll falls in.
    pub fn outcome_range(&self, roll: TableRoll) -> Option<&'a Span<Vec<i64>>> {
        Span::containing(&self.variant.column, self.dice.number(roll.first))
            .or_else(|| Span::containing(&self.variant.follow_up, self.dice.number(roll.second)))
    }

    pub fn needs_second(&self, first: usize) -> bool {
        let Variant { effects, column, follow_up, .. } = self.variant;
        !effects.is_empty()
            || !follow_up.is_empty() && Span::containing(column, self.dice.number(first)).is_none()
    }

    /// A value for each metric.
    pub fn outcome(&self, roll: TableRoll) -> Vec<i64> {
        if let Some(range) = self.outcome_range(roll) {
            return range.value.clone();
        }
        // The classic layout reads each metric from a cell, or else as an effect.
        let read = |metric: &Metric| match self.row.cells.get(&metric.name) {
            Some(cells) => cells[roll.first + self.variant.modifier as usize],
            None => self.effect(metric, roll).map_or(0, |span| span.value),
        };
        self.metrics.iter().map(read).collect()
    }

    /// Every roll, in order, with the ways in which two throws can give it. A first throw that needs no
    /// second is listed only once.
    pub fn rolls(&self) -> Vec<(TableRoll, u32)> {
        let ways = self.dice.ways();
        let total_ways: u32 = ways.iter().sum();
        let mut rolls = Vec::new();
        for (first, first_ways) in ways.iter().enumerate() {
            let seconds = if self.needs_second(first) { &ways[..] } else { &[total_ways] };
            for (second, second_ways) in seconds.iter().enumerate() {
                rolls.push((TableRoll { first, second }, first_ways * second_ways));
            }
        }
        rolls
    }

    /// By metric, the chance of each value.
    pub fn chances(&self) -> Vec<BTreeMap<i64, f64>> {
        let rolls = self.rolls();
        let total_ways = f64::from(rolls.iter().map(|(_, ways)| ways).sum::<u32>());
        let mut by_metric = vec![BTreeMap::new(); self.metrics.len()];
        for (roll, ways) in rolls {
            for (ways_by_value, value) in by_metric.iter_mut().zip(self.outcome(roll)) {
                *ways_by_value.entry(value).or_default() += f64::from(ways);
            }
        }
        for ways in by_metric.iter_mut().flat_map(BTreeMap::values_mut) {
            *ways /= total_ways;
        }
        by_metric
    }
}
