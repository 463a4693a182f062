//! The call that carries out what a player does in a flotilla. The save is the call's first file.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::cases::own_dice;
use super::evening::{self, EveningAttack};
use super::flotilla_steps::{self, Question, Stepped};
use super::flotilla_view::{FlotillaView, view};
use super::{CallContext, field};
use crate::flotilla::{self, BUNDLED_STARTER, Engagement, Flotilla, Order, TableRequest, TypedResult};
use crate::input::{Error, FILE_LIMIT, FileKind, Node, Result, UNPACKED_LIMIT};
use crate::interop::roster;
use crate::report::journal::undone;
use crate::report::tables::reading;
use crate::scenario::Setting;
use crate::tables::{TableDice, Tables};

/// Some boats against a target.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttackPlan {
    boats: Vec<String>,
    /// For this attack only. An empty value is left out.
    keys: BTreeMap<String, String>,
    /// The flotilla's next seed when the attack was begun. Its answers suit no other.
    seed: u64,
    /// Whether the player is asked for each roll.
    pub has_own_dice: bool,
    /// Whether the attack stops after each round.
    pub is_by_rounds: bool,
    /// The player's answers so far, each from a `Question`.
    pub steps: Vec<String>,
}

/// Boats are given by name, and results as a player types them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum FlotillaAction {
    /// Changes nothing.
    Look,
    /// Starts from the call's file, which is a starter or a roster, or else from the bundled starter. A save is opened.
    New {
        seed: u64,
    },
    /// Enters the attacks of the list that earlier releases kept. With no save, it starts one.
    TakeEvening {
        seed: u64,
        attacks: Vec<EveningAttack>,
    },
    Attack {
        plan: AttackPlan,
    },
    /// On the tables that are the call's second file, or else on one that is made for it.
    Roll {
        plan: AttackPlan,
        dice: String,
    },
    /// With a result for each boat.
    Record {
        plan: AttackPlan,
        results: Vec<String>,
    },
    RecordTotal {
        plan: AttackPlan,
        total: String,
    },
    /// `attack` counts from 1.
    Correct {
        attack: usize,
        results: Vec<(String, String)>,
    },
    /// With no boats, it is all that need it.
    Repair {
        boats: Vec<String>,
    },
    Add {
        keys: Value,
    },
    Change {
        boat: String,
        keys: Value,
    },
    Remove {
        boat: String,
    },
    /// The roster is the call's second file.
    Import,
    /// An empty value stands for the usual one.
    Set {
        keys: BTreeMap<String, String>,
    },
    Advance {
        days: u16,
    },
    Undo,
}

pub fn open_flotilla(context: &CallContext) -> Result<Flotilla> {
    context.check_kind(0, FileKind::SavedFlotilla)?;
    Flotilla::from_json(context.text(0, UNPACKED_LIMIT)?)
}

/// Carries out an action, and gives the host the new save if it has changed.
pub fn act(action: FlotillaAction, context: &CallContext) -> Result<FlotillaView> {
    let mut flotilla = match &action {
        FlotillaAction::New { seed } => start(*seed, context)?,
        FlotillaAction::TakeEvening { seed, attacks } if context.files.is_empty() => {
            evening::start(attacks, *seed)?
        }
        _ => open_flotilla(context)?,
    };
    let (mut latest, mut fought) = (None, Vec::new());
    let news = match action {
        FlotillaAction::Look => return Ok(view(&flotilla, None, &[], &[])),
        FlotillaAction::New { .. } => Vec::new(),
        FlotillaAction::TakeEvening { attacks, .. } => evening::import(&mut flotilla, &attacks, context)?,
        FlotillaAction::Undo => vec![undone(&flotilla.undo()?.order)],
        action => {
            let order = read_order(action, &flotilla, context)?;
            let lines = flotilla.order(&order)?;
            fought = order.log().to_vec();
            latest = match order {
                Order::Attack { .. } => Some(flotilla.state().attacks.len() - 1),
                Order::Correct { attack, .. } => Some(attack),
                _ => None,
            };
            // The view has an attack's results as a table.
            if latest.is_some() { Vec::new() } else { lines }
        }
    };
    context.host.give(flotilla.to_json_within(UNPACKED_LIMIT)?.as_bytes());
    Ok(view(&flotilla, latest, &news, &fought))
}

/// What the player is asked next, or `None` if the attack is over.
pub fn question(plan: AttackPlan, context: &CallContext) -> Result<Option<Question>> {
    let engagement = engage(&plan, &open_flotilla(context)?, context)?;
    Ok(match flotilla_steps::replay(&engagement, &plan)? {
        Stepped::Asking(question) => Some(question),
        Stepped::Over { .. } => None,
    })
}

