use itertools::{Itertools, iproduct};

use super::*;
use crate::game::procedure::decisions::Bimatrix;
use crate::input::{Node, Result};

const QUESTION: &str = "Another round?";

fn situation(options: &[&str], facts: &[(&str, &str)]) -> Situation {
    let fact = |&(name, value): &(&str, &str)| {
        (name.into(), value.parse().map_or_else(|_| Fact::Word(value.into()), Fact::Number))
    };
    Situation {
        question: QUESTION.into(),
        options: options.iter().map(|&option| option.into()).collect(),
        facts: facts.iter().map(fact).collect(),
        lists: Vec::new(),
    }
}

fn nodes(lines: &[&str]) -> Vec<Node> {
    Node::from_json("card", "card", &lines.into()).items().to_vec()
}

fn read(lines: &[&str]) -> Result<Card> {
    Card::read(&nodes(lines), &[QUESTION])
}

/// An example for each pair of numbers, where "retreat" gains what `gain` gives.
fn examples(gain: impl Fn(f64, f64) -> f64) -> Vec<Example> {
    let example = |(own, enemy): (i32, i32)| Example {
        situation: situation(
            &["fight on", "retreat"],
            &[("own", &own.to_string()), ("enemy", &enemy.to_string())],
        ),
        weight: 1.0,
        payoffs: Payoffs::Open(vec![0.0, gain(own.into(), enemy.into())]),
    };
    iproduct!(1..=12, 1..=10).map(example).collect()
}

fn loss(card: &Card, examples: &[Example]) -> f64 {
    examples.iter().map(|own| own.payoffs.best_worth() - own.payoffs.worth(&card.play(&own.situation))).sum()
}

#[test]
fn the_first_rule_that_holds_and_is_on_offer_is_followed() {
    let card = read(&[
        "Another round? Retreat if own is 3 or less and weather is not fog.",
        "Bombard; otherwise hold.",
    ])
    .unwrap();
    let taken = |options: &[&str], own, weather| {
        card.play(&situation(options, &[("own", own), ("weather", weather)]))
    };
    let all = ["charge", "hold", "bombard", "retreat"];
    assert_eq!(
        [taken(&all, "3", "rain"), taken(&all, "4", "rain"), taken(&all, "3", "fog")],
        [3, 2, 2].map(Play::Option)
    );
    assert_eq!(
        [taken(&all[..2], "3", "rain"), taken(&["dig in", "charge"], "3", "rain")],
        [1, 0].map(Play::Option)
    );
}

#[test]
fn each_way_of_writing_a_test_has_its_exact_bounds() {
    let cases = [
        ("own is 7 or more", [false, true, true]),
        ("own is 7 or fewer", [true, true, false]),
        ("OWN  is at least 7", [false, true, true]),
        ("the own is more than 7", [false, false, true]),
        ("own is less than 7", [true, false, false]),
        ("own is 7", [false, true, false]),
        ("own is not 7", [true, false, true]),
        ("own>=7", [false, true, true]),
        ("own ≤ 0.7*enemy", [true, true, false]),
        ("own is at least enemy − 3", [false, true, true]),
        ("own + enemy is at most 17", [true, true, false]),
        ("own is more than 2 + enemy / 2", [false, false, true]),
        ("enemy - own is 3 or more", [true, true, false]),
        ("own is fewer than enemy/2+2", [true, false, false]),
        ("2 x own is +14", [false, true, false]),
        ("tanks is 0 or more", [false, false, false]),
    ];
    for (test, expected) in cases {
        let card = read(&[&format!("retreat if {test}")]).unwrap();
        let holds = |own| {
            card.play(&situation(&["fight on", "retreat"], &[("own", own), ("enemy", "10")]))
                == Play::Option(1)
        };
        assert_eq!(["6", "7", "8"].map(holds), expected, "{test}");
    }
}

#[test]
fn a_die_gives_each_option_its_faces() {
    let expected = Play::Mix(vec![0.0, 4.0 / 6.0, 2.0 / 6.0]);
    for line in ["1–2 assault, 3–6 flank on a d6", "1-2 Assault, 3-6 flank.", "1–2 → assault, 3-6->flank"]
    {
        assert_eq!(read(&[line]).unwrap().play(&situation(&["probe", "flank", "assault"], &[])), expected);
    }
    assert_eq!([0.0, 0.66, 0.67, 0.999].map(|fraction| expected.pick(|| fraction)), [1, 1, 2, 2]);
    let extreme = |line| read(&[line]).unwrap().play(&situation(&["2", "10", "-1", "3"], &[]));
    assert_eq!([extreme("the highest"), extreme("The lowest.")], [1, 2].map(Play::Option));
}

