//! The reports of wars: a chronicle, a history, each burg's odds, and a map's states.

mod burgs;
mod campaign_map;
mod canvas;
mod history;
mod odds;
mod states;

pub use burgs::{BurgFigures, burgs};
pub use campaign_map::campaign_map;
pub use history::history;
pub use odds::burg_odds;
pub use states::{StateFigures, political_map, states};

use super::{FightResult, Medium, ReportSubject, fight};
use crate::games::war::Chronicle;
use crate::report::{Block, Document};
use crate::scenario::Scenario;

/// The width of a map on a page, in pixels.
pub const PAGE_MAP_WIDTH: f64 = 800.0;

/// The whole war in a paragraph, its map, and then its events.
pub fn chronicle(
    scenario: &Scenario,
    result: &FightResult,
    chronicle: &Chronicle,
    medium: Medium,
    replay: Option<&str>,
) -> Document {
    let war = &chronicle.wars[0];
    let mut blocks = vec![Block::Text(war.summary.clone())];
    blocks.extend(ReportSubject::from(scenario).notes.into_iter().map(Block::Warning));
    if medium == Medium::Graphics {
        blocks.push(Block::WorldMap(
            campaign_map(&chronicle.atlas, war, &chronicle.after, PAGE_MAP_WIDTH).into(),
        ));
    }
    blocks.extend(fight::log(&result.log));
    blocks.extend(fight::figures(scenario, result, replay));
    blocks.push(Block::Aside(format!(
        "{} Seed {}, trial {}.",
        scenario.summary(),
        result.seed,
        result.trial
    )));
    Document { title: scenario.title.clone().unwrap_or_else(|| format!("The {}", war.name)), blocks }
}
