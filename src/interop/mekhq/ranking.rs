//! Ranks the teams for one call, with a range of odds where a value is not known.

use std::cmp::Ordering;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::cases::{CaseResults, Cases};
use super::check::CheckAdvice;
use super::teams::Team;
use crate::games::reinforcement::CallOdds;

/// Chances that differ by less than this differ only by floating-point error.
const TOLERANCE: f64 = 1e-9;

/// One team's odds, or why it cannot be called.
pub struct TeamOdds {
    pub force: String,
    pub id: i32,
    pub barred: Option<&'static str>,
    /// The least and the most that each figure could be. `None` if it is barred, or no figure can be given.
    pub range: Option<[CallOdds; 2]>,
    /// The unknown keys that make a difference to its figures.
    pub depends_on: Vec<String>,
}

impl TeamOdds {
    pub(super) fn barred(team: &Team, reason: &'static str) -> Self {
        Self {
            force: team.name.clone(),
            id: team.id,
            barred: Some(reason),
            range: None,
            depends_on: Vec::new(),
        }
    }

    /// `by_turn` is the last turn that is in time. Pass `None` if the team's speed is not known.
    pub(super) fn new(team: &Team, cases: &Cases, by_turn: Option<i32>) -> Self {
        let obstacles: Option<Vec<_>> = cases.calls().map(|call| call.obstacle()).collect();
        if let Some(&[obstacle, ..]) = obstacles.as_deref() {
            return Self::barred(team, obstacle);
        }
        let lacks_strategy = by_turn.is_some() && cases.is_unknown("strategy");
        let by_turn = by_turn.filter(|_| !lacks_strategy);
        let CaseResults { results, mut depends_on } =
            cases.calculate(|call| CallOdds::of(call, by_turn), is_same);
        if lacks_strategy {
            depends_on.push("strategy".to_owned());
        }
        let mut range = range_of(&results);
        for end in range.iter_mut().flatten().filter(|end| end.target.is_some()) {
            end.target_sum = Some(CheckAdvice::new(cases).target_sum);
        }
        Self { force: team.name.clone(), id: team.id, barred: None, range, depends_on }
    }

    /// The best first, by the least of their odds. Then those with no figure, and last those that are barred.
    pub(super) fn rank(&self, other: &Self) -> Ordering {
        let group = |team: &Self| (team.barred.is_some(), team.range.is_none());
        match (&self.range, &other.range) {
            (Some([least, _]), Some([other_least, _])) => least.rank(other_least),
            _ => group(self).cmp(&group(other)),
        }
    }

    /// The figures that are the same in every case. The others are null.
    fn certain_figures(&self) -> Value {
        let Some([least, most]) = &self.range else {
            let no_figures = CallOdds::default();
            return with_nulls(json!(no_figures), |_, _| true);
        };
        let most = json!(most);
        with_nulls(json!(least), |key, figure| most[key] != *figure)
    }
}

fn with_nulls(mut figures: Value, is_null: impl Fn(&str, &Value) -> bool) -> Value {
    for (key, figure) in figures.as_object_mut().into_iter().flatten() {
        if is_null(key, figure) {
            *figure = Value::Null;
        }
    }
    figures
}

/// Users rely on this JSON: add keys, but never rename or remove one.
impl Serialize for TeamOdds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let range = self.range.as_ref().filter(|[least, most]| !is_same(least, most));
        let team = json!({
            "force": self.force,
            "odds": self.barred.is_none().then(|| self.certain_figures()),
            "barred": self.barred,
            "range": range.map(|[least, most]| json!({"least": least, "most": most})),
            "depends_on": self.depends_on,
        });
        team.serialize(serializer)
    }
}

fn chances(odds: &CallOdds) -> [f64; 5] {
    [odds.arrived, odds.delayed, odds.intercepted, odds.failed, odds.in_time.unwrap_or_default()]
}

fn is_same(one: &CallOdds, other: &CallOdds) -> bool {
    let terms = |odds: &CallOdds| (odds.target, odds.cost, odds.takes_victory_point);
    let mut pairs = chances(one).into_iter().zip(chances(other));
    terms(one) == terms(other) && pairs.all(|(one, other)| (one - other).abs() < TOLERANCE)
}

/// The least and the most of each figure. Both have every turn on which the team could arrive.
fn range_of(cases: &[CallOdds]) -> Option<[CallOdds; 2]> {
    let mut least = cases.first()?.clone();
    least.turn = cases.iter().find_map(|odds| odds.turn);
    least.delayed_turns = cases.iter().flat_map(|odds| &odds.delayed_turns).copied().collect();
    let mut most = least.clone();
    for odds in cases {
        widen(&mut least, odds, Ordering::Less);
        widen(&mut most, odds, Ordering::Greater);
    }
    Some([least, most])
}

/// Gives one end of a range each figure of `odds` that lies beyond it in this `direction`.
fn widen(end: &mut CallOdds, odds: &CallOdds, direction: Ordering) {
    fn further<T: Ord>(end: T, other: T, direction: Ordering) -> T {
        if other.cmp(&end) == direction { other } else { end }
    }
    let further_chance = |end: f64, other: f64| {
        if other.total_cmp(&end) == direction && (other - end).abs() >= TOLERANCE { other } else { end }
    };
    end.target = further(end.target, odds.target, direction);
    end.cost = further(end.cost, odds.cost, direction);
    end.takes_victory_point = further(end.takes_victory_point, odds.takes_victory_point, direction);
    end.arrived = further_chance(end.arrived, odds.arrived);
    end.delayed = further_chance(end.delayed, odds.delayed);
    end.intercepted = further_chance(end.intercepted, odds.intercepted);
    end.failed = further_chance(end.failed, odds.failed);
    end.in_time = end.in_time.zip(odds.in_time).map(|(end, other)| further_chance(end, other));
}
