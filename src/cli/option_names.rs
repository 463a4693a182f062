//! How a player names an option of a choice: by its name, the start of that, or its letter.

use itertools::Itertools;

use crate::dice::Choice;
use crate::text::{fold, fold_characters, is_unprintable};

/// The letters that an option may have. The one that quits is left out.
const ALPHABET: &[u8] = b"abcdefghijklmnoprstuvwxyz";

pub struct OptionNames {
    names: Vec<String>,
    /// The names, in the form in which they are compared.
    folded: Vec<String>,
    /// One for each option. None is the start of another option's name, so an answer has only one reading.
    pub letters: Vec<String>,
}

fn folded(text: &str) -> String {
    fold(&fold_characters(text).replace('−', "-"))
}

/// The letters in turn, and after them pairs of letters, and so on.
fn nth_letters(index: usize) -> String {
    let last = char::from(ALPHABET[index % ALPHABET.len()]);
    match index / ALPHABET.len() {
        0 => last.to_string(),
        earlier => format!("{}{last}", nth_letters(earlier - 1)),
    }
}

impl OptionNames {
    pub fn of(choice: &Choice) -> Self {
        Self::new(choice.options.iter().map(|option| option.name.clone()).collect())
    }

    fn new(names: Vec<String>) -> Self {
        let folded = names.iter().map(|name| folded(name)).collect_vec();
        let starting_with = |start: &str| folded.iter().filter(|name| name.starts_with(start)).count();
        let mut unused = (0..).map(nth_letters).filter(|letters| starting_with(letters) == 0);
        let own_initial = |name: &String| {
            let initial = name.bytes().next().filter(|initial| ALPHABET.contains(initial))?;
            Some(char::from(initial).to_string()).filter(|initial| starting_with(initial) == 1)
        };
        let letters = folded.iter().filter_map(|name| own_initial(name).or_else(|| unused.next())).collect();
        Self { names, folded, letters }
    }

    /// The index of the option that the answer names, if it names just one.
    pub fn read(&self, answer: &str) -> Option<usize> {
        let typed = folded(answer);
        let as_written = self.names.iter().position(|name| name == answer.trim());
        as_written
            .or_else(|| self.letters.iter().position(|letter| *letter == typed))
            .or_else(|| self.folded.iter().positions(|name| *name == typed).exactly_one().ok())
            .or_else(|| self.folded.iter().positions(|name| is_start_of(&typed, name)).exactly_one().ok())
    }

    /// What names this option in a list with commas: its name, or its letter if the name would not do.
    pub fn in_list(&self, option: usize) -> &str {
        let name = &self.names[option];
        let is_plain =
            !name.is_empty() && !name.contains(|character| character == ',' || is_unprintable(character));
        if is_plain && self.read(name) == Some(option) { name } else { &self.letters[option] }
    }
}

/// A start may not end inside a number, so that 1 is never taken for 10 or 1.5.
fn is_start_of(typed: &str, name: &str) -> bool {
    let is_in_number = |character: char| character.is_ascii_digit() || character == '.';
    name.strip_prefix(typed)
        .is_some_and(|rest| !(typed.ends_with(is_in_number) && rest.starts_with(is_in_number)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(names: &[&str]) -> OptionNames {
        OptionNames::new(names.iter().map(|&name| name.to_owned()).collect())
    }

    #[test]
    fn no_letter_is_the_start_of_another_options_name_or_quits() {
        let options = names(&["fight on", "Flank", "assault", "quit"]);
        assert_eq!(options.letters, ["b", "c", "a", "d"]);
        let read = ["A", "b", "FIGHT-ON", "fl", "f", "quit", "z"].map(|answer| options.read(answer));
        assert_eq!(read, [Some(2), Some(0), Some(0), Some(1), None, Some(3), None]);
    }

    #[test]
    fn a_number_is_an_options_name_and_never_its_place_or_its_start() {
        let options = names(&["2", "1", "30", "−4", "5 dice"]);
        let read = ["1", "2", "a", "3", "-4", "4", "5"].map(|answer| options.read(answer));
        assert_eq!(read, [Some(1), Some(0), Some(0), None, Some(3), None, Some(4)]);
    }

    #[test]
    fn every_option_can_be_named_in_a_list() {
        let odd = ["[1, 2]", "", "x", "x", "X", " a", "b\n"].map(str::to_owned);
        let options =
            OptionNames::new(odd.into_iter().chain((0..700).map(|count| format!("{count},"))).collect());
        for option in 0..options.names.len() {
            let named = options.in_list(option);
            assert!(!named.is_empty() && !named.contains(','), "{named}");
            assert_eq!(options.read(named), Some(option), "{named}");
        }
    }
}
