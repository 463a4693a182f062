//! The public interface. It wraps the engine's own types, which are then free to change.

mod advice;
mod armies;
mod boat;
mod booklet;
mod comparison;
mod dice_tables;
mod fight;
mod flotilla;
mod game;
mod game_dice;
mod joint;
mod map;
mod odds;
mod outcome;
mod render;
mod scenario;
mod search;
mod war;

pub use advice::{Advice, AdviceOptions, SideAdvice};
pub use armies::{Army, Balance, BalanceOptions, BuyOptions, Purchase};
pub use boat::Boat;
pub use booklet::{Booklet, TrialColumns};
pub use comparison::Comparison;
pub use dice_tables::{Accuracy, Case, DiceTables, Roll};
pub use fight::Fight;
pub use flotilla::Flotilla;
pub use game::{Game, Metric};
pub use game_dice::Table;
pub use joint::JointOdds;
pub use map::{Map, Regiment};
pub use odds::{Distribution, Estimate, Odds};
pub use outcome::Outcome;
pub use render::formats;
pub use scenario::Scenario;
pub use search::{Goal, Search};
pub use war::{History, MapChanges};

pub use crate::dice::pool::{Face, FaceSet, Keep, Pool, Reading, Rerolls};
pub use crate::games::convoy::BoatFate;
use crate::games::dice::DiceQuestions;
use crate::games::script::Scripts;
use crate::input::{Node, Result, argument};
use crate::odds::{NoProgress, Sampler};
use crate::scenario::{File, Loader};

/// The library runs scripts, but opens no file.
struct LibraryLoader;

impl Loader for LibraryLoader {
    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok(None)
    }

    fn dice_questions(&self) -> Result<DiceQuestions> {
        Ok(DiceQuestions::default())
    }

    fn scripts(&self) -> Result<Scripts> {
        Ok(Scripts::default())
    }
}

fn sampler(seed: u64) -> Sampler<'static> {
    Sampler::new(seed, &NoProgress)
}

/// A value from a caller. An error in it is placed at this name.
fn named(name: &str, value: &str) -> Node {
    argument(name, name, value)
}
