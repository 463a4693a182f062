//! Wars across a world of Azgaar's Fantasy Map Generator. A round is a season, which is fought a day at a time.
//!
//! | Modules | Job |
//! |---|---|
//! | `options`, `numbers`, `rules` | The scenario's keys, the rules file's, and what they come to on one map |
//! | `setup`, `coalition`, `theatre`, `territories`, `goal`, `muster` | All that is worked out once, and serves every trial |
//! | `state`, `force`, `troops`, `situation` | The war as it stands, and what can be read off that |
//! | `strategy`, `targets`, `admiral` | What commanders decide. They roll no dice, and change nothing |
//! | `fighting`, `marches`, `battles`, `sieges`, `fleets`, `manpower`, `peace`, `treaty`, `orders` | The rules |
//! | `news`, `story`, `proclamations`, `wording`, `grids`, `about` | The telling |
//! | `record`, `aftermath`, `burg_odds`, `history` | What comes of one war, and of many |

mod about;
mod admiral;
mod aftermath;
mod battles;
mod burg_odds;
mod calendar;
mod coalition;
mod fighting;
mod fleets;
mod force;
mod goal;
mod grids;
mod history;
mod manpower;
mod marches;
mod muster;
mod news;
mod numbers;
mod options;
mod orders;
mod peace;
mod proclamations;
mod record;
mod routes;
mod rules;
mod setup;
mod sieges;
mod situation;
mod state;
mod story;
mod strategy;
mod targets;
mod territories;
#[cfg(test)]
mod tests;
mod theatre;
mod treaty;
mod troops;
mod wording;

use std::any::Any;
use std::sync::{LazyLock, OnceLock};

pub use burg_odds::{BurgCounts, BurgTally};
pub use calendar::Date;
use fighting::Fighting;
pub use history::{History, history_keys};
pub use options::MAP_KEY;
pub use record::{Chronicle, Engagement, Event, EventKind, ForceMark, WarRecord};
pub use setup::{War, first_free_year};
use situation::Situation;
use state::WarState;

use crate::dice::Dice;
use crate::game::{Account, AnyGame, Game, GameKind, Log, OrderText, Story, TextGrid};
use crate::input::{Error, Result, Source, parse};

const RULES_FILE: &str = include_str!("../../../rules/war.toml");

/// A war needs its map, so a scenario's loader sets it up.
pub static KIND: GameKind = GameKind {
    name: "war",
    rules_file: RULES_FILE,
    numbers: LazyLock::new(|| {
        parse(Source::new("the war rules", RULES_FILE)).expect("the built-in rules parse")
    }),
    rules_keys: numbers::rules_keys,
    keys: LazyLock::new(setup::all_keys),
    axes: OnceLock::new(),
    set_up: |_, _| Err(needs_its_map()),
};

pub fn needs_its_map() -> Error {
    Error::new("a war cannot be set up here, since it needs its map")
}

impl War {
    /// The game as a war, if it is one.
    pub fn of(game: &dyn AnyGame) -> Option<&Self> {
        (game as &dyn Any).downcast_ref()
    }
}

impl Game for War {
    type State = WarState;

    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> WarState {
        fighting::open(self, dice, log)
    }

    fn step(&self, state: &mut WarState, dice: &mut impl Dice, log: &mut impl Log) {
        Fighting { war: self, state, dice, log }.fight_season();
    }

    fn is_over(&self, state: &WarState) -> bool {
        state.treaty.is_some()
    }

    fn outcome(&self, state: &WarState, values: &mut [i64]) {
        values.copy_from_slice(&Situation { war: self, state }.outcome());
    }

    fn obey(
        &self,
        state: &mut WarState,
        order: OrderText,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()> {
        Fighting { war: self, state, dice, log }.obey(order)
    }

    fn screen(&self, state: &WarState) -> Vec<TextGrid> {
        Situation { war: self, state }.screen()
    }

    fn account(&self, state: &WarState) -> Option<Account> {
        let now = Situation { war: self, state };
        let mut after = self.atlas().politics.clone();
        let war = now.conclude(&mut after);
        Some(Account {
            story: Some(Story { title: format!("The {}", war.name), text: war.summary.clone() }),
            grids: vec![now.costs()],
            details: Box::new(Chronicle {
                map: self.rules.map.clone(),
                atlas: self.rules.atlas.clone(),
                wars: vec![war],
                after,
            }),
        })
    }
}
