//! Lines that do nothing, since nothing takes their value.

use super::Slip;
use super::log_lines::change_in;
use crate::games::script::builtins::{Action, Builtin};
use crate::games::script::runtime::PortableValue;
use crate::games::script::runtime::operators::Operator;
use crate::games::script::syntax::tree::{Expression, Function, Kind, Origin, Tree};
use crate::input::Error;

pub fn dropped_value(tree: &Tree) -> Option<Slip> {
    let mut dropped = Vec::new();
    for function in tree.own_functions() {
        // Only the top's own value is never taken.
        collect_dropped(&function.body, !std::ptr::eq(function, &tree.top), &mut dropped);
    }
    let slips = dropped
        .into_iter()
        .filter_map(|line| Some((line.at, dropped_copy(line, tree).or_else(|| dropped_sum(line))?)));
    slips.min_by_key(|(position, _)| *position)
}

/// A call that gives back a changed copy.
fn dropped_copy(call: &Expression, tree: &Tree) -> Option<Error> {
    // A script may have called `map` for its lines in the log, and not for its result.
    let has_an_effect =
        change_in(call).is_some() || call.any(&|part| matches!(part.kind, Kind::Say | Kind::Call(_)));
    let (name, hint) = match call.kind {
        Kind::Call(function) if gives_back_a_change(&tree.functions[function]) => {
            (&tree.functions[function].name[..], "x = NAME(x, …)")
        }
        Kind::Builtin(builtin) if gives_a_changed_copy(call) || builtin.name == "shuffle" => {
            (builtin.name, "x = NAME(x, …)")
        }
        Kind::Inlined(name @ ("map" | "filter" | "order")) if !has_an_effect => (name, "list = list.NAME(…)"),
        _ => return None,
    };
    let error = Error::new(format!("`{name}` changes nothing by itself, and its result is thrown away"));
    Some(error.hint(format!("write {}", hint.replace("NAME", name))))
}

/// Any other value that is only worked out. A 0 or the like may stand for "do nothing", as in a `switch`.
fn dropped_sum(line: &Expression) -> Option<Error> {
    let hint = match line.kind {
        Kind::Literal(PortableValue::Nothing | PortableValue::Whole(0) | PortableValue::Flag(false)) => {
            return None;
        }
        Kind::Binary(Operator::Equal) => "to change a value, write = and not ==",
        Kind::Binary(Operator::Add | Operator::Subtract) => "to change a value, write += or -=",
        Kind::Binary(_) | Kind::Literal(_) | Kind::Variable(_) | Kind::Global(_) | Kind::Part(_) => KEEP_IT,
        Kind::Builtin(builtin @ Builtin { action: Action::Compute(_), .. })
            if Builtin::all().any(|named| named.is(builtin)) =>
        {
            KEEP_IT
        }
        _ => return None,
    };
    Some(Error::new("this gives a value that nothing takes").hint(hint))
}

const KEEP_IT: &str = "keep it with =, or write `return` before it to make it the function's result";

/// A `let` that hides a variable of the same name, and is never read. It was meant to change that one.
pub fn idle_let(tree: &Tree) -> Option<Slip> {
    let mut slip = None;
    for function in tree.own_functions() {
        function.body.walk(&mut |line| {
            if let Kind::Let(new) = line.kind
                && let variable = &function.variables[new]
                && variable.is_shadowing
                && !matches!(variable.origin, Origin::Hidden | Origin::Item)
                && !std::ptr::eq(function, &tree.top)
                && !function.body.any(&|part| matches!(part.kind, Kind::Variable(own) if own == new))
            {
                let error =
                    Error::new(format!("this makes a second `{}`, which nothing reads", variable.name));
                slip = Some((line.at, error.hint("to change the first, leave out `let`")));
            }
            slip.is_none()
        });
    }
    slip
}

fn gives_a_changed_copy(call: &Expression) -> bool {
    let changes_dice =
        matches!(call.kind, Kind::Builtin(builtin) if builtin.reads_dice.is_some() && !builtin.rolls());
    changes_dice || ["lose", "without", "order"].iter().any(|name| call.is_builtin(name))
}

fn gives_back_a_change(function: &Function) -> bool {
    let is_changed = |parameter| {
        function.body.any(&|part| part.target().and_then(Expression::root_variable) == Some(parameter))
    };
    let last = function
        .body
        .parts
        .last()
        .map(|last| if let Kind::Return = last.kind { &last.parts[0] } else { last });
    last.is_some_and(|last| match last.kind {
        Kind::Variable(variable) => variable < function.parameters && is_changed(variable),
        _ => gives_a_changed_copy(last),
    })
}

/// Collects the expressions whose values nothing takes.
fn collect_dropped<'a>(expression: &'a Expression, is_taken: bool, dropped: &mut Vec<&'a Expression>) {
    let last = expression.parts.len().saturating_sub(1);
    for (number, part) in expression.parts.iter().enumerate() {
        let is_part_taken = match expression.kind {
            Kind::Block => is_taken && number == last,
            Kind::If => is_taken || (number % 2 == 0 && number != last),
            Kind::Loop | Kind::For { .. } => number != last,
            Kind::InSolve => is_taken,
            _ => true,
        };
        collect_dropped(part, is_part_taken, dropped);
    }
    if !is_taken {
        dropped.push(expression);
    }
}
