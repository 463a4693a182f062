//! A saved contract's terms, as a starter's `contract`.

use jiff::civil::Date;
use serde_json::{Value, json};

use super::{Chosen, Notes};
use crate::input::{Error, Result, argument};
use crate::interop::mekhq::contracts::ContractTerms;
use crate::interop::mekhq::save::MekhqSave;
use crate::interop::mekhq::xml::is_one_of;
use crate::journal::dates;

/// How long a contract is taken to last if the save does not say.
const USUAL_MONTHS: i32 = 6;

/// MekHQ's types of contract that play like each of ours. Any other plays like a raid, which a rout ends.
const TYPES: [(&str, &str); 2] = [
    ("GARRISON_DUTY|CADRE_DUTY|SECURITY_DUTY|RIOT_DUTY", "garrison_duty"),
    ("PLANETARY_ASSAULT|RELIEF_DUTY", "planetary_assault"),
];
const OTHER_TYPE: &str = "objective_raid";

/// MekHQ's codes of the factions whose morale is not a regular army's.
const ENEMIES: [(&str, &str); 4] = [
    ("PIR", "pirates"),
    ("REB", "rebels"),
    ("MERC", "mercenaries"),
    ("CLAN|CB|CBS|CCC|CCO|CDS|CFM|CGB|CGS|CHH|CIH|CJF|CNC|CSA|CSJ|CSR|CSV|CW|CWIE", "clan"),
];

/// The days that are left to play.
#[derive(Clone, Copy)]
pub struct Term {
    pub start: Date,
    pub end: Date,
}

pub fn saved_date(text: &Option<String>) -> Option<Date> {
    dates::read(&argument("", "", text.as_ref()?)).ok()
}

impl Term {
    pub fn of(save: &MekhqSave, terms: &ContractTerms, notes: &mut Notes) -> Result<Self> {
        let today = saved_date(&save.date);
        let start = today.max(saved_date(&terms.start_date)).ok_or_else(|| {
            Error::new("this save has no date, and nor has its contract")
                .hint("save the campaign again in MekHQ")
        })?;
        if let Some(today) = today.filter(|&today| today < start) {
            notes.add(format!("The save is of {today}. Play begins on {start}, when the contract does."));
        }
        let end = notes.or_assumed(
            saved_date(&terms.end_date),
            dates::months_after(start, USUAL_MONTHS),
            "the contract's last day",
        );
        if end < start {
            return Err(Error::new(format!("that contract ended on {end}, before the day of the save"))
                .hint("choose another contract"));
        }
        Ok(Self { start, end })
    }
}

pub fn keys(Chosen { terms, active }: Chosen, term: Term, notes: &mut Notes) -> Value {
    let sectors = active.iter().flat_map(|active| &active.sectors);
    let of_sectors: i32 =
        sectors.filter_map(|sector| sector.map.required_forces.clone().ok()).fold(0, i32::saturating_add);
    let required =
        terms.required_combat_teams.or(Some(of_sectors)).filter(|forces| (1..=100).contains(forces));
    json!({
        "type": contract_type(terms, notes),
        "start": term.start,
        "end": term.end,
        "required_forces": notes.or_assumed(required, 1, "the number of forces that the contract requires"),
        "command_rights": notes.word(&terms.values, "command_rights", "independent", "the kind of command rights"),
        "employer_skill": notes.word(&terms.values, "employer_skill", "regular", "the employer's skill"),
        "enemy_skill": notes.word(&terms.values, "enemy_skill", "regular", "the enemy's skill"),
        "enemy": enemy(terms, notes),
    })
}

fn listed_for(word: &str, list: &[(&str, &'static str)]) -> Option<&'static str> {
    list.iter().find(|(theirs, _)| is_one_of(theirs, word)).map(|&(_, ours)| ours)
}

fn contract_type(terms: &ContractTerms, notes: &mut Notes) -> &'static str {
    let in_words = |kind: &str| kind.to_lowercase().replace('_', " ");
    let Some(saved) = &terms.kind else {
        notes.or_assumed(None, in_words(OTHER_TYPE), "the type of contract");
        return OTHER_TYPE;
    };
    let ours = listed_for(saved, &TYPES).unwrap_or(OTHER_TYPE);
    if !saved.eq_ignore_ascii_case(ours) {
        notes.add(format!(
            "The contract's type is {}, and is played as {}.",
            in_words(saved),
            in_words(ours)
        ));
    }
    ours
}

fn enemy(terms: &ContractTerms, notes: &mut Notes) -> &'static str {
    terms.enemy_code.as_ref().and_then(|code| listed_for(code, &ENEMIES)).unwrap_or_else(|| {
        notes.add("The enemy's morale is rolled as a regular army's.");
        "regular"
    })
}
