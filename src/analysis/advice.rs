//! Advice on a scenario's choices, for each side that has some.

use itertools::Itertools;

use super::doctrine_advice::{Adviser, Contender};
use crate::dice::Worth;
use crate::game::{AIMS, AdviceTerms, Aim, AnyGame, Describe, Player, SideAdvice, SolveBudget, side_key};
use crate::input::{Error, Node, Result};
use crate::odds::{Sampler, paired_figures};
use crate::scenario::{Draft, Loader, Scenario, Setting};
use crate::text::join;

/// What advice is asked for.
pub struct AdviceRequest {
    /// The one side to advise, if not all.
    pub side: Option<Node>,
    /// In place of that side's aim.
    pub aim: Option<Node>,
    pub lines: usize,
    /// For each figure that is sampled.
    pub trials: u64,
}

impl Default for AdviceRequest {
    fn default() -> Self {
        Self { side: None, aim: None, lines: AdviceTerms::USUAL_LINES, trials: AdviceTerms::USUAL_TRIALS }
    }
}

pub struct PlayAdvice {
    pub scenario: Scenario,
    pub seed: u64,
    pub sides: Vec<SideAdvice>,
}

impl PlayAdvice {
    pub fn find(
        draft: &Draft,
        loader: &dyn Loader,
        request: &AdviceRequest,
        sampler: Sampler,
    ) -> Result<Self> {
        let mut draft = draft.clone();
        let mut scenario = draft.build_with_choices(loader)?;
        if scenario.game.players().is_empty()
            && scenario.game.interface().is_some_and(|own| own.advice_inputs.is_some())
        {
            return Err(Error::new(
                "no side has a choice to make in this fight, so there is nothing to advise",
            )
            .hint("the game's page says which fights have choices"));
        }
        let inferred = inferred_player(&*scenario.game, request)?;
        let chosen =
            if inferred.is_some() { inferred } else { chosen_player(scenario.game.players(), request)? };
        if let (Some(player), Some(aim)) = (chosen, &request.aim) {
            let key = side_key(AIMS, &scenario.game.players()[player].side);
            draft.set(&Setting { key, value: aim.clone() }, loader)?;
            scenario = draft.build(loader)?;
        }
        let terms = AdviceTerms { lines: request.lines, seed: sampler.seed, trials: request.trials };
        let players = scenario.game.players();
        let advised = players_to_advise(players, inferred.or(chosen.filter(|_| request.side.is_some())))?;
        let (with_cards, without): (Vec<_>, Vec<_>) =
            advised.into_iter().partition(|&player| players[player].card.is_some());
        let mut sides = advise(&*scenario.game, &without, &draft, terms, sampler)?;
        for player in with_cards {
            let mut draft = draft.clone();
            draft.remove_card(&players[player].side);
            let game = draft.build(loader)?.game;
            let free = game.players().iter().positions(|own| own.side == players[player].side).collect_vec();
            for mut advice in advise(&*game, &free, &draft, terms, sampler)? {
                let given_card = present_figure(&*scenario.game, &advice.aim, terms, sampler)?;
                advice.findings.extend(
                    given_card
                        .is_none()
                        .then(|| "With the card that you gave, some fights never end.".to_owned()),
                );
                sides.push(SideAdvice { given_card, ..advice });
            }
        }
        if let (Some(_), Some(advice)) = (inferred, sides.first_mut()) {
            advice
                .findings
                .insert(0, format!("No side was named, so the aim is taken to be the {}'.", advice.side));
        }
        Ok(Self { scenario, seed: sampler.seed, sides })
    }

    pub fn is_exact(&self) -> bool {
        self.sides.iter().all(|side| side.trials == 0)
    }
}

/// For players that have an aim and no card.
fn advise(
    game: &dyn AnyGame,
    advised: &[usize],
    draft: &Draft,
    terms: AdviceTerms,
    sampler: Sampler,
) -> Result<Vec<SideAdvice>> {
    match game.doctrines() {
        Some(doctrines) if !advised.is_empty() => {
            Adviser { game, doctrines, terms, sampler }.advise(&contenders(game.players(), advised, draft))
        }
        _ => advised
            .iter()
            .filter_map(|&player| game.advise(player, terms, sampler.progress).transpose())
            .collect(),
    }
}

/// An aim's figure as the game is played. It is `None` for a mean if some fights never end.
fn present_figure(
    game: &dyn AnyGame,
    aim: &Aim,
    terms: AdviceTerms,
    sampler: Sampler,
) -> Result<Option<Worth>> {
    if let Some(odds) = game.solve(SolveBudget::Full, sampler.progress)?.exact() {
        return Ok(aim.exact_figure(&odds, None).map(Worth::exact));
    }
    let figures = paired_figures(&[game], aim, sampler.seed, 1..terms.trials + 1, sampler.progress)?;
    Ok(Some(figures[0].figure.worth()))
}

/// The player that an aim without a side is for, in a built-in game of several sides.
fn inferred_player(game: &dyn Describe, request: &AdviceRequest) -> Result<Option<usize>> {
    let (None, Some(aim), Some(doctrines), [_, _, ..]) =
        (&request.side, &request.aim, game.doctrines(), game.players())
    else {
        return Ok(None);
    };
    Ok(Some(Aim::read(aim, game.metrics())?.map_or(0, |aim| doctrines.likely_player(&aim))))
}

/// The players that are advised, and any other that has no card and to which the scenario itself gives an aim.
fn contenders<'a>(players: &'a [Player], advised: &[usize], draft: &Draft) -> Vec<Contender<'a>> {
    let mut contenders = Vec::new();
    for (player, Player { side, aim, card }) in players.iter().enumerate() {
        let is_advised = advised.contains(&player);
        let replies = card.is_none() && draft.node().entry(AIMS).and_then(|aims| aims.entry(side)).is_some();
        if let Some(aim) = aim.as_ref().filter(|_| is_advised || replies) {
            contenders.push(Contender { player, aim, is_advised });
        }
    }
    contenders
}

/// The player that the request is about, if it is about one.
fn chosen_player(players: &[Player], request: &AdviceRequest) -> Result<Option<usize>> {
    if players.is_empty() {
        return Err(Error::new("no side has a choice to make in this game, so there is nothing to advise")
            .hint("a script offers a choice with choose(side, options), and says what the side wants with aim(side, goal)"));
    }
    match (&request.side, &request.aim, players) {
        (Some(side), ..) => Player::named(players, side).map(Some),
        (None, None, _) => Ok(None),
        (None, Some(_), [_]) => Ok(Some(0)),
        (None, Some(aim), _) => {
            let sides = join(players.iter().map(|player| &player.side), "or");
            Err(aim
                .error("several sides have choices, so it is unclear whose aim this is")
                .hint(format!("name the side: {sides}"))
                .command_hint(format!("add --side, with {sides}")))
        }
    }
}

/// The chosen player, or else all those that have an aim.
fn players_to_advise(players: &[Player], chosen: Option<usize>) -> Result<Vec<usize>> {
    let candidates = chosen.map_or(0..players.len(), |player| player..player + 1);
    let advised = candidates.clone().filter(|&player| players[player].aim.is_some()).collect_vec();
    if !advised.is_empty() {
        return Ok(advised);
    }
    let side = &players[candidates.start].side;
    Err(Error::new(format!("`{side}` has no aim, so no option is better than another"))
        .hint(format!("give it one, with the key `{AIMS}.{side}`"))
        .app_hint("say what it wants under “Aim”")
        .command_hint("say what it wants, as in --aim winner=red or --aim \"most profit\""))
}
