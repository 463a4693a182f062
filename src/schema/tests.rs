use itertools::Itertools;
use serde_json::{Value, json};

use crate::campaign::{CampaignSetup, Starter};
use crate::games::script::Scripts;
use crate::input::{Error, Node, Result, parse};
use crate::scenario::{BUNDLED, BundledKind, Draft, Loader};
use crate::tables::Booklet;

/// A host with one file.
struct Holding(String);

impl Loader for Holding {
    fn load_bytes(&self, path: &str, _: Option<&str>, _: usize) -> Result<Option<crate::scenario::File>> {
        Ok((path == "file")
            .then(|| crate::scenario::File { name: path.into(), bytes: self.0.clone().into() }))
    }

    fn scripts(&self) -> Result<Scripts> {
        Ok(Scripts::default())
    }
}

fn schema(name: &str) -> Value {
    super::of(name, &Holding(String::new())).unwrap()
}

fn refusal(name: &str, file: &Value) -> Option<Error> {
    let host = Holding(file.to_string());
    match name {
        "booklet" => Booklet::open("file", &host).err(),
        "campaign" => {
            Starter::open("file", &[], &host).and_then(|starter| CampaignSetup::read(&starter)).err()
        }
        _ => Draft::open("file", None, &host).and_then(|draft| draft.build(&host)).err(),
    }
}

/// The choices that the reader offers in place of nonsense.
fn offered(error: Option<Error>) -> Vec<String> {
    let error = error.expect("nonsense is refused");
    let list = error.advice().and_then(|hint| hint.strip_prefix("use ")).unwrap_or_else(|| panic!("{error}"));
    list.replace(" or ", ", ").split(", ").map(str::to_owned).sorted().collect()
}

/// Tries each key, word and bound of a `shape` on the reader, at a `place` in a file that it takes.
fn probe(name: &str, file: &Value, place: &str, shape: &Value) -> usize {
    let with = |value: Value| {
        let mut file = file.clone();
        *file.pointer_mut(place).unwrap() = value;
        refusal(name, &file)
    };
    let own = file.pointer(place).unwrap();
    if let Some(words) = shape["enum"].as_array().filter(|_| place != "/game") {
        let words = words.iter().map(|word| word.as_str().unwrap().to_owned()).sorted().collect_vec();
        assert_eq!(offered(with(json!("qqq"))), words, "{name} {place}");
    } else if let Some((least, most)) = shape["minimum"].as_f64().zip(shape["maximum"].as_f64()) {
        let key = place.rsplit('/').next().unwrap();
        for (value, is_within) in [(least - 1.0, false), (least, true), (most, true), (most + 1.0, false)] {
            let said = with(json!(value)).map(|error| error.cause().to_owned()).unwrap_or_default();
            let is_refused =
                said.starts_with(&format!("`{key}` cannot be")) || said.contains("later Sandtable");
            assert_eq!(is_refused, !is_within, "{name} {place} = {value}: {said}");
        }
    } else if shape["type"] == "array" {
        assert!(!own.is_null() || shape["items"]["type"] != "object", "the file needs a {place}");
        return own.get(0).map_or(0, |_| probe(name, file, &format!("{place}/0"), &shape["items"]));
    } else if shape["additionalProperties"] == false {
        let keys = shape["properties"].as_object().unwrap();
        let mut table = own.clone();
        table["qqq"] = json!(1);
        let known = keys.keys().filter(|key| *key != "$schema").cloned().sorted().collect_vec();
        assert_eq!(offered(with(table)), known, "{name} {place}");
        for key in shape["required"].as_array().unwrap() {
            let mut table = own.clone();
            table.as_object_mut().unwrap().remove(key.as_str().unwrap());
            assert!(with(table).is_some(), "{name} {place} can do without {key}");
        }
        let each = keys.iter().map(|(key, shape)| {
            let mut file = file.clone();
            file.pointer_mut(place).unwrap()[key] = own[key].clone();
            probe(name, &file, &format!("{place}/{key}"), shape)
        });
        return 1 + each.sum::<usize>();
    } else {
        return 0;
    }
    1
}

fn starter(name: &str, more: Value) -> Value {
    let mut file = parse(BUNDLED.iter().find(|one| one.name == name).unwrap().source()).unwrap();
    file.overlay(&Node::from_json("", "", &more));
    file.to_json()
}

#[test]
fn each_schema_has_the_keys_words_and_ranges_of_its_reader() {
    let roster = json!([{"name": "ogres", "type": "melee", "power": 3}]);
    let called = json!({"name": "Relief", "units": {"cavalry": 9}, "call": {"units": [{"walk": 4}]}});
    let sectors = json!([{"facilities": [{"owner": "enemy"}]}]);
    let mut battle = schema("battle");
    // A side's first regiment cannot be called, so the call is tried on a second.
    for side in ["attackers", "defenders"] {
        let call = battle["properties"][side]["items"]["properties"]["call"].take();
        let file = starter("battle", json!({side: [{"name": "Van", "units": {"archers": 5}}, called]}));
        assert!(probe("battle", &file, &format!("/{side}/1/call"), &call) > 15);
    }
    for (name, shape, file) in [
        ("convoy", schema("convoy"), starter("convoy", json!({}))),
        ("battle", battle, starter("battle", json!({"roster": roster}))),
        ("reinforcement", schema("reinforcement"), starter("reinforcement", json!({}))),
        ("campaign", schema("campaign"), starter("campaign", json!({"roster": roster, "sectors": sectors}))),
        ("booklet", schema("booklet"), starter("booklet", json!({}))),
        ("axis-and-allies", schema("axis-and-allies"), json!({"game": "axis-and-allies"})),
    ] {
        assert!(refusal(name, &file).is_none(), "{name}");
        assert!(probe(name, &file, "", &shape) > 3, "{name}");
    }
}

#[test]
fn every_bundled_file_meets_its_schema_and_a_slip_does_not() {
    for one in BUNDLED.iter().filter(|one| one.kind != BundledKind::Script) {
        let shape = schema(if one.kind == BundledKind::Booklet { "booklet" } else { one.name });
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("urn:schema", shape).unwrap();
        let shape = compiler.compile("urn:schema", &mut schemas).unwrap();
        let mut file = starter(one.name, json!({"$schema": "schema.json"}));
        schemas.validate(&file, shape).unwrap_or_else(|error| panic!("{}: {error:#}", one.name));
        assert!(
            refusal(if one.kind == BundledKind::Booklet { "booklet" } else { one.name }, &file).is_none()
        );
        file["tittle"] = json!("A slip");
        assert!(schemas.validate(&file, shape).is_err());
    }
}
