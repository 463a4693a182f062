//! Builds and names the scenarios of a comparison, and runs it.

use itertools::Itertools;

use crate::game::TrialSource;
use crate::input::{Error, Result};
use crate::interop::trials::RecordedTrials;
use crate::odds::{Comparison, SampleSize, Sampler};
use crate::scenario::{Draft, Loader, Scenario, Variation, one_for_each_key, short_name};
use crate::text::thousands;

/// A scenario whose keys can still be varied.
pub struct NamedDraft {
    /// What to call it if it has no title.
    pub name: String,
    pub draft: Draft,
}

/// A scenario, under the name that tells it from the others in a comparison.
pub struct NamedScenario {
    pub name: String,
    pub scenario: Scenario,
}

/// Every draft with every combination of the varied values.
pub fn vary(
    drafts: &[NamedDraft],
    variations: &[Variation],
    loader: &dyn Loader,
) -> Result<Vec<NamedScenario>> {
    let value_counts = variations.iter().map(|variation| variation.values.len());
    check_count(value_counts.clone().fold(drafts.len(), usize::saturating_mul))?;

    let mut scenarios = Vec::new();
    for NamedDraft { name, draft } in drafts {
        one_for_each_key(variations, draft)?;
        for choices in value_counts.clone().map(|count| 0..count).multi_cartesian_product() {
            let mut varied = draft.clone();
            let mut name_parts = Vec::new();
            for (variation, choice) in variations.iter().zip(choices) {
                varied.set(&variation.setting(choice), loader)?;
                let key = if variations.len() == 1 { short_key(&variation.key) } else { &variation.key };
                name_parts.push(format!("{key}={}", variation.name(choice)));
            }
            let scenario = varied.build(loader)?;
            if drafts.len() > 1 {
                let file = short_name(name, drafts.iter().map(|other| other.name.as_str()));
                name_parts.insert(0, scenario.own_name().unwrap_or(file).to_owned());
            }
            scenarios.push(NamedScenario { name: name_parts.join(" "), scenario });
        }
    }
    Ok(scenarios)
}

/// The odds of each scenario, and its differences from the first. They are exact if `may_solve`
/// is set and every game allows it.
pub fn compare(
    scenarios: &[NamedScenario],
    sampler: Sampler,
    size: SampleSize,
    may_solve: bool,
) -> Result<Comparison> {
    check_count(scenarios.len())?;
    let games = scenarios
        .iter()
        .map(|named| (named.name.as_str(), &*named.scenario.game as &dyn TrialSource))
        .collect_vec();
    Comparison::run(&games, sampler, size, may_solve)
}

/// The odds of each case in files of trials, and its differences from the first.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn compare_recorded(trials: &RecordedTrials) -> Result<Comparison> {
    match trials.case_names().len() {
        ..2 => Err(Error::new(format!("there is only one case in {}", trials.origin))
            .hint("add another file, or make an axis of a column")
            .command_hint("name another file, or add --axis COLUMN")),
        cases if cases > Comparison::LIMIT => {
            let (cases, limit) = (thousands(cases as u64), Comparison::LIMIT);
            Err(Error::new(format!("that makes {cases} cases, over the limit of {limit}"))
                .hint("use fewer axes or files"))
        }
        _ => Ok(Comparison::of_independent(trials.odds().map(|(_, odds)| odds).collect())),
    }
}

fn check_count(scenarios: usize) -> Result<()> {
    if scenarios < 2 {
        return Err(Error::new("there is only one scenario to compare")
            .hint("add another, or vary a key")
            .command_hint("name another, or add --vary KEY=A,B"));
    }
    if scenarios > Comparison::LIMIT {
        let count = thousands(scenarios as u64);
        let message = format!("that makes {count} scenarios, over the limit of {}", Comparison::LIMIT);
        return Err(Error::new(message).hint("vary fewer values"));
    }
    Ok(())
}

/// The last part of a long dotted key, which would otherwise make every column of the report as wide.
fn short_key(key: &str) -> &str {
    const MAX_LENGTH: usize = 25;
    match key.rsplit_once('.') {
        Some((_, last_part)) if key.len() > MAX_LENGTH => last_part,
        _ => key,
    }
}