#[test]
fn a_card_reads_back_as_it_was_whatever_its_names() {
    let names = [
        "hit and run",
        "if",
        "a; b",
        "is_night",
        "the highest",
        "1–2, go",
        "x + y",
        "Ready?",
        "“so”",
        "on a d6",
        "2",
        "-3",
        "go.",
    ];
    for name in names {
        let fact = Situation::fact_name(&format!("{name} x"));
        let number = Test::Number {
            left: vec![Term { weight: 1.0, fact: Some(fact.clone()) }],
            relation: Relation::AtMost,
            right: vec![Term { weight: -2.0, fact: None }],
        };
        let word = Test::Word { fact: "plan".into(), word: name.into(), is_negated: false };
        let rule = |action, tests| Rule { action, tests, line: 0 };
        let roll = Action::Roll(vec![(name.into(), 1), ("other".into(), 5)]);
        let rules = vec![rule(Action::Option(name.into()), vec![number, word]), rule(roll, vec![])];
        let card = Card { sections: vec![Section { question: QUESTION.into(), rules }] };
        let again = read(&card.lines().iter().map(String::as_str).collect_vec()).unwrap();
        for (amount, expected) in [(-2.0, Play::Option(1)), (-1.0, Play::Mix(vec![5.0 / 6.0, 1.0 / 6.0]))] {
            let facts =
                vec![(fact.as_str().into(), Fact::Number(amount)), ("plan".into(), Fact::Word(name.into()))];
            assert_eq!(
                again.play(&Situation { facts, ..situation(&["other", name], &[]) }),
                expected,
                "{:?}",
                card.lines()
            );
        }
    }
}

#[test]
fn a_line_with_a_slip_is_refused_with_a_hint() {
    let mut seen = Seen::default();
    seen.add(&situation(&["fight on", "retreat"], &[("own", "3"), ("weather", "fog"), ("first die", "2")]));
    let check = |line: &str| seen.check(&read(&[line])?, &nodes(&[line]), &|word| word == "rain");
    let cases = [
        ("retraet if own is 3 or less", "did you mean `retreat`"),
        ("retreat if owm is 3 or less", "did you mean `own`"),
        ("retreat if weather is fogg", "did you mean `fog`"),
        ("retreat if weather is 3 or more", "fog"),
        ("retreat if own is low", "own is 3 or more"),
        ("retreat if own is 3-4", "own is at least 3 and own is at most 4"),
        ("retreat if own is frist die", "did you mean `first die`"),
        ("If own < 3, retreat", "starts with its option"),
        ("retreat if own is 2 or own is 3", "a line of its own"),
        ("retreat if own is 2 or 3", "a line of its own"),
        ("retreat unless own is 2", "opposite test"),
        ("retreat if own", "write a line such as"),
        ("retreat if", "write a line such as"),
        ("retreat if own / first die is 2 or more", "1.5 ×"),
        ("1–2 retreat, 4–6 fight on", "every face in order"),
        ("1–2 retreat, 3–5 fight on on a d6", "every face in order"),
        ("the highest", "fight on or retreat"),
        ("One more round? retreat", "“Another round?”"),
    ];
    for (line, hint) in cases {
        let error = check(line).unwrap_err();
        assert!(error.to_string().contains(hint), "{line}: {error}");
    }
    check("retreat if weather is rain and the second die is 3 or more").unwrap();
}

#[test]
fn a_rule_on_one_number_a_difference_or_a_ratio_is_found_in_one_line() {
    type Gain = fn(f64, f64) -> f64;
    let cases: [(Gain, &str); 4] = [
        (|own, _| 3.5 - own, "Retreat if own is 3 or less; otherwise fight on."),
        (|own, enemy| enemy - own - 2.5, "Retreat if enemy is at least own + 3; otherwise fight on."),
        (|own, enemy| 0.49 * enemy - own, "Retreat if own is less than 0.5 × enemy; otherwise fight on."),
        (|own, enemy| if own < 5.0 && enemy > 7.0 { 1.0 } else { -1.0 }, "and"),
    ];
    for (gain, wording) in cases {
        let examples = examples(gain);
        let lines = learn(&examples, 6).lines();
        assert!(lines.len() == 1 && lines[0].contains(wording), "{lines:?}");
        assert_eq!(loss(&read(&[&lines[0]]).unwrap(), &examples), 0.0);
    }
}

#[test]
fn more_lines_give_away_less() {
    let examples = examples(|own, enemy| (own * 0.9).sin() + (enemy * 0.7).cos());
    let cards = [1, 3, 5].map(|lines| learn(&examples, lines));
    assert_eq!(cards.each_ref().map(|card| card.lines().len()), [1, 3, 5]);
    assert!(
        cards
            .iter()
            .map(|card| loss(card, &examples))
            .tuple_windows()
            .all(|(shorter, longer)| longer < shorter)
    );
}

