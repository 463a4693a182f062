//! Splits the engine into its parts, and writes the JavaScript that loads them: `bindgen INPUT FOLDER`.

use std::path::PathBuf;

use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, folder] = &paths[..] else { return Err("give INPUT FOLDER".into()) };
    let (whole, first) = (std::fs::read(input)?, input.with_extension("first.wasm"));
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (folder, &first);
    (options.main_module, options.link_name) = ("./engine.js", "./parts.js");
    transform(options)?;

    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(&first).out_name("engine").web(true)?.typescript(true).keep_lld_exports(true);
    Ok(bindgen.demangle(false).generate(folder)?)
}
