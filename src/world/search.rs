//! Finds states, burgs and regiments by the ids or names that a user types.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use super::atlas::{Atlas, BurgId, ProvinceId, StateId};
use super::model::{MapRegiment, PoliticalState, World};
use crate::input::{Error, Node, Result, argument, whole_number};
use crate::text::{count, fold_characters, join, nearest, shorten};

/// The most regiments that a hint names.
const HINT_LIMIT: usize = 30;

impl World {
    /// The regiments that belong to one of the `states`, if any are given, and whose name contains every
    /// word of `name`.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn filter_regiments(&self, states: &[Node], name: Option<&str>) -> Result<Vec<&MapRegiment>> {
        let mut state_ids = Vec::new();
        for state in states {
            state_ids.extend(self.find_state_ids(state)?);
        }
        let wanted = fold_characters(name.unwrap_or_default());
        let is_wanted = |regiment: &&MapRegiment| {
            let name = fold_characters(&regiment.name);
            let is_of_a_wanted_state = state_ids.is_empty() || state_ids.contains(&regiment.state);
            is_of_a_wanted_state && wanted.split_whitespace().all(|word| name.contains(word))
        };
        Ok(self.regiments.iter().filter(is_wanted).collect())
    }

    /// The one regiment that `STATE:ID` or a name stands for. Either part of `STATE:ID` may be a name.
    pub fn find_regiment(&self, typed: &Node) -> Result<&MapRegiment> {
        let text = typed.text()?;
        let mut candidates = self.regiments.iter().collect_vec();
        // A regiment's own name may have a colon in it.
        let typed_name = fold_characters(text);
        let is_a_whole_name = candidates.iter().any(|regiment| fold_characters(&regiment.name) == typed_name);
        let found = match text.split_once(':') {
            Some((state, id_or_name)) if !is_a_whole_name => {
                let state_ids = self.find_state_ids(&typed.with_text(state))?;
                candidates.retain(|regiment| state_ids.contains(&regiment.state));
                match_within_state(&candidates, id_or_name)
            }
            _ => match_by_name(candidates.iter().copied(), text),
        };
        match found[..] {
            [regiment] => Ok(regiment),
            [] => Err(no_such_regiment(typed, text, candidates)),
            _ => Err(typed
                .error(format!("`{}` fits {}", shorten(text), count(found.len() as u64, "regiment")))
                .hint(format!("give the STATE:ID of {}", list_for_hint(&found)))),
        }
    }

    /// How a scenario names a state: by its name, unless that would find another too.
    pub fn state_reference(&self, state: StateId) -> Value {
        let name =
            self.states.iter().find(|own| own.id as StateId == state).map_or("", |own| own.name.as_str());
        if self.find_state(&argument(name, "state", name)).is_ok_and(|found| found == state) {
            name.into()
        } else {
            state.into()
        }
    }

    /// The one state that a number or a name stands for.
    pub fn find_state(&self, typed: &Node) -> Result<StateId> {
        let ids = self.find_state_ids(typed)?;
        if let [id] = ids[..] {
            return Ok(id as StateId);
        }
        let fitting = self.states.iter().filter(|state| ids.contains(&state.id)).take(HINT_LIMIT);
        let names = fitting.map(|state| format!("{} ({})", state.name, state.id));
        Err(typed
            .error(format!("`{}` fits {}", shorten(typed.text()?), count(ids.len() as u64, "state")))
            .hint(format!("give the number of {}", join(names, "or"))))
    }

    /// The ids of the states that a number or a name stands for.
    fn find_state_ids(&self, typed: &Node) -> Result<Vec<u32>> {
        let text = typed.text()?;
        let states = match whole_number(text) {
            Some(id) => self.states.iter().filter(|state| i64::from(state.id) == id).collect(),
            None => match_by_name(self.states.iter(), text),
        };
        if states.is_empty() {
            let names = self.states.iter().map(|state| state.name.as_str());
            return Err(typed
                .error(format!("this map has no state `{}`", shorten(text)))
                .choices(text, names));
        }
        Ok(states.iter().map(|state| state.id).collect())
    }
}

impl Atlas {
    /// The one burg that a number or a name stands for. Of several with one name, it is the one that `is_likely`.
    pub fn find_burg(&self, typed: &Node, is_likely: impl Fn(BurgId) -> bool) -> Result<BurgId> {
        let text = typed.text()?;
        let mut found = match whole_number(text) {
            Some(id) => self.burg_ids().filter(|&burg| burg as i64 == id).collect(),
            None => self.burgs_called(text),
        };
        if found.iter().any(|&burg| is_likely(burg)) {
            found.retain(|&burg| is_likely(burg));
        }
        match found[..] {
            [burg] => Ok(burg),
            [] => {
                let error = typed.error(format!("this map has no burg `{}`", shorten(text)));
                Err(match nearest(text, self.burg_ids().map(|burg| self.burg(burg).name.as_str())) {
                    Some(similar) => error.hint(format!("did you mean `{similar}`?")),
                    None => error.hint("give a burg's name or its number"),
                })
            }
            _ => {
                let named = |&burg: &BurgId| {
                    let owner = self.state_name(self.politics.burg_owner(self, burg));
                    format!("{} in {owner} ({burg})", self.burg(burg).name)
                };
                Err(typed
                    .error(format!("`{}` fits {}", shorten(text), count(found.len() as u64, "burg")))
                    .hint(format!(
                        "give the number of {}",
                        join(found.iter().take(HINT_LIMIT).map(named), "or")
                    )))
            }
        }
    }

