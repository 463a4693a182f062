//! The manual's examples work.

use super::*;

/// Saves each block whose first line is a comment that names a file, and runs each command in
/// an `sh` block. The output after a `$` command in a `console` block must be real, `…` standing for
/// lines left out.
#[test]
fn every_example_in_the_docs_runs() {
    let pages = std::fs::read_dir(project("docs")).unwrap().map(|page| page.unwrap().path());
    let mut examples = 0;
    for page in
        pages.chain([project("README.md")]).filter(|page| page.extension().is_some_and(|end| end == "md"))
    {
        let (desk, text) = (Desk::with_files(), std::fs::read_to_string(&page).unwrap().replace('\r', ""));
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            let first = block.lines().next().unwrap_or_default();
            match language {
                "toml" | "csv" => desk.write(first.strip_prefix("# ").expect("a file name"), block),
                "rhai" => match first.strip_prefix("// ").expect("a file name").split_once(", continued") {
                    Some((name, _)) => desk.write(name, desk.read(name) + block),
                    None => desk.write(&first["// ".len()..], block),
                },
                "sh" => {
                    for line in
                        block.replace("\\\n", "").lines().filter_map(|line| line.strip_prefix("sandtable "))
                    {
                        let line = line.split(" #").next().unwrap();
                        let line = if line.starts_with("tables")
                            && ![".csv", ".json --"].iter().any(|made| line.contains(made))
                            || line.starts_with("find")
                        {
                            format!("{line} --trials 200")
                        } else {
                            line.to_owned()
                        };
                        let ran = desk.answering(&line, &format!("{}a\n", "\n".repeat(500)));
                        assert_eq!(ran.status, Some(0), "{line}: {}", ran.errors);
                        examples += 1;
                    }
                }
                "console" => {
                    let ran = desk.answering(first.strip_prefix("$ sandtable ").unwrap(), "");
                    let said = ran.output + &ran.errors;
                    for part in block[first.len() + 1..].split("…\n") {
                        assert!(said.contains(part), "{}: {first} says\n{said}", page.display());
                    }
                }
                _ => {}
            }
        }
    }
    assert!(examples > 10);
}
