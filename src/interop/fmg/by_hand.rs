//! What a game master changes on a map between battles: where regiments stand, their losses, and who holds a burg.

use std::sync::Arc;

use itertools::Itertools;

use super::editor::MapEditor;
use super::losses::Losses;
use super::notes::escaped;
use super::war_records::Entry;
use super::world_changes::{Change, write};
use crate::games::battle::{BattleRecord, Side};
use crate::games::war::{Date, first_free_year};
use crate::input::{Error, Node, Result, number};
use crate::text::{count, join, thousands};
use crate::world::{Atlas, BurgId, CellId, LoadedMap, MapPoint, MapRegiment, Politics, StateId, Succession};

/// Changes that are collected, and then written at once.
pub struct MapChanges {
    map: Arc<LoadedMap>,
    atlas: Arc<Atlas>,
    after: Politics,
    /// What has been done, in a sentence each.
    pub news: Vec<String>,
    /// For the map's history.
    entries: Vec<Entry<'static>>,
    /// For the notes of regiments, by their indices.
    notes: Vec<(usize, String)>,
}

/// Somewhere on the map, as a user has named it.
struct Place {
    cell: CellId,
    /// `None` if only the cell matters.
    point: Option<MapPoint>,
    name: String,
}

impl MapChanges {
    pub fn new(map: Arc<LoadedMap>) -> Result<Self> {
        let atlas = map.atlas()?.clone();
        Ok(Self {
            after: atlas.politics.clone(),
            news: Vec::new(),
            entries: Vec::new(),
            notes: Vec::new(),
            map,
            atlas,
        })
    }

    fn index_of(&self, regiment: &MapRegiment) -> usize {
        self.atlas
            .world
            .regiments
            .iter()
            .position(|other| other.span == regiment.span)
            .expect("it is of this map")
    }

    /// A point such as `640,380`, a burg, or a regiment.
    fn find_place(&self, typed: &Node, near: StateId) -> Result<Place> {
        let (atlas, text) = (&self.atlas, typed.text()?);
        if let Some((x, y)) = text.split_once([',', ';']).and_then(|(x, y)| number(x).zip(number(y))) {
            let [width, height] = atlas.size;
            if !(0.0..=width).contains(&x) || !(0.0..=height).contains(&y) {
                return Err(typed
                    .error(format!("{x},{y} is off the map"))
                    .hint(format!("use x up to {width} and y up to {height}")));
            }
            return Ok(Place { cell: atlas.cell_at([x, y]), point: Some([x, y]), name: format!("{x},{y}") });
        }
        let burg = atlas.find_burg(typed, |burg| self.after.burg_owner(atlas, burg) == near);
        match (burg, atlas.world.find_regiment(typed)) {
            (Ok(burg), _) => {
                Ok(Place { cell: atlas.burg(burg).cell, point: None, name: atlas.burg(burg).name.clone() })
            }
            (Err(_), Ok(regiment))
                if text.contains(':')
                    || atlas.burgs_called(text).is_empty() && regiment.name.eq_ignore_ascii_case(text) =>
            {
                let cell = atlas.cell_at(self.after.regiments[self.index_of(regiment)].position);
                Ok(Place { cell, point: None, name: format!("where {} stands", regiment.name) })
            }
            (Err(_), Err(error)) if text.contains(':') => Err(error),
            (Err(error), _) => Err(error),
        }
    }

    /// Moves a regiment to a burg, to another regiment or to a point. A fleet goes to the water beside a burg.
    pub fn move_regiment(&mut self, regiment: &Node, to: &Node) -> Result<()> {
        let atlas = self.atlas.clone();
        let regiment = atlas.world.find_regiment(regiment)?;
        let mut place = self.find_place(to, regiment.state as StateId)?;
        match (regiment.naval, atlas.graph.is_land(place.cell)) {
            (true, true) => {
                let inland = || {
                    to.error(format!("{} is a fleet, and {} is not on a coast", regiment.name, place.name))
                };
                let haven = atlas
                    .graph
                    .haven(place.cell)
                    .ok_or_else(|| inland().hint("choose a port, or a point in the water"))?;
                (place.cell, place.point) = (haven, None);
            }
            (false, false) => {
                return Err(to
                    .error(format!("{} is not a fleet, and {} is in the water", regiment.name, place.name))
                    .hint("choose a place on land"));
            }
            _ => {}
        }
        self.put(self.index_of(regiment), place.cell, place.point);
        self.news.push(format!("{} moves to {}.", regiment.full_name(), place.name));
        Ok(())
    }

