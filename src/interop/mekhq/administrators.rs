//! Finds the administrators among a save's people.
//!
//! MekHQ keeps adding roles and statuses. One that is not listed here casts doubt only on a person who could
//! otherwise be the senior administrator.

use std::cmp::Reverse;

use itertools::Itertools;
use serde_json::Value;

use super::people::MekhqPerson;
use super::values::{CallValues, Reading, Unknown, or_default};
use super::xml::{Element, is_one_of};
use crate::sorting::SharedSorted;

const INACTIVE_STATUSES: &str = "CAMP_FOLLOWER|STUDENT|BACKGROUND_CHARACTER|MIA|POW|MISSING|IMPRISONED|\
    ENEMY_BONDSMAN|ON_LEAVE|ON_MATERNITY_LEAVE|AWOL|RETIRED|RESIGNED|SACKED|LEFT|DESERTED|DEFECTED|\
    DISHONORABLY_DISCHARGED|KIA|HOMICIDE|WOUNDS|DISEASE|ACCIDENTAL|NATURAL_CAUSES|OLD_AGE|\
    MEDICAL_COMPLICATIONS|PREGNANCY_COMPLICATIONS|UNDETERMINED|SUICIDE|BONDSREF|SEPPUKU";

const CAPTIVE_STATUSES: &str = "PRISONER|PRISONER_DEFECTOR|BONDSMAN|BECOMING_BONDSMAN";

/// Newer saves have one `ADMINISTRATOR` role, which counts for every branch.
const COMMAND_ROLES: &str = "ADMINISTRATOR|ADMINISTRATOR_COMMAND";
const TRANSPORT_ROLES: &str = "ADMINISTRATOR|ADMINISTRATOR_TRANSPORT";

/// Roles that are not Admin/Command, although many who hold them have the Administration skill.
const OTHER_ROLES: &str = "ADMINISTRATOR_TRANSPORT|ADMINISTRATOR_LOGISTICS|ADMINISTRATOR_HR|NONE|DEPENDENT|\
    MISCELLANEOUS_JOB|DOCTOR|MEDIC|MEK_TECH|MECH_TECH|MECHANIC|AERO_TEK|AERO_TECH|BA_TECH|ASTECH|MEKWARRIOR|\
    MECHWARRIOR|LAM_PILOT|PROTOMEK_PILOT|PROTOMECH_PILOT|AEROSPACE_PILOT|CONVENTIONAL_AIRCRAFT_PILOT|\
    VTOL_PILOT|GROUND_VEHICLE_DRIVER|NAVAL_VEHICLE_DRIVER|VEHICLE_GUNNER|VEHICLE_CREW|VEHICLE_CREW_GROUND|\
    VEHICLE_CREW_NAVAL|VEHICLE_CREW_VTOL|BATTLE_ARMOUR|SOLDIER|VESSEL_PILOT|VESSEL_GUNNER|VESSEL_CREW|\
    VESSEL_NAVIGATOR";

/// A person's statuses and roles.
#[derive(Clone)]
pub struct Employment {
    has_active_status: Reading<bool>,
    is_free: Reading<bool>,
    primary_role: Option<String>,
    secondary_role: Option<String>,
}

impl Employment {
    pub fn read(person: &Element) -> Self {
        Self {
            has_active_status: person.yes_or_no("status", "ACTIVE", INACTIVE_STATUSES),
            is_free: or_default(person.yes_or_no("prisonerStatus", "FREE", CAPTIVE_STATUSES), true),
            primary_role: person.uppercase("primaryRole"),
            secondary_role: person.uppercase("secondaryRole"),
        }
    }

    pub fn is_active(&self) -> bool {
        self.statuses().iter().all(|(_, allows_work)| *allows_work == Ok(true))
    }

    /// Whether the save leaves out the status, which is then taken as active.
    pub fn has_assumed_status(&self) -> bool {
        self.has_active_status == Err(Unknown::NotFound)
    }

