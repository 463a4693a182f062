//! The keys that every scenario has, whatever its game.

use crate::game::GameKind;
use crate::games::script;
use crate::input::Node;
use crate::keys::{Key, Keys, Shape, keys, long_text, text, unread, version};

pub const HOUSE_RULES: &str = "house_rules";

keys! {
    pub struct CommonKeys {
        _version as "version": i64 = version(),
        /// Whose rules the fight follows: a built-in game, a bundled script, or the file of a script.
        _game as "game": Node = unread(Shape::Text),
        /// The heading of the reports, and the scenario's name in a comparison.
        title: Option<String> = text().optional().example("'Turn 12'"),
    }
}

/// Every key of a built-in game's scenario.
pub fn scenario_keys(game: &GameKind) -> Vec<Key> {
    let house_rules = unread(Shape::Any).optional().example("'my-rules.toml'").named(
        HOUSE_RULES,
        "Changes to the game's numbers: a file, found from the scenario's folder, a group of the same keys, or `none`.",
    );
    [CommonKeys::keys(), &[house_rules.key().clone()], &game.keys].concat()
}

/// The keys of a script's scenario, beside the inputs that the script declares.
pub fn script_scenario_keys() -> Vec<Key> {
    let script = long_text().optional().named(script::KEY, "The text of the script, if `game` is `script`.");
    [CommonKeys::keys(), &[script.key().clone()]].concat()
}
