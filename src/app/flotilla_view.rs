//! What the app shows of a flotilla. The save is the call's file.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::campaigns::JournalPage;
use super::flotilla::open_flotilla;
use super::forms::{Choices, Field, Form};
use super::{CallContext, field};
use crate::flotilla::{BoatResult, Flotilla, FlotillaState, RosterKeys, StandingKeys};
use crate::game::Line;
use crate::games::convoy::{BoatRecord, ConvoyKeys, Target, target_phrase};
use crate::input::Result;
use crate::keys::Keys;
use crate::report::formats::{csv::CSV, html::HTML};
use crate::report::{self, DiaryReport, Medium, RenderOptions, Report, RosterReport, fight, html};
use crate::text::{capital, signed};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FlotillaView {
    title: String,
    /// The date and the keys that hold for every attack, in words and as the values of their form.
    conditions: String,
    keys: Value,
    tons: u64,
    ships: u64,
    attacks: u64,
    can_undo: bool,
    next_seed: u64,
    boats: Vec<BoatView>,
    /// The attack that the last order entered or corrected, if it did.
    latest: Option<AttackView>,
    /// As HTML: what the order did, and the log of any attack that it fought.
    news: String,
    log: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoatView {
    name: String,
    about: String,
    state: String,
    tons: u64,
    can_attack: bool,
    needs_repair: bool,
    has_attacked: bool,
    /// The values of its form.
    keys: Value,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttackView {
    /// From 1.
    number: usize,
    date: String,
    summary: String,
    tons: u64,
    boats: Vec<BoatRecord>,
    /// How it stands to its odds, and whether dice shared it.
    remarks: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FlotillaForms {
    standing: Form,
    boat: Form,
    /// The keys of one attack.
    attack: Vec<Field>,
    /// Each target's word, and how a sentence names it.
    targets: Choices,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FlotillaReport {
    /// A part of a page.
    Diary,
    DiaryPage,
    DiarySheet,
    RosterSheet,
}

pub fn forms((): (), _: &CallContext) -> Result<FlotillaForms> {
    let convoy = ConvoyKeys::declarations();
    let attack = [convoy.target.key(), convoy.red_boxes.key(), convoy.loners.key()]
        .into_iter()
        .filter_map(|key| Field::of(key, ""));
    Ok(FlotillaForms {
        standing: Form::of(StandingKeys::keys()),
        boat: Form::of(RosterKeys::keys()),
        attack: attack.map(|field| Field { help: String::new(), ..field }).collect(),
        targets: Target::ALL
            .map(|target| (target.word().to_owned(), target_phrase(target).to_owned()))
            .into(),
    })
}

/// `fought` is the log of an attack that has just been settled.
pub fn view(flotilla: &Flotilla, latest: Option<usize>, news: &[Line], fought: &[Line]) -> FlotillaView {
    let (state, total) = (flotilla.state(), flotilla.state().total());
    let boats = state.boats.iter().zip(state.scores()).map(|(boat, score)| {
        let about = [
            Some(boat.kind()),
            Some(format!("skipper {}", signed(boat.skipper))),
            boat.commander.clone(),
            boat.is_green().then(|| "green crew".to_owned()),
        ];
        BoatView {
            name: boat.name.clone(),
            about: about.into_iter().flatten().join(", "),
            state: boat.state.to_string(),
            tons: score.tons,
            can_attack: boat.can_attack(),
            needs_repair: boat.needs_repair(),
            has_attacked: score.attacks > 0,
            keys: boat.keys(score),
        }
    });
    FlotillaView {
        title: state.title.clone(),
        conditions: report::flotilla::conditions(state),
        keys: state.standing_keys(),
        tons: total.tons,
        ships: total.ships,
        attacks: total.attacks,
        can_undo: flotilla.entries().len() > 1,
        next_seed: flotilla.next_seed(),
        boats: boats.collect(),
        latest: latest.map(|index| attack_view(state, index)),
        news: html::fragment(&fight::log(news)),
        log: html::fragment(&fight::log(fought)),
    }
}

fn attack_view(state: &FlotillaState, index: usize) -> AttackView {
    let attack = &state.attacks[index];
    let record = |result: &BoatResult| BoatRecord {
        name: state.boats[result.boat].name.clone(),
        tons: result.tons,
        ships_sunk: result.ships_sunk,
        fate: result.fate,
        spotted: result.spotted,
        promoted: result.promoted,
        fate_text: capital(&result.fate_text()),
    };
    let shared = attack.is_shared.then(|| report::flotilla::SHARED.to_owned());
    AttackView {
        number: index + 1,
        date: report::flotilla::day(attack.date),
        summary: attack.summary.clone(),
        tons: attack.tons(),
        boats: attack.results.iter().map(record).collect(),
        remarks: [report::flotilla::against_the_odds(attack)].into_iter().chain(shared).collect(),
    }
}

/// Answers with the attack of this number, as it was typed.
pub fn attack(number: String, context: &CallContext) -> Result<AttackView> {
    let flotilla = open_flotilla(context)?;
    let index = flotilla.state().attack_numbered(Some(&field("attack", &number)))?;
    Ok(attack_view(flotilla.state(), index))
}

/// Answers with this many of the journal's latest entries.
pub fn journal(count: usize, context: &CallContext) -> Result<JournalPage> {
    let flotilla = open_flotilla(context)?;
    let html = html::fragment(&report::flotilla::journal(&flotilla, count).blocks);
    Ok(JournalPage { html, earlier: flotilla.entries().len().saturating_sub(count) })
}

pub fn report(which: FlotillaReport, context: &CallContext) -> Result<String> {
    let flotilla = open_flotilla(context)?;
    let (diary, options) = (DiaryReport(flotilla.state()), RenderOptions::default());
    match which {
        FlotillaReport::Diary => Ok(html::fragment(&diary.document(Medium::Graphics).blocks)),
        FlotillaReport::DiaryPage => HTML.render(&diary, options),
        FlotillaReport::DiarySheet => CSV.render(&diary, options),
        FlotillaReport::RosterSheet => CSV.render(&RosterReport(flotilla.state()), options),
    }
}
