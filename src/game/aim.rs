//! What a side wants of a fight: a chance such as `winner=red`, or a mean such as `most tons - 40*boats_sunk`.

use itertools::Itertools;

use super::{Condition, ExactOutcomes, Metric, TypedCondition};
use crate::dice::Measure;
use crate::input::{Error, Node, Result, number};
use crate::text::{fold, join, minus, shorten};

const USAGE: &str = "write a chance such as winner=red or damage>=48, a mean such as `most tons - 40*boats_sunk` or `least losses`, or `first`";

/// No weight is larger, so that every sum is finite.
const WEIGHT_LIMIT: f64 = 1e12;

#[derive(Clone, Debug)]
pub struct Aim {
    /// As it was typed.
    pub text: String,
    pub measure: Measure,
    /// A fight's figure is the sum of these.
    terms: Vec<Term>,
}

#[derive(Clone, Debug)]
struct Term {
    weight: f64,
    quantity: Quantity,
    wording: String,
}

#[derive(Clone, Debug)]
enum Quantity {
    /// The value of the metric with this index.
    Metric(usize),
    /// 1 if the fight meets all of these, and otherwise 0.
    Conditions(Vec<Condition>),
}

impl Aim {
    /// The aim of a side that always takes the first option.
    pub const FIRST: &str = "first";

    /// `None` for [`Self::FIRST`].
    pub fn read(typed: &Node, metrics: &[Metric]) -> Result<Option<Self>> {
        let text = typed.text().map_err(|error| error.hint(USAGE))?;
        Self::parse(text, metrics)
            .map_err(|error| typed.error(error.cause()).hint(error.advice().unwrap_or(USAGE)))
    }

    /// As [`Self::read`]. The caller gives an error its place.
    pub fn parse(typed: &str, metrics: &[Metric]) -> Result<Option<Self>> {
        let text = typed.trim().to_owned();
        let (first_word, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        let (terms, measure) = match fold(first_word).as_str() {
            Self::FIRST if rest.is_empty() => return Ok(None),
            word @ ("most" | "least") if !rest.trim_start().starts_with(['=', '<', '>']) => {
                let terms = sum(rest, metrics)?;
                let wording = format!("mean {}", sum_wording(&terms));
                (terms, Measure { wording, is_chance: false, is_less_better: word == "least" })
            }
            _ => {
                let term = conditions(&text, metrics)?;
                let measure =
                    Measure { wording: term.wording.clone(), is_chance: true, is_less_better: false };
                (vec![term], measure)
            }
        };
        Ok(Some(Self { text, measure, terms }))
    }

    /// One fight's figure. The aim's chance or mean is the mean of this.
    pub fn figure(&self, outcome: &[i64]) -> f64 {
        let amount = |term: &Term| match &term.quantity {
            Quantity::Metric(metric) => outcome[*metric] as f64,
            Quantity::Conditions(all) => all.iter().all(|one| one.is_met_by(outcome)).into(),
        };
        self.terms.iter().map(|term| term.weight * amount(term)).sum()
    }

    /// A fight that never ends fails a chance, and counts as the `worst` figure in a mean. It is `None` if that is needed
    /// and not given.
    pub fn exact_figure(&self, odds: &ExactOutcomes, worst: Option<f64>) -> Option<f64> {
        let mean: f64 = odds.outcomes.iter().map(|(outcome, chance)| chance * self.figure(outcome)).sum();
        if self.measure.is_chance {
            return Some((mean * (1.0 - odds.endless)).clamp(0.0, 1.0) + 0.0);
        }
        if odds.endless == 0.0 && !odds.outcomes.is_empty() {
            return Some(mean);
        }
        let endless = if odds.outcomes.is_empty() { 1.0 } else { odds.endless };
        Some(mean * (1.0 - endless) + worst? * endless)
    }

    /// One fight's figure, with its sign such that more is better.
    pub fn utility(&self, outcome: &[i64]) -> f64 {
        self.measure.gain(self.figure(outcome), 0.0)
    }
}

fn unreadable(text: &str) -> Error {
    Error::new(format!("`{}` cannot be read as an aim", shorten(text.trim()))).hint(USAGE)
}

/// Conditions that are joined by `and`.
fn conditions(text: &str, metrics: &[Metric]) -> Result<Term> {
    if !text.contains(['=', '<', '>', '≥', '≤']) {
        let is_number = |metric: &Metric| metric.is_number() && metric.name == fold(text);
        let error = unreadable(text);
        return Err(if metrics.iter().any(is_number) {
            error.hint(format!("write `most {text}` or `least {text}`"))
        } else {
            error
        });
    }
    let words = text.split_whitespace().collect_vec();
    if words.iter().any(|word| fold(word) == "or" || *word == "||") {
        return Err(Error::new("an aim's conditions cannot be joined by `or`")
            .hint("for several words of one metric, write winner=red,blue; otherwise give the script a metric for it"));
    }
    let condition = |words: &[&str]| TypedCondition::parse("", &words.join(" "), metrics)?.on_each_fight();
    let all: Vec<Condition> =
        words.split(|word| fold(word) == "and" || *word == "&&").map(condition).try_collect()?;
    let wording = format!("chance that {}", join(all.iter().map(|one| &one.as_fact), "and"));
    Ok(Term { weight: 1.0, quantity: Quantity::Conditions(all), wording })
}

/// Splits a text before each of these signs that stands outside brackets. The first part starts with no sign.
fn split_before<'a>(text: &'a str, signs: &[char]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (place, character) in text.char_indices() {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if depth == 0 && signs.contains(&character) {
            parts.push(&text[start..place]);
            start = place;
        }
    }
    parts.push(&text[start..]);
    parts
}

