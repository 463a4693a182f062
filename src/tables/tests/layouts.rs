use std::collections::BTreeMap;

use super::*;
use crate::dice::{ScriptedDice, Seed};
use crate::game::Metric;
use crate::input::argument;
use crate::odds::Distribution;

fn made(booklet: &str, trials: u64) -> Result<Tables> {
    let mut booklet = Booklet::read(&toml(booklet), &NoFiles)?;
    booklet.restyle(&TableStyle::default(), &[])?;
    Plan::new(&booklet, &NoFiles)?.compile(SAMPLER, trials)
}

fn scenario(name: &str, entry: TableCase) -> crate::scenario::Scenario {
    let mut draft = Draft::open(name, None, &NoFiles).unwrap();
    let at = entry.at().map(|(axis, value)| format!("{axis}={value}")).join(" ");
    settings(&at).iter().for_each(|setting| draft.set(setting, &NoFiles).unwrap());
    draft.build(&NoFiles).unwrap()
}

/// Every fall of the single dice, as a player would type it.
fn falls(dice: TableDice) -> Vec<Vec<String>> {
    let each = |count, faces: std::ops::RangeInclusive<u32>| {
        (0..count).map(move |_| faces.clone()).multi_cartesian_product()
    };
    match dice {
        TableDice::D10 => (0..10).map(|face| vec![face.to_string()]).collect(),
        TableDice::D100 => each(2, 0..=9).map(|faces| faces.iter().map(u32::to_string).collect()).collect(),
        TableDice::D66 => each(2, 1..=6).map(|faces| vec![faces.iter().join("")]).collect(),
        TableDice::Total { count, sides } => {
            each(count, 1..=sides).map(|faces| vec![faces.iter().join("+")]).collect()
        }
    }
}

/// The chance of each outcome, by typing every fall in.
fn by_hand(tables: &Tables, entry: TableCase) -> BTreeMap<Vec<i64>, f64> {
    let falls = falls(tables.dice);
    let seconds = if tables.layout == Layout::Crt { vec![Vec::new()] } else { falls.clone() };
    let mut chances = BTreeMap::new();
    for (first, second) in falls.iter().cartesian_product(&seconds) {
        let typed = first.iter().chain(second).map(|face| argument("", "die", face)).collect_vec();
        let roll = tables.roll(&typed, &mut Seed::new(1).trial(1)).unwrap();
        *chances.entry(entry.reader().outcome(roll)).or_default() +=
            1.0 / (falls.len() * seconds.len()) as f64;
    }
    chances
}

fn check_errors(name: &str, tables: &Tables, trials: u64) {
    assert_eq!(
        Tables::from_json(Source::new("saved", serde_json::to_string(tables).unwrap())).unwrap(),
        *tables
    );
    for entry in tables.entries() {
        let (odds, rolled) = (
            SAMPLER.best(&*scenario(name, entry).game, SampleSize::Trials(trials)).unwrap(),
            by_hand(tables, entry),
        );
        let (error, mut worst) = (&entry.variant.error, 0.0_f64);
        for (place, metric) in entry.page.metrics.iter().enumerate() {
            let truth: &Distribution = &odds.metrics.iter().find(|one| one.0.name == metric.name).unwrap().1;
            let gap = |holds: &dyn Fn(i64) -> bool| {
                (rolled.iter().filter(|one| holds(one.0[place])).map(|one| one.1).sum::<f64>()
                    - truth.chance(holds).value)
                    .abs()
            };
            if metric.role.is_effect() || !metric.is_number() {
                worst = (0..=10).map(|value| gap(&|other| other == value)).fold(worst, f64::max);
            }
            if metric == entry.page.result() && metric.is_number() {
                let bias = rolled.iter().map(|one| one.0[place] as f64 * one.1).sum::<f64>()
                    / truth.mean().value
                    - 1.0;
                let distance: f64 = (0..300).map(|most| gap(&|value| value <= most)).sum();
                assert!(
                    (bias - error.bias).abs() < 1e-5 && (distance - error.distance).abs() < 1e-5,
                    "{}",
                    tables.dice
                );
                assert!(bias.abs() <= tables.layout.tolerance(), "{} {}: {bias}", tables.layout, tables.dice);
            }
        }
        assert!((worst - error.chance).abs() < 1e-5, "{} {}", tables.layout, tables.dice);
    }
}

