//! Finds the force, scenario or hex that a player has named, or says why there is none.

use itertools::Itertools;

use super::hex::Hex;
use super::state::CampaignState;
use crate::input::{Error, Node, Result};
use crate::text::{fold_name, join};

impl CampaignState {
    /// The index of a force, by its name or the start of it.
    pub fn force_named(&self, typed: &Node) -> Result<usize> {
        index_by_name(self.forces.iter().map(|force| force.name.as_str()), typed)
    }

    /// The id of an open scenario, typed as `3`, `#3` or `s3`.
    pub fn scenario_named(&self, typed: &Node) -> Result<u32> {
        let digits = typed.text()?.trim_start_matches(['#', 's', 'S']);
        let id = typed.with_text(digits).whole(1..=u32::MAX).map_err(|_| {
            typed
                .refusal()
                .hint("use a scenario's number")
                .command_hint("use a scenario's number, as `campaign status` lists them")
        })?;
        self.scenario_index(id)?;
        Ok(id)
    }

    /// A sector's index and a hex. They are typed as a scenario's number, as `Alpha:C4`, or where there
    /// is only one sector as `C4`.
    pub fn place_named(&self, typed: &Node) -> Result<(usize, Hex)> {
        let text = typed.text()?;
        if text.trim_start_matches('#').parse::<u32>().is_ok() {
            let id = self.scenario_named(typed)?;
            let scenario = &self.scenarios[self.scenario_index(id)?];
            return Ok((scenario.sector, scenario.hex));
        }
        let (index, hex_text) = match text.rsplit_once([':', ' ']) {
            Some((sector_text, hex_text)) => {
                let names = self.sectors.iter().map(|sector| sector.name.as_str());
                (index_by_name(names, &typed.with_text(sector_text))?, hex_text)
            }
            None if self.sectors.len() == 1 => (0, text),
            None => {
                let example = &self.sectors[0].name;
                let hint = format!("use a scenario's number, or a sector and a hex, as in {example}:C4");
                return Err(typed.refusal().hint(hint));
            }
        };
        let sector = &self.sectors[index];
        match Hex::parse(hex_text) {
            Some(hex) if sector.contains(hex) => Ok((index, hex)),
            _ => {
                let last = Hex { column: sector.width - 1, row: sector.height - 1 };
                Err(typed.refusal().hint(format!("the hexes of {} run from A1 to {last}", sector.name)))
            }
        }
    }

    /// The index in `scenarios` of the open scenario with this id.
    pub fn scenario_index(&self, id: u32) -> Result<usize> {
        if let Some(index) = self.scenarios.iter().position(|scenario| scenario.id == id) {
            return Ok(index);
        }
        let cause = if id <= self.totals.scenarios {
            format!("scenario {id} is over")
        } else {
            format!("there is no scenario {id}")
        };
        let hint = if self.scenarios.is_empty() {
            "none is open".to_owned()
        } else {
            format!("use {}", join(self.scenarios.iter().map(|scenario| scenario.id), "or"))
        };
        Err(Error::new(cause).hint(hint))
    }
}

/// The name that was typed in full, or else the only one that starts with what was typed.
fn index_by_name<'a>(names: impl Iterator<Item = &'a str> + Clone, typed: &Node) -> Result<usize> {
    let prefix = fold_name(typed.text()?);
    typed.word(names.clone()).or_else(|error| {
        names.positions(|name| fold_name(name).starts_with(&prefix)).exactly_one().map_err(|_| error)
    })
}
