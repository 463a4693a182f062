//! The four functions that every script has, and the checks on what they give.

use std::sync::Arc;

use itertools::Itertools;

use super::handover::Handovers;
use super::machine::{Machine, Surroundings};
use super::runtime::display::{shown, written};
use super::runtime::{Ran, Store, Value};
use super::syntax::tree::Tree;
use super::syntax::{Position, ScriptText};
use crate::game::procedure::RandomRoller;
use crate::game::{COUNTERATTACK, Metric, WAVES};
use crate::input::{Error, Result};
use crate::text::shorten;

#[derive(Clone, Copy)]
pub enum Part {
    Start,
    OneRound,
    IsOver,
    Outcome,
}

/// Each part's name, with its argument as it is usually written.
const SIGNATURES: [(&str, &str); 4] =
    [("start", ""), ("one_round", "fight"), ("is_over", "fight"), ("outcome", "fight")];

/// The keys of a scenario that ask for further fights, each with the function that says what the first of those starts with.
pub const SEQUELS: [(&str, &str); 2] = [(WAVES, NEXT_WAVE), (COUNTERATTACK, "counterattack")];
pub const NEXT_WAVE: &str = "next_wave";

/// The most letters of a fight that an error quotes.
const QUOTED_LETTERS: usize = 300;

pub struct Parts {
    functions: [usize; 4],
    metrics: Vec<Metric>,
    /// If another fight may follow. An outcome then has one more value, which is the number of its handover.
    pub handovers: Option<Arc<Handovers>>,
}

