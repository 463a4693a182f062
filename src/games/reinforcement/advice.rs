//! Whether extra support and instant arrival are worth their points. Every payment is worked out exactly.

use itertools::iproduct;

use super::card::Payment;
use super::odds::CallOdds;
use super::setup::Call;
use crate::dice::{Measure, Worth, enumerate_rolls, round_off_noise};
use crate::game::{Aim, ChoiceGrid, Describe, Game, OWN_DOCTRINE, SideAdvice, Silent, TextGrid};
use crate::input::Result;
use crate::text::{count, minus};

/// No more extra points than this are tried, should house rules make each do very little.
const MOST_EXTRA_SUPPORT: i32 = 100;

/// A call with one payment, and the aim's figure for it.
struct PricedCall {
    payment: Payment,
    call: Call,
    figure: f64,
}

pub fn advise(call: &Call, side: &str, aim: &Aim) -> Result<SideAdvice> {
    let with_figure = |(payment, call)| PricedCall { payment, figure: figure(&call, aim), call };
    let priced: Vec<_> = with_each_payment(call)?.into_iter().map(with_figure).collect();
    // Of payments that are worth the same, the first is taken, which buys the least.
    let is_better = |one: &PricedCall, other: &PricedCall| aim.measure.gain(one.figure, other.figure) > 0.0;
    let best = priced.iter().fold(&priced[0], |best, next| if is_better(next, best) { next } else { best });
    Ok(SideAdvice {
        side: side.to_owned(),
        aim: aim.clone(),
        best: Worth::exact(best.figure),
        first: Worth::exact(figure(call, aim)),
        given_card: None,
        first_name: OWN_DOCTRINE,
        card: vec![best.payment.line()],
        card_figure: Worth::exact(best.figure),
        grids: Vec::from_iter((priced.len() > 1).then(|| grid(&priced, aim))),
        findings: Vec::from_iter((priced.len() == 1).then(|| why_nothing_to_pay(call))),
        trials: 0,
    })
}

/// The call with each of its [`payments`], the least first.
pub fn with_each_payment(call: &Call) -> Result<Vec<(Payment, Call)>> {
    let paid = |payment| {
        let mut call = call.clone();
        call.pay(payment)?;
        Ok((payment, call))
    };
    payments(call).into_iter().map(paid).collect()
}

/// Those that the points in hand cover and that can make a difference, and the scenario's own.
fn payments(call: &Call) -> Vec<Payment> {
    if !call.rules.options.extras || call.obstacle().is_some() {
        return vec![Payment::NOTHING];
    }
    let spare = (call.situation.support_points - 1).max(0);
    let can_still_miss = |extra_support: &i32| {
        let mut call = call.clone();
        call.situation.extra_support = *extra_support;
        call.check_odds(false).is_some_and(|odds| odds.missed > 0.0)
    };
    let most_useful = (0..spare.min(MOST_EXTRA_SUPPORT)).take_while(can_still_miss).count() as i32;
    let mut payments: Vec<Payment> = iproduct!(0..=most_useful, [false, true])
        .filter(|&(extra_support, instant)| extra_support + i32::from(instant) <= spare)
        .map(|(extra_support, instant)| Payment { extra_support, instant })
        .collect();
    let own = Payment { extra_support: call.situation.extra_support, instant: call.situation.instant };
    if !payments.contains(&own) {
        payments.push(own);
    }
    payments
}

fn figure(call: &Call, aim: &Aim) -> f64 {
    let mut values = vec![0; call.metrics().len()];
    let (mut mean, mut size) = (0.0, 0.0);
    for (outcome, chance) in enumerate_rolls(|dice| call.make(dice, &mut Silent)) {
        call.outcome(&Some(outcome), &mut values);
        mean += chance * aim.figure(&values);
        size += chance * aim.figure(&values).abs();
    }
    round_off_noise(mean, size)
}

fn why_nothing_to_pay(call: &Call) -> String {
    match call.obstacle() {
        Some(obstacle) => format!("There is nothing to pay for, since {obstacle}."),
        None if call.rules.options.extras => {
            "There is no support point to spare for anything extra.".to_owned()
        }
        None => format!(
            "The {} rules offer nothing to pay for: they have no extra support or instant arrival. The current rules have both.",
            call.rules.name
        ),
    }
}

fn grid(priced: &[PricedCall], aim: &Aim) -> ChoiceGrid {
    let chance = Measure { wording: String::new(), is_chance: true, is_less_better: false };
    let row = |PricedCall { payment, call, figure }: &PricedCall| {
        let odds = CallOdds::of(call, Some(CallOdds::USUAL_TURN));
        vec![
            payment.extra_support.to_string(),
            if payment.instant { "yes" } else { "no" }.to_owned(),
            odds.cost.to_string(),
            odds.target.map(minus).unwrap_or_default(),
            chance.show(Worth::exact(odds.arrived)),
            odds.turn.map(minus).unwrap_or_default(),
            chance.show(Worth::exact(odds.intercepted)),
            aim.measure.show(Worth::exact(*figure)),
        ]
    };
    let head = ["Extra", "Instant", "Points", "Target", "Arrives", "On turn", "Intercepted", "Worth"];
    let in_hand = count(priced[0].call.situation.support_points.max(0).cast_unsigned(), "support point");
    ChoiceGrid {
        title: "What each point buys".to_owned(),
        grid: TextGrid::new(head, priced.iter().map(row), [1]),
        key: format!(
            "You have {in_hand}. Points is all that the call costs, Arrives leaves out a force that is delayed, and Worth is the figure of your aim."
        ),
    }
}
