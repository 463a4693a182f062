//! The cards that are printed beside a table whose sides make choices.

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::table::{Axis, AxisValues};
use super::{At, PageCard};
use crate::game::card::HOW_TO_FOLLOW;
use crate::game::{AdviceTerms, Aim, PLAY_BY, SolveBudget, side_key};
use crate::input::{Node, Result};
use crate::odds::Sampler;
use crate::scenario::{Draft, Loader, Setting};

/// A card is made for one case and then played in all. The next is made for the case in which those so far did worst.
const CARDS_TRIED: usize = 4;

/// A side gets several cards if one would give away more than this share of the table's largest figure in some case,
/// and if they halve that.
const TOLERABLE_LOSS: f64 = 0.05;

/// A smaller loss is only rounding.
const NO_LOSS: f64 = 1e-9;

/// The cases of one table.
pub struct PageCases<'a> {
    pub drafts: Vec<Draft>,
    /// Of each case: its row and its variant.
    pub places: Vec<At>,
    pub axes: &'a IndexMap<String, Axis>,
    pub loader: &'a dyn Loader,
    pub sampler: Sampler<'a>,
}

/// A card, and what it gives away in each case. That is infinite where it cannot be worked out.
struct TriedCard {
    lines: Vec<String>,
    losses: Vec<f64>,
}

/// A card, and the cases that it is printed for.
struct Assignment<'a> {
    card: &'a TriedCard,
    cases: Vec<usize>,
    only: Option<AxisValues>,
}

impl Assignment<'_> {
    /// The case in which it gives away most, with that loss.
    fn worst(&self) -> (usize, f64) {
        let losses = self.cases.iter().map(|&case| (case, self.card.losses[case]));
        losses.max_by(|one, other| one.1.total_cmp(&other.1)).expect("it is for some case")
    }
}

fn worst_loss(assignments: &[Assignment]) -> f64 {
    assignments.iter().map(|own| own.worst().1).fold(0.0, f64::max)
}

/// The first of the cards that give away least in these cases together.
fn best_for(tried: &[TriedCard], cases: &[usize]) -> usize {
    let totals =
        tried.iter().map(|card| cases.iter().map(|&case| card.losses[case]).sum::<f64>()).collect_vec();
    let least = totals.iter().copied().fold(f64::INFINITY, f64::min);
    totals.iter().position(|&total| total <= least + NO_LOSS).expect("one was tried")
}

