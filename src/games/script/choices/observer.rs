//! Names what a side can see at a choice: the parts of the fight, and the variables that still matter.

use std::sync::Arc;

use foldhash::HashMap;

use crate::game::card::{Fact, ListFacts, ORDINALS, Situation};
use crate::games::script::builtins::choices::Seat;
use crate::games::script::code::{Address, Code, NameKind, NamedRegister, Register, Source};
use crate::games::script::machine::Continuation;
use crate::games::script::runtime::display::shown;
use crate::games::script::runtime::{Shape, Store, Value, Word};
use crate::games::script::solve::Round;

/// Parts that lie deeper in a value are not shown, and no more facts than these.
const MOST_DEPTH: usize = 4;
const MOST_FACTS: usize = 120;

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
    /// The keys whose values may be stand-ins. A map that has one has no total.
    pub merged_keys: Vec<Word>,
}

/// A choice that is being made.
pub struct View<'a> {
    pub source: &'a Source,
    /// The code that said what is live.
    pub code: &'a Code,
    pub store: &'a Store,
    pub at: &'a Continuation,
    pub round: Round,
    pub round_name: &'static str,
}

impl Observer {
    pub fn situation(&mut self, view: &View, seat: &Seat) -> Situation {
        let &View { source, code, store, at, round, round_name } = view;
        let mut situation = Situation {
            question: source.choice_site(code.positions[at.address]).question.clone(),
            options: seat.options.iter().map(|option| option_name(option, store)).collect(),
            facts: Vec::with_capacity(8),
            lists: Vec::new(),
        };
        let mut live = smallvec::SmallVec::<[_; 8]>::new();
        code.for_each_live(&at.calls, at.address, |depth, register| {
            live.push(((depth, register), &at.values[live.len()]))
        });
        // Of two variables with one name, the innermost counts.
        live.sort_by_key(|&((depth, _), _)| std::cmp::Reverse(depth));
        let named = live.into_iter().filter_map(|((depth, register), value)| {
            let site = at.calls.get(depth).copied().unwrap_or(at.address);
            Some((site, code.names.get(&site)?.iter().rfind(|own| own.register == register)?, value))
        });
        // A list that only holds the options is nothing that a player sees on the table, unless it is of dice.
        let is_only_an_argument = |&(site, own, _): &(Address, &NamedRegister, _)| {
            site == at.address && own.kind == NameKind::Other && !code.is_live_after(site, own.register)
        };
        let named: smallvec::SmallVec<[_; 8]> = named.filter(|own| !is_only_an_argument(own)).collect();
        // The fight's parts keep their names, even those that no rule reads.
        let fights = named.iter().filter(|(_, own, _)| own.kind == NameKind::Fight);
        let fight_keys = fights.filter_map(|(.., fight)| fight.as_map()).flat_map(|(keys, _)| keys);
        for &(site, NamedRegister { register, name, kind }, value) in &named {
            let name = self.name(NO_NAME, Step::Variable(site, *register), *kind, |_| {
                let is_taken = fight_keys.clone().any(|&key| store.text(key) == name);
                if is_taken && *kind != NameKind::Fight { format!("current {name}") } else { name.clone() }
            });
            self.add(name, value, 0, store, &mut situation);
        }
        if round.number > 0 {
            let name = self.name(NO_NAME, Step::Length, NameKind::Other, |_| round_name.to_owned());
            self.add(name, &Value::Whole(round.number.into()), 0, store, &mut situation);
        }
        situation
    }

    fn name(&mut self, whole: usize, step: Step, kind: NameKind, word: impl FnOnce(&str) -> String) -> usize {
        *self.numbers.entry((whole, step)).or_insert_with(|| {
            let name = word(self.names.get(whole).map_or("", |(name, _)| name));
            self.names.push((Situation::fact_name(&name).into(), kind));
            self.names.len() - 1
        })
    }

    fn add(&mut self, name: usize, value: &Value, depth: usize, store: &Store, situation: &mut Situation) {
        let fact = match *value {
            Value::Whole(whole) => Fact::Number(whole as f64),
            Value::Fraction(fraction) => Fact::Number(fraction),
            Value::Above(most) => Fact::AtLeast(most as f64 + 1.0),
            Value::Flag(_) | Value::Word(_) => Fact::Word(option_name(value, store)),
            Value::Items(_) if depth < MOST_DEPTH && situation.facts.len() < MOST_FACTS => {
                return self.add_parts(name, value, depth + 1, store, situation);
            }
            _ => return,
        };
        let ((name, _), facts) = (&self.names[name], &mut situation.facts);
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
        situation: &mut Situation,
    ) {
        let Value::Items(items) = value else { return };
        let (kind, parts) = (self.names[whole].1, items.values());
        let has_merged_key =
            value.as_map().is_some_and(|(keys, _)| keys.iter().any(|key| self.merged_keys.contains(key)));
        let start = situation.facts.len();
        // It gives the number of facts so far.
        let mut add = |step: Step, part: &Value, word: &dyn Fn(&str) -> String| {
            let name = self.name(whole, step, NameKind::Other, word);
            self.add(name, part, depth, store, situation);
            situation.facts.len()
        };
        let is_of_numbers = parts.iter().all(|part| part.as_number().is_some());
        let total = Value::number(parts.iter().filter_map(Value::as_number).sum());
        match &items.shape {
            Shape::Range { .. } => {}
            Shape::Map(keys) => {
                if is_of_numbers && !has_merged_key && kind != NameKind::Fight && parts.len() > 1 {
                    add(Step::Total, &total, &|whole| {
                        store.labels.singular(&format!("total_{}", whole.replace(' ', "_")))
                    });
                }
                for (&key, part) in keys.words.iter().zip(parts) {
                    add(Step::Key(key), part, &|whole| {
                        format!("{} {}", if kind == NameKind::Fight { "" } else { whole }, store.text(key))
                    });
                }
            }
            Shape::List => {
                let mut items_end = start;
                for (index, (part, ordinal)) in parts.iter().zip(ORDINALS).enumerate() {
                    items_end = add(Step::Item(index), part, &|whole| match kind {
                        NameKind::Dice => format!("{ordinal} {} die", whole.trim_end_matches("dice")),
                        _ => format!("{ordinal} of {whole}"),
                    });
                }
                if is_of_numbers {
                    add(Step::Total, &total, &|whole| format!("total {whole}"));
                }
                let end = add(Step::Length, &Value::Whole(parts.len() as i64), &|whole| match kind {
                    NameKind::Dice => format!("number of {} dice", whole.trim_end_matches("dice")),
                    _ => format!("number of {whole}"),
                });
                let is_flat = !parts.iter().any(|part| matches!(part, Value::Items(_)));
                if is_flat && items_end - start == parts.len() {
                    let name = self.names[whole].0.clone();
                    situation.lists.push(ListFacts { name, facts: start..end, items: parts.len() });
                }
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
