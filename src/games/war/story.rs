//! The wording of the events of the fighting. It decides nothing: every fact here comes from the rules.

use itertools::Itertools;

use super::calendar::{Date, Season};
use super::force::{Force, Task};
use super::record::{Engagement, Event, EventKind, ForceMark};
use super::situation::Situation;
use super::state::Siege;
use super::wording::{counted, duration, men, repeated, round_number, some_of, verb};
use crate::games::battle::{BattleType, BySide, Side};
use crate::sorting::SharedSorted;
use crate::text::capital;
use crate::world::{BurgId, CellId, StateId};

/// A loser that has lost this share of its men is routed, and one that has lost the second share only gives way.
const ROUT: f64 = 0.3;
const SKIRMISH: f64 = 0.08;

/// A winner that has lost this share has paid dearly.
const COSTLY: f64 = 0.18;

/// An army is its state's main one if each other has less than this share of its men.
const ALIKE: f64 = 0.7;

/// Country or a season that multiplies attrition by this is named as its cause.
const HARSH: f64 = 1.5;

/// A storm's losses are not told if a side has lost fewer than this.
const FEW_LOSSES: u64 = 20;

/// What becomes of a beaten force.
#[derive(Clone, Copy)]
pub enum Fate {
    FallsBack(BurgId),
    Shelters(BurgId),
    TakesShip(BurgId),
    Surrenders(u64),
    /// A fleet that has no port.
    Scatters,
    Destroyed,
}

/// Its sides are those of the war.
pub struct BattleReport<'a> {
    pub cell: CellId,
    pub battle_type: BattleType,
    pub attacker: Side,
    pub winner: Side,
    pub leads: BySide<&'a Force>,
    pub heads: BySide<u64>,
    pub lost: BySide<u64>,
    pub is_dug_in: bool,
    pub fate: Fate,
    /// The burg whose siege it ends.
    pub relieved: Option<Siege>,
}

#[derive(Clone, Copy)]
pub struct StormReport {
    pub is_won: bool,
    pub besiegers_lost: u64,
    /// With the militia.
    pub defenders_lost: u64,
}

pub struct Capture<'a> {
    pub siege: &'a Siege,
    /// The index of the besiegers' largest.
    pub army: usize,
    /// Who held the burg.
    pub loser: StateId,
    pub storm: Option<StormReport>,
    pub prisoners: u64,
    pub submitted: &'a [BurgId],
}

#[derive(Clone, Copy)]
pub struct Narrator<'a>(pub Situation<'a>);

