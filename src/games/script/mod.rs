//! Games that users write as Rhai scripts.
//!
//! `syntax` reads a script, `code` compiles it, and `checks` looks for slips. The `machine` runs it, on the values of
//! `runtime` and with the `builtins`, and `solve` gives its exact odds. `choices` plays its sides, and
//! `waves` puts its fights in a row.

mod builtins;
mod checks;
mod choices;
mod code;
mod game;
mod handover;
mod instance;
mod machine;
mod parts;
mod procedure;
mod runtime;
mod solve;
mod syntax;
#[cfg(test)]
mod tests;
mod waves;

use std::sync::{Arc, LazyLock, OnceLock};

use crate::game::procedure::Limits;
use crate::game::{AnyGame, GameKind, ScriptInterface, with_large_stack};
use crate::input::{Error, Node, Result, Source};

/// The key of a scenario that holds its script itself.
pub const KEY: &str = "script";

/// Its keys and its set-up are each script's own, and come through [`Scripts`].
pub static KIND: GameKind = GameKind {
    name: "script",
    rules_file: "",
    numbers: LazyLock::new(Node::empty_table),
    rules_keys: Vec::new,
    keys: LazyLock::new(Vec::new),
    axes: OnceLock::new(),
    set_up: |_, _| Err(Scripts::missing()),
};

type WithScenario<T> = fn(Source, &Node, &[&str], Limits) -> Result<T>;

/// The script engine. A host hands it over, so that the app can load it only when it is needed.
#[derive(Clone, Copy)]
pub struct Scripts {
    set_up: WithScenario<Arc<dyn AnyGame>>,
    interface: WithScenario<ScriptInterface>,
    limits: Limits,
}

impl Default for Scripts {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Scripts {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { set_up: game::set_up, interface: game::interface, limits }
    }

    pub(crate) fn missing() -> Error {
        Error::new("scripts cannot be run here")
    }

    /// The script's game, with the inputs that a scenario gives. That may have the `other_keys` too.
    pub(crate) fn set_up(
        self,
        script: Source,
        scenario: &Node,
        other_keys: &[&str],
    ) -> Result<Arc<dyn AnyGame>> {
        with_large_stack(|| (self.set_up)(script, scenario, other_keys, self.limits))
    }

    /// What the script declares, for a scenario whose inputs need not go together yet.
    pub(crate) fn interface(
        self,
        script: Source,
        scenario: &Node,
        other_keys: &[&str],
    ) -> Result<ScriptInterface> {
        with_large_stack(|| (self.interface)(script, scenario, other_keys, self.limits))
    }
}
