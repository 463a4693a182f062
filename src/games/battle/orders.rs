//! Reads and carries out the orders that a game master may give between iterations.

use std::collections::HashSet;
use std::sync::Arc;

use super::army::Army;
use super::fighting::Fighting;
use super::roster::{Regiment, Roster};
use super::setup::Battle;
use super::state::BattleState;
use super::terms::{BattleType, Ending, Side, Winner};
use super::{phases, record, story};
use crate::dice::Dice;
use crate::game::{Level, Log, OrderText, OrderUsage};
use crate::input::{Error, Node, Result, parse_argument};
use crate::text::fold;

pub const ORDERS: &[OrderUsage] = &[
    OrderUsage { form: "phase SIDE PHASE", does: "put a side in a phase for the next iteration" },
    OrderUsage { form: "type TYPE", does: "field, naval, siege, ambush, landing or air" },
    OrderUsage { form: "die SIDE FACE", does: "set a side's die" },
    OrderUsage { form: "reroll [SIDE]", does: "roll a side's die again, or both dice and the phases" },
    OrderUsage { form: "add SIDE REGIMENT", does: "as in: add defenders Militia infantry=500 distance=40" },
    OrderUsage { form: "morale SIDE N", does: "set a side's morale" },
    OrderUsage { form: "withdraw SIDE", does: "end the battle, with that side leaving the field" },
    OrderUsage { form: "place NAME", does: "rename the place" },
    OrderUsage { form: "rename NAME", does: "rename the whole battle" },
    OrderUsage { form: OrderUsage::STOP, does: "end the battle as it stands" },
];

pub fn obey(
    game: &Battle,
    state: &mut BattleState,
    mut order: OrderText,
    dice: &mut impl Dice,
    log: &mut impl Log,
) -> Result<()> {
    let verb = order.verb(ORDERS)?;
    match verb {
        "place" => state.place = Some(order.rest("place").name()?.to_owned()),
        "rename" => state.name = Some(order.rest("name").name()?.to_owned()),
        _ if state.field.is_final() => {
            return Err(
                Error::new("a side has been wiped out, so the battle cannot be changed").hint("undo first")
            );
        }
        OrderUsage::STOP => {
            let end = state.field.result();
            end_battle(state, end, log);
        }
        "withdraw" => {
            let winner = match side(&mut order)? {
                Side::Attackers => Winner::Defenders,
                Side::Defenders => Winner::Attackers,
            };
            end_battle(state, (winner, Ending::Withdrawal), log);
        }
        "morale" => {
            let side = side(&mut order)?;
            let morale = order.word("morale").number(0.0..=game.numbers.morale.most)?;
            state.field.forces[side].morale = morale;
            log.write(|| Level::Event.line(format!("The {side}' morale is now {morale}")));
        }
        "add" => {
            let side = side(&mut order)?;
            let regiment = add_regiment(game, state, side, &order.rest("regiment"))?;
            Fighting::of(game, state, dice, log).admit(side, &[regiment]);
        }
        "phase" => Fighting::of(game, state, dice, log).order_phase(&mut order)?,
        "type" => {
            Fighting::of(game, state, dice, log).order_type(&mut order)?;
            state.name = None;
        }
        "die" => {
            let side = side(&mut order)?;
            let face = order.word("face").whole(game.numbers.die().faces())?;
            Fighting::of(game, state, dice, log).set_die(side, face);
        }
        "reroll" if order.is_finished() => Fighting::of(game, state, dice, log).reroll_dice_and_phases(),
        "reroll" => Fighting::of(game, state, dice, log).reroll(side(&mut order)?),
        _ => unreachable!("every verb in ORDERS has a case"),
    }
    if let "place" | "rename" | "type" = verb {
        log.write(|| Level::Event.line(format!("The battle is now called {}", record::name(game, state))));
    }
    if !order.is_finished() {
        return Err(order.rest("the end of this order").refusal().hint("leave it out"));
    }
    Ok(())
}

fn end_battle(state: &mut BattleState, end: (Winner, Ending), log: &mut impl Log) {
    state.field.end = Some(end);
    log.write(|| story::end(&state.field, end));
}

