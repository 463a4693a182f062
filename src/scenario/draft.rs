//! A scenario's keys, while they can still be changed and before its game has checked them.

use itertools::Itertools;

use super::bundled::{BUNDLED, BundledKind};
use super::common_keys::{CommonKeys, HOUSE_RULES, scenario_keys};
use super::file_kinds::kind_of_keys;
use super::file_names::file_name;
use super::key_path::KeyPath;
use super::loader::Loader;
use super::open::open;
use super::ready::Scenario;
use super::scripted;
use super::setting::{Setting, Variation};
use crate::game::{GameKind, PLAY_BY, ScriptInterface, is_same_side};
use crate::games::{GAMES, dice, script, war};
use crate::input::{Error, Fields, FileKind, Node, Place, Result};
use crate::keys::{Keys, names, refuse_misplaced};
use crate::text::{fold, nearest, shorten};

#[derive(Clone, PartialEq)]
pub struct Draft {
    node: Node,
    /// The file that the house rules came from, once they have been copied in to be changed.
    house_file: Option<String>,
}

struct HouseRules {
    changes: Node,
    /// The name of their file, or `None` if they stand in the scenario itself.
    file: Option<String>,
}

impl Draft {
    pub fn new(node: Node) -> Self {
        Self { node, house_file: None }
    }

    pub fn open(name: &str, named_at: Option<&Place>, loader: &dyn Loader) -> Result<Self> {
        // Bundled booklets and starters are found too, so that the error can say what they are.
        let kinds = [
            BundledKind::Scenario,
            BundledKind::Script,
            BundledKind::Booklet,
            BundledKind::Campaign,
            BundledKind::Flotilla,
        ];
        open(name, named_at, &kinds, loader).map(Self::new)
    }

    pub fn node(&self) -> &Node {
        &self.node
    }

    /// The game that the scenario names.
    pub fn kind(&self) -> Result<&'static GameKind> {
        self.node.check_version()?;
        match self.node.entry("game") {
            Some(name) => game_named(name),
            None => Err(no_game(&self.node)),
        }
    }

    pub fn remove_card(&mut self, side: &str) {
        self.node.remove_entries(PLAY_BY, |key| is_same_side(key, side));
    }

    /// Lays the keys of a table over the scenario's.
    pub fn overlay(&mut self, changes: &Node) {
        self.node.overlay(changes);
    }

    /// What its script declares, if its game is one. The inputs need not go together yet.
    pub fn interface(&self, loader: &dyn Loader) -> Result<Option<ScriptInterface>> {
        (self.kind()?.name == script::KIND.name).then(|| scripted::interface(&self.node, loader)).transpose()
    }

    /// Builds the scenario. If its script has choices that are off, it turns them on first.
    pub fn build_with_choices(&mut self, loader: &dyn Loader) -> Result<Scenario> {
        let scenario = self.build(loader)?;
        let inputs = scenario.game.interface().and_then(|interface| interface.advice_inputs.as_ref());
        let Some(inputs) = inputs.filter(|_| scenario.game.players().is_empty()) else { return Ok(scenario) };
        self.node = self.node.with_entries(&Node::from_json("", "", inputs));
        self.build(loader)
    }

    /// The one name by which a key is known in tables, however it was typed.
    pub fn axis_name(&self, typed: &str, kind: &GameKind) -> String {
        let path = KeyPath::new(typed, kind);
        match path.with_lone_item_as_all(&self.node).axis(kind) {
            Some(axis) => axis.name.to_owned(),
            None => path.name_and_title(kind).0,
        }
    }

    pub fn set(&mut self, setting: &Setting, loader: &dyn Loader) -> Result<()> {
        let kind = self.kind()?;
        let path = KeyPath::new(&setting.key, kind);
        self.refuse_ambiguous_count(setting, &path, kind)?;
        // To change a part of a value, the whole value must first stand in the scenario.
        if path.is_within(HOUSE_RULES)
            && let Some(HouseRules { changes, file: Some(file) }) = self.house_rules(loader)?
        {
            self.node.set(&[HOUSE_RULES.to_owned()], &changes, &[])?;
            self.house_file = Some(file);
        }
        if path.steps().len() > 1 && kind.name == script::KIND.name {
            let steps = scripted::prepare_part(&mut self.node, path.steps(), loader)?;
            return setting.apply(&mut self.node, &steps, &[]);
        }
        setting.apply(&mut self.node, path.steps(), &path.alternatives(kind))
    }

    /// `pack=3` could mean either kind of boat in a mixed pack.
    fn refuse_ambiguous_count(&self, setting: &Setting, path: &KeyPath, kind: &GameKind) -> Result<()> {
        let axis = kind.axes().iter().find(|axis| axis.is_item_count && axis.name == fold(&setting.key));
        let mixed_list = self.node.entry(&path.steps()[0]).filter(|list| list.items().len() > 1);
        let Some((axis, list)) = axis.zip(mixed_list) else { return Ok(()) };
        Err(setting
            .value
            .error(format!("`{}` is unclear where `{}` lists several kinds", axis.name, list.key()))
            .hint(format!("say which, as in {}", axis.path.replace('*', "0"))))
    }

    /// Its game's numbers, with any house rules laid over them.
    pub fn numbers(&self, loader: &dyn Loader) -> Result<Node> {
        let changes = self.house_rules(loader)?.map_or_else(Node::empty_table, |rules| rules.changes);
        Ok(self.kind()?.numbers.overlaid(&changes))
    }

    fn house_rules(&self, loader: &dyn Loader) -> Result<Option<HouseRules>> {
        let is_none = |rules: &Node| matches!(rules.as_text().map(fold).as_deref(), Some("" | "none"));
        let Some(rules) = self.node.entry(HOUSE_RULES).filter(|rules| !is_none(rules)) else {
            return Ok(None);
        };
        if rules.is_table() {
            return Ok(Some(HouseRules { changes: rules.clone(), file: None }));
        }
        let file = rules.text()?;
        Ok(Some(HouseRules {
            changes: open(file, Some(rules.place()), &[], loader)?,
            file: Some(file_name(file).to_owned()),
        }))
    }

    /// The keys of a built-in game's scenario, none of them unknown or under the wrong heading.
    pub fn fields(&self) -> Result<Fields<'_>> {
        let kind = self.kind()?;
        let keys = scenario_keys(kind);
        let names = names(&keys);
        let fields =
            self.node.fields(&names).map_err(|error| self.suggest_short_name(error, &names, kind))?;
        refuse_misplaced(&self.node, &keys)?;
        Ok(fields)
    }

    /// Has the game check the scenario.
    pub fn build(&self, loader: &dyn Loader) -> Result<Scenario> {
        let kind = self.kind()?;
        let title = CommonKeys::from_fields(self.node.open_fields()?)?.title;
        if kind.name == script::KIND.name {
            let game = scripted::game(&self.node, loader)?;
            return Ok(Scenario { title, name: scripted::name(&self.node), ..Scenario::of(game) });
        }
        let fields = self.fields()?;
        let set_up = |fields, numbers: &Node| match kind.name {
            name if name == dice::KIND.name => (loader.dice_questions()?.set_up)(fields, numbers),
            name if name == war::KIND.name => loader.war(fields, numbers),
            _ => (kind.set_up)(fields, numbers),
        };
        let (game, house_rules) = match self.house_rules(loader)? {
            None => (set_up(fields, &kind.numbers)?, None),
            Some(HouseRules { changes, file }) => {
                refuse_a_scenario(&changes)?;
                let file = file.or(self.house_file.as_ref().map(|file| format!("{file}, changed")));
                let mention = file.map_or("house rules".to_owned(), |file| format!("house rules ({file})"));
                (set_up(fields, &kind.numbers.overlaid(&changes))?, Some(mention))
            }
        };
        Ok(Scenario { title, name: kind.name.to_owned(), kind, game, house_rules })
    }

    /// Improves the error for an unknown key that is the short name of a nested key, or close to one.
    fn suggest_short_name(&self, error: Error, names: &[&str], kind: &GameKind) -> Error {
        let Some(unknown) = self.node.unknown_entry(names) else { return error };
        let near =
            nearest(unknown.key(), names.iter().copied().chain(kind.axes().iter().map(|axis| axis.name)));
        let Some(axis) = kind.axes().iter().find(|axis| Some(axis.name) == near) else { return error };
        let steps = axis.path.split('.').collect_vec();
        match steps[..] {
            // Short names work in settings, but not in files.
            [_, _, ..] if unknown.place().file().is_none() => {
                error.hint(format!("did you mean `{}`?", axis.name))
            }
            [parent, .., key] => error.hint(format!("did you mean `{key}`, under `{parent}`?")),
            _ => error,
        }
    }
}

