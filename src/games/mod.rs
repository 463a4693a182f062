//! The built-in games.

pub mod battle;
mod convoy;

use crate::game::GameKind;

pub static GAMES: [&GameKind; 2] = [&convoy::KIND, &battle::KIND];
