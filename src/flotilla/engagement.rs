//! Some boats against a target, before its results are known. Each way of settling it gives the order that enters it.

use itertools::Itertools;
use jiff::civil::Date;
use serde_json::json;

use super::attacks::PromotionRule;
use super::conditions::of_a_boat;
use super::keys::read_date;
use super::orders::Order;
use super::sharing::{EarlierDamage, share};
use super::state::{Attack, BoatResult, BoatState, Expectation, FlotillaState, Method, SunkShip};
use super::typed_result::TypedResult;
use crate::dice::Seed;
use crate::game::{Account, Line, fight_with_log};
use crate::games::convoy::{self, BEST_SKIPPER, CombatRecord, Sinking, Target};
use crate::input::{Error, Node, Result};
use crate::keys::read_rules;
use crate::odds::{NoProgress, SampleSize, Sampler};
use crate::scenario::{Draft, KeyPath, Loader, Scenario, Setting};
use crate::text::fold;

/// Enough for an attack's expected tons to be good to about 1% of their spread, which averages out over a war.
const TRIALS_FOR_ODDS: u64 = 10_000;

/// The fight is trial 1 of its seed, and the sharing has other dice.
const SHARING_TRIAL: u64 = 0;

pub struct Engagement {
    pub scenario: Scenario,
    pub(super) draft: Draft,
    pub seed: u64,
    date: Date,
    target: Target,
    names: Vec<String>,
    /// Each boat's, before anything has happened.
    pub(super) results: Vec<BoatResult>,
    promotion: PromotionRule,
}

impl Engagement {
    /// The `settings` are for this attack only, but for a `date`, which the flotilla then keeps.
    pub fn new(
        state: &FlotillaState,
        boats: &[usize],
        settings: &[Setting],
        seed: u64,
        loader: &dyn Loader,
    ) -> Result<Self> {
        state.check_pack(boats)?;
        let keys_of = |&index: &usize| {
            let boat = &state.boats[index];
            let (kind, value) =
                if boat.rating.is_some() { ("rating", &boat.rating) } else { ("class", &boat.class) };
            json!({"name": boat.name, kind: value, "skipper": boat.skipper, "green": boat.is_green(), "damaged": boat.state == BoatState::Damaged})
        };
        let mut keys = state.conditions.keys();
        keys["game"] = convoy::KIND.name.into();
        keys["boats"] = boats.iter().map(keys_of).collect();
        let mut draft = Draft::new(Node::from_json("the attack", "", &keys));
        let mut date = state.today;
        for setting in settings {
            let path = KeyPath::new(&setting.key, &convoy::KIND);
            match path.steps().iter().map(|step| fold(step)).collect_vec().as_slice() {
                [key] if key == "date" => date = read_date(&setting.value)?,
                [key] if key == "game" => {
                    return Err(setting.value.refusal().hint("a flotilla plays only the convoy game"));
                }
                [list, .., key] if list == "boats" && key == "spotted" => draft.set(setting, loader)?,
                [list, ..] if list == "boats" => return Err(of_a_boat(setting)),
                _ => draft.set(setting, loader)?,
            }
        }
        Self::of_draft(state, boats, draft, date, seed, loader)
    }

    /// `draft` is a convoy scenario that has these boats, in this order.
    pub fn of_draft(
        state: &FlotillaState,
        boats: &[usize],
        draft: Draft,
        date: Date,
        seed: u64,
        loader: &dyn Loader,
    ) -> Result<Self> {
        // The player has written no list of boats, so an error must not point into one.
        let unplaced = |error: Error| {
            if error.argument().is_some_and(|path| path.starts_with("boats")) {
                error.without_place()
            } else {
                error
            }
        };
        let scenario = draft.build(loader).map_err(unplaced)?;
        let going_in = |&index: &usize| {
            let boat = &state.boats[index];
            BoatResult::uneventful(index, boat.skipper, boat.state == BoatState::Damaged)
        };
        Ok(Self {
            target: Target::read(draft.fields()?.need("target")?)?,
            names: boats.iter().map(|&boat| state.boats[boat].name.clone()).collect(),
            results: boats.iter().map(going_in).collect(),
            promotion: PromotionRule::of(read_rules(&draft.numbers(loader)?)?),
            scenario,
            draft,
            date,
            seed,
        })
    }

