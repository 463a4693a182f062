//! Fits the percentile and CRT layouts, in which each case has a column. Each cell is a whole outcome that
//! really occurred, so the metrics keep their relation to one another.
//!
//! Rare results go to the follow-up. The other outcomes are sorted and cut into one slice for each cell. Error
//! diffusion picks an outcome from each slice, and a local search then improves on those picks.

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;

use super::error_diffusion::ErrorDiffusion;
use super::fit_settings::{DISTANCE_RATIO, FitSettings, NEGLIGIBLE_SDS, RowCases, WORD_TOLERANCE};
use super::follow_up::{self, FollowUp, Trigger};
use super::local_search::{LocalSearch, SearchCase};
use super::metric_error::MetricGoal;
use super::quantiles::{Slice, quantile_slices};
use super::rare::{self, ResultClass};
use super::representatives::{self, Quota};
use super::source_odds::CaseOdds;
use super::{At, Layout, Row, Span, Variant};
use crate::game::MetricRole;
use crate::sorting::{SharedSort, SharedSorted};

/// The local search may give a cell an outcome from up to this many slices away from its own.
const SEARCH_RADIUS: usize = 4;

/// A row with a column for each case.
pub fn fit(settings: &FitSettings, at: &At, cases: &RowCases) -> Row {
    let mut row = Row { at: at.clone(), cells: IndexMap::new(), variants: Vec::new() };
    for (at, source) in cases {
        let mut variant = Variant { at: at.clone(), ..fit_column(settings, source).variant(settings) };
        variant.error = settings.measure(&row, &variant, source);
        row.variants.push(variant);
    }
    row
}

/// Fits a column until it has every notable result. One that the cells miss is then treated as rare, and so
/// are any values that cause an error in its mean.
fn fit_column<'a>(settings: &FitSettings, source: &'a CaseOdds) -> Column<'a> {
    let least_face = settings.form.dice.chances()[0];
    let mut notable = rare::notable_classes(&settings.metrics, source);
    if settings.form.layout == Layout::Percentile {
        // It has room for each number of losses.
        for loss in settings.metrics.iter().positions(|metric| metric.role == MetricRole::Loss) {
            notable.extend(ResultClass::for_each_value(source, loss, 2));
        }
    }
    let (rare, mut common): (Vec<_>, Vec<_>) =
        notable.into_iter().partition(|class| rare::is_too_rare(settings, class, least_face));
    let narrow = |class| rare::in_narrow_classes(settings, source, class);
    let mut rare = rare.into_iter().flat_map(narrow).collect_vec();
    rare.extend(rare::outlier_classes(settings, source, least_face));
    loop {
        rare.shared_sort_by(|a, b| a.chance.total_cmp(&b.chance));
        let column = Column::fit(settings, source, &rare);
        let is_missing = |class: &mut ResultClass| {
            class.chance >= follow_up::LEAST_CHANCE
                && !column.outcomes().any(|outcome| class.contains(outcome))
        };
        let rare_before = rare.len();
        rare.extend(common.extract_if(.., is_missing).flat_map(narrow));
        rare.extend(
            column.values_behind_mean_error(settings, source).into_iter().find(|class| !rare.contains(class)),
        );
        if rare.len() == rare_before {
            // If nothing else has corrected the mean, a word or an effect must give way.
            return column.with_mean_corrected(settings, source, 1.0);
        }
    }
}

struct Column<'a> {
    /// By face. A face that calls for the follow-up has the outcome for when that gives no other.
    by_face: Vec<&'a [i64]>,
    /// The faces that call for the follow-up.
    again: Range<usize>,
    follow_up: FollowUp<'a>,
    /// The error in the main result's mean, if it is outside the tolerance.
    mean_error: Option<f64>,
}

impl<'a> Column<'a> {
    /// A column whose outcomes rise with the roll, by the first metric and then by the next.
    fn fit(settings: &FitSettings, source: &'a CaseOdds, rare: &[ResultClass]) -> Self {
        let pool = Pool::without(source, rare);
        let representatives = representatives::choose(settings, source, rare);
        let wanted = representatives.into_iter().map(|(_, quota)| quota).collect_vec();

        let (again, usual_outcome) = faces_for_follow_up(settings, &wanted, &pool);
        let chance = settings.form.dice.chances()[again.clone()].iter().sum();
        let follow_up = FollowUp::new(settings, source, &wanted, Trigger { chance, usual_outcome });
        let again = if follow_up.throws == 0 { 0..0 } else { again };

        let fitter = CellFitter::new(settings, source, &pool, again.clone(), &follow_up);
        let (by_face, mean_error) = fitter.fit();
        Self { by_face, again, follow_up, mean_error }.with_mean_corrected(settings, source, WORD_TOLERANCE)
    }