#[test]
fn the_printed_errors_are_those_of_typing_in_every_fall_of_the_dice() {
    let dice =
        ["d6", "2d6", "d10", "d20", "d66"].into_iter().flat_map(|dice| [("classic", dice), ("crt", dice)]);
    for (layout, dice) in dice.chain([("percentile", "d100"), ("crt", "3d6")]) {
        for (name, vary) in [
            ("convoy", "vary.skipper = [1, 2]; modifier = 'skipper'"),
            ("siege", "vary.ratio = ['1:1', '2:1']; columns = 'ratio'"),
            ("reinforcement", "vary.tactics = 2"),
        ] {
            check_errors(
                name,
                &made(&format!("scenario = '{name}'; layout = '{layout}'; dice = '{dice}'; {vary}"), 2000)
                    .unwrap(),
                2000,
            );
        }
    }
    check_errors("convoy", &made("scenario = 'convoy'; dice = '3d6'", 2000).unwrap(), 2000);
}

#[test]
fn every_percentile_cell_really_occurred_and_every_mean_is_as_near_as_it_can_be() {
    let tables = made(
        "scenario = 'convoy'; layout = 'percentile'; vary = { pack = [1, 4], skipper = [0, 2] }",
        20_000,
    )
    .unwrap();
    for entry in tables.entries() {
        let trials = scenario("convoy", entry).game.run(Seed::new(1), 1..20_001).unwrap();
        for line in entry.variant.column.iter().chain(&entry.variant.follow_up) {
            assert!(trials.rows().any(|row| row == line.value), "{:?}", line.value);
        }
        assert!(entry.variant.column.windows(2).all(|pair| pair[0].value < pair[1].value));
        for (name, means) in &entry.variant.error.means {
            assert!(
                (means.table - means.source).abs() <= (0.01 * means.source).max(0.005) + 1e-6,
                "{name}: {means:?}"
            );
        }
    }
}

#[test]
fn a_result_under_one_percent_comes_by_a_follow_up_roll() {
    let tables =
        made("scenario = 'reinforcement'; layout = 'percentile'; vary.administration = 0", 1).unwrap();
    let entry = tables.entries().next().unwrap();
    let failed: f64 = by_hand(&tables, entry).iter().filter(|one| one.0[0] == 3).map(|one| one.1).sum();
    assert!((failed - 1.0 / 1296.0).abs() < 5e-5, "{failed}");
    let roll = tables
        .roll(&[], &mut ScriptedDice::new("the table=0; the table=0; the table=0; the table=7"))
        .unwrap();
    assert_eq!(
        (roll, entry.reader().outcome(roll)[0], entry.variant.error.trials),
        (TableRoll { first: 0, second: 7 }, 3, 0)
    );
}

#[test]
fn dice_are_read_in_their_usual_notations() {
    let [two, three, sixty_six] = ["2D6", "3 d6", "d66"].map(|text| TableDice::parse(text).unwrap());
    assert_eq!(
        (two.ways(), three.ways()[7], three.highest()),
        (vec![1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], 27, 18)
    );
    assert_eq!([5, 6, 35, 36].map(|face| sixty_six.number(face)), [16, 21, 66, 71]);
    assert_eq!(
        ["1d10", "d%", "d1", "0d6", "5d6", "4d20", "d6+1", ""].map(TableDice::parse)[..],
        [&[Some(TableDice::D10), Some(TableDice::D100)][..], &[None; 6]].concat()
    );
}

