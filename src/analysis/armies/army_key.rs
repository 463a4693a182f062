//! The key of a scenario that holds an army, and the kinds that can be bought for it.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::prices::{Points, PricedKind};
use crate::game::{
    COUNTER_PREFIX, COUNTERATTACK, InputKind, Labels, Metric, NoProgress, ScriptInterface, SolveBudget,
};
use crate::games::battle;
use crate::input::{Error, Node, Result, argument};
use crate::scenario::{Draft, KeyPath, Loader, Scenario, Setting};
use crate::text::{fold, join, shorten};

pub const BATTLE_SIDES: [&str; 2] = ["attackers", "defenders"];
const BATTLE_UNITS: &str = "units";

/// The most kinds that are bought at once.
const KIND_LIMIT: usize = 100;

pub struct ArmyKey {
    /// Dotted. Errors about the army point at it.
    node: Node,
    pub key: String,
    /// The step of the key that names its side.
    pub side: String,
    pub labels: Arc<Labels>,
    /// `None` for a battle, whose roster checks the kinds.
    script: Option<ScriptArmy>,
}

struct ScriptArmy {
    kinds: Vec<String>,
    most: u64,
    costs: Vec<(String, f64)>,
    /// As the scenario has it.
    present: Value,
}

impl ArmyKey {
    /// With no key typed, it is the army of this side: 0 for the attackers, and 1 for the defenders.
    pub fn read(typed: Option<&Node>, side: usize, draft: &Draft, loader: &dyn Loader) -> Result<Self> {
        match draft.interface(loader)? {
            Some(interface) => Self::of_script(typed, side, &interface),
            None if draft.kind()?.name == battle::KIND.name => Self::of_battle(typed, side),
            None => Err(Error::new("this game has no army to buy")
                .hint("use a battle, or a script that counts each kind of unit")),
        }
    }

    fn of_script(typed: Option<&Node>, side: usize, interface: &ScriptInterface) -> Result<Self> {
        let armies = interface.armies();
        let names = armies.clone().map(|input| input.key.name.as_str()).collect_vec();
        if names.is_empty() {
            let hint = "it needs an input that is a count of each kind";
            return Err(Error::new("this game has no army of several kinds").hint(hint).command_hint(
                format!("{hint}; `sandtable find` gives the least of one number that will do"),
            ));
        }
        let usual =
            interface.sides.as_ref().map(|sides| sides[side].as_str()).filter(|name| names.contains(name));
        let node = match (typed, usual.or(names.get(side).copied().filter(|_| names.len() <= 2))) {
            (Some(typed), _) => typed.clone(),
            (None, Some(name)) => argument(name, "army", name),
            (None, None) => {
                return Err(Error::new("it is unclear which army is meant")
                    .hint(format!("name it: {}", join(&names, "or"))));
            }
        };
        // A wave's army has the name of an input too.
        let mut steps = KeyPath::dotted(node.text()?).steps().iter().map(|step| fold(step)).collect_vec();
        let last_step = steps.pop().unwrap_or_default();
        let input = armies.clone().nth(node.with_text(last_step).word(names)?).expect("it is among them");
        let InputKind::Counts { kinds, allowed, .. } = &input.kind else { unreachable!("it is an army") };
        if *allowed.start() > 0 {
            let error = Error::new(format!(
                "`{}` must have some of every kind, and so cannot be bought freely",
                input.key.name
            ));
            return Err(error.hint("in the script, let its counts start at 0"));
        }
        let key = steps.iter().chain([&input.key.name]).join(".");
        let most = u64::try_from(*allowed.end()).unwrap_or(0);
        let script = ScriptArmy {
            kinds: kinds.clone(),
            most,
            costs: interface.costs.clone(),
            present: input.value.clone(),
        };
        Ok(Self {
            node,
            key,
            side: input.key.name.clone(),
            labels: interface.labels.clone(),
            script: Some(script),
        })
    }

    fn of_battle(typed: Option<&Node>, side: usize) -> Result<Self> {
        let node = typed.cloned().unwrap_or_else(|| argument(BATTLE_SIDES[side], "army", BATTLE_SIDES[side]));
        let steps = KeyPath::dotted(node.text()?).steps().iter().map(|step| fold(step)).collect_vec();
        let regiment = match &steps.iter().map(String::as_str).collect_vec()[..] {
            [side] | [side, BATTLE_UNITS] if BATTLE_SIDES.contains(side) => 0,
            [side, number] | [side, number, BATTLE_UNITS]
                if BATTLE_SIDES.contains(side)
                    && let Ok(number) = number.parse::<usize>() =>
            {
                number
            }
            _ => return Err(node.refusal().hint("name a regiment's units, as in attackers.0.units")),
        };
        let key = format!("{}.{regiment}.{BATTLE_UNITS}", steps[0]);
        Ok(Self { node, key, side: steps[0].clone(), labels: Arc::default(), script: None })
    }

