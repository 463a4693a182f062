//! Reads a script once, and then for any scenario runs its top and checks it.

use std::sync::Arc;

use itertools::Itertools;

use super::builtins::declarations::Declared;
use super::code::{ChoiceSite, Purpose, Source, generate};
use super::machine::{Machine, Surroundings};
use super::parts::{Parts, SEQUELS};
use super::procedure::Script;
use super::runtime::{Fault, PortableValue, Value};
use super::syntax::tree::{Expression, Kind, Tree};
use super::syntax::{Position, ScriptText, lower, parse};
use super::{checks, choices};
use crate::game::procedure::{GameInfo, Limits};
use crate::game::{AIMS, PLAY_BY, Player};
use crate::input::{self, Error, FileKind, Node, Result};
use crate::text::{capital, thousands};

/// The most bytes in a script. Rhai's parser recurses, and counts lines and columns in 16 bits.
const SCRIPT_BYTES: usize = 60_000;

/// The most letters in all the texts of one name of the top. The compiler goes through them wherever it is used.
const GLOBAL_LETTERS: usize = 100_000;

/// Inputs with these names are the sides, unless the script names others.
const USUAL_SIDES: [&str; 2] = ["attackers", "defenders"];

pub struct ParsedScript {
    tree: Arc<Tree>,
    text: ScriptText,
    /// From its file's name.
    title: String,
    /// What its scenarios may have beside its inputs.
    other_keys: Vec<String>,
    pub limits: Limits,
}

/// A script with its inputs, which has passed every check.
pub struct Instance {
    pub script: Script,
    pub info: GameInfo,
    /// Whether a fight may come to a choice.
    pub has_choices: bool,
    pub summed_metrics: Vec<String>,
    /// With any inputs that turn its choices on.
    pub scenario: Node,
}

impl ParsedScript {
    pub fn read(script: input::Source, other_keys: &[&str], limits: Limits) -> Result<Self> {
        if script.text.len() > SCRIPT_BYTES {
            let limit = SCRIPT_BYTES / 1000;
            return Err(Error::new(format!("{} is over the limit of {limit} kB for a script", script.name)));
        }
        let name = script.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let title = capital(&FileKind::stem(name).replace(['-', '_'], " "));
        let text = ScriptText(Arc::new(script.normalized()));
        let tree = Arc::new(lower(&parse(&text)?, &text)?);
        Ok(Self {
            tree,
            text,
            title,
            other_keys: other_keys.iter().map(|&key| key.to_owned()).collect(),
            limits,
        })
    }

    fn source(&self) -> Source {
        Source {
            tree: self.tree.clone(),
            text: self.text.clone(),
            globals: Vec::new(),
            metrics: Vec::new(),
            labels: Arc::default(),
            choice_sites: Vec::new(),
            deciding_sides: Vec::new(),
        }
    }

    /// What the top declares before any fault, and the values of its names.
    pub fn run_top(&self, scenario: &Node, is_first_fight: bool) -> (Declared, Result<Vec<PortableValue>>) {
        let mut declared =
            Declared::new(self.title.clone(), scenario, self.other_keys.clone(), is_first_fight);
        let (code, _) = generate(&self.source(), Purpose::Top);
        let mut machine = Machine::new(&code, self.limits.operations);
        let surroundings = &mut Surroundings {
            declared: Some(&mut declared),
            ..Surroundings::without_dice("the top of the script")
        };
        let ran =
            machine.call(code.functions.len() - 1, Value::Nothing, surroundings).map_err(Fault::into_error);
        let value = |&global| PortableValue::of(machine.value(global), &machine.store);
        let globals = ran.and_then(|_| self.within_limit(code.globals.iter().map(value).collect()));
        self.complete(&mut declared.info);
        (declared, globals)
    }

    fn within_limit(&self, globals: Vec<PortableValue>) -> Result<Vec<PortableValue>> {
        let Some(large) = globals.iter().position(|value| value.letters() > GLOBAL_LETTERS) else {
            return Ok(globals);
        };
        let limit = thousands(GLOBAL_LETTERS as u64);
        let cause = format!("`{}` is over the limit of {limit} letters in all", self.tree.globals[large]);
        Err(self.text.at(Error::new(cause), Position::START))
    }

