//! How a battle's set-up is described in reports.

use std::sync::LazyLock;

use itertools::Itertools;

use super::names::names_or_count;
use super::notes;
use super::options::Terrain;
use super::orders::ORDERS;
use super::ratio::{OddsRatio, units_in_words};
use super::roster::Regiment;
use super::setup::Battle;
use super::terms::{BattleType, Biome, Ending, Side, Verdict, Winner, Works};
use crate::game::{
    Describe, Doctrines, Label, Metric, MetricRole, OrderUsage, PlayNotes, Player, card_notes,
};
use crate::text::{capital, percentage, thousands};

pub struct Outcome {
    pub winner: Winner,
    /// The attackers', and then the defenders'.
    pub losses: [i64; 2],
    pub iterations: i64,
    pub verdict: Verdict,
    pub ending: Ending,
    pub battle_type: BattleType,
}

impl Outcome {
    /// In the order of [`METRICS`].
    #[inline(always)]
    pub fn values(&self) -> [i64; 7] {
        let &Self { winner, losses: [attackers, defenders], iterations, verdict, ending, battle_type } = self;
        [winner as i64, attackers, defenders, iterations, verdict as i64, ending as i64, battle_type as i64]
    }
}

pub static METRICS: LazyLock<[Metric; 7]> = LazyLock::new(|| {
    [
        Metric::of_words("winner", &Winner::WORDS)
            .with_role(MetricRole::Follower)
            .with_help("Who holds the field."),
        Metric::number("attacker_losses", "attackers' losses (%)", "Att. loss", MetricRole::Result)
            .with_help("The attackers' dead, as a percentage of all who took part."),
        Metric::number("defender_losses", "defenders' losses (%)", "Def. loss", MetricRole::Follower)
            .with_help("The same for the defenders."),
        Metric::number("iterations", "iterations", "Iterations", MetricRole::Omitted),
        Metric::of_words("verdict", &Verdict::WORDS).minor(),
        Metric::of_words("ending", &Ending::WORDS).minor(),
        Metric::of_words("type", &BattleType::WORDS).minor(),
    ]
});

/// Fighting this many stacks of units takes about as long as one small built-in fight.
const STACKS_PER_WEIGHT: u64 = 32;

impl Battle {
    /// The type of battle if it is given, and whatever terrain may decide the type or counts in it.
    fn ground(&self) -> Vec<String> {
        let given = self.options.battle_type.map(BattleType::noun_with_article);
        given.into_iter().chain(self.terrain()).collect()
    }

    fn terrain(&self) -> Vec<String> {
        let given = self.options.battle_type;
        let walls_count = given
            .is_none_or(|given| given == BattleType::Siege && self.defense_factors[given as usize] != 1.0);
        let Terrain { walls, citadel, biome } = self.options.terrain;
        let biome_name =
            Biome::ALL.get(biome as usize).map_or_else(|| format!("biome {biome}"), Biome::to_string);
        let features = [
            (walls && walls_count).then(|| "walls".to_owned()),
            (citadel && walls_count).then(|| "a citadel".to_owned()),
            (biome != Biome::Grassland as u32 && given.is_none()).then_some(biome_name),
        ];
        features.into_iter().flatten().collect()
    }

    /// The rule set and the options that are not the defaults.
    fn changed_options(&self) -> Vec<String> {
        let mut words = Vec::from_iter(self.rule_set.as_ref().map(|set| format!("{set} rules")));
        if self.rout_iterations != self.numbers.ending.rout_iterations {
            words.push(format!("rout_iterations = {}", self.rout_iterations));
        }
        if self.max_iterations != self.numbers.ending.max_iterations {
            words.push(format!("max_iterations = {}", self.max_iterations));
        }
        if self.options.works != Works::None {
            words.push(format!("{} works", self.options.works));
        }
        words.extend(self.changed_values.iter().cloned());
        for side in Side::ALL {
            let factor = self.options.strength_factor[side];
            if factor != 1.0 {
                words.push(format!("{side}' strength × {factor}"));
            }
            if let Some(morale) = self.options.morale[side] {
                words.push(format!("{side}' morale {morale}"));
            }
            if let Some(share) = self.options.withdraw_at[side] {
                words.push(format!("{side} withdraw at {} lost", percentage(share)));
            }
        }
        words
    }

    /// The armies, in words that hold at any ratio.
    fn composition(&self, ratio: &OddsRatio) -> String {
        let roster = &self.numbers.roster;
        let regiments = Side::ALL.iter().flat_map(|&side| &self.armies[side].regiments);
        let kinds = regiments.flat_map(|regiment| &regiment.units).map(|&(kind, _)| kind).sorted().dedup();
        let powers = kinds.map(|kind| format!("{} {}", roster.kind(kind).name, roster.kind(kind).power));
        format!(
            "attackers in the proportions of {}, against {} (power: {})",
            ratio.unscaled_attackers,
            units_in_words(&self.armies.defenders.regiments, roster),
            powers.format(", ")
        )
    }

    fn matchup(&self) -> String {
        let [attackers, defenders] = Side::ALL.map(|side| {
            let regiments = &self.armies[side].regiments;
            let heads = thousands(regiments.iter().map(Regiment::heads).sum());
            let names = names_or_count(&regiments.iter().map(Regiment::name_and_state).collect_vec());
            format!("{names} ({heads} strong)")
        });
        format!("{attackers} against {defenders}")
    }
}

impl Describe for Battle {
    fn metrics(&self) -> &[Metric] {
        &*METRICS
    }

    fn summary(&self) -> String {
        let place = self.options.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        [vec![self.matchup() + &place], self.ground(), self.changed_options()].concat().join(", ")
    }

    fn conditions(&self) -> Vec<String> {
        let armies = self.ratio.as_ref().map_or_else(|| self.matchup(), |ratio| self.composition(ratio));
        // A table of odds ratios has the given type in its heading already.
        let is_type_in_heading = self.ratio.is_some() && self.options.battle_type.is_some();
        let ground = if is_type_in_heading { self.terrain() } else { self.ground() };
        [vec![armies], ground, self.changed_options()].concat()
    }

    fn noun(&self) -> &str {
        "battle"
    }

    fn notes(&self) -> Vec<String> {
        notes::notes(self)
    }

    fn assumptions(&self) -> Vec<String> {
        let ratio = "For the odds, multiply each kind's count by its power, add up each side, and divide the attackers' total by the defenders'. Between two columns, take the nearer. Each table says which armies it assumes; the less yours are like them, the less true it is.";
        self.ratio.iter().map(|_| ratio.to_owned()).collect()
    }

    fn label(&self, axis: &str) -> Option<Label> {
        match axis {
            "type" => self.options.battle_type.map(|given| Label::new(given.word(), capital(given.noun()))),
            "ratio" => self.ratio.as_ref().map(|ratio| Label::new(ratio, format!("Odds {ratio}"))),
            _ => None,
        }
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn play_notes(&self) -> PlayNotes {
        card_notes(&self.players)
    }

    fn doctrines(&self) -> Option<&dyn Doctrines> {
        Some(self)
    }

    fn orders(&self) -> &'static [OrderUsage] {
        ORDERS
    }

    fn weight(&self) -> u64 {
        let stacks: usize = Side::ALL.iter().map(|&side| self.armies[side].entered.all().len()).sum();
        1 + stacks as u64 / STACKS_PER_WEIGHT
    }
}
