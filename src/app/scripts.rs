//! The form for a script's inputs.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::forms::{Field, Widget, without_backticks};
use super::{CallContext, setups};
use crate::game::{InputField, InputKind, Labels, ScriptInput, ScriptInterface};
use crate::input::Result;
use crate::keys::Key;
use crate::scenario::scenario_with_script;
use crate::text::{capital, fold};

/// A longer description does not fit above a field on a phone.
const MOST_LABEL_CHARACTERS: usize = 30;
const MOST_LABEL_WORDS: usize = 4;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptForm {
    title: String,
    /// The inputs that are the attacking and the defending army.
    sides: Option<(String, String)>,
    /// The first has no title, and is not folded.
    sections: Vec<FormSection>,
    /// The keys for further fights that the script allows.
    sequels: Vec<String>,
    /// Every input's usual value.
    usual: Value,
    /// Each with its line and column.
    warnings: Vec<(usize, usize, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormSection {
    title: String,
    items: Vec<FormItem>,
}

/// An input, or a part of one. Its key is from the value that it is a part of.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum FormItem {
    Field(Field),
    Army { key: String, label: String, help: String, kinds: Vec<Field> },
    Record { key: String, label: String, help: String, items: Vec<FormItem> },
    List { key: String, label: String, help: String, items: Vec<FormItem>, fewest: usize, most: usize },
}

/// An input's description as a label, if it is a short phrase.
fn description_as_label(key: &Key) -> Option<String> {
    let phrase = key.help.trim_end_matches(['.', ':']);
    let is_short = phrase.chars().count() <= MOST_LABEL_CHARACTERS
        && (1..=MOST_LABEL_WORDS).contains(&phrase.split_whitespace().count());
    let has_clauses = phrase.contains([',', ';']) || phrase.contains(". ");
    (is_short && !has_clauses).then(|| capital(phrase))
}

/// Keys with their labels. A short description is the label in place of the help, unless another key could have that label too.
fn labelled(keys: &[&Key], labels: &Labels) -> Vec<Key> {
    let name = |key: &Key| capital(&labels.singular(&key.name));
    let label = |&key: &&Key| {
        let others = keys.iter().filter(|other| other.name != key.name);
        let mut taken = others.flat_map(|other| [Some(name(other)), description_as_label(other)]).flatten();
        match description_as_label(key) {
            Some(label) if taken.all(|other| fold(&other) != fold(&label)) => {
                Key { label: Some(label), help: String::new(), ..key.clone() }
            }
            _ => Key { label: Some(name(key)), ..key.clone() },
        }
    };
    keys.iter().map(label).collect()
}

fn item(own: &Key, kind: &InputKind, labels: &Labels) -> FormItem {
    let options =
        |words: &[String]| words.iter().map(|word| (word.clone(), capital(&labels.singular(word)))).collect();
    let field = |key: &Key| Field {
        help: without_backticks(&key.help),
        ..Field::of(key, "").expect("it has a widget")
    };
    let (key, label, help) = (own.name.clone(), own.label(), without_backticks(&own.help));
    let items = |fields: &[InputField]| {
        let keys = labelled(&own.shape.keys().iter().collect_vec(), labels);
        keys.iter().zip(fields).map(|(key, field)| item(key, &field.kind, labels)).collect()
    };
    let input = match kind {
        InputKind::Counts { .. } => {
            let kind = |kind: &Key| Field { label: capital(&labels.plural(&kind.name)), ..field(kind) };
            return FormItem::Army { key, label, help, kinds: own.shape.keys().iter().map(kind).collect() };
        }
        InputKind::Record(fields) => return FormItem::Record { key, label, help, items: items(fields) },
        InputKind::List { fields, length } => {
            return FormItem::List {
                key,
                label,
                help,
                items: items(fields),
                fewest: *length.start(),
                most: *length.end(),
            };
        }
        InputKind::Word(words) => Widget::Choice { options: options(words) },
        InputKind::Order(words) => Widget::Words { options: options(words), is_ordered: true },
        InputKind::Set(words) => Widget::Words { options: options(words), is_ordered: false },
        InputKind::Dice(limits) => Widget::Dice { least: *limits.number.start(), most: *limits.number.end() },
        InputKind::Flag | InputKind::Whole(_) | InputKind::Decimal(_) => return FormItem::Field(field(own)),
    };
    FormItem::Field(Field { input, ..field(own) })
}

fn sections(ScriptInterface { inputs, labels, .. }: &ScriptInterface) -> Vec<FormSection> {
    let keys = labelled(&inputs.iter().map(|input| &input.key).collect_vec(), labels);
    let section = |title: &Option<String>| {
        let own = inputs.iter().zip(&keys).filter(|(input, _)| input.section == *title);
        FormSection {
            title: title.clone().unwrap_or_default(),
            items: own.map(|(input, key)| item(key, &input.kind, labels)).collect(),
        }
    };
    [&None].into_iter().chain(inputs.iter().map(|input| &input.section)).unique().map(section).collect()
}

/// Splits a warning of the form `FILE:LINE:COLUMN: TEXT`.
fn with_place(warning: &str) -> Option<(usize, usize, String)> {
    let (_, line, column, text) = warning.splitn(4, ':').collect_tuple()?;
    Some((line.parse().ok()?, column.parse().ok()?, text.trim().to_owned()))
}

pub fn form(script: String, context: &CallContext) -> Result<ScriptForm> {
    let game = setups::scenario(&scenario_with_script(&script), context)?.game;
    let interface = game.interface().expect("a script has one");
    let usual = |input: &ScriptInput| (input.key.name.clone(), input.default().clone());
    Ok(ScriptForm {
        title: game.title().unwrap_or_default().to_owned(),
        sides: interface.sides.clone().map(Into::into),
        sections: sections(interface),
        sequels: interface.sequels.iter().map(|&key| key.to_owned()).collect(),
        usual: interface.inputs.iter().map(usual).collect(),
        warnings: game.notes().iter().filter_map(|warning| with_place(warning)).collect(),
    })
}