fn game_named(name: &Node) -> Result<&'static GameKind> {
    if name.as_text().is_some_and(scripted::is_a_script) {
        return Ok(&script::KIND);
    }
    if name.as_text().is_some_and(|name| fold(name) == dice::KIND.name) {
        return Ok(&dice::KIND);
    }
    let scripts =
        BUNDLED.iter().filter(|bundled| bundled.kind == BundledKind::Script).map(|bundled| bundled.name);
    let index = name.word(GAMES.iter().map(|game| game.name).chain(scripts))?;
    Ok(GAMES.get(index).copied().unwrap_or(&script::KIND))
}

/// Says what a file with no `game` is, or else that the key is missing.
fn no_game(file: &Node) -> Error {
    let kind = kind_of_keys(file);
    if kind != FileKind::Keys {
        return kind.in_place_of(FileKind::Scenario, "this").at(file.place());
    }
    let mut entries = match file.entries() {
        Ok(entries) => entries,
        Err(error) => return error,
    };
    if let Some(misspelt) = entries.find(|entry| nearest(entry.key(), ["game"]).is_some()) {
        return misspelt.key_error(format!("unknown key `{}`", misspelt.key())).hint("did you mean `game`?");
    }
    let hint = format!("a scenario starts with a line such as game = \"{}\"", GAMES[0].name);
    file.error("`game` is missing")
        .hint(&hint)
        .command_hint(format!("{hint}; `sandtable new` lists starters"))
}

fn refuse_a_scenario(house_rules: &Node) -> Result<()> {
    let Some(game) = house_rules.entry("game") else { return Ok(()) };
    Err(game
        .misplaced("this is a scenario; house rules hold only a game's numbers")
        .command_hint("this is a scenario; house rules hold only numbers from `sandtable rules`"))
}

/// Refuses a key that is varied twice, since the second list would silently undo the first.
pub fn one_for_each_key(variations: &[Variation], draft: &Draft) -> Result<()> {
    let kind = draft.kind()?;
    match variations.iter().duplicates_by(|variation| draft.axis_name(&variation.key, kind)).next() {
        Some(again) => Err(again.values[0]
            .error(format!("`{}` is varied twice", shorten(&again.key)))
            .hint("give all of its values in one list")),
        None => Ok(()),
    }
}
