//! The lines of the player's card, which say what to pay beyond the call's own point.

use super::setup::{Call, POINT_LIMIT};
use crate::game::{LineForm, Sides, apply_card};
use crate::input::{Node, Result};

/// With this aim, a force that comes is worth 15 support points, less half a point for each turn that it takes.
pub const SIDES: Sides = Sides {
    usual_aims: &[("player", "most 15*(arrival_turn>0) - arrival_turn/2 - support_spent")],
    example_aim: "{ player = 'most 10*(result=arrived) - support_spent' }",
    example_card: "{ player = ['Pay nothing extra.'] }",
};

/// What is paid beyond the call's own point.
#[derive(Clone, Copy, PartialEq)]
pub struct Payment {
    pub extra_support: i32,
    pub instant: bool,
}

type Form = LineForm<Call>;

const NOTHING: Form = Form {
    topic: "what to pay",
    text: "Pay nothing extra.",
    ranges: &[],
    apply: |call, _| call.pay(Payment::NOTHING),
};

const SUPPORT: Form = Form {
    topic: NOTHING.topic,
    text: "Pay # extra to ease the check, and nothing for instant arrival.",
    ranges: &[0..=POINT_LIMIT],
    apply: |call, numbers| call.pay(Payment { extra_support: numbers[0], instant: false }),
};

const INSTANT: Form = Form {
    topic: NOTHING.topic,
    text: "Pay for instant arrival, and nothing to ease the check.",
    ranges: &[],
    apply: |call, _| call.pay(Payment { extra_support: 0, instant: true }),
};

const BOTH: Form = Form {
    topic: NOTHING.topic,
    text: "Pay # extra to ease the check, and pay for instant arrival.",
    ranges: &[0..=POINT_LIMIT],
    apply: |call, numbers| call.pay(Payment { extra_support: numbers[0], instant: true }),
};

impl Payment {
    pub const NOTHING: Self = Self { extra_support: 0, instant: false };

    pub fn line(self) -> String {
        match (self.extra_support, self.instant) {
            (0, false) => NOTHING.line(&[]),
            (0, true) => INSTANT.line(&[]),
            (points, false) => SUPPORT.line(&[points]),
            (points, true) => BOTH.line(&[points]),
        }
    }
}

impl Call {
    pub fn play_by(&mut self, card: &[Node]) -> Result<()> {
        apply_card(self, &[&NOTHING, &SUPPORT, &INSTANT, &BOTH], card)
    }

    pub(super) fn pay(&mut self, Payment { extra_support, instant }: Payment) -> Result<()> {
        self.situation.extra_support = extra_support;
        self.situation.instant = instant;
        self.check_extra_support()
    }
}
