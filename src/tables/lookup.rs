//! Finds the case that a player asks for, and takes their dice for it.

use itertools::Itertools;

use super::table::Axis;
use super::{Layout, Page, Row, TableDice, TableReader, TableRoll, Tables, Variant};
use crate::dice::{D10, Dice};
use crate::game::Label;
use crate::input::{Error, Node, Result, whole_number};
use crate::scenario::Setting;
use crate::text::{fold, join, shorten};

/// One case, and where it stands.
#[derive(Clone, Copy)]
pub struct TableCase<'a> {
    /// The page's number, from 1.
    pub table: usize,
    pub dice: TableDice,
    pub page: &'a Page,
    pub row: &'a Row,
    pub variant: &'a Variant,
}

impl<'a> TableCase<'a> {
    /// Its value on every axis.
    pub fn at(&self) -> impl Iterator<Item = (&'a String, &'a String)> + use<'a> {
        self.page.at.iter().chain(&self.row.at).chain(&self.variant.at)
    }

    pub fn reader(&self) -> TableReader<'a> {
        TableReader { dice: self.dice, metrics: &self.page.metrics, row: self.row, variant: self.variant }
    }

    fn value(&self, axis: &str) -> Option<&'a str> {
        [&self.page.at, &self.row.at, &self.variant.at]
            .into_iter()
            .find_map(|at| at.get(axis))
            .map(String::as_str)
    }
}

