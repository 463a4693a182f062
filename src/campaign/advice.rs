//! Which force to deploy to a battle, and whether to call another: each option's chance to win, and the order to give.

use itertools::Itertools;

use super::hex::{Hex, Owner};
use super::point_price::PointPrice;
use super::state::{CampaignScenario, CampaignState};
use super::win_chances::{PendingBattle, WinChances};
use super::{CampaignSetup, Order};
use crate::dice::Worth;
use crate::games::reinforcement::{Call, CallOdds, Payment, with_each_payment};
use crate::input::{Error, Result};
use crate::odds::{NoProgress, Sampler};
use crate::sorting::{SharedSort, SharedSorted};

/// Advice never uses the campaign's own dice, which would give away how they are about to fall.
const SEED: u64 = 1;

/// Enough battles for each chance to be good to a point or two. A large campaign gets fewer, down to the least.
const TRIALS: u64 = 5000;
const LEAST_TRIALS: u64 = 400;

/// The battles for all the forces, each of which has a few chances to work out.
const TRIALS_FOR_ALL_FORCES: u64 = 20_000;

/// Before a deployment, calls are tried only for so many primary forces, and only so many for each.
const MOST_PAIRED: usize = 4;

/// A battle that is won this often is as likely to help as to hurt.
const EVEN: f64 = 0.5;

/// The options for one battle.
pub struct OrderAdvice {
    /// `None` for an attack on a facility, whose scenario appears only when a force is sent.
    pub scenario: Option<u32>,
    pub sector: usize,
    pub hex: Hex,
    /// A victory point, an objective or an allied facility depends on it.
    pub is_at_stake: bool,
    /// The chance to win as things stand, once there is a primary force.
    pub as_it_stands: Option<Worth>,
    /// Best first. It is empty once there is a primary force.
    pub deployments: Vec<DeployOption>,
    /// Best first. It is empty until there is a primary force.
    pub calls: Vec<CallOption>,
    pub recommendation: Recommendation,
    pub point_price: PointPrice,
}

pub struct DeployOption {
    pub force: usize,
    pub alone: Worth,
    /// The call that would then be advised, if any would.
    pub call: Option<CallOption>,
}

pub struct CallOption {
    pub force: usize,
    pub payment: Payment,
    pub odds: CallOdds,
    /// The chance to win the battle, over every way in which the call can go.
    pub wins: Worth,
    /// What that adds to the chance without the call.
    pub gain: f64,
    /// The chance that the force wins its own battle, if it can be intercepted.
    pub wins_if_intercepted: Option<Worth>,
    /// The gain, less the chance of losing an interception and less the price of the points.
    surplus: f64,
}

/// An index is one of the advice's `deployments` or `calls`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recommendation {
    Deploy(usize),
    Call(usize),
    /// Fight with the forces that are committed.
    CallNobody,
    /// Nothing is at stake, and the battle would more likely be lost than won.
    StayAway,
    /// An attack on a facility would more likely be lost than won, and there is time for the forces to recover.
    Wait,
    NoForceIsFree,
}

impl DeployOption {
    /// With the advised call, if there is one.
    pub fn wins(&self) -> Worth {
        self.call.as_ref().map_or(self.alone, |call| call.wins)
    }

    /// Its chance alone, and what a call is worth beyond its price.
    fn worth(&self) -> f64 {
        self.alone.value + self.call.as_ref().map_or(0.0, |call| call.surplus)
    }
}

impl CallOption {
    pub fn is_worth_making(&self) -> bool {
        self.surplus > 0.0
    }

    /// The chance that the force is intercepted, and then loses that battle.
    pub fn risk(&self) -> f64 {
        self.wins_if_intercepted.map_or(0.0, |wins| self.odds.intercepted * (1.0 - wins.value))
    }
}

impl CampaignState {
    fn is_at_stake(&self, scenario: &CampaignScenario) -> bool {
        let facility = self.sectors[scenario.sector].facility(scenario.hex);
        scenario.required || facility.is_some_and(|one| one.objective || one.owner == Owner::Allied)
    }

