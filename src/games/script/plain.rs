//! Lines that only reckon with whole numbers, such as `fight.tanks -= min(hits, 2)`, done without Rhai.
//!
//! A solve runs them for every fall of the dice, and Rhai takes five times as long over them. Working one
//! out changes nothing until it has succeeded. So whatever is odd about it (a fraction, a missing key, an
//! overflow) gives `None`, and leaves the line and its complaint to Rhai.

use rhai::{AST, ASTFlags, Array, Dynamic, Expr, FnCallExpr, ImmutableString, Map, Scope};

use super::guard::CONSTANTS;

pub type Rule = fn(i64, i64) -> Option<i64>;

pub fn rule(name: &str) -> Option<Rule> {
    Some(match name {
        "+" => i64::checked_add,
        "-" => i64::checked_sub,
        "*" => i64::checked_mul,
        "min" => |one, other| Some(one.min(other)),
        "max" => |one, other| Some(one.max(other)),
        _ => return None,
    })
}

pub fn is_the_authors(call: &FnCallExpr, ast: &AST) -> bool {
    ast.iter_fn_def().any(|function| function.name == call.name && function.params.len() == call.args.len())
}

enum Key {
    Name(ImmutableString),
    Number(usize),
}

/// A variable, or a part of one: `fight.armies[0].tanks`.
pub struct Place(ImmutableString, Vec<Key>);

impl Place {
    pub fn of(mut expr: &Expr) -> Option<Self> {
        let (Expr::Dot(pair, ..) | Expr::Index(pair, ..)) = expr else {
            return Some(Self(variable(expr)?, Vec::new()));
        };
        let mut place = Self(variable(&pair.lhs)?, Vec::new());
        // Rhai nests a chain to the right, and marks where it breaks off.
        while let Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _) = expr {
            expr = &pair.rhs;
            let key = match expr {
                Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => &rest.lhs,
                last => last,
            };
            place.1.push(match key {
                Expr::Property(names, _) => Key::Name(names.2.clone()),
                Expr::IntegerConstant(number, _) => Key::Number(usize::try_from(*number).ok()?),
                _ => return None,
            });
        }
        Some(place)
    }

    fn read(&self, scope: &Scope) -> Option<i64> {
        fn within(value: &Dynamic, keys: &[Key]) -> Option<i64> {
            match keys {
                [] => value.as_int().ok(),
                [Key::Name(name), rest @ ..] => within(value.read_lock::<Map>()?.get(name.as_str())?, rest),
                [Key::Number(number), rest @ ..] => within(value.read_lock::<Array>()?.get(*number)?, rest),
            }
        }
        match scope.get(&self.0) {
            Some(value) => within(value, &self.1),
            None => CONSTANTS.with(|constants| within(constants.get(self.0.as_str())?, &self.1)),
        }
    }

    pub fn change(&self, scope: &mut Scope, to: impl FnOnce(i64) -> Option<i64>) -> Option<()> {
        fn within(value: &mut Dynamic, keys: &[Key], to: impl FnOnce(i64) -> Option<i64>) -> Option<()> {
            match keys {
                _ if value.is_read_only() => None,
                [] => to(value.as_int().ok()?).map(|number| *value = number.into()),
                [Key::Name(name), rest @ ..] => {
                    within(value.write_lock::<Map>()?.get_mut(name.as_str())?, rest, to)
                }
                [Key::Number(number), rest @ ..] => {
                    within(value.write_lock::<Array>()?.get_mut(*number)?, rest, to)
                }
            }
        }
        within(scope.get_mut(&self.0)?, &self.1, to)
    }
}

pub fn variable(expr: &Expr) -> Option<ImmutableString> {
    if let Expr::Variable(names, ..) = expr { Some(names.1.clone()) } else { None }
}

pub enum Sum {
    Number(i64),
    Read(Place),
    Pair(Rule, Box<[Sum; 2]>),
}

impl Sum {
    pub fn of(expr: &Expr, ast: &AST) -> Option<Self> {
        match expr {
            Expr::IntegerConstant(number, _) => Some(Self::Number(*number)),
            Expr::FnCall(call, _) => Some(Self::Pair(rule(&call.name)?, Self::pair(call, ast)?.into())),
            _ => Place::of(expr).map(Self::Read),
        }
    }

    fn pair(call: &FnCallExpr, ast: &AST) -> Option<[Self; 2]> {
        match &call.args[..] {
            [one, other] if !is_the_authors(call, ast) => Some([Self::of(one, ast)?, Self::of(other, ast)?]),
            _ => None,
        }
    }

    pub fn value(&self, scope: &Scope) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Read(place) => place.read(scope),
            Self::Pair(rule, pair) => rule(pair[0].value(scope)?, pair[1].value(scope)?),
        }
    }
}

pub enum Test {
    Compare(fn(&i64, &i64) -> bool, [Sum; 2]),
    /// `||` is settled by the first that is true, and `&&` by the first that is false.
    SettledBy(bool, Vec<Test>),
}

impl Test {
    pub fn of(expr: &Expr, ast: &AST) -> Option<Self> {
        let all = |tests: &[Expr]| tests.iter().map(|test| Self::of(test, ast)).collect::<Option<_>>();
        match expr {
            Expr::Or(tests, _) => Some(Self::SettledBy(true, all(tests)?)),
            Expr::And(tests, _) => Some(Self::SettledBy(false, all(tests)?)),
            Expr::FnCall(call, _) => {
                let holds = match call.name.as_str() {
                    "==" => i64::eq,
                    "!=" => i64::ne,
                    "<" => i64::lt,
                    "<=" => i64::le,
                    ">" => i64::gt,
                    ">=" => i64::ge,
                    _ => return None,
                };
                Some(Self::Compare(holds, Sum::pair(call, ast)?))
            }
            _ => None,
        }
    }

    pub fn holds(&self, scope: &Scope) -> Option<bool> {
        match self {
            Self::Compare(holds, [one, other]) => Some(holds(&one.value(scope)?, &other.value(scope)?)),
            Self::SettledBy(answer, tests) => tests
                .iter()
                .map(|test| test.holds(scope))
                .find(|holds| *holds != Some(!answer))
                .unwrap_or(Some(!answer)),
        }
    }
}
