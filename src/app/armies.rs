//! The calls that find the best army for the money, and the balance of the kinds.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::bundled_only::BundledOnly;
use super::{CallContext, field, setups};
use crate::analysis::{Balance, BalanceRequest, Purchase, PurchaseRequest};
use crate::game::AdviceTerms;
use crate::input::{Node, Result};
use crate::report::{Audience, Block, Medium, RenderOptions, Report, formats, html};

/// The same question always gets the same answer.
const SEED: u64 = 1;

/// Each text is as it was typed, and may be empty.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArmyRequest {
    setup: Value,
    army: String,
    points: String,
    /// In percent.
    chance: String,
    aim: String,
    costs: String,
    tries_all: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArmyView {
    /// As HTML.
    report: String,
    /// The report as a file of HTML.
    page: String,
    /// The same for a spreadsheet.
    csv: String,
    /// The dotted key of the army that was bought, and its units.
    bought: Option<(String, Value)>,
}

fn typed(key: &str, text: &str) -> Option<Node> {
    (!text.trim().is_empty()).then(|| field(key, text))
}

fn view(report: &dyn Report, bought: Option<(String, Value)>) -> Result<ArmyView> {
    Ok(ArmyView {
        report: html::fragment(&Block::all_for(Audience::App, report.document(Medium::Graphics).blocks)),
        page: formats::html::HTML.render(report, RenderOptions::default())?,
        csv: formats::csv::CSV.render(report, RenderOptions::default())?,
        bought,
    })
}

pub fn buy(asked: ArmyRequest, context: &CallContext) -> Result<ArmyView> {
    let request = PurchaseRequest {
        army: typed("army", &asked.army),
        points: typed("points", &asked.points),
        chance: typed("chance", &asked.chance)
            .map(|_| field("chance", &format!("{}%", asked.chance.replace('%', "").replace(',', ".")))),
        aim: typed("aim", &asked.aim),
        costs: Vec::from_iter(typed("costs", &asked.costs)),
        tries_all: asked.tries_all,
        trials: AdviceTerms::USUAL_TRIALS,
    };
    let found =
        Purchase::find(&setups::draft(&asked.setup), &BundledOnly(context), &request, context.sampler(SEED))?;
    view(&found, Some((found.key.clone(), found.armies[0].units.iter().cloned().collect())))
}

pub fn balance(asked: ArmyRequest, context: &CallContext) -> Result<ArmyView> {
    let request = BalanceRequest {
        points: typed("points", &asked.points),
        aim: typed("aim", &asked.aim),
        costs: Vec::from_iter(typed("costs", &asked.costs)),
        ..BalanceRequest::default()
    };
    view(
        &Balance::find(&setups::draft(&asked.setup), &BundledOnly(context), &request, context.sampler(SEED))?,
        None,
    )
}