fn start(seed: u64, context: &CallContext) -> Result<Flotilla> {
    let starter = match context.kind(0) {
        Some(FileKind::SavedFlotilla) => return open_flotilla(context),
        Some(FileKind::Trials | FileKind::Workbook) => {
            flotilla::starter_with_roster(&read_roster(0, context)?, &[], context)?
        }
        _ => flotilla::open_starter(
            context.files.first().map_or(BUNDLED_STARTER, |file| &file.name),
            &[],
            context,
        )?,
    };
    Ok(Flotilla::start(&starter, seed)?.0)
}

fn read_roster(file: usize, context: &CallContext) -> Result<Vec<Node>> {
    if context.kind(file) == Some(FileKind::Workbook) {
        return Err(roster::is_a_workbook(&context.files[file].name));
    }
    context.check_kind(file, FileKind::Trials)?;
    roster::read(context.text(file, FILE_LIMIT)?)
}

fn setting(key: &str, value: &str) -> Setting {
    Setting { key: key.to_owned(), value: field(key, value) }
}

fn engage(plan: &AttackPlan, flotilla: &Flotilla, context: &CallContext) -> Result<Engagement> {
    let (state, seed) = (flotilla.state(), flotilla.next_seed());
    if plan.seed != seed && !plan.steps.is_empty() {
        return Err(
            Error::new("the flotilla has changed since this attack was begun").hint("discard the attack")
        );
    }
    let boats: Vec<_> = plan.boats.iter().map(|name| state.boat_named(&field("boat", name))).try_collect()?;
    let settings =
        plan.keys.iter().filter(|(_, value)| !value.is_empty()).map(|(key, value)| setting(key, value));
    Engagement::new(state, &boats, &settings.collect_vec(), seed, context)
}

fn read_order(action: FlotillaAction, flotilla: &Flotilla, context: &CallContext) -> Result<Order> {
    let state = flotilla.state();
    let boat = |name: &String| state.boat_named(&field("boat", name));
    let result =
        |name: &str, typed: &str| TypedResult::read(&field(name, typed)).map_err(|error| error.about(name));
    let boat_keys = |keys: &Value| Node::from_json("the boat", "", keys);
    Ok(match action {
        FlotillaAction::Attack { plan } => {
            let engagement = engage(&plan, flotilla, context)?;
            let Stepped::Over { method, position, log } = flotilla_steps::replay(&engagement, &plan)? else {
                return Err(Error::new("the attack is not over yet"));
            };
            engagement.fought(method, &position.outcome(), position.account(), log)?
        }
        FlotillaAction::Roll { plan, dice } => {
            let tables = (context.files.len() > 1)
                .then(|| Tables::from_json(context.text(1, Tables::FILE_LIMIT)?))
                .transpose()?;
            let own_dice = &own_dice(&dice, tables.as_ref().map_or(TableDice::D10, |tables| tables.dice));
            let request =
                TableRequest { tables: tables.as_ref(), at: &[], own_dice, explain: reading::account };
            engage(&plan, flotilla, context)?.roll_on_tables(request, context.sampler(plan.seed), context)?
        }
        FlotillaAction::Record { plan, results } => {
            let results: Vec<_> =
                plan.boats.iter().zip(&results).map(|(name, typed)| result(name, typed)).try_collect()?;
            engage(&plan, flotilla, context)?.recorded(&results, Vec::new())?
        }
        FlotillaAction::RecordTotal { plan, total } => {
            engage(&plan, flotilla, context)?.recorded_as_totals(&result("", &total)?, Vec::new())?
        }
        FlotillaAction::Correct { attack, results } => Order::Correct {
            attack: state.attack_numbered(Some(&field("attack", &attack.to_string())))?,
            results: results
                .iter()
                .map(|(name, typed)| Ok((boat(name)?, result(name, typed)?)))
                .collect::<Result<_>>()?,
        },
        FlotillaAction::Repair { boats } => Order::Repair(boats.iter().map(boat).try_collect()?),
        FlotillaAction::Add { keys } => Order::Add(boat_keys(&keys)),
        FlotillaAction::Change { boat: name, keys } => {
            Order::Change { boat: boat(&name)?, keys: boat_keys(&keys) }
        }
        FlotillaAction::Remove { boat: name } => Order::Remove(boat(&name)?),
        FlotillaAction::Import => Order::Import(read_roster(1, context)?),
        FlotillaAction::Set { keys } => {
            Order::Set(keys.iter().map(|(key, value)| setting(key, value)).collect())
        }
        FlotillaAction::Advance { days } => Order::Advance { days },
        FlotillaAction::Look
        | FlotillaAction::New { .. }
        | FlotillaAction::TakeEvening { .. }
        | FlotillaAction::Undo => {
            unreachable!("`act` carries these out itself")
        }
    })
}
