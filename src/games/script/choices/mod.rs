//! A script in which sides make choices: how each plays, and the advice that each is given.
//!
//! Best play is worked out once, on a model of every state. A fight then looks its choices up there. If the states are
//! too many, each side plays by a card that a search by sampling has found.

mod best_play;
mod exact_advice;
mod fighter;
mod live;
mod notes;
mod observer;
mod players;
mod search;
mod simulator;

use std::sync::OnceLock;

pub use players::players;

use self::best_play::ExactPlay;
use self::fighter::Fighter;
use self::live::LiveChooser;
use super::procedure::Script;
use super::runtime::{PortableValue, Store};
use super::solve::Round;
use crate::game::card::Card;
use crate::game::procedure::{GameInfo, Limits, Procedure, Runner, SolveTerms};
use crate::game::{AdviceTerms, NoProgress, PlayNotes, Player, SideAdvice, Solution, SolveProgress};
use crate::input::{Error, Result};

/// What the parts of this module need to know of the game.
pub struct Rules {
    pub script: Script,
    pub players: Vec<Player>,
    /// By player: the card that the scenario gives it.
    pub cards: Vec<Option<Card>>,
    pub limits: Limits,
    pub last_round: Option<u64>,
    /// Whether play depends on the round's number.
    pub counts_rounds: bool,
    /// What a card calls that number.
    pub round_name: &'static str,
}

impl Rules {
    /// Whether it plays for its aim, and not by a card or by the first option.
    pub fn plays_its_best(&self, player: usize) -> bool {
        self.players[player].aim.is_some() && self.cards[player].is_none()
    }

    /// Each player that plays by a card, with that card.
    pub fn given_cards(&self) -> impl Iterator<Item = (usize, &Card)> {
        self.cards.iter().enumerate().filter_map(|(player, card)| Some((player, card.as_ref()?)))
    }
}

pub struct ScriptWithChoices {
    rules: Rules,
    /// The inner error says why the fight is too large.
    exact: OnceLock<Result<Result<ExactPlay>>>,
    /// A card for each player.
    searched: OnceLock<Result<Vec<Card>>>,
}

impl ScriptWithChoices {
    pub fn new(script: Script, info: &GameInfo, limits: Limits) -> Result<Self> {
        let cards: Vec<Option<Card>> =
            info.players.iter().map(|player| players::card(player, &script.source)).collect::<Result<_>>()?;
        let limits = Limits { states: limits.states_with_choices, ..limits };
        let last_round = info.last_round;
        let round_name = players::round_name(&script.source);
        let counts_rounds = last_round.is_some()
            || cards.iter().flatten().flat_map(Card::facts).any(|fact| fact == round_name);
        let rules = Rules {
            script,
            players: info.players.clone(),
            cards,
            limits,
            last_round,
            counts_rounds,
            round_name,
        };
        Ok(Self { rules, exact: OnceLock::new(), searched: OnceLock::new() })
    }

    fn has_decisions(&self) -> bool {
        self.rules.script.source.has_decisions()
    }

    fn exact(&self, progress: &dyn SolveProgress) -> Result<std::result::Result<&ExactPlay, &Error>> {
        let exact = self.exact.get_or_init(|| ExactPlay::find(&self.rules, progress));
        exact.as_ref().map(Result::as_ref).map_err(Error::clone)
    }

    /// `None` also if no side has a decision to make.
    fn exact_play(&self) -> Result<Option<&ExactPlay>> {
        Ok(if self.has_decisions() { self.exact(&NoProgress)?.ok() } else { None })
    }

    fn searched(&self, progress: &dyn SolveProgress) -> Result<&[Card]> {
        self.searched
            .get_or_init(|| search::best_cards(&self.rules, progress))
            .as_deref()
            .map_err(Error::clone)
    }
}

impl Procedure for ScriptWithChoices {
    type State = (PortableValue, Round);

    fn runner(&self, has_log: bool) -> impl Runner<State = Self::State> {
        // A fault is met again at the first decision.
        let store =
            self.exact_play().ok().flatten().map_or_else(Store::default, |exact| exact.model.store.clone());
        Fighter::new(&self.rules, has_log, store, LiveChooser { game: self })
    }

    fn prepare(&self, progress: &dyn SolveProgress) -> Result<()> {
        if self.has_decisions() && self.exact(progress)?.is_err() {
            self.searched(progress)?;
        }
        Ok(())
    }

    fn solve(&self, from: Option<&Self::State>, terms: &SolveTerms) -> Result<Solution> {
        if !self.has_decisions() {
            return self.rules.script.solve(from.map(|(fight, _)| fight), terms);
        }
        match self.exact(terms.progress)? {
            Ok(exact) => exact.odds(&self.rules, from, terms),
            Err(too_large) => Ok(Solution::TooLarge(too_large.clone())),
        }
    }

    fn play_notes(&self) -> PlayNotes {
        notes::play_notes(&self.rules, self.exact_play().ok().flatten())
    }

    fn advise(
        &self,
        player: usize,
        terms: AdviceTerms,
        progress: &dyn SolveProgress,
    ) -> Result<Option<SideAdvice>> {
        let too_large = match self.exact(progress)? {
            Ok(exact) => match exact_advice::advise(&self.rules, exact, player, terms.lines, progress)? {
                Ok(advice) => return Ok(Some(advice)),
                Err(too_large) => too_large,
            },
            Err(too_large) => too_large.clone(),
        };
        let mut advice = search::advise(&self.rules, self.searched(progress)?, player, terms, progress)?;
        advice.findings.push(format!("This fight is too large to solve exactly: {}.", too_large.cause()));
        Ok(Some(advice))
    }
}
