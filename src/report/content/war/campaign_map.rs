//! The map of one war, with a frame for each day on which something happened.

use std::collections::HashMap;

use itertools::Itertools;

use super::canvas::{ALWAYS, Canvas, INK, WHITE, sample};
use crate::games::battle::{BySide, Side};
use crate::games::war::{Date, Event, EventKind, ForceMark, WarRecord};
use crate::report::drawing::{AreaStyle, Frame, LineStyle, Shape, Symbol, WorldMap};
use crate::sorting::SharedSorted;
use crate::world::{Atlas, BurgId, CellId, Politics};

/// Dark enough to show on any state's colour, and apart for those who do not see red. The attackers are blue in charts too.
pub const SIDE_COLOURS: BySide<&str> = BySide::new("#17407a", "#a33c00");

/// The march of an army with less than this share of its side's largest is not drawn.
const LEAST_DRAWN: f64 = 0.25;

/// One frame.
struct Moment<'a> {
    date: Date,
    events: &'a [Event],
    forces: &'a [ForceMark],
}

struct Painter<'a> {
    canvas: Canvas<'a>,
    war: &'a WarRecord,
    moments: Vec<Moment<'a>>,
}

/// The world before the war is the atlas's own. `width` is in pixels.
pub fn campaign_map(atlas: &Atlas, war: &WarRecord, after: &Politics, width: f64) -> WorldMap {
    let events = &war.record.events;
    let days = events.chunk_by(|event, next| event.date == next.date && next.kind != EventKind::Peace);
    let mut moments = days
        .map(|events| Moment { date: events[0].date, events, forces: &events[events.len() - 1].forces })
        .collect_vec();
    if war.treaty.is_none() && moments.last().is_none_or(|moment| moment.date < war.end) {
        moments.push(Moment { date: war.end, events: &[], forces: &war.forces });
    }
    // A war under way may go anywhere that its armies are.
    let armies =
        war.forces.iter().filter(|force| war.treaty.is_none() && !force.is_fleet).map(|force| force.cell);
    let scenes =
        events.iter().filter(|event| event.kind != EventKind::Blockade).filter_map(|event| event.cell);
    let canvas = Canvas::around(atlas, width, scenes.chain(armies).chain(war.claim.iter().copied()));

    let mut painter = Painter { canvas, war, moments };
    painter.paint_states(after);
    painter.canvas.add_hills_and_rivers();
    painter.paint_occupations();
    painter.canvas.items.push(painter.canvas.area(&war.claim, AreaStyle::Claimed, INK).always());
    painter.paint_marches();
    painter.paint_fighting();
    painter.paint_names(after);
    painter.paint_forces();

    let frame = |moment: &Moment| Frame {
        date: moment.date.in_full(&atlas.world),
        text: match moment.events {
            [] => "The war goes on.".to_owned(),
            events => events.iter().map(|event| &event.text).join(" "),
        },
    };
    let leader = |side: Side| atlas.state_name(war.coalitions.leader(side));
    let mut legend = Side::ALL
        .map(|side| (sample::line(LineStyle::March, SIDE_COLOURS[side]), format!("{}'s side", leader(side))))
        .to_vec();
    let others = [
        (sample::symbol(Symbol::Battle, INK), "Battle, in the winner's colour"),
        (sample::symbol(Symbol::Siege, INK), "Siege"),
        (sample::area(AreaStyle::Occupied, INK), "Occupied, or ceded at the peace"),
        (sample::area(AreaStyle::Claimed, INK), "The attackers' goal"),
        (sample::symbol(Symbol::Capital, WHITE), "Capital"),
    ];
    legend.extend(others.map(|(shape, meaning)| (shape, meaning.to_owned())));
    WorldMap {
        title: String::new(),
        size: painter.canvas.size,
        frames: painter.moments.iter().map(frame).collect(),
        items: painter.canvas.items,
        legend,
    }
}

