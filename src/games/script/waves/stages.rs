//! Sets up each fight in a row, from the one before it and its survivors.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use serde_json::Value as Json;

use super::plan::Plan;
use crate::game::procedure::{Procedure, ProcedureGame, ProcedureState};
use crate::game::{COUNTERATTACK, Describe, Game, Metric, MetricRole, ScriptInput, ScriptInterface};
use crate::games::script::choices::ScriptWithChoices;
use crate::games::script::handover::{Handovers, Successor};
use crate::games::script::instance::{Instance, ParsedScript};
use crate::games::script::parts::NEXT_WAVE;
use crate::games::script::syntax::ScriptText;
use crate::input::{Error, Node, Result};
use crate::text::shorten;

/// How many fights are kept set up for the trials. One with choices holds all of its best play.
const FIGHTS_KEPT: usize = 2000;
const FIGHTS_WITH_CHOICES_KEPT: usize = 100;

pub type FightState = ProcedureState<<ScriptWithChoices as Procedure>::State>;

/// One stage, with its inputs.
pub struct Fight {
    pub stage: usize,
    /// Its last metric is the number of a handover.
    pub game: ProcedureGame<ScriptWithChoices>,
    /// Where each of the first fight's metrics is among its own.
    metric_places: Vec<usize>,
    handovers: Arc<Handovers>,
    scenario: Node,
    text: ScriptText,
}

/// What a fight is set up from.
#[derive(Clone)]
pub struct FightSetup {
    pub stage: usize,
    scenario: Node,
    /// It is the same for set-ups that give the same fight.
    pub key: String,
}

pub struct Stages {
    pub script: ParsedScript,
    pub plan: Plan,
    /// Those of the first fight.
    metrics: Vec<Metric>,
    kept: Mutex<HashMap<String, Arc<Fight>>>,
}

impl Fight {
    pub fn outcome(&self, position: &FightState) -> Vec<i64> {
        let mut outcome = vec![0; self.game.metrics().len()];
        self.game.outcome(position, &mut outcome);
        outcome
    }

    /// From one of its outcomes, the values of the first fight's metrics.
    pub fn results(&self, outcome: &[i64]) -> impl Iterator<Item = i64> {
        self.metric_places.iter().map(|&place| outcome[place])
    }

    fn interface(&self) -> &ScriptInterface {
        self.game.interface().expect("a script has one")
    }
}

impl Stages {
    pub fn new(script: ParsedScript, plan: Plan, metrics: Vec<Metric>) -> Self {
        Self { script, plan, metrics, kept: Mutex::default() }
    }

    /// A script's metrics may depend on its inputs.
    fn metric_places(&self, stage: usize, own: &[Metric]) -> Result<Vec<usize>> {
        let place = |metric: &Metric| {
            own.iter().position(|own| own.name == metric.name && own.words == metric.words).ok_or_else(|| {
                let cause = format!(
                    "{} does not have the first fight's metric `{}`",
                    self.plan.name(stage),
                    metric.name
                );
                self.plan
                    .given(stage)
                    .error(cause)
                    .hint("give both fights the same value for the input that it depends on")
            })
        };
        self.metrics.iter().map(place).collect()
    }

    pub fn fight_of(
        &self,
        stage: usize,
        Instance { mut script, mut info, scenario, .. }: Instance,
    ) -> Result<Arc<Fight>> {
        let plan = &self.plan;
        let has_next_wave = stage + 1 < plan.len() && stage + 1 != plan.counterattack;
        let has_counterattack = plan.has_counterattack() && stage < plan.counterattack;
        let candidates =
            [(has_next_wave, stage + 1, NEXT_WAVE), (has_counterattack, plan.counterattack, COUNTERATTACK)];
        let mut successors = Vec::new();
        for (_, stage, name) in candidates.into_iter().filter(|&(may_come, ..)| may_come) {
            let function = script.source.tree.function(name, 1).ok_or_else(|| {
                let error = plan.given(stage).error(format!("the script has no `fn {name}(fight)`"));
                error.hint("give it one that says who survives a fight")
            })?;
            successors.push(Successor { stage, function, at: script.source.tree.functions[function].at });
        }
        let (handovers, text) = (Arc::new(Handovers::new(successors)), script.source.text.clone());
        script.parts.handovers = Some(handovers.clone());
        let metric_places = self.metric_places(stage, &info.metrics)?;
        info.metrics.push(Metric::number("handover", "", "", MetricRole::Omitted));
        let scenario = scenario.without(&info.interface.sequels).without(&[crate::games::script::KEY]);
        let limits = self.script.limits;
        let game = ProcedureGame::new(ScriptWithChoices::new(script, &info, limits)?, info, limits);
        Ok(Arc::new(Fight { stage, game, metric_places, handovers, scenario, text }))
    }

