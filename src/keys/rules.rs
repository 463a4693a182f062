//! The keys that all rules files share, and the shape of changes to them.
//!
//! A rules file holds a game's numbers, and its named rule sets. Each set lists only where it differs
//! from the first, or from the numbers. House rules are changes that are laid over the whole file.

use super::declaration::Declaration;
use super::key::{IfMissing, Key, Shape, names};
use super::table::Keys;
use super::values::{name_from, unread, whole};
use crate::input::{FORMAT_VERSION, Node, Result};
use crate::text::fold;

const VERSION: &str = "version";
const RULE_SETS: &str = "rule_sets";

/// The key by which any file of keys gives its format's version.
pub fn version() -> Declaration<i64> {
    whole(1..=FORMAT_VERSION).default(1).not_on_form().named(VERSION, "The version of this file's format.")
}

/// All the keys of a rules file with the numbers `N`, in which a rule set may change the keys of `S`.
pub fn rules_keys<N: Keys, S: Keys>() -> Vec<Key> {
    let rule_sets = Key::new(RULE_SETS, Shape::map(Shape::Table(S::keys().to_vec())));
    [&[version().key().clone(), rule_sets], N::keys()].concat()
}

/// Reads the numbers of a rules file, leaving its rule sets aside.
pub fn read_rules<N: Keys>(rules: &Node) -> Result<N> {
    N::from_fields(rules.fields(&[vec![VERSION, RULE_SETS], names(N::keys())].concat())?)
}

/// The keys of house rules for a rules file: its own, each of which may be left out.
pub fn house_rules(keys: &[Key], built_in: &Node) -> Vec<Key> {
    keys.iter().map(|key| changed_key(key, built_in.entry(&key.name))).collect()
}

fn changed_key(key: &Key, built_in: Option<&Node>) -> Key {
    let if_missing = match (built_in, &key.if_missing) {
        (Some(value), _) if !value.is_table() => IfMissing::Inherited(value.to_json()),
        (None, IfMissing::Described(description)) => IfMissing::Described(description),
        _ => IfMissing::Described(""),
    };
    Key { shape: changed_shape(&key.shape, built_in), if_missing, ..key.clone() }
}

/// What may be laid over a value of this shape. It follows [`Node::overlay`].
fn changed_shape(shape: &Shape, built_in: Option<&Node>) -> Shape {
    match shape {
        Shape::Table(keys) => {
            let changed = |key: &Key| changed_key(key, built_in.and_then(|table| table.entry(&key.name)));
            Shape::Table(keys.iter().map(changed).collect())
        }
        Shape::Map { entry, .. } => {
            let existing = built_in.and_then(|table| table.entries().ok()).into_iter().flatten();
            let changed = |one: &Node| changed_key(&Key::new(one.key(), Shape::clone(entry)), Some(one));
            Shape::Map { known: existing.map(changed).collect(), entry: changed_shape(entry, None).into() }
        }
        Shape::List { item, length, .. } => Shape::List {
            item: item.clone(),
            length: length.clone(),
            item_change: Some(changed_shape(item, None).into()),
        },
        Shape::Either(shapes) => {
            Shape::Either(shapes.iter().map(|one| changed_shape(one, built_in)).collect())
        }
        plain => plain.clone(),
    }
}

/// The key by which a scenario chooses among the rule sets of the `built_in` rules file.
pub fn rule_set(built_in: &Node) -> Declaration<Node> {
    name_from(built_in, &[RULE_SETS]).default(RuleSets::built_in(built_in).first().key())
}

/// The key under which a scenario changes some of the keys of its rule set, which is an `S`.
pub fn rule_set_changes<S: Keys>(built_in: &Node) -> Declaration<Node> {
    unread(Shape::Table(house_rules(S::keys(), RuleSets::built_in(built_in).first()))).default_empty()
}

/// The rule sets of a rules file. House rules can add to them, but not take the first away.
pub struct RuleSets<'a>(Vec<&'a Node>);

impl<'a> RuleSets<'a> {
    pub fn of(rules: &'a Node) -> Result<Self> {
        Ok(Self(rules.entry(RULE_SETS).unwrap_or(rules).entries()?.collect()))
    }

    fn built_in(rules: &'a Node) -> Self {
        Self::of(rules).expect("the built-in rules have rule sets")
    }

    /// The default one.
    pub fn first(&self) -> &'a Node {
        self.0[0]
    }

    pub fn all(&self) -> &[&'a Node] {
        &self.0
    }

    /// The one of this name, in any spelling.
    pub fn find(&self, name: &str) -> Option<&'a Node> {
        self.0.iter().copied().find(|set| fold(set.key()) == fold(name))
    }

    /// The one that a scenario names.
    pub fn chosen(&self, name: &Node) -> Result<&'a Node> {
        Ok(self.0[name.word(self.0.iter().map(|set| set.key()))?])
    }

    /// The name of a set, unless it is the default one.
    pub fn name_unless_default(&self, set: &Node) -> Option<String> {
        (set.key() != self.first().key()).then(|| set.key().to_owned())
    }

    /// A set with the keys that it leaves out taken from the first.
    pub fn completed(&self, set: &Node) -> Node {
        self.first().overlaid(set)
    }

    /// Checks that every set, completed, is an `S`. A slip then shows even in a set that is not in use.
    pub fn check_all<S: Keys>(&self) -> Result<()> {
        self.0.iter().try_for_each(|set| S::read(&self.completed(set)).map(drop))
    }
}
