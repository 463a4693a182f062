//! What the app's forms offer.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::CallContext;
use super::setups::{of_script, tidied};
use crate::campaign::Grade;
use crate::games::battle::{self, BattleType, Biome, UnitType};
use crate::games::reinforcement::{self, Morale, Rights, Role, Skill};
use crate::games::{GAMES, convoy, script};
use crate::input::{Node, Result};
use crate::scenario::{BUNDLED, BundledKind, Draft};
use crate::tables::TableDice;
use crate::text::{capital, signed};

/// Each as it is stored, and as it is shown.
pub type Options = Vec<(String, String)>;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    /// Dotted, from the set-up or from the item that the form is for.
    pub key: String,
    pub label: String,
    pub help: String,
    /// What holds if it is left out.
    pub usual: String,
    pub input: Input,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Input {
    Choice { options: Options },
    Whole { least: i64, most: i64 },
    Flag,
    Amount,
    Text,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Forms {
    convoy: Vec<Field>,
    convoy_more: Vec<Field>,
    boat: Vec<Field>,
    boat_more: Vec<Field>,
    battle: Vec<Field>,
    battle_more: Vec<Field>,
    regiment: Vec<Field>,
    regiment_more: Vec<Field>,
    kind: Vec<Field>,
    call: Vec<Field>,
    call_more: Vec<Field>,
    unit: Vec<Field>,
    contract: Vec<Field>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    /// By game.
    #[cfg_attr(test, ts(as = "std::collections::BTreeMap<String, Value>"))]
    starters: IndexMap<&'static str, Value>,
    forms: Forms,
    /// The kinds of unit that every battle has.
    kinds: Vec<String>,
    /// Each bundled one's name and text.
    scripts: Options,
    booklets: Options,
    dice: Vec<String>,
    roles: Options,
    results: Options,
}

fn field(key: &str, label: &str, usual: &str, input: Input) -> Field {
    Field {
        key: key.to_owned(),
        label: label.to_owned(),
        help: String::new(),
        usual: usual.to_owned(),
        input,
    }
}

pub fn spelled<'a>(words: impl IntoIterator<Item = &'a str>) -> Options {
    words.into_iter().map(|word| (word.to_owned(), capital(&word.replace('_', " ")))).collect()
}

fn choice<'a>(words: impl IntoIterator<Item = &'a str>) -> Input {
    Input::Choice { options: spelled(words) }
}

fn listed(options: &[(&str, &str)]) -> Input {
    Input::Choice {
        options: options.iter().map(|&(value, text)| (value.to_owned(), text.to_owned())).collect(),
    }
}

fn numbered(numbers: std::ops::RangeInclusive<i32>, show: fn(i32) -> String, more: &[&str]) -> Input {
    Input::Choice {
        options: numbers
            .map(|number| (number.to_string(), show(number)))
            .chain(spelled(more.iter().copied()))
            .collect(),
    }
}

fn whole(least: i64, most: i64) -> Input {
    Input::Whole { least, most }
}

fn entries<'a>(rules: &'a Node, table: &str) -> impl Iterator<Item = &'a Node> {
    rules.entry(table).and_then(|table| table.entries().ok()).into_iter().flatten()
}

