//! The keys of a war's scenario.

use super::calendar::YEAR_LIMIT;
use crate::games::battle::{self, BySide, by_side};
use crate::input::Node;
use crate::keys::{Declaration, Shape, flag, keys, rule_set, text, unread, whole};

pub const MAP_KEY: &str = "map";

/// The most years of a war.
const WAR_YEARS_LIMIT: i64 = 100;

keys! {
    #[derive(Clone)]
    pub struct WarKeys {
        /// The file of a Fantasy Map Generator map, found from the scenario's folder, or `sample` for a small one that is built in.
        _map as "map": Node = unread(Shape::Text).not_on_form(),
        /// The states that attack, by name or number. The first leads.
        attackers: Vec<Node> = states(),
        /// The states that are attacked. The first leads.
        defenders: Vec<Node> = states(),
        /// What the attackers want: `border` for the nearest enemy provinces, `conquest` for all, or the name of a burg or a province.
        goal: Node = text().unread().default("border").example("'conquest'").not_on_form(),
        /// Troops that a side's leader adds on the first day, to its largest army at home. They count as raised.
        extra_troops: BySide<u64> =
            by_side(|side| whole(0..=battle::UNIT_LIMIT).default(0).label(format!("{}' extra troops", side.heading())))
                .example("{ attackers = 5000 }"),
        /// Multiplies a side's strength, to stand for better arms or a great commander.
        strength_factor: BySide<f64> = battle::strength_factor(),
        /// The year in whose spring the war begins. A map's own is its present year, or the year after its last war if that is later.
        year: Option<i64> = whole(-YEAR_LIMIT..=YEAR_LIMIT).optional().otherwise("the map's").example("1200").not_mentioned(),
    }

    /// The keys that hold for every war of a history too.
    #[derive(Clone)]
    pub struct CommonWarKeys {
        /// Vassals and allies join, by the map's diplomacy.
        allies: bool = flag().default(true).mention("no allies").label("Allies and vassals join").on_main_form(),
        /// States raise troops from their people.
        recruiting: bool = flag().default(true).mention("no recruiting").label("States raise troops").on_main_form(),
        /// The war ends after this many years, as it then stands.
        max_years: i64 = whole(1..=WAR_YEARS_LIMIT).default(10).label("Most years"),
        /// The rule set of its battles. Under `wiki` and `app`, the loser of a battle is all but wiped out.
        rules: Node = rule_set(&battle::KIND.numbers).default(USUAL_RULES).example("'wiki'").label("Battle rules"),
    }
}

pub const USUAL_RULES: &str = "historical";

fn states() -> Declaration<Vec<Node>> {
    let state = unread(Shape::Text.or(Shape::Whole(1..=u32::MAX.into())));
    state.list(1..=usize::MAX, "one state or more, by name or number").not_on_form()
}
