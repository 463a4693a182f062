//! A script as a game: its top is run once, and its four functions for each fight.

use std::sync::Arc;

use itertools::Itertools;
use rhai::{AST, Dynamic, EvalAltResult, Map, Position, Scope};

use super::declare::{DECLARED, Declared};
use super::engine::{ENGINE, SOLVING_ENGINE};
use super::fault::Text;
use super::functions::{TABLE, without_dice};
use super::guard::{CONSTANTS, Constants, SIZE_LIMIT, counting, too_large};
use super::program::{PARTS, Program};
use super::value::{pack, shown, size, unpack};
use super::{doubts, lint, recall};
use crate::game::procedure::{GameInfo, Halt, Limits, Procedure, ProcedureGame, Roller, RuleResult};
use crate::game::{AnyGame, Metric};
use crate::input::{Error, FileKind, Node, Result, Source};
use crate::text::{capital, shorten};

/// The most bytes in a script. Rhai's reader recurses, and counts lines and columns in 16 bits.
const TEXT_LIMIT: usize = 60_000;

struct Script {
    text: Text,
    program: Program,
    /// The same, with each of the author's own functions behind a stand-in that remembers its results.
    solving: Program,
    constants: Constants,
    metrics: Vec<Metric>,
    operations: u64,
}

pub fn set_up(
    script: Source,
    scenario: &Node,
    other_keys: &[&str],
    limits: Limits,
) -> Result<Arc<dyn AnyGame>> {
    if script.text.len() > TEXT_LIMIT {
        return Err(Error::new(format!(
            "{} is over the limit of {} kB for a script",
            script.name,
            TEXT_LIMIT / 1000
        )));
    }
    let name = script.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let title = capital(&FileKind::stem(name).replace(['-', '_'], " "));
    let source = Arc::new(script.normalized());
    let mut text = Text { source, keys: Vec::new(), variables: Vec::new(), functions: Vec::new() };
    let ast = ENGINE.compile(&text.source.text).map_err(|error| text.misreading(error))?;
    lint::survey(&ast, &mut text);
    if let Some((position, error)) = lint::refusal(&ast) {
        return Err(text.at(error, position));
    }

    let taken = other_keys.iter().map(|&key| key.to_owned()).collect();
    let mut declared =
        Declared { info: GameInfo { title, ..GameInfo::default() }, scenario: scenario.clone(), taken };
    let constants = DECLARED.set(&mut declared, || run_top(&ast, &text, limits))?;
    let mut info = declared.info;
    scenario.fields(
        &info
            .inputs
            .iter()
            .map(|input| input.key.name.as_str())
            .chain(other_keys.iter().copied())
            .collect_vec(),
    )?;
    for (name, argument) in PARTS {
        if !text.functions.contains(&(name.to_owned(), usize::from(!argument.is_empty()))) {
            let hint = "every script has start, one_round, is_over and outcome";
            let error = Error::new(format!("the script has no `fn {name}({argument})`"))
                .hint(hint)
                .app_hint(format!("{hint}; “Games” has examples to start from"))
                .command_hint(format!("{hint}; `sandtable new script` shows them"));
            return Err(text.at(error, Position::NONE));
        }
    }
    if info.metrics.is_empty() {
        let error = Error::new("the script declares no metric")
            .hint(r#"add a line at the top such as metric("losses", "Steps lost");"#);
        return Err(text.at(error, Position::START));
    }
    let warn = |(position, advice): (Position, String)| {
        format!(
            "{}:{}:{}: {advice}",
            text.source.name,
            position.line().unwrap_or(1),
            position.position().unwrap_or(1)
        )
    };
    info.warnings = lint::warnings(&ast)
        .into_iter()
        .chain(doubts::all(&ast, &text))
        .sorted()
        .take(20)
        .map(warn)
        .collect();
    let solving = recall::with_stand_ins(
        &SOLVING_ENGINE,
        &ast,
        text.source.text.lines().count(),
        &PARTS.map(|part| part.0),
    );
    let solving = Program::new(&SOLVING_ENGINE, solving.map_err(|error| text.misreading(error))?);
    let (program, metrics) = (Program::new(&ENGINE, ast), info.metrics.clone());
    let rules = Script { text, program, solving, constants, metrics, operations: limits.operations };
    Ok(Arc::new(ProcedureGame { rules, info, limits }))
}

/// A statement at a time, so that a function called from one sees the names before it.
fn run_top(ast: &AST, text: &Text, limits: Limits) -> Result<Constants> {
    let (mut scope, mut constants) = (Scope::new(), Constants::new());
    let run = || {
        for statement in ast.statements() {
            let one = AST::new([statement.clone()], ast.shared_lib().clone());
            let ran = CONSTANTS.set(&constants, || ENGINE.run_ast_with_scope(&mut scope, &one));
            if let Err(Halt::Fault(error)) = ran.map_err(|failure| text.halt(*failure, statement.position()))
            {
                return Err(error);
            }
            constants = scope.iter().map(|(name, _, value)| (name.to_owned(), value)).collect();
        }
        Ok(constants)
    };
    without_dice("the top of the script", || counting(Some(limits.operations), run).0)
}

impl Script {
    fn place_of(&self, part: &str) -> Position {
        self.program
            .ast
            .iter_fn_def()
            .find(|function| function.name == part)
            .map_or(Position::NONE, |function| function.body.start_position())
    }

    fn complaint(&self, part: &str, error: Error) -> Halt {
        self.text.at(error, self.place_of(part)).into()
    }

    fn call(
        &self,
        part: &str,
        fight: Option<&[u8]>,
        table: &mut dyn Roller,
        rolls: bool,
    ) -> RuleResult<Dynamic> {
        let is_solving = table.is_solving();
        let program = if is_solving && rolls { &self.solving } else { &self.program };
        let call = || program.call(part, fight.map(unpack));
        let (result, operations) =
            counting(Some(self.operations), || CONSTANTS.set(&self.constants, || TABLE.set(table, call)));
        table.spend(operations + fight.map_or(0, |fight| fight.len() as u64 / 8))?;
        result.map_err(|failure| match failure.unwrap_inner() {
            // Some fall of the dice goes this deep, but a fight may never meet it.
            EvalAltResult::ErrorStackOverflow(_) if is_solving => Halt::TooLarge,
            _ => self.text.halt(*failure, self.place_of(part)),
        })
    }

    fn state(&self, part: &str, fight: &Dynamic, room: usize) -> RuleResult<Vec<u8>> {
        let mut bytes = Vec::with_capacity(room);
        let error = match pack(fight, &mut bytes) {
            _ if fight.is_unit() => {
                Error::new(format!("`{part}` gives no fight back")).hint("make the fight its last line")
            }
            Err(kind) => Error::new(format!("the fight cannot hold a {}", ENGINE.map_type_name(kind)))
                .hint("keep numbers, words, lists and maps in it"),
            Ok(()) if bytes.len() > SIZE_LIMIT / 8 && size(fight) > SIZE_LIMIT => too_large(),
            Ok(()) => return Ok(bytes),
        };
        Err(self.complaint(part, error))
    }
}

/// A state, and how many keys it has if it is a map. A slip in a key's name makes one more.
type State = (Vec<u8>, Option<usize>);

fn keys(fight: &Dynamic) -> Option<usize> {
    fight.as_map_ref().ok().map(|map| map.len())
}

impl Procedure for Script {
    type State = State;

    fn start(&self, table: &mut dyn Roller) -> RuleResult<State> {
        let fight = self.call("start", None, table, true)?;
        Ok((self.state("start", &fight, 0)?, keys(&fight)))
    }

    fn one_round(&self, (before, count): &State, table: &mut dyn Roller) -> RuleResult<State> {
        let fight = self.call("one_round", Some(before), table, true)?;
        let after = self.state("one_round", &fight, before.len())?;
        if keys(&fight) == *count {
            return Ok((after, *count));
        }
        let [old, new] = [unpack(before), fight].map(|fight| fight.try_cast::<Map>().unwrap_or_default());
        let error = match new.keys().find(|key| !old.contains_key(*key)) {
            Some(key) => Error::new(format!(
                "`one_round` gives the fight a `{}`, which `start` does not",
                shorten(key)
            ))
            .choices(key, old.keys().map(|key| key.as_str())),
            None => Error::new("`one_round` gives back something other than the whole fight")
                .hint("make the fight its last line"),
        };
        Err(self.complaint("one_round", error))
    }

    fn is_over(&self, (fight, _): &State, table: &mut dyn Roller) -> RuleResult<bool> {
        let answer = without_dice("`is_over`", || self.call("is_over", Some(fight), table, false))?;
        answer.as_bool().map_err(|_| {
            self.complaint(
                "is_over",
                Error::new("`is_over` gives neither true nor false")
                    .hint("end it with a test, such as fight.steps <= 0"),
            )
        })
    }

    fn outcome(&self, (fight, _): &State, table: &mut dyn Roller) -> RuleResult<Vec<i64>> {
        let outcome = without_dice("`outcome`", || self.call("outcome", Some(fight), table, false))?;
        values(&self.metrics, outcome).map_err(|error| self.complaint("outcome", error))
    }

    fn endless_error(&self, (fight, _): &State, cause: String) -> Error {
        let fight = unpack(fight).to_string();
        self.text.at(
            Error::new(format!("{cause}: it stands at {}", &fight[..fight.floor_char_boundary(300)])),
            self.place_of("is_over"),
        )
    }
}

fn values(metrics: &[Metric], outcome: Dynamic) -> Result<Vec<i64>> {
    /// Beyond this a float no longer holds every whole number, and means would be wrong.
    const LIMIT: f64 = 1e15;
    let names = || metrics.iter().map(|metric| metric.name.as_str());
    let example = || format!("end it with #{{ {} }}", names().map(|name| format!("{name}: …")).join(", "));
    let outcome = outcome
        .try_cast::<Map>()
        .ok_or_else(|| Error::new("`outcome` gives no map of the metrics").hint(example()))?;
    if let Some(key) = outcome.keys().find(|key| !names().contains(&key.as_str())) {
        return Err(Error::new(format!("`outcome` gives `{}`, which is no metric", shorten(key)))
            .choices(key, names()));
    }
    let value = |metric: &Metric| {
        let given = outcome
            .get(metric.name.as_str())
            .ok_or_else(|| Error::new(format!("`outcome` gives no `{}`", metric.name)).hint(example()))?;
        let misfit =
            || Error::new(format!("`outcome` gives {} for `{}`", shorten(&shown(given)), metric.name));
        if metric.is_number() {
            let number = given
                .as_float()
                .or(given.as_int().or(given.as_bool().map(i64::from)).map(|whole| whole as f64));
            let whole = number.ok().filter(|number| number.fract() == 0.0 && number.abs() <= LIMIT);
            return whole.map(|whole| whole as i64).ok_or_else(|| misfit().hint("give a whole number of up to 15 digits, with round_down(…) if need be; or list the metric's words"));
        }
        let word = given
            .as_bool()
            .map_or_else(|_| given.to_string(), |is_so| if is_so { "yes" } else { "no" }.to_owned());
        let found = metric.words.iter().position(|other| *other == word);
        found
            .map(|place| place as i64)
            .ok_or_else(|| misfit().choices(&word, metric.words.iter().map(String::as_str)))
    };
    metrics.iter().map(value).collect()
}
