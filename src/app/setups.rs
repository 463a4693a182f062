//! Set-ups, which the app holds as a scenario's JSON.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use super::bundled_only::BundledOnly;
use super::forms::{Choices, spelled};
use super::{CallContext, FileInfo};
use crate::analysis::BATTLE_SIDES;
use crate::game::{
    AIMS, AdviceTerms, Aim, InputKind, Metric, MetricRole, PLAY_BY, Player, ScriptInterface, sequel_fights,
};
use crate::games::{battle, script, war};
use crate::input::{Error, FILE_LIMIT, FORMAT_VERSION, FileKind, Node, Result, parse, to_toml};
use crate::keys::{Key, Placement, Shape, alternatives};
use crate::report::choices::side_name;
use crate::scenario::{self, BundledKind, Draft, HOUSE_RULES, Loader, Scenario};
use crate::sorting::SharedSorted;
use crate::text::{capital, fold};

pub fn draft(setup: &Value) -> Draft {
    Draft::new(Node::from_json("the set-up", "", setup))
}

/// The set-up's scenario, from the cache if it has been built before.
pub fn scenario(setup: &Value, context: &CallContext) -> Result<Scenario> {
    let build = || draft(setup).build(&BundledOnly(context));
    context.host.cache().scenarios.get_or_build(setup.to_string(), build)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetupSummary {
    game: String,
    summary: String,
    notes: Vec<String>,
    /// What the log says before the first roll.
    workings: Vec<String>,
    /// The sides that have choices, or that have them once advice is asked for.
    players: Vec<PlayerView>,
    /// Whether a fight can stop for a player's choices, after the order `play SIDE`.
    can_be_played: bool,
    /// Aims that could be given.
    example_aims: Vec<String>,
    /// The usual number of lines on a card, and the most.
    card_lines: (usize, usize),
    /// The keys of the armies that can be bought.
    armies: Choices,
    /// Whether the game says what its units cost.
    has_costs: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerView {
    side: String,
    /// As a heading.
    label: String,
    aim: String,
    /// The lines that it plays by, if the set-up gives it a card.
    card: Option<Vec<String>>,
}

impl PlayerView {
    fn new(player: &Player) -> Self {
        Self {
            side: player.side.clone(),
            label: capital(&side_name(&player.side)),
            aim: player.aim.as_ref().map_or(Aim::FIRST, |aim| &aim.text).to_owned(),
            card: player.card_lines().map(|lines| lines.into_iter().map(str::to_owned).collect()),
        }
    }
}

/// A chance and a mean, as far as the game has metrics for them.
fn example_aims(metrics: &[Metric]) -> Vec<String> {
    let (words, number) =
        (metrics.iter().find(|metric| !metric.is_number()), metrics.iter().find(|metric| metric.is_number()));
    let is_a_loss = |metric: &Metric| metric.role == MetricRole::Loss || metric.name.contains("loss");
    let chance = words.map(|metric| format!("{}={}", metric.name, metric.spell(0)));
    chance
        .into_iter()
        .chain(
            number.map(|metric| {
                format!("{} {}", if is_a_loss(metric) { "least" } else { "most" }, metric.name)
            }),
        )
        .collect()
}

/// A script's sides, or else all its inputs that count each kind.
fn armies(scenario: &Scenario) -> Vec<&str> {
    let Some(interface) = scenario.game.interface() else {
        return if scenario.kind.name == battle::KIND.name { BATTLE_SIDES.to_vec() } else { Vec::new() };
    };
    let armies = interface.armies().filter(|army| interface.sides.is_none() || interface.is_a_side(army));
    armies.map(|army| army.key.name.as_str()).collect()
}

pub fn check(setup: Value, context: &CallContext) -> Result<SetupSummary> {
    let scenario = scenario(&setup, context)?;
    let interface = scenario.game.interface();
    let with_choices = match interface.and_then(|own| own.advice_inputs.as_ref()) {
        Some(_) => draft(&setup).build_with_choices(&BundledOnly(context)).ok(),
        None => None,
    };
    Ok(SetupSummary {
        game: scenario.kind.name.to_owned(),
        summary: scenario.summary(),
        notes: scenario.game.notes(),
        workings: scenario.game.workings(),
        players: with_choices
            .as_ref()
            .unwrap_or(&scenario)
            .game
            .players()
            .iter()
            .map(PlayerView::new)
            .collect(),
        can_be_played: scenario.game.has_choices_in_rounds(),
        example_aims: example_aims(scenario.game.metrics()),
        card_lines: (AdviceTerms::USUAL_LINES, AdviceTerms::MOST_LINES),
        armies: spelled(armies(&scenario)),
        has_costs: interface.is_some_and(|own| !own.costs.is_empty()),
    })
}

/// A scenario's JSON in the one spelling that the app's forms know. `keys` are its game's.
pub fn normalized(table: Value, keys: &[Key]) -> Value {
    let Value::Object(entries) = table else { return table };
    let mut result = Map::new();
    for (typed, value) in entries {
        let Some(key) = keys.iter().find(|key| key.name == fold(&typed)) else {
            result.insert(fold(&typed), value);
            continue;
        };
        // A form has one field for a key and its alternative, which takes the values of both.
        let name = match (key.placement, &alternatives(keys, &key.name)[..]) {
            (Placement::Hidden, &[shown]) => shown,
            _ => &key.name,
        };
        let value = key.form_value(&value).unwrap_or_else(|| normalized_value(value, &key.shape));
        result.insert(name.to_owned(), value);
    }
    result.into()
}

fn normalized_value(value: Value, shape: &Shape) -> Value {
    match (shape, value) {
        (Shape::Table(keys), value) => normalized(value, keys),
        (Shape::List { item, .. }, Value::Array(items)) => {
            items.into_iter().map(|value| normalized_value(value, item)).collect()
        }
        // A file may have one table in place of a list of one.
        (Shape::List { item, .. }, table @ Value::Object(_)) => vec![normalized_value(table, item)].into(),
        (_, value) => value,
    }
}

/// Copies a scenario's aims and cards into its set-up, with each side spelled as the game spells it.
fn copy_aims_and_cards(scenario: &Node, players: &[Player], setup: &mut Value) {
    for key in [AIMS, PLAY_BY] {
        let Some(by_side) = scenario.entry(key) else { continue };
        let own = |player: &Player| Some((player.side.clone(), by_side.entry(&player.side)?.to_json()));
        setup[key] = players.iter().filter_map(own).collect::<Map<_, _>>().into();
    }
}

/// Copies a scenario's waves and counterattack into its set-up, each as a list, and with every input as its script spells it.
fn copy_sequels(scenario: &Node, interface: &ScriptInterface, setup: &mut Value) -> Result<()> {
    let inputs = |fight: &Node| -> Result<Value> {
        let given =
            interface.inputs.iter().filter_map(|input| Some(input.with_value(fight.entry(&input.key.name)?)));
        given.map_ok(|input| (input.key.name, input.value)).collect()
    };
    for &key in interface.sequels.iter().filter(|key| !sequel_fights(scenario, key).is_empty()) {
        setup[key] = sequel_fights(scenario, key).iter().map(inputs).collect::<Result<_>>()?;
    }
    Ok(())
}

/// A set-up that holds the text of the scenario's script, and the scenario's aims, cards and values for its inputs.
fn with_its_script(scenario: &Node, context: &CallContext) -> Result<Value> {
    let script = scenario::script_of(scenario, context)
        .map_err(|error| error.hint("choose the scenario and its script together"))?;
    let mut setup = scenario::scenario_with_script(&script.text);
    // A script alone is not run, so that a faulty one can be opened and corrected in the editor.
    let has_only_its_script = scenario.entries()?.all(|entry| setup.get(fold(entry.key())).is_some());
    if has_only_its_script {
        return Ok(setup);
    }
    let built = Draft::new(scenario.clone()).build(context)?;
    copy_aims_and_cards(scenario, built.game.players(), &mut setup);
    let interface = built.game.interface().expect("a script has one");
    for input in &interface.inputs {
        // An order of loss that is left out shows as the usual one.
        if !matches!(input.kind, InputKind::Order(_)) || input.value != *input.default() {
            setup[&input.key.name] = input.value.clone();
        }
    }
    copy_sequels(scenario, interface, &mut setup)?;
    if let Some(title) = built.title {
        setup["title"] = title.into();
    }
    Ok(setup)
}

/// The call's file that names a game. A script counts only if no other file does.
fn scenario_among_files(context: &CallContext) -> Result<Node> {
    let is_a_script = |file: &FileInfo| FileKind::named(&file.name) == Some(FileKind::Script);
    let no_file = || Error::new("choose a file first");
    let mut nodes = Vec::new();
    for file in context.files.iter().shared_sorted_by_key(|file| is_a_script(file)) {
        nodes.push(match is_a_script(file) {
            true => scenario::open(&file.name, None, &[BundledKind::Script], context)?,
            false => parse(context.load(&file.name, None, FileKind::Scenario)?.ok_or_else(no_file)?)?,
        });
    }
    let with_a_game = nodes.iter().find(|node| node.entry("game").is_some());
    with_a_game.or(nodes.first()).cloned().ok_or_else(no_file)
}

/// Reads a scenario's file as a set-up. Any other file is its script or its house rules, which are copied into it.
pub fn open((): (), context: &CallContext) -> Result<Value> {
    let draft = Draft::new(scenario_among_files(context)?);
    let kind = draft.kind()?;
    if kind.name == script::KIND.name {
        return with_its_script(draft.node(), context);
    }
    let mut setup = normalized(draft.node().to_json(), &kind.keys);
    let names_a_file = |rules: &&Node| rules.as_text().is_some_and(|name| name.contains('.'));
    if let Some(name) = draft.node().entry(HOUSE_RULES).filter(names_a_file) {
        let rules = scenario::open(name.text()?, Some(name.place()), &[], context)
            .map_err(|error| error.hint("choose the scenario and its house rules together"))?;
        setup[HOUSE_RULES] = rules.to_json();
    }
    // A war is checked on its own screen, against the map that is open there.
    if kind.name != war::KIND.name {
        copy_aims_and_cards(draft.node(), draft.build(context)?.game.players(), &mut setup);
    }
    setup["game"] = kind.name.into();
    Ok(setup)
}

/// Gives a scenario file.
pub fn save(setup: Value, context: &CallContext) -> Result<()> {
    scenario(&setup, context)?;
    give_file(setup, context)
}

/// Gives the scenario file of a set-up that has been checked.
pub fn give_file(mut setup: Value, context: &CallContext) -> Result<()> {
    setup["version"] = FORMAT_VERSION.into();
    let text = to_toml(&setup)
        .map_err(|error| Error::new(format!("this set-up cannot be written as TOML: {error}")))?;
    if text.len() > FILE_LIMIT {
        return Err(Error::too_large_to_save("the scenario", FILE_LIMIT));
    }
    context.host.give(text.as_bytes());
    Ok(())
}
