//! Prints an estimate with no more digits than it has, and a chance as 0 or 100 only if it is certain.

use std::fmt;

use super::Estimate;
use super::estimate::Unit;
use crate::text::{has_nonzero_digit, minus};

const MOST_DECIMALS: usize = 12;

/// An exact figure has this many decimals, or more if it is small.
const EXACT_DECIMALS: usize = 2;

/// Below these, an exact chance in percent and any other exact figure are given only as a bound.
const LEAST_PERCENT: f64 = 0.0001;
const LEAST_NUMBER: f64 = 0.000_001;

/// A chance from 0 to 1 as a percentage with at most this many decimals: "35.9%", "<0.1%", ">99%".
/// Only a certainty is "0%" or "100%".
pub fn chance_text(chance: Estimate, most_decimals: usize) -> String {
    chance.percent().to_decimals(most_decimals) + "%"
}

impl Estimate {
    fn is_exact(self) -> bool {
        self.margin == 0.0
    }

    /// How many decimals to print: down to the margin's first digit. With no margin to go by, a figure
    /// gets none if it is whole, and otherwise enough to show two significant digits.
    pub(super) fn decimals(self) -> usize {
        if !self.is_exact() && self.is_known() {
            // From 0.95 a margin rounds up to the next power of ten.
            return (-(self.margin / 0.95).log10().floor()).clamp(0.0, MOST_DECIMALS as f64) as usize;
        }
        // A chance such as 0.07 is not quite whole once it is multiplied by 100.
        let is_whole_percent = self.unit != Unit::Plain
            && (1.0..=99.0).contains(&self.value.abs().round())
            && (self.value - self.value.round()).abs() < 1e-9;
        if is_whole_percent || self.value.fract() == 0.0 {
            return 0;
        }
        (1.0 - self.value.abs().log10().floor()).clamp(EXACT_DECIMALS as f64, MOST_DECIMALS as f64) as usize
    }

    /// The figure alone.
    pub fn rounded(self) -> String {
        let least = if self.unit == Unit::Plain { LEAST_NUMBER } else { LEAST_PERCENT };
        if self.is_exact() && self.value != 0.0 && self.value.abs() < least {
            return if self.value > 0.0 { format!("<{least}") } else { format!(">−{least}") };
        }
        self.printed(self.decimals())
    }

    /// The figure alone, with this many decimals, or fewer if its margin is too wide for them.
    pub fn to_decimals(self, most: usize) -> String {
        self.printed(self.decimals_up_to(most))
    }

    pub(super) fn decimals_up_to(self, most: usize) -> usize {
        if self.is_exact() { most } else { self.decimals().min(most) }
    }

    fn printed(self, decimals: usize) -> String {
        let is_round = self.value == 0.0 || self.value.abs() == 100.0;
        let text = fixed(self.value, if is_round { 0 } else { decimals });
        if is_round && self.is_exact() {
            return text;
        }
        self.bound(decimals).unwrap_or(text)
    }

    /// What to print for an uncertain chance that would be rounded to a certainty: the far end of its
    /// interval, rounded outwards.
    fn bound(self, decimals: usize) -> Option<String> {
        let step = 10_f64.powi(-(decimals as i32));
        let shown: f64 = format!("{:.decimals$}", self.value).parse().ok()?;
        let [low, high] = self.interval();
        let (sign, bound) = match (self.unit, shown) {
            (Unit::Percent, 0.0) => ('<', (high / step).ceil().max(1.0) * step),
            (Unit::Points, -100.0) => ('<', ((high / step).ceil() * step).max(step - 100.0)),
            (Unit::Percent | Unit::Points, 100.0) => ('>', ((low / step).floor() * step).min(100.0 - step)),
            _ => return None,
        };
        Some(if self.is_known() { format!("{sign}{}", fixed(bound, decimals)) } else { "?".to_owned() })
    }

    /// The figure and its margin, with a unit after the figure: "35.9% ± 0.3". A chance whose margin would
    /// pass 0 or 100 has its interval instead: "80% (49–94)".
    pub fn with_unit(self, unit: &str) -> String {
        let (figure, decimals) = (self.rounded(), self.decimals());
        let room = self.value.min(100.0 - self.value);
        if self.unit == Unit::Percent && 0.0 < room && room <= self.margin {
            let [low, high] = self.interval().map(|end| inside_percent(end, decimals));
            format!("{}{unit} ({low}–{high})", inside_percent(self.value, decimals))
        } else if figure == "?" {
            figure
        } else if self.is_exact() || figure.starts_with(['<', '>']) {
            format!("{figure}{unit}")
        } else if self.is_known() {
            format!("{figure}{unit} ± {:.decimals$}", self.margin)
        } else {
            format!("{figure}{unit} ± ?")
        }
    }

