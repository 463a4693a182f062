//! The app's calls for StratCon: playing a campaign, and reading a MekHQ save. The save is the call's file.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::typed_settings::{self, Vocabulary};
use super::{CallContext, field};
use crate::analysis::{SaveChoices, starter_from_save};
use crate::campaign::{
    Campaign, CampaignScenario, CampaignState, Goal, Grade, Order, RESULT_HEADING, Starter, in_plain_words,
    loss_field,
};
use crate::game::{Line, Tone};
use crate::games::reinforcement::{CALL_KEYS, CallOdds, Role};
use crate::input::{FileKind, Result, UNPACKED_LIMIT};
use crate::interop::mekhq::{Advice, MekhqSave, contract_names};
use crate::report::{self, Audience, Block, fight, html};
use crate::scenario::Setting;
use crate::sorting::SharedSorted;

fn settings(typed: &[String]) -> Result<Vec<Setting>> {
    typed.iter().map(|setting| Setting::parse("", setting)).collect()
}

/// Answers with the report on a MekHQ save, as HTML. `typed` has any number of `KEY=VALUE` that override the save.
pub fn mekhq(typed: String, context: &CallContext) -> Result<String> {
    context.check_kind(0, FileKind::MekhqSave)?;
    let (name, bytes) = context.read_bytes(0, UNPACKED_LIMIT)?;
    let mut vocabulary = Vocabulary::default();
    vocabulary.add_keys(&CALL_KEYS);
    // The teams' names cost a second reading of the save, and only serve to tell several settings apart.
    if typed.matches('=').count() > 1 {
        for team in MekhqSave::open(name, bytes.clone(), None)?.combat_teams {
            vocabulary.add_name(&team.name);
            vocabulary.add_name(&team.id.to_string());
        }
    }
    let settings = settings(&typed_settings::split(&typed, &vocabulary)?)?;
    let mut document = report::mekhq::document(&Advice::new(name, bytes, &settings, CallOdds::USUAL_TURN)?);
    document.blocks.insert(0, Block::Heading(document.title));
    Ok(html::fragment(&Block::all_for(Audience::App, document.blocks)))
}

