//! The keys of a convoy scenario, and the set-up that is read from them.

use super::KIND;
use super::about::METRICS;
use super::card::SIDES;
use super::numbers::{CrewModifiers, Doctrine, Formation, Numbers, PERIODS, Period, Rating};
use super::sharing::Sharing;
use super::state::{BOAT_LIMIT, Boat, CombatState};
use super::tactics::Tactics;
use crate::game::{Player, words};
use crate::input::{Error, Fields, Node, Result};
use crate::keys::{
    self, Declaration, Keys, RuleSets, Shape, flag, keys, name_from, rule_set, rule_set_changes, table, text,
    unread, whole,
};
use crate::text::{fold, signed};

words!(Target { Loners "loners", C1 "c1", C2 "c2" });

/// The highest bonus that a skipper can have.
pub const BEST_SKIPPER: i32 = 2;

keys! {
    pub struct ConvoyKeys {
        /// What the boats attack: lone ships, a small convoy or a large one.
        target: Target = Target::declare()
            .choices(Target::WORDS.into_iter().zip(["Loners", "Small (C1)", "Large (C2)"]))
            .short_name("target", "Target")
            .on_main_form(),
        /// Decides which ships are met, the torpedoes' markers and the general ASW (anti-submarine) level. The
        /// ships of periods 4 and 5 are provisional.
        war_period: usize = whole(1..=PERIODS).each_number(plain).short_name("war_period", "War period").on_main_form(),
        /// The torpedo value. It is added to the hit number and to the damage roll.
        torpedo: i32 = whole(-1..=2).each_number(signed).short_name("torpedo", "Torpedo").on_main_form(),
        /// The boats, in the order in which they act, with an entry for each kind. There may be 16 boats in
        /// all, but only one against loners.
        boats: Vec<Node> = table::<BoatKeys>()
            .unread()
            .list(1..=BOAT_LIMIT, format!("1 to {BOAT_LIMIT} boats, such as [{{ class = \"VIIC\" }}]")),
        /// The rule set, which is the doctrine to start from. With `published`, results are like the tables of
        /// SteelWolves-AutoResolve. `silent-war` follows Silent War, the earlier game with the same system.
        rules: Node = rule_set(&KIND.numbers).example("'published'"),
        /// The red boxes of the sea area. If they are unknown, they are drawn at random for each attack.
        red_boxes: Option<i32> = red_boxes().example("1"),
        /// The general ASW (anti-submarine) level. The usual one is the war period's.
        general_asw: Option<i32> = whole(0..=3).each_number(plain).optional().otherwise("usual").example("1").label("General ASW"),
        /// How many counters a boat meets when the target is loners. The usual number is 4.
        loners: Option<u8> = whole(1..=4).each_number(plain).optional().otherwise("usual").example("2").label("Number of loners"),
        /// Changes to single options of the doctrine, which is how the boats fight.
        doctrine: Node = rule_set_changes::<Doctrine>(&KIND.numbers),
    }

    pub struct BoatKeys {
        /// The attack, defense and tactical ratings, each from 1 to 9. Give this or a `class`.
        rating: Option<Node> = unread(Shape::Text).optional().example("'4-2-3'").short_name("rating", "Boat").not_on_form(),
        /// The boat's class, in place of a `rating`. The game's rules file lists the classes.
        class: Option<Node> =
            class().optional().alternative_to("rating").example("'VIIC'").short_name("class", "Boat").on_main_form(),
        /// The skipper's bonus.
        skipper: i32 = whole(0..=BEST_SKIPPER).each_number(signed).default(0).short_name("skipper", "Skipper").on_main_form(),
        /// How many such boats there are.
        count: usize = whole(1..=BOAT_LIMIT).default(1).item_count("pack", "Pack").label("Pack").on_main_form(),
        /// What the log, the results and your orders call the boat.
        name: Option<String> = text().optional().example("'U-48'").short_name("name", "Name").label("Boat's name"),
        /// The crew is inexperienced: +1 on its hit rolls and crash dives, and −1 to its defense.
        green: bool = flag().default(false).short_name("green", "Green crew").label("Green crew"),
        /// The boat starts spotted. It takes one turn before doctrine can make it break off.
        spotted: bool = flag().default(false).short_name("spotted", "Starts spotted").label("Starts spotted"),
        /// The boat starts damaged. It takes one turn before doctrine can make it break off.
        damaged: bool = flag().default(false).short_name("damaged", "Starts damaged").label("Starts damaged"),
    }
}

