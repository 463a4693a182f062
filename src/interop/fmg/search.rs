//! Finds states and regiments by what a user types.

use itertools::Itertools;

use super::{Regiment, World};
use crate::input::{Node, Result, whole_number};
use crate::text::{count, join, nearest, shorten};

fn words(text: &str) -> Vec<String> {
    text.to_lowercase()
        .split(|mark: char| !mark.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether each typed word starts one of the name's.
fn fits(typed: &[String], name: &str) -> bool {
    let name = words(name);
    !typed.is_empty() && typed.iter().all(|typed| name.iter().any(|word| word.starts_with(typed)))
}

/// Those whose name is the text, or failing that those whose longer name it fits.
fn named<T>(all: impl Iterator<Item = T>, text: &str, names: impl Fn(&T) -> [String; 2]) -> Vec<T> {
    let typed = words(text);
    let is_exact = |one: &T| names(one)[0].trim().to_lowercase() == text.trim().to_lowercase();
    let (exact, near): (Vec<T>, Vec<T>) =
        all.filter(|one| is_exact(one) || fits(&typed, &names(one)[1])).partition(is_exact);
    if exact.is_empty() { near } else { exact }
}

impl<'a> World<'a> {
    /// The ids of the states that a number or a name stands for.
    fn states_called(&self, typed: &Node) -> Result<Vec<u32>> {
        let text = typed.text()?;
        let states = match whole_number(text) {
            Some(id) => self.states.iter().filter(|state| i64::from(state.id) == id).collect(),
            None => named(self.states.iter(), text, |state| [state.name.clone(), state.name.clone()]),
        };
        match states.is_empty() {
            true => Err(typed
                .error(format!("this map has no state `{}`", shorten(text)))
                .choices(text, self.states.iter().map(|state| state.name.as_str()))),
            false => Ok(states.into_iter().map(|state| state.id).collect()),
        }
    }

    /// The regiments of any of the `states`, whose name has every word of `name` in it.
    pub fn filtered(&self, states: &[Node], name: Option<&str>) -> Result<Vec<&Regiment<'a>>> {
        let ids: Vec<u32> =
            states.iter().map(|state| self.states_called(state)).flatten_ok().try_collect()?;
        let parts = name.unwrap_or_default().to_lowercase();
        let is_wanted = |regiment: &&Regiment| {
            let name = regiment.name.to_lowercase();
            (ids.is_empty() || ids.contains(&regiment.state))
                && parts.split_whitespace().all(|part| name.contains(part))
        };
        Ok(self.regiments.iter().filter(is_wanted).collect())
    }

    /// The one regiment that `STATE:ID` or a name stands for. Either part of `STATE:ID` may be a name.
    pub fn regiment(&self, typed: &Node) -> Result<&Regiment<'a>> {
        const LISTED: usize = 30;
        let text = typed.text()?;
        let names = |one: &&Regiment| [one.name.clone(), format!("{} of {}", one.name, one.state_name)];
        let mut among = self.regiments.iter().collect_vec();
        let found = match text.split_once(':').filter(|_| among.iter().all(|one| one.name != text)) {
            None => named(among.iter().copied(), text, names),
            Some((state, regiment)) => {
                let states = self.states_called(&typed.with_text(state))?;
                among.retain(|one| states.contains(&one.state));
                match whole_number(regiment) {
                    Some(id) => among.iter().copied().filter(|one| i64::from(one.id) == id).collect(),
                    None => named(among.iter().copied(), regiment, names),
                }
            }
        };
        let list = |regiments: &[&Regiment]| {
            let more = (regiments.len() > LISTED).then(|| format!("{} more", regiments.len() - LISTED));
            join(regiments.iter().take(LISTED).map(|one| one.described()).chain(more), "or")
        };
        match found[..] {
            [one] => Ok(one),
            [] => {
                let near = nearest(text, among.iter().map(|one| one.name.as_str()));
                let hint = match among
                    .iter()
                    .copied()
                    .filter(|one| text.contains(':') || Some(one.name.as_str()) == near)
                    .collect_vec()
                {
                    others if others.is_empty() => "`sandtable map list` shows every regiment".to_owned(),
                    others => format!("did you mean {}?", list(&others)),
                };
                Err(typed.error(format!("this map has no regiment `{}`", shorten(text))).hint(hint))
            }
            _ => Err(typed
                .error(format!("`{}` fits {}", shorten(text), count(found.len() as u64, "regiment")))
                .hint(format!("give the STATE:ID of {}", list(&found)))),
        }
    }
}
