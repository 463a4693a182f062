//! Declarations of the keys in users' files.
//!
//! A key is declared once, in a [`keys!`] struct, with its name, type, range, default and help. Its reader
//! comes from that declaration, and so do its JSON Schema, its comment in a starter, its row in the
//! docs and its field in the app.
//!
//! A [`Declaration`] is typed, and reads a value. A [`Key`] is the same declaration as plain data, for
//! the code that only describes it.

mod declaration;
mod key;
mod misplaced;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub use declaration::Declaration;
pub use key::{IfMissing, Key, Placement, Shape, ShortName, alternatives, changed_values, names, walk};
pub use misplaced::refuse_misplaced;
pub use rules::{RuleSets, house_rules, read_rules, rule_set, rule_set_changes, rules_keys, version};
pub(crate) use table::keys;
pub use table::{Keys, table, table_of};
pub use values::{flag, long_text, name_from, number, one_of, share, text, unread, whole};
