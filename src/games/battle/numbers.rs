//! The game's numbers, checked once. `rules/battle.toml` says what each means.

use super::roster::Roster;
use super::terms::{Biome, BySide, Fate, ITERATION_LIMIT, Phase, Side, UnitType};
use crate::dice::Die;
use crate::input::{Node, Result, table, whole_number};

table!(Numbers besides "version", "rule_sets" {
    roster: Roster = Roster::read,
    phases: [PhaseRow; Phase::COUNT] = phases,
    dice: Dice = Dice::read,
    casualties: Casualties = Casualties::read,
    morale: Morale = Morale::read,
    field: Field = Field::read,
    naval: Naval = Naval::read,
    siege: Siege = Siege::read,
    ambush: Ambush = Ambush::read,
    landing: Landing = Landing::read,
    air: Air = Air::read,
    ending: Ending = Ending::read,
    verdict: Verdict = Verdict::read,
    fates: Vec<f64> = fates,
});

table!(Dice { factors: Vec<f64> = factors });
table!(Casualties { spread: f64 = chance });
table!(Morale {
    base: f64 = amount,
    per_odds: f64 = divisor,
    least: f64 = amount,
    most: f64 = amount,
    distance_per_point: f64 = divisor,
    most_for_distance: f64 = amount,
    per_loss: f64 = amount,
    per_iteration: f64 = amount,
});
table!(Field {
    opening_skirmish: f64 = chance,
    skirmish_holds: f64 = amount,
    skirmish_fades: f64 = divisor,
    breaks_at: f64 = divisor,
});
table!(Naval { outgunned: f64 = divisor, boarding_after: f64 = divisor });
table!(Siege {
    attackers_break_at: f64 = divisor,
    defenders_break_at: f64 = divisor,
    storming_step: f64 = divisor,
    bombardment: f64 = chance,
    sortie: f64 = chance,
    sortie_morale: f64 = divisor,
});
table!(Ambush {
    biomes: Vec<u32> = |node: &Node| node.items().iter().map(biome).collect::<Result<_>>(),
    chance: f64 = chance,
    opening: BySide<Phase> = opening,
    surprise_fades: f64 = divisor,
    breaks_at: f64 = divisor,
});
table!(Landing {
    defense: f64 = chance,
    ashore_after: f64 = divisor,
    pursuit: f64 = chance,
    attackers_break_at: f64 = divisor,
    defenders_break_at: f64 = divisor,
});
table!(Air { maneuvering_fades: f64 = divisor, breaks_at: f64 = divisor, named_dogfight: f64 = chance });
table!(Ending {
    breaking: [bool; Phase::COUNT] = breaking,
    rout_iterations: u32 = iterations,
    max_iterations: u32 = iterations,
});
table!(Verdict { minor: f64 = chance, shares: Vec<f64> = shares });

#[derive(Clone, Copy, Default)]
pub struct PhaseRow {
    pub multipliers: [f64; UnitType::COUNT],
    pub rate: f64,
}

impl Numbers {
    /// The numbers under the `chosen` rule set. `all` is the `built_in` file with any house rules.
    pub fn under(chosen: Option<&Node>, all: &Node, built_in: &Node) -> Result<(Self, Option<String>)> {
        let sets: Vec<&Node> = all.entry("rule_sets").unwrap_or(all).entries()?.collect();
        let house_rules = all.changes_from(built_in);
        let with = |set: &Node| {
            let own_changes =
                house_rules.as_ref().and_then(|rules| rules.entry("rule_sets")?.entry(set.key()));
            let mut numbers = all.clone();
            // A built-in rule set must not undo a house rule.
            [Some(set), house_rules.as_ref(), own_changes]
                .into_iter()
                .flatten()
                .for_each(|layer| numbers.overlay(layer));
            Self::read(&numbers)
        };
        if house_rules.is_some() {
            sets.iter().try_for_each(|set| with(set).map(drop))?;
        }
        let number = chosen.map_or(Ok(0), |chosen| chosen.word(sets.iter().map(|set| set.key())))?;
        Ok((with(sets[number])?, (number > 0).then(|| sets[number].key().to_owned())))
    }

    pub fn die(&self) -> Die {
        Die { sides: self.dice.factors.len() as u32, lowest: 1 }
    }
}

fn chance(node: &Node) -> Result<f64> {
    node.number(0.0..=1.0)
}

fn amount(node: &Node) -> Result<f64> {
    node.number(0.0..=1000.0)
}

fn divisor(node: &Node) -> Result<f64> {
    node.number(0.001..=1e6)
}

pub fn iterations(node: &Node) -> Result<u32> {
    node.whole(1..=ITERATION_LIMIT)
}

/// A biome's id, or the name of a standard one.
pub fn biome(node: &Node) -> Result<u32> {
    match node.as_text().and_then(whole_number) {
        Some(_) => node.whole(0..=65_535),
        None => Biome::read(node).map(|biome| biome as u32),
    }
}

fn phases(node: &Node) -> Result<[PhaseRow; Phase::COUNT]> {
    let mut rows = [PhaseRow::default(); Phase::COUNT];
    for (row, node) in rows.iter_mut().zip(node.exactly(Phase::WORDS)?) {
        let fields = node.fields(&[&UnitType::WORDS[..], &["rate"]].concat())?;
        row.rate = chance(fields.need("rate")?)?;
        for (multiplier, key) in row.multipliers.iter_mut().zip(UnitType::WORDS) {
            *multiplier = amount(fields.need(key)?)?;
        }
    }
    Ok(rows)
}

fn factors(node: &Node) -> Result<Vec<f64>> {
    node.list(2..=100, "2 to 100 factors, one for each face")?.iter().map(amount).collect()
}

fn opening(node: &Node) -> Result<BySide<Phase>> {
    let phases = node.exactly(Side::WORDS)?;
    BySide::try_from_fn(|side| Phase::read(phases[side as usize]))
}

fn breaking(node: &Node) -> Result<[bool; Phase::COUNT]> {
    let listed = node.items().iter().map(Phase::read).collect::<Result<Vec<_>>>()?;
    Ok(Phase::ALL.map(|phase| listed.contains(&phase)))
}

fn shares(node: &Node) -> Result<Vec<f64>> {
    node.list(6..=6, "6 shares")?.iter().map(chance).collect()
}

/// For each fate between the first and the last.
fn fates(node: &Node) -> Result<Vec<f64>> {
    node.each_of(&Fate::WORDS[1..Fate::COUNT - 1], chance)
}

impl Morale {
    /// What it costs to fight this far from home.
    #[inline(always)]
    pub fn cost_of(&self, distance: f64) -> f64 {
        (distance / self.distance_per_point).min(self.most_for_distance)
    }
}
