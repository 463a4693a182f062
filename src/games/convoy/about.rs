//! How a convoy set-up is described in reports and booklets.

use std::sync::LazyLock;

use itertools::Itertools;

use super::setup::{BoatGroup, Convoy, Target, UNKNOWN};
use super::sharing::Sharing;
use crate::game::{
    Describe, Doctrines, Label, Metric, MetricRole, OrderUsage, PlayNotes, Player, card_notes,
};
use crate::text::{capital, count, join, signed};

/// In the order that `Game::outcome` writes them.
pub static METRICS: LazyLock<[Metric; 8]> = LazyLock::new(|| {
    [
        Metric::number("tons", "tons", "Tons", MetricRole::Result)
            .with_help("Thousands of tons sunk. They count even if the boat is lost."),
        Metric::number("ships_sunk", "ships sunk", "Ships", MetricRole::Companion)
            .with_help("The number of ships that make up those tons."),
        Metric::number("ships_damaged", "ships damaged", "Ships damaged", MetricRole::Omitted),
        Metric::number("boats_spotted", "boats spotted", "Spotted", MetricRole::Effect)
            .with_help("The boat is marked spotted."),
        Metric::number("boats_damaged", "boats damaged", "Damaged", MetricRole::Effect)
            .with_help("The boat is marked damaged."),
        Metric::number("boats_rtb", "boats RTB", "RTB", MetricRole::Effect)
            .with_help("The boat must return to base. It is always damaged as well."),
        Metric::number("boats_sunk", "boats sunk", "Sunk", MetricRole::Loss)
            .with_help("The boat is lost, and takes no other effect."),
        Metric::number("boats_promoted", "boats promoted", "Promoted", MetricRole::Reward)
            .with_help("The skipper goes up one level."),
    ]
});

fn target_name(target: Target) -> &'static str {
    match target {
        Target::Loners => "loners",
        Target::C1 => "small convoy (C1)",
        Target::C2 => "large convoy (C2)",
    }
}

/// As the object of a sentence.
pub fn target_phrase(target: Target) -> String {
    format!("{}{}", if target == Target::Loners { "" } else { "a " }, target_name(target))
}

impl Convoy {
    /// The value, if every boat has the same one.
    fn shared<T: PartialEq>(&self, value: impl Fn(&BoatGroup) -> T) -> Option<T> {
        self.groups.iter().map(value).all_equal_value().ok()
    }

    /// The pack in words, as in "3 × VIIC (4-2-3, skipper +1)".
    fn describe_boats(&self, with_skippers: bool) -> String {
        join(self.groups.iter().map(|group| describe_group(group, with_skippers)), "and")
    }

    /// The pack with its boats' names, to start a sentence.
    fn introduce_boats(&self) -> String {
        let introduce = |group: &BoatGroup| match (&group.name, describe_group(group, true)) {
            (None, boats) => boats,
            (Some(name), boats) => format!("{boats} called {name}"),
        };
        capital(&join(self.groups.iter().map(introduce), "and"))
    }

    /// The options that are not the defaults.
    fn unusual_options(&self) -> impl Iterator<Item = String> {
        let red_boxes = self.red_boxes.map(|boxes| format!("red boxes {boxes}"));
        let general_asw = self.general_asw.map(|level| format!("general ASW {level}"));
        let loners =
            self.loners.filter(|_| self.target == Target::Loners).map(|loners| count(loners, "loner"));
        [red_boxes, general_asw, loners].into_iter().flatten().chain(self.changed_values.iter().cloned())
    }
}

fn describe_group(group: &BoatGroup, with_skipper: bool) -> String {
    let class = group.class.clone().unwrap_or_else(|| group.rating.to_string());
    let boats = if group.count == 1 { format!("one {class}") } else { format!("{} × {class}", group.count) };
    let details = [
        group.class.is_some().then(|| group.rating.to_string()),
        with_skipper.then(|| format!("skipper {}", signed(group.skipper))),
        group.green.then(|| "green crew".to_owned()),
        group.spotted.then(|| "spotted".to_owned()),
        group.damaged.then(|| "damaged".to_owned()),
    ];
    let details = details.into_iter().flatten().join(", ");
    if details.is_empty() { boats } else { format!("{boats} ({details})") }
}

