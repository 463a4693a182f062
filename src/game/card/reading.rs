//! Reads a card's lines, as Sandtable writes them or as a player changes them.

use itertools::Itertools;

use super::wording::{BOUNDS, FIXED_ACTIONS, IF_ON_OFFER, RELATIONS, heading, plain_heading};
use super::{Action, Card, Relation, Rule, Section, Situation, Term, Test};
use crate::input::{Error, Node, Result, number};
use crate::text::{join, narrow, shorten};

const LINE_USAGE: &str = "write a line such as: retreat if tanks is 2 or less and defenders is more than attackers; otherwise fight on";
const ROLL_USAGE: &str = "give every face in order, as in: 1–2 assault, 3–6 flank on a d6";

/// The most faces on a die, and the most lines.
const LIMIT: u32 = 100;

/// Signs that may be typed in place of a card's own words. The longer ones come first.
const SIGNS: [(&str, &str); 14] = [
    (". Otherwise ", "; otherwise"),
    (". otherwise ", "; otherwise"),
    ("->", "→"),
    ("=>", "is at least"),
    ("=<", "is at most"),
    (">=", "is at least"),
    ("<=", "is at most"),
    ("!=", "is not"),
    ("==", "is"),
    ("≥", "is at least"),
    ("≤", "is at most"),
    (">", "is more than"),
    ("<", "is less than"),
    ("=", "is"),
];

/// Relations that are read, but never written.
const OTHER_RELATIONS: [(&str, Relation); 4] = [
    ("not more than", Relation::AtMost),
    ("no more than", Relation::AtMost),
    ("not less than", Relation::AtLeast),
    ("no less than", Relation::AtLeast),
];

/// A word, a sign, or a name in quotation marks.
#[derive(Clone)]
struct Token {
    text: String,
    is_quoted: bool,
}

impl Token {
    fn is(&self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }
}

fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let line = narrow(line);
    for (place, part) in line.trim().trim_end_matches('.').split(['"', '“', '”', '„']).enumerate() {
        if place % 2 == 1 {
            tokens.push(Token { text: part.to_owned(), is_quoted: true });
            continue;
        }
        let worded = SIGNS
            .iter()
            .fold(part.to_owned(), |part, (sign, words)| part.replace(sign, &format!(" {words} ")));
        let spaced = [';', ',', '×', '/', '÷', '+', '→']
            .iter()
            .fold(worded.replace('*', "×"), |part, &sign| part.replace(sign, &format!(" {sign} ")));
        tokens
            .extend(spaced.split_whitespace().map(|word| Token { text: word.to_owned(), is_quoted: false }));
    }
    respell(&mut tokens);
    tokens
}

/// Puts the card's own spelling in place of others that players type.
fn respell(tokens: &mut [Token]) {
    for place in 0..tokens.len() {
        let is_before = |words: &[&str]| tokens.get(place + 1).is_some_and(|next| next.is_any(words));
        let is_after_a_number = place > 0 && plain_number(&tokens[place - 1..place]).is_some();
        let own = match &tokens[place] {
            token if token.is("when") => "if",
            token if token.is("fewer") => "less",
            token if token.is("then") && place > 0 && tokens[place - 1].is_any(&["more", "less"]) => "than",
            token if token.is("x") && is_after_a_number => "×",
            token if token.is(",") && is_before(&["otherwise", "else", "then"]) => ";",
            _ => continue,
        };
        tokens[place].text = own.to_owned();
    }
}

fn text(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &token.text).join(" ")
}

fn after<'a>(tokens: &'a [Token], words: &str) -> Option<&'a [Token]> {
    words.split_whitespace().try_fold(tokens, |rest, word| {
        rest.split_first().filter(|(first, _)| first.is(word)).map(|(_, rest)| rest)
    })
}

fn before<'a>(tokens: &'a [Token], words: &str) -> Option<&'a [Token]> {
    let start = tokens.len().checked_sub(words.split_whitespace().count())?;
    after(&tokens[start..], words).map(|_| &tokens[..start])
}

fn unreadable(tokens: &[Token], what: &str) -> Error {
    match tokens {
        [] => Error::new(format!("{what} is missing from this line")),
        _ => Error::new(format!("`{}` cannot be read as {what}", shorten(&text(tokens)))),
    }
    .hint(LINE_USAGE)
}

