use std::collections::HashMap;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::games::war::record::Move;
use crate::games::war::{Chronicle, Date};
use crate::interop::fmg::write_chronicle;
use crate::testing::seeded;
use crate::testing::worlds::integrity::Sections;
use crate::world::{Atlas, Politics};

fn assert_each_state_has_its_capital(atlas: &Atlas, world: &Politics) {
    for state in world.living() {
        assert!(
            world.holds_its_capital(atlas, state) || world.burgs_of(atlas, state).next().is_none(),
            "state {state}"
        );
    }
    assert!(world.owners.iter().all(|&owner| owner == 0 || world.is_living(owner)));
}

fn assert_troops_add_up(test: &TestWar, after: &Politics) {
    let before = &test.war.atlas().politics;
    let total = |world: &Politics| world.regiments.iter().map(|regiment| regiment.heads()).sum::<u64>();
    let [attackers, defenders] = Side::ALL.map(|side| &test.state.sides[side]);
    assert_eq!(
        total(after) + attackers.dead() + defenders.dead(),
        total(before) + attackers.raised + defenders.raised
    );
    if before.living().all(|state| after.is_living(state)) {
        for side in Side::ALL {
            let of_side = |world: &Politics| {
                test.war.coalitions.states[side].iter().map(|&state| world.troops(state)).sum::<u64>()
            };
            assert_eq!(
                of_side(after) + test.state.sides[side].dead(),
                of_side(before) + test.state.sides[side].raised
            );
        }
    }
}

fn assert_moves_are_possible(test: &TestWar) {
    let (atlas, moves) = (test.war.atlas(), &test.state.record.moves);
    let (graph, rules) = (&atlas.graph, &test.war.rules);
    // By force: the day before its first step could have begun, and the least days that all its steps need.
    let mut clocks: HashMap<_, (Date, f64)> = HashMap::new();
    let mut places = HashMap::new();
    for &Move { date, force, from, to, .. } in moves {
        assert!(
            graph.neighbours(from).contains(&to) || !force.is_fleet && !graph.is_land(to),
            "a leap from {from} to {to}"
        );
        let is_marching = graph.is_land(from) && graph.is_land(to);
        if force.is_fleet {
            assert!(!graph.is_land(from) && !graph.is_land(to));
        } else if !is_marching {
            // An army is in the water only to get on or off a fleet of its side, which is then in that cell.
            let water = if graph.is_land(from) { to } else { from };
            let fleets =
                test.war.muster.forces.iter().filter(|first| first.is_fleet && first.side == force.side);
            let has_sailed = |step: &Move| {
                step.force.is_fleet && step.force.side == force.side && step.to == water && step.date <= date
            };
            assert!(graph.is_land(from) != graph.is_land(to));
            assert!(fleets.map(|fleet| fleet.cell).contains(&water) || moves.iter().any(has_sailed));
        }
        let previous = places.insert(force.id, to);
        assert!(previous.is_none_or(|cell| cell == from || !graph.is_land(cell) && !force.is_fleet));

        if force.is_fleet || is_marching {
            let best_pace = if force.is_fleet { 60.0 } else { 14.0 };
            let (start, days) = clocks.entry(force.id).or_insert((test.war.start + -1, 0.0));
            *days += rules.miles(from, to) / best_pace;
            assert!(*days <= (date - *start) as f64 + 1e-9, "force {} has outrun its pace", force.id);
            // A force that has waited has no days in hand.
            if (date - *start) as f64 > *days + 1.0 {
                (*start, *days) = (date + -1, 0.0);
            }
        }
    }
}

