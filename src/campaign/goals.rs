//! What must be true on a contract's last day for it to be won, and how each of those things stands.

use super::CampaignSetup;
use super::hex::Owner;
use super::state::CampaignState;
use crate::games::reinforcement::Rights;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Every enemy objective is destroyed. So many are left.
    Destroy(u32),
    /// Every allied objective is held. So many are, and so many have fallen, which cannot be made good.
    Hold { held: u32, lost: u32 },
    /// The victory points, of which there are so many, are above 0.
    VictoryPoints(i32),
}

impl Goal {
    pub fn is_met(self) -> bool {
        match self {
            Self::Destroy(left) => left == 0,
            Self::Hold { lost, .. } => lost == 0,
            Self::VictoryPoints(points) => points > 0,
        }
    }
}

impl CampaignState {
    /// Those that this contract has.
    pub fn goals(&self, setup: &CampaignSetup) -> Vec<Goal> {
        let (mut left, mut held, mut lost) = (0, 0, self.lost_objectives);
        let facilities = self.sectors.iter().flat_map(|sector| &sector.facilities);
        for objective in facilities.filter(|facility| facility.objective) {
            match (objective.was_allied, objective.owner) {
                (false, _) => left += 1,
                (true, Owner::Allied) => held += 1,
                (true, Owner::Enemy) => lost += 1,
            }
        }
        let goals = [
            (left > 0 || setup.has_enemy_objectives()).then_some(Goal::Destroy(left)),
            (held + lost > 0).then_some(Goal::Hold { held, lost }),
            (setup.contract.rights != Rights::Independent)
                .then_some(Goal::VictoryPoints(self.victory_points)),
        ];
        goals.into_iter().flatten().collect()
    }
}
