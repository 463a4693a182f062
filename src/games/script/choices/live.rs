//! Makes the choices of a fight: by best play, or by asking the person who plays a side. It tells of them in the log.

use itertools::Itertools;

use super::ScriptWithChoices;
use super::best_play::ExactPlay;
use super::fighter::{ChoicePoint, Chooser};
use super::simulator::Simulator;
use crate::dice::{Choice, ChoiceOption, Measure, Worth};
use crate::game::procedure::RandomRoller;
use crate::game::procedure::decisions::Play;
use crate::game::{Aim, Level, Line, NoProgress};
use crate::games::script::runtime::Ran;
use crate::text::{capital, join, percentage};

/// The work on estimating the worths of a choice's options, for a person who is asked and for the log.
const OPERATIONS_FOR_A_PERSON: u64 = 20_000_000;
const OPERATIONS_FOR_THE_LOG: u64 = 1_500_000;

/// The log gives the worths of the best of a choice's options, and that of the one taken.
const MOST_OPTIONS_LOGGED: usize = 6;

const ESTIMATED: &str = "Best play was not worked out for this position, so this choice is an estimate.";

pub struct LiveChooser<'a> {
    pub game: &'a ScriptWithChoices,
}

impl Chooser for LiveChooser<'_> {
    fn choose(&mut self, point: &mut ChoicePoint, roller: &mut RandomRoller) -> Ran<[usize; 2]> {
        let is_decision = point.machine.code.decisions.contains(point.address);
        let exact = if is_decision { self.game.exact_play()? } else { None };
        let solved =
            exact.and_then(|exact| Some((exact, exact.model.node_at(point.round, &point.continuation())?)));
        let (seats, mut plays) = (point.offer.seats.len(), [Play::FIRST; 2]);
        for (seat, play) in plays.iter_mut().enumerate().take(seats).filter(|_| is_decision) {
            *play = match solved {
                Some((exact, node)) => exact.best.play_at(node, seat),
                None => self.play_by_card(point, seat)?,
            };
        }
        // A person who plays a side with no aim may lead the fight out of the model.
        let is_own_play = point.player(0).is_some_and(|player| self.game.rules.plays_its_best(player));
        let has_left_the_model = exact.is_some() && solved.is_none() && is_own_play;
        if has_left_the_model && seats == 1 {
            let operations = point.machine.store.operations;
            let worths = self.worths(point, 0, None, &plays, OPERATIONS_FOR_THE_LOG)?;
            let choice = describe(point, 0, &plays[0], worths);
            if choice.measure.is_some() {
                plays[0] = Play::Option(choice.ranking()[0]);
            }
            point.machine.store.operations = operations;
        }
        // The dice are the same whoever chooses.
        let mut taken = [0, 1].map(|seat| plays[seat].pick(|| roller.dice.fraction()));

        let (operations, mut lines) = (point.machine.store.operations, Vec::new());
        for (seat, taken) in taken.iter_mut().enumerate().take(seats) {
            let is_asked =
                point.offer.seats[seat].options.len() > 1 && roller.dice.chooses_for(point.side(seat));
            if is_asked || roller.log.is_some() {
                let budget = if is_asked { OPERATIONS_FOR_A_PERSON } else { OPERATIONS_FOR_THE_LOG };
                let worths = self.worths(point, seat, solved, &plays, budget)?;
                let choice = describe(point, seat, &plays[seat], worths);
                let answer = if is_asked { roller.dice.choose(&choice) } else { None };
                *taken = answer.filter(|&option| option < choice.options.len()).unwrap_or(*taken);
                lines.extend(log_lines(&choice, *taken));
            }
        }
        lines.extend(has_left_the_model.then(|| Level::Detail.line(ESTIMATED)));
        // A secret is told only once both have chosen.
        if let Some(log) = &mut roller.log {
            lines.into_iter().for_each(log);
        }
        point.machine.store.operations = operations;
        Ok(taken)
    }
}

