//! The chance to win a battle, with and without a call. A call's outcomes are enumerated exactly. The battles that
//! they lead to are sampled, all on the same dice, so that the differences between them carry little noise.

use std::collections::{BTreeMap, HashMap};

use super::CampaignSetup;
use super::battles::Lineup;
use super::reinforcing::roll_call;
use super::state::{Arrival, CampaignScenario, CampaignState};
use crate::dice::{Worth, enumerate_rolls};
use crate::game::{Aim, Silent, TrialSource};
use crate::games::battle::Side;
use crate::games::reinforcement::{Call, CallResult};
use crate::input::Result;
use crate::odds::{Estimate, Sampler, paired_figures};
use crate::sorting::SharedSort;

/// An enemy that has yet to be drawn is averaged over at most this many forces, evenly spaced by power.
const MOST_ENEMIES: usize = 12;

/// An outcome of a call that has less than this chance weighs little, and gets only this share of the trials.
const UNLIKELY: f64 = 0.2;

/// How a force that is called joins the battle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Joining {
    force: usize,
    turn: u32,
    fatigue: i32,
    has_complication: bool,
}

/// A battle as it stands before any further call.
#[derive(Clone, Copy)]
pub struct PendingBattle<'a> {
    pub scenario: &'a CampaignScenario,
    /// If not, the scenario's own `enemy` means nothing.
    pub is_enemy_known: bool,
}

pub struct WinChances<'a> {
    setup: &'a CampaignSetup,
    state: &'a CampaignState,
    sampler: Sampler<'a>,
    /// The battles that are fought for each chance.
    trials: u64,
    /// By the primary force, any force that joins it, and the trials. One value serves one scenario.
    known: HashMap<(usize, Option<Joining>, u64), Worth>,
    /// By the force that is intercepted.
    of_interceptions: HashMap<usize, Worth>,
}

/// The mean of some figures, by their weights. Their errors go together, so the margins add.
fn weighted_mean(terms: impl IntoIterator<Item = (f64, Worth)>) -> Worth {
    terms.into_iter().fold(Worth::exact(0.0), |sum, (weight, term)| Worth {
        value: (sum.value + weight * term.value).min(1.0),
        margin: sum.margin + weight * term.margin,
    })
}

impl<'a> WinChances<'a> {
    pub fn new(
        setup: &'a CampaignSetup,
        state: &'a CampaignState,
        sampler: Sampler<'a>,
        trials: u64,
    ) -> Self {
        Self { setup, state, sampler, trials, known: HashMap::new(), of_interceptions: HashMap::new() }
    }

    pub fn without_a_call(&mut self, pending: PendingBattle) -> Result<Worth> {
        self.joined_by(pending, None, self.trials)
    }

    /// Counts every way in which the call can go. A force that is intercepted or fails does not come.
    pub fn with_call(&mut self, pending: PendingBattle, force: usize, call: &Call) -> Result<Worth> {
        let primary = pending.scenario.primary.expect("a call needs a primary force");
        let mut chances: BTreeMap<Option<Joining>, f64> = BTreeMap::new();
        for ((outcome, has_complication), chance) in
            enumerate_rolls(|dice| roll_call(self.setup, primary, call, dice, &mut Silent))
        {
            let comes = matches!(outcome.result, CallResult::Arrived | CallResult::Delayed);
            let joining =
                Joining { force, turn: outcome.turn as u32, fatigue: outcome.fatigue, has_complication };
            *chances.entry(comes.then_some(joining)).or_default() += chance;
        }
        let mut terms = Vec::new();
        for (joining, chance) in chances {
            let trials =
                if joining.is_some() && chance < UNLIKELY { self.fewer_trials() } else { self.trials };
            terms.push((chance, self.joined_by(pending, joining, trials)?));
        }
        Ok(weighted_mean(terms))
    }

    /// The chance that a force wins the battle of an interception, by itself.
    pub fn if_intercepted(&mut self, force: usize) -> Result<Worth> {
        if let Some(&known) = self.of_interceptions.get(&force) {
            return Ok(known);
        }
        let ours = vec![self.state.regiment(self.setup, Arrival { force, turn: 1 }, 0)];
        let against = |enemy| Lineup { ours: ours.clone(), enemy: self.setup.enemy_regiment(enemy, 0) };
        let chance = self.sample(
            self.possible_enemies().into_iter().map(against).collect(),
            &Side::ALL,
            self.fewer_trials(),
        )?;
        self.of_interceptions.insert(force, chance);
        Ok(chance)
    }

    fn joined_by(&mut self, pending: PendingBattle, joining: Option<Joining>, trials: u64) -> Result<Worth> {
        let PendingBattle { scenario, is_enemy_known } = pending;
        let key = (scenario.primary.expect("a battle has its primary force"), joining, trials);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let complications =
            scenario.complications + u8::from(joining.is_some_and(|one| one.has_complication));
        let against = |enemy| {
            let mut lineup =
                self.state.lineup(self.setup, &CampaignScenario { enemy, complications, ..scenario.clone() });
            if let Some(Joining { force, turn, fatigue, .. }) = joining {
                lineup.ours.push(self.state.regiment(self.setup, Arrival { force, turn }, fatigue));
            }
            lineup
        };
        let enemies = if is_enemy_known { vec![scenario.enemy] } else { self.possible_enemies() };
        let sides = self.state.possible_sides(scenario.sector, scenario.hex);
        let chance = self.sample(enemies.into_iter().map(against).collect(), sides, trials)?;
        self.known.insert(key, chance);
        Ok(chance)
    }

    /// For a battle that is [`UNLIKELY`] to come about.
    fn fewer_trials(&self) -> u64 {
        (self.trials as f64 * UNLIKELY) as u64
    }

    fn possible_enemies(&self) -> Vec<usize> {
        let mut forces: Vec<usize> = (0..self.setup.forces.len()).collect();
        forces.shared_sort_by(|&a, &b| self.setup.full_power(a).total_cmp(&self.setup.full_power(b)));
        let kept = forces.len().min(MOST_ENEMIES);
        (0..kept).map(|place| forces[(2 * place + 1) * forces.len() / (2 * kept)]).collect()
    }

    /// Each lineup on each side is as likely as another, and gets trials of its own.
    fn sample(&self, lineups: Vec<Lineup>, sides: &[Side], trials: u64) -> Result<Worth> {
        let cases = (lineups.len() * sides.len()) as u64;
        let trials = trials.div_ceil(cases);
        let (mut first_trial, mut wins) = (1, 0.0);
        for lineup in lineups {
            for &side in sides {
                let rout_iterations = self.setup.numbers.battles.rout_iterations;
                let battle =
                    self.setup.battle_rules.field_battle_game(lineup.clone().sides(side), rout_iterations);
                let aim = Aim::parse(&format!("winner={side}"), battle.columns())?.expect("it is a chance");
                let own_trials = first_trial..first_trial + trials;
                let figures =
                    paired_figures(&[&battle], &aim, self.sampler.seed, own_trials, self.sampler.progress)?;
                wins += figures[0].figure.mean() * trials as f64;
                first_trial += trials;
            }
        }
        let Estimate { value, margin, .. } = Estimate::share(wins.round() as u64, trials * cases);
        Ok(Worth { value, margin })
    }
}
