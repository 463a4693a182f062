//! A column as it is printed. Neighbouring variants with the same results are merged into one.

use std::ptr;

use itertools::Itertools;

use crate::report::content::tables::{Highlight, heading, without_title};
use crate::tables::{RowGroup, Span, TableDice, Tables, Variant};
use crate::text::join;

/// Which roll a line is read with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RollStage {
    First,
    FollowUp,
}

/// A range of rolls, and its outcome. No outcome means "roll again".
pub struct ColumnLine<'a> {
    pub stage: RollStage,
    pub span: Span<Option<&'a [i64]>>,
}

pub struct PrintedColumn<'a> {
    /// Its values on the variants' axis, with no title where the title can be left off: "+1 or +2".
    pub short_heading: String,
    /// The same with the title: "Skipper +1 or +2".
    pub full_heading: String,
    /// Every case that it stands for. They all have the same results.
    pub cases: Vec<&'a Variant>,
    dice: TableDice,
    /// The rolls to highlight.
    highlighted: Vec<(RollStage, u32)>,
}

/// The title of the axis along which a group's variants differ. Empty if there is none.
pub fn axis_title<'a>(tables: &'a Tables, group: &RowGroup) -> &'a str {
    let name = group.rows()[0].variants[0].at.keys().next();
    name.and_then(|name| tables.axes.get(name)).map_or("", |axis| &axis.title)
}

impl<'a> PrintedColumn<'a> {
    /// The columns of a group. In these layouts a group has only one row.
    pub fn all(tables: &Tables, group: &RowGroup<'a>, highlight: Highlight) -> Vec<Self> {
        let variants = &group.rows()[0].variants;
        let indices = (0..variants.len()).collect_vec();
        let runs = indices.chunk_by(|&a, &b| variants[a].has_same_results(&variants[b]));
        runs.map(|run| Self::new(tables, group, run, highlight)).collect()
    }

    /// The column for the group's variants at these indices.
    fn new(tables: &Tables, group: &RowGroup<'a>, indices: &[usize], highlight: Highlight) -> Self {
        let (variants, title) = (&group.rows()[0].variants, axis_title(tables, group));
        let names = indices.iter().map(|&index| heading(tables, &variants[index].at)).collect_vec();
        let short_names = names.iter().map(|name| without_title(name, title)).collect_vec();
        let short_heading = match short_names[..] {
            [first, _, .., last] => format!("{first} to {last}"),
            _ => join(&short_names, "or"),
        };
        let had_title = short_names[0] != names[0];
        let full_heading = if had_title { format!("{title} {short_heading}") } else { short_heading.clone() };

        let cases = indices.iter().flat_map(|&index| group.cases(0, index)).collect_vec();
        let mut highlighted = Vec::new();
        if let Some((variant, roll)) = highlight
            && cases.iter().any(|&case| ptr::eq(case, variant))
        {
            let first = tables.dice.number(roll.first());
            highlighted.push((RollStage::First, first));
            if Span::containing(&variant.column, first).is_none() {
                highlighted.push((RollStage::FollowUp, tables.dice.number(roll.faces[1])));
            }
        }
        Self { short_heading, full_heading, cases, dice: tables.dice, highlighted }
    }

    /// Its lines in the order printed. The follow-up's come straight after the line that says "roll again".
    pub fn lines(&self) -> Vec<ColumnLine<'a>> {
        let numbers = (0..self.dice.faces()).map(|face| self.dice.number(face));
        let mut lines = Vec::new();
        for span in Span::joined(numbers.map(|number| (number, self.outcome(number)))) {
            let follow_up = if span.value.is_none() { &self.cases[0].follow_up[..] } else { &[] };
            lines.push(ColumnLine { stage: RollStage::First, span });
            for Span { from, to, value } in follow_up {
                let span = Span { from: *from, to: *to, value: Some(&value[..]) };
                lines.push(ColumnLine { stage: RollStage::FollowUp, span });
            }
        }
        lines
    }

    /// The outcome of a first roll, unless that calls for the follow-up.
    pub fn outcome(&self, number: u32) -> Option<&'a [i64]> {
        Span::containing(&self.cases[0].column, number).map(|span| &span.value[..])
    }

    pub fn is_highlighted<T>(&self, stage: RollStage, span: &Span<T>) -> bool {
        self.highlighted
            .iter()
            .any(|(other, number)| *other == stage && (span.from..=span.to).contains(number))
    }
}
