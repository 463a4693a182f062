//! Advice on a scenario's choices, for each side that has some.

use crate::game::{AIMS, AdviceTerms, PLAY_BY, Player, SideAdvice};
use crate::input::{Error, Node, Result};
use crate::odds::Sampler;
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
        let mut scenario = draft.build(loader)?;
        let chosen = chosen_player(scenario.game.players(), request)?;
        if let (Some(player), Some(aim)) = (chosen, &request.aim) {
            let key = format!("{AIMS}.{}", scenario.game.players()[player].side);
            draft.set(&Setting { key, value: aim.clone() }, loader)?;
            scenario = draft.build(loader)?;
        }
        let terms = AdviceTerms { lines: request.lines, seed: sampler.seed, trials: request.trials };
        let mut sides = Vec::new();
        for player in players_to_advise(scenario.game.players(), chosen.filter(|_| request.side.is_some()))? {
            sides.extend(scenario.game.advise(player, terms, sampler.progress)?);
        }
        Ok(Self { scenario, seed: sampler.seed, sides })
    }

    pub fn is_exact(&self) -> bool {
        self.sides.iter().all(|side| side.trials == 0)
    }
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

/// The chosen player, or else all those that have an aim and no card.
fn players_to_advise(players: &[Player], chosen: Option<usize>) -> Result<Vec<usize>> {
    let is_open = |&player: &usize| players[player].aim.is_some() && players[player].card.is_none();
    let candidates = chosen.map_or(0..players.len(), |player| player..player + 1);
    let open: Vec<usize> = candidates.clone().filter(is_open).collect();
    let Player { side, card, .. } = &players[candidates.start];
    match card {
        _ if !open.is_empty() => Ok(open),
        Some(_) => {
            Err(Error::new(format!("`{side}` plays by a card already, so there is nothing to advise"))
                .hint(format!("leave out `{PLAY_BY}.{side}`"))
                .command_hint("leave its card out; to see what the card makes, use `sandtable odds`"))
        }
        None => Err(Error::new(format!("`{side}` has no aim, so no option is better than another"))
            .hint(format!("give it one, with the key `{AIMS}.{side}`"))
            .command_hint("say what it wants, as in --aim winner=red or --aim \"most profit\"")),
    }
}
