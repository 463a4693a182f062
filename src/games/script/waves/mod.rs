//! Fights in a row: waves of attack on one defender, and then a counterattack, which may have waves too.
//!
//! Each is an ordinary fight of the script, set up with the survivors of the one before as its inputs. `plan` reads
//! the scenario, `stages` sets each fight up, `totals` makes one outcome of theirs, and `exact` gives the odds.

mod exact;
mod plan;
mod stages;
mod totals;

use std::sync::Arc;

use self::plan::Plan;
use self::stages::{Fight, FightState, Stages};
use self::totals::Totals;
use super::instance::{Instance, ParsedScript};
use crate::dice::Dice;
use crate::game::{
    AdviceTerms, Describe, Game, Level, Log, Metric, PlayNotes, Player, ScriptInterface, SideAdvice, Silent,
    Solution, SolveBudget, SolveProgress, sequel_fights,
};
use crate::input::{Error, Node, Result};
use crate::text::capital;

/// What going on to another fight counts as, in a script's operations.
const HANDOVER_OPERATIONS: u64 = 10_000;

pub struct Waves {
    stages: Stages,
    first: Arc<Fight>,
    totals: Totals,
}

#[derive(Clone)]
pub struct WavesState {
    /// The fight under way, or the last one.
    fight: Arc<Fight>,
    position: FightState,
    /// Of the fights that are over.
    totals: Vec<i64>,
    earlier_operations: u64,
    /// Why the next fight could not be set up.
    failure: Option<Error>,
}

impl Waves {
    pub fn are_asked_for(scenario: &Node, interface: &ScriptInterface) -> bool {
        interface.sequels.iter().any(|key| !sequel_fights(scenario, key).is_empty())
    }

    pub fn new(script: ParsedScript, first: Instance) -> Result<Self> {
        let plan = Plan::read(&first.scenario, &first.info.interface)?;
        let totals = Totals::new(&first.info.metrics, &first.summed_metrics, &plan)?;
        let stages = Stages::new(script, plan, first.info.metrics.clone());
        Ok(Self { first: stages.fight_of(0, first)?, stages, totals })
    }

    /// Once a fight is over, counts its outcome and starts the next, which may be over at once too.
    fn move_on(&self, state: &mut WavesState, dice: &mut impl Dice, log: &mut impl Log) {
        while state.fight.game.is_over(&state.position) && state.fight.game.fault(&state.position).is_none() {
            let outcome = state.fight.outcome(&state.position);
            self.totals.add(&mut state.totals, &state.fight, &outcome);
            let next = self.stages.after(&state.fight, &outcome);
            match next.and_then(|next| next.map(|setup| self.stages.cached_fight(&setup)).transpose()) {
                Ok(Some(next)) => {
                    log.write(|| Level::Heading.line(capital(&self.stages.plan.name(next.stage))));
                    log.write(|| Level::Event.line(capital(&next.game.conditions().join("; "))));
                    state.earlier_operations +=
                        HANDOVER_OPERATIONS + state.fight.game.operations(&state.position);
                    state.position = next.game.start(dice, log);
                    state.fight = next;
                }
                Ok(None) => return,
                Err(error) => return state.failure = Some(error.fault()),
            }
        }
    }
}

impl Game for Waves {
    type State = WavesState;

    const NEEDS_LARGE_STACK: bool = true;

    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> WavesState {
        let position = self.first.game.start(dice, log);
        let mut state = WavesState {
            fight: self.first.clone(),
            position,
            totals: self.totals.before_any_fight(),
            earlier_operations: 0,
            failure: None,
        };
        self.move_on(&mut state, dice, log);
        state
    }

    fn step(&self, state: &mut WavesState, dice: &mut impl Dice, log: &mut impl Log) {
        if !self.is_over(state) {
            state.fight.game.step(&mut state.position, dice, log);
            self.move_on(state, dice, log);
        }
    }

    fn fight_on(&self, state: &mut WavesState, dice: &mut impl Dice) -> u64 {
        let mut rounds = 0;
        while !self.is_over(state) {
            rounds += state.fight.game.fight_on(&mut state.position, dice);
            self.move_on(state, dice, &mut Silent);
        }
        rounds
    }

    fn is_over(&self, state: &WavesState) -> bool {
        state.fight.game.is_over(&state.position)
    }

    fn outcome(&self, state: &WavesState, values: &mut [i64]) {
        values.copy_from_slice(&state.totals);
    }

    fn fault<'a>(&self, state: &'a WavesState) -> Option<&'a Error> {
        state.failure.as_ref().or(state.fight.game.fault(&state.position))
    }

    fn is_cut_off(&self, state: &WavesState) -> bool {
        state.fight.game.is_cut_off(&state.position)
    }

    fn operations(&self, state: &WavesState) -> u64 {
        state.earlier_operations + state.fight.game.operations(&state.position)
    }

    fn solve_exactly(
        &self,
        from: Option<&WavesState>,
        budget: SolveBudget,
        progress: &dyn SolveProgress,
    ) -> Result<Solution> {
        exact::solve(self, from, budget, progress)
    }
}

impl Describe for Waves {
    fn metrics(&self) -> &[Metric] {
        &self.totals.metrics
    }

    fn title(&self) -> Option<&str> {
        self.first.game.title()
    }

    fn interface(&self) -> Option<&ScriptInterface> {
        self.first.game.interface()
    }

    fn summary(&self) -> String {
        format!("{}: {}", self.title().unwrap_or_default(), self.conditions().join("; "))
    }

    fn conditions(&self) -> Vec<String> {
        self.first.game.conditions().into_iter().chain(self.stages.plan.summaries()).collect()
    }

    fn notes(&self) -> Vec<String> {
        self.first.game.notes()
    }

    fn players(&self) -> &[Player] {
        self.first.game.players()
    }

    fn prepare(&self, progress: &dyn SolveProgress) -> Result<()> {
        self.first.game.prepare(progress)
    }

    fn play_notes(&self) -> PlayNotes {
        if self.players().is_empty() {
            return PlayNotes::default();
        }
        let notes = self.first.game.play_notes();
        PlayNotes {
            summary: format!("{} Each fight is played as if it were the only one.", notes.summary),
            ..notes
        }
    }

    fn advise(&self, _: usize, _: AdviceTerms, _: &dyn SolveProgress) -> Result<Option<SideAdvice>> {
        Err(Error::new("advice is for one fight, and this scenario has several in a row")
            .hint("ask without its waves and its counterattack"))
    }

    fn has_choices_in_rounds(&self) -> bool {
        self.first.game.has_choices_in_rounds()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn counts_rounds(&self) -> bool {
        true
    }

    fn weight(&self) -> u64 {
        /// As many small built-in fights take as long as a handover.
        const HANDOVER_WEIGHT: u64 = 60;
        (self.first.game.weight() + HANDOVER_WEIGHT) * self.stages.plan.len() as u64
    }
}
