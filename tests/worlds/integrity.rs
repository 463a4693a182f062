//! What the generator checks when it loads a map, and what it takes for granted. It reads the file itself, so that a
//! fault in Sandtable's reader cannot hide one in its writer.
#![allow(dead_code, reason = "each user takes a part")]

use std::collections::HashSet;

use serde_json::Value;

pub const NOTES: usize = 4;
pub const PICTURE: usize = 5;
pub const STATES: usize = 14;
pub const BURGS: usize = 15;
pub const CELL_STATES: usize = 25;
pub const CELL_PROVINCES: usize = 27;
pub const PROVINCES: usize = 30;
pub const MARKERS: usize = 35;
pub const LAYERS: usize = 50;
pub const EVENTS: usize = 56;

/// No other section may differ after a war.
const CHANGED_BY_WAR: [usize; 10] =
    [NOTES, PICTURE, STATES, BURGS, CELL_STATES, CELL_PROVINCES, PROVINCES, MARKERS, LAYERS, EVENTS];

pub struct Sections(pub Vec<String>);

impl Sections {
    /// Each is one line, except for the picture, which runs up to the grid.
    pub fn of(text: &str) -> Self {
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let grid =
            lines.iter().position(|line| line.starts_with('{') && line.contains("\"boundary\":[[")).unwrap();
        let picture = lines[PICTURE..grid].join("\n");
        lines.splice(PICTURE..grid, [picture]);
        Self(lines)
    }

    pub fn list(&self, section: usize) -> Vec<Value> {
        let text = self.0.get(section).filter(|text| !text.is_empty());
        // The generator's names may hold half of a surrogate pair, which is no concern here.
        text.map_or(Vec::new(), |text| serde_json::from_str(&text.replace("\\ud", "\\u0")).unwrap())
    }

    pub fn by_cell(&self, section: usize) -> Vec<usize> {
        self.0[section].split(',').map(|value| value.parse().unwrap()).collect()
    }

    /// Entry 0 of each list is nobody's.
    pub fn living(&self, section: usize) -> Vec<(usize, Value)> {
        let all = self.list(section).into_iter().enumerate().skip(1);
        all.filter(|(_, item)| item.is_object() && item["removed"] != true).collect()
    }

    pub fn regiments(&self, state: usize) -> Vec<Value> {
        self.list(STATES)[state]["military"].as_array().cloned().unwrap_or_default()
    }

    pub fn changed_since(&self, before: &Self) -> Vec<usize> {
        assert_eq!(self.0.len(), before.0.len());
        (0..self.0.len()).filter(|&section| self.0[section] != before.0[section]).collect()
    }

    /// Real maps have flaws of their own, so only new ones count.
    #[track_caller]
    pub fn assert_as_sound_as(&self, before: &Self) {
        let old = before.flaws();
        let new: Vec<_> = self.flaws().into_iter().filter(|flaw| !old.contains(flaw)).collect();
        assert_eq!(new, Vec::<String>::new());
        let changed = self.changed_since(before);
        assert!(changed.iter().all(|section| CHANGED_BY_WAR.contains(section)), "{changed:?}");
    }

    pub fn flaws(&self) -> Vec<String> {
        let (states, burgs, provinces) = (self.living(STATES), self.living(BURGS), self.living(PROVINCES));
        let (owners, cell_provinces) = (self.by_cell(CELL_STATES), self.by_cell(CELL_PROVINCES));
        let find = |list: &'_ [(usize, Value)], id: usize| list.iter().position(|(own, _)| *own == id);
        let is_owner = |id: usize| id == 0 || find(&states, id).is_some();
        let mut flaws = Vec::new();
        let mut check = |is_sound: bool, flaw: &dyn Fn() -> String| flaws.extend((!is_sound).then(flaw));

        for (cell, (&owner, &province)) in owners.iter().zip(&cell_provinces).enumerate() {
            check(is_owner(owner), &|| format!("cell {cell} is of a removed state"));
            let is_own =
                || find(&provinces, province).is_some_and(|at| id(&provinces[at].1["state"]) == owner);
            check(province == 0 || is_own(), &|| {
                format!("cell {cell} is in a removed province, or another state's")
            });
        }
        for (burg, json) in &burgs {
            let state = id(&json["state"]);
            check(state == owners[id(&json["cell"])], &|| format!("burg {burg} is not of its cell's state"));
            check(state != 0 || id(&json["capital"]) == 0, &|| format!("burg {burg} is a neutral capital"));
        }
        for (province, json) in &provinces {
            check(find(&states, id(&json["state"])).is_some(), &|| {
                format!("province {province} is of a removed state")
            });
            check(cell_provinces[id(&json["center"])] == *province, &|| {
                format!("province {province} has lost its centre")
            });
        }
        for (state, json) in &states {
            let own = burgs.iter().filter(|(_, burg)| id(&burg["state"]) == *state);
            let capitals: Vec<_> = own.clone().filter(|(_, burg)| id(&burg["capital"]) == 1).collect();
            let is_right = |(burg, capital): &(usize, Value)| {
                id(&json["capital"]) == *burg && json["center"] == capital["cell"]
            };
            let has_one = matches!(capitals[..], [capital] if is_right(capital));
            check(has_one || own.count() == 0, &|| {
                format!("state {state} has not exactly one capital, at its centre")
            });
            check(owners.contains(state), &|| format!("state {state} has no land"));

            let listed: HashSet<_> = json["provinces"].as_array().into_iter().flatten().map(id).collect();
            let held = provinces
                .iter()
                .filter(|(_, province)| id(&province["state"]) == *state)
                .map(|(own, _)| *own);
            check(listed == held.collect(), &|| format!("state {state} lists the wrong provinces"));

            let mut ids = HashSet::new();
            for regiment in json["military"].as_array().into_iter().flatten() {
                let (number, units) = (id(&regiment["i"]), regiment["u"].as_object().unwrap());
                let total: f64 = units.values().filter_map(Value::as_f64).sum();
                let is_sound = ids.insert(number)
                    && id(&regiment["state"]) == *state
                    && id(&regiment["cell"]) < owners.len()
                    && (regiment["a"].as_f64().unwrap() - total).abs() < 1e-6;
                check(is_sound, &|| {
                    format!("regiment {state}:{number} has a wrong id, state, cell or total")
                });
            }
            for (other, theirs) in states.iter().filter(|(other, _)| other != state) {
                let mirrored = match theirs["diplomacy"][state].as_str() {
                    Some("Vassal") => Some("Suzerain"),
                    Some("Suzerain") => Some("Vassal"),
                    same => same,
                };
                check(json["diplomacy"][other].as_str() == mirrored, &|| {
                    format!("states {state} and {other} disagree")
                });
            }
        }
        for section in [MARKERS, EVENTS] {
            let all = self.list(section);
            let ids: HashSet<_> = all.iter().map(|item| id(&item["i"])).collect();
            check(ids.len() == all.len(), &|| format!("section {section} repeats an id"));
            let has_parent = |item: &Value| item["parent"].is_null() || ids.contains(&id(&item["parent"]));
            check(all.iter().all(has_parent), &|| "an event has lost its parent".to_owned());
        }
        flaws
    }
}

/// An id or a flag, which is 0 if it is missing.
pub fn id(value: &Value) -> usize {
    value.as_u64().map_or(usize::from(value == true), |id| id as usize)
}
