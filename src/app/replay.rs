//! Carries out a stored fight's orders, from its start or from a checkpoint.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use super::Cache;
use super::replay_dice::{DiceState, OpenChoice, ReplayDice};
use super::stored_fight::{FINISH, NEXT, RUN, StoredFight, is_answer};
use crate::dice::{MadeChoice, Seed};
use crate::game::board::Board;
use crate::game::{AnyGame, Line, Position};
use crate::input::{Error, Result};

/// How many of the latest boards a player can look back at.
const BOARDS_KEPT: usize = 4;

pub struct Replay {
    /// With an open choice, it is from before that choice's round.
    pub position: Arc<dyn Position>,
    pub log: Vec<Line>,
    /// From before the last order, and from after each of its rounds.
    pub boards: Vec<Board>,
    pub rounds: u32,
    pub made: Vec<MadeChoice>,
    /// Where in the log the last of those was made.
    pub log_length_at_last_choice: usize,
    /// The fight and its log stop there.
    pub open: Option<OpenChoice>,
}

/// How far a fight has come.
#[derive(Clone)]
struct Stage {
    position: Arc<dyn Position>,
    /// The positions before it, back to the one that the present order found.
    earlier: VecDeque<Arc<dyn Position>>,
    rounds: u32,
}

/// A fight at the start of a round in which the player was asked to choose. The worths of options may take
/// rollouts, so a replay from the start would grow slower with each choice.
pub struct Checkpoint {
    /// Its set-up and its seed.
    fight: String,
    /// Those that lead here. It serves any fight whose orders start with them.
    orders: Vec<String>,
    /// The index of the order that is being carried out.
    order: usize,
    stage: Stage,
    log: Vec<Line>,
    dice: DiceState,
}

struct Replayer<'a> {
    fight: &'a StoredFight,
    cache: &'a Cache,
    log: &'a RefCell<Vec<Line>>,
    dice: ReplayDice<'a>,
}

/// `game` is the one that the set-up gives.
pub fn replay(fight: &StoredFight, game: &Arc<dyn AnyGame>, cache: &Cache) -> Result<Replay> {
    let log = RefCell::new(Vec::new());
    let dice = ReplayDice::new(Seed::new(fight.seed).trial(1), fight.sides_played(), &log);
    let mut replayer = Replayer { fight, cache, log: &log, dice };
    let (mut stage, first) = match replayer.latest_checkpoint() {
        Some(checkpoint) => (replayer.resume(&checkpoint), checkpoint.order),
        None => (replayer.begin(game)?, fight.sides_played().len()),
    };
    for (index, order) in fight.orders.iter().enumerate().skip(first) {
        if replayer.dice.open.is_some() || is_answer(order) || fight.is_left_over(index, &*stage.position) {
            continue;
        }
        if index > first {
            replayer.prepare_answers(index);
            stage.earlier.clear();
        }
        replayer.carry_out(index, &mut stage)?;
    }

    let Stage { position, earlier, rounds } = stage;
    let boards = earlier.iter().chain([&position]).filter_map(|position| position.board()).collect();
    let ReplayDice { state: DiceState { made, log_length_at_last_choice, .. }, open, .. } = replayer.dice;
    let mut log = log.take();
    log.truncate(open.as_ref().map_or(usize::MAX, |open| open.log_length));
    Ok(Replay { position, log, boards, rounds, made, log_length_at_last_choice, open })
}

impl Replayer<'_> {
    fn begin(&mut self, game: &Arc<dyn AnyGame>) -> Result<Stage> {
        // A choice before the first round counts as one that the first order meets.
        self.prepare_answers(self.fight.sides_played().len());
        let position = game.clone().begin(&mut self.dice, &mut |line| self.log.borrow_mut().push(line));
        let position = position.map_err(|error| error.in_trial(self.fight.seed, 1))?.into();
        Ok(Stage { position, earlier: VecDeque::new(), rounds: 0 })
    }

    /// Gives the dice the answers that follow the order at this index, for the choices that it meets.
    fn prepare_answers(&mut self, index: usize) {
        let orders = &self.fight.orders;
        let later = orders.iter().map(String::as_str).enumerate().skip(index + 1);
        self.dice.answers = later.take_while(|(_, order)| is_answer(order)).collect();
        let is_last = index + 1 + self.dice.answers.len() >= orders.len();
        self.dice.waits = is_last && orders.get(index).is_none_or(|order| order != FINISH);
    }

    /// It stops short at a choice that has no answer.
    fn carry_out(&mut self, index: usize, stage: &mut Stage) -> Result<()> {
        let order = &self.fight.orders[index];
        let runs = order == RUN || order == FINISH;
        let is_round = runs || order == NEXT;
        if order == NEXT && !stage.position.can_go_on() {
            return Err(Error::new("the fight is over"));
        }
        while !(runs && stage.position.is_over()) {
            let (dice_before, log_length) = (self.dice.mark(), self.log.borrow().len());
            let orders_used = self.dice.answers.front().map_or(self.fight.orders.len(), |&(next, _)| next);
            let write = &mut |line| self.log.borrow_mut().push(line);
            let next = match is_round {
                true => stage
                    .position
                    .next(&mut self.dice, write)
                    .map_err(|error| error.in_trial(self.fight.seed, 1)),
                false => stage.position.after_order(order, &mut self.dice, write),
            };
            if self.dice.open.is_some() {
                self.keep(Checkpoint {
                    fight: self.fight_key(),
                    orders: self.fight.orders[..orders_used].to_vec(),
                    order: index,
                    stage: stage.clone(),
                    log: self.log.borrow()[..log_length].to_vec(),
                    dice: self.dice.state_at(dice_before),
                });
                break;
            }
            stage.advance(next?.into(), is_round);
            if !runs {
                break;
            }
        }
        Ok(())
    }

    fn fight_key(&self) -> String {
        format!("{} {}", self.fight.seed, self.fight.setup)
    }

    fn keep(&self, checkpoint: Checkpoint) {
        let key = format!("{} {:?}", checkpoint.fight, checkpoint.orders);
        self.cache.checkpoints.insert(key, Arc::new(checkpoint));
    }

    fn latest_checkpoint(&self) -> Option<Arc<Checkpoint>> {
        let on_the_way = |checkpoint: &Arc<Checkpoint>| {
            self.fight.orders.starts_with(&checkpoint.orders) && checkpoint.fight == self.fight_key()
        };
        self.cache
            .checkpoints
            .values()
            .into_iter()
            .filter(on_the_way)
            .max_by_key(|checkpoint| checkpoint.orders.len())
    }

    fn resume(&mut self, checkpoint: &Checkpoint) -> Stage {
        self.prepare_answers(checkpoint.order);
        self.dice.answers.retain(|&(index, _)| index >= checkpoint.orders.len());
        self.dice.state = checkpoint.dice.clone();
        self.log.replace(checkpoint.log.clone());
        checkpoint.stage.clone()
    }
}

impl Stage {
    fn advance(&mut self, next: Arc<dyn Position>, is_round: bool) {
        self.rounds += u32::from(is_round);
        self.earlier.push_back(std::mem::replace(&mut self.position, next));
        if self.earlier.len() == BOARDS_KEPT {
            self.earlier.pop_front();
        }
    }
}
