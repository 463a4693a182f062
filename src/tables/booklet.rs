//! Reads a booklet: sections, each a scenario and the axes along which it varies.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Arrangement, Layout, TableStyle};
use crate::game::GameKind;
use crate::input::{Node, Result};
use crate::keys::{
    Declaration, Key, Keys, Shape, flag, keys, long_text, names, refuse_misplaced, table, text, unread,
    version,
};
use crate::scenario::{self, BundledKind, Draft, KeyPath, Loader, Setting, Variation, one_for_each_key};
use crate::text::{fold, shorten};

keys! {
    /// What a section may say. Said at the top of the booklet, each serves every section.
    struct SectionKeys {
        /// The heading of the booklet, or of a section.
        title: Option<String> = text().optional(),
        /// Where each case starts: a bundled name, a file, or a group of keys. In a section, a group changes the
        /// booklet's scenario.
        scenario: Option<Node> = unread(Shape::Text.or(Shape::map(Shape::Any))).optional(),
        /// The axes: any key of the scenario, dotted or by its short name, with its values. Every combination is a case.
        vary: Option<Node> = unread(Shape::map(Shape::Any)).optional(),
        /// The axis whose values each have a row.
        rows: Option<Node> = text().unread().optional(),
        /// The axis whose values share a row, each with a die-roll modifier.
        modifier: Option<Node> = text().unread().optional(),
        /// In place of `modifier`: the axis whose values stand side by side.
        columns: Option<Node> = text().unread().optional(),
        /// The order of the other axes, which make the pages.
        pages: Option<Node> = one_or_more_names().optional(),
        /// The metrics to give. If the first is a number, it is the main result.
        metrics: Option<Node> = one_or_more_names().optional().otherwise("the layout's usual ones"),
        /// Printed on each page, in place of the list of unusual options.
        note: Option<String> = long_text().optional(),
        /// Whether the tables are printed. If not, they are only saved, exported and rolled on, unless there are
        /// no others.
        printed: Option<bool> = flag().optional().otherwise("`true`"),
    }

    struct BookletKeys {
        /// Parts of the booklet that have scenarios or axes of their own.
        sections: Option<Vec<SectionKeys>> = table().list(1..=usize::MAX, "one section or more").optional(),
        /// What to call some axes, as in `{ walk = "speed" }`.
        axis_names as "names": Option<Node> = text().by_name().unread().optional(),
        /// For some axes, the value that a roll takes if it is given none, as in `{ red_boxes = "unknown" }`.
        defaults: Option<Node> = unread(Shape::map(Shape::Any)).optional(),
        _version as "version": i64 = version(),
    }
}

fn one_or_more_names() -> Declaration<Node> {
    unread(Shape::Text.or(Shape::list(Shape::Text, 0..=usize::MAX)))
}

/// The key by which a game scales its attackers, and the columns that a combat results table has on it.
const RATIO_KEY: &str = "ratio";
const RATIO_COLUMNS: &str = "1:3,1:2,2:3,1:1,3:2,2:1,3:1,4:1,5:1";

pub struct Booklet {
    pub(super) title: Option<String>,
    pub(super) kind: &'static GameKind,
    pub(super) sections: Vec<Section>,
    pub(super) style: TableStyle,
    /// Axes and values: a case with another value on one of them is left out.
    pub(super) only: Vec<(String, String)>,
    /// What to call some axes, by their own names.
    pub(super) names: IndexMap<String, String>,
    /// For some axes, the value that a roll takes if it is given none.
    pub(super) defaults: IndexMap<String, String>,
    /// Whether an axis was replaced from outside, which may leave some cases invalid.
    pub(super) is_varied: bool,
    /// Whether it was only a scenario, with no layout of its own.
    is_bare: bool,
}

pub(super) struct Section {
    pub arrangement: Arrangement,
    /// The names of the metrics to give.
    pub metrics: Vec<Node>,
    pub draft: Draft,
    /// By name. Those that make pages come in the order of the pages.
    pub axes: IndexMap<String, Variation>,
    /// The booklet's own values for the axes that were replaced from outside.
    pub replaced: IndexMap<String, Variation>,
}

impl Booklet {
    /// A booklet is a reference that players share, so the same request gives the same one.
    pub const DEFAULT_SEED: u64 = 1;