fn plain(number: i64) -> String {
    number.to_string()
}

/// The value of `red_boxes` that has them drawn.
pub const UNKNOWN: &str = "unknown";

fn red_boxes() -> Declaration<Option<i32>> {
    let (least, most) = Period::RED_BOXES.into_inner();
    let known =
        whole(least..=most).hint(format!("use a whole number from {least} to {most}, or \"{UNKNOWN}\""));
    let shape = known.key().shape.clone().or(Shape::word([UNKNOWN]));
    let read = move |node: &Node| match node.as_text().map(fold).as_deref() {
        Some(UNKNOWN) => Ok(None),
        _ => known.read(node).map(Some),
    };
    Declaration::new(shape, read).default(UNKNOWN).choices(Period::RED_BOXES.map(|boxes| (boxes, boxes)))
}

/// The app shows each built-in class with its rating.
fn class() -> Declaration<Node> {
    let classes = KIND.numbers.entries_at(&["classes"]);
    let labelled = classes
        .map(|class| (class.key(), format!("{} ({})", class.key(), class.as_text().unwrap_or_default())));
    name_from(&KIND.numbers, &["classes"]).choices(labelled)
}

/// Identical boats, as a scenario lists them.
#[derive(Clone)]
pub struct BoatGroup {
    pub name: Option<String>,
    pub class: Option<String>,
    pub rating: Rating,
    pub skipper: i32,
    pub count: usize,
    pub green: bool,
    pub spotted: bool,
    pub damaged: bool,
}

/// A valid set-up, with the numbers that it is fought by.
#[derive(Clone)]
pub struct Convoy {
    pub target: Target,
    pub war_period: usize,
    pub torpedo: i32,
    pub groups: Vec<BoatGroup>,
    pub red_boxes: Option<i32>,
    pub general_asw: Option<i32>,
    pub loners: Option<u8>,
    pub doctrine: Doctrine,
    pub tactics: Tactics,
    pub players: Vec<Player>,
    /// The card's or the doctrine's, or else the usual number for so many boats.
    pub max_rounds: u8,
    /// Words for the rule set and the options of the doctrine that are not the defaults.
    pub changed_values: Vec<String>,
    pub numbers: Numbers,
    /// How the target's counters stand.
    pub formation: Formation,
    /// How many boats there are in all.
    pub pack: usize,
    /// The state that every combat starts from.
    pub fresh: CombatState,
}

impl Convoy {
    /// `rules_file` has any house rules laid over it.
    pub fn read(scenario: Fields, rules_file: &Node) -> Result<Self> {
        let ConvoyKeys {
            target,
            war_period,
            torpedo,
            boats,
            rules,
            red_boxes,
            general_asw,
            loners,
            doctrine: changes,
        } = ConvoyKeys::from_fields(scenario)?;
        let numbers = Numbers::read(rules_file, war_period, loners)?;
        let groups = read_groups(&boats, target, &numbers)?;
        let (doctrine, changed_values) = read_doctrine(rules_file, &rules, &changes)?;
        let formation = match target {
            Target::Loners => numbers.loners.clone(),
            Target::C1 => numbers.c1.clone(),
            Target::C2 => numbers.c2.clone(),
        };
        let boats = starting_boats(&groups, &doctrine, &numbers);
        let sharing = if doctrine.best_sharing { Sharing::Best } else { Sharing::Parcels };
        let players = SIDES.read(scenario, &*METRICS)?;
        let mut convoy = Self {
            tactics: Tactics { sharing, ..Tactics::default() },
            players: Vec::new(),
            pack: boats.len(),
            max_rounds: doctrine.max_rounds.unwrap_or(usual_rounds(&numbers, boats.len())),
            fresh: CombatState::new(&formation, &numbers, &boats, doctrine.screening),
            target,
            war_period,
            torpedo,
            red_boxes,
            general_asw,
            loners,
            doctrine,
            changed_values,
            formation,
            groups,
            numbers,
        };
        if convoy.doctrine.best_sharing {
            let culprit = changes.entry("best_sharing").unwrap_or(&rules);
            convoy.check_sharing().map_err(|error| error.at(culprit.place()).clash())?;
        }
        convoy.play_by(players[0].card.as_deref().unwrap_or_default())?;
        Ok(Self { players, ..convoy })
    }

