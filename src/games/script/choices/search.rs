//! Searches for good play by sampling, where the states are too many to solve.
//!
//! It is approximate policy iteration. Rollouts give the worths of the options at choices that fights come to, a card is
//! fitted to those, and the card is kept if it does better on trials of its own. The seeds are fixed, so the play that
//! is found is always the same.

use itertools::{Itertools, iproduct};

use super::simulator::{Ending, Simulator, Visit};
use super::{Rules, players};
use crate::dice::{Dice, Moments, Seed, Worth};
use crate::game::card::{Card, Example, Payoffs, Seen, learn, neighbours};
use crate::game::procedure::decisions::{Bimatrix, Play};
use crate::game::{AdviceTerms, SideAdvice, SolveProgress};
use crate::games::script::runtime::{Ran, Store};
use crate::input::Result;
use crate::sorting::SharedSort;

/// The lines of the card that stands for best play.
const BEST_LINES: usize = 8;

/// How often each side's card is fitted anew: at first, and in reply to another's card.
const PASSES: usize = 5;
const REPLY_PASSES: usize = 2;

/// The work of one pass, for each state that an exact solve may have, and its bounds.
const OPERATIONS_PER_STATE: u64 = 100;
const PASS_OPERATIONS: std::ops::RangeInclusive<u64> = 30_000_000..=100_000_000_000;

/// Of a pass's work, one part in so many goes on finding choices. Trying cards takes some more for each halving.
const PARTS: u64 = 8;
const PARTS_PER_HALVING: u64 = 3;

/// The most choices in a pass, the most from one fight, and the most rollouts of one option.
const MOST_EXAMPLES: usize = 3000;
const EXAMPLES_PER_FIGHT: usize = 10;
const MOST_ROLLOUTS: u64 = 64;

/// A mix that is worked out from a few rollouts is only noise, so secret choices are fewer, and have more each.
const MOST_SECRET_EXAMPLES: usize = 24;

/// The most fights in which choices are found, and in one halving.
const MOST_TRIALS: u64 = 20_000;

/// The most small changes to a card that are tried in a pass.
const MOST_NEIGHBOURS: usize = 128;

/// How often a side strays from its card while choices are being found.
const EXPLORATION: f64 = 0.05;

struct Search<'a> {
    simulator: Simulator<'a>,
    pass_operations: u64,
    /// Each batch of trials has a seed of its own. These are far from those that people give.
    seeds: std::ops::RangeFrom<u64>,
    /// By player: the least utility that a fight has had. A fight that never ends counts as that.
    least_utilities: Vec<Option<f64>>,
    /// The player whose card the others know, and reply to.
    known_player: Option<usize>,
    progress: &'a dyn SolveProgress,
    passes: (usize, usize),
}

/// A card for each player. It is the scenario's own for one that has that, and empty for one with no aim.
pub fn best_cards(rules: &Rules, progress: &dyn SolveProgress) -> Result<Vec<Card>> {
    let cards = rules.cards.iter().map(|card| card.clone().unwrap_or_default()).collect_vec();
    let searched = (0..cards.len()).filter(|&player| rules.plays_its_best(player)).collect_vec();
    let mut search = Search::new(rules, &cards, progress, PASSES * searched.len());
    // Always taking the first option may lead nowhere, so the first rollouts choose at random.
    searched.iter().for_each(|&player| search.simulator.fighter.chooser.exploration[player] = 1.0);
    search.check_cards()?;
    for (_, &player) in iproduct!(0..PASSES, &searched) {
        search.improve(player, BEST_LINES)?;
    }
    Ok(search.simulator.fighter.chooser.cards)
}

