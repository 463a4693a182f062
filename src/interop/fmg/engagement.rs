//! A battle between a map's regiments, as a scenario.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::cells::squared_distance;
use super::world::Kind;
use super::{Regiment, World};
use crate::game::OrderText;
use crate::games::battle::{self, BySide, Side};
use crate::input::{Error, Node, Result, number};
use crate::text::{fold, shorten};

pub struct Engagement<'a> {
    pub(super) world: &'a World<'a>,
    sides: BySide<Vec<&'a Regiment<'a>>>,
    /// Those that were called in later.
    added: RefCell<Vec<&'a Regiment<'a>>>,
}

impl<'a> Engagement<'a> {
    /// From what the user typed for each side's regiments, the lead first.
    pub fn new(world: &'a World<'a>, typed: &BySide<Vec<Node>>) -> Result<Self> {
        let sides = BySide::try_from_fn(|side| {
            typed[side].iter().map(|one| fit_to_fight(world, one)).collect::<Result<Vec<_>>>()
        })?;
        let everyone = Side::ALL.into_iter().flat_map(|side| sides[side].iter().zip(&typed[side]));
        if let Some((twice, typed)) = everyone.duplicates_by(|(regiment, _)| regiment.code()).next() {
            return Err(typed
                .error(format!("{} is named twice", twice.described()))
                .hint("a regiment can fight only once"));
        }
        let (Some(attacker), Some(defender)) = (sides.attackers.first(), sides.defenders.first()) else {
            return Err(Error::new("a battle needs an attacker and a defender"));
        };
        if attacker.state == defender.state {
            return Err(typed.defenders[0]
                .error(format!("both leads are of {}", defender.state_name))
                .hint("the first attacker and the first defender must be of different states; the others may be of any"));
        }
        Ok(Self { world, sides, added: RefCell::default() })
    }

    /// The only regiments that a result may be written to, by their ids.
    pub(super) fn enlisted(&self) -> HashMap<String, &'a Regiment<'a>> {
        let added = self.added.borrow();
        added
            .iter()
            .chain(&self.sides.defenders)
            .chain(&self.sides.attackers)
            .map(|&one| (one.code(), one))
            .collect()
    }

    /// The battle is fought where it stands.
    pub(super) fn lead_defender(&self) -> &Regiment<'_> {
        self.sides.defenders[0]
    }

    /// The keys of the battle's scenario.
    pub fn scenario(&self) -> Result<Value> {
        let (world, ground) = (self.world, self.lead_defender());
        let mut scenario = json!({"version": 1, "game": "battle"});
        if let Some(place) = world.place(ground)? {
            scenario["place"] = place.into();
        }
        scenario["terrain"] =
            json!({"walls": ground.walls, "citadel": ground.citadel, "biome": ground.biome});
        scenario["roster"] = json!(usable_kinds(world).collect_vec());
        for side in Side::ALL {
            scenario[side.word()] = self.sides[side].iter().map(|regiment| self.keys(regiment)).collect();
        }
        Ok(scenario)
    }

    fn keys(&self, regiment: &Regiment) -> Value {
        let pixels =
            squared_distance(self.lead_defender().position(), [regiment.base_x, regiment.base_y]).sqrt();
        let units = regiment
            .units
            .iter()
            .filter(|unit| *unit.1 > 0)
            .map(|(kind, &count)| (kind.clone(), count.into()));
        json!({
            "name": if regiment.name.trim().is_empty() { format!("Regiment {}", regiment.code()) } else { regiment.name.clone() },
            "state": regiment.state_name,
            "id": regiment.code(),
            "naval": regiment.naval,
            "distance": (pixels * self.world.distance_scale) as u64,
            "units": Map::from_iter(units),
        })
    }

    /// Writes out the regiment of an `add` order, if it is one of the map's. Other orders are left as they are.
    pub fn translate(&self, typed: &str) -> Result<String> {
        let mut order = OrderText::new(typed);
        if order.word("order").as_text().map(fold).as_deref() != Some("add") {
            return Ok(typed.to_owned());
        }
        if typed.contains(['=', '{']) {
            return match typed.split(|mark: char| !mark.is_alphanumeric()).any(|word| fold(word) == "id") {
                true => Err(Error::new("a made-up regiment cannot have an id")
                    .hint("add one of the map's by its id alone")),
                false => Ok(typed.to_owned()),
            };
        }
        let side = battle::side(&mut order)?;
        let regiment = fit_to_fight(self.world, &order.rest("regiment"))?;
        self.added.borrow_mut().push(regiment);
        Ok(format!("add {side} {}", self.keys(regiment)))
    }
}

/// A flaw in a kind that nobody fields should not stop a battle.
fn usable_kinds<'a>(world: &'a World) -> impl Iterator<Item = &'a Kind> {
    let is_whole = |kind: &&Kind| {
        !kind.name.trim().is_empty()
            && kind.power.as_f64().or_else(|| number(kind.power.as_str()?)).is_some_and(|power| power >= 0.0)
    };
    world.roster.iter().filter(is_whole).unique_by(|kind| fold(&kind.name))
}

fn fit_to_fight<'a>(world: &'a World, typed: &Node) -> Result<&'a Regiment<'a>> {
    let regiment = world.regiment(typed)?;
    if regiment.total == 0 {
        return Err(typed
            .error(format!("{} has no units left", regiment.described()))
            .hint("choose another, or give it some in the generator"));
    }
    // The map's roster is its whole roster, so a kind that it has dropped is not the default one.
    let mut kinds = regiment.units.iter().filter(|unit| *unit.1 > 0).map(|unit| unit.0);
    let usable: HashSet<&String> = usable_kinds(world).map(|kind| &kind.name).collect();
    match kinds.find(|name| !usable.contains(name)) {
        Some(kind) => Err(typed
            .error(format!(
                "{} has `{}`, which is not in the map's roster",
                regiment.described(),
                shorten(kind)
            ))
            .hint("in the generator's military options, give it a power and a name that differs from the others in more than letter case")),
        None => Ok(regiment),
    }
}
