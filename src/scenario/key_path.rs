//! A dotted key such as `boats.0.skipper`, as settings and booklets name one.

use super::common_keys::HOUSE_RULES;
use crate::game::{GameKind, NamedAxis};
use crate::input::Node;
use crate::keys::alternatives;
use crate::text::{capital, fold};

/// Each step is a key of a table, or an item's number in a list, or `*` for every item.
#[derive(Clone, Debug)]
pub struct KeyPath {
    steps: Vec<String>,
}

impl KeyPath {
    /// Reads a dotted key, or one of the game's short names. `boats[0]` means `boats.0`.
    pub fn new(typed: &str, kind: &GameKind) -> Self {
        let axis = kind.axes().iter().find(|axis| axis.name == fold(typed));
        Self::dotted(axis.map_or(typed, |axis| &axis.path))
    }

    pub fn dotted(typed: &str) -> Self {
        let dotted = typed.replace('[', ".").replace(']', "");
        Self { steps: dotted.split('.').map(|step| step.trim().to_owned()).collect() }
    }

    /// With `*` for `0` where the scenario's list has only one item, so that it can match a short name's path.
    pub(super) fn with_lone_item_as_all(&self, scenario: &Node) -> Self {
        let mut path = self.clone();
        if let [list, item, ..] = &mut path.steps[..]
            && item == "0"
            && scenario.entry(list).is_none_or(|list| list.items().len() == 1)
        {
            *item = "*".to_owned();
        }
        path
    }

    pub fn steps(&self) -> &[String] {
        &self.steps
    }

    pub(super) fn is_within(&self, table: &str) -> bool {
        self.steps.len() > 1 && fold(&self.steps[0]) == table
    }

    /// The other keys that say the same thing as this one.
    pub fn alternatives<'k>(&self, kind: &'k GameKind) -> Vec<&'k str> {
        alternatives(&kind.keys, &fold(self.steps.last().map_or("", String::as_str)))
    }

    /// Whether the `other` key lies inside this one.
    pub fn contains(&self, other: &Self) -> bool {
        self.steps.len() < other.steps.len()
            && self.steps.iter().zip(&other.steps).all(|(ours, theirs)| fold(ours) == fold(theirs))
    }

    /// Whether setting this key, which drops its `alternatives`, leaves nothing of the `other`.
    #[cfg(feature = "cli")]
    pub(super) fn replaces(&self, other: &Self, alternatives: &[&str]) -> bool {
        let covers = |(index, (ours, theirs)): (usize, (&String, &String))| {
            let is_dropped = index + 1 == self.steps.len() && alternatives.contains(&fold(theirs).as_str());
            ours == "*" || fold(ours) == fold(theirs) || is_dropped
        };
        self.steps.len() <= other.steps.len() && self.steps.iter().zip(&other.steps).enumerate().all(covers)
    }

    /// The first of the game's axes that is this key, or an alternative to it.
    pub fn axis<'k>(&self, kind: &'k GameKind) -> Option<&'k NamedAxis> {
        let alternatives = self.alternatives(kind);
        let is_same =
            |(theirs, ours): (&str, &String)| theirs == fold(ours) || alternatives.contains(&theirs);
        kind.axes().iter().find(|axis| {
            axis.path.split('.').count() == self.steps.len()
                && axis.path.split('.').zip(&self.steps).all(is_same)
        })
    }

    /// The one name by which tables know the key, and its title there.
    pub fn name_and_title(&self, kind: &GameKind) -> (String, String) {
        if let Some(axis) = self.axis(kind) {
            return (axis.name.to_owned(), axis.title.to_owned());
        }
        let name = fold(&self.steps.join("."));
        let title = capital(&name.trim_start_matches(&format!("{HOUSE_RULES}.")).replace(['_', '.'], " "));
        (name, title)
    }
}
