//! Saving, reopening and undoing a campaign.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::campaign::Campaign;
use crate::campaign::check::check;
use crate::games::reinforcement::Role;
use crate::input::{Source, argument};

fn reopened(text: &str) -> Result<Campaign> {
    Campaign::from_json(Source::new("campaign.json", text))
}

/// Random numbers that stand for an order, which may well be illegal.
#[derive(Clone, Copy, Debug)]
struct RandomOrder {
    kind: u8,
    force: usize,
    /// How many scenarios before the latest its scenario is.
    scenarios_back: u32,
    /// From 0 to 5: its hex, second force, grade, days or role.
    detail: u8,
}

impl RandomOrder {
    fn in_state(self, state: &CampaignState) -> Order {
        let Self { kind, force, scenarios_back, detail } = self;
        let scenario = state.totals.scenarios.saturating_sub(scenarios_back);
        let reinforce = |forces| Order::Reinforce {
            scenario,
            forces,
            extra_support: (detail == 0).into(),
            instant: detail == 1,
        };
        match kind {
            0 => Order::Deploy { force, sector: 0, hex: Hex { column: detail % 3, row: detail / 3 } },
            1 => reinforce(vec![force]),
            2 => reinforce(vec![force, detail as usize % 4]),
            3 => Order::Fight { scenario },
            4 => Order::Record { scenario, grade: Grade::ALL[detail as usize], losses: vec![(force, 1.0)] },
            5 => Order::Advance { days: 1 + u32::from(detail) },
            6 => Order::Convert,
            _ => Order::Assign { force, role: Role::ALL[detail as usize] },
        }
    }
}

/// `None` stands for what the policy would do, which keeps the campaign moving.
fn order() -> impl Strategy<Value = Option<RandomOrder>> {
    let numbers = (0..8u8, 0..4usize, 0..3u32, 0..6u8);
    let order = numbers.prop_map(|(kind, force, scenarios_back, detail)| RandomOrder {
        kind,
        force,
        scenarios_back,
        detail,
    });
    prop::option::weighted(0.6, order)
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn under_any_orders_points_add_up_no_force_is_in_two_places_and_undo_restores(
        rules in prop::sample::select(&["legacy", "proposed", "amended", "current"][..]),
        seed: u64,
        orders in prop::collection::vec(order(), 150),
    ) {
        let keys = format!("rules = '{rules}'; staff.0.role = ['command', 'transport']; staff.0.administration = 9; contract.enemy_skill = 'veteran'; sectors.0.scenario_chance = 70");
        let (mut campaign, _) = Campaign::new(&starter(&keys), seed).unwrap();
        let (mut past, mut points) = (Vec::new(), [campaign.state().support_points, 0]);
        for drawn in orders {
            let (before, text) = (campaign.state().clone(), campaign.to_json());
            let order = drawn.map_or_else(|| campaign.order_by_policy(), |drawn| drawn.in_state(&before));
            let Ok(log) = campaign.give(&order, &mut campaign.dice(), &mut |_| {}) else {
                prop_assert!(drawn.is_some() || before.success.is_some(), "the policy broke a rule");
                prop_assert!(campaign.to_json() == text, "an illegal order changed something");
                continue;
            };
            // The points are counted again from what the player was told.
            for line in log.iter().map(|line| line.text.as_str()) {
                let has = |part: &str| i32::from(line.contains(part));
                let paid = line.strip_prefix("Pays ").map_or(0, |rest| rest.split(' ').next().unwrap().parse().unwrap());
                let converted = has("made from a victory point") + has("victory point becomes");
                points[0] += has(": a support point") + converted - paid;
                points[1] += has("earns a victory point") - has("costs a victory point") - converted;
            }
            let state = campaign.state();
            prop_assert_eq!([state.support_points, state.victory_points], points);
            let posted = state.forces.iter().positions(|force| force.post.is_some());
            prop_assert!(state.scenarios.iter().flat_map(|scenario| scenario.forces()).chain(posted).all_unique());
            prop_assert_eq!(check(state, &campaign.setup), Ok(()));
            past.push(before);
        }
        let mut saved = reopened(&campaign.to_json()).unwrap();
        prop_assert_eq!(saved.state(), campaign.state());
        while let Some(before) = past.pop() {
            saved.undo().unwrap();
            prop_assert_eq!(saved.state(), &before);
        }
        prop_assert!(saved.undo().is_err());
    }
}

