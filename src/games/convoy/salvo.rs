//! The shots of a boat that draws all its markers first, and then chooses how to share its attack points.

use itertools::Itertools;

use super::card::SIDE;
use super::numbers::Rating;
use super::rank::FiringSolution;
use super::sharing::{self, Prospect, Shares, Sharing, expected_tons};
use super::story::{self, BoatName, ShipName};
use super::turn::{Turn, draw_marker};
use crate::dice::{Choice, ChoiceOption, D10, Dice, Measure, Worth};
use crate::game::Log;
use crate::text::{count, join, minus};

/// A person is offered this many of the best ways. That is all of them, for 5 points and 3 targets.
const MOST_OPTIONS: usize = 21;

impl<D: Dice, L: Log> Turn<'_, D, L> {
    pub fn fire_salvo(&mut self) {
        let (game, display) = (self.game, &self.state.display);
        let Rating { attack, tactical, .. } = self.state.boats[self.number].rating;
        let (mut solutions, mut kept) = ([FiringSolution::default(); Rating::HIGHEST], 0);
        for target in display.targets(self.column).take(tactical as usize) {
            solutions[kept] = draw_marker(game, display, target, self.is_reattack, self.dice, self.log);
            kept += 1;
        }
        if kept == 0 {
            return self.log.write(story::no_targets);
        }
        let solutions = &mut solutions[..kept];
        solutions.sort_unstable_by(|one, other| other.cmp(one));

        let mut prospects = [Prospect::default(); Rating::HIGHEST];
        for (prospect, &solution) in prospects.iter_mut().zip(&*solutions) {
            *prospect = self.prospect(solution);
        }
        let shares = self.share(solutions, &prospects[..kept], attack);
        for (&solution, points) in solutions.iter().zip(shares) {
            if points > 0 && !self.boat().sunk {
                self.fire(solution, points);
            }
        }
    }

    fn prospect(&self, solution: FiringSolution) -> Prospect {
        let (target, display) = (solution.target(), &self.state.display);
        let ship = display.ship(target.number()).values;
        let hit_number = self.hit_number(solution, ship, 0, display.escorts(self.column).strength());
        let sinks = |face: &i32| self.damage(target, ship.tons, self.damage_roll(*face).total()).sinks;
        Prospect {
            hit_number: hit_number.total() - i32::from(self.boat().crew.hit_roll),
            tons_by_faces: i32::from(ship.tons) * D10.faces().filter(sinks).count() as i32,
        }
    }

    fn share(&mut self, solutions: &[FiringSolution], prospects: &[Prospect], points: i32) -> Shares {
        let (mut shares, mut reason) = match self.game.tactics.sharing {
            Sharing::Spread { least_for_one, least_for_rest } => {
                (sharing::spread(prospects, points, least_for_one, least_for_rest), "by its card")
            }
            _ => (sharing::best(prospects, points), "for the most tons"),
        };
        if solutions.len() == 1 {
            return shares;
        }
        if L::IS_READ {
            let line = story::prospects(&self.describe_targets(solutions, prospects));
            self.log.write(|| line);
        }
        if self.game.tactics.sharing == Sharing::Best && self.dice.chooses_for(SIDE) {
            let (ways, choice) = self.choice(solutions, prospects, points);
            if let Some(&chosen) = self.dice.choose(&choice).and_then(|option| ways.get(option)) {
                (shares, reason) = (chosen, "as ordered");
            }
        }
        self.log.write(|| {
            let all_on_first = sharing::every_way(1, points)[0];
            let tons = [shares, all_on_first].map(|shares| expected_tons(prospects, &shares));
            story::shares(reason, &describe_shares(solutions, &shares), tons, shares == all_on_first)
        });
        shares
    }

    /// The best ways to share the points, best first, and the choice among them.
    fn choice(
        &self,
        solutions: &[FiringSolution],
        prospects: &[Prospect],
        points: i32,
    ) -> (Vec<Shares>, Choice) {
        let tons = |shares: &Shares| expected_tons(prospects, shares);
        let mut ways = sharing::every_way(solutions.len(), points);
        ways.sort_by(|one, other| tons(other).total_cmp(&tons(one)));
        ways.truncate(MOST_OPTIONS);
        let option = |(index, shares): (usize, &Shares)| ChoiceOption {
            name: describe_shares(solutions, shares),
            worth: Some(Worth::exact(tons(shares))),
            share: if index == 0 { 1.0 } else { 0.0 },
        };
        let boat = BoatName(self.game, self.number);
        let wording = "mean tons from these shots".to_owned();
        let choice = Choice {
            side: SIDE.to_owned(),
            question: format!("How does {boat} share its {}?", count(points as u32, "attack point")),
            situation: story::prospects(&self.describe_targets(solutions, prospects)).text,
            options: ways.iter().enumerate().map(option).collect(),
            measure: Some(Measure { wording, is_chance: false, is_less_better: false }),
            is_secret: false,
        };
        (ways, choice)
    }

    /// "2 for #1 heavy merchant (7 t) and −1 for #3 light merchant (5 t)".
    fn describe_targets(&self, solutions: &[FiringSolution], prospects: &[Prospect]) -> String {
        let describe = |(solution, prospect): (&FiringSolution, &Prospect)| {
            let number = solution.target().number();
            let ship = self.state.display.ship(number);
            let name = ShipName(self.game, number, ship.kind);
            format!("{} for {name} ({} t)", minus(prospect.hit_number), ship.values.tons)
        };
        join(solutions.iter().zip(prospects).map(describe), "and")
    }
}

/// "3 at #1, 1 at #3".
fn describe_shares(solutions: &[FiringSolution], shares: &Shares) -> String {
    let shots = solutions.iter().zip(shares).filter(|(_, points)| **points > 0);
    shots.map(|(solution, points)| format!("{points} at #{}", solution.target().number() + 1)).join(", ")
}
