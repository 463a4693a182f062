//! Advice for a game whose best play is searched for. Every figure comes from trials that no search saw.

use super::doctrine_search::{DoctrineSearch, LinesByTopic, lines_of, with_line};
use crate::game::{
    AdviceTerms, Aim, AnyGame, Benchmark, CardTopic, ChoiceGrid, Doctrines, KEEP_DOCTRINE, LineScope,
    OWN_DOCTRINE, SideAdvice, TextGrid, TrialSource,
};
use crate::input::Result;
use crate::odds::{Estimate, PairedFigure, Sampler, check_trials, paired_figures};
use crate::text::{capital, count};

/// Two sides need several searches, so each of those gets this many times fewer trials.
const RIVALS_DIVISOR: u64 = 4;

/// A player with an aim, whose card is searched for.
#[derive(Clone, Copy)]
pub struct Contender<'a> {
    pub player: usize,
    pub aim: &'a Aim,
    /// If not, it only gives its best reply.
    pub is_advised: bool,
}

pub struct Adviser<'a> {
    pub game: &'a dyn AnyGame,
    pub doctrines: &'a dyn Doctrines,
    pub terms: AdviceTerms,
    pub sampler: Sampler<'a>,
}

/// Another side, and the card that it plays by.
pub(super) type Opposition<'a> = Option<(Contender<'a>, &'a LinesByTopic)>;

