//! Reads a convoy scenario.

use super::numbers::{Doctrine, Formation, Numbers, PERIODS, Period, Rating};
use super::state::{BOAT_LIMIT, Boat, State};
use crate::input::{Fields, Node, Result};

pub const KEYS: [&str; 8] =
    ["rules", "target", "war_period", "torpedo", "boats", "red_boxes", "general_asw", "doctrine"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Loners,
    C1,
    C2,
}

impl Target {
    pub const WORDS: [&str; 3] = ["loners", "c1", "c2"];
    const ALL: [Self; 3] = [Self::Loners, Self::C1, Self::C2];
}

/// Identical boats, as a scenario lists them.
#[derive(Clone)]
pub struct Group {
    pub name: Option<String>,
    pub class: Option<String>,
    pub rating: Rating,
    pub skipper: i32,
    pub count: usize,
    pub spotted: bool,
    pub damaged: bool,
}

/// A valid set-up, with the numbers that it is fought by.
pub struct Convoy {
    pub target: Target,
    pub war_period: usize,
    pub torpedo: i32,
    pub groups: Vec<Group>,
    pub red_boxes: Option<i32>,
    pub general_asw: Option<i32>,
    pub doctrine: Doctrine,
    pub numbers: Numbers,
    /// The target's.
    pub formation: Formation,
    /// How many boats there are in all.
    pub pack: usize,
    /// Where every combat starts from.
    pub fresh: State,
}

impl Convoy {
    pub fn read(scenario: Fields, rules: &Node) -> Result<Self> {
        let target = Target::ALL[scenario.need("target")?.word(Target::WORDS)?];
        let war_period = scenario.need("war_period")?.whole(1..=PERIODS)?;
        let numbers = Numbers::read(rules, war_period)?;
        let changes = scenario.read("doctrine", |doctrine| doctrine.without_scenario_keys(&KEYS))?;
        let rule_sets = rules.entry("rule_sets").unwrap_or(rules);
        let groups = read_groups(scenario.need("boats")?, target, &numbers)?;
        let formation = match target {
            Target::Loners => numbers.loners.clone(),
            Target::C1 => numbers.c1.clone(),
            Target::C2 => numbers.c2.clone(),
        };
        let boats = groups.iter().flat_map(|group| std::iter::repeat_n(group, group.count));
        let boats = boats.map(|boat| Boat::new(boat.rating, boat.skipper, boat.spotted, boat.damaged));
        let boats: Vec<Boat> = boats.collect();
        Ok(Self {
            pack: boats.len(),
            target,
            war_period,
            torpedo: scenario.need("torpedo")?.whole(-1..=2)?,
            red_boxes: scenario.read("red_boxes", |boxes| boxes.whole(Period::RED_BOXES))?,
            general_asw: scenario.read("general_asw", |level| level.whole(0..=3))?,
            doctrine: Doctrine::read(rule_sets, scenario.get("rules"), changes)?,
            fresh: State::new(&formation, &numbers, &boats),
            formation,
            groups,
            numbers,
        })
    }
}

fn read_groups(node: &Node, target: Target, numbers: &Numbers) -> Result<Vec<Group>> {
    let listed =
        node.list(1..=BOAT_LIMIT, &format!("1 to {BOAT_LIMIT} boats, such as [{{ class = \"VIIC\" }}]"))?;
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

fn read_group(node: &Node, numbers: &Numbers) -> Result<Group> {
    if !node.is_table() {
        return Err(node
            .refusal()
            .hint("list boats, as in [{ class = \"VIIC\", count = 3 }]; --set pack=3 sets their number"));
    }
    let fields = node
        .without_scenario_keys(&KEYS)?
        .without(&Doctrine::KEYS, "it belongs under [doctrine]")?
        .fields(&["rating", "class", "skipper", "count", "name", "spotted", "damaged"])?;
    let (rating, class) = match (fields.get("rating"), fields.get("class")) {
        (Some(given), None) | (None, Some(given)) => numbers.classes.boat(given)?,
        (Some(_), Some(class)) => {
            return Err(class
                .key_error("this boat has both a `rating` and a `class`")
                .hint("keep one of them"));
        }
        (None, None) => {
            return Err(node
                .error("this boat has no `rating` or `class`")
                .hint("add rating = \"4-2-3\" or class = \"VIIC\""));
        }
    };
    Ok(Group {
        name: fields.read("name", Node::text)?.map(str::to_owned),
        class,
        rating,
        skipper: fields.read("skipper", |skipper| skipper.whole(0..=2))?.unwrap_or(0),
        count: fields.read("count", |count| count.whole(1..=BOAT_LIMIT))?.unwrap_or(1),
        spotted: fields.is_set("spotted")?,
        damaged: fields.is_set("damaged")?,
    })
}
