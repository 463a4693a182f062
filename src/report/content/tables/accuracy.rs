//! The wording of a table's error: one line for each table, and a page that explains every figure.

use itertools::Itertools;

use super::{case_title, left_out, page_title};
use crate::game::{Metric, MetricRole, TextGrid};
use crate::tables::{Accuracy, JointAccuracy, Page, TableCase, TableReader, Tables};
use crate::text::{count, join, thousands};

/// The figures are listed case by case up to this many cases, and otherwise table by table up to this many tables.
const MAX_LISTED: usize = 60;

/// The errors of some cases that have the same metrics.
pub struct Errors<'a> {
    tables: &'a Tables,
    page: &'a Page,
    cases: Vec<TableReader<'a>>,
}

/// One kind of error.
pub struct Figure {
    pub heading: String,
    /// The worst of the cases, with its unit.
    pub value: String,
    /// What that means for a player.
    pub sentence: String,
}

/// A figure to two significant digits, and with at most three decimals.
fn brief(figure: f64) -> String {
    let decimals = if figure == 0.0 { 0.0 } else { (1.0 - figure.log10().floor()).clamp(0.0, 3.0) };
    format!("{figure:.*}", decimals as usize)
}

/// A chance in percentage points, or a share in percent. It is 0 only if it is nothing at all.
fn hundredths(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0".to_owned(),
        figure => format!("{:.1}", figure.max(0.1)),
    }
}

impl<'a> Errors<'a> {
    pub fn of_case(tables: &'a Tables, case: TableCase<'a>) -> Self {
        Self { tables, page: case.page, cases: vec![case.reader()] }
    }

    pub fn of_page(tables: &'a Tables, page: &'a Page) -> Self {
        let mut cases = Vec::new();
        for row in &page.rows {
            let reader = |variant| TableReader { dice: tables.dice, metrics: &page.metrics, row, variant };
            cases.extend(row.variants.iter().map(reader));
        }
        Self { tables, page, cases }
    }

    /// The printed tables', with one entry for each set of metrics that they give.
    pub fn of_booklet(tables: &'a Tables) -> Vec<Self> {
        Self::by_metrics(tables, tables.printed_pages().map(|(_, page)| page))
    }

    fn by_metrics(tables: &'a Tables, pages: impl Iterator<Item = &'a Page>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for errors in pages.map(|page| Self::of_page(tables, page)) {
            match all.iter_mut().find(|other| other.page.metrics == errors.page.metrics) {
                Some(other) => other.cases.extend(errors.cases),
                None => all.push(errors),
            }
        }
        all
    }

