//! Chits drawn from a cup, and hands dealt from a deck. Either is given as how many there are of each kind.

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::POOL_LIMIT;
use super::describe::with_reason;
use super::odds::{Budget, LEAST_CHANCE, MOST_RESULTS, PoolOdds, hypergeometric};
use crate::dice::Dice;
use crate::input::{Error, Result};
use crate::text::{count, thousands};

/// Draws one chit, and gives its kind. The cup must not be empty.
pub fn draw(
    counts: &[u32],
    dice: &mut dyn Dice,
    reason: &str,
    name: &dyn Fn(usize) -> String,
    log: Option<&mut dyn FnMut(String)>,
) -> usize {
    let drawn = draw_kind(counts, dice, name);
    if let Some(log) = log {
        log(with_reason(reason, format!("{} is drawn from {}", name(drawn), count(size(counts), "chit"))));
    }
    drawn
}

/// Deals a hand of so many `cards`, and gives how many it has of each kind.
pub fn deal(
    counts: &[u32],
    cards: u32,
    dice: &mut dyn Dice,
    reason: &str,
    name: &dyn Fn(usize) -> String,
    log: Option<&mut dyn FnMut(String)>,
) -> Result<Vec<u32>> {
    let hand = count_kinds(counts.len(), &deal_in_order(counts, cards, dice, reason, name, None)?);
    if let Some(log) = log.filter(|_| cards > 0) {
        let mut kinds = hand.iter().positions(|&held| held > 0).map(|kind| match hand[kind] {
            1 => name(kind),
            held => format!("{held} × {}", name(kind)),
        });
        let text = format!("a hand of {cards} from {} has {}", count(size(counts), "card"), kinds.join(", "));
        log(with_reason(reason, text));
    }
    Ok(hand)
}

/// Deals so many `cards`, and gives the kind of each in turn.
pub fn deal_in_order(
    counts: &[u32],
    cards: u32,
    dice: &mut dyn Dice,
    reason: &str,
    name: &dyn Fn(usize) -> String,
    log: Option<&mut dyn FnMut(String)>,
) -> Result<Vec<usize>> {
    check_deal(counts, cards)?;
    let mut left = counts.to_vec();
    let mut next = || {
        let kind = draw_kind(&left, dice, name);
        left[kind] -= 1;
        kind
    };
    let kinds = (0..cards).map(|_| next()).collect_vec();
    if let Some(log) = log.filter(|_| cards > 0) {
        let names = kinds.iter().map(|&kind| name(kind)).collect_vec();
        let separator = if names.iter().any(|name| name.contains(',')) { "; " } else { ", " };
        log(with_reason(
            reason,
            format!("a hand of {cards} from {} is {}", count(size(counts), "card"), names.join(separator)),
        ));
    }
    Ok(kinds)
}

fn count_kinds(kinds: usize, cards: &[usize]) -> Vec<u32> {
    let mut counts = vec![0; kinds];
    cards.iter().for_each(|&kind| counts[kind] += 1);
    counts
}

/// The chance of each list that [`deal_in_order`] can give, or `None` if that is too much work.
pub fn deal_in_order_odds(counts: &[u32], cards: u32, most_operations: u64) -> Result<Option<PoolOdds>> {
    check_deal(counts, cards)?;
    let (mut budget, mut results) = (Budget::new(most_operations), vec![(Vec::new(), 1.0)]);
    for dealt in 0..cards {
        let (most, in_deck) =
            (results.len().saturating_mul(counts.len()), (size(counts) - u64::from(dealt)) as f64);
        if budget.spend_on_results(most, dealt as usize + 1).is_none() {
            return Ok(None);
        }
        let with_next = |(hand, chance): &(Vec<i64>, f64)| {
            let mut left = counts.to_vec();
            hand.iter().for_each(|&kind| left[kind as usize] -= 1);
            let present = (0..).zip(left).filter(|&(_, left)| left > 0);
            present
                .map(|(kind, left)| ([&hand[..], &[kind]].concat(), chance * f64::from(left) / in_deck))
                .collect_vec()
        };
        results = results.iter().flat_map(with_next).collect();
    }
    Ok(Some(PoolOdds { results, is_truncated: false, operations: budget.spent() }))
}

