//! A *Steel Wolves* flotilla: named boats that keep their damage, promotions and tonnage from attack to attack.
//!
//! An attack is settled first, by an [`Engagement`], in any of several ways. Its results are then given to the
//! [`Flotilla`] as one [`Order`]. The save is a [`crate::journal::Journal`].

mod attacks;
mod conditions;
mod diary;
mod engagement;
mod keys;
mod orders;
mod roster;
mod save;
mod sharing;
mod state;
mod table_roll;
#[cfg(test)]
mod tests;
mod typed_result;

#[cfg(feature = "cli")]
pub use conditions::with_house_rules_inline;
pub use diary::{Score, WarLuck};
pub use engagement::Engagement;
pub use keys::{RosterKeys, StandingKeys, starter_keys};
pub use orders::Order;
#[cfg(feature = "cli")]
pub use save::FlotillaSetup;
pub use save::{BUNDLED_STARTER, Flotilla, open_starter, starter_with_roster};
pub use state::{Attack, Boat, BoatResult, BoatState, FlotillaState, Method, SunkShip};
pub use table_roll::TableRequest;
pub use typed_result::TypedResult;
