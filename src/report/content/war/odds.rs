//! What the odds of a war add to the usual ones: each burg's chance of falling, in a table and on a map.

use itertools::Itertools;

use super::canvas::{ALWAYS, Canvas, INK, WHITE, sample};
use crate::game::TextGrid;
use crate::games::battle::Side;
use crate::games::war::{BurgCounts, War};
use crate::odds::{Estimate, chance_text};
use crate::report::Block;
use crate::report::drawing::{AreaStyle, Symbol, WorldMap};
use crate::world::BurgId;

/// The table lists so many burgs.
const MOST_LISTED: usize = 15;

/// The map takes in every burg that falls with this chance, and names it.
const LEAST_NAMED: f64 = 0.05;

/// The steps of the legend, in percent.
const LEGEND_STEPS: [u8; 3] = [10, 50, 100];

/// `map_width` is in pixels, or `None` for no map.
pub fn burg_odds(war: &War, counts: &BurgCounts, map_width: Option<f64>) -> Vec<Block> {
    let (atlas, at_risk) = (war.atlas(), counts.at_risk());
    let mut blocks = vec![Block::Heading("Which burgs fall".to_owned())];
    if at_risk.is_empty() {
        blocks.push(Block::Text("No burg fell in any of these wars.".to_owned()));
        return blocks;
    }
    blocks.extend(map_width.map(|width| Block::WorldMap(shaded_map(war, counts, width).into())));
    let row = |&burg: &BurgId| {
        let [falls, ceded] = [&counts.fell, &counts.ceded]
            .map(|hits| Estimate::share(hits[burg], counts.wars).percent().with_unit("%"));
        vec![
            atlas.burg(burg).name.clone(),
            atlas.state_name(war.politics.burg_owner(atlas, burg)).to_owned(),
            falls,
            ceded,
        ]
    };
    let rows = at_risk.iter().take(MOST_LISTED).map(row);
    blocks.push(Block::Grid(TextGrid::new(["Burg", "Of", "Falls", "Ceded"], rows, [0, 1])));
    let others = if at_risk.len() > MOST_LISTED { " These are the likeliest to fall." } else { "" };
    blocks.push(Block::Aside(format!("A burg falls if the enemy holds it at any time, and is ceded if it changes hands at the peace, taken or not.{others}")));
    blocks
}

/// Each district is shaded in the colour of the side that would take it.
fn shaded_map(war: &War, counts: &BurgCounts, width: f64) -> WorldMap {
    let (atlas, politics, colours) = (war.atlas(), &war.politics, super::campaign_map::SIDE_COLOURS);
    let chance = |burg: BurgId| Estimate::share(counts.fell[burg], counts.wars);
    let at_risk = counts.at_risk();
    let named = at_risk.iter().copied().filter(|&burg| chance(burg).value >= LEAST_NAMED).collect_vec();
    let claim = war.claim();
    let mut canvas = Canvas::around(
        atlas,
        width,
        named.iter().map(|&burg| atlas.burg(burg).cell).chain(claim.iter().copied()),
    );
    // The states at war are white, so that the faintest shade shows on them.
    let (fighting, others): (Vec<_>, Vec<_>) =
        politics.living().partition(|&state| war.coalitions.side_of(state).is_some());
    others
        .into_iter()
        .for_each(|state| canvas.add_state(state, &politics.cells_of(state).collect_vec(), true, ALWAYS));
    for state in fighting {
        let land = canvas.area(&politics.cells_of(state).collect_vec(), AreaStyle::State(state), WHITE);
        canvas.items.push(land.always().with_tip(atlas.state_name(state)));
    }
    let with_chance = |burg: BurgId| match counts.fell[burg] {
        0 => atlas.burg(burg).name.clone(),
        _ => format!("{} {}", atlas.burg(burg).name, chance_text(chance(burg), 0)),
    };
    for &burg in &at_risk {
        let taker = war.theatre.home_side(burg).map_or(Side::Attackers, Side::enemy);
        let area = canvas.area(&war.theatre.towns[burg].cells, shade(chance(burg).value), colours[taker]);
        canvas.items.push(area.always().with_tip(with_chance(burg)));
    }
    canvas.items.push(canvas.area(&claim, AreaStyle::Claimed, INK).always());
    let capitals = war.coalitions.all().into_iter().map(|state| politics.states[state].capital).collect_vec();
    named
        .iter()
        .chain(&capitals)
        .unique()
        .for_each(|&burg| canvas.add_burg(burg, capitals.contains(&burg), ALWAYS));
    named.iter().chain(&capitals).unique().for_each(|&burg| canvas.name_burg(burg, &with_chance(burg)));
    politics
        .living()
        .for_each(|state| canvas.name_state(state, &politics.cells_of(state).collect_vec(), ALWAYS));

    let step = |percent: u8| {
        (sample::area(shade(f64::from(percent) / 100.0), colours.attackers), format!("{percent}%"))
    };
    let mut legend = LEGEND_STEPS.map(step).to_vec();
    legend[LEGEND_STEPS.len() - 1].1 += " fall to the attackers";
    legend.push((sample::area(shade(1.0), colours.defenders), "To the defenders".to_owned()));
    legend.push((sample::area(AreaStyle::Claimed, INK), "The attackers' goal".to_owned()));
    legend.push((sample::symbol(Symbol::Capital, WHITE), "Capital".to_owned()));
    WorldMap {
        title: "Each burg's chance of falling".to_owned(),
        size: canvas.size,
        items: canvas.items,
        frames: Vec::new(),
        legend,
    }
}

/// Even a certain fall leaves the names readable.
fn shade(chance: f64) -> AreaStyle {
    AreaStyle::Shaded((80.0 * chance).round() as u8)
}
