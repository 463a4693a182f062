//! The wording of a war's declaration, its yearly review, its peace, and the summary to read aloud.

use itertools::Itertools;

use super::calendar::DAYS_IN_YEAR;
use super::coalition::{Call, Refusal};
use super::force::Task;
use super::goal::Ambition;
use super::peace::Ending;
use super::record::{Event, EventKind};
use super::setup::War;
use super::story::Narrator;
use super::treaty::Treaty;
use super::wording::{counted, duration, men, ordinal, repeated, round_number, some_of, verb};
use crate::games::battle::{Side, Winner};
use crate::sorting::SharedSorted;
use crate::text::{capital, join};
use crate::world::{CellId, Relation, StateId, Succession};

impl War {
    pub fn name(&self) -> String {
        let [attacker, defender] =
            Side::ALL.map(|side| self.atlas().state_name(self.coalitions.leader(side)));
        repeated(&format!("{attacker}–{defender} War"), self.earlier_wars)
    }

    /// "Avaria", or "Avaria and its allies".
    pub fn side_name(&self, side: Side) -> String {
        let names =
            self.coalitions.states[side].iter().map(|&state| self.atlas().state_name(state)).collect_vec();
        if names.len() <= 2 { join(names, "and") } else { format!("{} and its allies", names[0]) }
    }

    /// What the attackers fight for, to follow "for".
    pub fn goal_in_words(&self) -> String {
        let atlas = self.atlas();
        match self.goal.ambition {
            Ambition::Conquest => {
                let named =
                    self.coalitions.named(Side::Defenders).iter().map(|&state| atlas.state_name(state));
                format!("the conquest of {}", join(named, "and"))
            }
            Ambition::Burg(burg) => atlas.burg(burg).name.clone(),
            Ambition::Province(province) => atlas.provinces[province].full_name.clone(),
            Ambition::Border => self.land_in_words(&self.claim()),
        }
    }

    /// By the provinces whose centres are in it, and by its other burgs.
    fn land_in_words(&self, cells: &[CellId]) -> String {
        let (atlas, provinces) = (self.atlas(), &self.politics.provinces);
        let is_centre =
            |&&cell: &&CellId| provinces[cell] != 0 && atlas.provinces[provinces[cell]].centre == cell;
        let whole = cells.iter().filter(is_centre).map(|&cell| provinces[cell]).collect_vec();
        let others = cells
            .iter()
            .filter(|&&cell| !whole.contains(&provinces[cell]))
            .map(|&cell| atlas.cells[cell].burg);
        let burgs = others.filter(|&burg| burg != 0).map(|burg| atlas.burg(burg).name.as_str()).collect_vec();
        let provinces = whole.iter().map(|&province| atlas.provinces[province].full_name.as_str());
        match (whole.is_empty(), burgs.is_empty()) {
            (true, true) => "some land on the border".to_owned(),
            (false, true) => some_of(provinces, "province"),
            (true, false) => format!("the lands of {}", some_of(burgs, "burg")),
            (false, false) => {
                format!("{}, with the lands of {},", some_of(provinces, "province"), some_of(burgs, "burg"))
            }
        }
    }

    /// The land that changes hands, and what follows from it.
    pub fn terms(&self, treaty: &Treaty, is_past: bool) -> String {
        let atlas = self.atlas();
        let tense = |present: &'static str, past: &'static str| if is_past { past } else { present };
        let successions = self.politics.clone().cede(atlas, &treaty.transfers);
        let is_annexed = |state| {
            successions
                .iter()
                .any(|one| matches!(*one, Succession::Annexed { state: gone, .. } if gone == state))
        };
        let by_parties = treaty
            .transfers
            .iter()
            .map(|&(cell, to)| ((self.politics.owners[cell], to), cell))
            .into_group_map();
        let mut sentences = Vec::new();
        for ((from, to), cells) in
            by_parties.into_iter().shared_sorted().filter(|&((from, _), _)| !is_annexed(from))
        {
            let [from, to] = [from, to].map(|state| atlas.state_name(state));
            sentences.push(format!(
                "{from} {} {} to {to}.",
                tense("cedes", "ceded"),
                self.land_in_words(&cells)
            ));
        }
        sentences.extend(successions.iter().map(|succession| succession.in_words(atlas, is_past)));
        if sentences.is_empty() {
            format!("No land {} hands.", tense("changes", "changed"))
        } else {
            sentences.join(" ")
        }
    }
}