impl Painter<'_> {
    /// The first frame that shows what happened on a day.
    fn frame_of(&self, date: Date) -> usize {
        self.moments.partition_point(|moment| moment.date < date)
    }

    /// Past the last frame, if the war is not over.
    fn frame_of_peace(&self) -> usize {
        self.moments.len() - usize::from(self.war.treaty.is_some())
    }

    fn paint_states(&mut self, after: &Politics) {
        let (before, peace) = (&self.canvas.atlas.politics, self.frame_of_peace());
        // Those at war come last, so that their borders are on top.
        for state in
            before.living().shared_sorted_by_key(|&state| self.war.coalitions.side_of(state).is_some())
        {
            let (old, new) = (before.cells_of(state).collect_vec(), after.cells_of(state).collect_vec());
            let is_bystander = self.war.coalitions.side_of(state).is_none();
            if old == new {
                self.canvas.add_state(state, &old, is_bystander, ALWAYS);
            } else {
                self.canvas.add_state(state, &old, is_bystander, 0..peace);
                self.canvas.add_state(state, &new, is_bystander, peace..usize::MAX);
            }
        }
    }

    fn paint_occupations(&mut self) {
        let (war, atlas, peace) = (self.war, self.canvas.atlas, self.frame_of_peace());
        for (burg, cells) in &war.districts {
            let changes = war.record.occupations.iter().filter(|(_, changed, _)| changed == burg);
            let changes = changes.map(|&(date, _, holder)| (self.frame_of(date), holder)).collect_vec();
            let ends = changes.iter().skip(1).map(|&(frame, _)| frame).chain([peace]);
            let owner = atlas.politics.burg_owner(atlas, *burg);
            for (&(start, holder), end) in
                changes.iter().zip(ends).filter(|&(&(_, holder), _)| holder != owner)
            {
                let side = war.coalitions.side_of(holder).expect("a holder is at war");
                let area =
                    self.canvas.area(cells, AreaStyle::Occupied, SIDE_COLOURS[side]).during(start..end);
                self.canvas.items.push(area.with_tip(format!(
                    "{}, held by {}",
                    atlas.burg(*burg).name,
                    atlas.state_name(holder)
                )));
            }
        }
        let transfers = war.treaty.iter().flat_map(|treaty| &treaty.transfers);
        if let Some(side) = transfers.clone().find_map(|&(_, to)| war.coalitions.side_of(to)) {
            let cells = transfers.map(|&(cell, _)| cell).collect_vec();
            let area =
                self.canvas.area(&cells, AreaStyle::Occupied, SIDE_COLOURS[side]).during(peace..usize::MAX);
            self.canvas.items.push(area.with_tip(&war.terms));
        }
    }

    /// Each way that a side has gone is drawn once, from the frame in which it first went there.
    fn paint_marches(&mut self) {
        let moves = &self.war.record.moves;
        let armies = moves.iter().map(|step| step.force).filter(|force| !force.is_fleet);
        let largest = BySide::from_fn(|side| {
            armies.clone().filter(|army| army.side == side).map(|army| army.heads).max().unwrap_or(0)
        });
        let is_drawn = |force: ForceMark| {
            !force.is_fleet && force.heads as f64 >= LEAST_DRAWN * largest[force.side] as f64
        };
        let drawn = moves.iter().filter(|step| step.is_carrying || is_drawn(step.force));
        let first_times =
            drawn.unique_by(|step| (step.force.side, step.from.min(step.to), step.from.max(step.to)));
        let by_frame = first_times
            .into_group_map_by(|step| (self.frame_of(step.date), step.force.side, step.is_carrying));
        for ((frame, side, is_voyage), steps) in by_frame.into_iter().shared_sorted_by_key(|&(key, _)| key) {
            // The two sides are drawn a little apart, so that both show on one road.
            let shift = if side == Side::Attackers { -1.2 } else { 1.2 };
            let point = |cell: CellId| self.canvas.at(cell).map(|coordinate| coordinate + shift);
            let lines = steps.iter().map(|step| vec![point(step.from), point(step.to)]).collect();
            let style = if is_voyage { LineStyle::Voyage } else { LineStyle::March };
            self.canvas.items.push(
                Shape::Lines { lines, style, colour: SIDE_COLOURS[side].to_owned() }
                    .during(frame..usize::MAX),
            );
        }
    }

    fn paint_fighting(&mut self) {
        let world = &self.canvas.atlas.world;
        for (frame, moment) in self.moments.iter().enumerate() {
            for (event, (cell, side)) in
                moment.events.iter().filter_map(|event| Some((event, event.cell.zip(event.side)?)))
            {
                let is_won =
                    event.engagement.as_ref().is_some_and(|engagement| engagement.is_won_by_attacker);
                let mark = match event.kind {
                    EventKind::Battle => Some((Symbol::Battle, if is_won { side } else { side.enemy() })),
                    EventKind::Siege => Some((Symbol::Siege, side)),
                    _ => None,
                };
                self.canvas.items.push(self.canvas.symbol(cell, Symbol::Focus, INK).during(frame..frame + 1));
                if let Some((symbol, side)) = mark {
                    let item = self.canvas.symbol(cell, symbol, SIDE_COLOURS[side]).during(frame..usize::MAX);
                    self.canvas.items.push(item.with_tip(format!(
                        "{}. {}",
                        event.date.in_full(world),
                        event.text
                    )));
                }
            }
        }
    }

    /// Where there is not room for every name, those of the states at war, of capitals and of battles come first.
    fn paint_names(&mut self, after: &Politics) {
        let (atlas, war) = (self.canvas.atlas, self.war);
        let (before, peace) = (&atlas.politics, self.frame_of_peace());
        let capitals =
            war.coalitions.all().into_iter().map(|state| before.states[state].capital).collect_vec();
        let told = war
            .record
            .events
            .iter()
            .shared_sorted_by_key(|event| event.engagement.is_none())
            .filter_map(|event| event.burg);
        let claimed = war.claim.iter().map(|&cell| atlas.cells[cell].burg).filter(|&burg| burg != 0);
        // A player who gives orders needs to see where they could send an army.
        let is_in_war = |&burg: &BurgId| {
            war.treaty.is_none() && war.coalitions.side_of(before.burg_owner(atlas, burg)).is_some()
        };
        let burgs = capitals
            .iter()
            .copied()
            .chain(told)
            .chain(claimed)
            .chain(atlas.burg_ids().filter(is_in_war))
            .unique()
            .collect_vec();
        burgs.iter().for_each(|&burg| self.canvas.add_burg(burg, capitals.contains(&burg), ALWAYS));

        let (fighting, others): (Vec<_>, Vec<_>) =
            before.living().partition(|&state| war.coalitions.side_of(state).is_some());
        for state in fighting {
            let land = if after.is_living(state) { after } else { before };
            let kept = land.cells_of(state).filter(|&cell| before.owners[cell] == state).collect_vec();
            self.canvas.name_state(state, &kept, if after.is_living(state) { ALWAYS } else { 0..peace });
        }
        burgs.iter().for_each(|&burg| self.canvas.name_burg(burg, &atlas.burg(burg).name));
        others
            .into_iter()
            .for_each(|state| self.canvas.name_state(state, &before.cells_of(state).collect_vec(), ALWAYS));
    }

    fn paint_forces(&mut self) {
        /// Counters stand above their cell, and above each other.
        const COUNTER_HEIGHT: f64 = 15.0;
        let atlas = self.canvas.atlas;
        for (frame, moment) in self.moments.iter().enumerate().take(self.frame_of_peace()) {
            let mut stacked: HashMap<CellId, f64> = HashMap::new();
            for force in moment.forces.iter().filter(|force| self.canvas.shows(force.cell)).collect_vec() {
                let ([x, y], height) = (self.canvas.at(force.cell), stacked.entry(force.cell).or_default());
                *height += COUNTER_HEIGHT;
                let (text, colour) = (abbreviated(force.heads), SIDE_COLOURS[force.side].to_owned());
                let counter = Shape::Counter { at: [x, y - *height], text, is_fleet: force.is_fleet, colour };
                let kind = if force.is_fleet { "Fleet" } else { "Army" };
                self.canvas.items.push(counter.during(frame..frame + 1).with_tip(format!(
                    "{kind} {} of {}",
                    force.id,
                    atlas.state_name(force.state)
                )));
            }
        }
    }
}

/// "850", "8.2k", "82k" or "8.2M".
fn abbreviated(heads: u64) -> String {
    let count = heads as f64;
    match heads {
        ..1000 => heads.to_string(),
        1000..9950 => format!("{:.1}k", count / 1e3),
        9950..999_500 => format!("{:.0}k", count / 1e3),
        _ => format!("{:.1}M", count / 1e6),
    }
}
