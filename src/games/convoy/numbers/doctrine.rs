//! How the boats fight: the options that a rule set is made of, and that a scenario may change.

use super::values::round_count;
use crate::keys::{flag, keys, whole};

keys! {
    #[derive(Clone)]
    pub struct Doctrine {
        /// Whether a boat breaks off once it is spotted.
        disengage_when_spotted: bool = flag()
            .short_name("disengage_when_spotted", "Disengage when spotted")
            .label("When spotted")
            .choices(BREAK_OFF_OR_STAY),
        /// Whether a boat breaks off once it is damaged.
        disengage_when_damaged: bool = flag()
            .short_name("disengage_when_damaged", "Disengage when damaged")
            .label("When damaged")
            .choices(BREAK_OFF_OR_STAY),
        /// The most rounds that a boat stays. The usual number is 3 for one boat, and 2 for a pack.
        max_rounds: Option<u8> = round_count()
            .each_number(|rounds| rounds.to_string())
            .optional()
            .otherwise("usual")
            .example("2")
            .short_name("max_rounds", "Most rounds")
            .label("Most rounds"),
        /// The attack points that a boat fires at each target.
        parcel: i32 = whole(1..=9).short_name("parcel", "Parcel"),
        /// Whether a boat draws a marker for every target, and then shares its attack points for the most expected
        /// tons. If not, it fires parcels.
        best_sharing: bool = flag().short_name("best_sharing", "Best sharing"),
        /// Whether a boat works towards the middle of the convoy between rounds.
        move_inward: bool = flag().short_name("move_inward", "Move inward"),
        /// Whether a ship's defense makes it harder to hit.
        target_defense: bool = flag().short_name("target_defense", "Target's defense").label("Target's defense"),
        /// Whether a boat divides its attack rating among its targets. If not, every shot has the full rating.
        divide_attack: bool = flag().short_name("divide_attack", "Divide attack"),
        /// Taken off each TDC (torpedo data computer) marker in rounds 2 and 3.
        reattack_bonus: i32 = whole(0..=8).short_name("reattack_bonus", "Re-attack bonus").label("Re-attack bonus"),
        /// Whether a boat keeps the escorts in its column from counting against boats in the adjacent columns.
        screening: bool = flag().short_name("screening", "Screening"),
        /// Whether a single boat must roll its skipper's bonus or less to fight round 3.
        third_round_roll: bool = flag().short_name("third_round_roll", "Roll for round 3").label("Roll for round 3"),
        /// Whether each boat of a pack must roll its tactical rating plus skipper or less to fight round 2. The
        /// roll is +2 if the boat is damaged.
        second_round_roll: bool = flag().short_name("second_round_roll", "Roll for round 2").label("Roll for round 2"),
        /// Whether every boat of a pack is spotted when one is.
        shared_spotting: bool = flag().short_name("shared_spotting", "Shared spotting"),
        /// Whether a boat is spared the counterattack in round 1 if none of its shots could have hit.
        counterattack_needs_threat: bool = flag().short_name("counterattack_needs_threat", "Counterattack needs threat"),
        /// Whether each point of damage adds 1 to the counterattack roll, and the third sinks the boat. If not, a
        /// boat that is damaged again rolls against its defense.
        cumulative_damage: bool = flag().short_name("cumulative_damage", "Cumulative damage"),
        /// Whether a diligent ship attacks a random boat of the pack. If not, it attacks the one that revealed it.
        random_diligent_target: bool = flag().short_name("random_diligent_target", "Random diligent target"),
    }
}

const BREAK_OFF_OR_STAY: [(bool, &str); 2] = [(true, "Break off"), (false, "Stay")];