#[test]
fn options_that_come_and_go_get_an_order_of_preference() {
    let cost = |unit: &&str| -(unit.len() as f64);
    let example = |units: Vec<&str>| Example {
        situation: situation(&units, &[]),
        weight: 1.0,
        payoffs: Payoffs::Open(units.iter().map(cost).collect()),
    };
    let examples = ["bombers", "tanks", "men"]
        .into_iter()
        .powerset()
        .filter(|units| !units.is_empty())
        .map(example)
        .collect_vec();
    assert_eq!(
        learn(&examples, 6).lines(),
        ["Another round? Men if you can; otherwise tanks if you can; otherwise bombers."]
    );
}

#[test]
fn a_secret_choice_gets_the_die_roll_that_cannot_be_exploited() {
    let own = vec![2.0, 0.0, 0.0, 1.0];
    let game = Bimatrix { columns: 2, payoffs: [own.clone(), own.iter().map(|own| 2.0 - own).collect()] };
    let example = Example {
        situation: situation(&["assault", "flank"], &[]),
        weight: 1.0,
        payoffs: Payoffs::secret(game, 0),
    };
    assert_eq!(learn(&[example], 6).lines(), ["Another round? 1–2 assault, 3–6 flank on a d6."]);
}

#[test]
fn only_a_choice_that_hangs_on_two_numbers_is_drawn_as_a_grid() {
    assert!(choice_grids(&examples(|own, _| 3.5 - own)).is_empty());
    let grids = choice_grids(&examples(|own, enemy| enemy - own - 2.5));
    assert_eq!(grids[0].key, "Down: own. Across: enemy. F: fight on. R: retreat.");
    assert_eq!(grids[0].grid.rows[1].join(" "), "2 F F F F R R R R R R");
}

#[test]
fn resampling_keeps_the_total_importance() {
    let importances = (0..5000).map(|index| f64::from(index % 97).powi(2)).collect_vec();
    let picked = resample(&importances, 200);
    let total: f64 = picked.iter().map(|&(index, share)| share * importances[index]).sum();
    assert!(
        (199..=201).contains(&picked.len()) && (total / importances.iter().sum::<f64>() - 1.0).abs() < 0.01
    );
}

#[test]
fn a_line_as_a_player_types_it_is_read_as_the_clean_one() {
    let cases = [
        ("1. Another round? Retreat if own is 3 or less.", "retreat if own is 3 or less"),
        ("2. 1", "1"),
        ("retreat if own is less then 3", "retreat if own is less than 3"),
        ("retreat if own is not more than 3", "retreat if own is 3 or less"),
        ("retreat if own is no fewer than 3", "retreat if own is 3 or more"),
        ("retreat if own =< 3 and own => 1", "retreat if own is 3 or less and own is 1 or more"),
        ("Retreat if own is 3. Otherwise fight on.", "retreat if own is 3; otherwise fight on"),
    ];
    for (typed, clean) in cases {
        assert_eq!(read(&[typed]).unwrap().lines(), read(&[clean]).unwrap().lines());
    }
}

#[test]
fn an_order_of_preference_may_be_written_in_several_ways() {
    for line in
        ["bombard if you can; otherwise hold", "Bombard, then hold.", "bombard when own is 3, otherwise hold"]
    {
        let taken = |options: &[&str]| read(&[line]).unwrap().play(&situation(options, &[("own", "3")]));
        assert_eq!(
            [taken(&["run", "hold", "bombard"]), taken(&["run", "hold"])],
            [2, 1].map(Play::Option),
            "{line}"
        );
    }
}

#[test]
fn a_card_names_the_first_option_even_where_the_options_vary() {
    let example = |options: &[&str]| Example {
        situation: situation(options, &[]),
        weight: 1.0,
        payoffs: Payoffs::Open((0..options.len()).map(|option| -(option as f64)).collect()),
    };
    let card = learn(&[example(&["foot", "horse", "guns"]), example(&["horse", "guns"])], 6);
    assert_eq!(card.lines(), ["Another round? Foot if you can; otherwise horse."]);
}

#[test]
fn a_roll_among_numbers_sets_its_faces_apart() {
    assert_eq!(Action::Roll(vec![("0".into(), 1), ("2".into(), 5)]).wording(), "1 → 0, 2–6 → 2 on a d6");
}

#[test]
fn a_grid_marks_a_cell_with_an_exception_however_rare() {
    let mut all = examples(|own, enemy| enemy - own - 0.5);
    assert!(choice_grids(&all)[0].grid.rows.iter().flatten().all(|cell| !cell.ends_with('*')));
    all.push(Example { weight: 1e-9, payoffs: Payoffs::Open(vec![0.0, 1.0]), ..all[0].clone() });
    let grids = choice_grids(&all);
    let marked = grids[0].grid.rows.iter().flatten().filter(|cell| cell.ends_with('*')).collect_vec();
    assert_eq!((&grids[0].grid.rows[0][1], marked.len()), (&"F*".to_owned(), 1));
    assert!(grids[0].key.contains("A star"));
}
