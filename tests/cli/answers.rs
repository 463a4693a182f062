//! Answers that are easy to get subtly wrong: searches, near-certainties and small samples.

use serde_json::json;

use super::*;

/// A folder with `game.rhai`: one round, with an input `n`, a number `score` and a yes-or-no `won`.
fn with_script(round: &str) -> TestFolder {
    let folder = TestFolder::new();
    let script = format!(
        "const N = input(\"n\", 1, 1..=40, \"\"); metric(\"won\", [\"no\", \"yes\"], \"\"); metric(\"score\", \"\");
         stop_after(1); fn start() {{ #{{ won: false, score: 0 }} }} fn is_over(f) {{ false }} fn outcome(f) {{ f }}
         fn one_round(f) {{ {round}; f }}"
    );
    folder.write("game.rhai", script);
    folder
}

#[test]
fn find_sees_a_window_and_says_that_more_is_worse() {
    let folder = with_script("f.score = roll(d6); f.won = f.score + (if N > 20 { 0 } else { N }) >= 20");
    let line = "find game.rhai --least n --goal won=yes --chance 50%";
    let found = folder.json(line);
    assert_eq!([&found["least"], &found["fails_again"]], [16, 21]);
    assert_eq!((&found["exhaustive"], &found["dips"][0]["to"]), (&json!(true), &json!(21)));
    assert!(folder.run(line).contains("More is not always better"));

    assert_eq!(
        folder.json("find game.rhai --least n=19,30,2,17,19 --goal won=yes --chance 50%")["least"],
        17
    );
    assert_eq!(folder.json("find game.rhai --least n --goal won=yes --chance 100%")["least"], 19);
    // A win needs a high score, so the two conditions are not independent.
    assert_eq!(folder.json(&format!("{line} --goal score<=4"))["least"], 18);
    assert_eq!(folder.json(&format!("{line} --goal score<=4 --chance 50%"))["least"], 16);

    folder.run(&format!("{line} -o tried.csv"));
    let sheet = folder.read("tried.csv");
    assert!(sheet.starts_with("value,chance,margin,trials,enough\n1,0,0,0,no\n"), "{sheet}");
    assert!(sheet.contains("\n16,0.5,0,0,yes\n") && sheet.lines().count() == 41, "{sheet}");
    folder.assert_refused("odds tried.csv", "holds a search");
}

#[test]
fn find_judges_an_exact_tie_by_its_sign() {
    let folder = with_script("f.score = hits(at_least(5, N * d6))");
    let least = |goal: &str| folder.json(&format!("find game.rhai --least n{goal}"))["least"].clone();
    for mean in 1..=7 {
        assert_eq!(least(&format!(" --goal score>={mean}")), 3 * mean);
        assert_eq!(least(&format!(" --goal score>{mean}")), 3 * mean + 1);
    }
    assert_eq!([least("=9..12 --goal score<=3"), least("=9..12 --goal score<3")], [json!(9), Value::Null]);
    assert_eq!(least(" --goal score>=1 --chance 100%"), Value::Null);
}

#[test]
fn find_sees_the_sieges_cliff() {
    let folder = TestFolder::new();
    folder.write(
        "cliff.toml",
        "game = 'battle'\ntype = 'siege'\nattackers = [{ name = 'A', units.infantry = 1 }]\n\
         defenders = [{ name = 'D', units.infantry = 500 }]",
    );
    let goal = "--goal winner=attackers --chance 90% --trials 1000 --seed 1";
    let found = folder.json(&format!("find cliff.toml --least attackers.0.units.infantry {goal}"));
    assert_eq!(found["least"], 600);
    assert!(found["fails_again"].as_u64().unwrap() < 700);
}

#[test]
fn a_near_certainty_is_not_a_certainty() {
    let pool = "f.won = hits(at_least(6, N * d6)) == N; f.score = roll(2 * d6)";
    let one_by_one =
        "f.won = true; for die in 0..N { if roll(d6) < 6 { f.won = false; break; } } f.score = roll(2 * d6)";
    for round in [pool, one_by_one] {
        let folder = with_script(round);
        for (dice, rare) in [(6, "0.0021%"), (16, "<0.0001%"), (30, "<0.0001%")] {
            let line = format!("odds game.rhai --set n={dice}");
            let text = folder.run(&line);
            assert!(text.contains(">99.99%") && text.contains(rare), "{text}");
            let metrics = &folder.json(&line)["metrics"];
            let chance = |word: &str| metrics["won"]["distribution"][word].as_f64().unwrap();
            assert!((chance("yes") * 6.0_f64.powi(dice) - 1.0).abs() < 1e-9 && chance("no") < 1.0);
            assert_eq!(metrics["score"]["mean"], 7.0);
        }
    }
    let compared = with_script(pool).run("compare game.rhai --vary n=30,40");
    assert!(compared.contains("<+0.0001") && !compared.contains("100"), "{compared}");
}

#[test]
fn a_chance_too_small_for_a_float_or_for_the_solver_is_still_a_chance() {
    let underflow = "f.won = hits(at_least(6, 500 * d6)) == 500";
    let endless = "loop { let die = roll(d6); f.score += die; if die < 6 { break; } } f.won = f.score > 999";
    for round in [underflow, endless] {
        let text = with_script(round).run("odds game.rhai");
        assert!(text.contains(">99.99%") && text.contains("<0.0001%"), "{text}");
    }
    let folder = with_script(endless);
    assert_eq!(folder.json("odds game.rhai")["metrics"]["score"]["mean"], 4.2);
    assert_eq!(folder.json("find game.rhai --least n=1,2 --goal score>=1 --chance 100%")["least"], 1);
}

#[test]
fn small_samples_claim_only_what_they_know() {
    let folder = TestFolder::new();
    let single = folder.json("odds convoy --trials 1 --seed 1");
    assert_eq!(single["metrics"]["tons"]["sd"], Value::Null);
    for line in ["odds battle --trials 1", "odds convoy --trials 3", "compare battle siege --trials 2"] {
        let text = folder.run(&format!("{line} --seed 1"));
        assert!(!text.contains("100%") && !text.contains(" 0%"), "{text}");
    }

    let study = &folder.json("campaign study --contracts 10 --seed 1")["study"];
    for figures in study["rule_sets"].as_object().unwrap().values() {
        for (name, figure) in figures.as_object().unwrap() {
            let is_chance = ["won", "wins", "reinforced"].iter().any(|part| name.contains(part));
            if is_chance && !figure.is_null() {
                let ends = figure["interval"].as_array().unwrap();
                assert!(ends.iter().all(|end| (0.0..=1.0).contains(&end.as_f64().unwrap())), "{name}");
            }
        }
    }
    let text = folder.run("campaign study --contracts 1 --seed 1");
    let battles_won = text.lines().find(|line| line.starts_with("Battles won")).unwrap();
    assert!(!battles_won.contains('0') && battles_won.contains('?'), "{text}");
}
