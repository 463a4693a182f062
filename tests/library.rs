//! The library, used as another program uses it.

use std::panic::{RefUnwindSafe, UnwindSafe};

use sandtable::{
    BoatFate, Booklet, Comparison, DiceTables, Face, FaceSet, Fight, Game, Goal, Map, Metric, Odds, Outcome,
    Pool, Reading, Rerolls, Scenario, Search, Table, TrialColumns,
};

/// One volley of so many d6, each of which hits on a 5 or a 6. It routs the enemy if two or more hit.
struct Volley(u32);

impl Game for Volley {
    type State = Option<u32>;

    fn title(&self) -> String {
        "Volley".to_owned()
    }

    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::number("hits"), Metric::words("enemy", &["holds", "routs"])]
    }

    fn start(&self, _: &mut Table) -> Option<u32> {
        None
    }

    fn one_round(&self, hits: &mut Option<u32>, table: &mut Table) {
        *hits = Some(table.hits(self.0, 6, 5..=6, "the volley"));
    }

    fn is_over(&self, hits: &Option<u32>) -> bool {
        hits.is_some()
    }

    fn outcome(&self, hits: &Option<u32>) -> Vec<i64> {
        let hits = hits.unwrap();
        vec![hits.into(), (hits >= 2).into()]
    }
}

/// Two attack dice that re-roll one miss, and a hand of two cards.
struct Skirmish(Pool);

impl Game for Skirmish {
    type State = Vec<i64>;

    fn title(&self) -> String {
        "Skirmish".to_owned()
    }

    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::number("hits"), Metric::number("aces")]
    }

    fn start(&self, _: &mut Table) -> Vec<i64> {
        Vec::new()
    }

    fn one_round(&self, result: &mut Vec<i64>, table: &mut Table) {
        *result = table.throw(&self.0, &Reading::Hits, "attack");
        result.push(table.deal(&[("ace", 1), ("two", 3)], 2, "tactics")[0].into());
    }

    fn is_over(&self, result: &Vec<i64>) -> bool {
        !result.is_empty()
    }

    fn outcome(&self, result: &Vec<i64>) -> Vec<i64> {
        result.clone()
    }
}

#[test]
fn a_game_throws_any_pool_and_deals_cards() -> Result<(), sandtable::Error> {
    let dice = Pool::custom(vec![Face::Symbols(vec!["hit".into()]), Face::Symbols(Vec::new())])?.times(2)?;
    let attack = dice.with_target(FaceSet::symbol("hit"))?.reroll_misses(Rerolls::UpTo(1))?;
    let skirmish = Scenario::of(Skirmish(attack))?;
    let odds = skirmish.solve()?.unwrap();
    assert!((odds.metric("hits").unwrap().mean() - 1.375).abs() < 1e-14);
    assert!((odds.metric("aces").unwrap().mean() - 0.5).abs() < 1e-14);
    assert!(skirmish.resolve(1, 1)?.log().contains("Attack: 2d2 with symbols needing hit rolls"));

    let Err(error) = Scenario::of(Skirmish(dice))?.solve() else { panic!("the dice need a target") };
    assert!(error.to_string().contains("no target"));
    Ok(())
}

fn volley(dice: u32) -> Scenario {
    Scenario::of(Volley(dice)).unwrap()
}

fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-12, "{actual} is not {expected}");
}

#[test]
fn joint_odds_answer_questions_about_two_metrics() {
    let odds = volley(3).solve_joint().unwrap().unwrap();
    let routs = |end: Outcome| end.word("enemy") == Some("routs");
    // Of 27 equal ways, 6 give two hits and 1 gives three.
    assert_close(odds.chance(routs).value, 7.0 / 27.0);
    assert_close(odds.chance_given(|end| end.number("hits") == Some(3), routs).unwrap().value, 1.0 / 7.0);
    assert_eq!(odds.chance_given(routs, |end| end.number("hits") == Some(4)), None);
    assert_eq!((odds.outcomes().count(), odds.trials_kept()), (4, None));

    let sampled = volley(3).sample_joint(1, 5000).unwrap();
    assert_eq!(sampled.trials_kept(), Some(5000));
    assert_eq!(
        Some(sampled.chance(routs).value),
        volley(3).sample(1, 5000).unwrap().chance("enemy", "routs")
    );
}

