//! A saved contract's sectors, as a starter's `sectors`, with the scenarios and the forces that are in them.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::contract::{Term, saved_date};
use super::forces::NamedTeam;
use super::{Notes, distinct_names};
use crate::campaign::{BUILT_IN, Hex};
use crate::interop::mekhq::save::MekhqSave;
use crate::interop::mekhq::sector_map::{Coordinates, SavedFacility};
use crate::interop::mekhq::sectors::{OpenScenario, SavedSector};
use crate::interop::mekhq::values::Reading;
use crate::journal::dates::days_after;
use crate::text::shorten;

/// For what a save does not give.
const USUAL_SIDE: i32 = 9;
const USUAL_CHANCE: i64 = 30;
const USUAL_DAYS: i32 = 4;

/// MekHQ's kinds of facility that do something in a campaign. Any other is a base.
const KINDS: [(&str, &str); 3] =
    [("DATACENTER", "data_centre"), ("INDUSTRIALFACILITY", "industrial_centre"), ("SPACEPORT", "spaceport")];
const OTHER_KIND: &str = "base";

#[derive(Default)]
pub struct SectorKeys {
    pub sectors: Vec<Value>,
    pub scenarios: Vec<Value>,
    pub posts: Vec<Value>,
}

struct SectorReader<'a> {
    teams: &'a [NamedTeam<'a>],
    term: Term,
    notes: &'a mut Notes,
    /// The ids of the teams that are in a scenario or in the field.
    placed: HashSet<i32>,
    /// Of the sector in hand.
    name: String,
    size: Coordinates,
}

pub fn read(
    save: &MekhqSave,
    saved: &[SavedSector],
    teams: &[NamedTeam],
    term: Term,
    notes: &mut Notes,
) -> SectorKeys {
    let mut reader =
        SectorReader { teams, term, notes, placed: HashSet::new(), name: String::new(), size: (0, 0) };
    let mut keys = SectorKeys::default();
    for (sector, name) in saved.iter().zip(distinct_names(saved.iter().map(|sector| sector.name.as_str()))) {
        reader.name = name;
        keys.sectors.push(reader.sector(sector, save.counts_facilities()));
        keys.scenarios.extend(reader.scenarios(sector));
        keys.posts.extend(reader.posts(sector));
    }
    for named in teams
        .iter()
        .filter(|named| named.team.committed_to.is_some() && !reader.placed.contains(&named.team.id))
    {
        let name = &named.name;
        reader.notes.add(format!(
            "{name} is committed to a battle that is not one of these scenarios, and starts at home."
        ));
    }
    keys
}

/// What the enemy's facility of this kind adds to its sector's chance in a campaign.
fn chance_added_by(kind: &str) -> i64 {
    let chance = BUILT_IN.entries_at(&["facilities", kind]).find(|entry| entry.key() == "chance");
    chance.and_then(|chance| chance.whole(-100..=100).ok()).unwrap_or(0)
}

fn kind_of(facility: &SavedFacility) -> &'static str {
    let listed =
        facility.seen.as_ref().and_then(|seen| KINDS.iter().find(|(theirs, _)| *theirs == seen.kind));
    listed.map_or(OTHER_KIND, |&(_, ours)| ours)
}

