//! The game's closed lists of words.

use crate::game::words;
use crate::input::{Node, Result};
use crate::keys::{Declaration, Shape};
use crate::text::fold;

words!(
    /// Its place in the list is its value.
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

words!(UnitKind { Ground "ground", Infantry "infantry", Aerospace "aerospace" });

words!(CallResult { Arrived "arrived", Delayed "delayed", Intercepted "intercepted", Failed "failed" });

words!(Check { None "none", Skill "skill", Flat "flat" });

words!(Interception { Never "never", AfterSuccess "after_success", AfterFailure "after_failure" });

words!(PlainFailure { Failed "failed", Delayed "delayed" });

words!(UntrainedEvasion { Fails "fails", Attributes "attributes" });

words!(Rounding { Down "down", Nearest "nearest" });

words!(Delay { Turn "turn", Distance "distance" });

impl Morale {
    /// From −3 to +3.
    pub fn step(self) -> i32 {
        self as i32 - Self::Stalemate as i32
    }
}

impl Role {
    /// Takes MekHQ's newer names too.
    pub fn named(node: &Node) -> Result<Self> {
        match node.as_text().map(fold).as_deref() {
            Some("maneuver") => Ok(Self::Fight),
            Some("frontline") => Ok(Self::Defend),
            Some("patrol") => Ok(Self::Scout),
            _ => Self::read(node),
        }
    }

    pub fn declare_with_newer_names() -> Declaration<Self> {
        Declaration::new(Shape::word(Self::WORDS), Self::named)
    }
}

/// What came of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallOutcome {
    pub answer: CallResult,
    /// 0 if the force does not come.
    pub turn: i32,
    pub support_spent: i32,
    pub fatigue: i32,
    /// Whether one of the points spent was a victory point.
    pub converted: bool,
    pub used_edge: bool,
}

impl CallOutcome {
    pub const NONE: Self = Self {
        answer: CallResult::Failed,
        turn: 0,
        support_spent: 0,
        fatigue: 0,
        converted: false,
        used_edge: false,
    };
}
