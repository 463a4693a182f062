//! What the top of a script declares: its title, inputs, metrics and aims.

use itertools::Itertools;
use serde_json::Value as Json;

use super::Action::Declare;
use super::tables::closed_range;
use super::{Arguments, Builtin};
use crate::game::procedure::GameInfo;
use crate::game::{Metric, MetricRole, ScriptInput};
use crate::games::script::runtime::{Fault, PortableValue, Ran, Store, Value};
use crate::input::{self, Error, Node, Result};
use crate::keys::Declaration;
use crate::text::{capital, fold, shorten};

const VERSION: i64 = 1;

/// The most inputs, the most metrics, and the most sides.
pub const LIMIT: usize = 100;

const INPUT_USAGE: &str = r#"input("tanks", 3, 0..=20, "help"), input("ground", "clear", ["clear", "woods"], "help") or input("night", false, "help")"#;
const METRIC_USAGE: &str = r#"metric("tanks_left", "help") or metric("winner", ["red", "blue"], "help")"#;

pub static ALL: &[Builtin] = &[
    Builtin::new("version", 1..=1, "version(1)", Declare(version)),
    Builtin::new("title", 1..=1, r#"title("Ambush")"#, Declare(title)),
    Builtin::new("input", 3..=4, INPUT_USAGE, Declare(input)),
    Builtin::new("metric", 2..=3, METRIC_USAGE, Declare(metric)),
    Builtin::new("stop_after", 1..=1, "stop_after(3)", Declare(stop_after)),
    Builtin::new(
        "aim",
        2..=2,
        r#"aim("red", "winner=red") or aim("attackers", "most profit")"#,
        Declare(aim),
    )
    .yielding(),
];

pub struct Declared {
    pub info: GameInfo,
    pub scenario: Node,
    /// The keys that no input may have.
    pub taken: Vec<String>,
    /// Each side, with its aim as it is written. That is read once all the metrics are known.
    pub aims: Vec<(String, String)>,
}

fn version(given: Arguments, _: &mut Store, _: &mut Declared) -> Ran<Value> {
    let version = given.whole(0)?;
    if version != VERSION {
        let cause = format!("this script is of version {version}, and this Sandtable runs version {VERSION}");
        return Err(Error::new(cause).hint("use a newer Sandtable").into());
    }
    Ok(Value::Nothing)
}

fn title(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let title = given.text(0, store)?;
    input::check_name(&title)?;
    declared.info.title = title;
    Ok(Value::Nothing)
}

fn stop_after(given: Arguments, _: &mut Store, declared: &mut Declared) -> Ran<Value> {
    declared.info.last_round = u64::try_from(given.whole(0)?).ok().filter(|&round| round > 0);
    Ok(Value::Nothing)
}

fn aim(given: Arguments, store: &mut Store, Declared { aims, .. }: &mut Declared) -> Ran<Value> {
    let (side, goal) = (given.text(0, store)?, given.text(1, store)?);
    input::check_name(&side)?;
    if aims.iter().any(|(other, _)| fold(other) == fold(&side)) {
        let error = Error::new(format!("`{}` has an aim already", shorten(&side)));
        return Err(error.hint("give it one, which may be a sum, as in \"most profit - 2*losses\"").into());
    }
    if aims.len() >= LIMIT {
        return Err(Error::new(format!("there are more than the limit of {LIMIT} sides")).into());
    }
    aims.push((side, goal));
    Ok(Value::Nothing)
}

fn check_name<'a>(
    name: &str,
    what: &str,
    mut others: impl ExactSizeIterator<Item = &'a String>,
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
    if others.any(|other| other == name) || taken.iter().any(|other| other == name) {
        return Err(
            Error::new(format!("the name `{name}` is taken")).hint(format!("give this {what} another"))
        );
    }
    Ok(())
}

fn words(list: &[Value], store: &Store) -> Result<Vec<String>> {
    let word = |item: &Value| match *item {
        Value::Word(word) if !store.text(word).trim().is_empty() => Some(store.text(word).to_owned()),
        _ => None,
    };
    let words: Option<Vec<String>> = list.iter().map(word).collect();
    words.iter().flatten().try_for_each(|word| input::check_name(word))?;
    let words = words.filter(|words| !words.is_empty() && words.iter().map(|word| fold(word)).all_unique());
    words.ok_or_else(|| {
        Error::new("this needs a list of different words").hint(r#"write one such as ["clear", "woods"]"#)
    })
}

/// An input's default and its kind, from the arguments between its name and its help.
fn input_form(given: Arguments, store: &Store) -> Ran<(Json, Declaration<Json>)> {
    let usual = &given[1];
    if given.count() == 3 {
        if let Value::Flag(flag) = *usual {
            return Ok((flag.into(), ScriptInput::flag()));
        }
        let words = words(given.list(1)?, store)?;
        return Ok((words.clone().into(), ScriptInput::order(words)));
    }
    let Some((least, most)) = closed_range(&given[2])? else {
        return Ok((given.text(1, store)?.into(), ScriptInput::word(words(given.list(2)?, store)?)));
    };
    let Some((kinds, counts)) = usual.as_map() else {
        return Ok((given.whole(1)?.into(), ScriptInput::whole(least..=most)));
    };
    let whole = |count: &Value| if let Value::Whole(count) = *count { Some(count) } else { None };
    let counts: Vec<i64> = counts.iter().map(whole).collect::<Option<_>>().ok_or_else(|| {
        Error::new("each kind needs a whole number")
            .hint("write a default such as #{ infantry: 3, tanks: 0 }")
    })?;
    let kinds = words(&kinds.iter().copied().map(Value::Word).collect_vec(), store)?;
    Ok((kinds.iter().cloned().zip(counts).collect(), ScriptInput::counts(kinds, least..=most)))
}

fn input(
    given: Arguments,
    store: &mut Store,
    Declared { info, scenario, taken, .. }: &mut Declared,
) -> Ran<Value> {
    let (name, help) = (given.text(0, store)?, given.text(given.count() - 1, store)?);
    check_name(&name, "input", info.inputs.iter().map(|input| &input.key.name), taken)?;
    let (default, declaration) = input_form(given, store)?;
    let input = ScriptInput::read(&declaration.named(&name, &help), &default, scenario)?;
    let value = PortableValue::from_json(&input.value).to_value(store);
    info.inputs.push(input);
    value
}

fn metric(given: Arguments, store: &mut Store, Declared { info, .. }: &mut Declared) -> Ran<Value> {
    let (name, help) = (given.text(0, store)?, given.text(given.count() - 1, store)?);
    check_name(&name, "metric", info.metrics.iter().map(|metric| &metric.name), &["trial".to_owned()])?;
    let words = match given.count() {
        2 => Vec::new(),
        _ => words(given[1].as_list().ok_or(Fault::Misuse)?, store)?,
    };
    let role = match info.metrics.is_empty() {
        true => MetricRole::Result,
        false if words == ["no", "yes"] => MetricRole::Effect,
        false => MetricRole::Follower,
    };
    let prose = name.replace('_', " ");
    info.metrics
        .push(Metric { words, ..Metric::number(&name, &prose, &capital(&prose), role).with_help(&help) });
    Ok(Value::Nothing)
}
