//! Tells an assignment that gives a map a new key from one that misspells an old key.

use foldhash::HashSet;

use super::NewKey;
use super::generate::Source;
use crate::games::script::runtime::PortableValue;
use crate::games::script::syntax::tree::{Access, Expression, Function, Kind, Origin};

pub struct Vocabulary<'a> {
    source: &'a Source,
    /// Every word and key in the script, but for keys that are only ever assigned to.
    used: HashSet<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn of(source: &'a Source) -> Self {
        let mut used = HashSet::default();
        for function in source.tree.own_functions() {
            collect(&function.body, &mut used);
        }
        Self { source, used }
    }

    pub fn new_key(&self, target: &Expression, function: &Function) -> NewKey {
        let (Kind::Part(Access::Dot), Some(key), Some(variable)) =
            (&target.kind, target.key(), target.root_variable())
        else {
            return NewKey::Allowed;
        };
        let is_the_fight = function.name == "one_round" && function.parameters == 1 && variable == 0;
        let is_metric = self.source.metrics.iter().any(|metric| metric.name == key);
        let is_being_built = function.variables[variable].origin == Origin::NewMap
            && matches!(target.parts[0].kind, Kind::Variable(_));
        match (self.used.contains(key), is_being_built) {
            _ if is_the_fight => NewKey::Refused,
            _ if is_metric => NewKey::Allowed,
            (true, true) => NewKey::Allowed,
            (true, false) | (false, true) => NewKey::UnlessNear,
            (false, false) => NewKey::Refused,
        }
    }
}

fn collect<'a>(expression: &'a Expression, used: &mut HashSet<&'a str>) {
    match (&expression.kind, &expression.parts[..]) {
        (Kind::Literal(PortableValue::Text(word)), _) => _ = used.insert(word),
        (Kind::Literal(PortableValue::Map(entries)), _) => used.extend(entries.iter().map(|(key, _)| &**key)),
        (Kind::Assign(None), [target, value]) if matches!(target.kind, Kind::Part(Access::Dot)) => {
            collect(&target.parts[0], used);
            collect(value, used);
        }
        (_, parts) => parts.iter().for_each(|part| collect(part, used)),
    }
}
