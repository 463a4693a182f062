//! Makes a game of a script, with the inputs that a scenario gives.

use std::sync::Arc;

use super::choices::ScriptWithChoices;
use super::instance::{Instance, ParsedScript};
use super::waves::Waves;
use crate::game::procedure::{Limits, ProcedureGame};
use crate::game::{AnyGame, ScriptInterface};
use crate::input::{self, Node, Result};

pub fn set_up(
    script: input::Source,
    scenario: &Node,
    other_keys: &[&str],
    limits: Limits,
) -> Result<Arc<dyn AnyGame>> {
    let parsed = ParsedScript::read(script, other_keys, limits)?;
    let instance = parsed.instance(scenario, true)?;
    if Waves::are_asked_for(&instance.scenario, &instance.info.interface) {
        return Ok(Arc::new(Waves::new(parsed, instance)?));
    }
    let Instance { script, info, has_choices, .. } = instance;
    Ok(match has_choices {
        true => Arc::new(ProcedureGame::new(ScriptWithChoices::new(script, &info, limits)?, info, limits)),
        false => Arc::new(ProcedureGame::new(script, info, limits)),
    })
}

/// What the script declares. The scenario's inputs need not go together yet.
pub fn interface(
    script: input::Source,
    scenario: &Node,
    other_keys: &[&str],
    limits: Limits,
) -> Result<ScriptInterface> {
    let (declared, ran) = ParsedScript::read(script, other_keys, limits)?.run_top(scenario, true);
    ran.map(|_| declared.info.interface)
}
