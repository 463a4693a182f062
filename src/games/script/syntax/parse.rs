//! Rhai's parser, with its errors in a player's words.

use std::sync::LazyLock;

use rhai::{AST, ASTNode, Engine, Module, ParseError, ParseErrorType, ScriptFuncDef, Shared, Stmt};

use super::text::{Position, ScriptText};
use crate::games::script::runtime::fault::{SIZE_LIMIT, TEXT_LIMIT, too_large};
use crate::input::{Error, Result};
use crate::sorting::SharedSort;
use crate::text::shorten;

const NESTING_LIMIT: usize = 48;

/// Rhai's words that scripts may not use, each with what to do instead.
const BARRED: [(&str, &str); 9] = [
    ("print", "use say(…) to write in the log"),
    ("debug", "use say(…) to write in the log"),
    ("this", "pass the value in, and give the changed one back"),
    ("try", "test for the case with `if`"),
    ("eval", "write the code out"),
    ("Fn", "call the function by its name"),
    ("curry", "pass the value as an argument"),
    ("call", "call the function by its name"),
    ("private", "leave it out"),
];

/// A script as Rhai reads it.
pub struct Parsed {
    pub top: Vec<Stmt>,
    pub functions: Vec<ParsedFunction>,
}

pub struct ParsedFunction {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Vec<Stmt>,
    pub at: Position,
}

impl ParsedFunction {
    /// Whether it is written in place, as in `|a, b| a - b`. Rhai gives those a name that no script can write.
    pub fn is_closure(&self) -> bool {
        self.name.contains('$')
    }
}

fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_max_expr_depths(NESTING_LIMIT, NESTING_LIMIT)
        .set_max_array_size(SIZE_LIMIT)
        .set_max_map_size(SIZE_LIMIT)
        .set_max_string_size(TEXT_LIMIT);
    for (word, _) in BARRED {
        engine.disable_symbol(word);
    }
    engine
}

pub fn parse(text: &ScriptText) -> Result<Parsed> {
    static PARSER: LazyLock<Engine> = LazyLock::new(parser);
    let ast = PARSER.compile(&text.0.text).map_err(|error| reworded(error, text))?;
    let function = |definition: &Shared<ScriptFuncDef>| ParsedFunction {
        name: definition.name.to_string(),
        parameters: definition.params.iter().map(ToString::to_string).collect(),
        body: body(definition),
        at: definition.body.start_position(),
    };
    let mut functions: Vec<_> = ast.iter_fn_def().map(function).collect();
    // Rhai lists them in the order of their hashes.
    functions.shared_sort_by_key(|function| function.at);
    Ok(Parsed { top: ast.statements().to_vec(), functions })
}

/// Rhai shows a function's statements only to a walk.
fn body(function: &Shared<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut module, mut statements) = (Module::new(), Vec::new());
    module.set_script_fn(function.clone());
    AST::new_from_module(module).walk(&mut |path: &[ASTNode]| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push((*statement).clone());
        }
        true
    });
    statements
}

fn reworded(ParseError(cause, position): ParseError, text: &ScriptText) -> Error {
    let script = &text.0.text;
    let (before, after) = script.split_at(text.offset(position).unwrap_or(0));
    let barred = BARRED.iter().find(|(word, _)| {
        after.strip_prefix(word).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    });
    let whole_word = &script[before.trim_end_matches(char::is_alphanumeric).len()..];
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_dice =
        whole_word.starts_with(is_digit) && whole_word.trim_start_matches(is_digit).starts_with(['d', 'D']);
    let said = |hint: &str| {
        Error::new(format!("this cannot be read: {}", shorten(&lowered(&cause.to_string())))).hint(hint)
    };
    let error = match (&*cause, barred) {
        (_, Some((word, instead))) => Error::new(format!("scripts have no `{word}`")).hint(*instead),
        (ParseErrorType::ExprTooDeep, _) => {
            Error::new(format!("this is nested deeper than the limit of {NESTING_LIMIT}"))
                .hint("move a part of it into a function or a variable")
        }
        (ParseErrorType::LiteralTooLarge(..), _) => too_large(),
        _ if after.starts_with('#') && !after.starts_with("#{") => said("a comment starts with //"),
        _ if after.starts_with("fn ") && before.matches('{').count() > before.matches('}').count() => {
            Error::new("this function starts inside another").hint("look above it for a missing }")
        }
        (ParseErrorType::Reserved(word), _) => {
            Error::new(format!("Rhai keeps the word `{word}` for itself")).hint("choose another name")
        }
        _ if after.starts_with("++") || after.starts_with("--") => said("write x += 1 or x -= 1"),
        (ParseErrorType::AssignmentToInvalidLHS(_), _) => {
            Error::new("this changes what a function gives, which is a copy")
                .hint("change the original, as in list[i].steps -= 1")
        }
        _ if is_dice => Error::new("dice are not written like this").hint("write 2 * d6"),
        _ if after.starts_with(['“', '”', '‘', '’', '\'']) => {
            said("put words in straight double quotes: \"word\"")
        }
        _ if after.starts_with(':') => said("a map starts with #{, as in #{ steps: 3 }"),
        _ if ["and ", "or ", "not "].iter().any(|word| after.starts_with(word)) => {
            said("write && for and, || for or, and ! for not")
        }
        _ => said("look here and just before for a missing ; , or bracket"),
    };
    text.at(error, position)
}

fn lowered(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
