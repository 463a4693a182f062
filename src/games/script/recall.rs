//! In a solve, each of the author's functions is worked out once for given arguments. None can see
//! anything else that changes, so all can be remembered.

use std::rc::Rc;

use itertools::Itertools;
use rhai::{AST, Dynamic, Engine, EvalAltResult, EvalContext, Expression, Module, ParseError, ScriptFuncDef};

use super::functions::TABLE;
use super::guard::{Ran, counting, halt, spend};
use super::value::pack;
use crate::game::procedure::Halt;

pub const RECALL: &str = "__recall";

/// What the name of a function starts with once a stand-in has taken its own.
pub const HIDDEN: &str = "__";

/// The script with its functions behind stand-ins, but for those `kept`. It has so many `lines`.
pub fn with_stand_ins(engine: &Engine, ast: &AST, lines: usize, kept: &[&str]) -> Result<AST, ParseError> {
    // Below the script's last line, where no error can be placed.
    let (mut module, mut stand_ins) = (Module::new(), "\n".repeat(lines + 1));
    for function in ast.iter_fn_def() {
        let name = &function.name;
        if name.contains('$') || kept.contains(&name.as_str()) {
            module.set_script_fn(function.clone());
        } else {
            let (arguments, count) = (function.params.iter().join(", "), function.params.len());
            stand_ins += &format!("fn {name}({arguments}) {{ {RECALL} {HIDDEN}{name} {count} }} ");
            module.set_script_fn(ScriptFuncDef {
                name: format!("{HIDDEN}{name}").into(),
                ..(**function).clone()
            });
        }
    }
    Ok(engine.compile(stand_ins)?.merge(&AST::new_from_module(module)))
}

/// The function behind the stand-in of this name, if it is one.
pub fn behind(name: &str, ast: &AST) -> Option<String> {
    Some(format!("{HIDDEN}{name}"))
        .filter(|hidden| ast.iter_fn_def().any(|function| function.name == *hidden))
}

/// The body of a stand-in: a function's name, and how many of the latest variables are its arguments.
pub fn stand_in(context: &mut EvalContext, words: &[Expression]) -> Ran<Dynamic> {
    let name = words[0].get_string_value().unwrap_or_default();
    let count = words[1].get_literal_value::<i64>().unwrap_or(0) as usize;
    let first = context.scope().len() - count;
    remembered(question(name, context.scope().iter_raw().take(count).map(|variable| variable.2)), || {
        let mut arguments = context.scope().iter().skip(first).map(|variable| variable.2).collect_vec();
        context.call_fn_raw(name, false, false, &mut arguments.iter_mut().collect_vec())
    })
}

/// A call as bytes, from its last argument to its first. `None` if it is not one to remember.
pub fn question<'a>(function: &str, mut arguments: impl Iterator<Item = &'a Dynamic>) -> Option<Vec<u8>> {
    let mut question = Vec::with_capacity(128);
    question.extend(function.strip_prefix(HIDDEN)?.bytes().chain([0]));
    arguments.all(|argument| pack(argument, &mut question).is_ok()).then_some(question)
}

pub fn remembered(question: Option<Vec<u8>>, mut call: impl FnMut() -> Ran<Dynamic>) -> Ran<Dynamic> {
    let Some(question) = question.filter(|_| TABLE.is_set()) else { return call() };
    spend(question.len() as u64 / 16)?;
    let mut failure = None;
    let answer = TABLE.with(|table| {
        table.recall(&question, &mut |table| {
            let (result, operations) = counting(None, || TABLE.set(table, &mut call));
            table.spend(operations)?;
            // A failure keeps its place by going round the table, which only needs to know its kind.
            let result = result.map_err(|error| match kind_of(&error) {
                Halt::Negligible => Halt::Negligible,
                other => (other, failure = Some(error)).0,
            })?;
            let mut identity = Vec::new();
            pack(&result, &mut identity).map_err(|_| Halt::TooLarge)?;
            Ok((identity, Rc::new(result)))
        })
    });
    answer
        .map(|answer| answer.downcast_ref::<Dynamic>().cloned().unwrap_or_default())
        .map_err(|stop| failure.unwrap_or_else(|| halt(stop)))
}

fn kind_of(failure: &EvalAltResult) -> Halt {
    match failure.unwrap_inner() {
        EvalAltResult::ErrorRuntime(thrown, _) => thrown.clone().try_cast().unwrap_or(Halt::TooLarge),
        _ => Halt::TooLarge,
    }
}
