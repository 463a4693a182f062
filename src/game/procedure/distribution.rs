//! The exact chance of each result of a pool of dice: its total, its hits, or the dice that are kept.

use super::roller::{Kept, Pool, Shots};

/// Some dice, and how they are read.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum PoolRoll {
    Total(Pool),
    Keep(Pool, Kept),
    Hits(Vec<Shots>),
}

/// Every result that can come up, with its chance. A total, or a number of hits, is a list of one.
pub type PoolDistribution = Vec<(Vec<i64>, f64)>;

impl PoolRoll {
    /// About how many of a script's operations its distribution takes to work out. Each formula has the
    /// order of growth of its method, and its constants only set the scale.
    pub fn cost(&self) -> f64 {
        match self {
            Self::Total(Pool { count, sides }) => {
                (f64::from(*count) * f64::from(*sides)).powi(2) / 50.0 + f64::from(*sides) * 10.0
            }
            Self::Hits(shots) => {
                let dice: f64 = shots.iter().map(|shots| f64::from(shots.pool.count)).sum();
                dice.powi(2) / 20.0
            }
            Self::Keep(Pool { count, sides }, Kept::Highest(kept) | Kept::Lowest(kept)) => {
                // The number of sorted lists of the kept faces, which is a binomial coefficient.
                let results: f64 =
                    (1..=*kept.min(count)).map(|die| f64::from(sides - 1 + die) / f64::from(die)).product();
                results * (100.0 + f64::from(*count) * (5.0 + f64::from(*count) / 20.0))
            }
        }
    }

    pub fn distribution(&self) -> PoolDistribution {
        let mut results = match self {
            Self::Total(pool) => totals(*pool),
            Self::Hits(shots) => hits(shots),
            Self::Keep(pool, Kept::Highest(kept)) => highest(*pool, *kept),
            Self::Keep(pool, Kept::Lowest(kept)) => lowest(*pool, *kept),
        };
        results.retain(|&(_, chance)| chance > 0.0);
        results
    }
}

/// The chances of the sum of two independent counts. Each list is indexed by the count.
fn convolve(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; first.len() + second.len() - 1];
    for (shift, weight) in second.iter().enumerate() {
        sums[shift..].iter_mut().zip(first).for_each(|(sum, chance)| *sum += chance * weight);
    }
    sums
}

/// The chances of a count after adding some `dice` to it, each of which scores with the chances in `die`.
fn add_dice(chances: Vec<f64>, dice: u32, die: &[f64]) -> Vec<f64> {
    /// A count that is possible keeps at least this chance, where a float would underflow to 0.
    const LEAST_CHANCE: f64 = 1e-300;
    let possible = possible_counts(&chances).zip(possible_counts(die));
    let mut sums = (0..dice).fold(chances, |sums, _| convolve(&sums, die));
    if let Some(((least, most), (least_on_a_die, most_on_a_die))) = possible {
        let dice = dice as usize;
        for sum in &mut sums[least + dice * least_on_a_die..=most + dice * most_on_a_die] {
            *sum = sum.max(LEAST_CHANCE);
        }
    }
    sums
}

/// The least and the greatest count that have a chance.
fn possible_counts(chances: &[f64]) -> Option<(usize, usize)> {
    let is_possible = |&chance: &f64| chance > 0.0;
    chances.iter().position(is_possible).zip(chances.iter().rposition(is_possible))
}

/// Pairs the chances with the numbers from `least` up.
fn numbered_from(least: u32, chances: Vec<f64>) -> PoolDistribution {
    (i64::from(least)..).map(|number| vec![number]).zip(chances).collect()
}

fn totals(Pool { count, sides }: Pool) -> PoolDistribution {
    let die = vec![1.0 / f64::from(sides); sides as usize];
    numbered_from(count, add_dice(vec![1.0], count, &die))
}

fn hits(shots: &[Shots]) -> PoolDistribution {
    let mut chances = vec![1.0];
    for Shots { pool, faces } in shots {
        let hitting_faces = (1..=pool.sides).filter(|&face| faces.contains(&face.into())).count();
        let hit = hitting_faces as f64 / f64::from(pool.sides);
        chances = add_dice(chances, pool.count, &[1.0 - hit, hit]);
    }
    numbered_from(0, chances)
}

fn highest(pool: Pool, kept: u32) -> PoolDistribution {
    let mut results = Vec::new();
    match kept.min(pool.count) {
        0 => results.push((Vec::new(), 1.0)),
        wanted => extend_highest(pool.sides, pool.count, wanted as usize, &[], 1.0, &mut results),
    }
    results
}

/// By symmetry, the lowest dice are the highest ones with every face turned over.
fn lowest(pool: Pool, kept: u32) -> PoolDistribution {
    let mut results = highest(pool, kept);
    for face in results.iter_mut().flat_map(|(faces, _)| faces) {
        *face = i64::from(pool.sides) + 1 - *face;
    }
    results
}

/// Adds to `results` every list of `wanted` faces that starts with `kept`, which has this `chance`.
/// The other `dice` all show `top_face` or less.
///
/// It goes down the faces. Of the dice that show no more than a face, a binomial number show that face.
fn extend_highest(
    top_face: u32,
    dice: u32,
    wanted: usize,
    kept: &[i64],
    chance: f64,
    results: &mut PoolDistribution,
) {
    let room = wanted - kept.len();
    // The chance of `kept`, with none of the other dice above the current face.
    let mut none_higher = chance;
    for face in (1..=top_face).rev() {
        let shows_face = 1.0 / f64::from(face);
        let by_count = add_dice(vec![none_higher], dice, &[1.0 - shows_face, shows_face]);
        let kept_with = |count| [kept, &vec![i64::from(face); count]].concat();
        // Enough dice show this face to fill the list.
        results.push((kept_with(room), by_count[room..].iter().sum()));
        for count in (1..room).filter(|&count| by_count[count] > 0.0) {
            extend_highest(
                face - 1,
                dice - count as u32,
                wanted,
                &kept_with(count),
                by_count[count],
                results,
            );
        }
        none_higher = by_count[0];
    }
}
