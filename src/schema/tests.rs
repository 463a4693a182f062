use serde_json::{Value, json};

use super::{file_keys, starter_text};
use crate::campaign::{self, CampaignSetup, Starter};
use crate::flotilla::{Flotilla, open_starter};
use crate::games::GAMES;
use crate::games::script::Scripts;
use crate::input::{Error, Node, Result, Source, parse};
use crate::keys::{IfMissing, Key, Shape, walk};
use crate::scenario::{BUNDLED, Bundled, BundledKind, Draft, File, Loader};
use crate::tables::Booklet;
use crate::testing::toml;

/// A host with one file, which is called `file`.
struct OneFile(String);

impl Loader for OneFile {
    fn load_bytes(&self, path: &str, _: Option<&str>, _: usize) -> Result<Option<File>> {
        Ok((path == "file").then(|| File { name: path.into(), bytes: self.0.clone().into() }))
    }

    fn scripts(&self) -> Result<Scripts> {
        Ok(Scripts::default())
    }
}

/// What the real reader of this kind of file finds wrong with a text.
fn refusal(name: &str, text: impl ToString) -> Option<Error> {
    let host = OneFile(text.to_string());
    match name {
        "booklet" => Booklet::open("file", &host).err(),
        "campaign" => {
            Starter::open("file", &[], &host).and_then(|starter| CampaignSetup::read(&starter)).err()
        }
        "flotilla" => open_starter("file", &[], &host).and_then(|starter| Flotilla::start(&starter, 1)).err(),
        _ => Draft::open("file", None, &host).and_then(|draft| draft.build(&host)).err(),
    }
}

/// Checks files as an editor would.
fn validator(name: &str) -> impl Fn(&Value) -> std::result::Result<(), String> + use<> {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler.add_resource("urn:schema", super::of(name, &OneFile(String::new())).unwrap()).unwrap();
    let schema = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |file| schemas.validate(file, schema).map_err(|error| format!("{error:#}"))
}

fn bundled(name: &str) -> &'static Bundled {
    BUNDLED.iter().find(|bundled| bundled.name == name).unwrap()
}

fn bundled_with(name: &str, changes: &Node) -> Value {
    parse(bundled(name).source()).unwrap().overlaid(changes).to_json()
}

/// Tries each word and bound of a `shape` on the reader, at a JSON `pointer` into a valid file, and says how
/// many values that was. It finds a declaration whose own reader disagrees with its shape.
fn probe(name: &str, file: &Value, pointer: &str, shape: &Shape) -> usize {
    let with = |value: Value| {
        let mut file = file.clone();
        *file.pointer_mut(pointer).unwrap() = value;
        file
    };
    let key = pointer.rsplit('/').next().unwrap();
    let check = |value: Value, is_allowed: bool| {
        let cause =
            refusal(name, with(value.clone())).map(|error| error.cause().to_owned()).unwrap_or_default();
        let is_refused =
            cause.starts_with(&format!("`{key}` cannot be")) || cause.contains("later Sandtable");
        assert_eq!(is_refused, !is_allowed, "{name} {pointer} = {value}: {cause}");
    };
    let check_bounds = |least: f64, most: f64| {
        [(least - 1.0, false), (least, true), (most, true), (most + 1.0, false)]
            .map(|(value, is_allowed)| check(json!(value), is_allowed))
            .len()
    };
    let own = file.pointer(pointer).unwrap();
    match shape {
        Shape::Word(words) | Shape::Name(words) => {
            check(json!("qqq"), false);
            words.iter().map(|word| check(json!(word), true)).count()
        }
        Shape::Whole(range) => check_bounds(*range.start() as f64, *range.end() as f64),
        Shape::Number(range) if key != "ratio" => check_bounds(*range.start(), *range.end()),
        Shape::Either(shapes) if !matches!(shapes[0], Shape::Text | Shape::Table(_)) => {
            shapes.iter().map(|shape| probe(name, file, pointer, shape)).sum()
        }
        Shape::List { item, .. } => {
            assert!(!own.is_null() || item.keys().is_empty(), "the file needs a {pointer}");
            let last = own.as_array().and_then(|items| items.len().checked_sub(1));
            last.map_or(0, |last| probe(name, file, &format!("{pointer}/{last}"), item))
        }
        Shape::Table(keys) => {
            let table = own.as_object().cloned().unwrap_or_default();
            let mut with_slip = table.clone();
            with_slip.insert("qqq".into(), json!(1));
            let error = refusal(name, with(with_slip.into())).unwrap();
            assert!(error.cause().ends_with("`qqq`"), "{name} {pointer}: {error}");
            let each = keys.iter().map(|key| {
                let mut table = table.clone();
                let value = table.remove(&key.name);
                if key.if_missing == IfMissing::Required {
                    assert!(
                        refusal(name, with(table.clone().into())).is_some(),
                        "{name} can do without {pointer}/{}",
                        key.name
                    );
                }
                table.insert(key.name.clone(), value.unwrap_or_default());
                key.alternative.map(|other| table.remove(other));
                probe(name, &with(table.into()), &format!("{pointer}/{}", key.name), &key.shape)
            });
            each.sum()
        }
        _ => 0,
    }
}

