//! The lines of the boats' card, and what each changes of their doctrine.

use std::ops::RangeInclusive;

use super::setup::Convoy;
use super::sharing::Sharing;
use crate::game::{LineForm, Sides, apply_card};
use crate::input::{Error, Node, Result};
use crate::text::count;

pub const SIDE: &str = "boats";

pub const SIDES: Sides = Sides {
    usual_aims: &[(SIDE, "most tons - 60*boats_sunk")],
    example_aim: "{ boats = 'most tons - 100*boats_sunk' }",
    example_card: "{ boats = ['Press on when spotted.'] }",
};

type Form = LineForm<Convoy>;

const MARGINS: RangeInclusive<i32> = -20..=50;
const HIT_NUMBERS: RangeInclusive<i32> = 0..=9;

pub const PARCELS: Form = Form {
    topic: "how to share the attack points",
    text: "Fire parcels of #, largest target first.",
    ranges: &[1..=9],
    apply: |game, numbers| {
        game.doctrine.parcel = numbers[0];
        share(game, Sharing::Parcels)
    },
};

pub const SPREAD: Form = Form {
    topic: PARCELS.topic,
    text: "Going down from the largest target, give each one point if that makes its hit number # or more. \
           Put all the points left on the largest whose hit number they bring to #, or else on the easiest to hit.",
    ranges: &[HIT_NUMBERS, HIT_NUMBERS],
    apply: |game, numbers| {
        share(game, Sharing::Spread { least_for_one: numbers[0], least_for_rest: numbers[1] })
    },
};

pub const BEST_SHARING: Form = Form {
    topic: PARCELS.topic,
    text: "Share the attack points for the most expected tons.",
    ranges: &[],
    apply: |game, _| share(game, Sharing::Best),
};

fn share(game: &mut Convoy, sharing: Sharing) -> Result<()> {
    game.tactics.sharing = sharing;
    game.check_sharing()
}

/// What a boat does once it is spotted or damaged.
pub struct MarkForms {
    pub break_off: Form,
    pub press_on: Form,
    pub press_on_under_margin: Form,
}

pub const SPOTTED: MarkForms = {
    const TOPIC: &str = "what a spotted boat does";
    MarkForms {
        break_off: Form {
            topic: TOPIC,
            text: "Break off when spotted.",
            ranges: &[],
            apply: |game, _| when_spotted(game, true, None),
        },
        press_on: Form {
            topic: TOPIC,
            text: "Press on when spotted.",
            ranges: &[],
            apply: |game, _| when_spotted(game, false, None),
        },
        press_on_under_margin: Form {
            topic: TOPIC,
            text: "When spotted, press on only if the counterattack margin is under #.",
            ranges: &[MARGINS],
            apply: |game, numbers| when_spotted(game, false, Some(numbers[0])),
        },
    }
};

pub const DAMAGED: MarkForms = {
    const TOPIC: &str = "what a damaged boat does";
    MarkForms {
        break_off: Form {
            topic: TOPIC,
            text: "Break off when damaged.",
            ranges: &[],
            apply: |game, _| when_damaged(game, true, None),
        },
        press_on: Form {
            topic: TOPIC,
            text: "Press on when damaged.",
            ranges: &[],
            apply: |game, _| when_damaged(game, false, None),
        },
        press_on_under_margin: Form {
            topic: TOPIC,
            text: "When damaged, press on only if the counterattack margin is under #.",
            ranges: &[MARGINS],
            apply: |game, numbers| when_damaged(game, false, Some(numbers[0])),
        },
    }
};

fn when_spotted(game: &mut Convoy, breaks_off: bool, margin_limit: Option<i32>) -> Result<()> {
    game.doctrine.disengage_when_spotted = breaks_off;
    game.tactics.margin_limit_if_spotted = margin_limit;
    Ok(())
}

fn when_damaged(game: &mut Convoy, breaks_off: bool, margin_limit: Option<i32>) -> Result<()> {
    game.doctrine.disengage_when_damaged = breaks_off;
    game.tactics.margin_limit_if_damaged = margin_limit;
    Ok(())
}

pub const MARGIN: Form = Form {
    topic: "at what margin any boat breaks off",
    text: "After a round, break off any boat whose counterattack margin is # or more.",
    ranges: &[MARGINS],
    apply: |game, numbers| {
        game.tactics.margin_limit = Some(numbers[0]);
        Ok(())
    },
};

pub const LAST_ROUND: Form = Form {
    topic: "how many rounds to stay",
    text: "Break off after round #.",
    ranges: &[1..=3],
    apply: |game, numbers| {
        let (wanted, allowed) = (numbers[0] as u8, game.rounds_allowed());
        if wanted > allowed {
            return Err(Error::new(format!("these boats may fight only {}", count(allowed, "round")))
                .hint("use an earlier round, or change the rule with `doctrine.max_rounds`"));
        }
        game.max_rounds = wanted;
        Ok(())
    },
};

pub const INWARD: Form = Form {
    topic: "whether to move inward",
    text: "Move inward between rounds.",
    ranges: &[],
    apply: |game, _| when_to_move(game, true, false),
};

pub const HOLD: Form = Form {
    topic: INWARD.topic,
    text: "Hold your column between rounds.",
    ranges: &[],
    apply: |game, _| when_to_move(game, false, false),
};

pub const INWARD_IF_SAFE: Form = Form {
    topic: INWARD.topic,
    text: "Move inward, unless the boat would face more escorts there.",
    ranges: &[],
    apply: |game, _| when_to_move(game, true, true),
};

fn when_to_move(game: &mut Convoy, moves: bool, avoids_escorts: bool) -> Result<()> {
    game.doctrine.move_inward = moves;
    game.tactics.avoids_escorts = avoids_escorts;
    Ok(())
}

const FORMS: [&Form; 14] = [
    &PARCELS,
    &SPREAD,
    &BEST_SHARING,
    &SPOTTED.break_off,
    &SPOTTED.press_on,
    &SPOTTED.press_on_under_margin,
    &DAMAGED.break_off,
    &DAMAGED.press_on,
    &DAMAGED.press_on_under_margin,
    &MARGIN,
    &LAST_ROUND,
    &INWARD,
    &HOLD,
    &INWARD_IF_SAFE,
];

impl Convoy {
    pub fn play_by(&mut self, card: &[Node]) -> Result<()> {
        apply_card(self, &FORMS, card)
    }
}
