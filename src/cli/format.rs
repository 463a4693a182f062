//! The formats that the command writes.

use std::path::Path;

use clap::ValueEnum;

use crate::report::foundry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(aliases = ["txt", "terminal"])]
    Text,
    Json,
    #[value(alias = "htm")]
    Html,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Csv,
    /// Roll tables for Foundry VTT 12
    #[value(name = "foundry-v12", alias = "foundry12")]
    FoundryV12,
    /// Roll tables for Foundry VTT 13
    #[value(name = "foundry-v13", aliases = ["foundry13", "foundry"])]
    FoundryV13,
}

impl Format {
    /// What every report can be written as.
    pub const USUAL: [Self; 5] = [Self::Text, Self::Json, Self::Html, Self::Markdown, Self::Latex];

    pub const FOR_TABLES: [Self; 8] = [
        Self::Text,
        Self::Json,
        Self::Html,
        Self::Markdown,
        Self::Latex,
        Self::Csv,
        Self::FoundryV12,
        Self::FoundryV13,
    ];

    pub fn is_for_people(self) -> bool {
        self != Self::Json && Self::USUAL.contains(&self)
    }

    pub fn foundry(self) -> Option<foundry::Version> {
        match self {
            Self::FoundryV12 => Some(foundry::Version::V12),
            Self::FoundryV13 => Some(foundry::Version::V13),
            _ => None,
        }
    }

    /// The format that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn extension(self) -> &'static str {
        ["txt", "json", "html", "md", "tex", "csv", "json", "json"][self as usize]
    }
}
