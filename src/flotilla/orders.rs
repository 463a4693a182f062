//! The player's orders. Each is carried out and logged, or refused.

use itertools::Itertools;

use super::state::{Attack, Boat, BoatResult, BoatState, FlotillaState};
use super::typed_result::TypedResult;
use crate::game::{Level, Line, Log, Tone};
use crate::games::convoy::{BoatFate, target_phrase};
use crate::input::{Error, Node, Result};
use crate::journal::dates::{YEAR_LIMIT, days_after};
use crate::scenario::Setting;
use crate::text::{count, join, shorten, signed};

/// A boat or an attack is given by its index.
pub enum Order {
    /// Enters an attack that an [`Engagement`](super::Engagement) has settled, with the log of how it went.
    Attack {
        attack: Box<Attack>,
        log: Vec<Line>,
    },
    /// Changes some boats' results in an attack.
    Correct {
        attack: usize,
        results: Vec<(usize, TypedResult)>,
    },
    /// Makes these boats ready. With none, it is every boat that needs it.
    Repair(Vec<usize>),
    /// Adds a boat, from its keys.
    Add(Node),
    /// Adds each of these boats, or changes it if the roster has its name.
    Import(Vec<Node>),
    Change {
        boat: usize,
        keys: Node,
    },
    Remove(usize),
    /// Changes the keys that hold for every attack.
    Set(Vec<Setting>),
    Advance {
        days: u16,
    },
}

fn say(log: &mut impl Log, text: String) {
    log.write(|| Level::Event.line(text));
}

/// Some keys with their new values, as in "skipper 2, crew green".
fn changes<'a>(keys: impl Iterator<Item = (&'a str, &'a Node)>) -> String {
    let change = |(key, value): (&str, &Node)| match value.as_text() {
        Some("") => format!("no {}", key.replace('_', " ")),
        text => format!("{} {}", key.replace(['_', '.'], " "), shorten(text.unwrap_or("changed"))),
    };
    keys.map(change).join(", ")
}

impl Boat {
    fn description(&self) -> String {
        format!("{}, skipper {}, {} crew, {}", self.kind(), signed(self.skipper), self.crew, self.state)
    }
}

impl Order {
    /// The log of how an attack went. Any other order has none before it is given.
    pub fn log(&self) -> &[Line] {
        if let Self::Attack { log, .. } = self { log } else { &[] }
    }

    /// In plain words, for the state in which it is given.
    pub(super) fn wording(&self, state: &FlotillaState) -> String {
        let names =
            |boats: &mut dyn Iterator<Item = usize>| join(boats.map(|boat| &state.boats[boat].name), "and");
        match self {
            Self::Attack { attack, .. } => {
                let boats = names(&mut attack.results.iter().map(|result| result.boat));
                format!("Attack {}, by {boats} on {}", state.attacks.len() + 1, target_phrase(attack.target))
            }
            Self::Correct { attack, .. } => format!("Attack {} is corrected", attack + 1),
            Self::Repair(boats) if boats.is_empty() => "Repair of every boat".to_owned(),
            Self::Repair(boats) => format!("Repair of {}", names(&mut boats.iter().copied())),
            Self::Add(keys) => {
                format!("{} joins", keys.entry("name").and_then(Node::as_text).unwrap_or_default())
            }
            Self::Import(listed) => format!("A roster of {} is read", count(listed.len() as u64, "boat")),
            Self::Change { boat, keys } => {
                format!(
                    "{} is changed: {}",
                    state.boats[*boat].name,
                    changes(keys.entries_at(&[]).map(|entry| (entry.key(), entry)))
                )
            }
            Self::Remove(boat) => format!("{} is removed", state.boats[*boat].name),
            Self::Set(settings) => format!(
                "Changed: {}",
                changes(settings.iter().map(|setting| (setting.key.as_str(), &setting.value)))
            ),
            Self::Advance { days: 1 } => "A day passes".to_owned(),
            Self::Advance { days } => format!("{days} days pass"),
        }
    }
}

