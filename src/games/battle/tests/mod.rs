//! Every rule, with scripted or enumerated dice. The expected figures are typed out here, not read
//! from the rules file. Tests named `defect_…` cover what the generator's own battle gets wrong.

mod account;
mod after_the_end;
mod by_hand;
mod cards;
mod fighting;
mod historical;
mod historical_odds;
mod orders;
mod phases;
mod properties;
mod results;
mod setup;

use itertools::Itertools;

use super::KIND;
use super::fighting::Fighting;
use super::setup::Battle;
use super::state::BattleState;
use super::terms::{BySide, Phase, Side};
use crate::dice::ScriptedDice;
use crate::game::{Game, Line, OrderText, Silent};
use crate::input::Result;
use crate::testing::{laid_over, toml};

/// With no spread, casualties that come out whole are certain.
const NO_SPREAD: &str = "casualties.spread = 0";

/// Reads a scenario of a thousand infantry a side, with some keys changed. Besides the usual kinds
/// there is one named after each type, of power 1.
fn try_battle(keys: &str, house_rules: &str) -> Result<Battle> {
    let kinds = super::terms::UnitType::WORDS
        .map(|word| format!("{{ name = '{word}', type = '{word}', power = 1 }}"));
    let plain =
        toml(&format!("{}; roster = [{}]", sides("infantry = 1000", "infantry = 1000"), kinds.join(",")));
    Battle::read(
        crate::testing::checked(&laid_over(plain, keys), &KIND)?,
        &laid_over(KIND.numbers.clone(), house_rules),
    )
}

fn battle(keys: &str) -> Battle {
    try_battle(keys, NO_SPREAD).unwrap_or_else(|error| panic!("{error}"))
}

fn sides(attackers: &str, defenders: &str) -> String {
    format!(
        "attackers = [{{ name = 'A', units = {{ {attackers} }} }}]; defenders = [{{ name = 'D', units = {{ {defenders} }} }}]"
    )
}

/// A battle under way. Each step or order takes a script of dice, and must use all of it.
struct TestBattle {
    game: Battle,
    state: BattleState,
}

fn scripted<T>(script: &str, rules: impl FnOnce(&mut ScriptedDice) -> T) -> T {
    let mut dice = ScriptedDice::new(script);
    let result = rules(&mut dice);
    assert_eq!(dice.left(), [""; 0], "the rules never asked for these");
    result
}

/// Opens with a 6 for each side, and then `script`.
fn open(keys: &str, script: &str) -> TestBattle {
    let game = battle(keys);
    let state =
        scripted(&format!("attackers=6; defenders=6; {script}"), |dice| game.start(dice, &mut |_: Line| {}));
    TestBattle { game, state }
}

impl TestBattle {
    fn step(&mut self, script: &str) -> &mut Self {
        scripted(script, |dice| self.game.step(&mut self.state, dice, &mut |_: Line| {}));
        self
    }

    fn try_order(&mut self, order: &str, script: &str) -> Result<()> {
        scripted(script, |dice| {
            self.game.obey(&mut self.state, OrderText::new(order), dice, &mut |_: Line| {})
        })
    }

    fn order(&mut self, order: &str, script: &str) -> &mut Self {
        self.try_order(order, script).unwrap_or_else(|error| panic!("{error}"));
        self
    }

    /// Gives an order that needs no dice, and returns what the log says of it.
    fn log_of(&mut self, order: &str) -> String {
        let mut lines = Vec::new();
        let mut log = |line: Line| lines.push(line.text);
        scripted("", |dice| self.game.obey(&mut self.state, OrderText::new(order), dice, &mut log)).unwrap();
        lines.join("\n")
    }

    fn story(&self) -> String {
        self.game.account(&self.state).unwrap().story.unwrap().text
    }

    /// Puts the sides in any phases at all.
    fn set_phases(&mut self, attackers: Phase, defenders: Phase) -> &mut Self {
        Fighting::of(&self.game, &mut self.state, &mut ScriptedDice::new(""), &mut Silent)
            .set_phases(BySide::new(attackers, defenders));
        self
    }

    /// A figure of each side, without rounding noise.
    fn each(&self, figure: impl Fn(&super::state::SideState) -> f64) -> [f64; 2] {
        Side::ALL.map(|side| (figure(&self.state.field.forces[side]) * 1e6).round() / 1e6)
    }

    fn heads(&self) -> [f64; 2] {
        self.each(|force| force.heads)
    }

    fn morale(&self) -> [f64; 2] {
        self.each(|force| force.morale)
    }

    fn strengths(&self) -> [f64; 2] {
        self.each(|force| force.strength)
    }

    fn phases(&self) -> String {
        Side::ALL.iter().map(|&side| self.state.field.forces[side].phase).join("/")
    }

    fn end(&self) -> String {
        self.state.field.end.map(|(winner, ending)| format!("{winner} by {ending}")).unwrap_or_default()
    }
}
