//! The wording of the log. It decides nothing: every number here comes from the rules.

use itertools::Itertools;

use super::roster::Regiment;
use super::setup::Battle;
use super::state::Battlefield;
use super::terms::{BattleType, BySide, Ending, Phase, Side, Winner};
use crate::game::Level::Event;
use crate::game::{Line, LogCell, Tone};
use crate::text::{capital, count, thousands};

/// Shown in place of the fate of a regiment that is still to come.
pub const NOT_ARRIVED: &str = "not arrived";
/// The same for one that was added after the end.
pub const NOT_FOUGHT: &str = "has not fought";

/// Formats a strength or a head count.
pub fn amount(number: f64) -> String {
    match number {
        1e15.. => format!("{number:.2e}"),
        _ if number < 10.0 && number.fract() != 0.0 => format!("{number:.2}"),
        _ => thousands(number.round() as u64),
    }
}

/// A face with its factor, as in "6 (× 1)".
pub fn die(game: &Battle, face: i32) -> String {
    format!("{face} (× {})", game.numbers.dice.factors[face as usize - 1])
}

pub fn battle_type(game: &Battle, battle_type: BattleType) -> Line {
    let reason = match battle_type {
        _ if game.options.battle_type.is_some() => "",
        BattleType::Field => "",
        BattleType::Naval => ", since both leads are fleets",
        BattleType::Siege if game.options.terrain.walls => ", since the defenders have walls",
        BattleType::Siege => ", since the defenders have a citadel",
        BattleType::Ambush => ", since the defenders have found cover",
        BattleType::Landing => ", since a fleet with troops aboard attacks the shore",
        BattleType::Air => ", since both leads fly",
    };
    Event.line(format!("It is {}{reason}", battle_type.noun_with_article()))
}

pub fn defenses(battle_type: BattleType, factor: f64) -> Line {
    let defenses = if battle_type.has_works() { "works" } else { "fortifications" };
    // The product of two factors may have rounding noise.
    let factor = (factor * 1e6).round() / 1e6;
    Event.line(format!("The defenders' {defenses} multiply their strength by {factor}"))
}

pub fn nerve(side: Side, face: i32, factor: f64) -> Line {
    Event.line(format!("The {side} roll {face} for nerve, and can bear {factor} times the usual losses"))
}

pub fn opening(game: &Battle, field: &Battlefield, side: Side) -> Line {
    let force = &field.forces[side];
    let cost = match game.options.morale[side] {
        Some(_) => 0.0,
        None => force.distance_cost(&game.armies[side], &game.numbers.morale),
    };
    // A cost that would be shown as 0 is left out.
    let distance = if cost >= 0.5 { format!(" (distance costs {cost:.0})") } else { String::new() };
    Event.line(format!(
        "The {side}, {} strong, roll {} and have morale {:.0}{distance}",
        amount(force.heads),
        die(game, force.die),
        force.morale
    ))
}

/// The phases and strengths are as fought, and the morale is what the losses have left.
pub fn iteration(game: &Battle, field: &Battlefield, heads_before: BySide<f64>) -> Line {
    let mut cells = vec![LogCell::figure("Iter.", field.iterations)];
    let mut clauses = Vec::new();
    for side in Side::ALL {
        let force = &field.forces[side];
        let strength = amount(force.strength);
        let lost = amount(heads_before[side] - force.heads);
        let morale = format!("{:.0}", force.morale);
        clauses.push(format!("{side} in {}, strength {strength}, lost {lost}, morale {morale}", force.phase));

        let plotted = |heading, text: String, value| LogCell {
            plot: Some((side.heading(), value)),
            ..LogCell::figure(heading, text)
        };
        cells.push(LogCell { is_word: true, ..LogCell::figure(side.heading(), force.phase) });
        if game.options.reroll_dice {
            cells.push(LogCell::figure("Die", force.die));
        }
        cells.push(plotted("Strength", strength, force.strength));
        cells.push(LogCell { tone: Tone::Bad, ..LogCell::figure("Lost", lost) });
        cells.push(plotted("Morale", morale, force.morale));
    }
    Line { cells, ..Event.line(format!("Iteration {}: {}", field.iterations, clauses.join("; "))) }
}

pub fn joins(regiment: &Regiment, side: Side, field: &Battlefield) -> Line {
    let change = if field.by_hand[side].morale { "was set by hand, and stays at" } else { "is now" };
    Event.line(format!(
        "{}, {} strong, joins the {side}; their morale {change} {:.0}",
        regiment.full_name(),
        thousands(regiment.heads()),
        field.forces[side].morale
    ))
}

pub fn phases_set(field: &Battlefield) -> Line {
    let phases = Side::ALL.map(|side| format!("the {side} in {}", field.forces[side].phase));
    Event.line(format!("Set by hand: {}", phases.iter().format(", ")))
}

pub fn phase_dropped(battle_type: BattleType, side: Side, phase: Phase) -> Line {
    let battle = battle_type.noun_with_article();
    Event.line(format!("The {side} cannot stay in {phase}, since {battle} has no such phase for them"))
}

pub fn die_set(game: &Battle, side: Side, face: i32) -> Line {
    let limit = if game.options.reroll_dice { ", until the dice are next rolled" } else { "" };
    Event.line(format!("The {side}' die is now {}{limit}", die(game, face)))
}

pub fn renamed(name: &str) -> Line {
    Event.line(format!("The battle is now called {name}"))
}

pub fn name_stays(place: &str, name: &str) -> Line {
    Event.line(format!("The place is now {place}, and the battle is still called {name}"))
}

pub fn result_stands() -> Line {
    Event.line("The result stands. What follows counts only if the battle goes on")
}

/// How it ended, in the past tense.
pub fn ending(winner: Winner, ending: Ending) -> String {
    let losers = winner.side().map_or("both sides".to_owned(), |side| format!("the {}", side.enemy()));
    match ending {
        Ending::Annihilation => format!("{losers} were wiped out"),
        Ending::Rout => format!("{losers} were routed"),
        Ending::Withdrawal => format!("{losers} withdrew"),
        Ending::Time => "neither side gave way".to_owned(),
        Ending::Stopped => "the fighting was broken off".to_owned(),
    }
}

pub fn end(field: &Battlefield, (winner, how): (Winner, Ending)) -> Line {
    let loser = &field.forces[winner.side().map_or(Side::Attackers, Side::enemy)];
    let cause = match how {
        Ending::Rout => format!(", having given way in {}", count(loser.breaking, "iteration")),
        Ending::Withdrawal if winner != Winner::Neither => format!(", having lost {}%", loser.losses()),
        Ending::Time => format!(" in {}", count(field.iterations, "iteration")),
        _ => String::new(),
    };
    Event.line(format!("{}{cause}", capital(&ending(winner, how))))
}
