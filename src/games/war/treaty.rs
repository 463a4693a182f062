//! The terms of a peace: which land changes hands, and who has won.

use itertools::Itertools;

use super::goal::Ambition;
use super::peace::Ending;
use super::situation::Situation;
use super::territories::{BorderRule, Borders, Territory};
use crate::games::battle::{Side, Winner};
use crate::world::{BurgId, CellId, StateId};

#[derive(Clone)]
pub struct Treaty {
    pub ending: Ending,
    pub winner: Winner,
    /// Each cell that changes hands, with its new owner.
    pub transfers: Vec<(CellId, StateId)>,
    /// The attackers' gains less their losses.
    pub cells_taken: i64,
    pub burgs_taken: i64,
}

impl Treaty {
    /// Only the side that has the upper hand keeps any land. All else that is occupied is given back.
    pub fn draw_up(now: Situation, ending: Ending) -> Self {
        let war = now.war;
        let holds_more = |side: Side| now.people_occupied_by(side) > now.people_occupied_by(side.enemy());
        let gainer = match ending {
            Ending::WhitePeace => None,
            Ending::GoalReached | Ending::DefendersWeary => Some(Side::Attackers),
            _ => Side::ALL.into_iter().find(|&side| holds_more(side)),
        };
        let mut borders = Borders::new(war.atlas(), &war.politics);
        if gainer == Some(Side::Attackers) {
            cede_goal(now, &mut borders, ending);
        }
        if let Some(side) = gainer {
            let has_goal =
                side == Side::Attackers && war.goal.burgs.iter().all(|&burg| is_ceded(now, &borders, burg));
            cede_spoils(now, &mut borders, side, if has_goal { 0 } else { now.numbers().peace.spoils });
            cede_what_is_left(&mut borders, &war.coalitions.states[side.enemy()]);
        }

        let transfers = borders.transfers();
        let sign = if gainer == Some(Side::Defenders) { -1 } else { 1 };
        let burgs = transfers.iter().filter(|&&(cell, _)| war.atlas().cells[cell].burg != 0);
        let winner = match gainer.filter(|_| !transfers.is_empty()) {
            Some(Side::Attackers) => Winner::Attackers,
            Some(Side::Defenders) => Winner::Defenders,
            None if ending == Ending::AttackersWeary => Winner::Defenders,
            None => Winner::Neither,
        };
        Self {
            ending,
            winner,
            cells_taken: sign * transfers.len() as i64,
            burgs_taken: sign * burgs.count() as i64,
            transfers,
        }
    }
}

fn is_ceded(now: Situation, borders: &Borders, burg: BurgId) -> bool {
    borders.owners[now.cell_of(burg)] != now.war.theatre.towns[burg].owner
}

/// The attackers get what they hold of their goal. They get all of it if the defenders give in while the attackers
/// hold their capital, or as much as the goal is worth. Defenders who give in always cede at least its nearest part.
/// They never cede a capital that they still hold.
fn cede_goal(now: Situation, borders: &mut Borders, ending: Ending) {
    let (war, leader) = (now.war, now.war.coalitions.leader(Side::Attackers));
    let claimed = war.goal.territories.iter().map(|&index| &war.territories[index]);
    let worth: f64 =
        claimed.clone().flat_map(|territory| &territory.cells).map(|&cell| war.atlas().people(cell)).sum();
    let holds_capital_or_as_much =
        now.has_lost_capital(Side::Defenders) || now.people_occupied_by(Side::Attackers) >= worth;
    let gets_all =
        ending == Ending::GoalReached || ending == Ending::DefendersWeary && holds_capital_or_as_much;
    let is_conquest = war.goal.ambition == Ambition::Conquest;
    if gets_all && is_conquest {
        return claimed
            .flat_map(|territory| &territory.cells)
            .for_each(|&cell| borders.owners[cell] = leader);
    }
    let is_held = |territory: &Territory| now.holds(Side::Attackers, territory.key);
    let claimed = claimed.filter(|territory| {
        is_held(territory) || !territory.has_burg || !war.theatre.towns[territory.key].is_capital
    });
    let mut left = claimed.clone().filter(|territory| gets_all || is_held(territory)).collect_vec();
    let is_least_cession = left.is_empty() && ending == Ending::DefendersWeary;
    left.extend(claimed.take(usize::from(is_least_cession)));
    let widest = if gets_all || is_least_cession { BorderRule::Any } else { BorderRule::Foothold };
    // Each cession may bring another to the border, so the cleanest that can be made is made first.
    let border_rules = [BorderRule::Adjoining, BorderRule::Foothold, BorderRule::Any]
        .into_iter()
        .filter(|&allowed| allowed <= widest);
    let mut cede_one = |left: &[&_]| {
        border_rules
            .clone()
            .find_map(|allowed| left.iter().position(|territory| borders.cede(territory, leader, allowed)))
    };
    while let Some(ceded) = cede_one(&left) {
        left.remove(ceded);
    }
}

/// A side keeps at `most` a few other territories that it holds and that adjoin its land. A capital's are always given back.
fn cede_spoils(now: Situation, borders: &mut Borders, side: Side, most: usize) {
    let war = now.war;
    let held = war.territories.iter().filter(|territory| {
        war.theatre.sides[territory.owner] == Some(side.enemy())
            && now.holds(side, territory.key)
            && !territory.is_heartland
    });
    let (with_burgs, empty): (Vec<_>, Vec<_>) = held.partition(|territory| territory.has_burg);
    let mut cede = |territory: &&Territory| {
        let takers =
            [now.state.holders[territory.key]].into_iter().chain(war.coalitions.states[side].iter().copied());
        takers.unique().any(|taker| borders.cede(territory, taker, BorderRule::Adjoining))
    };
    let kept = with_burgs.into_iter().filter(&mut cede).take(most).count();
    // Land with no burg goes with the burg that it is held by.
    for territory in empty.into_iter().filter(|_| kept > 0 || side == Side::Attackers) {
        if is_ceded(now, borders, territory.key) {
            borders.cede(territory, borders.owners[now.cell_of(territory.key)], BorderRule::Adjoining);
        }
    }
}

/// Adds the rest of any state that is annexed by losing its last burg.
fn cede_what_is_left(borders: &mut Borders, losers: &[StateId]) {
    let (atlas, politics) = (borders.atlas, borders.politics);
    if losers.iter().any(|&state| borders.owners[atlas.burg(politics.states[state].capital).cell] != state) {
        let mut after = politics.clone();
        after.cede(atlas, &borders.transfers());
        borders.owners = after.owners;
    }
}
