//! What follows from the version of MekHQ that wrote a save.

/// Major, minor and patch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MekhqVersion(pub [u32; 3]);

impl MekhqVersion {
    /// The first whose saves always hold the base target number.
    pub const SAVES_BASE_TARGET: Self = Self([0, 51, 0]);
    pub const NEWEST_KNOWN: Self = Self([0, 51, 1]);
    /// About this release, `FRONTLINE` seems to have been the name of the Fight role.
    pub const FRONTLINE_MAY_FIGHT: Self = Self([0, 50, 2]);

    /// Allows a suffix, as in `0.50.10-SNAPSHOT`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split(|character: char| !character.is_ascii_digit());
        let mut next_number = || numbers.next()?.parse().ok();
        Some(Self([next_number()?, next_number()?, next_number().unwrap_or(0)]))
    }

    /// The name of its rule set.
    pub fn rules(self) -> &'static str {
        match self.0 {
            [0, ..50, _] | [0, 50, ..2] => "legacy",
            [0, 50, 2..5] => "amended",
            _ => "current",
        }
    }

    /// Whether this release's numbers differed from its rule set's.
    pub fn had_other_numbers(self) -> bool {
        matches!(self.0, [0, 50, 2..7])
    }
}