impl Narrator<'_> {
    fn states(self, states: impl IntoIterator<Item = StateId>) -> String {
        join(states.into_iter().map(|state| self.state(state)), "and")
    }

    pub fn declaration(self) -> Event {
        let war = self.0.war;
        let [attackers, defenders] = Side::ALL.map(|side| war.coalitions.named(side));
        let relation = war.politics.relation(attackers[0], defenders[0]);
        let declares = match relation {
            Relation::Enemy => {
                verb(attackers.len(), "goes on with its war against", "go on with their war against")
            }
            Relation::Vassal => verb(attackers.len(), "rises against", "rise against"),
            Relation::Ally | Relation::Suzerain => verb(attackers.len(), "turns on", "turn on"),
            _ => verb(attackers.len(), "declares war on", "declare war on"),
        };
        let mut sentences = vec![format!(
            "{} {declares} {}, for {}.",
            self.states(attackers.iter().copied()),
            self.states(defenders.iter().copied()),
            war.goal_in_words()
        )];
        let answers =
            war.coalitions.calls.iter().into_group_map_by(|call| (call.side, call.friend, call.refusal));
        let in_order = answers
            .into_values()
            .shared_sorted_by_key(|calls| (calls[0].refusal.is_some(), calls[0].side, calls[0].state));
        sentences.extend(in_order.map(|calls| self.answer(&calls)));
        sentences.push(format!(
            "{}; {}.",
            capital(&self.forces_of(Side::Attackers)),
            self.forces_of(Side::Defenders)
        ));
        sentences.extend(self.troops_abroad());
        self.event(EventKind::Declaration, sentences.join(" "))
    }

    fn troops_abroad(self) -> Option<String> {
        let abroad = self.0.state.armies.iter().filter(|army| matches!(army.task, Task::GoHome(_)));
        let by_state = abroad.map(|army| (army.state, army.troops.heads())).into_grouping_map().sum();
        let troops = by_state
            .into_iter()
            .shared_sorted()
            .map(|(state, heads)| format!("{} of {}", men(heads), self.state(state)))
            .collect_vec();
        (!troops.is_empty())
            .then(|| format!("Of these, {} must first march home from abroad.", join(troops, "and")))
    }

    /// The `calls` are all from one friend, and have one answer.
    fn answer(self, calls: &[&Call]) -> String {
        let (states, number) = (self.states(calls.iter().map(|call| call.state)), calls.len());
        let friend = self.state(calls[0].friend);
        let cause = match calls[0].refusal {
            None if calls.iter().all(|call| call.bond == Relation::Vassal) => {
                return format!(
                    "{states} {} {friend} to war.",
                    verb(number, "follows its overlord", "follow their overlord")
                );
            }
            None => return format!("{states} {} the side of {friend}.", verb(number, "takes", "take")),
            Some(Refusal::Divided) => {
                verb(number, "has divided loyalties, and stays out", "have divided loyalties, and stay out")
            }
            Some(Refusal::TooFar) => verb(number, "is too far away to help", "are too far away to help"),
            Some(Refusal::Busy) => verb(number, "has a war of its own", "have wars of their own"),
        };
        format!("{states}, bound to {friend}, {cause}.")
    }

    fn forces_of(self, side: Side) -> String {
        let (war, state) = (self.0.war, self.0.state);
        let heads = state.all_armies().filter(|army| army.side == side).map(|army| army.troops.heads()).sum();
        let ships: u64 = state.fleets_of(side).map(|fleet| fleet.troops.ships()).sum();
        let fleet = if ships > 0 { format!(" and {}", counted(ships, "ship")) } else { String::new() };
        let army = if heads == 0 { "no army".to_owned() } else { men(heads) };
        format!(
            "{} {} {army}{fleet}",
            war.side_name(side),
            verb(war.coalitions.states[side].len(), "has", "have")
        )
    }

    pub fn year_in_review(self) -> Event {
        let (war, state) = (self.0.war, self.0.state);
        let years = ((state.today - war.start + DAYS_IN_YEAR / 2) / DAYS_IN_YEAR).max(1);
        let losses = |side: Side| {
            let (own, has) = (&state.sides[side], verb(war.coalitions.states[side].len(), "has", "have"));
            let cause = if own.lost_to_attrition * 2 > own.dead() {
                ", mostly to sickness, hunger and desertion"
            } else {
                ""
            };
            format!("{} {has} lost {}{cause}", war.side_name(side), men(own.dead()))
        };
        let (attackers, defenders) = (losses(Side::Attackers), losses(Side::Defenders));
        let text = format!("The war enters its {} year. {attackers}. {defenders}.", ordinal(years + 1));
        self.event(EventKind::Review, text)
    }

    fn cause_of_peace(self, &Treaty { ending, winner, .. }: &Treaty) -> String {
        let [attacker, defender] = Side::ALL.map(|side| self.state(self.0.war.coalitions.leader(side)));
        match ending {
            Ending::GoalReached if self.0.war.goal.ambition == Ambition::Conquest => {
                format!("{defender} has nothing left to fight for.")
            }
            Ending::GoalReached => {
                format!("{attacker} holds all that it fought for, and {defender} comes to terms.")
            }
            Ending::DefendersWeary if self.0.has_lost_capital(Side::Defenders) => {
                format!("With its capital lost, {defender} sues for peace.")
            }
            Ending::DefendersWeary => format!("{defender} can bear the war no longer, and sues for peace."),
            Ending::AttackersWeary if winner == Winner::Attackers => {
                format!("{attacker} can bear the war no longer, and settles for what it holds.")
            }
            Ending::AttackersWeary => format!("{attacker} can bear the war no longer, and sues for peace."),
            Ending::BothWeary => "Both sides are worn out, and make peace.".to_owned(),
            Ending::Stalemate => "Neither side dares to attack, and the war is allowed to end.".to_owned(),
            Ending::Time => "The war has run its course, and peace is made.".to_owned(),
            Ending::Ordered | Ending::WhitePeace => "Peace is made.".to_owned(),
        }
    }

    pub fn peace(self, treaty: &Treaty) -> Event {
        let (now, war) = (self.0, self.0.war);
        let is_returned = |&burg: &usize| {
            now.is_occupied(burg) && !treaty.transfers.iter().any(|&(cell, _)| cell == now.cell_of(burg))
        };
        let returned = match (war.theatre.burgs.iter().any(is_returned), treaty.transfers.is_empty()) {
            (false, _) => "",
            (true, true) => " All that is occupied is given back.",
            (true, false) => " All else that is occupied is given back.",
        };
        self.event(
            EventKind::Peace,
            format!("{} {}{returned}", self.cause_of_peace(treaty), war.terms(treaty, false)),
        )
    }

    /// The whole war in a paragraph.
    pub fn summary(self) -> String {
        let (war, state, world) = (self.0.war, self.0.state, &self.0.war.atlas().world);
        let [attackers, defenders] = Side::ALL.map(|side| war.side_name(side));
        let (season, year) = (war.start.season(war.is_southern), war.start.year_in(world));
        let opening = format!(
            "In the {season} of {year}, {attackers} went to war with {defenders} for {}.",
            war.goal_in_words()
        );
        let actions = format!(
            "{} and {}",
            counted(state.battles.into(), "battle"),
            counted(state.sieges_laid.into(), "siege")
        );
        let (length, [lost, enemy_lost]) =
            (duration(state.today - war.start), Side::ALL.map(|side| state.sides[side].dead()));
        let losses = format!(
            "{attackers} lost {}, and {defenders} {}.",
            men(lost),
            if enemy_lost == 0 { "none".to_owned() } else { round_number(enemy_lost) }
        );
        let Some(treaty) = &state.treaty else {
            return format!("{opening} After {length}, with {actions}, it still goes on.").replace(",.", ".");
        };
        let result = match treaty.winner {
            Winner::Neither => "Neither side won.".to_owned(),
            Winner::Defenders if treaty.transfers.is_empty() => {
                format!("{} gave up.", self.state(war.coalitions.leader(Side::Attackers)))
            }
            Winner::Defenders => format!("{} won.", self.state(war.coalitions.leader(Side::Defenders))),
            Winner::Attackers => format!("{} won.", self.state(war.coalitions.leader(Side::Attackers))),
        };
        format!(
            "{opening} The war lasted {length}, with {actions}. {losses} {result} {}",
            war.terms(treaty, true)
        )
        .replace(",.", ".")
    }
}
