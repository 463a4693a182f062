//! Tables of keys, and the macro that declares one as a struct.

use super::declaration::Declaration;
use super::key::{Key, Shape, names};
use crate::input::{Fields, Node, Result};

/// A struct that is read from a table, a field from each key. Implement it with [`keys!`].
pub trait Keys: Sized + 'static {
    /// Has a [`Declaration`] in place of each of the struct's fields.
    type Declarations;

    /// Lets another table declare a key that means the same. A table inside this one must not call it, since
    /// each would wait for the other to be built.
    fn declarations() -> &'static Self::Declarations;

    fn keys() -> &'static [Key];

    /// Reads the struct's keys from a table that may have others too.
    fn from_fields(table: Fields) -> Result<Self>;

    /// Reads a table that has no other keys.
    fn read(table: &Node) -> Result<Self> {
        Self::from_fields(table.fields(&names(Self::keys()))?)
    }
}

/// Declares a struct and the keys that it is read from:
///
/// ```text
/// keys! {
///     pub struct Options {
///         /// A side is routed after this many iterations of retreat.
///         rout_iterations: u32 = whole(1..=100).default(2),
///         /// The type of battle.
///         battle_type as "type": Option<BattleType> = BattleType::declare().optional().otherwise("automatic"),
///     }
/// }
/// ```
///
/// A field's doc comment is the help that users read. Its name is the key's, unless `as` gives another.
macro_rules! keys {
    (@name $field:ident) => { stringify!($field) };
    (@name $field:ident $key:literal) => { $key };
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $help:literal])* $field:ident $(as $key:literal)?: $type:ty = $declaration:expr),+ $(,)?
        }
    )+) => {$(
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[doc = $help])* pub $field: $type),+
        }

        const _: () = {
            use std::sync::LazyLock;

            $visibility struct Declarations {
                $(pub $field: $crate::keys::Declaration<$type>),+
            }

            static DECLARATIONS: LazyLock<Declarations> = LazyLock::new(|| Declarations {
                $($field: $declaration.named($crate::keys::keys!(@name $field $($key)?), concat!($($help),*))),+
            });

            static ALL_KEYS: LazyLock<Vec<$crate::keys::Key>> =
                LazyLock::new(|| vec![$(DECLARATIONS.$field.key().clone()),+]);

            impl $crate::keys::Keys for $name {
                type Declarations = Declarations;

                fn declarations() -> &'static Declarations {
                    &DECLARATIONS
                }

                fn keys() -> &'static [$crate::keys::Key] {
                    &ALL_KEYS
                }

                fn from_fields(table: $crate::input::Fields) -> $crate::input::Result<Self> {
                    let declarations = Self::declarations();
                    Ok(Self { $($field: declarations.$field.read_from(table)?),+ })
                }
            }
        };
    )+};
}

pub(crate) use keys;

/// A value that is a table of `T`'s keys.
pub fn table<T: Keys>() -> Declaration<T> {
    Declaration::new(Shape::Table(T::keys().to_vec()), T::read)
}

/// A table with a key for each of `words`, read in their order.
pub fn table_of<T: 'static>(
    words: &[&str],
    declare: impl Fn(usize) -> Declaration<T>,
) -> Declaration<Vec<T>> {
    let entries: Vec<_> =
        words.iter().enumerate().map(|(index, word)| declare(index).named(word, "")).collect();
    let keys: Vec<Key> = entries.iter().map(|entry| entry.key().clone()).collect();
    Declaration::new(Shape::Table(keys.clone()), move |node| {
        let table = node.fields(&names(&keys))?;
        entries.iter().map(|entry| entry.read_from(table)).collect()
    })
}
