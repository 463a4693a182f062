//! The keys of the game's rules file. `rules/battle.toml` says what each means.

use super::roster::Roster;
use super::terms::{Biome, BySide, Fate, ITERATION_LIMIT, Phase, Side, UnitType, Works};
use crate::dice::Die;
use crate::input::{Node, Result, whole_number};
use crate::keys::{Declaration, RuleSets, Shape, flag, keys, number, read_rules, table, table_of, whole};

keys! {
    pub struct Numbers {
        roster: Roster = Roster::declare(),
        phases: [PhaseRow; Phase::COUNT] = phases(),
        dice: DiceRules = table(),
        casualties: Casualties = table(),
        morale: MoraleRules = table(),
        defenses: Defenses = table(),
        field: FieldRules = table(),
        naval: Naval = table(),
        siege: Siege = table(),
        ambush: Ambush = table(),
        landing: Landing = table(),
        air: Air = table(),
        ending: EndingRules = table(),
        verdict: VerdictRules = table(),
        fates: Vec<f64> = fates(),
    }


    pub struct DiceRules {
        factors: Vec<f64> = amount().list(2..=100, "2 to 100 factors, one for each face"),
    }

    pub struct Casualties {
        spread: f64 = chance(),
        least_in_a_rout: f64 = chance(),
    }

    pub struct MoraleRules {
        base: f64 = amount(),
        per_odds: f64 = divisor(),
        least: f64 = amount(),
        most: f64 = amount(),
        distance_per_point: f64 = divisor(),
        most_for_distance: f64 = amount(),
        distance_by_heads: bool = flag(),
        per_loss: f64 = amount(),
        nerve: Vec<f64> = factor().list(1..=100, "1 to 100 factors, one for each face"),
        per_iteration: f64 = amount(),
        outmatched_at: f64 = amount(),
        per_outmatched: f64 = amount(),
    }

    pub struct Defenses {
        prepared: f64 = factor(),
        fortified: f64 = factor(),
        walls: f64 = factor(),
        citadel: f64 = factor(),
    }

    pub struct FieldRules {
        initiative: f64 = factor(),
        opening_skirmish: f64 = chance(),
        skirmish_holds: f64 = amount(),
        skirmish_fades: f64 = divisor(),
        breaks_at: f64 = divisor(),
    }

    pub struct Naval {
        outgunned: f64 = divisor(),
        boarding_after: f64 = divisor(),
        by_morale: bool = flag(),
        breaks_at: f64 = divisor(),
    }

    pub struct Siege {
        attackers_break_at: f64 = divisor(),
        defenders_break_at: f64 = divisor(),
        storming_step: f64 = divisor(),
        bombardment: f64 = chance(),
        sortie: f64 = chance(),
        sortie_morale: f64 = divisor(),
        is_assault as "assault": bool = flag(),
    }

    pub struct Ambush {
        biomes: Vec<u32> = biome().any_number(),
        chance: f64 = chance(),
        with_fleets: bool = flag(),
        opening: BySide<Phase> = opening(),
        surprise_fades: f64 = divisor(),
        breaks_at: f64 = divisor(),
    }

    pub struct Landing {
        defense: f64 = chance(),
        ashore_after: f64 = divisor(),
        pursuit: f64 = chance(),
        attackers_break_at: f64 = divisor(),
        defenders_break_at: f64 = divisor(),
    }

    pub struct Air {
        maneuvering_fades: f64 = divisor(),
        breaks_at: f64 = divisor(),
        named_dogfight: f64 = chance(),
    }

    pub struct EndingRules {
        breaking: [bool; Phase::COUNT] = breaking(),
        rout_iterations: u32 = iterations(),
        max_iterations: u32 = iterations(),
    }

    pub struct VerdictRules {
        by_nominal_losses: bool = flag(),
        minor: f64 = chance(),
        shares: Vec<f64> = chance().list(6..=6, "6 shares"),
    }
}

#[derive(Clone, Copy, Default)]
pub struct PhaseRow {
    /// Of the strength of each type of unit.
    pub multipliers: [f64; UnitType::COUNT],
    /// The most casualties that the phase causes, as a share.
    pub rate: f64,
}