    fn accuracies(&self) -> impl Iterator<Item = &'a Accuracy> {
        self.cases.iter().map(|case| &case.variant.error)
    }

    fn worst(&self, figure: impl Fn(&Accuracy) -> f64) -> f64 {
        self.accuracies().map(|case| figure(case).abs()).fold(0.0, f64::max)
    }

    /// None if some case was saved before these were measured.
    fn worst_joint(&self, figure: fn(JointAccuracy) -> f64) -> Option<f64> {
        self.accuracies().try_fold(0.0_f64, |worst, case| Some(worst.max(figure(case.joint?))))
    }

    /// The worst error in the main result's mean: in percent, but in its own units where that mean is near 0.
    fn mean_error(&self) -> String {
        let name = &self.page.result().name;
        let (near_zero, others): (Vec<&Accuracy>, Vec<_>) =
            self.accuracies().partition(|case| case.mean_is_near_zero);
        let in_percent =
            others.iter().map(|case| case.bias.abs()).reduce(f64::max).map(|bias| hundredths(bias) + "%");
        let in_units = near_zero.iter().map(|case| case.mean_error(name).abs()).reduce(f64::max);
        match (in_percent, in_units.map(brief)) {
            (Some(in_percent), Some(in_units)) => {
                format!("{in_percent} ({in_units} where the true average is near 0)")
            }
            (in_percent, in_units) => in_percent.or(in_units).unwrap_or_default(),
        }
    }

    /// What the error in chances is measured on.
    fn chances(&self) -> String {
        let metrics = &self.page.metrics;
        let words = metrics.iter().filter(|metric| !metric.is_number() && !metric.role.is_effect());
        let effects = metrics.iter().any(|metric| metric.role.is_effect()).then_some("effect");
        let kinds = words.map(|metric| metric.prose.as_str()).chain(effects).collect_vec();
        if kinds.is_empty() {
            "reaching any given number".to_owned()
        } else {
            format!("any {}", join(kinds, "or"))
        }
    }

    /// One short sentence, for the foot of a table.
    pub fn line(&self) -> String {
        let result = self.page.result();
        let mut parts = Vec::new();
        parts.extend(
            result.is_number().then(|| format!("average {} within {}", result.prose, self.mean_error())),
        );
        let distance = self.worst(|case| case.distance);
        parts.extend(
            (result.is_number() && distance > 0.0)
                .then(|| format!("one result off by about {}", brief(distance))),
        );
        parts.push(match self.worst(|case| case.chance) {
            0.0 => "chances exact".to_owned(),
            chance => format!("chances within {} in 100", hundredths(chance)),
        });
        match self.worst_joint(|joint| joint.impossible) {
            Some(0.0) => {}
            Some(chance) => parts.push(format!("{} rolls in 100 are impossible", hundredths(chance))),
            None => parts.push("not checked for impossible results".to_owned()),
        }
        format!("Accuracy: {}.", parts.join("; "))
    }

    /// A sentence or two on all the cases.
    fn summary(&self) -> String {
        let (result, cases) = (self.page.result(), count(self.cases.len() as u64, "case"));
        let chance = format!(
            "the chance of {} is within {} points",
            self.chances(),
            hundredths(self.worst(|case| case.chance))
        );
        let impossible = self.impossible().sentence;
        if !result.is_number() {
            return format!("Over {cases}, {chance}. {impossible}");
        }
        let (what, mean, distance) = (&result.prose, self.mean_error(), self.average_distance());
        format!(
            "Over {cases}, the mean of {what} is within {mean}, and {chance}. The average distance is {distance:.2}. {impossible}"
        )
    }

    fn average_distance(&self) -> f64 {
        self.accuracies().map(|case| case.distance).sum::<f64>() / self.cases.len() as f64
    }

    pub fn figures(&self) -> Vec<Figure> {
        let mut figures = vec![self.impossible()];
        figures.extend(self.page.metrics.iter().filter_map(|metric| self.average(metric)));
        figures.extend([self.chance(), self.distance()]);
        figures.extend([self.together(), self.omitted()].into_iter().flatten());
        figures
    }

    fn impossible(&self) -> Figure {
        let (value, sentence) = match self.worst_joint(|joint| joint.impossible) {
            Some(0.0) => ("none".to_owned(), format!("Every roll gives a result that a real {} can have.", self.tables.noun)),
            Some(chance) => {
                let value = hundredths(chance);
                let sentence = format!("Up to {value} rolls in 100 give a result that no {} had.", self.tables.noun);
                (value, sentence)
            }
            None => (
                "?".to_owned(),
                "These tables were saved without a check that each roll's result can happen. Make them again to have it.".to_owned(),
            ),
        };
        Figure { heading: "Impossible".to_owned(), value, sentence }
    }

    fn average(&self, metric: &Metric) -> Option<Figure> {
        if !metric.is_number() || metric.role.is_effect() {
            return None;
        }
        let is_result = metric.role == MetricRole::Result;
        let value = if is_result {
            self.mean_error()
        } else {
            brief(self.worst(|case| case.mean_error(&metric.name)))
        };
        let mut sentence =
            format!("Over many rolls, the average of {} is within {value} of the true one.", metric.prose);
        let tolerance = self.tables.layout.tolerance();
        if is_result && self.worst(|case| case.bias) > tolerance {
            sentence += &format!(
                " It is over {:.0}% because a budget allows that, or because no closer table was found for these dice.",
                100.0 * tolerance
            );
        }
        Some(Figure { heading: metric.heading.clone(), value, sentence })
    }

    fn chance(&self) -> Figure {
        let value = hundredths(self.worst(|case| case.chance));
        let sentence = format!(
            "The chance of {} is off by at most {value} in 100. A table that gave 11% for a true 10% would be off by 1.",
            self.chances()
        );
        Figure { heading: "Chances".to_owned(), value, sentence }
    }

    fn distance(&self) -> Figure {
        let (result, worst) = (self.page.result(), self.worst(|case| case.distance));
        let value = if result.is_number() { brief(worst) } else { hundredths(worst) };
        let sentence = match result.is_number() {
            true => format!(
                "Put a table's results and the true ones in order, and pair them off. In {}, a pair differs by {} \
                 on average, and by {value} in the worst case.",
                result.prose,
                brief(self.average_distance())
            ),
            false => format!(
                "At most {value} rolls in 100 would need a different {} for a table to be exact.",
                result.prose
            ),
        };
        Figure { heading: "Distance".to_owned(), value, sentence }
    }

    fn together(&self) -> Option<Figure> {
        let value =
            hundredths(self.worst_joint(|joint| joint.together).filter(|_| self.page.metrics.len() > 1)?);
        let sentence = format!(
            "The chance of two things at once is off by at most {value} in 100. A thing is a word, an effect, or a \
             number's being higher than usual."
        );
        Some(Figure { heading: "Together".to_owned(), value, sentence })
    }

    fn omitted(&self) -> Option<Figure> {
        let (value, sentence) = match self.worst_joint(|joint| joint.omitted)? {
            0.0 => ("none".to_owned(), "Every word and every effect that can happen has a roll.".to_owned()),
            chance => {
                const RAREST_SHOWN: f64 = 1e12;
                let under = if 1.0 / chance > RAREST_SHOWN { "under " } else { "" };
                let value =
                    format!("{under}1 in {}", thousands((1.0 / chance).min(RAREST_SHOWN).round() as u64));
                let mut sentence =
                    format!("The likeliest word or effect that no roll gives has a true chance of {value}.");
                if let Some(names) = left_out::list(&self.cases) {
                    let place = if self.cases.len() == 1 { "The table leaves" } else { "Some cases leave" };
                    sentence += &format!(" {place} out {names}.");
                }
                (value, sentence)
            }
        };
        Some(Figure { heading: "Left out".to_owned(), value, sentence })
    }

    /// Says what no roll gives, if anything is left out.
    pub fn omission(&self) -> Option<String> {
        self.worst_joint(|joint| joint.omitted).filter(|&chance| chance > 0.0)?;
        self.omitted().map(|figure| figure.sentence)
    }

    /// Which tables these are, for a booklet whose tables give different metrics.
    pub fn title(&self) -> String {
        format!("Tables of {}", self.page.result().prose)
    }

    /// The figures of each case or, if there are too many, of each table. None if there are too many of those too,
    /// or only one case.
    pub fn grid(&self) -> Option<TextGrid> {
        let tables = self.tables;
        let is_included = |page: &Page| page.metrics == self.page.metrics;
        let listed: Vec<(usize, String, Errors)> = if self.cases.len() <= MAX_LISTED {
            let cases = tables.printed_cases().filter(|case| is_included(case.page));
            cases.map(|case| (case.table, case_name(tables, case), Self::of_case(tables, case))).collect()
        } else {
            let pages = tables.printed_pages().filter(|(_, page)| is_included(page));
            pages
                .map(|(number, page)| (number, page_title(tables, page), Self::of_page(tables, page)))
                .collect()
        };
        if !(2..=MAX_LISTED).contains(&listed.len()) {
            return None;
        }
        let head = ["Table".to_owned(), String::new()]
            .into_iter()
            .chain(self.figures().into_iter().map(|figure| figure.heading));
        let rows = listed.into_iter().map(|(number, name, errors)| {
            [number.to_string(), name]
                .into_iter()
                .chain(errors.figures().into_iter().map(|figure| figure.value))
                .collect()
        });
        Some(TextGrid::new(head, rows, [0, 1]))
    }
}

/// What tells a case apart from the others of its table, or its table's title if there are none.
fn case_name(tables: &Tables, case: TableCase) -> String {
    let name = super::join_with_dots([&case.row.at, &case.variant.at].map(|at| super::heading(tables, at)));
    if name.is_empty() { case_title(tables, case) } else { name }
}

/// The error of the whole booklet, in a few sentences.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn summary(tables: &Tables) -> String {
    let all_errors = Errors::by_metrics(tables, tables.pages.iter());
    all_errors.iter().flat_map(|errors| [Some(errors.summary()), errors.omission()]).flatten().join(" ")
}

pub const TITLE: &str = "How accurate the tables are";

/// The paragraph before the figures.
pub fn introduction(tables: &Tables) -> String {
    format!(
        "You do not need this in order to play. A few dice cannot match the full rules exactly. {} Every possible \
         roll was then made on each table, and the results were compared with those.",
        super::sampling::method(tables)
    )
}
