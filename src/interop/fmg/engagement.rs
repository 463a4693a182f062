//! A battle between a map's regiments, as a scenario.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::cells::squared_distance;
use super::{Regiment, World};
use crate::game::Order;
use crate::games::battle::{self, BySide, Side};
use crate::input::{Error, Node, Result};
use crate::text::{fold, shorten};

pub struct Engagement<'a> {
    pub(super) world: &'a World<'a>,
    sides: BySide<Vec<&'a Regiment<'a>>>,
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
        Ok(Self { world, sides })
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
        scenario["roster"] = json!(world.roster);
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
        let mut order = Order::new(typed);
        if order.word("order").as_text().map(fold).as_deref() != Some("add") || typed.contains('=') {
            return Ok(typed.to_owned());
        }
        let side = battle::side(&mut order)?;
        Ok(format!("add {side} {}", self.keys(fit_to_fight(self.world, &order.rest("regiment"))?)))
    }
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
    match kinds.find(|name| world.roster.iter().all(|kind| kind.name != **name)) {
        Some(kind) => Err(typed
            .error(format!(
                "{} has `{}`, which is not in the map's roster",
                regiment.described(),
                shorten(kind)
            ))
            .hint("add that unit in the generator's military options, or take it out of the regiment")),
        None => Ok(regiment),
    }
}
