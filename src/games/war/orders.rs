//! What a player may order between seasons.

use super::fighting::Fighting;
use super::force::{Force, Task};
use super::peace::Ending;
use super::record::EventKind;
use super::situation::Situation;
use super::strategy::Commander;
use super::wording::men;
use crate::dice::Dice;
use crate::game::{Log, OrderText, OrderUsage};
use crate::input::{Error, Node, Result, whole_number};
use crate::sorting::SharedSorted;
use crate::text::{fold, join, shorten};
use crate::world::BurgId;

pub const ORDERS: &[OrderUsage] = &[
    OrderUsage {
        form: "march FORCE to BURG",
        does: "send an army there, or a fleet to that port, and hold it there",
    },
    OrderUsage { form: "besiege FORCE BURG", does: "take an enemy burg or, with a fleet, blockade it" },
    OrderUsage { form: "hold FORCE", does: "keep it where it is" },
    OrderUsage { form: "free FORCE", does: "leave it to its commander again" },
    OrderUsage {
        form: "make peace",
        does: "end the war as things stand. `make white peace` gives all land back",
    },
    OrderUsage { form: OrderUsage::STOP, does: "the same as `make peace`" },
];

const PEACE_TERMS: [&str; 2] = ["peace", "white peace"];

/// Where a force is in the state.
#[derive(Clone, Copy)]
enum ForceIndex {
    Army(usize),
    Fleet(usize),
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    pub fn obey(&mut self, mut order: OrderText) -> Result<()> {
        let is_bare_peace = order.clone().rest("order").word(PEACE_TERMS).is_ok();
        let verb = if is_bare_peace { "make" } else { order.verb(ORDERS)? };
        if self.state.treaty.is_some() {
            return Err(Error::new("the war is over").hint("undo, to go back to before the peace"));
        }
        if matches!(verb, "make" | OrderUsage::STOP) {
            let terms = order.rest("terms");
            let is_white =
                !(verb == OrderUsage::STOP && terms.as_text() == Some("")) && terms.word(PEACE_TERMS)? == 1;
            self.make_peace(if is_white { Ending::WhitePeace } else { Ending::Ordered });
            return Ok(());
        }
        let index = self.now().find_force(&mut order)?;
        let task = match verb {
            "march" | "besiege" => {
                self.now().task_for(index, verb == "besiege", &without_preposition(order.rest("burg")))?
            }
            _ if !order.is_finished() => {
                return Err(order
                    .rest("order")
                    .error(format!("`{verb}` takes only a force"))
                    .hint("leave out the rest"));
            }
            _ => Task::Hold,
        };
        let force = match index {
            ForceIndex::Army(index) => {
                self.assign(index, task);
                &mut self.state.armies[index]
            }
            ForceIndex::Fleet(index) => {
                self.assign_fleet(index, task);
                &mut self.state.fleets[index]
            }
        };
        force.is_under_orders = verb != "free";
        self.tell(|story| {
            let force = story.0.force(index);
            let ordered = match force.task {
                _ if !force.is_under_orders => "is left to its commander".to_owned(),
                Task::March(burg) => format!("is ordered to {}", story.burg(burg)),
                Task::Take(burg) => format!("is ordered to take {}", story.burg(burg)),
                Task::Blockade(burg) => format!("is ordered to blockade {}", story.burg(burg)),
                Task::Embark(crossing) => format!(
                    "is ordered to {} by sea from {}",
                    story.burg(crossing.target),
                    story.burg(crossing.port)
                ),
                _ => "is ordered to stay where it is".to_owned(),
            };
            story.event(EventKind::Order, format!("{} {ordered}.", story.force(force)))
        });
        Ok(())
    }
}

/// A burg's name, without the "to" of "march 3 to Stonegate".
fn without_preposition(typed: Node) -> Node {
    match typed.as_text().and_then(|text| text.split_once(char::is_whitespace)) {
        Some((first, rest)) if ["to", "on", "at"].contains(&fold(first).as_str()) => typed.with_text(rest),
        _ => typed,
    }
}