    /// The metric that names the winner of this army's fight, by its side.
    pub fn winner_metric<'a>(&self, metrics: &'a [Metric]) -> Option<&'a Metric> {
        let is_in_a_counterattack = self.key.split_once('.').is_some_and(|(first, _)| first == COUNTERATTACK);
        let mut own =
            metrics.iter().filter(|metric| !is_in_a_counterattack || metric.name.starts_with(COUNTER_PREFIX));
        own.find(|metric| metric.value_of(&self.side).is_some())
    }

    /// The kinds that the script gives a cost, in the order of the army.
    pub fn declared_kinds(&self) -> Vec<PricedKind> {
        let Some(ScriptArmy { kinds, most, costs, .. }) = &self.script else { return Vec::new() };
        let priced = |name: &String| {
            let (_, cost) = costs.iter().rfind(|(kind, _)| kind == name)?;
            Some(PricedKind { name: name.clone(), cost: Points::new(*cost), most: *most })
        };
        kinds.iter().filter_map(priced).collect()
    }

    /// The army's own spelling of a kind, if it may have that.
    pub fn kind_called(&self, typed: &str) -> Option<String> {
        match &self.script {
            Some(ScriptArmy { kinds, .. }) => {
                self.labels.find_kind(typed, kinds).map(|kind| kinds[kind].clone())
            }
            None => Some(fold(typed)),
        }
    }

    pub fn no_such_kind(&self, typed: &Node, kind: &str) -> Error {
        let kinds = self.script.iter().flat_map(|army| &army.kinds).map(String::as_str);
        typed.error(format!("`{}` has no kind `{}`", self.key, shorten(kind))).choices(kind, kinds)
    }

    pub fn priced(&self, name: String, cost: Points) -> PricedKind {
        PricedKind { name, cost, most: self.script.as_ref().map_or(battle::UNIT_LIMIT, |army| army.most) }
    }

    /// Puts an army in place of the one at this key.
    pub fn set<'a>(
        &self,
        draft: &mut Draft,
        army: impl IntoIterator<Item = (&'a str, u64)>,
        loader: &dyn Loader,
    ) -> Result<()> {
        // In a script, a kind that is left out has its least count, which may be below 0.
        let counts = army.into_iter().filter(|&(_, count)| count > 0 || self.script.is_some());
        let value = self.node.with_json(&counts.map(|(kind, count)| (kind.to_owned(), count)).collect());
        draft.set(&Setting { key: self.key.clone(), value }, loader)
    }

    /// Leaves a battle's other regiments out of a draft, and gives the key of this army in that.
    pub fn alone(self, draft: &mut Draft, loader: &dyn Loader) -> Result<Self> {
        if self.script.is_some() {
            return Ok(self);
        }
        let value = self.node.with_json(&json!([{"name": self.side, BATTLE_UNITS: {}}]));
        draft.set(&Setting { key: self.side.clone(), value }, loader)?;
        Ok(Self { key: format!("{}.0.{BATTLE_UNITS}", self.side), ..self })
    }

    /// How many of the dearest kind make an ordinary army.
    pub fn usual_units(&self) -> f64 {
        if self.script.is_some() { 5.0 } else { 1000.0 }
    }

    /// As [`Self::scenario_with`]. A wave's inputs are only checked against each other when it is fought, so that is tried too.
    fn checked_scenario_with<'a>(
        &self,
        draft: &Draft,
        army: impl IntoIterator<Item = (&'a str, u64)>,
        loader: &dyn Loader,
    ) -> Result<Scenario> {
        let scenario = self.scenario_with(draft, army, loader)?;
        if self.script.is_some() && self.key != self.side {
            scenario.game.solve(SolveBudget::Brief, &NoProgress)?;
        }
        Ok(scenario)
    }

    pub fn scenario_with<'a>(
        &self,
        draft: &Draft,
        army: impl IntoIterator<Item = (&'a str, u64)>,
        loader: &dyn Loader,
    ) -> Result<Scenario> {
        let mut draft = draft.clone();
        self.set(&mut draft, army, loader)?;
        draft.build(loader)
    }

    /// A scenario whose army has this kind, or else why there is none: a ship cannot fight on land. It tries one unit
    /// and `many`, each alone and beside one of the `others`, and one more in the present army.
    pub fn scenario_having(
        &self,
        kind: &str,
        many: u64,
        others: &[PricedKind],
        draft: &Draft,
        loader: &dyn Loader,
    ) -> Result<Scenario> {
        let alone = self.checked_scenario_with(draft, [(kind, 1)], loader);
        if !alone.as_ref().is_err_and(Error::is_clash) {
            return alone;
        }
        let present = self.script.iter().filter_map(|army| army.present.as_object()).flatten();
        let with_one_more = present
            .map(|(name, count)| (name.as_str(), count.as_u64().unwrap_or(0) + u64::from(name == kind)));
        let pairs = others
            .iter()
            .filter(|other| other.name != kind)
            .map(|other| vec![(kind, 1), (other.name.as_str(), 1)]);
        let mut armies = [vec![(kind, many.max(1))], with_one_more.collect()].into_iter().chain(pairs);
        armies.find_map(|army| self.checked_scenario_with(draft, army, loader).ok()).map_or(alone, Ok)
    }
}

pub fn check_kind_count(kinds: usize) -> Result<()> {
    if kinds == 0 {
        let hint = "give each kind that may be bought a cost";
        return Err(Error::new("this game does not say what its units cost")
            .hint(hint)
            .command_hint(format!("{hint}, as in --cost infantry=1 --cost cavalry=2.5"))
            .app_field("costs"));
    }
    if kinds > KIND_LIMIT {
        return Err(Error::new(format!("there are more kinds with a cost than the limit of {KIND_LIMIT}"))
            .hint("name fewer"));
    }
    Ok(())
}
