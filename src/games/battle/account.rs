//! The battle as a game master tells it, and as the battle screen shows it.

use itertools::Itertools;

use super::army::Army;
use super::record::{BattleRecord, RegimentRecord, SideRecord};
use super::roster::Regiment;
use super::setup::Battle;
use super::state::{Passage, State};
use super::story::{self, amount};
use super::terms::{BySide, Phase, Side};
use crate::game::{Account, TextGrid, Tone};
use crate::text::{count, join, thousands};

pub fn account(game: &Battle, state: &State) -> Account {
    let record = BattleRecord::new(game, state);
    Account {
        title: record.name.clone(),
        story: [muster(state.armies(game), state), course(state.armies(game), state), result(&record)]
            .concat()
            .join(" "),
        grids: Side::ALL.map(|side| survivors(&record.sides[side], side, true)).into(),
        details: Box::new(record),
    }
}

/// A few regiments by their names, and more by their number.
pub fn names<'a>(regiments: impl Iterator<Item = &'a Regiment>) -> String {
    let regiments = regiments.collect_vec();
    let state = regiments.iter().map(|regiment| regiment.state.as_ref()).all_equal_value().ok().flatten();
    let name =
        |regiment: &&Regiment| if state.is_some() { regiment.name.clone() } else { regiment.full_name() };
    let names = if regiments.len() <= 3 {
        join(regiments.iter().map(name), "and")
    } else {
        count(regiments.len() as u64, "regiment")
    };
    state.map_or(names.clone(), |state| format!("{names} of {state}"))
}

fn muster(armies: &BySide<Army>, state: &State) -> Vec<String> {
    let [attackers, defenders] = Side::ALL.map(|side| {
        let regiments = &armies[side].regiments;
        let mut later = state.field.forces[side].absent();
        later.extend(state.field.history.iter().filter_map(|passage| match *passage {
            Passage::Joined(joined, regiment) if joined == side => Some(regiment),
            _ => None,
        }));
        let first = (0..regiments.len()).filter(|number| !later.contains(number)).collect_vec();
        let heads: u64 = first.iter().map(|&number| regiments[number].heads()).sum();
        format!("{}, {} strong", names(first.iter().map(|&number| &regiments[number])), thousands(heads))
    });
    vec![format!("{attackers}, attacked {defenders}.")]
}

/// What a pair of phases looked like, if it was anything to tell.
fn scene(phases: BySide<Phase>) -> Option<String> {
    use Phase::*;
    let giving_way = |side: Side| match phases[side] {
        Retreat => Some(format!("the {side} fell back under pursuit")),
        Withdrawal => Some(format!("the {side} made off, and were chased")),
        _ => None,
    };
    let scene = match (phases.attackers, phases.defenders) {
        (Flee, _) => "the attackers fled to their ships",
        (Looting, _) | (_, Surrendering) => "the defense collapsed, and the place was sacked",
        (Storming, _) => "the attackers stormed the walls",
        (_, Sortie) => "the defenders sallied out",
        (_, Surprise) => "the defenders fell on them from hiding",
        (Landing, Shock) => "the attackers came ashore, and caught the defenders unready",
        (Landing, _) => "the attackers came ashore against a ready defense",
        _ if Side::ALL.iter().any(|&side| giving_way(side).is_some()) => {
            return Side::ALL.into_iter().find_map(giving_way);
        }
        (Bombardment, Bombardment) => "the engines of both sides pounded each other",
        (Bombardment, _) => "the attackers bombarded the walls",
        (Blockade, Bombardment) => "the attackers closed the roads, under fire from the walls",
        (Blockade, _) => "the attackers closed the roads",
        (Boarding, _) | (_, Boarding) => "the ships closed and boarded",
        (Shelling, _) => "the fleets traded fire",
        (Dogfight, _) | (_, Dogfight) => "they tangled in a dogfight",
        (Maneuvering, _) => "they circled for position",
        (Melee, _) | (_, Melee) => "the lines met hand to hand",
        (Skirmish, _) => "the two sides skirmished from afar",
        _ => return None,
    };
    Some(scene.to_owned())
}

fn course(armies: &BySide<Army>, state: &State) -> Vec<String> {
    /// Enough to read aloud in a minute.
    const SCENES: usize = 7;
    let mut retreating = None;
    let scenes = state.field.history.iter().flat_map(|passage| match *passage {
        Passage::Fought(phases, times) => {
            let now = Side::ALL.into_iter().find(|&side| phases[side] == Phase::Retreat);
            let rallied = std::mem::replace(&mut retreating, now).filter(|&side| Some(side) != now);
            let long =
                if times >= 6 && phases.defenders != Phase::Surprise { " for a long while" } else { "" };
            [
                rallied.map(|side| ("", format!("the {side} rallied"))),
                scene(phases).map(|scene| (long, scene)),
            ]
        }
        Passage::Joined(side, regiment) => [
            Some((
                "",
                format!("{} came to the aid of the {side}", armies[side].regiments[regiment].full_name()),
            )),
            None,
        ],
    });
    let mut scenes = scenes.flatten().collect_vec();
    // A scene is told once, unless it is the last: that one leads to the ending.
    let last = scenes.pop();
    let mut scenes =
        scenes.into_iter().unique_by(|scene| scene.1.clone()).take(SCENES - 1).chain(last).collect_vec();
    scenes.dedup_by(|a, b| a.1 == b.1);
    let links = ["First "].into_iter().chain(["Then ", "Next ", "After that "].into_iter().cycle());
    scenes.into_iter().zip(links).map(|((long, scene), link)| format!("{link}{scene}{long}.")).collect()
}

