//! What kind of table is wanted: its layout, its dice, the error that it may have, and what it gives.

use itertools::Itertools;

use super::{Accuracy, Layout, TableDice};
use crate::game::{Metric, MetricRole};
use crate::input::{Error, Node, Result, number, parse_argument};
use crate::keys::{self, Declaration, Keys, Shape, keys, names, table};
use crate::text::{fold, shorten};

/// An error may pass its limit by this much, which is only rounding.
const ROUNDING: f64 = 1e-9;

/// A budget of this much allows any table.
const MOST_DISTANCE: f64 = 1e12;

keys! {
    /// What is left out is chosen by the budget if there is one, and is otherwise the default.
    #[derive(Clone, Default)]
    pub struct TableStyle {
        /// The kind of table.
        layout: Option<Layout> = Layout::declare().optional().otherwise("`classic`"),
        /// The dice that the tables are rolled with. Others, such as `d8`, work too.
        dice: Option<TableDice> = dice().optional().otherwise("`d10`"),
        /// The most error that any case may have. Sandtable then makes the smallest tables that keep to it.
        budget: Option<Budget> = Budget::declare().optional(),
    }

    /// The most error that any case may have.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Budget {
        /// The most distance, in the main result's own units.
        distance: Option<f64> = keys::number(0.0..=MOST_DISTANCE).optional(),
        /// The most bias of a mean, such as "3%".
        bias: Option<f64> = percentage().optional(),
        /// The most error in any chance, such as "2%".
        chance: Option<f64> = percentage().optional(),
    }
}

fn dice() -> Declaration<TableDice> {
    Declaration::new(Shape::Name(TableDice::COMMON.map(String::from).into()), TableDice::read)
}

/// Needs its `%`, and is read as a share.
fn percentage() -> Declaration<f64> {
    Declaration::new(Shape::Text, |node| {
        let percent = node.as_text().and_then(|text| number(text.strip_suffix('%')?));
        match percent {
            Some(percent) if percent >= 0.0 => Ok(percent / 100.0),
            _ => Err(node.refusal().hint("use a percentage, such as \"3%\"")),
        }
    })
}

/// A layout on some dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableForm {
    pub layout: Layout,
    pub dice: TableDice,
}

impl TableStyle {
    /// Sets one of the keys, as a flag or a form's field gives it. The value's own key says which.
    pub fn set(&mut self, value: &Node) -> Result<()> {
        let declared = Self::declarations();
        match value.key() {
            "layout" => self.layout = declared.layout.read(value)?,
            "dice" => self.dice = declared.dice.read(value)?,
            "budget" => self.budget = declared.budget.read(value)?,
            other => unreachable!("a table's style has no key `{other}`"),
        }
        Ok(())
    }

    /// A layout and its dice go together, so a change of either drops the other where they would clash.
    pub fn changed_by(&self, changes: &Self) -> Self {
        let suits_new_dice =
            |&layout: &Layout| changes.dice.is_none_or(|dice| TableForm { layout, dice }.is_valid());
        let layout = changes.layout.or(self.layout.filter(suits_new_dice));
        let keeps_dice = layout == self.layout && changes.budget.is_none();
        let dice = changes.dice.or(self.dice.filter(|_| keeps_dice));
        Self { layout, dice, budget: changes.budget.or(self.budget) }
    }

    /// The forms to try. With a budget, these are all that the layout and the dice allow, with the
    /// percentile layout last. Without a budget, there is only one.
    pub fn forms(&self) -> Result<Vec<TableForm>> {
        let layouts =
            self.layout.map_or(vec![Layout::Classic, Layout::Crt, Layout::Percentile], |layout| vec![layout]);
        let dice = self.dice.map_or([&TableDice::COMMON[..], &[TableDice::D100]].concat(), |dice| vec![dice]);
        let pairs = layouts.into_iter().cartesian_product(dice);
        let forms =
            pairs.map(|(layout, dice)| TableForm { layout, dice }).filter(TableForm::is_valid).collect_vec();
        let Some(first) = forms.first() else {
            return Err(Error::new("the percentile layout needs d100, and no other layout can use d100")
                .hint("leave out either the layout or the dice")
                .app_hint("set “Layout” or “Dice” to “Usual”")
                .app_field("dice"));
        };
        Ok(match self.budget {
            Some(_) => forms,
            None => vec![*forms.iter().find(|form| form.dice == TableDice::D10).unwrap_or(first)],
        })
    }
}

