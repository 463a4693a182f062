//! A script as a game: its top is run once, and its four functions for each fight.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::builtins::declarations::Declared;
use super::code::{Code, Purpose, Source, generate};
use super::machine::{Machine, Surroundings};
use super::parts::{Part, Parts};
use super::runtime::{Fault, PortableValue, Ran, Value};
use super::syntax::{Position, ScriptText, lower, parse};
use super::{checks, solve};
use crate::game::procedure::{GameInfo, Limits, Procedure, ProcedureGame, RandomRoller, Runner, SolveTerms};
use crate::game::{AnyGame, Solution};
use crate::input::{self, Error, FileKind, Node, Result};
use crate::text::{capital, thousands};

/// The most bytes in a script. Rhai's parser recurses, and counts lines and columns in 16 bits.
const SCRIPT_BYTES: usize = 60_000;

/// The most letters in all the texts of one name of the top. The compiler goes through them wherever it is used.
const GLOBAL_LETTERS: usize = 100_000;

/// The texts and pools that a run of fights has made are dropped when they take this much memory.
const STORE_BYTES: usize = 4 << 20;

struct Script {
    source: Source,
    parts: Parts,
    sampling: OnceLock<Code>,
    logging: OnceLock<Code>,
    /// The most operations in a round.
    allowance: u64,
}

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
    let mut source = Source { tree, text, globals: Vec::new(), metrics: Vec::new() };

    let taken = other_keys.iter().map(|&key| key.to_owned()).collect();
    let mut declared =
        Declared { info: GameInfo { title, ..GameInfo::default() }, scenario: scenario.clone(), taken };
    source.globals = run_top(&source, &mut declared, limits)?;
    let mut info = declared.info;
    source.metrics.clone_from(&info.metrics);
    let inputs = info.inputs.iter().map(|input| input.key.name.as_str());
    scenario.fields(&inputs.chain(other_keys.iter().copied()).collect_vec())?;

    let parts = Parts::of(&source.tree, &info.metrics, &source.text)?;
    let (code, statements) = generate(&source, Purpose::Checks);
    checks::check(&source, &info.inputs, &code, &statements)?;
    info.warnings = checks::warnings(&source);
    let rules = Script {
        source,
        parts,
        sampling: OnceLock::new(),
        logging: OnceLock::new(),
        allowance: limits.operations,
    };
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

impl Procedure for Script {
    type State = PortableValue;

    fn runner(&self, has_log: bool) -> impl Runner<State = PortableValue> {
        let (code, purpose) =
            if has_log { (&self.logging, Purpose::Log) } else { (&self.sampling, Purpose::Sampling) };
        let code = code.get_or_init(|| generate(&self.source, purpose).0);
        ScriptRunner { script: self, machine: Machine::new(code, self.allowance) }
    }

    fn solve(&self, from: Option<&PortableValue>, terms: &SolveTerms) -> Result<Solution> {
        let solve = |has_shortcuts| {
            let (code, _) = generate(&self.source, Purpose::Solve { has_shortcuts });
            solve::solve(&code, &self.parts, from, terms)
        };
        // A fault may come from a shortcut that does not suit the script. A true one comes again without them.
        solve(true).or_else(|_| solve(false))
    }
}

struct ScriptRunner<'a> {
    script: &'a Script,
    machine: Machine<'a>,
}

impl ScriptRunner<'_> {
    #[inline(always)]
    fn with_dice(&mut self, part: Part, fight: Value, roller: &mut RandomRoller) -> Ran<Value> {
        let surroundings = &mut Surroundings { roller: Some(roller), dice_barred_in: None, declared: None };
        self.machine.call(self.script.parts.function(part), fight, surroundings)
    }
}

impl Runner for ScriptRunner<'_> {
    type State = PortableValue;
    type Fight = Value;
    type Fault = Fault;

    fn start(&mut self, roller: &mut RandomRoller) -> Ran<Value> {
        let fight = self.with_dice(Part::Start, Value::Nothing, roller)?;
        self.script.parts.check_start(&fight, &self.machine)?;
        Ok(fight)
    }

    #[inline(always)]
    fn one_round(&mut self, fight: Value, roller: &mut RandomRoller) -> Ran<Value> {
        let key_count = Parts::key_count(&fight);
        let fight = self.with_dice(Part::OneRound, fight, roller)?;
        self.script.parts.check_round(&fight, key_count, &self.machine).map(|()| fight)
    }

    #[inline(always)]
    fn is_over(&mut self, fight: &Value, roller: &mut RandomRoller) -> Ran<bool> {
        self.script.parts.is_over(fight, &mut self.machine, Some(roller))
    }

    fn outcome(&mut self, fight: &Value, roller: &mut RandomRoller) -> Ran<Vec<i64>> {
        self.script.parts.outcome(fight, &mut self.machine, Some(roller))
    }

    fn reset(&mut self) {
        if self.machine.store.bytes > STORE_BYTES {
            self.machine = Machine::new(self.machine.code, self.script.allowance);
        }
        self.machine.store.operations = 0;
    }

    fn operations(&self) -> u64 {
        self.machine.store.operations
    }

    fn save(&self, fight: &Value) -> PortableValue {
        PortableValue::of(fight, &self.machine.store)
    }

    fn load(&mut self, state: &PortableValue) -> Value {
        state.to_value(&mut self.machine.store).expect("it was within the limits when it was saved")
    }

    fn endless_error(&self, fight: &Value, cause: String) -> Error {
        self.script.parts.endless_error(fight, cause, &self.machine)
    }
}
