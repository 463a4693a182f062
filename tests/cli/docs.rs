//! The manual's examples work.

use super::*;

#[test]
fn every_example_in_the_docs_runs() {
    let mut pages = vec![project("README.md")];
    pages.extend(std::fs::read_dir(project("docs")).unwrap().map(|page| page.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    let commands_run: usize = pages.iter().map(|page| check_page(page)).sum();
    assert!(commands_run > 10);
}

/// Goes through a page's code blocks in order, in one folder. Gives the number of `sh` commands that it ran.
fn check_page(page: &Path) -> usize {
    let folder = TestFolder::with_map_and_save();
    let text = std::fs::read_to_string(page).unwrap().replace('\r', "");
    let mut commands_run = 0;
    for fenced in text.split("```").skip(1).step_by(2) {
        match fenced.split_once('\n') {
            Some(("toml" | "csv", block)) => folder.write(file_name(block, "# "), block),
            Some(("rhai", block)) => save_script(&folder, block),
            Some(("sh", block)) => commands_run += run_commands(&folder, block),
            Some(("console", block)) => check_output(&folder, block, page),
            _ => {}
        }
    }
    commands_run
}

/// A block that is a file names it in a comment on its first line.
fn file_name<'a>(block: &'a str, comment_mark: &str) -> &'a str {
    block.lines().next().and_then(|line| line.strip_prefix(comment_mark)).expect("a file name")
}

fn save_script(folder: &TestFolder, block: &str) {
    let name = file_name(block, "// ");
    match name.split_once(", continued") {
        Some((name, _)) => folder.write(name, folder.read(name) + block),
        None => folder.write(name, block),
    }
}

fn run_commands(folder: &TestFolder, block: &str) -> usize {
    // Enter answers every question, until a stepped battle is over and waits to be applied.
    let answers = "\n".repeat(500) + "a\n";
    let joined = block.replace("\\\n", "");
    let commands: Vec<_> = joined.lines().filter_map(|line| line.strip_prefix("sandtable ")).collect();
    for command in &commands {
        let mut command = command.split(" #").next().unwrap().to_owned();
        let is_from_files = command.contains(".csv") || command.contains(".json --");
        let is_slow = command.starts_with("find")
            || command.starts_with("advise")
            || command.starts_with("tables") && !is_from_files;
        if is_slow {
            command += " --trials 200";
        }
        let result = folder.run_with_input(&command, &answers);
        assert_eq!(result.status, Some(0), "{command}: {}", result.errors);
    }
    commands.len()
}

/// The lines after the `$` command must be its real output. `…` stands for lines that are left out.
fn check_output(folder: &TestFolder, block: &str, page: &Path) {
    let (command, expected) = block.split_once('\n').unwrap();
    let result = folder.run_with_input(command.strip_prefix("$ sandtable ").unwrap(), "");
    let actual = result.output + &result.errors;
    for part in expected.split("…\n") {
        assert!(actual.contains(part), "{}: {command} says\n{actual}", page.display());
    }
}
