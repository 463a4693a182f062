//! The campaign, whose save is the call's file, and MekHQ's saves.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::CallContext;
use crate::campaign::{Campaign, CampaignState, Grade, Order, Starter};
use crate::game::{Level, Line, Tone};
use crate::games::reinforcement::{CallOdds, Role};
use crate::input::{Node, Result, UNPACKED_LIMIT, argument};
use crate::interop::mekhq::Advice;
use crate::report::{self, Block, fight, html};
use crate::scenario::Setting;

/// The latest orders that are shown.
const JOURNAL: usize = 30;

fn settings(typed: &[String]) -> Result<Vec<Setting>> {
    typed.iter().map(|setting| Setting::parse("", setting)).collect()
}

/// Gives the report as HTML.
pub fn mekhq(typed: Vec<String>, context: &CallContext) -> Result<String> {
    let (name, bytes) = context.whole(0, UNPACKED_LIMIT)?;
    let document =
        report::mekhq::document(&Advice::new(name, bytes, &settings(&typed)?, CallOdds::USUAL_TURN)?);
    Ok(html::fragment(&[Block::Heading(document.title)].into_iter().chain(document.blocks).collect_vec()))
}

/// Forces go by their names.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    /// From the call's file as a starter, or with none the bundled one.
    New {
        seed: u64,
        settings: Vec<String>,
    },
    Look,
    Deploy {
        force: String,
        place: String,
    },
    Reinforce {
        scenario: u32,
        force: String,
        extra_support: i32,
        instant: bool,
    },
    Fight {
        scenario: u32,
    },
    /// With each force's losses in percent.
    Record {
        scenario: u32,
        result: String,
        lost: Vec<(String, String)>,
    },
    Advance {
        days: u32,
    },
    Convert,
    Assign {
        force: String,
        role: String,
    },
    Undo,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "CampaignView"))]
