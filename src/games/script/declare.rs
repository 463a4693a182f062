//! What the top of a script declares: its title, inputs and metrics.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use rhai::{Array, Dynamic, Map, Module};
use scoped_tls_hkt::scoped_thread_local;
use serde_json::Value;

use super::guard::{Ran, halt};
use super::value::from_json;
use crate::game::procedure::GameInfo;
use crate::game::{Metric, MetricRole, ScriptInput};
use crate::input::{self, Error, Node, Result};
use crate::keys::Declaration;
use crate::text::{capital, fold, shorten};

const VERSION: i64 = 1;

/// The most inputs, and the most metrics.
const LIMIT: usize = 100;

pub struct Declared {
    pub info: GameInfo,
    pub scenario: Node,
    /// The keys that no input may have.
    pub taken: Vec<String>,
}

scoped_thread_local!(pub static mut DECLARED: Declared);

fn declare<T>(what: impl FnOnce(&mut Declared) -> Result<T>) -> Ran<T> {
    if !DECLARED.is_set() {
        return Err(halt(
            Error::new("this cannot be declared during a fight")
                .hint("move it to the top of the script, outside any function"),
        ));
    }
    DECLARED.with(what).map_err(halt)
}

fn check_name<'a>(
    name: &str,
    what: &str,
    others: impl ExactSizeIterator<Item = &'a String>,
    taken: &[String],
) -> Result<()> {
    input::check_name(name)?;
    if others.len() >= LIMIT {
        return Err(Error::new(format!("there are more than the limit of {LIMIT} {what}s")));
    }
    if !name.starts_with(char::is_alphabetic)
        || fold(name) != name
        || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    {
        return Err(Error::new(format!("`{}` cannot name this {what}", shorten(name)))
            .hint("use small letters, digits and _, as in tanks_left"));
    }
    match others.map(String::as_str).collect_vec().contains(&name) || taken.iter().any(|other| other == name)
    {
        true => {
            Err(Error::new(format!("the name `{name}` is taken")).hint(format!("give this {what} another")))
        }
        false => Ok(()),
    }
}

fn words(list: Array) -> Result<Vec<String>> {
    let words: Option<Vec<String>> =
        list.into_iter().map(|word| word.into_string().ok().filter(|word| !word.trim().is_empty())).collect();
    words.iter().flatten().try_for_each(|word| input::check_name(word))?;
    let words = words.filter(|words| !words.is_empty() && words.iter().map(|word| fold(word)).all_unique());
    words.ok_or_else(|| {
        Error::new("this needs a list of different words").hint(r#"write one such as ["clear", "woods"]"#)
    })
}

/// `form` is the input's default and its kind.
fn input(name: &str, help: &str, form: Result<(Value, Declaration<Value>)>) -> Ran<Dynamic> {
    declare(|Declared { info, scenario, taken }| {
        check_name(name, "input", info.inputs.iter().map(|input| &input.key.name), taken)?;
        let (default, declaration) = form?;
        let input = ScriptInput::read(&declaration.named(name, help), &default, scenario)?;
        let value = from_json(&input.value);
        info.inputs.push(input);
        Ok(value)
    })
}

fn counts(army: Map, range: RangeInclusive<i64>) -> Result<(Value, Declaration<Value>)> {
    let counts: Option<serde_json::Map<_, _>> =
        army.iter().map(|(kind, count)| Some((kind.to_string(), count.as_int().ok()?.into()))).collect();
    let counts = counts.ok_or_else(|| {
        Error::new("each kind needs a whole number")
            .hint("write a default such as #{ infantry: 3, tanks: 0 }")
    })?;
    let kinds = words(counts.keys().cloned().map(Dynamic::from).collect())?;
    Ok((counts.into(), ScriptInput::counts(kinds, range)))
}

fn metric(name: &str, words: Result<Vec<String>>, help: &str) -> Ran<()> {
    declare(|Declared { info, .. }| {
        check_name(name, "metric", info.metrics.iter().map(|metric| &metric.name), &["trial".to_owned()])?;
        let (words, prose) = (words?, name.replace('_', " "));
        let role = match info.metrics.is_empty() {
            true => MetricRole::Result,
            false if words == ["no", "yes"] => MetricRole::Effect,
            false => MetricRole::Follower,
        };
        info.metrics
            .push(Metric { words, ..Metric::number(name, &prose, &capital(&prose), role).with_help(help) });
        Ok(())
    })
}

pub fn open_range() -> Error {
    Error::new("a range with two dots leaves its last number out")
        .hint("write ..= to count both ends, as in 1..=6")
}

pub fn register(module: &mut Module) {
    module.set_native_fn("version", |version: i64| {
        declare(|_| match version {
            VERSION => Ok(()),
            _ => Err(Error::new(format!(
                "this script is of version {version}, and this Sandtable runs version {VERSION}"
            ))
            .hint("use a newer Sandtable")),
        })
    });
    module.set_native_fn("title", |title: &str| {
        declare(|declared| {
            input::check_name(title)?;
            title.clone_into(&mut declared.info.title);
            Ok(())
        })
    });
    module.set_native_fn("stop_after", |round: i64| {
        declare(|declared| {
            declared.info.last_round = u64::try_from(round).ok().filter(|&round| round > 0);
            Ok(())
        })
    });
    module.set_native_fn("metric", |name: &str, help: &str| metric(name, Ok(Vec::new()), help));
    module.set_native_fn("metric", |name: &str, list: Array, help: &str| metric(name, words(list), help));

    module.set_native_fn("input", |name: &str, usual: i64, range: RangeInclusive<i64>, help: &str| {
        input(name, help, Ok((usual.into(), ScriptInput::whole(range))))
    });
    module.set_native_fn("input", |name: &str, usual: Map, range: RangeInclusive<i64>, help: &str| {
        input(name, help, counts(usual, range))
    });
    module.set_native_fn("input", |name: &str, usual: &str, list: Array, help: &str| {
        input(name, help, words(list).map(|words| (usual.into(), ScriptInput::word(words))))
    });
    module.set_native_fn("input", |name: &str, usual: bool, help: &str| {
        input(name, help, Ok((usual.into(), ScriptInput::flag())))
    });
    module.set_native_fn("input", |name: &str, usual: Array, help: &str| {
        input(name, help, words(usual).map(|words| (words.clone().into(), ScriptInput::order(words))))
    });
    module.set_native_fn("input", |name: &str, _: Dynamic, _: Range<i64>, help: &str| {
        input(name, help, Err(open_range()))
    });
}
