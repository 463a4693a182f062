//! Holds the source to the rule that each module imports only from those above it in `lib.rs`.

use std::path::{Path, PathBuf};

/// The Rust files of a module, without its tests.
fn source_files(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return Vec::new();
    }
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().filter(|&extension| extension == "rs").map(|_| path.into()))
        }
    }
}

#[test]
fn no_module_imports_from_one_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = std::fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules: Vec<&str> =
        root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(modules.len() > 10);

    for (index, module) in modules.iter().enumerate() {
        let folder = src.join(module);
        for file in source_files(&if folder.is_dir() { folder } else { folder.with_extension("rs") }) {
            let text = std::fs::read_to_string(&file).unwrap();
            let without_tests = text.split("\nmod tests {").next().unwrap();
            for lower in &modules[index + 1..] {
                assert!(!without_tests.contains(&format!("crate::{lower}::")), "{file:?} imports {lower}");
            }
        }
    }
}