/// The stored undo patches fit the state as version 1 wrote it. If the state's JSON changes without a
/// migration, this fails.
#[test]
fn the_version_1_fixture_undoes_back_to_its_start() {
    let mut campaign = reopened(include_str!("../../../tests/fixtures/v1/campaign.json")).unwrap();
    assert_eq!((campaign.entries().len(), campaign.state().totals.battles), (13, 2));
    while campaign.entries().len() > 1 {
        let entry = campaign.undo().unwrap();
        assert_eq!(campaign.state().today, entry.date, "before `{}`", entry.order);
    }
    assert!(campaign.undo().is_err());

    let setup = &campaign.setup;
    let state = campaign.state();
    assert_eq!(state.today, setup.contract.start);
    assert_eq!((state.totals.battles, state.totals.support_spent, state.victory_points), (0, 0, 0));
    for (index, force) in state.forces.iter().enumerate() {
        assert!(state.is_at_home(index), "{}", force.name);
        assert_eq!((state.strength(setup, index), force.fatigue), (1.0, 0), "{}", force.name);
    }
    assert_eq!(reopened(&campaign.to_json()).unwrap().state(), state);
}

#[test]
fn a_scenario_of_version_1_keeps_the_enemy_that_its_primary_force_gave_it() {
    let mut campaign = reopened(include_str!("../../../tests/fixtures/v1/campaign.json")).unwrap();
    let mut with_a_primary = 0;
    while campaign.undo().is_ok() {
        for scenario in campaign.state().scenarios.iter().filter(|scenario| scenario.primary.is_some()) {
            assert_eq!(scenario.primary, Some(scenario.enemy));
            with_a_primary += 1;
        }
    }
    assert!(with_a_primary > 0);
}

#[test]
fn the_version_2_fixture_undoes_back_to_its_opening() {
    let mut campaign = reopened(include_str!("../../../tests/fixtures/v2/campaign.json")).unwrap();
    assert!(campaign.state().totals.battles > 0);
    campaign.undo_several(campaign.entries().len() - 1).unwrap();
    let state = campaign.state();
    assert_eq!((state.victory_points, state.scenarios[0].name.as_deref()), (2, Some("Bridge")));
}

#[test]
fn a_damaged_foreign_or_newer_save_is_refused_as_such() {
    let text = Campaign::new(&starter(""), 1).unwrap().0.to_json();
    for (changed, cause) in [
        (text[..text.len() / 2].to_owned(), "is damaged"),
        (String::new(), "is damaged"),
        ("{\"version\": 1}".to_owned(), "not a Sandtable campaign"),
        (text.replacen("\"version\": 2", "\"version\": 3, \"more\": 1", 1), "later Sandtable"),
        (text.replacen("\"support_points\": 0", "\"support_points\": 9", 1), "earned less those spent"),
        (text.replacen("\"hex\": \"A1\"", "\"hex\": \"Z9\"", 1), "a sector is impossible"),
        (text.replacen("\"fatigue\"", "\"fatigued\"", 1), "unknown key `fatigued`"),
        (text.replace("objective_raid", "picnic"), "cannot be `picnic`"),
    ] {
        let error = reopened(&changed).err().unwrap_or_else(|| panic!("{cause} passed")).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn either_apostrophe_finds_a_force_and_two_that_differ_only_in_that_stay_apart() {
    let found = |keys: &str, typed: &str| {
        let (campaign, _) = Campaign::new(&starter(keys), 1).unwrap();
        let campaign = reopened(&campaign.to_json()).unwrap();
        campaign.state().force_named(&argument("", "force", typed)).unwrap()
    };
    assert_eq!(found("forces.1.name = 'Hell’s Horses'", "hell's"), 1);
    assert_eq!(found("forces.1.name = 'Hell’s Horses'", "Hell's Horses"), 1);
    assert_eq!(found("forces.0.name = \"Hell's\"; forces.1.name = 'Hell’s'", "Hell’s"), 1);
}

#[test]
fn a_starters_date_may_be_spelled_in_any_clear_way() {
    let start = |date: &str| {
        CampaignSetup::read(&starter(&format!("contract.start = '{date}'")))
            .map(|setup| setup.contract.start.to_string())
    };
    for date in ["3025-2-1", "3025/02/01", "1 February 3025", "feb 1, 3025"] {
        assert_eq!(start(date).unwrap(), "3025-02-01");
    }
    assert!(["01/02/3025", "01/02/25", "3025-02-30"].iter().all(|date| start(date).is_err()));
}