/// What the player does in a campaign. Forces are given by name.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum CampaignAction {
    /// Starts a campaign from the starter or the MekHQ save that is the call's first file, or else from the bundled
    /// starter. After a save, a second file gives the forces.
    New {
        seed: u64,
        settings: Vec<String>,
        /// Which of a save's contracts, from 1.
        #[cfg_attr(test, ts(optional))]
        contract: Option<usize>,
    },
    /// Changes nothing.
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
pub struct CampaignView {
    title: String,
    today: String,
    support_points: i32,
    victory_points: i32,
    morale: String,
    success: Option<bool>,
    can_undo: bool,
    can_convert: bool,
    has_extras: bool,
    /// How the contract is won, and how it stands.
    how_it_is_won: String,
    /// What each asks, how it stands, and whether it is met.
    goals: Vec<(String, String, bool)>,
    /// Where the most urgent battle is, or else the next objective to attack.
    advised_place: Option<String>,
    /// Of each scenario whose last day to deploy it is.
    warnings: Vec<String>,
    /// The starter's, such as what was assumed of a MekHQ save.
    notes: Vec<String>,
    sectors: Vec<SectorView>,
    scenarios: Vec<ScenarioView>,
    forces: Vec<ForceView>,
    /// As HTML: what the order did, the log of any battle that it fought, and the contract.
    news: String,
    battle_log: String,
    about: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JournalPage {
    /// The latest entries, oldest first.
    pub html: String,
    /// How many entries come before those.
    pub earlier: usize,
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
    /// Its name, or else its kind.
    kind: String,
    place: String,
    required: bool,
    enemy_power: f64,
    deploy_by: String,
    battle: String,
    is_today: bool,
    is_last_day_to_deploy: bool,
    /// The primary force first, and then each other with its turn.
    forces: Vec<(String, Option<u32>)>,
    /// The target number of a call, term by term.
    target: Option<String>,
    /// Best first: each force with its odds in words, or else why it cannot go.
    candidates: Vec<(String, bool, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ForceView {
    name: String,
    role: String,
    power: f64,
    strength: f64,
    fatigue: i32,
    place: String,
    is_free: bool,
}

/// `None` for an action that is not an order.
fn read_order(action: CampaignAction, state: &CampaignState) -> Result<Option<Order>> {
    let force_index = |name: &str| state.force_named(&field("force", name));
    Ok(Some(match action {
        CampaignAction::New { .. } | CampaignAction::Look | CampaignAction::Undo => return Ok(None),
        CampaignAction::Deploy { force, place } => {
            let (sector, hex) = state.place_named(&field("place", &place))?;
            Order::Deploy { force: force_index(&force)?, sector, hex }
        }
        CampaignAction::Reinforce { scenario, force, extra_support, instant } => Order::Reinforce {
            scenario,
            forces: vec![force_index(&force)?],
            extra_support: extra_support.max(0),
            instant,
        },
        CampaignAction::Fight { scenario } => Order::Fight { scenario },
        CampaignAction::Record { scenario, result, lost } => {
            let grade = Grade::read(&field("result", &result))?;
            let mut losses = Vec::new();
            for (name, typed) in lost {
                let loss = read_loss(&name, &typed, state);
                losses.push(loss.map_err(|error| error.app_field(loss_field(&name)))?);
            }
            Order::Record { scenario, grade, losses }
        }
        CampaignAction::Advance { days } => Order::Advance { days },
        CampaignAction::Convert => Order::Convert,
        CampaignAction::Assign { force, role } => {
            Order::Assign { force: force_index(&force)?, role: Role::named(&field("role", &role))? }
        }
    }))
}

/// A force's index, and the share of its troops that it lost.
fn read_loss(force: &str, typed: &str, state: &CampaignState) -> Result<(usize, f64)> {
    let percent =
        field(&format!("{force} lost (%)"), typed.trim().trim_end_matches('%')).number(0.0..=100.0)?;
    Ok((state.force_named(&field("force", force))?, percent / 100.0))
}

/// The names of a MekHQ save's contracts, the accepted ones first.
pub fn mekhq_contracts((): (), context: &CallContext) -> Result<Vec<String>> {
    let (name, bytes) = context.read_bytes(0, UNPACKED_LIMIT)?;
    Ok(contract_names(&MekhqSave::open(name, bytes, None)?))
}

fn open_starter(settings: &[Setting], contract: Option<usize>, context: &CallContext) -> Result<Starter> {
    let Some(save) = (0..context.files.len()).find(|&file| context.kind(file) == Some(FileKind::MekhqSave))
    else {
        return Starter::open(context.files.first().map_or("campaign", |file| &file.name), settings, context);
    };
    let choices = SaveChoices {
        contract: contract.map(|number| field("contract", &number.to_string())),
        forces: context.files.get(usize::from(save == 0)).map(|file| file.name.as_str()),
    };
    let (name, bytes) = context.read_bytes(save, UNPACKED_LIMIT)?;
    starter_from_save(name, bytes, choices, settings, context)
}

pub fn open_campaign(context: &CallContext) -> Result<Campaign> {
    context.check_kind(0, FileKind::SavedCampaign)?;
    Campaign::from_json(context.text(0, UNPACKED_LIMIT)?)
}

/// Answers with this many of the journal's latest entries.
pub fn journal(count: usize, context: &CallContext) -> Result<JournalPage> {
    let campaign = open_campaign(context)?;
    Ok(JournalPage {
        html: html::fragment(&report::campaign::journal(&campaign, count, true).blocks),
        earlier: campaign.entries().len().saturating_sub(count),
    })
}

/// Carries out an action, and gives the host the new save if it has changed.
pub fn act(action: CampaignAction, context: &CallContext) -> Result<CampaignView> {
    let is_fight = matches!(action, CampaignAction::Fight { .. });
    let changes_save = !matches!(action, CampaignAction::Look);
    let (mut campaign, mut news) = match &action {
        CampaignAction::New { seed, settings: typed, contract } => {
            Campaign::new(&open_starter(&settings(typed)?, *contract, context)?, *seed)?
        }
        _ => (open_campaign(context)?, Vec::new()),
    };
    if matches!(action, CampaignAction::Undo) {
        let date_after = campaign.state().today;
        let entry = campaign.undo()?;
        news.push(report::journal::undone(&in_plain_words(&entry, date_after, campaign.state())));
    } else if let Some(order) = read_order(action, campaign.state())? {
        news = campaign.give(&order, &mut campaign.dice(), &mut |_| {})?;
    }
    if changes_save {
        context.host.give(campaign.to_json_within(UNPACKED_LIMIT)?.as_bytes());
    }
    // A battle's log is long, so its result is shown first.
    let result_start = news.iter().position(|line| is_fight && line.text == RESULT_HEADING).unwrap_or(0);
    let (battle_log, news) = news.split_at(result_start);
    campaign_view(&campaign, news, battle_log)
}

fn campaign_view(campaign: &Campaign, news: &[Line], battle_log: &[Line]) -> Result<CampaignView> {
    let (setup, state) = (&campaign.setup, campaign.state());
    Ok(CampaignView {
        title: setup.title.clone(),
        today: state.today.strftime("%a %Y-%m-%d").to_string(),
        support_points: state.support_points,
        victory_points: state.victory_points,
        morale: state.morale.to_string(),
        success: state.success,
        // The journal's first entry is the start of the campaign.
        can_undo: campaign.entries().len() > 1,
        can_convert: setup.rules.options.convert_victory && state.victory_points > 0,
        has_extras: setup.rules.options.extras,
        how_it_is_won: report::campaign::how_it_is_won(campaign),
        advised_place: state.places_to_advise_on().next().map(|(sector, hex)| state.place(sector, hex)),
        goals: report::campaign::goals(campaign).into_iter().map(goal_view).collect(),
        warnings: state
            .scenarios
            .iter()
            .filter_map(|scenario| report::campaign::last_day_warning(state, scenario))
            .collect(),
        notes: setup.notes.clone(),
        sectors: (0..state.sectors.len()).map(|index| sector_view(campaign, index)).collect(),
        scenarios: state
            .by_urgency()
            .into_iter()
            .map(|scenario| scenario_view(campaign, scenario))
            .try_collect()?,
        forces: (0..state.forces.len()).map(|index| force_view(campaign, index)).collect(),
        news: html::fragment(&fight::log(news)),
        battle_log: html::fragment(&fight::log(battle_log)),
        about: html::fragment(&report::campaign::contract(campaign)),
    })
}

fn goal_view(goal: Goal) -> (String, String, bool) {
    let [asked, standing] = report::campaign::goal_words(goal);
    (asked, standing, goal.is_met())
}

fn sector_view(campaign: &Campaign, index: usize) -> SectorView {
    let map = report::campaign::sector_map(campaign, index);
    let mut marks = Vec::new();
    for ((column, row), mark) in map.marks.into_iter().shared_sorted_by_key(|&(hex, _)| hex) {
        marks.push(MarkView { column, row, code: mark.code, meaning: mark.meaning, tone: mark.tone });
    }
    let name = campaign.state().sectors[index].name.clone();
    SectorView { name, title: map.title, columns: map.columns, rows: map.rows, marks }
}

fn scenario_view(campaign: &Campaign, scenario: &CampaignScenario) -> Result<ScenarioView> {
    let state = campaign.state();
    let force_name = |force: usize| state.forces[force].name.clone();
    let mut forces = Vec::from_iter(scenario.primary.map(|primary| (force_name(primary), None)));
    for arrival in &scenario.reinforcements {
        forces.push((force_name(arrival.force), Some(arrival.turn)));
    }
    let (extra_support, instant) = (0, false);
    let ranking =
        state.ranking(&campaign.setup, scenario.id, extra_support, instant, CallOdds::USUAL_TURN)?;
    let candidates = ranking.iter().map(|candidate| {
        (candidate.force.clone(), candidate.odds.is_some(), report::calls::in_brief(candidate))
    });
    Ok(ScenarioView {
        id: scenario.id,
        kind: scenario.name.as_deref().unwrap_or(report::campaign::scenario_kind(state, scenario)).to_owned(),
        place: state.place(scenario.sector, scenario.hex),
        required: scenario.required,
        enemy_power: campaign.setup.enemy_power(scenario),
        deploy_by: scenario.deploy_by.to_string(),
        battle: scenario.battle.to_string(),
        is_last_day_to_deploy: scenario.is_on_its_last_day(state.today),
        is_today: scenario.battle <= state.today,
        forces,
        target: report::calls::shared_target(&ranking),
        candidates: candidates.collect(),
    })
}

fn force_view(campaign: &Campaign, index: usize) -> ForceView {
    let state = campaign.state();
    let force = &state.forces[index];
    ForceView {
        name: force.name.clone(),
        role: force.role.word().to_owned(),
        power: state.power(&campaign.setup, index),
        strength: state.strength(&campaign.setup, index),
        fatigue: force.fatigue,
        place: report::campaign::force_location(state, index),
        is_free: state.commitment(index).is_none(),
    }
}
