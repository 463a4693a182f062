//! The game's enums, each with the words by which files name its values, and the outcome of a call.

use crate::game::words;
use crate::input::{Node, Result};
use crate::keys::{Declaration, Shape};
use crate::text::fold;

words!(
    /// As a modifier, a skill counts as its index: 0 for ultra-green, and 6 for legendary.
    Skill {
        UltraGreen "ultra_green", Green "green", Regular "regular", Veteran "veteran",
        Elite "elite", Heroic "heroic", Legendary "legendary",
    }
);

words!(Morale {
    Routed "routed", Critical "critical", Weakened "weakened", Stalemate "stalemate",
    Advancing "advancing", Dominating "dominating", Overwhelming "overwhelming",
});

words!(Rights { Independent "independent", Liaison "liaison", House "house", Integrated "integrated" });

words!(Role {
    Fight "fight", Defend "defend", Scout "scout", Training "training", Auxiliary "auxiliary", Reserve "reserve",
});

words!(MovementKind { Ground "ground", Infantry "infantry", Aerospace "aerospace" });

words!(CallResult { Arrived "arrived", Delayed "delayed", Intercepted "intercepted", Failed "failed" });

words!(
    /// The roll that a call needs.
    Check { None "none", Skill "skill", Flat "flat" }
);

words!(
    /// After which result of the check the enemy may intercept.
    Interception { Never "never", AfterSuccess "after_success", AfterFailure "after_failure" }
);

words!(
    /// What comes of a missed check that meets no enemy.
    PlainFailure { Failed "failed", Delayed "delayed" }
);

words!(
    /// How a leader without Tactics evades.
    UntrainedEvasion { Fails "fails", Attributes "attributes" }
);

words!(
    /// How the turn of arrival is rounded.
    Rounding { Down "down", Nearest "nearest" }
);

words!(
    /// What a delay multiplies.
    Delay { Turn "turn", Distance "distance" }
);

impl Morale {
    /// Its steps from stalemate, from −3 to +3.
    pub fn step(self) -> i32 {
        self as i32 - Self::Stalemate as i32
    }
}

impl Role {
    const NEWER_NAMES: [(&str, Self); 3] =
        [("maneuver", Self::Fight), ("frontline", Self::Defend), ("patrol", Self::Scout)];

    /// Takes MekHQ's newer names too.
    pub fn named(node: &Node) -> Result<Self> {
        let typed = fold(node.as_text().unwrap_or_default());
        let newer = Self::NEWER_NAMES.into_iter().find(|(name, _)| *name == typed);
        newer.map_or_else(|| Self::read(node), |(_, role)| Ok(role))
    }

    pub fn declare_with_newer_names() -> Declaration<Self> {
        Declaration::new(Shape::word(Self::WORDS), Self::named)
            .synonyms(Self::NEWER_NAMES.map(|(name, role)| (name, role.word())))
    }
}

/// What came of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallOutcome {
    pub result: CallResult,
    /// The turn of arrival, or 0 if the force does not come.
    pub turn: i32,
    pub support_spent: i32,
    pub fatigue: i32,
    /// Whether one of the points spent was a victory point.
    pub converted: bool,
    pub used_edge: bool,
}

impl CallOutcome {
    /// A failure that costs nothing.
    pub const NONE: Self = Self {
        result: CallResult::Failed,
        turn: 0,
        support_spent: 0,
        fatigue: 0,
        converted: false,
        used_edge: false,
    };
}
