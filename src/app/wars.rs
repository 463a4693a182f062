//! The app's calls for a war on a map, which is each call's first file.

use serde::Deserialize;
use serde_json::Value;

use super::fights::{self, FightView};
use super::maps::load_map;
use super::odds::{self, OddsRequest, OddsView};
use super::replay::{Replay, replay};
use super::stored_fight::StoredFight;
use super::war_view::WarView;
use super::world::{drawing_width, same_map};
use super::{CallContext, setups};
use crate::games::war::{BurgTally, Chronicle, MAP_KEY, War};
use crate::input::{Error, Result};
use crate::interop::fmg::write_chronicle;
use crate::report::war::burg_odds;
use crate::report::{FightReport, FightResult, RenderOptions, Report, formats, html, json};
use crate::scenario::{OnMap, Scenario};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WarRequest {
    pub fight: StoredFight,
    /// Of the map that is drawn, in pixels.
    pub width: f64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WarOddsRequest {
    odds: OddsRequest,
    width: f64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WarFileRequest {
    pub fight: StoredFight,
    /// The name of a report's format, or `None` for the changed map.
    pub format: Option<String>,
}

/// A set-up is fought on the map that is open, whatever map it names.
fn scenario(setup: &Value, checksum: Option<u32>, context: &CallContext) -> Result<Scenario> {
    let map = same_map(checksum, context)?;
    context.host.cache().scenarios.get_or_build(format!("{}{setup}", context.files_key()), || {
        setups::draft(&naming_the_map(setup.clone(), &map.file.name)).build(&OnMap(map.clone()))
    })
}

fn naming_the_map(mut setup: Value, name: &str) -> Value {
    if let Some(keys) = setup.as_object_mut() {
        keys.insert(MAP_KEY.to_owned(), name.into());
    }
    setup
}

fn not_a_war() -> Error {
    Error::new("this set-up is not a war")
}

/// Gives a scenario file, which names the map.
pub fn save(setup: Value, context: &CallContext) -> Result<()> {
    scenario(&setup, None, context)?;
    setups::give_file(naming_the_map(setup, &load_map(context)?.file.name), context)
}

pub fn odds(
    WarOddsRequest { odds: request, width }: WarOddsRequest,
    context: &CallContext,
) -> Result<OddsView> {
    let set_up = |setup: &Value| scenario(setup, request.fight.checksum, context);
    let scenario = set_up(&request.fight.setup)?;
    let war = War::of(&*scenario.game).ok_or_else(not_a_war)?;
    let given = request.given(scenario.game.metrics())?;
    let is_counted = |outcome: &[i64]| given.is_met_by(outcome);
    let tally = BurgTally::new(war, &is_counted);
    let mut view = odds::answer(&request, &scenario, &tally, &set_up, context)?;
    // A comparison, or the odds from the middle of a war, counts no burgs.
    let counts = tally.counts();
    if counts.wars > 0 {
        view.report.insert_str(0, &html::fragment(&burg_odds(war, &counts, Some(drawing_width(width)))));
        view.json["burgs"] = json::war::burg_odds(war, &counts);
    }
    Ok(view)
}

pub fn fight(WarRequest { fight, width }: WarRequest, context: &CallContext) -> Result<FightView> {
    let scenario = scenario(&fight.setup, fight.checksum, context)?;
    let replayed = replay(&fight, &scenario.game, context.host.cache())?;
    let account = replayed.position.account();
    let chronicle =
        account.as_ref().and_then(|account| account.details::<Chronicle>()).ok_or_else(not_a_war)?;
    let war = Some(WarView::new(chronicle, replayed.position.screen(), scenario.game.notes(), width));
    Ok(fights::view(&fight, &scenario, replayed, account, None, war))
}

/// Gives the host the chronicle, or the map as the war leaves it.
pub fn file(WarFileRequest { fight, format }: WarFileRequest, context: &CallContext) -> Result<()> {
    let scenario = scenario(&fight.setup, fight.checksum, context)?;
    let Replay { position, log, .. } = replay(&fight, &scenario.game, context.host.cache())?;
    let result = FightResult {
        seed: fight.seed,
        trial: 1,
        own_rolls: None,
        choices: Vec::new(),
        log,
        outcome: position.outcome(),
        account: position.account(),
        luck: None,
    };
    let chronicle = result.account.as_ref().and_then(|account| account.details()).ok_or_else(not_a_war)?;
    give_file(format, &FightReport { scenario: &scenario, fight: &result, replay: None }, chronicle, context)
}

/// Gives the host the report in a format or, with none, the map that the chronicle leaves.
pub fn give_file(
    format: Option<String>,
    report: &dyn Report,
    chronicle: &Chronicle,
    context: &CallContext,
) -> Result<()> {
    let bytes = match format {
        Some(name) => {
            let format =
                formats::named(&name).ok_or_else(|| Error::new(format!("there is no format {name}")))?;
            format.render(report, RenderOptions::default())?.into_bytes()
        }
        None => write_chronicle(chronicle)?,
    };
    context.host.give(&bytes);
    Ok(())
}