    /// Opens a booklet, or a scenario as a booklet of one case.
    pub fn open(name: &str, loader: &dyn Loader) -> Result<Self> {
        Self::read(
            &scenario::open(
                name,
                None,
                &[BundledKind::Booklet, BundledKind::Scenario, BundledKind::Script],
                loader,
            )?,
            loader,
        )
    }

    /// Every key of a booklet's file.
    pub fn keys() -> Vec<Key> {
        [SectionKeys::keys(), TableStyle::keys(), BookletKeys::keys()].concat()
    }

    pub fn read(node: &Node, loader: &dyn Loader) -> Result<Self> {
        if ["sections", "scenario", "vary"].iter().all(|key| node.entry(key).is_none()) {
            return Self::of_scenario(Draft::new(node.clone()));
        }
        let keys = Self::keys();
        let fields = node.fields(&names(&keys))?;
        refuse_misplaced(node, &keys)?;
        let top = SectionKeys::from_fields(fields)?;
        let BookletKeys { sections, axis_names, defaults, .. } = BookletKeys::from_fields(fields)?;
        let sections = match sections {
            None => vec![Section::read(&SectionKeys::read(&Node::empty_table())?, &top, node, loader)?],
            Some(sections) => {
                let nodes = fields.need("sections")?.items();
                sections
                    .iter()
                    .zip(nodes)
                    .map(|(own, node)| Section::read(own, &top, node, loader))
                    .try_collect()?
            }
        };
        let kind = sections[0].draft.kind()?;
        if sections.iter().any(|section| section.draft.kind().is_ok_and(|other| other.name != kind.name)) {
            return Err(node
                .error("these sections are of different games")
                .hint("make a booklet for each game"));
        }
        Ok(Self {
            title: top.title,
            names: read_by_axis(axis_names, &sections, kind, |_, name| Ok(name.name()?.to_owned()))?,
            defaults: read_by_axis(defaults, &sections, kind, |axis, value| {
                listed_value(&sections, axis, value)
            })?,
            style: TableStyle::from_fields(fields)?,
            kind,
            sections,
            only: Vec::new(),
            is_varied: false,
            is_bare: false,
        })
    }

    /// A booklet of one case, until some axes are added.
    pub fn of_scenario(draft: Draft) -> Result<Self> {
        let kind = draft.kind()?;
        let title = SectionKeys::declarations().title.read_from(draft.node().open_fields()?)?;
        let section = Section {
            arrangement: Arrangement::default(),
            metrics: Vec::new(),
            draft,
            axes: IndexMap::new(),
            replaced: IndexMap::new(),
        };
        Ok(Self {
            title,
            kind,
            sections: vec![section],
            style: TableStyle::default(),
            only: Vec::new(),
            names: IndexMap::new(),
            defaults: IndexMap::new(),
            is_varied: false,
            is_bare: true,
        })
    }

    /// Changes the kind of table, and the metrics if any are named. Do this last: a combat results
    /// table gets its odds columns here, where the game has them and the booklet gives no others.
    pub fn restyle(&mut self, changes: &TableStyle, metrics: &[Node]) -> Result<()> {
        self.style = self.style.changed_by(changes);
        let has_ratios =
            self.style.layout == Some(Layout::Crt) && names(&self.kind.keys).contains(&RATIO_KEY);
        for Section { arrangement, axes, metrics: own_metrics, .. } in &mut self.sections {
            if !metrics.is_empty() {
                *own_metrics = metrics.to_vec();
            }
            if has_ratios && !axes.contains_key(RATIO_KEY) && (arrangement.variants.is_none() || self.is_bare)
            {
                axes.insert(
                    RATIO_KEY.to_owned(),
                    Variation::parse("", &format!("{RATIO_KEY}={RATIO_COLUMNS}"))?,
                );
                // An axis that made the columns makes the rows instead.
                let displaced = arrangement.variants.replace(RATIO_KEY.to_owned());
                arrangement.rows = displaced.or(arrangement.rows.take());
            }
        }
        Ok(())
    }

