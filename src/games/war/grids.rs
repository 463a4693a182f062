//! A war's figures in rows and columns: its forces between seasons, and its cost at the end.

use super::force::{Force, Task};
use super::situation::Situation;
use super::wording::some_of;
use crate::game::TextGrid;
use crate::games::battle::Side;
use crate::sorting::SharedSorted;
use crate::text::{count, thousands};

impl Situation<'_> {
    fn burg_name(&self, burg: usize) -> &str {
        &self.war.atlas().burg(burg).name
    }

    /// "at Stonegate", "near Stonegate" or "off Stonegate".
    pub fn whereabouts(self, force: &Force) -> String {
        let atlas = self.war.atlas();
        let burg = match self.war.theatre.districts[force.cell] {
            0 => atlas.nearest_burg(atlas.burg_ids(), force.cell).expect("each side has a burg"),
            burg => burg,
        };
        let preposition = match () {
            _ if force.is_fleet => "off",
            _ if self.cell_of(burg) == force.cell => "at",
            _ => "near",
        };
        format!("{preposition} {}", self.burg_name(burg))
    }

    pub fn activity(self, force: &Force) -> String {
        let name = |burg| self.burg_name(burg);
        let activity = match force.task {
            _ if self.is_besieged(force) => "besieged".to_owned(),
            Task::March(port) if force.is_fleet && !force.is_moving() => {
                format!("in harbour at {}", name(port))
            }
            Task::March(port) if force.is_fleet => format!("sailing to {}", name(port)),
            Task::Hold => "holding".to_owned(),
            Task::GoHome(burg) => format!("going home to {}", name(burg)),
            Task::March(burg) => format!("marching to {}", name(burg)),
            Task::Meet(burg) => format!("meeting the enemy at {}", name(burg)),
            Task::Join(id) => format!("joining {id}"),
            Task::Take(burg) => match self.state.siege_of(burg).filter(|_| !force.is_moving()) {
                Some(siege) => format!("besieging {} ({:.0}% done)", name(burg), 100.0 * siege.progress),
                None => format!("marching on {}", name(burg)),
            },
            Task::Retreat(burg) => format!("retreating to {}", name(burg)),
            Task::Embark(crossing) => format!("taking ship at {}", name(crossing.port)),
            Task::Fetch(port) => format!("fetching an army from {}", name(port)),
            Task::Carry(landing) => {
                let heads = force.cargo.as_ref().map_or(0, |army| army.troops.heads());
                format!("carrying {} to {}", thousands(heads), name(self.burg_near(landing.shore)))
            }
            Task::Blockade(port) if force.is_moving() => format!("sailing to blockade {}", name(port)),
            Task::Blockade(port) => format!("blockading {}", name(port)),
            Task::Hunt(_) => "seeking the enemy's fleet".to_owned(),
        };
        if force.is_under_orders { format!("{activity}, by order") } else { activity }
    }

    /// Each side's, the largest first.
    pub fn forces(&self) -> impl Iterator<Item = &Force> {
        let all = self.state.armies.iter().chain(&self.state.fleets).filter(|force| !force.troops.is_empty());
        all.shared_sorted_by_key(|force| {
            (force.side, force.is_fleet, std::cmp::Reverse(force.troops.heads()))
        })
    }

    pub fn size(force: &Force) -> String {
        if force.is_fleet { count(force.troops.heads(), "ship") } else { thousands(force.troops.heads()) }
    }

    pub fn screen(self) -> Vec<TextGrid> {
        if self.state.treaty.is_some() {
            return vec![self.costs()];
        }
        let forces = |side: Side| {
            let row = |force: &Force| {
                let state = self.war.atlas().state_name(force.state).to_owned();
                vec![
                    force.id.to_string(),
                    state,
                    Self::size(force),
                    self.whereabouts(force),
                    self.activity(force),
                ]
            };
            let rows = self.forces().filter(|force| force.side == side).map(row);
            TextGrid::new(["No.", side.heading(), "Size", "Where", "Doing"], rows, [1, 3, 4])
        };
        vec![forces(Side::Attackers), forces(Side::Defenders), self.standing()]
    }

    /// The date, and how near each side is to its goal and to giving up.
    fn standing(self) -> TextGrid {
        let row = |side: Side| {
            let weariness = self.weariness(side) / self.state.sides[side].resolve;
            let held =
                self.held_by(side).filter(|&burg| self.is_occupied(burg)).map(|burg| self.burg_name(burg));
            let wanted = self
                .war
                .goal
                .burgs
                .iter()
                .filter(|&&burg| side == Side::Attackers && !self.holds(side, burg));
            let [held, wanted] =
                [some_of(held, "burg"), some_of(wanted.map(|&burg| self.burg_name(burg)), "burg")]
                    .map(|names| if names.is_empty() { "–".to_owned() } else { names });
            vec![side.heading().to_owned(), format!("{:.0}%", 100.0 * weariness.min(1.0)), held, wanted]
        };
        let date = self.state.today.in_full(&self.war.atlas().world);
        TextGrid::new([date.as_str(), "Weary", "Occupies", "Must take"], Side::ALL.map(row), [0, 2, 3])
    }

    pub fn costs(self) -> TextGrid {
        let figures = |side: Side| {
            let (before, own) = (self.war.muster.heads(side), &self.state.sides[side]);
            [
                before,
                own.raised,
                own.killed,
                own.captured,
                own.lost_to_attrition,
                before + own.raised - own.dead(),
            ]
            .map(thousands)
        };
        let labels =
            ["At the start", "Raised", "Lost in battle", "Taken prisoner", "Lost to attrition", "Left"];
        let rows = labels.into_iter().zip(figures(Side::Attackers)).zip(figures(Side::Defenders));
        let head =
            ["Troops".to_owned(), self.war.side_name(Side::Attackers), self.war.side_name(Side::Defenders)];
        TextGrid::new(
            head,
            rows.map(|((label, attackers), defenders)| vec![label.to_owned(), attackers, defenders]),
            [0],
        )
    }
}
