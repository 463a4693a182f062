//! A flotilla's war diary: its tonnage, its aces, its losses, the ships that it has sunk, and its luck.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::fight::whole_percent;
use super::flotilla::{conditions, day, roster_grid, score, ships};
use crate::flotilla::{Attack, Boat, BoatResult, BoatState, FlotillaState, Score, WarLuck};
use crate::game::{Level, TextGrid, Tone};
use crate::games::convoy::{BoatFate, target_phrase};
use crate::odds::Estimate;
use crate::report::document::{BarChart, ChartBar};
use crate::report::{Block, Document};
use crate::sorting::SharedSorted;
use crate::text::{capital, count, join, signed, thousands};

/// The boats with the most tons are the aces.
const ACES: usize = 3;

/// A war that ranks further than this from the middle is called lucky or unlucky.
const NOTABLE_LUCK: f64 = 0.25;

/// About how far a normal distribution may misplace the rank of ten attacks.
const RANK_MARGIN: f64 = 0.03;

pub fn document(state: &FlotillaState) -> Document {
    let mut blocks = vec![
        Block::Text(conditions(state)),
        Block::Verdict(score(state)),
        Block::Aside("Tons are in thousands.".to_owned()),
    ];
    let sections = [
        ("Luck", luck(state)),
        ("Tonnage by month", by_month(state)),
        ("Tonnage by boat", by_boat(state)),
        ("The aces", aces(state)),
        ("Losses", losses(state)),
        ("Ships sunk", ships_sunk(state)),
        ("The attacks", attacks(state)),
    ];
    for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        blocks.push(Block::Heading(heading.to_owned()));
        blocks.extend(section);
    }
    Document { title: format!("{}: war diary", state.title), blocks }
}

fn luck(state: &FlotillaState) -> Vec<Block> {
    if state.attacks.is_empty() {
        return Vec::new();
    }
    let WarLuck { tons, expected_tons, boats_sunk, expected_boats_sunk, better_than } = state.luck();
    let decimals = if expected_boats_sunk < 1.0 { 2 } else { 1 };
    let figures = format!(
        "Your attacks have sunk {} t, against {} t expected from their odds. They have cost {}, against {expected_boats_sunk:.decimals$} expected.",
        thousands(tons),
        thousands(expected_tons.round() as u64),
        count(boats_sunk, "boat")
    );
    let rank = match better_than {
        None => "That is too few attacks to say how lucky you have been.".to_owned(),
        Some(share) => {
            let verdict = match share - 0.5 {
                lead if lead > NOTABLE_LUCK => "You have been lucky",
                lead if lead < -NOTABLE_LUCK => "You have been unlucky",
                _ => "Your luck has been ordinary",
            };
            let percent =
                whole_percent(Estimate::new(share.clamp(f64::EPSILON, 1.0 - f64::EPSILON), RANK_MARGIN));
            format!("{verdict}: {percent} of players would sink less in the same attacks.")
        }
    };
    vec![Block::Text(format!("{figures} {rank}"))]
}

fn chart(title: &str, bars: impl Iterator<Item = (String, u64)>) -> Block {
    let bar = |(label, tons)| ChartBar { label, estimate: Estimate::exact(tons as f64) };
    Block::BarChart(BarChart { title: title.to_owned(), bars: bars.map(bar).collect() })
}

fn by_month(state: &FlotillaState) -> Vec<Block> {
    let months = state
        .months()
        .into_iter()
        .map(|(month, figures)| (month.strftime("%B %Y").to_string(), figures))
        .collect_vec();
    if months.is_empty() {
        return Vec::new();
    }
    let earlier = Some(state.earlier_score()).filter(|earlier| *earlier != Score::default());
    let earlier = earlier.map(|score| ("Before this diary".to_owned(), (score, 0)));
    let (mut rows, mut so_far) = (Vec::new(), 0);
    for (month, (score, lost)) in earlier.iter().chain(&months) {
        so_far += score.tons;
        let figures = [score.attacks, score.ships, score.tons, so_far, *lost].map(thousands);
        rows.push([&[month.clone()][..], &figures].concat());
    }
    let grid = TextGrid::new(["Month", "Attacks", "Ships", "Tons", "So far", "Boats lost"], rows, [0]);
    vec![
        Block::Grid(grid),
        chart("Tons by month", months.into_iter().map(|(month, (score, _))| (month, score.tons))),
    ]
}

/// Each boat's index and score, with the most tons first.
fn ranking(state: &FlotillaState) -> Vec<(usize, Score)> {
    state
        .scores()
        .into_iter()
        .enumerate()
        .shared_sorted_by_key(|(_, score)| Reverse((score.tons, score.ships)))
        .collect()
}

fn by_boat(state: &FlotillaState) -> Vec<Block> {
    let boats = ranking(state).into_iter().map(|(boat, _)| boat);
    Vec::from_iter((!state.boats.is_empty()).then(|| Block::Grid(roster_grid(state, boats))))
}

fn with_commander(boat: &Boat) -> String {
    boat.commander
        .as_ref()
        .map_or_else(|| boat.name.clone(), |commander| format!("{} ({commander})", boat.name))
}

