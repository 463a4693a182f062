//! Forces ranked for a call.

use itertools::Itertools;

use crate::campaign::Candidate;
use crate::game::{TextGrid, Tone};
use crate::report::Block;
use crate::text::{count, minus};

fn price(candidates: &[Candidate]) -> Block {
    let dearest = candidates.iter().filter_map(|one| one.odds.as_ref()).max_by_key(|odds| odds.cost);
    match dearest.map(|odds| (odds.cost, odds.takes_victory_point)) {
        Some((_, true)) => {
            Block::Warning("With no support point in hand, a call costs a victory point.".to_owned())
        }
        Some((cost @ 1.., _)) => {
            Block::Aside(format!("A call costs {}.", count(cost as u32, "support point")))
        }
        _ => Block::Warning(
            "With no point to pay, a Fight force comes at the risk of a complication.".to_owned(),
        ),
    }
}

/// Its odds in a line, or why it cannot go.
pub fn in_brief(candidate: &Candidate) -> String {
    let Some(odds) = &candidate.odds else {
        return crate::text::capital(candidate.barred.as_deref().unwrap_or_default());
    };
    let parts = [
        Some(format!("{:.0}% in time", 100.0 * odds.in_time.unwrap_or(odds.arrived))),
        Some(format!("{:.0}% intercepted", 100.0 * odds.intercepted)),
        odds.target.map(|target| format!("target {}", minus(target))),
        odds.turn.map(|turn| format!("turn {turn}")),
        odds.takes_victory_point.then(|| "costs a victory point".to_owned()),
    ];
    parts.into_iter().flatten().join(", ")
}

pub fn ranking(candidates: &[Candidate], by_turn: i32) -> Vec<Block> {
    let percent =
        |chance: f64| if chance == 0.0 { "–".to_owned() } else { format!("{:.2}%", 100.0 * chance) };
    let row = |candidate: &Candidate| {
        let odds = candidate.odds.as_ref()?;
        let later = if odds.delayed_turns.is_empty() {
            String::new()
        } else {
            format!(" ({})", odds.delayed_turns.iter().format(", "))
        };
        let first = [
            candidate.force.clone(),
            odds.target.map_or("–".to_owned(), minus),
            odds.in_time.map_or("?".to_owned(), percent),
        ];
        let turn = odds
            .turn
            .map_or((if odds.in_time.is_some() { "–" } else { "?" }).to_owned(), |turn| turn.to_string())
            + &later;
        Some(
            first
                .into_iter()
                .chain([odds.arrived, odds.delayed, odds.intercepted, odds.failed].map(percent))
                .chain([turn])
                .collect(),
        )
    };
    let rows = candidates.iter().filter_map(row).collect_vec();
    let mut blocks = match rows.is_empty() {
        true => vec![Block::Verdict("No force can be called.".to_owned())],
        false => vec![
            Block::Grid(TextGrid {
                tones: vec![(2, Tone::Good), (5, Tone::Bad)],
                ..TextGrid::new(
                    ["Force", "Target", "In time", "Arrives", "Delayed", "Intercepted", "Fails", "Turn"],
                    rows,
                    [0, 7],
                )
            }),
            Block::Aside(format!(
                "The odds are exact. In time is by turn {by_turn}; turns in brackets are after a delay."
            )),
            price(candidates),
        ],
    };
    blocks.extend(
        candidates.iter().filter_map(|one| {
            Some(Block::Text(format!("{} cannot go: {}.", one.force, one.barred.as_ref()?)))
        }),
    );
    blocks
}
