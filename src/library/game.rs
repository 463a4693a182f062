//! Games that are written in Rust, outside this crate.

use std::hash::Hash;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::dice::{Dice, Die, Seed, SeededDice};
use crate::game::procedure::{
    self, GameInfo, Halt, Kept, Limits, Pool, Procedure, ProcedureGame, RuleResult, Shots,
};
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

/// A fight's dice and its log. Faces count from 1, and each `reason` is for the log.
///
/// More than 10,000 dice or sides, a die of no sides or an empty cup makes the fight end in an error.
pub struct Table<'a> {
    table: &'a mut dyn procedure::Roller,
    halt: Option<Halt>,
    /// Lets the rules run on to the end of a round whose result will not be used.
    spare: SeededDice,
}

impl Table<'_> {
    fn throw<T>(&mut self, action: impl FnOnce(&mut dyn procedure::Roller) -> RuleResult<T>) -> Option<T> {
        self.halt.is_none().then(|| action(self.table).map_err(|halt| self.halt = Some(halt)).ok()).flatten()
    }

    fn any_face(&mut self, sides: u32) -> u32 {
        self.spare.roll(Die { sides: sides.clamp(1, 10_000), lowest: 1 }, format_args!("")) as u32
    }

    fn any_faces(&mut self, count: u32, sides: u32) -> Vec<u32> {
        (0..count.min(10_000)).map(|_| self.any_face(sides)).collect()
    }

    fn keep(&mut self, kept: Kept, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        let (Kept::Highest(most) | Kept::Lowest(most)) = kept;
        let faces = self.throw(|table| table.keep(Pool::new(count.into(), sides.into())?, kept, reason));
        faces.map_or_else(
            || self.any_faces(most.min(count), sides),
            |faces| faces.into_iter().map(|face| face as u32).collect(),
        )
    }

    /// The total of `count` dice.
    pub fn roll(&mut self, count: u32, sides: u32, reason: &str) -> u32 {
        let total = self.throw(|table| table.total(Pool::new(count.into(), sides.into())?, reason));
        total.map_or_else(|| self.any_faces(count, sides).iter().sum(), |total| total as u32)
    }

    /// The `kept` highest of `count` dice, from the highest down.
    pub fn highest(&mut self, kept: u32, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        self.keep(Kept::Highest(kept), count, sides, reason)
    }

    /// The `kept` lowest of `count` dice, from the lowest up.
    pub fn lowest(&mut self, kept: u32, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        self.keep(Kept::Lowest(kept), count, sides, reason)
    }

    /// How many of `count` dice show one of these `faces`.
    pub fn hits(&mut self, count: u32, sides: u32, faces: RangeInclusive<u32>, reason: &str) -> u32 {
        let wide = (*faces.start()).into()..=(*faces.end()).into();
        let hits = self.throw(|table| {
            table.hits(&[Shots { pool: Pool::new(count.into(), sides.into())?, faces: wide }], reason)
        });
        hits.map_or_else(
            || self.any_faces(count, sides).iter().filter(|face| faces.contains(face)).count() as u32,
            |hits| hits as u32,
        )
    }

    /// Draws from a cup that holds so many chits of each name, and gives the place of the name.
    pub fn draw(&mut self, cup: &[(&str, u32)], reason: &str) -> usize {
        let (counts, held) = (
            cup.iter().map(|kind| kind.1).collect_vec(),
            cup.iter().positions(|kind| kind.1 > 0).collect_vec(),
        );
        let drawn = self.throw(|table| match held.is_empty() {
            true => Err(Error::new("the cup is empty").into()),
            false => table.draw(&counts, &|kind| cup[kind].0.to_owned(), reason),
        });
        drawn.unwrap_or_else(|| held.get(self.any_face(held.len() as u32) as usize - 1).copied().unwrap_or(0))
    }

    /// Writes a line in the log. It is only worded if somebody is reading.
    pub fn say(&mut self, line: impl FnOnce() -> String) {
        if self.table.is_read() {
            self.table.say(line());
        }
    }
}

pub struct Outside<G>(G, Vec<game::Metric>);

fn at_table<T>(table: &mut dyn procedure::Roller, rules: impl FnOnce(&mut Table) -> T) -> RuleResult<T> {
    let mut table = Table { table, halt: None, spare: Seed::new(0).trial(1) };
    let result = rules(&mut table);
    table.halt.map_or(Ok(result), Err)
}

impl<G: Game> Procedure for Outside<G> {
    type State = G::State;

    fn start(&self, table: &mut dyn procedure::Roller) -> RuleResult<G::State> {
        at_table(table, |table| self.0.start(table))
    }

    fn one_round(&self, state: &G::State, table: &mut dyn procedure::Roller) -> RuleResult<G::State> {
        let mut state = state.clone();
        at_table(table, |table| self.0.one_round(&mut state, table)).map(|()| state)
    }

    fn is_over(&self, state: &G::State, _: &mut dyn procedure::Roller) -> RuleResult<bool> {
        Ok(self.0.is_over(state))
    }

    fn outcome(&self, state: &G::State, _: &mut dyn procedure::Roller) -> RuleResult<Vec<i64>> {
        let values = self.0.outcome(state);
        let fits =
            |(metric, &value): (&game::Metric, &i64)| metric.is_number() || metric.word(value).is_some();
        match values.len() == self.1.len() && self.1.iter().zip(&values).all(fits) {
            true => Ok(values),
            false => {
                Err(Error::new(format!("the outcome {values:?} does not fit the game's metrics")).into())
            }
        }
    }
}

pub fn written<G: Game>(game: G) -> Result<ProcedureGame<Outside<G>>, Error> {
    let metrics = game.metrics().into_iter().map(|metric| metric.0).collect_vec();
    if metrics.is_empty() {
        return Err(Error::new("a game needs at least one metric"));
    }
    if let Some(name) = metrics.iter().map(|metric| &metric.name).duplicates().next() {
        return Err(Error::new(format!("the game has two metrics called `{name}`")));
    }
    let info = GameInfo { title: game.title(), metrics: metrics.clone(), ..GameInfo::default() };
    Ok(ProcedureGame { rules: Outside(game, metrics), info, limits: Limits::default() })
}
