//! The sequence of a battle: its opening, one iteration, arrivals, and its end.

use super::army::{Army, LateRegiment};
use super::phases::PhasePicker;
use super::setup::Battle;
use super::stacks::{DynamicSimd, SideLosses, StackArithmetic};
use super::state::{BattleState, Battlefield, HistoryEntry, SideState};
use super::terms::{BattleType, BySide, Ending, Phase, Side, Winner};
use super::{story, stragglers};
use crate::dice::{Dice, Die};
use crate::game::{Level, Log};

/// The `due` of a regiment that is not coming.
const NEVER: u32 = u32::MAX;

/// A battle, with all that its rules need to fight an iteration.
pub struct Fighting<'a, D, L, V = DynamicSimd> {
    vectors: V,
    pub game: &'a Battle,
    pub armies: &'a BySide<Army>,
    pub field: &'a mut Battlefield,
    pub dice: &'a mut D,
    pub log: &'a mut L,
}

/// Decides the type of battle, rolls the dice, sets the first phases and morale, and makes any calls.
#[inline(always)]
pub fn open(game: &Battle, dice: &mut impl Dice, log: &mut impl Log) -> Battlefield {
    let mut field = Battlefield {
        battle_type: BattleType::Field,
        is_dogfight: false,
        iterations: 0,
        forces: BySide::from_fn(|side| SideState::new(&game.armies[side])),
        end: None,
        history: Vec::new(),
        by_hand: BySide::default(),
    };
    let mut fighting =
        Fighting { vectors: game.vectors, game, armies: &game.armies, field: &mut field, dice, log };
    let battle_type =
        game.options.battle_type.unwrap_or_else(|| fighting.picker().battle_type(&game.options.terrain));
    fighting.log.write(|| Level::Heading.line("The opening"));
    fighting.log.write(|| story::battle_type(game, battle_type));
    fighting.roll_dice();
    for side in Side::ALL {
        fighting.roll_nerve(side, battle_type);
    }
    // Until its call is made, a regiment is not coming.
    for side in Side::ALL {
        let (waiting, called) = (&mut fighting.field.forces[side].waiting, &game.armies[side].called);
        if !called.is_empty() {
            waiting.splice(..0, called.iter().map(|&regiment| LateRegiment { due: NEVER, regiment }));
        }
    }
    fighting.begin_as(battle_type);
    for side in Side::ALL {
        fighting.log.write(|| story::opening(game, fighting.field, side));
    }
    if !(game.armies.attackers.called.is_empty() && game.armies.defenders.called.is_empty()) {
        fighting.make_the_calls();
    }
    fighting.log.write(|| Level::Heading.line("The fighting"));
    fighting.withdraw_by_card();
    field
}

impl<'a, D: Dice, L: Log> Fighting<'a, D, L> {
    #[inline(always)]
    pub fn of(game: &'a Battle, state: &'a mut BattleState, dice: &'a mut D, log: &'a mut L) -> Self {
        Self::using(game.vectors, game, state, dice, log)
    }
}

impl<'a, D: Dice, L: Log, V: StackArithmetic> Fighting<'a, D, L, V> {
    #[inline(always)]
    pub fn using(
        vectors: V,
        game: &'a Battle,
        state: &'a mut BattleState,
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
    pub fn picker(&mut self) -> PhasePicker<'_, D, V> {
        PhasePicker {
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
            self.roll_die(side);
        }
    }

    #[inline(always)]
    fn roll_die(&mut self, side: Side) {
        self.field.forces[side].die = self.dice.roll(self.game.numbers.die(), format_args!("the {side}"));
    }