impl<'a> Narrator<'a> {
    pub fn burg(self, burg: BurgId) -> &'a str {
        &self.0.war.atlas().burg(burg).name
    }

    pub fn state(self, state: StateId) -> &'a str {
        self.0.war.atlas().state_name(state)
    }

    /// A capital is called that.
    fn titled_burg(self, burg: BurgId) -> String {
        let town = &self.0.war.theatre.towns[burg];
        match town.is_capital {
            true => format!("{}, the capital of {},", self.burg(burg), self.state(town.owner)),
            false => self.burg(burg).to_owned(),
        }
    }

    pub fn force(self, force: &Force) -> String {
        let state = self.state(force.state);
        let all = if force.is_fleet { &self.0.state.fleets } else { &self.0.state.armies };
        let others = all
            .iter()
            .filter(|other| other.state == force.state && other.id != force.id && !other.troops.is_empty());
        let is_largest = others.clone().all(|other| other.troops.heads() <= force.troops.heads());
        // Of two that are much alike, each would be called the main one in turn.
        let has_equal =
            others.clone().any(|other| other.troops.heads() as f64 >= ALIKE * force.troops.heads() as f64);
        match (force.is_fleet, is_largest) {
            (true, true) => format!("the fleet of {state}"),
            (true, false) => format!("a squadron of {state}"),
            (false, _) if has_equal => format!("an army of {state}"),
            (false, _) if others.count() > 0 => format!("the main army of {state}"),
            (false, _) => format!("the army of {state}"),
        }
    }

    /// It ends in a comma.
    fn army_and_size(self, index: usize) -> String {
        let army = &self.0.state.armies[index];
        format!("{}, {} strong,", self.force(army), round_number(army.troops.heads()))
    }

    /// One of some phrases in turn, so that a chronicle does not repeat itself.
    fn varied(self, kind: EventKind, phrases: &[&'a str]) -> &'a str {
        phrases[self.0.state.record.events.iter().filter(|event| event.kind == kind).count() % phrases.len()]
    }

    pub fn forces(self) -> Vec<ForceMark> {
        let all = self.0.state.armies.iter().chain(&self.0.state.fleets);
        all.filter(|force| !force.troops.is_empty()).map(ForceMark::of).collect()
    }

    pub fn event(self, kind: EventKind, text: String) -> Event {
        // A clause that ends a sentence loses the comma that would have closed it.
        let text = capital(&text.replace(",.", ".").replace(",,", ","));
        Event {
            date: self.0.state.today,
            kind,
            text,
            cell: None,
            burg: None,
            side: None,
            engagement: None,
            forces: self.forces(),
        }
    }

    fn event_at(self, kind: EventKind, side: Side, burg: BurgId, text: String) -> Event {
        Event {
            cell: Some(self.0.cell_of(burg)),
            burg: Some(burg),
            side: Some(side),
            ..self.event(kind, text)
        }
    }

    /// "Spring 412 LW", or "Winter 412–413 LW" for the season that spans the new year.
    pub fn season_heading(self) -> String {
        let (today, world) = (self.0.state.today, &self.0.war.atlas().world);
        let last_day = today.next_season() + -1;
        let spans_new_year = today.season(false) == Season::Winter;
        let first_day = if spans_new_year { last_day + -89 } else { today };
        format!("{} {}", capital(self.0.state.season.word()), first_day.years_to(last_day, world))
    }

    pub fn invasion(self, index: usize) -> Event {
        let army = &self.0.state.armies[index];
        let invaded = self.state(self.0.war.politics.owners[army.cell]);
        let target = if let Task::Take(burg) = army.task { burg } else { self.0.burg_near(army.cell) };
        let enters = self.varied(EventKind::Invasion, &["crosses into", "invades", "enters"]);
        let is_there = self.0.cell_of(target) == army.cell;
        let onward = if is_there { String::new() } else { format!(" and marches on {}", self.burg(target)) };
        let text = format!("{} {enters} {invaded}{onward}.", self.army_and_size(index));
        Event { cell: Some(army.cell), ..self.event_at(EventKind::Invasion, army.side, target, text) }
    }

    pub fn hardship(self, index: usize) -> Event {
        let (now, army) = (self.0, &self.0.state.armies[index]);
        let (country, season) = (now.harshness_of_country(army.cell), now.harshness_of_season(army.cell));
        let cause = match () {
            _ if country.max(season) < HARSH => "far from its supplies",
            _ if season > country => "in the cold",
            _ => "in harsh country",
        };
        let burg = now.burg_near(army.cell);
        let text =
            format!("{} is wasting away {cause}, near {}.", self.army_and_size(index), self.burg(burg));
        Event { cell: Some(army.cell), ..self.event_at(EventKind::Hardship, army.side, burg, text) }
    }

    pub fn relief_sets_out(self, index: usize, burg: BurgId) -> Event {
        let text = format!("{} marches to the relief of {}.", self.army_and_size(index), self.burg(burg));
        self.event_at(EventKind::Relief, self.0.state.armies[index].side, burg, text)
    }

    pub fn falls_back(self, index: usize, refuge: BurgId) -> Event {
        let army = &self.0.state.armies[index];
        let cause = self.varied(EventKind::Withdrawal, &["is hard pressed", "is outmatched", "gives ground"]);
        let text = format!("{} {cause}, and falls back on {}.", self.army_and_size(index), self.burg(refuge));
        self.event_at(EventKind::Withdrawal, army.side, refuge, text)
    }

    /// The name of the next engagement of this kind at a burg.
    fn engagement_name(self, kind: &str, burg: BurgId) -> String {
        let name = format!("{kind} of {}", self.burg(burg));
        let earlier = self.0.state.record.events.iter().filter(|event| event.burg == Some(burg));
        let earlier = earlier
            .filter_map(|event| event.engagement.as_ref())
            .filter(|earlier| earlier.name.contains(&name));
        repeated(&name, earlier.count())
    }

    fn battle_event(self, report: &BattleReport, burg: BurgId, text: impl FnOnce(&str) -> String) -> Event {
        let name = self.engagement_name("Battle", burg);
        let event = self.event_at(EventKind::Battle, report.attacker, burg, text(&name));
        let engagement = Engagement {
            name,
            battle_type: report.battle_type,
            began: event.date,
            states: BySide::new(
                report.leads[report.attacker].state,
                report.leads[report.attacker.enemy()].state,
            ),
            is_won_by_attacker: report.winner == report.attacker,
        };
        Event { cell: Some(report.cell), engagement: Some(engagement), ..event }
    }

    fn fate(self, fate: Fate, is_fleet: bool) -> String {
        match fate {
            Fate::FallsBack(port) if is_fleet => format!("runs for {}", self.burg(port)),
            Fate::FallsBack(burg) => format!("falls back on {}", self.burg(burg)),
            Fate::Shelters(burg) => format!("shuts itself up in {}", self.burg(burg)),
            Fate::TakesShip(port) => format!("takes to its ships, bound for {}", self.burg(port)),
            Fate::Surrenders(heads) => format!("has nowhere to go: {} lay down their arms", men(heads)),
            Fate::Scatters => "scatters".to_owned(),
            Fate::Destroyed => "is destroyed".to_owned(),
        }
    }

    pub fn battle(self, report: BattleReport) -> Event {
        let (atlas, &BattleReport { cell, attacker, winner, heads, lost, .. }) =
            (self.0.war.atlas(), &report);
        let (burg, loser) = (self.0.burg_near(cell), winner.enemy());
        let state = |side: Side| self.state(report.leads[side].state);
        let place = match atlas.world.river_name(cell).ok().flatten() {
            _ if self.0.cell_of(burg) == cell && self.0.is_fortress(burg) => " before the walls".to_owned(),
            Some(river) if !river.trim().is_empty() => format!(" on the {}", river.trim()),
            _ => String::new(),
        };
        let army = |side: Side| format!("{} of {}", men(heads[side]), state(side));
        let (attackers, defenders) = (army(attacker), army(attacker.enemy()));
        let opening = match report.battle_type {
            BattleType::Ambush => format!("{attackers} walk into an ambush laid by {defenders}{place}"),
            BattleType::Landing => format!("{attackers} fight their way ashore against {defenders}"),
            _ if report.is_dug_in => format!("{attackers} attack {defenders}, who have dug in{place}"),
            _ => format!(
                "{attackers} {} {defenders}{place}",
                self.varied(EventKind::Battle, &["attack", "fall upon", "meet"])
            ),
        };
        let share = |side: Side| lost[side] as f64 / heads[side] as f64;
        let verdict = match () {
            _ if share(loser) >= ROUT.max(2.0 * share(winner)) => "wins a crushing victory",
            _ if share(winner) >= COSTLY => "wins, and pays dearly",
            _ if share(loser) < SKIRMISH => "has the better of a short fight",
            _ if winner == attacker => "carries the day",
            _ => "holds the field",
        };
        let relief = report.relieved.filter(|siege| self.0.is_fortress(siege.burg));
        let relief =
            relief.map(|siege| format!(" {} is relieved.", self.burg(siege.burg))).unwrap_or_default();
        self.battle_event(&report, burg, |name| {
            format!(
                "The {name}. {}. {} {verdict}, losing {} to the enemy's {}. The army of {} {}.{relief}",
                capital(&opening),
                state(winner),
                men(lost[winner]),
                round_number(lost[loser]),
                state(loser),
                self.fate(report.fate, false)
            )
        })
    }

    /// The `heads` of the army at `caught` have surrendered to the one at `captor`.
    pub fn overrun(self, captor: usize, caught: usize, heads: u64) -> Event {
        let (captor, caught) = (&self.0.state.armies[captor], self.state(self.0.state.armies[caught].state));
        let (burg, gives_up) =
            (self.0.burg_near(captor.cell), verb(heads as usize, "surrenders", "surrender"));
        let text = format!(
            "{} of {caught} {gives_up} to {} near {}.",
            men(heads),
            self.force(captor),
            self.burg(burg)
        );
        Event { cell: Some(captor.cell), ..self.event_at(EventKind::Surrender, captor.side, burg, text) }
    }

    pub fn sea_battle(self, report: BattleReport, drowned: u64) -> Event {
        let (atlas, &BattleReport { cell, attacker, winner, heads, lost, .. }) =
            (self.0.war.atlas(), &report);
        let burg = atlas.nearest_burg(atlas.burg_ids(), cell).expect("each side has a burg");
        let state = |side: Side| self.state(report.leads[side].state);
        let ships = |side: Side| format!("{} of {}", counted(heads[side], "ship"), state(side));
        let drowned = if drowned > 0 {
            format!(" With the ships go {} who were aboard.", men(drowned))
        } else {
            String::new()
        };
        self.battle_event(&report, burg, |name| {
            format!(
                "The {name}, at sea. {} {} {}. {} wins, losing {}; {} loses {}, and its fleet {}.{drowned}",
                capital(&ships(attacker)),
                verb(heads[attacker] as usize, "engages", "engage"),
                ships(attacker.enemy()),
                state(winner),
                counted(lost[winner], "ship"),
                state(winner.enemy()),
                counted(lost[winner.enemy()], "ship"),
                self.fate(report.fate, true)
            )
        })
    }

    pub fn siege_begins(self, index: usize, burg: BurgId) -> Event {
        let (now, side) = (self.0, self.0.state.armies[index].side);
        let inside: u64 =
            now.armies_in(side.enemy(), now.cell_of(burg)).map(|army| army.troops.heads()).sum();
        let soldiers = inside + now.state.garrisons.get(&burg).map_or(0, |garrison| garrison.heads());
        let defence = match (inside, soldiers) {
            (1.., _) => format!(" An army of {} is shut up inside.", men(soldiers)),
            (_, 1..) => format!(" The garrison is {} strong.", round_number(soldiers)),
            _ => String::new(),
        };
        let besieges = self.varied(EventKind::Siege, &["lays siege to", "besieges", "surrounds"]);
        let text = format!("{} {besieges} {}.{defence}", self.army_and_size(index), self.titled_burg(burg));
        self.event_at(EventKind::Siege, side, burg, text)
    }

    pub fn too_weak_to_besiege(self, index: usize, burg: BurgId) -> Event {
        let text = format!(
            "{} is too weak to take {}, and waits for more men.",
            self.army_and_size(index),
            self.burg(burg)
        );
        self.event_at(EventKind::Order, self.0.state.armies[index].side, burg, text)
    }

    fn siege_engagement(self, siege: &Siege, holder: StateId, is_won_by_attacker: bool) -> Engagement {
        Engagement {
            name: self.engagement_name("Siege", siege.burg),
            battle_type: BattleType::Siege,
            began: siege.began,
            states: BySide::new(siege.state, holder),
            is_won_by_attacker,
        }
    }

    pub fn siege_lifted(self, siege: &Siege) -> Event {
        let (now, &Siege { burg, side, state, began, .. }) = (self.0, siege);
        let is_near = |army: &Force| {
            now.war.rules.miles(army.cell, now.cell_of(burg)) <= 2.0 * now.numbers().strategy.alarm_miles
                && army.cell != now.cell_of(burg)
        };
        let rescuer = now
            .state
            .armies_of(side.enemy())
            .filter(|army| is_near(army))
            .max_by_key(|army| army.troops.heads());
        let is_still_there = now.armies_in(side, now.cell_of(burg)).any(|army| army.task == Task::Take(burg));
        let cause = match rescuer {
            _ if is_still_there => ", having too few men left to hold the lines".to_owned(),
            Some(army) => format!(", as {} draws near", self.force(army)),
            None => ", as its army is needed elsewhere".to_owned(),
        };
        let length = duration(now.state.today - began);
        let text = format!(
            "After {length}, {} gives up the siege of {}{cause}.",
            self.state(state),
            self.burg(burg)
        );
        let engagement = Some(self.siege_engagement(siege, now.state.holders[burg], false));
        Event { engagement, ..self.event_at(EventKind::SiegeLifted, side, burg, text) }
    }

    pub fn storm_fails(self, siege: &Siege, storm: StormReport) -> Event {
        let (besieger, lost) = (self.state(siege.state), men(storm.besiegers_lost));
        let text = format!(
            "{besieger} tries to storm {}, and is thrown back with the loss of {lost}.",
            self.burg(siege.burg)
        );
        self.event_at(EventKind::Storm, siege.side, siege.burg, text)
    }

    pub fn capture(self, Capture { siege, army, loser, storm, prisoners, submitted }: Capture) -> Event {
        let (now, burg) = (self.0, self.titled_burg(siege.burg));
        let army = &now.state.armies[army];
        let (taker, length) = (self.state(army.state), duration(now.state.today - siege.began));
        let is_won_back = !now.is_occupied(siege.burg);
        let mut text = match storm {
            Some(StormReport { besiegers_lost, defenders_lost, .. }) => {
                let takes = if is_won_back { "retakes" } else { "takes" };
                let losses = match besiegers_lost.min(defenders_lost) {
                    ..FEW_LOSSES => String::new(),
                    _ => format!(
                        ", losing {} to the defenders' {}",
                        men(besiegers_lost),
                        round_number(defenders_lost)
                    ),
                };
                format!("{taker} {takes} {burg} by storm after {length}{losses}.")
            }
            None if is_won_back => format!("{taker} wins back {burg} after a siege of {length}."),
            None => {
                let yields =
                    self.varied(EventKind::Capture, &["surrenders to", "opens its gates to", "yields to"]);
                format!("{burg} {yields} {taker} after {length}.")
            }
        };
        if prisoners > 0 {
            text += &format!(
                " {} {} taken prisoner.",
                capital(&men(prisoners)),
                verb(prisoners as usize, "is", "are")
            );
        }
        if !submitted.is_empty() {
            let names = some_of(submitted.iter().map(|&burg| self.burg(burg)), "burg");
            let submit = if is_won_back {
                verb(submitted.len(), "is freed", "are freed")
            } else {
                verb(submitted.len(), "submits", "submit")
            };
            text += &format!(" {names} {submit} with it.");
        }
        let engagement = Some(self.siege_engagement(siege, loser, true));
        Event { engagement, ..self.event_at(EventKind::Capture, siege.side, siege.burg, text) }
    }

    /// An army has taken the last of these open burgs. Its state took the first on the day that it `began`.
    pub fn advance(self, index: usize, burgs: &[BurgId], began: Date) -> Event {
        let (now, army) = (self.0, &self.0.state.armies[index]);
        let takes = match now.is_occupied(burgs[0]) {
            true => self.varied(EventKind::Capture, &["occupies", "marches into", "takes"]),
            false => "frees",
        };
        // A capital comes first, so that it is never among the "other burgs".
        let in_order = burgs.iter().shared_sorted_by_key(|&&burg| !now.war.theatre.towns[burg].is_capital);
        let names = in_order.map(|&burg| self.titled_burg(burg)).collect_vec();
        let days = now.state.today - began;
        let taker = match days {
            0 => self.force(army),
            _ => format!("In {}, {}", duration(days), self.state(army.state)),
        };
        let text = format!("{taker} {takes} {}.", some_of(names.iter().map(String::as_str), "burg"));
        self.event_at(EventKind::Capture, army.side, now.burg_near(army.cell), text)
    }

    pub fn sets_sail(self, fleet: usize, port: BurgId) -> Event {
        let fleet = &self.0.state.fleets[fleet];
        let (state, heads) =
            fleet.cargo.as_ref().map_or((fleet.state, 0), |army| (army.state, army.troops.heads()));
        let escort = counted(fleet.troops.ships(), "warship");
        let text = format!(
            "{} of {} sail from {}, guarded by {escort}.",
            men(heads),
            self.state(state),
            self.burg(port)
        );
        self.event_at(EventKind::Sailing, fleet.side, port, text)
    }

    pub fn landing(self, index: usize) -> Event {
        let army = &self.0.state.armies[index];
        let burg = self.0.burg_near(army.cell);
        let near = if self.0.cell_of(burg) == army.cell { "at" } else { "near" };
        let text = format!(
            "{} of {} land {near} {}.",
            men(army.troops.heads()),
            self.state(army.state),
            self.burg(burg)
        );
        Event { cell: Some(army.cell), ..self.event_at(EventKind::Landing, army.side, burg, text) }
    }

    pub fn blockade(self, fleet: usize, port: BurgId) -> Event {
        let fleet = &self.0.state.fleets[fleet];
        let text = format!(
            "{} blockades {} with {}.",
            self.force(fleet),
            self.burg(port),
            counted(fleet.troops.ships(), "ship")
        );
        self.event_at(EventKind::Blockade, fleet.side, port, text)
    }
}
