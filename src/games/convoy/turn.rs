//! One boat's turn: reveal, choose targets and fire. The attacks on the boat are in `harm`.
//!
//! This is the hot path of a convoy's odds. It uses `&`, `|` and `select_unpredictable` in place of `&&`,
//! `||` and `if` where the dice decide, since the processor would often mispredict a branch there.

use std::hint::select_unpredictable;

use super::display::CombatDisplay;
use super::numbers::{Counter, CounterRole, DamageRow, Formation, Period, Rating};
use super::rank::{FiringSolution, Rank};
use super::record::Sinking;
use super::setup::Convoy;
use super::sharing::Sharing;
use super::state::{Boat, CombatState};
use super::story::{self, ShipName};
use crate::dice::{D10, Dice};
use crate::game::{Log, Sum};

pub struct Turn<'a, D, L> {
    pub game: &'a Convoy,
    pub state: &'a mut CombatState,
    pub dice: &'a mut D,
    pub log: &'a mut L,
    pub formation: &'a Formation,
    /// The boat's index in boat order.
    pub number: usize,
    pub column: usize,
    /// Whether this is round 2 or 3 against a convoy.
    pub is_reattack: bool,
    pub straggle: i32,
}

/// What a damage roll does to a ship, and the row that it was read on.
pub struct Damage {
    row: DamageRow,
    damages: bool,
    pub sinks: bool,
    explodes: bool,
}

