//! Writes a battle's result into its map: each regiment's losses and note, and a marker on the battlefield.

use std::collections::HashMap;

use super::editor::MapEditor;
use super::{MapBattle, markers, notes};
use crate::games::battle::{BattleRecord, Side};
use crate::input::Result;

impl MapBattle {
    /// The bytes of the map after the battle. The loaded map itself does not change.
    pub fn write_result(&self, record: &BattleRecord) -> Result<Vec<u8>> {
        let world = self.map.world();
        let mut editor = MapEditor::new(&self.map.file)?;
        let participants = self.participants_by_code();
        for side in Side::ALL {
            for result in &record.sides[side].regiments {
                // A regiment that the game master made up is not on the map.
                let Some(regiment) = result.id.as_ref().and_then(|id| participants.get(id)) else { continue };
                // Writes losses and not survivors, since a setting may have changed the starting counts.
                let dead: HashMap<&str, u64> =
                    result.kinds().map(|(kind, entered, survivors)| (kind, entered - survivors)).collect();
                editor.subtract_units(regiment, &dead)?;
                editor.extend_regiment_note(
                    regiment,
                    &notes::regiment_paragraph(world, record, side, result),
                )?;
            }
        }
        let marker_id = markers::add_battlefield(&mut editor, self.lead_defender())?;
        editor.add_note(&marker_id, &notes::marker_title(record), &notes::marker_text(world, record))?;
        Ok(editor.splicer.finish())
    }
}