    pub fn fight(&self, setup: &FightSetup) -> Result<Arc<Fight>> {
        let instance = self.script.instance(&setup.scenario, false);
        self.fight_of(
            setup.stage,
            instance.map_err(|error| error.about(&format!("in {}", self.plan.name(setup.stage))))?,
        )
    }

    pub fn cached_fight(&self, setup: &FightSetup) -> Result<Arc<Fight>> {
        let kept = || self.kept.lock().expect("no panic can happen under this lock");
        if let Some(fight) = kept().get(&setup.key) {
            return Ok(fight.clone());
        }
        let (fight, mut kept) = (self.fight(setup)?, kept());
        if kept.len() >= if fight.game.players().is_empty() { FIGHTS_KEPT } else { FIGHTS_WITH_CHOICES_KEPT }
        {
            kept.clear();
        }
        kept.insert(setup.key.clone(), fight.clone());
        Ok(fight)
    }

    /// What follows a fight that has this outcome. Its inputs are those of that fight, then what the script hands
    /// over, and then what the scenario gives. An army that is in both of those is their sum.
    pub fn after(&self, fight: &Fight, outcome: &[i64]) -> Result<Option<FightSetup>> {
        let Some((successor, handed)) = fight.handovers.get(outcome[outcome.len() - 1]) else {
            return Ok(None);
        };
        let (given, interface) = (self.plan.given(successor.stage), fight.interface());
        let in_the_script = |error: Error| fight.text.at(error.without_place(), successor.at);
        let mut scenario = fight.scenario.with_entries(&Node::from_json("", "", &handed)).with_entries(given);
        for (name, value) in handed.as_object().into_iter().flatten() {
            let input = interface.input(name).ok_or_else(|| {
                let error = Error::new(format!("this function gives `{}`, which is no input", shorten(name)));
                in_the_script(
                    error.choices(name, interface.inputs.iter().map(|input| input.key.name.as_str())),
                )
            })?;
            let survivors = input.with_value(&Node::from_json(name, name, value)).map_err(in_the_script)?;
            let can_be_joined = interface.is_a_side(input) || !input.kind.unit_kinds().is_empty();
            if let Some(more) = given.entry(name).filter(|_| can_be_joined) {
                scenario.set(std::slice::from_ref(name), &joined(&survivors, more)?, &[])?;
            }
        }
        let key = format!("{} {}", successor.stage, scenario.to_json());
        Ok(Some(FightSetup { stage: successor.stage, scenario, key }))
    }
}

/// The survivors and those who join them, in the place where those are given.
fn joined(survivors: &ScriptInput, more: &Node) -> Result<Node> {
    fn sum(one: &Json, other: &Json) -> Json {
        match (one, one.as_i64().zip(other.as_i64())) {
            (Json::Object(counts), _) => {
                counts.iter().map(|(kind, count)| (kind.clone(), sum(count, &other[kind]))).collect()
            }
            (_, Some((one, other))) => one.saturating_add(other).into(),
            _ => (one.as_f64().unwrap_or(0.0) + other.as_f64().unwrap_or(0.0)).into(),
        }
    }
    Ok(more.with_json(&sum(&survivors.with_value(more)?.value, &survivors.value)))
}
