//! Sandtable resolves wargame combat with a readable log, and gives its odds.
//!
//! ```
//! use sandtable::Scenario;
//!
//! let scenario = Scenario::bundled("convoy")?.with("skipper", "2")?;
//!
//! let odds = scenario.sample(7, 20_000)?;
//! let tons = odds.metric("tons").expect("convoys are scored in tons");
//! println!("{:.1} ± {:.1} tons", tons.mean(), tons.margin());
//!
//! // Any trial of a run can be replayed, with its log.
//! let (most, _) = tons.chances().last().expect("there were trials");
//! let best = scenario.resolve(7, tons.first_trial(most).expect("it came up"))?;
//! assert_eq!(best.number("tons"), Some(most));
//! println!("{}", best.log());
//! # Ok::<(), sandtable::Error>(())
//! ```
//!
//! | To | Start from |
//! |---|---|
//! | Describe a fight | [`Scenario`] |
//! | Ask about dice | [`Scenario::dice`] |
//! | Run a game of your own | [`Scenario::script`] for one in Rhai, or [`Game`] for one in Rust |
//! | Ask about several metrics at once | [`JointOdds`] |
//! | Compare scenarios | [`Comparison`] |
//! | Find the least value of a key that reaches a goal | [`Search`] |
//! | Find the best play, and play by a card | [`Advice`] |
//! | Buy the best army, or find what units should cost | [`Purchase`] and [`Balance`] |
//! | Make dice tables, and roll on them | [`Booklet`] and [`DiceTables`] |
//! | Keep a *Steel Wolves* flotilla | [`Flotilla`] |
//! | Fight battles and wars on a Fantasy Map Generator map | [`Map`] |
//! | Write a report as text, HTML, JSON and more | Each result's `render` method, and [`formats`] |
//!
//! The library touches no file, clock or terminal, and may be called from any thread. The default `cli`
//! feature adds the command; turn it off with `default-features = false`.

// An item that only the command uses is marked `expect(dead_code)` for builds without it.
//
// Each module imports only from those above it.
mod sorting;

mod text;

mod input;

mod keys;

mod dice;

mod game;

#[cfg(test)]
mod testing;

mod world;

mod games;

mod scenario;

mod odds;

mod tables;

mod journal;

mod campaign;

mod flotilla;

mod schema;

mod interop;

mod analysis;

mod report;

mod library;

mod app;

#[cfg(feature = "cli")]
mod cli;

pub use input::Error;
pub use library::*;

/// Runs the manual's example of the library as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/reference.md")]
struct ReferencePage;

/// What the command and the app need from this crate. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    #[cfg(feature = "cli")]
    pub use crate::cli::main;

    pub mod app {
        pub use crate::app::{Cache, FIGHTS, FILES, Host, Part};
        pub use crate::games::dice::DiceQuestions;
        pub use crate::games::script::Scripts;
    }
}
