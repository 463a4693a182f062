//! The wording of the log. It decides nothing: every number here comes from the rules.

use itertools::Itertools;

use super::roster::Regiment;
use super::setup::Battle;
use super::state::Field;
use super::terms::{BattleType, BySide, Ending, Side, Winner};
use crate::game::Level::Event;
use crate::game::{Line, LogCell, Tone};
use crate::text::{capital, count, thousands};

/// A strength or a head count.
pub fn amount(number: f64) -> String {
    match number {
        1e15.. => format!("{number:.2e}"),
        _ if number < 10.0 && number.fract() != 0.0 => format!("{number:.2}"),
        _ => thousands(number.round() as u64),
    }
}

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
    Event.line(format!("It is {}{reason}", battle_type.one()))
}

pub fn opening(game: &Battle, field: &Field, side: Side) -> Line {
    let force = &field.forces[side];
    let cost = game.numbers.morale.cost_of(force.mean_distance(&game.armies[side]));
    let distance = if cost >= 0.5 { format!(" (distance costs {cost:.0})") } else { String::new() };
    Event.line(format!(
        "The {side}, {} strong, roll {} and have morale {:.0}{distance}",
        amount(force.heads),
        die(game, force.die),
        force.morale
    ))
}

/// The phases and strengths are as fought, and the morale is what the losses have left.
pub fn iteration(game: &Battle, field: &Field, heads_before: BySide<f64>) -> Line {
    let lost = |side: Side| amount(heads_before[side] - field.forces[side].heads);
    let cells = Side::ALL.into_iter().flat_map(|side| {
        let force = &field.forces[side];
        let plotted = |heading, text: String, value| LogCell {
            plot: Some((side.heading(), value)),
            ..LogCell::figure(heading, text)
        };
        [
            Some(LogCell { is_word: true, ..LogCell::figure(side.heading(), force.phase) }),
            game.options.reroll_dice.then(|| LogCell::figure("Die", force.die)),
            Some(plotted("Strength", amount(force.strength), force.strength)),
            Some(LogCell { tone: Tone::Bad, ..LogCell::figure("Lost", lost(side)) }),
            Some(plotted("Morale", format!("{:.0}", force.morale), force.morale)),
        ]
    });
    let told = Side::ALL.map(|side| {
        let force = &field.forces[side];
        format!(
            "{side} in {}, strength {}, lost {}, morale {:.0}",
            force.phase,
            amount(force.strength),
            lost(side),
            force.morale
        )
    });
    Line {
        cells: [LogCell::figure("Iter.", field.iterations)].into_iter().chain(cells.flatten()).collect(),
        ..Event.line(format!("Iteration {}: {}", field.iterations, told.join("; ")))
    }
}

pub fn joins(regiment: &Regiment, side: Side, field: &Field) -> Line {
    Event.line(format!(
        "{}, {} strong, joins the {side}; their morale is now {:.0}",
        regiment.full_name(),
        thousands(regiment.heads()),
        field.forces[side].morale
    ))
}

pub fn phases_set(field: &Field) -> Line {
    let phases = Side::ALL.map(|side| format!("the {side} in {}", field.forces[side].phase));
    Event.line(format!("Set by hand: {}", phases.iter().format(", ")))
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

pub fn end(field: &Field, (winner, how): (Winner, Ending)) -> Line {
    let loser = &field.forces[winner.side().map_or(Side::Attackers, Side::enemy)];
    let cause = match how {
        Ending::Rout => format!(", having given way in {}", count(loser.breaking, "iteration")),
        Ending::Withdrawal if winner != Winner::Neither => format!(", having lost {}%", loser.losses()),
        Ending::Time => format!(" in {}", count(field.iterations, "iteration")),
        _ => String::new(),
    };
    Event.line(format!("{}{cause}", capital(&ending(winner, how))))
}
