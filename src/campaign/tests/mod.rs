//! Every rule of the campaign, with scripted dice.

mod advice;
mod calendar;
mod calls;
mod opening;
mod results;
mod saves;

use super::hex::{Hex, Owner};
use super::state::{CampaignState, Grade};
use super::{CampaignSetup, Order, Play, Starter};
use crate::dice::{ScriptedDice, Seed};
use crate::game::{Line, Silent};
use crate::input::Result;
use crate::testing::{laid_over, toml};

/// The starter that each test changes. It starts on a Tuesday, with a target number of 5 and no points.
/// North has an enemy objective at A1 and an allied facility at B1, which cancel out.
const PLAIN: &str = "
    contract = { type = 'objective_raid', start = 3025-01-04, months = 6, required_forces = 4, command_rights = 'house' }
    staff = [{ name = 'Boss', role = 'command', administration = 7 }]
    forces = [
        { name = 'Able', strategy = 1, tactics = 2, units.walk = 5 }, { name = 'Baker', tactics = 2, units.walk = 5 },
        { name = 'Charlie', role = 'fight', units.walk = 4 }, { name = 'Dog', role = 'reserve', units.walk = 5 },
    ]
    sectors = [
        { name = 'North', width = 3, height = 2, scenario_chance = 30, deployment_days = 4, facilities = [
            { kind = 'base', owner = 'enemy', objective = true, hex = 'A1' }, { kind = 'base', owner = 'allied', hex = 'B1' }] },
        { name = 'South', width = 2, height = 1, scenario_chance = 20, deployment_days = 7, facilities = [] },
    ]";

fn starter(keys: &str) -> Starter {
    Starter(laid_over(toml(PLAIN), keys))
}

struct Game {
    setup: CampaignSetup,
    state: CampaignState,
}

/// Runs `rules` with these dice, all of which it must use.
fn scripted<T>(script: &str, rules: impl FnOnce(&mut ScriptedDice) -> T) -> T {
    let mut dice = ScriptedDice::new(script);
    let result = rules(&mut dice);
    assert_eq!(dice.left(), [""; 0], "the rules never asked for these");
    result
}

fn begin(keys: &str, script: &str) -> Game {
    let setup = CampaignSetup::read(&starter(keys)).unwrap_or_else(|error| panic!("{error}"));
    Game { state: scripted(script, |dice| super::calendar::begin(&setup, dice, &mut |_: Line| {})), setup }
}

fn hex(name: &str) -> Hex {
    Hex::parse(name).unwrap()
}

impl Game {
    fn play<T>(&mut self, script: &str, rules: impl FnOnce(&mut Play<ScriptedDice, fn(Line)>) -> T) -> T {
        let mut log: fn(Line) = drop;
        scripted(script, |dice| {
            rules(&mut Play { setup: &self.setup, state: &mut self.state, dice, log: &mut log })
        })
    }

    fn order(&mut self, order: Order, script: &str) -> &mut Self {
        self.play(script, |play| play.obey(&order)).unwrap_or_else(|error| panic!("{error}"));
        self
    }

    fn refusal(&mut self, order: Order) -> String {
        self.play("", |play| play.obey(&order)).unwrap_err().to_string()
    }

    /// Skips to this day, and plays its start.
    fn wake_on(&mut self, day: &str, script: &str) -> &mut Self {
        self.state.today = crate::journal::dates::days_after(day.parse().unwrap(), -1);
        self.play(script, |play| play.next_day());
        self
    }

    /// Opens a scenario for today in North, with Able as its primary force and as the size of its enemy, and grants some points.
    fn with_a_battle(mut self, place: &str, points: i32) -> Self {
        self.play("size=1", |play| play.open_scenario(0, hex(place), true));
        (self.state.support_points, self.state.totals.support_earned) = (points, points as u32);
        self.order(deploy(0, 0, place), "");
        self
    }

    fn points(&self) -> [i32; 2] {
        [self.state.support_points, self.state.victory_points]
    }
}

fn deploy(force: usize, sector: usize, place: &str) -> Order {
    Order::Deploy { force, sector, hex: hex(place) }
}

fn call(scenario: u32, forces: &[usize]) -> Order {
    Order::Reinforce { scenario, forces: forces.to_vec(), extra_support: 0, instant: false }
}

fn record(scenario: u32, grade: Grade) -> Order {
    Order::Record { scenario, grade, losses: Vec::new() }
}