/// Land that changes hands adjoins its new owner's, or else can be reached by water.
fn assert_borders_are_connected(test: &TestWar, after: &Politics) {
    let (graph, before) = (&test.war.atlas().graph, &test.war.atlas().politics);
    for state in after.living() {
        for piece in graph.components(&after.cells_of(state).collect_vec()) {
            let is_new = piece.iter().all(|&cell| before.owners[cell] != state);
            let is_open = |cell: CellId| graph.neighbours(cell).any(|next| after.owners[next] == 0);
            let adjoins_old_land =
                before.neighbours(test.war.atlas())[state].contains(&before.owners[piece[0]]);
            assert!(
                !is_new || !adjoins_old_land || piece.iter().any(|&cell| is_open(cell)),
                "state {state} has an enclave"
            );
        }
    }
}

fn assert_it_is_written_soundly(world: &Made, chronicle: &Chronicle) {
    let written = write_chronicle(chronicle).unwrap();
    Sections::of(std::str::from_utf8(&written).unwrap()).assert_as_sound_as(&Sections::of(&world.text()));
    let map = LoadedMap::read("after.map", written).unwrap();
    let read = &map.atlas().unwrap().politics;
    assert_eq!((&read.owners, &read.provinces), (&chronicle.after.owners, &chronicle.after.provinces));
    for state in chronicle.after.living() {
        assert_eq!(
            (read.troops(state), read.states[state].capital),
            (chronicle.after.troops(state), chronicle.after.states[state].capital)
        );
    }
}

fn any_world() -> impl Strategy<Value = (u64, &'static str)> {
    (0..10_000_u64, prop::sample::select(vec!["1.108.11", "1.147.1", "1.160.0"]))
}

fn made((seed, version): (u64, &'static str)) -> Made {
    Made { version, ..Plan::random(seed, 32, 5).make().armed() }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_war_ends_and_leaves_a_sound_world(
        plan in any_world(),
        (attacker, step) in (0..5_usize, 0..4_usize),
        goal in prop::sample::select(vec!["border", "conquest"]),
        rules in prop::sample::select(vec!["historical", "historical", "wiki"]),
        recruiting: bool,
    ) {
        let world = made(plan);
        let states = world.states.len() - 1;
        prop_assume!(states > 1);
        let [attacker, defender] = [attacker, attacker + 1 + step % (states - 1)].map(|state| state % states + 1);
        let keys = format!("attackers = [{attacker}]; defenders = [{defender}]; goal = '{goal}'; rules = '{rules}'; recruiting = {recruiting}");
        if let Err(error) = read(&world, &keys, "") {
            prop_assert!(error.advice().is_some());
            prop_assume!(false);
        }
        let mut test = TestWar::new(&world, &keys, "");
        test.finish(plan.0);
        prop_assert!(test.state.today - test.war.start <= 3650);

        let account = test.war.account(&test.state).unwrap();
        let chronicle: &Chronicle = account.details().unwrap();
        assert_troops_add_up(&test, &chronicle.after);
        assert_moves_are_possible(&test);
        assert_each_state_has_its_capital(&chronicle.atlas, &chronicle.after);
        if goal == "border" {
            assert_borders_are_connected(&test, &chronicle.after);
        }
        assert_it_is_written_soundly(&world, chronicle);

        // The odds come from wars with no log, which must be the same wars.
        let (dice, log) = (&mut Seed::new(plan.0).trial(1), &mut crate::game::Silent);
        let mut silent = open(&test.war, &mut ScriptedDice::new("0.5; 0.5"), log);
        while !test.war.is_over(&silent) {
            test.war.step(&mut silent, dice, log);
        }
        prop_assert_eq!(Situation { war: &test.war, state: &silent }.outcome(), test.now().outcome());
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_history_leaves_a_sound_world(plan in any_world()) {
        let world = made(plan);
        let rules = "history = { conquest_odds = 1.5, chances = { rival = 0.3, suspicion = 0.2, neutral = 0.1 } }";
        let chronicle = super::history::history_of(&world, "years = 60", rules, plan.0).chronicle;
        assert_each_state_has_its_capital(&chronicle.atlas, &chronicle.after);
        assert_it_is_written_soundly(&world, &chronicle);
    }
}
