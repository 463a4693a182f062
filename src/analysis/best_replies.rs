//! The cards of two sides that both have an aim, by iterated best response.

use super::doctrine_advice::{Adviser, Contender};
use super::doctrine_search::{LinesByTopic, held_out_trials, lines_of};
use crate::game::{SideAdvice, TrialSource};
use crate::input::Result;
use crate::odds::{Sampler, paired_figures};

/// Each side answers the other's card this often at most.
const MOST_EXCHANGES: usize = 3;

/// A side's card, and the other side's best reply to it.
#[derive(Clone)]
struct AnsweredCard {
    card: LinesByTopic,
    reply: LinesByTopic,
}

/// Each side's cards that were answered. The first is its own doctrine.
struct Exchanges {
    answered: [Vec<AnsweredCard>; 2],
    /// Cards of which each is the best reply to the other.
    equilibrium: Option<[LinesByTopic; 2]>,
}

impl Adviser<'_> {
    pub(super) fn advise_rivals(&self, rivals: [Contender; 2]) -> Result<Vec<SideAdvice>> {
        let Exchanges { answered, equilibrium } = self.exchange_replies(rivals)?;
        let choose = |own: usize| -> Result<AnsweredCard> {
            let mut candidates = match &equilibrium {
                Some(cards) => vec![
                    AnsweredCard { card: cards[own].clone(), reply: cards[1 - own].clone() },
                    answered[own][0].clone(),
                ],
                None => answered[own].clone(),
            };
            Ok(candidates.swap_remove(self.best_against_reply(rivals[own], rivals[1 - own], &candidates)?))
        };
        let chosen = [choose(0)?, choose(1)?];

        let mut sides = Vec::new();
        for own in (0..2).filter(|&own| rivals[own].is_advised) {
            let (rival, other) = (rivals[own], rivals[1 - own]);
            let (AnsweredCard { card, reply }, other_card) = (&chosen[own], &chosen[1 - own].card);
            let is_equilibrium =
                equilibrium.as_ref().is_some_and(|cards| cards[own] == *card && cards[1 - own] == *reply);
            let against_doctrine = Some((other, &answered[own][0].reply));
            let mut advice =
                self.measure(rival, card, Some((other, reply)), against_doctrine, is_equilibrium)?;
            advice.findings.push(self.describe_reply(other, reply));
            if equilibrium.is_none() {
                let caveat = "No two cards were found that are best against each other. Of those tried, this one does best against its reply.";
                advice.findings.push(caveat.to_owned());
            }
            if other.is_advised && other_card != reply {
                advice.findings.push(self.describe_meeting(rival, card, other, other_card)?);
            }
            sides.push(advice);
        }
        Ok(sides)
    }

    fn exchange_replies(&self, rivals: [Contender; 2]) -> Result<Exchanges> {
        let mut answered = [Vec::new(), Vec::new()];
        let mut reply = |own: usize, cards: &[LinesByTopic; 2]| -> Result<LinesByTopic> {
            let other = 1 - own;
            let reply =
                self.best_card(rivals[own], cards[own].clone(), Some((rivals[other], &cards[other])))?;
            answered[other].push(AnsweredCard { card: cards[other].clone(), reply: reply.clone() });
            Ok(reply)
        };
        let blank = rivals.map(|rival| self.blank_card(rival));
        let mut cards = [reply(0, &blank)?, reply(1, &blank)?];
        for turn in 0..2 * MOST_EXCHANGES {
            let own = turn % 2;
            let card = reply(own, &cards)?;
            if turn > 0 && card == cards[own] {
                return Ok(Exchanges { answered, equilibrium: Some(cards) });
            }
            cards[own] = card;
        }
        Ok(Exchanges { answered, equilibrium: None })
    }

    /// The index of the card that makes most against its own reply. The first stays unless it is clearly beaten.
    fn best_against_reply(&self, own: Contender, other: Contender, cards: &[AnsweredCard]) -> Result<usize> {
        let fight = |answered: &AnsweredCard| {
            self.fight(own, &lines_of(&answered.card), Some((other, &answered.reply)))
        };
        let fights = cards.iter().map(fight).collect::<Result<Vec<_>>>()?;
        let fights: Vec<&dyn TrialSource> = fights.iter().map(|fight| &**fight).collect();
        let (Sampler { seed, progress, .. }, trials) =
            (self.sampler, held_out_trials(self.search_trials(true)));
        let figures = paired_figures(&fights, own.aim, seed, trials, progress)?;
        let gain = |index: &usize| figures[*index].gain.mean();
        let better = (0..cards.len()).filter(|index| gain(index) > figures[*index].gain.margin());
        Ok(better.max_by(|one, next| gain(one).total_cmp(&gain(next))).unwrap_or(0))
    }

    /// Where each side gains by holding out until the other leaves, their two cards together do worse than either says.
    fn describe_meeting(
        &self,
        own: Contender,
        card: &LinesByTopic,
        other: Contender,
        other_card: &LinesByTopic,
    ) -> Result<String> {
        let fight = self.fight(own, &lines_of(card), Some((other, other_card)))?;
        let figure = own.aim.measure.show(self.fresh_figures(&[fight], own.aim)?[0].figure.worth());
        let side = &self.game.players()[other.player].side;
        Ok(format!(
            "That reply is not the {side}' own card. If both sides play by their cards, this one makes {figure}."
        ))
    }

    fn describe_reply(&self, other: Contender, reply: &LinesByTopic) -> String {
        let side = &self.game.players()[other.player].side;
        let lines = self.printed_lines(other, reply).join(" ");
        format!(
            "Each figure is against the best reply that was found for the {side}. To this card, that is: {lines}"
        )
    }
}
