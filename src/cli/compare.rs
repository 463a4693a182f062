//! `sandtable compare`

use itertools::Itertools;

use super::args;
use super::failure::Outcome;
use super::files::Files;
use super::format::Format;
use super::odds::Charted;
use super::options::{seed_or_new, variations};
use super::progress;
use crate::game::TrialSource;
use crate::input::{Error, Result};
use crate::odds::Comparison;
use crate::report::{self, NamedScenario, json};
use crate::scenario::{Draft, Variation, one_for_each_key};
use crate::text::thousands;

pub fn run(args: &args::Compare) -> Outcome {
    let files = Files::for_run(&args.run)?;
    let contenders = contenders(args, &files)?;
    let destinations = args.output.destinations(&Format::USUAL, &files)?;
    let charted = Charted::read(&args.sampling, contenders[0].scenario.game.metrics())?;
    args.run.start_threads()?;

    let fights = contenders.iter().map(|one| &*one.scenario.game as &dyn TrialSource).collect_vec();
    let comparison =
        progress::watch("Simulating".to_owned(), seed_or_new(args.run.seed)?, false, |sampler| {
            Comparison::run(&fights, sampler, args.sampling.size(), !args.sampling.sample)
        })?;
    destinations.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(&json::comparison(&contenders, &comparison))),
        format => destination.write_document(&report::compare::document(
            &contenders,
            &comparison,
            &charted.charts(format),
        )),
    })
}

/// Every scenario with every combination of the varied values.
fn contenders(args: &args::Compare, files: &Files) -> Result<Vec<NamedScenario>> {
    let (settings, variations) = (args.run.settings()?, variations(&args.vary)?);
    let sizes = || variations.iter().map(|variation| variation.values.len());
    match sizes().fold(args.scenarios.len(), usize::saturating_mul) {
        ..2 => {
            return Err(Error::new("there is only one scenario to compare")
                .hint("name another, or add --vary KEY=A,B"));
        }
        total if total > Comparison::LIMIT => {
            let message = format!(
                "that makes {} scenarios, over the limit of {}",
                thousands(total as u64),
                Comparison::LIMIT
            );
            return Err(Error::new(message).hint("vary fewer values"));
        }
        _ => {}
    }

    let mut contenders = Vec::new();
    for name in &args.scenarios {
        let draft = files.draft(name, &settings)?;
        one_for_each_key(&variations, &draft)?;
        for choices in sizes().map(|size| 0..size).multi_cartesian_product() {
            contenders.push(contender(
                draft.clone(),
                (args.scenarios.len() > 1).then_some(name),
                &variations,
                &choices,
                files,
            )?);
        }
    }
    Ok(contenders)
}

fn contender(
    mut draft: Draft,
    name: Option<&String>,
    variations: &[Variation],
    choices: &[usize],
    files: &Files,
) -> Result<NamedScenario> {
    let mut parts = Vec::new();
    for (variation, &choice) in variations.iter().zip(choices) {
        draft.set(&variation.setting(choice), files)?;
        // A long key would make every column of the report as wide.
        let key = if variations.len() == 1 {
            variation.key.rsplit('.').next().filter(|_| variation.key.len() > 25).unwrap_or(&variation.key)
        } else {
            &variation.key
        };
        parts.push(format!("{key}={}", variation.name(choice)));
    }
    let scenario = draft.build(files)?;
    parts.splice(..0, name.map(|name| scenario.title.as_ref().unwrap_or(name).clone()));
    Ok(NamedScenario { name: parts.join(" "), scenario })
}