pub fn advise(
    rules: &Rules,
    best: &[Card],
    player: usize,
    terms: AdviceTerms,
    progress: &dyn SolveProgress,
) -> Result<SideAdvice> {
    let others =
        (0..best.len()).filter(|&other| other != player && rules.plays_its_best(other)).collect_vec();
    let mut search = Search::new(rules, best, progress, 2 + 2 * REPLY_PASSES * others.len());
    let card = if best[player].lines().len() <= terms.lines {
        best[player].clone()
    } else {
        search.shorter_card(player, terms.lines)?
    };
    search.known_player = Some(player);
    let mut with_replies = |own: &Card| -> Ran<Vec<Card>> {
        *search.cards() = best.to_vec();
        search.cards()[player] = own.clone();
        for (_, &other) in iproduct!(0..REPLY_PASSES, &others) {
            search.improve(other, BEST_LINES)?;
        }
        Ok(search.cards().clone())
    };
    let by_card = with_replies(&card)?;
    let by_best = if card == best[player] { by_card.clone() } else { best.to_vec() };
    let plays = [by_best, by_card, with_replies(&Card::default())?];

    let aim = rules.players[player].aim.clone().expect("only a side with an aim is advised");
    let worst = aim.measure.gain(search.least_utilities[player].unwrap_or_default(), 0.0);
    let (mut samples, mut trials) = ([(); 3].map(|()| Moments::default()), 0);
    let mut simulators = plays.map(|cards| Simulator::new(rules, Store::default(), &cards));
    let spent = |simulators: &[Simulator]| simulators.iter().map(Simulator::operations).sum::<u64>();
    let most_operations =
        search.pass_operations.saturating_mul(4 * terms.trials.div_ceil(AdviceTerms::USUAL_TRIALS));
    while trials < terms.trials && (trials < 2 || spent(&simulators) < most_operations) {
        trials += 1;
        for (simulator, sample) in simulators.iter_mut().zip(&mut samples) {
            sample.add(
                simulator.fight(Seed::new(terms.seed), trials)?.map_or(worst, |outcome| aim.figure(&outcome)),
            );
        }
        progress.explored(0, trials as f64 / terms.trials as f64);
    }
    let [best, card_figure, first] =
        samples.map(|sample| sample.checked_worth().unwrap_or(Worth { value: worst, margin: f64::INFINITY }));
    Ok(SideAdvice {
        side: rules.players[player].side.clone(),
        best: if aim.measure.gain(card_figure.value, best.value) > 0.0 { card_figure } else { best },
        first,
        given_card: None,
        first_name: SideAdvice::FIRST_OPTION,
        card: card.lines(),
        card_figure,
        grids: Vec::new(),
        findings: Vec::new(),
        trials,
        aim,
    })
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, cards: &[Card], progress: &'a dyn SolveProgress, passes: usize) -> Self {
        Self {
            simulator: Simulator::new(rules, Store::default(), cards),
            pass_operations: rules
                .limits
                .states
                .saturating_mul(OPERATIONS_PER_STATE)
                .clamp(*PASS_OPERATIONS.start(), *PASS_OPERATIONS.end()),
            seeds: 1 << 62..,
            least_utilities: rules
                .players
                .iter()
                .map(|player| player.aim.as_ref()?.measure.is_chance.then_some(0.0))
                .collect(),
            known_player: None,
            progress,
            passes: (0, passes),
        }
    }

    fn cards(&mut self) -> &mut Vec<Card> {
        &mut self.simulator.fighter.chooser.cards
    }

    fn new_seed(&mut self) -> Seed {
        Seed::new(self.seeds.next().unwrap_or_default())
    }

    fn deadline(&self, parts: u64) -> u64 {
        self.simulator.operations() + self.pass_operations / PARTS * parts
    }

    fn utility(&mut self, player: usize, ending: &Ending) -> f64 {
        let least = &mut self.least_utilities[player];
        let utility = self.simulator.rules.players[player]
            .aim
            .as_ref()
            .zip(ending.as_ref())
            .map(|(aim, outcome)| aim.utility(outcome));
        *least = least.iter().copied().chain(utility).reduce(f64::min);
        utility.or(*least).unwrap_or_default()
    }

    fn check_cards(&mut self) -> Result<()> {
        let rules = self.simulator.rules;
        for (player, card) in rules.given_cards() {
            let mut seen = Seen::default();
            for (visit, _) in self.visits(player)? {
                seen.add(&self.simulator.fighter.resume(visit.round, &visit.at)?.situation(visit.seat));
            }
            players::check_card(&rules.players[player], card, &seen, &rules.script.source)?;
        }
        Ok(())
    }

    fn improve(&mut self, player: usize, lines: usize) -> Ran<()> {
        let examples = self.examples(player)?;
        self.simulator.fighter.chooser.exploration[player] = 0.0;
        if examples.iter().any(Example::is_secret) {
            // Trials against the other side's present mix would not show how easily a card can be answered.
            self.cards()[player] = learn(&examples, lines);
            return Ok(());
        }
        let mut cards = vec![self.cards()[player].clone()];
        cards.extend(fitted_cards(&examples, lines));
        self.keep_best(player, cards)?;
        // In a long fight one choice counts for too little to show in rollouts, but a whole rule does show.
        let card = self.cards()[player].clone();
        let others = neighbours(&card, &examples, lines).into_iter().take(MOST_NEIGHBOURS);
        self.keep_best(player, std::iter::once(card).chain(others).collect())
    }

    fn shorter_card(&mut self, player: usize, lines: usize) -> Ran<Card> {
        let mut cards = fitted_cards(&self.examples(player)?, lines);
        cards.push(Card::of_first_options(cards.first(), lines));
        self.keep_best(player, cards)?;
        self.improve(player, lines)?;
        Ok(self.cards()[player].clone())
    }

    /// Gives the player the first of the cards that do best on the same trials. It is successive halving, in which
    /// the first card always stays.
    fn keep_best(&mut self, player: usize, cards: Vec<Card>) -> Ran<()> {
        let mut totals = cards.into_iter().dedup().map(|card| (card, 0.0)).collect_vec();
        let (seed, mut trials) = (self.new_seed(), 1..);
        loop {
            let deadline = self.deadline(PARTS_PER_HALVING);
            for trial in
                trials.by_ref().take(if totals.len() > 1 { MOST_TRIALS as usize / totals.len() } else { 0 })
            {
                for (card, total) in &mut totals {
                    std::mem::swap(&mut self.cards()[player], card);
                    let ending = self.simulator.fight(seed, trial);
                    std::mem::swap(&mut self.cards()[player], card);
                    *total += self.utility(player, &ending?);
                }
                if self.simulator.operations() > deadline {
                    break;
                }
            }
            let best_first = |one: &(Card, f64), other: &(Card, f64)| other.1.total_cmp(&one.1);
            if totals.len() <= 3 {
                self.cards()[player] = totals.into_iter().min_by(best_first).unwrap_or_default().0;
                return Ok(());
            }
            totals[1..].shared_sort_by(best_first);
            totals.truncate(1 + (totals.len() - 1).div_ceil(3).max(2));
        }
    }

    /// Choices that the player comes to, each with how many in a fight it stands for.
    fn visits(&mut self, player: usize) -> Ran<Vec<(Visit, f64)>> {
        let (seed, deadline, mut picks) = (self.new_seed(), self.deadline(1), self.new_seed().trial(1));
        let usual = self.simulator.fighter.chooser.exploration[player];
        self.simulator.fighter.chooser.exploration[player] = usual.max(EXPLORATION);
        let mut found = Vec::new();
        for trial in 1..=MOST_TRIALS {
            self.simulator.fighter.chooser.watched = Some((player, Vec::new()));
            let ending = self.simulator.fight(seed, trial)?;
            self.utility(player, &ending);
            let (_, mut all) = self.simulator.fighter.chooser.watched.take().unwrap_or_default();
            let kept = all.len().min(EXAMPLES_PER_FIGHT);
            let weight = all.len() as f64 / kept as f64;
            found.extend(
                (0..kept).map(|_| (all.swap_remove(picks.draw(all.len(), &|_| String::new())), weight)),
            );
            if found.len() >= MOST_EXAMPLES || self.simulator.operations() > deadline {
                break;
            }
        }
        self.simulator.fighter.chooser.exploration[player] = usual;
        Ok(found)
    }

    /// Rolls out every option at each choice in turn, over and over, until the work is spent.
    fn examples(&mut self, player: usize) -> Ran<Vec<Example>> {
        self.passes.0 += 1;
        self.progress.explored(0, self.passes.0 as f64 / self.passes.1.max(self.passes.0) as f64);
        let (mut visits, seed, deadline) = (self.visits(player)?, self.new_seed(), self.deadline(PARTS - 2));
        let cards = self.cards().clone();
        let mut tallies: Vec<Rollouts> =
            visits.iter().map(|(visit, _)| self.no_rollouts(visit, &cards)).collect::<Ran<_>>()?;
        if tallies.iter().any(|tally| tally.other.is_none()) {
            visits.truncate(MOST_SECRET_EXAMPLES);
        }
        let most_rollouts =
            MOST_ROLLOUTS * (MOST_EXAMPLES / visits.len().max(MOST_SECRET_EXAMPLES)).max(1) as u64;
        for (trial, (_, index)) in (1..).zip(iproduct!(0..most_rollouts, 0..visits.len())) {
            let (visit, _) = &visits[index];
            self.add_rollouts(visit, &mut tallies[index], seed, trial)?;
            if self.simulator.operations() > deadline {
                break;
            }
        }
        let example = |((visit, weight), tally): ((Visit, f64), Rollouts)| {
            let situation = self.simulator.fighter.resume(visit.round, &visit.at)?.situation(visit.seat);
            let mut payoffs = tally.sums.map(|sums| sums.iter().map(|sum| sum / tally.count).collect_vec());
            let payoffs = match tally.other {
                Some(_) => Payoffs::Open(std::mem::take(&mut payoffs[visit.seat])),
                None => Payoffs::secret(Bimatrix { columns: tally.options[1], payoffs }, visit.seat),
            };
            Ok(Example { situation, weight, payoffs })
        };
        visits.into_iter().zip(tallies).filter(|(_, tally)| tally.count > 0.0).map(example).collect()
    }

    fn no_rollouts(&mut self, visit: &Visit, cards: &[Card]) -> Ran<Rollouts> {
        let (rules, other) = (self.simulator.rules, 1 - visit.seat);
        let mut point = self.simulator.fighter.resume(visit.round, &visit.at)?;
        let seats = point.offer.seats.len();
        let players = [0, 1].map(|seat| (seat < seats).then(|| point.player(seat)).flatten());
        let other_play = match players[other] {
            Some(player) if rules.plays_its_best(player) && self.known_player != Some(player) => None,
            Some(player) => Some(cards[player].play(&point.situation(other))),
            None => Some(Play::FIRST),
        };
        let options = [0, 1].map(|seat| {
            if seat == other && other_play.is_some() { 1 } else { point.offer.seats[seat].options.len() }
        });
        Ok(Rollouts {
            players,
            options,
            other: other_play,
            sums: [(); 2].map(|()| vec![0.0; options[0] * options[1]]),
            count: 0.0,
        })
    }

    /// One more for each pair of options, all on the same dice.
    fn add_rollouts(&mut self, visit: &Visit, tally: &mut Rollouts, seed: Seed, trial: u64) -> Ran<()> {
        let reply = tally.other.as_ref().map(|play| play.pick(|| Seed::new(trial).trial(1).fraction()));
        for (cell, (row, column)) in iproduct!(0..tally.options[0], 0..tally.options[1]).enumerate() {
            let mut taken = [row, column];
            taken[1 - visit.seat] = reply.unwrap_or(taken[1 - visit.seat]);
            let ending = self.simulator.rollout(visit, taken, seed, trial)?;
            for (sums, player) in tally.sums.iter_mut().zip(tally.players) {
                sums[cell] += player.map_or(0.0, |player| self.utility(player, &ending));
            }
        }
        tally.count += 1.0;
        Ok(())
    }
}

/// The rollouts from one choice.
struct Rollouts {
    players: [Option<usize>; 2],
    /// The options that are tried for each seat.
    options: [usize; 2],
    /// The other seat's play, if that is settled. It then counts as one option.
    other: Option<Play>,
    /// By seat, its utilities for each pair of options.
    sums: [Vec<f64>; 2],
    count: f64,
}

/// A short card and a long one, since noise can make the long one the worse.
fn fitted_cards(examples: &[Example], lines: usize) -> Vec<Card> {
    const SHORT: usize = 2;
    [SHORT.min(lines), lines].into_iter().dedup().map(|lines| learn(examples, lines)).collect()
}
