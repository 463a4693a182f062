//! Questions put to the player. They go to standard error, which keeps standard output for the results.

use std::io::{self, IsTerminal};

use super::failure::{CommandResult, Failure, print_stderr};
use crate::text::{fold, printable};

/// `None` is the end of input. The player may answer by quitting.
pub fn ask(question: &str) -> CommandResult<Option<String>> {
    let answer = read_answer(question)?;
    match answer.as_deref().map(fold).as_deref() {
        Some("q" | "quit" | "c" | "cancel") => Err(Failure::Cancelled),
        _ => Ok(answer),
    }
}

/// As [`ask`], where the words that quit may have another meaning.
pub fn read_answer(question: &str) -> CommandResult<Option<String>> {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    print_stderr(&format!("{style}{}{style:#} ", printable(question)));
    let mut answer = String::new();
    let length =
        io::stdin().read_line(&mut answer).map_err(|error| Failure::system("read the answer", error))?;
    // A terminal has echoed the answer and its line end. Otherwise that is done here.
    if length == 0 || !io::stdin().is_terminal() {
        print_stderr(&format!("{}\n", printable(answer.trim())));
    }
    Ok((length > 0).then(|| answer.trim().to_owned()))
}
