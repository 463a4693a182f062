//! Chooses the type of a battle, the phases that it opens in, and the phases of each later iteration.
//!
//! Each choice is a list of cases, of which the first that applies is taken. A case may roll the dice, so
//! their order is part of the rules.

use super::army::Army;
use super::numbers::Numbers;
use super::options::Terrain;
use super::stacks::StackArithmetic;
use super::state::Battlefield;
use super::terms::Phase::*;
use super::terms::{BattleType, BySide, Phase, Side, UnitType};
use crate::dice::Dice;

type Phases = BySide<Phase>;

const fn both(phase: Phase) -> Phases {
    BySide::new(phase, phase)
}

/// The phases that a game master may put a side in.
pub fn allowed(battle_type: BattleType, side: Side) -> &'static [Phase] {
    match (battle_type, side) {
        (BattleType::Field, _) => &[Skirmish, Melee, Pursue, Retreat],
        (BattleType::Naval, _) => &[Shelling, Boarding, Chase, Withdrawal],
        (BattleType::Siege, Side::Attackers) => &[Blockade, Bombardment, Storming, Looting, Retreat],
        (BattleType::Siege, Side::Defenders) => {
            &[Sheltering, Sortie, Bombardment, Defense, Surrendering, Pursue]
        }
        (BattleType::Ambush, Side::Attackers) => &[Shock, Melee, Pursue, Retreat],
        (BattleType::Ambush, Side::Defenders) => &[Surprise, Melee, Pursue, Retreat],
        (BattleType::Landing, Side::Attackers) => &[Landing, Melee, Pursue, Flee],
        (BattleType::Landing, Side::Defenders) => &[Shock, Defense, Melee, Waiting, Pursue, Retreat],
        (BattleType::Air, _) => &[Maneuvering, Dogfight, Pursue, Retreat],
    }
}

/// The type that the two leads and the terrain give. A field battle may yet turn out to be an ambush.
pub fn type_barring_ambush(armies: &BySide<Army>, terrain: &Terrain) -> BattleType {
    let is_naval = BySide::from_fn(|side| armies[side].regiments[0].is_naval);
    let has_only = |side: Side, only| armies[side].lead_has_only(only);
    if is_naval.attackers && is_naval.defenders {
        BattleType::Naval
    } else if Side::ALL.into_iter().all(|side| has_only(side, UnitType::Aviation)) {
        BattleType::Air
    } else if is_naval.attackers && !has_only(Side::Attackers, UnitType::Naval) {
        BattleType::Landing
    } else if !is_naval.defenders && (terrain.walls || terrain.citadel) {
        BattleType::Siege
    } else {
        BattleType::Field
    }
}

/// Makes those choices, from the battle as it stands.
pub struct PhasePicker<'a, D, V> {
    pub numbers: &'a Numbers,
    pub vectors: V,
    pub armies: &'a BySide<Army>,
    pub field: &'a Battlefield,
    pub dice: &'a mut D,
}