#[test]
fn a_combat_results_table_scales_the_attackers_to_each_of_its_odds() {
    let tables = made("scenario = 'battle'; layout = 'crt'", 500).unwrap();
    let columns = tables.entries().map(|entry| entry.variant.at["ratio"].as_str()).join(" ");
    assert_eq!(columns, "1:3 1:2 2:3 1:1 3:2 2:1 3:1 4:1 5:1");
    assert!(tables.pages[0].notes[0].contains("in the proportions of 2,600 infantry, 800 archers"));
    // The defenders come to 4,300 and the attackers to 4,540, so each of their stacks grows by 8,600 / 4,540.
    let doubled = scenario("battle", tables.find(&settings("ratio=2:1")).unwrap());
    assert!(doubled.summary().starts_with("Red Host (7,330 strong)"), "{}", doubled.summary());
}

#[test]
fn a_budget_gets_the_smallest_table_within_it_or_says_what_can_be_had() {
    let made = |keys: &str| {
        made(&format!("scenario = 'convoy'; modifier = 'skipper'; vary.skipper = '0..2'; {keys}"), 3000)
    };
    let chosen = made("budget = { distance = 0.7, chance = '1%' }").unwrap();
    assert!(
        chosen
            .entries()
            .all(|entry| entry.variant.error.distance <= 0.7 && entry.variant.error.chance <= 0.01)
    );
    for (layout, dice) in ["classic", "crt"].into_iter().cartesian_product(TableDice::USUAL) {
        let other = made(&format!("budget = 'distance=0.7,chance=1%'; layout = '{layout}'; dice = '{dice}'"));
        assert!(other.is_err() || other.is_ok_and(|other| other.size() >= chosen.size()));
    }
    assert!(made("budget.distance = 5").unwrap().size() < chosen.size());
    assert!(
        made("budget.distance = 0")
            .unwrap_err()
            .to_string()
            .contains("the finest, percentile on d100, needs distance=0.")
    );
    assert!(made("budget.bias = 3").unwrap_err().to_string().contains("use a percentage"));
}

#[test]
fn rows_that_the_dice_cannot_tell_apart_are_printed_once_and_keep_their_own_errors() {
    let tables = made("scenario = 'reinforcement'; layout = 'crt'; dice = 'd6'; rows = 'scenario_chance'; vary.scenario_chance = [30, 31, 100]; metrics = 'result'", 1).unwrap();
    assert_eq!(tables.pages[0].bands().iter().map(|band| band.names().count()).collect_vec(), [2, 1]);
    check_errors("reinforcement", &tables, 1);
}

#[test]
fn large_and_negative_values_get_round_cells_with_the_mean_kept() {
    let outcomes = (0..1000).map(|step: i64| (vec![step * step * 1000 - 100_000_000], 0.001)).collect_vec();
    let truth = SourceOdds {
        trials: 0,
        distributions: vec![Distribution::exact(outcomes.iter().map(|one| (one.0[0], one.1)))],
        outcomes,
    };
    let mut outline = Outline::new(
        String::new(),
        vec![Metric::number("gold", "gold", "Gold", crate::game::MetricRole::Result)],
        vec![Arrangement::default()],
    );
    outline.add(CaseDescription::default());
    for dice in TableDice::USUAL {
        let tables =
            compile(&outline, &TableStyle { dice: Some(dice), ..TableStyle::default() }, None, |_, _| {
                Ok(truth.clone())
            })
            .unwrap();
        let row = &tables.pages[0].rows[0];
        assert!(row.cells["gold"][0] < 0 && row.cells["gold"].iter().all(|cell| cell % 1_000_000 == 0));
        assert!(row.variants[0].error.bias.abs() <= 0.03);
    }
}

#[test]
fn a_column_with_a_gap_or_a_short_outcome_is_refused() {
    let tables = made("scenario = 'battle'; layout = 'crt'", 100).unwrap();
    let damages: [fn(&mut Variant); 3] =
        [|one| _ = one.column.pop(), |one| _ = one.column[0].value.pop(), |one| one.column[0].to = 99];
    for damage in damages {
        let mut tables = tables.clone();
        damage(&mut tables.pages[0].rows[0].variants[0]);
        assert!(
            Tables::from_json(Source::new("saved", serde_json::to_string(&tables).unwrap()))
                .unwrap_err()
                .to_string()
                .contains("is damaged")
        );
    }
}