impl SectorReader<'_> {
    fn sector(&mut self, saved: &SavedSector, counts_facilities: bool) -> Value {
        let (map, name) = (&saved.map, self.name.clone());
        self.size = (self.side(&map.width, "width"), self.side(&map.height, "height"));
        // The save's chance has every facility's effect in it, and the campaign adds its own again.
        let total = saved.values.get("scenario_chance").and_then(Value::as_i64);
        let total = self.notes.or_assumed(total, USUAL_CHANCE, &format!("the scenario chance of {name}"));
        let added: i64 =
            map.facilities.iter().filter(|one| !one.is_allied).map(|one| chance_added_by(kind_of(one))).sum();
        let days = map.deployment_days.clone().ok().filter(|days| (0..=100).contains(days));
        let required = map.required_forces.clone().ok().filter(|forces| (1..=100).contains(forces));
        if map.has_other_objectives {
            self.notes.add(
                "Only the objectives that are facilities count. Those that are battles to win are left out.",
            );
        }
        self.notes.add("An objective that the enemy holds, even one that was yours, is met by winning a battle at it. A scenario that you have not found is left out.");

        // Allied facilities are never hidden, so a call's target number tells how many hidden ones there are. Where it does
        // not, they would only give their number away.
        let is_kept = |one: &&SavedFacility| one.seen.is_some() || one.is_objective || counts_facilities;
        let mut taken = HashSet::new();
        let facilities = map.facilities.iter().filter(is_kept).take((self.size.0 * self.size.1) as usize);
        json!({
            "name": name,
            "required_forces": self.notes.or_assumed(required, 1, &format!("the number of forces that {name} requires")),
            "width": self.size.0,
            "height": self.size.1,
            "scenario_chance": (total - added).max(0),
            "deployment_days": self.notes.or_assumed(days, USUAL_DAYS, &format!("the deployment time of {name}")),
            "facilities": facilities.map(|facility| self.facility(facility, &mut taken)).collect_vec(),
        })
    }

    fn side(&mut self, saved: &Reading<i32>, which: &str) -> i32 {
        let (name, limit) = (&self.name, i32::from(Hex::COLUMNS));
        let side = self.notes.or_assumed(
            saved.clone().ok().filter(|&side| side > 0),
            USUAL_SIDE,
            &format!("the {which} of {name}"),
        );
        if side > limit {
            self.notes.add(format!("The {which} of {name} is cut to {limit} hexes."));
        }
        side.min(limit)
    }

    /// The hex at these coordinates or, if that is off the map or `taken`, the nearest that is not.
    fn free_hex(&mut self, at: Option<Coordinates>, taken: &mut HashSet<Coordinates>) -> Option<String> {
        let wanted = at.unwrap_or_default();
        let free = (0..self.size.0).cartesian_product(0..self.size.1).filter(|hex| !taken.contains(hex));
        let (column, row) =
            free.min_by_key(|hex| hex.0.abs_diff(wanted.0).saturating_add(hex.1.abs_diff(wanted.1)))?;
        if at != Some((column, row)) {
            self.notes.add(format!(
                "In {}, whatever has no place on the map is moved to the nearest hex.",
                self.name
            ));
        }
        taken.insert((column, row));
        Some(Hex { column: column as u8, row: row as u8 }.to_string())
    }

    fn facility(&mut self, saved: &SavedFacility, taken: &mut HashSet<Coordinates>) -> Value {
        let owner = if saved.is_allied { "allied" } else { "enemy" };
        let mut keys = json!({"kind": kind_of(saved), "owner": owner, "objective": saved.is_objective});
        let Some(seen) = &saved.seen else {
            self.notes.add("A facility that you have not found stands as a base on a hex that the dice chose. Nothing here shows what or where it is in MekHQ.");
            return keys;
        };
        keys["hex"] = self.free_hex(seen.at, taken).into();
        if let Some(name) = &seen.name {
            keys["name"] = shorten(name).into();
        }
        keys
    }

    fn scenarios(&mut self, sector: &SavedSector) -> Vec<Value> {
        let mut taken = HashSet::new();
        sector.open_scenarios.iter().filter_map(|open| self.scenario(open, &mut taken)).collect()
    }

    fn scenario(&mut self, open: &OpenScenario, taken: &mut HashSet<Coordinates>) -> Option<Value> {
        let (Term { start, end }, name, teams) = (self.term, shorten(&open.name), self.teams);
        let hex = self.free_hex(open.at, taken)?;
        let battle = self.notes.or_assumed(
            saved_date(&open.battle),
            start,
            &format!("the day of the battle of {name}"),
        );
        let deploy_by = self.notes.or_assumed(
            saved_date(&open.deploy_by),
            battle,
            &format!("the last day to deploy to {name}"),
        );
        let deploy_by = deploy_by.clamp(start, end);

        let primary =
            open.primary.iter().flatten().filter_map(|id| teams.iter().find(|named| named.team.id == *id));
        let others = teams.iter().filter(|named| open.id.is_some() && named.team.committed_to == open.id);
        let forces = primary
            .chain(others)
            .filter(|named| self.placed.insert(named.team.id))
            .map(|named| &named.name)
            .collect_vec();
        if forces.len() > 1 {
            self.notes.add(format!(
                "In {name}, each force after the first arrives as one that is called and not delayed."
            ));
        } else if forces.is_empty() && !open.primary.is_empty() {
            self.notes
                .add(format!("The primary force of {name} is not among your forces here, so it needs one."));
        }
        self.notes
            .add("The enemy in each scenario is drawn by Sandtable, and is not the one that MekHQ has made.");
        let turns_saved = open.delay_reduction.clone().ok().filter(|turns| (0..=100).contains(turns));
        let day_of_battle = battle.clamp(deploy_by, end);
        if day_of_battle != battle {
            self.notes.add(format!(
                "The battle of {name} is moved from {battle} to {day_of_battle}, when it can be played."
            ));
        }
        let failed = teams.iter().filter(|named| open.failed.contains(&named.team.id));
        Some(json!({
            "name": name,
            "sector": self.name,
            "hex": hex,
            "deploy_by": deploy_by,
            "battle": day_of_battle,
            "required": open.is_required,
            "turns_saved": self.notes.or_assumed(turns_saved, 0, &format!("how much sooner reinforcements reach {name}")),
            "forces": forces,
            "failed": failed.map(|named| &named.name).collect_vec(),
        }))
    }

    fn posts(&mut self, sector: &SavedSector) -> Vec<Value> {
        let mut posts = Vec::new();
        for post in &sector.map.posts {
            let is_free =
                |named: &&NamedTeam| named.team.id == post.force && named.team.committed_to.is_none();
            let Some(NamedTeam { name, .. }) =
                self.teams.iter().find(is_free).filter(|_| self.placed.insert(post.force))
            else {
                continue;
            };
            let tomorrow = days_after(self.term.start, 1);
            let until = self.notes.or_assumed(
                saved_date(&post.until),
                tomorrow,
                &format!("the day on which {name} comes home"),
            );
            let hex = self.free_hex(Some(post.at), &mut HashSet::new());
            posts.push(json!({"force": name, "sector": self.name, "hex": hex, "until": until}));
        }
        posts
    }
}
