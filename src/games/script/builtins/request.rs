//! A request for dice or cards, which a fight carries out once and a solve in every way that it can go.

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::dice::{face_set, pool};
use super::tables::count_of;
use crate::dice::Dice;
use crate::dice::pool::{self, FaceSet, Keep, Pool, PoolOdds, Reading};
use crate::games::script::runtime::display::shown;
use crate::games::script::runtime::{Fault, PortableValue, Ran, Store, Value, Word};
use crate::input::Error;

pub enum Request {
    Total(Value),
    Hits(Value),
    Faces(Value, Option<Keep>),
    /// The dice, and a map of the faces that each kind of result is.
    Counts(Value, Value),
    Draw(Value),
    Deal(Value, u32),
    /// A deal whose order no rule looks at. From a list, it gives the cards in the order of the deck.
    DealInAnyOrder(Value, u32),
}

/// A request in the terms of the dice library.
enum Action {
    Throw(Pool, Reading),
    Draw(Cup),
    Deal(Cup, u32),
    DealInOrder(Cup, u32),
}

/// Chits or cards, and how many there are of each.
struct Cup {
    chits: SmallVec<[Value; 8]>,
    counts: SmallVec<[u32; 8]>,
}

impl Cup {
    fn of(cup: &Value, store: &mut Store) -> Ran<Self> {
        store.count_items(cup.item_count() as usize);
        let Some((kinds, counts)) = cup.as_map() else {
            let chits = cup.as_list().filter(|_| !cup.has_stand_in()).ok_or(Fault::Misuse)?;
            return Ok(Self { chits: chits.into(), counts: SmallVec::from_elem(1, chits.len()) });
        };
        let counts =
            kinds.iter().zip(counts).map(|(&kind, count)| count_of(kind, count, store)).try_collect()?;
        Ok(Self { chits: kinds.iter().copied().map(Value::Word).collect(), counts })
    }

    /// As [`Self::of`], with a list's equal cards as one kind.
    fn of_deck(deck: &Value, store: &mut Store) -> Ran<Self> {
        let all = Self::of(deck, store)?;
        if deck.as_map().is_some() {
            return Ok(all);
        }
        let (mut kinds, mut places) =
            (Self { chits: SmallVec::new(), counts: SmallVec::new() }, HashMap::default());
        store.count_items(40 * deck.item_count() as usize);
        for card in all.chits {
            let place = *places.entry(PortableValue::of(&card, store)).or_insert(kinds.chits.len());
            if place == kinds.chits.len() {
                kinds.chits.push(card);
                kinds.counts.push(0);
            }
            kinds.counts[place] += 1;
        }
        Ok(kinds)
    }

    /// A map with a count for each kind if the deck is one, and otherwise a list.
    fn hand(&self, deck: &Value, dealt: &[i64]) -> Ran<Value> {
        match deck {
            Value::Items(items) if deck.as_map().is_some() => {
                Value::items(items.shape.clone(), dealt.iter().copied().map(Value::Whole))
            }
            _ => Value::list(
                self.chits
                    .iter()
                    .zip(dealt)
                    .flat_map(|(card, &count)| std::iter::repeat_n(card.clone(), count as usize)),
            ),
        }
    }
}

/// Every result of a request, with its chance.
pub struct RequestOdds {
    pub results: Vec<(Value, f64)>,
    pub is_truncated: bool,
}

impl Request {
    pub fn carry_out(
        &self,
        dice: &mut dyn Dice,
        reason: &str,
        log: Option<&mut dyn FnMut(String)>,
        store: &mut Store,
    ) -> Ran<Value> {
        let action = self.action(store)?;
        let name = |cup: &Cup, chit: usize| shown(&cup.chits[chit], store);
        let (result, work) = match &action {
            Action::Throw(pool, reading) => {
                let names = self.names_of_counts().filter(|_| log.is_some() && pool.symbols().is_empty());
                let counted = |set: usize, times| {
                    store.labels.counted(times, store.text(names.unwrap_or_default()[set]))
                };
                let wording = names.map(|_| &counted as &dyn Fn(usize, i64) -> String);
                (pool.throw_wording_counts(reading, wording, dice, reason, log)?, 100 + 10 * pool.count())
            }
            Action::Draw(cup) => {
                return Ok(
                    cup.chits[pool::draw(&cup.counts, dice, reason, &|chit| name(cup, chit), log)].clone()
                );
            }
            Action::DealInOrder(cup, cards) => {
                let hand =
                    pool::deal_in_order(&cup.counts, *cards, dice, reason, &|card| name(cup, card), log)?;
                (
                    hand.into_iter().map(|kind| kind as i64).collect(),
                    cards.saturating_mul(4 + cup.counts.len() as u32 / 4),
                )
            }
            Action::Deal(cup, cards) => {
                let hand = pool::deal(&cup.counts, *cards, dice, reason, &|card| name(cup, card), log)?;
                (
                    hand.into_iter().map(i64::from).collect(),
                    cards.saturating_mul(4 + cup.counts.len() as u32 / 4),
                )
            }
        };
        store.operations += u64::from(work);
        self.result(&action, &result, store)
    }

    fn names_of_counts(&self) -> Option<&[Word]> {
        if let Self::Counts(_, kinds) = self { kinds.as_map().map(|(names, _)| names) } else { None }
    }

