//! Names the results that a case can have, but that no roll on its table gives.

use itertools::Itertools;

use crate::tables::TableReader;
use crate::text::{join, shorten};

const MAX_NAMED: usize = 8;

/// Those of any of these cases, as a list. None if the saved figures show none.
pub fn list(cases: &[TableReader]) -> Option<String> {
    let mut names = cases.iter().flat_map(names).unique().collect_vec();
    if names.len() > MAX_NAMED {
        let others = names.drain(MAX_NAMED..).count();
        names.push(format!("{others} more"));
    }
    (!names.is_empty()).then(|| join(names, "and"))
}

fn names(case: &TableReader) -> Vec<String> {
    let error = &case.variant.error;
    if error.joint.is_none_or(|joint| joint.omitted == 0.0) {
        return Vec::new();
    }
    let mut names = Vec::new();
    for (metric, in_table) in case.metrics.iter().zip(case.chances()) {
        if metric.is_number() {
            let can_happen = error.means.get(&metric.name).is_some_and(|means| means.source != 0.0);
            if can_happen && in_table.keys().all(|&value| value == 0) {
                names.push(metric.prose.clone());
            }
        } else {
            let in_source = error.source.get(&metric.name).into_iter().flatten();
            for &(word, _) in in_source.filter(|(word, _)| !in_table.contains_key(word)) {
                names.push(format!("{} `{}`", metric.prose, shorten(&metric.show(word))));
            }
        }
    }
    names
}
