//! Turns one of a save's contracts into the keys of a campaign's starter. Whatever the save does not give, or the
//! campaign cannot hold, is assumed, and listed in the starter's `notes`.

mod contract;
mod forces;
mod sectors;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use self::contract::Term;
use super::contracts::{ActiveContract, ContractTerms};
use super::save::MekhqSave;
use super::values::{CallValues, UsedValue, ValueSource};
use crate::input::{Error, Node, Result, cut_name};
use crate::text::{fold_name, join, shorten};

/// What has been assumed, in sentences.
#[derive(Default)]
struct Notes(Vec<String>);

impl Notes {
    fn add(&mut self, note: impl Into<String>) {
        self.0.push(note.into());
    }

    /// A value of the save, or else the `usual` one, with a note. `what` names it.
    fn or_assumed<T: std::fmt::Display>(&mut self, saved: Option<T>, usual: T, what: &str) -> T {
        saved.unwrap_or_else(|| {
            self.add(format!("The save does not give {what}, so it is taken as {usual}."));
            usual
        })
    }

    /// The same, for a word among a call's values.
    fn word(&mut self, values: &CallValues, key: &str, usual: &str, what: &str) -> String {
        self.or_assumed(values.get(key).and_then(Value::as_str), usual, what).to_owned()
    }
}

/// A contract that is accepted, or else on offer.
#[derive(Clone, Copy)]
struct Chosen<'a> {
    terms: &'a ContractTerms,
    active: Option<&'a ActiveContract>,
}

/// `wanted` is a contract's number in the list, or a part of its name. The keys have no `forces` if the save has no
/// team for the contract, or if they are not to be read.
pub fn starter_keys(save: &MekhqSave, wanted: Option<&Node>, reads_forces: bool) -> Result<Value> {
    let mut notes = Notes::default();
    let chosen = choose_contract(save, wanted, &mut notes)?;
    let term = Term::of(save, chosen.terms, &mut notes)?;
    let mut keys = Map::new();
    keys.insert("title".into(), cut_name(format!("{}: {}", save.name, chosen.terms.name)).into());
    add_rules(save, &mut keys, &mut notes);
    keys.insert("contract".into(), contract::keys(chosen, term, &mut notes));
    keys.insert("staff".into(), forces::staff(save, &mut notes));

    let teams = if reads_forces { forces::teams_for(save, chosen, &mut notes) } else { Vec::new() };
    if !teams.is_empty() {
        keys.insert("forces".into(), forces::keys(&teams, &mut notes));
    }
    let mut opening =
        json!({"morale": notes.word(&chosen.terms.values, "morale", "stalemate", "the enemy's morale")});
    match chosen.active.filter(|active| !active.sectors.is_empty()) {
        Some(active) => {
            for (key, what) in [("support_points", "the support points"), ("victory_points", "the victory points")] {
                opening[key] = notes.or_assumed(active.points.get(key).and_then(Value::as_i64), 0, what).into();
            }
            let read = sectors::read(save, &active.sectors, &teams, term, &mut notes);
            keys.insert("sectors".into(), read.sectors.into());
            opening["scenarios"] = read.scenarios.into();
            opening["in_the_field"] = read.posts.into();
        }
        None => notes.add("The save has no sectors for this contract, so they are generated, and its first support points are negotiated."),
    }
    keys.insert("opening".into(), opening);
    keys.insert("notes".into(), notes.0.into_iter().unique().collect());
    Ok(keys.into())
}

/// The accepted ones first.
fn all_contracts(save: &MekhqSave) -> Vec<Chosen<'_>> {
    let accepted = save.contracts.iter().map(|active| Chosen { terms: &active.terms, active: Some(active) });
    accepted.chain(save.offers.iter().map(|terms| Chosen { terms, active: None })).collect()
}

/// In the order in which [`starter_keys`] numbers them.
pub fn contract_names(save: &MekhqSave) -> Vec<String> {
    let name = |one: Chosen| {
        format!("{}{}", shorten(&one.terms.name), if one.active.is_some() { "" } else { ", on offer" })
    };
    all_contracts(save).into_iter().map(name).collect()
}

fn choose_contract<'a>(save: &'a MekhqSave, wanted: Option<&Node>, notes: &mut Notes) -> Result<Chosen<'a>> {
    let all = all_contracts(save);
    let listed =
        || join((1..).zip(contract_names(save)).map(|(number, name)| format!("{number} ({name})")), "or");
    let Some(&first) = all.first() else {
        return Err(Error::new("this save has no contract, accepted or on offer")
            .hint("accept one in MekHQ, and save again"));
    };
    let chosen = match wanted {
        Some(typed) => {
            let text = fold_name(typed.text()?);
            let by_number = typed.whole(1..=all.len()).ok().map(|number| all[number - 1]);
            let by_name = || {
                all.iter()
                    .copied()
                    .filter(|one| fold_name(&one.terms.name).contains(&text))
                    .exactly_one()
                    .ok()
            };
            by_number.or_else(by_name).ok_or_else(|| typed.refusal().hint(format!("use {}", listed())))?
        }
        None => first,
    };
    let rivals = if first.active.is_some() { save.contracts.len() } else { save.offers.len() };
    if wanted.is_none() && rivals > 1 {
        notes.add(format!("This is the first of the save's contracts. You can choose {}.", listed()));
    }
    match chosen.active {
        Some(active) => notes.0.extend(active.assumption.clone()),
        None => {
            notes.add("This contract is only on offer in the save, and is played as if you had accepted it.")
        }
    }
    Ok(chosen)
}

fn add_rules(save: &MekhqSave, keys: &mut Map<String, Value>, notes: &mut Notes) {
    keys.insert("rules".into(), save.rules.clone().into());
    if save.values.get("rules").is_none() {
        notes.add(format!(
            "The save does not give MekHQ's version, so the rules are the {} ones.",
            save.rules
        ));
    }
    for (key, what) in [
        ("options.base_target", "the base target number"),
        ("own_skill", "your own skill"),
        ("fatigue_rate", "the rate of fatigue"),
    ] {
        let Some(UsedValue { value, from, .. }) = save.values.0.get(key) else { continue };
        if value.is_null() || *from == ValueSource::Assumed {
            notes.add(format!("The save does not give {what}, so the usual one is taken."));
        } else if let Some((table, key)) = key.split_once('.') {
            keys.insert(table.into(), json!({key: value}));
        } else {
            keys.insert(key.into(), value.clone());
        }
    }
    notes.0.extend(save.rule_warnings.iter().cloned());
}

/// Numbers the later of any names that a campaign could not tell apart.
fn distinct_names<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let distinct = |name: &str| {
        let name = shorten(name);
        let mut numbered =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} ({number})")));
        numbered.find(|candidate| taken.insert(fold_name(candidate))).expect("the numbers never end")
    };
    names.map(distinct).collect()
}