// Everything is inlined into the trial loop, which lets the generator live in registers.
impl<D: Dice, L: Log> Turn<'_, D, L> {
    #[inline(always)]
    pub fn against_convoy<const TACTICS: bool>(&mut self) {
        self.log.write(|| story::turn(self.game, self.number, self.column));
        for reveals_left in (1..=self.boat().rating.tactical).rev() {
            let Some(column) = self.column_to_reveal() else {
                self.log.write(|| story::reveals_lost(reveals_left));
                break;
            };
            self.reveal(column);
            if self.boat().out {
                return;
            }
        }
        if TACTICS && self.game.tactics.sharing != Sharing::Parcels {
            self.fire_salvo();
        } else {
            self.fire_parcels();
        }
        self.counterattack();
    }

    #[inline(always)]
    fn fire_parcels(&mut self) {
        let attack = self.boat().rating.attack;
        let mut solutions = [FiringSolution::default(); Rating::HIGHEST];
        let (kept, mut next) = self.choose_targets(&mut solutions);
        let doctrine = &self.game.doctrine;
        let mut points_left = attack;
        for shot in 1..kept + 1 {
            let points = if shot == kept { points_left } else { points_left.min(doctrine.parcel) };
            self.fire(next, if doctrine.divide_attack { points } else { attack });
            points_left -= points;
            if points_left == 0 || self.boat().sunk {
                break;
            }
            // The best of the targets that rank below the one just fired at.
            let later = solutions[..kept]
                .iter()
                .map(|&other| select_unpredictable(other < next, other, FiringSolution::default()));
            next = later.fold(FiringSolution::default(), FiringSolution::max);
        }
    }

    #[inline(always)]
    pub fn against_loners(&mut self) {
        self.log.write(|| story::loners(self.game, self.number, self.formation));
        for _ in 0..self.formation.counters {
            self.reveal(self.column);
            if self.boat().out {
                return self.log.write(|| story::cut_short(&self.state.boats[self.number]));
            }
        }
        let before_the_shots = self.state.display;
        for target in before_the_shots.targets(self.column) {
            let solution = draw_marker(self.game, &before_the_shots, target, false, self.dice, self.log);
            self.fire(solution, self.boat().rating.attack);
            if self.boat().sunk {
                break;
            }
        }
        self.counterattack();
    }

    #[inline(always)]
    pub fn boat(&self) -> &Boat {
        &self.state.boats[self.number]
    }

    /// The boat's own column, or else the fuller adjacent one; a tie goes to the one nearer the middle.
    #[inline(always)]
    fn column_to_reveal(&self) -> Option<usize> {
        let face_down = &self.state.display.face_down;
        if face_down[self.column] > 0 {
            return Some(self.column);
        }
        let [inner, outer] = self.formation.columns[self.column].neighbours;
        let column = select_unpredictable(face_down[outer] > face_down[inner], outer, inner);
        (face_down[column] > 0).then_some(column)
    }

    /// Draws a counter for a column, and then its values. An aircraft that is not present is drawn again.
    #[inline(always)]
    fn reveal(&mut self, column: usize) {
        let numbers = &self.game.numbers;
        let kinds = &numbers.period.kinds;
        let cup = &mut self.state.cups[self.formation.columns[column].cup];
        let (drawn, kind) = loop {
            let drawn = cup.draw(self.dice, kinds);
            let kind = &kinds[usize::from(drawn)];
            if kind.role != CounterRole::Aircraft {
                break (drawn, kind);
            }
            let die = self.dice.roll(D10, format_args!("whether the aircraft is present"));
            let is_present = die < numbers.aircraft_absent_on;
            self.log.write(|| story::aircraft(die, is_present));
            if is_present {
                break (drawn, kind);
            }
        };
        let values = kind.values[self.dice.draw(kind.values.len(), &|chit| story::values(kind.values[chit]))];
        let ship = self.state.display.turn_up(column, drawn, values, kind.covers);
        let name = ShipName(self.game, ship, drawn);
        self.log.write(|| story::reveal(name, values, (!self.formation.is_loners).then_some(column)));
        if kind.role == CounterRole::Diligent {
            self.diligent_attack(name);
        }
    }

    /// Fills `solutions` with the best ships and their markers. Returns how many there are, and the one to
    /// fire at first.
    #[inline(always)]
    fn choose_targets(
        &mut self,
        solutions: &mut [FiringSolution; Rating::HIGHEST],
    ) -> (usize, FiringSolution) {
        let (game, display) = (self.game, &self.state.display);
        let Rating { attack, tactical, .. } = self.state.boats[self.number].rating;
        let mut kept = 0;
        let mut first = FiringSolution::default();
        let mut last_worth = 0;
        for target in display.targets(self.column) {
            // A marker only reorders ships of equal worth. So once the ships kept will take all the
            // attack points, one of less worth cannot come under fire, and needs no marker.
            if (kept as i32 * game.doctrine.parcel >= attack) & (target.worth() < last_worth) {
                self.log.write(|| {
                    let others = display.targets(self.column).take(tactical as usize).skip(kept);
                    story::no_marker_needed(game, display, others)
                });
                break;
            }
            solutions[kept] = draw_marker(game, display, target, self.is_reattack, self.dice, self.log);
            first = first.max(solutions[kept]);
            last_worth = target.worth();
            kept += 1;
            if kept == tactical as usize {
                break;
            }
        }
        if kept == 0 {
            self.log.write(story::no_targets);
        }
        (kept, first)
    }

    #[inline(always)]
    pub fn hit_number(&self, solution: FiringSolution, ship: Counter, points: i32, escorts: i32) -> Sum<9> {
        let (target, marker) = (solution.target(), solution.marker());
        let (game, numbers) = (self.game, &self.game.numbers);
        let only_if = |applies: bool, value: i32| i32::from(applies) * value;
        Sum([
            (points, "attack"),
            (self.boat().skipper, "skipper"),
            (game.torpedo, "torpedo"),
            (self.straggle, "straggle"),
            (-escorts, "escorts"),
            (-marker, "TDC"),
            (only_if(!target.in_own_column(), numbers.adjacent_column), "adjacent column"),
            (only_if(target.is_damaged(), numbers.damaged_target), "damaged target"),
            (only_if(game.doctrine.target_defense, -i32::from(ship.defense)), "target's defense"),
        ])
    }

    #[inline(always)]
    pub fn fire(&mut self, solution: FiringSolution, points: i32) {
        let (game, target) = (self.game, solution.target());
        let ship = *self.state.display.ship(target.number());
        let name = ShipName(game, target.number(), ship.kind);
        self.log.write(|| story::shot(name, ship.values, points));
        let escorts = self.escort_strength();
        let hit_number = self.hit_number(solution, ship.values, points, escorts);
        self.log.write(|| story::hit_number(hit_number));
        let die = self.dice.roll(D10, format_args!("hit on {name}"));
        let green = i32::from(self.boat().crew.hit_roll);
        let highest_hit = hit_number.total() - green;
        if self.state.is_spared {
            self.state.is_spared = highest_hit < D10.lowest;
        }
        let hits = die <= highest_hit;
        self.log.write(|| story::hit_roll(Sum([(die, ""), (green, "green crew")]), hits));
        if hits {
            self.roll_damage(target, ship.values.tons, name);
        }
    }

    #[inline(always)]
    pub fn damage_roll(&self, die: i32) -> Sum<2> {
        Sum([(die, ""), (self.game.torpedo, "torpedo")])
    }

    #[inline(always)]
    pub fn damage(&self, target: Rank, tons: u8, roll: i32) -> Damage {
        let numbers = &self.game.numbers;
        let row = numbers.damage[usize::from(tons)];
        let explodes = (roll == numbers.explosion.damage_roll) & numbers.explosion.tons.contains(&tons);
        let damages = roll >= row.damaged;
        let sinks = (roll >= row.sunk) | (damages & target.is_damaged()) | explodes;
        Damage { row, damages, sinks, explodes }
    }

    #[inline(always)]
    fn roll_damage(&mut self, target: Rank, tons: u8, name: ShipName) {
        let numbers = &self.game.numbers;
        let die = self.dice.roll(D10, format_args!("damage to {name}"));
        let roll = self.damage_roll(die);
        let Damage { row, damages, sinks, explodes } = self.damage(target, tons, roll.total());
        self.log.write(|| {
            let line = story::damage_roll(roll, row, damages, sinks);
            if sinks {
                line.with_fact(Sinking { boat: self.number, kind: name.kind().to_owned(), tons })
            } else {
                line
            }
        });
        if damages | sinks {
            self.strike(target, tons, sinks);
        }
        if explodes {
            let die = self.dice.roll(D10, format_args!("explosion of {name}"));
            self.roll_on(
                self.number,
                &numbers.explosion.results,
                "The ship explodes. Blast",
                Sum([(die, "")]),
            );
        }
    }

    /// Records a hit that damages or sinks a ship.
    #[inline(always)]
    fn strike(&mut self, target: Rank, tons: u8, sinks: bool) {
        let state = &mut *self.state;
        state.display.strike(target, sinks);
        state.hits += 1;
        state.ships_damaged = state.ships_damaged + u16::from(!sinks) - u16::from(target.is_damaged());
        state.ships_sunk += u16::from(sinks);
        let boat = &mut state.boats[self.number];
        boat.ships += u16::from(sinks);
        boat.tons += u16::from(sinks) * u16::from(tons);
    }

    #[inline(always)]
    pub fn escort_strength(&mut self) -> i32 {
        let display = &self.state.display;
        let escorts = display.escorts(self.column);
        if escorts.halves() > 0 || display.screened(self.column).next().is_some() {
            self.log.write(|| {
                story::escorts(escorts, display, (!self.formation.is_loners).then_some(self.column))
            });
        }
        escorts.strength()
    }
}

/// Draws a TDC marker for a ship.
#[inline(always)]
pub fn draw_marker(
    game: &Convoy,
    display: &CombatDisplay,
    target: Rank,
    is_reattack: bool,
    dice: &mut impl Dice,
    log: &mut impl Log,
) -> FiringSolution {
    let tdc = &game.numbers.period.tdc;
    let drawn = tdc[dice.draw(tdc.len(), &|chit| format!("marker {}", tdc[chit]))];
    let bonus = if is_reattack { game.doctrine.reattack_bonus } else { 0 };
    let marker = (drawn - bonus).max(*Period::TDC.start());
    log.write(|| story::marker(game, display, target, drawn, marker));
    FiringSolution::new(target, marker)
}
