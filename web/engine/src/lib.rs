//! The engine's one door to JavaScript. The calls themselves are in the main crate's `app` module.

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

struct Worker;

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
}

/// Whatever only this reaches is built into a file of its own, which is fetched when it is awaited.
#[wasm_split(files)]
fn files_part() -> app::Part {
    app::FILES
}

/// Answers with JSON, or throws the JSON of a problem.
#[wasm_bindgen]
pub async fn call(name: String, ask: String, files: String) -> Result<String, String> {
    let try_in = |part: app::Part| part.call(&name, &ask, &files, &Worker);
    match try_in(app::FIGHTS) {
        Some(answer) => answer,
        None => try_in(files_part().await).expect("the app's types allow no other call"),
    }
}
