//! The steps of giving a map a history, which every host shares.

use std::sync::Arc;

use serde_json::json;

use crate::dice::Seed;
use crate::games::war::{self, History, history_keys};
use crate::input::{Node, Result};
use crate::keys::names;
use crate::odds::Sampler;
use crate::scenario::{Draft, HOUSE_RULES, Loader, Setting};
use crate::world::LoadedMap;

/// Its progress is counted in so many steps.
const PROGRESS_STEPS: f64 = 1000.0;

/// The keys of a history, and the numbers that it is fought by.
pub struct HistoryPlan {
    keys: Node,
    numbers: Node,
}

impl HistoryPlan {
    pub fn read(settings: &[Setting], loader: &dyn Loader) -> Result<Self> {
        let mut draft = Draft::new(Node::from_json("the history", "", &json!({"game": war::KIND.name})));
        settings.iter().try_for_each(|setting| draft.set(setting, loader))?;
        Self::of(&draft, loader)
    }

    /// The `draft` has a history's keys, and names the war game.
    pub fn of(draft: &Draft, loader: &dyn Loader) -> Result<Self> {
        let keys = draft.node().without(&["game"]);
        keys.fields(&[names(&history_keys()), vec![HOUSE_RULES]].concat())?;
        Ok(Self { numbers: draft.numbers(loader)?, keys })
    }

    pub fn run(&self, map: Arc<LoadedMap>, sampler: Sampler) -> Result<History> {
        let done = std::cell::Cell::new(0);
        let advance = |share: f64| {
            let steps = (share * PROGRESS_STEPS) as u64;
            sampler.progress.advance(steps - done.replace(steps));
        };
        sampler.progress.expect(PROGRESS_STEPS as u64);
        History::run(
            self.keys.open_fields()?,
            &self.numbers,
            map,
            &mut Seed::new(sampler.seed).trial(1),
            &advance,
        )
    }
}
