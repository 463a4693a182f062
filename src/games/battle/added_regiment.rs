//! Reads the regiment of an `add` order, and puts it into its side's army.

use std::collections::HashSet;
use std::sync::Arc;

use super::army::Army;
use super::roster::{Regiment, Roster};
use super::setup::Battle;
use super::state::BattleState;
use super::terms::Side;
use crate::input::{Error, Node, Result, parse_argument};
use crate::text::fold;

/// Adds a regiment to a side's army, and returns its index there.
pub fn add_regiment(game: &Battle, state: &mut BattleState, side: Side, typed: &Node) -> Result<usize> {
    let regiment = Regiment::read(&regiment_keys(typed, &game.numbers.roster)?, &game.numbers.roster)?;
    let mut armies = state.armies(game).clone();
    if regiment.is_late() {
        return Err(typed
            .error("a regiment that is added by hand arrives at once")
            .hint("leave `joins_after` and `call` out"));
    }
    let mut everyone = Side::ALL.into_iter().flat_map(|side| &armies[side].regiments);
    if everyone.any(|other| other.id.is_some() && other.id == regiment.id) {
        return Err(Error::new(format!("{} is in the battle already", regiment.full_name())));
    }
    let regiments = [&armies[side].regiments[..], &[regiment]].concat();
    let number = regiments.len() - 1;
    armies[side] = Army::new(regiments, &game.numbers, game.options.strength_factor[side]);
    state.armies = Some(Arc::new(armies));
    Ok(number)
}

/// Turns the text of an `add` order into a regiment's keys. The text is a table as in a scenario, or a
/// name followed by pairs such as `infantry=500` and `distance=40`.
fn regiment_keys(typed: &Node, roster: &Roster) -> Result<Node> {
    let text = typed.as_text().unwrap_or_default();
    let table = |text| parse_argument("regiment", text, typed.place());
    if text.starts_with('{') {
        return table(text);
    }
    let Some((head, rest)) = text.split_once('=') else {
        return Err(typed
            .error("this regiment has no units")
            .hint("list them after its name, as in Militia infantry=500"));
    };
    // A kind may have several words, so the name ends where the longest known kind begins.
    let words: Vec<&str> = head.split_whitespace().collect();
    let known_kind = (0..words.len()).find(|&first| roster.has(&words[first..].join(" ")));
    let (name, first_key) = words.split_at(known_kind.unwrap_or(words.len().saturating_sub(1)));
    let mut keys = table("{ name = 'Reinforcements', units = {} }")?;
    if !name.is_empty() {
        keys.set(&["name".to_owned()], &typed.with_text(name.join(" ")), &[])?;
    }

    let mut given = HashSet::new();
    for (key, value) in pairs(&first_key.join(" "), rest) {
        if !given.insert(fold(key)) {
            return Err(typed.error(format!("`{key}` is given twice")));
        }
        let path = if Regiment::has_key(key) {
            vec![key.to_owned()]
        } else {
            vec!["units".to_owned(), key.to_owned()]
        };
        keys.set(&path, &typed.with_text(value.trim_end_matches(',')), &[])?;
    }
    Ok(keys)
}

/// Splits `VALUE KEY=VALUE KEY=VALUE`, which follows `first_key=`, into keys and values. Between two
/// equals signs, the first word is a value and the rest is the next key.
fn pairs<'a>(first_key: &'a str, mut rest: &'a str) -> Vec<(&'a str, &'a str)> {
    let mut pairs = Vec::new();
    let mut key = first_key;
    while let Some((between, after)) = rest.split_once('=')
        && let Some((value, next_key)) = between.trim().split_once(char::is_whitespace)
    {
        pairs.push((key, value));
        key = next_key.trim();
        rest = after;
    }
    pairs.push((key, rest));
    pairs
}