    /// Fights it in full, with its own seed's dice.
    pub fn resolve(self) -> Result<Order> {
        let (position, log) = fight_with_log(&self.scenario.game, &mut Seed::new(self.seed).trial(1))?;
        self.fought(Method::Resolved, &position.outcome(), position.account(), log)
    }

    /// From the end of a fight of its scenario, and that fight's whole log.
    pub fn fought(
        mut self,
        method: Method,
        outcome: &[i64],
        account: Option<Account>,
        log: Vec<Line>,
    ) -> Result<Order> {
        let record = account
            .as_ref()
            .and_then(Account::details::<CombatRecord>)
            .expect("a convoy attack has a record");
        for (result, boat) in self.results.iter_mut().zip(&record.boats) {
            (result.tons, result.ships_sunk, result.fate, result.spotted) =
                (boat.tons, boat.ships_sunk, boat.fate, boat.spotted);
            result.promoted = boat.promoted && result.skipper < BEST_SKIPPER;
        }
        for Sinking { boat, kind, tons } in log.iter().filter_map(Line::fact) {
            self.results[*boat].ships.push(SunkShip { kind: Some(kind.clone()), tons: (*tons).into() });
        }
        let ships_damaged =
            convoy::METRICS.iter().zip(outcome).find(|(metric, _)| metric.name == "ships_damaged");
        self.into_order(method, false, ships_damaged.map_or(0, |(_, &ships)| ships as u16), log)
    }

    /// From a result for each boat, in their order.
    pub fn recorded(mut self, typed: &[TypedResult], log: Vec<Line>) -> Result<Order> {
        for ((result, typed), name) in self.results.iter_mut().zip(typed).zip(&self.names) {
            result.apply(typed, name, &self.promotion)?;
        }
        let ships_damaged = typed.iter().filter_map(|one| one.ships_damaged).sum();
        self.into_order(Method::Recorded, false, ships_damaged, log)
    }

    /// From the totals of all its boats.
    pub fn recorded_as_totals(self, totals: &TypedResult, log: Vec<Line>) -> Result<Order> {
        let may_be_promoted = self.results.iter().filter(|result| self.promotion.is_open_to(result.skipper));
        if usize::from(totals.promoted.unwrap_or(0)) > may_be_promoted.count() {
            return Err(Error::new("not that many of these skippers can be promoted")
                .hint("give fewer promotions, or leave them to the rule"));
        }
        self.shared(Method::Recorded, totals, EarlierDamage::NotCounted, log)
    }

    pub(super) fn shared(
        mut self,
        method: Method,
        totals: &TypedResult,
        earlier: EarlierDamage,
        log: Vec<Line>,
    ) -> Result<Order> {
        share(
            totals,
            earlier,
            &mut self.results,
            &self.promotion,
            &mut Seed::new(self.seed).trial(SHARING_TRIAL),
        )?;
        let has_anything_to_share =
            totals.harms().into_iter().chain([totals.tons]).flatten().any(|figure| figure > 0);
        let is_shared = self.results.len() > 1 && has_anything_to_share;
        self.into_order(method, is_shared, totals.ships_damaged.unwrap_or(0), log)
    }

    fn into_order(
        self,
        method: Method,
        is_shared: bool,
        ships_damaged: u16,
        log: Vec<Line>,
    ) -> Result<Order> {
        let odds = Sampler::new(self.seed, &NoProgress)
            .odds(&*self.scenario.game, SampleSize::Trials(TRIALS_FOR_ODDS))?;
        let of = |name: &str| {
            &odds.metrics.iter().find(|(metric, _)| metric.name == name).expect("a convoy has this metric").1
        };
        // Short decimals are read back from a save exactly.
        let rounded = |figure: f64| (figure * 1e4).round() / 1e4;
        let expected = Expectation {
            tons: rounded(of("tons").mean().value),
            tons_deviation: rounded(of("tons").sd().value),
            boats_sunk: rounded(of("boats_sunk").mean().value),
        };
        let Self { date, target, results, .. } = self;
        let attack = Attack {
            date,
            target,
            summary: self.scenario.summary(),
            method,
            is_shared,
            ships_damaged,
            expected,
            results,
        };
        Ok(Order::Attack { attack: Box::new(attack), log })
    }
}
