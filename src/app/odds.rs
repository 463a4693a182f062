//! The call that gives a fight's odds, alone or beside those of a pinned set-up.

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::replay::replay;
use super::stored_fight::StoredFight;
use super::{CallContext, setups};
use crate::analysis::{self, NamedScenario};
use crate::game::{Metric, SolveBudget, TrialSource};
use crate::games::dice;
use crate::input::Result;
use crate::odds::{Given, Odds, SampleSize, Sampler, TooLarge, chance_texts};
use crate::report::sheet::{self, Sheet};
use crate::report::{self, Audience, Block, Charts, NamedSubject, fight, formats, html, json, left_out};
use crate::scenario::Scenario;
use crate::sorting::SharedSort;
use crate::text::capital;

/// What a phone has room for.
const MOST_CHARTS: usize = 3;
const FEWEST_BARS: i64 = 4;
const MOST_BARS: i64 = 40;
const MEANS_IN_A_LINE: usize = 2;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsRequest {
    pub fight: StoredFight,
    /// Whether the odds are from where the orders leave the fight, or from before its first roll.
    is_begun: bool,
    /// A set-up to compare it with.
    other: Option<Value>,
    /// Further ones, which count only beside that.
    #[cfg_attr(test, ts(optional))]
    more: Option<Vec<Value>>,
    trials: u64,
    /// Whether to wait for exact odds that take long.
    waits_for_exact: bool,
    /// What an earlier answer about this fight said of that wait. If a solve gave up, none is tried again.
    #[serde(default)]
    too_large: Vec<Option<TooLarge>>,
    /// Conditions, joined by "and", that a fight must meet to be counted.
    #[serde(default)]
    given: String,
    /// About how many bars a chart has room for.
    bins: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsView {
    /// As HTML.
    pub report: String,
    /// Which fights the figures leave out, in a line. It is empty if they count all.
    left_out: String,
    /// A condition that could be given.
    example: String,
    /// Why a full solve gave up, for each set-up.
    too_large: Vec<Option<TooLarge>>,
    /// The chance of each word of the first metric, if it has words, as a number and as it is printed.
    chances: Vec<(String, f64, String)>,
    /// If the second metric is yes or no, its name and its chance as they are printed.
    second_chance: Option<(String, String)>,
    /// The means of the next metrics, in a line.
    expected: String,
    is_exact: bool,
    /// As the command gives it.
    pub json: Value,
    /// Rows for the call `spreadsheet`, whose code the first screen does not need.
    sheet: Vec<Vec<String>>,
}

impl OddsView {
    /// The present set-up's odds are the last of `all`.
    fn new(all: &[Odds], blocks: Vec<Block>, json: Value, sheet: Sheet) -> Self {
        let odds = &all[all.len() - 1];
        let mut blocks = Block::all_for(Audience::App, blocks);
        // The charts come first, since they are what a small screen has room for.
        blocks.shared_sort_by_key(|block| !matches!(block, Block::Histogram(_)));
        let left_out = left_out::in_brief(odds);
        if !left_out.is_empty() {
            blocks.insert(0, Block::Text(left_out.clone()));
        }
        let (metric, distribution) = odds.headline();
        let chances = distribution.word_chances(metric.words.len());
        let words = (0..).map(|word| capital(&metric.show(word)));
        let values = chances.iter().map(|chance| chance.value);
        Self {
            report: html::fragment(&blocks),
            left_out,
            example: example_condition(odds),
            too_large: all.iter().map(|odds| odds.too_large.clone()).collect(),
            chances: izip!(words, values, chance_texts(chances.clone(), 0)).collect(),
            second_chance: second_chance(odds),
            expected: fight::expected(odds, MEANS_IN_A_LINE),
            is_exact: odds.is_exact(),
            json,
            sheet,
        }
    }
}

fn second_chance(odds: &Odds) -> Option<(String, String)> {
    let (metric, distribution) =
        odds.metrics.get(1).filter(|(metric, _)| metric.is_yes_or_no() && !metric.is_minor)?;
    Some((capital(&metric.prose), chance_texts(distribution.word_chances(2), 0).into_iter().nth(1)?))
}

fn example_condition(odds: &Odds) -> String {
    let (metric, distribution) = odds.headline();
    let sign = if metric.is_number() { ">=" } else { "=" };
    format!("{}{sign}{}", metric.name, metric.spell(distribution.percentile(50.0).value))
}

/// Dice go by their notation, and any other set-up by its `role`.
fn named(role: &str, scenario: Scenario) -> NamedScenario {
    let notation = scenario.own_name().filter(|_| scenario.kind.name == dice::KIND.name);
    NamedScenario { name: notation.unwrap_or(role).to_owned(), scenario }
}

impl OddsRequest {
    pub fn given(&self, metrics: &[Metric]) -> Result<Given> {
        let conditions = self.given.split(" and ").filter(|text| !text.trim().is_empty()).collect_vec();
        Given::parse("", &conditions, metrics)
    }
}

pub fn odds(request: OddsRequest, context: &CallContext) -> Result<OddsView> {
    let set_up = |setup: &Value| setups::scenario(setup, context);
    let scenario = set_up(&request.fight.setup)?;
    answer(&request, &scenario, &*scenario.game, &set_up, context)
}

/// `trials` are those of the `scenario` alone, from its start. `set_up` builds any that it is compared with.
pub fn answer(
    request: &OddsRequest,
    scenario: &Scenario,
    trials: &dyn TrialSource,
    set_up: &dyn Fn(&Value) -> Result<Scenario>,
    context: &CallContext,
) -> Result<OddsView> {
    let game = &*scenario.game;
    let budget = if request.waits_for_exact { SolveBudget::Full } else { SolveBudget::Brief };
    let given = &request.given(game.metrics())?;
    let sampler = Sampler { budget, given, ..context.sampler(request.fight.seed) };
    let may_solve = request.too_large.iter().all(Option::is_none);
    // That a brief solve gave up does not show that the fight is too large.
    let settle_too_large = |all: &mut [Odds]| {
        if !request.waits_for_exact {
            for (index, odds) in all.iter_mut().enumerate() {
                odds.too_large = request.too_large.get(index).cloned().flatten();
            }
        }
    };
    let size = SampleSize::Trials(request.trials);
    let charted = game.metrics().iter().positions(|metric| !metric.is_minor).take(MOST_CHARTS).collect_vec();
    let charts = Charts {
        metrics: charted,
        bins: request.bins.clamp(FEWEST_BARS, MOST_BARS),
        has_words: request.other.is_some(),
    };

    if let Some(other) = &request.other {
        let mut scenarios = Vec::new();
        for setup in std::iter::once(other).chain(request.more.iter().flatten()) {
            scenarios.push(named("Pinned", set_up(setup)?));
        }
        scenarios.push(named("Present", scenario.clone()));
        let mut comparison = analysis::compare(&scenarios, sampler, size, may_solve)?;
        settle_too_large(&mut comparison.odds);
        let subjects = NamedSubject::of_scenarios(&scenarios);
        let blocks = report::compare::document(&subjects, &comparison, &charts).blocks;
        let (json, sheet) =
            (json::comparison(&subjects, &comparison), sheet::comparison(&subjects, &comparison));
        return Ok(OddsView::new(&comparison.odds, blocks, json, sheet));
    }
    let odds_of = |fight: &dyn TrialSource| {
        if may_solve { sampler.best(fight, size) } else { sampler.odds(fight, size) }
    };
    let mut all = [match request.is_begun {
        true => odds_of(&*replay(&request.fight, &scenario.game, context.host.cache())?.position)?,
        false => odds_of(trials)?,
    }];
    settle_too_large(&mut all);
    let (subject, [odds]) = (&scenario.into(), &all);
    let blocks = report::odds::document(subject, odds, &charts, None).blocks;
    Ok(OddsView::new(&all, blocks, json::odds(subject, odds), sheet::distributions(odds)))
}

/// Answers with the rows as CSV.
pub fn spreadsheet(sheet: Sheet, _: &CallContext) -> Result<String> {
    Ok(formats::csv::write_sheet(&sheet))
}