impl Adviser<'_> {
    /// A side that is not among the contenders keeps to its doctrine.
    pub fn advise(&self, contenders: &[Contender]) -> Result<Vec<SideAdvice>> {
        check_trials(self.terms.trials)?;
        if let &[one, other] = contenders {
            return self.advise_rivals([one, other]);
        }
        let mut sides = Vec::new();
        for &contender in contenders {
            let card = self.best_card(contender, self.blank_card(contender), None)?;
            let mut advice = self.measure(contender, &card, None, None, true)?;
            let others =
                self.game.players().iter().filter(|other| other.side != advice.side && other.card.is_none());
            let notes: Vec<_> =
                others.map(|other| format!("The {} keep to their doctrine.", other.side)).collect();
            advice.findings.extend(notes);
            sides.push(advice);
        }
        Ok(sides)
    }

    fn topics(&self, contender: Contender, scope: LineScope) -> Vec<CardTopic> {
        self.doctrines.topics(contender.player, scope)
    }

    pub(super) fn blank_card(&self, contender: Contender) -> LinesByTopic {
        vec![None; self.topics(contender, LineScope::Card).len()]
    }

    fn most_lines(&self, contender: Contender) -> usize {
        if contender.is_advised { self.terms.lines } else { AdviceTerms::MOST_LINES }
    }

    pub(super) fn fight(
        &self,
        contender: Contender,
        lines: &[String],
        against: Opposition,
    ) -> Result<Box<dyn TrialSource>> {
        let fight = self.game.playing_by(contender.player, lines)?;
        Ok(match against {
            Some((other, card)) => fight.playing_by(other.player, &lines_of(card))?,
            None => fight,
        })
    }

    pub(super) fn search_trials(&self, has_rival: bool) -> u64 {
        self.terms.trials / (self.doctrines.trial_cost() * if has_rival { RIVALS_DIVISOR } else { 1 })
    }

    fn climb(
        &self,
        contender: Contender,
        from: LinesByTopic,
        against: Opposition,
        scope: LineScope,
    ) -> Result<LinesByTopic> {
        let search = DoctrineSearch {
            topics: &self.topics(contender, scope),
            fight: &|lines| self.fight(contender, lines, against),
            aim: contender.aim,
            sampler: self.sampler,
            trials: self.search_trials(against.is_some()),
        };
        search.climb(
            from,
            if scope == LineScope::All { AdviceTerms::MOST_LINES } else { self.most_lines(contender) },
        )
    }

    pub(super) fn best_card(
        &self,
        contender: Contender,
        from: LinesByTopic,
        against: Opposition,
    ) -> Result<LinesByTopic> {
        self.climb(contender, from, against, LineScope::Card)
    }

    /// Goes on from the card, with any number of lines and with those that take a computer.
    fn best_play(
        &self,
        contender: Contender,
        card: &LinesByTopic,
        against: Opposition,
    ) -> Result<LinesByTopic> {
        let had_room = lines_of(card).len() < self.terms.lines;
        if had_room && self.topics(contender, LineScope::All) == self.topics(contender, LineScope::Card) {
            return Ok(card.clone());
        }
        self.climb(contender, card.clone(), against, LineScope::All)
    }

    fn fits_a_card(&self, contender: Contender, play: &LinesByTopic) -> bool {
        let (topics, lines) = (self.topics(contender, LineScope::Card), lines_of(play));
        let is_for_a_person = |line| topics.iter().any(|topic| topic.lines.contains(line));
        lines.len() <= self.terms.lines && lines.iter().all(is_for_a_person)
    }

    /// As far as there is room, a card also says where it keeps to the scenario's doctrine.
    pub(super) fn printed_lines(&self, contender: Contender, card: &LinesByTopic) -> Vec<String> {
        let mut card = card.clone();
        for (index, topic) in self.topics(contender, LineScope::Card).into_iter().enumerate() {
            if card[index].is_none() && lines_of(&card).len() < self.most_lines(contender) {
                card[index] = topic.usual.filter(|usual| !self.doctrines.is_moot(usual, &lines_of(&card)));
            }
        }
        let lines = lines_of(&card);
        if lines.is_empty() { vec![KEEP_DOCTRINE.to_owned()] } else { lines }
    }

    /// These are the trials that `odds` fights with the same seed.
    pub(super) fn fresh_figures(
        &self,
        fights: &[Box<dyn TrialSource>],
        aim: &Aim,
    ) -> Result<Vec<PairedFigure>> {
        let fights: Vec<&dyn TrialSource> = fights.iter().map(|fight| &**fight).collect();
        paired_figures(&fights, aim, self.sampler.seed, 1..self.terms.trials + 1, self.sampler.progress)
    }

    /// A card that `is_best_reply` to its opposition can be improved on, and taken apart, with that held fixed.
    pub(super) fn measure(
        &self,
        contender: Contender,
        card: &LinesByTopic,
        against_card: Opposition,
        against_doctrine: Opposition,
        is_best_reply: bool,
    ) -> Result<SideAdvice> {
        let best_play =
            if is_best_reply { self.best_play(contender, card, against_card)? } else { card.clone() };
        // The second climb may find what the first missed. A card that a rival has answered must stay as it is.
        let card =
            if against_card.is_none() && self.fits_a_card(contender, &best_play) { &best_play } else { card };
        let (aim, lines) = (contender.aim, self.printed_lines(contender, card));
        let mut fights = vec![
            self.fight(contender, &lines, against_card)?,
            self.fight(contender, &lines_of(&best_play), against_card)?,
            self.fight(contender, &[], against_doctrine)?,
        ];
        for topic in (0..card.len()).filter(|&topic| card[topic].is_some()) {
            fights.push(self.fight(contender, &lines_of(&with_line(card, topic, None)), against_card)?);
        }
        let figures = self.fresh_figures(&fights, aim)?;
        let (by_card, by_best_play, by_doctrine) = (figures[0], figures[1], figures[2]);

        let mut findings = Vec::new();
        let is_card_beaten = by_best_play.gain.mean() > 0.0;
        if is_card_beaten {
            let further = lines_of(&best_play).into_iter().filter(|line| !lines.contains(line));
            let further: Vec<_> = further.collect();
            findings.extend(
                (!further.is_empty())
                    .then(|| format!("The best play found differs in this: {}", further.join(" "))),
            );
        }
        findings.extend(
            self.doctrines.benchmark().map(|benchmark| self.cost_of(&benchmark, contender)).transpose()?,
        );
        Ok(SideAdvice {
            side: self.game.players()[contender.player].side.clone(),
            aim: aim.clone(),
            best: if is_card_beaten { by_best_play } else { by_card }.figure.worth(),
            first: by_doctrine.figure.worth(),
            given_card: None,
            first_name: OWN_DOCTRINE,
            card_figure: by_card.figure.worth(),
            grids: Vec::from_iter(
                line_worths(&lines, &lines_of(card), &figures[3..], aim).filter(|_| is_best_reply),
            ),
            card: lines,
            findings,
            trials: self.terms.trials,
        })
    }

    /// In the game's main metric, with the rest of the scenario's doctrine as it is.
    fn cost_of(&self, Benchmark { habit, better, line }: &Benchmark, contender: Contender) -> Result<String> {
        let metrics = self.game.metrics();
        let aim = Aim::parse(&format!("most {}", metrics[0].name), metrics)?.expect("it is not `first`");
        let fights =
            [self.fight(contender, &[], None)?, self.fight(contender, std::slice::from_ref(line), None)?];
        let figures = self.fresh_figures(&fights, &aim)?;
        let [usual, improved] = [0, 1].map(|fight| figures[fight].figure.estimate().rounded());
        Ok(format!(
            "{habit} give away {} {} in each {}: they make {usual}, and {better} makes {improved}.",
            figures[1].gain.estimate().with_unit(""),
            metrics[0].prose,
            self.game.noun()
        ))
    }
}

/// `without` has the figures of the card without each of the `changes`, paired with the whole card.
fn line_worths(
    printed: &[String],
    changes: &[String],
    without: &[PairedFigure],
    aim: &Aim,
) -> Option<ChoiceGrid> {
    let row = |(line, without): (&String, &PairedFigure)| {
        let number = printed.iter().take_while(|&other| other != line).count() + 1;
        let worth = Estimate::new(0.0 - without.gain.mean(), without.gain.estimate().margin);
        let worth =
            if aim.measure.is_chance { worth.points().with_unit(" points") } else { worth.with_unit("") };
        vec![number.to_string(), worth]
    };
    let changed = capital(&count(changes.len() as u64, "line"));
    (!changes.is_empty()).then(|| ChoiceGrid {
        title: "What each line is worth".to_owned(),
        grid: TextGrid::new(["Line", "Worth"], changes.iter().zip(without).map(row), []),
        key: format!(
            "{changed} of the card {} from the scenario's doctrine. A line's worth is what the card would lose without it, on the same dice.",
            if changes.len() == 1 { "differs" } else { "differ" }
        ),
    })
}