#[test]
fn the_boats_own_results_add_up_to_the_packs() {
    let pack = Scenario::bundled("wolfpack").unwrap().with("general_asw", "3").unwrap();
    for rules in ["standard", "silent-war"] {
        let scenario = pack.clone().with("rules", rules).unwrap();
        for trial in 1..=100 {
            let fight = scenario.resolve(1, trial).unwrap();
            let boats = fight.boats();
            let with_fate =
                |fates: &[BoatFate]| boats.iter().filter(|boat| fates.contains(&boat.fate())).count();
            let totals = [
                ("tons", boats.iter().map(|boat| boat.tons()).sum()),
                ("ships_sunk", boats.iter().map(|boat| boat.ships_sunk()).sum()),
                ("boats_spotted", boats.iter().filter(|boat| boat.is_spotted()).count() as i64),
                ("boats_promoted", boats.iter().filter(|boat| boat.is_promoted()).count() as i64),
                ("boats_damaged", with_fate(&[BoatFate::Damaged, BoatFate::Returning]) as i64),
                ("boats_rtb", with_fate(&[BoatFate::Returning]) as i64),
                ("boats_sunk", with_fate(&[BoatFate::Sunk]) as i64),
            ];
            for (metric, total) in totals {
                assert_eq!(fight.number(metric), Some(total), "{metric} in trial {trial}");
            }
        }
    }
    let short = pack.resolve(1, 1).unwrap().without_log();
    assert_eq!((short.boats()[0].name(), short.log().as_str()), ("U-124", ""));
    assert!(volley(1).resolve(1, 1).unwrap().boats().is_empty());
}

#[test]
fn a_comparison_gives_each_difference_from_the_first_scenario() {
    let comparison = Comparison::of(&[("two", &volley(2)), ("three", &volley(3))], 1, 10).unwrap();
    assert_close(comparison.mean_difference(1, "hits").unwrap().value, 1.0 / 3.0);
    assert_close(comparison.chance_difference(1, "enemy", "routs").unwrap().value, 7.0 / 27.0 - 1.0 / 9.0);
    assert_eq!(comparison.mean_difference(0, "hits").unwrap().value, 0.0);
    assert_eq!(comparison.odds(1), volley(3).solve().unwrap());
    assert_eq!([comparison.mean_difference(2, "hits"), comparison.mean_difference(1, "enemy")], [None; 2]);
}

#[test]
fn a_game_in_rust_gets_tables_whose_every_roll_can_be_read() {
    let cases = [("2", &volley(2)), ("4", &volley(4))];
    let tables = Booklet::of_cases("guns", &cases).unwrap().layout("crt").unwrap().dice("d66").unwrap();
    let tables = tables.metrics(&["hits", "enemy"]).make(1, 10).unwrap();
    let tables = DiceTables::from_json(&tables.render("json").unwrap()).unwrap();

    // Two guns' chances are ninths, which 36 rolls hold exactly.
    let case = tables.case(&[("guns", "2")]).unwrap();
    assert_close(case.accuracy().distance, 0.0);
    let mut rolls_by_hits = [0; 3];
    for roll in (1..=6).flat_map(|tens| (1..=6).map(move |units| 10 * tens + units)) {
        let roll = case.read(&[roll]).unwrap();
        let hits = roll.outcome().number("hits").unwrap();
        assert_eq!(roll.outcome().word("enemy") == Some("routs"), hits == 2);
        rolls_by_hits[hits as usize] += 1;
    }
    assert_eq!(rolls_by_hits, [16, 16, 4]);
    assert!(case.render("foundry").unwrap().contains("results"));
    assert_eq!(Booklet::of(&volley(1)).make(1, 10).unwrap().cases().count(), 1);
}

