//! How a battle's set-up is described in reports.

use std::sync::LazyLock;

use itertools::Itertools;

use super::account::names;
use super::orders::ORDERS;
use super::ratio::muster;
use super::roster::Regiment;
use super::setup::Battle;
use super::terms::{BattleType, Biome, Ending, Side, UnitType, Verdict, Winner};
use crate::game::{Describe, Label, Metric, MetricRole, OrderUsage};
use crate::text::{capital, thousands};

/// In the order that `outcome` writes them.
static METRICS: LazyLock<[Metric; 7]> = LazyLock::new(|| {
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

impl Battle {
    fn ground(&self) -> impl Iterator<Item = String> {
        let terrain = &self.terrain;
        let biome = Biome::ALL
            .get(terrain.biome as usize)
            .map_or_else(|| format!("biome {}", terrain.biome), Biome::to_string);
        let ground = [
            terrain.walls.then(|| "walls".to_owned()),
            terrain.citadel.then(|| "a citadel".to_owned()),
            (terrain.biome != Biome::Grassland as u32).then_some(biome),
        ];
        let ground = ground.into_iter().flatten().filter(|_| self.given_type.is_none());
        self.given_type.map(BattleType::one).into_iter().chain(ground)
    }

    fn options(&self) -> impl Iterator<Item = String> {
        let usual = &self.numbers.ending;
        let general = [
            self.rule_set.as_ref().map(|set| format!("{set} rules")),
            (self.rout_iterations != usual.rout_iterations)
                .then(|| format!("rout_iterations = {}", self.rout_iterations)),
            (self.max_iterations != usual.max_iterations)
                .then(|| format!("max_iterations = {}", self.max_iterations)),
            self.rerolls_dice.then(|| "dice rolled for each iteration".to_owned()),
        ];
        let by_side = Side::ALL.into_iter().flat_map(|side| {
            let factor = self.strength_factors[side];
            [
                (factor != 1.0).then(|| format!("{side}' strength × {factor}")),
                self.withdraws_at[side]
                    .map(|share| format!("{side} withdraw at {}% lost", (share * 1e6).round() / 1e4)),
            ]
        });
        general.into_iter().chain(by_side).flatten()
    }

    /// The armies, in words that hold at any ratio.
    fn make_up(&self) -> String {
        let (roster, defenders) = (&self.numbers.roster, &self.armies.defenders.regiments);
        let attackers = self.ratio.as_ref().map_or("", |ratio| &ratio.model);
        let powers = Side::ALL
            .iter()
            .flat_map(|&side| &self.armies[side].regiments)
            .flat_map(|regiment| &regiment.units);
        let powers = powers
            .map(|unit| unit.0)
            .sorted()
            .dedup()
            .map(|kind| format!("{} {}", roster.kind(kind).name, roster.kind(kind).power));
        format!(
            "attackers in the proportions of {attackers}, against {} (power: {})",
            muster(defenders, roster),
            powers.format(", ")
        )
    }

    fn matchup(&self) -> String {
        let [attackers, defenders] = Side::ALL.map(|side| {
            let regiments = &self.armies[side].regiments;
            let heads = thousands(regiments.iter().map(Regiment::heads).sum());
            format!("{} ({heads} strong)", names(regiments.iter()))
        });
        format!("{attackers} against {defenders}")
    }
}

impl Describe for Battle {
    fn metrics(&self) -> &[Metric] {
        &*METRICS
    }

    fn summary(&self) -> String {
        let place = self.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        [self.matchup() + &place]
            .into_iter()
            .chain(self.ground())
            .chain(self.options())
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn conditions(&self) -> Vec<String> {
        let armies = if self.ratio.is_some() { self.make_up() } else { self.matchup() };
        [armies]
            .into_iter()
            .chain(self.ground().skip(usize::from(self.ratio.is_some() && self.given_type.is_some())))
            .chain(self.options())
            .collect()
    }

    fn noun(&self) -> &str {
        "battle"
    }

    fn notes(&self) -> Vec<String> {
        let is_unflagged = |side: &Side| {
            let army = &self.armies[*side];
            !army.regiments[0].is_naval
                && army.in_the_lead(&army.entered, |unit| unit != UnitType::Naval) == 0.0
        };
        let leads = Side::ALL.into_iter().filter(is_unflagged).filter(|_| self.given_type.is_none());
        leads
            .map(|side| {
                format!(
                    "{} has only ships, but counts as a fleet only with naval = true.",
                    self.armies[side].regiments[0].name
                )
            })
            .collect()
    }

    fn assumptions(&self) -> Vec<String> {
        let ratio = "For the odds, multiply each kind's count by its power, add up each side, and divide the attackers' total by the defenders'. Between two columns, take the nearer. Each table says which armies it assumes; the less yours are like them, the less true it is.";
        self.ratio.iter().map(|_| ratio.to_owned()).collect()
    }

    fn label(&self, axis: &str) -> Option<Label> {
        match axis {
            "type" => self.given_type.map(|given| Label::new(given.word(), capital(given.noun()))),
            "ratio" => self.ratio.as_ref().map(|ratio| Label::new(ratio, format!("Odds {ratio}"))),
            _ => None,
        }
    }

    fn orders(&self) -> &'static [OrderUsage] {
        ORDERS
    }

    fn weight(&self) -> u64 {
        let stacks: usize = Side::ALL.iter().map(|&side| self.armies[side].entered.all().len()).sum();
        1 + stacks as u64 / 32
    }
}
