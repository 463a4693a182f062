//! The best army for the money, and what each kind of unit should cost.

use std::fmt;

use super::render::render;
use super::{Estimate, Scenario, named, sampler};
use crate::analysis::{self, BalanceRequest, BoughtArmy, FairCost, PurchaseRequest};
use crate::game::AdviceTerms;
use crate::input::{Error, Node};
use crate::odds;

/// What is to be bought. What is left out is as for `sandtable buy`.
#[derive(Clone, Debug, Default)]
pub struct BuyOptions<'a> {
    army: Option<&'a str>,
    points: Option<f64>,
    chance: Option<f64>,
    aim: Option<&'a str>,
    costs: Vec<(&'a str, f64)>,
    tries_all: bool,
    trials: Option<u64>,
}

impl<'a> BuyOptions<'a> {
    /// The best army for so many points.
    pub fn points(points: f64) -> Self {
        Self { points: Some(points), ..Self::default() }
    }

    /// The cheapest army that reaches this chance, from 0 to 1.
    pub fn chance(chance: f64) -> Self {
        Self { chance: Some(chance), ..Self::default() }
    }

    /// The key of the army to replace, if it is not the attackers.
    pub fn army(self, key: &'a str) -> Self {
        Self { army: Some(key), ..self }
    }

    /// What the army is for, as with `taken=yes` or `most profit`, if it is not to win.
    pub fn aim(self, aim: &'a str) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// What a kind costs. With any such cost, only the kinds that have one are bought.
    pub fn cost(mut self, kind: &'a str, cost: f64) -> Self {
        self.costs.push((kind, cost));
        self
    }

    /// Tries every army, however long that takes.
    pub fn trying_all(self) -> Self {
        Self { tries_all: true, ..self }
    }

    /// The trials for each figure that cannot be worked out exactly.
    pub fn trials(self, trials: u64) -> Self {
        Self { trials: Some(trials), ..self }
    }
}

/// What is to be compared. The default is that of `sandtable balance`.
#[derive(Clone, Debug, Default)]
pub struct BalanceOptions<'a> {
    armies: Option<[&'a str; 2]>,
    points: Option<f64>,
    aim: Option<&'a str>,
    costs: Vec<(&'a str, f64)>,
    kinds: &'a [&'a str],
}

impl<'a> BalanceOptions<'a> {
    /// The keys of the two armies, if they are not the game's sides.
    pub fn armies(self, attacking: &'a str, defending: &'a str) -> Self {
        Self { armies: Some([attacking, defending]), ..self }
    }

    /// What each side spends.
    pub fn points(self, points: f64) -> Self {
        Self { points: Some(points), ..self }
    }

    /// The condition that counts as a success for the attackers, if it is not to win.
    pub fn aim(self, aim: &'a str) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// What a kind costs, in place of the game's cost for it.
    pub fn cost(mut self, kind: &'a str, cost: f64) -> Self {
        self.costs.push((kind, cost));
        self
    }

    /// Compares only these kinds.
    pub fn kinds(self, kinds: &'a [&'a str]) -> Self {
        Self { kinds, ..self }
    }
}

fn costs(costs: &[(&str, f64)]) -> Vec<Node> {
    costs.iter().map(|(kind, cost)| named("cost", &format!("{kind}={cost}"))).collect()
}

fn points(points: Option<f64>) -> Option<Node> {
    points.map(|points| named("points", &points.to_string()))
}

impl Scenario {
    /// The best army for a budget, or the cheapest that reaches a chance. The seed matters only where figures are sampled.
    ///
    /// ```
    /// use sandtable::{BuyOptions, Scenario};
    ///
    /// let battle = Scenario::bundled("axis-and-allies-1942")?.with("defenders", "2 infantry")?;
    /// let purchase = battle.buy(&BuyOptions::points(10.0), 1)?;
    /// assert_eq!(purchase.best().units().collect::<Vec<_>>(), [("infantry", 2), ("artillery", 1)]);
    /// assert!(purchase.is_exhaustive());
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has no army of several kinds or no costs, an option is not valid, or the points buy no army.
    pub fn buy(&self, options: &BuyOptions, seed: u64) -> Result<Purchase, Error> {
        let request = PurchaseRequest {
            army: options.army.map(|key| named("army", key)),
            points: points(options.points),
            chance: options.chance.map(|chance| named("chance", &format!("{}%", 100.0 * chance))),
            aim: options.aim.map(|aim| named("aim", aim)),
            costs: costs(&options.costs),
            tries_all: options.tries_all,
            trials: options.trials.unwrap_or(AdviceTerms::USUAL_TRIALS),
        };
        analysis::Purchase::find(self.keys()?, self.loader(), &request, sampler(seed)).map(Purchase)
    }

