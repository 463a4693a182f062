//! Makes a game of a script: runs its top, and checks it.

use std::sync::Arc;

use itertools::Itertools;

use super::builtins::declarations::Declared;
use super::checks;
use super::choices::{self, ScriptWithChoices};
use super::code::{ChoiceSite, Purpose, Source, generate};
use super::machine::{Machine, Surroundings};
use super::parts::Parts;
use super::procedure::Script;
use super::runtime::{Fault, PortableValue, Value};
use super::syntax::{Position, ScriptText, lower, parse};
use crate::game::procedure::{GameInfo, Limits, ProcedureGame};
use crate::game::{AIMS, AnyGame, PLAY_BY, Player};
use crate::input::{self, Error, FileKind, Node, Result};
use crate::text::{capital, thousands};

/// The most bytes in a script. Rhai's parser recurses, and counts lines and columns in 16 bits.
const SCRIPT_BYTES: usize = 60_000;

/// The most letters in all the texts of one name of the top. The compiler goes through them wherever it is used.
const GLOBAL_LETTERS: usize = 100_000;

pub fn set_up(
    script: input::Source,
    scenario: &Node,
    other_keys: &[&str],
    limits: Limits,
) -> Result<Arc<dyn AnyGame>> {
    if script.text.len() > SCRIPT_BYTES {
        let limit = SCRIPT_BYTES / 1000;
        return Err(Error::new(format!("{} is over the limit of {limit} kB for a script", script.name)));
    }
    let name = script.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let title = capital(&FileKind::stem(name).replace(['-', '_'], " "));
    let text = ScriptText(Arc::new(script.normalized()));
    let tree = lower(&parse(&text)?, &text)?;
    let mut source = Source {
        tree,
        text,
        globals: Vec::new(),
        metrics: Vec::new(),
        choice_sites: Vec::new(),
        deciding_sides: Vec::new(),
    };

    let taken = other_keys.iter().map(|&key| key.to_owned()).collect();
    let mut declared = Declared {
        info: GameInfo { title, ..GameInfo::default() },
        scenario: scenario.clone(),
        taken,
        aims: Vec::new(),
    };
    source.globals = run_top(&source, &mut declared, limits)?;
    let Declared { mut info, aims, .. } = declared;
    source.metrics.clone_from(&info.metrics);
    source.choice_sites = ChoiceSite::all_in(&source);
    let inputs = info.inputs.iter().map(|input| input.key.name.as_str()).collect_vec();
    // A script's own input wins over a key of ours.
    let own_entry = |key: &str| scenario.entry(key).filter(|_| !inputs.contains(&key));
    let (given_aims, cards) = (own_entry(AIMS), own_entry(PLAY_BY));
    let has_sides = !source.choice_sites.is_empty() || given_aims.or(cards).is_some();
    let side_keys = [AIMS, PLAY_BY].into_iter().filter(|key| has_sides && !inputs.contains(key));
    scenario.fields(&inputs.iter().chain(other_keys).copied().chain(side_keys).collect_vec())?;

    let parts = Parts::of(&source.tree, &info.metrics, &source.text)?;
    let (code, statements) = generate(&source, Purpose::Checks);
    checks::check(&source, &info.inputs, &code, &statements)?;
    info.warnings = checks::warnings(&source);
    info.players = choices::players(&source, &aims, given_aims, cards)?;
    if source.choice_sites.is_empty() {
        return Ok(Arc::new(ProcedureGame::new(Script::new(source, parts, limits.operations), info, limits)));
    }
    let decides = |player: &&Player| player.aim.is_some() || player.card.is_some();
    source.deciding_sides = info.players.iter().filter(decides).map(|player| player.side.clone()).collect();
    let rules = ScriptWithChoices::new(Script::new(source, parts, limits.operations), &info, limits)?;
    Ok(Arc::new(ProcedureGame::new(rules, info, limits)))
}

/// Gives the values of the names that the top declares.
fn run_top(source: &Source, declared: &mut Declared, limits: Limits) -> Result<Vec<PortableValue>> {
    let (code, _) = generate(source, Purpose::Top);
    let mut machine = Machine::new(&code, limits.operations);
    let surroundings =
        &mut Surroundings { declared: Some(declared), ..Surroundings::without_dice("the top of the script") };
    machine.call(code.functions.len() - 1, Value::Nothing, surroundings).map_err(Fault::into_error)?;
    let globals = code
        .globals
        .iter()
        .map(|&global| PortableValue::of(machine.value(global), &machine.store))
        .collect_vec();
    if let Some(large) = globals.iter().position(|value| value.letters() > GLOBAL_LETTERS) {
        let cause = format!(
            "`{}` is over the limit of {} letters in all",
            source.tree.globals[large],
            thousands(GLOBAL_LETTERS as u64)
        );
        return Err(source.text.at(Error::new(cause), Position::START));
    }
    Ok(globals)
}
