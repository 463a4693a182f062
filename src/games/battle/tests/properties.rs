//! What must hold in any battle, checked on random scenarios.

use fearless_simd::Level;
use proptest::prelude::*;

use super::*;
use crate::dice::Seed;
use crate::game::TrialSource;
use crate::games::battle::BattleRecord;
use crate::games::battle::record::totals;
use crate::games::battle::stacks::DynamicSimd;
use crate::games::battle::terms::{BattleType, UnitType};

/// From 1 to 10^12, with every size as likely as another.
fn count() -> impl Strategy<Value = u64> {
    (0..=12u32, any::<u64>()).prop_map(|(power, any)| 10u64.pow(power) - any % 10u64.pow(power) / 2)
}

fn side() -> impl Strategy<Value = String> {
    let units = prop::collection::btree_map(prop::sample::select(&UnitType::WORDS[..]), count(), 1..5);
    prop::collection::vec((units, 0..2000u32, 0..6u32, any::<bool>()), 1..4).prop_map(|regiments| {
        let each = regiments.into_iter().enumerate().map(|(number, (units, distance, after, naval))| {
            let units = units.iter().map(|(kind, count)| format!("{kind} = {count}")).join(", ");
            let after = if number == 0 { 0 } else { after };
            format!("{{ name = 'R', units = {{ {units} }}, distance = {distance}, joins_after = {after}, naval = {naval} }}")
        });
        format!("[{}]", each.format(", "))
    })
}

fn scenario() -> impl Strategy<Value = String> {
    let battle_type = prop::sample::select([&BattleType::WORDS[..], &[""]].concat());
    let options = prop::sample::subsequence(
        vec![
            "works = 'fortified'",
            "reroll_dice = true",
            "rout_iterations = 50",
            "withdraw_at.attackers = 60",
            "strength_factor.defenders = 1000",
        ],
        0..4,
    );
    let rules = prop::sample::select(vec!["wiki", "app", "historical"]);
    (side(), side(), battle_type, rules, options).prop_map(|(attackers, defenders, battle_type, rules, options)| {
        format!(
            "attackers = {attackers}; defenders = {defenders}; type = '{battle_type}'; rules = '{rules}'; {}",
            options.join(";")
        )
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn heads_are_conserved_morale_stays_in_range_nothing_is_nan_and_every_battle_ends(keys in scenario(), seed: u64) {
        let (game, mut dice) = (try_battle(&keys, "").unwrap(), Seed::new(seed).trial(1));
        let mut logged = BySide::new(0, 0);
        let mut log = |line: Line| {
            assert!(!line.text.contains("NaN") && !line.text.contains("inf"), "{}", line.text);
            for (side, cell) in Side::ALL.into_iter().zip(line.cells.iter().filter(|cell| cell.heading == "Lost")) {
                logged[side] += cell.text.replace(',', "").parse::<u64>().unwrap();
            }
        };
        let mut state = game.start(&mut dice, &mut log);
        prop_assert!(Side::ALL.iter().all(|&side| state.field.forces[side].morale >= 35.0));
        while !game.is_over(&state) {
            let before = state.clone();
            game.step(&mut state, &mut dice, &mut log);
            prop_assert!(state.field.iterations <= 100);
            for side in Side::ALL {
                let (old, force) = (&before.field.forces[side], &state.field.forces[side]);
                prop_assert!((0.0..=100.0).contains(&force.morale) && force.strength.is_finite() && force.nominal_loss.is_finite());
                prop_assert!(force.survivors.all().iter().all(|&left| left >= 0.0 && left.fract() == 0.0));
                prop_assert!(force.entered - force.heads >= old.entered - old.heads);
            }
        }
        let record = BattleRecord::new(&game, &state);
        for side in Side::ALL {
            let (entered, left) = totals(record.sides[side].kinds());
            prop_assert_eq!((entered, left as f64), (left + logged[side], state.field.forces[side].heads));
        }
    }

    #[test]
    fn the_vector_instructions_make_no_difference(keys in scenario(), seed: u64) {
        let [widest, narrowest] = [Level::new(), Level::baseline()].map(|level| {
            let game = Battle { vectors: DynamicSimd(level), ..try_battle(&keys, "").unwrap() };
            let mut dice = Seed::new(seed).trial(1);
            let mut state = game.start(&mut dice, &mut Silent);
            game.step(&mut state, &mut dice, &mut Silent);
            let (mut stepped, mut later_dice) = (state.clone(), dice.clone());
            while !game.is_over(&stepped) {
                game.step(&mut stepped, &mut later_dice, &mut Silent);
            }
            game.fight_on(&mut state, &mut dice);
            let force = state.field.forces.defenders;
            assert_eq!(force.survivors.all(), stepped.field.forces.defenders.survivors.all());
            (force.survivors.all().to_vec(), force.strength, game.run(Seed::new(seed), 1..5).unwrap().values)
        });
        prop_assert_eq!(widest, narrowest);
    }
}
