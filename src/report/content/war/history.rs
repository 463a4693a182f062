//! The report of a history: its borders through time, its timeline, and each war in a paragraph.

use itertools::Itertools;

use super::canvas::{Canvas, INK, sample};
use crate::game::TextGrid;
use crate::games::battle::{BattleType, Side};
use crate::games::war::{History, WarRecord};
use crate::report::drawing::{AreaStyle, Frame, Span, Timeline, WorldMap};
use crate::report::{Block, Document};
use crate::sorting::SharedSorted;
use crate::text::{count, join, signed, thousands};
use crate::world::{Atlas, CellId, Politics, StateId, Succession};

/// `map_width` is in pixels, or `None` for no drawings.
pub fn history(history: &History, seed: u64, map_width: Option<f64>, replay: Option<&str>) -> Document {
    let (atlas, wars) = (&*history.chronicle.atlas, &history.chronicle.wars);
    let by_start = wars.iter().shared_sorted_by_key(|war| war.start).collect_vec();
    let mut blocks = vec![Block::Text(introduction(history))];
    blocks.extend(history.notes.iter().cloned().map(Block::Warning));
    if let Some(width) = map_width.filter(|_| !wars.is_empty()) {
        blocks.push(Block::WorldMap(borders_through_time(history, width).into()));
        blocks.push(Block::Timeline(timeline(history, &by_start)));
    }
    if !wars.is_empty() {
        blocks.push(Block::Grid(wars_grid(atlas, &by_start)));
        blocks.push(Block::Grid(states_grid(atlas, &history.chronicle.after)));
    }
    for war in by_start {
        blocks.push(Block::Heading(format!(
            "The {}, {}",
            war.name,
            war.start.years_to(war.end, &atlas.world)
        )));
        blocks.push(Block::Text(war.summary.clone()));
        blocks.extend(battles(atlas, war).map(Block::Aside));
    }
    blocks.push(Block::Aside(format!("Seed {seed}.")));
    blocks.extend(replay.map(|command| Block::Command {
        purpose: "To see it again".to_owned(),
        command: command.to_owned(),
    }));
    let of = if atlas.world.name.is_empty() { String::new() } else { format!(" of {}", atlas.world.name) };
    Document {
        title: format!("The wars{of}, {}", history.start.years_to(history.end + -1, &atlas.world)),
        blocks,
    }
}

fn introduction(history: &History) -> String {
    let (atlas, wars, years) =
        (&history.chronicle.atlas, &history.chronicle.wars, count(history.years() as u64, "year"));
    if wars.is_empty() {
        return format!("In {years}, no state went to war.");
    }
    let dead: u64 = wars.iter().map(dead_in).sum();
    let gone = wars.iter().flat_map(|war| &war.successions).filter_map(|succession| match *succession {
        Succession::Annexed { state, .. } => Some(atlas.state_name(state)),
        Succession::CapitalMoved { .. } => None,
    });
    let gone = Some(join(gone, "and"))
        .filter(|names| !names.is_empty())
        .map(|names| format!(" {names} came to an end."));
    let is_one = if wars.len() == 1 { "was" } else { "were" };
    format!(
        "In {years} there {is_one} {}, which cost {} soldiers.{}",
        count(wars.len() as u64, "war"),
        thousands(dead),
        gone.unwrap_or_default()
    )
}

fn dead_in(war: &WarRecord) -> u64 {
    war.sides.attackers.dead() + war.sides.defenders.dead()
}

fn battles(atlas: &Atlas, war: &WarRecord) -> Option<String> {
    let told = war.record.events.iter().filter_map(|event| {
        let engagement = event.engagement.as_ref()?;
        let winner =
            engagement.states[if engagement.is_won_by_attacker { Side::Attackers } else { Side::Defenders }];
        let at_sea = if engagement.battle_type == BattleType::Naval { ", at sea" } else { "" };
        Some(format!(
            "{}{at_sea}, {}: {} won.",
            engagement.name,
            event.date.in_full(&atlas.world),
            atlas.state_name(winner)
        ))
    });
    Some(told.format(" ").to_string()).filter(|text| !text.is_empty())
}

fn winner(war: &WarRecord) -> Option<StateId> {
    Some(war.coalitions.leader(war.treaty.as_ref()?.winner.side()?))
}

