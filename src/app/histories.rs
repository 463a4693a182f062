//! The app's calls for a history of wars on a map, which is each call's first file. A history is stored as a fight
//! is, with no orders.

use serde::Serialize;

use super::stored_fight::{StoredFight, ValuesByMetric};
use super::wars::{WarFileRequest, WarRequest, give_file};
use super::world::{drawing_width, same_map};
use super::{CallContext, setups};
use crate::analysis::HistoryPlan;
use crate::games::war::History;
use crate::input::Result;
use crate::report::{HistoryReport, html, war};
use crate::scenario::NoFiles;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HistoryView {
    title: String,
    /// As HTML.
    report: String,
    /// These two are for the app to store with it.
    checksum: u32,
    seen: ValuesByMetric,
    /// Whether it came out otherwise in the release that first made it.
    has_changed: bool,
}

fn run(fight: &StoredFight, context: &CallContext) -> Result<History> {
    let plan = HistoryPlan::of(&setups::draft(&fight.setup), &NoFiles)?;
    plan.run(same_map(fight.checksum, context)?, context.sampler(fight.seed))
}

pub fn view(WarRequest { fight, width }: WarRequest, context: &CallContext) -> Result<HistoryView> {
    let history = run(&fight, context)?;
    let wars = &history.chronicle.wars;
    let days = wars.iter().map(|war| war.end - war.start).sum();
    let seen = ValuesByMetric::from([("wars".to_owned(), wars.len() as i64), ("days".to_owned(), days)]);
    let document = war::history(&history, fight.seed, Some(drawing_width(width)), None);
    Ok(HistoryView {
        title: document.title,
        report: html::fragment(&document.blocks),
        checksum: history.chronicle.map.checksum(),
        has_changed: fight.seen.is_some_and(|stored| stored != seen),
        seen,
    })
}

/// Gives the host the report, or the map as the history leaves it.
pub fn file(WarFileRequest { fight, format }: WarFileRequest, context: &CallContext) -> Result<()> {
    let history = run(&fight, context)?;
    give_file(
        format,
        &HistoryReport { history: &history, seed: fight.seed, replay: None },
        &history.chronicle,
        context,
    )
}
