//! Enters into a flotilla the list of attacks that earlier releases of the app kept as "the evening".
//!
//! That list had no roster, and the same boat might fight on after it was lost. So each boat is made from its
//! set-up, and one that has changed its class or come back from the dead gets a numbered name.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::replay::{Replay, replay};
use super::stored_fight::StoredFight;
use super::{CallContext, setups};
use crate::flotilla::{BoatState, Engagement, Flotilla, Method, Order, Score, TypedResult};
use crate::game::{Level, Line};
use crate::games::convoy::{self, BoatFate, BoatKeys, CombatRecord, NumberKeys};
use crate::input::{Node, Result};
use crate::keys::{Keys, read_rules};
use crate::scenario::{Draft, HOUSE_RULES};
use crate::text::{count, fold_compact, shorten};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EveningAttack {
    /// A `StoredFight`, with whatever else was stored in it.
    fight: Value,
    summary: String,
    verdict: String,
    tons: u16,
    ships: u16,
    /// Null or empty if only the totals were stored.
    boats: Option<Vec<EveningBoat>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EveningBoat {
    tons: u16,
    ships_sunk: u16,
    fate: BoatFate,
    spotted: bool,
    promoted: bool,
}

/// A flotilla with no boats, under the conditions of the last attack.
pub fn start(attacks: &[EveningAttack], seed: u64) -> Result<Flotilla> {
    let starter = Node::from_json("", "", &json!({"title": "The evening"}));
    let last_setup = attacks.last().map(|last| setups::draft(&last.fight["setup"]));
    let mut with_conditions = starter.clone();
    for key in ["target", "war_period", "torpedo", "rules", HOUSE_RULES] {
        if let Some(value) = last_setup.as_ref().and_then(|setup| setup.node().entry(key)) {
            with_conditions.set(&[key.to_owned()], value, &[])?;
        }
    }
    Ok(Flotilla::start(&with_conditions, seed).or_else(|_| Flotilla::start(&starter, seed))?.0)
}

/// An attack that the journal has already is passed over, so that doing this twice does no harm. Returns the news.
pub fn import(
    flotilla: &mut Flotilla,
    attacks: &[EveningAttack],
    context: &CallContext,
) -> Result<Vec<Line>> {
    let entered: HashSet<String> = flotilla
        .entries()
        .iter()
        .filter_map(|entry| entry.log.iter().find(|line| line.contains(STORED_AS)))
        .cloned()
        .collect();
    let new =
        attacks.iter().filter(|attack| !entered.contains(&attack.stored_line().indented())).collect_vec();
    let mut importer = Importer { own_boats: Vec::new(), flotilla, context };
    for attack in &new {
        let stored = serde_json::from_value::<StoredFight>(attack.fight.clone()).ok();
        importer.enter(attack, stored).or_else(|_| importer.enter(attack, None))?;
    }
    Ok(vec![Level::Event.line(format!(
        "The war diary has taken in {} from the evening's list",
        count(new.len() as u64, "attack")
    ))])
}

const STORED_AS: &str = "It was stored as ";

impl EveningAttack {
    fn stored_line(&self) -> Line {
        Level::Detail.line(format!("{STORED_AS}{}", self.fight))
    }

    fn totals(&self) -> TypedResult {
        let seen =
            |metric: &str| self.fight["seen"][metric].as_u64().and_then(|figure| u16::try_from(figure).ok());
        TypedResult::of_metrics(self.tons, self.ships, seen)
    }

    /// Whether a replay came out as this did when it was first fought.
    fn is_the_same(&self, stored: &StoredFight, Replay { position, open, .. }: &Replay) -> bool {
        let Some(account) = position.account().filter(|_| open.is_none() && position.is_over()) else {
            return false;
        };
        let boats = account.details::<CombatRecord>().map_or(&[][..], |record| &record.boats);
        let has_same_boats = self
            .boats
            .iter()
            .flatten()
            .zip(boats)
            .all(|(old, new)| (old.tons, old.fate) == (new.tons, new.fate));
        let totals = boats.iter().fold((0, 0), |sum, boat| (sum.0 + boat.tons, sum.1 + boat.ships_sunk));
        has_same_boats
            && totals == (self.tons, self.ships)
            && !stored.outcome_has_changed(&*convoy::METRICS, &position.outcome())
    }
}

impl EveningBoat {
    fn result(&self) -> TypedResult {
        let flag = |applies: bool| Some(u16::from(applies));
        TypedResult {
            tons: Some(self.tons),
            ships_sunk: Some(self.ships_sunk),
            spotted: flag(self.spotted),
            damaged: flag(self.fate == BoatFate::Damaged),
            returning: flag(self.fate == BoatFate::Returning),
            sunk: flag(self.fate == BoatFate::Sunk),
            promoted: flag(self.promoted),
            ..TypedResult::default()
        }
    }
}

struct Importer<'a> {
    flotilla: &'a mut Flotilla,
    /// The boats that have been made for these attacks: each one's name, class and rating in its set-up, and its index.
    own_boats: Vec<(Value, usize)>,
    context: &'a CallContext<'a>,
}

