//! The call that advises on a set-up, with a card for one side.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::bundled_only::BundledOnly;
use super::{CallContext, field, setups};
use crate::analysis::{AdviceRequest, PlayAdvice};
use crate::game::AdviceTerms;
use crate::input::Result;
use crate::report::{Audience, Block, RenderOptions, advice, formats, html};

/// The same question always gets the same advice.
const SEED: u64 = 1;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardRequest {
    setup: Value,
    side: String,
    /// The most lines on the card, as typed. Empty for the usual number.
    lines: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AdviceView {
    /// As HTML.
    report: String,
    /// The lines for the set-up's `play_by`.
    card: Vec<String>,
    /// The report as a file of HTML.
    page: String,
    /// The card's file.
    json: String,
}

pub fn advise(request: CardRequest, context: &CallContext) -> Result<AdviceView> {
    let lines = match request.lines.trim() {
        "" => AdviceTerms::USUAL_LINES,
        typed => field("lines", typed).whole(1..=AdviceTerms::MOST_LINES)?,
    };
    let terms = AdviceRequest { side: Some(field("side", &request.side)), lines, ..AdviceRequest::default() };
    let draft = setups::draft(&request.setup);
    let found = PlayAdvice::find(&draft, &BundledOnly(context), &terms, context.sampler(SEED))?;
    Ok(AdviceView {
        report: html::fragment(&Block::all_for(Audience::App, advice::document(&found).blocks)),
        card: found.sides.iter().flat_map(|side| side.card.clone()).collect(),
        page: formats::html::HTML.render(&found, RenderOptions::default())?,
        json: formats::json::JSON.render(&found, RenderOptions::default())?,
    })
}
