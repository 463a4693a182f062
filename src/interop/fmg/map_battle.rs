//! Sets up a battle on a map: checks the chosen regiments, and turns them into a scenario.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::MapChanges;
use crate::game::{Account, OrderText};
use crate::games::battle::{self, BattleRecord, Biome, BySide, Side, usable_roster};
use crate::input::{Error, Node, Result, Source, argument, parse, to_toml};
use crate::scenario::{Draft, Loader, Setting};
use crate::text::{fold, shorten};
use crate::world::LoadedMap;
use crate::world::{MapRegiment, World};

/// A map, and the regiments that fight on it. The first regiment of each side is its lead.
#[derive(Clone)]
pub struct MapBattle {
    pub(super) map: Arc<LoadedMap>,
    pub(super) sides: BySide<Vec<MapRegiment>>,
}

impl MapBattle {
    /// Each regiment is given as `STATE:ID` or by name. An error points at the node that caused it.
    pub fn new(map: Arc<LoadedMap>, typed: &BySide<Vec<Node>>) -> Result<Self> {
        let sides: BySide<Vec<MapRegiment>> = BySide::try_from_fn(|side| {
            typed[side].iter().map(|name| find_able_regiment(map.world(), name)).collect::<Result<_>>()
        })?;
        let mut codes = HashSet::new();
        for side in Side::ALL {
            for (regiment, name) in sides[side].iter().zip(&typed[side]) {
                if !codes.insert(regiment.code()) {
                    let message = format!("{} is named twice", regiment.full_name());
                    return Err(name.error(message).hint("a regiment can fight only once"));
                }
            }
        }
        let (Some(attacker), Some(defender)) = (sides.attackers.first(), sides.defenders.first()) else {
            return Err(Error::new("a battle needs an attacker and a defender"));
        };
        if attacker.state == defender.state {
            return Err(typed.defenders[0]
                .error(format!("both leads are of {}", defender.state_name))
                .hint("the first attacker and the first defender must be of different states; the others may be of any"));
        }
        Ok(Self { map, sides })
    }

    /// As [`Self::new`], from plain text.
    pub fn from_names(map: Arc<LoadedMap>, names: &BySide<Vec<impl AsRef<str>>>) -> Result<Self> {
        let node = |name: &str| argument(name, "regiment", name);
        let typed = BySide::from_fn(|side| names[side].iter().map(|name| node(name.as_ref())).collect());
        Self::new(map, &typed)
    }

    /// The battle between the regiments whose ids are in a record, for a host that did not keep the set-up.
    pub fn from_record(map: Arc<LoadedMap>, record: &BattleRecord) -> Result<Self> {
        Self::from_names(map, &BySide::from_fn(|side| record.sides[side].ids().collect_vec()))
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn map(&self) -> &LoadedMap {
        &self.map
    }

    /// The same battle on a map on which the defenders have moved to a place. A fleet that only helps them stays.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn fought_at(&self, place: &Node) -> Result<Self> {
        let mut changes = MapChanges::new(self.map.clone())?;
        let codes = BySide::from_fn(|side| self.sides[side].iter().map(MapRegiment::code).collect_vec());
        for defender in
            self.sides.defenders.iter().filter(|defender| defender.naval == self.lead(Side::Defenders).naval)
        {
            changes.move_regiment(&place.with_text(defender.code()), place)?;
        }
        Self::from_names(Arc::new(LoadedMap::read(&self.map.file.name, changes.write()?)?), &codes)
    }

    /// The map with the battle's result, to be written with the winners on the battlefield and its burg in their hands.
    pub fn with_field_taken(&self, record: &BattleRecord) -> Result<MapChanges> {
        let mut changes =
            MapChanges::new(Arc::new(LoadedMap::read(&self.map.file.name, self.write_result(record)?)?))?;
        changes.take_the_field(record)?;
        Ok(changes)
    }

    /// The battle is fought where the defenders' lead stands.
    pub(super) fn lead(&self, side: Side) -> &MapRegiment {
        &self.sides[side][0]
    }

    /// The battle's scenario, as JSON.
    pub fn scenario_json(&self) -> Result<Value> {
        let (world, defender) = (self.map.world(), self.lead(Side::Defenders));
        let mut scenario = json!({"version": 1, "game": "battle"});
        if let Some(place) = world.place_name(defender)? {
            scenario["place"] = place.into();
        }
        let terrain = defender.terrain;
        scenario["terrain"] = json!({"walls": terrain.walls, "citadel": terrain.citadel, "biome": Biome::key_value(terrain.biome)});
        scenario["roster"] = json!(usable_roster(world).collect_vec());
        for side in Side::ALL {
            scenario[side.word()] =
                self.sides[side].iter().map(|regiment| self.regiment_json(regiment)).collect();
        }
        Ok(scenario)
    }

