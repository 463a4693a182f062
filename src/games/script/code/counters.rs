//! Finds the keys of the fight that the rules never read, or only compare with fixed numbers, such as a count of turns.
//!
//! A solve puts a stand-in in such a key, so that states which differ only there merge. This need only be a good guess:
//! whatever looks at values refuses a stand-in (see `Value::has_stand_in`), and the solve then starts again without them.

use foldhash::HashMap;

use super::generate::Source;
use crate::games::script::runtime::PortableValue;
use crate::games::script::runtime::operators::Operator;
use crate::games::script::syntax::tree::{Access, Expression, Function, Kind};

#[derive(Clone, Copy)]
pub enum Counter {
    Unread,
    /// It only goes up, and is compared with nothing above this.
    ComparedUpTo(i64),
}

#[derive(Default)]
struct Uses {
    is_read: bool,
    highest_compared: Option<i64>,
    may_go_down: bool,
}

#[derive(Default)]
pub struct Counters<'a> {
    /// What `one_round` calls the fight.
    fight: &'a str,
    uses: HashMap<&'a str, Uses>,
}

impl<'a> Counters<'a> {
    pub fn of(source: &'a Source) -> Self {
        let one_round = source.tree.function("one_round", 1).map(|function| &source.tree.functions[function]);
        let mut counters =
            Self { fight: one_round.map_or("", |own| &own.variables[0].name), uses: HashMap::default() };
        source.tree.own_functions().for_each(|function| counters.survey(&function.body, source));
        counters
    }

    fn survey(&mut self, expression: &'a Expression, source: &'a Source) {
        let dotted =
            |part: &'a Expression| part.key().filter(|_| matches!(part.kind, Kind::Part(Access::Dot)));
        let fixed = |part: &Expression| match &part.kind {
            Kind::Literal(PortableValue::Whole(number)) => Some(*number),
            Kind::Global(global) => {
                if let PortableValue::Whole(number) = source.globals[*global] {
                    Some(number)
                } else {
                    None
                }
            }
            _ => None,
        };
        match (&expression.kind, &expression.parts[..]) {
            _ if expression.is_only_for_the_log() => {}
            (_, [list, item])
                if expression.is_builtin("push")
                    && let Some(key) = dotted(list) =>
            {
                self.uses.entry(key).or_default();
                self.survey(&list.parts[0], source);
                self.survey(item, source);
            }
            // A word may be used as a key, and a metric's name is such a word.
            (Kind::Literal(PortableValue::Text(word)), _) => {
                self.uses.entry(word).or_default().is_read = true
            }
            (Kind::Assign(operator), [target, value]) if let Some(key) = dotted(target) => {
                let uses = self.uses.entry(key).or_default();
                uses.may_go_down |= *operator == Some(Operator::Subtract);
                uses.is_read |= !matches!(operator, None | Some(Operator::Add | Operator::Subtract));
                self.survey(&target.parts[0], source);
                self.survey(value, source);
            }
            (Kind::Binary(operator), [part, number] | [number, part])
                if operator.is_comparison()
                    && let (Some(key), Some(number)) = (dotted(part), fixed(number)) =>
            {
                let highest = &mut self.uses.entry(key).or_default().highest_compared;
                *highest = (*highest).max(Some(number));
                self.survey(&part.parts[0], source);
            }
            (_, parts) => parts.iter().for_each(|part| self.survey(part, source)),
        }
    }

    /// The keys that the rules count in, each with its kind.
    pub fn all(source: &'a Source) -> Vec<(&'a str, Counter)> {
        let (counters, mut all) = (Self::of(source), Vec::new());
        for function in source.tree.own_functions() {
            function.body.walk(&mut |line| {
                if let Some(target) = line.target()
                    && let Some((key, counter)) = target.key().zip(counters.at(target, function))
                    && (matches!(counter, Counter::Unread)
                        || matches!(line.kind, Kind::Assign(Some(Operator::Add))))
                    && all.iter().all(|&(other, _)| other != key)
                {
                    all.push((key, counter));
                }
                true
            });
        }
        all
    }

    /// What kind of counter an assignment in this function changes, if any.
    pub fn at(&self, target: &Expression, function: &Function) -> Option<Counter> {
        let is_in_the_fight = function.variables[target.root_variable()?].name == self.fight;
        match self.uses.get(target.key()?).filter(|uses| is_in_the_fight && !uses.is_read)? {
            Uses { highest_compared: None, .. } => Some(Counter::Unread),
            &Uses { highest_compared: Some(most), may_go_down: false, .. } => {
                Some(Counter::ComparedUpTo(most))
            }
            _ => None,
        }
    }
}