    /// Settles how much morale a side's losses cost it. Rules with only one factor for nerve roll no die.
    #[inline(always)]
    fn roll_nerve(&mut self, side: Side, battle_type: BattleType) {
        let numbers = &self.game.numbers;
        let nerve = match &numbers.morale.nerve[..] {
            &[only] => only,
            factors => {
                let die = Die { sides: factors.len() as u32, lowest: 1 };
                let face = self.dice.roll(die, format_args!("the {side}' nerve"));
                let factor = factors[face as usize - 1];
                self.log.write(|| story::nerve(side, face, factor));
                factor
            }
        };
        let has_initiative = side == Side::Attackers && battle_type == BattleType::Field;
        let initiative = if has_initiative { numbers.field.initiative } else { 1.0 };
        self.field.forces[side].morale_per_loss = numbers.morale.per_loss / (nerve * initiative);
    }

    /// Makes it a battle of this type, in its opening phases.
    #[inline(always)]
    pub fn begin_as(&mut self, battle_type: BattleType) {
        self.field.battle_type = battle_type;
        self.field.is_dogfight =
            battle_type == BattleType::Air && self.dice.chance(self.game.numbers.air.named_dogfight);
        let defense_factor = self.defense_factor();
        if defense_factor != 1.0 {
            self.log.write(|| story::defenses(battle_type, defense_factor));
        }
        let phases = self.picker().opening();
        self.set_phases(phases);
        if self.field.iterations == 0 {
            self.set_opening_morale();
        }
    }

    #[inline(always)]
    fn defense_factor(&self) -> f64 {
        self.game.defense_factors[self.field.battle_type as usize]
    }

    /// Puts the sides in these phases, and works out their strengths in them.
    #[inline(always)]
    pub fn set_phases(&mut self, phases: BySide<Phase>) {
        let defense_factor = self.defense_factor();
        let forces = &mut self.field.forces;
        let mut strengths = self.vectors.weighted_sum(BySide::from_fn(|side| {
            (&forces[side].survivors, &self.armies[side].strengths[phases[side] as usize])
        }));
        strengths.defenders *= defense_factor;
        for side in Side::ALL {
            forces[side].phase = phases[side];
            forces[side].strength = strengths[side];
        }
    }

    /// A side's opening morale falls with the odds against it, to the power of 1.5, and with its distance
    /// from home, unless the scenario gives it.
    #[inline(always)]
    fn set_opening_morale(&mut self) {
        let rule = &self.game.numbers.morale;
        for side in Side::ALL {
            if self.field.by_hand[side].morale {
                continue;
            }
            let odds = self.field.ratio(side.enemy());
            let for_odds = (rule.base - rule.per_odds * odds * odds.sqrt()).min(rule.most).max(rule.least);
            let force = &mut self.field.forces[side];
            let distance_cost = force.distance_cost(&self.armies[side], rule);
            force.morale = self.game.options.morale[side].unwrap_or((for_odds - distance_cost).max(0.0));
        }
    }

    /// Fights one iteration: casualties, morale, the check for an end, and the choice of the next phases.
    #[inline(always)]
    pub fn iterate(&mut self) {
        if self.field.end.take().is_some() {
            self.resume();
        }
        let numbers = &self.game.numbers;
        let phases = self.field.phases();
        let ratio = self.field.ratio(Side::Attackers);
        let heads_before = BySide::from_fn(|side| self.field.forces[side].heads);
        let shares = self.loss_fractions();
        let BySide { attackers, defenders } = &mut self.field.forces;
        let mut losses_of = |side, survivors| SideLosses {
            survivors,
            entered: &self.armies[side].entered,
            share: shares[side],
            lanes: self.dice.lanes(),
        };
        let losses = BySide::new(
            losses_of(Side::Attackers, &mut attackers.survivors),
            losses_of(Side::Defenders, &mut defenders.survivors),
        );
        let heads_left = self.vectors.apply_losses(losses, numbers.casualties.spread);
        for side in Side::ALL {
            let (force, share) = (&mut self.field.forces[side], shares[side]);
            force.heads = heads_left[side];
            force.nominal_loss += share;
            force.morale =
                (force.morale - (force.morale_per_loss * share + numbers.morale.per_iteration)).max(0.0);
            force.breaking += u32::from(numbers.ending.breaking[force.phase as usize]);
        }
        if numbers.morale.per_outmatched > 0.0 {
            self.discourage_the_outmatched();
        }
        if numbers.casualties.least_in_a_rout > 0.0 {
            self.leave_stragglers();
        }
        self.field.iterations += 1;
        self.log.write(|| story::iteration(self.game, self.field, heads_before));
        self.add_to_history(HistoryEntry::Fought(phases, 1));

        self.field.end = self.end();
        // A game master may fight on past any other ending, so the next phases are picked even then.
        let next = if self.field.is_final() { phases } else { self.picker().next(ratio) };
        self.set_phases(next);
        match self.field.end {
            Some(end) => self.log.write(|| story::end(self.field, end)),
            None => self.prepare_next_iteration(),
        }
    }

