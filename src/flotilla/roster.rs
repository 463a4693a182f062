//! Finds, adds, changes and removes the roster's boats.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value, json};

use super::diary::Score;
use super::keys::{IN_THOUSANDS, ROSTER_LIMIT, RosterKeys};
use super::state::{Boat, BoatState, FlotillaState};
use crate::games::convoy::Classes;
use crate::input::{Error, Node, Result};
use crate::keys::Keys;
use crate::text::{count, fold_compact, is_number_in_name, shorten, thousands};

/// A boat that joins with more tons than both of these allow has tons that were not given in thousands.
const MOST_TONS_ALONE: u64 = 999;
const MOST_TONS_A_SHIP: u64 = 100;

const OLD_ROSTER: &str =
    "if this is from a roster that you saved earlier, save it again, or delete that column";

impl Boat {
    /// Its [`RosterKeys`]. `score` is all that it has sunk.
    pub fn keys(&self, score: Score) -> Value {
        json!({
            "name": self.name,
            "class": self.class,
            "rating": self.rating,
            "skipper": self.skipper,
            "commander": self.commander,
            "crew": self.crew,
            "state": self.state,
            "tons": score.tons,
            "ships_sunk": score.ships,
            "notes": self.notes,
        })
    }

    /// `entered` is what it has sunk in the flotilla's own attacks.
    fn read(node: &Node, classes: &Classes, entered: Score) -> Result<Self> {
        let keys = RosterKeys::read(node)?;
        let (class, rating) = read_kind(node, keys.class, keys.rating, classes)?;
        let earlier = |key: &str, total: Option<u32>, entered: u64| {
            let Some(total) = total.map(u64::from) else { return Ok(0) };
            total.checked_sub(entered).ok_or_else(|| {
                let name = shorten(&keys.name);
                let cause =
                    format!("the attacks of {name} give it `{key}` of {entered}, which is more than {total}");
                let fix = format!("{OLD_ROSTER}. To lower the figure, correct an attack");
                node.entry(key).unwrap_or(node).error(cause).hint(fix)
            })
        };
        let earlier_tons = earlier("tons", keys.tons, entered.tons)?;
        let earlier_ships = earlier("ships_sunk", keys.ships_sunk, entered.ships)?;
        if earlier_tons > MOST_TONS_ALONE.max(MOST_TONS_A_SHIP * earlier_ships) {
            let (tons, ships) = (earlier_tons + entered.tons, earlier_ships + entered.ships);
            let cause =
                format!("{} cannot have `tons` of {tons} from {}", shorten(&keys.name), count(ships, "ship"));
            let fix = format!("{IN_THOUSANDS}. If that figure is in thousands, give `ships_sunk` too");
            return Err(node.entry("tons").unwrap_or(node).error(cause).hint(fix));
        }
        Ok(Self {
            earlier_tons: earlier_tons as u32,
            earlier_ships: earlier_ships as u32,
            name: keys.name,
            class,
            rating,
            skipper: keys.skipper,
            commander: keys.commander,
            crew: keys.crew,
            state: keys.state,
            lost_on: None,
            notes: keys.notes,
        })
    }
}

/// A boat's class and rating. The rating is kept only if the class does not give it.
fn read_kind(
    boat: &Node,
    class: Option<Node>,
    rating: Option<Node>,
    classes: &Classes,
) -> Result<(Option<String>, Option<String>)> {
    let Some(deciding) = rating.as_ref().or(class.as_ref()) else {
        return Err(boat
            .error("this boat has no `class` or `rating`")
            .hint("give it a class such as VIIC, or a rating such as 4-2-3"));
    };
    let (ratings, named_class) = classes.boat(deciding).map_err(|error| match rating {
        Some(_) => error.hint("write attack-defense-tactical, as in 4-2-3. A spreadsheet keeps that from becoming a date if the cell is formatted as text"),
        None => error,
    })?;
    let Some(label) = class.as_ref().filter(|_| rating.is_some()) else {
        return Ok(if named_class.is_some() {
            (named_class, None)
        } else {
            (None, Some(ratings.to_string()))
        });
    };
    match classes.boat(label) {
        Ok((own, _)) if own != ratings => Err(deciding
            .error(format!("the class {} is rated {own}, and not {ratings}", shorten(label.text()?)))
            .hint("give only the class, or only the rating")),
        Ok((_, Some(known))) => Ok((Some(known), None)),
        Ok((_, None)) => Ok((None, Some(ratings.to_string()))),
        Err(_) => Ok((Some(label.name()?.to_owned()), Some(ratings.to_string()))),
    }
}

impl FlotillaState {
    /// The index of a boat, by its name or by the number in it alone.
    pub fn boat_named(&self, typed: &Node) -> Result<usize> {
        let text = typed.text()?;
        let wanted = fold_compact(text);
        let names = || self.boats.iter().map(|boat| &boat.name);
        let found = names()
            .position(|name| fold_compact(name) == wanted)
            .or_else(|| names().positions(|name| is_number_in_name(text, name)).exactly_one().ok());
        found.ok_or_else(|| {
            let error = Error::new(format!("the flotilla has no boat `{}`", shorten(text)));
            match self.boats.is_empty() {
                true => error.hint("add a boat first"),
                false => error.choices(text, self.boats.iter().map(|boat| boat.name.as_str())),
            }
        })
    }

