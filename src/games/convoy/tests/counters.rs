//! Each war period's cups, counters and markers.

use std::collections::BTreeMap;

use super::*;
use crate::games::convoy::numbers::{CounterRole, Period};

fn period(number: usize) -> Period {
    set_up(&format!("war_period = {number}"), "").unwrap().numbers.period
}

/// For each war period: the loner, outer, inner and center cup.
const CUPS: &str = "
    blank              |  2  1  1  1 |  2  1  1  1 |  2  1  1  1 |  2  1  1  1 |  2  1  1  1
    aircraft           |  1  0  1  0 |  1  0  1  0 |  1  1  1  1 |  1  1  1  1 |  1  2  1  1
    fleet carrier      |  1  0  0  0 |  0  0  0  0 |  0  0  0  0 |  0  0  0  0 |  0  0  0  0
    capital ship A     |  0  0  0  1 |  0  0  1  0 |  0  0  1  0 |  0  0  0  0 |  0  0  0  0
    capital ship B     |  0  0  1  0 |  0  0  0  1 |  0  0  0  1 |  0  0  0  0 |  0  0  0  0
    light cruiser      |  1  0  0  0 |  1  0  0  0 |  1  0  0  0 |  1  0  0  0 |  1  0  0  0
    armed auxiliary    |  1  0  1  0 |  1  0  1  0 |  1  0  0  1 |  0  0  0  0 |  0  0  0  0
    destroyer 1        |  0  2  1  0 |  0  2  1  0 |  0  2  1  0 |  0  2  1  0 |  0  3  1  1
    destroyer 2        |  0  2  1  0 |  0  0  0  0 |  0  1  0  0 |  0  1  1  0 |  0  2  1  1
    diligent destroyer |  1  0  1  0 |  1  1  0  0 |  1  1  1  1 |  1  1  0  1 |  0  1  1  1
    escort             |  0  1  0  1 |  0  1  1  0 |  0  3  2  1 |  1  4  3  2 |  1  6  4  1
    diligent escort    |  0  1  0  0 |  0  0  0  1 |  0  1  0  0 |  0  2  1  0 |  1  1  1  0
    torpedo boat       |  0  1  0  0 |  0  0  0  0 |  0  0  0  0 |  0  0  0  0 |  0  0  0  0
    catapult merchant  |  0  0  0  0 |  0  0  0  0 |  0  0  0  1 |  0  0  0  1 |  0  0  0  1
    heavy merchant     |  9  5  9 19 |  9  5 13 23 |  6  3 11 22 | 17  4 15 27 | 13  6 18 27
    light merchant     | 25 23 17  8 | 24 22 15  6 | 21 18 13  2 | 17 18 10  0 | 19 16  8  0
    small craft 2      |  1  0  0  0 |  1  0  0  0 |  1  0  0  0 |  1  0  0  0 |  0  0  0  0
    small craft 1      |  2  0  0  0 |  2  0  0  0 |  2  0  0  0 |  2  0  0  0 |  0  0  0  0
    escort carrier A   |  0  0  0  0 |  0  0  0  0 |  0  0  0  0 |  0  0  0  0 |  0  1  0  0
    escort carrier B   |  0  0  0  0 |  0  0  0  0 |  0  0  0  0 |  0  1  0  0 |  0  0  0  0
    total              | 44 36 33 30 | 42 32 34 32 | 36 31 31 31 | 43 35 33 33 | 38 39 36 34";

#[test]
fn every_cup_holds_its_counters() {
    for (number, period) in (1..=5).map(|number| (number, period(number))) {
        for line in CUPS.trim().lines().map(|line| line.split('|').map(str::trim).collect_vec()) {
            let is_it = |kind: &&u8| line[0] == "total" || period.kinds[usize::from(**kind)].name == line[0];
            let held = period.cups.map(|cup| cup.contents().iter().filter(is_it).count().to_string());
            assert_eq!(
                held[..],
                line[number].split_whitespace().collect_vec(),
                "{} in period {number}",
                line[0]
            );
        }
        assert_eq!(period.provisional, number >= 4);
    }
}

#[test]
fn each_column_draws_from_its_cup() {
    let cups = |target: &str| {
        let formation = set_up(&format!("target = '{target}'"), "").unwrap().formation;
        (
            formation.columns[1..=formation.width].iter().map(|column| &"LOIC"[column.cup..][..1]).join(""),
            formation.counters,
        )
    };
    assert_eq!(["loners", "c1", "c2"].map(cups), [("L".into(), 4), ("OIIO".into(), 6), ("OICCIO".into(), 6)]);
}

