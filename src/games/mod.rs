//! The built-in games.

pub mod battle;
pub mod convoy;
pub mod reinforcement;

use crate::game::GameKind;

pub static GAMES: [&GameKind; 3] = [&convoy::KIND, &battle::KIND, &reinforcement::KIND];
