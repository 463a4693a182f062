//! The wording of the log. It decides nothing: every number here comes from the rules.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;

use super::display::{CombatDisplay, Escorts};
use super::numbers::{CUPS, Counter, DamageRow, Formation, Harm, HarmTable};
use super::rank::Rank;
use super::setup::{BoatGroup, Convoy, Target};
use super::state::{Boat, CombatState, NO_COLUMN};
use crate::game::Level::{Action, Detail, Event};
use crate::game::{Line, Sum, Tone};
use crate::text::{capital, count, join, minus, signed};

/// Displays a boat, given its index in boat order: "the boat", "boat 2", "U-47".
#[derive(Clone, Copy)]
pub struct BoatName<'a>(pub &'a Convoy, pub usize);

impl BoatName<'_> {
    fn group(&self) -> &BoatGroup {
        self.0.group_of(self.1)
    }

    /// The name at the start of a sentence. A name that the user gave keeps its letter case.
    pub fn capitalized(&self) -> String {
        if self.group().name.is_some() { self.to_string() } else { capital(&self.to_string()) }
    }
}

impl fmt::Display for BoatName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.group().name, self.group().count) {
            (Some(name), 1) => write!(f, "{name}"),
            (Some(name), _) => write!(f, "{name} (boat {})", self.1 + 1),
            (None, _) if self.0.pack == 1 => write!(f, "the boat"),
            (None, _) => write!(f, "boat {}", self.1 + 1),
        }
    }
}

/// Displays a counter, given its number and its kind: "#3 heavy merchant".
#[derive(Clone, Copy)]
pub struct ShipName<'a>(pub &'a Convoy, pub usize, pub u8);

impl ShipName<'_> {
    pub fn kind(&self) -> &str {
        &self.0.numbers.period.kinds[usize::from(self.2)].name
    }
}

impl fmt::Display for ShipName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {}", self.1 + 1, self.kind())
    }
}

/// A number of half points, as in "1½".
fn halves(halves: u16) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".to_owned(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

fn column_name(game: &Convoy, column: usize) -> String {
    format!("column {column} ({})", game.formation.columns[column].name)
}

pub fn conditions(game: &Convoy, red_boxes: i32, general_asw: i32) -> Line {
    let drawn = |is_drawn: bool| if is_drawn { " (drawn)" } else { "" };
    let levels = &game.numbers.period.general_asw;
    let mut text = format!(
        "Red boxes {}{}, general ASW {}{}",
        red_boxes,
        drawn(game.red_boxes.is_none()),
        general_asw,
        drawn(game.general_asw.is_none() && levels.len() > 1),
    );
    if game.target != Target::Loners {
        text += &format!(", straggle level {}", game.fresh.straggle);
    }
    Event.line(text)
}

pub fn entry(game: &Convoy, number: usize, roll: Sum<3>, column: usize) -> Line {
    let result =
        if column == NO_COLUMN { "no berth, waits in reserve".to_owned() } else { column_name(game, column) };
    Event.line(format!("{} rolls for entry, {roll}: {result}", BoatName(game, number).capitalized()))
}

pub fn straggle(die: i32, hits: i32, before: i32, after: i32) -> Line {
    let change = match after.cmp(&before) {
        Ordering::Less => "falls to",
        Ordering::Equal => "stays at",
        Ordering::Greater => "rises to",
    };
    Event.line(format!(
        "Straggle roll {die}, after {} last round: the level {change} {after}",
        count(hits as u32, "damaging hit")
    ))
}

pub fn moves(game: &Convoy, number: usize, to: usize) -> Line {
    Event.line(format!("{} moves inward to {}", BoatName(game, number).capitalized(), column_name(game, to)))
}

pub fn no_third_round(game: &Convoy, number: usize) -> Line {
    let needed = signed(game.numbers.rounds.third_round_skipper);
    Event.line(format!(
        "{} leaves: round 3 takes a skipper of {needed} or better",
        BoatName(game, number).capitalized()
    ))
}

pub fn roll_to_stay(
    game: &Convoy,
    number: usize,
    round: u8,
    roll: impl fmt::Display,
    most: i32,
    stays: bool,
) -> Line {
    Event.line(format!(
        "{} rolls for round {round}, {roll}, needing {most} or less: {}",
        BoatName(game, number).capitalized(),
        if stays { "stays" } else { "leaves" }
    ))
}

pub fn recalled(game: &Convoy, number: usize) -> Line {
    Event.line(format!("{} is ordered to break off", BoatName(game, number).capitalized()))
}

pub fn ordered_to_move(game: &Convoy, number: usize, is_inward: bool) -> Line {
    let order = if is_inward { "move inward, if it finds a berth" } else { "hold its column" };
    Event.line(format!("{} is ordered to {order}", BoatName(game, number).capitalized()))
}

