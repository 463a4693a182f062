//! `sandtable new`, `rules` and `schema`: files for the user to edit, and for the editor.

use super::args;
use super::failure::Outcome;
use super::files::Files;
use super::format::Format;
use super::options::Save;
use super::output::{Destination, print};
use crate::campaign;
use crate::games::GAMES;
use crate::input::{Error, FileKind, argument};
use crate::scenario::{BUNDLED, Bundled, BundledKind};
use crate::text::join;

pub fn new(args: &args::New) -> Outcome {
    match &args.name {
        Some(name) => {
            let one = &BUNDLED
                [argument(&format!("new {name}"), "name", name).word(BUNDLED.iter().map(|one| one.name))?];
            if one.kind == BundledKind::Script {
                save_script(one.text, &args.save)
            } else {
                save_toml(&crate::schema::starter_text(one), &args.save)
            }
        }
        None if args.save.output.is_some() => Err(Error::new("say which starter to write")
            .choices("", BUNDLED.iter().map(|one| one.name))
            .into()),
        None => {
            let width = BUNDLED.iter().map(|one| one.name.len()).max().unwrap_or(0);
            let list: String =
                BUNDLED.iter().map(|one| format!("{:width$}  {}\n", one.name, one.about())).collect();
            print(&format!("{list}\nSave one to edit with: sandtable new {} -o my.toml\n", BUNDLED[0].name))
        }
    }
}

pub fn rules(args: &args::Rules) -> Outcome {
    let files =
        || GAMES.iter().map(|game| (game.name, game.rules_file)).chain([("campaign", campaign::RULES_FILE)]);
    if let Some(one) = Bundled::find(&args.game, BundledKind::Script) {
        return save_script(one.text, &args.save);
    }
    let chosen =
        argument(&format!("rules {}", args.game), "game", &args.game).word(files().map(|file| file.0))?;
    save_toml(files().nth(chosen).map_or("", |file| file.1), &args.save)
}

pub fn schema(args: &args::Schema) -> Outcome {
    save(&format!("{:#}\n", crate::schema::of(&args.name, &Files::default())?), &args.save)
}

fn save_script(text: &str, to: &Save) -> Outcome {
    match &to.output {
        Some(path) if FileKind::named(&path.to_string_lossy()) != Some(FileKind::Script) => {
            Err(Error::new("this file is a script")
                .hint(format!("end its name in {}", join(FileKind::Script.extensions(), "or")))
                .into())
        }
        _ => save(text, to),
    }
}

fn save_toml(text: &str, to: &Save) -> Outcome {
    if to.output.as_deref().and_then(Format::of) == Some(Format::Json) {
        return Err(Error::new("this file is TOML, so that it can have comments")
            .hint("end its name in .toml")
            .into());
    }
    save(text, to)
}

pub fn save(text: &str, save: &Save) -> Outcome {
    if let Some(path) = &save.output {
        // It has probably been edited since it was first written.
        if path.is_file() && !save.force {
            let error = Error::new(format!("{} is already there", path.display()));
            return Err(error.hint("choose another name, or add --force to replace it").into());
        }
    }
    Destination::new(Format::Text, save.output.as_deref())?.write_bytes(text.as_bytes())
}
