//! Structs that are read key by key.

/// A table of a rules file: a struct, and the reader of each of its keys.
macro_rules! table {
    ($name:ident $(besides $($other:literal),+)? { $($key:ident: $type:ty = $read:expr),+ $(,)? }) => {
        pub struct $name { $(pub $key: $type),+ }

        impl $name {
            fn read(node: &$crate::input::Node) -> $crate::input::Result<Self> {
                let fields = node.fields(&[$($($other,)+)? $(stringify!($key)),+])?;
                Ok(Self { $($key: $read(fields.need(stringify!($key))?)?),+ })
            }
        }
    };
}

pub(crate) use table;
