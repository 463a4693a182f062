use super::*;
use crate::dice::{Choice, Dice, Die, Lanes};
use crate::game::{AdviceTerms, SideAdvice};

/// A game of one round, in which side "a" wants the most of what `body` gives. `top` may hold functions.
fn for_most(top: &str, body: &str) -> Arc<dyn AnyGame> {
    set_up(&one_round(&format!(r#"aim("a", "most result"); {top}"#), body), json!({})).unwrap()
}

fn mean(game: &Arc<dyn AnyGame>) -> f64 {
    solve(&**game).unwrap().unwrap().headline().1.mean().value
}

/// The exact mean is this, and fights that look their choices up agree with it.
#[track_caller]
fn assert_mean(game: &Arc<dyn AnyGame>, expected: f64) {
    assert!((mean(game) - expected).abs() < 1e-10, "{} is not {expected}", mean(game));
    let sampled = Sampler::new(5, &NoProgress)
        .odds(&**game, crate::odds::SampleSize::Trials(4000))
        .unwrap()
        .headline()
        .1
        .mean();
    assert!((sampled.value - expected).abs() <= 1.5 * sampled.margin, "{sampled:?} is not {expected}");
    for seed in 1..=20 {
        let (outcome, log) = logged_fight(game, seed).unwrap();
        assert_eq!(game.run(Seed::new(seed), 1..2).unwrap().values, outcome);
        assert!(log.iter().all(|line| !line.contains('±')), "a choice was not found in the model: {log:?}");
    }
}

fn advice(game: &Arc<dyn AnyGame>, player: usize, lines: usize) -> SideAdvice {
    game.advise(player, AdviceTerms { lines, seed: 1, trials: 4000 }, &NoProgress).unwrap().unwrap()
}

fn refusal(script: &str, keys: Value) -> String {
    set_up(script, keys).and_then(|game| solve(&*game)).map(drop).unwrap_err().to_string()
}

const KEEP: &str = r#"choose("a", ["keep", "again"], "Roll again?")"#;

#[test]
fn a_side_sees_the_dice_that_came_before_its_choice_and_not_those_after() {
    assert_mean(
        &for_most("", &format!(r#"let die = roll(d6); if {KEEP} == "keep" {{ die }} else {{ roll(d6) }}"#)),
        4.25,
    );
    assert_mean(
        &for_most(
            "",
            &format!(
                r#"let order = {KEEP}; let die = roll(d6); if order == "keep" {{ die }} else {{ roll(d6) }}"#
            ),
        ),
        3.5,
    );
}

#[test]
fn a_ruinous_option_hides_neither_the_best_of_the_others_nor_its_card() {
    let body = r#"
        let die = roll(d6);
        let order = choose("a", ["keep", "again", "cheat"], "Roll again?");
        if order == "cheat" { -1_000_000_000_000_000 } else if order == "keep" { die } else { roll(d6) }"#;
    let game = for_most("", body);
    assert_mean(&game, 4.25);
    assert!((advice(&game, 0, 6).card_figure.value - 4.25).abs() < 1e-10);
}

#[test]
fn a_choice_may_stand_in_a_sum_a_loop_a_helper_a_closure_or_a_recursion() {
    let helper = format!(
        r#"fn once() {{ let die = roll(d6); say(`${{die}}`); if {KEEP} == "keep" {{ die }} else {{ roll(d6) }} }}"#
    );
    assert_mean(&for_most(&helper, "roll(d4) * 2 + once() - roll(d4) + once()"), 11.0);
    assert_mean(&for_most(&helper, "let sum = 0; for i in 1..=3 { sum += i * once(); } sum"), 25.5);
    assert_mean(&for_most(&helper, "total([1, 2].map(|weight| weight * once()))"), 12.75);
    assert_mean(&for_most(&helper, "if roll(d6) > 4 { once() } else { 2 }"), 2.75);
    let recursive = format!(
        r#"fn best(left) {{ let bonus = 10 * left; let die = roll(d6);
        if left == 0 || {KEEP} == "keep" {{ return die; }} best(left - 1) + bonus - 10 * left }}"#
    );
    assert_mean(&for_most(&recursive, "best(2)"), 14.0 / 3.0);
}

#[test]
fn options_may_be_numbers_flags_maps_a_range_or_the_dice_themselves() {
    assert_mean(&for_most("", r#"let bid = choose("a", 1..=6); if roll(d6) >= bid { bid } else { 0 }"#), 2.0);
    assert_mean(&for_most("", r#"choose("a", faces(2 * d6))"#), 161.0 / 36.0);
    assert_mean(&for_most("", r#"if choose("a", [false, true]) { 1 } else { 0 }"#), 1.0);
    assert_mean(
        &for_most(
            "",
            r#"let gun = choose("a", [#{ dice: d4, bonus: 1 }, #{ dice: 2 * d4, bonus: 0 }]); roll(gun.dice) + gun.bonus"#,
        ),
        5.0,
    );
}

#[test]
fn a_token_is_spent_where_it_gains_most_and_the_round_counts_if_there_is_a_last() {
    let script = r#"metric("sum", ""); aim("a", "most sum"); stop_after(2);
        fn start() { #{ sum: 0, token: true } } fn is_over(fight) { false } fn outcome(fight) { #{ sum: fight.sum } }
        fn one_round(fight) { let die = roll(d6);
            if fight.token && choose("a", ["keep", "again"]) == "again" { fight.token = false; die = roll(d6); }
            fight.sum += die; fight }"#;
    // Kept, the token is worth 0.75 in the last round. So it is spent on a 1 or a 2 in the first.
    let game = set_up(script, json!({})).unwrap();
    assert_mean(&game, (2.0 * 7.0 + (3.0 + 4.0 + 5.0 + 6.0) + 4.0 * 4.25) / 6.0);
    let advice = advice(&game, 0, 6);
    assert!(
        (advice.card_figure.value - advice.best.value).abs() < 1e-10
            && advice.card.join(" ").contains("round"),
        "{advice:?}"
    );
}

#[test]
fn a_choice_may_be_made_at_the_start() {
    let script = r#"metric("result", ""); aim("a", "least result"); fn start() { choose("a", [3, 1, 2]) + roll(d2) }
        fn one_round(fight) { fight } fn is_over(fight) { true } fn outcome(fight) { #{ result: fight } }"#;
    assert_mean(&set_up(script, json!({})).unwrap(), 2.5);
}

/// A shot hits on a 5 or 6, or with care on a 4 too. A miss loses on a 1, or with care on a 1 or 2.
fn duel(extra_metric: &str, counting: &str, outcome: &str) -> Arc<dyn AnyGame> {
    let script = format!(
        r#"metric("won", ""); {extra_metric} aim("a", "won=1"); fn start() {{ #{{ won: 0, lost: false, turn: 0 }} }}
        fn one_round(fight) {{ {counting} say(`Turn ${{fight.turn}}`); let care = choose("a", [1, 0]); let die = roll(d6);
            if die >= 5 - care {{ fight.won = 1; }} else if die <= 1 + care {{ fight.lost = true; }} fight }}
        fn is_over(fight) {{ fight.won == 1 || fight.lost }} fn outcome(fight) {{ #{{ won: fight.won, {outcome} }} }}"#
    );
    set_up(&script, json!({})).unwrap()
}

#[test]
fn a_count_of_turns_does_not_stop_a_loop_of_states_from_being_solved() {
    assert_mean(&duel("", "fight.turn += 1;", ""), 2.0 / 3.0);
    assert_mean(&duel("", "fight.turn += 1; if fight.turn == 1 { return fight; }", ""), 2.0 / 3.0);
    let counted = duel(r#"metric("turns", "");"#, "fight.turn += 1;", "turns: fight.turn");
    assert_mean(&counted, 2.0 / 3.0);
    assert!((solve(&*counted).unwrap().unwrap().metrics[1].1.mean().value - 2.0).abs() < 1e-10);
    let (_, log) = fight(&duel("", "fight.turn += 1;", ""), "=3; =3; =6").unwrap();
    assert!(log.contains(&"Turn 3".to_owned()));
}

const PENNIES: &str = r#"metric("result", ""); aim("a", "most result"); aim("b", "least result"); stop_after(1);
    fn start() { 0 } fn is_over(fight) { false } fn outcome(fight) { #{ result: fight } }
    fn one_round(fight) { let both = choose_in_secret("a", ["left", "right"], "b", ["left", "right"], "Which side?");
        if both[0] != both[1] { 0 } else if both[0] == "left" { 6 } else { 3 } }"#;

#[test]
fn a_secret_choice_is_a_mix_and_a_side_that_does_not_mix_is_read() {
    let game = set_up(PENNIES, json!({})).unwrap();
    assert_mean(&game, 2.0);
    let advice = advice(&game, 0, 6);
    assert_eq!(advice.card, ["Which side? 1–2 left, 3–6 right on a d6."]);
    assert!(advice.first.value == 0.0 && (advice.card_figure.value - 2.0).abs() < 1e-10);
    assert_mean(&set_up(PENNIES, json!({"aims": {"b": "first"}})).unwrap(), 6.0);
    assert_mean(&set_up(PENNIES, json!({"aims": {"a": "first"}})).unwrap(), 0.0);
    assert_mean(&set_up(PENNIES, json!({"play_by": {"b": ["1–3 left, 4–6 right"]}})).unwrap(), 3.0);
    assert_mean(&set_up(PENNIES, json!({"aims": {"a": "first", "b": "first"}})).unwrap(), 6.0);
}

#[test]
fn the_log_says_what_was_chosen_and_what_each_option_was_worth() {
    let game =
        for_most("", &format!(r#"let die = roll(d6); if {KEEP} == "keep" {{ die }} else {{ roll(d6) }}"#));
    let (outcome, log) = fight(&game, "=2; =1").unwrap();
    assert_eq!(
        (outcome, &log[2..4]),
        (
            vec![1],
            &["A: Roll again? Again.", "Mean result: 3.50 with again, 2 with keep."].map(String::from)[..]
        )
    );
    let (_, log) = fight(&set_up(PENNIES, json!({})).unwrap(), "0.33; 0.34").unwrap();
    assert_eq!(
        [&log[1], &log[3], &log[4]],
        [
            "A, in secret: Which side? Left.",
            "Its play here is a mix: left 33.3% and right 66.7%.",
            "B, in secret: Which side? Right."
        ]
    );
}

/// Dice whose person plays side "a", and always takes the last option.
struct Contrary(ScriptedDice, Vec<Choice>);

impl Dice for Contrary {
    fn roll(&mut self, die: Die, reason: std::fmt::Arguments) -> i32 {
        self.0.roll(die, reason)
    }
    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        self.0.draw(chits, name)
    }
    fn fraction(&mut self) -> f64 {
        self.0.fraction()
    }
    fn lanes(&mut self) -> Lanes {
        self.0.lanes()
    }
    fn chooses_for(&self, side: &str) -> bool {
        side == "a"
    }
    fn choose(&mut self, choice: &Choice) -> Option<usize> {
        self.1.push(choice.clone());
        Some(choice.options.len() - 1)
    }
}

#[test]
fn a_person_is_told_what_the_side_sees_and_the_other_side_replies_to_their_choice() {
    let game = for_most(
        r#"aim("b", "least result");"#,
        r#"let die = roll(d6); let own = choose("a", [1, -2]); die + own * choose("b", [1, 3])"#,
    );
    let mut dice = Contrary(ScriptedDice::new("=4"), Vec::new());
    let start = game.begin(&mut dice, &mut |_| {}).unwrap();
    assert_eq!(start.next(&mut dice, &mut |_| {}).unwrap().outcome(), [-2]);
    let [choice] = &dice.1[..] else { panic!("{:?}", dice.1) };
    assert_eq!((&*choice.question, &*choice.situation), ("Own", "die 4, round 1"));
    assert!((choice.cost(1).unwrap() - 7.0).abs() < 1e-12);
}

#[test]
fn a_person_sees_a_short_list_whole_and_the_total_of_a_long_one() {
    let seen = |list: &str| {
        let body =
            format!(r#"let die = roll(d6); let hand = {list}; choose("a", [1, 2]) + hand.len() + die"#);
        let mut dice = Contrary(ScriptedDice::new("=4"), Vec::new());
        for_most("", &body).begin(&mut dice, &mut |_| {}).unwrap().next(&mut dice, &mut |_| {}).unwrap();
        dice.1[0].situation.clone()
    };
    assert_eq!(seen("[die, -1]"), "die 4, hand [4, −1], round 1");
    assert_eq!(seen(r#"["ace", die]"#), "die 4, hand [ace, 4], round 1");
    assert_eq!(seen("[]"), "die 4, hand [], round 1");
    assert_eq!(seen("[[die, 2]]"), "die 4, first of hand [4, 2], number of hand 1, round 1");
    assert!(
        seen("[die, 1, 1, 1, 1, 1, 9]")
            .ends_with("sixth of hand 1, total hand 18, number of hand 7, round 1")
    );
}

#[test]
fn a_list_that_only_holds_the_options_is_no_fact_unless_it_is_of_dice() {
    let seen = |body: &str, rolls: &str| {
        let mut dice = Contrary(ScriptedDice::new(rolls), Vec::new());
        for_most("", body).begin(&mut dice, &mut |_| {}).unwrap().next(&mut dice, &mut |_| {}).unwrap();
        dice.1[0].situation.clone()
    };
    let options = r#"let options = [1, roll(d6)]; choose("a", options)"#;
    assert_eq!(seen(options, "=4"), "round 1");
    assert_eq!(seen(&format!("{options} + options[1]"), "=4"), "options [1, 4], round 1");
    assert_eq!(seen(r#"let own = highest(2, 2 * d6); choose("a", own)"#, "=4; =2"), "own [4, 2], round 1");
}

#[test]
fn a_scripts_own_names_win() {
    let own = r#"const AIMS = input("aims", 2, 0..=5, ""); fn choose(a, b) { a * b } fn aim(a, b) { a + b }"#;
    let game =
        set_up(&one_round(own, "let x = 3; x.choose(AIMS) + choose(1, 2) + x.aim(1)"), json!({"aims": 4}))
            .unwrap();
    assert_eq!(mean(&game), 18.0);
}

#[test]
fn slips_in_choices_and_aims_are_refused_where_they_stand() {
    let cases = [
        (r#"aim("reds", "most result");"#, r#"choose("red", [1, 2])"#, "game.rhai:2:1", "did you mean `red`"),
        (r#"aim("a", "most reslut");"#, r#"choose("a", [1, 2])"#, "game.rhai:2:1", "did you mean `result`"),
        (r#"aim("a", "first"); aim("A", "first");"#, "1", "game.rhai:2:20", "has an aim already"),
        (r#"aim("a", "most result");"#, r#"choose("a", [])"#, "game.rhai:3:1", "no option to choose"),
        ("", r#"choose("a", 3)"#, "game.rhai:3:1", r#"write choose("attackers""#),
        ("", r#"choose("a", 0..5000)"#, "game.rhai:3:1", "limit of 2,000 options"),
        ("", r#"choose_in_secret("a", [1], "a", [2]); 1"#, "game.rhai:3:1", "secret from itself"),
        (r#"const X = choose("a", [1]);"#, "X", "game.rhai:2:11", "cannot be made in the top"),
    ];
    for (top, body, place, words) in cases {
        let error = refusal(&one_round(top, body), json!({}));
        assert!(error.contains(place) && error.contains(words), "{error}");
    }
    let in_is_over = PENNIES.replace("{ false }", r#"{ asks() } fn asks() { choose("a", [true]) }"#);
    assert!(refusal(&in_is_over, json!({})).contains("cannot be made in `is_over`"));
    assert!(refusal(PENNIES, json!({"aims": {"c": "first"}})).contains("a or b"));
    assert!(refusal(PENNIES, json!({"play_by": {"a": ["lfet"]}})).contains("did you mean `left`"));
    assert!(refusal(&one_round("", "1"), json!({"aims": {"a": "first"}})).contains("no side has a choice"));
}

fn bundled(name: &str, keys: Value, states: u64) -> Arc<dyn AnyGame> {
    let script = crate::scenario::Bundled::find(name, crate::scenario::BundledKind::Script).unwrap().source();
    Scripts::new(Limits { states_with_choices: states, ..LIMITS })
        .set_up(script, &Node::from_json("inputs", "", &keys), &[])
        .unwrap()
}

/// The defenders' best chance, by a recursion over every fall of the dice.
fn dutch_risk(most: usize) -> f64 {
    use itertools::Itertools;
    let falls = |dice: usize| {
        std::iter::repeat_n(1..=6, dice)
            .multi_cartesian_product()
            .map(|fall| fall.into_iter().sorted().rev().collect_vec())
            .collect_vec()
    };
    let mut chances = vec![vec![1.0; most + 1]; most + 1];
    for (attackers, defenders) in itertools::iproduct!(1..=most, 0..=most) {
        let mean = |all: &[Vec<i32>], of: &dyn Fn(&[i32]) -> f64| {
            all.iter().map(|fall| of(fall)).sum::<f64>() / all.len() as f64
        };
        let after = |attack: &[i32], defence: &[i32]| {
            let wins = attack.iter().zip(defence).filter(|(attack, defence)| attack > defence).count();
            chances[attackers + wins - attack.len().min(defence.len())][defenders - wins]
        };
        let best = |attack: &[i32]| {
            (1..=defenders.min(2))
                .map(|dice| mean(&falls(dice), &|defence| after(attack, defence)))
                .fold(0.0, f64::max)
        };
        chances[attackers][defenders] = mean(&falls(attackers.min(3)), &best);
    }
    chances[most][most]
}

#[test]
fn dutch_risk_has_the_odds_of_a_plain_recursion_and_its_card_makes_what_it_says() {
    let keys = json!({"attackers": 7, "defenders": 7});
    let game = bundled("dutch-risk", keys.clone(), 20_000);
    assert_mean(&game, dutch_risk(7));
    let advice = advice(&game, 0, 1);
    assert_eq!(advice.card, ["How many dice? 1 if the second attack die is 4 or more; otherwise 2."]);
    let by_card = bundled(
        "dutch-risk",
        json!({"attackers": 7, "defenders": 7, "play_by": {"defenders": advice.card}}),
        20_000,
    );
    assert_mean(&by_card, advice.card_figure.value);
    assert_mean(
        &bundled(
            "dutch-risk",
            json!({"attackers": 7, "defenders": 7, "aims": {"defenders": "first"}}),
            20_000,
        ),
        advice.first.value,
    );
}

#[test]
fn the_odds_from_the_middle_of_a_fight_are_those_of_a_fight_that_starts_there() {
    let game = bundled("dutch-risk", json!({"attackers": 6, "defenders": 4}), 20_000);
    let dice = &mut ScriptedDice::new("attack=1; attack=1; attack=1; defence=6; defence=6");
    let position = game.begin(dice, &mut |_| {}).unwrap().next(dice, &mut |_| {}).unwrap();
    let odds = Sampler::new(1, &NoProgress).solve(&*position).unwrap().solved().unwrap();
    assert!((odds.headline().1.mean().value - dutch_risk(4)).abs() < 1e-10);
}

#[test]
fn past_the_limit_on_states_a_search_comes_near_best_play_and_says_that_it_is_an_estimate() {
    let exact = advice(&bundled("assault", json!({}), 20_000), 0, 6);
    let game = bundled("assault", json!({}), 20);
    assert!(solve(&*game).unwrap().is_none());
    assert!(game.play_notes().warnings[0].contains("estimate"));
    let searched = advice(&game, 0, 3);
    assert!(searched.trials > 0 && searched.card.len() <= 3);

    let true_worth = bundled("assault", json!({"play_by": {"attackers": searched.card}}), 20_000);
    let odds = true_worth.solve(crate::game::SolveBudget::Full, &NoProgress).unwrap().exact().unwrap();
    let worth = exact.aim.exact_figure(&odds, None).unwrap();
    assert!(
        worth - exact.first.value > 0.9 * (exact.best.value - exact.first.value),
        "{worth} by {searched:?}, against {exact:?}"
    );
    assert!((searched.card_figure.value - worth).abs() < 1.5 * searched.card_figure.margin);
}

#[test]
fn a_search_finds_a_rule_whose_single_choices_count_for_too_little_to_show() {
    let size = json!({"attackers": 25, "defenders": 25});
    let searched = advice(&bundled("dutch-risk", size.clone(), 20), 0, 6);
    let exact = advice(&bundled("dutch-risk", size, 20_000), 0, 6);
    let gain = |figure: f64| figure - exact.first.value;
    assert!(gain(searched.card_figure.value) > 0.8 * gain(exact.best.value), "{searched:?}");
}

#[test]
fn in_a_search_too_the_other_side_punishes_a_secret_choice_that_never_varies() {
    let searched = advice(&bundled("feint", json!({}), 1), 1, 6);
    let exact = advice(&bundled("feint", json!({}), 20_000), 1, 6);
    assert!(searched.trials > 0 && (searched.first.value - exact.first.value).abs() < 0.02, "{searched:?}");
    assert!(searched.card_figure.value > 0.7 * exact.best.value, "{searched:?}");
}
