//! The built-in games, and the scripts that users write.

pub mod battle;
pub mod convoy;
pub mod dice;
pub mod reinforcement;
pub mod script;
pub mod war;

use crate::game::GameKind;

pub static GAMES: [&GameKind; 4] = [&convoy::KIND, &battle::KIND, &reinforcement::KIND, &war::KIND];
