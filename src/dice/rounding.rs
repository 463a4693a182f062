//! Removes floating-point rounding error from exact odds.

/// How large the rounding error of a solve can be, relative to the terms that were added up.
const RELATIVE_ERROR: f64 = 1e-12;

/// How large the error of the last few operations can be, relative to their result.
const LAST_DIGITS: f64 = 1e-15;

/// The largest denominator that is tried. With larger ones, any figure is near some fraction.
const MOST_DENOMINATOR: f64 = 10_000.0;

/// The simple fraction or short decimal that a figure is within rounding error of, or else the figure.
/// `scale` is the size of the terms that it was added up from.
pub fn round_off_noise(figure: f64, scale: f64) -> f64 {
    let tolerance = RELATIVE_ERROR * scale + LAST_DIGITS * figure.abs();
    let is_near = |candidate: &f64| (candidate - figure).abs() <= tolerance;
    let nine_digits = || format!("{figure:.8e}").parse().ok().filter(is_near);
    // Adding 0 turns −0 into 0.
    convergents(figure).find(is_near).or_else(nine_digits).unwrap_or(figure) + 0.0
}

/// The ever closer fractions that a figure's continued fraction gives.
fn convergents(figure: f64) -> impl Iterator<Item = f64> {
    let (mut earlier, mut latest) = ((0.0, 1.0), (1.0, 0.0));
    let mut rest = figure;
    std::iter::from_fn(move || {
        let term = rest.round();
        rest = 1.0 / (rest - term);
        (earlier, latest) = (latest, (term * latest.0 + earlier.0, term * latest.1 + earlier.1));
        let (numerator, denominator): (f64, f64) = latest;
        (denominator.abs() <= MOST_DENOMINATOR).then(|| numerator / denominator)
    })
}

/// The chance of an event, from the weights of the outcomes in which it does and does not happen.
/// It is 0 or 1 only if one of them is 0, so those two values always mean certainty.
pub fn exact_chance(hits: f64, misses: f64) -> f64 {
    if hits == 0.0 || misses == 0.0 {
        return f64::from(hits > 0.0);
    }
    let chance = hits / (hits + misses);
    round_off_noise(chance, chance * (1.0 - chance)).clamp(f64::MIN_POSITIVE, 1.0_f64.next_down())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_goes_and_real_digits_stay() {
        let cleaned = |figure: f64| round_off_noise(figure, figure.abs());
        assert_eq!([7.000_000_000_000_7, 0.1 + 0.2, -3.499_999_999_999_9].map(cleaned), [7.0, 0.3, -3.5]);
        assert_eq!([1.0 - 2.0 / 3.0, 0.1_f64.powi(7)].map(cleaned), [1.0 / 3.0, 1e-7]);
        for figure in [7.000_000_001, std::f64::consts::PI, 6.0_f64.powi(-16), 0.0] {
            assert_eq!(cleaned(figure), figure);
        }
        assert_eq!(round_off_noise(0.3 - 0.1 - 0.2, 0.6).to_string(), "0");
    }

    #[test]
    fn only_a_certainty_is_0_or_1() {
        assert_eq!([exact_chance(0.999_999_999_999_999_8, 0.0), exact_chance(0.0, 1.0)], [1.0, 0.0]);
        assert!(exact_chance(1.0, 1e-40) < 1.0 && exact_chance(1e-40, 1.0) == 1e-40);
    }
}
