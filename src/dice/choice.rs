//! A choice in the middle of a fight, as it is put to a player.

use serde::Serialize;

use crate::sorting::SharedSort;
use crate::text::minus;

#[derive(Clone, Debug)]
pub struct Choice {
    pub side: String,
    pub question: String,
    /// What the side can see, in a line. It may be empty.
    pub situation: String,
    pub options: Vec<ChoiceOption>,
    /// What the worths are of, if the side has an aim.
    pub measure: Option<Measure>,
    /// Whether another side chooses at the same time, unseen. A worth is then against that side's own play.
    pub is_secret: bool,
}

#[derive(Clone, Debug)]
pub struct ChoiceOption {
    pub name: String,
    /// The figure of the side's aim, if it takes this option and the game's own play goes on from there.
    pub worth: Option<Worth>,
    /// How often the game's own play takes it. Only in a secret choice can this lie between 0 and 1.
    pub share: f64,
}

/// A figure of an aim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Worth {
    pub value: f64,
    /// Half of its 95% confidence interval. It is 0 for an exact figure.
    pub margin: f64,
}

/// What an aim's figure is.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// As a noun: "chance that the winner is red", "mean profit".
    pub wording: String,
    pub is_chance: bool,
    pub is_less_better: bool,
}

impl Worth {
    pub fn exact(value: f64) -> Self {
        Self { value, margin: 0.0 }
    }
}

impl Measure {
    /// How much better the one figure is than the other. It is negative if it is worse.
    pub fn gain(&self, figure: f64, other: f64) -> f64 {
        if self.is_less_better { other - figure } else { figure - other }
    }

    /// A figure for the log, to two decimals or as many as its margin allows: "53.32%", "−7.7 ± 0.4".
    pub fn show(&self, Worth { value, margin }: Worth) -> String {
        const MOST_DECIMALS: f64 = 2.0;
        let (scale, unit) = if self.is_chance { (100.0, "%") } else { (1.0, "") };
        let (value, margin) = (scale * value, scale * margin);
        let decimals = (-margin.log10().floor()).clamp(0.0, MOST_DECIMALS) as usize;
        let rounded = format!("{value:.decimals$}");
        let step = 0.1_f64.powi(decimals as i32);
        let figure = match rounded.parse() {
            _ if margin == 0.0 && value.fract() == 0.0 => minus(value + 0.0),
            Ok(0.0) if self.is_chance && margin == 0.0 => format!("<{step:.decimals$}"),
            Ok(100.0) if self.is_chance && margin == 0.0 => format!(">{:.decimals$}", 100.0 - step),
            Ok(0.0) => format!("{:.decimals$}", 0.0),
            _ => minus(rounded),
        };
        if margin == 0.0 {
            format!("{figure}{unit}")
        } else {
            format!("{figure}{unit} ± {:.decimals$}", margin.max(step))
        }
    }
}

impl Choice {
    /// The indices of the options, best first. Those of equal worth keep their order.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<usize> = (0..self.options.len()).collect();
        ranking.shared_sort_by(|&one, &other| {
            self.cost(one).unwrap_or(0.0).total_cmp(&self.cost(other).unwrap_or(0.0))
        });
        ranking
    }

    /// How much of the aim's figure an option gives away against the best one.
    pub fn cost(&self, option: usize) -> Option<f64> {
        /// Worths that differ by less than this share differ only by floating-point error.
        const TIE: f64 = 1e-10;
        let (measure, own) = (self.measure.as_ref()?, self.options[option].worth?.value);
        let gains = self.options.iter().filter_map(|other| Some(measure.gain(other.worth?.value, own)));
        let cost = gains.fold(0.0, f64::max);
        Some(if cost <= TIE * own.abs() { 0.0 } else { cost })
    }

    pub fn worth_text(&self, option: usize) -> Option<String> {
        Some(self.measure.as_ref()?.show(self.options[option].worth?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(is_chance: bool, is_less_better: bool) -> Measure {
        Measure { wording: String::new(), is_chance, is_less_better }
    }

    #[test]
    fn a_worth_has_no_more_digits_than_it_is_known_to_and_only_a_certainty_is_0_or_100() {
        let chance = |value, margin| measure(true, false).show(Worth { value, margin });
        let exact = [0.533_19, 0.0, 1.0, 1e-9, 1.0 - 1e-9].map(|value| chance(value, 0.0));
        assert_eq!(exact, ["53.32%", "0%", "100%", "<0.01%", ">99.99%"]);
        assert_eq!([chance(0.533, 0.004), chance(0.533, 0.03)], ["53.3% ± 0.4", "53% ± 3"]);
        let mean = |value, margin| measure(false, false).show(Worth { value, margin });
        assert_eq!([mean(-7.679, 0.0), mean(-0.001, 0.0), mean(12.0, 0.0)], ["−7.68", "0.00", "12"]);
    }

    #[test]
    fn options_are_ranked_by_what_they_give_away() {
        let option =
            |value| ChoiceOption { name: String::new(), worth: Some(Worth::exact(value)), share: 0.0 };
        let choice = |is_less_better| Choice {
            side: String::new(),
            question: String::new(),
            situation: String::new(),
            options: [2.0, 5.0, 2.0, 1.0].map(option).to_vec(),
            measure: Some(measure(false, is_less_better)),
            is_secret: false,
        };
        assert_eq!((choice(false).ranking(), choice(false).cost(3)), (vec![1, 0, 2, 3], Some(4.0)));
        assert_eq!((choice(true).ranking(), choice(true).cost(3)), (vec![3, 0, 2, 1], Some(0.0)));
    }
}
