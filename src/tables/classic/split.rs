//! Splits one case's outcomes three ways, before any row is fitted. Those that the cells cannot give get own
//! results or, if they are rarer than a roll, the follow-up. The cells are fitted to the remainder.

use std::collections::BTreeMap;

use crate::game::MetricRole;
use crate::odds::{Distribution, joint_distribution};
use crate::sorting::SharedSort;
use crate::tables::fit_settings::FitSettings;
use crate::tables::follow_up::{CHANCE_PRECISION, FollowUp, MEAN_PRECISION, Trigger};
use crate::tables::rare::{self, ROUNDING, ResultClass};
use crate::tables::representatives::{self, Quota};
use crate::tables::source_odds::CaseOdds;

/// The cells keep at least this share of the rolls.
const LEAST_SHARE_OF_CELLS: f64 = 0.4;

/// A loss or a reward has own results if its mean main result differs from the usual one by this many standard
/// deviations, or by this share of it. It has them too if it is too rare to cover every cell.
const UNUSUAL_SDS: f64 = 0.3;
const UNUSUAL_SHARE: f64 = 0.15;

pub struct CaseSplit<'a> {
    pub source: &'a CaseOdds,
    /// The outcomes that the cells leave alone.
    pub classes: Vec<ResultClass>,
    /// In the order in which they get their rolls.
    pub own_results: Vec<Quota<'a>>,
    pub follow_up: FollowUp<'a>,
    /// How many rolls, from the lowest, call for the follow-up.
    pub again_rolls: usize,
    /// The odds of the outcomes that are in no class, in only the cells' metrics.
    pub remainder: CaseOdds,
}

impl<'a> CaseSplit<'a> {
    pub fn new(settings: &FitSettings, cell_metrics: &[usize], source: &'a CaseOdds) -> Self {
        let (classes, remainder) = within_room(cell_metrics, source, classes(settings, cell_metrics, source));
        let is_counted_effect = |class: &ResultClass| {
            let is_loss_or_reward =
                matches!(settings.metrics[class.metric].role, MetricRole::Loss | MetricRole::Reward);
            is_loss_or_reward && class.values.start() == class.values.end()
        };
        let quotas = representatives::choose(settings, source, &classes);
        let (of_effects, others): (Vec<_>, Vec<_>) =
            quotas.into_iter().partition(|(class, _)| is_counted_effect(&classes[*class]));

        let usual_outcome = likeliest(source);
        let (mut own_results, mut rarest) = (Vec::new(), Vec::new());
        for (_, quota) in others {
            match in_whole_rolls(settings, source, quota, usual_outcome) {
                Some(rounded) => own_results.push(rounded),
                None => rarest.push(quota),
            }
        }
        own_results.extend(effect_results(settings, &classes, of_effects));

        let (again_rolls, chance) = lowest_rolls(settings, rarest.iter().map(|quota| quota.chance).sum());
        let follow_up = FollowUp::new(settings, source, &rarest, Trigger { chance, usual_outcome });
        let again_rolls = if follow_up.throws == 0 { 0 } else { again_rolls };
        Self { source, classes, own_results, follow_up, again_rolls, remainder }
    }

    fn set_apart(&self) -> impl Iterator<Item = &Quota<'a>> {
        self.own_results.iter().chain(&self.follow_up.given)
    }

    /// The share of the rolls that read a cell.
    pub fn share_of_cells(&self) -> f64 {
        (1.0 - self.set_apart().map(|quota| quota.chance).sum::<f64>()).max(ROUNDING)
    }

    /// The mean that the cells need in a metric, for the whole line to have the right one.
    pub fn mean_of_cells(&self, metric: usize) -> f64 {
        let set_apart: f64 = self.set_apart().map(|quota| quota.chance * quota.outcome[metric] as f64).sum();
        (self.follow_up.reachable_mean(self.source, metric) - set_apart) / self.share_of_cells()
    }
}

fn likeliest(source: &CaseOdds) -> &[i64] {
    source.outcomes.iter().max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(&[], |(outcome, _)| outcome)
}

/// The mean chance of a pair of throws.
pub fn roll_chance(settings: &FitSettings) -> f64 {
    1.0 / settings.form.dice.faces().pow(2) as f64
}

/// The classes of outcome that the cells should not give, rarest first.
fn classes(settings: &FitSettings, cell_metrics: &[usize], source: &CaseOdds) -> Vec<ResultClass> {
    let face_chance = settings.form.dice.chances()[0];
    let role = |class: &ResultClass| settings.metrics[class.metric].role;
    // A companion's extreme values come with the main result's.
    let mut classes = rare::outlier_classes(settings, source, face_chance);
    classes.retain(|class| role(class) != MetricRole::Companion);

    for class in rare::notable_classes(&settings.metrics, source) {
        let is_in_cells = cell_metrics.contains(&class.metric);
        let least_chance = if is_in_cells { face_chance } else { roll_chance(settings) / 2.0 };
        // A reward that rounds to no roll is left out. Unlike a loss, its absence misleads no one about a risk.
        if rare::is_too_rare(settings, &class, least_chance) && role(&class) != MetricRole::Reward {
            classes.extend(if is_in_cells {
                rare::in_narrow_classes(settings, source, class)
            } else {
                vec![class]
            });
        } else if matches!(role(&class), MetricRole::Loss | MetricRole::Reward) {
            let by_count = ResultClass::for_each_value(source, class.metric, 1);
            classes.extend(by_count.filter(|count| {
                count.is_rarer_than(face_chance) || has_unusual_results(source, cell_metrics[0], count)
            }));
        }
    }
    classes.shared_sort_by(|a, b| a.chance.total_cmp(&b.chance));
    classes
}

