//! Makes tables from a list of ready-made scenarios, for games that have no keys to vary.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{
    Arrangement, CaseDescription, Outline, SourceOdds, TableStyle, Tables, compile, metric_positions,
};
use crate::game::Label;
use crate::input::{Error, Node, Result};
use crate::odds::Sampler;
use crate::scenario::Scenario;
use crate::text::{capital, shorten, signs};

/// At least one case, all with the same metrics.
#[derive(Clone)]
pub struct ListedCases {
    /// `None` if there is only one case.
    axis: Option<String>,
    /// Each with its value on the axis.
    cases: Vec<(String, Scenario)>,
}

impl ListedCases {
    pub fn one(scenario: Scenario) -> Self {
        Self { axis: None, cases: vec![(String::new(), scenario)] }
    }

    pub fn along(axis: &str, cases: Vec<(String, Scenario)>) -> Result<Self> {
        if cases.is_empty() {
            return Err(Error::new("there is no case to make a table for").hint("list one or more"));
        }
        if let Some(value) = cases.iter().map(|(value, _)| value).duplicates().next() {
            let message = format!("two cases have the value `{}`", shorten(value));
            return Err(Error::new(message).hint("give each its own"));
        }
        if !cases.iter().map(|(_, scenario)| scenario.game.metrics()).all_equal() {
            return Err(Error::new("these cases have different metrics").hint("list cases of one game"));
        }
        Ok(Self { axis: Some(axis.to_owned()), cases })
    }

    /// The axis gives the modifiers or the columns. `metrics` names those to give, or is empty for the default ones.
    pub fn compile(
        &self,
        style: &TableStyle,
        metrics: &[Node],
        sampler: Sampler,
        trials: u64,
    ) -> Result<Tables> {
        let (_, example) = &self.cases[0];
        let metrics = metric_positions(metrics, example.game.metrics())?;
        let section = Arrangement { variants: self.axis.clone(), metrics, ..Arrangement::default() };
        let mut outline = Outline::for_game(example, example.title.clone(), vec![section]);
        // The axis is the caller's own, even if a key of the game has the same name.
        outline.kind = None;
        for (value, scenario) in &self.cases {
            let label = |axis: &String| {
                let text = format!("{} {}", capital(&axis.replace('_', " ")), signs(value));
                (axis.clone(), Label::new(value, text))
            };
            let labels: IndexMap<_, _> = self.axis.iter().map(label).collect();
            outline.add(CaseDescription::of(scenario, 0, labels));
        }
        compile(&outline, style, Some(sampler.seed), |case, joint_trials| {
            let (_, scenario) = &self.cases[case];
            SourceOdds::of(&*scenario.game, sampler, trials, joint_trials)
        })
    }
}
