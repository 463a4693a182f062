//! Advice from the model of a script's states. Each card that is tried is then played, against the best reply.

use foldhash::HashMap;
use itertools::Itertools;

use super::best_play::{Evaluator, ExactPlay};
use super::{Rules, players};
use crate::dice::{Seed, Worth};
use crate::game::card::{Card, Example, Payoffs, choice_grids, learn, refine, resample};
use crate::game::procedure::decisions::{Bimatrix, Play, Played};
use crate::game::{Aim, ExactOutcomes, SideAdvice, SolveProgress};
use crate::input::Result;
use crate::sorting::SharedSort;
use crate::text::percentage;

/// The choices that a card is fitted to, and that a grid is drawn from.
const CARD_EXAMPLES: usize = 6000;
const GRID_EXAMPLES: usize = 30_000;

/// The cards that are fitted: the first few afresh, and each of the others from the one before.
const FITS: usize = 12;
const FRESH_FITS: usize = 2;

/// The most promising of them are played exactly: fewer on a model with many nodes.
const CARDS_PLAYED: usize = 4;
const CARDS_PLAYED_IF_LARGE: usize = 2;
const LARGE_MODEL: usize = 500_000;

/// On a model with no more nodes than these, shorter cards are tried, and cards are also fitted to the other sides'
/// replies.
const SMALL_MODEL: usize = 20_000;

/// A card that is fitted to the replies must win this share of what best play gains.
const LEAST_REFIT_GAIN: f64 = 0.005;

/// What naive play's choices count for in the first fit. Best play alone would show a card none of its own mistakes.
const NAIVE_WEIGHT: f64 = 0.02;

/// In each fit, the share of the weights that is kept from the last.
const DECAY: f64 = 0.5;

/// The fights that show where a card leads end at the first of these limits.
const MOST_FIGHTS: u64 = 20_000;
const MOST_STEPS: usize = 1_000_000;

/// Of two cards whose utilities are this near, the shorter is better.
const TIE: f64 = 1e-10;

/// The share of its worth that an option loses for only tying with best play's.
const TIE_PENALTY: f64 = 0.1;

/// A card, and what comes of playing by it.
struct PlayedCard {
    card: Card,
    /// Against the other sides' best reply.
    played: Played,
    /// The lesser of that play's utility, and that against sides that keep to their own best play. So a card does not
    /// rest on a threat or a promise.
    utility: f64,
}

struct CardSearch<'a> {
    rules: &'a Rules,
    exact: &'a ExactPlay,
    evaluator: Evaluator<'a>,
    player: usize,
    /// Each node and seat at which it chooses.
    seats: Vec<(usize, usize)>,
    /// Waiting is worth as much as acting later, so a card sees no loss in it, and may wait for ever. Once one has done
    /// so, each option that only ties with best play's counts as worse.
    penalises_ties: bool,
    /// Whether a card that was played has left more fights endless than best play does.
    has_stalled: bool,
}

/// The inner error says why the fight is too large.
pub fn advise(
    rules: &Rules,
    exact: &ExactPlay,
    player: usize,
    lines: usize,
    progress: &dyn SolveProgress,
) -> Result<Result<SideAdvice>> {
    let evaluator = Evaluator::new(rules, &exact.model, progress);
    let mut search = CardSearch {
        rules,
        exact,
        seats: evaluator.seats(player).collect(),
        evaluator,
        player,
        penalises_ties: false,
        has_stalled: false,
    };
    let naive = search.play(Card::default())?;
    let (naive, best) = match naive.and_then(|naive| Ok((naive, search.evaluator.played(&exact.best, None)?)))
    {
        Ok(both) => both,
        Err(too_large) => return Ok(Err(too_large)),
    };
    let mut chosen = match search.best_card(lines, &naive, &best)? {
        Ok(chosen) => chosen,
        Err(too_large) => return Ok(Err(too_large)),
    };
    if search.has_stalled || stalls(&chosen.played, &best) {
        search.penalises_ties = true;
        let other = search.best_card(lines, &naive, &best)?.ok();
        chosen = other.filter(|other| other.utility >= chosen.utility).unwrap_or(chosen);
    }
    let chosen = search.shortest_as_good(chosen, &naive, &best)?;

    let aim = rules.players[player].aim.clone().expect("only a side with an aim is advised");
    let worst = exact.model.process.worst_figure(&aim);
    let figure =
        |played: &Played| Worth::exact(aim.exact_figure(&played.outcomes, Some(worst)).unwrap_or(worst));
    let plays = [("best play", &best), ("the card", &chosen.played), ("the first option", &naive.played)];
    let mut findings: Vec<String> =
        plays.iter().filter_map(|(name, played)| endless_finding(name, &aim, &played.outcomes)).collect();
    findings.extend(
        search.seats.is_empty().then(|| "This side never comes to a choice in this fight.".to_owned()),
    );
    Ok(Ok(SideAdvice {
        side: rules.players[player].side.clone(),
        best: figure(&best),
        first: figure(&naive.played),
        given_card: None,
        first_name: SideAdvice::FIRST_OPTION,
        card: chosen.card.lines(),
        card_figure: figure(&chosen.played),
        grids: choice_grids(&search.grid_examples(&best)),
        findings,
        trials: 0,
        aim,
    }))
}

