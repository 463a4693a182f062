//! The quantities that a card's tests may use: each fact, and the sums, differences and ratios of two.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Example, Fact, Relation, Term, Test};

/// The bin of an example that lacks a fact.
pub const MISSING: u8 = u8::MAX;

const MOST_BINS: usize = 200;

/// The most words of one fact that are tested for, and the most facts that are.
const MOST_WORDS: usize = 12;
const MOST_FACTS: usize = 200;

/// The ratios that a player can work out in their head.
const RATIOS: [f64; 27] = [
    0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 1.0, 1.1, 1.2, 1.25, 1.3, 1.4, 1.5, 1.6, 1.75,
    2.0, 2.5, 3.0, 4.0, 5.0, 7.0, 10.0,
];

/// A fact that is a number, in every example.
pub struct NumberFact {
    pub name: Arc<str>,
    /// NaN where it is missing.
    pub values: Vec<f64>,
    /// Whether some values stand for all higher ones too. It cannot then go into a sum.
    pub is_capped: bool,
}

impl NumberFact {
    pub fn is_a_die(&self) -> bool {
        self.name.ends_with(" die")
    }
}

enum Quantity {
    IsWord {
        fact: Arc<str>,
        word: Arc<str>,
        other_word: Option<Arc<str>>,
    },
    Number(Arc<str>),
    Sum([Arc<str>; 2]),
    Difference([Arc<str>; 2]),
    Ratio([Arc<str>; 2]),
    /// A test of an earlier card. It has no bounds, so it can be kept but not taken up anew.
    Test(Test),
}

/// A quantity, with its values sorted into bins in rising order.
pub struct Feature {
    quantity: Quantity,
    /// Of each example.
    pub bins: Vec<u8>,
    /// The lowest and the highest value in each bin.
    pub bounds: Vec<(f64, f64)>,
}

/// The facts that are numbers and that vary, without any that repeats an earlier one.
pub fn number_facts(examples: &[&Example]) -> Vec<NumberFact> {
    let mut facts: IndexMap<&Arc<str>, NumberFact> = IndexMap::new();
    for (place, example) in examples.iter().enumerate() {
        for (name, fact) in &example.situation.facts {
            if let Some(number) =
                fact.number().filter(|_| facts.len() < MOST_FACTS || facts.contains_key(name))
            {
                let missing = || NumberFact {
                    name: name.clone(),
                    values: vec![f64::NAN; examples.len()],
                    is_capped: false,
                };
                let own = facts.entry(name).or_insert_with(missing);
                own.values[place] = number;
                own.is_capped |= matches!(fact, Fact::AtLeast(_));
            }
        }
    }
    let bits = |fact: &NumberFact| fact.values.iter().map(|value| value.to_bits()).collect_vec();
    facts.into_values().filter(|fact| !bits(fact).iter().all_equal()).unique_by(bits).collect()
}

pub fn word_features(examples: &[&Example]) -> Vec<Feature> {
    let mut words: IndexMap<&Arc<str>, Vec<&Arc<str>>> = IndexMap::new();
    for (name, fact) in examples.iter().flat_map(|example| &example.situation.facts) {
        if let Fact::Word(word) = fact
            && let known = words.entry(name).or_default()
            && known.len() < MOST_WORDS
            && !known.contains(&word)
        {
            known.push(word);
        }
    }
    let mut features = Vec::new();
    for (name, known) in words.into_iter().filter(|(_, known)| known.len() > 1).take(MOST_FACTS) {
        // Of two words, the one test serves for both.
        let (tested, other_word) =
            if let [one, other] = known[..] { (vec![one], Some(other.clone())) } else { (known, None) };
        for word in tested {
            let bin = |example: &&Example| {
                example
                    .situation
                    .fact(name)
                    .map_or(MISSING, |fact| u8::from(*fact == Fact::Word(word.clone())))
            };
            let quantity =
                Quantity::IsWord { fact: name.clone(), word: word.clone(), other_word: other_word.clone() };
            features.push(Feature {
                quantity,
                bins: examples.iter().map(bin).collect(),
                bounds: vec![(0.0, 0.0), (1.0, 1.0)],
            });
        }
    }
    features
}

impl Feature {
    pub fn of_fact(fact: &NumberFact) -> Self {
        Self::binned(Quantity::Number(fact.name.clone()), &fact.values)
    }

    pub fn of_test(test: &Test, examples: &[&Example]) -> Self {
        let bins = examples.iter().map(|example| test.holds(&example.situation).into()).collect();
        Self { quantity: Quantity::Test(test.clone()), bins, bounds: Vec::new() }
    }

