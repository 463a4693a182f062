//! Samples a script's fights, or the rest of one, with every side playing by a card.

use super::Rules;
use super::fighter::{ChoicePoint, Chooser, Fighter};
use crate::dice::{Dice, Moments, Seed, Worth};
use crate::game::card::Card;
use crate::game::procedure::decisions::Play;
use crate::game::procedure::{RandomRoller, Runner};
use crate::games::script::machine::Continuation;
use crate::games::script::runtime::{Ran, Store, Value};
use crate::games::script::solve::Round;

/// What a round costs apart from the operations that its rules count.
const ROUND_OPERATIONS: u64 = 20;

/// With fewer rollouts of each option, their worths would say nothing. More than the most add little.
const ROLLOUTS: std::ops::RangeInclusive<u64> = 30..=4000;

/// A choice that a fight has come to, and the seat in it of the player who is watched.
#[derive(Clone)]
pub struct Visit {
    pub round: Round,
    pub at: Continuation,
    pub seat: usize,
}

pub struct CardChooser {
    /// By player.
    pub cards: Vec<Card>,
    /// By player: the chance that it takes any option at random.
    pub exploration: Vec<f64>,
    /// The player whose choices are noted, with those so far.
    pub watched: Option<(usize, Vec<Visit>)>,
}

impl Chooser for CardChooser {
    fn choose(&mut self, point: &mut ChoicePoint, roller: &mut RandomRoller) -> Ran<[usize; 2]> {
        let mut taken = [0; 2];
        for (seat, taken) in taken.iter_mut().enumerate().take(point.offer.seats.len()) {
            let options = point.offer.seats[seat].options.len();
            let Some(player) = point.player(seat).filter(|_| options > 1) else { continue };
            if let Some((_, visits)) = self.watched.as_mut().filter(|(watched, _)| *watched == player) {
                visits.push(Visit { round: point.round, at: point.continuation(), seat });
            }
            if roller.dice.chance(self.exploration[player]) {
                *taken = roller.dice.draw(options, &|_| String::new());
            } else if !self.cards[player].sections.is_empty() {
                *taken = self.cards[player].play(&point.situation(seat)).pick(|| roller.dice.fraction());
            }
        }
        Ok(taken)
    }
}

/// The outcome of a fight, unless it has not ended within its limits.
pub type Ending = Option<Vec<i64>>;

pub struct Simulator<'a> {
    pub rules: &'a Rules,
    pub fighter: Fighter<'a, CardChooser>,
}

impl<'a> Simulator<'a> {
    /// It can go on from a choice whose values are of this store.
    pub fn new(rules: &'a Rules, store: Store, cards: &[Card]) -> Self {
        let chooser =
            CardChooser { cards: cards.to_vec(), exploration: vec![0.0; cards.len()], watched: None };
        Self { rules, fighter: Fighter::new(rules, false, store, chooser) }
    }

    pub fn operations(&self) -> u64 {
        self.fighter.operations()
    }

    pub fn fight(&mut self, seed: Seed, trial: u64) -> Ran<Ending> {
        self.fight_on(seed, trial, |fighter, roller| fighter.start(roller))
    }

    /// The rest of a fight, after each seat at a choice has taken an option.
    pub fn rollout(
        &mut self,
        Visit { round, at, .. }: &Visit,
        taken: [usize; 2],
        seed: Seed,
        trial: u64,
    ) -> Ran<Ending> {
        self.fight_on(seed, trial, |fighter, roller| {
            let point = fighter.resume(*round, at)?;
            point.machine.answer(at.address, &point.offer, taken)?;
            fighter.finish_round(at.address + 1, *round, roller)
        })
    }

    /// Each round has dice of its own. Two fights of one trial then roll alike, even after one has used more dice.
    fn fight_on(
        &mut self,
        seed: Seed,
        trial: u64,
        begin: impl FnOnce(&mut Fighter<'a, CardChooser>, &mut RandomRoller) -> Ran<(Value, Round)>,
    ) -> Ran<Ending> {
        let (limits, fighter) = (self.rules.limits, &mut self.fighter);
        let dice = |round: u64| seed.trial(trial.wrapping_mul(limits.rounds + 1).wrapping_add(round));
        let most_operations = fighter.operations().saturating_add(limits.operations_in_a_fight());
        let mut fight = begin(fighter, &mut RandomRoller { dice: &mut dice(0), log: None })?;
        for round in 1.. {
            let roller = &mut RandomRoller { dice: &mut dice(round), log: None };
            fighter.machine.store.operations += ROUND_OPERATIONS;
            if self.rules.last_round == Some(fight.1.number.into()) || fighter.is_over(&fight, roller)? {
                return fighter.outcome(&fight, roller).map(Some);
            }
            if round > limits.rounds || fighter.operations() > most_operations {
                break;
            }
            fight = fighter.one_round(fight, roller)?;
        }
        Ok(None)
    }

    /// The worth of each of a seat's options against the `other` seat's play, if this much work can tell.
    pub fn worths(
        &mut self,
        point: &ChoicePoint,
        seat: usize,
        player: usize,
        other: &Play,
        operations: u64,
    ) -> Ran<Option<Vec<Worth>>> {
        let Some(aim) = &self.rules.players[player].aim else { return Ok(None) };
        let visit = Visit { round: point.round, at: point.continuation(), seat };
        let mut samples = vec![Moments::default(); point.offer.seats[seat].options.len()];
        let (seed, mut replies) = (Seed::new(1), Seed::new(2).trial(1));
        for trial in 1..=*ROLLOUTS.end() {
            let mut taken = [other.pick(|| replies.fraction()); 2];
            for (option, sample) in samples.iter_mut().enumerate() {
                taken[seat] = option;
                // A fight that never ends fails a chance, and is left out of a mean.
                let figure = self.rollout(&visit, taken, seed, trial)?.map(|outcome| aim.figure(&outcome));
                if let Some(figure) = figure.or(aim.measure.is_chance.then_some(0.0)) {
                    sample.add(figure);
                }
                if self.operations() > operations.saturating_mul(2) {
                    return Ok(None);
                }
            }
            if trial < *ROLLOUTS.start() && self.operations() * ROLLOUTS.start() > 2 * operations * trial {
                return Ok(None);
            } else if trial >= *ROLLOUTS.start() && self.operations() > operations {
                break;
            }
        }
        Ok(samples.into_iter().map(Moments::checked_worth).collect())
    }
}
