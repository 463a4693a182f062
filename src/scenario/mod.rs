//! Reading a scenario: finding its text, changing its keys, and handing it to its game.

mod bundled;
mod loader;
mod range;
mod scripted;
mod search;
mod setting;

use std::sync::Arc;

pub use bundled::{BUNDLED, Bundled, BundledKind};
pub use loader::{File, Loader, NoFiles};
pub use scripted::script_of;
pub use search::SearchValues;
pub use setting::{KeyPath, Setting, Variation, one_for_each_key};

use crate::game::{AnyGame, GameKind};
use crate::games::GAMES;
use crate::games::script;
use crate::input::{Error, FileKind, Node, Place, Result, parse};
use crate::text::{fold, nearest, shorten};

const HOUSE_RULES: &str = "house_rules";

/// The keys of every scenario, whatever its game.
const KEYS: [&str; 4] = ["game", "version", "title", HOUSE_RULES];

/// Parses the file of this name or, failing that, the bundled one from the first of the `shelves`
/// that has it.
pub fn open(
    name: &str,
    named_at: Option<&Place>,
    kinds: &[BundledKind],
    loader: &dyn Loader,
) -> Result<Node> {
    let file = loader.load(name, named_at.and_then(Place::file))?;
    let bundled = kinds.iter().find_map(|&kind| Bundled::find(name, kind)).filter(|_| file.is_none());
    let script = file
        .as_ref()
        .map(|file| file.name.as_str())
        .filter(|name| scripted::is_a_script(name) && kinds.contains(&BundledKind::Script));
    if let Some(script) = script.or(bundled.filter(|one| one.kind == BundledKind::Script).map(|one| one.name))
    {
        return Ok(scripted::scenario_of(script));
    }
    let Some(source) = file.or_else(|| bundled.map(Bundled::source)) else {
        let names =
            BUNDLED.iter().filter(|bundled| kinds.contains(&bundled.kind)).map(|bundled| bundled.name);
        let is_there =
            |file: &String| matches!(loader.load(file, named_at.and_then(Place::file)), Ok(Some(_)));
        let whole = FileKind::Keys
            .extensions()
            .chain(FileKind::Script.extensions())
            .map(|end| format!("{name}{end}"))
            .find(is_there);
        let hint = match (nearest(name, names.clone()), named_at.and_then(Place::file)) {
            _ if let Some(whole) = whole => format!("did you mean `{whole}`?"),
            (Some(near), _) => format!("did you mean the bundled `{near}`?"),
            (None, Some(file)) => format!("check the name; a path starts from the folder of {file}"),
            (None, None) => "check the name and the folder; `sandtable new` lists what is bundled".to_owned(),
        };
        let error = Error::new(format!("there is no file `{}`", shorten(name))).hint(hint);
        return Err(named_at.into_iter().fold(error, Error::at));
    };
    let node = parse(source)?;
    node.check_version()?;
    Ok(node)
}

/// The game that a node names.
pub fn game_named(name: &Node) -> Result<&'static GameKind> {
    if name.as_text().is_some_and(scripted::is_a_script) {
        return Ok(&script::KIND);
    }
    let scripts = BUNDLED.iter().filter(|one| one.kind == BundledKind::Script).map(|one| one.name);
    Ok(GAMES
        .get(name.word(GAMES.iter().map(|game| game.name).chain(scripts))?)
        .map_or(&script::KIND, |game| game))
}

/// A scenario that can still be changed, and that its game has yet to check.
#[derive(Clone, PartialEq)]
pub struct Draft {
    node: Node,
    /// The file that the house rules came from, once they have been read in to be changed.
    house_file: Option<String>,
}

impl Draft {
    pub fn new(node: Node) -> Self {
        Self { node, house_file: None }
    }

    pub fn open(name: &str, named_at: Option<&Place>, loader: &dyn Loader) -> Result<Self> {
        // A booklet is found too, so that `kind` can say what it is.
        open(
            name,
            named_at,
            &[BundledKind::Scenario, BundledKind::Script, BundledKind::Booklet, BundledKind::Campaign],
            loader,
        )
        .map(Self::new)
    }

    pub fn node(&self) -> &Node {
        &self.node
    }