#[test]
fn each_period_has_its_asw_red_boxes_and_markers() {
    let periods = [
        (&[0][..], [3, 1, 1, 0], [1, 3, 7, 8, 8, 7, 4, 1, 1]),
        (&[1], [3, 1, 1, 0], [1, 3, 7, 8, 9, 8, 2, 1, 1]),
        (&[1], [3, 1, 2, 1], [1, 2, 7, 6, 9, 8, 6, 2, 1]),
        (&[1, 2], [4, 2, 1, 3], [1, 3, 7, 8, 10, 8, 4, 2, 1]),
        (&[2], [1, 2, 2, 5], [1, 2, 7, 8, 9, 8, 7, 3, 1]),
    ];
    let count = |chits: &[i32], value: i32| chits.iter().filter(|&&chit| chit == value).count();
    for (period, (general_asw, red_boxes, markers)) in (1..).map(period).take(5).zip(periods) {
        assert_eq!(period.general_asw, general_asw);
        assert_eq!((0..=3).map(|boxes| count(&period.red_boxes, boxes)).collect_vec(), red_boxes);
        assert_eq!((-4..=4).map(|marker| count(&period.tdc, marker)).collect_vec(), markers);
    }
}

#[test]
fn red_boxes_and_general_asw_are_drawn_once_unless_the_scenario_gives_them() {
    let keys = "war_period = 4; boats = [{ rating = '4-9-1' }]; doctrine.max_rounds = 2";
    let rounds = "entry=0; blank; straggle=5; blank";
    let drawn = play(&format!("{keys}; red_boxes = ''"), &format!("red boxes 3; general ASW 2; {rounds}"));
    assert_eq!(drawn.totals("Margin"), [-4, -4]);
    assert_eq!(play(&format!("{keys}; red_boxes = 1; general_asw = 0"), rounds).totals("Margin"), [-8, -8]);
}

/// Checks a kind's chances against lines of `WEIGHT: TONS/DEFENSE/ASW`, where a value may be a range.
fn assert_values(period: &Period, kind: &str, lines: &str) {
    let range = |text: &str| {
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        let [low, high] = [low, high].map(|end| (2.0 * end.parse::<f64>().unwrap()) as u8);
        (low..=high).step_by(2)
    };
    let mut expected = BTreeMap::new();
    for line in lines.split(", ") {
        let (weight, values) = line.split_once(": ").unwrap_or(("1", line));
        let all = values.split('/').map(range).multi_cartesian_product().collect_vec();
        let each = 9 * 2 * weight.parse::<usize>().unwrap() / all.len();
        expected.extend(all.into_iter().map(|values| (values, each)).filter(|chance| chance.1 > 0));
    }
    let chits = &period.kinds.iter().find(|found| found.name == kind).unwrap().values;
    let found = chits.iter().map(|chit| vec![2 * chit.tons, 2 * chit.defense, chit.half_asw]).counts();
    let total: usize = expected.values().sum();
    let found: BTreeMap<_, _> = found.into_iter().map(|(values, count)| (values, count * total)).collect();
    expected.values_mut().for_each(|weight| *weight *= chits.len());
    assert_eq!(found, expected, "{kind}");
}

#[test]
fn every_kind_has_its_values() {
    let first = period(1);
    for (kind, values) in [
        ("blank", "0/0/0"),
        ("aircraft", "0/0/0.5"),
        ("fleet carrier", "27/4/0"),
        ("escort carrier A", "15/4/0"),
        ("escort carrier B", "20/6/1"),
        ("capital ship A", "10/8/0"),
        ("capital ship B", "10/8/1"),
        ("light cruiser", "6/4/1"),
        ("armed auxiliary", "2/2/1"),
        ("destroyer 1", "1/1-3/1-3"),
        ("destroyer 2", "2/1-3/1-3"),
        ("diligent destroyer", "2/1-3/1-3"),
        ("torpedo boat", "1/1/1"),
        ("catapult merchant", "7/4/1"),
        ("small craft 2", "2/0/0"),
        ("small craft 1", "1/0/0"),
        ("light merchant", "8: 1/0/0, 16: 2/0/0, 9: 3/0-1/0, 20: 4/1/0, 35: 5/1-3/0"),
        (
            "heavy merchant",
            "14: 6/0-2/0, 16: 7/1-2/0, 11: 8/2/0, 9: 9/3/0, 5: 10/3/0, 2: 11/3/0, 2: 12/3/0, 14/3/0, 17/3/0, 20/4/0",
        ),
    ] {
        assert_values(&first, kind, values);
    }
    let diligent =
        first.kinds.iter().filter(|kind| kind.role == CounterRole::Diligent).map(|kind| &kind.name);
    assert_eq!(diligent.collect_vec(), ["diligent destroyer", "diligent escort"]);
}

#[test]
fn escorts_change_with_the_period() {
    let always = "1/5/0.5, 1/8/2, 3/4/0";
    let periods = [
        ("1/6/2", "1/6/6"),
        ("3: 1/6/2, 4: 1/6/1", "1/6/6"),
        ("9: 1/6/2, 8: 1/6/1", "1/6/6"),
        ("9: 1/6/2, 8: 1/6/1, 2/6/2", "1/6/4-6"),
        ("9: 1/6/2, 8: 1/6/1, 2/6/2, 1/7/3", "3: 1/6/4-6, 2: 1/6/3"),
    ];
    for (period, (escorts, diligent)) in (1..=5).map(period).zip(periods) {
        assert_values(&period, "escort", &format!("{always}, {escorts}"));
        assert_values(&period, "diligent escort", diligent);
    }
}
