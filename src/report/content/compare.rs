//! The report of a comparison: several scenarios' odds, and their differences from the first.

use itertools::Itertools;

use super::histogram::{cumulative_grids, histogram};
use super::odds::percentile;
use super::subject::{NamedSubject, TrialOrigin, method};
use super::{Charts, left_out};
use crate::game::{Metric, TextGrid};
use crate::odds::{Comparison, Estimate, Odds, Statistic, percents_adding_up};
use crate::report::document::{BarChart, ChartBar, labelled_row};
use crate::report::{Block, Document};
use crate::text::{capital, count};

pub fn document(scenarios: &[NamedSubject], comparison: &Comparison, charts: &Charts) -> Document {
    let first = &scenarios[0].subject;
    let notes = scenarios.iter().flat_map(|named| &named.subject.notes).unique().cloned().map(Block::Warning);
    let mut blocks = Vec::new();
    if first.is_recorded {
        blocks
            .extend(scenarios.iter().zip(&comparison.odds).map(|(named, odds)| source_of_case(named, odds)));
        blocks.extend(notes);
        if !comparison.odds.iter().all(Odds::is_exact) {
            blocks.push(Block::Aside("± is a 95% confidence interval.".to_owned()));
        }
    } else {
        blocks.extend(summaries(scenarios));
        blocks.extend(notes);
        let named = scenarios.iter().map(|named| named.name.as_str()).zip(&comparison.odds).collect_vec();
        blocks.extend(method(&named, TrialOrigin::RunPerScenario));
    }
    blocks.extend(left_out::of_several(scenarios, &comparison.odds));

    let results = ComparedScenarios { scenarios, comparison };
    blocks.extend(if scenarios.len() == 2 { results.pair(charts) } else { results.several(charts) });
    blocks.extend(results.cumulative_chances(charts.metrics[0]).into_iter().map(Block::Grid));
    Document { title: capital(format!("{} odds compared", first.heading).trim_start()), blocks }
}

fn summaries(scenarios: &[NamedSubject]) -> impl Iterator<Item = Block> {
    /// Of more scenarios than this, only the first is summarised.
    const MAX_SUMMARIES: usize = 4;
    let summarised = if scenarios.len() <= MAX_SUMMARIES { scenarios } else { &scenarios[..1] };
    summarised
        .iter()
        .map(|NamedSubject { name, subject }| Block::Text(format!("{name}: {}", subject.summary_with_play())))
}

/// The cases in files each have their own number of trials, or none.
fn source_of_case(case: &NamedSubject, odds: &Odds) -> Block {
    let source =
        if odds.is_exact() { "chances, with no margins".to_owned() } else { count(odds.trials, "trial") };
    Block::Text(format!("{}: {source}.", case.name))
}

/// Its methods take scenarios and figures by index. A figure is a metric's mean, or the chance of a word.
struct ComparedScenarios<'a> {
    scenarios: &'a [NamedSubject],
    comparison: &'a Comparison,
}