impl<D: Dice, V: StackArithmetic> PhasePicker<'_, D, V> {
    /// How many units of the types `wanted` a side's lead regiment has left.
    #[inline(always)]
    fn count_in_lead(&self, side: Side, wanted: impl Fn(UnitType) -> bool) -> f64 {
        self.armies[side].count_in_lead(&self.field.forces[side].survivors, wanted)
    }

    pub fn battle_type(&mut self, terrain: &Terrain) -> BattleType {
        let rule = &self.numbers.ambush;
        let has_a_fleet = Side::ALL.into_iter().any(|side| self.armies[side].regiments[0].is_naval);
        let allows_ambush = rule.biomes.contains(&terrain.biome) && (rule.with_fleets || !has_a_fleet);
        match type_barring_ambush(self.armies, terrain) {
            BattleType::Field if allows_ambush && self.dice.chance(rule.chance) => BattleType::Ambush,
            battle_type => battle_type,
        }
    }

    #[inline(always)]
    pub fn opening(&mut self) -> Phases {
        let numbers = self.numbers;
        match self.field.battle_type {
            BattleType::Field if self.dice.chance(numbers.field.opening_skirmish) => both(Skirmish),
            BattleType::Field => {
                let leads = |wanted: fn(UnitType) -> bool| {
                    Side::ALL.map(|side| self.count_in_lead(side, wanted)).iter().sum::<f64>()
                };
                // The leads may be dead by the time that the type is changed by hand.
                let ranged = leads(|unit| unit == UnitType::Ranged) / leads(|_| true).max(1.0);
                both(if self.dice.chance(ranged) { Skirmish } else { Melee })
            }
            BattleType::Naval => both(Shelling),
            BattleType::Siege if numbers.siege.is_assault => BySide::new(Storming, Defense),
            BattleType::Siege => {
                let guns = self.count_in_lead(Side::Defenders, |unit| unit == UnitType::Machinery);
                BySide::new(Blockade, self.bombardment_or(Sheltering, guns))
            }
            BattleType::Ambush => numbers.ambush.opening,
            BattleType::Landing => {
                BySide::new(Landing, if self.dice.chance(numbers.landing.defense) { Defense } else { Shock })
            }
            BattleType::Air => both(Maneuvering),
        }
    }

    /// `ratio` is the attackers' strength over the defenders', as they fought the last iteration.
    #[inline(always)]
    pub fn next(&mut self, ratio: f64) -> Phases {
        let previous = self.field.phases();
        let iterations = f64::from(self.field.iterations);
        match self.field.battle_type {
            BattleType::Field => self.in_the_field(previous, iterations),
            BattleType::Naval => self.at_sea(previous, iterations, ratio),
            BattleType::Siege => self.in_a_siege(previous, ratio),
            BattleType::Ambush => self.in_an_ambush(previous, iterations, ratio),
            BattleType::Landing => self.in_a_landing(previous, iterations),
            BattleType::Air => self.in_the_air(previous, iterations),
        }
    }

    /// A side cannot break at a morale of `breaks_at` or more, and is sure to at 0.
    #[inline(always)]
    fn breaks(&mut self, side: Side, breaks_at: f64) -> bool {
        self.dice.chance(1.0 - self.field.forces[side].morale / breaks_at)
    }

    /// The attackers are tested first, so an even fight favours the defenders.
    #[inline(always)]
    fn first_to_break(&mut self, breaks_at: f64) -> Option<Side> {
        if self.breaks(Side::Attackers, breaks_at) {
            return Some(Side::Attackers);
        }
        self.breaks(Side::Defenders, breaks_at).then_some(Side::Defenders)
    }

    #[inline(always)]
    fn retreat(&mut self, breaks_at: f64) -> Option<Phases> {
        match self.first_to_break(breaks_at)? {
            Side::Attackers => Some(BySide::new(Retreat, Pursue)),
            Side::Defenders => Some(BySide::new(Pursue, Retreat)),
        }
    }

    /// A side with machinery may bombard. Otherwise it is in its `idle` phase.
    #[inline(always)]
    fn bombardment_or(&mut self, idle: Phase, guns: f64) -> Phase {
        if guns > 0.0 && self.dice.chance(self.numbers.siege.bombardment) { Bombardment } else { idle }
    }

    #[inline(always)]
    fn in_the_field(&mut self, previous: Phases, iterations: f64) -> Phases {
        let (rule, forces) = (&self.numbers.field, &self.field.forces);
        if let Some(retreat) = self.retreat(rule.breaks_at) {
            return retreat;
        }
        if previous == both(Skirmish) {
            let ranged = self
                .vectors
                .weighted_sum(BySide::from_fn(|side| (&forces[side].survivors, &self.armies[side].ranged)));
            let share =
                (ranged.attackers + ranged.defenders) / (forces.attackers.heads + forces.defenders.heads);
            if self.dice.chance(share)
                || self.dice.chance(rule.skirmish_holds - iterations / rule.skirmish_fades)
            {
                return previous;
            }
        }
        both(Melee)
    }

    #[inline(always)]
    fn at_sea(&mut self, previous: Phases, iterations: f64, ratio: f64) -> Phases {
        let rule = &self.numbers.naval;
        let withdrawing = match previous.attackers {
            Withdrawal => Some(Side::Attackers),
            Chase => Some(Side::Defenders),
            _ if rule.by_morale => self.first_to_break(rule.breaks_at),
            Boarding => None,
            _ => self.outgunned(ratio),
        };
        match withdrawing {
            Some(Side::Attackers) => BySide::new(Withdrawal, Chase),
            Some(Side::Defenders) => BySide::new(Chase, Withdrawal),
            None if previous.attackers == Boarding => both(Boarding),
            None if self.dice.chance((iterations - 1.0) / rule.boarding_after) => both(Boarding),
            None => both(Shelling),
        }
    }

    /// The weaker fleet, if it withdraws: for certain when far weaker, and otherwise by its losses.
    #[inline(always)]
    fn outgunned(&mut self, ratio: f64) -> Option<Side> {
        let (limit, forces) = (self.numbers.naval.outgunned, &self.field.forces);
        if ratio < 1.0 / limit || ratio < 1.0 && self.dice.chance(forces.attackers.nominal_loss) {
            return Some(Side::Attackers);
        }
        (ratio > limit || ratio > 1.0 && self.dice.chance(forces.defenders.nominal_loss))
            .then_some(Side::Defenders)
    }

    #[inline(always)]
    fn in_a_siege(&mut self, previous: Phases, ratio: f64) -> Phases {
        let (rule, forces) = (&self.numbers.siege, &self.field.forces);
        match previous.attackers {
            Retreat | Looting => previous,
            _ if (rule.is_assault || ratio < 1.0)
                && self.breaks(Side::Attackers, rule.attackers_break_at) =>
            {
                BySide::new(Retreat, Pursue)
            }
            _ if self.breaks(Side::Defenders, rule.defenders_break_at) => BySide::new(Looting, Surrendering),
            _ if rule.is_assault || self.dice.chance((ratio - 1.0) / rule.storming_step) => {
                BySide::new(Storming, Defense)
            }
            Storming => BySide::new(Blockade, Sheltering),
            _ => {
                let guns = self.vectors.weighted_sum(BySide::from_fn(|side| {
                    (&forces[side].survivors, &self.armies[side].machinery)
                }));
                let attackers = self.bombardment_or(Blockade, guns.attackers);
                let sallies = previous.defenders != Sortie
                    && guns.defenders < guns.attackers
                    && self.dice.chance(rule.sortie)
                    && self.dice.chance(forces.defenders.morale / rule.sortie_morale);
                BySide::new(
                    attackers,
                    if sallies { Sortie } else { self.bombardment_or(Sheltering, guns.defenders) },
                )
            }
        }
    }

    #[inline(always)]
    fn in_an_ambush(&mut self, previous: Phases, iterations: f64, ratio: f64) -> Phases {
        let rule = &self.numbers.ambush;
        if previous.defenders == Surprise && self.dice.chance(1.0 - ratio * iterations / rule.surprise_fades)
        {
            return BySide::new(Shock, Surprise);
        }
        self.retreat(rule.breaks_at).unwrap_or(both(Melee))
    }

    #[inline(always)]
    fn in_a_landing(&mut self, previous: Phases, iterations: f64) -> Phases {
        let rule = &self.numbers.landing;
        match (previous.attackers, previous.defenders) {
            (_, Waiting) => BySide::new(Flee, Waiting),
            (_, Pursue) => BySide::new(Flee, if self.dice.chance(rule.pursuit) { Pursue } else { Waiting }),
            (_, Retreat) => BySide::new(Pursue, Retreat),
            (Landing, defenders) => BySide::new(
                if self.dice.chance(iterations / rule.ashore_after) { Melee } else { Landing },
                defenders,
            ),
            _ if self.breaks(Side::Attackers, rule.attackers_break_at) => BySide::new(Flee, Pursue),
            _ if self.breaks(Side::Defenders, rule.defenders_break_at) => BySide::new(Pursue, Retreat),
            _ => both(Melee),
        }
    }

    #[inline(always)]
    fn in_the_air(&mut self, previous: Phases, iterations: f64) -> Phases {
        let rule = &self.numbers.air;
        match self.retreat(rule.breaks_at) {
            Some(retreat) => retreat,
            None if previous.attackers == Maneuvering
                && self.dice.chance(1.0 - iterations / rule.maneuvering_fades) =>
            {
                both(Maneuvering)
            }
            None => both(Dogfight),
        }
    }
}