fn stalls(played: &Played, best: &Played) -> bool {
    played.outcomes.endless > best.outcomes.endless + TIE || played.outcomes.outcomes.is_empty()
}

fn endless_finding(play: &str, aim: &Aim, odds: &ExactOutcomes) -> Option<String> {
    let counted =
        if aim.measure.is_chance { "Those count as failures" } else { "Those count as the worst outcome" };
    let share =
        if odds.endless < 1e-4 { "a few".to_owned() } else { percentage((odds.endless * 1e4).round() / 1e4) };
    (odds.endless > 0.0).then(|| format!("With {play}, {share} of the fights never end. {counted}."))
}

fn penalise_ties(worths: &mut [f64], best: &Play) {
    let most = worths.iter().copied().fold(f64::MIN, f64::max);
    for (option, worth) in worths.iter_mut().enumerate() {
        if best.share(option) == 0.0 && *worth >= most - TIE * most.abs() {
            *worth -= TIE_PENALTY * worth.abs();
        }
    }
}

impl CardSearch<'_> {
    /// It plays the card as its lines read, so that the figure holds for what is printed.
    fn play(&mut self, card: Card) -> Result<Result<PlayedCard>> {
        let as_read = players::read_back(&card, &self.rules.players[self.player], &self.rules.script.source)?;
        let mut cards: Vec<Option<&Card>> = self.rules.cards.iter().map(Option::as_ref).collect();
        cards[self.player] = Some(&as_read);
        let reply = self.evaluator.best_play(&cards, None)?;
        // An opponent's best reply is the worst that it can do.
        let is_opposed = |rival| self.exact.model.process.are_opposed(&self.exact.best, [self.player, rival]);
        let are_all_opposed = self.rivals().all(is_opposed);
        let unchanged = match are_all_opposed {
            true => None,
            false => self.evaluator.best_play(&cards, Some(&self.exact.best))?.ok(),
        };
        Ok(reply.and_then(|reply| {
            let utility = reply.utility_at_start(self.player);
            let utility = unchanged.map_or(utility, |own| own.utility_at_start(self.player).min(utility));
            Ok(PlayedCard { card, played: self.evaluator.played(&reply, None)?, utility })
        }))
    }

    /// The other players that play their best.
    fn rivals(&self) -> impl Iterator<Item = usize> {
        (0..self.rules.players.len())
            .filter(|&other| other != self.player && self.rules.plays_its_best(other))
    }

    fn is_small(&self) -> bool {
        self.exact.model.process.node_count() <= SMALL_MODEL
    }

    fn shortest_as_good(
        &mut self,
        mut chosen: PlayedCard,
        naive: &PlayedCard,
        best: &Played,
    ) -> Result<PlayedCard> {
        // Each question keeps a line, even if it only names the first option.
        while self.is_small() && chosen.card.lines().len() > chosen.card.sections.len() {
            match self.best_card(chosen.card.lines().len() - 1, naive, best)? {
                Ok(shorter)
                    if shorter.utility >= chosen.utility - TIE
                        && shorter.card.sections.len() == chosen.card.sections.len() =>
                {
                    chosen = shorter
                }
                _ => break,
            }
        }
        Ok(chosen)
    }

    fn best_card(&mut self, lines: usize, naive: &PlayedCard, best: &Played) -> Result<Result<PlayedCard>> {
        let mut cards = self.promising_cards(lines, naive, best);
        cards.truncate(if self.exact.model.process.node_count() > LARGE_MODEL {
            CARDS_PLAYED_IF_LARGE
        } else {
            CARDS_PLAYED
        });
        cards.shared_sort_by_key(|card| card.lines().len());
        let first_options = Card::of_first_options(cards.first(), lines);
        let mut chosen: Option<PlayedCard> = None;
        for card in cards {
            let tried = match self.play(card)? {
                Ok(tried) => tried,
                too_large => return Ok(too_large),
            };
            self.has_stalled |= stalls(&tried.played, best);
            if chosen.as_ref().is_none_or(|chosen| tried.utility > chosen.utility + TIE) {
                chosen = Some(tried);
            }
        }
        match chosen.filter(|chosen| chosen.utility >= naive.utility - TIE) {
            Some(chosen) => self.refit_against_replies(chosen, lines, naive.utility).map(Ok),
            None => self.play(first_options),
        }
    }

    /// A side that knows the card steers the fight to where the card is weak. So it is fitted again to those choices.
    fn refit_against_replies(
        &mut self,
        mut chosen: PlayedCard,
        lines: usize,
        naive_utility: f64,
    ) -> Result<PlayedCard> {
        if self.rivals().next().is_none() || !self.is_small() {
            return Ok(chosen);
        }
        let best_utility = self.exact.best.utility_at_start(self.player);
        let least_gain = LEAST_REFIT_GAIN * (best_utility - naive_utility).abs() + TIE;
        let (mut weights, mut card) = (self.visits(&chosen.played), chosen.card.clone());
        for fit in 0..FITS {
            if chosen.utility + least_gain > best_utility {
                break;
            }
            let examples = self.card_examples(&weights);
            card = if fit % 2 == 0 { learn(&examples, lines) } else { refine(&card, &examples, lines) };
            let Ok(tried) = self.play(card.clone())? else { break };
            // The sum, since a card must not forget what the earlier replies did.
            weights.iter_mut().zip(self.visits(&tried.played)).for_each(|(weight, visits)| *weight += visits);
            if tried.utility > chosen.utility + least_gain {
                chosen = tried;
            }
        }
        Ok(chosen)
    }

    /// Best first. What a card gives away is the sum, over the choices that it comes to, of what it gives away at each.
    /// But each new card comes to other choices. So it is fitted again and again, to those that the last few came to.
    fn promising_cards(&mut self, lines: usize, naive: &PlayedCard, best: &Played) -> Vec<Card> {
        let mut weights = self.visits(best);
        weights
            .iter_mut()
            .zip(self.visits(&naive.played))
            .for_each(|(weight, visits)| *weight += NAIVE_WEIGHT * visits);
        let mut fitted: Vec<(Card, f64)> = Vec::new();
        for fit in 0..FITS {
            let examples = self.card_examples(&weights);
            let last = fitted.last().map(|(last, _)| last);
            let card = last
                .filter(|_| fit >= FRESH_FITS)
                .map_or_else(|| learn(&examples, lines), |last| refine(last, &examples, lines));
            if last == Some(&card) {
                break;
            }
            let (loss, visits) = self.simulate(&card);
            weights
                .iter_mut()
                .zip(visits)
                .for_each(|(weight, visits)| *weight = DECAY * *weight + (1.0 - DECAY) * visits);
            fitted.push((card, loss));
        }
        fitted.shared_sort_by(|one, other| one.1.total_cmp(&other.1));
        fitted.into_iter().map(|(card, _)| card).unique_by(Card::lines).collect()
    }

    /// About what a card gives away against the others' best play, and how often it comes to each seat.
    fn simulate(&mut self, card: &Card) -> (f64, Vec<f64>) {
        let (exact, mut visits, mut loss) = (self.exact, vec![0.0; self.seats.len()], 0.0);
        /// A seat's index, the card's play there, and what that gives away.
        type OwnSeat = (usize, Play, f64);
        // By node and seat. It has nothing for the other players' seats.
        let mut known: HashMap<(usize, usize), Option<OwnSeat>> = HashMap::default();
        let (mut fights, mut steps) = (0, 0);
        while fights < MOST_FIGHTS && steps < MOST_STEPS {
            fights += 1;
            let by_card = |node, seat| {
                let (index, play, own_loss) =
                    known.entry((node, seat)).or_insert_with(|| self.play_by(card, node, seat)).as_ref()?;
                visits[*index] += 1.0;
                loss += own_loss;
                Some(play.clone())
            };
            steps += exact.model.process.walk(
                &exact.best,
                MOST_STEPS / 10,
                &mut Seed::new(1).trial(fights),
                by_card,
            );
        }
        visits.iter_mut().for_each(|visits| *visits /= fights as f64);
        (loss / fights as f64, visits)
    }

    fn play_by(&mut self, card: &Card, node: usize, seat: usize) -> Option<(usize, Play, f64)> {
        let index = self.seats.binary_search(&(node, seat)).ok()?;
        let Example { situation, payoffs, .. } = self.example(index, 1.0);
        let play = card.play(&situation);
        let loss = payoffs.best_worth() - payoffs.worth(&play);
        Some((index, play, loss))
    }

    /// For each seat.
    fn visits(&self, played: &Played) -> Vec<f64> {
        self.seats.iter().map(|&(node, _)| played.visits[node]).collect()
    }

    /// `weights` has one for each seat.
    fn card_examples(&mut self, weights: &[f64]) -> Vec<Example> {
        /// A choice where nothing is at stake still shows what its question is.
        const LEAST_STAKE: f64 = 1e-12;
        /// Each choice also counts for this share of the mean stake, which is defensive importance sampling. A vast
        /// stake, however easy to get right, would otherwise crowd out every other choice.
        const DEFENSIVE_SHARE: f64 = 0.5;
        let values = &self.exact.best;
        let stake = |&(node, _): &(usize, usize)| {
            let targets = self.exact.model.process.choice(node).into_iter().flat_map(|choice| choice.targets);
            let utilities = targets.map(|&target| values.utility(target as usize, self.player));
            let (least, most) = utilities.minmax().into_option().unwrap_or_default();
            let penalty = if self.penalises_ties { TIE_PENALTY * most.abs() } else { 0.0 };
            (most - least).max(penalty).max(LEAST_STAKE)
        };
        let mut importances: Vec<f64> =
            self.seats.iter().zip(weights).map(|(seat, weight)| weight * stake(seat)).collect();
        let mean_stake = importances.iter().sum::<f64>() / weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        for (importance, weight) in importances.iter_mut().zip(weights) {
            *importance += weight * DEFENSIVE_SHARE * mean_stake;
        }
        resample(&importances, CARD_EXAMPLES)
            .into_iter()
            .map(|(index, share)| self.example(index, share * weights[index]))
            .collect()
    }

    /// They are spread evenly, and those that best play avoids count for very little.
    fn grid_examples(&mut self, best: &Played) -> Vec<Example> {
        const AVOIDED_WEIGHT: f64 = 1e-6;
        let visits = self.visits(best);
        let mean = (visits.iter().sum::<f64>() / visits.len() as f64).max(f64::EPSILON);
        let importances: Vec<f64> = visits.iter().map(|visits| visits + mean).collect();
        let picked = resample(&importances, GRID_EXAMPLES).into_iter();
        picked
            .map(|(index, share)| self.example(index, share * (visits[index] + AVOIDED_WEIGHT * mean)))
            .collect()
    }

    fn example(&mut self, index: usize, weight: f64) -> Example {
        let values = &self.exact.best;
        let (node, seat) = self.seats[index];
        let choice = self.exact.model.process.choice(node).expect("a seat is at a choice");
        let payoffs = match choice.players {
            [Some(one), Some(other)]
                if self.rules.plays_its_best(one) && self.rules.plays_its_best(other) =>
            {
                let payoffs = [one, other].map(|player| {
                    choice.targets.iter().map(|&target| values.utility(target as usize, player)).collect()
                });
                Payoffs::secret(Bimatrix { columns: choice.columns, payoffs }, seat)
            }
            _ => {
                let mut worths = values.utilities(node, choice, seat);
                if self.penalises_ties {
                    penalise_ties(&mut worths, &values.play_at(node, seat));
                }
                Payoffs::Open(worths)
            }
        };
        Example { situation: self.evaluator.situation(node, seat), weight, payoffs }
    }
}
