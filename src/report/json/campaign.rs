//! A campaign's reports for programs. Unlike the keys of the save, these are a promise.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::envelope::versioned;
use crate::analysis::Study;
use crate::campaign::{CallOption, Campaign, JournalEntry, OrderAdvice, POLICY};
use crate::odds::Estimate;
use crate::report::content::campaign::{goal_words, scenario_kind};
use crate::report::content::order_advice::recommendation;
use crate::report::content::study::FIGURES;

/// All that the player may know, with forces and sectors by name.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn status(campaign: &Campaign) -> Value {
    let state = campaign.state();
    let force_name = |force: usize| &state.forces[force].name;
    let sector_name = |sector: usize| &state.sectors[sector].name;

    let scenarios = state.scenarios.iter().map(|scenario| {
        let reinforcements = scenario
            .reinforcements
            .iter()
            .map(|arrival| json!({"force": force_name(arrival.force), "turn": arrival.turn}));
        json!({
            "id": scenario.id,
            "name": scenario.name,
            "kind": scenario_kind(state, scenario),
            "sector": sector_name(scenario.sector),
            "hex": scenario.hex,
            "required": scenario.required,
            "deploy_by": scenario.deploy_by,
            "is_last_day_to_deploy": scenario.is_on_its_last_day(state.today),
            "battle": scenario.battle,
            "enemy_power": campaign.setup.enemy_power(scenario),
            "primary": scenario.primary.map(force_name),
            "reinforcements": reinforcements.collect_vec(),
        })
    });
    let forces = state.forces.iter().enumerate().map(|(index, force)| {
        let post = force
            .post
            .map(|post| json!({"sector": sector_name(post.sector), "hex": post.hex, "until": post.until}));
        json!({
            "name": force.name,
            "role": force.role,
            "strength": state.strength(&campaign.setup, index),
            "power": state.power(&campaign.setup, index),
            "fatigue": force.fatigue,
            "scenario": state.commitment(index).map(|scenario| scenario.id),
            "post": post,
        })
    });
    let sectors = state.sectors.iter().map(|sector| {
        let facilities = sector.facilities.iter().map(|facility| {
            json!({
                "kind": facility.kind,
                "name": facility.name,
                "hex": facility.hex,
                "owner": facility.owner,
                "objective": facility.objective,
            })
        });
        json!({
            "name": sector.name,
            "width": sector.width,
            "height": sector.height,
            "facilities": facilities.collect_vec(),
        })
    });
    let goals = state.goals(&campaign.setup).into_iter().map(|goal| {
        let [asked, standing] = goal_words(goal);
        json!({"goal": asked, "now": standing, "met": goal.is_met()})
    });
    let status = json!({
        "today": state.today,
        "end": campaign.setup.contract.end,
        "goals": goals.collect_vec(),
        "notes": campaign.setup.notes,
        "success": state.success,
        "morale": state.morale,
        "support_points": state.support_points,
        "victory_points": state.victory_points,
        "scenarios": scenarios.collect_vec(),
        "forces": forces.collect_vec(),
        "sectors": sectors.collect_vec(),
    });
    versioned("status", &status)
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn journal(entries: &[JournalEntry]) -> Value {
    let entries = entries.iter().map(
        |entry| json!({"date": entry.date, "order": entry.order, "log": entry.log, "rolls": entry.rolls}),
    );
    versioned("journal", &entries.collect_vec())
}

pub fn advice(campaign: &Campaign, advice: &[OrderAdvice]) -> Value {
    let state = campaign.state();
    let call = |call: &CallOption| {
        json!({
            "force": state.forces[call.force].name,
            "extra_support": call.payment.extra_support,
            "instant": call.payment.instant,
            "wins": call.wins,
            "gain": call.gain,
            "wins_if_intercepted": call.wins_if_intercepted,
            "is_worth_making": call.is_worth_making(),
            "odds": call.odds,
        })
    };
    let battles = advice.iter().map(|one| {
        let deployments = one.deployments.iter().map(|option| {
            json!({"force": state.forces[option.force].name, "wins": option.alone, "call": option.call.as_ref().map(call)})
        });
        json!({
            "scenario": one.scenario,
            "sector": state.sectors[one.sector].name,
            "hex": one.hex,
            "wins": one.as_it_stands,
            "least_gain": one.point_price.least_gain,
            "deployments": deployments.collect_vec(),
            "calls": one.calls.iter().map(call).collect_vec(),
            "recommendation": recommendation(campaign, one),
            "order": one.order().map(|order| order.as_command(state)),
        })
    });
    versioned("advice", &battles.collect_vec())
}

pub fn study(study: &Study) -> Value {
    let mut rule_sets = Map::new();
    for findings in &study.findings {
        let mut figures = Map::new();
        for figure in FIGURES {
            figures.insert(figure.key.to_owned(), (figure.read)(findings).map_or(Value::Null, estimate));
        }
        let by_month =
            findings.support_points.iter().map(|&(month, points)| (month.to_string(), estimate(points)));
        figures.insert("support_points".to_owned(), by_month.collect());
        rule_sets.insert(findings.rules.clone(), figures.into());
    }
    let study =
        json!({"seed": study.seed, "contracts": study.contracts, "policy": POLICY, "rule_sets": rule_sets});
    versioned("study", &study)
}

/// Null if there were too few contracts to give an interval.
fn estimate(estimate: Estimate) -> Value {
    if estimate.is_known() {
        json!({"value": estimate.value, "interval": estimate.interval()})
    } else {
        Value::Null
    }
}
