//! Each rule of the war game on a small world, with scripted dice, and what must hold of any war on any world.

mod battles;
mod fleets;
mod history;
mod manpower;
mod marches;
mod orders;
mod peace;
mod properties;
mod setup;
mod sieges;
mod strategy;

use std::sync::Arc;

use serde_json::{Value, json};

use super::fighting::{Fighting, open};
use super::force::{Force, Task};
use super::situation::Situation;
use super::state::WarState;
use super::{KIND, War};
use crate::dice::{Dice, ScriptedDice, Seed};
use crate::game::{Game, Line, OrderText};
use crate::games::battle::Side::{self, Attackers, Defenders};
use crate::input::Result;
use crate::testing::worlds::{Made, Plan};
use crate::testing::{checked, laid_over, toml};
use crate::world::{BurgId, CellId, LoadedMap};

/// Two states in a row, with 20 miles to a cell. The burgs stand in the middle row, in columns 1, 4, 7 and so on. Those
/// in columns 4 and 13 are the capitals, with walls, a citadel and 28,000 people. The others are open, and have 4,000.
const STRIP: &str = "111111111222222222 111111111222222222 111111111222222222";

/// The same with a strait, and a port on each side of it, in columns 7 and 13. Belmont's capital is in column 16.
const STRAIT: &str = "11111111~~~~~22222222 11111111~~~~~22222222 11111111~~~~~22222222";

fn infantry(count: u64) -> Value {
    json!({"infantry": count})
}

/// The cell in a column of the middle row.
fn cell(world: &Made, column: usize) -> CellId {
    world.plan.columns() + column
}

/// `regiments` has the state, the column and the number of each. One in the water is of ships.
fn world(picture: &str, regiments: &[(usize, usize, u64)]) -> Made {
    let mut world = Plan::plain(picture).make();
    for &(state, column, count) in regiments {
        let cell = cell(&world, column);
        let units = if world.heights[cell] < 20 { json!({"fleet": count}) } else { infantry(count) };
        world.add_regiment(state, cell, units);
    }
    world
}

fn load(world: &Made) -> Arc<LoadedMap> {
    Arc::new(LoadedMap::read("test.map", world.text().into()).unwrap())
}

/// State 1 attacks state 2, unless the `keys` say otherwise.
fn read(world: &Made, keys: &str, house_rules: &str) -> Result<War> {
    let scenario = laid_over(toml("map = 'test.map'; attackers = [1]; defenders = [2]"), keys);
    War::read(checked(&scenario, &KIND)?, &laid_over(KIND.numbers.clone(), house_rules), load(world))
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    // The cells are a little out of line.
    assert!((found / expected - 1.0).abs() < 0.03, "{found} is not {expected}");
}

/// A war on its first day. Each side's resolve is exactly 1.
struct TestWar {
    war: War,
    state: WarState,
    columns: usize,
}

impl TestWar {
    fn new(world: &Made, keys: &str, house_rules: &str) -> Self {
        let war = read(world, keys, house_rules).unwrap_or_else(|error| panic!("{error}"));
        let state = open(&war, &mut ScriptedDice::new("0.5; 0.5"), &mut |_: Line| {});
        Self { war, state, columns: world.plan.columns() }
    }

    fn on(picture: &str, regiments: &[(usize, usize, u64)]) -> Self {
        Self::new(&world(picture, regiments), "", "")
    }

    fn with_dice<T>(
        &mut self,
        mut dice: &mut dyn Dice,
        rule: impl FnOnce(&mut Fighting<&mut dyn Dice, fn(Line)>) -> T,
    ) -> T {
        rule(&mut Fighting {
            war: &self.war,
            state: &mut self.state,
            dice: &mut dice,
            log: &mut ((|_| {}) as fn(Line)),
        })
    }

    /// The rule must use all of the script.
    #[track_caller]
    fn apply<T>(
        &mut self,
        script: &str,
        rule: impl FnOnce(&mut Fighting<&mut dyn Dice, fn(Line)>) -> T,
    ) -> T {
        let mut dice = ScriptedDice::new(script);
        let result = self.with_dice(&mut dice, rule);
        assert_eq!(dice.left(), Vec::<&str>::new());
        result
    }

    /// For a rule that fights a battle, whose dice are the battle game's concern.
    fn apply_seeded<T>(&mut self, rule: impl FnOnce(&mut Fighting<&mut dyn Dice, fn(Line)>) -> T) -> T {
        self.with_dice(&mut Seed::new(1).trial(1), rule)
    }

    fn finish(&mut self, seed: u64) {
        let dice = &mut Seed::new(seed).trial(1);
        while !self.war.is_over(&self.state) {
            self.war.step(&mut self.state, dice, &mut |_: Line| {});
        }
    }

    fn order(&mut self, order: &str) -> Result<()> {
        self.apply("", |war| war.obey(OrderText::new(order)))
    }

    fn now(&self) -> Situation<'_> {
        Situation { war: &self.war, state: &self.state }
    }

    fn cell(&self, column: usize) -> CellId {
        self.columns + column
    }

    fn burg(&self, column: usize) -> BurgId {
        self.war.atlas().cells[self.cell(column)].burg
    }

    fn index(&self, side: Side) -> usize {
        self.state.armies.iter().position(|army| army.side == side).unwrap()
    }

    fn army(&self, side: Side) -> &Force {
        &self.state.armies[self.index(side)]
    }

    fn assign(&mut self, side: Side, task: Task) {
        let index = self.index(side);
        self.apply("", |war| war.assign(index, task));
    }

    fn occupy(&mut self, column: usize, state: usize) {
        let burg = self.burg(column);
        self.state.holders[burg] = state;
    }

    fn told(&self) -> String {
        let advance = self.state.record.advances.iter().map(|advance| &advance.event);
        self.state.record.events.iter().chain(advance).map(|event| event.text.clone() + "\n").collect()
    }
}

#[test]
fn the_sample_map_is_the_one_that_its_plan_makes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/sample.map");
    let made = crate::testing::worlds::sample().text();
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(path, &made).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == made);
}