    /// The sector and the hex of every open scenario, the most urgent first, and then of one objective that is still to
    /// be attacked.
    pub fn places_to_advise_on(&self) -> impl Iterator<Item = (usize, Hex)> {
        let open = self.by_urgency().into_iter().map(|scenario| (scenario.sector, scenario.hex));
        let to_destroy = self.unmet().filter(|(_, facility)| !facility.was_allied && self.success.is_none());
        let mut objectives = to_destroy.map(|(sector, facility)| (sector, facility.hex));
        open.chain(objectives.find(|&(sector, hex)| self.scenario_at(sector, hex).is_none()))
    }
}

impl OrderAdvice {
    /// For the scenario in this hex, or else for an attack on the enemy's facility there.
    pub fn new(setup: &CampaignSetup, state: &CampaignState, sector: usize, hex: Hex) -> Result<Self> {
        let open = state.scenario_at(sector, hex).map(|index| &state.scenarios[index]);
        let is_assault = state.sectors[sector].facility_index(hex, Owner::Enemy).is_some();
        if open.is_none() && !is_assault || state.success.is_some() {
            return Err(Error::new(format!(
                "there is no battle to advise on at {}",
                state.place(sector, hex)
            ))
            .hint("name an open scenario, or the hex of an enemy facility"));
        }
        let scenario = open.cloned().unwrap_or_else(|| CampaignScenario::unopened(sector, hex, state.today));
        let free = state.free_forces(sector);
        let trials = (TRIALS_FOR_ALL_FORCES / free.len().max(1) as u64).clamp(LEAST_TRIALS, TRIALS);
        let chances = WinChances::new(setup, state, Sampler::new(SEED, &NoProgress), trials);
        let point_price = PointPrice::new(setup, state);
        let mut adviser = Adviser {
            setup,
            state,
            chances,
            least_gain: point_price.least_gain,
            is_enemy_known: open.is_some(),
        };
        let mut advice = Self {
            scenario: open.map(|open| open.id),
            sector,
            hex,
            is_at_stake: state.is_at_stake(&scenario),
            as_it_stands: None,
            deployments: Vec::new(),
            calls: Vec::new(),
            recommendation: Recommendation::CallNobody,
            point_price,
        };
        if scenario.is_waiting() {
            advice.deployments = adviser.deployments(&scenario, &free)?;
            advice.recommendation = adviser.choose_deployment(&scenario, &advice.deployments);
        } else {
            advice.as_it_stands = Some(adviser.chances.without_a_call(adviser.pending(&scenario))?);
            advice.calls = adviser.calls(&scenario, &free)?;
            if advice.calls.first().is_some_and(CallOption::is_worth_making) {
                advice.recommendation = Recommendation::Call(0);
            }
        }
        Ok(advice)
    }

    /// The order that is recommended, if it is to deploy or to call.
    pub fn order(&self) -> Option<Order> {
        match self.recommendation {
            Recommendation::Deploy(index) => Some(Order::Deploy {
                force: self.deployments[index].force,
                sector: self.sector,
                hex: self.hex,
            }),
            Recommendation::Call(index) => {
                let CallOption { force, payment: Payment { extra_support, instant }, .. } = self.calls[index];
                Some(Order::Reinforce {
                    scenario: self.scenario?,
                    forces: vec![force],
                    extra_support,
                    instant,
                })
            }
            _ => None,
        }
    }
}

struct Adviser<'a> {
    setup: &'a CampaignSetup,
    state: &'a CampaignState,
    chances: WinChances<'a>,
    least_gain: f64,
    is_enemy_known: bool,
}

