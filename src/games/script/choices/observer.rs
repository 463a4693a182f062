//! Names what a side can see at a choice: the parts of the fight, and the variables that still matter.

use std::sync::Arc;

use foldhash::HashMap;

use crate::game::card::{Fact, ORDINALS, Situation};
use crate::games::script::builtins::choices::Seat;
use crate::games::script::code::{Address, Code, NameKind, NamedRegister, Register, Source};
use crate::games::script::machine::Continuation;
use crate::games::script::runtime::display::shown;
use crate::games::script::runtime::{Shape, Store, Value, Word};
use crate::games::script::solve::Round;

/// Parts that lie deeper in a value are not shown, and no more facts than these.
const MOST_DEPTH: usize = 4;
const MOST_FACTS: usize = 120;

/// The fact that is the round's number.
pub const ROUND: &str = "round";

/// How a value is reached from the one that it is a part of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Variable(Address, Register),
    Key(Word),
    Item(usize),
    Total,
    Length,
}

/// The number of the name that has no parts before it.
const NO_NAME: usize = usize::MAX;

/// It remembers the names that it has made, so it serves one store.
#[derive(Default)]
pub struct Observer {
    numbers: HashMap<(usize, Step), usize>,
    names: Vec<(Arc<str>, NameKind)>,
}

/// A choice that is being made.
pub struct View<'a> {
    pub source: &'a Source,
    /// The code that said what is live.
    pub code: &'a Code,
    pub store: &'a Store,
    pub at: &'a Continuation,
    pub round: Round,
}

impl Observer {
    pub fn situation(&mut self, view: &View, seat: &Seat) -> Situation {
        let &View { source, code, store, at, round } = view;
        let mut facts = Vec::with_capacity(8);
        let mut live = smallvec::SmallVec::<[_; 8]>::new();
        code.for_each_live(&at.calls, at.address, |depth, register| {
            live.push(((depth, register), &at.values[live.len()]))
        });
        // Of two variables with one name, the innermost counts.
        live.sort_by_key(|&((depth, _), _)| std::cmp::Reverse(depth));
        for ((depth, register), value) in live {
            let site = at.calls.get(depth).copied().unwrap_or(at.address);
            let named =
                code.names.get(&site).and_then(|names| names.iter().rfind(|own| own.register == register));
            if let Some(NamedRegister { name, kind, .. }) = named {
                let name = self.name(NO_NAME, Step::Variable(site, register), *kind, |_| name.clone());
                self.add(name, value, 0, store, &mut facts);
            }
        }
        if round.number > 0 {
            let name = self.name(NO_NAME, Step::Length, NameKind::Other, |_| ROUND.to_owned());
            self.add(name, &Value::Whole(round.number.into()), 0, store, &mut facts);
        }
        Situation {
            question: source.choice_site(code.positions[at.address]).question.clone(),
            options: seat.options.iter().map(|option| option_name(option, store)).collect(),
            facts,
        }
    }

    fn name(&mut self, whole: usize, step: Step, kind: NameKind, word: impl FnOnce(&str) -> String) -> usize {
        *self.numbers.entry((whole, step)).or_insert_with(|| {
            let name = word(self.names.get(whole).map_or("", |(name, _)| name));
            self.names.push((Situation::fact_name(&name).into(), kind));
            self.names.len() - 1
        })
    }

    fn add(
        &mut self,
        name: usize,
        value: &Value,
        depth: usize,
        store: &Store,
        facts: &mut Vec<(Arc<str>, Fact)>,
    ) {
        let fact = match *value {
            Value::Whole(whole) => Fact::Number(whole as f64),
            Value::Fraction(fraction) => Fact::Number(fraction),
            Value::Above(most) => Fact::AtLeast(most as f64 + 1.0),
            Value::Flag(_) | Value::Word(_) => Fact::Word(option_name(value, store)),
            Value::Items(_) if depth < MOST_DEPTH && facts.len() < MOST_FACTS => {
                return self.add_parts(name, value, depth + 1, store, facts);
            }
            _ => return,
        };
        let (name, _) = &self.names[name];
        if facts.len() < MOST_FACTS && facts.iter().all(|(other, _)| other != name) {
            facts.push((name.clone(), fact));
        }
    }

    fn add_parts(
        &mut self,
        whole: usize,
        value: &Value,
        depth: usize,
        store: &Store,
        facts: &mut Vec<(Arc<str>, Fact)>,
    ) {
        let Value::Items(items) = value else { return };
        let (kind, parts) = (self.names[whole].1, items.values());
        let mut add = |step: Step, part: &Value, word: &dyn Fn(&str) -> String| {
            let name = self.name(whole, step, NameKind::Other, word);
            self.add(name, part, depth, store, facts);
        };
        let is_of_numbers = parts.iter().all(|part| part.as_number().is_some());
        let total = Value::number(parts.iter().filter_map(Value::as_number).sum());
        match &items.shape {
            Shape::Range { .. } => {}
            Shape::Map(keys) => {
                if is_of_numbers && kind != NameKind::Fight && parts.len() > 1 {
                    add(Step::Total, &total, &|whole| format!("total {whole}"));
                }
                for (&key, part) in keys.words.iter().zip(parts) {
                    add(Step::Key(key), part, &|whole| {
                        format!("{} {}", if kind == NameKind::Fight { "" } else { whole }, store.text(key))
                    });
                }
            }
            Shape::List => {
                for (index, (part, ordinal)) in parts.iter().zip(ORDINALS).enumerate() {
                    add(Step::Item(index), part, &|whole| match kind {
                        NameKind::Dice => format!("{ordinal} {} die", whole.trim_end_matches("dice")),
                        _ => format!("{ordinal} of {whole}"),
                    });
                }
                if is_of_numbers {
                    add(Step::Total, &total, &|whole| format!("total {whole}"));
                }
                add(Step::Length, &Value::Whole(parts.len() as i64), &|whole| match kind {
                    NameKind::Dice => format!("number of {} dice", whole.trim_end_matches("dice")),
                    _ => format!("number of {whole}"),
                });
            }
        }
    }
}

fn option_name(option: &Value, store: &Store) -> Arc<str> {
    match *option {
        Value::Word(word) => store.shared_text(word),
        Value::Flag(flag) => if flag { "yes" } else { "no" }.into(),
        _ => match shown(option, store) {
            name if name.is_empty() => "nothing".into(),
            name => name.into(),
        },
    }
}
