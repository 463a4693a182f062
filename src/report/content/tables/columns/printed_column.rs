//! A column as it is printed. Neighbouring variants with the same results are merged into one.

use std::ptr;

use itertools::Itertools;

use crate::report::content::tables::{Highlight, heading};
use crate::tables::{RowGroup, Span, Tables, Variant};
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
            let first = tables.dice.number(roll.first);
            highlighted.push((RollStage::First, first));
            if Span::containing(&variant.column, first).is_none() {
                highlighted.push((RollStage::FollowUp, tables.dice.number(roll.second)));
            }
        }
        Self { short_heading, full_heading, cases, highlighted }
    }

    /// Its lines in the order printed: "roll again" and the follow-up, if there is one, and then the rest.
    pub fn lines(&self) -> Vec<ColumnLine<'a>> {
        let Variant { column, follow_up, .. } = self.cases[0];
        let mut lines = Vec::new();
        if let Some(first) = column.first().filter(|_| !follow_up.is_empty()) {
            let span = Span { from: 0, to: first.from.saturating_sub(1), value: None };
            lines.push(ColumnLine { stage: RollStage::First, span });
        }
        for (stage, spans) in [(RollStage::FollowUp, follow_up), (RollStage::First, column)] {
            for Span { from, to, value } in spans {
                lines
                    .push(ColumnLine { stage, span: Span { from: *from, to: *to, value: Some(&value[..]) } });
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

/// "+1" from "Skipper +1".
fn without_title<'a>(name: &'a str, title: &str) -> &'a str {
    name.strip_prefix(title).filter(|rest| rest.starts_with(' ')).unwrap_or(name).trim()
}