impl Parts {
    pub fn of(tree: &Tree, metrics: &[Metric], text: &ScriptText) -> Result<Self> {
        let function = |(name, argument): (&str, &str)| {
            tree.function(name, usize::from(!argument.is_empty())).ok_or_else(|| {
                let hint = "every script has start, one_round, is_over and outcome";
                let error = Error::new(format!("the script has no `fn {name}({argument})`"))
                    .hint(hint)
                    .app_hint(format!("{hint}; “Change game” has examples to start from"))
                    .command_hint(format!("{hint}; `sandtable new script` shows them"));
                text.at(error, Position::NONE)
            })
        };
        let [start, one_round, is_over, outcome] = SIGNATURES.map(function);
        let functions = [start?, one_round?, is_over?, outcome?];
        if metrics.is_empty() {
            let error = Error::new("the script declares no metric")
                .hint(r#"add a line at the top such as metric("losses", "Steps lost");"#);
            return Err(text.at(error, Position::START));
        }
        Ok(Self { functions, metrics: metrics.to_vec(), handovers: None })
    }

    pub fn function(&self, part: Part) -> usize {
        self.functions[part as usize]
    }

    /// Gives an error the place of a part.
    #[cold]
    fn complaint(&self, part: Part, error: Error, machine: &Machine) -> Error {
        let code = machine.code;
        code.text.at(error, code.positions[code.functions[self.function(part)].end])
    }

    fn check_is_a_fight(&self, part: Part, fight: &Value, machine: &Machine) -> Result<()> {
        if let Value::Nothing = fight {
            let error = Error::new(format!("`{}` gives no fight back", SIGNATURES[part as usize].0));
            return Err(self.complaint(part, error.hint("make the fight its last line"), machine));
        }
        Ok(())
    }

    pub fn check_start(&self, fight: &Value, machine: &Machine) -> Result<()> {
        self.check_is_a_fight(Part::Start, fight, machine)
    }

    /// It is 0 for a fight that is no map, and otherwise one more than its keys.
    #[inline]
    pub fn key_count(fight: &Value) -> u32 {
        fight.as_map().map_or(0, |(keys, _)| 1 + keys.len() as u32)
    }

    /// A round must leave the fight with the [`Self::key_count`] that it had. A slip in a key's name makes one more.
    #[inline(always)]
    pub fn check_round(&self, fight: &Value, key_count: u32, machine: &Machine) -> Ran<()> {
        if Self::key_count(fight) == key_count && !matches!(fight, Value::Nothing) {
            return Ok(());
        }
        self.check_is_a_fight(Part::OneRound, fight, machine)?;
        Err(self.other_keys(fight, key_count, machine).into())
    }

    #[cold]
    fn other_keys(&self, fight: &Value, key_count: u32, machine: &Machine) -> Error {
        let error = match fight
            .as_map()
            .and_then(|(keys, _)| keys.split_at_checked(key_count.checked_sub(1)? as usize))
        {
            Some((old, [new, ..])) => {
                let new = machine.store.text(*new);
                Error::new(format!(
                    "`one_round` gives the fight a `{}`, which `start` does not",
                    shorten(new)
                ))
                .choices(new, old.iter().map(|&key| machine.store.text(key)))
            }
            _ => Error::new("`one_round` gives back something other than the whole fight")
                .hint("make the fight its last line"),
        };
        self.complaint(Part::OneRound, error, machine)
    }

    /// The roller is only for the log.
    #[inline(always)]
    pub fn is_over(
        &self,
        fight: &Value,
        machine: &mut Machine,
        roller: Option<&mut RandomRoller>,
    ) -> Ran<bool> {
        let surroundings = &mut Surroundings { roller, ..Surroundings::without_dice("`is_over`") };
        if let Value::Flag(is_over) =
            machine.call(self.function(Part::IsOver), fight.clone(), surroundings)?
        {
            return Ok(is_over);
        }
        let error = Error::new("`is_over` gives neither true nor false")
            .hint("end it with a test, such as fight.steps <= 0");
        Err(self.complaint(Part::IsOver, error, machine).into())
    }

    pub fn outcome(
        &self,
        fight: &Value,
        machine: &mut Machine,
        roller: Option<&mut RandomRoller>,
    ) -> Ran<Vec<i64>> {
        let surroundings = &mut Surroundings { roller, ..Surroundings::without_dice("`outcome`") };
        let outcome = machine.call(self.function(Part::Outcome), fight.clone(), surroundings)?;
        let values = self.metric_values(&outcome, &machine.store);
        let mut values = values.map_err(|error| self.complaint(Part::Outcome, error, machine))?;
        if let Some(handovers) = &self.handovers {
            values.push(handovers.number_for(fight, machine)?);
        }
        Ok(values)
    }

    fn metric_values(&self, outcome: &Value, store: &Store) -> Result<Vec<i64>> {
        let names = || self.metrics.iter().map(|metric| metric.name.as_str());
        let example =
            || format!("end it with #{{ {} }}", names().map(|name| format!("{name}: …")).join(", "));
        let (keys, given) = outcome
            .as_map()
            .ok_or_else(|| Error::new("`outcome` gives no map of the metrics").hint(example()))?;
        let mut values = vec![0; self.metrics.len()];
        for (place, (&key, value)) in keys.iter().zip(given).enumerate() {
            let key = store.text(key);
            let is_in_order = self.metrics.get(place).is_some_and(|metric| metric.name == key);
            let Some(metric) = is_in_order.then_some(place).or_else(|| names().position(|name| name == key))
            else {
                return Err(Error::new(format!("`outcome` gives `{}`, which is no metric", shorten(key)))
                    .choices(key, names()));
            };
            values[metric] = metric_value(&self.metrics[metric], value, store)?;
        }
        if keys.len() < values.len() {
            let missing =
                names().find(|name| keys.iter().all(|&key| store.text(key) != *name)).unwrap_or_default();
            return Err(Error::new(format!("`outcome` gives no `{missing}`")).hint(example()));
        }
        Ok(values)
    }

    /// The error for a fight that does not end from this state.
    pub fn endless_error(&self, fight: &Value, cause: String, machine: &Machine) -> Error {
        let fight = written(fight, &machine.store);
        let error = Error::new(format!(
            "{cause}: it stands at {}",
            &fight[..fight.floor_char_boundary(QUOTED_LETTERS)]
        ));
        self.complaint(Part::IsOver, error, machine)
    }
}

fn metric_value(metric: &Metric, given: &Value, store: &Store) -> Result<i64> {
    /// Beyond this a float no longer holds every whole number, and means would be wrong.
    const LIMIT: u64 = 1_000_000_000_000_000;
    let misfit =
        || Error::new(format!("`outcome` gives {} for `{}`", shorten(&shown(given, store)), metric.name));
    if metric.is_number() {
        return match *given {
            Value::Whole(whole) if whole.unsigned_abs() <= LIMIT => Ok(whole),
            Value::Flag(flag) => Ok(flag.into()),
            _ if given.is_dice() => Err(misfit().hint("roll the dice where they go into the fight, as in roll(d6)")),
            _ => Err(misfit().hint("give a whole number of up to 15 digits, with round_down(…) if need be; or list the metric's words")),
        };
    }
    let word = match *given {
        Value::Word(word) => store.text(word),
        Value::Flag(flag) => {
            if flag {
                "yes"
            } else {
                "no"
            }
        }
        _ => &shown(given, store),
    };
    metric.value_of(word).ok_or_else(|| misfit().choices(word, metric.words.iter().map(String::as_str)))
}