    /// Each status by name, with whether it allows them to work.
    fn statuses(&self) -> [(&'static str, Reading<bool>); 2] {
        let has_active_status = or_default(self.has_active_status.clone(), true);
        [("status", has_active_status), ("prisoner status", self.is_free.clone())]
    }

    fn roles(&self) -> impl Iterator<Item = &String> {
        self.primary_role.iter().chain(&self.secondary_role)
    }

    fn has_role(&self, roles: &str) -> bool {
        self.roles().any(|role| is_one_of(roles, role))
    }

    /// A role that is not known may be Admin/Command if it reads so, or if the person `has_the_skill`.
    fn has_command_role(&self, has_the_skill: bool) -> Reading<bool> {
        if self.has_role(COMMAND_ROLES) {
            return Ok(true);
        }
        let mut unknown_roles = self.roles().filter(|role| !is_one_of(OTHER_ROLES, role));
        match unknown_roles.find(|role| has_the_skill || role.contains("ADMIN")) {
            Some(role) => Err(Unknown::not_understood(role)),
            None if has_the_skill && self.primary_role.is_none() => Err(Unknown::NotFound),
            None => Ok(false),
        }
    }
}

/// Whether a person is an active Admin/Command. If that is not known, the name of the value at fault and why.
fn is_candidate(person: &MekhqPerson) -> Result<bool, (&'static str, Unknown)> {
    let mut conditions = person.employment.statuses().to_vec();
    conditions.push(("role", person.employment.has_command_role(person.administration.is_some())));
    if conditions.iter().any(|(_, holds)| *holds == Ok(false)) {
        return Ok(false);
    }
    conditions.into_iter().find_map(|(name, holds)| Some((name, holds.err()?))).map_or(Ok(true), Err)
}

/// The Admin/Command person who is highest in rank, and then in skill. The first in the save wins a tie.
pub fn senior<'a>(people: &'a [MekhqPerson], missing: &mut Vec<String>) -> Reading<Option<&'a MekhqPerson>> {
    if people.is_empty() {
        missing.push("any personnel, so the senior administrator is not known".to_owned());
        return Err(Unknown::NotFound);
    }
    let candidates = people.iter().filter(|person| is_candidate(person) == Ok(true)).collect();
    let best = most_senior(candidates).map_err(|(person, value, cause)| {
        let what = cause.describe(&format!("{}'s {value}", person.name));
        missing.push(format!("{what}, so the senior administrator is not known"));
        cause
    })?;

    let mut senior = Ok(best);
    for person in people {
        if let Err((value, cause)) = is_candidate(person)
            && best.is_none_or(|best| may_be_senior_to(person, best))
        {
            let what = cause.describe(&format!("{}'s {value}", person.name));
            missing.push(format!("{what}, so they are passed over, but may be the senior administrator"));
            senior = senior.and(Err(cause));
        }
    }
    senior
}

/// The person whose value keeps people from being compared, the name of that value, and why it is not known.
type Incomparable<'a> = (&'a MekhqPerson, &'static str, Unknown);

fn most_senior(people: Vec<&MekhqPerson>) -> Result<Option<&MekhqPerson>, Incomparable<'_>> {
    let highest_in_rank = best_by(people, "rank", MekhqPerson::full_rank)?;
    Ok(best_by(highest_in_rank, "total in Administration", MekhqPerson::administration_total)?
        .first()
        .copied())
}

fn may_be_senior_to(person: &MekhqPerson, other: &MekhqPerson) -> bool {
    !matches!(most_senior(vec![person, other]), Ok(Some(winner)) if std::ptr::eq(winner, other))
}

/// Those who tie for the highest value. One person alone is the best, even if their value is not known.
fn best_by<'a, T: Ord>(
    people: Vec<&'a MekhqPerson>,
    name: &'static str,
    value: impl Fn(&MekhqPerson) -> Reading<T>,
) -> Result<Vec<&'a MekhqPerson>, Incomparable<'a>> {
    if people.len() > 1 {
        for &person in &people {
            value(person).map_err(|cause| (person, name, cause))?;
        }
    }
    Ok(people.into_iter().max_set_by_key(|person| value(person).ok()))
}

/// The active Admin/Transport people, the most skilled first.
pub fn for_transport(people: &[MekhqPerson]) -> Vec<MekhqPerson> {
    let active = people.iter().filter(|person| person.employment.is_active());
    let administrators = active.filter(|person| person.employment.has_role(TRANSPORT_ROLES)).cloned();
    administrators
        .shared_sorted_by_key(|person| Reverse(person.administration_total().ok().flatten()))
        .collect()
}

/// The values that come from the senior administrator.
pub fn values(senior: &Reading<Option<&MekhqPerson>>) -> CallValues {
    let mut values = CallValues::default();
    match senior {
        Ok(None) => values.add_saved("administration", Ok("absent")),
        Ok(Some(person)) => {
            if let Some(skill) = &person.administration {
                values.add_saved("administration", skill.target.clone());
                values.add_saved("admin_experience", skill.experience.clone().map(|level| level.word()));
            } else {
                values.add_saved("administration", Ok("unskilled"));
            }
            values.add_saved("coordinator", Ok(person.coordinator));
        }
        Err(cause) => {
            for key in ["administration", "admin_experience", "coordinator"] {
                values.add_saved(key, Reading::<Value>::Err(cause.clone()));
            }
        }
    }
    values
}
