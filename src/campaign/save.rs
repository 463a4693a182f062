//! A campaign with its history, and the one file that holds it.

use std::sync::Arc;

use itertools::Itertools;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::check::fault;
use super::policy::next_order;
use super::recording_dice::RecordingDice;
use super::state::CampaignState;
use super::{CampaignSetup, Order, Play, Starter, calendar};
use crate::dice::{Dice, Seed, SeededDice};
use crate::game::{Level, Line};
use crate::input::{Error, FileKind, Place, Result, Source, json_fault, parse};

const FORMAT: &str = FileKind::CAMPAIGN_TAG;
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u32,
    /// For the rolls to come. Those that have been made are in the journal.
    seed: u64,
    state: CampaignState,
    starter: Value,
    journal: Vec<JournalEntry>,
}

/// One order, and all that came of it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JournalEntry {
    pub date: Date,
    pub order: String,
    pub log: Vec<String>,
    pub rolls: String,
    /// The JSON Patch (RFC 6902) that takes the state back. It needs no rule, so it serves in any release.
    undo: Box<RawValue>,
}

pub struct Campaign {
    pub setup: CampaignSetup,
    file: File,
}

/// Passes a log on, and keeps it. A day on which nothing happens is left out.
fn keeping<'a>(lines: &'a mut Vec<Line>, show: &'a mut dyn FnMut(&Line)) -> impl FnMut(Line) + 'a {
    let mut heading = None;
    move |line: Line| match line.level {
        Level::Heading => heading = Some(line),
        _ => heading.take().into_iter().chain([line]).for_each(|line| {
            show(&line);
            lines.push(line);
        }),
    }
}

fn entry(
    date: Date,
    order: String,
    lines: &[Line],
    dice: RecordingDice,
    undo: &json_patch::Patch,
) -> JournalEntry {
    JournalEntry {
        date,
        order,
        log: lines.iter().map(|line| format!("{}{}", "  ".repeat(line.level as usize), line.text)).collect(),
        rolls: dice.rolls.join("; "),
        undo: serde_json::value::to_raw_value(undo).expect("a patch is JSON"),
    }
}

fn as_json(state: &CampaignState) -> Value {
    serde_json::to_value(state).expect("a state is JSON")
}

