//! Exact best play, on the model of a script's states.

use std::collections::BTreeSet;

use super::fighter::Fighter;
use super::{Rules, players};
use crate::game::card::{Card, Seen, Situation};
use crate::game::procedure::SolveTerms;
use crate::game::procedure::decisions::{BestPlay, Play, Played, Unsolved, WorkLimit};
use crate::game::{ExactOutcomes, Solution, SolveProgress};
use crate::games::script::code::{Counter, Counters, Purpose, generate};
use crate::games::script::runtime::{Fault, PortableValue};
use crate::games::script::solve::{self, Model, ModelTerms, Round};
use crate::games::script::syntax::Position;
use crate::input::{Error, Result};
use crate::text::thousands;

/// Working out one policy may take the operations of a solve, or at least these.
const LEAST_OPERATIONS: u64 = 50_000_000;

pub struct ExactPlay {
    pub model: Model,
    pub best: BestPlay,
    /// Each player and line of its card that applies in no position.
    pub unused_lines: Vec<(usize, usize)>,
}

/// Works out policies on a model. Where a result is a result in turn, the inner error says why the fight is too large.
pub struct Evaluator<'a> {
    rules: &'a Rules,
    model: &'a Model,
    /// It only looks at choices, and never makes one.
    fighter: Fighter<'a, ()>,
    progress: &'a dyn SolveProgress,
}

impl ExactPlay {
    /// The inner error says why the fight is too large.
    pub fn find(rules: &Rules, progress: &dyn SolveProgress) -> Result<Result<Self>> {
        let found = Self::find_merging(rules, true, progress);
        // A card may test the total of a map of counters, which only a model that keeps them apart can tell.
        let tests_a_total =
            rules.cards.iter().flatten().flat_map(Card::facts).any(|fact| fact.starts_with("total "));
        if found.is_err() && tests_a_total { Self::find_merging(rules, false, progress) } else { found }
    }

    fn find_merging(
        rules: &Rules,
        merges_counters: bool,
        progress: &dyn SolveProgress,
    ) -> Result<Result<Self>> {
        let counters = if merges_counters { counters_to_merge(rules) } else { Vec::new() };
        // A fault may come from a shortcut that does not suit the script. A true one comes again without them.
        let model = match explore(rules, true, &counters, progress)
            .or_else(|_| explore(rules, false, &[], progress))?
        {
            Ok(model) => model,
            Err(too_large) => return Ok(Err(too_large)),
        };
        let mut evaluator = Evaluator::new(rules, &model, progress);
        let unused_lines = evaluator.check_cards()?;
        let cards: Vec<Option<&Card>> = rules.cards.iter().map(Option::as_ref).collect();
        let best = evaluator.best_play(&cards, None)?;
        Ok(best.map(|best| Self { model, best, unused_lines }))
    }

    pub fn odds(
        &self,
        rules: &Rules,
        from: Option<&(PortableValue, Round)>,
        terms: &SolveTerms,
    ) -> Result<Solution> {
        let mut evaluator = Evaluator::new(rules, &self.model, terms.progress);
        let from = match from {
            Some((fight, round)) => {
                let fight =
                    fight.to_value(&mut evaluator.fighter.machine.store).map_err(Fault::into_error)?;
                let Some(node) = self.model.node_after(*round, &fight) else {
                    return Ok(Solution::TooLarge(Error::new("it has left the play that was worked out")));
                };
                Some(node)
            }
            None => None,
        };
        let Played { outcomes, trap, .. } = match evaluator.played(&self.best, from) {
            Ok(played) => played,
            Err(too_large) => return Ok(Solution::TooLarge(too_large)),
        };
        if outcomes.outcomes.is_empty() {
            let fight = trap.and_then(|trap| self.model.fight(trap)).unwrap_or_default();
            let error = rules.script.parts.endless_error(
                &fight,
                "as the sides play, the fight never ends".to_owned(),
                &evaluator.fighter.machine,
            );
            return Err(error.hint("make `is_over` true where neither side can do any more, or give an aim to a side that can wait for ever"));
        }
        Ok(Solution::Exact(ExactOutcomes {
            is_truncated: outcomes.is_truncated || self.model.is_truncated,
            ..outcomes
        }))
    }

    pub fn position(&self, rules: &Rules, choice: usize) -> Position {
        rules.script.code(false).positions[self.model.address(choice)]
    }
}

/// A card may tell apart what the rules do not, so those that it tests are left out.
fn counters_to_merge(rules: &Rules) -> Vec<(&str, Counter)> {
    let tested: Vec<String> = rules
        .cards
        .iter()
        .flatten()
        .flat_map(Card::facts)
        .map(|fact| format!(" {}", Situation::fact_name(fact)))
        .collect();
    let mut counters = Counters::all(&rules.script.source);
    counters.retain(|(key, _)| {
        let last_words = format!(" {}", Situation::fact_name(key));
        !tested.iter().any(|fact| fact.ends_with(&last_words))
    });
    counters
}