/// Reads the order's next word as a side. The start of its name is enough.
pub fn side(order: &mut OrderText) -> Result<Side> {
    let typed = order.word("side");
    let start = fold(typed.as_text().unwrap_or_default());
    let found = Side::ALL.into_iter().find(|side| !start.is_empty() && side.word().starts_with(&start));
    found.map_or_else(|| Side::read(&typed), Ok)
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    fn order_phase(&mut self, order: &mut OrderText) -> Result<()> {
        let side = side(order)?;
        let allowed = phases::allowed(self.field.battle_type, side);
        let chosen = order.word("phase").word(allowed.iter().map(|phase| phase.word()))?;
        let mut phases = self.field.phases();
        phases[side] = allowed[chosen];
        self.set_phases(phases);
        self.log.write(|| story::phases_set(self.field));
        Ok(())
    }

    fn order_type(&mut self, order: &mut OrderText) -> Result<()> {
        self.begin_as(BattleType::read(&order.word("type"))?);
        self.log.write(|| story::phases_set(self.field));
        Ok(())
    }

    fn reroll_dice_and_phases(&mut self) {
        for side in Side::ALL {
            self.reroll(side);
        }
        let ratio = self.field.ratio(Side::Attackers);
        let phases =
            if self.field.iterations == 0 { self.picker().opening() } else { self.picker().next(ratio) };
        self.set_phases(phases);
        self.log.write(|| story::phases_set(self.field));
    }

    /// The new face is never the old one.
    fn reroll(&mut self, side: Side) {
        let old = self.field.forces[side].die;
        let others: Vec<i32> = self.game.numbers.die().faces().filter(|&face| face != old).collect();
        let face = others[self.dice.draw(others.len(), &|chit| format!("face {}", others[chit]))];
        self.set_die(side, face);
    }

    fn set_die(&mut self, side: Side, face: i32) {
        self.field.forces[side].die = face;
        self.log
            .write(|| Level::Event.line(format!("The {side}' die is now {}", story::die(self.game, face))));
    }
}

/// Adds a regiment to a side's army, and returns its index there.
fn add_regiment(game: &Battle, state: &mut BattleState, side: Side, typed: &Node) -> Result<usize> {
    let regiment = Regiment::read(&regiment_keys(typed, &game.numbers.roster)?, &game.numbers.roster)?;
    let mut armies = state.armies(game).clone();
    if regiment.is_late() {
        return Err(typed
            .error("a regiment that is added by hand arrives at once")
            .hint("leave `joins_after` and `call` out"));
    }
    let mut everyone = Side::ALL.into_iter().flat_map(|side| &armies[side].regiments);
    if everyone.any(|other| other.id.is_some() && other.id == regiment.id) {
        return Err(Error::new(format!("{} is in the battle already", regiment.full_name())));
    }
    let regiments = [&armies[side].regiments[..], &[regiment]].concat();
    let number = regiments.len() - 1;
    armies[side] = Army::new(regiments, &game.numbers, game.options.strength_factor[side]);
    state.armies = Some(Arc::new(armies));
    Ok(number)
}

/// Turns the text of an `add` order into a regiment's keys. The text is a table as in a scenario, or a
/// name followed by pairs such as `infantry=500` and `distance=40`.
fn regiment_keys(typed: &Node, roster: &Roster) -> Result<Node> {
    let text = typed.as_text().unwrap_or_default();
    let table = |text| parse_argument("regiment", text, typed.place());
    if text.starts_with('{') {
        return table(text);
    }
    let Some((head, rest)) = text.split_once('=') else {
        return Err(typed
            .error("this regiment has no units")
            .hint("list them after its name, as in Militia infantry=500"));
    };
    // A kind may have several words, so the name ends where the longest known kind begins.
    let words: Vec<&str> = head.split_whitespace().collect();
    let known_kind = (0..words.len()).find(|&first| roster.has(&words[first..].join(" ")));
    let (name, first_key) = words.split_at(known_kind.unwrap_or(words.len().saturating_sub(1)));
    let mut keys = table("{ name = 'Reinforcements', units = {} }")?;
    if !name.is_empty() {
        keys.set(&["name".to_owned()], &typed.with_text(name.join(" ")), &[])?;
    }

    let mut given = HashSet::new();
    for (key, value) in pairs(&first_key.join(" "), rest) {
        if !given.insert(fold(key)) {
            return Err(typed.error(format!("`{key}` is given twice")));
        }
        let path = if Regiment::has_key(key) {
            vec![key.to_owned()]
        } else {
            vec!["units".to_owned(), key.to_owned()]
        };
        keys.set(&path, &typed.with_text(value.trim_end_matches(',')), &[])?;
    }
    Ok(keys)
}

/// Splits `VALUE KEY=VALUE KEY=VALUE`, which follows `first_key=`, into keys and values. Between two
/// equals signs, the first word is a value and the rest is the next key.
fn pairs<'a>(first_key: &'a str, mut rest: &'a str) -> Vec<(&'a str, &'a str)> {
    let mut pairs = Vec::new();
    let mut key = first_key;
    while let Some((between, after)) = rest.split_once('=')
        && let Some((value, next_key)) = between.trim().split_once(char::is_whitespace)
    {
        pairs.push((key, value));
        key = next_key.trim();
        rest = after;
    }
    pairs.push((key, rest));
    pairs
}
