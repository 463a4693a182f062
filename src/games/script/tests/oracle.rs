//! The compiler, the machine and the solver against Rhai's own evaluator, on generated scripts. Rhai runs each round
//! for every fall of every die.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use rhai::packages::{Package, StandardPackage};
use rhai::{AST, Array, Dynamic, Engine, Map, Scope};

use super::programs::Generator;
use super::*;

/// A script with more ways than this is left out.
const MOST_RUNS: usize = 600;

/// The faces that the present run is to roll, each with the sides of its die, and how many it has rolled.
#[derive(Default)]
struct Falls {
    faces: Vec<(i64, i64)>,
    rolled: usize,
}

struct Oracle {
    engine: Engine,
    falls: Arc<Mutex<Falls>>,
}

impl Oracle {
    fn new() -> Self {
        let (mut engine, falls) = (Engine::new_raw(), Arc::new(Mutex::new(Falls::default())));
        engine.register_global_module(StandardPackage::new().as_shared_module()).set_max_expr_depths(0, 0);
        let shared = falls.clone();
        engine.register_fn("face", move |sides: i64| {
            let falls = &mut *shared.lock().unwrap();
            if falls.rolled == falls.faces.len() {
                falls.faces.push((1, sides));
            }
            falls.rolled += 1;
            falls.faces[falls.rolled - 1].0
        });
        let sum = |numbers: Array| numbers.iter().map(|number| number.as_int().unwrap()).sum::<i64>();
        engine
            .register_fn("total", sum)
            .register_fn("total", move |map: Map| sum(map.into_values().collect()));
        Self { engine, falls }
    }

    /// Dice are written as `[count, sides]`. Generated scripts divide only numbers that are not below 0.
    fn compile(&self, functions: &str) -> AST {
        let dice = r"
fn roll(dice) { face(dice[1]) }
fn at_least(least, dice) { dice + [least] }
fn hits(shots) { let hits = 0; for i in 0..shots[0] { if face(shots[1]) >= shots[2] { hits += 1; } } hits }
fn draw(cup) { cup[face(cup.len()) - 1] }
fn highest(kept, dice) { [max(face(dice[1]), face(dice[1]))] }
fn round_down(number) { number }";
        let functions =
            functions.replace("2 * d2", "[2, 2]").replace("(d2)", "([1, 2])").replace("(d3)", "([1, 3])");
        let functions = functions.replace("(3, (abs(", "(3, [(abs(").replace(") * d3", "), 3]");
        self.engine.compile(functions + dice).unwrap()
    }

    /// Adds each result of a call to `results`. It gives `None` if there are too many ways.
    fn add_results(
        &self,
        call: impl Fn() -> Dynamic,
        chance: f64,
        results: &mut BTreeMap<String, (Dynamic, f64)>,
        runs: &mut usize,
    ) -> Option<()> {
        loop {
            let result = call();
            let falls = &mut *self.falls.lock().unwrap();
            let share: f64 = falls.faces.iter().map(|&(_, sides)| 1.0 / sides as f64).product();
            results.entry(result.to_string()).or_insert((result, 0.0)).1 += chance * share;
            (*runs, falls.rolled) = (*runs + 1, 0);
            if *runs > MOST_RUNS {
                falls.faces.clear();
                return None;
            }
            while falls.faces.pop_if(|(face, sides)| face == sides).is_some() {}
            let Some((face, _)) = falls.faces.last_mut() else { return Some(()) };
            *face += 1;
        }
    }

    /// Any error in Rhai fails the test.
    fn odds(&self, functions: &str, rounds: u64) -> Option<BTreeMap<i64, f64>> {
        let ast = self.compile(functions);
        let call = |name: &str, fight: Option<&Dynamic>| {
            let result = self.engine.call_fn(&mut Scope::new(), &ast, name, Vec::from_iter(fight.cloned()));
            result.unwrap_or_else(|error| panic!("{error} in\n{functions}"))
        };
        let (mut fights, mut runs) = (BTreeMap::new(), 0);
        self.add_results(|| call("start", None), 1.0, &mut fights, &mut runs)?;
        for _ in 0..rounds {
            for (fight, chance) in std::mem::take(&mut fights).into_values() {
                self.add_results(|| call("one_round", Some(&fight)), chance, &mut fights, &mut runs)?;
            }
        }
        let mut odds = BTreeMap::new();
        for (fight, chance) in fights.into_values() {
            let outcome: Dynamic = call("outcome", Some(&fight));
            *odds.entry(outcome.cast::<Map>()["all"].as_int().unwrap()).or_default() += chance;
        }
        Some(odds)
    }
}

/// Compares the scripts of these seeds, and checks that most could be compared and were random.
fn compare(seeds: Range<u64>) {
    let (oracle, mut compared) = (Oracle::new(), 0);
    for seed in seeds.clone() {
        // Two rounds if Rhai can get through them, and otherwise one.
        let with_odds = |rounds| {
            let functions = Generator::new(seed).functions(rounds);
            oracle.odds(&functions, rounds).map(|odds| (functions, rounds, odds))
        };
        let Some((functions, rounds, expected)) = with_odds(2).or_else(|| with_odds(1)) else { continue };
        let script = format!("metric(\"all\", \"\"); stop_after({});\n{functions}", seed % 2 * rounds);
        let game = match set_up(&script, json!({})) {
            Err(error) if error.cause().contains("is a copy") => continue,
            game => game.unwrap_or_else(|error| panic!("seed {seed}: {error} in\n{script}")),
        };
        let odds = solve(&*game)
            .unwrap_or_else(|error| panic!("seed {seed}: {error} in\n{script}"))
            .expect("it is small");
        let found: BTreeMap<i64, f64> = odds.headline().1.shares().collect();
        let is_same = found.keys().eq(expected.keys())
            && found.iter().all(|(all, chance)| (chance - expected[all]).abs() < 1e-12);
        assert!(is_same, "seed {seed}: {found:?}\nfor {expected:?} in\n{script}");

        let sampled = game.run(Seed::new(seed), 1..9).unwrap().values;
        assert!(sampled.iter().all(|all| expected.contains_key(all)), "seed {seed} in\n{script}");
        assert_eq!(logged_fight(&game, seed).unwrap().0, sampled[..1], "seed {seed} in\n{script}");
        compared += u64::from(expected.len() > 2);
    }
    assert!(2 * compared > seeds.end - seeds.start, "only {compared} scripts were compared");
}

#[test]
fn generated_scripts_have_the_odds_that_rhai_gives_them() {
    compare(0..150);
}

#[test]
#[ignore = "it takes minutes"]
fn many_more_generated_scripts_have_the_odds_that_rhai_gives_them() {
    compare(150..10_000);
}
