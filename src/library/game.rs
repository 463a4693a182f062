//! Games that are written in Rust, outside this crate.

use std::hash::Hash;

use itertools::Itertools;

use super::Table;
use crate::game::procedure::{GameInfo, Limits, ProcedureGame, Roller, RuleResult, RustRules};
use crate::game::{self, MetricRole};
use crate::input::Error;
use crate::text::capital;

/// A game's rules. Write them once, and [`Scenario::of`](crate::Scenario::of) gives the fight with its
/// log, sampled odds and exact odds.
///
/// All chance must come from the [`Table`]: for exact odds a round is run again for each way that it can go.
///
/// ```
/// use sandtable::{Game, Metric, Scenario, Table};
///
/// /// Two ships trade broadsides until one sinks. Each point of hull mans a gun.
/// struct Duel {
///     hulls: [u32; 2],
/// }
///
/// impl Game for Duel {
///     type State = [u32; 2];
///
///     fn title(&self) -> String {
///         "Frigate duel".to_owned()
///     }
///
///     fn metrics(&self) -> Vec<Metric> {
///         vec![Metric::words("afloat", &["ours", "theirs", "neither"]), Metric::number("hull_left")]
///     }
///
///     fn start(&self, _: &mut Table) -> [u32; 2] {
///         self.hulls
///     }
///
///     fn one_round(&self, hulls: &mut [u32; 2], table: &mut Table) {
///         let [ours, theirs] = hulls.map(|guns| table.hits(guns, 6, 5..=6, "a broadside"));
///         *hulls = [hulls[0].saturating_sub(theirs), hulls[1].saturating_sub(ours)];
///         table.say(|| format!("The hulls are now {} and {}", hulls[0], hulls[1]));
///     }
///
///     fn is_over(&self, hulls: &[u32; 2]) -> bool {
///         hulls.contains(&0)
///     }
///
///     fn outcome(&self, hulls: &[u32; 2]) -> Vec<i64> {
///         let afloat = hulls.iter().position(|&hull| hull > 0).unwrap_or(2);
///         vec![afloat as i64, hulls[0].into()]
///     }
/// }
///
/// let duel = Scenario::of(Duel { hulls: [1, 1] })?;
/// let odds = duel.solve()?.expect("there are few states");
/// assert!((odds.chance("afloat", "ours").unwrap() - 0.4).abs() < 1e-12);
/// assert_eq!(odds.chance_margin("afloat", "ours"), Some(0.0));
/// assert!((odds.mean_rounds().unwrap() - 1.8).abs() < 1e-12);
/// assert!(duel.resolve(1, 1)?.log().contains("The hulls are now"));
/// # Ok::<(), sandtable::Error>(())
/// ```
pub trait Game: Send + Sync + 'static {
    /// All that changes in a fight. Leave the count of rounds out, so that equal states can be merged.
    type State: Clone + Eq + Hash + Send + Sync;

    /// What the game is called.
    fn title(&self) -> String;

    /// What a fight ends in. There must be at least one.
    fn metrics(&self) -> Vec<Metric>;

    /// The fight before its first round.
    fn start(&self, table: &mut Table) -> Self::State;

    /// Fights one round.
    fn one_round(&self, state: &mut Self::State, table: &mut Table);

    /// Whether the fight has ended.
    fn is_over(&self, state: &Self::State) -> bool;

    /// A value for each metric, in order. A word is given by its place in the list, from 0.
    fn outcome(&self, state: &Self::State) -> Vec<i64>;
}

/// One figure of a fight's outcome.
#[derive(Clone, Debug)]
pub struct Metric(game::Metric);

impl Metric {
    /// A whole number.
    pub fn number(name: &str) -> Self {
        Self(game::Metric::number(name, name, &capital(name), MetricRole::Follower))
    }

    /// One of these words.
    pub fn words(name: &str, words: &[&str]) -> Self {
        Self(game::Metric::of_words(name, words))
    }
}

/// Adapts a [`Game`] to the engine's own trait for users' rules.
pub struct RustGame<G> {
    game: G,
    metrics: Vec<game::Metric>,
}

impl<G: Game> RustRules for RustGame<G> {
    type State = G::State;

    fn start(&self, roller: &mut dyn Roller) -> RuleResult<G::State> {
        Table::run(roller, |table| self.game.start(table))
    }

    fn one_round(&self, state: &G::State, roller: &mut dyn Roller) -> RuleResult<G::State> {
        let mut state = state.clone();
        Table::run(roller, |table| self.game.one_round(&mut state, table)).map(|()| state)
    }

    fn is_over(&self, state: &G::State) -> bool {
        self.game.is_over(state)
    }

    fn outcome(&self, state: &G::State) -> Result<Vec<i64>, Error> {
        let values = self.game.outcome(state);
        let fits =
            |(metric, &value): (&game::Metric, &i64)| metric.is_number() || metric.word(value).is_some();
        match values.len() == self.metrics.len() && self.metrics.iter().zip(&values).all(fits) {
            true => Ok(values),
            false => Err(Error::new(format!("the outcome {values:?} does not fit the game's metrics"))),
        }
    }
}

pub fn as_procedure<G: Game>(game: G) -> Result<ProcedureGame<RustGame<G>>, Error> {
    let metrics = game.metrics().into_iter().map(|metric| metric.0).collect_vec();
    if metrics.is_empty() {
        return Err(Error::new("a game needs at least one metric"));
    }
    if let Some(name) = metrics.iter().map(|metric| &metric.name).duplicates().next() {
        return Err(Error::new(format!("the game has two metrics called `{name}`")));
    }
    let info = GameInfo { title: game.title(), metrics: metrics.clone(), ..GameInfo::default() };
    Ok(ProcedureGame::new(RustGame { game, metrics }, info, Limits::default()))
}