impl Campaign {
    /// Gives the first day's log too.
    pub fn new(starter: &Starter, seed: u64) -> Result<(Self, Vec<Line>)> {
        let (setup, mut lines) = (CampaignSetup::read(starter)?, Vec::new());
        let mut dice = RecordingDice { dice: &mut Seed::new(seed).trial(1), rolls: Vec::new() };
        let state = calendar::begin(&setup, &mut dice, &mut keeping(&mut lines, &mut |_| {}));
        let journal = vec![entry(state.today, "new".to_owned(), &lines, dice, &json_patch::Patch::default())];
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            seed,
            state,
            starter: starter.0.to_json(),
            journal,
        };
        Ok((Self { setup, file }, lines))
    }

    pub fn state(&self) -> &CampaignState {
        &self.file.state
    }

    pub fn journal(&self) -> &[JournalEntry] {
        &self.file.journal
    }

    /// The dice of the next order. After an undo they are the same again.
    pub fn dice(&self) -> SeededDice {
        Seed::new(self.file.seed).trial(self.file.journal.len() as u64 + 1)
    }

    /// What the study's policy would do now.
    pub fn advice(&self) -> Order {
        next_order(&self.setup, self.state())
    }

    /// Carries an order out, or changes nothing. `show` sees the log as it grows.
    pub fn give(
        &mut self,
        order: &Order,
        dice: &mut dyn Dice,
        show: &mut dyn FnMut(&Line),
    ) -> Result<Vec<Line>> {
        let (before, mut lines) = (self.state(), Vec::new());
        let (mut state, mut dice) = (before.clone(), RecordingDice { dice, rolls: Vec::new() });
        Play { setup: &self.setup, state: &mut state, dice: &mut dice, log: &mut keeping(&mut lines, show) }
            .obey(order)?;
        let undo = json_patch::diff(&as_json(&state), &as_json(before));
        let entry = entry(before.today, wording(order, before), &lines, dice, &undo);
        self.file.journal.push(entry);
        self.file.state = state;
        Ok(lines)
    }

    /// Takes the last order back, and gives it.
    pub fn undo(&mut self) -> Result<JournalEntry> {
        let [_, .., last] = &self.file.journal[..] else {
            return Err(Error::new("there is no order to take back"));
        };
        let (mut state, damaged) = (as_json(self.state()), || {
            Error::new("the journal is damaged, so that order cannot be taken back")
        });
        let patch: json_patch::Patch = serde_json::from_str(last.undo.get()).map_err(|_| damaged())?;
        json_patch::patch(&mut state, &patch).map_err(|_| damaged())?;
        let state = serde_json::from_value(state).ok().filter(|state| fault(state, &self.setup).is_none());
        self.file.state = state.ok_or_else(damaged)?;
        Ok(self.file.journal.remove(self.file.journal.len() - 1))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.file).expect("a campaign is JSON") + "\n"
    }

    pub fn from_json(source: Source) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            version: Option<u32>,
        }
        let (name, source) = (source.name.clone(), Arc::new(source));
        let damaged = |cause: &str| {
            Error::new(format!("{name} is damaged: {cause}"))
                .hint("it has been left as it is; mend it, or go back to a copy")
        };
        let foreign = || {
            Error::new(format!("{name} is not a Sandtable campaign"))
                .hint("start one with `sandtable campaign new`")
        };
        let file = match serde_json::from_str::<File>(&source.text) {
            Ok(file) if file.format == FORMAT && file.version == VERSION => file,
            result => {
                return Err(match (serde_json::from_str(&source.text), result) {
                    (Ok(Header { format, .. }), _) if format.as_deref() != Some(FORMAT) => foreign(),
                    (Ok(Header { version: Some(version @ 2..), .. }), _) => {
                        Error::new(format!("{name} has version {version}, from a later Sandtable"))
                            .hint(format!("this one reads version {VERSION}; update Sandtable"))
                    }
                    _ if !source.text.trim_start().starts_with('{') && !source.text.trim().is_empty() => {
                        foreign()
                    }
                    (_, Err(error)) => {
                        let (cause, offset) = json_fault(&source.text, &error);
                        damaged(&cause).at(&Place::File(source.clone(), offset))
                    }
                    (_, Ok(_)) => damaged("its version is wrong"),
                });
            }
        };
        let starter = parse(Source::new("its starter", file.starter.to_string()));
        let setup = starter
            .and_then(|node| CampaignSetup::read(&Starter(node)))
            .map_err(|error| damaged(error.cause()))?;
        match fault(&file.state, &setup).or(file.journal.is_empty().then_some("its journal is empty")) {
            Some(fault) => Err(damaged(fault)),
            None => Ok(Self { setup, file }),
        }
    }
}

/// An order as its command would give it.
fn wording(order: &Order, state: &CampaignState) -> String {
    let name = |force: usize| &state.forces[force].name;
    match order {
        &Order::Deploy { force, sector, hex } => match state.scenario_at(sector, hex) {
            Some(number) => format!("deploy {} {}", name(force), state.scenarios[number].id),
            None => format!("deploy {} {}:{hex}", name(force), state.sectors[sector].name),
        },
        Order::Reinforce { scenario, forces, extra_support, instant } => {
            let extra =
                if *extra_support > 0 { format!(" --extra-support {extra_support}") } else { String::new() };
            format!(
                "reinforce {scenario} {}{extra}{}",
                forces.iter().map(|&force| name(force)).join(" "),
                if *instant { " --instant" } else { "" }
            )
        }
        Order::Fight { scenario } => format!("fight {scenario}"),
        Order::Record { scenario, grade, losses } => {
            format!(
                "record {scenario} {}{}",
                grade.word(),
                losses
                    .iter()
                    .map(|&(force, share)| format!(" --lost {}={:.0}%", name(force), 100.0 * share))
                    .join("")
            )
        }
        Order::Advance { days: 1 } => "advance".to_owned(),
        Order::Advance { days } => format!("advance --days {days}"),
        Order::Convert => "convert".to_owned(),
        &Order::Assign { force, role } => format!("assign {} {role}", name(force)),
    }
}
