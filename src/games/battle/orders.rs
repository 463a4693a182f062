//! Reads and carries out the orders that a game master may give between iterations.

use super::added_regiment::add_regiment;
use super::fighting::Fighting;
use super::setup::Battle;
use super::state::BattleState;
use super::terms::{BattleType, BySide, Ending, Side, Winner};
use super::{phases, record, story};
use crate::dice::Dice;
use crate::game::{Level, Log, OrderText, OrderUsage};
use crate::input::{Error, Result};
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
        "place" => {
            let place = order.rest("place").name()?.to_owned();
            state.place = Some(place.clone());
            log.write(|| match &state.name {
                Some(name) => story::name_stays(&place, name),
                None => story::renamed(&record::name(game, state)),
            });
        }
        "rename" => {
            let name = order.rest("name").name()?.to_owned();
            log.write(|| story::renamed(&name));
            state.name = Some(name);
        }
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
        _ => change_next_iteration(game, state, verb, &mut order, dice, log)?,
    }
    if !order.is_finished() {
        return Err(order.rest("the end of this order").refusal().hint("leave it out"));
    }
    Ok(())
}

/// Carries out an order that changes how the battle goes on. The result of a finished battle stays as it is.
fn change_next_iteration(
    game: &Battle,
    state: &mut BattleState,
    verb: &str,
    order: &mut OrderText,
    dice: &mut impl Dice,
    log: &mut impl Log,
) -> Result<()> {
    if state.keep_result() {
        log.write(story::result_stands);
    }
    match verb {
        "morale" => {
            let side = side(order)?;
            let morale = order.word("morale").number(0.0..=game.numbers.morale.most)?;
            state.field.forces[side].morale = morale;
            state.field.by_hand[side].morale = true;
            log.write(|| Level::Event.line(format!("The {side}' morale is now {morale}")));
        }
        "add" => {
            let side = side(order)?;
            let regiment = add_regiment(game, state, side, &order.rest("regiment"))?;
            Fighting::of(game, state, dice, log).admit(side, &[regiment]);
        }
        "phase" => Fighting::of(game, state, dice, log).order_phase(order)?,
        "type" => {
            Fighting::of(game, state, dice, log).order_type(order)?;
            if state.name.is_none() && state.field.end.is_none() {
                log.write(|| story::renamed(&record::name(game, state)));
            }
        }
        "die" => {
            let side = side(order)?;
            let face = order.word("face").whole(game.numbers.die().faces())?;
            Fighting::of(game, state, dice, log).set_die(side, face);
            state.field.by_hand[side].die_for = Some(state.field.next_iteration());
        }
        "reroll" if order.is_finished() => Fighting::of(game, state, dice, log).reroll_dice_and_phases(),
        "reroll" => Fighting::of(game, state, dice, log).reroll(side(order)?),
        _ => unreachable!("every verb in ORDERS has a case"),
    }
    Ok(())
}

fn end_battle(state: &mut BattleState, end: (Winner, Ending), log: &mut impl Log) {
    state.set_end(end);
    log.write(|| story::end(state.result_field(), end));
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
        self.field.by_hand[side].phase_for = Some(self.field.next_iteration());
        self.set_phases(phases);
        self.log.write(|| story::phases_set(self.field));
        Ok(())
    }

    /// A phase that has been set by hand stays, if the new type has it.
    fn order_type(&mut self, order: &mut OrderText) -> Result<()> {
        let battle_type = BattleType::read(&order.word("type"))?;
        let set_by_hand = BySide::from_fn(|side| self.field.phase_set_by_hand(side));
        self.begin_as(battle_type);
        let mut phases = self.field.phases();
        for side in Side::ALL {
            let Some(phase) = set_by_hand[side] else { continue };
            if phases::allowed(battle_type, side).contains(&phase) {
                phases[side] = phase;
            } else {
                self.field.by_hand[side].phase_for = None;
                self.log.write(|| story::phase_dropped(battle_type, side, phase));
            }
        }
        self.set_phases(phases);
        self.log.write(|| story::phases_set(self.field));
        Ok(())
    }

    fn reroll_dice_and_phases(&mut self) {
        for side in Side::ALL {
            self.reroll(side);
            self.field.by_hand[side].phase_for = None;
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
        self.field.by_hand[side].die_for = None;
    }

    fn set_die(&mut self, side: Side, face: i32) {
        self.field.forces[side].die = face;
        self.log.write(|| story::die_set(self.game, side, face));
    }
}
