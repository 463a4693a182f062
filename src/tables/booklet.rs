//! Reads a booklet: sections, each a scenario and the axes along which it varies.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Arrangement, Layout, TableStyle};
use crate::game::GameKind;
use crate::input::{Fields, Node, Result};
use crate::scenario::{self, BundledKind, Draft, KeyPath, Loader, Setting, Variation, one_for_each_key};
use crate::text::{fold, shorten};

/// What a section may say. Said at the top of the booklet, each serves every section.
const SECTION_KEYS: [&str; 9] =
    ["title", "note", "scenario", "vary", "pages", "rows", "modifier", "columns", "metrics"];

/// The key by which a game scales its attackers, and the columns that a combat results table has on it.
const RATIO: (&str, &str) = ("ratio", "1:3,1:2,2:3,1:1,3:2,2:1,3:1,4:1,5:1");

pub struct Booklet {
    pub(super) title: Option<String>,
    pub(super) kind: &'static GameKind,
    pub(super) sections: Vec<Section>,
    pub(super) style: TableStyle,
    /// Axes and values: a case with another value on one of them is left out.
    pub only: Vec<(String, String)>,
    /// What to call some axes, by their own names.
    pub(super) names: IndexMap<String, String>,
    /// Whether an axis was replaced from outside, which may leave some cases invalid.
    pub(super) is_varied: bool,
    /// Whether it was only a scenario, with no layout of its own.
    is_bare: bool,
}

pub(super) struct Section {
    pub arrangement: Arrangement,
    /// The names of those to give.
    pub metrics: Vec<Node>,
    pub draft: Draft,
    /// By name. Those that make pages come in the order of the pages.
    pub axes: IndexMap<String, Variation>,
    /// The booklet's own values for the axes that were replaced from outside.
    pub replaced: IndexMap<String, Variation>,
}

impl Booklet {
    /// A booklet is a reference that players share, so the same request gives the same one.
    pub const USUAL_SEED: u64 = 1;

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

    pub fn read(node: &Node, loader: &dyn Loader) -> Result<Self> {
        let is_bare = ["sections", "scenario", "vary"].iter().all(|key| node.entry(key).is_none());
        let mut style = TableStyle::default();
        let sections = if is_bare {
            let draft = Draft::new(node.clone());
            vec![Section {
                arrangement: Arrangement::default(),
                metrics: Vec::new(),
                draft,
                axes: IndexMap::new(),
                replaced: IndexMap::new(),
            }]
        } else {
            let top = node.fields(
                &[&["version", "sections", "names"], &SECTION_KEYS[..], &TableStyle::KEYS].concat(),
            )?;
            style = TableStyle::read(top)?;
            match top.get("sections") {
                None => vec![Section::read(None, top, loader)?],
                Some(listed) => {
                    let read = |node: &Node| {
                        node.without(
                            &TableStyle::KEYS,
                            "it is for the whole booklet: in TOML, move it above the first [heading]",
                        )?;
                        Section::read(Some(node.fields(&SECTION_KEYS)?), top, loader)
                    };
                    listed
                        .list(1..=usize::MAX, "one section or more")?
                        .iter()
                        .map(read)
                        .collect::<Result<_>>()?
                }
            }
        };
        let kind = sections[0].draft.kind()?;
        if sections.iter().any(|section| section.draft.kind().is_ok_and(|other| other.name != kind.name)) {
            return Err(node
                .error("these sections are of different games")
                .hint("make a booklet for each game"));
        }
        let title = node.entry("title").map(Node::text).transpose()?.map(str::to_owned);
        let mut names = IndexMap::new();
        for entry in
            node.entry("names").filter(|_| !is_bare).map(Node::entries).transpose()?.into_iter().flatten()
        {
            let (axis, all) = (
                sections[0].draft.axis_name(entry.key(), kind),
                sections.iter().flat_map(|section| section.axes.keys()),
            );
            if !all.clone().any(|other| *other == axis) {
                let error = entry.key_error(format!("`{}` is not one of the axes", shorten(entry.key())));
                return Err(error.choices(entry.key(), all.map(String::as_str).unique()));
            }
            names.insert(axis, entry.text()?.to_owned());
        }
        Ok(Self { title, kind, sections, style, only: Vec::new(), names, is_varied: false, is_bare })
    }

