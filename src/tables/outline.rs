//! Sorts cases into pages and rows, whether their odds will be simulated or read from a file.

use indexmap::IndexMap;
use itertools::Itertools;

use super::At;
use super::table::Axis;
use crate::game::{GameKind, Label, Metric};
use crate::scenario::{KeyPath, Scenario};
use crate::text::{capital, fold};

/// Tables before they have been fitted.
pub struct Outline {
    pub title: String,
    pub kind: Option<&'static GameKind>,
    pub noun: String,
    pub assumptions: Vec<String>,
    /// Every metric of an outcome.
    pub metrics: Vec<Metric>,
    pub sections: Vec<Arrangement>,
    labels: IndexMap<String, IndexMap<String, Label>>,
    pub(super) pages: IndexMap<(usize, Vec<String>), PagePlan>,
    cases: usize,
}

/// How a section lays out its cases.
#[derive(Clone, Default)]
pub struct Arrangement {
    pub title: String,
    /// Printed on each page, in place of the cases' conditions.
    pub note: Option<String>,
    pub is_unprinted: bool,
    /// The axes that make its rows, and the variants in each.
    pub rows: Option<String>,
    pub variants: Option<String>,
    /// The positions of the metrics that it gives. Empty for the usual ones.
    pub metrics: Vec<usize>,
}

/// A case's section, its value on each axis, and the notes that its page should carry.
#[derive(Default)]
pub struct CaseDescription {
    pub section: usize,
    pub summary: String,
    pub labels: IndexMap<String, Label>,
    pub conditions: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether a side plays by a card, or plays its best.
    pub has_cards: bool,
}

impl CaseDescription {
    pub(super) fn of(scenario: &Scenario, section: usize, labels: IndexMap<String, Label>) -> Self {
        let mut conditions = scenario.conditions();
        // Leave out the conditions that a heading already states.
        conditions.retain(|condition| labels.values().all(|label| fold(&label.text) != fold(condition)));
        let game = &scenario.game;
        let has_cards = game
            .players()
            .iter()
            .any(|player| player.card.is_some() || (player.aim.is_some() && game.doctrines().is_none()));
        Self { section, summary: scenario.summary(), labels, conditions, warnings: game.notes(), has_cards }
    }
}

pub(super) struct PagePlan {
    pub section: usize,
    pub at: At,
    /// The conditions that every case on the page has.
    conditions: Vec<String>,
    warnings: Vec<String>,
    /// Whether the cases have other conditions too.
    is_mixed: bool,
    first_summary: String,
    pub has_cards: bool,
    pub rows: IndexMap<Vec<String>, RowPlan>,
}

pub(super) struct RowPlan {
    pub at: At,
    /// Each variant's name, and its case's number.
    pub variants: Vec<(At, usize)>,
}

impl Outline {
    pub fn new(title: String, metrics: Vec<Metric>, sections: Vec<Arrangement>) -> Self {
        Self {
            title,
            kind: None,
            noun: "fight".to_owned(),
            assumptions: Vec::new(),
            metrics,
            sections,
            labels: IndexMap::new(),
            pages: IndexMap::new(),
            cases: 0,
        }
    }

    /// `example` is any one of the cases, and supplies what is common to the game.
    pub(super) fn for_game(example: &Scenario, title: Option<String>, sections: Vec<Arrangement>) -> Self {
        let game = &example.game;
        let title =
            title.unwrap_or_else(|| format!("{} tables", capital(game.title().unwrap_or(example.kind.name))));
        Self {
            kind: Some(example.kind),
            noun: game.noun().to_owned(),
            assumptions: game.assumptions(),
            ..Self::new(title, game.metrics().to_vec(), sections)
        }
    }

    /// Adds a case to its page and its row. Cases are numbered as they are added.
    pub fn add(&mut self, case: CaseDescription) {
        let (number, section) = (case.section, &self.sections[case.section]);
        let mut at: At =
            case.labels.iter().map(|(axis, label)| (axis.clone(), label.value.clone())).collect();
        for (axis, label) in case.labels {
            self.labels.entry(axis).or_default().entry(label.value.clone()).or_insert(label);
        }
        // What is left in `at` after the row and the variant are taken out names the page.
        let mut take =
            |axis: &Option<String>| At::from_iter(axis.as_ref().and_then(|axis| at.shift_remove_entry(axis)));
        let (row_at, variant_at) = (take(&section.rows), take(&section.variants));
        let values = |at: &At| at.values().cloned().collect_vec();

        let page = self.pages.entry((number, values(&at))).or_insert_with(|| PagePlan {
            section: number,
            at,
            conditions: case.conditions.clone(),
            warnings: Vec::new(),
            is_mixed: false,
            first_summary: case.summary,
            has_cards: false,
            rows: IndexMap::new(),
        });
        page.has_cards |= case.has_cards;
        page.is_mixed |= page.conditions != case.conditions;
        page.conditions.retain(|condition| case.conditions.contains(condition));
        page.warnings = page.warnings.drain(..).chain(case.warnings).unique().collect();
        let row =
            page.rows.entry(values(&row_at)).or_insert_with(|| RowPlan { at: row_at, variants: Vec::new() });
        row.variants.push((variant_at, self.cases));
        self.cases += 1;
    }

    pub fn cases(&self) -> u64 {
        self.cases as u64
    }

    pub(super) fn axes(&self) -> IndexMap<String, Axis> {
        let axis = |(name, labels): (&String, &IndexMap<String, Label>)| {
            let values = labels.values().cloned().collect();
            let default_axis = Axis {
                title: capital(&name.replace('_', " ")),
                also: Vec::new(),
                default: None,
                default_is_shown: false,
                values,
            };
            let Some(kind) = self.kind else { return (name.clone(), default_axis) };
            let key = KeyPath::new(name, kind);
            let axis = Axis {
                title: key.name_and_title(kind).1,
                also: key.alternatives(kind).into_iter().map(str::to_owned).collect(),
                default: key.axis(kind).and_then(|axis| axis.default).map(str::to_owned),
                ..default_axis
            };
            (name.clone(), axis)
        };
        self.labels.iter().map(axis).collect()
    }

    pub(super) fn notes(&self, page: &PagePlan) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(note) = &self.sections[page.section].note {
            notes.push(note.clone());
        } else {
            if !page.conditions.is_empty() {
                notes.push(format!("With {}.", page.conditions.join(", ")));
            }
            if page.is_mixed {
                notes.push(format!("This table's first case, in full: {}", page.first_summary));
            }
        }
        notes.extend_from_slice(&page.warnings);
        notes
    }
}