    /// Gives a key one value in every section.
    pub fn set(&mut self, setting: Setting, loader: &dyn Loader) -> Result<()> {
        let key = KeyPath::new(&setting.key, self.kind);
        for section in &mut self.sections {
            let name = section.draft.axis_name(&setting.key, self.kind);
            if let Some(axis) = section.axes.keys().find(|axis| key.contains(&KeyPath::new(axis, self.kind)))
            {
                let message = format!("the booklet's axis `{axis}` would overrule this");
                return Err(setting
                    .value
                    .error(message)
                    .hint(format!("vary `{axis}` instead, or use a booklet of your own"))
                    .command_hint(format!("use --vary {axis}=…, or a booklet of your own")));
            }
            if section.axes.contains_key(&name) {
                section.replace(name, setting.clone().into());
                self.is_varied = true;
            } else {
                section.draft.set(&setting, loader)?;
            }
        }
        Ok(())
    }

    /// Replaces an axis's values in every section, or adds the axis. With only a scenario to go on,
    /// the last axis given is the modifier, and the one before it makes the rows.
    pub fn vary(&mut self, variations: &[Variation]) -> Result<()> {
        for section in &mut self.sections {
            one_for_each_key(variations, &section.draft)?;
            for variation in variations {
                let renamed = self.names.iter().find(|(_, called)| fold(called) == fold(&variation.key));
                let key = renamed.map_or(&variation.key, |(axis, _)| axis);
                let variation = &Variation { key: key.clone(), ..variation.clone() };
                let name = section.draft.axis_name(&variation.key, self.kind);
                let Arrangement { rows, variants, .. } = &mut section.arrangement;
                if self.is_bare && variation.values.len() > 1 {
                    *rows = variants.replace(name.clone());
                }
                section.replace(name, variation.clone());
                self.is_varied = true;
            }
        }
        Ok(())
    }
}

impl Section {
    fn replace(&mut self, name: String, values: Variation) {
        if let Some(own) = self.axes.insert(name.clone(), values) {
            self.replaced.entry(name).or_insert(own);
        }
    }

    /// How badly a case fits this section: a penalty for each of its values that the section did not list.
    /// `choices` has the index of the case's value on each axis.
    pub fn mismatch(&self, choices: &[usize]) -> usize {
        /// A new modifier still shares the section's rows, so it fits better than a new row or page.
        const NEW_MODIFIER: usize = 1;
        const NEW_ROW_OR_PAGE: usize = 2;
        let mut penalty = 0;
        for ((name, axis), &choice) in self.axes.iter().zip(choices) {
            let Some(own) = self.replaced.get(name) else { continue };
            let is_listed =
                (0..own.values.len()).any(|value| fold(&own.name(value)) == fold(&axis.name(choice)));
            if !is_listed {
                penalty += if self.arrangement.variants.as_ref() == Some(name) {
                    NEW_MODIFIER
                } else {
                    NEW_ROW_OR_PAGE
                };
            }
        }
        penalty
    }