#[test]
fn reading_a_random_rolls_dice_gives_the_same_outcome_in_every_layout() {
    let loners = Booklet::of(&Scenario::bundled("loners").unwrap());
    for layout in ["classic", "percentile", "crt"] {
        let tables = loners.clone().layout(layout).unwrap().make(1, 2000).unwrap();
        let case = tables.case(&[]).unwrap();
        for seed in 0..300 {
            let roll = case.roll(seed);
            assert_eq!(
                case.read(&roll.dice()).unwrap().render("json").unwrap(),
                roll.render("json").unwrap()
            );
        }
    }
}

#[test]
fn a_later_axis_replaces_an_earlier_one_and_a_scenario_is_never_taken_for_a_booklet() {
    let script = r#"let sections = input("sections", 1, 1..=9, "How many");
        metric("men", "Men");
        fn start() { 10 * sections }
        fn one_round(men) { men }
        fn is_over(men) { true }
        fn outcome(men) { #{ men: men } }"#;
    let booklet = Booklet::of(&Scenario::script(script).unwrap().with("sections", "3").unwrap());
    let men = |booklet: &Booklet| {
        let tables = booklet.make(1, 10).unwrap();
        tables.cases().map(|case| case.roll(1).outcome().number("men").unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(men(&booklet), [30]);
    assert_eq!(men(&booklet.vary("sections", "1..9").unwrap().vary("Sections", "4,5").unwrap()), [40, 50]);
}

#[test]
fn trials_are_read_by_the_chosen_columns_into_the_chosen_layout() {
    let csv = "run,guards,loot\na,1,3.9\nb,1,4.1\nc,2,0\n";
    let columns = TrialColumns::default().axis("guards").ignore("run").rounded();
    let booklet = Booklet::of_trials("raids.csv", csv.as_bytes(), &columns).unwrap();
    let tables = booklet.layout("percentile").unwrap().make(0, 0).unwrap();
    let roll = tables.case(&[("guards", "1")]).unwrap().read(&[99]).unwrap();
    assert_eq!((roll.outcome().number("loot"), roll.outcome().word("run")), (Some(4), None));
}

#[test]
fn a_tally_is_read_by_its_weight() {
    let csv = "result,count,n\n1R,3,90\n2,4,10\n";
    let columns = TrialColumns::default().weight("n").words("result").result("count");
    let booklet = Booklet::of_trials("tally.csv", csv.as_bytes(), &columns).unwrap();
    let tables = booklet.layout("percentile").unwrap().make(0, 0).unwrap();
    for (die, word, count) in [(89, "1R", 3), (90, "2", 4)] {
        let roll = tables.case(&[]).unwrap().read(&[die]).unwrap();
        assert_eq!(
            (roll.outcome().word("result"), roll.outcome().number("count")),
            (Some(word), Some(count))
        );
    }
}

#[test]
fn bad_input_is_an_error_that_names_its_cause_and_no_flag() {
    let convoy = Scenario::bundled("convoy").unwrap();
    let booklet = || Booklet::of(&convoy);
    let tables = booklet().vary("skipper", "0,1").unwrap().make(1, 200).unwrap();
    let case = tables.cases().next().unwrap();
    let map = Map::read("isles.map", include_bytes!("fixtures/isles.map").to_vec()).unwrap();
    let search = |key, goal| Search::run(&convoy, key, None, goal, 1, 10).err();
    let fought = map.battle(&["1:0"], &["3:0"]).unwrap().resolve(1, 1).unwrap();
    let after = Map::read("after.map", map.with_result(&fought).unwrap()).unwrap();
    for (error, cause) in [
        (Scenario::bundled("convoi").err(), "`convoy`"),
        (Scenario::parse("").err(), "empty"),
        (Scenario::parse("game = 'convoy'").err(), "`target` is missing"),
        (Scenario::bundled("convoy-booklet").err(), "booklet"),
        (Scenario::script("let x = 1;").err(), "fn start"),
        (Scenario::script("loop {}").err(), "never ends"),
        (convoy.with("boats", "3").err(), "boats"),
        (convoy.sample(1, 10).unwrap().render("pdf").err(), "no format `pdf`"),
        (Comparison::of(&[], 1, 10).err(), "to compare"),
        (Comparison::of(&[("a", &convoy), ("b", &volley(1))], 1, 10).err(), "different metrics"),
        (Comparison::varying(&volley(1), "guns", "1,2", 1, 10).err(), "no keys"),
        (search("skipper", Goal::mean("boats_sunk=0")), "how likely"),
        (search("skipper", Goal::chance("tons>=9", 80.0)), "cannot be 80"),
        (search("skiper", Goal::mean("tons>=9")), "`skipper`"),
        (booklet().layout("clasic").err(), "`classic`"),
        (booklet().with("skipper", "7").unwrap().make(1, 10).err(), "`skipper` cannot be"),
        (booklet().make(1, 0).err(), "at least one trial"),
        (Booklet::of_cases("guns", &[]).err(), "no case"),
        (Booklet::of_cases("guns", &[("1", &volley(1)), ("1", &volley(2))]).err(), "two cases"),
        (Booklet::of(&volley(1)).vary("guns", "1,2").unwrap().make(1, 10).err(), "cannot be changed"),
        (tables.case(&[]).err(), "which skipper"),
        (tables.render("foundry").err(), "one case"),
        (case.render("html").err(), "whole tables"),
        (case.read(&[3]).err(), "another throw"),
        (case.read(&[3, 77]).err(), "77"),
        (DiceTables::from_json("{}").err(), "not Sandtable tables"),
        (Booklet::of_trials("a.csv", "hits\n1.5\n".as_bytes(), &TrialColumns::default()).err(), "1.5"),
        (Map::read("a.map", b"hello".to_vec()).err(), "a.map"),
        (map.battle(&["nobody"], &["3:0"]).err(), "no regiment"),
        (after.with_result(&fought).err(), "other units"),
        (map.with_result(&convoy.resolve(1, 1).unwrap()).err(), "only a battle"),
        (map.with_result(&Scenario::bundled("battle").unwrap().resolve(1, 1).unwrap()).err(), "attacker"),
    ] {
        let message = error.unwrap_or_else(|| panic!("no error for {cause}")).to_string();
        assert!(message.contains(cause), "{cause}: {message}");
        assert!(!message.contains("--") && !message.contains("`sandtable"), "{message}");
    }
}

/// A script that recurses as deeply as it may, through blocks that nest as deeply as they may.
fn deepest_script(calls: u32) -> String {
    const BLOCKS: usize = 13;
    let call = format!("{}dive(n - 1){}", "if n > 0 { ".repeat(BLOCKS), " } else { 0 }".repeat(BLOCKS));
    format!(
        r#"metric("depth", "Depth");
        let nested = [];
        for i in 0..600 {{ nested = [nested]; }}
        fn dive(n) {{ {call} }}
        fn start() {{ #{{ depth: dive({calls}), over: false }} }}
        fn one_round(fight) {{ fight.depth = dive({calls}) + roll(d2); fight.over = true; fight }}
        fn is_over(fight) {{ fight.over }}
        fn outcome(fight) {{ #{{ depth: fight.depth }} }}"#
    )
}

#[test]
fn the_deepest_input_is_safe_on_a_small_thread() {
    // A quarter of the stack that Rust gives a new thread.
    const STACK_BYTES: usize = 512 << 10;
    let work = || {
        let deep = Scenario::script(&deepest_script(20)).unwrap();
        assert!(deep.resolve(1, 1).unwrap().number("depth").is_some());
        assert!(deep.sample(1, 50).unwrap().metric("depth").is_some());
        deep.solve().unwrap();

        let too_deep = Scenario::script(&deepest_script(1000)).unwrap();
        assert!(too_deep.resolve(1, 1).is_err() && too_deep.sample(1, 50).is_err());
        assert!(Scenario::script(&"(".repeat(50_000)).is_err());
    };
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).num_threads(2).build().unwrap();
    pool.install(work);

    // Rust's usual stack is enough for keys that nest as deeply as the parsers allow.
    let nested_keys = || {
        for depth in [70, 500, 100_000] {
            let nested = format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
            assert!(Scenario::parse(&format!("game = 'convoy'\nboats = {nested}")).is_err());
            assert!(Scenario::parse(&format!("{{\"game\": \"convoy\", \"boats\": {nested}}}")).is_err());
            assert!(Scenario::parse(&format!("game = 'convoy'\n{}a = 1", "a.".repeat(depth))).is_err());
        }
        let tables_of_dotted_keys =
            format!("{}1{}", format!("{{ {}a = ", "a.".repeat(70)).repeat(70), "}".repeat(70));
        assert!(Scenario::parse(&format!("boats = {tables_of_dotted_keys}")).is_err());
    };
    std::thread::spawn(nested_keys).join().unwrap();
}

#[test]
fn results_can_cross_threads() {
    fn shareable<T: Send + Sync>() {}
    fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}
    shareable::<(Scenario, Fight, Odds, Comparison, Search, Booklet, DiceTables, Map, sandtable::Error)>();
    unwind_safe::<(Fight, Odds)>();

    let fight = volley(6).resolve(1, 1).unwrap();
    let hits = fight.number("hits");
    assert_eq!(std::thread::spawn(move || fight.number("hits")).join().unwrap(), hits);
}

#[test]
fn odds_and_comparisons_render_as_spreadsheets_and_a_fight_does_not() {
    let call = sandtable::Scenario::bundled("reinforcement").unwrap();
    let odds = call.solve().unwrap().unwrap();
    let arrives = format!("result,arrived,{},0\n", odds.chance("result", "arrived").unwrap());
    assert!(odds.render("csv").unwrap().contains(&arrives));

    let comparison = sandtable::Comparison::varying(&call, "tactics", "0,2", 1, 10).unwrap();
    assert!(comparison.render("csv").unwrap().contains("\ntactics=2,result,chance,arrived,"));
    assert!(call.resolve(1, 1).unwrap().render("csv").is_err());
}

/// A d6 is rolled each round. A 1 jams the gun for ever, and a 5 or 6 is a hit of that strength.
struct Jamming;

impl Game for Jamming {
    type State = i64;

    fn title(&self) -> String {
        "Jamming".to_owned()
    }

    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::number("strength")]
    }

    fn start(&self, _: &mut Table) -> i64 {
        0
    }

    fn one_round(&self, face: &mut i64, table: &mut Table) {
        if *face != 1 {
            *face = table.roll(1, 6, "the gun").into();
        }
    }

    fn is_over(&self, face: &i64) -> bool {
        *face >= 5
    }

    fn outcome(&self, face: &i64) -> Vec<i64> {
        vec![*face]
    }
}

#[test]
fn a_game_in_rust_may_never_end_and_has_conditional_odds() {
    let game = Scenario::of(Jamming).unwrap();
    let exact = game.solve().unwrap().unwrap();
    assert_close(exact.endless().value, 1.0 / 3.0);
    assert_close(exact.mean_rounds().unwrap(), 2.0);
    assert_close(exact.metric("strength").unwrap().at_least(6).value, 0.5);
    assert_close(game.solve_joint().unwrap().unwrap().endless().value, 1.0 / 3.0);
    assert_close(game.solve_given(&["strength=6"]).unwrap().unwrap().condition_chance().value, 0.5);

    let (sampled, joint) = (game.sample(1, 200).unwrap(), game.sample_joint(1, 200).unwrap());
    assert!((sampled.endless().value - 1.0 / 3.0).abs() < 2.0 * sampled.endless().margin);
    assert_eq!((joint.endless(), joint.trials_kept()), (sampled.endless(), sampled.trials_counted()));
    let strong = game.sample_given(&["strength>5"], 1, 200).unwrap();
    assert_close(strong.metric("strength").unwrap().mean(), 6.0);
}
