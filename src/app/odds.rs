//! The call that gives a fight's odds, alone or beside those of a pinned set-up.

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::replay::StoredFight;
use super::{CallContext, setups};
use crate::analysis::{self, NamedScenario};
use crate::game::SolveBudget;
use crate::input::Result;
use crate::odds::{Odds, SampleSize, Sampler, chance_texts};
use crate::report::sheet::{self, Sheet};
use crate::report::{self, Block, Charts, NamedSubject, fight, formats, html, json};
use crate::text::capital;

/// What a phone has room for.
const MOST_CHARTS: usize = 3;
const FEWEST_BARS: i64 = 4;
const MOST_BARS: i64 = 40;
const MEANS_IN_A_LINE: usize = 2;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsRequest {
    fight: StoredFight,
    /// Whether the odds are from where the orders leave the fight, or from before its first roll.
    is_begun: bool,
    /// A set-up to compare it with.
    other: Option<Value>,
    trials: u64,
    /// Whether to wait for exact odds that take long.
    waits_for_exact: bool,
    /// About how many bars a chart has room for.
    bins: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsView {
    /// As HTML.
    report: String,
    /// The chance of each word of the first metric, if it has words, as a number and as it is printed.
    chances: Vec<(String, f64, String)>,
    /// The means of the next metrics, in a line.
    expected: String,
    is_exact: bool,
    /// As the command gives it.
    json: Value,
    /// Rows for the call `spreadsheet`, whose code the first screen does not need.
    sheet: Vec<Vec<String>>,
}

impl OddsView {
    fn new(odds: &Odds, mut blocks: Vec<Block>, json: Value, sheet: Sheet) -> Self {
        // The charts come first, since they are what a small screen has room for.
        blocks.sort_by_key(|block| !matches!(block, Block::Histogram(_)));
        let (metric, distribution) = odds.headline();
        let chances = distribution.word_chances(metric.words.len());
        let words = (0..).map(|word| capital(&metric.show(word)));
        let values = chances.iter().map(|chance| chance.value);
        Self {
            report: html::fragment(&blocks),
            chances: izip!(words, values, chance_texts(chances.clone(), 0)).collect(),
            expected: fight::expected(odds, MEANS_IN_A_LINE),
            is_exact: odds.is_exact(),
            json,
            sheet,
        }
    }
}

pub fn odds(request: OddsRequest, context: &CallContext) -> Result<OddsView> {
    let scenario = setups::scenario(&request.fight.setup, context)?;
    let game = &*scenario.game;
    let budget = if request.waits_for_exact { SolveBudget::Full } else { SolveBudget::Brief };
    let sampler = Sampler { budget, ..context.sampler(request.fight.seed) };
    let size = SampleSize::Trials(request.trials);
    let charted = game.metrics().iter().positions(|metric| !metric.is_minor).take(MOST_CHARTS).collect_vec();
    let charts = Charts {
        metrics: charted,
        bins: request.bins.clamp(FEWEST_BARS, MOST_BARS),
        has_words: request.other.is_some(),
    };

    if let Some(other) = &request.other {
        let named = |name: &str, scenario| NamedScenario { name: name.to_owned(), scenario };
        let pair = [named("Pinned", setups::scenario(other, context)?), named("Present", scenario.clone())];
        let comparison = analysis::compare(&pair, sampler, size, true)?;
        let pair = NamedSubject::of_scenarios(&pair);
        let blocks = report::compare::document(&pair, &comparison, &charts).blocks;
        let (json, sheet) = (json::comparison(&pair, &comparison), sheet::comparison(&pair, &comparison));
        return Ok(OddsView::new(&comparison.odds[1], blocks, json, sheet));
    }
    let odds = match request.is_begun {
        true => sampler.best(&*request.fight.replay(&scenario.game)?.position, size)?,
        false => sampler.best(game, size)?,
    };
    let blocks = report::odds::document(&(&scenario).into(), &odds, &charts, None).blocks;
    Ok(OddsView::new(&odds, blocks, json::odds(&(&scenario).into(), &odds), sheet::distributions(&odds)))
}

/// Answers with the rows as CSV.
pub fn spreadsheet(sheet: Sheet, _: &CallContext) -> Result<String> {
    Ok(formats::csv::write_sheet(&sheet))
}