fn forms() -> Forms {
    let classes = entries(&convoy::KIND.numbers, "classes").map(|class| {
        (class.key().to_owned(), format!("{} ({})", class.key(), class.as_text().unwrap_or_default()))
    });
    let rule_sets = || choice(entries(&reinforcement::KIND.numbers, "rule_sets").map(Node::key));
    let skill = |key, label, usual| field(key, label, usual, choice(Skill::WORDS));
    let rights = |key, usual| field(key, "Command rights", usual, choice(Rights::WORDS));
    let flag = |key, label, usual| field(key, label, usual, Input::Flag);
    let text = |key, label, usual| field(key, label, usual, Input::Text);
    let amount = |key, label, usual| field(key, label, usual, Input::Amount);
    Forms {
        convoy: vec![
            field(
                "target",
                "Target",
                "",
                listed(&[("loners", "Loners"), ("c1", "Small (C1)"), ("c2", "Large (C2)")]),
            ),
            field("war_period", "War period", "", numbered(1..=5, |period| period.to_string(), &[])),
            field("torpedo", "Torpedo", "", numbered(-1..=2, signed, &[])),
        ],
        convoy_more: vec![
            field(
                "rules",
                "Rules",
                "standard",
                choice(entries(&convoy::KIND.numbers, "rule_sets").map(Node::key)),
            ),
            field(
                "red_boxes",
                "Red boxes",
                "",
                listed(&[("", "Drawn"), ("0", "0"), ("1", "1"), ("2", "2"), ("3", "3")]),
            ),
            field(
                "general_asw",
                "General ASW",
                "",
                listed(&[("", "Usual"), ("0", "0"), ("1", "1"), ("2", "2"), ("3", "3")]),
            ),
            field(
                "doctrine.max_rounds",
                "Most rounds",
                "",
                listed(&[("", "Usual"), ("1", "1"), ("2", "2"), ("3", "3")]),
            ),
            field(
                "doctrine.disengage_when_spotted",
                "When spotted",
                "",
                listed(&[("", "Usual"), ("true", "Break off"), ("false", "Stay")]),
            ),
            field(
                "doctrine.disengage_when_damaged",
                "When damaged",
                "",
                listed(&[("", "Usual"), ("true", "Break off"), ("false", "Stay")]),
            ),
        ],
        boat: vec![
            field("class", "Class", "", Input::Choice { options: classes.collect() }),
            field("count", "Pack", "1", whole(1, 16)),
            field("skipper", "Skipper", "0", numbered(0..=2, signed, &[])),
        ],
        boat_more: vec![
            text("name", "Boat's name", ""),
            flag("spotted", "Starts spotted", "false"),
            flag("damaged", "Starts damaged", "false"),
        ],
        battle: vec![
            text("place", "Place", ""),
            field(
                "type",
                "Type",
                "",
                Input::Choice {
                    options: [(String::new(), "Automatic".to_owned())]
                        .into_iter()
                        .chain(spelled(BattleType::WORDS))
                        .collect(),
                },
            ),
            field("terrain.biome", "Biome", "grassland", choice(Biome::WORDS)),
            flag("terrain.walls", "Walls", "false"),
            flag("terrain.citadel", "Citadel", "false"),
        ],
        battle_more: vec![
            field(
                "rules",
                "Rules",
                "wiki",
                choice(entries(&battle::KIND.numbers, "rule_sets").map(Node::key)),
            ),
            flag("reroll_dice", "New dice each iteration", "false"),
            amount("withdraw_at.attackers", "Attackers withdraw at (% lost)", "never"),
            amount("withdraw_at.defenders", "Defenders withdraw at (% lost)", "never"),
            amount("strength_factor.attackers", "Attackers' strength ×", "1"),
            amount("strength_factor.defenders", "Defenders' strength ×", "1"),
        ],
        regiment: vec![text("name", "Name", "")],
        regiment_more: vec![
            amount("distance", "Distance from base", "0"),
            field("joins_after", "Joins after iteration", "0", whole(0, 1000)),
            flag("naval", "A fleet", "false"),
        ],
        kind: vec![
            text("name", "Kind", ""),
            field("type", "Unit type", "", choice(UnitType::WORDS)),
            amount("power", "Power", ""),
        ],
        call: vec![
            field("rules", "Rules", "amended", rule_sets()),
            field("role", "Role", "defend", choice(Role::WORDS)),
            field(
                "administration",
                "Administration",
                "7",
                numbered(2..=12, |target| format!("{target}+"), &["unskilled", "absent"]),
            ),
            field(
                "tactics",
                "Tactics",
                "none",
                numbered(0..=10, |level| level.to_string(), &["none", "no_leader"]),
            ),
            rights("command_rights", "independent"),
            field("morale", "Enemy's morale", "stalemate", choice(Morale::WORDS)),
            skill("enemy_skill", "Enemy's skill", "regular"),
            skill("employer_skill", "Employer's skill", "regular"),
            field("allied_facilities", "Allied facilities", "0", whole(0, 99)),
            field("enemy_facilities", "Enemy facilities", "0", whole(0, 99)),
            field("scenario_chance", "Scenario chance (%)", "30", whole(0, 100)),
            field("support_points", "Support points", "1", whole(0, 99)),
        ],
        call_more: vec![
            field("strategy", "Strategy", "0", whole(0, 10)),
            field("victory_points", "Victory points", "0", whole(-99, 99)),
            field("extra_support", "Extra support (current rules)", "0", whole(0, 99)),
            flag("instant", "Instant (current rules)", "false"),
            flag("coordinator", "Coordinator (current rules)", "false"),
            flag("edge", "Edge (current rules)", "false"),
        ],
        unit: vec![field("walk", "Walk", "", whole(0, 30)), field("jump", "Jump", "0", whole(0, 30))],
        contract: vec![
            text("title", "Title", "as in the starter"),
            field("rules", "Rules", "amended", rule_sets()),
            rights("contract.command_rights", "house"),
            skill("contract.enemy_skill", "Enemy's skill", "regular"),
            field("contract.months", "Months", "6", whole(1, 120)),
        ],
    }
}

pub fn catalog((): (), context: &CallContext) -> Result<Catalog> {
    let starter = |name| Ok((name, tidied("", Draft::open(name, None, context)?.node().to_json())));
    let booklets = BUNDLED
        .iter()
        .filter(|one| one.kind == BundledKind::Booklet)
        .filter_map(|one| one.name.strip_suffix("-booklet"));
    let mut starters: IndexMap<_, _> = GAMES.iter().map(|game| starter(game.name)).collect::<Result<_>>()?;
    // The form lists classes, where the file has a rating.
    starters[convoy::KIND.name]["boats"][0]["class"] = "VIIC".into();
    let scripts = BUNDLED
        .iter()
        .filter(|one| one.kind == BundledKind::Script)
        .map(|one| (one.name.to_owned(), one.text.to_owned()));
    let scripts: Options = scripts.collect();
    starters.insert(script::KIND.name, of_script(&scripts[0].1));
    Ok(Catalog {
        scripts,
        starters,
        forms: forms(),
        kinds: entries(&battle::KIND.numbers, "roster").map(|kind| kind.key().to_owned()).collect(),
        booklets: booklets.map(|name| (name.to_owned(), capital(&name.replace('-', " ")))).collect(),
        dice: TableDice::USUAL.map(String::from).into(),
        roles: spelled(Role::WORDS),
        results: spelled(Grade::WORDS),
    })
}
