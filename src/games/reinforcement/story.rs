//! The wording of the log. It decides nothing: every number here comes from the rules.

use super::setup::Call;
use super::terms::{CallOutcome, CallResult, Delay, Rounding};
use crate::game::Level::Event;
use crate::game::{Line, Sum, Tone};
use crate::text::{capital, count, join, minus};

pub fn payment(attempt: &Call, reply: &CallOutcome) -> Line {
    let extras = [
        (attempt.extra_points() > 0).then(|| format!("{} to ease the check", attempt.extra_points())),
        attempt.is_instant().then(|| "1 to arrive at once".to_owned()),
        reply.converted.then(|| "1 made from a victory point".to_owned()),
    ];
    let extras = format!(", with {}", join(extras.into_iter().flatten(), "and"));
    Event.line(format!(
        "Pays {}{}",
        count(reply.support_spent as u32, "support point"),
        extras.trim_end_matches(", with ")
    ))
}

pub fn target(target: Sum<8>) -> Line {
    Event.line(format!("Target number {target}"))
}

/// `passes` is `None` for a critical failure.
pub fn check(first: i32, second: Option<i32>, passes: Option<bool>) -> Line {
    let rolls = second.map_or(format!("roll {first}"), |second| {
        format!("rolls {first} and {second}, keeping {}", first.max(second))
    });
    let result = passes.map_or("a critical failure", |passes| if passes { "passed" } else { "missed" });
    Event.line(format!("Check {rolls}: {result}"))
}

pub fn interception(roll: i32, chance: Sum<2>) -> Line {
    let result = if roll <= chance.total() { "the enemy is met" } else { "the way is clear" };
    let working = if chance.0[1].0 == 0 { String::new() } else { format!(" ({chance})") };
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

pub fn journey(attempt: &Call, delay: Option<i32>, is_instant: bool, turn: i32) -> Line {
    if is_instant {
        return Event.line("It has paid to be there at once");
    }
    let options = &attempt.rules.options;
    let strategy = if attempt.strategy == 0 {
        String::new()
    } else {
        format!(", less {} for Strategy", minus(attempt.strategy))
    };
    let [farther, slower] = [Delay::Distance, Delay::Turn].map(|what| {
        delay
            .filter(|_| options.delay_multiplies == what)
            .map(|times| format!(" × {times} for the delay"))
            .unwrap_or_default()
    });
    let rounded = if options.arrival_rounding == Rounding::Nearest { "rounded" } else { "rounded down" };
    let slower = if slower.is_empty() { slower } else { format!(",{slower}") };
    Event.line(format!(
        "Journey {}{farther} ÷ speed {}, {rounded}{strategy}{slower}: turn {turn}",
        options.arrival_scale, attempt.speed
    ))
}

pub fn reply(reply: &CallOutcome) -> Line {
    let tired = if reply.fatigue > 0 {
        format!(", and each crew member gains {} fatigue", reply.fatigue)
    } else {
        String::new()
    };
    let text = match reply.answer {
        CallResult::Arrived => format!("The force arrives on turn {}", reply.turn),
        CallResult::Delayed => format!("The force is delayed until turn {}{tired}", reply.turn),
        CallResult::Intercepted => "The force is intercepted, and must fight a battle of its own".to_owned(),
        CallResult::Failed => "The force does not come".to_owned(),
    };
    Event.line(text).toned(Tone::Good, reply.answer == CallResult::Arrived).toned(Tone::Bad, reply.turn == 0)
}
