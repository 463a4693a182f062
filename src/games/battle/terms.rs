//! The game's enums, each with the words by which files name its values, and [`BySide`].

use std::ops::{Index, IndexMut};

use serde::Serialize;
use serde_json::Value;

use crate::game::words;
use crate::input::Result;

words!(Side { Attackers "attackers", Defenders "defenders" });

words!(UnitType {
    Melee "melee", Ranged "ranged", Mounted "mounted", Machinery "machinery",
    Naval "naval", Armored "armored", Aviation "aviation", Magical "magical",
});

words!(BattleType { Field "field", Naval "naval", Siege "siege", Ambush "ambush", Landing "landing", Air "air" });

words!(Phase {
    Skirmish "skirmish", Melee "melee", Pursue "pursue", Retreat "retreat",
    Shelling "shelling", Boarding "boarding", Chase "chase", Withdrawal "withdrawal",
    Blockade "blockade", Sheltering "sheltering", Sortie "sortie", Bombardment "bombardment",
    Storming "storming", Defense "defense", Looting "looting", Surrendering "surrendering",
    Surprise "surprise", Shock "shock", Landing "landing", Flee "flee", Waiting "waiting",
    Maneuvering "maneuvering", Dogfight "dogfight",
});

words!(
    /// The defenders' posture in the field.
    Works { None "none", Prepared "prepared", Fortified "fortified" }
);

words!(Winner { Attackers "attackers", Defenders "defenders", Neither "neither" });

words!(Ending { Annihilation "annihilation", Rout "rout", Withdrawal "withdrawal", Time "time", Stopped "stopped" });

words!(
    /// A grade for the exchange of losses. It may favour the side that did not hold the field.
    Verdict {
        AttackersFlawless "flawless_victory_for_attackers",
        AttackersDecisive "decisive_victory_for_attackers",
        Attackers "victory_for_attackers",
        Stalemate "stalemate",
        Defenders "victory_for_defenders",
        DefendersDecisive "decisive_victory_for_defenders",
        DefendersFlawless "flawless_victory_for_defenders",
        MinorSkirmishes "minor_skirmishes",
        Standoff "standoff",
    }
);

words!(Fate {
    Annihilated "annihilated", AllButWipedOut "all_but_wiped_out", NearlyDestroyed "nearly_destroyed",
    Devastated "devastated", Catastrophic "catastrophic", Severe "severe", Heavy "heavy",
    Considerable "considerable", Noticeable "noticeable", Minor "minor", Unscathed "unscathed",
});

words!(
    /// In the order of the generator's biome ids.
    Biome {
        Marine "marine", HotDesert "hot_desert", ColdDesert "cold_desert", Savanna "savanna", Grassland "grassland",
        TropicalSeasonalForest "tropical_seasonal_forest", TemperateDeciduousForest "temperate_deciduous_forest",
        TropicalRainforest "tropical_rainforest", TemperateRainforest "temperate_rainforest",
        Taiga "taiga", Tundra "tundra", Glacier "glacier", Wetland "wetland",
    }
);

impl Side {
    pub fn enemy(self) -> Self {
        Self::ALL[1 - self as usize]
    }

    pub fn heading(self) -> &'static str {
        ["Attackers", "Defenders"][self as usize]
    }
}

impl Biome {
    /// What a scenario says for the generator's biome of this id. One that a map has added has only its number.
    pub fn key_value(id: i32) -> Value {
        let word = usize::try_from(id).ok().and_then(|id| Self::WORDS.get(id));
        word.map_or(id.into(), |&word| word.into())
    }
}

impl Winner {
    /// Who holds the field, if either side has lost it.
    #[inline(always)]
    pub fn over(has_lost: BySide<bool>) -> Option<Self> {
        (has_lost.attackers || has_lost.defenders).then(|| {
            std::hint::cold_path();
            match (has_lost.attackers, has_lost.defenders) {
                (false, _) => Self::Attackers,
                (true, false) => Self::Defenders,
                (true, true) => Self::Neither,
            }
        })
    }

    pub fn side(self) -> Option<Side> {
        Side::ALL.get(self as usize).copied()
    }
}

/// A value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct BySide<T> {
    pub attackers: T,
    pub defenders: T,
}

impl<T> BySide<T> {
    pub const fn new(attackers: T, defenders: T) -> Self {
        Self { attackers, defenders }
    }

    #[inline(always)]
    pub fn from_fn(mut each: impl FnMut(Side) -> T) -> Self {
        Self::new(each(Side::Attackers), each(Side::Defenders))
    }

    pub fn try_from_fn(mut each: impl FnMut(Side) -> Result<T>) -> Result<Self> {
        Ok(Self::new(each(Side::Attackers)?, each(Side::Defenders)?))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        if side == Side::Attackers { &self.attackers } else { &self.defenders }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        if side == Side::Attackers { &mut self.attackers } else { &mut self.defenders }
    }
}

impl BattleType {
    pub fn noun(self) -> &'static str {
        ["field battle", "naval battle", "siege", "ambush", "landing", "air battle"][self as usize]
    }

    /// Whether the defenders' works count in it.
    pub fn has_works(self) -> bool {
        matches!(self, Self::Field | Self::Ambush | Self::Landing)
    }

    pub fn noun_with_article(self) -> String {
        format!("{} {}", if self.word().starts_with('a') { "an" } else { "a" }, self.noun())
    }
}

impl Verdict {
    pub fn favoured_side(self) -> Option<Side> {
        match self {
            Self::AttackersFlawless | Self::AttackersDecisive | Self::Attackers => Some(Side::Attackers),
            Self::DefendersFlawless | Self::DefendersDecisive | Self::Defenders => Some(Side::Defenders),
            Self::Stalemate | Self::MinorSkirmishes | Self::Standoff => None,
        }
    }

    /// The verdict in words, from the point of view of one side, or with `None` of an onlooker.
    pub fn told_by(self, teller: Option<Side>) -> String {
        let (for_winner, for_loser) = match self {
            Self::AttackersFlawless | Self::DefendersFlawless => {
                ("a flawless victory", "a disorderly retreat")
            }
            Self::AttackersDecisive | Self::DefendersDecisive => {
                ("a decisive victory", "a disastrous defeat")
            }
            Self::Attackers | Self::Defenders => ("a victory", "a defeat"),
            Self::Stalemate | Self::Standoff => return format!("a {self}"),
            Self::MinorSkirmishes => return self.to_string(),
        };
        match (self.favoured_side(), teller) {
            (Some(winner), None) => format!("{for_winner} for the {winner}"),
            (winner, teller) if winner == teller => for_winner.to_owned(),
            _ => for_loser.to_owned(),
        }
    }
}

impl Fate {
    /// As it is said of a regiment: "heavy losses", "devastated".
    pub fn told(self) -> String {
        if (Self::Catastrophic..=Self::Minor).contains(&self) {
            format!("{self} losses")
        } else {
            self.to_string()
        }
    }
}

/// The most iterations in a battle.
pub const ITERATION_LIMIT: u32 = 10_000;
