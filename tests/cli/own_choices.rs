//! A player makes a side's choices, is told what they cost, and can replay them.

use serde_json::json;

use super::*;

/// One choice between these options, of which the first throws two dice and any other one. Two reach a 6
/// 26 times in 36, and one 6 times.
fn dice_script(side: &str, options: &str) -> String {
    format!(
        "metric(\"score\", \"Score\");
        aim(\"{side}\", \"score>=6\");
        fn start() {{ #{{ score: 0 }} }}
        fn one_round(fight) {{
            let options = {options};
            let dice = if choose(\"{side}\", options, \"How many <dice>?\") == options[0] {{ 2 }} else {{ 1 }};
            fight.score = roll(dice * d6);
            fight
        }}
        fn is_over(fight) {{ fight.score > 0 }}
        fn outcome(fight) {{ #{{ score: fight.score }} }}"
    )
}

fn folder() -> TestFolder {
    let folder = TestFolder::new();
    folder.write("again.rhai", include_str!("../scripts/second-chance.rhai"));
    folder.write("hide.rhai", include_str!("../scripts/hide-and-seek.rhai"));
    folder.write("dice.rhai", dice_script("thrower", "[2, 1]"));
    folder
}

/// The JSON of a fight that is played with these answers, and what the player was shown.
fn play(folder: &TestFolder, flags: &str, answers: &str) -> (Value, String) {
    let result = folder.run_with_input(&format!("resolve {flags} --format json"), answers);
    assert_eq!(result.status, Some(0), "{}", result.errors);
    (serde_json::from_str(&result.output).unwrap(), result.errors)
}

fn taken(fight: &Value) -> Vec<&str> {
    fight["choices"]
        .as_array()
        .unwrap()
        .iter()
        .map(|choice| choice["taken"].as_str().unwrap_or("?"))
        .collect()
}

/// With single spaces for the padding of grids and the wrapping of lines.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_prompt_gives_each_options_worth_and_the_report_what_the_choices_cost() {
    let answers = "2\nKEEP\n1\nro\n5\n";
    let (fight, shown) = play(&folder(), "again.rhai --ask", answers);
    for part in [
        "You play thrower.",
        "Thrower: Keep the die?",
        "k keep 6.25 r roll again 7.75",
        "Enter takes roll again",
    ] {
        assert!(squeezed(&shown).contains(part), "{part}: {shown}");
    }
    assert_eq!((&fight["outcome"], taken(&fight)), (&json!({"score": 7}), vec!["keep", "roll again"]));
    assert_near(&fight["choices"][0]["options"][1]["worth"], 7.75);
    assert_near(&fight["choices"][0]["cost"], 1.5);
    assert_near(&fight["choices"][1]["cost"], 0.0);
    assert_near(&fight["choice_costs"]["thrower"], 1.5);

    let report = squeezed(&folder().run_with_input("resolve again.rhai --ask", answers).output);
    assert!(
        report.contains("You made 2 choices for thrower. 1 of them cost 1.50, in the mean score."),
        "{report}"
    );
    assert!(
        report.contains("1 keep roll again 1.50 Choice 1: Keep the die?") && !report.contains("2 roll again"),
        "{report}"
    );
}

#[test]
fn a_number_names_its_option_and_a_slip_is_asked_again() {
    for (answer, dice) in [("1", "1"), ("2", "2"), ("a", "2"), ("B", "1"), ("", "2"), ("3\nc\n1", "1")] {
        let (fight, shown) = play(&folder(), "dice.rhai --side thrower", &format!("{answer}\n"));
        assert_eq!(taken(&fight), [dice], "{answer}");
        assert_eq!(shown.contains("Type a name, or a or b"), answer.contains('3'), "{shown}");
        assert_eq!(shown.contains("It cost 55.56 points"), dice == "1", "{shown}");
        assert!(!shown.contains("Roll 2d6"), "{shown}");
    }
}

#[test]
fn a_secret_choice_shows_the_mix_and_either_side_or_both_can_be_played() {
    let folder = folder();
    let (_, shown) = play(&folder, "hide.rhai --ask", "barn\n\n");
    let shown = squeezed(&shown);
    assert!(shown.contains("You play seeker. To play another side, give --side hider."), "{shown}");
    assert!(shown.contains("b barn 33.33% 33% w wood 33.33% 67%"), "{shown}");

    let (fight, _) = play(&folder, "hide.rhai --ask --set aims.seeker=first", "wood\n\n");
    assert_eq!(fight["choices"][0]["side"], "hider");
    for (answers, winner) in [("barn\nbarn\n", "seeker"), ("barn\nwood\n", "hider")] {
        let (fight, _) = play(&folder, "hide.rhai --side seeker --side HIDER", answers);
        assert_eq!(fight["outcome"]["winner"], winner);
        assert_eq!(fight["choice_costs"], json!({"seeker": 0.0, "hider": 0.0}));
    }
}

#[test]
fn enter_at_every_choice_gives_the_games_own_fight() {
    let folder = folder();
    for (script, side) in [("again.rhai", "thrower"), ("hide.rhai", "hider")] {
        for seed in 1..=6 {
            let (fight, _) = play(&folder, &format!("{script} --seed {seed} --side {side}"), "\n\n");
            assert_eq!(fight["outcome"], folder.json(&format!("resolve {script} --seed {seed}"))["outcome"]);
        }
    }
}

#[test]
fn the_command_to_see_it_again_replays_the_choices() {
    let folder = folder();
    folder.write("lists.rhai", dice_script("red army", "[\"1, 1\", \"-1, 0\", \"it's\", \"-1\"]"));
    let runs = [
        ("again.rhai --ask", "6\nr\n\n\nk\n"),
        ("again.rhai --side thrower", "\nr\n"),
        ("hide.rhai --side hider", "\n"),
        ("hide.rhai --side hider --side seeker", "w\nb\n"),
        ("lists.rhai --side red_army", "b\n"),
        ("lists.rhai --side red_army", "it\n"),
        ("lists.rhai --side red_army", "-1\n"),
    ];
    for (flags, answers) in runs {
        let (fight, shown) = play(&folder, flags, answers);
        let (_, command) = shown.split_once("To see it again:\n  sandtable ").unwrap();
        assert_eq!(folder.json(command.trim()), fight, "{command}");
    }
}

#[test]
fn undo_takes_a_choice_back() {
    let (fight, _) =
        play(&folder(), "again.rhai --side thrower --step --dice 2,3,4", "\nkeep\nu\n\nroll\n\nkeep\n");
    assert_eq!((&fight["outcome"], taken(&fight)), (&json!({"score": 7}), vec!["roll again", "keep"]));
    assert_near(&fight["choice_costs"]["thrower"], 0.0);
}

#[test]
fn quitting_writes_nothing_and_says_how_to_go_on() {
    let folder = folder();
    let quit = folder.run_with_input("resolve again.rhai --ask -o fight.json", "2\nk\n3\nq\n");
    assert!(quit.errors.contains("and --side thrower --choose keep --ask --dice 2,3"), "{}", quit.errors);
    assert!(!folder.path("fight.json").exists());
    let (fight, _) = play(&folder, "again.rhai --side thrower --choose keep --ask --dice 2,3", "k\n");
    assert_eq!(fight["outcome"]["score"], 5);

    folder.write("quit.rhai", dice_script("thrower", "[\"counter\", \"quit\"]"));
    for (answer, option) in [("c\n", "counter"), ("quit\n", "quit")] {
        assert_eq!(taken(&play(&folder, "quit.rhai --side thrower", answer).0), [option]);
    }
}

#[test]
fn choices_that_do_not_fit_the_fight_are_refused() {
    let refusals = [
        ("again.rhai --choose keep,kepe", "did you mean `keep`"),
        ("again.rhai --choose keep,keep,keep", "1 choice left over"),
        ("again.rhai --side throwr", "did you mean `thrower`"),
        ("again.rhai --side thrower --short", "--short does nothing"),
        ("again.rhai --side thrower --format json", "the input ended before the choice"),
        ("risk --choose keep", "no side is asked to choose"),
        ("battle --side attackers", "no side is asked to choose"),
    ];
    for (flags, cause) in refusals {
        folder().assert_refused(&format!("resolve {flags}"), cause);
    }
}

#[test]
fn a_game_that_asks_no_choice_says_nothing_of_them() {
    for game in ["risk", "convoy", "reinforcement"] {
        let (fight, shown) = play(&folder(), &format!("{game} --ask --seed 1"), &"\n".repeat(500));
        assert!(
            fight.get("choices").is_none() && !shown.contains("You play") && !shown.contains("choice"),
            "{shown}"
        );
    }
}

#[test]
fn with_the_best_sharing_the_player_shares_a_boats_attack_points() {
    let folder = folder();
    let flags = "wolfpack --set best_sharing=true --seed 1 --side boats";
    let (fight, shown) = play(&folder, flags, &format!("b\n{}", "\n".repeat(50)));
    let first = &fight["choices"][0];
    assert!(first["question"].as_str().unwrap().contains("attack points"), "{first}");
    assert_eq!(first["taken"], first["options"][1]["name"]);
    let (_, command) = shown.split_once("To see it again:\n  sandtable ").unwrap();
    assert_eq!(folder.json(command.trim()), fight, "{command}");
}

#[test]
fn options_and_questions_stay_text_in_every_format() {
    let folder = folder();
    folder.write("marks.rhai", dice_script("thrower", "[\"<b>two</b>\", \"*one* | \\x1b[2J\"]"));
    let shown = folder.run_with_input("resolve marks.rhai --side thrower -o a.html -o a.md", "b\n").errors;
    let (html, markdown) = (folder.read("a.html"), folder.read("a.md"));
    assert!(
        shown.contains("\\u{1b}[2J") && ![&shown, &html, &markdown].iter().any(|text| text.contains('\x1b'))
    );
    assert!(
        html.contains("55.56 points") && html.contains("&lt;b&gt;two") && !html.contains("<dice>"),
        "{html}"
    );
    let row = markdown.lines().find(|line| line.starts_with('|') && line.contains("55.56 points")).unwrap();
    assert!(row.contains(r"\*one\* \|") && !row.contains("<b>"), "{row}");
}