    /// Removes an error in the main result's mean, by letting a follow-up give part of one face another outcome.
    fn with_mean_corrected(
        self,
        settings: &FitSettings,
        source: &'a CaseOdds,
        most_between_words: f64,
    ) -> Self {
        let Some(error) = self.mean_error else { return self };
        let chances = settings.form.dice.chances();
        let trigger = |faces: &Range<usize>| Trigger {
            chance: chances[faces.clone()].iter().sum(),
            usual_outcome: self.by_face[faces.start],
        };
        let mut faces = (0..chances.len()).map(|face| face..face + 1).collect_vec();
        // Among equal faces the first is chosen, which should be the one next to the outcome that it gains.
        if error < 0.0 {
            faces.reverse();
        }
        let correct_on = |choices: &[Range<usize>], error: f64| {
            let triggers = choices.iter().map(trigger).collect_vec();
            let (index, follow_up) =
                self.follow_up.corrected(settings, source, error, &triggers, most_between_words)?;
            Some((choices[index].clone(), follow_up))
        };
        // A follow-up's own face may have no result to give up in the right direction. It then moves to another.
        let correct_elsewhere = |face: &Range<usize>| {
            let [old, new] = [&self.again, face].map(|faces| self.by_face[faces.start][settings.result()]);
            let can_move = self.follow_up.chance() <= chances[face.start].min(most_between_words);
            can_move.then(|| {
                correct_on(std::slice::from_ref(face), error + self.follow_up.chance() * (old - new) as f64)
            })?
        };
        let correction = match self.again.is_empty() {
            true => correct_on(&faces, error),
            false => correct_on(std::slice::from_ref(&self.again), error)
                .or_else(|| faces.iter().find_map(correct_elsewhere)),
        };
        match correction {
            Some((again, follow_up)) => Self { again, follow_up, mean_error: None, ..self },
            None => self,
        }
    }

    /// If the mean is off: the main results that may cause that, likeliest first. Those are the ones beyond all
    /// of the column's on the side that would correct it, and then the cells' own, from the other side.
    fn values_behind_mean_error(&self, settings: &FitSettings, source: &CaseOdds) -> Vec<ResultClass> {
        let Some(error) = self.mean_error else { return Vec::new() };
        let (sign, result) = (error.signum() as i64, settings.result());
        let least = self.outcomes().map(|outcome| sign * outcome[result]).min();
        let values = source.distributions[result].shares().map(|(value, _)| value);
        let lacking = values.filter(|value| Some(sign * value) < least).minmax().into_option();
        let in_cells = self
            .by_face
            .iter()
            .map(|outcome| outcome[result])
            .shared_sorted_by_key(|value| -sign * value)
            .dedup();
        let ranges = lacking.into_iter().chain(in_cells.map(|value| (value, value)));
        ranges.map(|(from, to)| ResultClass::new(source, result, from..=to)).collect()
    }

    fn follow_up_ranges(&self) -> Vec<Span<Vec<i64>>> {
        self.follow_up.ranges(Some(self.by_face[self.again.start]))
    }

    /// Every outcome that some roll gives.
    fn outcomes(&self) -> impl Iterator<Item = &'a [i64]> {
        let in_follow_up = self.follow_up.given.iter().filter(|quota| quota.chance > 0.0);
        let is_given =
            |(face, _): &(usize, _)| !self.again.contains(face) || self.follow_up.has_numbers_left();
        let in_cells = self.by_face.iter().copied().enumerate().filter(is_given).map(|(_, outcome)| outcome);
        in_cells.chain(in_follow_up.map(|quota| quota.outcome))
    }

    fn variant(&self, settings: &FitSettings) -> Variant {
        let mut follow_up = self.follow_up_ranges();
        // There is no need to roll again for only one outcome.
        let only_outcome = if follow_up.len() == 1 { follow_up.pop().map(|span| span.value) } else { None };
        let by_number = self.by_face.iter().enumerate().map(|(face, outcome)| {
            let outcome =
                if self.again.contains(&face) { only_outcome.clone() } else { Some(outcome.to_vec()) };
            (settings.form.dice.number(face), outcome)
        });
        Variant {
            column: Span::joined_with_gaps(by_number),
            follow_up_throws: if follow_up.is_empty() { 0 } else { self.follow_up.throws },
            follow_up,
            ..Variant::default()
        }
    }
}

/// The sorted outcomes that a cell may have, and their chances. A cell is an index into it.
struct Pool<'a> {
    outcomes: Vec<&'a [i64]>,
    chances: Vec<f64>,
}