impl ComparedScenarios<'_> {
    /// Two scenarios: a column for each, and histograms back to back.
    fn pair(&self, charts: &Charts) -> Vec<Block> {
        let (first, second) = (self.scenarios[0].name.as_str(), self.scenarios[1].name.as_str());
        let figures = (0..self.comparison.statistics.len()).filter(|&figure| self.came_up(figure));
        let rows = figures.map(|figure| {
            let mut row = vec![self.full_name(figure)];
            row.extend([0, 1].map(|scenario| self.value(scenario, figure).to_string()));
            row.extend(self.difference_cells(1, figure));
            row
        });
        let head = ["Mean", first, second, "Difference", self.noise_heading()];
        let mut blocks = vec![Block::Grid(TextGrid::new(head, rows, [0, 4]))];

        for index in charts.histograms(&self.comparison.odds[0]) {
            let (metric, of_first) = &self.comparison.odds[0].metrics[index];
            let (_, of_second) = &self.comparison.odds[1].metrics[index];
            let chart = histogram(metric, &[(first, of_first), (second, of_second)], charts.bins);
            blocks.push(Block::Histogram(chart));
        }
        blocks
    }

    /// More scenarios: a row for each, with the main metric in detail and the others in brief.
    fn several(&self, charts: &Charts) -> Vec<Block> {
        let main_metric = charts.metrics[0];
        let mut blocks = Vec::new();
        for figure in self.figures_of(main_metric) {
            blocks.push(Block::Grid(self.detailed_grid(figure)));
        }

        let is_other = |figure: &Statistic| figure.metric != main_metric && !self.metric(figure).is_minor;
        let others = self.comparison.statistics.iter().positions(is_other).collect_vec();
        if !others.is_empty() {
            let condition = if self.is_exact() { "" } else { " that is beyond noise" };
            blocks.push(Block::Grid(self.brief_grid(&others)));
            blocks.push(Block::Aside(format!("▲ and ▼ mark a difference from the first line{condition}.")));
        }

        for &metric in &charts.metrics {
            blocks.extend(self.figures_of(metric).map(|figure| Block::BarChart(self.bar_chart(figure))));
        }
        blocks
    }

    /// The chances of at least and at most each value of a metric, if it is a number.
    fn cumulative_chances(&self, index: usize) -> Vec<TextGrid> {
        /// Each scenario has a column, and a page has room for no more.
        const MAX_SCENARIOS: usize = 4;
        let (metric, _) = &self.comparison.odds[0].metrics[index];
        if !metric.is_number() || self.scenarios.len() > MAX_SCENARIOS {
            return Vec::new();
        }
        let scenarios = self.scenarios.iter().zip(&self.comparison.odds);
        let named = scenarios.map(|(named, odds)| (named.name.as_str(), &odds.metrics[index].1));
        cumulative_grids(metric, &named.collect_vec())
    }

    fn is_exact(&self) -> bool {
        self.comparison.odds.iter().all(Odds::is_exact)
    }

    fn metric(&self, figure: &Statistic) -> &Metric {
        &self.comparison.odds[0].metrics[figure.metric].0
    }

    /// The figures of one metric that are worth showing.
    fn figures_of(&self, metric: usize) -> impl Iterator<Item = usize> {
        let all = self.comparison.statistics.iter().positions(move |figure| figure.metric == metric);
        all.filter(|&figure| self.came_up(figure))
    }

    fn is_mean(&self, figure: usize) -> bool {
        self.comparison.statistics[figure].word.is_none()
    }

    /// False for the chance of a word that no scenario ever gave.
    fn came_up(&self, figure: usize) -> bool {
        self.is_mean(figure)
            || (0..self.scenarios.len()).any(|scenario| self.value(scenario, figure).value > 0.0)
    }

    fn full_name(&self, figure: usize) -> String {
        self.name(figure, |metric| capital(&metric.prose))
    }

    fn name(&self, figure: usize, metric_name: fn(&Metric) -> String) -> String {
        let statistic = &self.comparison.statistics[figure];
        let metric = self.metric(statistic);
        match statistic.word {
            Some(word) => format!("{}: {} (%)", metric_name(metric), metric.show(word)),
            None => metric_name(metric),
        }
    }

    fn noise_heading(&self) -> &'static str {
        if self.is_exact() { "" } else { "Beyond noise?" }
    }

    /// Chances are shown in percent, and those of one metric add up.
    fn value(&self, scenario: usize, figure: usize) -> Estimate {
        let (statistic, odds) = (self.comparison.statistics[figure], &self.comparison.odds[scenario]);
        let Some(word) = statistic.word else { return statistic.in_odds(odds) };
        let (metric, distribution) = &odds.metrics[statistic.metric];
        percents_adding_up(distribution.word_chances(metric.words.len()))[word as usize]
    }

    /// The difference from the first scenario, or `None` for that scenario itself.
    fn difference(&self, scenario: usize, figure: usize) -> Option<Estimate> {
        let differences = &self.comparison.differences[scenario.checked_sub(1)?];
        Some(if self.is_mean(figure) { differences[figure] } else { differences[figure].points() })
    }

    /// The difference, and whether it is beyond noise.
    fn difference_cells(&self, scenario: usize, figure: usize) -> [String; 2] {
        let Some(difference) = self.difference(scenario, figure) else { return Default::default() };
        let is_higher = difference.value > 0.0;
        let verdict = match difference.is_beyond_noise() {
            _ if difference.margin == 0.0 => "",
            true if is_higher => "yes, higher",
            true => "yes, lower",
            false => "no",
        };
        [difference.signed(), verdict.to_owned()]
    }

    /// One figure of every scenario, with its difference and, for a mean, some percentiles.
    fn detailed_grid(&self, figure: usize) -> TextGrid {
        const SPREAD: &[(f64, &str)] = &[(5.0, "5%"), (50.0, "Median"), (95.0, "95%")];
        let (kind, spread) = if self.is_mean(figure) { ("Mean", SPREAD) } else { ("Chance", &[][..]) };
        let name = self.full_name(figure);
        let mut head = vec![name.as_str(), kind, "Difference", self.noise_heading()];
        head.extend(spread.iter().map(|&(_, heading)| heading));

        let metric = self.comparison.statistics[figure].metric;
        let rows = self.scenarios.iter().enumerate().map(|(scenario, named)| {
            let (_, distribution) = &self.comparison.odds[scenario].metrics[metric];
            let mut row = vec![named.name.clone(), self.value(scenario, figure).to_string()];
            row.extend(self.difference_cells(scenario, figure));
            row.extend(spread.iter().map(|&(percent, _)| percentile(distribution.percentile(percent))));
            row
        });
        TextGrid::new(head, rows, [0, 3])
    }

    /// Several figures of every scenario, each marked if it differs from the first scenario's.
    fn brief_grid(&self, figures: &[usize]) -> TextGrid {
        /// A space as wide as a digit, which keeps unmarked numbers in line with marked ones.
        const NO_MARK: char = '\u{2007}';
        let cell = |scenario, figure| {
            let mark =
                match self.difference(scenario, figure).filter(|difference| difference.is_beyond_noise()) {
                    Some(difference) if difference.value > 0.0 => '▲',
                    Some(_) => '▼',
                    None => NO_MARK,
                };
            format!("{}{mark}", self.value(scenario, figure).rounded())
        };
        let names = figures.iter().map(|&figure| self.name(figure, |metric| metric.heading.clone()));
        let rows = self.scenarios.iter().enumerate().map(|(scenario, named)| {
            labelled_row(&named.name, figures.iter().map(|&figure| cell(scenario, figure)))
        });
        TextGrid::new(labelled_row("Mean", names), rows, [0])
    }

    fn bar_chart(&self, figure: usize) -> BarChart {
        let bars = self.scenarios.iter().enumerate().map(|(scenario, named)| ChartBar {
            label: named.name.clone(),
            estimate: self.value(scenario, figure),
        });
        BarChart { title: self.full_name(figure), bars: bars.collect() }
    }
}
