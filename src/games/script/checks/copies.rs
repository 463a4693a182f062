//! Changes that are made to a copy, and that no rule then reads.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Slip, Visit, find_after};
use crate::games::script::code::{Code, Statement, Step};
use crate::games::script::runtime::PortableValue;
use crate::games::script::syntax::tree::{Expression, Function, Kind, Origin, Tree, Variable};
use crate::input::Error;

pub fn lost_change(tree: &Tree, code: &Code, statements: &[Statement]) -> Option<Slip> {
    let changes = statements
        .iter()
        .filter_map(|line| Some(((line.function, line.expression.target()?.root_variable()?), line)));
    let by_variable = changes.into_group_map().into_iter();
    let slips = by_variable.filter_map(|((function, variable), changes)| {
        let function = &tree.functions[function];
        let lost = first_lost(function, variable, &changes, code)?;
        Some((target(lost).root().at, advice(&function.variables[variable], target(lost))))
    });
    slips.min_by_key(|(position, _)| *position)
}

fn target<'a>(change: &Statement<'a>) -> &'a Expression {
    change.expression.target().expect("it is a change")
}

/// `changes` are all those of the variable.
fn first_lost<'a>(
    function: &Function,
    variable: usize,
    changes: &[&'a Statement<'a>],
    code: &Code,
) -> Option<&'a Statement<'a>> {
    let origin = function.variables[variable].origin;
    let is_copy = matches!(origin, Origin::Parameter | Origin::Item | Origin::Copy | Origin::CopyOfGlobal);
    // A new list or map holds copies, as `[fight.red, fight.blue]` does.
    let is_in_a_part = |change: &Statement| {
        target(change).parts.first().is_some_and(|whole| matches!(whole.kind, Kind::Part(_)))
    };
    let is_lost = |change: &Statement| {
        (is_copy || (origin != Origin::Hidden && is_in_a_part(change)))
            && !change.is_value_used
            && !is_for_the_log(change.expression, function)
            && !is_read_after(change, changes, code)
    };
    // A count or a deck that is kept up to date to the end has a last change that nothing reads, and that is no slip.
    let is_to_a_part = |change: &Statement| {
        let is_whole =
            matches!((&change.expression.kind, &target(change).kind), (Kind::Assign(_), Kind::Variable(_)));
        !is_whole && origin != Origin::CopyOfGlobal
    };
    let lost_part = changes.iter().find(|change| is_to_a_part(change) && is_lost(change));
    lost_part.or(changes.first().filter(|_| changes.iter().all(|change| is_lost(change)))).copied()
}

/// Whether it only words a text, or puts a list in order, for a `say`.
fn is_for_the_log(change: &Expression, function: &Function) -> bool {
    let variable = change.parts[0].root_variable();
    let is_text = |part: &Expression| {
        part.is_builtin("``") || matches!(&part.kind, Kind::Binary(_) if part.parts[1].text().is_some())
    };
    let is_wording = matches!(change.parts[0].kind, Kind::Variable(_))
        && change.parts.get(1).is_some_and(|value| {
            matches!(change.kind, Kind::Assign(_)) && (value.text().is_some() || is_text(value))
        });
    let is_said = |line: &Expression| {
        matches!(line.kind, Kind::Say) && line.any(&|part| part.root_variable() == variable)
    };
    (is_wording || change.is_builtin("sort") || change.is_builtin("reverse")) && function.body.any(&is_said)
}

fn is_read_after(change: &Statement, changes: &[&Statement], code: &Code) -> bool {
    let instruction = &code.instructions[change.last];
    let Some((root, steps)) = instruction.changes().or(instruction.destination().map(|to| (to, &[][..])))
    else {
        return true;
    };
    // Reading it only to change it again is no use of it.
    let mut in_like_change = FixedBitSet::with_capacity(code.instructions.len());
    for like in
        changes.iter().filter(|other| !other.is_value_used && target(other).is_same_place(target(change)))
    {
        in_like_change.insert_range(like.first..like.last + 1);
    }
    let visit = |address| {
        let instruction = &code.instructions[address];
        if in_like_change.contains(address) {
            Visit::GoOn
        } else if instruction
            .reads()
            .iter()
            .any(|&(read, path)| read == root && may_overlap(steps, path, code))
        {
            Visit::Found
        } else if instruction.destination() == Some(root) {
            Visit::Stop
        } else {
            Visit::GoOn
        }
    };
    find_after(code, change.last, visit).is_some()
}

fn may_overlap(one: &[Step], other: &[Step], code: &Code) -> bool {
    let fixed = |step: &Step| match &code.registers[step.key as usize] {
        key @ (PortableValue::Text(_) | PortableValue::Whole(0..)) => Some(key),
        _ => None,
    };
    one.iter()
        .zip(other)
        .all(|(one, other)| fixed(one).zip(fixed(other)).is_none_or(|(one, other)| one == other))
}

fn advice(Variable { name, origin, .. }: &Variable, target: &Expression) -> Error {
    let part = target.key().map(|key| format!(".{key}")).unwrap_or_default();
    let hint = match origin {
        Origin::Parameter => format!("end the function with `{name}` to give it back, and keep the result"),
        Origin::Item => format!("write for ({name}, i) in list, and change list[i]{part}"),
        Origin::CopyOfGlobal => "keep it in the fight, and change it there".to_owned(),
        _ => format!("change the original, or put `{name}` back in the fight afterwards"),
    };
    Error::new(format!("`{name}` is a copy, and no rule reads it after this change")).hint(hint)
}
