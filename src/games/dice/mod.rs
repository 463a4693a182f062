//! Dice questions: a game of one roll, which is written in the notation of Foundry and Roll20.

mod expression;
mod fraction;
mod notation;
mod term;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock, OnceLock};

use self::expression::Expression;
use crate::dice::Dice;
use crate::game::{
    AnyGame, Describe, ExactOutcomes, Game, GameKind, Level, Log, Metric, MetricRole, Solution, SolveBudget,
    SolveProgress,
};
use crate::input::{Error, FORMAT_VERSION, Fields, Node, Place, Result, Source};
use crate::keys::{Keys, Shape, keys, unread};
use crate::text::minus;

const KEY: &str = "roll";

/// What exact odds may take, in a pool's operations: about a tenth of a second, and about five seconds.
const BRIEF_SOLVE: u64 = 20_000_000;
const FULL_SOLVE: u64 = 1_000_000_000;

/// About how many of a pool's operations take as long as one of a script's.
const POOL_OPERATIONS_PER_OPERATION: u64 = 4;

/// About how many rolls take as long as a small built-in fight.
const ROLLS_PER_WEIGHT: u64 = 10;

/// Its set-up comes through [`DiceQuestions`].
pub static KIND: GameKind = GameKind {
    name: "dice",
    rules_file: "",
    numbers: LazyLock::new(Node::empty_table),
    rules_keys: Vec::new,
    keys: LazyLock::new(|| QuestionKeys::keys().to_vec()),
    axes: OnceLock::new(),
    set_up: |_, _| Err(DiceQuestions::missing()),
};

/// The reader of dice notation. A host hands it over, so that the app can load it only when it is needed.
#[derive(Clone, Copy)]
pub struct DiceQuestions {
    pub(crate) set_up: fn(Fields, &Node) -> Result<Arc<dyn AnyGame>>,
    pub(crate) looks_like_dice: fn(&str) -> bool,
}

impl Default for DiceQuestions {
    fn default() -> Self {
        Self { set_up, looks_like_dice: notation::looks_like_dice }
    }
}

impl DiceQuestions {
    pub(crate) fn missing() -> Error {
        Error::new("dice cannot be read here")
    }
}

keys! {
    struct QuestionKeys {
        /// The dice, such as `4d6kh3 + 2`.
        roll: Node = unread(Shape::Text),
    }
}

/// A scenario that asks about these dice.
pub fn scenario_of(dice: &str) -> serde_json::Value {
    serde_json::json!({"version": FORMAT_VERSION, "game": KIND.name, KEY: dice})
}

fn set_up(scenario: Fields, house_rules: &Node) -> Result<Arc<dyn AnyGame>> {
    if let Some(rule) = house_rules.entries()?.next() {
        return Err(rule.key_error("dice have no numbers for house rules to change").hint("leave them out"));
    }
    let roll = QuestionKeys::from_fields(scenario)?.roll;
    let text = roll.verbatim().ok_or_else(|| roll.refusal().hint("give dice, such as 2d6"))?.trim();
    let expression = notation::parse(text).map_err(|mistake| {
        let (column, error) = (mistake.column, mistake.error.app_field(KEY));
        if roll.place().file().is_some() {
            let in_file = roll.error(format!("{}, at character {} of the dice", error.cause(), column + 1));
            return in_file.hint(error.advice().unwrap_or_default());
        }
        let offset = text.char_indices().nth(column).map_or(text.len(), |(offset, _)| offset);
        error.at(&Place::File(Source::new(KIND.name, text).into(), offset))
    })?;
    let help = if expression.is_comparison() { "1 if the comparison holds, and 0 if not" } else { "" };
    let metric = Metric::number("result", "result", "Result", MetricRole::Result).with_help(help);
    Ok(Arc::new(Question {
        text: text.to_owned(),
        rolls: expression.mean_rolls(),
        expression,
        metrics: [metric],
    }))
}

struct Question {
    text: String,
    expression: Expression,
    /// About how many dice one trial rolls.
    rolls: u64,
    metrics: [Metric; 1],
}

impl Describe for Question {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn title(&self) -> Option<&str> {
        Some(&self.text)
    }

    /// It spells the notation out, so that a player can see that it was understood.
    fn summary(&self) -> String {
        let words = self.expression.write(&mut |term| term.in_words());
        match self.metrics[0].help.as_str() {
            "" => format!("A roll of {words}"),
            help => format!("A roll of {words}, which gives {help}"),
        }
    }

    fn noun(&self) -> &str {
        "roll"
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn weight(&self) -> u64 {
        1 + self.rolls / ROLLS_PER_WEIGHT
    }
}

impl Game for Question {
    /// `None` until the dice are rolled.
    type State = Option<Result<i64>>;

    fn start(&self, _: &mut impl Dice, _: &mut impl Log) -> Self::State {
        None
    }

    fn step(&self, state: &mut Self::State, dice: &mut impl Dice, log: &mut impl Log) {
        *state = Some(self.roll(dice, log).map_err(Error::fault));
    }

    fn is_over(&self, state: &Self::State) -> bool {
        state.is_some()
    }

    fn outcome(&self, state: &Self::State, values: &mut [i64]) {
        if let Some(Ok(result)) = state {
            values[0] = *result;
        }
    }

    fn fault<'a>(&self, state: &'a Self::State) -> Option<&'a Error> {
        state.as_ref()?.as_ref().err()
    }

    fn operations(&self, state: &Self::State) -> u64 {
        if state.is_some() { self.rolls } else { 0 }
    }

    fn solve_exactly(
        &self,
        from: Option<&Self::State>,
        budget: SolveBudget,
        _: &dyn SolveProgress,
    ) -> Result<Solution> {
        if let Some(Some(result)) = from {
            let outcomes = vec![(vec![result.clone()?], 1.0)];
            return Ok(Solution::Exact(ExactOutcomes { outcomes, ..ExactOutcomes::default() }));
        }
        let most_operations = if budget == SolveBudget::Full { FULL_SOLVE } else { BRIEF_SOLVE };
        Ok(match self.expression.odds(most_operations)? {
            Some(odds) => Solution::Exact(ExactOutcomes {
                outcomes: odds.results,
                is_truncated: odds.is_truncated,
                operations: odds.operations / POOL_OPERATIONS_PER_OPERATION,
                ..ExactOutcomes::default()
            }),
            None => Solution::TooLarge(Error::new("these dice can fall in too many ways")),
        })
    }
}

impl Question {
    fn roll<L: Log>(&self, dice: &mut dyn Dice, log: &mut L) -> Result<i64> {
        let mut write = |text: String| log.write(|| Level::Event.line(text));
        let mut thrown = Vec::new();
        let result = self.expression.value(&mut |term| {
            let result = term.throw(dice, if L::IS_READ { Some(&mut write) } else { None })?;
            thrown.extend(L::IS_READ.then_some(result));
            Ok(result)
        })?;
        if L::IS_READ && !matches!(self.expression, Expression::Dice(_)) {
            let mut thrown = thrown.into_iter().map(minus);
            let sum = self.expression.write(&mut |_| thrown.next().unwrap_or_default());
            write(match self.expression.is_comparison() {
                true => format!("{sum} is {}", result.floor() == 1),
                false => format!("{sum} = {result}"),
            });
        }
        Ok(result.floor())
    }
}
