//! Plugs the campaign into the journal, which keeps its history and reads and writes its save.

use itertools::Itertools;
use jiff::civil::Date;
use serde_json::Value;

use super::policy::next_order;
use super::state::CampaignState;
use super::{CampaignSetup, Order, Play, Starter, calendar, check};
use crate::dice::Dice;
use crate::game::{Line, Log};
use crate::input::{FileKind, Node, Result};
pub use crate::journal::JournalEntry;
use crate::journal::{Journal, LongGame, UndoPatch, UndoPatchBuilder};
use crate::text::shell_quoted;

/// A campaign in progress, with its history.
pub type Campaign = Journal<CampaignSetup>;

impl Campaign {
    /// Also returns the log of the first day.
    pub fn new(starter: &Starter, seed: u64) -> Result<(Self, Vec<Line>)> {
        Self::start(&starter.0, seed)
    }

    /// The order that the study's policy would give now.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn order_by_policy(&self) -> Order {
        next_order(&self.setup, self.state())
    }
}

impl LongGame for CampaignSetup {
    const FORMAT: &str = FileKind::CAMPAIGN_TAG;
    const KIND: FileKind = FileKind::SavedCampaign;
    const NOUN: &str = "campaign";
    const VERSION: u32 = 2;

    type State = CampaignState;
    type Order = Order;

    fn from_starter(starter: Node) -> Result<Self> {
        Self::read(&Starter(starter))
    }

    fn begin(&self, dice: &mut impl Dice, log: &mut impl Log) -> CampaignState {
        calendar::begin(self, dice, log)
    }

    fn obey(
        &self,
        state: &mut CampaignState,
        order: &Order,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()> {
        Play { setup: self, state, dice, log }.obey(order)
    }

    /// An order is worded as the command that gives it. [`super::in_plain_words`] reads this back.
    fn wording(order: &Order, state: &CampaignState) -> String {
        order.worded(state, str::to_owned)
    }

    fn date(state: &CampaignState) -> Date {
        state.today
    }

    fn check(&self, state: &CampaignState) -> std::result::Result<(), &'static str> {
        check::check(state, self)
    }

    fn undo_patch(before: &CampaignState, after: &CampaignState) -> UndoPatch {
        let without_lists = |state: &CampaignState| CampaignState {
            booked: Vec::new(),
            scenarios: Vec::new(),
            forces: Vec::new(),
            sectors: Vec::new(),
            totals: state.totals.clone(),
            ..*state
        };
        UndoPatchBuilder::default()
            .list("booked", &before.booked, &after.booked)
            .list("scenarios", &before.scenarios, &after.scenarios)
            .list("forces", &before.forces, &after.forces)
            .list("sectors", &before.sectors, &after.sectors)
            .finish(&without_lists(before), &without_lists(after))
    }

    /// In version 1 the enemy was a copy of the primary force, and it stays so where there is one. Other
    /// scenarios take the forces in turn, since a migration has no dice.
    fn migrate(&self, _: u32, mut state: Value) -> Option<Value> {
        for scenario in state.get_mut("scenarios")?.as_array_mut()? {
            let in_turn = scenario.get("id")?.as_u64()? % self.forces.len() as u64;
            let enemy = scenario.get("primary")?.as_u64().unwrap_or(in_turn);
            scenario
                .as_object_mut()?
                .extend([("enemy".to_owned(), enemy.into()), ("turns_saved".to_owned(), 0.into())]);
        }
        Some(state)
    }
}

impl Order {
    /// The command that gives it, with quotation marks wherever a shell needs them.
    pub fn as_command(&self, state: &CampaignState) -> String {
        self.worded(state, shell_quoted)
    }

    fn worded(&self, state: &CampaignState, quoted: fn(&str) -> String) -> String {
        let name = |force: usize| quoted(&state.forces[force].name);
        match *self {
            Self::Deploy { force, sector, hex } => match state.scenario_at(sector, hex) {
                Some(index) => format!("deploy {} {}", name(force), state.scenarios[index].id),
                None => format!(
                    "deploy {} {}",
                    name(force),
                    quoted(&format!("{}:{hex}", state.sectors[sector].name))
                ),
            },
            Self::Reinforce { scenario, ref forces, extra_support, instant } => {
                let names = forces.iter().map(|&force| name(force)).join(" ");
                let mut text = format!("reinforce {scenario} {names}");
                if extra_support > 0 {
                    text += &format!(" --extra-support {extra_support}");
                }
                if instant {
                    text += " --instant";
                }
                text
            }
            Self::Fight { scenario } => format!("fight {scenario}"),
            Self::Record { scenario, grade, ref losses } => {
                let mut text = format!("record {scenario} {}", grade.word());
                for &(force, share) in losses {
                    text += &format!(" --lost {}={:.0}%", name(force), 100.0 * share);
                }
                text
            }
            Self::Advance { days: 1 } => "advance".to_owned(),
            Self::Advance { days } => format!("advance --days {days}"),
            Self::Convert => "convert".to_owned(),
            Self::Assign { force, role } => format!("assign {} {role}", name(force)),
        }
    }
}