    pub fn of_pair(one: &NumberFact, other: &NumberFact) -> Vec<Self> {
        let names = || [one.name.clone(), other.name.clone()];
        let pairs = || one.values.iter().zip(&other.values);
        let mut features = vec![
            Self::binned(
                Quantity::Difference(names()),
                &pairs().map(|(one, other)| one - other).collect_vec(),
            ),
            Self::binned(Quantity::Sum(names()), &pairs().map(|(one, other)| one + other).collect_vec()),
        ];
        if !pairs().any(|(&one, &other)| one < 0.0 || other < 0.0) {
            let bin = |(&one, &other): (&f64, &f64)| match (one + other).is_nan() {
                true => MISSING,
                false => RATIOS.partition_point(|ratio| Relation::AtLeast.holds(one, ratio * other)) as u8,
            };
            let bounds = [0.0].into_iter().chain(RATIOS).map(|ratio| (ratio, ratio)).collect();
            features.push(Self {
                quantity: Quantity::Ratio(names()),
                bins: pairs().map(bin).collect(),
                bounds,
            });
        }
        features
    }

    fn binned(quantity: Quantity, values: &[f64]) -> Self {
        let mut distinct = values.iter().copied().filter(|value| !value.is_nan()).collect_vec();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let chunks = distinct.chunks(distinct.len().div_ceil(MOST_BINS).max(1));
        let bounds = chunks.map(|chunk| (chunk[0], chunk[chunk.len() - 1])).collect_vec();
        let bin = |value: &f64| {
            if value.is_nan() {
                MISSING
            } else {
                bounds.partition_point(|(_, highest)| highest < value) as u8
            }
        };
        Self { quantity, bins: values.iter().map(bin).collect(), bounds }
    }

    /// How much harder it is to work out than a plain fact, from 0 up.
    pub fn difficulty(&self) -> f64 {
        match self.quantity {
            Quantity::IsWord { .. } | Quantity::Number(_) | Quantity::Test(_) => 0.0,
            Quantity::Sum(_) | Quantity::Difference(_) => 1.0,
            Quantity::Ratio(_) => 2.0,
        }
    }

    /// The test for this bin or a higher one, or else for a lower one.
    pub fn test(&self, bin: u8, is_above: bool) -> Test {
        let bounds = |bin: u8| self.bounds.get(usize::from(bin)).copied().unwrap_or_default();
        let ((_, below), (above, _)) = (bounds(bin - 1), bounds(bin));
        let (relation, limit) = match is_above {
            true => (Relation::AtLeast, shortest_decimal(above, below, f64::floor)),
            false
                if bin == 1
                    && bounds(0) == (0.0, 0.0)
                    && !matches!(self.quantity, Quantity::Difference(_)) =>
            {
                (Relation::Equal, 0.0)
            }
            false => (Relation::AtMost, shortest_decimal(below, above, f64::ceil)),
        };
        let fact = |weight: f64, name: &Arc<str>| Term { weight, fact: Some(name.to_string()) };
        let number = |weight: f64| Term { weight, fact: None };
        let (left, relation, right) = match &self.quantity {
            Quantity::IsWord { fact, word, other_word } => {
                let (word, is_negated) = other_word
                    .as_ref()
                    .filter(|_| !is_above)
                    .map_or((word, !is_above), |other| (other, false));
                return Test::Word { fact: fact.to_string(), word: word.to_string(), is_negated };
            }
            Quantity::Test(test) => return test.clone(),
            Quantity::Number(name) => (vec![fact(1.0, name)], relation, vec![number(limit)]),
            Quantity::Sum([one, other]) => {
                (vec![fact(1.0, one), fact(1.0, other)], relation, vec![number(limit)])
            }
            Quantity::Ratio([one, other]) => {
                let relation = if is_above { Relation::AtLeast } else { Relation::LessThan };
                (vec![fact(1.0, one)], relation, vec![fact(above, other)])
            }
            Quantity::Difference([one, other]) => match (below, above, is_above) {
                (0.0, 1.0, true) => (vec![fact(1.0, one)], Relation::MoreThan, vec![fact(1.0, other)]),
                (-1.0, 0.0, false) => (vec![fact(1.0, one)], Relation::LessThan, vec![fact(1.0, other)]),
                _ if limit == 0.0 => (vec![fact(1.0, one)], relation, vec![fact(1.0, other)]),
                _ if limit > 0.0 => (vec![fact(1.0, one)], relation, vec![fact(1.0, other), number(limit)]),
                _ => {
                    let mirrored = if is_above { Relation::AtMost } else { Relation::AtLeast };
                    (vec![fact(1.0, other)], mirrored, vec![fact(1.0, one), number(-limit)])
                }
            },
        };
        Test::Number { left, relation, right }
    }
}

/// A value, rounded towards its neighbour to as few decimals as still tell it from that.
fn shortest_decimal(value: f64, neighbour: f64, round: fn(f64) -> f64) -> f64 {
    let rounded = (0..12).map(|decimals| 10_f64.powi(decimals)).map(|scale| round(value * scale) / scale);
    rounded.into_iter().find(|rounded| (rounded - value).abs() < (neighbour - value).abs()).unwrap_or(value)
        + 0.0
}