impl<'a> Pool<'a> {
    /// The outcomes that are in none of the `rare` classes, or all of them if there are no others.
    fn without(source: &'a CaseOdds, rare: &[ResultClass]) -> Self {
        let common =
            source.outcomes.iter().filter(|(outcome, _)| !rare.iter().any(|class| class.contains(outcome)));
        let (outcomes, chances): (_, Vec<f64>) =
            common.map(|(outcome, chance)| (&outcome[..], *chance)).unzip();
        if chances.iter().any(|&chance| chance > 0.0) {
            Self { outcomes, chances }
        } else {
            Self::without(source, &[])
        }
    }

    /// Rare outliers would make the source's standard deviation far larger than this.
    fn sd(&self, metric: usize) -> f64 {
        let total: f64 = self.chances.iter().sum();
        let mean_of = |figure: &dyn Fn(f64) -> f64| {
            self.outcomes
                .iter()
                .zip(&self.chances)
                .map(|(outcome, chance)| figure(outcome[metric] as f64) * chance)
                .sum::<f64>()
                / total
        };
        let mean = mean_of(&|value| value);
        mean_of(&|value| (value - mean) * (value - mean)).sqrt()
    }

    fn median(&self) -> &'a [i64] {
        let halves = quantile_slices(&self.chances, &[1.0, 1.0]);
        self.outcomes[halves[1][0].0]
    }
}

/// The fewest faces at one end of the dice that have room for the `wanted` outcomes, and the pool's outcome at
/// that end. A percentile table uses its lowest rolls, and a CRT the end where those outcomes belong.
fn faces_for_follow_up<'a>(
    settings: &FitSettings,
    wanted: &[Quota],
    pool: &Pool<'a>,
) -> (Range<usize>, &'a [i64]) {
    let chance_of = |is_counted: &dyn Fn(&[i64]) -> bool| -> f64 {
        wanted.iter().filter(|quota| is_counted(quota.outcome)).map(|quota| quota.chance).sum()
    };
    let (total, median) = (chance_of(&|_| true), pool.median());
    let chances = settings.form.dice.chances();
    // The dice are symmetrical, so both ends need as many faces.
    let is_enough = |faces: &usize| chances[..*faces].iter().sum::<f64>() >= total - rare::ROUNDING;
    let faces = (1..chances.len()).find(is_enough).unwrap_or(chances.len());
    if settings.form.layout == Layout::Crt && chance_of(&|outcome| outcome > median) > total / 2.0 {
        (chances.len() - faces..chances.len(), pool.outcomes[pool.outcomes.len() - 1])
    } else {
        (0..faces, pool.outcomes[0])
    }
}

/// Chooses the cells, once the follow-up is known. The faces that call for it share one cell.
struct CellFitter<'a, 'f> {
    settings: &'f FitSettings,
    source: &'a CaseOdds,
    pool: &'f Pool<'a>,
    follow_up: &'f FollowUp<'a>,
    /// These three are by cell.
    faces: Vec<Range<usize>>,
    chances: Vec<f64>,
    slices: Vec<Slice>,
    /// The cells that may be sorted, since they are equally likely. It is empty on uneven dice.
    interchangeable: Range<usize>,
    /// The metrics that should run smoothly down the column.
    smoothed: Vec<usize>,
}

impl<'a, 'f> CellFitter<'a, 'f> {
    fn new(
        settings: &'f FitSettings,
        source: &'a CaseOdds,
        pool: &'f Pool<'a>,
        again: Range<usize>,
        follow_up: &'f FollowUp<'a>,
    ) -> Self {
        let by_face = settings.form.dice.chances();
        let single_faces = |faces: Range<usize>| faces.map(|face| face..face + 1);
        let all =
            single_faces(0..again.start).chain([again.clone()]).chain(single_faces(again.end..by_face.len()));
        let faces = all.filter(|faces| !faces.is_empty()).collect_vec();
        let chance = |faces: &Range<usize>| {
            let taken = if *faces == again { follow_up.chance() } else { 0.0 };
            (by_face[faces.clone()].iter().sum::<f64>() - taken).max(rare::ROUNDING)
        };
        let chances = faces.iter().map(chance).collect_vec();
        let interchangeable = match (by_face.iter().all_equal(), again.is_empty(), again.start) {
            (false, ..) => 0..0,
            (true, true, _) => 0..faces.len(),
            (true, false, 0) => 1..faces.len(),
            (true, false, _) => 0..faces.len() - 1,
        };
        // A CRT has few cells, and readers expect its other numbers to run smoothly down a column. That matters
        // more than showing how they really scatter, unless the main result is a word and they are its only numbers.
        let lead = (0..settings.metrics.len()).find(|&metric| source.varies(metric));
        let is_smoothed = |&position: &usize| {
            let metric = &settings.metrics[position];
            settings.form.layout == Layout::Crt
                && settings.metrics[settings.result()].is_number()
                && metric.is_number()
                && metric.role == MetricRole::Follower
                && Some(position) != lead
        };
        let smoothed = (0..settings.metrics.len()).filter(is_smoothed).collect();
        let slices = quantile_slices(&pool.chances, &chances);
        Self { settings, source, pool, follow_up, faces, chances, slices, interchangeable, smoothed }
    }

