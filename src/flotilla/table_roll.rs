//! Settles an attack by one roll on a dice table.

use itertools::Itertools;

use super::engagement::Engagement;
use super::orders::Order;
use super::sharing::EarlierDamage;
use super::state::Method;
use super::typed_result::TypedResult;
use crate::dice::Seed;
use crate::game::Level;
use crate::games::convoy;
use crate::input::{Error, Node, Result, argument};
use crate::odds::Sampler;
use crate::scenario::{Loader, Setting};
use crate::tables::{Booklet, Plan, TableCase, Tables, TypedRoll};
use crate::text::{fold, join};

/// For a table that is made for one attack. Its cells are tenths, which more trials would hardly move.
const TRIALS: u64 = 20_000;

const OWN_TABLE: &str = "roll on a table that is made for this attack";

pub struct TableRequest<'a> {
    /// `None` to have a table made for exactly this attack.
    pub tables: Option<&'a Tables>,
    /// Values of axes to read the tables at, in place of the attack's own.
    pub at: &'a [Setting],
    /// The player's first rolls.
    pub own_dice: &'a [Node],
    /// Says how a roll was read, in sentences.
    pub explain: fn(&Tables, TableCase, &TypedRoll) -> Vec<String>,
}

impl Engagement {
    pub fn roll_on_tables(
        self,
        request: TableRequest,
        sampler: Sampler,
        loader: &dyn Loader,
    ) -> Result<Order> {
        let own_table;
        let (tables, case, remark, earlier_damage) = match request.tables {
            Some(tables) => (
                tables,
                self.case_in(tables, request.at)?,
                self.what_is_not_allowed_for(),
                EarlierDamage::NotCounted,
            ),
            None => {
                let booklet = Booklet::of_scenario(self.draft.clone())?;
                own_table = Plan::new(&booklet, loader)?
                    .compile(Sampler { seed: Booklet::DEFAULT_SEED, ..sampler }, TRIALS)?;
                let remark =
                    "This table was made for exactly these boats, so it may differ from a printed one.";
                (&own_table, own_table.find(request.at)?, Some(remark.to_owned()), EarlierDamage::Counted)
            }
        };
        let typed = case.roll(request.own_dice, &mut Seed::new(self.seed).trial(1))?;
        let outcome = case.reader().outcome(typed.roll);
        let figure = |name: &str| {
            let position = case.page.metrics.iter().position(|metric| metric.name == name)?;
            u16::try_from(outcome[position]).ok()
        };
        let (Some(tons), Some(ships)) = (figure("tons"), figure("ships_sunk")) else {
            return Err(Error::new("these tables do not give the tons and the ships that are sunk")
                .hint("use tables of the convoy game"));
        };
        let totals = TypedResult::of_metrics(tons, ships, figure);
        let sentences = (request.explain)(tables, case, &typed).into_iter().chain(remark);
        let log = [Level::Heading.line("The roll")]
            .into_iter()
            .chain(sentences.map(|text| Level::Event.line(text)));
        self.shared(Method::Table, &totals, earlier_damage, log.collect())
    }

    fn case_in<'t>(&self, tables: &'t Tables, at: &[Setting]) -> Result<TableCase<'t>> {
        let is_open = |axis: &&String| {
            !at.iter().any(|setting| {
                fold(&setting.key) == **axis || fold(&setting.key) == "class" && *axis == "rating"
            })
        };
        let mut wanted = Vec::new();
        for axis in tables.axes.keys().filter(is_open) {
            match self.scenario.game.label(axis) {
                Some(label) => {
                    wanted.push(Setting { key: axis.clone(), value: argument(axis, axis, &label.value) })
                }
                None if convoy::KIND.axes().iter().any(|own| own.name == axis) => {
                    return Err(Error::new(format!(
                        "these tables go by one {axis} for a whole pack, and these boats differ in it"
                    ))
                    .hint(OWN_TABLE)
                    .command_hint(format!(
                        "choose one with --at {axis}=VALUE, or leave out --tables to {OWN_TABLE}"
                    )));
                }
                None => {}
            }
        }
        wanted.extend_from_slice(at);
        tables.find(&wanted).map_err(|error| {
            let advice = error.command_advice().unwrap_or_default().to_owned();
            error.without_place().hint(OWN_TABLE).command_hint(format!(
                "{advice}. Choose another with --at AXIS=VALUE, or leave out --tables to {OWN_TABLE}"
            ))
        })
    }

    /// Names what this attack has that saved tables seldom go by.
    fn what_is_not_allowed_for(&self) -> Option<String> {
        let keys = self.draft.node();
        let boats = keys.entry("boats").map_or(&[][..], Node::items);
        let has = |mark: &str| {
            boats.iter().any(|boat| boat.entry(mark).is_some_and(|flag| flag.flag().unwrap_or(false)))
        };
        let has_own_rules =
            ["doctrine", "house_rules", "general_asw", "loners"].iter().any(|key| keys.entry(key).is_some())
                || keys.entry("rules").and_then(Node::as_text).is_some_and(|rules| fold(rules) != "standard");
        let all = [
            (has("green"), "a green crew"),
            (has("damaged"), "a damaged boat"),
            (has("spotted"), "a spotted boat"),
            (has_own_rules, "your choice of rules"),
        ];
        let applying = all.into_iter().filter_map(|(applies, what)| applies.then_some(what)).collect_vec();
        (!applying.is_empty())
            .then(|| format!("The tables are read as they are, with no change for {}.", join(applying, "or")))
    }
}
