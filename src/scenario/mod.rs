//! Reading a scenario: finding its text, changing its keys, and handing it to its game.

mod bundled;
#[cfg(feature = "cli")]
mod card_file;
mod common_keys;
mod draft;
mod file_kinds;
mod file_names;
mod grouped_digits;
mod key_path;
mod loader;
mod open;
#[cfg(feature = "cli")]
mod overruled;
mod range;
mod ready;
mod scripted;
mod search;
mod setting;
#[cfg(test)]
mod tests;

pub use bundled::{BUNDLED, Bundled, BundledKind, SAMPLE_MAP, SAMPLE_MAP_NAME};
#[cfg(feature = "cli")]
pub use card_file::SavedCard;
pub use common_keys::{HOUSE_RULES, scenario_keys, script_scenario_keys};
pub use draft::{Draft, one_for_each_key};
pub use file_kinds::{changes_numbers, kind_by_signature, kind_of_keys};
#[cfg(feature = "cli")]
pub use file_names::names_a_file;
pub use file_names::{file_name, short_name};
pub use key_path::KeyPath;
#[cfg(test)]
pub use loader::WithScripts;
#[cfg(feature = "cli")]
pub use loader::read_map;
pub use loader::{File, Loader, NoFiles, OnMap};
pub use open::open;
#[cfg(feature = "cli")]
pub use overruled::refuse_overruled;
pub use ready::Scenario;
pub use scripted::{scenario_with_script, script_of};
pub use search::SearchValues;
pub use setting::{Setting, Variation};
