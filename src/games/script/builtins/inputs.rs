//! Declares a script's inputs, and what must hold between them.

use serde_json::Value as Json;

use super::Action::Declare;
use super::declarations::{Declared, check_name};
use super::input_kinds::{field_of, fields_of};
use super::{Arguments, Builtin};
use crate::game::{InputField, ScriptInput};
use crate::games::script::runtime::{Fault, PortableValue, Ran, Store, Value};
use crate::input::{self, Error, Node};
use crate::text::shorten;

const INPUT_USAGE: &str = r#"input("tanks", 3, 0..=20, "help"), input("ground", "clear", ["clear", "woods"], "help") or input("night", false, "help")"#;
const INPUTS_USAGE: &str = r#"inputs(#{ skill: field(3, 2..=6, "help"), blast: field(false, "help") })"#;
const REQUIRE_USAGE: &str = r#"require(total(ARMY) > 0, "army", "what is wrong", "how to mend it")"#;

pub static ALL: &[Builtin] = &[
    Builtin::new("input", 3..=4, INPUT_USAGE, Declare(input)),
    Builtin::new("inputs", 1..=1, INPUTS_USAGE, Declare(inputs)).yielding(),
    Builtin::new("section", 1..=1, r#"section("Orders of loss")"#, Declare(section)).yielding(),
    Builtin::new("require", 3..=4, REQUIRE_USAGE, Declare(require)).yielding(),
    Builtin::new("is_first_fight", 0..=0, "is_first_fight()", Declare(is_first_fight)).yielding(),
    Builtin::new("sides", 2..=2, r#"sides("red", "blue")"#, Declare(sides)).yielding(),
    Builtin::new("for_advice", 1..=1, "for_advice(#{ may_retreat: true })", Declare(for_advice)).yielding(),
];

fn add_input(field: InputField, declared: &mut Declared) -> Ran<PortableValue> {
    let inputs = &mut declared.info.interface.inputs;
    check_name(&field.name, "input", inputs.iter().map(|input| &input.key.name), &declared.taken)?;
    let input = ScriptInput::read(field, declared.section.clone(), &declared.scenario)?;
    let value = PortableValue::of_input(&input.kind, &input.value)?;
    inputs.push(input);
    Ok(value)
}

fn input(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let (name, rest) = (given.text(0, store)?, given.iter().skip(1).cloned().collect::<Vec<_>>());
    add_input(field_of(&name, &rest, store)?, declared)?.to_value(store)
}

/// Each field of a record becomes an input of its own.
fn inputs(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let mut record = Vec::new();
    for field in fields_of(&given[0], store)? {
        record.push((field.name.as_str().into(), add_input(field, declared)?));
    }
    PortableValue::Map(record).to_value(store)
}

fn section(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let title = given.text(0, store)?;
    input::check_name(&title)?;
    declared.section = Some(title).filter(|title| !title.trim().is_empty());
    Ok(Value::Nothing)
}

fn declared_input<'a>(name: &str, declared: &'a Declared) -> Ran<&'a ScriptInput> {
    let interface = &declared.info.interface;
    interface.input(name).ok_or_else(|| {
        let error = Error::new(format!("there is no input `{}` above this line", shorten(name)));
        error.choices(name, interface.inputs.iter().map(|input| input.key.name.as_str())).into()
    })
}

/// A failure is only noted, so that the inputs below it are declared too.
fn require(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let Value::Flag(holds) = given[0] else { return Err(Fault::Misuse) };
    let (name, cause) = (given.text(1, store)?, given.text(2, store)?);
    let hint = (given.count() == 4).then(|| given.text(3, store)).transpose()?;
    declared_input(&name, declared)?;
    if !holds && declared.refusal.is_none() {
        let error = match declared.scenario.entry(&name) {
            Some(entry) => entry.error(cause),
            None => Error::new(format!("{cause}, and `{name}` has its default")),
        };
        let error = hint.into_iter().fold(error, Error::hint);
        declared.refusal = Some(error.app_field(name).clash());
    }
    Ok(Value::Nothing)
}

fn is_first_fight(_: Arguments, _: &mut Store, declared: &mut Declared) -> Ran<Value> {
    Ok(Value::Flag(declared.is_first_fight))
}

fn sides(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let sides = [given.text(0, store)?, given.text(1, store)?];
    for side in &sides {
        if !declared_input(side, declared)?.kind.can_be_a_side() || sides[0] == sides[1] {
            return Err(Error::new("the sides must be two inputs that are armies")
                .hint("name two that are numbers, or counts of each kind")
                .into());
        }
    }
    declared.info.interface.sides = Some(sides);
    Ok(Value::Nothing)
}

fn for_advice(given: Arguments, store: &mut Store, declared: &mut Declared) -> Ran<Value> {
    let Json::Object(values) = PortableValue::of(&given[0], store).to_json() else {
        return Err(Fault::Misuse);
    };
    for (name, value) in &values {
        let read = declared_input(name, declared)?.with_value(&Node::from_json(name, name, value));
        read.map_err(|error| error.without_place())?;
    }
    declared.info.interface.advice_inputs = Some(values.into());
    Ok(Value::Nothing)
}
