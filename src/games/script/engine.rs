//! Rhai, with no way to files, the clock or the network, and with Sandtable's functions.

use std::sync::{Arc, LazyLock};

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage,
    LogicPackage, Package,
};
use rhai::{Engine, Module, Token};

use super::functions::{self, DIVIDE};
use super::guard::{self, DEPTH_LIMIT, NESTING_LIMIT, SIZE_LIMIT, TEXT_LIMIT, VARIABLE_LIMIT};
use super::{declare, lists, recall};

/// Rhai's words that scripts may not use, each with what to do instead.
pub const BARRED: [(&str, &str); 10] = [
    ("print", "use say(…) to write in the log"),
    ("debug", "use say(…) to write in the log"),
    ("/=", "write x = x / y"),
    ("this", "pass the value in, and give the changed one back"),
    ("try", "test for the case with `if`"),
    ("eval", "write the code out"),
    ("Fn", "call the function by its name"),
    ("curry", "pass the value as an argument"),
    ("call", "call the function by its name"),
    ("private", "leave it out"),
];

/// All in one module, so that a function is found with one look.
static FUNCTIONS: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    ArithmeticPackage::init(&mut module);
    LogicPackage::init(&mut module);
    BasicStringPackage::init(&mut module);
    BasicIteratorPackage::init(&mut module);
    BasicArrayPackage::init(&mut module);
    BasicMapPackage::init(&mut module);
    declare::register(&mut module);
    functions::register(&mut module);
    lists::register(&mut module);
    // Rhai would otherwise search its packages from end to end at each call, which is ten times slower.
    module.register_lazy_functions().build_index();
    module.into()
});

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| engine(DEPTH_LIMIT));

/// A call that is remembered goes through a stand-in and through Rust, which Rhai counts as levels too.
pub static SOLVING_ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = engine(4 * DEPTH_LIMIT);
    // The function shares its stand-in's variables.
    engine.set_max_variables(2 * VARIABLE_LIMIT);
    engine
        .register_custom_syntax([recall::RECALL, "$ident$", "$int$"], false, recall::stand_in)
        .expect("the word is free");
    engine
});

// Rhai marks its hooks as deprecated to say that they may change, which is why its version is pinned.
#[allow(deprecated)]
fn engine(levels: usize) -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(FUNCTIONS.clone())
        .set_fail_on_invalid_map_property(true)
        // The fast ones would go round our checks on comparisons.
        .set_fast_operators(false)
        .set_max_call_levels(levels)
        .set_max_expr_depths(NESTING_LIMIT, NESTING_LIMIT)
        .set_max_variables(VARIABLE_LIMIT)
        // Rhai gives no place for these, so they leave room for our own check to come first.
        .set_max_array_size(2 * SIZE_LIMIT)
        .set_max_map_size(2 * SIZE_LIMIT)
        .set_max_string_size(2 * TEXT_LIMIT)
        .on_progress(guard::on_operation)
        .on_var(guard::on_variable)
        .on_parse_token(
            |token, _, _| if token == Token::Divide { Token::Custom(Box::new(DIVIDE.into())) } else { token },
        );
    BARRED.iter().for_each(|(word, _)| _ = engine.disable_symbol(*word));
    engine
        .register_custom_operator(DIVIDE, Token::Divide.precedence().map_or(1, |rank| rank.get()))
        .expect("the sign is free");
    // As syntax, a line is worded only if somebody is reading.
    engine
        .register_custom_syntax(["say", "(", "$expr$", ")"], false, functions::say)
        .expect("the word is free");
    engine
}
