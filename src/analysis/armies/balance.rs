//! Every kind of unit against every other at equal points, and the costs that would make that fair.

use std::sync::Arc;

use itertools::Itertools;

use super::army_key::{ArmyKey, check_kind_count};
use super::duels::{Chances, Duel, Duels};
use super::fair_costs::{FairCost, FairCosts, kinds_that_win, score_of};
use super::prices::{Points, PricedKind, typed_costs};
use super::scoring::Scorer;
use crate::game::{Aim, Labels, Metric};
use crate::input::{Error, Node, Result};
use crate::odds::Sampler;
use crate::scenario::{Draft, Loader};
use crate::text::capital;

/// The most kinds in a grid.
const KIND_LIMIT: usize = 24;

/// All is as it was typed.
#[derive(Default)]
pub struct BalanceRequest {
    /// The keys of the attacking and the defending army, if they are not the game's sides.
    pub armies: [Option<Node>; 2],
    pub points: Option<Node>,
    /// What counts as a success for the attackers, if it is not to be the winner.
    pub aim: Option<Node>,
    /// Each is `KIND=N`, in place of the game's cost for that kind.
    pub costs: Vec<Node>,
    /// If there are none, it is all that have a cost and can be in the scenario's fight.
    pub kinds: Vec<Node>,
}

pub struct Balance {
    pub game: String,
    pub title: String,
    pub points: Points,
    /// What the figures are, as a noun.
    pub wording: String,
    pub labels: Arc<Labels>,
    pub kinds: Vec<KindBalance>,
    pub chances: Chances,
    /// The same at the fair costs.
    pub fair_chances: Chances,
    /// Whether those bring every score to a half, of the kinds that have one.
    pub is_settled: bool,
    pub is_exact: bool,
    /// The widest margin of error of any chance.
    pub margin: f64,
    pub seed: u64,
}

pub struct KindBalance {
    pub name: String,
    pub cost: Points,
    /// Its mean chance of success against the other kinds that ever win, in both roles. There is none if it meets none.
    pub score: Option<f64>,
    pub fair_cost: FairCost,
}

impl Balance {
    pub fn find(
        draft: &Draft,
        loader: &dyn Loader,
        request: &BalanceRequest,
        sampler: Sampler,
    ) -> Result<Self> {
        let [attackers, defenders] =
            [0, 1].map(|side| ArmyKey::read(request.armies[side].as_ref(), side, draft, loader));
        let mut draft = draft.clone();
        let keys = [attackers?.alone(&mut draft, loader)?, defenders?.alone(&mut draft, loader)?];
        if keys[0].key == keys[1].key {
            return Err(Error::new(format!("`{}` cannot fight itself", keys[0].key))
                .hint("name two different armies"));
        }
        let (kinds, roles): (Vec<_>, Vec<_>) =
            kinds_to_compare(&keys, request, &draft, loader)?.into_iter().unzip();
        let points = read_points(request.points.as_ref(), &kinds, keys[0].usual_units())?;

        let scenario_of = |duel: Duel| {
            let mut draft = draft.clone();
            for (role, (key, (kind, count))) in keys.iter().zip(duel).enumerate() {
                let Some(name) = key.kind_called(&kinds[kind].name).filter(|_| roles[kind][role]) else {
                    return Ok(None);
                };
                key.set(&mut draft, [(name.as_str(), count)], loader)?;
            }
            draft
                .build(loader)
                .map(Some)
                .or_else(|error| if error.is_clash() { Ok(None) } else { Err(error) })
        };
        let first_duels = (0..kinds.len())
            .permutations(2)
            .map(|pair| [0, 1].map(|side| (pair[side], points.buy(kinds[pair[side]].cost))));
        let example = first_duels.map(scenario_of).find_map(Result::transpose).unwrap_or_else(|| {
            Err(Error::new("no two of these kinds can meet in this fight")
                .hint("name other kinds, or change the scenario"))
        })?;
        let (_, wording) = success(request.aim.as_ref(), &keys, example.game.metrics())?;
        let score = |duel: Duel, scorer: Scorer| match scenario_of(duel)? {
            Some(scenario) => scorer
                .score(&*scenario.game, &success(request.aim.as_ref(), &keys, scenario.game.metrics())?.0),
            None => Ok(None),
        };

        let mut duels = Duels::new(&score, sampler.seed, sampler.progress);
        let chances =
            duels.chances(&kinds.iter().map(|kind| points.value() / kind.cost.value()).collect_vec())?;
        let winners = kinds_that_win(&chances);
        let scores = (0..kinds.len()).map(|kind| score_of(kind, &chances, &winners)).collect_vec();
        let fair = FairCosts::find(&kinds, points.value(), &chances, &mut duels)?;
        let kind = |((kind, score), fair_cost): ((&PricedKind, _), _)| KindBalance {
            name: kind.name.clone(),
            cost: kind.cost,
            score,
            fair_cost,
        };
        Ok(Self {
            kinds: kinds.iter().zip(scores).zip(fair.costs).map(kind).collect(),
            title: example.title.clone().unwrap_or_else(|| capital(example.heading())),
            game: example.name,
            labels: keys[0].labels.clone(),
            fair_chances: fair.chances,
            is_settled: fair.is_settled,
            is_exact: duels.is_exact(),
            margin: duels.margin(),
            seed: sampler.seed,
            points,
            wording,
            chances,
        })
    }
}

