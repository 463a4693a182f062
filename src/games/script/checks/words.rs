//! Comparisons with a word that can never come up.

use foldhash::HashSet;
use itertools::Itertools;

use super::Slip;
use crate::game::ScriptInput;
use crate::games::script::builtins::internal;
use crate::games::script::runtime::PortableValue;
use crate::games::script::runtime::operators::Operator;
use crate::games::script::syntax::tree::{Expression, Function, Kind, Tree};
use crate::input::Error;
use crate::keys::Shape;
use crate::sorting::{SharedSort, SharedSorted};
use crate::text::{nearest, shorten};

/// How many variables and calls a value is followed back through.
const MOST_STEPS_BACK: usize = 4;

/// A word that is written out, and what it is compared with.
struct Comparison<'a> {
    word: &'a Expression,
    other: &'a Expression,
    function: &'a Function,
}

#[derive(Default)]
struct Survey<'a> {
    comparisons: Vec<Comparison<'a>>,
    /// The words and keys that are written anywhere but in a comparison.
    values: HashSet<&'a str>,
    /// For each text that a rule puts together, the pieces of it that are written out.
    built: Vec<Vec<&'a str>>,
}

impl<'a> Survey<'a> {
    fn add(&mut self, expression: &'a Expression, function: &'a Function) {
        let is_word = |part: &Expression| part.text().is_some();
        let (other, words) = match (&expression.kind, &expression.parts[..]) {
            (Kind::Say, _) => return,
            (Kind::Binary(Operator::Equal | Operator::NotEqual), [other, word] | [word, other])
                if is_word(word) && !is_word(other) =>
            {
                (other, std::slice::from_ref(word))
            }
            (Kind::Builtin(builtin), [other, cases @ ..]) if builtin.name == internal::FITS_CASE.name => {
                (other, cases)
            }
            (_, [list, other])
                if expression.is_builtin("contains") && list.is_builtin("[]") && !is_word(other) =>
            {
                (other, &list.parts[..])
            }
            (_, [other, word]) if expression.is_builtin("contains") && is_word(word) => {
                (other, std::slice::from_ref(word))
            }
            _ => return self.add_value(expression, function),
        };
        self.add(other, function);
        for word in words {
            if is_word(word) {
                self.comparisons.push(Comparison { word, other, function })
            } else {
                self.add(word, function)
            }
        }
    }

    fn add_value(&mut self, expression: &'a Expression, function: &'a Function) {
        let pieces = expression.parts.iter().filter_map(Expression::text).collect_vec();
        match &expression.kind {
            Kind::Literal(PortableValue::Text(word)) => _ = self.values.insert(word),
            Kind::Literal(PortableValue::Map(entries)) => {
                self.values.extend(entries.iter().map(|(key, _)| &**key))
            }
            Kind::Binary(Operator::Add) | Kind::Assign(Some(Operator::Add)) if !pieces.is_empty() => {
                self.built.push(pieces)
            }
            _ if expression.is_builtin("``") || expression.is_builtin("to_string") => self.built.push(pieces),
            _ => {}
        }
        expression.parts.iter().for_each(|part| self.add(part, function));
    }

    fn may_come_up(&self, word: &str) -> bool {
        let is_joined =
            |(split, _)| self.values.contains(&word[..split]) && self.values.contains(&word[split..]);
        self.values.contains(word)
            || word.is_empty()
            || self.built.iter().any(|pieces| pieces.iter().all(|piece| word.contains(piece)))
            || word.char_indices().any(is_joined)
    }
}