fn wars_grid(atlas: &Atlas, wars: &[&WarRecord]) -> TextGrid {
    let row = |war: &&WarRecord| {
        let burgs = war.treaty.as_ref().map_or(0, |treaty| treaty.burgs_taken.unsigned_abs());
        let winner = winner(war).map_or("–", |state| atlas.state_name(state)).to_owned();
        vec![
            war.start.years_to(war.end, &atlas.world),
            war.name.clone(),
            winner,
            thousands(burgs),
            thousands(dead_in(war)),
        ]
    };
    TextGrid::new(["Years", "War", "Winner", "Burgs ceded", "Dead"], wars.iter().map(row), [0, 1, 2])
}

fn states_grid(atlas: &Atlas, after: &Politics) -> TextGrid {
    let row = |state: StateId| {
        let [before, after] =
            [&atlas.politics, after].map(|politics| politics.burgs_of(atlas, state).count() as i64);
        vec![
            atlas.state_name(state).to_owned(),
            before.to_string(),
            after.to_string(),
            signed(after - before),
        ]
    };
    TextGrid::new(["Burgs of", "At the start", "At the end", "Change"], atlas.politics.living().map(row), [0])
}

fn timeline(history: &History, wars: &[&WarRecord]) -> Timeline {
    let atlas = &history.chronicle.atlas;
    let span = |war: &&WarRecord| Span {
        label: war.name.clone(),
        years: war.start.in_years()..war.end.in_years(),
        colour: winner(war).map_or("#ffffff", |state| &atlas.states[state].colour).to_owned(),
    };
    let title = "The wars, in their winners' colours".to_owned();
    Timeline {
        title,
        years: history.start.in_years()..history.end.in_years(),
        spans: wars.iter().map(span).collect(),
    }
}

/// A frame for the start, for each peace, and for the end, which shows all that has changed hands.
fn borders_through_time(history: &History, width: f64) -> WorldMap {
    let (atlas, wars) = (&*history.chronicle.atlas, &history.chronicle.wars);
    let first = &atlas.politics.owners;
    let cells_of =
        |owners: &[StateId], state: StateId| owners.iter().positions(|&owner| owner == state).collect_vec();
    let mut frames = vec![Frame {
        date: history.start.year_in(&atlas.world),
        text: "The borders at the start.".to_owned(),
    }];
    let mut owners = first.clone();
    // Each shape that a state has had, with the frame from which it has had it.
    let mut shapes = (0..atlas.states.len()).map(|state| vec![(0, cells_of(first, state))]).collect_vec();
    let mut ceded: Vec<Vec<CellId>> = vec![Vec::new()];
    for war in wars {
        let transfers = war.treaty.as_ref().map_or(&[][..], |treaty| &treaty.transfers);
        let changed = transfers
            .iter()
            .flat_map(|&(cell, to)| [std::mem::replace(&mut owners[cell], to), to])
            .unique()
            .collect_vec();
        changed.into_iter().for_each(|state| shapes[state].push((frames.len(), cells_of(&owners, state))));
        ceded.push(transfers.iter().map(|&(cell, _)| cell).collect());
        frames.push(Frame {
            date: war.end.in_full(&atlas.world),
            text: format!("The {} ends. {}", war.name, war.terms),
        });
    }
    ceded.push(atlas.graph.cells().filter(|&cell| owners[cell] != first[cell]).collect());
    frames.push(Frame {
        date: history.end.year_in(&atlas.world),
        text: "The borders at the end. All the striped land has a new owner.".to_owned(),
    });

    let mut canvas = Canvas::whole(atlas, width);
    let lifetimes = atlas.politics.living().flat_map(|state| {
        let ends = shapes[state].iter().skip(1).map(|&(frame, _)| frame).chain([usize::MAX]);
        shapes[state].iter().zip(ends).map(move |((start, cells), end)| (state, cells, *start..end))
    });
    lifetimes.clone().for_each(|(state, cells, frames)| canvas.add_state(state, cells, false, frames));
    for (frame, cells) in ceded.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
        canvas.items.push(canvas.area(cells, AreaStyle::Occupied, INK).during(frame..frame + 1));
    }
    lifetimes.for_each(|(state, cells, frames)| canvas.name_state(state, cells, frames));
    let legend = vec![(sample::area(AreaStyle::Occupied, INK), "Ceded".to_owned())];
    WorldMap {
        title: "The borders through time".to_owned(),
        size: canvas.size,
        items: canvas.items,
        frames,
        legend,
    }
}
