//! Several scenarios' odds side by side.

use itertools::Itertools;

use super::histogram::histogram;
use super::method;
use super::odds::{Charts, percentile};
use crate::game::TextGrid;
use crate::odds::{Comparison, Estimate, Statistic};
use crate::report::document::Means;
use crate::report::{Block, Document};
use crate::scenario::Scenario;
use crate::text::capital;

/// One of the scenarios, under the name that tells it from the others.
pub struct NamedScenario {
    pub name: String,
    pub scenario: Scenario,
}

pub fn document(contenders: &[NamedScenario], comparison: &Comparison, charts: &Charts) -> Document {
    let report = Report { contenders, comparison };
    let described = if contenders.len() <= 4 { contenders } else { &contenders[..1] };
    let mut blocks = described
        .iter()
        .map(|one| Block::Text(format!("{}: {}", one.name, one.scenario.summary())))
        .collect_vec();
    blocks.extend(contenders.iter().flat_map(|one| one.scenario.game.notes()).unique().map(Block::Warning));
    blocks.extend(method(&comparison.odds[0], Some(" each")));

    if let [first, second] = contenders {
        blocks.push(Block::Grid(report.pair()));
        for metric in charts.histograms(&comparison.odds[0]) {
            let [(about, a), (_, b)] = [0, 1].map(|side| &comparison.odds[side].metrics[metric]);
            blocks.push(Block::Histogram(histogram(
                about,
                &[(&first.name, a), (&second.name, b)],
                charts.bins,
            )));
        }
    } else {
        let figures =
            |metric: usize| comparison.figures.iter().positions(move |figure| figure.metric == metric);
        blocks.extend(
            figures(charts.metrics[0])
                .filter(|&figure| report.came_up(figure))
                .map(|figure| Block::Grid(report.in_full(figure))),
        );
        let is_minor = |figure: &Statistic| comparison.odds[0].metrics[figure.metric].0.is_minor;
        let others = comparison
            .figures
            .iter()
            .positions(|figure| figure.metric != charts.metrics[0] && !is_minor(figure))
            .collect_vec();
        if !others.is_empty() {
            blocks.push(Block::Grid(report.in_brief(&others)));
            blocks.push(Block::Aside(format!(
                "▲ and ▼ mark a difference from the first line{}.",
                if comparison.odds[0].is_exact() { "" } else { " that is beyond noise" }
            )));
        }
        blocks.extend(
            charts
                .metrics
                .iter()
                .flat_map(|&metric| figures(metric))
                .filter(|&figure| report.came_up(figure))
                .map(|figure| Block::Means(report.chart(figure))),
        );
    }
    Document { title: capital(&format!("{} odds compared", contenders[0].scenario.heading())), blocks }
}

struct Report<'a> {
    contenders: &'a [NamedScenario],
    comparison: &'a Comparison,
}

impl Report<'_> {
    fn name(&self, figure: usize, is_brief: bool) -> String {
        let Statistic { metric, word } = self.comparison.figures[figure];
        let (metric, _) = &self.comparison.odds[0].metrics[metric];
        let name = if is_brief { metric.heading.clone() } else { capital(&metric.prose) };
        word.map_or(name.clone(), |word| format!("{name}: {} (%)", metric.show(word)))
    }

    /// A word that no scenario ever gave is left out.
    fn came_up(&self, figure: usize) -> bool {
        self.comparison.figures[figure].word.is_none()
            || (0..self.contenders.len()).any(|one| self.value(one, figure).value > 0.0)
    }

    fn noise(&self) -> &'static str {
        if self.comparison.odds[0].is_exact() { "" } else { "Beyond noise?" }
    }

    fn in_units(&self, figure: usize, estimate: Estimate) -> Estimate {
        if self.comparison.figures[figure].word.is_some() { estimate.percent() } else { estimate }
    }

    fn value(&self, contender: usize, figure: usize) -> Estimate {
        self.in_units(figure, self.comparison.figures[figure].in_odds(&self.comparison.odds[contender]))
    }

    /// From the first contender's, which has none.
    fn difference(&self, contender: usize, figure: usize) -> Option<Estimate> {
        Some(self.in_units(figure, self.comparison.differences[contender.checked_sub(1)?][figure]))
    }

    /// The difference, and whether it is beyond noise.
    fn judgement(&self, contender: usize, figure: usize) -> [String; 2] {
        self.difference(contender, figure).map_or_else(Default::default, |difference| {
            let sign = if difference.value > 0.0 { "+" } else { "" };
            let verdict = match difference.is_beyond_noise() {
                _ if difference.margin == 0.0 => "",
                true if difference.value > 0.0 => "yes, higher",
                true => "yes, lower",
                false => "no",
            };
            [format!("{sign}{difference}"), verdict.to_owned()]
        })
    }

    fn pair(&self) -> TextGrid {
        let row = |figure| {
            let [a, b] = [0, 1].map(|contender| self.value(contender, figure).to_string());
            [[self.name(figure, false), a, b].as_slice(), &self.judgement(1, figure)].concat()
        };
        let head = ["Mean", &self.contenders[0].name, &self.contenders[1].name, "Difference", self.noise()];
        TextGrid {
            head: head.map(str::to_owned).to_vec(),
            rows: (0..self.comparison.figures.len())
                .filter(|&figure| self.came_up(figure))
                .map(row)
                .collect(),
            words: vec![0, 4],
            tones: Vec::new(),
        }
    }

    fn in_full(&self, figure: usize) -> TextGrid {
        let Statistic { metric, word } = self.comparison.figures[figure];
        let spread = if word.is_none() { &[(5.0, "5%"), (50.0, "Median"), (95.0, "95%")][..] } else { &[] };
        let row = |(number, contender): (usize, &NamedScenario)| {
            let (_, all) = &self.comparison.odds[number].metrics[metric];
            let spread = spread.iter().map(|(percent, _)| percentile(all.percentile(*percent)));
            let value = [contender.name.clone(), self.value(number, figure).to_string()];
            value.into_iter().chain(self.judgement(number, figure)).chain(spread).collect()
        };
        let name = self.name(figure, false);
        let head =
            [name.as_str(), if word.is_none() { "Mean" } else { "Chance" }, "Difference", self.noise()];
        TextGrid {
            head: head.into_iter().chain(spread.iter().map(|column| column.1)).map(str::to_owned).collect(),
            rows: self.contenders.iter().enumerate().map(row).collect(),
            words: vec![0, 3],
            tones: Vec::new(),
        }
    }

    fn in_brief(&self, figures: &[usize]) -> TextGrid {
        let cell = |number, figure| {
            let beyond = self.difference(number, figure).filter(|difference| difference.is_beyond_noise());
            let mark = beyond.map_or('\u{2007}', |difference| if difference.value > 0.0 { '▲' } else { '▼' });
            format!("{}{mark}", self.value(number, figure).rounded())
        };
        let row = |(number, contender): (usize, &NamedScenario)| {
            [contender.name.clone()]
                .into_iter()
                .chain(figures.iter().map(|&figure| cell(number, figure)))
                .collect()
        };
        TextGrid {
            head: ["Mean".to_owned()]
                .into_iter()
                .chain(figures.iter().map(|&figure| self.name(figure, true)))
                .collect(),
            rows: self.contenders.iter().enumerate().map(row).collect(),
            words: vec![0],
            tones: Vec::new(),
        }
    }

    fn chart(&self, figure: usize) -> Means {
        let bars = self
            .contenders
            .iter()
            .enumerate()
            .map(|(number, one)| (one.name.clone(), self.value(number, figure)));
        Means { title: self.name(figure, false), bars: bars.collect() }
    }
}
