//! The best army for a budget, or the cheapest that reaches a chance.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::army_key::{ArmyKey, check_kind_count};
use super::prices::{Army, Points, PricedKind, cost_of, typed_costs};
use super::scoring::{Score, Scorer};
use super::search::{ArmySearch, ScoreArmy, reaches};
use crate::dice::Worth;
use crate::game::{Aim, Labels, Metric, SolveBudget};
use crate::input::{Error, Node, Result, argument};
use crate::odds::{Sampler, check_trials};
use crate::scenario::{Draft, Loader, Scenario};
use crate::sorting::{SharedSort, SharedSorted};

/// The best army and its runners-up.
const ARMIES_REPORTED: usize = 5;

/// Where the search sampled, so many of its best armies are given all the trials.
const FINALISTS: usize = 8;

/// All is as it was typed.
pub struct PurchaseRequest {
    /// The key of the army, if it is not the attackers'.
    pub army: Option<Node>,
    /// With a chance too, the most that may be spent.
    pub points: Option<Node>,
    pub chance: Option<Node>,
    /// If there is none, it is that the army's side is the winner.
    pub aim: Option<Node>,
    /// Each is `KIND=N`. With any, only these kinds are bought.
    pub costs: Vec<Node>,
    pub tries_all: bool,
    /// For each figure that is reported, if it is sampled.
    pub trials: u64,
}

pub struct Purchase {
    pub key: String,
    pub aim: Aim,
    pub points: Option<Points>,
    pub chance: Option<f64>,
    pub costs: Vec<(String, Points)>,
    /// The kinds that have a cost, but cannot be in this fight.
    pub left_out: Vec<String>,
    pub labels: Arc<Labels>,
    /// The best first. If none reaches the chance, these are the nearest.
    pub armies: Vec<BoughtArmy>,
    pub is_enough: bool,
    /// Whether every army that could be the answer was tried.
    pub is_exhaustive: bool,
    /// Whether every army that was tried was solved exactly.
    pub is_search_exact: bool,
    pub tried: u64,
    pub seed: u64,
    /// With the best army.
    pub scenario: Scenario,
}

#[derive(Clone, Debug)]
pub struct BoughtArmy {
    /// Without the kinds that it has none of.
    pub units: Vec<(String, u64)>,
    pub cost: Points,
    pub figure: Worth,
    /// 0 if the figure is exact.
    pub trials: u64,
}

impl Purchase {
    pub fn find(
        draft: &Draft,
        loader: &dyn Loader,
        request: &PurchaseRequest,
        sampler: Sampler,
    ) -> Result<Self> {
        check_trials(request.trials)?;
        let key = ArmyKey::read(request.army.as_ref(), 0, draft, loader)?;
        let points = request.points.as_ref().map(Points::read).transpose()?;
        let chance = request.chance.as_ref().map(Node::share).transpose()?;
        if points.is_none() && chance.is_none() {
            let error = Error::new("say how many points there are, or which chance is to be reached");
            return Err(error.command_hint("add --points 30, or --chance 80%").app_field("points"));
        }
        let Offer { kinds, left_out, example } = Offer::of(&key, &request.costs, points, draft, loader)?;
        let (typed_aim, aim) = read_aim(request, &key, example.game.metrics())?;

        let scenario_with = |army: &[u64]| {
            key.scenario_with(
                draft,
                kinds.iter().map(|kind| kind.name.as_str()).zip(army.iter().copied()),
                loader,
            )
        };
        let score = |army: &[u64], scorer: Scorer| match scenario_with(army) {
            Err(error) if error.is_clash() => Ok(None),
            // A script's metrics may depend on its inputs.
            scenario => scenario.and_then(|Scenario { game, .. }| {
                scorer.score(&*game, &aim_for(&typed_aim, game.metrics())?)
            }),
        };
        let mut search =
            ArmySearch::new(&kinds, &aim.measure, &score, sampler.seed, sampler.progress, request.tries_all);
        let all_there_are =
            cost_of(&kinds.iter().map(|kind| kind.most).collect_vec(), &kinds).min(Points::new(Points::MOST));
        let most = points.map_or(all_there_are, |points| points.min(all_there_are));
        let is_exhaustive = match chance {
            Some(chance) => search.find_cheapest(chance, most)?,
            None => search.find_best(most)?,
        };

        let judge = Judge {
            search: &search,
            kinds: &kinds,
            score: &score,
            scorer: Scorer {
                seed: sampler.seed,
                budget: Some(SolveBudget::Full),
                trials: Some(request.trials),
            },
        };
        let enough =
            chance.map(|chance| judge.cheapest(chance)).transpose()?.filter(|armies| !armies.is_empty());
        let is_enough = chance.is_none() || enough.is_some();
        let best = enough.map_or_else(|| judge.best(most), Ok)?;
        let (first, _) = best.first().ok_or_else(|| nothing_to_buy(request, &search))?;
        Ok(Self {
            scenario: scenario_with(first)?,
            armies: best.iter().map(|(army, score)| BoughtArmy::new(army, *score, &kinds)).collect(),
            is_search_exact: search.scored().all(|(_, score)| score.trials == 0),
            tried: search.scored().count() as u64,
            costs: kinds.iter().map(|kind| (kind.name.clone(), kind.cost)).collect(),
            key: key.key.clone(),
            labels: key.labels.clone(),
            aim: aim.clone(),
            seed: sampler.seed,
            points,
            chance,
            left_out,
            is_enough,
            is_exhaustive,
        })
    }