fn result(record: &BattleRecord) -> Vec<String> {
    let [attackers, defenders] = Side::ALL.map(|side| {
        let (entered, left) = totals(record.sides[side].kinds());
        let percent = record.sides[side].losses;
        let share = if (1..100).contains(&percent) { format!(" ({percent}%)") } else { String::new() };
        format!("{} of {}{share}", thousands(entered - left), thousands(entered))
    });
    let agrees = record.verdict.grade().map(|grade| grade.0) == record.winner.side();
    let late = Side::ALL.iter().flat_map(|&side| &record.sides[side].absent).collect_vec();
    let mut sentences = vec![
        format!("In the end {}.", story::ending(record.winner, record.ending)),
        format!("The attackers lost {attackers}, and the defenders {defenders}."),
        format!(
            "{} was {}.",
            if agrees { "It" } else { "Judged by the blows exchanged, it" },
            record.verdict.told_by(None)
        ),
    ];
    sentences.extend(match late[..] {
        [] => None,
        [one] => Some(format!("{} did not come in time.", one.name)),
        _ => Some(format!("{} regiments did not come in time.", late.len())),
    });
    sentences
}

fn totals<'a>(kinds: impl Iterator<Item = (&'a str, u64, u64)>) -> (u64, u64) {
    kinds.fold((0, 0), |(entered, left), kind| (entered + kind.1, left + kind.2))
}

/// A line for each regiment, and under it one for each of its kinds if `by_kind`.
fn survivors(record: &SideRecord, side: Side, by_kind: bool) -> TextGrid {
    let row = |name: &str, units: &str, (entered, left): (u64, u64), fate: String| {
        vec![
            name.to_owned(),
            units.to_owned(),
            thousands(entered),
            thousands(entered - left),
            thousands(left),
            fate,
        ]
    };
    let are_allies = !record.regiments.iter().map(|regiment| &regiment.state).all_equal();
    let regiment = |regiment: &RegimentRecord| {
        let name = regiment
            .state
            .as_ref()
            .filter(|_| are_allies)
            .map_or(regiment.name.clone(), |state| format!("{} of {state}", regiment.name));
        let only = regiment.kinds().exactly_one().ok();
        let all =
            row(&name, only.map_or("all", |kind| kind.0), totals(regiment.kinds()), regiment.fate.told());
        let kinds = regiment.kinds().filter(|_| by_kind && only.is_none());
        [all]
            .into_iter()
            .chain(kinds.map(|(kind, entered, left)| row("", kind, (entered, left), String::new())))
            .collect_vec()
    };
    let total =
        (record.regiments.len() > 1).then(|| row("In all", "", totals(record.kinds()), String::new()));
    let absent = record
        .absent
        .iter()
        .map(|one| [&one.name, "", "", "", "", "not arrived"].map(str::to_owned).to_vec());
    let rows = record.regiments.iter().flat_map(regiment).chain(total).chain(absent);
    TextGrid {
        tones: vec![(3, Tone::Bad), (4, Tone::Good)],
        ..TextGrid::new([side.heading(), "Units", "Entered", "Lost", "Survivors", "Fate"], rows, [0, 1, 5])
    }
}

pub fn screen(game: &Battle, state: &State) -> Vec<TextGrid> {
    /// Beyond this many stacks, regiments get a line each.
    const ROOM: usize = 14;
    let record = BattleRecord::new(game, state);
    let stacks: usize =
        Side::ALL.iter().flat_map(|&side| &record.sides[side].regiments).map(|one| one.entered.len()).sum();
    let status = Side::ALL.map(|side| {
        let force = &state.field.forces[side];
        let bars = (force.morale / 10.0).round().min(10.0) as usize;
        vec![
            side.heading().to_owned(),
            force.phase.to_string(),
            story::die(game, force.die),
            amount(force.strength),
            format!("{}{} {:3.0}", "█".repeat(bars), "░".repeat(10 - bars), force.morale),
            format!("{} of {}", force.breaking, game.rout_iterations),
        ]
    });
    let mut grids = Vec::from(Side::ALL.map(|side| survivors(&record.sides[side], side, stacks <= ROOM)));
    grids.push(TextGrid::new(
        [
            format!("Iteration {}", state.field.iterations + 1).as_str(),
            if state.field.end.is_some() { "If it goes on" } else { "Phase" },
            "Die",
            "Strength",
            "Morale",
            "Rout",
        ],
        status,
        [0, 1, 2, 4],
    ));
    grids
}
