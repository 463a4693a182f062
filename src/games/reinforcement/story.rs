//! The wording of the log. It decides nothing: every number here comes from the rules.

use super::setup::Call;
use super::terms::{CallOutcome, CallResult, Delay, Rounding};
use crate::dice::D6;
use crate::game::Level::Event;
use crate::game::{Line, Sum, Tone};
use crate::text::{capital, count, join, minus};

pub fn payment(call: &Call, outcome: &CallOutcome) -> Line {
    let mut extras = Vec::new();
    if call.extra_points() > 0 {
        extras.push(format!("{} to ease the check", call.extra_points()));
    }
    if call.is_instant() {
        extras.push("1 to arrive at once".to_owned());
    }
    if outcome.converted {
        extras.push("1 made from a victory point".to_owned());
    }
    let mut text = format!("Pays {}", count(outcome.support_spent as u32, "support point"));
    if !extras.is_empty() {
        text += &format!(", with {}", join(extras, "and"));
    }
    Event.line(text)
}

/// The target number term by term, and what it means if it is off the scale of the dice.
pub fn target(call: &Call, target: Sum<8>) -> Line {
    let rolls = D6.totals(2);
    let critical = call.rules.numbers.target.critical_failure;
    let meaning = match target.total() {
        total if total > rolls.highest() => ": no roll passes".to_owned(),
        total if total > critical.max(rolls.lowest) => String::new(),
        _ if critical == rolls.lowest => format!(": any roll but a {critical} passes"),
        _ if critical < rolls.lowest => ": any roll passes".to_owned(),
        _ => format!(": any roll above {critical} passes"),
    };
    Event.line(format!("Target number {target}{meaning}"))
}

/// `passes` is `None` for a critical failure.
pub fn check(first: i32, second: Option<i32>, passes: Option<bool>) -> Line {
    let rolls = match second {
        Some(second) => format!("rolls {first} and {second}, keeping {}", first.max(second)),
        None => format!("roll {first}"),
    };
    let result = match passes {
        Some(true) => "passed",
        Some(false) => "missed",
        None => "a critical failure",
    };
    Event.line(format!("Check {rolls}: {result}"))
}

pub fn interception(roll: i32, chance: Sum<2>) -> Line {
    let result = if roll <= chance.total() { "the enemy is met" } else { "the way is clear" };
    let Sum([_, (for_morale, _)]) = chance;
    let working = if for_morale == 0 { String::new() } else { format!(" ({chance})") };
    Event.line(format!(
        "Interception roll {roll}, against a chance of {}%{working}: {result}",
        chance.total().clamp(0, 100)
    ))
}

pub fn evasion(what: &str, roll: i32, target: Sum<2>) -> Line {
    Event.line(format!(
        "{} roll {roll}, needing {target}: {}",
        capital(what),
        if roll >= target.total() { "evaded" } else { "caught" }
    ))
}

pub fn instant_arrival() -> Line {
    Event.line("It has paid to be there at once")
}

/// How the turn of arrival is worked out. `delay` is the factor that a delayed force has rolled.
pub fn journey(call: &Call, delay: Option<i32>, turn: i32) -> Line {
    let options = &call.rules.options;
    let delay_on = |what: Delay| delay.filter(|_| options.delay_multiplies == what);
    let rounded = if options.arrival_rounding == Rounding::Nearest { "rounded" } else { "rounded down" };

    let mut text = format!("Journey {}", options.arrival_scale);
    if let Some(factor) = delay_on(Delay::Distance) {
        text += &format!(" × {factor} for the delay");
    }
    text += &format!(" ÷ speed {}, {rounded}", call.speed);
    if call.situation.strategy != 0 {
        text += &format!(", less {} for Strategy", minus(call.situation.strategy));
    }
    if let Some(factor) = delay_on(Delay::Turn) {
        text += &format!(", × {factor} for the delay");
    }
    Event.line(format!("{text}: turn {turn}"))
}

pub fn outcome(outcome: &CallOutcome) -> Line {
    let tired = if outcome.fatigue > 0 {
        format!(", and each crew member gains {} fatigue", outcome.fatigue)
    } else {
        String::new()
    };
    let text = match outcome.result {
        CallResult::Arrived => format!("The force arrives on turn {}", outcome.turn),
        CallResult::Delayed => format!("The force is delayed until turn {}{tired}", outcome.turn),
        CallResult::Intercepted => "The force is intercepted, and must fight a battle of its own".to_owned(),
        CallResult::Failed => "The force does not come".to_owned(),
    };
    Event
        .line(text)
        .toned(Tone::Good, outcome.result == CallResult::Arrived)
        .toned(Tone::Bad, outcome.turn == 0)
}
