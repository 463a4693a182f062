//! The sides that a script puts its choices to, with their aims and their cards.

use itertools::Itertools;

use crate::game::card::{Card, Seen, at_line};
use crate::game::{Aim, Player};
use crate::games::script::builtins::declarations::LIMIT;
use crate::games::script::code::Source;
use crate::games::script::syntax::Position;
use crate::games::script::syntax::tree::{Expression, Kind};
use crate::input::{Error, Node, Result};
use crate::text::{fold, fold_name, nearest, shorten};

/// `declared` are the script's own aims. The others are the scenario's keys.
pub fn players(
    source: &Source,
    declared: &[(String, String)],
    aims: Option<&Node>,
    cards: Option<&Node>,
) -> Result<Vec<Player>> {
    refuse_choices_between_rounds(source)?;
    let seats = || source.choice_sites.iter().flat_map(|site| &site.sides);
    let named = seats().flatten().map(|side| &**side).unique().collect_vec();
    let is_any_worked_out = seats().any(Option::is_none);

    let mut players = Vec::new();
    for (side, goal) in declared {
        let placed = |error: Error| source.text.at(error, aim_position(source, side));
        let aimless = named.iter().copied().filter(|own| declared.iter().all(|(other, _)| other != own));
        if let Some(near) =
            nearest(side, aimless).filter(|_| !is_any_worked_out && !named.contains(&side.as_str()))
        {
            let error = Error::new(format!("no choice is put to `{}`", shorten(side)));
            return Err(placed(error.hint(format!("did you mean `{near}`?"))));
        }
        let unplaced = |error: Error| Error::new(error.cause()).hint(error.advice().unwrap_or_default());
        let aim = Aim::parse(goal, &source.metrics).map_err(unplaced).map_err(placed)?;
        players.push(Player { side: side.clone(), aim, card: None });
    }
    // A side that a rule works out may be any word of the script.
    let given = [aims, cards].into_iter().flatten().filter_map(|table| table.entries().ok()).flatten();
    let worked_out = given.filter(|_| is_any_worked_out).filter_map(|entry| word_called(source, entry.key()));
    for side in named.iter().copied().chain(worked_out) {
        if players.iter().all(|player| player.side != side) {
            players.push(Player { side: side.to_owned(), aim: None, card: None });
        }
    }
    let place = source.choice_sites.first().map_or(Position::START, |site| site.at);
    if let Some(twice) = players.iter().duplicates_by(|player| fold(&player.side)).next() {
        let error = Error::new(format!("the side `{}` is spelt in two ways", shorten(&twice.side)));
        return Err(source.text.at(error.hint("spell it alike in every `aim` and `choose`"), place));
    }
    if players.len() > LIMIT {
        return Err(source
            .text
            .at(Error::new(format!("there are more than the limit of {LIMIT} sides")), place));
    }
    players.retain(|_| !source.choice_sites.is_empty());
    Player::read_all(&mut players, aims, cards, &source.metrics)?;
    let reachable = source.choice_sites.iter().filter(|site| site.is_reachable);
    players.retain(|player| reachable.clone().any(|site| site.may_ask(&player.side)));
    Ok(players)
}

fn aim_position(source: &Source, side: &str) -> Position {
    let mut calls = Vec::new();
    for function in source.tree.own_functions() {
        function.body.walk(&mut |part| {
            calls.extend(part.is_builtin("aim").then_some(part));
            true
        });
    }
    let own = calls.iter().find(|call| call.parts[0].text() == Some(side));
    own.or(calls.first()).map_or(Position::START, |call| call.at)
}

fn word_called<'a>(source: &'a Source, typed: &str) -> Option<&'a str> {
    let mut found = None;
    for function in source.tree.own_functions() {
        function.body.walk(&mut |part| {
            found = found.or(part.text().filter(|word| fold(word) == fold(typed)));
            found.is_none()
        });
    }
    found
}

/// The machine refuses these too, but only once a fight has come to them.
fn refuse_choices_between_rounds(Source { tree, text, .. }: &Source) -> Result<()> {
    for part in ["is_over", "outcome"] {
        let mut reached = Vec::from_iter(tree.function(part, 1));
        let mut next = 0;
        while let Some(&function) = reached.get(next) {
            let mut choice: Option<&Expression> = None;
            tree.functions[function].body.walk(&mut |own| {
                match own.kind {
                    Kind::Call(callee) if !reached.contains(&callee) => reached.push(callee),
                    _ => choice = choice.or(own.chooses().then_some(own)),
                }
                true
            });
            if let Some(choice) = choice {
                let error = Error::new(format!("a choice cannot be made in `{part}`"));
                return Err(text.at(
                    error.hint("choose in `start` or `one_round`, and keep the result in the fight"),
                    choice.at,
                ));
            }
            next += 1;
        }
    }
    Ok(())
}

fn questions<'a>(player: &Player, source: &'a Source) -> Vec<&'a str> {
    let sites = source.choice_sites.iter().filter(|site| site.may_ask(&player.side));
    sites.map(|site| &*site.question).unique().collect()
}

pub fn card(player: &Player, source: &Source) -> Result<Option<Card>> {
    let Some(lines) = &player.card else { return Ok(None) };
    let card = Card::read(lines, &questions(player, source))?;
    refuse_constants(&card, lines, source)?;
    Ok(Some(card))
}

/// A card's names ignore letter case, so `GUARDS` would be taken for the fight's `guards`.
fn refuse_constants(card: &Card, lines: &[Node], source: &Source) -> Result<()> {
    let is_tested = |name: &str| card.facts().any(|fact| fold(fact) == fold(name));
    for (line, text) in lines.iter().filter_map(|line| Some((line, line.as_text()?))) {
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_a_constant = |word: &&str| {
            word.contains(char::is_uppercase) && source.tree.globals.iter().any(|own| own == word)
        };
        let constant = words.find(|word| is_a_constant(word) && is_tested(word));
        if let Some(name) = constant.filter(|_| text.contains(char::is_lowercase)) {
            let error = Error::new(format!("`{name}` is a constant of the script, which a card cannot test"));
            let hint = "write its value in its place, or write a part of the fight in small letters";
            return Err(at_line(line, error.hint(hint)));
        }
    }
    Ok(())
}

/// The card that another's lines are read as.
pub fn read_back(card: &Card, player: &Player, source: &Source) -> Result<Card> {
    Card::read(Node::from_json("card", "card", &card.lines().into()).items(), &questions(player, source))
}

/// What a card calls the round's number. The script's own names come first.
pub fn round_name(source: &Source) -> &'static str {
    const ROUND: &str = "round";
    let mut variables = source.tree.own_functions().flat_map(|function| &function.variables);
    let is_taken = word_called(source, ROUND).is_some() || variables.any(|own| fold(&own.name) == ROUND);
    if is_taken { "round number" } else { ROUND }
}

/// Refuses a card that names what the game does not have.
pub fn check_card(player: &Player, card: &Card, seen: &Seen, source: &Source) -> Result<()> {
    let spaced =
        |text: &str| format!("_{}_", fold_name(text).replace(|letter: char| !letter.is_alphanumeric(), "_"));
    let mut words = Vec::new();
    for function in source.tree.own_functions() {
        function.body.walk(&mut |part| {
            if let Kind::Literal(value) = &part.kind {
                value.for_each_text(&mut |text| words.push(spaced(text)));
            }
            true
        });
    }
    seen.check(card, player.card.as_deref().unwrap_or_default(), &|word| words.contains(&spaced(word)))
}
