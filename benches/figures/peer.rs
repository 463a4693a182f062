//! Asks icepool, through `benches/peer`, for a case's odds.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::cases::Case;

/// icepool is stopped after this long.
pub const LIMIT_SECONDS: u32 = 60;

#[derive(Deserialize)]
pub struct PeerOdds {
    /// By metric, and then by value.
    pub chances: BTreeMap<String, BTreeMap<String, f64>>,
    /// Of the CPU, without starting Python or importing icepool.
    pub seconds: f64,
}

pub fn python() -> Command {
    let mut command = Command::new("python3");
    // `-B` leaves no compiled files in the checkout.
    command.arg("-B").current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches"));
    command
}

pub fn is_installed(module: &str) -> bool {
    python()
        .args(["-c", &format!("import {module}")])
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}

/// Each run is a new process, so none gains from another's caches. `None` if it was stopped.
pub fn solve(case: &Case) -> Option<PeerOdds> {
    let done = python()
        .args(["-m", "peer", &case.game_name(), &case.settings.to_string(), &LIMIT_SECONDS.to_string()])
        .output()
        .expect("Python starts");
    assert!(done.status.success(), "{}: {}", case.name, String::from_utf8_lossy(&done.stderr));
    serde_json::from_slice(&done.stdout).expect("odds, or null")
}