    /// `None` if that would take more than these operations.
    pub fn odds(&self, most_operations: u64, store: &mut Store) -> Ran<Option<RequestOdds>> {
        /// What making one result into a value counts as.
        const RESULT_OPERATIONS: u64 = 40;
        let action = self.action(store)?;
        let odds = match &action {
            Action::Throw(pool, reading) => pool.odds(reading, most_operations)?,
            Action::Draw(cup) => Some(draw_odds(&cup.counts)),
            Action::DealInOrder(cup, cards) => {
                pool::deal_in_order_odds(&cup.counts, *cards, most_operations)?
            }
            Action::Deal(cup, cards) => pool::deal_odds(&cup.counts, *cards, most_operations)?,
        };
        let Some(PoolOdds { results, is_truncated, operations }) = odds else { return Ok(None) };
        let work = operations + RESULT_OPERATIONS * results.len() as u64;
        if work > most_operations {
            return Ok(None);
        }
        store.operations += work;
        let result = |(result, chance): (Vec<i64>, f64)| {
            self.result(&action, &result, store).map(|value| (value, chance))
        };
        Ok(Some(RequestOdds { results: results.into_iter().map(result).try_collect()?, is_truncated }))
    }

    fn action(&self, store: &mut Store) -> Ran<Action> {
        Ok(match self {
            Self::Total(dice) => {
                let pool = pool(dice, store)?;
                if pool.has_target() {
                    return Err(Fault::Misuse);
                }
                Action::Throw(pool, Reading::Total)
            }
            Self::Hits(shots) => Action::Throw(pool_with_targets(shots, store)?, Reading::Hits),
            Self::Faces(dice, None) => Action::Throw(pool(dice, store)?, Reading::Faces),
            Self::Faces(dice, Some(keep)) => Action::Throw(pool(dice, store)?.keep(*keep)?, Reading::Faces),
            Self::Counts(dice, kinds) => {
                let (_, faces) = kinds.as_map().ok_or(Fault::Misuse)?;
                let sets = faces.iter().map(|faces| face_set(faces, store)).try_collect()?;
                Action::Throw(pool(dice, store)?, Reading::Counts(sets))
            }
            Self::Draw(cup) => {
                let cup = Cup::of(cup, store)?;
                if cup.counts.iter().all(|&count| count == 0) {
                    let error = Error::new("the cup is empty");
                    return Err(error.hint("end the fight, or put chits back, before the next draw").into());
                }
                Action::Draw(cup)
            }
            Self::Deal(deck, cards) if deck.as_list().is_some() => {
                Action::DealInOrder(Cup::of_deck(deck, store)?, *cards)
            }
            Self::Deal(deck, cards) | Self::DealInAnyOrder(deck, cards) => {
                Action::Deal(Cup::of_deck(deck, store)?, *cards)
            }
        })
    }

    /// What the script is given, for these numbers from the dice library.
    fn result(&self, action: &Action, numbers: &[i64], store: &mut Store) -> Ran<Value> {
        let wholes = numbers.iter().copied().map(Value::Whole);
        match (self, action) {
            (_, Action::DealInOrder(cup, _)) => {
                Value::list(numbers.iter().map(|&kind| cup.chits[kind as usize].clone()))
            }
            (Self::Deal(deck, _) | Self::DealInAnyOrder(deck, _), Action::Deal(cup, _)) => {
                cup.hand(deck, numbers)
            }
            (_, Action::Draw(cup)) => Ok(cup.chits[numbers[0] as usize].clone()),
            (Self::Counts(_, Value::Items(kinds)), _) => Value::items(kinds.shape.clone(), wholes),
            (Self::Faces(..), Action::Throw(pool, _)) if !pool.symbols().is_empty() => {
                let faces = numbers.iter().map(|&face| symbol_face(pool.symbol_face(face), store));
                Value::list(faces.collect::<Ran<Vec<_>>>()?)
            }
            (Self::Faces(..), _) => Value::list(wholes),
            _ => Ok(Value::Whole(numbers[0])),
        }
    }
}

/// A face with one symbol is that word, and any other is a list of words.
fn symbol_face(symbols: &[String], store: &mut Store) -> Ran<Value> {
    match symbols {
        [only] => Ok(Value::Word(store.word(only))),
        _ => Value::list(symbols.iter().map(|symbol| Value::Word(store.word(symbol)))),
    }
}

fn pool_with_targets(shots: &Value, store: &mut Store) -> Ran<Pool> {
    let has_target = |dice: &Value| match *dice {
        Value::Pool(index) => store.pool(index).has_target(),
        _ => matches!(dice, Value::AtLeast(..) | Value::AtMost(..)),
    };
    match shots.as_list() {
        Some([]) => Ok(Pool::new(0, 1)?.with_target(FaceSet::numbers(1..=1))?),
        Some(groups) if !groups.iter().all(has_target) => {
            let error = Error::new("this list holds something other than dice with a target");
            Err(error.hint("fill it with at_least(5, 3 * d6) or at_most(2, 3 * d6)").into())
        }
        None if !has_target(shots) => Err(Fault::Misuse),
        _ => pool(shots, store),
    }
}

fn draw_odds(counts: &[u32]) -> PoolOdds {
    let chits: f64 = counts.iter().copied().map(f64::from).sum();
    let present = (0..).zip(counts).filter(|&(_, &count)| count > 0);
    let results = present.map(|(kind, &count)| (vec![kind], f64::from(count) / chits)).collect();
    PoolOdds { results, is_truncated: false, operations: counts.len() as u64 }
}