fn aces(state: &FlotillaState) -> Vec<Block> {
    let ace = |(index, score): (usize, Score)| {
        let own = state.all_results().filter(|(_, _, result)| result.boat == index).collect_vec();
        let mut text = format!(
            "{}: {} t in {}.",
            with_commander(&state.boats[index]),
            thousands(score.tons),
            count(score.ships, "ship")
        );
        if let Some((_, attack, best)) =
            own.iter().rev().max_by_key(|(_, _, result)| result.tons).filter(|(_, _, best)| best.tons > 0)
        {
            text += &format!(" Its best attack sank {} t, on {}.", best.tons, day(attack.date));
        }
        let promoted = own.iter().filter(|(_, _, result)| result.promoted);
        let promotions = join(
            promoted.map(|(_, attack, result)| {
                format!("to {} on {}", signed(result.skipper + 1), day(attack.date))
            }),
            "and",
        );
        if !promotions.is_empty() {
            text += &format!(" Its skipper was promoted {promotions}.");
        }
        Block::Text(text)
    };
    ranking(state).into_iter().take(ACES).filter(|(_, score)| score.tons > 0).map(ace).collect()
}

fn losses(state: &FlotillaState) -> Vec<Block> {
    let sinkings = state.all_results().filter(|(_, _, result)| result.fate == BoatFate::Sunk);
    let fatal: BTreeMap<usize, &Attack> = sinkings.map(|(_, attack, result)| (result.boat, attack)).collect();
    let scores = state.scores();
    let lost = state.boats.iter().enumerate().filter(|(_, boat)| boat.state == BoatState::Sunk);
    let sentence = |(index, boat): (usize, &Boat)| {
        let when = boat.lost_on.map_or("before this diary".to_owned(), |date| format!("on {}", day(date)));
        let attack = fatal.get(&index).filter(|attack| Some(attack.date) == boat.lost_on);
        let how = attack
            .map(|attack| format!(", in an attack on {}", target_phrase(attack.target)))
            .unwrap_or_default();
        Block::Text(format!(
            "{} was lost {when}{how}. It had sunk {} t.",
            with_commander(boat),
            thousands(scores[index].tons)
        ))
    };
    let blocks = lost.shared_sorted_by_key(|(_, boat)| boat.lost_on).map(sentence).collect_vec();
    if blocks.is_empty() { vec![Block::Text("No boat has been lost.".to_owned())] } else { blocks }
}

fn ships_sunk(state: &FlotillaState) -> Vec<Block> {
    let listed = || {
        state
            .all_results()
            .flat_map(|(_, attack, result)| result.ships.iter().map(move |ship| (attack, result, ship)))
    };
    let mut kinds: BTreeMap<&str, (u64, u64)> = BTreeMap::new();
    for (kind, tons) in listed().filter_map(|(_, _, ship)| Some((ship.kind.as_deref()?, ship.tons))) {
        let (all_tons, ships) = kinds.entry(kind).or_default();
        (*all_tons, *ships) = (*all_tons + u64::from(tons), *ships + 1);
    }
    let total = state.total();
    let unknown = kinds.values().fold((total.tons, total.ships), |rest, known| {
        (rest.0.saturating_sub(known.0), rest.1.saturating_sub(known.1))
    });
    let all = kinds
        .into_iter()
        .shared_sorted_by_key(|&(_, figures)| Reverse(figures))
        .chain([("kind not recorded", unknown)]);
    let rows = all
        .filter(|(_, (_, ships))| *ships > 0)
        .map(|(kind, (tons, ships))| vec![capital(kind), thousands(ships), thousands(tons)])
        .collect_vec();
    let mut blocks = Vec::from_iter(
        (!rows.is_empty()).then(|| Block::Grid(TextGrid::new(["Kind", "Ships", "Tons"], rows, [0]))),
    );
    if let Some((attack, result, ship)) = listed().min_by_key(|(_, _, ship)| Reverse(ship.tons)) {
        let kind = ship.kind.as_ref().map(|kind| format!(" ({kind})")).unwrap_or_default();
        let boat = &state.boats[result.boat].name;
        blocks.push(Block::Text(format!(
            "The largest was of {} t{kind}, sunk by {boat} on {}.",
            ship.tons,
            day(attack.date)
        )));
    }
    blocks
}

/// A log, and not a grid, so that the lists of ships can wrap.
fn attacks(state: &FlotillaState) -> Vec<Block> {
    let line = |result: &BoatResult| {
        let sunk = match (result.ships_sunk, ships(result)) {
            (0, _) => "nothing sunk".to_owned(),
            (ships, listed) if listed.is_empty() => format!("{} t in {}", result.tons, count(ships, "ship")),
            (_, listed) => listed,
        };
        let fate = if result.fate == BoatFate::Unharmed && !result.promoted {
            String::new()
        } else {
            format!(" Boat {}.", result.fate_text())
        };
        let line = Level::Action.line(format!("{}: {sunk}.{fate}", state.boats[result.boat].name));
        line.toned(Tone::Good, result.promoted).toned(Tone::Bad, result.fate == BoatFate::Sunk)
    };
    let mut lines = Vec::new();
    for (number, attack) in (1..).zip(&state.attacks) {
        let Attack { date, target, expected, .. } = attack;
        let heading = format!(
            "Attack {number}, on {}, against {}: {} t ({:.0} t expected)",
            day(*date),
            target_phrase(*target),
            attack.tons(),
            expected.tons
        );
        lines.push(Level::Event.line(heading));
        lines.extend(attack.results.iter().map(line));
    }
    Vec::from_iter((!lines.is_empty()).then_some(Block::Log(lines)))
}
