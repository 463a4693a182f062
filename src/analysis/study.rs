//! Plays a campaign's contract many times under each of several rule sets.

use crate::campaign::{CampaignSetup, Findings};
use crate::input::Result;
use crate::odds::Sampler;

/// A finished study.
pub struct Study {
    pub title: String,
    pub seed: u64,
    /// How many were played under each rule set.
    pub contracts: u64,
    /// For each rule set.
    pub findings: Vec<Findings>,
}

impl Study {
    /// `setups` are one campaign under each rule set. There must be at least one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn run(setups: &[CampaignSetup], sampler: Sampler, contracts: u64) -> Result<Self> {
        let total = contracts.saturating_mul(setups.len() as u64);
        let findings = sampler.announcing(total, |sampler| {
            setups.iter().map(|setup| Findings::of(setup, sampler, contracts)).collect()
        })?;
        Ok(Self { title: setups[0].title.clone(), seed: sampler.seed, contracts, findings })
    }
}
