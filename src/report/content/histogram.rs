//! Sorts distributions into a histogram's bins, which end on round numbers.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::charts::TEXT_BINS;
use crate::game::{Metric, TextGrid};
use crate::odds::{Distribution, Estimate, chance_text, chance_texts};
use crate::report::document::{CumulativeRow, Histogram, HistogramSeries, labelled_row};
use crate::text::{capital, minus};

type BinRange = RangeInclusive<i64>;

/// A histogram of the named distributions. They share about `max_bins` bins, or one for each word.
pub fn histogram(metric: &Metric, named: &[(&str, &Distribution)], max_bins: i64) -> Histogram {
    let bins = if metric.is_number() {
        number_bins(&named.iter().map(|&(_, distribution)| distribution).collect_vec(), max_bins)
    } else {
        (0..metric.words.len() as i64).map(|word| word..=word).collect()
    };
    let series = named.iter().map(|&(name, distribution)| {
        let chances = bins.iter().map(|bin| distribution.chance(|value| bin.contains(&value))).collect_vec();
        let texts = bin_texts(&chances);
        HistogramSeries {
            name: name.to_owned(),
            chances: chances.into_iter().map(Estimate::percent).collect(),
            texts,
        }
    });
    Histogram {
        title: capital(&metric.prose),
        bins: bins.iter().map(|bin| label(metric, bin)).collect(),
        series: series.collect(),
        cumulative: None,
    }
}

/// The chances add up to 100%, unless that would make one face of a fair die look likelier than another.
fn bin_texts(chances: &[Estimate]) -> Vec<String> {
    const ROUNDING_ERROR: f64 = 1e-12;
    let adding_up = chance_texts(chances.iter().copied(), HistogramSeries::DECIMALS);
    let exact = chances.iter().zip(&adding_up).filter(|(chance, _)| chance.margin == 0.0).collect_vec();
    let breaks_a_tie = exact.iter().tuple_combinations().any(|((one, one_text), (other, other_text))| {
        (one.value - other.value).abs() < ROUNDING_ERROR * one.value && one_text != other_text
    });
    if breaks_a_tie {
        chances.iter().map(|&chance| chance_text(chance, HistogramSeries::DECIMALS)).collect()
    } else {
        adding_up
    }
}

/// A histogram of one distribution. That of a number has the chances of at least and at most each bin.
pub fn with_cumulative_chances(metric: &Metric, distribution: &Distribution, max_bins: i64) -> Histogram {
    // A narrow chart has room for few bars, but the grid under it has room for more rows.
    let cumulative =
        metric.is_number().then(|| cumulative_rows(metric, distribution, max_bins.max(TEXT_BINS)));
    Histogram { cumulative, ..histogram(metric, &[("", distribution)], max_bins) }
}

fn cumulative_rows(metric: &Metric, distribution: &Distribution, max_bins: i64) -> Vec<CumulativeRow> {
    let bins = number_bins(&[distribution], max_bins);
    let chances = bins.iter().map(|bin| distribution.chance(|value| bin.contains(&value))).collect_vec();
    let texts = bin_texts(&chances);
    let tail_text = |tail: Estimate| chance_text(tail, HistogramSeries::DECIMALS);
    let row = |(bin, (chance, text)): (&BinRange, (Estimate, String))| CumulativeRow {
        label: label(metric, bin),
        percent: chance.percent().value,
        chance: text,
        at_least: tail_text(distribution.chance(|value| value >= *bin.start())),
        at_most: tail_text(distribution.chance(|value| value <= *bin.end())),
    };
    bins.iter().zip(chances.into_iter().zip(texts)).map(row).collect()
}

/// Grids of the chances of at least, and of at most, some values of a number, with a column for each
/// distribution. The values are the ends of a histogram's bins, without the outermost, which are certain.
pub fn cumulative_grids(metric: &Metric, named: &[(&str, &Distribution)]) -> Vec<TextGrid> {
    let bins = number_bins(&named.iter().map(|&(_, distribution)| distribution).collect_vec(), TEXT_BINS);
    if bins.len() < 2 {
        return Vec::new();
    }
    let grid = |wording: &str, bounds: Vec<i64>, is_within: fn(&i64, &i64) -> bool| {
        let row = |bound: i64| {
            let chances = named.iter().map(|(_, odds)| odds.chance(|value| is_within(&value, &bound)));
            labelled_row(
                &metric.show(bound),
                chances.map(|chance| chance_text(chance, HistogramSeries::DECIMALS)),
            )
        };
        let title = format!("{}: {wording}", capital(&metric.prose));
        let head = labelled_row(&title, named.iter().map(|&(name, _)| name.to_owned()));
        TextGrid::new(head, bounds.into_iter().map(row), [0])
    };
    vec![
        grid("at least", bins[1..].iter().map(|bin| *bin.start()).collect(), i64::ge),
        grid("at most", bins[..bins.len() - 1].iter().map(|bin| *bin.end()).collect(), i64::le),
    ]
}

fn label(metric: &Metric, bin: &BinRange) -> String {
    match (*bin.start(), *bin.end()) {
        (low, high) if low == high => metric.show(low),
        (low @ ..0, i64::MAX) => format!("{} or more", minus(low)),
        (low, i64::MAX) => format!("{low}+"),
        // A dash would be taken for a minus sign.
        (low @ ..0, high) => minus(format_args!("{low} to {high}")),
        (low, high) => format!("{low}–{high}"),
    }
}

fn number_bins(distributions: &[&Distribution], max_bins: i64) -> Vec<BinRange> {
    /// Values above this percentile share one last bin, so that a long tail does not widen the others.
    const TAIL_PERCENTILE: f64 = 99.5;
    let lowest = distributions.iter().map(|distribution| distribution.lowest().0).min().unwrap_or(0);
    let highest = distributions.iter().map(|distribution| distribution.highest().0).max().unwrap_or(0);
    let tail_start = if highest - lowest < max_bins {
        highest
    } else {
        distributions
            .iter()
            .map(|distribution| distribution.percentile(TAIL_PERCENTILE).value)
            .max()
            .unwrap_or(0)
    };
    let powers_of_ten = (0..i64::MAX.ilog10()).map(|exponent| 10_i64.pow(exponent));
    let mut round_widths = powers_of_ten.flat_map(|power| [power, 2 * power, 5 * power]);
    let width = round_widths.find(|width| (tail_start - lowest) / width < max_bins).unwrap_or(i64::MAX);

    // Each bin ends on a multiple of the width. So if the values start at 0, it has a bin to itself.
    let mut bins = Vec::new();
    let mut low = if lowest == 0 { 0 } else { (lowest - 1).div_euclid(width) * width + 1 };
    while low <= tail_start {
        let high = (low + width - 1).div_euclid(width) * width;
        bins.push(low..=high);
        low = high + 1;
    }
    if low <= highest {
        bins.push(low..=i64::MAX);
    }
    bins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::MetricRole;

    #[test]
    fn an_open_bin_below_zero_is_named_in_words() {
        let metric = Metric::number("margin", "margin", "Margin", MetricRole::Omitted);
        assert_eq!([-2, 0].map(|low| label(&metric, &(low..=i64::MAX))), ["−2 or more", "0+"]);
    }
}