    /// Fights every kind of unit against every other at equal points. The seed matters only where figures are sampled.
    ///
    /// ```
    /// use sandtable::{BalanceOptions, Scenario};
    ///
    /// let options = BalanceOptions::default().kinds(&["infantry", "tank"]).points(12.0);
    /// let balance = Scenario::bundled("axis-and-allies-1942")?.balance(&options, 1)?;
    /// assert!(balance.fair_cost("infantry") > Some(3.0));
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has no two armies of several kinds or no costs, or an option is not valid.
    pub fn balance(&self, options: &BalanceOptions, seed: u64) -> Result<Balance, Error> {
        let request = BalanceRequest {
            armies: options.armies.map_or([None, None], |keys| keys.map(|key| Some(named("army", key)))),
            points: points(options.points),
            aim: options.aim.map(|aim| named("aim", aim)),
            costs: costs(&options.costs),
            kinds: options.kinds.iter().map(|kind| named("kinds", kind)).collect(),
        };
        analysis::Balance::find(self.keys()?, self.loader(), &request, sampler(seed)).map(Balance)
    }
}

/// The best army that a search has found, and its runners-up.
pub struct Purchase(analysis::Purchase);

/// One army of a [`Purchase`].
#[derive(Clone, Copy, Debug)]
pub struct Army<'a>(&'a BoughtArmy);

impl Purchase {
    /// The best army, or the nearest if none [is enough](Self::is_enough).
    pub fn best(&self) -> Army<'_> {
        Army(&self.0.armies[0])
    }

    /// The next best, in order.
    pub fn runners_up(&self) -> impl Iterator<Item = Army<'_>> {
        self.0.armies[1..].iter().map(Army)
    }

    /// False if a chance was asked for, and no army that was tried reaches it.
    pub fn is_enough(&self) -> bool {
        self.0.is_enough
    }

    /// Whether every army that could be the answer was tried.
    pub fn is_exhaustive(&self) -> bool {
        self.0.is_exhaustive
    }

    /// The report that `sandtable buy` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        render(&self.0, format)
    }
}

impl<'a> Army<'a> {
    /// Each kind that it has, with its count.
    pub fn units(self) -> impl Iterator<Item = (&'a str, u64)> {
        self.0.units.iter().map(|(kind, count)| (kind.as_str(), *count))
    }

    /// In points.
    pub fn cost(self) -> f64 {
        self.0.cost.value()
    }

    /// The chance or the mean that the aim names.
    pub fn figure(self) -> Estimate {
        Estimate::new(odds::Estimate::new(self.0.figure.value, self.0.figure.margin))
    }
}

/// Every kind of unit against every other, and the costs that would make that fair.
pub struct Balance(analysis::Balance);

impl Balance {
    /// The kinds that were compared.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.kinds.iter().map(|kind| kind.name.as_str())
    }

    fn position(&self, kind: &str) -> Option<usize> {
        self.kinds().position(|own| own == kind)
    }

    /// The chance of success when the one kind attacks the other, if they can meet.
    pub fn chance(&self, attackers: &str, defenders: &str) -> Option<f64> {
        self.0.chances[self.position(attackers)?][self.position(defenders)?]
    }

    /// The cost at which a kind does as well as the others, if one was found.
    pub fn fair_cost(&self, kind: &str) -> Option<f64> {
        if let FairCost::At(cost) = self.0.kinds[self.position(kind)?].fair_cost {
            Some(cost).filter(|_| self.0.is_settled)
        } else {
            None
        }
    }

    /// The report that `sandtable balance` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        render(&self.0, format)
    }
}

impl fmt::Debug for Purchase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Purchase").field(&self.best()).finish()
    }
}

impl fmt::Debug for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Balance").field(&self.kinds().collect::<Vec<_>>()).finish()
    }
}