impl Tables {
    pub fn entries(&self) -> impl Iterator<Item = TableCase<'_>> {
        (1..).zip(&self.pages).flat_map(move |(table, page)| {
            page.rows.iter().flat_map(move |row| {
                row.variants.iter().map(move |variant| TableCase {
                    table,
                    dice: self.dice,
                    page,
                    row,
                    variant,
                })
            })
        })
    }

    /// The one case that has these values. An axis may be left out if it has a default, or if the
    /// others leave it only one value.
    pub fn find(&self, wanted: &[Setting]) -> Result<TableCase<'_>> {
        let mut entries: Vec<TableCase> = self.entries().collect();
        let mut given = Vec::new();
        for Setting { key, value } in wanted {
            let axis = self.axis_named(key, value)?;
            let label = self.label_named(axis, value)?;
            let others = values_of(&entries, axis);
            entries.retain(|entry| entry.value(axis) == Some(&label.value));
            if entries.is_empty() {
                let message =
                    format!("no table has {axis}={} together with {}", label.value, join(&given, "and"));
                return Err(value
                    .error(message)
                    .hint(format!("there, {axis} can be {}", join(others, "or"))));
            }
            given.push(format!("{axis}={}", label.value));
        }
        for (name, axis) in &self.axes {
            let is_default =
                |entry: &TableCase| axis.default.is_some() && entry.value(name) == axis.default.as_deref();
            if entries.iter().any(is_default) {
                entries.retain(is_default);
            }
        }
        let open = self
            .axes
            .keys()
            .filter(|axis| entries.first().is_some_and(|entry| entry.value(axis).is_some()))
            .map(|axis| (axis, values_of(&entries, axis)))
            .filter(|(_, values)| values.len() > 1);
        let open: Vec<_> = open.collect();
        match entries.first() {
            Some(entry) if open.is_empty() => Ok(*entry),
            _ => {
                Err(Error::new(format!("say which {} to read", join(open.iter().map(|axis| axis.0), "and")))
                    .hint(format!(
                        "add {}",
                        open.iter()
                            .map(|(axis, values)| format!("--at {axis}={}", shorten(&values.join("|"))))
                            .join(" ")
                    )))
            }
        }
    }

    /// The player's own dice, with any that are left out or empty rolled for them. Each is a whole
    /// throw, such as `7` or `3+4`, except that a d100 may be its two d10.
    pub fn roll(&self, given: &[Node], dice: &mut impl Dice) -> Result<TableRoll> {
        let (throw, count) = if self.dice == TableDice::D100 { (TableDice::D10, 4) } else { (self.dice, 2) };
        let (most, form) = match self.layout {
            Layout::Classic => (2, "FIRST,SECOND"),
            Layout::Percentile => (4, "TENS,ONES, and the same again for a follow-up"),
            Layout::Crt => (1, "one number, such as 7, or a sum, such as 3+4"),
        };
        let digits = |typed: &Node| match typed.as_text().map(str::as_bytes) {
            Some(&[tens @ b'0'..=b'9', ones @ b'0'..=b'9']) => {
                vec![typed.with_text(char::from(tens)), typed.with_text(char::from(ones))]
            }
            _ => vec![typed.clone()],
        };
        let is_joined = count == 4 && given.iter().all(|typed| digits(typed).len() == 2);
        let given = if is_joined { given.iter().flat_map(digits).collect() } else { given.to_vec() };
        if let Some(extra) = given.get(most) {
            return Err(extra
                .error(format!("that is too many rolls for {} on {}", self.layout, self.dice))
                .hint(format!("give {form}")));
        }
        let face = |place: usize| {
            let rolled = throw.roll(dice);
            let Some(typed) = given.get(place).filter(|typed| typed.as_text() != Some("")) else {
                return Ok(rolled);
            };
            let parts = typed
                .text()?
                .split('+')
                .map(|part| u32::try_from(whole_number(part)?).ok().filter(|&part| part < 100));
            parts.take(9).sum::<Option<u32>>().and_then(|total| throw.face(total)).ok_or_else(|| {
                let more = match throw {
                    _ if count == 4 => format!(", so give {form}"),
                    TableDice::D10 => format!("; give 0 for a {}", D10.sides),
                    TableDice::D66 => ", with both digits 1 to 6".to_owned(),
                    _ => String::new(),
                };
                typed.refusal().hint(format!(
                    "{throw} reads {} to {}{more}",
                    throw.number(0),
                    throw.highest()
                ))
            })
        };
        let faces = (0..count).map(face).collect::<Result<Vec<_>>>()?;
        let [first, second] = [0, count / 2]
            .map(|start| faces[start..][..count / 2].iter().fold(0, |tens, ones| 10 * tens + ones));
        Ok(TableRoll { first, second })
    }

    fn axis_named(&self, key: &str, given: &Node) -> Result<&str> {
        let answers = |(name, axis): &(&String, &Axis)| {
            [*name, &axis.title].into_iter().chain(&axis.also).any(|name| fold(name) == fold(key))
        };
        self.axes.iter().find(answers).map(|(name, _)| name.as_str()).ok_or_else(|| {
            given
                .error(format!("these tables have no axis `{}`", shorten(key)))
                .choices(key, self.axes.keys().map(String::as_str))
        })
    }

    fn label_named(&self, axis: &str, given: &Node) -> Result<&Label> {
        let text = given.text()?;
        let labels = &self.axes[axis].values;
        let is_same = |value: &str| match (whole_number(value), whole_number(text)) {
            (Some(value), Some(given)) => value == given,
            _ => fold(value).replace('_', "") == fold(text).replace('_', ""),
        };
        let exact = labels
            .iter()
            .find(|label| label.value == text)
            .or_else(|| labels.iter().find(|label| label.value.eq_ignore_ascii_case(text)));
        exact
            .or_else(|| {
                labels
                    .iter()
                    .filter(|label| is_same(&label.value) || is_also(label, given))
                    .exactly_one()
                    .ok()
            })
            .ok_or_else(|| {
                let names = labels
                    .iter()
                    .map(|label| &label.value)
                    .chain(labels.iter().flat_map(|label| &label.also));
                given
                    .error(format!("these tables have no {axis} `{}`", shorten(text)))
                    .choices(text, names.map(String::as_str))
            })
    }
}

fn is_also(label: &Label, given: &Node) -> bool {
    given.as_text().is_some_and(|text| label.also.iter().any(|name| fold(name) == fold(text)))
}

fn values_of<'a>(entries: &[TableCase<'a>], axis: &str) -> Vec<&'a str> {
    entries.iter().filter_map(|entry| entry.value(axis)).unique().collect()
}
