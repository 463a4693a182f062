//! Runs the fights of a script, and has a chooser make their choices.

use super::Rules;
use super::observer::{Observer, View};
use crate::game::card::Situation;
use crate::game::procedure::{RandomRoller, Runner};
use crate::games::script::builtins::choices::Offer;
use crate::games::script::code::{Address, Code};
use crate::games::script::machine::{Continuation, Machine, Surroundings};
use crate::games::script::parts::{Part, Parts};
use crate::games::script::procedure::STORE_BYTES;
use crate::games::script::runtime::{Fault, PortableValue, Ran, Store, Value};
use crate::games::script::solve::Round;
use crate::input::Error;

/// What making a choice counts as, and what naming the facts of one does.
const CHOICE_OPERATIONS: u64 = 20;
const FACT_OPERATIONS: u64 = 12;

pub trait Chooser {
    /// The index of each seat's option.
    fn choose(&mut self, point: &mut ChoicePoint, roller: &mut RandomRoller) -> Ran<[usize; 2]>;
}

/// A choice that a fight has come to.
pub struct ChoicePoint<'p, 'a> {
    pub rules: &'a Rules,
    pub machine: &'p mut Machine<'a>,
    observer: &'p mut Observer,
    pub address: Address,
    pub round: Round,
    pub offer: Offer,
}

impl<'a> ChoicePoint<'_, 'a> {
    pub fn side(&self, seat: usize) -> &str {
        self.machine.store.text(self.offer.seats[seat].side)
    }

    pub fn player(&self, seat: usize) -> Option<usize> {
        self.rules.players.iter().position(|player| player.side == self.side(seat))
    }

    /// A log keeps more registers live than the rules do, and those must not count.
    fn code_of_the_rules(&self) -> &'a Code {
        if self.machine.code.has_solve_layout { self.rules.script.code(false) } else { self.machine.code }
    }

    pub fn continuation(&self) -> Continuation {
        self.machine.continuation(self.address, self.code_of_the_rules())
    }

    pub fn situation(&mut self, seat: usize) -> Situation {
        let (at, code) = (&self.continuation(), self.code_of_the_rules());
        let view = View {
            source: &self.rules.script.source,
            code,
            store: &self.machine.store,
            at,
            round: self.round,
            round_name: self.rules.round_name,
        };
        let situation = self.observer.situation(&view, &self.offer.seats[seat]);
        self.machine.store.operations += FACT_OPERATIONS * (4 + situation.facts.len() as u64);
        situation
    }
}

pub struct Fighter<'a, C> {
    rules: &'a Rules,
    pub machine: Machine<'a>,
    pub observer: Observer,
    first_store: Store,
    pub chooser: C,
}

impl<'a, C> Fighter<'a, C> {
    /// Texts and pools keep the numbers that they have in the store.
    pub fn new(rules: &'a Rules, has_log: bool, store: Store, chooser: C) -> Self {
        let machine = Machine::with_store(rules.script.code(has_log), rules.script.allowance, store.clone());
        Self { rules, machine, observer: Observer::default(), first_store: store, chooser }
    }

    /// Puts the fight back at a choice. The fighter must have no log.
    pub fn resume(&mut self, round: Round, at: &Continuation) -> Ran<ChoicePoint<'_, 'a>> {
        self.machine.resume(at);
        let Self { rules, machine, observer, .. } = self;
        Ok(ChoicePoint {
            rules,
            offer: machine.offer(at.address)?,
            machine,
            observer,
            address: at.address,
            round,
        })
    }
}

impl<C: Chooser> Fighter<'_, C> {
    /// Runs from an address to the end of `start` or of the round.
    pub fn finish_round(
        &mut self,
        mut address: Address,
        round: Round,
        roller: &mut RandomRoller,
    ) -> Ran<(Value, Round)> {
        let Self { rules, machine, observer, chooser, .. } = self;
        loop {
            let surroundings =
                &mut Surroundings { roller: Some(&mut *roller), dice_barred_in: None, declared: None };
            address = machine.run_to(|_, instruction| instruction.is_choice(), address, surroundings)?;
            if !machine.code.instructions[address].is_choice() {
                break;
            }
            let mut point =
                ChoicePoint { rules, offer: machine.offer(address)?, machine, observer, address, round };
            let taken = chooser.choose(&mut point, roller)?;
            point.machine.store.operations += CHOICE_OPERATIONS;
            point.machine.answer(address, &point.offer, taken)?;
            address += 1;
        }
        let (fight, parts) = (machine.result(address), &rules.script.parts);
        if round == Round::START {
            parts.check_start(&fight, machine)?;
        } else {
            parts.check_round(&fight, round.keys, machine)?;
        }
        let round = Round { keys: Parts::key_count(&fight), ..round };
        Ok((fight, round))
    }
}

impl<C: Chooser> Runner for Fighter<'_, C> {
    type State = (PortableValue, Round);
    type Fight = (Value, Round);
    type Fault = Fault;

    fn start(&mut self, roller: &mut RandomRoller) -> Ran<Self::Fight> {
        let start = self.machine.begin(self.rules.script.parts.function(Part::Start), Value::Nothing);
        self.finish_round(start, Round::START, roller)
    }

    fn one_round(&mut self, (fight, round): Self::Fight, roller: &mut RandomRoller) -> Ran<Self::Fight> {
        let start = self.machine.begin(self.rules.script.parts.function(Part::OneRound), fight);
        self.finish_round(
            start,
            Round { number: round.number + u32::from(self.rules.counts_rounds), ..round },
            roller,
        )
    }

    fn is_over(&mut self, (fight, _): &Self::Fight, roller: &mut RandomRoller) -> Ran<bool> {
        self.rules.script.parts.is_over(fight, &mut self.machine, Some(roller))
    }

    fn outcome(&mut self, (fight, _): &Self::Fight, roller: &mut RandomRoller) -> Ran<Vec<i64>> {
        self.rules.script.parts.outcome(fight, &mut self.machine, Some(roller))
    }

    fn reset(&mut self) {
        if self.machine.store.bytes > self.first_store.bytes + STORE_BYTES {
            self.machine =
                Machine::with_store(self.machine.code, self.rules.script.allowance, self.first_store.clone());
            self.observer = Observer::default();
        }
        self.machine.store.operations = 0;
    }

    fn operations(&self) -> u64 {
        self.machine.store.operations
    }

    fn save(&self, (fight, round): &Self::Fight) -> Self::State {
        (PortableValue::of(fight, &self.machine.store), *round)
    }

    fn load(&mut self, (fight, round): &Self::State) -> Self::Fight {
        (fight.to_value(&mut self.machine.store).expect("it was within the limits when it was saved"), *round)
    }

    fn endless_error(&self, (fight, _): &Self::Fight, cause: String) -> Error {
        self.rules.script.parts.endless_error(fight, cause, &self.machine)
    }
}