pub struct View {
    title: String,
    today: String,
    support_points: i32,
    victory_points: i32,
    morale: String,
    success: Option<bool>,
    can_undo: bool,
    can_convert: bool,
    has_extras: bool,
    sectors: Vec<SectorView>,
    scenarios: Vec<ScenarioView>,
    forces: Vec<ForceView>,
    /// As HTML: what the order did, the contract, and the latest orders.
    news: String,
    about: String,
    journal: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SectorView {
    name: String,
    title: String,
    columns: Vec<char>,
    rows: usize,
    marks: Vec<MarkView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkView {
    column: usize,
    row: usize,
    code: String,
    meaning: String,
    tone: Tone,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScenarioView {
    id: u32,
    kind: String,
    place: String,
    required: bool,
    deploy_by: String,
    battle: String,
    is_today: bool,
    /// The primary force first, and then each other with its turn.
    forces: Vec<(String, Option<u32>)>,
    /// Best first: each force with its odds in words, or else why it cannot go.
    candidates: Vec<(String, bool, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ForceView {
    name: String,
    role: String,
    strength: f64,
    fatigue: i32,
    place: String,
    is_free: bool,
}

fn order(action: Action, state: &CampaignState) -> Result<Option<Order>> {
    let typed = |key: &str, text: &str| -> Node { argument(key, key, text) };
    let force = |name: &str| state.force_named(&typed("force", name));
    Ok(Some(match action {
        Action::New { .. } | Action::Look | Action::Undo => return Ok(None),
        Action::Deploy { force: name, place } => {
            let (sector, hex) = state.place_named(&typed("place", &place))?;
            Order::Deploy { force: force(&name)?, sector, hex }
        }
        Action::Reinforce { scenario, force: name, extra_support, instant } => Order::Reinforce {
            scenario,
            forces: vec![force(&name)?],
            extra_support: extra_support.max(0),
            instant,
        },
        Action::Fight { scenario } => Order::Fight { scenario },
        Action::Record { scenario, result, lost } => {
            let loss = |(name, percent): (String, String)| {
                Ok((
                    force(&name)?,
                    typed("losses", percent.trim_end_matches('%')).number(0.0..=100.0)? / 100.0,
                ))
            };
            Order::Record {
                scenario,
                grade: Grade::read(&typed("result", &result))?,
                losses: lost.into_iter().map(loss).collect::<Result<_>>()?,
            }
        }
        Action::Advance { days } => Order::Advance { days },
        Action::Convert => Order::Convert,
        Action::Assign { force: name, role } => {
            Order::Assign { force: force(&name)?, role: Role::named(&typed("role", &role))? }
        }
    }))
}

/// Gives the save too, if it has changed.
pub fn act(action: Action, context: &CallContext) -> Result<View> {
    let is_a_look = matches!(action, Action::Look);
    let (mut campaign, mut news) = match &action {
        Action::New { seed, settings: typed } => {
            let starter = context.files.first().map_or("campaign", |file| &file.name);
            Campaign::new(&Starter::open(starter, &settings(typed)?, context)?, *seed)?
        }
        _ => (Campaign::from_json(context.text(0, UNPACKED_LIMIT)?)?, Vec::new()),
    };
    if matches!(action, Action::Undo) {
        news.push(Level::Event.line(format!("Taken back: {}", campaign.undo()?.order)));
    } else if let Some(order) = order(action, campaign.state())? {
        news = campaign.give(&order, &mut campaign.dice(), &mut |_| {})?;
    }
    if !is_a_look {
        context.host.give(campaign.to_json().as_bytes());
    }
    view(&campaign, &news)
}

fn view(campaign: &Campaign, news: &[Line]) -> Result<View> {
    let (setup, state, journal) = (&campaign.setup, campaign.state(), campaign.journal());
    let sector = |number: usize| {
        let map = report::campaign::sector_map(campaign, number);
        let marks = map.marks.into_iter().sorted_by_key(|mark| mark.0);
        let marks = marks.map(|((column, row), mark)| MarkView {
            column,
            row,
            code: mark.code,
            meaning: mark.meaning,
            tone: mark.tone,
        });
        SectorView {
            name: state.sectors[number].name.clone(),
            title: map.title,
            columns: map.columns,
            rows: map.rows,
            marks: marks.collect(),
        }
    };
    let scenarios = state.scenarios.iter().map(|one| {
        let name = |force: usize| state.forces[force].name.clone();
        let coming = one.reinforcements.iter().map(|coming| (name(coming.force), Some(coming.turn)));
        let ranked = state.ranking(setup, one.id, 0, false, CallOdds::USUAL_TURN)?;
        Ok(ScenarioView {
            id: one.id,
            kind: report::campaign::kind(state, one).to_owned(),
            place: state.place(one.sector, one.hex),
            required: one.required,
            deploy_by: one.deploy_by.to_string(),
            battle: one.battle.to_string(),
            is_today: one.battle <= state.today,
            forces: one.primary.map(|primary| (name(primary), None)).into_iter().chain(coming).collect(),
            candidates: ranked
                .iter()
                .map(|one| (one.force.clone(), one.odds.is_some(), report::calls::in_brief(one)))
                .collect(),
        })
    });
    let forces = state.forces.iter().enumerate().map(|(number, force)| ForceView {
        name: force.name.clone(),
        role: force.role.word().to_owned(),
        strength: state.strength(setup, number),
        fatigue: force.fatigue,
        place: report::campaign::whereabouts(state, number),
        is_free: state.commitment(number).is_none(),
    });
    Ok(View {
        title: setup.title.clone(),
        today: state.today.strftime("%a %Y-%m-%d").to_string(),
        support_points: state.support_points,
        victory_points: state.victory_points,
        morale: state.morale.to_string(),
        success: state.success,
        can_undo: journal.len() > 1,
        can_convert: setup.rules.options.convert_victory && state.victory_points > 0,
        has_extras: setup.rules.options.extras,
        sectors: (0..state.sectors.len()).map(sector).collect(),
        scenarios: scenarios.collect::<Result<_>>()?,
        forces: forces.collect(),
        news: html::fragment(&fight::log(news)),
        about: html::fragment(&report::campaign::contract(campaign)),
        journal: html::fragment(
            &report::campaign::journal("", &journal[journal.len().saturating_sub(JOURNAL)..], true).blocks,
        ),
    })
}
