//! `sandtable new`, `keys`, `rules` and `schema`: files for the user to edit, and for the editor.

use itertools::Itertools;

use super::args::{NewArgs, RulesArgs, SchemaArgs};
use super::destination::{Destination, is_stream, print, terminal};
use super::failure::CommandResult;
use super::files::Files;
use super::options::SaveArgs;
use super::overwrite::check_unused;
use crate::games::GAMES;
use crate::input::{Error, FILE_LIMIT, FileKind, argument};
use crate::report::Block;
use crate::scenario::{BUNDLED, Bundled, BundledKind};
use crate::text::{join, printable_json};
use crate::{campaign, schema};

pub fn new(args: &NewArgs) -> CommandResult {
    let names = BUNDLED.iter().map(|bundled| bundled.name);
    let Some(name) = &args.name else {
        if args.save.output.is_some() {
            return Err(Error::new("say which starter to write").choices("", names).into());
        }
        return list_starters();
    };
    let bundled = &BUNDLED[argument(&format!("new {name}"), "name", name).word(names)?];
    let text = schema::starter_text(bundled);
    if bundled.kind == BundledKind::Script {
        save_script(&text, &args.save)
    } else {
        save_toml(&text, &args.save)
    }
}

fn list_starters() -> CommandResult {
    let width = BUNDLED.iter().map(|bundled| bundled.name.len()).max().unwrap_or(0);
    let list =
        BUNDLED.iter().map(|bundled| format!("{:width$}  {}", bundled.name, bundled.about())).join("\n");
    print(&format!("{list}\n\nSave one to edit with: sandtable new {} -o my.toml\n", BUNDLED[0].name))
}

pub fn keys(game: &str) -> CommandResult {
    let mut blocks = Vec::new();
    for (line, help) in schema::listed(game, &Files::default())? {
        blocks.extend([Block::Heading(line), Block::Text(help)]);
    }
    print(&terminal().blocks(&blocks))
}

pub fn rules(args: &RulesArgs) -> CommandResult {
    // A script is its own rules.
    if let Some(script) = Bundled::find(&args.game, BundledKind::Script) {
        return save_script(script.text, &args.save);
    }
    let mut rules_files = GAMES.iter().map(|game| (game.name, game.rules_file)).collect_vec();
    rules_files.push(("campaign", campaign::RULES_FILE));
    let typed = argument(&format!("rules {}", args.game), "game", &args.game);
    let (_, text) = rules_files[typed.word(rules_files.iter().map(|&(name, _)| name))?];
    save_toml(text, &args.save)
}

pub fn schema(args: &SchemaArgs) -> CommandResult {
    let files = Files::default();
    let schema = schema::of(&args.name, &files)?;
    if let Some(path) = &args.save.output {
        files.check_not_an_input(path, "write to another file")?;
    }
    save(&printable_json(format!("{schema:#}\n")), &args.save)
}

fn save_script(text: &str, args: &SaveArgs) -> CommandResult {
    if let Some(path) = args.output.as_ref().filter(|path| !is_stream(path))
        && FileKind::named(&path.to_string_lossy()) != Some(FileKind::Script)
    {
        let hint = format!("end its name in {}", join(FileKind::Script.extensions(), "or"));
        return Err(Error::new("this file is a script").hint(hint).into());
    }
    save(text, args)
}

fn save_toml(text: &str, args: &SaveArgs) -> CommandResult {
    if args.is_json() {
        let error = Error::new("this file is TOML, so that it can have comments");
        return Err(error.hint("end its name in .toml").into());
    }
    save(text, args)
}

/// Writes a scenario, unless it is too large to be read.
pub fn save_keys(text: &str, args: &SaveArgs) -> CommandResult {
    if text.len() > FILE_LIMIT {
        return Err(Error::too_large_to_save("the scenario", FILE_LIMIT).hint("name fewer regiments").into());
    }
    save(text, args)
}

/// Writes a file that the user will edit. One that exists has probably been edited, so it needs `--force`.
fn save(text: &str, args: &SaveArgs) -> CommandResult {
    let Some(path) = &args.output else { return Destination::STDOUT.write(text.as_bytes()) };
    check_unused(path, args.force)?;
    Destination::file(path)?.write(text.as_bytes())
}
