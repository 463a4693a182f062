//! The sequence of a battle: its opening, one iteration, arrivals, and its end.

use super::army::Army;
use super::phases::Picker;
use super::setup::Battle;
use super::stacks::{Arithmetic, Toll, Vectors};
use super::state::{Field, Force, Passage, State};
use super::story;
use super::terms::{BattleType, BySide, Ending, Phase, Side, Winner};
use crate::dice::Dice;
use crate::game::{Level, Log};

/// When a regiment is due that is not coming.
const NEVER: u32 = u32::MAX;

/// A battle in the hands of some dice and a log.
pub struct Fighting<'a, D, L, V = Vectors> {
    vectors: V,
    pub game: &'a Battle,
    pub armies: &'a BySide<Army>,
    pub field: &'a mut Field,
    pub dice: &'a mut D,
    pub log: &'a mut L,
}

#[inline(always)]
pub fn open(game: &Battle, dice: &mut impl Dice, log: &mut impl Log) -> Field {
    let mut field = Field {
        battle_type: BattleType::Field,
        is_dogfight: false,
        iterations: 0,
        forces: BySide::from_fn(|side| Force::new(&game.armies[side])),
        end: None,
        history: Vec::new(),
    };
    let mut fighting =
        Fighting { vectors: game.vectors, game, armies: &game.armies, field: &mut field, dice, log };
    let battle_type =
        game.options.battle_type.unwrap_or_else(|| fighting.picker().battle_type(&game.options.terrain));
    fighting.log.write(|| Level::Heading.line("The opening"));
    fighting.log.write(|| story::battle_type(game, battle_type));
    fighting.roll_dice();
    // Until its call is made, a regiment is not coming.
    for side in Side::ALL {
        let (waiting, called) = (&mut fighting.field.forces[side].waiting, &game.armies[side].called);
        if !called.is_empty() {
            waiting.splice(..0, called.iter().map(|&regiment| (NEVER, regiment)));
        }
    }
    fighting.begin_as(battle_type);
    for side in Side::ALL {
        fighting.log.write(|| story::opening(game, fighting.field, side));
    }
    if !(game.armies.attackers.called.is_empty() && game.armies.defenders.called.is_empty()) {
        fighting.make_the_calls();
    }
    log.write(|| Level::Heading.line("The fighting"));
    field
}

impl<'a, D: Dice, L: Log> Fighting<'a, D, L> {
    #[inline(always)]
    pub fn of(game: &'a Battle, state: &'a mut State, dice: &'a mut D, log: &'a mut L) -> Self {
        Self::using(game.vectors, game, state, dice, log)
    }
}

impl<'a, D: Dice, L: Log, V: Arithmetic> Fighting<'a, D, L, V> {
    #[inline(always)]
    pub fn using(
        vectors: V,
        game: &'a Battle,
        state: &'a mut State,
        dice: &'a mut D,
        log: &'a mut L,
    ) -> Self {
        Self {
            vectors,
            game,
            armies: state.armies.as_deref().unwrap_or(&game.armies),
            field: &mut state.field,
            dice,
            log,
        }
    }

