//! Rounds the chances of a whole distribution so that they add up to 100%, by the largest remainder method.

use super::Estimate;

/// A figure that is to be rounded the other way is moved to this far, in last digits, from what it should show.
/// It is not made round, since only a certainty may be exactly 0 or 100.
const OFFSET: f64 = 0.25;

/// Remainders are compared in these parts of a last digit, so that floating-point error breaks no tie.
const REMAINDER_PARTS: f64 = 1e6;

/// As [`super::chance_text`], for all the chances of one distribution.
pub fn chance_texts(chances: impl IntoIterator<Item = Estimate>, most_decimals: usize) -> Vec<String> {
    let percents = adding_up(chances, |percent| percent.decimals_up_to(most_decimals));
    percents.into_iter().map(|percent| percent.to_decimals(most_decimals) + "%").collect()
}

/// All the chances of one distribution in percent, only for printing with the digits that each has.
pub fn percents_adding_up(chances: impl IntoIterator<Item = Estimate>) -> Vec<Estimate> {
    adding_up(chances, Estimate::decimals)
}

/// The figures that have the same decimals are rounded together.
fn adding_up(
    chances: impl IntoIterator<Item = Estimate>,
    decimals: impl Fn(Estimate) -> usize,
) -> Vec<Estimate> {
    let mut percents: Vec<Estimate> = chances.into_iter().map(Estimate::percent).collect();
    let decimals: Vec<usize> = percents.iter().copied().map(decimals).collect();
    for shared in 0..=decimals.iter().copied().max().unwrap_or(0) {
        let group = percents.iter_mut().zip(&decimals).filter(|(_, own)| **own == shared);
        round_together(group.map(|(percent, _)| &mut percent.value), shared);
    }
    percents
}

/// A percentage and its usual rounding, which is counted in last digits.
struct Figure<'a> {
    percent: &'a mut f64,
    rounded: f64,
    remainder: f64,
}

/// Moves the fewest figures that make their roundings add up to their rounded sum.
fn round_together<'a>(percents: impl Iterator<Item = &'a mut f64>, decimals: usize) {
    let scale = 10_f64.powi(decimals as i32);
    let mut figures = Vec::new();
    for percent in percents {
        let shown: f64 = format!("{percent:.decimals$}").parse().unwrap_or(*percent);
        // The others are certain, or are printed as bounds such as "<1%", which must stay true.
        if 0.0 < shown && shown < 100.0 {
            let rounded = (shown * scale).round();
            figures.push(Figure { remainder: *percent * scale - rounded, rounded, percent });
        }
    }
    let shortfall = figures.iter().map(|figure| figure.remainder).sum::<f64>().round_ties_even();
    let direction = shortfall.signum();
    for _ in 0..shortfall.abs() as usize {
        let claim = |&index: &usize| (direction * figures[index].remainder * REMAINDER_PARTS).round() as i64;
        let Some(index) = (0..figures.len()).max_by_key(claim) else { return };
        let figure = figures.remove(index);
        *figure.percent = (figure.rounded + direction * (1.0 - OFFSET)) / scale;
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn exact(percents: &[f64]) -> Vec<Estimate> {
        percents.iter().map(|percent| Estimate::new(percent / 100.0, 0.0)).collect()
    }

    fn whole(percents: &[f64]) -> String {
        chance_texts(exact(percents), 0).join(" ")
    }

    #[test]
    fn the_largest_remainders_are_rounded_up() {
        assert_eq!(whole(&[47.84, 9.11, 6.51, 36.54]), "48% 9% 6% 37%");
        assert_eq!(whole(&[20.4, 30.3, 49.3, 0.0]), "21% 30% 49% 0%");
        let thirds = percents_adding_up(exact(&[100.0 / 3.0; 3]));
        assert_eq!(thirds.iter().join(" "), "33.33 33.33 33.34");
    }

    #[test]
    fn a_bound_stays_true_and_only_a_certainty_is_0_or_100() {
        assert_eq!(whole(&[0.4, 49.35, 50.25]), "<1% 50% 50%");
        assert_eq!(whole(&[0.55, 49.7, 49.75]), "<1% 50% 50%");
        assert_eq!(whole(&[99.4, 0.3, 0.3]), "99% <1% <1%");
        assert_eq!([whole(&[99.7, 0.3]), whole(&[100.0, 0.0])], [">99% <1%", "100% 0%"]);
    }

    #[test]
    fn sampled_chances_add_up_and_none_moves_by_a_whole_digit() {
        for (first, second) in (20..400).step_by(7).cartesian_product((20..400).step_by(11)) {
            let hits = [first, second, 77, 920 - first - second];
            let texts = chance_texts(hits.map(|hits| Estimate::share(hits, 997)), 0);
            let shown =
                texts.iter().map(|text| text.trim_end_matches('%').parse::<f64>().unwrap()).collect_vec();
            assert_eq!(shown.iter().sum::<f64>(), 100.0, "{texts:?}");
            assert!(shown.iter().zip(hits).all(|(shown, hits)| (shown - hits as f64 / 9.97).abs() < 1.0));
        }
    }
}