impl Describe for Convoy {
    fn metrics(&self) -> &[Metric] {
        &*METRICS
    }

    fn summary(&self) -> String {
        let boats = self.introduce_boats();
        let mut parts = vec![
            format!("{boats} against {}", target_phrase(self.target)),
            format!("war period {}", self.war_period),
            format!("torpedo {}", signed(self.torpedo)),
        ];
        parts.extend(self.unusual_options());
        parts.join(", ")
    }

    fn conditions(&self) -> Vec<String> {
        let boats = match self.groups.as_slice() {
            // A table's axes give a single group's rating, skipper and number.
            [group] => {
                let marks = [
                    group.green.then_some("green crew"),
                    group.spotted.then_some("starting spotted"),
                    group.damaged.then_some("starting damaged"),
                ];
                marks.into_iter().flatten().map(str::to_owned).collect()
            }
            _ => vec![self.describe_boats(self.shared(|group| group.skipper).is_none())],
        };
        boats.into_iter().chain(self.unusual_options()).collect()
    }

    fn noun(&self) -> &str {
        "attack"
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn play_notes(&self) -> PlayNotes {
        card_notes(&self.players)
    }

    fn has_choices_in_rounds(&self) -> bool {
        self.tactics.sharing == Sharing::Best && self.shares_points()
    }

    fn doctrines(&self) -> Option<&dyn Doctrines> {
        Some(self)
    }

    fn orders(&self) -> &'static [OrderUsage] {
        &[
            OrderUsage {
                form: "leave [BOAT]",
                does: "break off with the boat of that name or number, or with all",
            },
            OrderUsage { form: "inward [BOAT]", does: "have it, or all, move inward before the next round" },
            OrderUsage {
                form: "hold [BOAT]",
                does: "have it, or all, stay in its column for the next round",
            },
        ]
    }

    fn notes(&self) -> Vec<String> {
        let provisional = format!("The cups of war period {} are provisional.", self.war_period);
        let has_idle_loners = self.loners.is_some() && self.target != Target::Loners;
        let notes = [
            self.numbers.period.provisional.then_some(provisional),
            has_idle_loners.then(|| "The number of loners has no effect against a convoy.".to_owned()),
        ];
        notes.into_iter().flatten().collect()
    }

    fn assumptions(&self) -> Vec<String> {
        [
            "Unless a table says otherwise, it follows the standard rules. Boats start fresh, work inward, and break off when spotted or damaged. A pack fights two rounds. So does a single boat, and a third with a skipper of +1 or better. A ship's defense does not make it harder to hit. Red boxes that are not known are drawn for each attack, as often as the war period has them.",
            "The rules follow the program SteelWolves-AutoResolve, and have not been checked against the rulebook.",
            "For another boat or pack, Sandtable can make a table of your own, or resolve the attack itself.",
        ]
        .map(str::to_owned)
        .to_vec()
    }

    fn label(&self, axis: &str) -> Option<Label> {
        Some(match axis {
            "target" => Label::new(self.target.word(), capital(target_name(self.target))),
            "war_period" => Label::new(self.war_period, format!("War period {}", self.war_period)),
            "torpedo" => Label::new(self.torpedo, format!("Torpedo {}", signed(self.torpedo))),
            "red_boxes" => {
                let boxes = self.red_boxes.map_or(UNKNOWN.to_owned(), |boxes| boxes.to_string());
                Label::new(&boxes, format!("Red boxes {boxes}"))
            }
            "rating" => {
                let rating = self.shared(|group| group.rating)?;
                let also = self.numbers.classes.rated(rating).map(str::to_owned).collect();
                Label { also, ..Label::new(rating, rating.to_string()) }
            }
            "skipper" => {
                let skipper = self.shared(|group| group.skipper)?;
                Label::new(skipper, format!("Skipper {}", signed(skipper)))
            }
            "pack" => Label::new(self.pack, count(self.pack as u64, "boat")),
            _ => return None,
        })
    }
}
