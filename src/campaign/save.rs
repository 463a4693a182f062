//! Plugs the campaign into the journal, which keeps its history and reads and writes its save.

use itertools::Itertools;
use jiff::civil::Date;

use super::policy::next_order;
use super::state::CampaignState;
use super::{CampaignSetup, Order, Play, Starter, calendar, check};
use crate::dice::Dice;
use crate::game::{Line, Log};
use crate::input::{FileKind, Node, Result};
pub use crate::journal::JournalEntry;
use crate::journal::{Journal, LongGame};

/// A campaign in progress, with its history.
pub type Campaign = Journal<CampaignSetup>;

impl Campaign {
    /// Also returns the log of the first day.
    pub fn new(starter: &Starter, seed: u64) -> Result<(Self, Vec<Line>)> {
        Self::start(&starter.0, seed)
    }

    /// The order that the study's policy would give now.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn advice(&self) -> Order {
        next_order(&self.setup, self.state())
    }
}

impl LongGame for CampaignSetup {
    const FORMAT: &str = FileKind::CAMPAIGN_TAG;
    const NOUN: &str = "campaign";
    const VERSION: u32 = 1;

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
        let name = |force: usize| &state.forces[force].name;
        match *order {
            Order::Deploy { force, sector, hex } => match state.scenario_at(sector, hex) {
                Some(index) => format!("deploy {} {}", name(force), state.scenarios[index].id),
                None => format!("deploy {} {}:{hex}", name(force), state.sectors[sector].name),
            },
            Order::Reinforce { scenario, ref forces, extra_support, instant } => {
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
            Order::Fight { scenario } => format!("fight {scenario}"),
            Order::Record { scenario, grade, ref losses } => {
                let mut text = format!("record {scenario} {}", grade.word());
                for &(force, share) in losses {
                    text += &format!(" --lost {}={:.0}%", name(force), 100.0 * share);
                }
                text
            }
            Order::Advance { days: 1 } => "advance".to_owned(),
            Order::Advance { days } => format!("advance --days {days}"),
            Order::Convert => "convert".to_owned(),
            Order::Assign { force, role } => format!("assign {} {role}", name(force)),
        }
    }

    fn date(state: &CampaignState) -> Date {
        state.today
    }

    fn check(&self, state: &CampaignState) -> std::result::Result<(), &'static str> {
        check::check(state, self)
    }
}