    /// Regiments in one place would hide each other, so one that finds others there stands a little above or below
    /// them, as long as that is in the same cell.
    fn put(&mut self, index: usize, cell: CellId, point: Option<MapPoint>) {
        /// About the height of a regiment's box, in pixels.
        const OFFSETS: [f64; 5] = [0.0, 4.5, -4.5, 2.0, -2.0];
        let [x, y] = self.atlas.graph.centres[cell];
        let others = self.after.regiments.iter().enumerate().filter(|&(other, _)| other != index);
        let is_free = |&point: &MapPoint| {
            self.atlas.cell_at(point) == cell && others.clone().all(|(_, other)| other.position != point)
        };
        let free =
            OFFSETS.into_iter().map(|offset| [x, ((y + offset) * 100.0).round() / 100.0]).find(is_free);
        self.after.regiments[index].position = point.or(free).unwrap_or([x, y]);
    }

    /// Hands a burg and its district to a state, or else a whole province of that name.
    pub fn give_burg(&mut self, burg: &Node, to: &Node) -> Result<()> {
        let atlas = self.atlas.clone();
        let state = atlas.world.find_state(to)?;
        if !self.after.is_living(state) {
            return Err(to
                .error(format!("{} has lost its last burg, and is gone", atlas.state_name(state)))
                .hint("choose another state"));
        }
        let found = atlas.find_burg(burg, |burg| self.after.burg_owner(&atlas, burg) != state);
        let (name, cells) = match (found, &atlas.provinces_called(burg.text()?)[..]) {
            (Ok(burg), _) => (&atlas.burg(burg).name, self.district(burg)),
            (Err(_), &[province]) if atlas.burgs_called(burg.text()?).is_empty() => {
                let cells = atlas.politics.provinces.iter().positions(|&own| own == province);
                (&atlas.provinces[province].full_name, cells.collect())
            }
            (Err(_), [_, _, ..]) if atlas.burgs_called(burg.text()?).is_empty() => {
                return Err(burg.error("several provinces have that name").hint("name their burgs instead"));
            }
            (Err(error), _) => return Err(error),
        };
        let cells = cells.into_iter().filter(|&cell| self.after.owners[cell] != state).collect_vec();
        if cells.is_empty() {
            let message = format!("{name} belongs to {} already", atlas.state_name(state));
            return Err(burg.error(message).hint("choose another burg or another state"));
        }
        self.cede(name, &cells, state);
        Ok(())
    }

    /// It goes by the map's own provinces, which an earlier change may have split.
    fn district(&self, burg: BurgId) -> Vec<CellId> {
        let (atlas, owner) = (&self.atlas, self.after.burg_owner(&self.atlas, burg));
        if owner == 0 {
            return vec![atlas.burg(burg).cell];
        }
        let unsplit = Politics { provinces: atlas.politics.provinces.clone(), ..self.after.clone() };
        unsplit.districts(atlas, &[owner]).into_iter().positions(|district| district == burg).collect()
    }

    /// The `cells` go by this `name`.
    fn cede(&mut self, name: &str, cells: &[CellId], to: StateId) {
        let (atlas, from) = (&self.atlas, self.after.owners[cells[0]]);
        let taker = atlas.state_name(to);
        let loser = if from == 0 { String::new() } else { format!(" from {}", atlas.state_name(from)) };
        let land = count(cells.len() as u64, "cell");
        let mut lines = vec![format!("{name} passes{loser} to {taker}, with {land} of land.")];
        let successions = self.after.cede(atlas, &cells.iter().map(|&cell| (cell, to)).collect_vec());
        // A province that is handed over a burg at a time is whole again at the end.
        self.after.provinces.clone_from(&atlas.politics.provinces);
        self.after.settle_provinces(atlas, &atlas.politics.owners);
        lines.extend(successions.into_iter().map(|succession: Succession| succession.in_words(atlas, false)));
        self.news.extend(lines.clone());
        let end = Date::new_year(first_free_year(atlas));
        let states = [to, from].into_iter().filter(|&state| state != 0).collect();
        self.entries.push(Entry { title: format!("{taker} takes {name}"), lines, end, states, war: None });
    }