    /// Whether every figure that is reported is.
    pub fn is_exact(&self) -> bool {
        self.armies.iter().all(|army| army.trials == 0)
    }
}

impl BoughtArmy {
    fn new(army: &[u64], Score { figure, trials, .. }: Score, kinds: &[PricedKind]) -> Self {
        let units = kinds
            .iter()
            .zip(army)
            .filter(|&(_, &count)| count > 0)
            .map(|(kind, &count)| (kind.name.clone(), count));
        Self { units: units.collect(), cost: cost_of(army, kinds), figure, trials }
    }
}

/// What can be bought.
struct Offer {
    kinds: Vec<PricedKind>,
    left_out: Vec<String>,
    /// The scenario with some army of these.
    example: Scenario,
}

impl Offer {
    fn of(
        key: &ArmyKey,
        costs: &[Node],
        points: Option<Points>,
        draft: &Draft,
        loader: &dyn Loader,
    ) -> Result<Self> {
        let name_of =
            |typed: &Node, kind: &str| key.kind_called(kind).ok_or_else(|| key.no_such_kind(typed, kind));
        let named =
            typed_costs(costs, name_of)?.into_iter().map(|(name, cost)| key.priced(name, cost)).collect_vec();
        let priced = if named.is_empty() { key.declared_kinds() } else { named };
        check_kind_count(priced.len())?;

        let (mut kinds, mut left_out, mut example, mut first_error) = (Vec::new(), Vec::new(), None, None);
        let many =
            |kind: &PricedKind| points.map_or(kind.most, |points| points.buy(kind.cost).min(kind.most));
        let scenarios: Vec<_> = priced
            .par_iter()
            .map(|kind| key.scenario_having(&kind.name, many(kind), &priced, draft, loader))
            .collect();
        for (kind, scenario) in priced.into_iter().zip(scenarios) {
            match scenario {
                Ok(scenario) => {
                    example.get_or_insert(scenario);
                    kinds.push(kind);
                }
                Err(error) if error.is_clash() => {
                    first_error.get_or_insert(error);
                    left_out.push(kind.name);
                }
                Err(error) => return Err(error),
            }
        }
        let example = example.ok_or_else(|| first_error.expect("there was a kind"))?;
        Ok(Self { kinds, left_out, example })
    }
}

fn aim_for(typed: &Node, metrics: &[Metric]) -> Result<Aim> {
    Aim::read(typed, metrics)?
        .ok_or_else(|| typed.refusal().hint("give a chance or a mean, such as winner=attackers"))
}

