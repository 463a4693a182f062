//! A war's metrics, and how its set-up is described in reports.

use std::sync::LazyLock;

use itertools::Itertools;

use super::options::USUAL_RULES;
use super::orders::ORDERS;
use super::setup::War;
use super::situation::Situation;
use super::troops::Troops;
use super::wording::some_of;
use crate::game::{Describe, Metric, MetricRole, OrderUsage};
use crate::games::battle::{Side, Winner};
use crate::text::{count, fold, join, thousands};

pub static METRICS: LazyLock<[Metric; 10]> = LazyLock::new(|| {
    let other = |name, prose, heading| Metric::number(name, prose, heading, MetricRole::Omitted);
    [
        Metric::of_words("winner", &Winner::WORDS)
            .with_role(MetricRole::Follower)
            .with_help("The side that gains land, or the defenders if the attackers give up."),
        other("days", "days", "Days"),
        other("battles", "battles", "Battles")
            .with_help("In the field and at sea. A storm is part of its siege."),
        other("sieges", "sieges", "Sieges"),
        other("attacker_dead", "attackers' dead", "Att. dead")
            .with_help("Heads lost from the regiments, from all causes."),
        other("defender_dead", "defenders' dead", "Def. dead"),
        other("attacker_raised", "attackers' recruits", "Att. raised").minor(),
        other("defender_raised", "defenders' recruits", "Def. raised").minor(),
        other("cells_taken", "cells taken", "Cells").minor(),
        Metric::number("burgs_taken", "burgs taken", "Burgs", MetricRole::Result)
            .with_help("At the peace: the attackers' gains less their losses."),
    ]
});

/// A war takes about as long as this many small built-in fights, for each force that it begins with.
const WEIGHT_PER_FORCE: u64 = 300;

impl Situation<'_> {
    /// In the order of [`METRICS`].
    pub fn outcome(self) -> [i64; 10] {
        let (state, treaty) = (self.state, self.state.treaty.as_ref());
        let [attackers, defenders] = Side::ALL.map(|side| &state.sides[side]);
        [
            treaty.map_or(Winner::Neither, |treaty| treaty.winner) as i64,
            state.today - self.war.start,
            state.battles.into(),
            state.sieges_laid.into(),
            attackers.dead() as i64,
            defenders.dead() as i64,
            attackers.raised as i64,
            defenders.raised as i64,
            treaty.map_or(0, |treaty| treaty.cells_taken),
            treaty.map_or(0, |treaty| treaty.burgs_taken),
        ]
    }
}

impl War {
    fn side_in_words(&self, side: Side) -> String {
        let names =
            self.coalitions.states[side].iter().map(|&state| self.atlas().state_name(state)).collect_vec();
        let (named, joined) = names.split_at(self.coalitions.named(side).len());
        let with = if joined.is_empty() {
            String::new()
        } else {
            format!("with {}: ", some_of(joined.iter().copied(), "state"))
        };
        format!("{} ({with}{} strong)", join(named, "and"), thousands(self.muster.heads(side)))
    }

    /// More troops are no help to attackers who cannot get them over the water.
    fn note_of_weak_fleet(&self) -> Option<String> {
        let forces = |side: Side| self.muster.forces.iter().filter(move |force| force.side == side);
        let goal = self.atlas().burg(self.goal.burgs[0]).cell;
        let homes =
            self.theatre.burgs.iter().filter(|&&burg| self.theatre.home_side(burg) == Some(Side::Attackers));
        let can_march =
            homes.into_iter().any(|&burg| self.theatre.land.connects(self.atlas().burg(burg).cell, goal));
        let fleets = |side: Side| forces(side).filter(|force| force.is_fleet).map(|fleet| &fleet.troops);
        let power = |side: Side| fleets(side).map(Troops::strength).sum::<f64>() * self.strength_factor[side];
        let [own, enemy] = Side::ALL.map(|side| count(fleets(side).map(Troops::ships).sum::<u64>(), "ship"));
        let is_outmatched = power(Side::Attackers) < power(Side::Defenders) * self.rules.numbers.sea.dares_at;
        (!can_march && is_outmatched).then(|| {
            format!("The attackers must cross the water, and will seldom dare to with {own} against {enemy}.")
        })
    }

    fn changed_options(&self) -> Vec<String> {
        let rules = self.rules.options.rules.as_text().filter(|name| fold(name) != USUAL_RULES);
        let mut words = Vec::from_iter(rules.map(|name| format!("{name} rules")));
        words.extend(self.changed_values.iter().cloned());
        for side in Side::ALL {
            let (factor, extra) = (self.strength_factor[side], self.extra_troops[side]);
            words.extend((factor != 1.0).then(|| format!("{side}' strength × {factor}")));
            words.extend((extra > 0).then(|| format!("{} extra troops for the {side}", thousands(extra))));
        }
        words
    }
}

impl Describe for War {
    fn metrics(&self) -> &[Metric] {
        &*METRICS
    }

    fn summary(&self) -> String {
        self.conditions().join(", ")
    }

    fn conditions(&self) -> Vec<String> {
        let [attackers, defenders] = Side::ALL.map(|side| self.side_in_words(side));
        let matchup =
            format!("{attackers} against {defenders}, for {}", self.goal_in_words().trim_end_matches(','));
        [vec![matchup], self.changed_options()].concat()
    }

    fn noun(&self) -> &str {
        "war"
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.rules.notes();
        notes.extend(self.note_of_weak_fleet());
        let name = |&index: &usize| {
            let regiment = &self.politics.regiments[index];
            format!("{} of {}", regiment.name, self.atlas().state_name(regiment.state))
        };
        let stranded = self.muster.stranded.iter().map(name).collect_vec();
        if !stranded.is_empty() {
            let names = some_of(stranded.iter().map(String::as_str), "regiment");
            notes.push(format!("These are cut off by water, and take no part: {names}."));
        }
        let at_war =
            self.politics.regiments.iter().filter(|regiment| self.theatre.sides[regiment.state].is_some());
        let fielded = at_war.flat_map(|regiment| &regiment.units).filter(|&(_, &count)| count > 0);
        let unknown = fielded
            .map(|(kind, _)| kind.as_str())
            .unique()
            .filter(|kind| self.rules.kind_number(kind).is_none())
            .collect_vec();
        if !unknown.is_empty() {
            notes.push(format!(
                "These are not in the map's roster, and take no part: {}.",
                some_of(unknown, "kind")
            ));
        }
        notes
    }

    fn orders(&self) -> &'static [OrderUsage] {
        ORDERS
    }

    fn weight(&self) -> u64 {
        WEIGHT_PER_FORCE * (self.muster.forces.len() as u64 + 1)
    }
}