    /// The share that each side is to lose of the numbers that it entered with. A random intensity is split
    /// between the sides, each taking a part in proportion to its enemy's strength and die.
    #[inline(always)]
    fn loss_fractions(&mut self) -> BySide<f64> {
        let (numbers, forces) = (&self.game.numbers, &self.field.forces);
        let rolled_strengths = BySide::from_fn(|side| forces[side].rolled_strength(numbers));
        let rates = BySide::from_fn(|side| numbers.phases[forces[side].phase as usize].rate);
        let intensity = self.dice.fraction() * rates.attackers.max(rates.defenders);
        let total = rolled_strengths.attackers + rolled_strengths.defenders;
        BySide::from_fn(
            |side| if total > 0.0 { intensity * rolled_strengths[side.enemy()] / total } else { 0.0 },
        )
    }

    /// A side that has fought a far stronger enemy loses more morale, whatever the dice.
    #[inline(always)]
    fn discourage_the_outmatched(&mut self) {
        for side in Side::ALL {
            let cost = self.game.numbers.morale.cost_of_odds(self.field.ratio(side.enemy()));
            let force = &mut self.field.forces[side];
            force.morale = (force.morale - cost).max(0.0);
        }
    }

    #[inline(always)]
    fn leave_stragglers(&mut self) {
        for side in Side::ALL {
            if self.is_routed(side) {
                stragglers::leave_behind(
                    &mut self.field.forces[side],
                    self.game.numbers.casualties.least_in_a_rout,
                );
            }
        }
    }

    /// A side that has been rallied by hand, and fights on past its rout, is not routed again at once.
    #[inline(always)]
    fn is_routed(&self, side: Side) -> bool {
        let force = &self.field.forces[side];
        force.breaking >= self.game.rout_iterations && self.game.numbers.ending.breaking[force.phase as usize]
    }

    /// The first ending that applies, if any does.
    #[inline(always)]
    fn end(&self) -> Option<(Winner, Ending)> {
        let (game, forces) = (self.game, &self.field.forces);
        let ends_by = |ending, has_lost| Winner::over(has_lost).map(|winner| (winner, ending));
        let withdraws = |side: Side| {
            let force = &forces[side];
            game.options.withdraw_at[side].is_some_and(|share| force.dead() / force.entered >= share)
        };
        ends_by(Ending::Annihilation, BySide::from_fn(|side| forces[side].heads <= 0.0))
            .or_else(|| ends_by(Ending::Rout, BySide::from_fn(|side| self.is_routed(side))))
            .or_else(|| ends_by(Ending::Withdrawal, BySide::from_fn(withdraws)))
            .or_else(|| {
                ends_by(Ending::Time, BySide::from_fn(|_| self.field.iterations >= game.max_iterations))
            })
    }

    /// Between iterations, late regiments join, the dice may be rolled again, and a card may say to withdraw.
    #[inline(always)]
    fn prepare_next_iteration(&mut self) {
        if !(self.field.forces.attackers.waiting.is_empty() && self.field.forces.defenders.waiting.is_empty())
        {
            self.admit_those_due();
        }
        if self.game.options.reroll_dice {
            self.roll_dice();
        }
        self.withdraw_by_card();
    }

