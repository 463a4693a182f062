//! The report of a study: what thousands of contracts show about each rule set.

use crate::analysis::Study;
use crate::campaign::{EARLY, Findings, POLICY};
use crate::game::TextGrid;
use crate::odds::{Estimate, chance_text};
use crate::report::document::{
    BarChart, ChartBar, CurveSeries, Curves, Histogram, HistogramSeries, labelled_row,
};
use crate::report::{Block, Document};
use crate::text::count;

const UNKNOWN: &str = "?";

/// One row of the study's main grid.
pub struct StudyFigure {
    /// Its name in JSON.
    pub key: &'static str,
    heading: &'static str,
    /// Converts it to the units that people are shown.
    convert: fn(Estimate) -> Estimate,
    /// `None` if no contract gave it.
    pub read: fn(&Findings) -> Option<Estimate>,
}

impl StudyFigure {
    const fn share(
        key: &'static str,
        heading: &'static str,
        read: fn(&Findings) -> Option<Estimate>,
    ) -> Self {
        Self { key, heading, convert: Estimate::percent, read }
    }

    const fn mean(key: &'static str, heading: &'static str, read: fn(&Findings) -> Option<Estimate>) -> Self {
        Self { key, heading, convert: std::convert::identity, read }
    }

    fn in_shown_units(&self, findings: &Findings) -> Option<Estimate> {
        (self.read)(findings).filter(|estimate| estimate.is_known()).map(self.convert)
    }
}

const REINFORCED: StudyFigure =
    StudyFigure::share("battles_reinforced", "Battles reinforced (%)", |found| found.battles_reinforced);
const SPIRAL: StudyFigure = StudyFigure {
    key: "spiral",
    heading: "The spiral (points)",
    convert: Estimate::points,
    read: Findings::spiral,
};

pub const FIGURES: [StudyFigure; 9] = [
    StudyFigure::share("contracts_won", "Contracts won (%)", |found| Some(found.contracts_won)),
    StudyFigure::mean("battles", "Battles a contract", |found| Some(found.battles)),
    StudyFigure::share("battles_won", "Battles won (%)", |found| found.battles_won),
    REINFORCED,
    StudyFigure::mean("support_spent", "Support points spent", |found| Some(found.support_spent)),
    StudyFigure::mean("victory_points", "Final victory points", |found| Some(found.victory_points)),
    StudyFigure::share("later_wins_after_a_bad_start", "Wins after a bad start (%)", |found| {
        found.after_a_bad_start
    }),
    StudyFigure::share("later_wins_after_a_good_start", "Wins after a good start (%)", |found| {
        found.after_a_good_start
    }),
    SPIRAL,
];

pub fn document(study: &Study) -> Document {
    const CAVEAT: &str = "The battles are fought on Sandtable's own assumptions, not in MegaMek, so these figures rest on them.";
    let rule_sets = &study.findings;
    let mut sample = format!(
        "{} under each rule set, seed {}. ± is a 95% confidence interval.",
        count(study.contracts, "contract"),
        study.seed
    );
    let has_unknown = |findings| FIGURES.iter().any(|figure| figure.in_shown_units(findings).is_none());
    if rule_sets.iter().any(has_unknown) {
        sample += &format!(" {UNKNOWN} marks a figure that needs more contracts.");
    }
    let definitions = format!(
        "A good start wins at least {} of the first {EARLY} battles, and a bad one at most 1. \
         The spiral is how many more of the later battles are won after a good start.",
        EARLY - 1
    );
    let mut blocks = vec![
        Block::Text(format!("The policy: {POLICY}")),
        Block::Warning(CAVEAT.to_owned()),
        Block::Aside(sample),
        Block::Grid(figures_grid(rule_sets)),
        Block::Aside(definitions),
        Block::Grid(support_grid(rule_sets)),
        Block::Histogram(contracts_won(rule_sets)),
    ];
    if study.contracts > 1 {
        blocks.push(Block::Curves(support_curves(rule_sets)));
    }
    let charts = [&REINFORCED, &SPIRAL].map(|figure| bar_chart(figure, rule_sets));
    blocks.extend(charts.into_iter().filter(|chart| !chart.bars.is_empty()).map(Block::BarChart));
    Document { title: format!("{}: a study", study.title), blocks }
}

fn names(rule_sets: &[Findings]) -> Vec<String> {
    rule_sets.iter().map(|findings| findings.rules.clone()).collect()
}

fn cell(figure: Option<Estimate>) -> String {
    figure.filter(|figure| figure.is_known()).map_or(UNKNOWN.to_owned(), |figure| figure.to_string())
}

fn figures_grid(rule_sets: &[Findings]) -> TextGrid {
    let rows = FIGURES.iter().map(|figure| {
        labelled_row(figure.heading, rule_sets.iter().map(|findings| cell(figure.in_shown_units(findings))))
    });
    TextGrid::new(labelled_row("", names(rule_sets)), rows, [0])
}

/// Support points are averaged over periods, which are longer than a month in a long contract.
fn months_per_period(rule_sets: &[Findings]) -> i32 {
    let (last_month_of_first_period, _) = rule_sets[0].support_points[0];
    last_month_of_first_period
}

fn support_grid(rule_sets: &[Findings]) -> TextGrid {
    let preposition = if months_per_period(rule_sets) == 1 { "in" } else { "up to" };
    let rows = rule_sets[0].support_points.iter().enumerate().map(|(period, (month, _))| {
        let cells = rule_sets.iter().map(|findings| cell(Some(findings.support_points[period].1)));
        labelled_row(&format!("{preposition} month {month}"), cells)
    });
    TextGrid::new(labelled_row("Support points in hand", names(rule_sets)), rows, [0])
}

fn support_curves(rule_sets: &[Findings]) -> Curves {
    let x_label = match months_per_period(rule_sets) {
        1 => "Month".to_owned(),
        months => format!("Periods of {months} months"),
    };
    let series = rule_sets.iter().map(|findings| CurveSeries {
        name: findings.rules.clone(),
        values: findings.support_points.iter().map(|(_, points)| points.value).collect(),
    });
    Curves { title: "Support points".to_owned(), x_label, series: series.collect() }
}

fn contracts_won(rule_sets: &[Findings]) -> Histogram {
    let chances = rule_sets.iter().map(|findings| findings.contracts_won.percent()).collect();
    let text = |findings: &Findings| chance_text(findings.contracts_won, HistogramSeries::DECIMALS);
    Histogram {
        title: "Contracts won".to_owned(),
        bins: names(rule_sets),
        series: vec![HistogramSeries {
            name: String::new(),
            chances,
            texts: rule_sets.iter().map(text).collect(),
        }],
        cumulative: None,
    }
}

fn bar_chart(figure: &StudyFigure, rule_sets: &[Findings]) -> BarChart {
    let bars = rule_sets.iter().filter_map(|findings| {
        Some(ChartBar { label: findings.rules.clone(), estimate: figure.in_shown_units(findings)? })
    });
    BarChart { title: figure.heading.to_owned(), bars: bars.collect() }
}