fn keys_of(name: &str) -> Vec<Key> {
    file_keys(name, &OneFile(String::new())).unwrap().1
}

#[test]
fn each_reader_takes_the_words_and_ranges_that_are_declared() {
    let roster = "roster = [{ name = 'ogres', type = 'melee', power = 3 }]";
    let opening = "opening.scenarios = [{ sector = 'Alpha', hex = 'A1', deploy_by = '3025-01-05', battle = '3025-01-05' }]
        opening.in_the_field = [{ force = 'Able', sector = 'Alpha', hex = 'A1', until = '3025-01-05' }]";
    let side = "[{ name = 'Van', units.archers = 5 }, { name = 'Relief', units.cavalry = 9, call.units = [{ walk = 4 }] }]";
    for (name, file) in [
        ("convoy", bundled_with("convoy", &toml("version = 1"))),
        (
            "battle",
            bundled_with("battle", &toml(&format!("{roster}; attackers = {side}; defenders = {side}"))),
        ),
        ("reinforcement", bundled_with("reinforcement", &toml("version = 1"))),
        (
            "campaign",
            bundled_with(
                "campaign",
                &toml(&format!(
                    "{roster}; sectors = [{{ facilities = [{{ owner = 'enemy' }}] }}]; {opening}"
                )),
            ),
        ),
        ("flotilla", bundled_with("flotilla", &toml("version = 1"))),
        ("booklet", bundled_with("booklet", &toml("version = 1"))),
        ("axis-and-allies", json!({"game": "axis-and-allies"})),
    ] {
        assert!(refusal(name, &file).is_none(), "{name}");
        let mut keys = keys_of(name);
        keys.retain(|key| key.name != "game");
        assert!(probe(name, &file, "", &Shape::Table(keys)) > 10, "{name}");
    }
}

#[test]
fn every_key_of_a_scenario_or_a_starter_has_help() {
    for name in ["convoy", "battle", "reinforcement", "campaign", "flotilla", "booklet"] {
        for (path, key) in walk(&keys_of(name)) {
            let is_explained_by_its_table =
                ["attackers", "defenders"].contains(&key.name.as_str()) || path.starts_with("house_rules.");
            assert!(key.help.ends_with('.') || is_explained_by_its_table, "{name}: {path}");
        }
    }
}

#[test]
fn every_bundled_file_meets_its_schema_and_a_slip_does_not() {
    for bundled in BUNDLED.iter().filter(|bundled| bundled.kind != BundledKind::Script) {
        let name = if bundled.kind == BundledKind::Booklet { "booklet" } else { bundled.name };
        let validate = validator(name);
        let mut file = bundled_with(bundled.name, &toml("version = 1"));
        file["$schema"] = json!("schema.json");
        assert_eq!(validate(&file), Ok(()), "{}", bundled.name);
        assert!(refusal(name, &file).is_none());
        file["tittle"] = json!("A slip");
        assert!(validate(&file).is_err());
    }
}

#[test]
fn a_whole_rules_file_meets_the_schema_of_its_house_rules() {
    let games = GAMES.iter().map(|game| (game.name, game.numbers.to_json()));
    for (name, mut rules) in games.chain([("campaign", campaign::BUILT_IN.to_json())]) {
        let validate = validator(&format!("{name}-rules"));
        assert_eq!(validate(&rules), Ok(()), "{name}");
        rules["rule_set"] = json!({});
        assert!(validate(&rules).is_err(), "{name}");
    }
}

