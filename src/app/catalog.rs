//! What the app needs to know at its start: the forms, the starters and the lists of choices.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::CallContext;
use super::bundled_only::BundledOnly;
use super::forms::{Choices, Field, Form, as_typed, spelled};
use super::setups::normalized;
use crate::campaign::{Grade, Starter};
use crate::games::reinforcement::{self, Role};
use crate::games::{GAMES, battle, convoy, dice, script};
use crate::input::Result;
use crate::scenario::{BUNDLED, Bundled, BundledKind, Draft, scenario_with_script};
use crate::tables::TableDice;
use crate::text::capital;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Forms {
    convoy: Form,
    boat: Form,
    battle: Form,
    regiment: Form,
    /// A kind of unit in a battle's roster.
    kind: Form,
    call: Form,
    /// A unit of a force that is called.
    unit: Form,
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
    scripts: Choices,
    /// The names of those that are for playing a published game.
    ready_made: Vec<String>,
    booklets: Choices,
    dice: Vec<String>,
    roles: Choices,
    results: Choices,
}

/// The fields for a new campaign. They change the bundled starter, so one that is left empty has the starter's value.
/// They are not in the catalog, to keep the readers of a campaign's keys out of the app's first download.
pub fn contract_fields((): (), context: &CallContext) -> Result<Vec<Field>> {
    let starter = Draft::open("campaign", None, &BundledOnly(context))?.node().to_json();
    let mut form = Form::of(Starter::keys());
    for field in &mut form.main {
        if let Some(value) = starter.pointer(&format!("/{}", field.key.replace('.', "/"))) {
            field.usual = as_typed(value);
        }
    }
    Ok(form.main)
}

/// A ready-made game goes by its title.
fn booklet_label(name: &str) -> String {
    let game = Bundled::find(name, BundledKind::Script).filter(|script| script.is_ready_made);
    game.and_then(Bundled::title).map_or_else(|| capital(&name.replace('-', " ")), str::to_owned)
}

pub fn catalog((): (), context: &CallContext) -> Result<Catalog> {
    let bundled = |kind| BUNDLED.iter().filter(move |bundled| bundled.kind == kind);
    let scripts: Choices =
        bundled(BundledKind::Script).map(|script| (script.name.to_owned(), script.text.to_owned())).collect();
    let booklets = bundled(BundledKind::Booklet).filter_map(|booklet| booklet.name.strip_suffix("-booklet"));

    let mut starters = IndexMap::new();
    for game in GAMES {
        starters.insert(
            game.name,
            normalized(Draft::open(game.name, None, &BundledOnly(context))?.node().to_json(), &game.keys),
        );
    }
    // The form lists classes, where the file has a rating.
    starters[convoy::KIND.name]["boats"][0]["class"] = "VIIC".into();
    let to_start_from = Bundled::find(script::KIND.name, BundledKind::Script).expect("it is bundled");
    starters.insert(script::KIND.name, scenario_with_script(to_start_from.text));
    starters.insert(dice::KIND.name, dice::scenario_of("4d6kh3"));

    let forms = Forms {
        convoy: Form::of(&convoy::KIND.keys),
        boat: Form::of_items(&convoy::KIND.keys, "boats"),
        battle: Form::of(&battle::KIND.keys),
        regiment: Form::of_items(&battle::KIND.keys, "attackers"),
        kind: Form::of_items(&battle::KIND.keys, "roster"),
        call: Form::of(&reinforcement::KIND.keys),
        unit: Form::of_items(&reinforcement::KIND.keys, "units"),
    };
    Ok(Catalog {
        scripts,
        ready_made: BUNDLED
            .iter()
            .filter(|bundled| bundled.is_ready_made)
            .map(|game| game.name.to_owned())
            .collect(),
        starters,
        forms,
        kinds: battle::KIND.numbers.entries_at(&["roster"]).map(|kind| kind.key().to_owned()).collect(),
        booklets: booklets.map(|name| (name.to_owned(), booklet_label(name))).collect(),
        dice: TableDice::COMMON.map(String::from).into(),
        roles: spelled(Role::WORDS),
        results: spelled(Grade::WORDS),
    })
}
