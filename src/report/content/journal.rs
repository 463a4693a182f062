//! The journal of any long game, as a log.

use crate::game::{Level, Line};
use crate::journal::JournalEntry;

/// Each entry comes with the wording of its order.
pub fn lines<'a>(entries: impl Iterator<Item = (&'a JournalEntry, String)>, with_rolls: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    for (entry, order) in entries {
        lines.push(Level::Heading.line(format!("{}: {order}", entry.date)));
        for text in &entry.log {
            // The save keeps a line's level only as its indent, and the order's heading takes the top level.
            let level = match text.len() - text.trim_start_matches(' ').len() {
                0 => Level::Event,
                1..=2 => Level::Action,
                _ => Level::Detail,
            };
            lines.push(level.line(text.trim_start()));
        }
        if with_rolls && !entry.rolls.is_empty() {
            lines.push(Level::Detail.line(format!("Rolls: {}", entry.rolls)));
        }
    }
    lines
}

/// Says that an order has been undone.
pub fn undone(order: &str) -> Line {
    Level::Event.line(format!("Taken back: {order}"))
}