/// The aim, as it was typed and as it is read.
fn read_aim(request: &PurchaseRequest, key: &ArmyKey, metrics: &[Metric]) -> Result<(Node, Aim)> {
    let to_win = key.winner_metric(metrics).map(|metric| format!("{}={}", metric.name, key.side));
    let typed = request.aim.clone().or(to_win.map(|aim| argument(&aim, "aim", &aim))).ok_or_else(|| {
        let hint = "give an aim: a chance such as winner=red, or a mean such as `least losses`";
        Error::new("say what the army is for")
            .hint(hint)
            .command_hint("add --aim, with a chance such as winner=red, or a mean such as \"least losses\"")
            .app_field("aim")
    })?;
    let aim = aim_for(&typed, metrics)?;
    if let Some(chance) = request.chance.as_ref().filter(|_| !aim.measure.is_chance) {
        return Err(chance
            .error("the aim is a mean, and so has no chance")
            .hint("give a condition as the aim, such as winner=attackers"));
    }
    Ok((typed, aim))
}

fn nothing_to_buy(request: &PurchaseRequest, search: &ArmySearch) -> Error {
    let error = match search.tried.is_empty() {
        true => Error::new("these points pay for no unit").hint("give more"),
        false => {
            Error::new("no army for these points is allowed in this fight, and has a figure for the aim")
                .hint("give more points or other kinds; a mean needs fights that always end")
        }
    };
    request.points.iter().fold(error, |error, points| error.at(points.place()))
}

/// Picks the armies to report. Those that the search only sampled are measured again, in full.
struct Judge<'a> {
    search: &'a ArmySearch<'a>,
    kinds: &'a [PricedKind],
    score: ScoreArmy<'a>,
    scorer: Scorer,
}

impl Judge<'_> {
    fn measured(&self, armies: &[(Army, Score)]) -> Result<Vec<(Army, Score)>> {
        let measure = |(army, score): &(Army, Score)| {
            if score.trials == 0 { Ok(Some(*score)) } else { (self.score)(army, self.scorer) }
        };
        let scores: Vec<_> = armies.par_iter().map(measure).collect();
        let scores: Vec<Option<Score>> = scores.into_iter().try_collect()?;
        Ok(armies.iter().zip(scores).filter_map(|((army, _), score)| Some((army.clone(), score?))).collect())
    }

    fn best(&self, points: Points) -> Result<Vec<(Army, Score)>> {
        let mut finalists = self.measured(&self.search.best(points, FINALISTS))?;
        finalists.shared_sort_by(|(one, ours), (other, theirs)| {
            self.search.order(&(one, *ours), &(other, *theirs))
        });
        finalists.truncate(ARMIES_REPORTED);
        Ok(finalists)
    }

    /// The cheapest of those that reach the chance when they are measured in full.
    fn cheapest(&self, chance: f64) -> Result<Vec<(Army, Score)>> {
        let by_cost = |(one, ours): &(Army, Score), (other, theirs): &(Army, Score)| {
            cost_of(one, self.kinds)
                .cmp(&cost_of(other, self.kinds))
                .then_with(|| self.search.order(&(one, *ours), &(other, *theirs)))
        };
        let seem_enough = self
            .search
            .scored()
            .filter(|(_, score)| reaches(score, chance))
            .map(|(army, score)| (army.clone(), score));
        let mut enough = Vec::new();
        for some in seem_enough.shared_sorted_by(by_cost).collect_vec().chunks(ARMIES_REPORTED) {
            enough.extend(self.measured(some)?.into_iter().filter(|(_, score)| reaches(score, chance)));
            if enough.len() >= ARMIES_REPORTED {
                break;
            }
        }
        enough.shared_sort_by(by_cost);
        // The search has only passed by the dearer ones, so they are unlikely to be the best for their cost.
        let least = enough.first().map_or(0, |(army, _)| cost_of(army, self.kinds).0);
        let near = least + self.kinds.iter().map(|kind| kind.cost.0).min().unwrap_or(0).max(least / 50);
        Ok(enough
            .into_iter()
            .filter(|(army, _)| cost_of(army, self.kinds).0 <= near)
            .take(ARMIES_REPORTED)
            .collect())
    }
}
