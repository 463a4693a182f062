//! The scenarios, scripts and booklets that are built in.

use crate::input::Source;
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BundledKind {
    Scenario,
    Booklet,
    Campaign,
    Flotilla,
    Script,
}

pub struct Bundled {
    pub name: &'static str,
    pub kind: BundledKind,
    pub text: &'static str,
    /// Whether it is a script for playing a published game, and not for learning to write one.
    pub is_ready_made: bool,
}

macro_rules! bundle {
    (Game, $name:literal) => {
        Bundled { is_ready_made: true, ..bundle!(Script, $name) }
    };
    (Script, $name:literal) => {
        bundle!(Script, $name, ".rhai")
    };
    ($kind:ident, $name:literal) => {
        bundle!($kind, $name, ".toml")
    };
    ($kind:ident, $name:literal, $extension:literal) => {
        Bundled {
            name: $name,
            kind: BundledKind::$kind,
            text: include_str!(concat!("../../scenarios/", $name, $extension)),
            is_ready_made: false,
        }
    };
}

/// A small world to try wars on. It has only the parts of a map that Sandtable reads.
pub const SAMPLE_MAP: &str = include_str!("../../scenarios/sample.map");
pub const SAMPLE_MAP_NAME: &str = "sample";

pub static BUNDLED: &[Bundled] = &[
    bundle!(Scenario, "convoy"),
    bundle!(Scenario, "wolfpack"),
    bundle!(Scenario, "loners"),
    bundle!(Scenario, "battle"),
    bundle!(Scenario, "siege"),
    bundle!(Scenario, "reinforcement"),
    bundle!(Scenario, "base-nine"),
    bundle!(Scenario, "relief"),
    bundle!(Scenario, "war"),
    bundle!(Flotilla, "flotilla"),
    bundle!(Campaign, "campaign"),
    bundle!(Game, "axis-and-allies-1942"),
    bundle!(Game, "wh40k"),
    bundle!(Game, "twilight-imperium"),
    bundle!(Game, "risk-variants"),
    bundle!(Game, "hex-and-counter"),
    bundle!(Script, "script"),
    bundle!(Script, "risk"),
    bundle!(Script, "axis-and-allies"),
    bundle!(Script, "space-battle"),
    bundle!(Script, "bomber-raid"),
    bundle!(Script, "dutch-risk"),
    bundle!(Script, "assault"),
    bundle!(Script, "press-your-luck"),
    bundle!(Script, "feint"),
    bundle!(Booklet, "booklet"),
    bundle!(Booklet, "convoy-booklet"),
    bundle!(Booklet, "battle-booklet"),
    bundle!(Booklet, "reinforcement-booklet"),
    bundle!(Booklet, "axis-and-allies-1942-booklet"),
    bundle!(Booklet, "wh40k-booklet"),
    bundle!(Booklet, "twilight-imperium-booklet"),
    bundle!(Booklet, "risk-variants-booklet"),
    bundle!(Booklet, "hex-and-counter-booklet"),
    bundle!(Booklet, "risk-booklet"),
    bundle!(Booklet, "axis-and-allies-booklet"),
    bundle!(Booklet, "space-battle-booklet"),
    bundle!(Booklet, "bomber-raid-booklet"),
];

impl Bundled {
    /// A game's booklet can also be found by the game's name alone.
    pub fn find(name: &str, kind: BundledKind) -> Option<&'static Self> {
        let names = [fold(name), fold(&format!("{name}-booklet"))];
        BUNDLED.iter().find(|bundled| bundled.kind == kind && names.contains(&fold(bundled.name)))
    }

    /// What it is for, which its first line says.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', '/', ' '])
    }

    /// Of a script.
    pub fn title(&self) -> Option<&'static str> {
        self.text.lines().find_map(|line| line.strip_prefix("title(\"")?.strip_suffix("\");"))
    }

    pub fn source(&self) -> Source {
        Source::new(format!("{} (bundled)", self.name), self.text)
    }
}