    /// Adds what follows from the declarations as a whole.
    fn complete(&self, GameInfo { interface, metrics, .. }: &mut GameInfo) {
        let can_be_a_side =
            |name: &&str| interface.input(name).is_some_and(|input| input.kind.can_be_a_side());
        if interface.sides.is_none() && USUAL_SIDES.iter().all(can_be_a_side) {
            interface.sides = Some(USUAL_SIDES.map(str::to_owned));
        }
        let sequels = SEQUELS
            .iter()
            .filter(|(key, function)| self.hands_over(function) && interface.input(key).is_none());
        interface.sequels = sequels.map(|&(key, _)| key).collect();
        for metric in metrics.iter_mut().filter(|metric| interface.labels.has(&metric.name)) {
            metric.prose = interface.labels.singular(&metric.name);
            metric.heading = capital(&metric.prose);
        }
    }

    /// Whether the script has this one of the [`SEQUELS`]. A function of that name which its rules call is only a part of those.
    fn hands_over(&self, name: &str) -> bool {
        let Some(function) = self.tree.function(name, 1) else { return false };
        let is_the_call = |part: &Expression| matches!(part.kind, Kind::Call(called) if called == function);
        let mut rules =
            self.tree.own_functions().filter(|own| SEQUELS.iter().all(|&(_, sequel)| own.name != sequel));
        !rules.any(|rule| rule.body.any(&is_the_call))
    }

    pub fn instance(&self, scenario: &Node, is_first_fight: bool) -> Result<Instance> {
        let (Declared { mut info, aims, refusal, summed_metrics, .. }, globals) =
            self.run_top(scenario, is_first_fight);
        let globals = globals.map_err(|error| refusal.clone().unwrap_or(error))?;
        let mut source = Source {
            globals,
            metrics: info.metrics.clone(),
            labels: info.interface.labels.clone(),
            ..self.source()
        };
        source.choice_sites = ChoiceSite::all_in(&source, info.interface.advice_inputs.is_some());

        // A script's own input wins over a key of ours.
        let own_entry = |key: &str| scenario.entry(key).filter(|_| info.interface.input(key).is_none());
        let (given_aims, cards) = (own_entry(AIMS), own_entry(PLAY_BY));
        let has_choices = source.choice_sites.iter().any(|site| site.is_reachable);
        let wants_choices = is_first_fight && !has_choices && given_aims.or(cards).is_some();
        if let Some(inputs) = info.interface.advice_inputs.as_ref().filter(|_| wants_choices) {
            let with_choices = scenario.with_entries(&Node::from_json("", "", inputs));
            if with_choices != *scenario {
                return self.instance(&with_choices, is_first_fight);
            }
        }
        self.check_keys(scenario, &info, !source.choice_sites.is_empty() || given_aims.or(cards).is_some())?;
        refusal.map_or(Ok(()), Err)?;

        let parts = Parts::of(&source.tree, &info.metrics, &source.text)?;
        let (code, statements) = generate(&source, Purpose::Checks);
        checks::check(&source, &info.interface.inputs, &code, &statements)?;
        info.warnings = checks::warnings(&source);
        info.players = choices::players(&source, &aims, given_aims, cards)?;
        if is_first_fight && info.interface.advice_inputs.is_some() {
            // This refuses an aim or a card for a side whose choices are off.
            Player::read_all(&mut info.players, given_aims, cards, &info.metrics)?;
        }
        let decides = |player: &&Player| player.aim.is_some() || player.card.is_some();
        source.deciding_sides =
            info.players.iter().filter(decides).map(|player| player.side.clone()).collect();
        let script = Script::new(source, parts, self.limits.operations);
        Ok(Instance { script, info, has_choices, summed_metrics, scenario: scenario.clone() })
    }

    fn check_keys(
        &self,
        scenario: &Node,
        GameInfo { interface, .. }: &GameInfo,
        has_sides: bool,
    ) -> Result<()> {
        let inputs = interface.inputs.iter().map(|input| input.key.name.as_str());
        let side_keys = [AIMS, PLAY_BY].into_iter().filter(|_| has_sides);
        let others = self
            .other_keys
            .iter()
            .map(String::as_str)
            .chain(side_keys)
            .chain(interface.sequels.iter().copied());
        let keys = inputs.chain(others).unique().collect_vec();
        for (key, function) in SEQUELS {
            if let Some(entry) = scenario.entry(key).filter(|_| !keys.contains(&key)) {
                return Err(entry
                    .key_error(format!(
                        "this game has no `{key}`, since its script does not say who survives a fight"
                    ))
                    .hint(format!(
                        "give the script a function such as fn {function}(fight) {{ #{{ defenders: … }} }}"
                    )));
            }
        }
        scenario.fields(&keys).map(drop)
    }
}