impl Numbers {
    /// The numbers under the `chosen` rule set, and that set's name unless it is the default one.
    /// `rules` is the `built_in` file with any house rules.
    pub fn under(chosen: &Node, rules: &Node, built_in: &Node) -> Result<(Self, Option<String>)> {
        let sets = RuleSets::of(rules)?;
        let house_rules = rules.changes_from(built_in);
        let under_set = |set: &Node| {
            let mut numbers = rules.overlaid(set);
            // A built-in rule set must not undo a house rule, though the user's own change to the set may.
            if let Some(house_rules) = &house_rules {
                numbers.overlay(house_rules);
                if let Some(change) = house_rules.entry("rule_sets").and_then(|sets| sets.entry(set.key())) {
                    numbers.overlay(change);
                }
            }
            read_rules::<Self>(&numbers)
        };
        if house_rules.is_some() {
            sets.all().iter().try_for_each(|set| under_set(set).map(drop))?;
        }
        let set = sets.chosen(chosen)?;
        Ok((under_set(set)?, sets.name_unless_default(set)))
    }

    pub fn die(&self) -> Die {
        Die { sides: self.dice.factors.len() as u32, lowest: 1 }
    }
}

fn chance() -> Declaration<f64> {
    number(0.0..=1.0)
}

fn amount() -> Declaration<f64> {
    number(0.0..=1000.0)
}

fn factor() -> Declaration<f64> {
    number(0.001..=1000.0)
}

fn divisor() -> Declaration<f64> {
    number(0.001..=1e6)
}

pub fn iterations() -> Declaration<u32> {
    whole(1..=ITERATION_LIMIT)
}

/// A biome's id, or the name of a standard one.
pub fn biome() -> Declaration<u32> {
    let id = whole(0..=u32::from(u16::MAX));
    let shape = Shape::word(Biome::WORDS).or(id.key().shape.clone());
    let read = move |node: &Node| match node.as_text().and_then(whole_number) {
        Some(_) => id.read(node),
        None => Biome::read(node).map(|biome| biome as u32),
    };
    Declaration::new(shape, read).synonyms(Biome::WORDS.into_iter().enumerate())
}

fn phases() -> Declaration<[PhaseRow; Phase::COUNT]> {
    // A multiplier for each type of unit, and then the rate.
    let columns = [&UnitType::WORDS[..], &["rate"]].concat();
    let row =
        table_of(&columns, |column| if column < UnitType::COUNT { amount() } else { chance() }).map(|row| {
            PhaseRow {
                multipliers: std::array::from_fn(|unit_type| row[unit_type]),
                rate: row[UnitType::COUNT],
            }
        });
    table_of(&Phase::WORDS, |_| row.clone()).map(|rows| std::array::from_fn(|phase| rows[phase]))
}

fn opening() -> Declaration<BySide<Phase>> {
    table_of(&Side::WORDS, |_| Phase::declare()).map(|phases| BySide::from_fn(|side| phases[side as usize]))
}

/// For each phase, whether it is listed.
fn breaking() -> Declaration<[bool; Phase::COUNT]> {
    Phase::declare().any_number().map(|listed| Phase::ALL.map(|phase| listed.contains(&phase)))
}

/// The least share of losses for each fate between the first and the last.
fn fates() -> Declaration<Vec<f64>> {
    table_of(&Fate::WORDS[1..Fate::COUNT - 1], |_| chance())
}

impl MoraleRules {
    /// What it costs to fight this far from home.
    #[inline(always)]
    pub fn cost_of(&self, distance: f64) -> f64 {
        (distance / self.distance_per_point).min(self.most_for_distance)
    }

    /// What it costs to fight an iteration against an enemy who is `odds` times as strong.
    #[inline(always)]
    pub fn cost_of_odds(&self, odds: f64) -> f64 {
        self.per_outmatched * (odds - self.outmatched_at).max(0.0)
    }
}

impl Defenses {
    pub fn of_works(&self, works: Works) -> f64 {
        match works {
            Works::None => 1.0,
            Works::Prepared => self.prepared,
            Works::Fortified => self.fortified,
        }
    }
}