    /// Takes away the units that a regiment has lost: a number, a share, or either for each of some kinds.
    pub fn take_losses(&mut self, regiment: &Node, losses: &Node) -> Result<()> {
        let listed = self.atlas.world.find_regiment(regiment)?;
        let index = self.index_of(listed);
        if self.notes.iter().any(|&(other, _)| other == index) {
            return Err(regiment
                .error(format!("{} is named twice", listed.full_name()))
                .hint("give all of its losses at once"));
        }
        let units = &mut self.after.regiments[index].units;
        let lost = Losses { regiment: listed, units }.read(losses)?;
        lost.iter().for_each(|(kind, dead)| units[kind] -= dead);
        let dead = lost
            .iter()
            .filter(|&(_, &dead)| dead > 0)
            .map(|(kind, &dead)| format!("{} {kind}", thousands(dead)));
        let dead =
            Some(join(dead, "and")).filter(|list| !list.is_empty()).unwrap_or_else(|| "nothing".to_owned());
        let left = thousands(self.after.regiments[index].heads());
        self.news.push(format!("{} loses {dead}, and has {left} left.", listed.full_name()));
        let date = self.atlas.world.date().map(|date| format!(" ({date})")).unwrap_or_default();
        self.notes.push((index, format!("Losses{date}: {dead}.")));
        Ok(())
    }

    /// The winners of a battle that is already written into this map move onto its field, and take any burg there that
    /// the losers' states had. Losers who stand there fall back on their nearest burg.
    pub fn take_the_field(&mut self, record: &BattleRecord) -> Result<()> {
        let atlas = self.atlas.clone();
        let Some(winner) = record.winner.side() else {
            self.news.push("Neither side has won, so nobody moves.".to_owned());
            return Ok(());
        };
        let on_map = |side: Side| {
            let ids = record.sides[side].regiments.iter().filter_map(|regiment| regiment.id.as_ref());
            ids.filter_map(|id| atlas.world.regiments.iter().position(|regiment| regiment.code() == *id))
                .collect_vec()
        };
        let (winners, losers) = (on_map(winner), on_map(winner.enemy()));
        let (Some(&defender), Some(&victor)) = (on_map(Side::Defenders).first(), winners.first()) else {
            return Err(Error::new("each side needs a regiment of the map to take a battlefield"));
        };
        let field = atlas.world.regiments[defender].terrain.cell;
        let (burg, state) = (atlas.cells[field].burg, self.after.regiments[victor].state);
        let is_lost =
            losers.iter().any(|&index| self.after.regiments[index].state == self.after.owners[field]);
        if burg != 0 && is_lost && self.after.owners[field] != state {
            self.cede(&atlas.burg(burg).name, &self.district(burg), state);
        }
        for index in losers.into_iter().filter(|&index| atlas.world.regiments[index].terrain.cell == field) {
            self.fall_back(index, field);
        }
        let can_move_in = |regiment: &MapRegiment| {
            regiment.terrain.cell != field && regiment.naval != atlas.graph.is_land(field)
        };
        for index in winners.into_iter().filter(|&index| can_move_in(&atlas.world.regiments[index])) {
            self.put(index, field, None);
            self.news
                .push(format!("{} moves onto the battlefield.", atlas.world.regiments[index].full_name()));
        }
        Ok(())
    }

    fn fall_back(&mut self, index: usize, field: CellId) {
        let (atlas, regiment) = (self.atlas.clone(), &self.after.regiments[index]);
        let refuge = self.after.nearest_home(&atlas, regiment.state, field, regiment.is_fleet);
        let is_reached =
            |&refuge: &CellId| refuge != field && atlas.graph.features[refuge] == atlas.graph.features[field];
        if let Some(refuge) = refuge.filter(is_reached).filter(|_| regiment.heads() > 0) {
            let burg = atlas
                .nearest_burg(self.after.burgs_of(&atlas, regiment.state), refuge)
                .expect("it has a home");
            self.news.push(format!(
                "{} falls back on {}.",
                atlas.world.regiments[index].full_name(),
                atlas.burg(burg).name
            ));
            self.put(index, refuge, None);
        }
    }

    /// The bytes of the changed map.
    pub fn write(&self) -> Result<Vec<u8>> {
        let mut editor = MapEditor::new(&self.map.file, self.map.world())?;
        for (index, note) in &self.notes {
            editor.extend_regiment_note(&self.map.world().regiments[*index], &escaped(note));
        }
        write(
            editor,
            Change { atlas: &self.atlas, before: &self.atlas.politics, after: &self.after },
            &self.entries,
        )
    }
}