    /// The outcome on each face, and the error in the main result's mean if the cells cannot keep it within
    /// tolerance without being distorted.
    fn fit(&self) -> (Vec<&'a [i64]>, Option<f64>) {
        let (result, picks) = (self.settings.result(), self.picks());
        let allowed = self.settings.allowed_mean_error(self.source, result);
        let mut search = self.search(picks.clone(), allowed);
        let (initial_distance, initial_chance_error) =
            (search.error(result).distance(), search.error(result).worst_chance_error());
        let initial_mean_error = search.error(result).mean_error();
        self.improve(&mut search);

        let is_off =
            |search: &LocalSearch| search.error(result).mean_error().abs() > allowed + rare::ROUNDING;
        // A few large values can dwarf the distance, so the chances are compared too.
        let likeliest_cell = self.chances.iter().copied().fold(WORD_TOLERANCE, f64::max);
        let error = search.error(result);
        let is_distorted = error.distance()
            > DISTANCE_RATIO * initial_distance + NEGLIGIBLE_SDS * self.pool.sd(result)
            || error.worst_chance_error() > initial_chance_error + likeliest_cell + rare::ROUNDING;
        if is_off(&search) || self.settings.metrics[result].is_number() && is_distorted {
            // This time the mean need only be no worse than the picks have it.
            search = self.search(picks, allowed.max(initial_mean_error.abs()));
            self.improve(&mut search);
        }
        let by_face =
            self.faces.iter().zip(&search.cells).flat_map(|(faces, &cell)| faces.clone().map(move |_| cell));
        (
            by_face.map(|cell| self.pool.outcomes[cell]).collect(),
            is_off(&search).then(|| search.error(result).mean_error()),
        )
    }

    /// An outcome from each slice.
    fn picks(&self) -> Vec<usize> {
        let metrics = &self.settings.metrics;
        let mut diffusion = ErrorDiffusion::new(metrics, self.source, 0..metrics.len());
        let pick = |slice: &Slice| {
            diffusion.reset(&self.smoothed);
            let members = slice.iter().map(|&(index, weight)| (self.pool.outcomes[index], weight));
            slice[diffusion.pick(members.clone(), members.map(|(outcome, _)| outcome))].0
        };
        self.slices.iter().map(pick).collect()
    }

    fn search(&self, cells: Vec<usize>, allowed_in_result: f64) -> LocalSearch {
        let Self { settings, source, .. } = *self;
        let goal = |(position, metric)| MetricGoal {
            metric,
            distribution: &source.distributions[position],
            mean: self.follow_up.reachable_mean(source, position),
            allowed_mean_error: if position == settings.result() {
                allowed_in_result
            } else {
                settings.allowed_mean_error(source, position)
            },
            sd: self.pool.sd(position),
            is_smoothed: self.smoothed.contains(&position),
        };
        let goals = settings.metrics.iter().enumerate().map(goal).collect();
        let case = SearchCase { goals, chances: self.chances.clone(), fixed: &self.follow_up.given };
        LocalSearch::new(settings.form.dice, &self.pool.outcomes, vec![case], cells)
    }

    fn improve(&self, search: &mut LocalSearch) {
        let is_uneven = self.interchangeable.is_empty();
        let in_order = |cell: usize, cells: &[usize]| {
            let Range { start, end } = self.search_range(cell);
            let below = cell.checked_sub(1).filter(|_| is_uneven).map_or(start, |below| cells[below]);
            let above = cells.get(cell + 1).filter(|_| is_uneven).map_or(end, |above| above + 1);
            (below..above).collect()
        };
        search.improve(&in_order, self.interchangeable.clone());
        if is_uneven {
            search.break_order(&|_, _| (0..self.pool.outcomes.len()).collect());
        }
    }

    /// The part of the pool that is within [`SEARCH_RADIUS`] slices of a cell's own.
    fn search_range(&self, cell: usize) -> Range<usize> {
        let first_index = |slice: &Slice| slice[0].0;
        let start = first_index(&self.slices[cell.saturating_sub(SEARCH_RADIUS)]);
        // The first outcome of the slice after the range is also the last one in it.
        let after = self.slices.get(cell + SEARCH_RADIUS + 1);
        start..after.map_or(self.pool.outcomes.len(), |after| first_index(after) + 1)
    }
}
