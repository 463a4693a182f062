//! What thousands of contracts show about the rule sets.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::campaign::{EARLY, Findings, POLICY};
use crate::game::TextGrid;
use crate::odds::Estimate;
use crate::report::document::{Curves, Histogram, Means, Series};
use crate::report::{Block, Document};
use crate::text::count;

pub struct Study {
    pub title: String,
    pub seed: u64,
    /// Under each rule set.
    pub contracts: u64,
    pub findings: Vec<Findings>,
}

type Figure = (&'static str, &'static str, bool, fn(&Findings) -> Option<Estimate>);

/// Each with its JSON key, its heading, and whether it is a share.
const FIGURES: [Figure; 9] = [
    ("contracts_won", "Contracts won (%)", true, |found| Some(found.contracts_won)),
    ("battles", "Battles a contract", false, |found| Some(found.battles)),
    ("battles_won", "Battles won (%)", true, |found| Some(found.battles_won)),
    ("battles_reinforced", "Battles reinforced (%)", true, |found| Some(found.battles_reinforced)),
    ("support_spent", "Support points spent", false, |found| Some(found.support_spent)),
    ("victory_points", "Final victory points", false, |found| Some(found.victory_points)),
    ("later_wins_after_a_bad_start", "Wins after a bad start (%)", true, |found| found.after_a_bad_start),
    ("later_wins_after_a_good_start", "Wins after a good start (%)", true, |found| found.after_a_good_start),
    ("spiral", "The spiral (points)", true, Findings::spiral),
];

pub fn document(study: &Study) -> Document {
    let all = &study.findings;
    let head = |first: &str| {
        [first.to_owned()].into_iter().chain(all.iter().map(|found| found.rules.clone())).collect_vec()
    };
    let value = |(_, _, is_share, read): &Figure, found| {
        read(found).map(|figure| if *is_share { figure.percent() } else { figure })
    };
    let row = |figure: &Figure| {
        [figure.1.to_owned()]
            .into_iter()
            .chain(
                all.iter()
                    .map(|found| value(figure, found).map_or("–".to_owned(), |value| value.to_string())),
            )
            .collect()
    };
    let bars = |figure: &Figure| {
        Block::Means(Means {
            title: figure.1.to_owned(),
            bars: all.iter().filter_map(|found| Some((found.rules.clone(), value(figure, found)?))).collect(),
        })
    };
    let months = &all[0].support_points;
    let month = |(place, (month, _)): (usize, &(i32, Estimate))| {
        [format!("{}month {month}", if months[0].0 == 1 { "in " } else { "up to " })]
            .into_iter()
            .chain(all.iter().map(|found| found.support_points[place].1.to_string()))
            .collect()
    };
    let blocks = vec![
        Block::Text(format!("The policy: {POLICY}")),
        Block::Warning("The battles are fought on Sandtable's own assumptions, not in MegaMek, so these figures rest on them.".to_owned()),
        Block::Aside(format!("{} under each rule set, seed {}. ± is a 95% confidence interval.", count(study.contracts, "contract"), study.seed)),
        Block::Grid(TextGrid::new(head(""), FIGURES.iter().map(row), [0])),
        Block::Aside(format!(
            "A good start wins at least {} of the first {EARLY} battles, and a bad one at most 1. The spiral is how many more of the later battles are won after a good start.",
            EARLY - 1
        )),
        Block::Grid(TextGrid::new(head("Support points in hand"), months.iter().enumerate().map(month), [0])),
        Block::Histogram(Histogram {
            title: "Contracts won".to_owned(),
            bins: head("").split_off(1),
            series: vec![Series { name: String::new(), chances: all.iter().map(|found| found.contracts_won.percent()).collect() }],
        }),
        Block::Curves(Curves {
            title: "Support points".to_owned(),
            along: if months[0].0 == 1 { "Month".to_owned() } else { format!("Periods of {} months", months[0].0) },
            series: all.iter().map(|found| (found.rules.clone(), found.support_points.iter().map(|month| month.1.value).collect())).collect(),
        }),
        bars(&FIGURES[3]),
        bars(&FIGURES[8]),
    ];
    Document { title: format!("{}: a study", study.title), blocks }
}

pub fn json(study: &Study) -> Value {
    let figure = |estimate: Estimate| {
        estimate.margin.is_finite().then(|| json!({"value": estimate.value, "interval": estimate.interval()}))
    };
    let each = study.findings.iter().map(|found| {
        let mut all: Value = FIGURES
            .iter()
            .map(|(key, _, _, read)| (*key, Value::from(read(found).and_then(figure))))
            .collect();
        all["support_points"] = found
            .support_points
            .iter()
            .map(|&(month, points)| (month.to_string(), Value::from(figure(points))))
            .collect();
        (found.rules.as_str(), all)
    });
    json!({"seed": study.seed, "contracts": study.contracts, "policy": POLICY, "rule_sets": each.collect::<Value>()})
}
