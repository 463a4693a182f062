//! The keys of the game's rules file. `rules/war.toml` says what each means.

use indexmap::IndexMap;

use crate::games::battle::{self, Biome};
use crate::input::Node;
use crate::keys::{Declaration, Key, Keys, Shape, keys, number, table, table_of, unread, version, whole};
use crate::world::Relation;

keys! {
    pub struct Numbers {
        _version as "version": i64 = version(),
        battle: Node = unread(Shape::Table((battle::KIND.rules_keys)())),
        miles_in: IndexMap<String, f64> = factor().by_name(),
        march: MarchRules = table(),
        biomes: Vec<BiomeEffects> = table_of(&Biome::WORDS, |_| table()),
        winter: WinterRules = table(),
        attrition: AttritionRules = table(),
        sea: SeaRules = table(),
        sieges: SiegeRules = table(),
        battles: BattleEffects = table(),
        strategy: StrategyRules = table(),
        recruiting: RecruitingRules = table(),
        allies: AllyRules = table(),
        peace: PeaceRules = table(),
        history: HistoryRules = table(),
    }

    pub struct MarchRules {
        miles_a_day: f64 = factor(),
        road: f64 = factor(),
        trail: f64 = factor(),
        hills: HighGround = table(),
        mountains: HighGround = table(),
        river_days: f64 = amount(),
        winter: f64 = number(0.1..=1.0),
    }

    pub struct HighGround {
        from_height: i32 = whole(0..=101),
        pace: f64 = factor(),
    }

    pub struct BiomeEffects {
        pace: f64 = factor(),
        attrition: f64 = amount(),
    }

    pub struct WinterRules {
        none_at: f64 = number(-100.0..=100.0),
        full_at: f64 = number(-100.0..=100.0),
        quarters_from: f64 = amount(),
    }

    pub struct AttritionRules {
        in_quarters: f64 = share(),
        in_the_field: f64 = share(),
        in_a_siege: f64 = share(),
        per_100_miles: f64 = share(),
        winter: f64 = amount(),
        most: f64 = share(),
    }

    pub struct SeaRules {
        miles_a_day: f64 = factor(),
        troops_a_ship: u64 = whole(0..=1_000_000),
        dares_at: f64 = amount(),
    }

    pub struct SiegeRules {
        militia: f64 = share(),
        least_militia: f64 = amount(),
        garrison: f64 = share(),
        least_garrison: f64 = amount(),
        most_left: f64 = number(0.0..=0.9),
        needs_odds: f64 = number(1.0..=1000.0),
        open_days: f64 = amount(),
        walls_days: f64 = amount(),
        citadel_days: f64 = amount(),
        garrison_delay: f64 = amount(),
        luck: f64 = share(),
        guns_speed: f64 = amount(),
        open_port: f64 = share(),
        breach_at: f64 = share(),
        storm_odds: f64 = amount(),
        storm_chance: f64 = share(),
    }

    pub struct BattleEffects {
        digs_in_days: i64 = days(),
        slips_away_under: f64 = share(),
        slips_away: f64 = share(),
        surrenders_under: f64 = number(0.0..=1.0),
        vigor_of_loser: f64 = number(0.01..=1.0),
        vigor_of_winner: f64 = number(0.01..=1.0),
        recovery_a_week: f64 = share(),
        rest_days: i64 = days(),
        winner_rest_days: i64 = days(),
    }

    pub struct StrategyRules {
        misjudgement: f64 = number(0.0..=0.9),
        attacks_at: f64 = amount(),
        relieves_at: f64 = amount(),
        falls_back_under: f64 = amount(),
        alarm_miles: f64 = amount(),
        reaction_days: f64 = amount(),
        meets_within_days: f64 = amount(),
        guards_within_days: f64 = amount(),
        joins_under: f64 = share(),
        joins_within_days: f64 = amount(),
        waits_days: f64 = amount(),
        waits_for: f64 = amount(),
        worth: BurgWorths = table(),
    }

    pub struct BurgWorths {
        goal: f64 = amount(),
        lost: f64 = amount(),
        capital: f64 = amount(),
        seat: f64 = amount(),
        other: f64 = amount(),
    }

    pub struct RecruitingRules {
        a_season: f64 = share(),
        most_of_army: f64 = number(0.0..=100.0),
        most_of_people: f64 = share(),
    }

    pub struct AllyRules {
        reach_miles: f64 = amount(),
    }

    pub struct PeaceRules {
        resolve_spread: f64 = number(0.0..=0.9),
        a_year: f64 = amount(),
        losses: f64 = amount(),
        occupied: f64 = amount(),
        capital_lost: f64 = amount(),
        blockaded: f64 = amount(),
        outmatched: f64 = amount(),
        outmatched_at: f64 = factor(),
        conquest_resolve: f64 = factor(),
        concedes: f64 = share(),
        concedes_after_days: i64 = days(),
        stalemate_days: i64 = days(),
        border_provinces: usize = whole(1..=1000),
        spoils: usize = whole(0..=1000),
    }

    pub struct HistoryRules {
        chances: WarChances = table(),
        least_odds: f64 = amount(),
        most_odds: f64 = factor(),
        overseas: f64 = share(),
        overseas_miles: f64 = amount(),
        conquest_odds: f64 = amount(),
        conquest: f64 = share(),
        truce_years: i64 = whole(0..=1000),
        rest_years: i64 = whole(0..=1000),
        recovery: f64 = share(),
        cooling: f64 = share(),
        souring: f64 = share(),
    }

    pub struct WarChances {
        enemy: f64 = share(),
        rival: f64 = share(),
        suspicion: f64 = share(),
        neutral: f64 = share(),
        unknown: f64 = share(),
        friendly: f64 = share(),
    }
}

pub fn rules_keys() -> Vec<Key> {
    Numbers::keys().to_vec()
}

impl Numbers {
    pub fn biome(&self, id: u32) -> &BiomeEffects {
        self.biomes.get(id as usize).unwrap_or(&self.biomes[Biome::Grassland as usize])
    }
}

impl WarChances {
    pub fn of(&self, relation: Relation) -> f64 {
        match relation {
            Relation::Enemy => self.enemy,
            Relation::Rival => self.rival,
            Relation::Suspicion => self.suspicion,
            Relation::Neutral => self.neutral,
            Relation::Unknown => self.unknown,
            Relation::Friendly => self.friendly,
            Relation::Ally | Relation::Vassal | Relation::Suzerain => 0.0,
        }
    }
}

fn share() -> Declaration<f64> {
    number(0.0..=1.0)
}

fn amount() -> Declaration<f64> {
    number(0.0..=100_000.0)
}

fn factor() -> Declaration<f64> {
    number(0.001..=100_000.0)
}

fn days() -> Declaration<i64> {
    whole(0..=100_000)
}
