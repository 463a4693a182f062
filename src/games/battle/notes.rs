//! Notes beside a result, on keys that do not do what their writer may expect.

use super::phases::type_barring_ambush;
use super::setup::Battle;
use super::{BattleType, Side, UnitType, Works};

pub fn notes(game: &Battle) -> Vec<String> {
    let battle_type =
        game.options.battle_type.unwrap_or_else(|| type_barring_ambush(&game.armies, &game.options.terrain));
    let notes = [
        ships_not_at_sea(game, Side::Attackers),
        ships_not_at_sea(game, Side::Defenders),
        works_without_effect(game, battle_type),
        morale_without_effect(game, battle_type),
        siege_without_walls(game, battle_type),
    ];
    notes.into_iter().flatten().collect()
}

fn ships_not_at_sea(game: &Battle, side: Side) -> Option<String> {
    let army = &game.armies[side];
    let lead = &army.regiments[0];
    // With a given type, it does not matter whether a lead counts as a fleet.
    let matters = game.options.battle_type.is_none();
    (matters && army.lead_has_only(UnitType::Naval) && !lead.is_naval)
        .then(|| format!("{} has only ships, but counts as a fleet only with naval = true.", lead.name))
}

fn works_without_effect(game: &Battle, battle_type: BattleType) -> Option<String> {
    let works = game.options.works;
    let reason = match works {
        Works::None => return None,
        _ if !battle_type.has_works() => format!("in {}", battle_type.noun_with_article()),
        _ if game.numbers.defenses.of_works(works) == 1.0 => {
            "under these rules. Use rules = historical, or strength_factor".to_owned()
        }
        _ => return None,
    };
    Some(format!("works = {works} has no effect {reason}."))
}

fn morale_without_effect(game: &Battle, battle_type: BattleType) -> Option<String> {
    let is_given = Side::ALL.into_iter().any(|side| game.options.morale[side].is_some());
    (is_given && battle_type == BattleType::Naval && !game.numbers.naval.by_morale)
        .then(|| "Fleets ignore morale under these rules. They heed it with rules = historical.".to_owned())
}

fn siege_without_walls(game: &Battle, battle_type: BattleType) -> Option<String> {
    let terrain = &game.options.terrain;
    let walls_would_count = battle_type == BattleType::Siege && game.numbers.defenses.walls != 1.0;
    (walls_would_count && !terrain.walls && !terrain.citadel).then(|| {
        "The defenders in this siege have no walls. Give them some with terrain.walls = true.".to_owned()
    })
}
