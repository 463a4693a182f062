//! Checks a state that comes from a file, so that no rule can trip over it.

use itertools::Itertools;

use super::CampaignSetup;
use super::state::{CampaignState, Hex};
use crate::games::reinforcement::POINT_LIMIT;

/// What play could never have led to, if there is any such thing.
pub(super) fn fault(state: &CampaignState, setup: &CampaignSetup) -> Option<&'static str> {
    let totals = &state.totals;
    let counts = [
        totals.scenarios,
        totals.ignored,
        totals.battles,
        totals.wins,
        totals.reinforced,
        totals.support_earned,
        totals.support_spent,
        totals.converted,
        state.lost_objectives,
    ];
    let is_sane = |number: i32| number.unsigned_abs() <= 100 * POINT_LIMIT as u32;
    let is_on_the_map =
        |sector: usize, hex: Hex| state.sectors.get(sector).is_some_and(|sector| sector.holds(hex));
    let committed = || state.scenarios.iter().flat_map(|scenario| scenario.forces());
    let checks: [(&dyn Fn() -> bool, &str); 8] = [
        (
            &|| {
                counts.iter().all(|&count| count <= 100 * POINT_LIMIT as u32)
                    && [state.victory_points, state.month_wins, state.month_losses].into_iter().all(is_sane)
            },
            "a total is out of range",
        ),
        (
            &|| {
                i64::from(state.support_points)
                    == i64::from(totals.support_earned + totals.converted) - i64::from(totals.support_spent)
            },
            "its support points are not those earned less those spent",
        ),
        (&|| state.today >= setup.contract.start && state.today.year() < 9990, "its date is out of range"),
        (
            &|| {
                !state.sectors.is_empty()
                    && state.sectors.iter().all(|sector| {
                        [sector.width, sector.height].iter().all(|side| (1..=Hex::COLUMNS).contains(side))
                            && [sector.required_forces, sector.scenario_chance, sector.deployment_days]
                                .iter()
                                .all(|number| (0..=100).contains(number))
                            && sector.facilities.iter().all(|facility| {
                                sector.holds(facility.hex)
                                    && setup.numbers.facilities.contains_key(&facility.kind)
                            })
                    })
            },
            "a sector is impossible",
        ),
        (
            &|| {
                state.forces.len() == setup.forces.len()
                    && state.forces.iter().zip(&setup.forces).all(|(force, full)| {
                        force.name == full.name
                            && force.troops.len() == full.troops.len()
                            && force
                                .troops
                                .iter()
                                .zip(&full.troops)
                                .all(|(troops, full)| (0.0..=full.1 as f64).contains(troops))
                            && [force.fatigue, force.edge]
                                .into_iter()
                                .all(|number| number >= 0 && is_sane(number))
                            && force.post.is_none_or(|post| is_on_the_map(post.sector, post.hex))
                    })
            },
            "its forces do not match its starter's",
        ),
        (
            &|| {
                state.scenarios.iter().all(|one| {
                    is_on_the_map(one.sector, one.hex)
                        && one.id <= totals.scenarios
                        && usize::from(one.complications) <= one.reinforcements.len()
                        && one.reinforcements.iter().all(|coming| coming.turn > 0 && one.primary.is_some())
                })
            },
            "a scenario is impossible",
        ),
        (
            &|| {
                state.scenarios.iter().map(|one| one.id).all_unique()
                    && state.scenarios.iter().map(|one| (one.sector, one.hex)).all_unique()
            },
            "two scenarios have one number or one hex",
        ),
        (
            &|| {
                committed().all_unique()
                    && committed().all(|force| {
                        state.forces.get(force).is_some_and(|force| {
                            force.post.is_none() && force.troops.iter().any(|&troops| troops >= 1.0)
                        })
                    })
            },
            "a force is in two places",
        ),
    ];
    checks.into_iter().find(|(holds, _)| !holds()).map(|check| check.1)
}