fn explore(
    rules: &Rules,
    has_shortcuts: bool,
    counters: &[(&str, Counter)],
    progress: &dyn SolveProgress,
) -> Result<Result<Model>> {
    let source = &rules.script.source;
    let deciders = rules
        .players
        .iter()
        .map(|player| source.deciding_sides.contains(&player.side).then_some(player.side.as_str()));
    let terms = ModelTerms {
        deciders: deciders.collect(),
        counters,
        last_round: rules.last_round,
        counts_rounds: rules.counts_rounds,
        limits: rules.limits,
        progress,
    };
    solve::explore(&generate(source, Purpose::Solve { has_shortcuts }).0, &rules.script.parts, &terms)
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &'a Rules, model: &'a Model, progress: &'a dyn SolveProgress) -> Self {
        let mut fighter = Fighter::new(rules, false, model.store.clone(), ());
        fighter.observer.merged_keys = model.merged_keys();
        Self { rules, model, fighter, progress }
    }

    pub fn situation(&mut self, node: usize, seat: usize) -> Situation {
        let (round, at) = self.model.continuation(node);
        self.fighter.resume(round, &at).expect("the choice was put when it was explored").situation(seat)
    }

    /// Each node and seat at which a player chooses.
    pub fn seats(&self, player: usize) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let own = move |players: [Option<usize>; 2]| players.iter().position(|&own| own == Some(player));
        self.model.process.choices().filter_map(move |(node, choice)| Some((node, own(choice.players)?)))
    }

    /// It gives the [`ExactPlay::unused_lines`].
    fn check_cards(&mut self) -> Result<Vec<(usize, usize)>> {
        let (rules, mut unused_lines) = (self.rules, Vec::new());
        for (player, card) in rules.given_cards() {
            let mut seen = Seen::default();
            let all_rules = card.sections.iter().flat_map(|section| &section.rules);
            let mut unused: BTreeSet<usize> = all_rules.map(|rule| rule.line).collect();
            for (node, seat) in self.seats(player) {
                let situation = self.situation(node, seat);
                seen.add(&situation);
                if let Some((rule, _)) = card.rule_that_applies(&situation) {
                    unused.remove(&rule.line);
                }
            }
            players::check_card(&rules.players[player], card, &seen, &rules.script.source)?;
            unused_lines.extend(unused.into_iter().map(|line| (player, line)));
        }
        Ok(unused_lines)
    }

    fn with_work_limit<T>(&mut self, work: impl FnOnce(&mut Self, &mut WorkLimit) -> T) -> T {
        let operations = self.rules.limits.operations_in_a_solve().max(LEAST_OPERATIONS);
        let (progress, states) = (self.progress, self.model.states);
        work(
            self,
            &mut WorkLimit::new(operations, &|left| {
                progress.explored(states, 1.0 - left as f64 / operations as f64)
            }),
        )
    }

    /// `cards` has the card of each player that plays by one. The others make their best reply, or keep to `settled`.
    pub fn best_play(
        &mut self,
        cards: &[Option<&Card>],
        settled: Option<&BestPlay>,
    ) -> Result<Result<BestPlay>> {
        let (rules, model) = (self.rules, self.model);
        let aims: Vec<_> = rules.players.iter().map(|player| player.aim.as_ref()).collect();
        let solved = self.with_work_limit(|evaluator, work| {
            let mut by_card = |node, seat, player: usize| match cards[player] {
                Some(card) if card.sections.is_empty() => Some(Play::FIRST),
                Some(card) => Some(card.play(&evaluator.situation(node, seat))),
                None => settled.map(|settled| settled.play_at(node, seat)),
            };
            model.process.solve(&aims, &mut by_card, work)
        });
        let (node, problem, hint) = match solved {
            Ok(best) => return Ok(Ok(best)),
            Err(Unsolved::TooMuchWork) => return Ok(Err(self.too_much_work())),
            Err(Unsolved::Unstable(node)) => (
                node,
                "best play is not well defined here: each side's best reply keeps changing what is best for the other",
                "make the aims opposites, give one side a card or the aim `first`, or end the fight with stop_after(N)",
            ),
            Err(Unsolved::Unattained(node)) => (
                node,
                "best play is not well defined here: a side does ever better by waiting ever longer",
                "give waiting a cost, or end the fight with stop_after(N)",
            ),
            Err(Unsolved::IllConditioned(node)) => (
                node,
                "the stakes of this secret choice differ too widely to work out its mix",
                "make the largest gain or loss smaller, or leave an option that is forbidden out of the list",
            ),
        };
        let error = Error::new(problem).hint(hint);
        Err(rules.script.source.text.at(error, rules.script.code(false).positions[model.address(node)]))
    }

    /// The error says why the fight is too large.
    pub fn played(&mut self, best: &BestPlay, from: Option<usize>) -> Result<Played> {
        let process = &self.model.process;
        self.with_work_limit(|_, work| process.play(best, from, work)).map_err(|_| self.too_much_work())
    }

    fn too_much_work(&self) -> Error {
        let hint = "try a smaller fight, or one that must end sooner";
        Error::new(format!("its {} states lead back to one another too often", thousands(self.model.states)))
            .hint(hint)
            .command_hint(format!("{hint}; --limit states=N allows more work"))
    }
}
