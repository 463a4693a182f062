//! Plugs the flotilla into the journal, which keeps its history and reads and writes its save.

use itertools::Itertools;
use jiff::civil::Date;

use super::conditions::{apply, with_house_rules_inline};
use super::keys::{FileKeys, SCORE_LIMIT, starter_keys};
use super::orders::Order;
use super::state::{Attack, Boat, FlotillaState};
use crate::dice::Dice;
use crate::game::{Level, Line, Log};
use crate::games::convoy::BEST_SKIPPER;
use crate::input::{FileKind, Node, Result};
use crate::journal::dates::YEAR_LIMIT;
use crate::journal::{Journal, LongGame, UndoPatch, UndoPatchBuilder};
use crate::keys::{Keys, names, refuse_misplaced};
use crate::scenario::{self, BundledKind, HOUSE_RULES, Loader, NoFiles, Setting};
use crate::text::{count, fold_compact};

pub const BUNDLED_STARTER: &str = "flotilla";

/// A flotilla, with its history.
pub type Flotilla = Journal<FlotillaSetup>;

/// Orders can change everything, so a starter fixes only the first state.
pub struct FlotillaSetup(FlotillaState);

/// A starter's keys, with these settings, and with any house rules written in.
pub fn open_starter(name: &str, settings: &[Setting], loader: &dyn Loader) -> Result<Node> {
    with_settings(scenario::open(name, None, &[BundledKind::Flotilla], loader)?, settings, loader)
}

/// The bundled starter, with these boats in place of its own.
pub fn starter_with_roster(boats: &[Node], settings: &[Setting], loader: &dyn Loader) -> Result<Node> {
    let mut starter =
        scenario::open(BUNDLED_STARTER, None, &[BundledKind::Flotilla], &NoFiles)?.without(&["boats"]);
    for (index, boat) in boats.iter().enumerate() {
        starter.set(&["boats".to_owned(), index.to_string()], boat, &[])?;
    }
    with_settings(starter, settings, loader)
}

fn with_settings(mut starter: Node, settings: &[Setting], loader: &dyn Loader) -> Result<Node> {
    let own_rules =
        starter.entry(HOUSE_RULES).map(|value| Setting { key: HOUSE_RULES.to_owned(), value: value.clone() });
    for setting in own_rules.into_iter().chain(settings.iter().cloned()) {
        apply(&with_house_rules_inline(setting, loader)?, &mut starter)?;
    }
    Ok(starter)
}

impl Flotilla {
    /// Carries out an order, and returns its log. Any dice have been rolled already.
    pub fn order(&mut self, order: &Order) -> Result<Vec<Line>> {
        self.give(order, &mut self.dice(), &mut |_| {})
    }
}

impl LongGame for FlotillaSetup {
    const FORMAT: &str = FileKind::FLOTILLA_TAG;
    const KIND: FileKind = FileKind::SavedFlotilla;
    const NOUN: &str = "flotilla";
    const VERSION: u32 = 1;

    type State = FlotillaState;
    type Order = Order;

    fn from_starter(starter: Node) -> Result<Self> {
        let keys = starter_keys();
        let FileKeys { boats, .. } = FileKeys::from_fields(starter.fields(&names(&keys))?)?;
        refuse_misplaced(&starter, &keys)?;
        let mut state = FlotillaState::with_keys(&starter.without(&names(FileKeys::keys())))?;
        state.enlist(&boats, false)?;
        Ok(Self(state))
    }

    fn begin(&self, _: &mut impl Dice, log: &mut impl Log) -> FlotillaState {
        log.write(|| {
            Level::Event
                .line(format!("The flotilla is formed, with {}", count(self.0.boats.len() as u64, "boat")))
        });
        self.0.clone()
    }

    fn obey(
        &self,
        state: &mut FlotillaState,
        order: &Order,
        _: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()> {
        state.obey(order, log)
    }

    fn wording(order: &Order, state: &FlotillaState) -> String {
        order.wording(state)
    }

    fn date(state: &FlotillaState) -> Date {
        state.today
    }

    fn check(&self, state: &FlotillaState) -> std::result::Result<(), &'static str> {
        let is_valid_boat = |boat: &Boat| {
            (0..=BEST_SKIPPER).contains(&boat.skipper)
                && boat.earlier_tons.max(boat.earlier_ships) <= SCORE_LIMIT
                && !boat.kind().is_empty()
        };
        let is_valid_attack = |attack: &Attack| {
            let boats = || attack.results.iter().map(|result| result.boat);
            let skippers_fit =
                attack.results.iter().all(|result| (0..=BEST_SKIPPER).contains(&result.skipper));
            boats().all_unique() && boats().max().is_some_and(|last| last < state.boats.len()) && skippers_fit
        };
        let checks = [
            (state.today.year() < YEAR_LIMIT, "its date is out of range"),
            (state.boats.iter().all(is_valid_boat), "a boat is impossible"),
            (state.boats.iter().map(|boat| fold_compact(&boat.name)).all_unique(), "two boats have one name"),
            (state.attacks.iter().all(is_valid_attack), "an attack is impossible"),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, cause)| Err(cause))
    }

    fn undo_patch(before: &FlotillaState, after: &FlotillaState) -> UndoPatch {
        let without_lists = |FlotillaState { title, today, conditions, .. }: &FlotillaState| FlotillaState {
            title: title.clone(),
            today: *today,
            conditions: conditions.clone(),
            boats: Vec::new(),
            attacks: Vec::new(),
        };
        UndoPatchBuilder::default()
            .list("boats", &before.boats, &after.boats)
            .list("attacks", &before.attacks, &after.attacks)
            .finish(&without_lists(before), &without_lists(after))
    }
}
