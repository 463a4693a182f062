//! Finds a regiment's own note, or its own group in the picture, even if other regiments have its id.

use std::collections::HashMap;
use std::fmt::Display;

use itertools::Itertools;

use crate::world::{MapRegiment, World};

/// Notes or groups, by the id of the element that they belong to.
pub struct ElementIndex<T> {
    /// If several have one id, the generator uses the first.
    first_by_id: HashMap<String, T>,
    /// Only for an id and a name that one item has, and one regiment.
    by_id_and_name: HashMap<(String, String), T>,
}

impl<T: Copy> ElementIndex<T> {
    /// Takes each item with its id and its name.
    pub fn new(world: &World, items: impl Iterator<Item = (String, String, T)>) -> Self {
        let sharing = world.regiments.iter().filter(|regiment| regiment.shares_id());
        let regiment_counts = sharing.counts_by(id_and_name);
        let (mut first_by_id, mut named) = (HashMap::new(), Vec::new());
        for (id, name, item) in items {
            first_by_id.entry(id.clone()).or_insert(item);
            named.push(((id, without_icon(&name)), item));
        }
        let only_one = |(key, items): (_, Vec<T>)| {
            (items.len() == 1 && regiment_counts.get(&key) == Some(&1)).then(|| (key, items[0]))
        };
        let by_id_and_name = named.into_iter().into_group_map().into_iter().filter_map(only_one).collect();
        Self { first_by_id, by_id_and_name }
    }

    pub fn has(&self, id: &str) -> bool {
        self.first_by_id.contains_key(id)
    }

    pub fn of(&self, regiment: &MapRegiment) -> Option<T> {
        if regiment.shares_id() {
            self.by_id_and_name.get(&id_and_name(regiment)).copied()
        } else {
            self.first_by_id.get(&element_id(regiment.state, regiment.id)).copied()
        }
    }
}

/// The id of a regiment's group in the picture, which is also the id of its note.
pub fn element_id(state: impl Display, id: impl Display) -> String {
    format!("regiment{state}-{id}")
}

fn id_and_name(regiment: &MapRegiment) -> (String, String) {
    (element_id(regiment.state, regiment.id), without_icon(&regiment.name))
}

/// Older versions put the regiment's icon before its name.
fn without_icon(name: &str) -> String {
    name.trim_start_matches(|first: char| !first.is_alphanumeric()).to_owned()
}
