//! What kind of table is wanted: its layout, its dice, the error that it may have, and what it gives.

use itertools::Itertools;

use super::{Accuracy, Layout, TableDice};
use crate::game::{Metric, MetricRole};
use crate::input::{Error, Fields, Node, Result, number, parse_argument};
use crate::text::{fold, shorten};

/// What is left out is chosen: by the budget if there is one, and otherwise as usual.
#[derive(Clone, Default)]
pub struct TableStyle {
    pub layout: Option<Layout>,
    pub dice: Option<TableDice>,
    pub budget: Option<Budget>,
}

/// A layout on some dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableForm {
    pub layout: Layout,
    pub dice: TableDice,
}

impl TableStyle {
    pub const KEYS: [&str; 3] = ["layout", "dice", "budget"];

    pub fn read(fields: Fields) -> Result<Self> {
        Self::of(Self::KEYS.map(|key| fields.get(key)))
    }

    /// From a node for each of the keys.
    pub fn of([layout, dice, budget]: [Option<&Node>; 3]) -> Result<Self> {
        Ok(Self {
            layout: layout.map(Layout::read).transpose()?,
            dice: dice.map(TableDice::read).transpose()?,
            budget: budget.map(Budget::read).transpose()?,
        })
    }

    /// A layout and its dice go together, so a change of either drops the other where they would clash.
    pub fn changed_by(&self, changes: &Self) -> Self {
        let layout = changes.layout.or(self.layout.filter(|&layout| {
            changes.dice.is_none_or(|dice| (layout == Layout::Percentile) == (dice == TableDice::D100))
        }));
        let dice = changes.dice.or(self.dice.filter(|_| layout == self.layout && changes.budget.is_none()));
        Self { layout, dice, budget: changes.budget.or(self.budget) }
    }

    /// The forms to try, the finest last.
    pub fn forms(&self) -> Result<Vec<TableForm>> {
        let all = [Layout::Classic, Layout::Crt]
            .into_iter()
            .cartesian_product(TableDice::USUAL.into_iter().chain(self.dice));
        let all = all.filter(|form| form.1 != TableDice::D100).chain([(Layout::Percentile, TableDice::D100)]);
        let mut forms = all
            .filter(|form| {
                self.layout.is_none_or(|layout| layout == form.0)
                    && self.dice.is_none_or(|dice| dice == form.1)
            })
            .map(|(layout, dice)| TableForm { layout, dice })
            .dedup()
            .collect_vec();
        if self.budget.is_none() {
            forms = Vec::from_iter(
                forms.iter().find(|form| form.dice == TableDice::D10).or(forms.first()).copied(),
            );
        }
        match forms.is_empty() {
            true => Err(Error::new("the percentile layout, and no other, is rolled with d100")
                .hint("leave out either the layout or the dice")),
            false => Ok(forms),
        }
    }
}

/// The most error that any case may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    pub distance: Option<f64>,
    pub bias: Option<f64>,
    pub chance: Option<f64>,
}

impl Budget {
    /// A table of the keys, or the same as text: `distance=1,bias=3%`.
    fn read(node: &Node) -> Result<Self> {
        const KEYS: [&str; 3] = ["distance", "bias", "chance"];
        let form = "give any of distance, bias and chance, as in distance=1,bias=3%,chance=2%";
        let mut limits = [None, None, None];
        match node.as_text() {
            Some(text) => {
                for part in text.split(',') {
                    let (key, limit) = part.split_once('=').ok_or_else(|| node.refusal().hint(form))?;
                    let key = node.with_text(key).word(KEYS)?;
                    limits[key] = Some(parse_argument(KEYS[key], limit, node.place())?);
                }
            }
            None => limits = node.fields(&KEYS).map(|fields| KEYS.map(|key| fields.get(key).cloned()))?,
        }
        let share = |node: Node| {
            let percent =
                node.as_text().and_then(|text| number(text.strip_suffix('%')?)).filter(|share| *share >= 0.0);
            percent
                .map(|percent| percent / 100.0)
                .ok_or_else(|| node.refusal().hint("use a percentage, such as \"3%\""))
        };
        match limits {
            [None, None, None] => Err(node.refusal().hint(form)),
            [distance, bias, chance] => Ok(Self {
                distance: distance.map(|limit| limit.number(0.0..=1e12)).transpose()?,
                bias: bias.map(share).transpose()?,
                chance: chance.map(share).transpose()?,
            }),
        }
    }

    pub fn allows(self, error: &Accuracy) -> bool {
        [(self.distance, error.distance), (self.bias, error.bias), (self.chance, error.chance)]
            .into_iter()
            .all(|(limit, error)| limit.is_none_or(|limit| error.abs() <= limit + 1e-9))
    }
}

/// Reads a list of metrics' names as their positions.
pub fn chosen(names: &[Node], all: &[Metric]) -> Result<Vec<usize>> {
    let position = |name: &Node| {
        let typed = name.text()?;
        all.iter().position(|metric| fold(&metric.name) == fold(typed)).ok_or_else(|| {
            let error = name.error(format!("there is no metric `{}`", shorten(typed)));
            error.choices(typed, all.iter().map(|metric| metric.name.as_str()))
        })
    };
    Ok(names.iter().map(position).collect::<Result<Vec<_>>>()?.into_iter().unique().collect())
}

/// The metrics that a page gives, by position and with their parts in it. Unless some are `chosen`,
/// a percentile table gives whole outcomes, and the others what the game thinks fit for a card.
pub fn cast(all: &[Metric], chosen: &[usize], layout: Layout) -> (Vec<usize>, Vec<Metric>) {
    let is_usual = |metric: &Metric| {
        if layout == Layout::Percentile { !metric.is_minor } else { metric.role != MetricRole::Omitted }
    };
    let given = if chosen.is_empty() {
        all.iter().positions(is_usual).pad_using(1, |_| 0).collect()
    } else {
        chosen.to_vec()
    };
    let own = given.iter().copied().find(|&metric| all[metric].role == MetricRole::Result);
    let result = own.filter(|_| chosen.is_empty() || !all[given[0]].is_number()).unwrap_or(given[0]);
    let part = |&metric: &usize| {
        let role = match all[metric].role {
            _ if metric == result => MetricRole::Result,
            role @ (MetricRole::Companion | MetricRole::Reward) if own == Some(result) => role,
            MetricRole::Reward => MetricRole::Effect,
            role if role.is_effect() => role,
            _ => MetricRole::Follower,
        };
        Metric { role, is_minor: false, ..all[metric].clone() }
    };
    let metrics = given.iter().map(part).collect();
    (given, metrics)
}
