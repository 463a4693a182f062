//! House rules for the kinds of unit in a map's roster.
//!
//! A scenario's `roster` replaces the rules' kinds of the same name. A map lists all of its kinds there,
//! so house rules for them must be laid over that list, or they would have no effect.

use super::KIND;
use crate::input::{Node, Result};

const ROSTER: &str = "roster";

/// Gives the `rules` and the map's `roster`, each with the house rules' values for the kinds that the map
/// has, and with the map's values where the house rules give none.
pub fn lay_over(rules: &Node, roster: &Node) -> Result<(Node, Node)> {
    let (mut merged_rules, mut merged_roster) = (rules.clone(), roster.clone());
    for (index, kind) in roster.items().iter().enumerate() {
        let Some(name) = kind.entry("name").and_then(Node::as_text) else { continue };
        let Some(in_rules) = rules.entry(ROSTER).and_then(|kinds| kinds.entry(name)) else { continue };
        for key in ["type", "power"] {
            match (in_rules.entry(key), kind.entry(key)) {
                (Some(value), _) if is_house_rule(value) => {
                    merged_roster.set(&[index.to_string(), key.to_owned()], value, &[])?
                }
                (None, Some(value)) if in_rules.is_table() => {
                    merged_rules.set(&[ROSTER, name, key].map(str::to_owned), value, &[])?
                }
                _ => {}
            }
        }
    }
    Ok((merged_rules, merged_roster))
}

/// Words for the kinds of any other scenario's `roster` that take the place of a house rule.
pub fn overruled(rules: &Node, roster: &Node) -> Vec<String> {
    let has_house_rule = |name: &&str| rules.entries_at(&[ROSTER, name]).any(is_house_rule);
    let names = roster.items().iter().filter_map(|kind| kind.entry("name")?.as_text());
    names
        .filter(has_house_rule)
        .map(|name| format!("{name} as in the scenario and not the house rules"))
        .collect()
}

/// A house rule may restore a usual value that the map has changed, so it is known by where it was written.
fn is_house_rule(value: &Node) -> bool {
    !value.place().is_in_same_file(KIND.numbers.place())
}
