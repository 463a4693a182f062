//! How the boats fight: a rule set's options, with the scenario's own laid over them.

use crate::input::{Node, Result};
use crate::text::fold;

pub struct Doctrine {
    pub disengage_when_spotted: bool,
    pub disengage_when_damaged: bool,
    pub max_rounds: u8,
    pub parcel: i32,
    pub move_inward: bool,
    pub target_defense: bool,
    pub divide_attack: bool,
    pub reattack_bonus: i32,
    /// The rule set and the options that differ from the standard, as a scenario would give them.
    pub departures: Vec<String>,
}

impl Doctrine {
    pub const KEYS: [&str; 8] = [
        "disengage_when_spotted",
        "disengage_when_damaged",
        "max_rounds",
        "parcel",
        "move_inward",
        "target_defense",
        "divide_attack",
        "reattack_bonus",
    ];

    /// The rule set that the others start from.
    const STANDARD: &str = "standard";

    /// The `chosen` rule set with the scenario's `changes`. The other sets are checked too.
    pub fn read(rule_sets: &Node, chosen: Option<&Node>, changes: Option<&Node>) -> Result<Self> {
        let sets: Vec<&Node> = rule_sets.entries()?.collect();
        let standard = rule_sets.entry(Self::STANDARD).unwrap_or(rule_sets);
        for set in &sets {
            Self::layered(standard, &[set])?;
        }
        let set = match chosen {
            Some(chosen) => sets[chosen.word(sets.iter().map(|set| set.key()))?],
            None => standard,
        };
        let mut doctrine = Self::layered(standard, &[set, changes.unwrap_or(set)])?;

        if fold(set.key()) != Self::STANDARD {
            doctrine.departures.push(format!("{} rules", set.key()));
        }
        let unchanged = Self::layered(standard, &[set])?.values();
        for ((key, value), before) in Self::KEYS.into_iter().zip(doctrine.values()).zip(unchanged) {
            if value != before {
                doctrine.departures.push(format!("{key} = {value}"));
            }
        }
        Ok(doctrine)
    }

    fn layered(standard: &Node, layers: &[&Node]) -> Result<Self> {
        let mut options = standard.clone();
        layers.iter().for_each(|layer| options.overlay(layer));
        let [spotted, damaged, rounds, parcel, inward, defense, divide, bonus] =
            options.exactly(Self::KEYS)?;
        Ok(Self {
            disengage_when_spotted: spotted.flag()?,
            disengage_when_damaged: damaged.flag()?,
            max_rounds: rounds.whole(1..=3)?,
            parcel: parcel.whole(1..=9)?,
            move_inward: inward.flag()?,
            target_defense: defense.flag()?,
            divide_attack: divide.flag()?,
            reattack_bonus: bonus.whole(0..=8)?,
            departures: Vec::new(),
        })
    }

    fn values(&self) -> [String; 8] {
        let values: [&dyn ToString; 8] = [
            &self.disengage_when_spotted,
            &self.disengage_when_damaged,
            &self.max_rounds,
            &self.parcel,
            &self.move_inward,
            &self.target_defense,
            &self.divide_attack,
            &self.reattack_bonus,
        ];
        values.map(ToString::to_string)
    }
}