/// The chance of each hand that [`deal`] can give, or `None` if that is too much work.
pub fn deal_odds(counts: &[u32], cards: u32, most_operations: u64) -> Result<Option<PoolOdds>> {
    check_deal(counts, cards)?;
    let mut budget = Budget::new(most_operations);
    let results = hands(counts, cards, &mut budget);
    Ok(results.map(|results| PoolOdds { results, is_truncated: false, operations: budget.spent() }))
}

fn size(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}

fn draw_kind(counts: &[u32], dice: &mut dyn Dice, name: &dyn Fn(usize) -> String) -> usize {
    // The chits are numbered kind by kind.
    let kind_of = |chit: usize| {
        let mut so_far = 0;
        let is_past_it = |&of_this_kind: &u32| {
            so_far += of_this_kind as usize;
            so_far > chit
        };
        counts.iter().position(is_past_it).expect("the chit is in the cup")
    };
    kind_of(dice.draw(size(counts) as usize, &|chit| name(kind_of(chit))))
}

fn check_deal(counts: &[u32], cards: u32) -> Result<()> {
    let deck = size(counts);
    if u64::from(cards) > deck {
        return Err(Error::new(format!(
            "{} cannot be dealt from a deck of {}",
            count(cards, "card"),
            thousands(deck)
        ))
        .hint("deal fewer, or put cards back first"));
    }
    for (what, cards, limit) in [("hand", cards.into(), POOL_LIMIT), ("deck", deck, u32::MAX)] {
        if cards > u64::from(limit) {
            return Err(Error::new(format!("a {what} cannot have {}", count(cards, "card")))
                .hint(format!("use up to the limit of {}", thousands(limit.into()))));
        }
    }
    Ok(())
}

/// How many different hands there are, or some number over [`MOST_RESULTS`].
fn number_of_hands(counts: &[u32], cards: usize) -> u64 {
    let mut ways = vec![0; cards + 1];
    ways[0] = 1;
    for &of_this_kind in counts {
        let before = ways.clone();
        let mut in_reach = 0;
        for held in 0..=cards {
            in_reach += before[held];
            if held > of_this_kind as usize {
                in_reach -= before[held - of_this_kind as usize - 1];
            }
            ways[held] = in_reach.min(MOST_RESULTS as u64 + 1);
        }
    }
    ways[cards]
}

/// The multivariate hypergeometric distribution, by a depth-first search that settles one kind at a time.
fn hands(counts: &[u32], cards: u32, budget: &mut Budget) -> Option<Vec<(Vec<i64>, f64)>> {
    budget.spend(counts.len() as u64 * u64::from(cards + 1))?;
    let hands = number_of_hands(counts, cards as usize) as usize;
    budget.spend_on_results(hands, counts.len())?;

    let mut cards_after = vec![0; counts.len()];
    for kind in (1..counts.len()).rev() {
        cards_after[kind - 1] = cards_after[kind] + counts[kind];
    }
    let mut splits = HashMap::new();
    let mut results = Vec::with_capacity(hands);
    let mut hand = Vec::new();
    // Each entry has how many kinds are settled, the number held of the last, the cards left and the chance.
    let mut stack = vec![(0_usize, 0, cards, 1.0)];
    while let Some((settled, held, left, chance)) = stack.pop() {
        if let Some(last) = settled.checked_sub(1) {
            hand.truncate(last);
            hand.push(i64::from(held));
        }
        if left == 0 {
            hand.resize(counts.len(), 0);
            results.push((hand.clone(), chance));
            continue;
        }
        let split = splits
            .entry((settled, left))
            .or_insert_with(|| hypergeometric(counts[settled], cards_after[settled], left));
        budget.spend(3 * split.len() as u64)?;
        for &(held, share) in split.iter().rev() {
            stack.push((settled + 1, held, left - held, LEAST_CHANCE.max(chance * share)));
        }
    }
    Some(results)
}