impl LiveChooser<'_> {
    fn play_by_card(&self, point: &mut ChoicePoint, seat: usize) -> Ran<Play> {
        let rules = &self.game.rules;
        let card = match point.player(seat) {
            Some(player) if rules.plays_its_best(player) => Some(&self.game.searched(&NoProgress)?[player]),
            Some(player) => rules.cards[player].as_ref(),
            None => None,
        };
        Ok(card.map_or(Play::FIRST, |card| card.play(&point.situation(seat))))
    }

    /// Of each option, if the side has an aim.
    fn worths(
        &self,
        point: &ChoicePoint,
        seat: usize,
        solved: Option<(&ExactPlay, usize)>,
        plays: &[Play; 2],
        budget: u64,
    ) -> Ran<Option<Vec<Worth>>> {
        let rules = &self.game.rules;
        let has_a_say = |&player: &usize| {
            rules.players[player].aim.is_some() && point.offer.seats[seat].options.len() > 1
        };
        let Some(player) = point.player(seat).filter(has_a_say) else { return Ok(None) };
        let Some((ExactPlay { model, best, .. }, node)) = solved else {
            let mut simulator =
                Simulator::new(rules, point.machine.store.clone(), self.game.searched(&NoProgress)?);
            return simulator.worths(point, seat, player, &plays[1 - seat], budget);
        };
        let utilities =
            model.process.choice(node).map(|choice| best.utilities(node, choice, seat)).unwrap_or_default();
        Ok(utilities.into_iter().map(|utility| best.figure(player, utility).map(Worth::exact)).collect())
    }
}

fn describe(point: &mut ChoicePoint, seat: usize, play: &Play, worths: Option<Vec<Worth>>) -> Choice {
    let situation = point.situation(seat);
    let aim = point.player(seat).and_then(|player| point.rules.players[player].aim.as_ref());
    let has_a_card = point.player(seat).is_some_and(|player| point.rules.cards[player].is_some());
    let measure = |Aim { measure, .. }: &Aim| {
        let later = if has_a_card { " (with later choices by the card)" } else { "" };
        Measure { wording: format!("{}{later}", measure.wording), ..*measure }
    };
    let option = |(option, name): (usize, &std::sync::Arc<str>)| ChoiceOption {
        name: name.to_string(),
        worth: worths.as_ref().and_then(|worths| worths.get(option).copied()),
        share: play.share(option),
    };
    Choice {
        side: point.side(seat).to_owned(),
        question: point
            .offer
            .reason
            .map_or(&*situation.question, |reason| point.machine.store.text(reason))
            .to_owned(),
        situation: situation.summary(),
        options: situation.options.iter().enumerate().map(option).collect(),
        measure: aim.filter(|_| worths.is_some()).map(measure),
        is_secret: point.offer.seats.len() > 1,
    }
}

fn log_lines(choice: &Choice, taken: usize) -> Vec<Line> {
    let name = |option: usize| choice.options[option].name.replace('_', " ");
    let side = capital(&choice.side.replace('_', " "));
    let secret = if choice.is_secret { ", in secret" } else { "" };
    let question = crate::game::card::heading(&choice.question);
    let mut lines = vec![Level::Event.line(format!("{side}{secret}: {question} {}.", capital(&name(taken))))];
    if let Some(measure) = &choice.measure {
        let ranking = choice.ranking().into_iter().enumerate();
        let shown = ranking.filter(|&(rank, option)| rank < MOST_OPTIONS_LOGGED || option == taken);
        let mut worths = shown
            .filter_map(|(_, option)| Some(format!("{} with {}", choice.worth_text(option)?, name(option))));
        lines.push(Level::Detail.line(format!("{}: {}.", capital(&measure.wording), worths.join(", "))));
    }
    let mix = choice.options.iter().positions(|option| option.share > 0.0 && option.share < 1.0);
    let mix = mix
        .map(|option| {
            format!("{} {}", name(option), percentage((1e3 * choice.options[option].share).round() / 1e3))
        })
        .collect_vec();
    lines.extend(
        (!mix.is_empty())
            .then(|| Level::Detail.line(format!("Its play here is a mix: {}.", join(mix, "and")))),
    );
    lines
}