pub fn impossible_word(tree: &Tree, inputs: &[ScriptInput]) -> Option<Slip> {
    let mut survey = Survey::default();
    tree.own_functions().for_each(|function| survey.add(&function.body, function));
    survey.comparisons.shared_sort_by_key(|comparison| comparison.word.at);
    survey.comparisons.iter().find_map(|&Comparison { word, other, function }| {
        let (at, word) = (word.at, word.text()?);
        let error = match input_behind(other, function, tree, inputs, MOST_STEPS_BACK) {
            Some((_, words)) if words.iter().any(|own| own == word) => return None,
            Some((name, words)) => Error::new(format!("`{name}` is never \"{}\"", shorten(word)))
                .choices(word, words.iter().map(String::as_str)),
            None if survey.may_come_up(word) || is_plainly_no_word(other, tree, inputs) => return None,
            None => {
                let hint = match nearest(
                    word,
                    survey.values.iter().copied().filter(|value| !value.contains(' ')).shared_sorted(),
                ) {
                    Some(near) => format!("did you mean \"{near}\"?"),
                    // A setting that is changed by hand, such as `const GROUND = "clear"`.
                    None if matches!(other.kind, Kind::Global(_)) => return None,
                    None => format!(
                        "check its spelling; if it is for later, name it at the top: const LATER = \"{}\";",
                        shorten(word)
                    ),
                };
                Error::new(format!("nothing in this script is ever \"{}\"", shorten(word))).hint(hint)
            }
        };
        Some((at, error))
    })
}

/// The machine has a better error for a word that is compared with a number, or with yes or no.
fn is_plainly_no_word(expression: &Expression, tree: &Tree, inputs: &[ScriptInput]) -> bool {
    match expression.kind {
        Kind::Literal(_) => true,
        Kind::Global(global) => {
            let is_named_so =
                |input: &&ScriptInput| input.key.name.eq_ignore_ascii_case(&tree.globals[global]);
            inputs
                .iter()
                .find(is_named_so)
                .is_some_and(|input| input.value.is_boolean() || input.value.is_number())
        }
        _ => ["roll", "hits", "total", "len"].iter().any(|name| expression.is_builtin(name)),
    }
}

/// The name and the words of the input that this expression always is, if it is one.
fn input_behind<'a>(
    expression: &'a Expression,
    function: &'a Function,
    tree: &'a Tree,
    inputs: &'a [ScriptInput],
    steps_back: usize,
) -> Option<(&'a str, &'a [String])> {
    let steps_back = steps_back.checked_sub(1)?;
    let (function, variable) = match expression.kind {
        Kind::Variable(variable) => (function, variable),
        Kind::Global(global) => {
            let named = tree.top.variables.iter().positions(|variable| variable.name == tree.globals[global]);
            (&tree.top, named.exactly_one().ok()?)
        }
        _ => return None,
    };
    if function.body.any(&|part| part.target().and_then(Expression::root_variable) == Some(variable)) {
        return None;
    }
    let sources = values_given(variable, function, tree);
    if let [(value, _)] = sources[..]
        && value.is_builtin("input")
    {
        let input = inputs.iter().find(|input| Some(input.key.name.as_str()) == value.parts[0].text())?;
        let Shape::Word(words) = &input.key.shape else { return None };
        return Some((&function.variables[variable].name, words));
    }
    let mut behind =
        sources.into_iter().map(|(value, caller)| input_behind(value, caller, tree, inputs, steps_back));
    behind.all_equal_value().ok()?
}

/// What a variable is given at first: by its `let`, or by each call of its function.
fn values_given<'a>(
    variable: usize,
    function: &'a Function,
    tree: &'a Tree,
) -> Vec<(&'a Expression, &'a Function)> {
    let mut values = Vec::new();
    let is_parameter = variable < function.parameters;
    for own in tree.own_functions().filter(|own| is_parameter || std::ptr::eq(*own, function)) {
        own.body.walk(&mut |part| {
            match part.kind {
                Kind::Let(declared) if !is_parameter && declared == variable => {
                    values.push((&part.parts[0], own))
                }
                Kind::Call(called) if is_parameter && std::ptr::eq(&tree.functions[called], function) => {
                    values.push((&part.parts[variable], own));
                }
                _ => {}
            }
            true
        });
    }
    values
}
