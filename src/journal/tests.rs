//! The journal, with a toy game in two releases: an angler casts once a day, and a d6 weighs the fish.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::*;
use crate::dice::{D6, ScriptedDice};
use crate::game::{Level, Log};
use crate::input::FileKind;
use crate::testing::toml;

const OPENING_DAY: Date = date(2000, 3, 1);

/// A fish must weigh this much to be kept.
const LEGAL_WEIGHT: i32 = 2;

struct Cast;

/// Returns the weight of the fish, or `None` if it is thrown back. A 6 breaks the line.
fn cast(day: &mut Date, dice: &mut impl Dice, log: &mut impl Log) -> Result<Option<i32>> {
    *day += 1.day();
    log.write(|| Level::Heading.line(day.to_string()));
    match dice.roll(D6, format_args!("the weight")) {
        6 => Err(Error::new("the line breaks")),
        weight if weight < LEGAL_WEIGHT => Ok(None),
        weight => {
            log.write(|| Level::Event.line(format!("A fish of {weight} pounds")));
            Ok(Some(weight))
        }
    }
}

/// The game's first release.
struct OldAngling;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OldState {
    day: Date,
    weights: Vec<i32>,
}

impl LongGame for OldAngling {
    const FORMAT: &str = "sandtable angling";
    const KIND: FileKind = FileKind::SavedCampaign;
    const NOUN: &str = "season";
    const VERSION: u32 = 1;
    type State = OldState;
    type Order = Cast;

    fn from_starter(_: Node) -> Result<Self> {
        Ok(Self)
    }

    fn begin(&self, _: &mut impl Dice, _: &mut impl Log) -> OldState {
        OldState { day: OPENING_DAY, weights: Vec::new() }
    }

    fn obey(&self, state: &mut OldState, _: &Cast, dice: &mut impl Dice, log: &mut impl Log) -> Result<()> {
        state.weights.extend(cast(&mut state.day, dice, log)?);
        Ok(())
    }

    fn wording(_: &Cast, _: &OldState) -> String {
        "cast".to_owned()
    }

    fn date(state: &OldState) -> Date {
        state.day
    }

    fn check(&self, _: &OldState) -> std::result::Result<(), &'static str> {
        Ok(())
    }
}

