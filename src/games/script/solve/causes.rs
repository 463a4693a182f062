//! Words why a solve gave up, with the line that is to blame.

use foldhash::{HashMap, HashSet};

use super::budget::Excess;
use super::interner::Id;
use super::states::States;
use crate::games::script::code::{Address, Code};
use crate::games::script::runtime::fault::DEPTH_LIMIT;
use crate::games::script::runtime::{PortableValue, Value};
use crate::games::script::syntax::Position;
use crate::input::Error;
use crate::text::{shorten, thousands};

/// The states that are looked at for the part of the fight that varies most.
const SAMPLE_STATES: usize = 20_000;

/// With fewer states than this, the states are not to blame for the work.
const MANY_STATES: u64 = 1000;

const BELOW_ZERO: &str =
    "it goes far below 0, so see whether `is_over` should test <= 0, or keep it in range with max(0, …)";

const RAISE: &str = "--limit states=N allows more work and memory";

pub fn explain(excess: &Excess, states: &mut States) -> Error {
    let (code, found) = (states.solver.code, states.solver.budget.states_found);
    let about = |ways: f64| if ways < 1e15 { thousands(ways as u64) } else { "too many".to_owned() };
    let (cause, hint, position) = match *excess {
        Excess::Roll(at) => (
            "this roll can fall in too many ways".to_owned(),
            "roll fewer dice or deal fewer cards, or count their kinds and do not list them".to_owned(),
            code.positions[at],
        ),
        Excess::Ways(ways, at) => (
            format!(
                "this depends on dice that can fall in {} ways, which all matter",
                ways.map_or("too many".to_owned(), about)
            ),
            "take from each roll only what the rules need, as soon as it is rolled".to_owned(),
            code.positions[at],
        ),
        Excess::Depth => (
            format!("functions may call one another deeper than the limit of {DEPTH_LIMIT}"),
            "use a loop".to_owned(),
            recursion(code),
        ),
        Excess::Work(at) | Excess::Memory(at) if found < MANY_STATES => (
            "the dice here can fall in too many ways".to_owned(),
            "take from each roll only what the rules need, or try a smaller fight".to_owned(),
            code.positions[at],
        ),
        Excess::States | Excess::Work(_) | Excess::Memory(_) => {
            let cause = match excess {
                Excess::States => format!(
                    "the fight has more states than the limit of {}",
                    thousands(states.solver.budget.states)
                ),
                _ => format!(
                    "the fight has over {} states, with too many ways from each to the next",
                    thousands(found)
                ),
            };
            let one_round = states.round_address();
            match most_varied(states) {
                Some((path, values, goes_far_below_zero)) => {
                    let key = path.strip_prefix("fight.").unwrap_or_default();
                    let cause = format!(
                        "{cause}; `{}` varies most, with {} values or more",
                        shorten(&path),
                        thousands(values as u64)
                    );
                    (
                        cause,
                        if goes_far_below_zero {
                            BELOW_ZERO
                        } else {
                            "keep in the fight only what the result depends on"
                        }
                        .to_owned(),
                        code.positions[changed_at(key, code).unwrap_or(one_round)],
                    )
                }
                None => (cause, "try a smaller fight".to_owned(), code.positions[one_round]),
            }
        }
    };
    let error = Error::new(cause).hint(&hint);
    let error =
        if matches!(excess, Excess::Depth) { error } else { error.command_hint(format!("{hint}; {RAISE}")) };
    code.text.at(error, position)
}

/// The key of the fight that has the most different values, how many, and whether most of them are below 0.
fn most_varied(states: &mut States) -> Option<(String, usize, bool)> {
    let mut values: HashMap<String, HashSet<Id>> = HashMap::default();
    let stride = 1 + states.solver.budget.states_found as usize / SAMPLE_STATES;
    let fights: Vec<Value> = states.fights().step_by(stride).collect();
    for fight in &fights {
        let (keys, parts) = fight.as_map()?;
        for (&key, part) in keys.iter().zip(parts) {
            let id = states.solver.interner.id(part);
            values.entry(format!("fight.{}", states.solver.machine.store.text(key))).or_default().insert(id);
        }
    }
    values
        .into_iter()
        .map(|(path, values)| {
            let below_zero =
                values.iter().filter(|&&id| matches!(states.solver.interner.value(id), Value::Whole(..0)));
            (path, values.len(), 2 * below_zero.count() > values.len())
        })
        .max_by(|one, other| (one.1, &other.0).cmp(&(other.1, &one.0)))
}

/// The first instruction that changes a part with this key.
fn changed_at(key: &str, code: &Code) -> Option<Address> {
    let is_key = |register: u32| matches!(&code.registers[register as usize], PortableValue::Text(text) if **text == *key);
    code.instructions.iter().position(|instruction| {
        instruction.changes().is_some_and(|(_, steps)| steps.iter().any(|step| is_key(step.key)))
    })
}

fn recursion(code: &Code) -> Position {
    code.functions
        .iter()
        .find(|function| function.is_recursive)
        .map_or(Position::START, |function| code.positions[function.end])
}
