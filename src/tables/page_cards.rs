//! The cards that are printed beside a table whose sides make choices.

use itertools::Itertools;
use rayon::prelude::*;

use super::PageCard;
use crate::game::{AdviceTerms, AnyGame, PLAY_BY, SolveBudget, side_key};
use crate::input::{Node, Result};
use crate::odds::Sampler;
use crate::scenario::{Draft, Loader, Setting};

/// A card is made for one case and then played in all. The next is made for the case in which that did worst.
const CARDS_TRIED: usize = 3;

/// The cases of one table.
pub struct PageCases<'a> {
    pub drafts: Vec<Draft>,
    pub loader: &'a dyn Loader,
    pub sampler: Sampler<'a>,
}

/// A card, and what it gives away in each case, if all are solved.
struct TriedCard {
    lines: Vec<String>,
    losses: Option<Vec<f64>>,
}

impl PageCases<'_> {
    /// For each side that plays by a card, or plays its best. The warnings are about that play.
    pub fn cards_and_warnings(&self) -> Result<(Vec<PageCard>, Vec<String>)> {
        // The last case is most often the largest, and so has the most choices.
        let last = self.drafts.len() - 1;
        let game = self.drafts[last].build(self.loader)?.game;
        let mut cards = Vec::new();
        for (index, player) in game.players().iter().enumerate() {
            let side = player.side.clone();
            if let Some(lines) = player.card_lines() {
                let lines = lines.into_iter().map(str::to_owned).collect();
                cards.push(PageCard { side, lines, note: "The table is for play by this card.".to_owned() });
            } else if let Some(aim) = player.aim.as_ref().filter(|_| game.doctrines().is_none()) {
                let TriedCard { lines, losses } = self.best_card(index, last, &*game)?;
                let cost = match losses.map(|losses| losses.into_iter().fold(0.0, f64::max)) {
                    None => "This card is an estimate of that.".to_owned(),
                    Some(loss) if aim.measure.is_chance => cost_sentence(100.0 * loss, " points"),
                    Some(loss) => cost_sentence(loss, ""),
                };
                let note = format!("The table is for best play, with the aim “{}”. {cost}", aim.text);
                cards.extend((!lines.is_empty()).then_some(PageCard { side, lines, note }));
            }
        }
        Ok((cards, game.play_notes().warnings))
    }

    fn best_card(&self, player: usize, mut case: usize, game: &dyn AnyGame) -> Result<TriedCard> {
        let side = &game.players()[player].side;
        let best: Option<Vec<f64>> =
            self.drafts.par_iter().map(|draft| self.utility(draft, side)).collect::<Result<_>>()?;
        let (mut tried, mut cases) = (Vec::new(), Vec::new());
        while tried.len() < CARDS_TRIED && !cases.contains(&case) {
            cases.push(case);
            let lines = self.card_for(case, side)?;
            let Some(best) = &best else { return Ok(TriedCard { lines, losses: None }) };
            let setting = Setting {
                key: side_key(PLAY_BY, side),
                value: Node::from_json(side, side, &lines.clone().into()),
            };
            let loss = |(draft, best): (&Draft, &f64)| {
                let mut draft = draft.clone();
                draft.set(&setting, self.loader).ok()?;
                // A card may name what another case does not have.
                Some(best - self.utility(&draft, side).ok()??)
            };
            let losses: Option<Vec<f64>> = self.drafts.par_iter().zip(best).map(loss).collect();
            case = losses.iter().flatten().position_max_by(|one, other| one.total_cmp(other)).unwrap_or(case);
            tried.push(TriedCard { lines, losses });
        }
        let total = |card: &TriedCard| card.losses.as_ref().map_or(f64::MAX, |losses| losses.iter().sum());
        Ok(tried.into_iter().min_by(|one, other| total(one).total_cmp(&total(other))).expect("one was tried"))
    }

    /// It has no lines if the side has no aim in this case, or no choice.
    fn card_for(&self, case: usize, side: &str) -> Result<Vec<String>> {
        const TRIALS: u64 = 1000;
        let game = self.drafts[case].build(self.loader)?.game;
        let player =
            game.players().iter().position(|own| own.side == side && own.aim.is_some() && own.card.is_none());
        let terms = AdviceTerms { lines: AdviceTerms::USUAL_LINES, seed: self.sampler.seed, trials: TRIALS };
        let advice = player.map(|player| game.advise(player, terms, self.sampler.progress)).transpose()?;
        Ok(advice.flatten().map(|advice| advice.card).unwrap_or_default())
    }

    /// The figure of the side's aim, with its sign such that more is better, if the case is solved.
    fn utility(&self, draft: &Draft, side: &str) -> Result<Option<f64>> {
        let game = draft.build(self.loader)?.game;
        let Some(aim) = game.players().iter().find(|own| own.side == side).and_then(|own| own.aim.as_ref())
        else {
            return Ok(Some(0.0));
        };
        let odds = game.solve(SolveBudget::Full, self.sampler.progress)?.exact();
        Ok(odds.and_then(|odds| aim.exact_figure(&odds, None)).map(|figure| aim.measure.gain(figure, 0.0)))
    }
}

fn cost_sentence(loss: f64, unit: &str) -> String {
    /// A smaller loss is only rounding.
    const NO_LOSS: f64 = 1e-7;
    if loss < NO_LOSS {
        return "This card is as good, in every case of the table.".to_owned();
    }
    format!(
        "In no case of the table does this card give away more than {}{unit}.",
        (100.0 * loss).ceil() / 100.0
    )
}
