//! The generator's version numbers, and the versions in which its files changed.

/// Ordered as the generator orders them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    major: u32,
    minor: u32,
    patch: u32,
}

impl Version {
    /// States' labels are fitted anew on loading. Earlier versions keep them in the picture.
    pub const FITTED_LABELS: Self = Self::new(1, 140);
    /// A list of the layers that are turned on.
    pub const LAYER_LIST: Self = Self::new(1, 144);
    /// From here on the picture is left alone, since the generator draws it afresh on loading.
    pub const REDRAWN_PICTURE: Self = Self::new(1, 148);
    /// An icon is the id of a symbol. Earlier versions have an emoji.
    pub const ICON_IDS: Self = Self::new(1, 154);
    pub const MARKER_TAGS: Self = Self::new(1, 155);
    /// A regiment counts population points. Earlier versions count troops.
    pub const POPULATION_POINTS: Self = Self::new(1, 157);
    /// A list of dated events, and years before the era that are counted backwards.
    pub const EVENTS: Self = Self::new(1, 159);
    /// The newest whose files are known, with any patch number.
    pub const NEWEST_KNOWN: Self = Self::new(1, 160);

    const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor, patch: 0 }
    }

    /// A version of two parts has its minor number in the first two digits after the point: 1.732 is 1.73.2.
    /// Letters after the numbers, as in 0.9b, are ignored.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers = text.split(|character: char| !character.is_ascii_digit() && character != '.').next()?;
        let (major, rest) = numbers.split_once('.')?;
        let (minor, patch) = rest.split_once('.').unwrap_or_else(|| rest.split_at(rest.len().min(2)));
        Some(Self {
            major: major.parse().ok()?,
            minor: minor.parse().ok()?,
            patch: patch.parse().unwrap_or(0),
        })
    }

    pub fn is_newer_than_known(self) -> bool {
        Self::new(self.major, self.minor) > Self::NEWEST_KNOWN
    }

    /// Such as "1.160".
    pub fn without_patch(self) -> String {
        format!("{}.{}", self.major, self.minor)
    }
}
