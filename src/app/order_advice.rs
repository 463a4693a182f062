//! The call that advises on one of a campaign's battles. The save is the call's file.

use serde::Serialize;

use super::campaigns::open_campaign;
use super::{CallContext, field};
use crate::campaign::{OrderAdvice, Recommendation};
use crate::input::Result;
use crate::report::order_advice as wording;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OrderAdviceView {
    recommendation: String,
    /// The forces to deploy, or else the calls to make, best first.
    options: Vec<OrderOptionView>,
    method: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OrderOptionView {
    force: String,
    extra_support: i32,
    instant: bool,
    /// Those two, as words to follow the force's name.
    extras: String,
    chances: String,
    is_advised: bool,
}

/// `place` is a scenario's hex, or that of an enemy facility.
pub fn advise(place: String, context: &CallContext) -> Result<OrderAdviceView> {
    let campaign = open_campaign(context)?;
    let state = campaign.state();
    let (sector, hex) = state.place_named(&field("place", &place))?;
    let advice = OrderAdvice::new(&campaign.setup, state, sector, hex)?;
    let deployments = advice.deployments.iter().enumerate().map(|(index, option)| OrderOptionView {
        force: state.forces[option.force].name.clone(),
        extra_support: 0,
        instant: false,
        extras: String::new(),
        chances: wording::deployment_in_brief(&campaign, option),
        is_advised: advice.recommendation == Recommendation::Deploy(index),
    });
    let calls = advice.calls.iter().enumerate().map(|(index, call)| OrderOptionView {
        force: state.forces[call.force].name.clone(),
        extra_support: call.payment.extra_support,
        instant: call.payment.instant,
        extras: wording::extras(call),
        chances: wording::call_in_brief(call),
        is_advised: advice.recommendation == Recommendation::Call(index),
    });
    Ok(OrderAdviceView {
        recommendation: wording::recommendation(&campaign, &advice),
        options: deployments.chain(calls).collect(),
        method: wording::method(&campaign, std::slice::from_ref(&advice)),
    })
}