    /// A difference, with a plus sign if it is above 0: "+3.02", ">+99.99".
    pub fn signed(self) -> String {
        let mut text = self.to_string();
        let digits = usize::from(text.starts_with(['<', '>']));
        if self.value > 0.0 && text[digits..].starts_with(|first: char| first.is_ascii_digit()) {
            text.insert(digits, '+');
        }
        text
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_unit(""))
    }
}

/// A number with a true minus sign, unless it has been rounded to 0.
fn fixed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    minus(if has_nonzero_digit(&text) { &text } else { text.trim_start_matches('-') })
}

/// A percentage with these decimals, or as many more as it takes not to be rounded to 0 or 100.
fn inside_percent(percent: f64, decimals: usize) -> String {
    let is_inside = |text: &String| has_nonzero_digit(text) && !text.starts_with("100");
    let mut texts = (decimals..=MOST_DECIMALS).map(|decimals| fixed(percent, decimals));
    texts.find(is_inside).unwrap_or_else(|| fixed(percent, decimals))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::exact_chance;

    fn exact(hits: f64, misses: f64) -> Estimate {
        Estimate::new(exact_chance(hits, misses), 0.0)
    }

    #[test]
    fn a_figure_is_printed_to_the_first_digit_of_its_margin() {
        let shown = |value, margin| Estimate::new(value, margin).to_string();
        assert_eq!(shown(7.9321, 0.048), "7.93 ± 0.05");
        assert_eq!(shown(48.44, 0.097), "48.4 ± 0.1");
        assert_eq!(shown(-0.001, 0.2), "0.0 ± 0.2");
        assert_eq!([shown(3.0, f64::INFINITY), shown(0.4, f64::INFINITY)], ["3 ± ?", "0.40 ± ?"]);
        assert_eq!(shown(3e-13, 0.0), "<0.000001");
    }

    #[test]
    fn an_exact_chance_is_0_or_100_only_if_it_is_certain() {
        let shown = |hits, misses| exact(hits, misses).percent().with_unit("%");
        assert_eq!([shown(1.0, 0.0), shown(0.0, 1.0), shown(7.0, 93.0)], ["100%", "0%", "7%"]);
        assert_eq!([shown(46_655.0, 1.0), shown(1.0, 46_655.0)], [">99.99%", "0.0021%"]);
        assert_eq!([shown(1.0, 1e-40), shown(1e-40, 1.0)], [">99.99%", "<0.0001%"]);

        let brief = |hits, misses, decimals| chance_text(exact(hits, misses), decimals);
        assert_eq!([brief(1.0, 0.0, 1), brief(0.0, 1.0, 1), brief(1.0, 1.0, 1)], ["100%", "0%", "50.0%"]);
        assert_eq!(
            [brief(999.0, 1.0, 0), brief(1.0, 999.0, 0), brief(1.0, 1e-40, 1)],
            [">99%", "<1%", ">99.9%"]
        );
    }

    #[test]
    fn a_sampled_chance_is_never_0_or_100_and_nor_is_its_interval() {
        let shown = |hits, trials| Estimate::share(hits, trials).percent().with_unit("%");
        assert_eq!([shown(0, 100_000), shown(100_000, 100_000)], ["<0.004%", ">99.996%"]);
        assert_eq!([shown(0, 1), shown(1, 1)], ["<80%", ">20%"]);
        assert_eq!(
            [shown(8, 10), shown(1, 300), shown(50, 100)],
            ["80% (49–94)", "0.3% (0.1–2)", "50% ± 10"]
        );
        assert_eq!(chance_text(Estimate::share(0, 100_000), 0), "<1%");
    }

    #[test]
    fn a_difference_of_chances_is_as_careful() {
        let shown = |value, margin| Estimate::new(value, margin).points().signed();
        assert_eq!([shown(1.0, 0.0), shown(0.0, 0.0), shown(0.03, 0.004)], ["+100", "0", "+3.0 ± 0.4"]);
        assert_eq!([shown(0.999_999, 0.0), shown(-0.999_999, 0.0)], [">+99.99", "<−99.99"]);
        assert_eq!([shown(1e-20, 0.0), shown(-1e-20, 0.0)], ["<+0.0001", ">−0.0001"]);
        assert_eq!([shown(1.0, 0.0038), shown(1.0, f64::INFINITY)], [">+99.6", "?"]);
    }
}