impl FlotillaState {
    /// If it fails, the state may be half changed, and must be thrown away.
    pub(super) fn obey(&mut self, order: &Order, log: &mut impl Log) -> Result<()> {
        match order {
            Order::Attack { attack, log: lines } => {
                self.enter((**attack).clone())?;
                lines.iter().for_each(|line| log.write(|| line.clone()));
                log.write(|| Level::Heading.line("The result"));
                attack.results.iter().for_each(|result| log.write(|| self.result_line(result)));
            }
            Order::Correct { attack, results } => self.correct_all(*attack, results, log)?,
            Order::Repair(boats) => self.repair(boats, log)?,
            Order::Add(keys) => self.enlist_and_log(std::slice::from_ref(keys), false, log)?,
            Order::Import(listed) => self.enlist_and_log(listed, true, log)?,
            Order::Change { boat, keys } => {
                self.change(*boat, keys)?;
                say(log, format!("{} is now: {}", self.boats[*boat].name, self.boats[*boat].description()));
            }
            Order::Remove(boat) => say(log, format!("{} leaves the roster", self.remove(*boat)?.name)),
            Order::Set(settings) => self.set(settings)?,
            Order::Advance { days } => {
                self.today = days_after(self.today, (*days).into());
                if self.today.year() >= YEAR_LIMIT {
                    return Err(Error::new("the calendar ends there").hint("set an earlier date"));
                }
            }
        }
        Ok(())
    }

    fn result_line(&self, result: &BoatResult) -> Line {
        let score = match result.ships_sunk {
            0 => "nothing sunk".to_owned(),
            ships => format!("{}, {} t", count(ships, "ship"), result.tons),
        };
        let line = Level::Event.line(format!(
            "{}: {score}. Boat {}",
            self.boats[result.boat].name,
            result.fate_text()
        ));
        line.toned(Tone::Good, result.promoted).toned(Tone::Bad, result.fate == BoatFate::Sunk)
    }

    fn correct_all(
        &mut self,
        index: usize,
        results: &[(usize, TypedResult)],
        log: &mut impl Log,
    ) -> Result<()> {
        if let Some(&(twice, _)) = results.iter().duplicates_by(|(boat, _)| boat).next() {
            return Err(Error::new(format!("{} is named twice", shorten(&self.boats[twice].name)))
                .hint("give its whole result at once"));
        }
        let score =
            |attack: &Attack| format!("{} and {} t", count(attack.ships_sunk(), "ship"), attack.tons());
        let score_before = score(&self.attacks[index]);
        for (boat, typed) in results {
            self.correct(index, *boat, typed)?;
        }
        let attack = &self.attacks[index];
        attack.results.iter().for_each(|result| log.write(|| self.result_line(result)));
        let later =
            self.attacks[index + 1..].iter().flat_map(|later| &later.results).map(|result| result.boat);
        for boat in later.unique().filter(|boat| results.iter().any(|(corrected, _)| corrected == boat)) {
            let Boat { name, state, .. } = &self.boats[boat];
            say(
                log,
                format!("{name} has attacked since. Those attacks stand as they were, and it stays {state}"),
            );
        }
        if score(attack) != score_before {
            say(log, format!("The attack's total was {score_before}, and is now {}", score(attack)));
        }
        Ok(())
    }

    fn repair(&mut self, named: &[usize], log: &mut impl Log) -> Result<()> {
        let boats = if named.is_empty() {
            self.boats.iter().positions(Boat::needs_repair).collect()
        } else {
            named.to_vec()
        };
        if boats.is_empty() {
            return Err(Error::new("no boat needs a repair"));
        }
        for index in boats.into_iter().unique() {
            let boat = &mut self.boats[index];
            match boat.state {
                BoatState::Ready => {
                    return Err(
                        Error::new(format!("{} needs no repair", shorten(&boat.name))).hint("it is ready")
                    );
                }
                BoatState::Sunk => {
                    return Err(Error::new(format!("{} has been sunk", shorten(&boat.name)))
                        .hint("if that is a mistake, undo or correct its attack"));
                }
                _ => boat.state = BoatState::Ready,
            }
            say(log, format!("{} is ready", boat.name));
        }
        Ok(())
    }

    fn enlist_and_log(&mut self, listed: &[Node], may_change: bool, log: &mut impl Log) -> Result<()> {
        let before = self.boats.clone();
        for index in self.enlist(listed, may_change)? {
            let boat = &self.boats[index];
            match before.get(index) {
                None => say(log, format!("{} joins: {}", boat.name, boat.description())),
                Some(old) if old != boat => say(
                    log,
                    format!("{} is now: {}. It was: {}", boat.name, boat.description(), old.description()),
                ),
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// The index of an attack, by its number. With none, it is the last.
    pub fn attack_numbered(&self, typed: Option<&Node>) -> Result<usize> {
        let last = self
            .attacks
            .len()
            .checked_sub(1)
            .ok_or_else(|| Error::new("the flotilla has made no attack yet"))?;
        typed.map_or(Ok(last), |number| Ok(number.whole(1..=self.attacks.len())? - 1))
    }
}