fn sum(text: &str, metrics: &[Metric]) -> Result<Vec<Term>> {
    let text = text.replace(['−', '–'], "-").replace('×', "*");
    let mut parts = split_before(text.trim(), &['+', '-']);
    if parts.len() > 1 && parts[0].is_empty() {
        parts.remove(0);
    }
    let term = |part: &str| {
        let term = product(part.trim_start_matches(['+', '-']), metrics)?.ok_or_else(|| unreadable(&text))?;
        Ok(if part.starts_with('-') { Term { weight: -term.weight, ..term } } else { term })
    };
    parts.into_iter().map(term).collect()
}

/// One metric or one condition in brackets, which numbers may multiply or divide.
fn product(text: &str, metrics: &[Metric]) -> Result<Option<Term>> {
    let (mut weight, mut found) = (1.0, None);
    for part in split_before(text, &['*', '/']) {
        let (is_divisor, factor) = (part.starts_with('/'), part.trim_start_matches(['*', '/']).trim());
        match number(factor) {
            Some(number) if is_divisor => weight /= number,
            Some(number) => weight *= number,
            None if is_divisor || found.is_some() || factor.is_empty() => return Ok(None),
            None => found = Some(quantity(factor, metrics)?),
        }
    }
    Ok(found.filter(|_| weight.abs() <= WEIGHT_LIMIT).map(|term| Term { weight, ..term }))
}

fn quantity(text: &str, metrics: &[Metric]) -> Result<Term> {
    if let Some(inside) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        return conditions(inside, metrics);
    }
    let names = || metrics.iter().map(|metric| metric.name.as_str());
    let Some(index) = names().position(|name| name == fold(text)) else {
        let error = Error::new(format!("there is no metric `{}`", shorten(text)));
        return Err(if text.starts_with(|first: char| first.is_ascii_digit()) {
            error.hint("put * between a number and its metric, as in 40*boats_sunk")
        } else {
            error.choices(text, names())
        });
    };
    let metric = &metrics[index];
    if !metric.is_number() && metric.words != ["no", "yes"] {
        let example = format!("{}={}", metric.name, metric.words[0]);
        return Err(Error::new(format!("`{}` is a word, and has no mean", metric.name))
            .hint(format!("aim at a chance, as in {example}, or count it in a sum, as in 10*({example})")));
    }
    Ok(Term { weight: 1.0, quantity: Quantity::Metric(index), wording: metric.prose.clone() })
}

fn sum_wording(terms: &[Term]) -> String {
    let mut wording = String::new();
    for term in terms {
        wording += match (wording.is_empty(), term.weight < 0.0) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        if term.weight.abs() != 1.0 {
            wording += &format!("{} × ", minus((term.weight.abs() * 1e6).round() / 1e6));
        }
        wording += &term.wording;
    }
    if terms.len() > 1 { format!("of {wording}") } else { wording }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::MetricRole;

    fn aim(typed: &str) -> Result<Option<Aim>> {
        let number = |name: &str| Metric::number(name, &name.replace('_', " "), name, MetricRole::Result);
        Aim::parse(
            typed,
            &[number("tons"), number("boats_sunk"), Metric::of_words("winner", &["red", "blue"])],
        )
    }

    #[test]
    fn an_aim_gives_each_fight_a_figure() {
        let cases = [
            ("most tons - 40*boats_sunk", -50.0, -50.0),
            ("Most  tons − boats_sunk × 40", -50.0, -50.0),
            ("least -tons/4 + 0.5*boats_sunk", -6.5, 6.5),
            ("most 10*(winner=blue) + (tons>=-3)", 11.0, 11.0),
            ("winner=blue", 1.0, 1.0),
            ("winner = red", 0.0, 0.0),
            ("tons>=30 and boats_sunk<2", 0.0, 0.0),
            ("tons>=30 and boats_sunk<=2", 1.0, 1.0),
        ];
        for (typed, figure, utility) in cases {
            let aim = aim(typed).unwrap().unwrap();
            assert_eq!((aim.figure(&[30, 2, 1]), aim.utility(&[30, 2, 1])), (figure, utility), "{typed}");
        }
        assert!(aim(" First ").unwrap().is_none());
    }

    #[test]
    fn an_aim_is_worded_for_a_reader() {
        let wording = |typed| aim(typed).unwrap().unwrap().measure.wording;
        assert_eq!(wording("most tons-40*boats_sunk"), "mean of tons − 40 × boats sunk");
        assert_eq!(
            [wording("least tons"), wording("winner=red")],
            ["mean tons", "chance that the winner is red"]
        );
    }

    #[test]
    fn an_aim_that_cannot_be_read_gets_a_hint() {
        let cases = [
            ("tons", "`most tons` or `least tons`"),
            ("most tonns", "did you mean `tons`"),
            ("most winner", "10*(winner=red)"),
            ("most tons - 40 boats_sunk", "put * between"),
            ("most tons * boats_sunk", "write a chance"),
            ("most tons / 0", "write a chance"),
            ("most tons +", "write a chance"),
            ("most", "write a chance"),
            ("", "write a chance"),
            ("winner=green", "red"),
        ];
        for (typed, hint) in cases {
            let error = aim(typed).unwrap_err();
            assert!(error.advice().unwrap().contains(hint), "{typed}: {error}");
        }
    }
}
