//! Sorts distributions into bins that read well.

use std::ops::RangeInclusive;

use crate::game::Metric;
use crate::odds::Distribution;
use crate::report::document::{Histogram, Series};
use crate::text::{capital, minus};

/// About `most` bins, shared by the named distributions.
pub fn histogram(metric: &Metric, series: &[(&str, &Distribution)], most: i64) -> Histogram {
    let bins = match metric.is_number() {
        true => ranges(series.iter().map(|series| series.1), most),
        false => (0..metric.words.len() as i64).map(|word| word..=word).collect(),
    };
    let name = |bin: &RangeInclusive<i64>| match (*bin.start(), *bin.end()) {
        (low, high) if low == high => metric.show(low),
        (low, i64::MAX) => format!("{}+", minus(low)),
        (low @ ..0, high) => minus(format_args!("{low} to {high}")),
        (low, high) => format!("{low}–{high}"),
    };
    let chances = |all: &Distribution| {
        bins.iter().map(|bin| all.chance(|value| bin.contains(&value)).percent()).collect()
    };
    Histogram {
        title: capital(&metric.prose),
        bins: bins.iter().map(name).collect(),
        series: series
            .iter()
            .map(|&(name, all)| Series { name: name.to_owned(), chances: chances(all) })
            .collect(),
    }
}

fn ranges<'a>(all: impl Iterator<Item = &'a Distribution> + Clone, most: i64) -> Vec<RangeInclusive<i64>> {
    let lowest = all.clone().map(|one| one.lowest().0).min().unwrap_or(0);
    let highest = all.clone().map(|one| one.highest().0).max().unwrap_or(0);
    // A long thin tail shares the last bin.
    let top = if highest - lowest < most {
        highest
    } else {
        all.map(|one| one.percentile(99.5).value).max().unwrap_or(0)
    };
    let mut widths = (0..18).flat_map(|power| [1, 2, 5].map(|step| step * 10_i64.pow(power)));
    let width = widths.find(|width| (top - lowest) / width < most).unwrap_or(i64::MAX);

    // Bins end on round numbers, so "nothing at all" has one to itself.
    let mut bins = Vec::new();
    let mut low = if lowest == 0 { 0 } else { (lowest - 1).div_euclid(width) * width + 1 };
    while low <= top {
        let high = (low + width - 1).div_euclid(width) * width;
        bins.push(low..=high);
        low = high + 1;
    }
    bins.extend((low <= highest).then_some(low..=i64::MAX));
    bins
}
