//! What each day brings: morale, support points, recovery, and scenarios that appear or lapse.

use jiff::civil::Weekday;

use super::dates::{after, months_after};
use super::numbers::{Negotiation, Per};
use super::sectors::{self, one_of, other_hex};
use super::state::{CampaignScenario, CampaignState, Force, Hex, Owner, Totals};
use super::{CampaignSetup, Play, event};
use crate::dice::{D6, D100, Dice};
use crate::game::{Level, Log, Sum, Tone};
use crate::games::reinforcement::{Administration, Morale, Rights};
use crate::text::count;

pub fn begin(setup: &CampaignSetup, dice: &mut impl Dice, log: &mut impl Log) -> CampaignState {
    let fresh = |force: &super::setup::Force| Force {
        name: force.name.clone(),
        role: force.role,
        troops: force.troops.iter().map(|kind| kind.1 as f64).collect(),
        fatigue: 0,
        edge: force.edge,
        post: None,
    };
    let mut state = CampaignState {
        today: setup.contract.start,
        success: None,
        morale: Morale::Stalemate,
        enemy_returns: None,
        support_points: 0,
        victory_points: 0,
        month_wins: 0,
        month_losses: 0,
        lost_objectives: 0,
        totals: Totals::default(),
        booked: Vec::new(),
        scenarios: Vec::new(),
        forces: setup.forces.iter().map(fresh).collect(),
        sectors: sectors::lay_out(setup, dice),
    };
    let mut play = Play { setup, state: &mut state, dice, log };
    play.name_the_day();
    event(play.log, || "The contract begins".to_owned());
    play.negotiate(&setup.regime.opening);
    play.bring_scenarios();
    state
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    fn name_the_day(&mut self) {
        self.log.write(|| Level::Heading.line(self.state.today.strftime("%A %Y-%m-%d").to_string()));
    }

    pub fn next_day(&mut self) {
        let (setup, yesterday) = (self.setup, self.state.today);
        self.state.today = after(yesterday, 1);
        self.name_the_day();
        if self.state.morale == Morale::Routed && setup.contract_type().rout_ends_it {
            return self.conclude(true, "the enemy is routed");
        }
        let (today, is_monday) = (self.state.today, self.state.today.weekday() == Weekday::Monday);
        if yesterday >= setup.contract.end {
            // A scenario whose time has run out with the contract's is ignored all the same.
            self.drop_the_ignored();
            return self.judge();
        }
        if today.day() == 1 {
            self.roll_morale();
        }
        if if setup.regime.weekly { is_monday } else { today.day() == 1 } {
            self.negotiate(&setup.regime.later);
        }
        if today.day() == 1 {
            self.collect_from_facilities();
        }
        self.rest(is_monday);
        self.drop_the_ignored();
        self.bring_scenarios();
    }

    fn judge(&mut self) {
        let lacks_points =
            self.state.victory_points <= 0 && self.setup.contract.rights != Rights::Independent;
        match (self.state.unmet().next().is_some() || self.state.lost_objectives > 0, lacks_points) {
            (true, _) => self.conclude(false, "an objective is not met"),
            (_, true) => self.conclude(false, "the victory points are not above 0"),
            _ => self.conclude(true, "its objectives are met"),
        }
    }

    fn conclude(&mut self, success: bool, why: &str) {
        self.state.success = Some(success);
        self.state.scenarios.clear();
        self.state.booked.clear();
        self.state.forces.iter_mut().for_each(|force| force.post = None);
        let (word, tone) = if success { ("success", Tone::Good) } else { ("failure", Tone::Bad) };
        self.log.write(|| Level::Event.line(format!("The contract ends in {word}: {why}")).toned(tone, true));
    }

    pub(super) fn roll_morale(&mut self) {
        let (rule, contract, state) = (&self.setup.numbers.morale, &self.setup.contract, &mut *self.state);
        let (wins, losses) = (std::mem::take(&mut state.month_wins), std::mem::take(&mut state.month_losses));
        if let Some(returns) = state.enemy_returns {
            if returns <= state.today {
                (state.enemy_returns, state.morale) = (None, Morale::Stalemate);
                event(self.log, || "The enemy returns, at stalemate".to_owned());
            }
            return;
        }
        let record = match () {
            () if wins > 2 * losses => rule.record.triumphant,
            () if wins > losses => rule.record.winning,
            () if losses > 2 * wins => rule.record.losing,
            () => rule.record.even,
        };
        let roll = Sum([
            (self.dice.total(2, D6, format_args!("the enemy's morale")), ""),
            (contract.enemy_skill as i32 - contract.employer_skill as i32, "skill"),
            (record, "for the month's battles"),
            (contract.enemy, "for its nature"),
        ]);
        let shifted = |morale: Morale, steps: i32| {
            Morale::ALL[(morale as i32 + steps).clamp(0, Morale::COUNT as i32 - 1) as usize]
        };
        state.morale = shifted(
            state.morale,
            rule.steps.iter().filter(|&&least| roll.total() >= least).count() as i32 - 2,
        );
        event(self.log, || format!("The enemy's morale roll is {roll}: {}", state.morale));
        if state.morale != Morale::Routed {
            if self.dice.roll(D100, format_args!("fresh enemy troops")) <= rule.reinforced {
                state.morale = shifted(state.morale, 1);
                event(self.log, || format!("The enemy is reinforced: {}", state.morale));
            }
            return;
        }
        state.booked.clear();
        if !self.setup.contract_type().rout_ends_it {
            let months = (self.dice.roll(D6, format_args!("the enemy's absence")) + rule.absence).max(1);
            state.enemy_returns = Some(months_after(state.today, months));
            event(self.log, || format!("The enemy is gone for {}", count(months as u32, "month")));
        }
    }

    pub(super) fn negotiate(&mut self, rule: &Negotiation) {
        let goal = match rule.per {
            Per::Sector => self.state.support_points + rule.points * self.state.sectors.len() as i32,
            Per::Force => rule.points * self.setup.contract.required_forces,
        };
        for person in &self.setup.transport {
            let Administration::Target(target) = person.administration else { continue };
            for _ in 0..rule.rolls {
                if self.state.support_points >= goal {
                    return;
                }
                let roll = self.dice.total(2, D6, format_args!("negotiation by {}", person.name));
                self.earn((roll >= target).into());
                let result = if roll >= target { "a support point" } else { "nothing" };
                event(self.log, || {
                    format!("{} negotiates, rolling {roll} against {target}: {result}", person.name)
                });
            }
        }
    }

    fn earn(&mut self, points: i32) {
        self.state.support_points += points;
        self.state.totals.support_earned += points as u32;
    }

    fn collect_from_facilities(&mut self) {
        let allied = self
            .state
            .sectors
            .iter()
            .flat_map(|sector| &sector.facilities)
            .filter(|facility| facility.owner == Owner::Allied);
        let points = allied.map(|facility| self.setup.numbers.facilities[&facility.kind].support).sum();
        self.earn(points);
        if points > 0 {
            event(self.log, || format!("Allied facilities give {}", count(points as u32, "support point")));
        }
    }

    /// Those that spent the night at home recover, and those whose time in the field is up come back.
    fn rest(&mut self, is_monday: bool) {
        let rule = &self.setup.numbers.recovery;
        for (number, full) in self.setup.forces.iter().enumerate() {
            let (is_committed, today) = (self.state.commitment(number).is_some(), self.state.today);
            let force = &mut self.state.forces[number];
            if force.post.is_none() && !is_committed {
                for (troops, &(_, full)) in force.troops.iter_mut().zip(&full.troops) {
                    // Rounded, so that ten tenths make a whole.
                    *troops =
                        (((*troops + rule.troops_a_day * full as f64) * 1e3).round() / 1e3).min(full as f64);
                }
                force.fatigue = (force.fatigue - rule.fatigue_a_week * i32::from(is_monday)).max(0);
            }
            if force.post.take_if(|post| post.until <= today).is_some() {
                event(self.log, || format!("{} comes home", force.name));
            }
        }
    }

    fn drop_the_ignored(&mut self) {
        let today = self.state.today;
        while let Some(number) =
            self.state.scenarios.iter().position(|one| one.primary.is_none() && one.deploy_by < today)
        {
            let scenario = self.state.scenarios.remove(number);
            self.state.totals.ignored += 1;
            self.state.victory_points -= i32::from(scenario.required);
            let cost = if scenario.required { ", which costs a victory point" } else { "" };
            self.log.write(|| {
                Level::Event
                    .line(format!("Scenario {} has been ignored{cost}", scenario.id))
                    .toned(Tone::Bad, true)
            });
            self.hand_over(&scenario);
        }
    }

    /// Gives the enemy any allied facility in a scenario's hex.
    pub(super) fn hand_over(&mut self, scenario: &CampaignScenario) {
        let mut facilities = self.state.sectors[scenario.sector].facilities.iter_mut();
        if let Some(facility) =
            facilities.find(|facility| facility.hex == scenario.hex && facility.owner == Owner::Allied)
        {
            facility.owner = Owner::Enemy;
            self.log.write(|| {
                Level::Event
                    .line(format!("The enemy takes the {}", facility.kind.replace('_', " ")))
                    .toned(Tone::Bad, true)
            });
        }
    }

    fn bring_scenarios(&mut self) {
        let today = self.state.today;
        if today.weekday() == Weekday::Monday {
            self.book_the_week();
        }
        while let Some(booking) = self.state.booked.iter().position(|&day| day <= today) {
            self.state.booked.remove(booking);
            let number = one_of(self.dice, self.state.sectors.len(), format_args!("a scenario's sector"));
            match self.hex_for_a_scenario(number, true) {
                Some(hex) => drop(self.open_scenario(number, hex, false)),
                None => event(self.log, || {
                    format!("A scenario is dropped: {} has no room", self.state.sectors[number].name)
                }),
            }
        }
    }

    fn book_the_week(&mut self) {
        let (numbers, state) = (&self.setup.numbers, &mut *self.state);
        let rule = &numbers.weekly[state.morale as usize];
        for sector in &state.sectors {
            for _ in 0..(f64::from(sector.required_forces) * rule.rolls + 0.5) as u32 {
                if self.dice.roll(D100, format_args!("a scenario in {}", sector.name))
                    <= sector.chance(self.setup) + rule.chance
                {
                    let days =
                        one_of(self.dice, numbers.sectors.latest_day as usize + 1, format_args!("its day"));
                    state.booked.push(after(state.today, days as i32));
                }
            }
        }
    }

    /// A free hex, or if `may_be_allied` one with an allied facility and no scenario.
    pub(super) fn hex_for_a_scenario(&mut self, number: usize, may_be_allied: bool) -> Option<Hex> {
        let sector = &self.state.sectors[number];
        let facilities =
            sector.facilities.iter().filter(|facility| facility.owner == Owner::Enemy || !may_be_allied);
        let scenarios = self.state.scenarios.iter().filter(|scenario| scenario.sector == number);
        other_hex(
            self.dice,
            sector,
            facilities.map(|facility| facility.hex).chain(scenarios.map(|scenario| scenario.hex)),
        )
    }

    /// Gives the scenario's place in the list.
    pub(super) fn open_scenario(&mut self, sector: usize, hex: Hex, is_interception: bool) -> usize {
        let (numbers, state) = (&self.setup.numbers, &mut *self.state);
        let days = state.sectors[sector].deployment_days;
        let mut up_to = |most: i32, what: &str| {
            if is_interception {
                0
            } else {
                one_of(self.dice, most.max(0) as usize + 1, format_args!("{what}")) as i32
            }
        };
        // A battle after the contract's last day would never be fought.
        let last = self.setup.contract.end;
        let deploy_by =
            after(state.today, up_to(numbers.sectors.latest_day - days, "its deployment date")).min(last);
        let battle = after(deploy_by, up_to(days - 1, "its battle date")).min(last);
        let required = match numbers.required[self.setup.contract.rights as usize] {
            certain @ (0 | 100) => certain == 100,
            chance => self.dice.roll(D100, format_args!("whether it is required")) <= chance,
        };
        state.totals.scenarios += 1;
        let id = state.totals.scenarios;
        event(self.log, || {
            let stake = if required { "; a victory point is at stake" } else { "" };
            format!(
                "Scenario {id} at {}: deploy by {deploy_by}, battle on {battle}{stake}",
                state.place(sector, hex)
            )
        });
        state.scenarios.push(CampaignScenario {
            id,
            sector,
            hex,
            is_interception,
            required,
            deploy_by,
            battle,
            primary: None,
            reinforcements: Vec::new(),
            failed: Vec::new(),
            complications: 0,
        });
        state.scenarios.len() - 1
    }
}
