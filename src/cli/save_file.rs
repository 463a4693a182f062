//! Opens, locks and replaces the save of a campaign or a flotilla, and gives the commands that both have.

use std::path::Path;

use super::backup::back_up;
use super::destination::{Destination, print, terminal};
use super::failure::{CommandResult, Failure, note, print_stderr};
use super::file_lock::FileLock;
use super::files::Files;
use super::overwrite::{check_unused, users_work};
use crate::game::Line;
use crate::input::{Error, FileKind, Result, Source, UNPACKED_LIMIT};
use crate::journal::{Journal, LongGame};
use crate::report::{self, Block};
use crate::text::{count, printable, shell_quoted};

/// For a command that does not change the save.
pub fn open<G: LongGame>(path: &Path, files: &Files) -> Result<Journal<G>> {
    Journal::from_json_to_read(read::<G>(path, files)?)
}

fn read<G: LongGame>(path: &Path, files: &Files) -> Result<Source> {
    let missing = || {
        let noun = G::NOUN;
        Error::new(format!("there is no {noun} `{}`", path.display()))
            .hint(format!("start one with `sandtable {noun} new`, or name yours with --file"))
    };
    files.read(path, G::KIND, UNPACKED_LIMIT)?.ok_or_else(missing)
}

/// Saves a game that has just begun, and says where. `status` is what its status command does.
pub fn create<G: LongGame>(
    game: &Journal<G>,
    path: &Path,
    is_forced: bool,
    files: &Files,
    status: &str,
) -> CommandResult {
    let noun = G::NOUN;
    files.check_not_an_input(path, &format!("save the {noun} under another name, with --file"))?;
    LockedSave::create(path, is_forced)?.save(game)?;

    let name = path.display().to_string();
    let flag = if name == format!("{noun}.json") {
        String::new()
    } else {
        format!(" --file {}", shell_quoted(&name))
    };
    let (name, flag) = (printable(&name), printable(&flag));
    print_stderr(&format!("The {noun} is saved in {name}; `sandtable {noun} status{flag}` {status}.\n"));
    Ok(())
}

/// Lets `work` change the saved game, which no other command can change meanwhile, and saves it.
pub fn change<G: LongGame, T>(
    path: &Path,
    files: &Files,
    work: impl FnOnce(&mut Journal<G>) -> CommandResult<T>,
) -> CommandResult<(Journal<G>, T)> {
    // A mistyped name is reported as missing, and not as a file that cannot be written.
    if !path.is_file() {
        read::<G>(path, files)?;
    }
    let locked = LockedSave::lock(path)?;
    let mut game = Journal::from_json(read::<G>(path, files)?)?;
    let result = work(&mut game)?;
    locked.save(&game)?;
    Ok((game, result))
}

/// Passes on what came of showing a change that has been saved.
pub fn after_saving<G: LongGame>(shown: CommandResult) -> CommandResult {
    // A player who took this for a failed order would give it twice.
    shown.inspect_err(|failure| {
        if !matches!(failure, Failure::Silent) {
            let noun = G::NOUN;
            note(&format!(
                "the {noun} has been saved with this change, so do not repeat it; `{noun} log` shows it"
            ));
        }
    })
}

/// Prints what has just happened and been saved, and then the `closing` blocks.
pub fn print_news<G: LongGame>(lines: &[Line], closing: Vec<Block>) -> CommandResult {
    let mut blocks = report::fight::log(lines);
    blocks.extend(Block::all_for_command(closing));
    after_saving::<G>(print(&terminal().blocks(&blocks)))
}

pub fn undo<G: LongGame>(game: &mut Journal<G>, orders: u32) -> CommandResult<Vec<Line>> {
    // The journal's first entry is the start of the game. If it is the only one, `undo` itself says so.
    let given = game.entries().len() - 1;
    if given > 0 && given < orders as usize {
        let error = Error::new(format!("the journal has only {}", count(given as u64, "order")));
        return Err(error.hint(format!("`undo {given}` goes back to the start")).into());
    }
    let undone = game.undo_several(orders as usize)?;
    Ok(undone.iter().map(|entry| report::journal::undone(&entry.order)).collect())
}

/// A save that no other command can change meanwhile.
struct LockedSave {
    _lock: FileLock,
    destination: Destination,
}

impl LockedSave {
    fn lock(path: &Path) -> CommandResult<Self> {
        let destination = Destination::replaceable(path)?.unannounced().backed_up();
        Ok(Self { _lock: FileLock::acquire(path)?, destination })
    }

    /// Locks the place of a new save.
    fn create(path: &Path, is_forced: bool) -> CommandResult<Self> {
        let locked = Self::lock(path)?;
        check_unused(path, is_forced)?;
        if users_work(path) == Some(FileKind::Map) {
            back_up(path, &[])?;
        }
        Ok(locked)
    }

    fn save<G: LongGame>(self, game: &Journal<G>) -> CommandResult {
        self.destination.write(game.to_json_within(UNPACKED_LIMIT)?.as_bytes())
    }
}