impl Card {
    /// `questions` are all that the game can ask.
    pub fn read(lines: &[Node], questions: &[&str]) -> Result<Self> {
        if let Some(extra) = lines.get(LIMIT as usize) {
            return Err(extra.error(format!("this card is over the limit of {LIMIT} lines")));
        }
        let mut card = Self::default();
        for (number, line) in lines.iter().enumerate() {
            card.add_line(without_number(line.text()?), number, questions)
                .map_err(|error| at_line(line, error))?;
        }
        Ok(card)
    }

    fn add_line(&mut self, line: &str, number: usize, questions: &[&str]) -> Result<()> {
        let asked = questions.iter().filter_map(|&question| Some((question, after_heading(line, question)?)));
        let (question, rest) = match (asked.min_by_key(|(_, rest)| rest.len()), questions) {
            (Some((question, rest)), _) => (Some(question), rest),
            (None, _) if has_heading(line) => {
                return Err(no_such_question("asks no such question", questions));
            }
            (None, _) if !self.sections.is_empty() => (None, line),
            (None, &[only]) => (Some(only), line),
            (None, _) => {
                return Err(no_such_question(
                    "asks several questions, and the card does not say which this is for",
                    questions,
                ));
            }
        };
        self.sections
            .extend(question.map(|question| Section { question: question.to_owned(), rules: Vec::new() }));
        let section = self.sections.last_mut().expect("a question has been asked");
        for clause in tokens(rest).split(|token| token.is(";")).filter(|clause| !clause.is_empty()) {
            section.rules.push(rule(clause, number)?);
        }
        Ok(())
    }
}

/// Gives an error the place of a card's line.
pub fn at_line(line: &Node, error: Error) -> Error {
    line.error(format!(
        "in the card's line “{}”, {}",
        shorten(line.as_text().unwrap_or_default()),
        error.cause()
    ))
    .hint(error.advice().unwrap_or(LINE_USAGE))
}

/// A line that is copied from a printed card starts with its number.
fn without_number(line: &str) -> &str {
    match line.trim().split_once(". ") {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
        _ => line,
    }
}

fn after_heading<'a>(line: &'a str, question: &str) -> Option<&'a str> {
    let wanted = plain_heading(&heading(question));
    let mut ends = line.match_indices(['?', ':', '？', '：']).map(|(place, sign)| place + sign.len());
    ends.find(|&end| plain_heading(&line[..end]) == wanted).map(|end| &line[end..])
}

fn has_heading(line: &str) -> bool {
    tokens(line).iter().any(|token| !token.is_quoted && token.text.ends_with(['?', ':']))
}

fn no_such_question(fault: &str, questions: &[&str]) -> Error {
    let headings = join(questions.iter().map(|question| format!("“{}”", heading(question))), "or");
    Error::new(format!("the game {fault}")).hint(format!("start the line with {headings}"))
}

fn rule(clause: &[Token], line: usize) -> Result<Rule> {
    let clause = ["otherwise ,", "otherwise", "else", "then"]
        .iter()
        .find_map(|words| after(clause, words))
        .unwrap_or(clause);
    let clause = before(clause, IF_ON_OFFER).unwrap_or(clause);
    if clause.iter().any(|token| token.is("unless")) {
        return Err(Error::new("a rule cannot have `unless`").hint("use `if`, with the opposite test"));
    }
    if after(clause, "if").is_some() {
        let error = Error::new("a rule starts with its option, and not with `if`");
        return Err(error.hint(LINE_USAGE));
    }
    let (action_tokens, tests) = match clause.iter().position(|token| token.is("if")) {
        Some(place) => {
            (&clause[..place], clause[place + 1..].split(|token| token.is("and")).map(test).try_collect()?)
        }
        None => (clause, Vec::new()),
    };
    Ok(Rule { action: action(before(action_tokens, ",").unwrap_or(action_tokens))?, tests, line })
}

fn action(tokens: &[Token]) -> Result<Action> {
    if let Some((_, fixed)) =
        FIXED_ACTIONS.into_iter().find(|(words, _)| after(tokens, words).is_some_and(<[_]>::is_empty))
    {
        return Ok(fixed);
    }
    let (die, others) = tokens.split_last().ok_or_else(|| unreadable(tokens, "an option"))?;
    let sides = die.text.strip_prefix(['d', 'D']).and_then(|sides| sides.parse().ok());
    match (before(others, "on a"), sides) {
        (Some(faces), Some(sides)) => roll(faces, Some(sides)),
        _ if tokens.iter().any(|token| token.is(",")) => roll(tokens, None),
        _ => Ok(Action::Option(text(tokens))),
    }
}

