//! The built-in games.

mod convoy;

use crate::game::GameKind;

pub static GAMES: [&GameKind; 1] = [&convoy::KIND];
