//! The attacks on a boat, and what their results do to it and to its pack.

use super::numbers::{Harm, HarmTable};
use super::setup::Convoy;
use super::state::CombatState;
use super::story::{self, BoatName, ShipName};
use super::turn::Turn;
use crate::dice::{D10, Dice};
use crate::game::{Log, Sum};

// A `victim` is a boat's index in boat order. Whatever rolls dice is inlined, as in the rest of the turn.
impl<D: Dice, L: Log> Turn<'_, D, L> {
    /// A diligent escort attacks as soon as it is revealed, and the boat tries a crash dive.
    #[inline(always)]
    pub fn diligent_attack(&mut self, ship: ShipName) {
        let rule = &self.game.numbers.diligent;
        let victim = self.diligent_target();
        let boat = &self.state.boats[victim];
        let die = self.dice.roll(D10, format_args!("crash dive"));
        let dive = Sum([(die, ""), (-boat.skipper, "skipper"), (boat.crew.crash_dive.into(), "green crew")]);
        let dived = dive.total() <= rule.crash_dive;
        self.log.write(|| story::crash_dive(dive, rule.crash_dive, dived));
        let die = self.dice.roll(D10, format_args!("attack by {ship}"));
        let results = if dived { &rule.dive_succeeded } else { &rule.dive_failed };
        self.roll_on(victim, results, "Its attack", Sum([(die, "")]));
    }

    /// A boat in reserve is never attacked, so a random target is one of those in the columns.
    #[inline(always)]
    fn diligent_target(&mut self) -> usize {
        let (game, boats) = (self.game, self.state.in_columns);
        if !game.doctrine.random_diligent_target || !self.is_in_pack() || boats.len() == 1 {
            return self.number;
        }
        let boat_of = move |chit: usize| boats.into_iter().nth(chit).expect("there is a chit for each boat");
        let victim = boat_of(self.dice.draw(boats.len(), &|chit| BoatName(game, boat_of(chit)).to_string()));
        self.log.write(|| story::diligent_target(game, victim, boats.len()));
        victim
    }

    /// After a scatter, each boat fights a combat of its own.
    #[inline(always)]
    fn is_in_pack(&self) -> bool {
        self.game.pack > 1 && !self.formation.is_loners
    }

    #[inline(always)]
    pub fn counterattack(&mut self) {
        let (numbers, doctrine) = (&self.game.numbers, &self.game.doctrine);
        if self.boat().sunk {
            return;
        }
        if self.state.is_spared {
            return self.log.write(story::no_threat);
        }
        let rule = &numbers.counterattack;
        self.log.write(story::counterattack);
        let escorts = self.escort_strength();
        let boat = &self.state.boats[self.number];
        let margin = self.state.margin(self.number, escorts);
        self.log.write(|| story::margin(margin));
        // There is no counterattack at a margin below 0.
        let Ok(row) = usize::try_from(margin.total()) else { return };

        let damaged = if doctrine.cumulative_damage {
            numbers.cumulative_damage.counterattack * i32::from(boat.damage)
        } else {
            rule.damaged * i32::from(boat.is_damaged())
        };
        let roll = Sum([
            (self.dice.roll(D10, format_args!("counterattack")), ""),
            (rule.later_round * i32::from(self.is_reattack), "later round"),
            (damaged, "damaged"),
            (rule.spotted * i32::from(boat.spotted), "spotted"),
        ]);
        self.roll_on(self.number, &rule.margins[row.min(rule.margins.len() - 1)], "Counterattack", roll);
    }

    /// Looks a roll up in a table of results, and applies the harm to a boat.
    #[inline(always)]
    pub fn roll_on<const N: usize>(&mut self, victim: usize, results: &HarmTable, what: &str, roll: Sum<N>) {
        self.log.write(|| story::harm(what, roll, results));
        let harm = results.at(roll.total());
        if harm != Harm::NoEffect {
            let harm = self.roll_for_survival(harm);
            self.suffer(victim, harm);
        }
    }

    /// What a grave or a dire hit comes to. Any other harm stays as it is.
    #[inline(always)]
    fn roll_for_survival(&mut self, harm: Harm) -> Harm {
        let sinks_on = match harm {
            Harm::Grave => self.game.numbers.grave_sinks_on,
            Harm::Dire => self.game.numbers.dire_sinks_on,
            _ => return harm,
        };
        let die = self.dice.roll(D10, format_args!("survival of a {} hit", story::harm_name(harm)));
        let result = if die >= sinks_on { Harm::Sunk } else { Harm::DamageAndRtb };
        self.log.write(|| story::survival(die, sinks_on, result));
        result
    }

    #[inline(always)]
    fn suffer(&mut self, victim: usize, harm: Harm) {
        let doctrine = &self.game.doctrine;
        let is_damage = matches!(harm, Harm::Damage | Harm::DamageAndRtb);
        let is_spotting = harm == Harm::Spotted;
        let sinks_of_damage =
            (is_damage & self.state.boats[victim].is_damaged()) && self.sinks_of_more_damage(victim);

        let boat = &mut self.state.boats[victim];
        boat.spotted |= is_spotting;
        boat.damage += u8::from(is_damage);
        boat.rtb |= harm == Harm::DamageAndRtb;
        boat.sunk |= (harm == Harm::Sunk) | sinks_of_damage;
        let breaks_off =
            (is_damage & doctrine.disengage_when_damaged) | (is_spotting & doctrine.disengage_when_spotted);
        boat.out |= boat.sunk | boat.rtb | breaks_off;

        let spots_pack = doctrine.shared_spotting && is_spotting && self.is_in_pack();
        if spots_pack {
            spot_pack(self.game, self.state, self.log);
        }
        if spots_pack || victim != self.number {
            remove_others_that_are_out(self.game, self.state, self.number, self.log);
        }
    }

    /// Whether one more point of damage sinks a boat that has some already.
    #[inline(always)]
    fn sinks_of_more_damage(&mut self, victim: usize) -> bool {
        let (numbers, boat) = (&self.game.numbers, &self.state.boats[victim]);
        if self.game.doctrine.cumulative_damage {
            let (points, sinks_at) = (boat.damage + 1, numbers.cumulative_damage.sinks_at);
            let sinks = points >= sinks_at;
            self.log.write(|| story::cumulative_damage(points, sinks_at, sinks));
            return sinks;
        }
        let die = self.dice.roll(D10, format_args!("repeated damage"));
        let defense = Sum([(boat.rating.defense, ""), (boat.crew.defense.into(), "green crew")]);
        let sinks = die > defense.total();
        self.log.write(|| story::repeated_damage(die, defense, sinks));
        sinks
    }
}

/// Marks every boat spotted, also those in reserve and those that have left.
#[cold]
fn spot_pack(game: &Convoy, state: &mut CombatState, log: &mut impl Log) {
    log.write(story::pack_spotted);
    for boat in &mut state.boats[..game.pack] {
        boat.spotted = true;
        boat.out |= game.doctrine.disengage_when_spotted;
    }
}

/// A boat that is put out in another's turn leaves at once. The `acting` boat leaves when its turn ends.
#[cold]
fn remove_others_that_are_out(game: &Convoy, state: &mut CombatState, acting: usize, log: &mut impl Log) {
    for number in state.remaining() {
        let boat = &state.boats[number];
        if number != acting && boat.out {
            if !boat.sunk {
                log.write(|| story::other_breaks_off(game, number, boat));
            }
            state.remove(&game.formation, number);
        }
    }
}