    pub fn kind(&self) -> Result<&'static GameKind> {
        self.node.check_version()?;
        if let Some(name) = self.node.entry("game") {
            return game_named(name);
        }
        if self.node.entry("sections").or(self.node.entry("scenario")).is_some() {
            return Err(self
                .node
                .error("this is a booklet, not a scenario")
                .hint("give it to `sandtable tables`"));
        }
        if self.node.entry("contract").is_some() {
            return Err(self
                .node
                .error("this starts a campaign, and is no scenario")
                .hint("give it to `sandtable campaign new`"));
        }
        let mut entries = self.node.entries()?;
        Err(match entries.find(|entry| nearest(entry.key(), ["game"]).is_some()) {
            Some(near) => {
                near.key_error(format!("unknown key `{}`", near.key())).hint("did you mean `game`?")
            }
            None => self.node.error("`game` is missing").hint(format!(
                "a scenario starts with a line such as game = \"{}\"; `sandtable new` lists starters",
                GAMES[0].name
            )),
        })
    }

    /// Lays the keys of a table over the scenario's.
    pub fn overlay(&mut self, changes: &Node) {
        self.node.overlay(changes);
    }

    /// The one name by which a key is known in tables, however it was typed.
    pub fn axis_name(&self, typed: &str, kind: &GameKind) -> String {
        let key = KeyPath::new(typed, kind);
        key.clone()
            .among(&self.node)
            .axis(kind)
            .map_or_else(|| key.name_and_title(kind).0, |axis| axis.name.to_owned())
    }

    pub fn set(&mut self, setting: &Setting, loader: &dyn Loader) -> Result<()> {
        let kind = self.kind()?;
        let key = KeyPath::new(&setting.key, kind);
        if let Some(axis) = kind.axes().iter().find(|axis| axis.is_for_one && axis.name == fold(&setting.key))
            && let Some(list) = self.node.entry(&key.path()[0]).filter(|list| list.items().len() > 1)
        {
            let message = format!("`{}` is unclear where `{}` lists several kinds", axis.name, list.key());
            return Err(setting
                .value
                .error(message)
                .hint(format!("say which, as in {}", axis.key.replace('*', "0"))));
        }
        if key.is_within(HOUSE_RULES)
            && let Some((rules, Some(file))) = self.house_rules(loader)?
        {
            self.node.set(&[HOUSE_RULES.to_owned()], &rules, &[])?;
            self.house_file = Some(file);
        }
        if kind.name == script::KIND.name && key.path().len() > 1 {
            scripted::write_out(&mut self.node, &key.path()[0], loader)?;
        }
        self.node.set(key.path(), &setting.value, &key.synonyms(kind))
    }

    /// The house rules, and the name of their file if they have one.
    fn house_rules(&self, loader: &dyn Loader) -> Result<Option<(Node, Option<String>)>> {
        let is_none = |rules: &Node| matches!(rules.as_text().map(fold).as_deref(), Some("" | "none"));
        let Some(rules) = self.node.entry(HOUSE_RULES).filter(|rules| !is_none(rules)) else {
            return Ok(None);
        };
        if rules.is_table() {
            return Ok(Some((rules.clone(), None)));
        }
        let file = rules.text()?;
        Ok(Some((open(file, Some(rules.place()), &[], loader)?, Some(file.to_owned()))))
    }

    pub fn build(&self, loader: &dyn Loader) -> Result<Scenario> {
        let kind = self.kind()?;
        let title = self.node.entry("title").map(Node::text).transpose()?.map(str::to_owned);
        if kind.name == script::KIND.name {
            return Ok(Scenario {
                title,
                name: scripted::name(&self.node),
                ..Scenario::of(scripted::game(&self.node, loader)?)
            });
        }
        let fields =
            self.node.fields(&[&KEYS, kind.keys].concat()).map_err(|error| self.redirect(error, kind))?;
        let (game, house_rules) = match self.house_rules(loader)? {
            None => ((kind.set_up)(fields, &kind.numbers)?, None),
            Some((rules, file)) => {
                rules.without(
                    &["game"],
                    "this is a scenario; house rules hold only numbers from `sandtable rules`",
                )?;
                let mut numbers = kind.numbers.clone();
                numbers.overlay(&rules);
                let file = file.or(self.house_file.as_ref().map(|file| format!("{file}, changed")));
                let mention = file.map_or("house rules".to_owned(), |file| format!("house rules ({file})"));
                ((kind.set_up)(fields, &numbers)?, Some(mention))
            }
        };
        Ok(Scenario { title, name: kind.name.to_owned(), kind, game, house_rules })
    }

    /// Improves the complaint about a key that is an axis's short name, or close to one.
    fn redirect(&self, error: Error, kind: &GameKind) -> Error {
        let Some(unknown) = self.node.unknown_entry(&[&KEYS, kind.keys].concat()) else { return error };
        let near = nearest(
            unknown.key(),
            kind.keys.iter().copied().chain(KEYS).chain(kind.axes().iter().map(|axis| axis.name)),
        );
        let axis = kind.axes().iter().find(|axis| Some(axis.name) == near);
        match axis.and_then(|axis| Some((axis.name, axis.key.split_once('.')?.0))) {
            Some((name, _)) if unknown.place().file().is_none() => {
                error.hint(format!("did you mean `{name}`?"))
            }
            Some((name, parent)) => {
                let key = axis.and_then(|axis| axis.key.rsplit('.').next()).unwrap_or(name);
                error.hint(format!("did you mean `{key}`, under `{parent}`?"))
            }
            None => error,
        }
    }
}

/// A fight that is ready to be fought.
#[derive(Clone)]
pub struct Scenario {
    pub title: Option<String>,
    /// Of its game, or of its script.
    pub name: String,
    pub kind: &'static GameKind,
    pub game: Arc<dyn AnyGame>,
    /// How results mention the house rules, if there are any.
    house_rules: Option<String>,
}

impl Scenario {
    /// For a game that a user wrote.
    pub fn of(game: Arc<dyn AnyGame>) -> Self {
        Self { title: None, name: script::KIND.name.to_owned(), kind: &script::KIND, game, house_rules: None }
    }

    pub fn heading(&self) -> &str {
        self.game.title().unwrap_or(&self.name)
    }

    /// The set-up in a sentence.
    pub fn summary(&self) -> String {
        let rules = self.house_rules.as_ref().map(|rules| format!(", with {rules}")).unwrap_or_default();
        format!("{}{rules}.", self.game.summary())
    }

    /// The options that depart from the usual.
    pub fn conditions(&self) -> Vec<String> {
        self.game.conditions().into_iter().chain(self.house_rules.clone()).collect()
    }
}

#[cfg(test)]
mod tests;