impl Importer<'_> {
    /// Without a set-up that this release takes, it is one boat under the flotilla's conditions, with the same totals.
    fn enter(&mut self, attack: &EveningAttack, stored: Option<StoredFight>) -> Result<()> {
        let stored = stored.filter(|stored| {
            setups::scenario(&stored.setup, self.context).is_ok_and(|it| it.kind.name == convoy::KIND.name)
        });
        let mut stand_in = self.flotilla.state().conditions.keys();
        (stand_in["game"], stand_in["boats"]) = (convoy::KIND.name.into(), json!([{"class": "VIIC"}]));
        let draft = setups::draft(stored.as_ref().map_or(&stand_in, |stored| &stored.setup));
        let boats = self.add_boats(&draft)?;

        let state = self.flotilla.state();
        let engagement =
            Engagement::of_draft(state, &boats, draft, state.today, self.flotilla.next_seed(), self.context)?;
        let replayed = stored.as_ref().and_then(|stored| {
            replay(stored, &engagement.scenario.game, self.context.host.cache())
                .ok()
                .filter(|replayed| attack.is_the_same(stored, replayed))
        });
        let mut log = vec![
            Level::Heading.line("From the evening's list"),
            Level::Event.line(format!("{} {}", attack.summary, attack.verdict)),
            attack.stored_line(),
        ];
        let order = match (replayed, &attack.boats) {
            (Some(Replay { position, log: fought, .. }), _) => {
                log.extend(fought);
                engagement.fought(Method::Resolved, &position.outcome(), position.account(), log)?
            }
            (None, Some(own)) if stored.is_some() && own.len() == boats.len() => {
                engagement.recorded(&own.iter().map(EveningBoat::result).collect_vec(), log)?
            }
            (None, _) if stored.is_some() => engagement.recorded_as_totals(&attack.totals(), log)?,
            (None, _) => engagement
                .recorded_as_totals(&TypedResult::of_metrics(attack.tons, attack.ships, |_| None), log)?,
        };
        self.flotilla.order(&order).map(drop)
    }

    /// Gives the roster each boat of a valid set-up, as it went into that attack. Returns their indices.
    fn add_boats(&mut self, setup: &Draft) -> Result<Vec<usize>> {
        let NumberKeys { classes, .. } = read_rules(&setup.numbers(self.context)?)?;
        let mut pack = Vec::new();
        for group in setup.fields()?.need("boats")?.items() {
            let keys = BoatKeys::read(group)?;
            let (rating, class) =
                classes.boat(keys.rating.as_ref().or(keys.class.as_ref()).unwrap_or(group))?;
            let standing = json!({
                "skipper": keys.skipper,
                "crew": if keys.green { "green" } else { "regular" },
                "state": if keys.damaged { BoatState::Damaged } else { BoatState::Ready },
            });
            for _ in 0..keys.count {
                let name = keys.name.clone().unwrap_or_else(|| format!("Boat {}", pack.len() + 1));
                let identity = json!({"name": name, "class": class, "rating": rating.to_string()});
                pack.push(self.boat(identity, &standing, &pack)?);
            }
        }
        Ok(pack)
    }

    /// The boat with this `identity` that is afloat and not yet in the `pack`, or else a new one.
    fn boat(&mut self, identity: Value, standing: &Value, pack: &[usize]) -> Result<usize> {
        let boats = &self.flotilla.state().boats;
        let node = |keys: &Value| Node::from_json("the boat", "", keys);
        let is_free = |boat: usize| boats[boat].state != BoatState::Sunk && !pack.contains(&boat);
        if let Some(&(_, boat)) =
            self.own_boats.iter().find(|(other, boat)| *other == identity && is_free(*boat))
        {
            if let Some(keys) = node(standing).changes_from(&node(&boats[boat].keys(Score::default()))) {
                self.flotilla.order(&Order::Change { boat, keys })?;
            }
            return Ok(boat);
        }
        let (index, name) = (boats.len(), identity["name"].as_str().unwrap_or_default());
        let taken: HashSet<String> = boats.iter().map(|boat| fold_compact(&boat.name)).collect();
        let mut names = std::iter::once(name.to_owned())
            .chain((2..).map(|number| format!("{} ({number})", shorten(name))));
        let name = names.find(|name| !taken.contains(&fold_compact(name)));
        let keys = node(&identity).overlaid(&node(standing)).overlaid(&node(&json!({"name": name})));
        // The attack's house rules may have rated its class otherwise than the flotilla's do.
        self.flotilla
            .order(&Order::Add(keys.clone()))
            .or_else(|_| self.flotilla.order(&Order::Add(keys.without(&["class"]))))?;
        self.own_boats.push((identity, index));
        Ok(index)
    }
}
