//! What the defenders gain from their works, walls and citadel.

use super::numbers::Defenses;
use super::options::BattleOptions;
use super::terms::BattleType;

/// What the defenders' strength is multiplied by in a battle of this type.
pub fn factor(rule: &Defenses, options: &BattleOptions, battle_type: BattleType) -> f64 {
    match battle_type {
        BattleType::Siege => {
            let walls = if options.terrain.walls { rule.walls } else { 1.0 };
            let citadel = if options.terrain.citadel { rule.citadel } else { 1.0 };
            walls * citadel
        }
        _ if battle_type.has_works() => rule.of_works(options.works),
        _ => 1.0,
    }
}