impl PageCases<'_> {
    /// For each side that plays by a card, or plays its best. The warnings are about that play.
    pub fn cards_and_warnings(&self) -> Result<(Vec<PageCard>, Vec<String>)> {
        let game = self.drafts[self.last_case()].build(self.loader)?.game;
        // A built-in game's lines are standing orders, which all hold at once.
        let is_a_script = game.doctrines().is_none();
        let mut cards = Vec::new();
        for player in game.players() {
            if let Some(lines) = player.card_lines() {
                let lines = lines.into_iter().map(str::to_owned).collect();
                let how = is_a_script.then_some(HOW_TO_FOLLOW);
                let note = how.into_iter().chain(["The table is for play by this card."]).join(" ");
                cards.push(PageCard { side: player.side.clone(), lines, note, only: None });
            } else if let Some(aim) = player.aim.as_ref().filter(|_| is_a_script) {
                cards.extend(self.cards_for_best_play(&player.side, aim)?);
            }
        }
        Ok((cards, game.play_notes().warnings))
    }

    /// It is most often the largest, and so has the most choices.
    fn last_case(&self) -> usize {
        self.drafts.len() - 1
    }

    fn cards_for_best_play(&self, side: &str, aim: &Aim) -> Result<Vec<PageCard>> {
        let best: Option<Vec<f64>> =
            self.drafts.par_iter().map(|draft| self.utility(draft, side)).collect::<Result<_>>()?;
        let tried = self.try_cards(side, best.as_deref())?;
        let largest = best.iter().flatten().fold(0.0, |largest, figure| figure.abs().max(largest));
        let card = |assignment: Assignment| {
            let cost = self.cost_sentence(&assignment, aim);
            let note =
                format!("{HOW_TO_FOLLOW} The table is for best play, with the aim “{}”. {cost}", aim.text);
            PageCard {
                side: side.to_owned(),
                lines: assignment.card.lines.clone(),
                note,
                only: assignment.only,
            }
        };
        let assignments = self.assign(&tried, TOLERABLE_LOSS * largest + NO_LOSS);
        Ok(assignments.into_iter().map(card).filter(|card| !card.lines.is_empty()).collect())
    }

    /// `best` has the utility of best play in each case, if all are solved.
    fn try_cards(&self, side: &str, best: Option<&[f64]>) -> Result<Vec<TriedCard>> {
        let (mut tried, mut cases, mut case) = (Vec::<TriedCard>::new(), Vec::new(), self.last_case());
        while tried.len() < CARDS_TRIED && !cases.contains(&case) {
            cases.push(case);
            let lines = self.card_for(case, side)?;
            let Some(best) = best else {
                return Ok(vec![TriedCard { lines, losses: vec![f64::INFINITY; self.drafts.len()] }]);
            };
            let setting = Setting {
                key: side_key(PLAY_BY, side),
                value: Node::from_json(side, side, &lines.clone().into()),
            };
            let loss = |draft: &Draft, best: f64| {
                let mut draft = draft.clone();
                draft.set(&setting, self.loader).ok()?;
                // A card may name what another case does not have.
                Some(best - self.utility(&draft, side).ok()??)
            };
            let losses = self.drafts.par_iter().zip(best);
            let losses = losses.map(|(draft, &best)| loss(draft, best).unwrap_or(f64::INFINITY)).collect();
            tried.push(TriedCard { lines, losses });

            let least_loss = |case: usize| tried[best_for(&tried, &[case])].losses[case];
            let worst = (0..best.len()).max_by(|&one, &other| least_loss(one).total_cmp(&least_loss(other)));
            case = worst.filter(|&worst| least_loss(worst) > NO_LOSS).unwrap_or(case);
        }
        Ok(tried)
    }

    /// One card for all the cases, or else cards for the values of the axis that matters most.
    fn assign<'t>(&self, tried: &'t [TriedCard], tolerable_loss: f64) -> Vec<Assignment<'t>> {
        let cases = (0..self.drafts.len()).collect_vec();
        let whole = vec![Assignment { card: &tried[best_for(tried, &cases)], cases, only: None }];
        let loss = worst_loss(&whole);
        let splits = self.axes.keys().filter_map(|axis| self.assign_by_axis(tried, axis));
        let split = splits.min_by(|one, other| worst_loss(one).total_cmp(&worst_loss(other)));
        split.filter(|split| loss > tolerable_loss && worst_loss(split) < loss / 2.0).unwrap_or(whole)
    }

    /// It is `None` unless each case has a value on this axis.
    fn assign_by_axis<'t>(&self, tried: &'t [TriedCard], axis: &str) -> Option<Vec<Assignment<'t>>> {
        let mut cases_by_value: IndexMap<&String, Vec<usize>> = IndexMap::new();
        for (case, place) in self.places.iter().enumerate() {
            cases_by_value.entry(place.get(axis)?).or_default().push(case);
        }
        let mut by_card: IndexMap<usize, (Vec<String>, Vec<usize>)> = IndexMap::new();
        for (value, cases) in cases_by_value {
            let (values, all_cases) = by_card.entry(best_for(tried, &cases)).or_default();
            values.push(value.clone());
            all_cases.extend(cases);
        }
        let assignment = |(card, (values, cases)): (usize, _)| Assignment {
            card: &tried[card],
            cases,
            only: Some(AxisValues { axis: axis.to_owned(), values }),
        };
        Some(by_card.into_iter().map(assignment).collect())
    }

    fn cost_sentence(&self, assignment: &Assignment, aim: &Aim) -> String {
        let (case, loss) = assignment.worst();
        if loss.is_infinite() {
            return "This card is an estimate of that.".to_owned();
        } else if loss < NO_LOSS {
            let cases =
                if assignment.only.is_some() { "each of its cases" } else { "every case of the table" };
            return format!("This card is as good, in {cases}.");
        }
        let label = |(axis, value): (&String, &String)| self.axes.get(axis)?.label_for(value);
        let place = self.places[case].iter().filter_map(label).map(|label| &label.text).join(" · ");
        let place = if place.is_empty() { place } else { format!(", at {place}") };
        let (loss, unit) =
            if aim.measure.is_chance { (100.0 * loss, " points") } else { (loss, " in the aim's mean") };
        format!("The most that this card gives away is {}{unit}{place}.", (100.0 * loss).ceil() / 100.0)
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