    /// How to name each burg, by its id: by its name, unless that would find another too.
    pub fn burg_references(&self) -> HashMap<BurgId, String> {
        let folded = |burg: BurgId| fold_characters(self.burg(burg).name.trim());
        let namesakes = self.burg_ids().map(folded).counts();
        let reference = |burg: BurgId| {
            let name = self.burg(burg).name.trim();
            let is_clear = namesakes[&folded(burg)] == 1 && !name.is_empty() && whole_number(name).is_none();
            (burg, if is_clear { name.to_owned() } else { burg.to_string() })
        };
        self.burg_ids().map(reference).collect()
    }

    /// The provinces that have land, and this for their name or their full name.
    pub fn provinces_called(&self, name: &str) -> Vec<ProvinceId> {
        let wanted = fold_characters(name.trim());
        let is_called = |&province: &ProvinceId| {
            let names = [&self.provinces[province].name, &self.provinces[province].full_name];
            names.iter().any(|own| fold_characters(own.trim()) == wanted)
                && self.politics.provinces.contains(&province)
        };
        (1..self.provinces.len()).filter(is_called).collect()
    }

    /// The burgs of this name, in any letter case.
    pub fn burgs_called(&self, name: &str) -> Vec<BurgId> {
        let wanted = fold_characters(name.trim());
        self.burg_ids().filter(|&burg| fold_characters(self.burg(burg).name.trim()) == wanted).collect()
    }
}

/// The regiments that a number, a number with its suffix, or a name stands for.
fn match_within_state<'a>(regiments: &[&'a MapRegiment], typed: &str) -> Vec<&'a MapRegiment> {
    let regiments = regiments.iter().copied();
    if let Some(id) = whole_number(typed) {
        return regiments.filter(|one| i64::from(one.id) == id).collect();
    }
    let has_code =
        |one: &&MapRegiment| format!("{}{}", one.id, one.id_suffix).eq_ignore_ascii_case(typed.trim());
    regiments.clone().find(has_code).map_or_else(|| match_by_name(regiments, typed), |one| vec![one])
}

/// Something that a user can choose by name.
trait Searchable {
    fn name(&self) -> &str;

    /// The words that a partial name is matched against.
    fn search_words(&self) -> Vec<String> {
        lowercase_words(self.name())
    }
}

impl Searchable for PoliticalState {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Searchable for MapRegiment {
    fn name(&self) -> &str {
        &self.name
    }

    fn search_words(&self) -> Vec<String> {
        lowercase_words(&format!("{} of {}", self.name, self.state_name))
    }
}

/// The candidates whose name is the text, in any letter case. If there are none, those for which each typed
/// word is the start of a search word.
fn match_by_name<'a, T: Searchable>(
    candidates: impl Iterator<Item = &'a T> + Clone,
    text: &str,
) -> Vec<&'a T> {
    let typed_name = fold_characters(text.trim());
    let is_exact = |candidate: &&T| fold_characters(candidate.name().trim()) == typed_name;
    let exact = candidates.clone().filter(is_exact).collect_vec();
    let typed_words = lowercase_words(text);
    if !exact.is_empty() || typed_words.is_empty() {
        return exact;
    }
    let is_partial_match = |candidate: &&T| {
        let words = candidate.search_words();
        typed_words.iter().all(|typed| words.iter().any(|word| word.starts_with(typed)))
    };
    candidates.filter(is_partial_match).collect()
}

fn lowercase_words(text: &str) -> Vec<String> {
    fold_characters(text)
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Suggests all of a state's regiments if a state was typed, and otherwise those with the most similar name.
fn no_such_regiment(typed: &Node, text: &str, mut candidates: Vec<&MapRegiment>) -> Error {
    if !text.contains(':') {
        let similar = nearest(text, candidates.iter().map(|&regiment| regiment.name.as_str()));
        candidates.retain(|regiment| Some(regiment.name.as_str()) == similar);
    }
    let error = typed.error(format!("this map has no regiment `{}`", shorten(text)));
    if candidates.is_empty() {
        return error
            .hint("choose one from the map's list of regiments")
            .command_hint("`sandtable map list` shows every regiment");
    }
    error.hint(format!("did you mean {}?", list_for_hint(&candidates)))
}

fn list_for_hint(regiments: &[&MapRegiment]) -> String {
    let mut names = regiments.iter().take(HINT_LIMIT).map(|regiment| regiment.full_name()).collect_vec();
    if regiments.len() > HINT_LIMIT {
        names.push(format!("{} more", regiments.len() - HINT_LIMIT));
    }
    join(names, "or")
}
