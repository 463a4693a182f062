//! What a game master may change between iterations.

use std::collections::HashSet;
use std::sync::Arc;

use super::army::Army;
use super::fighting::Fighting;
use super::roster::{Regiment, Roster};
use super::setup::Battle;
use super::state::State;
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
    state: &mut State,
    mut order: OrderText,
    dice: &mut impl Dice,
    log: &mut impl Log,
) -> Result<()> {
    let verb = order.verb(ORDERS)?;
    match verb {
        "place" => state.place = Some(order.rest("place").text()?.to_owned()),
        "rename" => state.name = Some(order.rest("name").text()?.to_owned()),
        _ if state.field.is_final() => {
            return Err(
                Error::new("a side has been wiped out, so the battle cannot be changed").hint("undo first")
            );
        }
        OrderUsage::STOP => {
            let end = *state.field.end.insert(state.field.result());
            log.write(|| story::end(&state.field, end));
        }
        "withdraw" => {
            let end = *state
                .field
                .end
                .insert((Winner::ALL[side(&mut order)?.enemy() as usize], Ending::Withdrawal));
            log.write(|| story::end(&state.field, end));
        }
        "morale" => {
            let (side, morale) =
                (side(&mut order)?, order.word("morale").number(0.0..=game.numbers.morale.most)?);
            state.field.forces[side].morale = morale;
            log.write(|| Level::Event.line(format!("The {side}' morale is now {morale}")));
        }
        "add" => {
            let side = side(&mut order)?;
            let regiment = enlist(game, state, side, &order.rest("regiment"))?;
            Fighting::of(game, state, dice, log).admit(side, &[regiment]);
        }
        _ => Fighting::of(game, state, dice, log).overrule(verb, &mut order)?,
    }
    if verb == "type" {
        state.name = None;
    }
    if let "place" | "rename" | "type" = verb {
        log.write(|| Level::Event.line(format!("The battle is now called {}", record::name(game, state))));
    }
    match order.is_finished() {
        true => Ok(()),
        false => Err(order.rest("the end of this order").refusal().hint("leave it out")),
    }
}

/// A side, by any start of its name.
pub fn side(order: &mut OrderText) -> Result<Side> {
    let typed = order.word("side");
    let start = fold(typed.as_text().unwrap_or_default());
    let found = Side::ALL.into_iter().find(|side| !start.is_empty() && side.word().starts_with(&start));
    found.map_or_else(|| Side::read(&typed), Ok)
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    fn overrule(&mut self, verb: &str, order: &mut OrderText) -> Result<()> {
        let before = self.field.phases();
        match verb {
            "phase" => {
                let side = side(order)?;
                let allowed = phases::allowed(self.field.battle_type, side);
                let mut phases = before;
                phases[side] = allowed[order.word("phase").word(allowed.iter().map(|phase| phase.word()))?];
                self.enter(phases);
            }
            "type" => self.begin_as(BattleType::read(&order.word("type"))?),
            "die" => {
                let side = side(order)?;
                self.set_die(side, order.word("face").whole(self.game.numbers.die().faces())?);
                return Ok(());
            }
            _ if order.is_finished() => {
                Side::ALL.into_iter().for_each(|side| self.reroll(side));
                let (is_opening, ratio) = (self.field.iterations == 0, self.field.ratio(Side::Attackers));
                let phases = if is_opening { self.picker().opening() } else { self.picker().next(ratio) };
                self.enter(phases);
            }
            _ => {
                self.reroll(side(order)?);
                return Ok(());
            }
        }
        self.log.write(|| story::phases_set(self.field));
        Ok(())
    }

    /// The new face is one of the others.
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

/// Adds a regiment to a side's army, and gives its number there.
fn enlist(game: &Battle, state: &mut State, side: Side, typed: &Node) -> Result<usize> {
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
    armies[side] = Army::new(regiments, &game.numbers, game.strength_factors[side]);
    state.armies = Some(Arc::new(armies));
    Ok(number)
}

/// A table as in a scenario, or a name and then words such as `infantry=500` and `distance=40`.
fn regiment_keys(typed: &Node, roster: &Roster) -> Result<Node> {
    let text = typed.as_text().unwrap_or_default();
    let table = |text| parse_argument("regiment", text, typed.place());
    if text.starts_with('{') {
        return table(text);
    }
    let Some((head, mut rest)) = text.split_once('=') else {
        return Err(typed
            .error("this regiment has no units")
            .hint("list them after its name, as in Militia infantry=500"));
    };
    // A kind may have several words, so the name ends where the longest one begins.
    let words: Vec<&str> = head.split_whitespace().collect();
    let split = (0..words.len())
        .find(|&first| roster.has(&words[first..].join(" ")))
        .unwrap_or(words.len().saturating_sub(1));
    let mut keys = table("{ name = 'Reinforcements', units = {} }")?;
    if split > 0 {
        keys.set(&["name".to_owned()], &typed.with_text(words[..split].join(" ")), &[])?;
    }
    let (mut key, mut given) = (words[split..].join(" "), HashSet::new());
    loop {
        let next = rest
            .split_once('=')
            .and_then(|(between, rest)| Some((between.trim().split_once(char::is_whitespace)?, rest)));
        if !given.insert(fold(&key)) {
            return Err(typed.error(format!("`{key}` is given twice")));
        }
        let value = typed.with_text(next.map_or(rest, |next| next.0.0).trim_end_matches(','));
        let path = if Regiment::has_key(&key) { vec![key] } else { vec!["units".to_owned(), key] };
        keys.set(&path, &value, &[])?;
        let Some(((_, next_key), after)) = next else { return Ok(keys) };
        (key, rest) = (next_key.trim().to_owned(), after);
    }
}
