//! The `words!` macro, which declares an enum whose values users write as words.

/// An enum whose values are read and written as words.
macro_rules! words {
    ($(#[$about:meta])* $name:ident { $($value:ident $word:literal),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name { $(#[serde(rename = $word)] $value),+ }

        #[allow(dead_code, reason = "some lists are only written")]
        impl $name {
            pub const COUNT: usize = [$($word),+].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$value),+];
            pub const WORDS: [&str; Self::COUNT] = [$($word),+];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            pub fn read(node: &$crate::input::Node) -> $crate::input::Result<Self> {
                Ok(Self::ALL[node.word(Self::WORDS)?])
            }

            /// Declares a key that takes one of the words.
            pub fn declare() -> $crate::keys::Declaration<Self> {
                $crate::keys::Declaration::new($crate::keys::Shape::word(Self::WORDS), Self::read)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.word().replace('_', " "))
            }
        }
    };
}

pub(crate) use words;
