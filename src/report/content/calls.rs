//! The ranking of the forces that could be called to reinforce a scenario.

use itertools::Itertools;

use crate::campaign::Candidate;
use crate::game::{TextGrid, Tone};
use crate::odds::{Estimate, chance_text};
use crate::report::{Block, Document};
use crate::text::{capital, count, minus};

/// The ranking for one scenario of a campaign.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn document(scenario_id: u32, support_points: i32, candidates: &[Candidate], by_turn: i32) -> Document {
    let mut blocks = vec![Block::Text(format!("Support points in hand: {}.", minus(support_points)))];
    blocks.extend(ranking(candidates, by_turn));
    if candidates.first().is_some_and(|best| best.odds.is_some()) {
        let with_command = Block::Text(format!("Name a force to call it: `reinforce {scenario_id} FORCE`."));
        blocks.extend(Block::Text("Name a force to call it.".to_owned()).or_for_command(with_command));
    }
    Document { title: format!("Who could reinforce scenario {scenario_id}"), blocks }
}

/// A grid of the forces that can go, and then the reason for each that cannot.
pub fn ranking(candidates: &[Candidate], by_turn: i32) -> Vec<Block> {
    let rows = candidates.iter().filter_map(row).collect_vec();
    let mut blocks = Vec::new();
    if rows.is_empty() {
        blocks.push(Block::Verdict("No force can be called.".to_owned()));
    } else {
        let head = ["Force", "Target", "In time", "Arrives", "Delayed", "Intercepted", "Fails", "Turn"];
        let tones = vec![(2, Tone::Good), (5, Tone::Bad)];
        blocks.push(Block::Grid(TextGrid { tones, ..TextGrid::new(head, rows, [0, 7]) }));
        blocks.push(Block::Aside(format!(
            "The odds are exact. In time is by turn {by_turn}; turns in brackets are after a delay."
        )));
        blocks.push(cost(candidates));
    }
    for candidate in candidates {
        if let Some(reason) = &candidate.barred {
            blocks.push(Block::Text(format!("{} cannot go: {reason}.", candidate.force)));
        }
    }
    blocks
}

/// `None` for a force that cannot go. A cell has `?` if it depends on a speed that is not known.
fn row(candidate: &Candidate) -> Option<Vec<String>> {
    let odds = candidate.odds.as_ref()?;
    let percent = |chance: f64| if chance == 0.0 { "–".to_owned() } else { exact_percent(chance, 2) };
    let mut turns = match (odds.turn, odds.in_time) {
        (Some(turn), _) => turn.to_string(),
        (None, Some(_)) => "–".to_owned(),
        (None, None) => "?".to_owned(),
    };
    if !odds.delayed_turns.is_empty() {
        turns += &format!(" ({})", odds.delayed_turns.iter().format(", "));
    }
    Some(vec![
        candidate.force.clone(),
        odds.target.map_or("–".to_owned(), minus),
        odds.in_time.map_or("?".to_owned(), percent),
        percent(odds.arrived),
        percent(odds.delayed),
        percent(odds.intercepted),
        percent(odds.failed),
        turns,
    ])
}

fn exact_percent(chance: f64, decimals: usize) -> String {
    chance_text(Estimate::new(chance, 0.0), decimals)
}

/// What the most costly of the calls would take.
fn cost(candidates: &[Candidate]) -> Block {
    let costliest =
        candidates.iter().filter_map(|candidate| candidate.odds.as_ref()).max_by_key(|odds| odds.cost);
    match costliest {
        Some(odds) if odds.takes_victory_point => {
            Block::Warning("With no support point in hand, a call costs a victory point.".to_owned())
        }
        Some(odds) if odds.cost > 0 => {
            Block::Aside(format!("A call costs {}.", count(odds.cost as u32, "support point")))
        }
        _ => Block::Warning(
            "With no point to pay, a Fight force comes at the risk of a complication.".to_owned(),
        ),
    }
}

/// A force's odds in one line, or why it cannot go.
pub fn in_brief(candidate: &Candidate) -> String {
    let Some(odds) = &candidate.odds else {
        return capital(candidate.barred.as_deref().unwrap_or_default());
    };
    let mut parts = vec![
        format!("{} in time", exact_percent(odds.in_time.unwrap_or(odds.arrived), 0)),
        format!("{} intercepted", exact_percent(odds.intercepted, 0)),
    ];
    parts.extend(odds.target.map(|target| format!("target {}", minus(target))));
    parts.extend(odds.turn.map(|turn| format!("turn {turn}")));
    if odds.takes_victory_point {
        parts.push("costs a victory point".to_owned());
    }
    parts.join(", ")
}