    #[inline(always)]
    pub fn picker(&mut self) -> Picker<'_, D, V> {
        Picker {
            vectors: self.vectors,
            numbers: &self.game.numbers,
            armies: self.armies,
            field: self.field,
            dice: self.dice,
        }
    }

    #[inline(always)]
    fn roll_dice(&mut self) {
        for side in Side::ALL {
            self.field.forces[side].die = self.dice.roll(self.game.numbers.die(), format_args!("the {side}"));
        }
    }

    /// Makes it a battle of this type, in its opening phases.
    #[inline(always)]
    pub fn begin_as(&mut self, battle_type: BattleType) {
        self.field.battle_type = battle_type;
        self.field.is_dogfight =
            battle_type == BattleType::Air && self.dice.chance(self.game.numbers.air.named_dogfight);
        let phases = self.picker().opening();
        self.enter(phases);
        if self.field.iterations == 0 {
            self.set_morale();
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, phases: BySide<Phase>) {
        let forces = &mut self.field.forces;
        let strengths = self.vectors.weigh(BySide::from_fn(|side| {
            (&forces[side].survivors, &self.armies[side].strengths[phases[side] as usize])
        }));
        for side in Side::ALL {
            (forces[side].phase, forces[side].strength) = (phases[side], strengths[side]);
        }
    }

    #[inline(always)]
    fn set_morale(&mut self) {
        let rule = &self.game.numbers.morale;
        for side in Side::ALL {
            let odds = self.field.ratio(side.enemy());
            let nerve = (rule.base - rule.per_odds * odds * odds.sqrt()).min(rule.most).max(rule.least);
            self.field.forces[side].morale =
                (nerve - rule.cost_of(self.field.forces[side].mean_distance(&self.armies[side]))).max(0.0);
        }
    }

    #[inline(always)]
    pub fn iterate(&mut self) {
        if self.field.end.take().is_some() {
            self.make_ready();
        }
        let numbers = &self.game.numbers;
        let (phases, ratio) = (self.field.phases(), self.field.ratio(Side::Attackers));
        let heads = BySide::from_fn(|side| self.field.forces[side].heads);
        let shares = self.loss_fractions();
        let BySide { attackers, defenders } = &mut self.field.forces;
        let mut toll = |side, survivors| Toll {
            survivors,
            entered: &self.armies[side].entered,
            share: shares[side],
            lanes: self.dice.lanes(),
        };
        let tolls = BySide::new(
            toll(Side::Attackers, &mut attackers.survivors),
            toll(Side::Defenders, &mut defenders.survivors),
        );
        let left = self.vectors.take(tolls, numbers.casualties.spread);
        for side in Side::ALL {
            let (force, share) = (&mut self.field.forces[side], shares[side]);
            force.heads = left[side];
            force.nominal_loss += share;
            force.morale =
                (force.morale - (numbers.morale.per_loss * share + numbers.morale.per_iteration)).max(0.0);
            force.breaking += u32::from(numbers.ending.breaking[force.phase as usize]);
        }
        self.field.iterations += 1;
        self.log.write(|| story::iteration(self.game, self.field, heads));
        self.remember(Passage::Fought(phases, 1));

        self.field.end = self.end();
        // A game master may fight on past any other ending, so the next phases are picked even then.
        let next = if self.field.is_final() { phases } else { self.picker().next(ratio) };
        self.enter(next);
        match self.field.end {
            Some(end) => self.log.write(|| story::end(self.field, end)),
            None => self.make_ready(),
        }
    }

    /// The share of its first numbers that each side stands to lose.
    #[inline(always)]
    fn loss_fractions(&mut self) -> BySide<f64> {
        let (numbers, forces) = (&self.game.numbers, &self.field.forces);
        let blows = BySide::from_fn(|side| {
            forces[side].strength * numbers.dice.factors[forces[side].die as usize - 1]
        });
        let rates = BySide::from_fn(|side| numbers.phases[forces[side].phase as usize].rate);
        let (intensity, all) =
            (self.dice.fraction() * rates.attackers.max(rates.defenders), blows.attackers + blows.defenders);
        BySide::from_fn(|side| if all > 0.0 { intensity * blows[side.enemy()] / all } else { 0.0 })
    }

    #[inline(always)]
    fn end(&self) -> Option<(Winner, Ending)> {
        let (game, forces) = (self.game, &self.field.forces);
        let by = |ending, has_lost: BySide<bool>| {
            (has_lost.attackers || has_lost.defenders).then(|| {
                std::hint::cold_path();
                match (has_lost.attackers, has_lost.defenders) {
                    (false, _) => (Winner::Attackers, ending),
                    (true, false) => (Winner::Defenders, ending),
                    (true, true) => (Winner::Neither, ending),
                }
            })
        };
        // A side that has been rallied by hand, and fights on past its rout, is not routed again at once.
        let is_routed = |side: Side| {
            forces[side].breaking >= game.rout_iterations
                && game.numbers.ending.breaking[forces[side].phase as usize]
        };
        let has_had_enough = |side: Side| {
            let force = &forces[side];
            game.options.withdraw_at[side]
                .is_some_and(|share| (force.entered - force.heads) / force.entered >= share)
        };
        by(Ending::Annihilation, BySide::from_fn(|side| forces[side].heads <= 0.0))
            .or_else(|| by(Ending::Rout, BySide::from_fn(is_routed)))
            .or_else(|| by(Ending::Withdrawal, BySide::from_fn(has_had_enough)))
            .or_else(|| by(Ending::Time, BySide::from_fn(|_| self.field.iterations >= game.max_iterations)))
    }

    /// What happens between iterations, in a battle that goes on.
    #[inline(always)]
    fn make_ready(&mut self) {
        if !(self.field.forces.attackers.waiting.is_empty() && self.field.forces.defenders.waiting.is_empty())
        {
            self.admit_those_due();
        }
        if self.game.options.reroll_dice {
            self.roll_dice();
        }
    }

    #[inline(always)]
    fn admit_those_due(&mut self) {
        for side in Side::ALL {
            let (waiting, now) = (&mut self.field.forces[side].waiting, self.field.iterations);
            if waiting.last().is_some_and(|next| next.0 <= now) {
                let due: Vec<usize> =
                    std::iter::from_fn(|| waiting.pop_if(|next| next.0 <= now)).map(|next| next.1).collect();
                self.admit(side, &due);
            }
        }
    }

    /// A turn is an iteration, so a force that arrives on turn 1 is there from the start.
    fn make_the_calls(&mut self) {
        for side in Side::ALL {
            let (army, waiting) = (&self.armies[side], &mut self.field.forces[side].waiting);
            for (due, number) in waiting.iter_mut() {
                let regiment = &army.regiments[*number];
                let Some(call) = &regiment.call else { continue };
                self.log.write(|| Level::Heading.line(format!("The call for {}", regiment.name)));
                *due = u32::try_from(call.make(self.dice, self.log).turn - 1).unwrap_or(NEVER);
            }
            waiting.sort_unstable_by(|a, b| b.cmp(a));
        }
        self.admit_those_due();
    }

    /// Brings regiments into the battle.
    pub fn admit(&mut self, side: Side, regiments: &[usize]) {
        let (army, rule) = (&self.armies[side], &self.game.numbers.morale);
        for &number in regiments {
            let (regiment, force) = (&army.regiments[number], &mut self.field.forces[side]);
            let (heads, morale) =
                (regiment.heads() as f64, (rule.most - rule.cost_of(regiment.distance)).max(0.0));
            force.survivors.copy(&army.entered, army.stacks(number));
            force.morale = (force.heads * force.morale + heads * morale) / (force.heads + heads);
            force.heads += heads;
            force.entered += heads;
            force.distances += regiment.distance;
            if self.field.iterations == 0 {
                self.enter(self.field.phases());
                self.set_morale();
            } else {
                self.remember(Passage::Joined(side, number));
            }
            self.log.write(|| story::joins(regiment, side, self.field));
        }
        self.enter(self.field.phases());
    }

    #[inline(always)]
    fn remember(&mut self, passage: Passage) {
        if L::IS_READ {
            match (self.field.history.last_mut(), passage) {
                (Some(Passage::Fought(last, times)), Passage::Fought(phases, more)) if *last == phases => {
                    *times += more
                }
                _ => self.field.history.push(passage),
            }
        }
    }
}