    /// Adds each listed boat. If it `may_change` boats, one whose name is in the roster is changed instead. Returns
    /// the index of each.
    pub(super) fn enlist(&mut self, listed: &[Node], may_change: bool) -> Result<Vec<usize>> {
        let (classes, scores) = (self.conditions.numbers()?.classes, self.entered_scores());
        let mut indices: HashMap<_, _> =
            self.boats.iter().map(|boat| fold_compact(&boat.name)).zip(0..).collect();
        let mut is_listed = vec![!may_change; self.boats.len()];
        let mut enlisted = Vec::new();
        for keys in listed {
            let name = keys.entry("name").unwrap_or(keys);
            let index =
                *indices.entry(fold_compact(name.as_text().unwrap_or_default())).or_insert(self.boats.len());
            if index == self.boats.len() {
                self.boats.push(Boat::read(keys, &classes, Score::default())?);
                is_listed.push(true);
            } else if std::mem::replace(&mut is_listed[index], true) {
                return Err(name_is_taken(name));
            } else {
                self.boats[index] = self.changed(index, &keys.without(&["name"]), &classes, scores[index])?;
            }
            enlisted.push(index);
        }
        if self.boats.len() > ROSTER_LIMIT {
            return Err(Error::new(format!(
                "the roster would be over the limit of {} boats",
                thousands(ROSTER_LIMIT as u64)
            )));
        }
        Ok(enlisted)
    }

    pub(super) fn change(&mut self, index: usize, changes: &Node) -> Result<()> {
        let boat =
            self.changed(index, changes, &self.conditions.numbers()?.classes, self.entered_scores()[index])?;
        let name = fold_compact(&boat.name);
        if self.boats.iter().positions(|other| fold_compact(&other.name) == name).any(|other| other != index)
        {
            return Err(name_is_taken(changes.entry("name").unwrap_or(changes)));
        }
        self.boats[index] = boat;
        Ok(())
    }

    fn changed(&self, index: usize, changes: &Node, classes: &Classes, entered: Score) -> Result<Boat> {
        let old = &self.boats[index];
        let mut keys = Node::from_json("the boat", "", &old.keys(entered.with_earlier(old)));
        // A known class gives the rating, so a change to either replaces the other. Any other class is only a label.
        let has_known_class =
            |keys: &Node| keys.entry("class").is_some_and(|class| classes.boat(class).is_ok());
        if has_known_class(changes) {
            keys = keys.without(&["rating"]);
        } else if has_known_class(&keys) && changes.entry("rating").is_some() {
            keys = keys.without(&["class"]);
        }
        let new = Boat::read(&keys.with_entries(changes), classes, entered)?;
        if old.state == BoatState::Sunk && new.state != BoatState::Sunk {
            self.refuse_if_lost_in_an_attack(index, changes.entry("state").unwrap_or(changes))?;
        }
        let mut boat = Boat { state: old.state, lost_on: old.lost_on, ..new.clone() };
        boat.set_state(new.state, self.today);
        Ok(boat)
    }

    fn refuse_if_lost_in_an_attack(&self, boat: usize, state: &Node) -> Result<()> {
        let mut results = self.all_results();
        match results.find(|(_, _, result)| result.boat == boat && result.state() == BoatState::Sunk) {
            Some((number, ..)) => Err(state
                .error(format!("{} was sunk in attack {number}", shorten(&self.boats[boat].name)))
                .hint(format!("{OLD_ROSTER}. If the boat was not lost, correct that attack"))),
            None => Ok(()),
        }
    }

    /// Only a boat that has never attacked, so that the diary stays whole.
    pub(super) fn remove(&mut self, index: usize) -> Result<Boat> {
        let mut results = self.attacks.iter().flat_map(|attack| &attack.results);
        if results.any(|result| result.boat == index) {
            return Err(Error::new(format!(
                "{} is in the war diary, so it stays in the roster",
                shorten(&self.boats[index].name)
            ))
            .hint("to keep it from attacking, change its state to returning or sunk"));
        }
        for result in self.attacks.iter_mut().flat_map(|attack| &mut attack.results) {
            result.boat -= usize::from(result.boat > index);
        }
        Ok(self.boats.remove(index))
    }

    /// Refuses house rules that lack a class which a boat relies on.
    pub(super) fn check_classes(&self) -> Result<()> {
        let classes = self.conditions.numbers()?.classes;
        let is_unknown = |boat: &&Boat| {
            boat.rating.is_none() && classes.boat(&Node::empty_table().with_text(boat.kind())).is_err()
        };
        match self.boats.iter().find(is_unknown) {
            Some(boat) => Err(Error::new(format!(
                "those rules lack the class of {}, {}",
                shorten(&boat.name),
                shorten(&boat.kind())
            ))
            .hint("give that boat a rating first")),
            None => Ok(()),
        }
    }
}

fn name_is_taken(name: &Node) -> Error {
    name.error(format!("two boats would be called {}", shorten(name.as_text().unwrap_or_default())))
        .hint("give this one another name")
}