/// Each with whether it attacks, and whether it defends.
fn kinds_to_compare(
    keys: &[ArmyKey; 2],
    request: &BalanceRequest,
    draft: &Draft,
    loader: &dyn Loader,
) -> Result<Vec<(PricedKind, [bool; 2])>> {
    let name_of = |typed: &Node, kind: &str| {
        keys.iter().find_map(|key| key.kind_called(kind)).ok_or_else(|| keys[1].no_such_kind(typed, kind))
    };
    let mut kinds =
        keys.iter().flat_map(ArmyKey::declared_kinds).unique_by(|kind| kind.name.clone()).collect_vec();
    let mut repriced = Vec::new();
    for (name, cost) in typed_costs(&request.costs, name_of)? {
        repriced.push(name.clone());
        match kinds.iter_mut().find(|kind| kind.name == name) {
            Some(kind) => kind.cost = cost,
            None => kinds.push(keys[0].priced(name, cost)),
        }
    }
    check_kind_count(kinds.len())?;

    let mut chosen = Vec::new();
    for typed in request.kinds.iter().flat_map(Node::comma_separated) {
        let name = name_of(&typed, typed.text()?)?;
        let kind = kinds.iter().find(|kind| kind.name == name);
        let kind = kind.ok_or_else(|| typed.error(format!("`{name}` has no cost")).hint("give it one"))?;
        chosen.push((kind.clone(), [true; 2]));
    }
    if chosen.is_empty() {
        let can_fight = |kind: &PricedKind, key: &ArmyKey| {
            let scenario = key
                .kind_called(&kind.name)
                .map(|name| key.scenario_having(&name, kind.most, &[], draft, loader));
            scenario.is_some_and(|scenario| !scenario.is_err_and(|error| error.is_clash()))
        };
        let with_roles = |kind: PricedKind| {
            let roles = keys.each_ref().map(|key| repriced.contains(&kind.name) || can_fight(&kind, key));
            roles.contains(&true).then_some((kind, roles))
        };
        chosen.extend(kinds.into_iter().filter_map(with_roles));
    }
    let chosen = chosen.into_iter().unique_by(|(kind, _)| kind.name.clone()).collect_vec();
    match chosen.len() {
        ..2 => {
            Err(Error::new("it takes two kinds with a cost to compare")
                .hint("name more, or give more a cost"))
        }
        2..=KIND_LIMIT => Ok(chosen),
        _ => Err(Error::new(format!("there are more kinds than the limit of {KIND_LIMIT} for a grid"))
            .hint("name fewer")),
    }
}

/// Unless they are typed, they buy the `usual_units` of the dearest kind.
fn read_points(typed: Option<&Node>, kinds: &[PricedKind], usual_units: f64) -> Result<Points> {
    let least = kinds.iter().map(|kind| kind.cost).max().unwrap_or_default();
    let most = kinds.iter().map(|kind| Points(kind.cost.0 * i128::from(kind.most))).min().unwrap_or_default();
    if least > most {
        return Err(Error::new("the costs differ too much for armies of equal points")
            .hint("leave out the cheapest kind, or the dearest"));
    }
    let Some(typed) = typed else { return Ok(Points::new(usual_units * least.value()).min(most)) };
    Some(Points::read(typed)?).filter(|points| (least..=most).contains(points)).ok_or_else(|| {
        typed.refusal().hint(format!(
            "use {least} to {most}, so that they buy one of each kind, and no more than an army may have"
        ))
    })
}

/// What counts as a success for the attackers, and its wording.
fn success(
    typed: Option<&Node>,
    [attackers, defenders]: &[ArmyKey; 2],
    metrics: &[Metric],
) -> Result<(Aim, String)> {
    const HINT: &str = "give a condition, such as taken=yes or attackers_left>defenders_left";
    if let Some(typed) = typed {
        let aim = Aim::read(typed, metrics)?
            .filter(|aim| aim.measure.is_chance)
            .ok_or_else(|| typed.refusal().hint(HINT))?;
        return Ok((aim.clone(), aim.measure.wording));
    }
    let winner = attackers.winner_metric(metrics).filter(|metric| metric.value_of(&defenders.side).is_some());
    let Metric { name, words, .. } = winner.ok_or_else(|| {
        Error::new("no metric says which side wins, so say what the attackers want")
            .hint(HINT)
            .command_hint(format!("add --aim, and {HINT}"))
            .app_field("aim")
    })?;
    let draws = words.iter().filter(|&word| *word != attackers.side && *word != defenders.side).join(",");
    let (draws, wording) = match draws.is_empty() {
        true => (String::new(), "attackers' chance of winning"),
        false => {
            (format!(" + 0.5*({name}={draws})"), "attackers' chance of winning, with a draw counted as half")
        }
    };
    let aim =
        Aim::parse(&format!("most ({name}={}){draws}", attackers.side), metrics)?.expect("it is a mean");
    Ok((aim, wording.to_owned()))
}
