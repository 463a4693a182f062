//! The result files of SteelWolves-AutoResolve, whose names say which case they hold.

use indexmap::IndexMap;

use crate::game::Label;
use crate::games::convoy::KIND;
use crate::input::{Error, Result};
use crate::scenario::{Draft, NoFiles, Setting};
use crate::text::fold;

/// Its headings, and the convoy game's metric for each. Two are of no use.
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

/// Our names for a file's columns, if they are the original's.
pub fn headings(theirs: &[String]) -> Option<Vec<String>> {
    let ours = theirs
        .iter()
        .map(|heading| Some(COLUMNS.iter().find(|column| column.0 == fold(heading))?.1.to_owned()));
    ours.collect::<Option<Vec<_>>>().filter(|ours| ours.len() == COLUMNS.len())
}

/// The settings in a name such as `c2.423.wp1.torp-1.solo1`.
fn settings(stem: &str) -> Option<[String; 6]> {
    let stem = stem.to_lowercase();
    let [target, rating, period, torpedo, boats] = stem.split('.').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (skipper, pack) = boats
        .strip_prefix("solo")
        .map(|skipper| (skipper, "1"))
        .or(boats.strip_prefix("wolfpack").map(|pack| ("0", pack)))?;
    Some([
        format!("war_period={}", period.strip_prefix("wp")?),
        format!("torpedo={}", torpedo.strip_prefix("torp")?),
        format!("target={target}"),
        format!("rating={rating}"),
        format!("skipper={skipper}"),
        format!("pack={pack}"),
    ])
}

/// The case that a file's name stands for. A lone file need not say.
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
    let labelled = |settings: [String; 6]| {
        let settings =
            settings.iter().map(|setting| Setting::parse("", setting)).collect::<Result<Vec<_>>>().ok()?;
        let mut draft = Draft::open(KIND.name, None, &NoFiles).ok()?;
        settings.iter().try_for_each(|setting| draft.set(setting, &NoFiles)).ok()?;
        let game = draft.build(&NoFiles).ok()?.game;
        settings
            .into_iter()
            .map(|setting| Some((setting.key.clone(), game.label(&setting.key)?)))
            .collect::<Option<IndexMap<_, _>>>()
    };
    match settings(stem).and_then(labelled) {
        Some(labels) => {
            notes.push(match labels["pack"].value == "1" {
                true => "The skipper is from the file's name, which the original program gives after the last trial's promotion, so one run may have replaced its neighbour.",
                false => "A pack's file names no skipper, so +0 is taken. The original program may count one boat's effect once for each round.",
            }.to_owned());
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
