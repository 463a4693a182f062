//! The file that a campaign starts from.

use super::setup::CampaignSetup;
use super::starter_keys::{CampaignHouseRules, StarterKeys};
use crate::input::{Node, Result, argument};
use crate::keys::{Key, Keys, alternatives, names};
use crate::scenario::{self, BundledKind, KeyPath, Loader, Setting};
use crate::text::fold;

/// A starter's keys, with any house rules written in, so that a save needs no other file.
#[derive(Clone)]
pub struct Starter(pub(super) Node);

impl Starter {
    pub fn keys() -> &'static [Key] {
        StarterKeys::keys()
    }

    pub fn open(name: &str, settings: &[Setting], loader: &dyn Loader) -> Result<Self> {
        Self::with_settings(scenario::open(name, None, &[BundledKind::Campaign], loader)?, settings, loader)
    }

    pub fn with_settings(keys: Node, settings: &[Setting], loader: &dyn Loader) -> Result<Self> {
        let mut starter = Self(keys);
        settings.iter().try_for_each(|setting| starter.set(setting))?;
        for part in names(CampaignHouseRules::keys()) {
            let given = starter.0.entry("house_rules").and_then(|rules| rules.entry(part));
            if let Some(file) = given.filter(|rules| !rules.is_table()) {
                let rules = scenario::open(file.text()?, Some(file.place()), &[], loader)?;
                starter.set(&Setting { key: format!("house_rules.{part}"), value: rules })?;
            }
        }
        Ok(starter)
    }

    fn set(&mut self, setting: &Setting) -> Result<()> {
        let path = KeyPath::dotted(&setting.key);
        let name = fold(path.steps().last().map_or("", String::as_str));
        setting.apply(&mut self.0, path.steps(), &alternatives(Self::keys(), &name))
    }

    /// The same campaign under another rule set.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn under(&self, rule_set: &str) -> Result<CampaignSetup> {
        let mut starter = self.clone();
        starter.set(&Setting { key: "rules".to_owned(), value: argument(rule_set, "rules", rule_set) })?;
        CampaignSetup::read(&starter)
    }
}

impl CampaignSetup {
    pub fn read(starter: &Starter) -> Result<Self> {
        Self::from_keys(&starter.0)
    }
}