    /// A game master is fighting on past the end, so the step between iterations is still to be done. A die
    /// that has been set for this iteration is not rolled.
    #[inline(always)]
    fn resume(&mut self) {
        std::hint::cold_path();
        self.admit_those_due();
        for side in Side::ALL {
            let is_set = self.field.by_hand[side].die_for == Some(self.field.next_iteration());
            if self.game.options.reroll_dice && !is_set {
                self.roll_die(side);
            }
        }
    }

    #[inline(always)]
    fn admit_those_due(&mut self) {
        for side in Side::ALL {
            let (waiting, now) = (&mut self.field.forces[side].waiting, self.field.iterations);
            if waiting.last().is_some_and(|next| next.due <= now) {
                let due = take_due(waiting, now);
                self.admit(side, &due);
            }
        }
    }

    /// Makes each regiment's call for reinforcements. A turn is an iteration, so a force that arrives on
    /// turn 1 is there from the start.
    fn make_the_calls(&mut self) {
        for side in Side::ALL {
            let (army, waiting) = (&self.armies[side], &mut self.field.forces[side].waiting);
            for late in waiting.iter_mut() {
                let regiment = &army.regiments[late.regiment];
                let Some(call) = &regiment.call else { continue };
                self.log.write(|| Level::Heading.line(format!("The call for {}", regiment.name)));
                let turn = call.make(self.dice, self.log).turn;
                // The turn is 0 if the force does not come.
                late.due = u32::try_from(turn - 1).unwrap_or(NEVER);
            }
            waiting.sort_unstable_by(|a, b| b.cmp(a));
        }
        self.admit_those_due();
    }

    /// Brings regiments into the battle. The side's morale becomes the mean of its own and theirs, weighted
    /// by heads. Before the first iteration, both sides' morale is set afresh instead. Neither happens to
    /// morale that has been set by hand.
    pub fn admit(&mut self, side: Side, regiments: &[usize]) {
        let (army, rule) = (&self.armies[side], &self.game.numbers.morale);
        for &number in regiments {
            let (regiment, force) = (&army.regiments[number], &mut self.field.forces[side]);
            let heads = regiment.heads() as f64;
            let morale = (rule.most - rule.cost_of(regiment.distance)).max(0.0);
            force.survivors.copy(&army.entered, army.stacks(number));
            if !self.field.by_hand[side].morale {
                force.morale = (force.heads * force.morale + heads * morale) / (force.heads + heads);
            }
            force.heads += heads;
            force.entered += heads;
            force.distances += regiment.distance;
            if self.field.iterations == 0 {
                self.set_phases(self.field.phases());
                self.set_opening_morale();
            } else {
                self.add_to_history(HistoryEntry::Joined(side, number));
            }
            self.log.write(|| story::joins(regiment, side, self.field));
        }
        self.set_phases(self.field.phases());
    }

    /// Only a battle with a log keeps a history. Iterations in the same phases share an entry.
    #[inline(always)]
    fn add_to_history(&mut self, entry: HistoryEntry) {
        if L::IS_READ {
            match (self.field.history.last_mut(), entry) {
                (Some(HistoryEntry::Fought(last, iterations)), HistoryEntry::Fought(phases, more))
                    if *last == phases =>
                {
                    *iterations += more;
                }
                _ => self.field.history.push(entry),
            }
        }
    }
}

/// Removes the regiments that are due by this iteration. It is not inlined, so that the loop of iterations stays small.
#[inline(never)]
fn take_due(waiting: &mut Vec<LateRegiment>, iteration: u32) -> Vec<usize> {
    let mut due = Vec::new();
    while let Some(next) = waiting.pop_if(|next| next.due <= iteration) {
        due.push(next.regiment);
    }
    due
}