impl<'a> Situation<'a> {
    fn force(self, index: ForceIndex) -> &'a Force {
        match index {
            ForceIndex::Army(index) => &self.state.armies[index],
            ForceIndex::Fleet(index) => &self.state.fleets[index],
        }
    }

    /// By its number, or by its state's name for that state's largest army. It must be free to take an order.
    fn find_force(self, order: &mut OrderText) -> Result<ForceIndex> {
        let states = self.war.coalitions.all();
        let is_state =
            |words: &str| states.iter().any(|&state| fold(self.war.atlas().state_name(state)) == fold(words));
        let mut typed = order.name("force", is_state);
        if matches!(typed.as_text().map(fold).as_deref(), Some("army" | "fleet")) {
            typed = order.name("force", is_state);
        }
        let (text, state) =
            (typed.text().map_err(|error| error.hint("give the number of an army or a fleet"))?, self.state);
        let is_meant = |force: &Force| match whole_number(text) {
            Some(id) => i64::from(force.id) == id,
            None => !force.is_fleet && fold(self.war.atlas().state_name(force.state)) == fold(text),
        };
        let all = (0..state.armies.len())
            .map(ForceIndex::Army)
            .chain((0..state.fleets.len()).map(ForceIndex::Fleet));
        let found = all
            .clone()
            .filter(|&index| is_meant(self.force(index)))
            .max_by_key(|&index| self.force(index).troops.heads());
        let busy = |doing: &str| {
            typed.error(format!("that force is {doing}")).hint("give it orders in a later season")
        };
        match found.map(|index| (index, self.force(index))) {
            Some((_, force)) if matches!(force.task, Task::Retreat(_)) => Err(busy("in retreat")),
            Some((_, force)) if matches!(force.task, Task::GoHome(_)) => {
                Err(busy("on its way home through a neutral state"))
            }
            Some((_, force)) if force.cargo.is_some() => Err(busy("carrying an army")),
            Some((_, force)) if self.is_besieged(force) => Err(busy("shut up in a siege")),
            Some((index, _)) => Ok(index),
            None if state.all_armies().any(is_meant) => Err(busy("at sea")),
            None => {
                let ids = all.map(|index| self.force(index).id).shared_sorted();
                Err(typed
                    .error(format!("there is no force `{}`", shorten(text)))
                    .hint(format!("use {}", join(ids, "or"))))
            }
        }
    }

    fn task_for(self, index: ForceIndex, is_attack: bool, typed: &Node) -> Result<Task> {
        let (force, atlas) = (self.force(index), self.war.atlas());
        let burg = atlas.find_burg(typed, |burg| self.holder(burg).is_some())?;
        let (name, holder) = (&atlas.burg(burg).name, self.holder(burg));
        let refused = |cause: String, hint: &str| Err(typed.error(cause).hint(hint));
        match (holder, index) {
            (None, _) => refused(format!("{name} is not in the war"), "choose a burg of either side"),
            (Some(side), _) if is_attack && side == force.side => {
                refused(format!("{name} is held by its own side"), "use march, or choose an enemy burg")
            }
            (Some(side), ForceIndex::Fleet(_)) => match atlas.burg(burg).haven {
                Some(haven) if self.war.rules.sea().connects(force.cell, haven) => {
                    Ok(if side == force.side { Task::March(burg) } else { Task::Blockade(burg) })
                }
                _ => refused(
                    format!("{name} is not a port that this fleet can sail to"),
                    "choose a port on the same sea",
                ),
            },
            (Some(side), ForceIndex::Army(_)) => self
                .army_task(force, burg, side != force.side)
                .map_err(|(cause, hint)| typed.error(cause).hint(hint)),
        }
    }

    /// An army that is sent to an enemy's burg goes to take it. The error is a cause and a hint.
    fn army_task(
        self,
        army: &Force,
        burg: BurgId,
        is_hostile: bool,
    ) -> std::result::Result<Task, (String, &'static str)> {
        let name = &self.war.atlas().burg(burg).name;
        if is_hostile && self.power(army) < self.own_defence(burg) * self.numbers().sieges.needs_odds {
            return Err((
                format!("{} are too few to take {name}", men(army.troops.heads())),
                "send a larger army",
            ));
        }
        if self.war.theatre.land.connects(army.cell, self.cell_of(burg)) {
            return Ok(if is_hostile { Task::Take(burg) } else { Task::March(burg) });
        }
        let crossing =
            Commander::new(self, army).crossing_to(burg).map(|(crossing, ..)| Task::Embark(crossing));
        let hint =
            "to cross water, it needs a free fleet, a port that it can march to, and a burg on that coast";
        crossing.ok_or_else(|| (format!("this army has no way to {name}"), hint))
    }
}
