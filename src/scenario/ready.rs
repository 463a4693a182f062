//! A scenario that its game has checked.

use std::sync::Arc;

use crate::game::{AnyGame, GameKind};
use crate::games::{dice, script};

/// A fight that is ready to be fought.
#[derive(Clone)]
pub struct Scenario {
    pub title: Option<String>,
    /// The name of its game, or of its script.
    pub name: String,
    pub kind: &'static GameKind,
    pub game: Arc<dyn AnyGame>,
    /// How results mention the house rules, if there are any.
    pub(super) house_rules: Option<String>,
}

impl Scenario {
    /// For a game that a user wrote.
    pub fn of(game: Arc<dyn AnyGame>) -> Self {
        Self { title: None, name: script::KIND.name.to_owned(), kind: &script::KIND, game, house_rules: None }
    }

    /// What reports call the game.
    pub fn heading(&self) -> &str {
        self.game.title().unwrap_or(&self.name)
    }

    /// What tells it from others of its game: its title, or else its dice if it is a dice question.
    pub fn own_name(&self) -> Option<&str> {
        self.title.as_deref().or(self.game.title().filter(|_| self.kind.name == dice::KIND.name))
    }

    /// The set-up in a sentence.
    pub fn summary(&self) -> String {
        let rules = self.house_rules.as_ref().map(|rules| format!(", with {rules}")).unwrap_or_default();
        format!("{}{rules}.", self.game.summary())
    }

    /// The options that are not the defaults.
    pub fn conditions(&self) -> Vec<String> {
        self.game.conditions().into_iter().chain(self.house_rules.clone()).collect()
    }
}
