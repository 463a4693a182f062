//! Puts a choice to the player, with what each option is worth.

use super::destination::terminal;
use super::failure::{CommandResult, Failure, print_stderr};
use super::option_names::OptionNames;
use super::prompt::read_answer;
use crate::dice::Choice;
use crate::game::TextGrid;
use crate::input::Error;
use crate::report::{Block, choices};
use crate::text::{capital, fold, join, printable, shorten};

/// Asks until the answer names an option, or is empty, which leaves the choice to the game's own play.
pub fn ask_for_choice(choice: &Choice) -> CommandResult<Option<usize>> {
    let names = OptionNames::of(choice);
    print_stderr(&terminal().blocks(&description(choice, &names)));
    loop {
        let Some(answer) = read_answer(&format!("Your choice (Enter {}):", own_play(choice)))? else {
            let error = Error::new(format!(
                "the input ended before the choice of {}",
                choices::side_name(&choice.side)
            ));
            return Err(error.hint("give a line for each choice; an empty one is left to the game").into());
        };
        match (fold(&answer).as_str(), names.read(&answer)) {
            ("", _) => return Ok(None),
            ("q", _) | ("quit" | "cancel", None) => return Err(Failure::Cancelled),
            (_, Some(option)) => return Ok(Some(option)),
            (_, None) => print_stderr(&format!(
                "`{}` does not name one option. Type a name, or {}. q quits.\n",
                printable(&shorten(&answer)),
                join(&names.letters, "or")
            )),
        }
    }
}

fn own_play(choice: &Choice) -> String {
    match choice.options.iter().position(|option| option.share == 1.0) {
        Some(option) => format!("takes {}", shorten(&choices::option_name(choice, option))),
        None => "picks one as often as shown".to_owned(),
    }
}

fn description(choice: &Choice, names: &OptionNames) -> Vec<Block> {
    let side = capital(&choices::side_name(&choice.side));
    let mut blocks = vec![Block::Verdict(format!("{side}: {}", choices::question(choice)))];
    if !choice.situation.is_empty() {
        blocks.push(Block::Text(capital(&choice.situation)));
    }
    if choice.is_secret {
        blocks.push(Block::Aside(choices::SECRET.to_owned()));
    }
    blocks.push(Block::Grid(options_grid(choice, names)));
    blocks
}

fn options_grid(choice: &Choice, names: &OptionNames) -> TextGrid {
    let mut head = vec![String::new(), "Option".to_owned()];
    head.extend(choice.measure.as_ref().map(|measure| capital(&measure.wording)));
    head.extend(choice.is_secret.then(|| "How often to take it".to_owned()));
    let rows = (0..choice.options.len()).map(|index| {
        let mut row = vec![names.letters[index].clone(), choices::option_name(choice, index)];
        row.extend(choice.measure.as_ref().map(|_| choice.worth_text(index).unwrap_or_default()));
        row.extend(choice.is_secret.then(|| choices::share(choice, index)));
        row
    });
    TextGrid::new(head, rows, [0, 1])
}
