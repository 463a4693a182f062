//! Writes a battle's result into its map: each regiment's survivors and note, a marker, and an event.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::editor::MapEditor;
use super::markers::Marker;
use super::{MapBattle, battle_record, events, markers, notes};
use crate::dice::Seed;
use crate::games::battle::{BattleRecord, BySide, RegimentRecord, Side};
use crate::input::{Error, Result};
use crate::scenario::Scenario;
use crate::text::shorten;
use crate::world::MapRegiment;

impl MapBattle {
    /// The bytes of the map after the battle. The loaded map itself does not change.
    pub fn write_result(&self, record: &BattleRecord) -> Result<Vec<u8>> {
        Ok(self.edit(record)?.splicer.finish())
    }

    /// Refuses, before it is fought, a battle whose result could not be written. It tries the opening position.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn check_writable(&self, scenario: &Scenario) -> Result<()> {
        let opening = scenario.game.clone().begin(&mut Seed::new(0).trial(1), &mut |_| {})?.account();
        self.check_record(battle_record(opening.as_ref())?)
    }

    /// Refuses a battle whose result could not be written, even if its late regiments all came.
    pub fn check_record(&self, record: &BattleRecord) -> Result<()> {
        let by_code = self.regiments_by_code();
        for late in Side::ALL.into_iter().flat_map(|side| &record.sides[side].absent) {
            on_the_map(late, &by_code)?;
        }
        self.edit(record).map(drop)
    }

    fn regiments_by_code(&self) -> HashMap<String, &MapRegiment> {
        self.map.world().regiments.iter().map(|regiment| (regiment.code(), regiment)).collect()
    }

    /// A setting can replace a whole regiment. The map would then tell of a battle that this one did not fight.
    fn check_all_are_in(&self, record: &BattleRecord) -> Result<()> {
        for side in Side::ALL {
            let ids: HashSet<&str> = record.sides[side].ids().collect();
            if let Some(missing) = self.sides[side].iter().find(|one| !ids.contains(one.code().as_str())) {
                return Err(not_writable(&format!("{} is not among the {side}", missing.full_name()))
                    .hint("choose the regiments that are to fight, and do not replace them"));
            }
        }
        Ok(())
    }

    fn edit(&self, record: &BattleRecord) -> Result<MapEditor<'_>> {
        let (file, world) = (&self.map.file, self.map.world());
        let mut editor = MapEditor::new(file, world)?;
        self.check_all_are_in(record)?;
        let by_code = self.regiments_by_code();
        let mut sides = BySide::from_fn(|side| vec![self.lead(side)]);
        for side in Side::ALL {
            for result in &record.sides[side].regiments {
                let Some(regiment) = on_the_map(result, &by_code)? else { continue };
                editor.set_units(regiment, &result.survivors);
                editor
                    .extend_regiment_note(regiment, &notes::regiment_paragraph(world, record, side, result));
                if regiment.span != self.lead(side).span {
                    sides[side].push(regiment);
                }
            }
        }
        let battlefield = self.lead(Side::Defenders);
        let marker = Marker {
            position: battlefield.position(),
            cell: battlefield.terrain.cell,
            is_siege: false,
            name: record.name.clone(),
            note: notes::battle_text(world, record),
        };
        markers::add(&mut editor, &[marker])?;
        events::add_battle(&mut editor, record, &sides)?;
        Ok(editor)
    }
}

/// The map's regiment that a battle's stands for, or `None` for one that the game master made up.
/// It must have the same units in both, or the map would not agree with the battle's report.
fn on_the_map<'a>(
    in_battle: &RegimentRecord,
    by_code: &HashMap<String, &'a MapRegiment>,
) -> Result<Option<&'a MapRegiment>> {
    let Some(id) = &in_battle.id else { return Ok(None) };
    let entered: BTreeMap<_, _> = in_battle.kinds().map(|(kind, entered, _)| (kind, entered)).collect();
    match by_code.get(id) {
        Some(&regiment) if BTreeMap::from_iter(regiment.fielded_units()) == entered => Ok(Some(regiment)),
        _ => {
            let (name, id) = (shorten(&in_battle.name), shorten(id));
            Err(not_writable(&format!("{name} has other units than regiment {id} of the map"))
                .hint("leave the counts as they are, and set no `ratio`; to favour a side, change its `strength_factor`"))
        }
    }
}

fn not_writable(cause: &str) -> Error {
    Error::new(format!("in this battle {cause}, so the result cannot be written into the map"))
}