impl TableForm {
    fn is_valid(&self) -> bool {
        (self.layout == Layout::Percentile) == (self.dice == TableDice::D100)
    }
}

impl Budget {
    const HINT: &str = "give any of distance, bias and chance, as in distance=1,bias=3%,chance=2%";

    /// A table of the keys, or the same as text: `distance=1,bias=3%`.
    fn declare() -> Declaration<Self> {
        Declaration::new(table::<Self>().into_shape().or(Shape::Text), |node| {
            let budget = match node.as_text() {
                Some(text) => Self::read(&Self::text_as_table(text, node)?)?,
                None => Self::read(node)?,
            };
            match budget {
                Self { distance: None, bias: None, chance: None } => Err(node.refusal().hint(Self::HINT)),
                _ => Ok(budget),
            }
        })
    }

    fn text_as_table(text: &str, node: &Node) -> Result<Node> {
        let names = names(Self::keys());
        let mut table = Node::empty_table();
        for part in text.split(',') {
            let pair = part.split_once('=').filter(|(_, limit)| !limit.trim().is_empty());
            let (key, limit) = pair.ok_or_else(|| node.refusal().hint(Self::HINT))?;
            let name = names[node.with_text(key).word(names.iter().copied())?];
            table.set(&[name.to_owned()], &parse_argument(name, limit, node.place())?, &[])?;
        }
        Ok(table)
    }

    pub fn allows(self, error: &Accuracy) -> bool {
        [(self.distance, error.distance), (self.bias, error.bias), (self.chance, error.chance)]
            .into_iter()
            .all(|(limit, error)| limit.is_none_or(|limit| error.abs() <= limit + ROUNDING))
    }
}

/// Reads a list of metrics' names as their positions.
pub fn metric_positions(names: &[Node], all: &[Metric]) -> Result<Vec<usize>> {
    let position = |name: &Node| {
        let typed = name.text()?;
        all.iter().position(|metric| fold(&metric.name) == fold(typed)).ok_or_else(|| {
            let error = name.error(format!("there is no metric `{}`", shorten(typed)));
            error.choices(typed, all.iter().map(|metric| metric.name.as_str()))
        })
    };
    Ok(names.iter().map(position).collect::<Result<Vec<_>>>()?.into_iter().unique().collect())
}

/// The metrics that a page gives: their positions among `all`, and each with its role on that page.
/// Unless some are `chosen`, a percentile table gives all but the minor ones, and the other layouts give
/// those that have a role in the game.
pub fn page_metrics(all: &[Metric], chosen: &[usize], layout: Layout) -> (Vec<usize>, Vec<Metric>) {
    let is_default = |metric: &Metric| match layout {
        Layout::Percentile => !metric.is_minor,
        _ => metric.role != MetricRole::Omitted,
    };
    let mut given = chosen.to_vec();
    if given.is_empty() {
        given = all.iter().positions(is_default).collect();
    }
    if given.is_empty() {
        given.push(0);
    }
    // The game's main result stays the main one, unless the user has put a number first.
    let games_result = given.iter().copied().find(|&metric| all[metric].role == MetricRole::Result);
    let is_a_number_chosen_first = chosen.first().is_some_and(|&first| all[first].is_number());
    let result = match games_result {
        Some(games_result) if !is_a_number_chosen_first => games_result,
        _ => given[0],
    };
    let keeps_games_result = games_result == Some(result);
    let with_role = |&metric: &usize| {
        let role = if metric == result {
            MetricRole::Result
        } else {
            role_beside_result(all[metric].role, keeps_games_result)
        };
        Metric { role, is_minor: false, ..all[metric].clone() }
    };
    let metrics = given.iter().map(with_role).collect();
    (given, metrics)
}

/// The role on a page of a metric that is not the page's main result.
fn role_beside_result(role_in_game: MetricRole, keeps_games_result: bool) -> MetricRole {
    match role_in_game {
        // These two are tied to the game's own main result.
        MetricRole::Companion | MetricRole::Reward if keeps_games_result => role_in_game,
        MetricRole::Reward => MetricRole::Effect,
        MetricRole::Loss | MetricRole::Effect => role_in_game,
        _ => MetricRole::Follower,
    }
}