impl Adviser<'_> {
    fn pending<'s>(&self, scenario: &'s CampaignScenario) -> PendingBattle<'s> {
        PendingBattle { scenario, is_enemy_known: self.is_enemy_known }
    }

    fn power(&self, force: usize) -> f64 {
        self.state.power(self.setup, force)
    }

    fn deployments(&mut self, scenario: &CampaignScenario, free: &[usize]) -> Result<Vec<DeployOption>> {
        let strongest_first = free
            .iter()
            .copied()
            .shared_sorted_by(|&a, &b| self.power(b).total_cmp(&self.power(a)))
            .collect_vec();
        let mut options = Vec::new();
        for (place, &force) in strongest_first.iter().enumerate() {
            let deployed = CampaignScenario { primary: Some(force), ..scenario.clone() };
            let alone = self.chances.without_a_call(self.pending(&deployed))?;
            let others = strongest_first.iter().copied().filter(|&other| other != force);
            let helpers = others.take(if place < MOST_PAIRED { MOST_PAIRED } else { 0 }).collect_vec();
            let call =
                self.calls(&deployed, &helpers)?.into_iter().next().filter(CallOption::is_worth_making);
            options.push(DeployOption { force, alone, call });
        }
        options.shared_sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        Ok(options)
    }

    fn can_recover(&self) -> bool {
        let (setup, state) = (self.setup, self.state);
        let has_time = (setup.contract.end - state.today).get_days() > setup.numbers.advice.days_to_spare;
        has_time && (0..state.forces.len()).any(|force| state.strength(setup, force) < 1.0)
    }

    /// `options` has the best first.
    fn choose_deployment(&self, scenario: &CampaignScenario, options: &[DeployOption]) -> Recommendation {
        let Some(best) = options.first() else { return Recommendation::NoForceIsFree };
        if best.wins().value < EVEN && !self.state.is_at_stake(scenario) {
            return Recommendation::StayAway;
        }
        if best.wins().value < EVEN && !self.is_enemy_known && self.can_recover() {
            return Recommendation::Wait;
        }
        let least = best.worth() - self.setup.numbers.advice.nearly_as_good;
        let good_enough = options.iter().take_while(|option| option.worth() >= least);
        let weakest = good_enough.position_min_by(|a, b| self.power(a.force).total_cmp(&self.power(b.force)));
        Recommendation::Deploy(weakest.unwrap_or(0))
    }

    /// For each of these forces that may be called: its plain call, and its best one if that pays for extras.
    fn calls(&mut self, scenario: &CampaignScenario, forces: &[usize]) -> Result<Vec<CallOption>> {
        let mut options = Vec::new();
        for &force in forces {
            if self.state.why_not_call(self.setup, force, scenario).is_some() {
                continue;
            }
            let mut by_payment = Vec::new();
            for (payment, call) in with_each_payment(&self.state.plain_call(self.setup, force, scenario))? {
                by_payment.push(self.call_option(scenario, force, payment, &call)?);
            }
            // `position_min_by` takes the first of equals, which pays the least.
            let best = by_payment.iter().position_min_by(|a, b| b.surplus.total_cmp(&a.surplus));
            let kept =
                by_payment.into_iter().enumerate().filter(|&(index, _)| index == 0 || Some(index) == best);
            options.extend(kept.map(|(_, option)| option));
        }
        options.shared_sort_by(|a, b| b.surplus.total_cmp(&a.surplus));
        Ok(options)
    }

    fn call_option(
        &mut self,
        scenario: &CampaignScenario,
        force: usize,
        payment: Payment,
        call: &Call,
    ) -> Result<CallOption> {
        let pending = self.pending(scenario);
        let odds = CallOdds::of(call, Some(CallOdds::USUAL_TURN));
        let wins = self.chances.with_call(pending, force, call)?;
        let gain = wins.value - self.chances.without_a_call(pending)?.value;
        let wins_if_intercepted =
            (odds.intercepted > 0.0).then(|| self.chances.if_intercepted(force)).transpose()?;
        let price = match (odds.takes_victory_point, scenario.required) {
            // A win in place of a loss is two victory points, so half a win pays for one.
            (true, true) => EVEN,
            (true, false) => 1.0,
            // Even a call that costs nothing ties its force up.
            (false, _) if odds.cost == 0 => self.setup.numbers.advice.least_gain,
            (false, _) => self.least_gain * f64::from(odds.cost),
        };
        let option = CallOption { force, payment, odds, wins, gain, wins_if_intercepted, surplus: 0.0 };
        Ok(CallOption { surplus: gain - option.risk() - price, ..option })
    }
}
