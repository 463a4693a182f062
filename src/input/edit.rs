//! Changes a tree: one value by its dotted path, or many by laying another tree over it.

use indexmap::IndexMap;

use super::node::Value;
use super::{Node, Result, number};
use crate::text::{fold, shorten};

/// A table's keys as indices into a list of this length, if all of them are.
fn item_indices(table: &IndexMap<String, Node>, length: usize) -> Option<Vec<usize>> {
    table.keys().map(|key| key.parse().ok().filter(|&index| index < length)).collect()
}

impl Node {
    /// Lays `over` on this node. Tables merge key by key, and a table of item numbers changes those
    /// items of a list. Anything else is replaced.
    pub fn overlay(&mut self, over: &Node) {
        if let (Value::List(items), Value::Table(changes)) = (&mut self.value, &over.value)
            && let Some(indices) = item_indices(changes, items.len())
        {
            for (index, change) in indices.into_iter().zip(changes.values()) {
                items[index].overlay(change);
            }
            return;
        }
        let (Value::Table(table), Value::Table(changes)) = (&mut self.value, &over.value) else {
            *self = over.clone();
            return;
        };
        for (key, change) in changes {
            table
                .entry(key.clone())
                .and_modify(|entry| entry.overlay(change))
                .or_insert_with(|| change.clone());
        }
        // The user can change only their own file, so errors about the table point there.
        self.place = over.place.clone();
        self.key_place = over.key_place.clone();
    }

    /// A copy of this node with `over` laid on it.
    pub fn overlaid(&self, over: &Node) -> Node {
        let mut copy = self.clone();
        copy.overlay(over);
        copy
    }

    /// A copy of this table in which the entries of another replace its own, each as a whole.
    pub fn with_entries(&self, over: &Node) -> Node {
        let mut copy = self.clone();
        if let (Value::Table(table), Value::Table(changes)) = (&mut copy.value, &over.value) {
            table.extend(changes.clone());
        }
        copy
    }

    /// A copy of this table without some keys.
    pub fn without(&self, keys: &[&str]) -> Node {
        let mut copy = self.clone();
        if let Value::Table(table) = &mut copy.value {
            table.retain(|key, _| !keys.contains(&key.as_str()));
        }
        copy
    }

    /// Takes out the key at the end of this path, if it is there.
    pub fn remove(&mut self, path: &[String]) {
        let (Value::Table(table), [key, rest @ ..]) = (&mut self.value, path) else { return };
        if rest.is_empty() {
            table.shift_remove(&fold(key));
        } else if let Some(inner) = table.get_mut(&fold(key)) {
            inner.remove(rest);
        }
    }

    /// Takes some keys out of the table under a key, if it is there.
    pub fn remove_entries(&mut self, outer: &str, is_removed: impl Fn(&str) -> bool) {
        if let Value::Table(table) = &mut self.value
            && let Some(Node { value: Value::Table(inner), .. }) = table.get_mut(&fold(outer))
        {
            inner.retain(|key, _| !is_removed(key));
        }
    }

    /// What this node says that `base` does not, if anything. `0.2` and `0.20` say the same.
    pub fn changes_from(&self, base: &Node) -> Option<Node> {
        let (Value::Table(table), Value::Table(old)) = (&self.value, &base.value) else {
            let [ours, theirs] = [self, base].map(|node| node.as_text().and_then(number));
            let is_same = self == base || ours.is_some() && ours == theirs;
            return (!is_same).then(|| self.clone());
        };
        let mut changes = IndexMap::new();
        for (key, entry) in table {
            let change = match old.get(key) {
                Some(old) => entry.changes_from(old),
                None => Some(entry.clone()),
            };
            changes.extend(change.map(|change| (key.clone(), change)));
        }
        (!changes.is_empty()).then(|| Node { value: Value::Table(changes), ..self.clone() })
    }

    /// Puts `value` at `path`, making tables and lists as needed, and drops the keys beside it that it
    /// `replaces`. In a list a step is an item's number from 0, or `*` for every item; the number
    /// after the last adds an item.
    pub fn set(&mut self, path: &[String], value: &Node, replaces: &[&str]) -> Result<()> {
        self.put(path, value, replaces, true)
    }

    /// As [`Self::set`], in a tree that will be laid over another. There a number under a missing key
    /// starts no list, since it names the one item to change.
    pub fn set_in_overlay(&mut self, path: &[String], value: &Node, replaces: &[&str]) -> Result<()> {
        self.put(path, value, replaces, false)
    }

    fn put(&mut self, path: &[String], value: &Node, replaces: &[&str], starts_lists: bool) -> Result<()> {
        let Some((step, rest)) = path.split_first() else {
            *self = Node { key: self.key.clone(), ..value.clone() };
            return Ok(());
        };
        let is_list = starts_lists && rest.first().is_some_and(|next| next.parse::<usize>().is_ok());
        let empty = |key: &str| {
            let content = if is_list { Value::List(Vec::new()) } else { Value::Table(IndexMap::new()) };
            Node::new(key, value.place.clone(), content)
        };
        let number = step.parse::<usize>().ok();
        if self.is_table() && (step == "*" || number == Some(0) && self.is_lone_item()) {
            self.value = Value::List(vec![self.clone()]);
        }
        match &mut self.value {
            Value::Table(table) => {
                if rest.is_empty() {
                    table.retain(|key, _| !replaces.contains(&key.as_str()));
                }
                table.entry(fold(step)).or_insert_with(|| empty(step)).put(
                    rest,
                    value,
                    replaces,
                    starts_lists,
                )
            }
            Value::List(items) if step == "*" => {
                items.iter_mut().try_for_each(|item| item.put(rest, value, replaces, starts_lists))
            }
            Value::List(items) => {
                if number == Some(items.len()) {
                    items.push(empty(&self.key));
                }
                let length = items.len();
                match number.and_then(|number| items.get_mut(number)) {
                    Some(item) => item.put(rest, value, replaces, starts_lists),
                    None => Err(value.error(format!("`{}` has no item `{}`", self.key, shorten(step))).hint(
                        format!(
                            "it is a list of {length}, counted from 0, as in {}.0; * stands for every item",
                            self.key
                        ),
                    )),
                }
            }
            Value::Text(_) => Err(value
                .error(format!("`{}` is one value, with no `{}` inside", self.key, shorten(step)))
                .hint(format!("set `{}` itself", self.key))),
        }
    }

    /// Whether this table can stand for a list of one. A table keyed by numbers cannot.
    fn is_lone_item(&self) -> bool {
        self.entries().is_ok_and(|mut entries| {
            entries.len() > 0 && entries.all(|entry| entry.key.parse::<usize>().is_err())
        })
    }
}
