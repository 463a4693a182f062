//! The save file of a long game: one that is played an order at a time, over days or weeks.
//!
//! A [`Journal`] holds the game's state and an entry for every order given. It carries orders out,
//! undoes them, and reads and writes the whole as JSON. It knows the game only as a [`LongGame`].
//! Locking the file and replacing it atomically are the host's job.

pub mod dates;
mod entry;
mod file;
mod long_game;
mod migration;
mod open;
mod recording_dice;
#[cfg(test)]
mod tests;
mod undo;

pub use entry::JournalEntry;
pub use long_game::LongGame;
pub use undo::{UndoPatch, UndoPatchBuilder};

use self::entry::EntryLog;
use self::file::SaveFile;
use self::recording_dice::RecordingDice;
use self::undo::{from_json_value, to_json_value};
use crate::dice::{Dice, Seed, SeededDice};
use crate::game::Line;
use crate::input::{Error, FILE_LIMIT, Node, Result, Source};
use crate::text::printable_json;

/// The wording of the first entry, which begins the game and cannot be undone.
pub const FIRST_ORDER: &str = "new";

/// A long game in progress, with its history.
pub struct Journal<G: LongGame> {
    pub setup: G,
    file: SaveFile<G::State>,
}

/// Each entry has a random stream of its own, so its dice do not depend on how many dice earlier orders rolled.
fn dice_after(seed: u64, earlier_entries: usize) -> SeededDice {
    Seed::new(seed).trial(earlier_entries as u64 + 1)
}

impl<G: LongGame> Journal<G> {
    /// Begins a game from the keys of its starter file. Also returns the log of that beginning.
    pub fn start(starter: &Node, seed: u64) -> Result<(Self, Vec<Line>)> {
        let setup = G::from_starter(starter.clone())?;
        // A save's starter is read again as one file, with its house rules in it.
        let saved_starter = starter.to_json();
        if saved_starter.to_string().len() > FILE_LIMIT {
            return Err(Error::too_large_to_save("the starter, with its house rules,", FILE_LIMIT));
        }
        let mut generator = dice_after(seed, 0);
        let mut dice = RecordingDice::new(&mut generator);
        let mut show = |_: &Line| {};
        let mut log = EntryLog::new(&mut show);
        let state = setup.begin(&mut dice, &mut log);

        let lines = log.into_lines();
        let entry =
            JournalEntry::new(G::date(&state), FIRST_ORDER.to_owned(), &lines, dice, UndoPatch::empty());
        let file = SaveFile {
            format: G::FORMAT.to_owned(),
            version: G::VERSION,
            seed,
            state,
            starter: saved_starter,
            journal: vec![entry],
        };
        Ok((Self { setup, file }, lines))
    }

    /// Opens a save. One of an earlier version is migrated, and will be saved as the current version.
    pub fn from_json(source: Source) -> Result<Self> {
        let (setup, file) = open::open(source, migration::Undo::Kept)?;
        Ok(Self { setup, file })
    }

    /// Opens a save that will only be looked at. One of an earlier version opens sooner so, and must not be saved.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command reads without saving"))]
    pub fn from_json_to_read(source: Source) -> Result<Self> {
        let (setup, file) = open::open(source, migration::Undo::Dropped)?;
        Ok(Self { setup, file })
    }

    /// The text to save. One that is over the `limit` on reading it is refused, so that the last save stays.
    pub fn to_json_within(&self, limit: usize) -> Result<String> {
        let text = self.to_json();
        if text.len() > limit {
            let error = Error::too_large_to_save(&format!("the {}", G::NOUN), limit);
            return Err(error.hint("nothing has been saved; give a shorter order, or take some back"));
        }
        Ok(text)
    }

    pub fn to_json(&self) -> String {
        printable_json(serde_json::to_string_pretty(&self.file).expect("a save is JSON")) + "\n"
    }

    pub fn state(&self) -> &G::State {
        &self.file.state
    }

    /// The entries, oldest first. There is always the one that began the game.
    pub fn entries(&self) -> &[JournalEntry] {
        &self.file.journal
    }

    /// The last `count` entries, or all if there are fewer.
    pub fn latest_entries(&self, count: usize) -> &[JournalEntry] {
        &self.entries()[self.entries().len().saturating_sub(count)..]
    }

    /// The dice of the next order. After an undo they fall the same way again.
    pub fn dice(&self) -> SeededDice {
        dice_after(self.file.seed, self.file.journal.len())
    }

    /// A seed for an order whose dice are rolled before it is given. After an undo it is the same again.
    pub fn next_seed(&self) -> u64 {
        /// At most nine digits, like any new seed.
        const SEEDS: f64 = 1e9;
        (self.dice().fraction() * SEEDS) as u64
    }

    /// Carries an order out and returns its log. An order that fails changes nothing, since it works on
    /// a copy of the state. `show` sees each line as it is written, for a player who is rolling the dice.
    pub fn give(
        &mut self,
        order: &G::Order,
        dice: &mut dyn Dice,
        show: &mut dyn FnMut(&Line),
    ) -> Result<Vec<Line>> {
        let before = self.state();
        let mut after = before.clone();
        let mut dice = RecordingDice::new(dice);
        let mut log = EntryLog::new(show);
        self.setup.obey(&mut after, order, &mut dice, &mut log)?;

        let lines = log.into_lines();
        let undo = G::undo_patch(before, &after);
        let entry = JournalEntry::new(G::date(before), G::wording(order, before), &lines, dice, undo);
        self.file.journal.push(entry);
        self.file.state = after;
        Ok(lines)
    }

    /// Takes the last order back, and returns its entry.
    pub fn undo(&mut self) -> Result<JournalEntry> {
        Ok(self.undo_several(1)?.remove(0))
    }

    /// Takes back all of these last orders, or none. Returns their entries, the latest first.
    pub fn undo_several(&mut self, orders: usize) -> Result<Vec<JournalEntry>> {
        let kept = self.entries().len().saturating_sub(orders);
        if kept == 0 {
            return Err(Error::new("there is no order to take back"));
        }
        self.file.state = self
            .state_before(&self.entries()[kept..])
            .ok_or_else(|| Error::new("the journal is damaged, so that order cannot be taken back"))?;
        Ok(self.file.journal.drain(kept..).rev().collect())
    }

    /// `None` if the patches of the `last` entries do not lead to a valid state.
    fn state_before(&self, last: &[JournalEntry]) -> Option<G::State> {
        let earlier = last
            .iter()
            .rev()
            .try_fold(to_json_value(self.state()), |state, entry| entry.undo.apply(state))?;
        let earlier = from_json_value(&earlier)?;
        self.setup.check(&earlier).ok()?;
        Some(earlier)
    }
}
