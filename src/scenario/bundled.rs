//! The scenarios and booklets that are built in.

use crate::input::Source;
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Scenario,
    Booklet,
    Campaign,
}

pub struct Bundled {
    pub name: &'static str,
    pub shelf: Shelf,
    pub text: &'static str,
}

macro_rules! bundle {
    ($shelf:ident, $name:literal) => {
        Bundled {
            name: $name,
            shelf: Shelf::$shelf,
            text: include_str!(concat!("../../scenarios/", $name, ".toml")),
        }
    };
}

pub static BUNDLED: &[Bundled] = &[
    bundle!(Scenario, "convoy"),
    bundle!(Scenario, "wolfpack"),
    bundle!(Scenario, "loners"),
    bundle!(Scenario, "battle"),
    bundle!(Scenario, "siege"),
    bundle!(Scenario, "reinforcement"),
    bundle!(Scenario, "base-nine"),
    bundle!(Scenario, "relief"),
    bundle!(Campaign, "campaign"),
    bundle!(Booklet, "booklet"),
    bundle!(Booklet, "convoy-booklet"),
    bundle!(Booklet, "battle-booklet"),
    bundle!(Booklet, "reinforcement-booklet"),
];

impl Bundled {
    /// A game's booklet also goes by the game's name alone.
    pub fn find(name: &str, shelf: Shelf) -> Option<&'static Self> {
        let names = [fold(name), fold(&format!("{name}-booklet"))];
        BUNDLED.iter().find(|bundled| bundled.shelf == shelf && names.contains(&fold(bundled.name)))
    }

    /// What it is for, which its first line says.
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn source(&self) -> Source {
        Source::new(format!("{} (bundled)", self.name), self.text)
    }
}
