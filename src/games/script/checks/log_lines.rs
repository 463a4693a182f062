//! Lines for the log. The odds never run them, so they must do nothing else.

use super::Slip;
use crate::games::script::code::Source;
use crate::games::script::syntax::tree::{Expression, Kind, Tree};
use crate::input::Error;
use crate::sorting::SharedSort;

const MOST_WARNINGS: usize = 20;

pub fn effect_in_say(tree: &Tree) -> Option<Slip> {
    let mut slips = Vec::new();
    for function in tree.own_functions() {
        function.body.walk(&mut |line| {
            if let Kind::Say = line.kind {
                slips.extend(change_in(line).or_else(|| jump_out_of(line, false, false)));
            }
            true
        });
    }
    slips.into_iter().next()
}

/// A change to a variable that is not the line's own.
pub fn change_in(line: &Expression) -> Option<Slip> {
    let (mut own, mut slip) = (Vec::new(), None);
    line.walk(&mut |part| {
        match part.kind {
            Kind::Let(variable) => own.push(variable),
            Kind::For { item, index } => own.extend(index.into_iter().chain([item])),
            _ => {}
        }
        if part.target().and_then(Expression::root_variable).is_some_and(|changed| !own.contains(&changed)) {
            let error = Error::new("`say` only writes a line, so this change would be lost");
            slip = Some((part.at, error.hint("make it on a line of its own")));
        }
        slip.is_none()
    });
    slip
}

fn jump_out_of(part: &Expression, is_in_loop: bool, is_in_function: bool) -> Option<Slip> {
    let is_out = match part.kind {
        Kind::Break | Kind::Continue => !is_in_loop,
        Kind::Return => !is_in_function,
        _ => false,
    };
    if is_out {
        let error = Error::new("`say` only writes a line, and cannot end anything");
        return Some((part.at, error.hint("move this out of it")));
    }
    let is_in_function = is_in_function || matches!(part.kind, Kind::Inlined(_));
    let is_body = |number| matches!((&part.kind, number), (Kind::Loop, 0) | (Kind::For { .. }, 1));
    let mut parts = part.parts.iter().enumerate();
    parts.find_map(|(number, inner)| jump_out_of(inner, is_in_loop || is_body(number), is_in_function))
}

/// Text in plain quotes that was meant to be in backticks. It spoils only the log.
pub fn warnings(Source { tree, text, .. }: &Source) -> Vec<String> {
    let mut places = Vec::new();
    for function in tree.own_functions() {
        function.body.walk(&mut |part| {
            places.extend(part.text().filter(|words| words.contains("${")).map(|_| part.at));
            !part.is_builtin("``")
        });
    }
    places.shared_sort_by(Ord::cmp);
    places.dedup();
    places.truncate(MOST_WARNINGS);
    places
        .into_iter()
        .map(|at| text.warning(at, "Only text in `backticks` has its ${…} filled in."))
        .collect()
}
