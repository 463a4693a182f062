//! The engine's interface to JavaScript. The calls themselves are in the main crate's `app` module.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, OnceLock};

use sandtable::unstable::app;
use wasm_bindgen::prelude::*;
use wasm_split_helpers::wasm_split;

// The worker puts these on its global object.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn read(file: usize, at: f64, buffer: &mut [u8]) -> usize;
    fn give(bytes: &[u8]);
    fn progress(share: f64);
}

static SCRIPTS: OnceLock<app::Scripts> = OnceLock::new();
static DICE_QUESTIONS: OnceLock<app::DiceQuestions> = OnceLock::new();
static CACHE: LazyLock<app::Cache> = LazyLock::new(app::Cache::default);

#[derive(Default)]
struct Worker {
    /// Whether the call asked for the script engine before that was loaded. It is then made again.
    has_missed_scripts: AtomicBool,
    /// Likewise for the reader of dice notation.
    has_missed_dice: AtomicBool,
}

impl app::Host for Worker {
    fn read(&self, file: usize, at: u64, buffer: &mut [u8]) -> usize {
        read(file, at as f64, buffer)
    }

    fn give(&self, bytes: &[u8]) {
        give(bytes);
    }

    fn progress(&self, share: f64) {
        progress(share);
    }

    fn scripts(&self) -> Option<app::Scripts> {
        self.has_missed_scripts.store(SCRIPTS.get().is_none(), Relaxed);
        SCRIPTS.get().copied()
    }

    fn dice_questions(&self) -> Option<app::DiceQuestions> {
        self.has_missed_dice.store(DICE_QUESTIONS.get().is_none(), Relaxed);
        DICE_QUESTIONS.get().copied()
    }

    fn cache(&self) -> &app::Cache {
        &CACHE
    }
}

/// Whatever only this reaches is built into a file of its own, which is fetched when it is awaited.
#[wasm_split(files)]
fn files_part() -> app::Part {
    app::FILES
}

#[wasm_split(scripts)]
fn script_engine() -> app::Scripts {
    app::Scripts::default()
}

#[wasm_split(dice)]
fn dice_questions() -> app::DiceQuestions {
    app::DiceQuestions::default()
}

/// Answers with JSON, or throws the JSON of a problem.
#[wasm_bindgen]
pub async fn call(name: String, ask: String, files: String) -> Result<String, String> {
    loop {
        let worker = Worker::default();
        let try_in = |part: app::Part| part.call(&name, &ask, &files, &worker);
        let answer = match try_in(app::FIGHTS) {
            Some(answer) => answer,
            None => try_in(files_part().await).expect("the app's types allow no other call"),
        };
        if worker.has_missed_scripts.into_inner() {
            _ = SCRIPTS.set(script_engine().await);
        } else if worker.has_missed_dice.into_inner() {
            _ = DICE_QUESTIONS.set(dice_questions().await);
        } else {
            return answer;
        }
    }
}
