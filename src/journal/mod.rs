//! The saved history of a long game.