    /// The battle's scenario, as the text of a TOML file.
    pub fn scenario_toml(&self) -> Result<String> {
        // TOML has no null, and only a power can hold one.
        let keys = to_toml(&self.scenario_json()?).map_err(|_| {
            Error::new("a unit in this map's roster has no power")
                .hint("set it in the generator's military options")
        })?;
        Ok(format!("# A battle from a map. `sandtable new battle` explains every key.\n\n{keys}"))
    }

    /// The battle's scenario, open to changes. It is parsed from [`Self::scenario_toml`], so that a saved
    /// scenario cannot differ from the battle on the map.
    pub fn draft(&self) -> Result<Draft> {
        Ok(Draft::new(parse(Source::new("the map's battle", self.scenario_toml()?))?))
    }

    /// The battle's scenario with a user's settings.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn draft_with(&self, settings: &[Setting], loader: &dyn Loader) -> Result<Draft> {
        let mut draft = self.draft()?;
        for setting in settings {
            refuse_id_setting(setting)?;
            draft.set(setting, loader)?;
        }
        Ok(draft)
    }

    fn regiment_json(&self, regiment: &MapRegiment) -> Value {
        let is_unnamed = regiment.name.trim().is_empty();
        let name = if is_unnamed { format!("Regiment {}", regiment.code()) } else { regiment.name.clone() };
        let distance = self.map.world().distance(self.lead(Side::Defenders).position(), regiment.base());
        let units: Map<String, Value> =
            regiment.fielded_units().map(|(kind, count)| (kind.to_owned(), count.into())).collect();
        json!({
            "name": name,
            "state": regiment.state_name,
            "id": regiment.code(),
            "naval": regiment.naval,
            "distance": distance as u64,
            "units": units,
        })
    }

    /// Expands an `add` order that names one of the map's regiments into one that gives the regiment's keys.
    /// Any other order is returned as it is.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn expand_order(&self, typed: &str) -> Result<String> {
        let mut order = OrderText::new(typed);
        if order.word("order").as_text().map(fold).as_deref() != Some("add") {
            return Ok(typed.to_owned());
        }
        let side = battle::side(&mut order)?;
        let is_made_up = typed.contains(['=', '{']);
        if is_made_up {
            let first_word = order.word("regiment");
            let starts_with_id =
                self.map.world().regiments.iter().any(|one| first_word.as_text() == Some(&one.code()));
            let mut words = typed.split(|character: char| !character.is_alphanumeric());
            if starts_with_id || words.any(|word| fold(word) == "id") {
                return Err(Error::new("a made-up regiment cannot have an id")
                    .hint("add one of the map's by its id alone"));
            }
            return Ok(typed.to_owned());
        }
        let regiment = find_able_regiment(self.map.world(), &order.rest("regiment"))?;
        Ok(format!("add {side} {}", self.regiment_json(&regiment)))
    }
}

/// The record to write to a map, from a fight's closing account.
pub fn battle_record(account: Option<&Account>) -> Result<&BattleRecord> {
    account.and_then(Account::details).ok_or_else(|| Error::new("only a battle can be fought on a map"))
}

/// A changed id would send one regiment's losses to another.
fn refuse_id_setting(setting: &Setting) -> Result<()> {
    let last_key = setting.key.rsplit('.').next().unwrap_or_default();
    if fold(last_key) != "id" {
        return Ok(());
    }
    Err(setting
        .value
        .error("a regiment's id comes from the map")
        .hint("choose that regiment as an attacker or a defender")
        .command_hint("choose it with --attacker or --defender"))
}

/// Finds a regiment, and checks that it is able to fight.
fn find_able_regiment(world: &World, typed: &Node) -> Result<MapRegiment> {
    let regiment = world.find_regiment(typed)?;
    if regiment.total == 0 {
        return Err(typed
            .error(format!("{} has no units left", regiment.full_name()))
            .hint("choose another, or give it some in the generator"));
    }
    // Otherwise the battle would use its own default for a kind that the map's roster has dropped.
    let usable: HashSet<String> = usable_roster(world).map(|kind| kind.name).collect();
    if let Some((kind, _)) = regiment.fielded_units().find(|(kind, _)| !usable.contains(*kind)) {
        return Err(typed
            .error(format!("{} has `{}`, which is not in the map's roster", regiment.full_name(), shorten(kind)))
            .hint("in the generator's military options, give it a power and a name that differs from the others in more than letter case"));
    }
    Ok(regiment.clone())
}
