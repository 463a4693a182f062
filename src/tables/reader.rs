//! What a roll gives. Rolling, measuring and exporting all read a table through this.

use std::collections::BTreeMap;

use super::{Row, Span, TableDice, Variant};
use crate::game::Metric;

/// The faces of the throws, in the order in which they are made. Those that a table does not need are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableRoll {
    pub faces: [usize; 2 + TableDice::MAX_FOLLOW_UP_THROWS],
}

impl TableRoll {
    pub fn new(faces: &[usize]) -> Self {
        let mut roll = Self::default();
        roll.faces[..faces.len()].copy_from_slice(faces);
        roll
    }

    pub fn first(self) -> usize {
        self.faces[0]
    }

    /// The number that a classic line's ranges are read on. The first throw chooses the cell, so it is the
    /// ones: a range then covers good and bad cells alike.
    pub fn number(self, dice: TableDice) -> u32 {
        dice.joined_number(&[self.faces[1], self.faces[0]])
    }
}

/// Whole outcomes, each with its chance.
pub type OutcomeChances = BTreeMap<Vec<i64>, f64>;

/// The chance of each value of one metric.
pub fn chances_of(outcomes: &OutcomeChances, metric: usize) -> BTreeMap<i64, f64> {
    let mut chances = BTreeMap::new();
    for (outcome, chance) in outcomes {
        *chances.entry(outcome[metric]).or_default() += chance;
    }
    chances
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
        Span::containing(self.variant.effects.get(&metric.name)?, roll.number(self.dice))
    }

    /// In the classic layout: the range that replaces a roll's cell, if there is one.
    pub fn own_result(&self, roll: TableRoll) -> Option<&'a Span<Vec<i64>>> {
        Span::containing(&self.variant.own_results, roll.number(self.dice))
    }

    /// In the other layouts: the range that the first throw falls in, unless it calls for the follow-up.
    pub fn column_range(&self, roll: TableRoll) -> Option<&'a Span<Vec<i64>>> {
        Span::containing(&self.variant.column, self.dice.number(roll.first()))
    }

    /// The throws that every roll has: two if a classic line has anything that is read by ranges.
    pub fn usual_throws(&self) -> usize {
        if self.variant.has_ranges() { 2 } else { 1 }
    }

    pub fn calls_for_follow_up(&self, roll: TableRoll) -> bool {
        match self.variant.again {
            Some([from, to]) => (from..=to).contains(&roll.number(self.dice)),
            None => !self.variant.follow_up.is_empty() && self.column_range(roll).is_none(),
        }
    }

    /// How many throws a roll needs. It depends only on the usual ones.
    pub fn throws(&self, roll: TableRoll) -> usize {
        self.usual_throws() + if self.calls_for_follow_up(roll) { self.variant.follow_up_throws } else { 0 }
    }

    /// The number that the follow-up is read on, if the roll calls for it.
    pub fn follow_up_number(&self, roll: TableRoll) -> Option<u32> {
        let faces = &roll.faces[self.usual_throws()..self.throws(roll)];
        (!faces.is_empty()).then(|| self.dice.joined_number(faces))
    }

    pub fn follow_up_range(&self, roll: TableRoll) -> Option<&'a Span<Vec<i64>>> {
        Span::containing(&self.variant.follow_up, self.follow_up_number(roll)?)
    }

    /// A value for each metric.
    pub fn outcome(&self, roll: TableRoll) -> Vec<i64> {
        if let Some(range) = self.follow_up_range(roll).or(self.column_range(roll)) {
            return range.value.clone();
        }
        // The classic layout reads each metric from an own result or a cell, or else as an effect.
        let own_result = self.own_result(roll);
        let read = |metric: &Metric| match (self.row.cells.get_full(&metric.name), own_result) {
            (Some((position, ..)), Some(own)) => own.value[position],
            (Some((_, _, cells)), None) => cells[roll.first() + self.variant.modifier as usize],
            (None, _) => self.effect(metric, roll).map_or(0, |span| span.value),
        };
        self.metrics.iter().map(read).collect()
    }

    /// Every roll, in ascending order of its faces, with its chance.
    pub fn rolls(&self) -> Vec<(TableRoll, f64)> {
        let follow_ups = self.dice.series(self.variant.follow_up_throws);
        let mut rolls = Vec::new();
        for (faces, chance) in self.dice.series(self.usual_throws()) {
            let roll = TableRoll::new(&faces);
            if !self.calls_for_follow_up(roll) {
                rolls.push((roll, chance));
                continue;
            }
            for (further_faces, further_chance) in &follow_ups {
                rolls.push((TableRoll::new(&[&faces[..], further_faces].concat()), chance * further_chance));
            }
        }
        rolls
    }

    /// Every outcome that a roll can give.
    pub fn outcomes(&self) -> OutcomeChances {
        let mut outcomes = OutcomeChances::new();
        for (roll, chance) in self.rolls() {
            *outcomes.entry(self.outcome(roll)).or_default() += chance;
        }
        outcomes
    }

    /// By metric, the chance of each value.
    pub fn chances(&self) -> Vec<BTreeMap<i64, f64>> {
        let outcomes = self.outcomes();
        (0..self.metrics.len()).map(|metric| chances_of(&outcomes, metric)).collect()
    }
}
