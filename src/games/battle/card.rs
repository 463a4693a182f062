//! The lines of a side's card, which say when it withdraws.

use super::setup::Battle;
use super::terms::{BySide, ITERATION_LIMIT, Side};
use super::withdrawal::{LowMorale, WithdrawalRules};
use crate::game::{LineForm, Sides, apply_card};
use crate::input::{Node, Result};

/// With these aims, holding the field is worth as much as a whole army.
pub const SIDES: Sides = Sides {
    usual_aims: &[
        ("attackers", "most 100*(winner=attackers) - attacker_losses"),
        ("defenders", "most 100*(winner=defenders) - defender_losses"),
    ],
    example_aim: "{ attackers = 'most 50*(winner=attackers) - attacker_losses' }",
    example_card: "{ attackers = ['Withdraw if your side is about to retreat, flee or surrender.'] }",
};

/// All that a card can change of one side.
pub struct SideDoctrine {
    rules: WithdrawalRules,
    withdraw_at: Option<f64>,
}

type Form = LineForm<SideDoctrine>;

fn set<T>(field: &mut T, value: T) -> Result<()> {
    *field = value;
    Ok(())
}

fn share(percent: i32) -> Option<f64> {
    Some(f64::from(percent) / 100.0)
}

pub const BREAKING: Form = Form {
    topic: "whether to withdraw in place of a retreat",
    text: "Withdraw if your side is about to retreat, flee or surrender.",
    ranges: &[],
    apply: |side, _| set(&mut side.rules.when_breaking, true),
};

pub const MORALE_GAP: Form = Form {
    topic: "how far morale may fall behind",
    text: "Withdraw if your morale is # or more below the enemy's.",
    ranges: &[0..=1000],
    apply: |side, numbers| set(&mut side.rules.morale_gap, Some(numbers[0].into())),
};

pub const LOW_MORALE: Form = Form {
    topic: "how low morale may fall",
    text: "Withdraw if your morale is # or less, and # or more below the enemy's.",
    ranges: &[0..=1000, 0..=1000],
    apply: |side, numbers| {
        set(&mut side.rules.low_morale, Some(LowMorale { most: numbers[0].into(), gap: numbers[1].into() }))
    },
};

pub const STRENGTH: Form = Form {
    topic: "at what strength to withdraw",
    text: "Withdraw if your strength is under #% of the enemy's, each times its die's factor.",
    ranges: &[1..=1000],
    apply: |side, numbers| set(&mut side.rules.strength_share, share(numbers[0])),
};

pub const DIE_GAP: Form = Form {
    topic: "at what die to withdraw",
    text: "Withdraw if your die is # or more below the enemy's.",
    ranges: &[1..=100],
    apply: |side, numbers| set(&mut side.rules.die_gap, Some(numbers[0])),
};

pub const DIE_LEAD: Form = Form {
    topic: DIE_GAP.topic,
    text: "Withdraw unless your die is # or more above the enemy's.",
    ranges: &[1..=100],
    apply: |side, numbers| set(&mut side.rules.die_gap, Some(1 - numbers[0])),
};

pub const ITERATIONS: Form = Form {
    topic: "how long to fight",
    text: "Withdraw after iteration #.",
    ranges: &[1..=ITERATION_LIMIT as i32],
    apply: |side, numbers| set(&mut side.rules.iterations, Some(numbers[0].cast_unsigned())),
};

pub const AT_ONCE: Form = Form {
    topic: ITERATIONS.topic,
    text: "Withdraw at once, before any fighting.",
    ranges: &[],
    apply: |side, _| set(&mut side.rules.iterations, Some(0)),
};

pub const LOSSES: Form = Form {
    topic: "what losses to bear",
    text: "Withdraw once you have lost #%.",
    ranges: &[1..=100],
    apply: |side, numbers| set(&mut side.withdraw_at, share(numbers[0])),
};

pub const FIGHT_ON: Form = Form {
    topic: LOSSES.topic,
    text: "Fight on, unless this card says to withdraw.",
    ranges: &[],
    apply: |side, _| set(&mut side.withdraw_at, None),
};

const FORMS: [&Form; 10] = [
    &BREAKING,
    &MORALE_GAP,
    &LOW_MORALE,
    &STRENGTH,
    &DIE_GAP,
    &DIE_LEAD,
    &ITERATIONS,
    &AT_ONCE,
    &LOSSES,
    &FIGHT_ON,
];

impl Battle {
    pub fn withdrawal_rules(&self, side: Side) -> WithdrawalRules {
        self.withdrawal.unwrap_or_default()[side]
    }

    pub fn play_by(&mut self, side: Side, card: &[Node]) -> Result<()> {
        let mut doctrine =
            SideDoctrine { rules: self.withdrawal_rules(side), withdraw_at: self.options.withdraw_at[side] };
        apply_card(&mut doctrine, &FORMS, card)?;
        self.withdrawal.get_or_insert_with(BySide::default)[side] = doctrine.rules;
        self.options.withdraw_at[side] = doctrine.withdraw_at;
        Ok(())
    }
}