fn has_unusual_results(source: &CaseOdds, lead: usize, class: &ResultClass) -> bool {
    let (mean, sd) = (source.mean(lead), source.distributions[lead].sd().value);
    let members = source.outcomes.iter().filter(|(outcome, _)| class.contains(outcome));
    let shift: f64 = members.map(|(outcome, chance)| (outcome[lead] as f64 - mean) * chance).sum();
    shift.abs() > class.chance * (UNUSUAL_SDS * sd).min(UNUSUAL_SHARE * source.size_of_mean(lead))
}

/// As many of the rarest `classes` as leave the cells their share, and the odds of what is then left.
fn within_room(
    cell_metrics: &[usize],
    source: &CaseOdds,
    mut classes: Vec<ResultClass>,
) -> (Vec<ResultClass>, CaseOdds) {
    loop {
        let (set_apart, left): (Vec<_>, Vec<_>) = source
            .outcomes
            .iter()
            .partition(|(outcome, _)| classes.iter().any(|class| class.contains(outcome)));
        let share_left: f64 = left.iter().map(|(_, chance)| chance).sum();
        if share_left < LEAST_SHARE_OF_CELLS && classes.pop().is_some() {
            continue;
        }
        let outcomes =
            joint_distribution(left.iter().map(|(outcome, chance)| (&outcome[..], *chance)), cell_metrics);
        let distribution = |&metric: &usize| distribution_without(source, metric, &classes, &set_apart);
        let distributions = cell_metrics.iter().map(distribution).collect();
        return (classes, CaseOdds { trials: source.trials, distributions, outcomes });
    }
}

/// The whole outcomes may be a sample, so those `set_apart` are subtracted from the distribution of all trials.
fn distribution_without(
    source: &CaseOdds,
    metric: usize,
    classes: &[ResultClass],
    set_apart: &[&(Vec<i64>, f64)],
) -> Distribution {
    let mut chances: BTreeMap<i64, f64> = source.distributions[metric].shares().collect();
    for (outcome, chance) in set_apart {
        *chances.entry(outcome[metric]).or_default() -= chance;
    }
    let is_set_apart =
        |value: &i64| classes.iter().any(|class| class.metric == metric && class.values.contains(value));
    chances.retain(|value, chance| *chance > ROUNDING && !is_set_apart(value));
    let total: f64 = chances.values().sum();
    Distribution::exact(chances.into_iter().map(|(value, chance)| (value, chance / total)))
}

/// The chance of the least likely pair of throws, of which every chance on the grid is a multiple.
fn least_roll_chance(settings: &FitSettings) -> f64 {
    settings.form.dice.chances()[0].powi(2)
}

/// A quota as two throws can give it, unless they cannot be precise enough.
fn in_whole_rolls<'a>(
    settings: &FitSettings,
    source: &CaseOdds,
    quota: Quota<'a>,
    usual: &[i64],
) -> Option<Quota<'a>> {
    let step = roll_chance(settings);
    let chance = (quota.chance / step).round() * step;
    // On uneven dice the rolls that it gets may be anywhere within half a step.
    let error =
        if step > 2.0 * least_roll_chance(settings) { step / 2.0 } else { (chance - quota.chance).abs() };
    let keeps_mean = |metric: usize| {
        let change = (quota.outcome[metric] - usual[metric]).abs() as f64;
        error * change <= MEAN_PRECISION * settings.allowed_mean_error(source, metric)
    };
    let is_precise = error <= CHANCE_PRECISION * quota.chance && settings.plain_numbers().all(keeps_mean);
    is_precise.then_some(Quota { chance, ..quota })
}

/// The own results of losses and rewards. What is rounded is the chance of "this many or more", so that the
/// chance of each number is within one roll.
fn effect_results<'a>(
    settings: &FitSettings,
    classes: &[ResultClass],
    mut quotas: Vec<(usize, Quota<'a>)>,
) -> Vec<Quota<'a>> {
    let step = least_roll_chance(settings);
    let metric_of = |(class, _): &(usize, Quota)| classes[*class].metric;
    quotas.shared_sort_by_key(|entry| (metric_of(entry), -classes[entry.0].values.start()));
    let mut rounded = Vec::new();
    for of_metric in quotas.chunk_by(|a, b| metric_of(a) == metric_of(b)) {
        let mut carried = 0.0;
        for &(_, quota) in of_metric {
            let chance = ((quota.chance + carried) / step).round() * step;
            carried += quota.chance - chance;
            rounded.extend((chance > 0.0).then_some(Quota { chance, ..quota }));
        }
    }
    rounded
}

/// How many of the lowest pairs of throws it takes to have this chance, and the chance that they then have.
fn lowest_rolls(settings: &FitSettings, wanted: f64) -> (usize, f64) {
    let (mut rolls, mut total) = (0, 0.0);
    for (_, chance) in settings.form.dice.series(2) {
        (rolls, total) = (rolls + 1, total + chance);
        if total >= wanted - ROUNDING {
            break;
        }
    }
    (rolls, total)
}
