//! Arithmetic on dice: its value in one roll, and its exact odds.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::fraction::Fraction;
use super::term::Term;
use crate::dice::pool::{LEAST_CHANCE, MOST_RESULTS, PoolOdds};
use crate::input::Result;

/// What combining two values costs, in a pool's operations.
const COST_OF_A_PAIR: u64 = 5;

pub enum Expression {
    Number(Fraction),
    Dice(Term),
    Unary(Function, Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Brackets,
    Negate,
    Floor,
    Ceil,
    Round,
    Abs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Compare(Comparison),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Function {
    pub const NAMED: [(&str, Self); 4] =
        [("floor", Self::Floor), ("ceil", Self::Ceil), ("round", Self::Round), ("abs", Self::Abs)];

    pub fn rounds(self) -> bool {
        matches!(self, Self::Floor | Self::Ceil | Self::Round)
    }

    fn apply(self, value: Fraction) -> Fraction {
        match self {
            Self::Negate => value.negated(),
            Self::Floor => Fraction::whole(value.floor()),
            Self::Ceil => Fraction::whole(-value.negated().floor()),
            Self::Round => Fraction::whole(value.round()),
            Self::Abs if value.floor() < 0 => value.negated(),
            Self::Abs | Self::Brackets => value,
        }
    }
}

impl Operator {
    fn apply(self, left: Fraction, right: Fraction) -> Result<Fraction> {
        let ((a, b), (c, d)) = (left.parts(), right.parts());
        match self {
            Self::Add => Fraction::new(a * d + c * b, b * d),
            Self::Subtract => Fraction::new(a * d - c * b, b * d),
            Self::Multiply => Fraction::new(a * c, b * d),
            Self::Divide => Fraction::new(a * d, b * c),
            Self::Compare(comparison) => {
                let order = left.compare(right);
                let holds = match comparison {
                    Comparison::Less => order.is_lt(),
                    Comparison::AtMost => order.is_le(),
                    Comparison::Equal => order.is_eq(),
                    Comparison::AtLeast => order.is_ge(),
                    Comparison::Greater => order.is_gt(),
                };
                Ok(Fraction::whole(holds.into()))
            }
        }
    }

    fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "−",
            Self::Multiply => "×",
            Self::Divide => "/",
            Self::Compare(Comparison::Less) => "<",
            Self::Compare(Comparison::AtMost) => "≤",
            Self::Compare(Comparison::Equal) => "=",
            Self::Compare(Comparison::AtLeast) => "≥",
            Self::Compare(Comparison::Greater) => ">",
        }
    }
}

impl Expression {
    pub fn is_comparison(&self) -> bool {
        matches!(self, Self::Binary(_, Operator::Compare(_), _))
    }

    /// About how many dice it rolls.
    pub fn mean_rolls(&self) -> u64 {
        match self {
            Self::Number(_) => 0,
            Self::Dice(term) => term.pool.mean_rolls(),
            Self::Unary(_, inner) => inner.mean_rolls(),
            Self::Binary(left, _, right) => left.mean_rolls() + right.mean_rolls(),
        }
    }

    /// Its value, given the result of each of its dice terms from left to right.
    pub fn value(&self, throw: &mut dyn FnMut(&Term) -> Result<i64>) -> Result<Fraction> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Dice(term) => Fraction::new(throw(term)?.into(), 1),
            Self::Unary(function, inner) => Ok(function.apply(inner.value(throw)?)),
            Self::Binary(left, operator, right) => operator.apply(left.value(throw)?, right.value(throw)?),
        }
    }

    /// Its text, given that of each of its dice terms from left to right.
    pub fn write(&self, word: &mut dyn FnMut(&Term) -> String) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(term) => word(term),
            Self::Unary(Function::Negate, inner) => format!("−{}", inner.write(word)),
            Self::Unary(function, inner) => {
                let name =
                    Function::NAMED.iter().find(|named| named.1 == *function).map_or("", |named| named.0);
                format!("{name}({})", inner.write(word))
            }
            Self::Binary(left, operator, right) => {
                format!("{} {} {}", left.write(word), operator.sign(), right.write(word))
            }
        }
    }

    /// The odds of an expression whose values are whole, or `None` if they take too much work.
    pub fn odds(&self, most_operations: u64) -> Result<Option<PoolOdds>> {
        let mut solver = Solver { operations_left: most_operations, is_truncated: false };
        let Some(mut chances) = solver.chances(self)? else { return Ok(None) };
        chances.sort_unstable_by(|one, _, other, _| one.compare(*other));
        Ok(Some(PoolOdds {
            results: chances.into_iter().map(|(value, chance)| (vec![value.floor()], chance)).collect(),
            is_truncated: solver.is_truncated,
            operations: most_operations - solver.operations_left,
        }))
    }
}

type ChanceByValue = IndexMap<Fraction, f64, RandomState>;

struct Solver {
    operations_left: u64,
    is_truncated: bool,
}

impl Solver {
    /// No die appears twice, so the two sides of an operator are independent.
    fn chances(&mut self, expression: &Expression) -> Result<Option<ChanceByValue>> {
        let mut chances = ChanceByValue::default();
        match expression {
            Expression::Number(number) => chances.extend([(*number, 1.0)]),
            Expression::Dice(term) => {
                let Some(odds) = term.pool.odds(&term.reading, self.operations_left)? else {
                    return Ok(None);
                };
                self.operations_left -= odds.operations;
                self.is_truncated |= odds.is_truncated;
                chances.extend(
                    odds.results.iter().map(|(result, chance)| (Fraction::whole(result[0]), *chance)),
                );
            }
            Expression::Unary(function, inner) => {
                let Some(inner) = self.chances(inner)? else { return Ok(None) };
                for (value, chance) in inner {
                    *chances.entry(function.apply(value)).or_default() += chance;
                }
            }
            Expression::Binary(left, operator, right) => {
                let Some(left) = self.chances(left)? else { return Ok(None) };
                let Some(right) = self.chances(right)? else { return Ok(None) };
                let cost = COST_OF_A_PAIR * left.len() as u64 * right.len() as u64;
                let Some(operations_left) = self.operations_left.checked_sub(cost) else { return Ok(None) };
                self.operations_left = operations_left;
                for (&one, chance) in &left {
                    for (&other, share) in &right {
                        *chances.entry(operator.apply(one, other)?).or_default() +=
                            LEAST_CHANCE.max(chance * share);
                    }
                    if chances.len() > MOST_RESULTS {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(chances))
    }
}
