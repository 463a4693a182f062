//! What the top of a script declares: its title, metrics, aims, costs and labels. Its inputs are in `inputs`.

use std::sync::Arc;

use itertools::Itertools;

use super::Action::Declare;
use super::{Arguments, Builtin};
use crate::game::procedure::GameInfo;
use crate::game::{Labels, Metric, MetricRole, find_noun};
use crate::games::script::runtime::{Fault, Ran, Store, Value};
use crate::input::{self, Error, Node, Result};
use crate::text::{capital, fold, shorten};

const VERSION: i64 = 1;

/// The most inputs, the most metrics, and the most sides.
pub const LIMIT: usize = 100;

const METRIC_USAGE: &str = r#"metric("tanks_left", "help") or metric("winner", ["red", "blue"], "help")"#;

pub static ALL: &[Builtin] = &[
    Builtin::new("version", 1..=1, "version(1)", Declare(version)),
    Builtin::new("title", 1..=1, r#"title("Ambush")"#, Declare(title)),
    Builtin::new("add_up", 1..=1, r#"add_up(["losses"])"#, Declare(add_up)).yielding(),
    Builtin::new("costs", 1..=1, "costs(#{ infantry: 3, tanks: 5.5 })", Declare(costs)).yielding(),
    Builtin::new("labels", 1..=1, r#"labels(#{ ap: "AP", tank: ["tank", "tanks"] })"#, Declare(labels))
        .yielding(),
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
    labels: Vec<(String, [String; 2])>,
    /// The metrics that add up over waves.
    pub summed_metrics: Vec<String>,
    /// That of the inputs which are declared next.
    pub section: Option<String>,
    /// That of the first `require` to fail.
    pub refusal: Option<Error>,
    /// False in a wave after the first, and in a counterattack.
    pub is_first_fight: bool,
}

impl Declared {
    pub fn new(title: String, scenario: &Node, taken: Vec<String>, is_first_fight: bool) -> Self {
        Self {
            info: GameInfo { title, ..GameInfo::default() },
            scenario: scenario.clone(),
            taken,
            aims: Vec::new(),
            labels: Vec::new(),
            summed_metrics: Vec::new(),
            section: None,
            refusal: None,
            is_first_fight,
        }
    }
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

pub(super) fn check_name<'a>(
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

pub(super) fn words(list: &[Value], store: &Store) -> Result<Vec<String>> {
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

fn add_up(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    for name in words(given.list(0)?, store)? {
        let numbers = || {
            declared
                .info
                .metrics
                .iter()
                .filter(|metric| metric.is_number())
                .map(|metric| metric.name.as_str())
        };
        if !numbers().contains(&name.as_str()) {
            let error =
                Error::new(format!("no metric above this line is a number called `{}`", shorten(&name)));
            return Err(error.choices(&name, numbers()).into());
        }
        declared.summed_metrics.push(name);
    }
    Ok(Value::Nothing)
}

fn costs(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let (kinds, costs) = given[0].as_map().ok_or(Fault::Misuse)?;
    for (&kind, cost) in kinds.iter().zip(costs) {
        let cost = cost.as_number().filter(|&cost| cost > 0.0).ok_or_else(|| {
            Error::new(format!("the cost of `{}` is not a number above 0", shorten(store.text(kind))))
                .hint("leave out a kind that cannot be bought")
        })?;
        let known = declared.info.interface.armies().flat_map(|army| army.kind.unit_kinds());
        let (known, typed) = (known.cloned().collect_vec(), store.text(kind));
        let meant = find_noun(typed, &known).ok_or_else(|| {
            let error = Error::new(format!("no army above this line has the kind `{}`", shorten(typed)));
            error.choices(typed, known.iter().map(String::as_str).unique())
        })?;
        declared.info.interface.costs.push((known[meant].clone(), cost));
    }
    Ok(Value::Nothing)
}

fn labels(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let (names, labels) = given[0].as_map().ok_or(Fault::Misuse)?;
    for (&name, label) in names.iter().zip(labels) {
        let forms = match *label.as_list().unwrap_or(std::slice::from_ref(label)) {
            [Value::Word(only)] => [only; 2],
            [Value::Word(singular), Value::Word(plural)] => [singular, plural],
            _ => return Err(Fault::Misuse),
        };
        let forms = forms.map(|form| store.text(form).to_owned());
        forms.iter().try_for_each(|form| input::check_name(form))?;
        declared.labels.push((store.text(name).to_owned(), forms));
    }
    store.count_items(40 * declared.labels.len());
    store.labels = Arc::new(Labels::new(declared.labels.clone()));
    declared.info.interface.labels = store.labels.clone();
    Ok(Value::Nothing)
}