#[test]
fn the_schema_and_the_reader_agree_on_options_and_house_rules() {
    for (name, right, slips) in [
        (
            "reinforcement",
            "options.evasion_base = 12",
            ["options.evasion_bse = 12", "options.evasion_base = 101"],
        ),
        (
            "reinforcement",
            "options.best_of_two = ['scout']",
            ["options.best_of_two = ['scot']", "options.check = 'flta'"],
        ),
        (
            "reinforcement",
            "house_rules.target.facility = 2",
            ["house_rules.targte.facility = 2", "house_rules.evasion.most_delay = 0"],
        ),
        (
            "convoy",
            "house_rules.promotion.tons = 30",
            ["house_rules.promotion.ton = 30", "house_rules.promotion.tons = 'many'"],
        ),
        (
            "convoy",
            "house_rules.shot.damage.1.sunk = 4",
            ["house_rules.shot.damage.1.snuk = 4", "house_rules.shot.damage = [{ tons = 1 }]"],
        ),
        (
            "convoy",
            "house_rules.rule_sets.mine.parcel = 2",
            ["house_rules.rule_sets.mine.parcle = 2", "house_rules.periods.6.general_asw = 1"],
        ),
        (
            "convoy",
            "house_rules.counters.blank = {}",
            ["house_rules.counters.escort.tonnes = 2", "house_rules.periods.1.cups.blank = [1, 1]"],
        ),
        (
            "battle",
            "house_rules.phases.chase.naval = 1",
            ["house_rules.phases.chase.navel = 1", "house_rules.ambush.chance = 2"],
        ),
        (
            "battle",
            "house_rules.rule_sets.app.ambush.chance = 0.5",
            ["house_rules.rule_sets.app.ambush.chanse = 0.5", "house_rules.roster.fleet.type = 'boat'"],
        ),
        (
            "campaign",
            "house_rules.campaign.sectors.forces = 2",
            ["house_rules.campaign.sectors.force = 2", "house_rules.battle.morale.bass = 1"],
        ),
    ] {
        let validate = validator(name);
        for (keys, is_valid) in [(right, true), (slips[0], false), (slips[1], false)] {
            let file = bundled_with(name, &toml(keys));
            assert_eq!(
                (validate(&file).is_ok(), refusal(name, &file).is_none()),
                (is_valid, is_valid),
                "{keys}"
            );
        }
    }
}

#[test]
fn a_starter_has_its_bundled_values_and_shows_every_other_key() {
    for name in ["convoy", "battle", "reinforcement", "campaign", "flotilla"] {
        let text = starter_text(bundled(name));
        assert!(parse(Source::new(name, &text)).unwrap() == parse(bundled(name).source()).unwrap(), "{text}");
        let words: Vec<&str> = text.split(|mark: char| !mark.is_alphanumeric() && mark != '_').collect();
        // The keys of a regiment's call are those of the reinforcement starter.
        for (path, key) in walk(&keys_of(name)).into_iter().filter(|(path, _)| !path.contains(".call.")) {
            assert!(words.contains(&key.name.as_str()), "{name} lacks {path}");
        }
    }
}

#[test]
fn each_line_of_a_starter_works_once_its_hash_is_taken_away() {
    for name in ["convoy", "battle", "reinforcement", "campaign", "flotilla"] {
        let text = starter_text(bundled(name));
        let lines: Vec<&str> = text.lines().collect();
        let is_entry = |line: &str| line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '));
        let hidden = |index: usize| lines[index].strip_prefix("# ");
        let mut tried = 0;
        for index in (0..lines.len()).filter(|&index| hidden(index).is_some_and(is_entry)) {
            let shown = (0..lines.len())
                .map(|other| hidden(other).filter(|_| other == index).unwrap_or(lines[other]));
            let cause =
                refusal(name, shown.collect::<Vec<_>>().join("\n")).map(|error| error.cause().to_owned());
            // These need a file, or another key or item, as their comments say.
            let is_expected = |cause: &str| {
                ["there is no file", "both `", "both a `call`", "every unit is carried"]
                    .iter()
                    .any(|sign| cause.contains(sign))
            };
            assert!(cause.as_deref().is_none_or(is_expected), "{name}: {}: {cause:?}", lines[index]);
            tried += 1;
        }
        assert!(tried > 8, "{name}");
    }
}