    /// Changes the kind of table, and the metrics if any are named. Do this last: a combat results
    /// table gets its odds columns here, where the game has them and the booklet gives no others.
    pub fn restyle(&mut self, changes: &TableStyle, metrics: &[Node]) -> Result<()> {
        self.style = self.style.changed_by(changes);
        let has_ratios = self.style.layout == Some(Layout::Crt) && self.kind.keys.contains(&RATIO.0);
        for Section { arrangement, axes, metrics: own, .. } in &mut self.sections {
            if !metrics.is_empty() {
                *own = metrics.to_vec();
            }
            if has_ratios && !axes.contains_key(RATIO.0) && (arrangement.variants.is_none() || self.is_bare) {
                axes.insert(RATIO.0.to_owned(), Variation::parse("", &format!("{}={}", RATIO.0, RATIO.1))?);
                arrangement.rows =
                    arrangement.variants.replace(RATIO.0.to_owned()).or(arrangement.rows.take());
            }
        }
        Ok(())
    }

    /// Gives a key one value in every section.
    pub fn set(&mut self, setting: Setting, loader: &dyn Loader) -> Result<()> {
        let key = KeyPath::new(&setting.key, self.kind);
        for section in &mut self.sections {
            let name = section.draft.axis_name(&setting.key, self.kind);
            if let Some(axis) = section.axes.keys().find(|axis| key.holds(&KeyPath::new(axis, self.kind))) {
                let message = format!("the booklet's axis `{axis}` would overrule this");
                return Err(setting
                    .value
                    .error(message)
                    .hint(format!("use --vary {axis}=…, or a booklet of your own")));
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
                let own = self.names.iter().find(|name| fold(name.1) == fold(&variation.key));
                let variation = &Variation {
                    key: own.map_or(&variation.key, |name| name.0).clone(),
                    ..variation.clone()
                };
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

    /// How badly a case fits here: the values that the section did not list, the modifier's counting less.
    pub fn strangeness(&self, choices: &[usize]) -> usize {
        let each = self.axes.iter().zip(choices).filter_map(|((name, axis), &choice)| {
            let own = self.replaced.get(name)?;
            let is_listed =
                (0..own.values.len()).any(|value| fold(&own.name(value)) == fold(&axis.name(choice)));
            (!is_listed).then_some(if self.arrangement.variants.as_ref() == Some(name) { 1 } else { 2 })
        });
        each.sum()
    }

    fn read(own: Option<Fields>, top: Fields, loader: &dyn Loader) -> Result<Self> {
        let own_key = |key| own.and_then(|own| own.get(key));
        let key = |key| own_key(key).or(top.get(key));
        let draft = match (top.get("scenario"), own_key("scenario")) {
            (Some(base), Some(changes)) if changes.is_table() && changes.entry("game").is_none() => {
                let mut draft = draft_from(base, loader)?;
                draft.overlay(changes);
                draft
            }
            _ => {
                draft_from(key("scenario").map_or_else(|| own.unwrap_or(top).need("scenario"), Ok)?, loader)?
            }
        };
        let kind = draft.kind()?;

        let mut variations = Vec::new();
        for vary in [top.get("vary"), own_key("vary")].into_iter().flatten() {
            vary.without(
                &["pages", "rows", "modifier", "columns", "metrics", "scenario", "layout", "budget"],
                "in TOML, move it above the `vary` heading",
            )?;
            gather(vary, "", &mut variations)?;
        }
        let mut axes: IndexMap<_, _> =
            variations.into_iter().map(|axis| (draft.axis_name(&axis.key, kind), axis)).collect();

        let named = |node: &Node| {
            let typed = node.text()?;
            Some(draft.axis_name(typed, kind)).filter(|name| axes.contains_key(name)).ok_or_else(|| {
                let error = node.error(format!("`{}` is not one of this section's axes", shorten(typed)));
                match axes.is_empty() {
                    true => error.hint("list its values under `vary`"),
                    false => error.choices(typed, axes.keys().map(String::as_str)),
                }
            })
        };
        if let (Some(_), Some(columns)) = (key("modifier"), key("columns")) {
            return Err(columns
                .key_error("`columns` and `modifier` say the same thing")
                .hint("keep one of them"));
        }
        let across = key("modifier").or(key("columns"));
        let (rows, variants) = (key("rows").map(named).transpose()?, across.map(named).transpose()?);
        if let Some(node) = across.filter(|_| rows == variants) {
            return Err(node
                .error(format!("one axis cannot make both the rows and the {}", fold(node.key())))
                .hint("leave one of them out"));
        }
        let pages =
            key("pages").map_or(&[][..], Node::items).iter().map(named).collect::<Result<Vec<_>>>()?;
        axes.sort_by_key(|name, _| pages.iter().position(|page| page == name).unwrap_or(pages.len()));

        let title = own_key("title").map(Node::text).transpose()?.unwrap_or_default().to_owned();
        let note = key("note").map(Node::text).transpose()?.map(str::to_owned);
        let arrangement = Arrangement { title, note, rows, variants, metrics: Vec::new() };
        let metrics = key("metrics").map_or(&[][..], Node::items).to_vec();
        Ok(Self { arrangement, metrics, draft, axes, replaced: IndexMap::new() })
    }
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