    /// `own` is what the section says at `node`, and `top` what the booklet says for all.
    fn read(own: &SectionKeys, top: &SectionKeys, node: &Node, loader: &dyn Loader) -> Result<Self> {
        let inherited = |key: fn(&SectionKeys) -> &Option<Node>| key(own).as_ref().or(key(top).as_ref());
        let draft = match (&top.scenario, &own.scenario) {
            (Some(base), Some(changes)) if changes.is_table() && changes.entry("game").is_none() => {
                let mut draft = draft_from(base, loader)?;
                draft.overlay(changes);
                draft
            }
            (_, Some(scenario)) | (Some(scenario), None) => draft_from(scenario, loader)?,
            (None, None) => return Err(node.missing("scenario")),
        };
        let kind = draft.kind()?;

        let mut variations = Vec::new();
        for vary in [&top.vary, &own.vary].into_iter().flatten() {
            // A game may have a key such as `title` or `dice` of its own, so those can be axes.
            let may_be_an_axis =
                ["title", "note", "printed", "dice", "vary", "sections", "names", "defaults", "version"];
            let booklet_keys = Booklet::keys();
            let misplaced = names(&booklet_keys).into_iter().filter(|key| !may_be_an_axis.contains(key));
            vary.refuse_keys(&misplaced.collect_vec(), "in TOML, move it above the `vary` heading")?;
            gather(vary, "", &mut variations)?;
        }
        let mut axes: IndexMap<_, _> =
            variations.into_iter().map(|axis| (draft.axis_name(&axis.key, kind), axis)).collect();

        let axis_named = |node: &Node| {
            let typed = node.text()?;
            let name = draft.axis_name(typed, kind);
            let error = || node.error(format!("`{}` is not one of this section's axes", shorten(typed)));
            match axes.contains_key(&name) {
                true => Ok(name),
                false if axes.is_empty() => Err(error().hint("list its values under `vary`")),
                false => Err(error().choices(typed, axes.keys().map(String::as_str))),
            }
        };
        let across = match (inherited(|keys| &keys.modifier), inherited(|keys| &keys.columns)) {
            (Some(_), Some(columns)) => {
                return Err(columns
                    .key_error("`columns` and `modifier` say the same thing")
                    .hint("keep one of them"));
            }
            (modifier, columns) => modifier.or(columns),
        };
        let rows = inherited(|keys| &keys.rows).map(axis_named).transpose()?;
        let variants = across.map(axis_named).transpose()?;
        if let Some(node) = across.filter(|_| rows == variants) {
            return Err(node
                .error(format!("one axis cannot make both the rows and the {}", fold(node.key())))
                .hint("leave one of them out"));
        }
        let pages: Vec<String> = inherited(|keys| &keys.pages)
            .map_or(&[][..], Node::items)
            .iter()
            .map(axis_named)
            .try_collect()?;
        axes.sort_by_key(|name, _| pages.iter().position(|page| page == name).unwrap_or(pages.len()));

        let title = own.title.clone().unwrap_or_default();
        let note = own.note.clone().or_else(|| top.note.clone());
        let is_unprinted = own.printed.or(top.printed) == Some(false);
        let arrangement = Arrangement { title, note, is_unprinted, rows, variants, metrics: Vec::new() };
        let metrics = inherited(|keys| &keys.metrics).map_or(&[][..], Node::items).to_vec();
        Ok(Self { arrangement, metrics, draft, axes, replaced: IndexMap::new() })
    }
}

/// Reads a table whose keys are axes. `read` is given each axis's name and its entry.
fn read_by_axis(
    table: Option<Node>,
    sections: &[Section],
    kind: &GameKind,
    read: impl Fn(&str, &Node) -> Result<String>,
) -> Result<IndexMap<String, String>> {
    let axes =
        sections.iter().flat_map(|section| section.axes.keys()).map(String::as_str).unique().collect_vec();
    let mut by_axis = IndexMap::new();
    for entry in table.unwrap_or_else(Node::empty_table).entries()? {
        let axis = sections[0].draft.axis_name(entry.key(), kind);
        if !axes.contains(&axis.as_str()) {
            let error = entry.key_error(format!("`{}` is not one of the axes", shorten(entry.key())));
            return Err(error.choices(entry.key(), axes));
        }
        let value = read(&axis, entry)?;
        by_axis.insert(axis, value);
    }
    Ok(by_axis)
}

/// The one of an axis's values that `given` names.
fn listed_value(sections: &[Section], axis: &str, given: &Node) -> Result<String> {
    let variations = sections.iter().filter_map(|section| section.axes.get(axis));
    let listed =
        variations.flat_map(|one| (0..one.values.len()).map(|value| one.name(value))).unique().collect_vec();
    let typed = Variation::read(axis, given)?.name(0);
    let found = listed.iter().find(|value| fold(value) == fold(&typed)).cloned();
    found.ok_or_else(|| {
        given
            .error(format!("`{axis}` never has this value"))
            .choices(&typed, listed.iter().map(String::as_str))
    })
}

fn draft_from(node: &Node, loader: &dyn Loader) -> Result<Draft> {
    if node.is_table() {
        Ok(Draft::new(node.clone()))
    } else {
        Draft::open(node.text()?, Some(node.place()), loader)
    }
}

/// Collects the axes of a `vary` table. TOML turns a dotted key into tables, so those are undone.
fn gather(table: &Node, prefix: &str, variations: &mut Vec<Variation>) -> Result<()> {
    for entry in table.entries()? {
        let key = format!("{prefix}{}", entry.key());
        match entry.is_table() {
            true => gather(entry, &format!("{key}."), variations)?,
            false => variations.push(Variation::read(&key, entry)?),
        }
    }
    Ok(())
}