fn roll(tokens: &[Token], sides: Option<u32>) -> Result<Action> {
    let (mut faces, mut last) = (Vec::new(), 0);
    for part in tokens.split(|token| token.is(",")) {
        let range = part.split_first().filter(|(_, option)| !option.is_empty()).and_then(|(range, _)| {
            let (low, high) =
                range.text.split_once(['-', '–', '—', '−']).unwrap_or((&range.text, &range.text));
            Some((low.parse::<u32>().ok()?, high.parse::<u32>().ok()?))
        });
        let (low, high) = range
            .filter(|&(low, high)| low == last + 1 && (low..=LIMIT).contains(&high))
            .ok_or_else(|| {
                unreadable(part, &format!("the faces from {} and their option", last + 1)).hint(ROLL_USAGE)
            })?;
        faces.push((text(after(&part[1..], "→").unwrap_or(&part[1..])), high + 1 - low));
        last = high;
    }
    match sides {
        Some(sides) if sides != last => {
            Err(Error::new(format!("the faces go up to {last}, on a d{sides}")).hint(ROLL_USAGE))
        }
        _ => Ok(Action::Roll(faces)),
    }
}

fn test(tokens: &[Token]) -> Result<Test> {
    let place = tokens
        .iter()
        .rposition(|token| token.is_any(&["is", "are"]))
        .ok_or_else(|| unreadable(tokens, "a test"))?;
    let (left, rest) = (sum(&tokens[..place])?, &tokens[place + 1..]);
    let bound = BOUNDS.iter().find_map(|&(words, relation)| Some((relation, before(rest, words)?)));
    let (relation, right) = bound
        .or_else(|| {
            OTHER_RELATIONS
                .iter()
                .chain(&RELATIONS)
                .find_map(|&(words, relation)| Some((relation, after(rest, words)?)))
        })
        .expect("the last relation has no words");
    if tokens[..place].iter().chain(right).any(|token| token.is("or")) {
        return Err(unreadable(tokens, "one test").hint("give each case a line of its own"));
    }
    let is_word = right.iter().all(|token| sign(token).is_none()) && plain_number(right).is_none();
    match (&left[..], relation) {
        ([Term { weight: 1.0, fact: Some(fact) }], Relation::Equal | Relation::NotEqual)
            if is_word && !right.is_empty() =>
        {
            Ok(Test::Word {
                fact: fact.clone(),
                word: text(right),
                is_negated: relation == Relation::NotEqual,
            })
        }
        _ => Ok(Test::Number { left, relation, right: sum(right)? }),
    }
}

fn sign(token: &Token) -> Option<f64> {
    if token.is("+") { Some(1.0) } else { token.is_any(&["-", "−", "–"]).then_some(-1.0) }
}

fn plain_number(tokens: &[Token]) -> Option<f64> {
    if let [Token { text, is_quoted: false }] = tokens {
        number(text).filter(|number| number.is_finite())
    } else {
        None
    }
}

fn sum(tokens: &[Token]) -> Result<Vec<Term>> {
    let tokens = after(tokens, "+").unwrap_or(tokens);
    let signs = std::iter::once(1.0).chain(tokens.iter().filter_map(sign));
    signs.zip(tokens.split(|token| sign(token).is_some())).map(|(sign, part)| term(sign, part)).collect()
}

fn term(sign: f64, tokens: &[Token]) -> Result<Term> {
    let mut term = Term { weight: sign, fact: None };
    let operators = std::iter::once(false)
        .chain(tokens.iter().filter(|token| token.is_any(&["×", "/", "÷"])).map(|token| !token.is("×")));
    for (is_divisor, factor) in operators.zip(tokens.split(|token| token.is_any(&["×", "/", "÷"]))) {
        match plain_number(factor) {
            Some(number) if !is_divisor => term.weight *= number,
            Some(number) if number != 0.0 => term.weight /= number,
            None if !is_divisor && term.fact.is_none() && !factor.is_empty() => {
                term.fact = Some(Situation::fact_name(&text(after(factor, "the").unwrap_or(factor))));
            }
            _ if tokens.is_empty() => return Err(unreadable(tokens, "a number or a name")),
            _ => {
                return Err(unreadable(tokens, "an amount")
                    .hint("for a ratio, write: attackers is at least 1.5 × defenders"));
            }
        }
    }
    Ok(term)
}