pub fn avoids_escorts(game: &Convoy, number: usize, column: usize) -> Line {
    let boat = BoatName(game, number).capitalized();
    Event
        .line(format!("{boat} holds its column: it would face more escorts in {}", column_name(game, column)))
}

pub fn breaks_off_on_margin(game: &Convoy, number: usize, margin: i32) -> Line {
    let boat = BoatName(game, number).capitalized();
    Event.line(format!("{boat} breaks off: its counterattack margin is {}", minus(margin)))
}

pub fn scatter(state: &CombatState) -> Line {
    Event.line(format!(
        "It has lost {}, at straggle level {}",
        count(state.ships_sunk, "ship"),
        state.straggle
    ))
}

pub fn turn(game: &Convoy, number: usize, column: usize) -> Line {
    Event.line(format!("{} attacks from {}", BoatName(game, number).capitalized(), column_name(game, column)))
}

pub fn loners(game: &Convoy, number: usize, loners: &Formation) -> Line {
    let (counters, cup) = (count(loners.counters, "counter"), CUPS[loners.columns[1].cup]);
    Event.line(format!("{} meets {counters} from the {cup} cup", BoatName(game, number).capitalized()))
}

pub fn aircraft(die: i32, is_present: bool) -> Line {
    let result = if is_present { "it is present" } else { "not present, so another counter is drawn" };
    Action.line(format!("Draws an aircraft and rolls {die}: {result}"))
}

/// What is printed on a counter.
pub fn values(values: Counter) -> String {
    let ship = (values.tons > 0).then(|| format!("{} t, defense {}", values.tons, values.defense));
    let asw = (values.half_asw > 0).then(|| format!("ASW {}", halves(values.half_asw.into())));
    ship.into_iter().chain(asw).collect::<Vec<_>>().join(", ")
}

pub fn reveal(name: ShipName, counter: Counter, column: Option<usize>) -> Line {
    let place = column.map(|column| format!(" in column {column}")).unwrap_or_default();
    Action.line(format!("Reveals {name}{place}: {}", values(counter)).trim_end_matches(": "))
}

pub fn reveals_lost(reveals: i32) -> Line {
    Action.line(format!("Loses {}: no face-down counter is in reach", count(reveals as u32, "reveal")))
}

pub fn diligent_target(game: &Convoy, number: usize, boats: usize) -> Line {
    Detail.line(format!("Its target is drawn from {boats} boats: {}", BoatName(game, number)))
}

pub fn crash_dive(roll: Sum<3>, needed: i32, dived: bool) -> Line {
    let result = if dived { "succeeds" } else { "fails" };
    Detail.line(format!(
        "It attacks at once. Crash dive roll {roll}, needing {} or less: {result}",
        minus(needed)
    ))
}

pub fn no_targets() -> Line {
    Action.line("Has no ship to fire at")
}

fn target(game: &Convoy, display: &CombatDisplay, target: Rank) -> String {
    let ship = display.ship(target.number());
    let damaged = if target.is_damaged() { ", damaged" } else { "" };
    format!("{} ({} t{damaged})", ShipName(game, target.number(), ship.kind), ship.values.tons)
}

pub fn no_marker_needed(game: &Convoy, display: &CombatDisplay, ships: impl Iterator<Item = Rank>) -> Line {
    let ships = join(ships.map(|ship| target(game, display, ship)), "or");
    Action.line(format!("Needs no marker for {ships}: no points are left"))
}

pub fn marker(game: &Convoy, display: &CombatDisplay, ship: Rank, drawn: i32, marker: i32) -> Line {
    let improved = if marker == drawn { String::new() } else { format!(", improved to {}", signed(marker)) };
    Action.line(format!("Targets {}: TDC marker {}{improved}", target(game, display, ship), signed(drawn)))
}

pub fn prospects(targets: &str) -> Line {
    Action.line(format!("Before attack points, the hit numbers are {targets}"))
}

/// The expected tons are of these shots, and of all the points on the first target.
pub fn shares(reason: &str, shots: &str, [tons, on_first]: [f64; 2], is_all_on_first: bool) -> Line {
    let against = if is_all_on_first {
        String::new()
    } else {
        format!(", against {on_first:.2} with all on the largest")
    };
    Action.line(format!("Shares its points {reason}: {shots}, for {tons:.2} expected tons{against}"))
}

pub fn shot(name: ShipName, values: Counter, points: i32) -> Line {
    Action.line(format!("Fires {} at {name} ({} t)", count(points as u32, "attack point"), values.tons))
}

