//! Reads the app's field for a player's own dice, as whole throws of a table's dice.

use itertools::Itertools;

use crate::dice::{D6, D10, Die, Throw};
use crate::input::{Error, Node, Result, argument};
use crate::tables::TableDice;

/// `entries` are the parts of the field between its commas. Spaces in one separate its dice or its throws.
pub fn throws(entries: &[String], dice: TableDice) -> Result<Vec<Node>> {
    let mut throws = Vec::new();
    for entry in entries {
        let with_tight_sums = entry.split('+').map(str::trim).join("+");
        let words = with_tight_sums.split_whitespace().collect_vec();
        if words.is_empty() {
            // An empty throw is rolled for the player.
            throws.push(String::new());
            continue;
        }
        match dice {
            TableDice::D10 => throws.extend(results(&words, Throw { count: 1, die: D10 })?),
            TableDice::Total { count, sides } => {
                throws.extend(results(&words, Throw { count, die: Die { sides, lowest: 1 } })?)
            }
            TableDice::D66 if are_faces(&words, Throw { count: 2, die: D6 }) => {
                throws.extend(words.chunks(2).map(<[&str]>::concat))
            }
            TableDice::D66 | TableDice::D100 => throws.extend(words.into_iter().map(str::to_owned)),
        }
    }
    Ok(throws.iter().map(|throw| argument("dice", "die", throw)).collect())
}

/// Whether the words are single dice. They are if there are several, and none can only be a whole throw.
fn are_faces(words: &[&str], throw: Throw) -> bool {
    words.len() > 1 && words.iter().all(|word| throw.could_be_a_face(word))
}

fn results(words: &[&str], throw: Throw) -> Result<Vec<String>> {
    let words_per_throw = if are_faces(words, throw) { throw.real_dice() } else { 1 };
    if !words.len().is_multiple_of(words_per_throw) {
        let cause = format!("{} dice do not make whole throws of {throw}", words.len());
        return Err(Error::new(cause).hint("give every die, or put commas between totals"));
    }
    let read = |words: &[&str]| {
        let typed = words.join(" ");
        let refusal = || argument("dice", "die", &typed).refusal().hint(throw.usage());
        throw.read(&typed).map(|result| result.to_string()).ok_or_else(refusal)
    };
    words.chunks(words_per_throw).map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(dice: &str, field: &str) -> Option<String> {
        let entries = field.split(',').map(str::to_owned).collect_vec();
        let throws = throws(&entries, TableDice::parse(dice).unwrap()).ok()?;
        Some(throws.iter().map(|throw| throw.as_text().unwrap()).join("|"))
    }

    #[test]
    fn the_dice_of_one_throw_are_read_together() {
        for (dice, field, expected) in [
            ("2d6", "3 4", "7"),
            ("2d6", "3 + 4", "7"),
            ("2d6", "3 4 5 6", "7|11"),
            ("2d6", "3 4, 9", "7|9"),
            ("2d6", "3+4 5+6", "7|11"),
            ("2d6", "9 4", "9|4"),
            ("2d6", ",4", "|4"),
            ("3d6", "1 2 3", "6"),
            ("2d10", "0 5", "15"),
            ("d66", "3 4", "34"),
            ("d66", "34 56", "34|56"),
            ("d10", "10 4", "0|4"),
            ("d6", "3 4", "3|4"),
        ] {
            assert_eq!(read(dice, field).as_deref(), Some(expected), "{field} on {dice}");
        }
    }

    #[test]
    fn dice_that_make_no_whole_throw_are_refused() {
        for (dice, field) in [("2d6", "3 4 5"), ("3d6", "3 4"), ("2d6", "7+1"), ("d6", "7")] {
            assert_eq!(read(dice, field), None, "{field} on {dice}");
        }
    }
}
