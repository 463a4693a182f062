//! A choice that a player has made, and what it cost.

use super::{Choice, Worth};

#[derive(Clone, Debug)]
pub struct MadeChoice {
    pub choice: Choice,
    /// The index of the option that the player named. `None` if they left it to the game's own play.
    pub answer: Option<usize>,
}

impl MadeChoice {
    /// The index of the option that was taken. It is unknown if that was left to a mix of options.
    pub fn taken(&self) -> Option<usize> {
        self.answer.or_else(|| self.choice.options.iter().position(|option| option.share == 1.0))
    }

    /// What it gave away against the best option, if the options have worths.
    pub fn cost(&self) -> Option<Worth> {
        if let Some(taken) = self.taken() {
            return self.choice.cost_with_margin(taken);
        }
        let mut mean = Worth::exact(0.0);
        for (index, option) in self.choice.options.iter().enumerate() {
            let cost = self.choice.cost_with_margin(index)?;
            mean.value += option.share * cost.value;
            mean.margin += option.share * cost.margin;
        }
        Some(mean)
    }

    /// The sum of the costs of one side's choices. `None` if none has a cost.
    pub fn total_cost<'a>(made: impl IntoIterator<Item = &'a Self>) -> Option<Worth> {
        made.into_iter().filter_map(Self::cost).reduce(|sum, cost| Worth {
            value: sum.value + cost.value,
            margin: combined(sum.margin, cost.margin),
        })
    }
}

impl Choice {
    /// The margin treats the two worths as independent, which overstates it if they come from paired trials.
    pub fn cost_with_margin(&self, option: usize) -> Option<Worth> {
        let value = self.cost(option)?;
        let margin_of = |option: usize| self.options[option].worth.map_or(0.0, |worth| worth.margin);
        let margin =
            if value == 0.0 { 0.0 } else { combined(margin_of(option), margin_of(self.ranking()[0])) };
        Some(Worth { value, margin })
    }
}

/// The margin of a sum or a difference of two independent figures.
fn combined(one: f64, other: f64) -> f64 {
    (one * one + other * other).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{ChoiceOption, Measure};

    /// Each option is its worth, its margin and its share.
    fn made(options: [(f64, f64, f64); 2], answer: Option<usize>) -> MadeChoice {
        let option = |(value, margin, share)| ChoiceOption {
            name: String::new(),
            worth: Some(Worth { value, margin }),
            share,
        };
        let choice = Choice {
            side: String::new(),
            question: String::new(),
            situation: String::new(),
            options: options.map(option).to_vec(),
            measure: Some(Measure { wording: String::new(), is_chance: false, is_less_better: false }),
            is_secret: false,
        };
        MadeChoice { choice, answer }
    }

    #[test]
    fn a_choice_that_is_left_to_the_game_costs_what_its_own_play_does() {
        let by_card = made([(5.0, 0.0, 0.0), (3.0, 0.0, 1.0)], None);
        assert_eq!((by_card.taken(), by_card.cost()), (Some(1), Some(Worth::exact(2.0))));
        let by_mix = made([(5.0, 0.0, 0.75), (3.0, 0.0, 0.25)], None);
        assert_eq!((by_mix.taken(), by_mix.cost()), (None, Some(Worth::exact(0.5))));
    }

    #[test]
    fn sampled_costs_add_up_with_their_margins_and_the_best_option_has_none() {
        let options = [(20.0, 3.0, 1.0), (10.0, 4.0, 0.0)];
        assert_eq!(made(options, Some(0)).cost(), Some(Worth::exact(0.0)));
        let slips = vec![made(options, Some(1)); 4];
        assert_eq!(MadeChoice::total_cost(&slips), Some(Worth { value: 40.0, margin: 10.0 }));
    }
}