/// `column` is the boat's, or `None` against loners.
pub fn escorts(escorts: Escorts, display: &CombatDisplay, column: Option<usize>) -> Line {
    let mut parts = Vec::new();
    for (offset, asw) in escorts.columns.into_iter().enumerate().filter(|&(_, asw)| asw > 0) {
        let source = column.map_or("ships".to_owned(), |own| format!("column {}", own + offset - 1));
        parts.push(format!("{} from {source}", halves(asw)));
    }
    if escorts.cover > 0 {
        parts.push(format!("{} from the air", halves(escorts.cover)));
    }
    let mut text = format!("Escort strength {}", escorts.strength());
    if !parts.is_empty() {
        let rounding = if escorts.halves() % 2 == 1 { ", rounded up" } else { "" };
        text += &format!(": {}{rounding}", parts.join(" + "));
    }
    for screened in column.into_iter().flat_map(|column| display.screened(column)) {
        text += &format!("; a boat screens column {screened}");
    }
    Detail.line(text)
}

pub fn hit_number(sum: Sum<9>) -> Line {
    Detail.line(format!("Hit number {sum}"))
}

pub fn hit_roll(roll: Sum<2>, hits: bool) -> Line {
    Detail.line(format!("Hit roll {roll}: {}", if hits { "hit" } else { "miss" }))
}

pub fn damage_roll(roll: Sum<2>, row: DamageRow, damages: bool, sinks: bool) -> Line {
    let result = match (sinks, damages) {
        (true, true) if roll.total() < row.sunk => "damaged again, and sunk",
        (true, _) => "sunk",
        (false, true) => "damaged",
        (false, false) => "no effect",
    };
    let needs = format!("{} damages, {} sinks", minus(row.damaged), minus(row.sunk));
    Detail.line(format!("Damage roll {roll} ({needs}): {result}")).toned(Tone::Good, damages || sinks)
}

pub fn counterattack() -> Line {
    Action.line("Faces the counterattack")
}

pub fn no_threat() -> Line {
    Action.line("Faces no counterattack: it fired no shot that could have hit")
}

pub fn margin(sum: Sum<6>) -> Line {
    Detail.line(format!("Margin {sum}{}", if sum.total() < 0 { ": no counterattack" } else { "" }))
}

pub fn harm_name(harm: Harm) -> &'static str {
    match harm {
        Harm::NoEffect => "no effect",
        Harm::Spotted => "spotted",
        Harm::Damage => "damage",
        Harm::DamageAndRtb => "damage and RTB",
        Harm::Grave => "grave",
        Harm::Dire => "dire",
        Harm::Sunk => "the boat is sunk",
    }
}

pub fn harm<const N: usize>(what: &str, roll: Sum<N>, results: &HarmTable) -> Line {
    let harm = results.at(roll.total());
    let steps = results
        .thresholds()
        .map(|(least, harm)| format!("{least} {}", harm_name(harm).trim_start_matches("the boat is ")));
    Detail
        .line(format!("{what} roll {roll} ({}): {}", steps.format(", "), harm_name(harm)))
        .toned(Tone::Bad, harm != Harm::NoEffect)
}

pub fn survival(die: i32, sinks_on: i32, harm: Harm) -> Line {
    Detail
        .line(format!("Survival roll {die} ({} or more sinks): {}", minus(sinks_on), harm_name(harm)))
        .toned(Tone::Bad, true)
}

fn sunk_or_holds(sinks: bool) -> &'static str {
    if sinks { harm_name(Harm::Sunk) } else { "the boat holds" }
}

pub fn repeated_damage(die: i32, defense: Sum<2>, sinks: bool) -> Line {
    let text = format!("Repeated damage roll {die}, against defense {defense}: {}", sunk_or_holds(sinks));
    Detail.line(text).toned(Tone::Bad, sinks)
}

pub fn cumulative_damage(points: u8, sinks_at: u8, sinks: bool) -> Line {
    let text = format!("That makes {points} points of damage ({sinks_at} sink): {}", sunk_or_holds(sinks));
    Detail.line(text).toned(Tone::Bad, sinks)
}

pub fn pack_spotted() -> Line {
    Action.line("The whole pack is spotted").toned(Tone::Bad, true)
}

/// What has happened to a boat that is afloat, in words.
pub fn marks(boat: &Boat) -> Vec<&'static str> {
    let marks =
        [(boat.spotted, "spotted"), (boat.is_damaged(), "damaged"), (boat.rtb, "must return to base")];
    marks.into_iter().filter_map(|(has, mark)| has.then_some(mark)).collect()
}

pub fn other_breaks_off(game: &Convoy, number: usize, boat: &Boat) -> Line {
    Action.line(format!("{} breaks off: {}", BoatName(game, number).capitalized(), join(marks(boat), "and")))
}

pub fn breaks_off(boat: &Boat) -> Line {
    Action.line(format!("Breaks off: {}", join(marks(boat), "and")))
}

pub fn cut_short(boat: &Boat) -> Line {
    if boat.sunk { Action.line("Its attack ends there") } else { breaks_off(boat) }
}