/// Its third release. Version 2 renamed `day` to `today`, and version 3 gave each fish its lake.
struct Angling {
    lake: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct State {
    today: Date,
    fish: Vec<Fish>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fish {
    weight: i32,
    lake: String,
}

impl LongGame for Angling {
    const FORMAT: &str = OldAngling::FORMAT;
    const KIND: FileKind = FileKind::SavedCampaign;
    const NOUN: &str = OldAngling::NOUN;
    const VERSION: u32 = 3;
    type State = State;
    type Order = Cast;

    fn from_starter(starter: Node) -> Result<Self> {
        Ok(Self { lake: starter.entry("lake").expect("the starter names a lake").text()?.to_owned() })
    }

    fn begin(&self, _: &mut impl Dice, _: &mut impl Log) -> State {
        State { today: OPENING_DAY, fish: Vec::new() }
    }

    fn obey(&self, state: &mut State, _: &Cast, dice: &mut impl Dice, log: &mut impl Log) -> Result<()> {
        let weight = cast(&mut state.today, dice, log)?;
        state.fish.extend(weight.map(|weight| Fish { weight, lake: self.lake.clone() }));
        Ok(())
    }

    fn wording(_: &Cast, _: &State) -> String {
        "cast".to_owned()
    }

    fn date(state: &State) -> Date {
        state.today
    }

    fn check(&self, state: &State) -> std::result::Result<(), &'static str> {
        if state.today < OPENING_DAY { Err("its date is before the season") } else { Ok(()) }
    }

    fn migrate(&self, version: u32, state: Value) -> Option<Value> {
        match version {
            1 => Some(json!({"today": state.get("day")?, "weights": state.get("weights")?})),
            2 => {
                let weights = state.get("weights")?.as_array()?;
                let fish = weights.iter().map(|weight| json!({"weight": weight, "lake": self.lake}));
                Some(json!({"today": state.get("today")?, "fish": Value::from_iter(fish)}))
            }
            _ => None,
        }
    }
}

fn give<G: LongGame<Order = Cast>>(journal: &mut Journal<G>, face: i32) -> Result<Vec<Line>> {
    journal.give(&Cast, &mut ScriptedDice::new(&format!("weight={face}")), &mut |_| {})
}

/// A season with a cast for each of these faces.
fn played<G: LongGame<Order = Cast>>(faces: &[i32]) -> Journal<G> {
    let (mut journal, _) = Journal::start(&toml("lake = 'Ness'"), 7).unwrap();
    for &face in faces {
        give(&mut journal, face).unwrap();
    }
    journal
}

fn open<G: LongGame>(text: &str) -> Result<Journal<G>> {
    Journal::from_json(Source::new("season.json", text))
}

fn refusal<G: LongGame>(text: &str) -> String {
    open::<G>(text).err().expect("the save is refused").cause().to_owned()
}

#[test]
fn an_entry_has_the_date_before_its_order_its_rolls_and_no_empty_heading() {
    let journal = played::<Angling>(&[4, 1]);
    let [first, kept, thrown_back] = journal.entries() else { panic!("there are three entries") };
    assert_eq!((first.order.as_str(), kept.order.as_str()), ("new", "cast"));
    assert_eq!((kept.date, kept.rolls.as_str()), (OPENING_DAY, "d6 for the weight: 4"));
    assert_eq!(kept.log, ["2000-03-02", "  A fish of 4 pounds"]);
    assert!(thrown_back.log.is_empty());
}

#[test]
fn an_order_that_fails_halfway_changes_nothing() {
    let mut journal = played::<Angling>(&[4]);
    let saved = journal.to_json();
    assert!(give(&mut journal, 6).is_err());
    assert_eq!(journal.to_json(), saved);
}

#[test]
fn undo_restores_the_save_and_the_dice_and_stops_at_the_start() {
    let faces = [4, 1, 3];
    let mut journal = open::<Angling>(&played::<Angling>(&faces).to_json()).unwrap();
    for casts in (0..faces.len()).rev() {
        assert_eq!(journal.undo().unwrap().order, "cast");
        let earlier = played::<Angling>(&faces[..casts]);
        assert_eq!(journal.to_json(), earlier.to_json());
        assert_eq!(journal.dice().fraction(), earlier.dice().fraction());
    }
    assert!(journal.undo().is_err());
}

#[test]
fn an_undo_that_leads_to_an_impossible_state_is_refused() {
    let text = played::<Angling>(&[4]).to_json();
    for value in ["\"1999-01-01\"", "7"] {
        let edited = text.replace("\"value\":\"2000-03-01\"", &format!("\"value\":{value}"));
        let mut journal = open::<Angling>(&edited).unwrap();
        assert!(journal.undo().is_err());
        assert_eq!(journal.to_json(), edited);
    }
}

#[test]
fn an_earlier_version_opens_as_if_it_had_been_played_in_this_one() {
    let faces = [4, 1, 3, 5];
    let mut migrated = open::<Angling>(&played::<OldAngling>(&faces).to_json()).unwrap();
    assert_eq!(migrated.to_json(), played::<Angling>(&faces).to_json());

    give(&mut migrated, 2).unwrap();
    let mut reopened = open::<Angling>(&migrated.to_json()).unwrap();
    for _ in 0..4 {
        reopened.undo().unwrap();
    }
    let fish = vec![Fish { weight: 4, lake: "Ness".to_owned() }];
    assert_eq!(reopened.state(), &State { today: date(2000, 3, 2), fish });
}

#[test]
fn an_earlier_version_that_cannot_be_migrated_is_damaged() {
    let text = played::<OldAngling>(&[4]).to_json();
    for (old, new, cause) in [
        ("\"weights\":", "\"wights\":", "its state is not one of version 1"),
        ("\"day\": \"2000", "\"day\": \"1999", "its date is before the season"),
    ] {
        assert_eq!(refusal::<Angling>(&text.replace(old, new)), format!("season.json is damaged: {cause}"));
    }
}

#[test]
fn an_earlier_version_with_a_damaged_patch_opens_and_undo_stops_there() {
    let text = played::<OldAngling>(&[4, 3, 5]).to_json().replace("/weights/1", "/weights/9");
    let mut journal = open::<Angling>(&open::<Angling>(&text).unwrap().to_json()).unwrap();
    journal.undo().unwrap();
    assert_eq!(journal.state(), played::<Angling>(&[4, 3]).state());
    assert!(journal.undo().is_err());
}

#[test]
fn a_later_version_another_kind_of_file_and_a_damaged_save_are_told_apart() {
    let text = played::<Angling>(&[4]).to_json();
    assert_eq!(refusal::<OldAngling>(&text), "season.json has version 3, from a later Sandtable");
    for other in [&text.replace("angling", "tables"), "lake = 'Ness'", "{}"] {
        assert_eq!(refusal::<Angling>(other), "season.json is not a Sandtable season");
    }
    for damaged in [&text[..text.len() / 2], "", &text.replace("\"version\": 3", "\"version\": 0")] {
        assert!(refusal::<Angling>(damaged).starts_with("season.json is damaged"));
    }
}

#[test]
fn a_save_that_would_be_over_the_limit_on_reading_it_is_refused() {
    let limit = played::<Angling>(&[4]).to_json().len();
    assert!(played::<Angling>(&[4]).to_json_within(limit).is_ok());
    let error = played::<Angling>(&[4, 3]).to_json_within(limit).unwrap_err();
    assert!(error.cause().starts_with("the season would be over the limit"), "{error}");
}
