//! Recognises the result files of the original convoy program, SteelWolves-AutoResolve. Each file's name
//! says which case it holds.

use indexmap::IndexMap;

use crate::game::Label;
use crate::games::convoy::KIND;
use crate::input::{Error, Result};
use crate::scenario::{Draft, NoFiles, Setting};
use crate::text::fold;

/// Its headings, and the convoy game's metric for each. The two with no metric are left out.
const COLUMNS: [(&str, &str); 8] = [
    ("name", ""),
    ("tgt_sunk", "ships_sunk"),
    ("tgt_tons", "tons"),
    ("subsdmgd", "boats_damaged"),
    ("subssunk", "boats_sunk"),
    ("subsspotted", "boats_spotted"),
    ("subsrtb", "boats_rtb"),
    ("subspromoted", ""),
];

/// What the user should know about a single boat's file, and about a pack's.
const SOLO_NOTE: &str = "The skipper is from the file's name, which the original program gives after the last \
    trial's promotion, so one run may have replaced its neighbour.";
const PACK_NOTE: &str = "A pack's file names no skipper, so +0 is taken. The original program may count one \
    boat's effect once for each round.";

/// Our names for a file's columns, if they are the original's.
pub fn headings(theirs: &[String]) -> Option<Vec<String>> {
    let translate = |heading: &String| {
        let (_, ours) = COLUMNS.iter().find(|(name, _)| *name == fold(heading))?;
        Some((*ours).to_owned())
    };
    let ours: Vec<String> = theirs.iter().map(translate).collect::<Option<_>>()?;
    (ours.len() == COLUMNS.len()).then_some(ours)
}

/// The settings in a name such as `c2.423.wp1.torp-1.solo1`.
fn settings(stem: &str) -> Option<[String; 6]> {
    let stem = stem.to_lowercase();
    let [target, rating, period, torpedo, boats] = stem.split('.').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (skipper, pack) = match boats.strip_prefix("solo") {
        Some(skipper) => (skipper, "1"),
        None => ("0", boats.strip_prefix("wolfpack")?),
    };
    Some([
        format!("war_period={}", period.strip_prefix("wp")?),
        format!("torpedo={}", torpedo.strip_prefix("torp")?),
        format!("target={target}"),
        format!("rating={rating}"),
        format!("skipper={skipper}"),
        format!("pack={pack}"),
    ])
}

/// The convoy game's label for each of these settings, if they make a valid scenario.
fn labels_of(settings: &[String]) -> Option<IndexMap<String, Label>> {
    let mut draft = Draft::open(KIND.name, None, &NoFiles).ok()?;
    let mut keys = Vec::new();
    for setting in settings {
        let setting = Setting::parse("", setting).ok()?;
        draft.set(&setting, &NoFiles).ok()?;
        keys.push(setting.key);
    }
    let game = draft.build(&NoFiles).ok()?.game;
    keys.into_iter().map(|key| game.label(&key).map(|label| (key, label))).collect()
}

/// The labels of the case that a file's name stands for. Unless `is_needed`, a name that stands
/// for no case is allowed, and gives none.
pub fn labels(
    name: &str,
    stem: &str,
    is_needed: bool,
    notes: &mut Vec<String>,
) -> Result<IndexMap<String, Label>> {
    notes.push(
        "Promotion is left out: the original program's promoted column only repeats its RTB column."
            .to_owned(),
    );
    match settings(stem).and_then(|settings| labels_of(&settings)) {
        Some(labels) => {
            notes.push(
                match labels["pack"].value == "1" {
                    true => SOLO_NOTE,
                    false => PACK_NOTE,
                }
                .to_owned(),
            );
            Ok(labels)
        }
        None if is_needed => Err(Error::new(format!(
            "{name} is from the original convoy program, but its name does not say which case it holds"
        ))
        .hint(
            "name it as that program does: c2.423.wp1.torp-1.solo1.csv, or c1.533.wp2.torp0.wolfpack4.csv",
        )),
        None => Ok(IndexMap::new()),
    }
}
