use itertools::Itertools;

use super::*;
use crate::games::war::History;
use crate::world::Relation;

pub fn history_of(world: &Made, keys: &str, house_rules: &str, seed: u64) -> History {
    let numbers = laid_over(KIND.numbers.clone(), house_rules);
    History::run(
        toml(keys).open_fields().unwrap(),
        &numbers,
        load(world),
        &mut Seed::new(seed).trial(1),
        &|_| {},
    )
    .unwrap()
}

const WARLIKE: &str = "history.chances = { enemy = 1, rival = 1, suspicion = 1, neutral = 1 }";

#[test]
fn a_history_ends_in_the_maps_year_unless_it_is_given_its_first() {
    let world = world(STRIP, &[(1, 4, 1000)]);
    let years = |keys| {
        let history = history_of(&world, keys, "", 1);
        (history.start.year(), history.end.year())
    };
    assert_eq!([years("years = 50"), years("years = 3; year = 500")], [(362, 412), (500, 503)]);
}

#[test]
fn only_a_state_with_the_will_and_the_strength_begins_a_war() {
    let attackers = |relation: &str| {
        let mut world = world(STRIP, &[(1, 4, 1000), (2, 13, 3000)]);
        world.relate(1, 2, relation);
        let history = history_of(&world, "years = 3", WARLIKE, 1);
        history.chronicle.wars.iter().map(|war| war.coalitions.leader(Attackers)).collect_vec()
    };
    assert_eq!([attackers("Rival"), attackers("Ally")], [vec![2], vec![]]);
}

#[test]
fn wars_run_side_by_side_but_no_state_is_in_two_and_leaders_keep_their_truce() {
    let history = history_of(&crate::testing::worlds::sample(), "years = 40", WARLIKE, 1);
    let mut overlaps = 0;
    for (earlier, later) in history.chronicle.wars.iter().tuple_combinations() {
        let is_shared = earlier.coalitions.all().iter().any(|state| later.coalitions.all().contains(state));
        overlaps += usize::from(later.start < earlier.end);
        assert!(!is_shared || earlier.end < later.start);
        let leaders = |war: &crate::games::war::WarRecord| {
            Side::ALL.map(|side| war.coalitions.leader(side)).into_iter().sorted().collect_vec()
        };
        assert!(leaders(earlier) != leaders(later) || later.start.year() - earlier.end.year() > 8);
    }
    assert!(overlaps > 0 && history.chronicle.wars.iter().all(|war| war.end < history.end));
}

#[test]
fn regiments_fill_their_ranks_in_peace() {
    let mut world = world(STRIP, &[(1, 4, 3000), (2, 13, 2500)]);
    world.relate(1, 2, "Rival");
    let one_war =
        format!("{WARLIKE}; history.truce_years = 100; peace.concedes = 0; sieges.needs_odds = 1000");
    let troops = |keys| history_of(&world, keys, &one_war, 1).chronicle.after.troops(1);
    assert!(troops("years = 40; recruiting = false") < 3000 && troops("years = 40") >= 3000);
}

#[test]
fn states_that_the_map_has_at_war_are_still_so_after_its_past_but_not_after_its_future() {
    let mut world = world(STRIP, &[(1, 4, 50_000)]);
    world.relate(1, 2, "Enemy");
    let after = |keys| history_of(&world, keys, WARLIKE, 1).chronicle;
    let past = after("years = 100");
    assert!(!past.wars.is_empty() && past.after.is_living(2) && past.after.relation(1, 2) == Relation::Enemy);
    assert!(!after("years = 100; year = 412").after.is_living(2));
}

#[test]
fn a_history_follows_the_wars_that_have_been_written_into_its_map() {
    let mut world = world(STRIP, &[(1, 4, 1000)]);
    world.states[1]["campaigns"] = json!([{"start": 400, "end": 401, "tags": ["sandtable"]}]);
    let history = history_of(&world, "years = 5", "", 1);
    assert_eq!((history.start.year(), history.notes.len()), (412, 1));
}
