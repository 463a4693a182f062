//! Best play, and the cards that come close to it.

use std::fmt;

use super::render::render;
use super::{Estimate, Scenario, named, sampler};
use crate::analysis::{AdviceRequest, PlayAdvice};
use crate::dice::Worth;
use crate::game::{self, AdviceTerms, PLAY_BY};
use crate::input::{Error, Node};
use crate::odds::{self, check_trials};
use crate::scenario::Setting;

/// What advice is asked for. The default is that of `sandtable advise`: every side, for its own aim.
#[derive(Clone, Copy, Debug, Default)]
pub struct AdviceOptions<'a> {
    side: Option<&'a str>,
    aim: Option<&'a str>,
    lines: Option<usize>,
    trials: Option<u64>,
}

impl<'a> AdviceOptions<'a> {
    /// Advises only this side.
    pub fn side(self, side: &'a str) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Replaces the side's aim, as with `winner=attackers` or `most tons - 60*boats_sunk`.
    pub fn aim(self, aim: &'a str) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// The most lines on a card.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines: Some(lines), ..self }
    }

    /// The trials for each figure that cannot be worked out exactly.
    pub fn trials(self, trials: u64) -> Self {
        Self { trials: Some(trials), ..self }
    }
}

/// The best play of a scenario's sides, and a card for each.
///
/// ```
/// use sandtable::{AdviceOptions, Scenario};
///
/// let risk = Scenario::bundled("dutch-risk")?;
/// let advice = risk.advise(AdviceOptions::default().lines(1), 1)?;
/// let defenders = advice.side("defenders").expect("they have a choice");
/// assert!(defenders.first().value < defenders.card_figure().value);
///
/// let odds = risk.playing_by("defenders", defenders.card())?.solve()?.expect("there are few states");
/// let chance = odds.chance("winner", "defenders").expect("they can win");
/// assert!((chance - defenders.card_figure().value).abs() < 1e-9);
/// # Ok::<(), sandtable::Error>(())
/// ```
pub struct Advice(PlayAdvice);

/// The advice for one side. Each figure is the chance or the mean that its aim names.
#[derive(Clone, Copy, Debug)]
pub struct SideAdvice<'a>(&'a game::SideAdvice);

impl Scenario {
    /// Advises the sides that have choices. The seed matters only where figures are sampled.
    ///
    /// # Errors
    /// If no side has both a choice and an aim, or an option is not valid, or best play is not well defined.
    pub fn advise(&self, options: AdviceOptions, seed: u64) -> Result<Advice, Error> {
        let usual = AdviceRequest::default();
        let request = AdviceRequest {
            side: options.side.map(|side| named("side", side)),
            aim: options.aim.map(|aim| named("aim", aim)),
            lines: named("lines", &options.lines.unwrap_or(usual.lines).to_string())
                .whole(1..=AdviceTerms::MOST_LINES)?,
            trials: options.trials.unwrap_or(usual.trials),
        };
        check_trials(request.trials)?;
        PlayAdvice::find(self.keys()?, self.loader(), &request, sampler(seed)).map(Advice)
    }

    /// The same scenario, with a side playing by the lines of a card.
    ///
    /// # Errors
    /// If the side has no choices, or a line cannot be read. A line that names what the game does not have may
    /// instead fail when the scenario is first fought.
    pub fn playing_by(&self, side: &str, lines: &[impl AsRef<str>]) -> Result<Self, Error> {
        let key = game::side_key(PLAY_BY, side);
        let value = Node::from_json(side, &key, &lines.iter().map(AsRef::as_ref).collect());
        self.with_setting(&Setting { key, value })
    }
}

impl Advice {
    /// Whether every figure is exact. If not, best play is only the best that was found.
    pub fn is_exact(&self) -> bool {
        self.0.is_exact()
    }

    /// Each side that was advised.
    pub fn sides(&self) -> impl Iterator<Item = SideAdvice<'_>> {
        self.0.sides.iter().map(SideAdvice)
    }

    /// The side of this name, if it was advised.
    pub fn side(&self, name: &str) -> Option<SideAdvice<'_>> {
        self.sides().find(|side| side.name() == name)
    }

    /// The report that `sandtable advise` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables or spreadsheets.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        render(&self.0, format)
    }
}

impl fmt::Debug for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.sides()).finish()
    }
}

fn estimate(Worth { value, margin }: Worth) -> Estimate {
    Estimate::new(odds::Estimate::new(value, margin))
}

impl<'a> SideAdvice<'a> {
    /// The side's name.
    pub fn name(self) -> &'a str {
        &self.0.side
    }

    /// Its aim, as it was written.
    pub fn aim(self) -> &'a str {
        &self.0.aim.text
    }

    /// What best play makes.
    pub fn best(self) -> Estimate {
        estimate(self.0.best)
    }

    /// What the card makes that the scenario gives the side, if it gives one.
    pub fn given_card(self) -> Option<Estimate> {
        self.0.given_card.map(estimate)
    }

    /// What always taking the first option makes, or in a built-in game the scenario's own doctrine.
    pub fn first(self) -> Estimate {
        estimate(self.0.first)
    }

    /// The card's lines, which [`Scenario::playing_by`] takes.
    pub fn card(self) -> &'a [String] {
        &self.0.card
    }

    /// What playing by the card makes, against the other side's best reply.
    pub fn card_figure(self) -> Estimate {
        estimate(self.0.card_figure)
    }
}