    pub fn check_sharing(&self) -> Result<()> {
        if self.doctrine.divide_attack {
            return Ok(());
        }
        Err(Error::new("there are no attack points to share, since every shot has the boat's full rating")
            .hint("leave this out, or set `doctrine.divide_attack` to true"))
    }

    /// The most rounds that a card may have the boats stay.
    pub fn rounds_allowed(&self) -> u8 {
        usual_rounds(&self.numbers, self.pack).max(self.doctrine.max_rounds.unwrap_or(0))
    }

    /// The group of the boat with this index in boat order.
    pub fn group_of(&self, number: usize) -> &BoatGroup {
        each_boat(&self.groups).nth(number).unwrap_or(&self.groups[0])
    }
}

fn usual_rounds(numbers: &Numbers, boats: usize) -> u8 {
    if boats == 1 { numbers.rounds.one_boat } else { numbers.rounds.pack }
}

/// Each group as often as it has boats.
fn each_boat(groups: &[BoatGroup]) -> impl Iterator<Item = &BoatGroup> {
    groups.iter().flat_map(|group| std::iter::repeat_n(group, group.count))
}

fn starting_boats(groups: &[BoatGroup], doctrine: &Doctrine, numbers: &Numbers) -> Vec<Boat> {
    let is_pack_spotted = doctrine.shared_spotting && groups.iter().any(|group| group.spotted);
    let boat = |group: &BoatGroup| Boat {
        rating: group.rating,
        skipper: group.skipper,
        crew: if group.green { numbers.green_crew } else { CrewModifiers::default() },
        spotted: group.spotted || is_pack_spotted,
        damage: group.damaged.into(),
        ..Boat::default()
    };
    each_boat(groups).map(boat).collect()
}

/// The `chosen` rule set with the scenario's `changes`, and words for what in it is not the default.
fn read_doctrine(rules_file: &Node, chosen: &Node, changes: &Node) -> Result<(Doctrine, Vec<String>)> {
    let sets = RuleSets::of(rules_file)?;
    sets.check_all::<Doctrine>()?;
    let set = sets.chosen(chosen)?;
    let unchanged = sets.completed(set);
    let doctrine = Doctrine::read(&unchanged.overlaid(changes))?;
    let mut changed_values =
        Vec::from_iter(sets.name_unless_default(set).map(|name| format!("{name} rules")));
    changed_values.extend(keys::changed_values(Doctrine::keys(), changes, Some(&unchanged)));
    Ok((doctrine, changed_values))
}

fn read_groups(listed: &[Node], target: Target, numbers: &Numbers) -> Result<Vec<BoatGroup>> {
    let mut groups = Vec::new();
    let mut boats = 0;
    for item in listed {
        let group = read_group(item, numbers)?;
        boats += group.count;
        let count = item.entry("count").unwrap_or(item);
        if target == Target::Loners && boats > 1 {
            return Err(count
                .error("only one boat can attack loners")
                .hint("use one boat, or the target c1 or c2")
                .app_hint("use one boat, or attack a convoy")
                .clash());
        }
        if boats > BOAT_LIMIT {
            return Err(count
                .error(format!("this makes {boats} boats"))
                .hint(format!("use 1 to {BOAT_LIMIT} in all"))
                .clash());
        }
        groups.push(group);
    }
    Ok(groups)
}

fn read_group(node: &Node, numbers: &Numbers) -> Result<BoatGroup> {
    if !node.is_table() {
        let hint = "list boats, as in [{ class = \"VIIC\", count = 3 }]";
        return Err(node
            .refusal()
            .hint(hint)
            .command_hint(format!("{hint}; --set pack=3 sets their number")));
    }
    let BoatKeys { rating, class, skipper, count, name, green, spotted, damaged } = BoatKeys::read(node)?;
    let Some(given) = rating.or(class) else {
        return Err(node
            .error("this boat has no `rating` or `class`")
            .hint("add rating = \"4-2-3\" or class = \"VIIC\""));
    };
    let (rating, class) = numbers.classes.boat(&given)?;
    Ok(BoatGroup { name, class, rating, skipper, count, green, spotted, damaged })
}
