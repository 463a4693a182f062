//! The chance of each result of a pool of dice.

use super::roller::{Kept, Pool, Shots};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Roll {
    Total(Pool),
    Keep(Pool, Kept),
    Hits(Vec<Shots>),
}

/// Every result that can come up, with its chance. A total, or a number of hits, is a list of one.
pub type Spread = Vec<(Vec<i64>, f64)>;

/// The chances of the sum of two independent counts.
fn added(one: &[f64], other: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; one.len() + other.len() - 1];
    for (shift, weight) in other.iter().enumerate() {
        sums[shift..].iter_mut().zip(one).for_each(|(sum, chance)| *sum += chance * weight);
    }
    sums
}

fn with_dice(so_far: Vec<f64>, dice: u32, die: &[f64]) -> Vec<f64> {
    (0..dice).fold(so_far, |sums, _| added(&sums, die))
}

/// Deals the faces from `face` down: of the `dice` still to place, any number may show this one.
fn keep_highest(face: u32, dice: u32, wanted: usize, kept: &[i64], chance: f64, all: &mut Spread) {
    let (mut passed, mut counts) = (chance, Vec::new());
    for face in (1..=face).rev() {
        let shows = 1.0 / f64::from(face);
        counts.clear();
        counts.extend(with_dice(vec![passed], dice, &[1.0 - shows, shows]));
        let room = wanted - kept.len();
        let more = |count| [kept, &vec![i64::from(face); count]].concat();
        all.push((more(room), counts[room..].iter().sum()));
        for count in (1..room).filter(|&count| counts[count] > 0.0) {
            keep_highest(face - 1, dice - count as u32, wanted, &more(count), counts[count], all);
        }
        passed = counts[0];
    }
}

impl Roll {
    /// About how many operations its spread takes to work out.
    pub fn cost(&self) -> f64 {
        match self {
            Self::Total(Pool { count, sides }) => {
                (f64::from(*count) * f64::from(*sides)).powi(2) / 50.0 + f64::from(*sides) * 10.0
            }
            Self::Hits(shots) => {
                shots.iter().map(|one| f64::from(one.pool.count)).sum::<f64>().powi(2) / 20.0
            }
            Self::Keep(Pool { count, sides }, Kept::Highest(kept) | Kept::Lowest(kept)) => {
                let results: f64 =
                    (1..=*kept.min(count)).map(|die| f64::from(sides - 1 + die) / f64::from(die)).product();
                results * (100.0 + f64::from(*count) * (5.0 + f64::from(*count) / 20.0))
            }
        }
    }

    pub fn spread(&self) -> Spread {
        let counted =
            |least: u32, chances: Vec<f64>| (i64::from(least)..).map(|sum| vec![sum]).zip(chances).collect();
        let mut all: Spread = match self {
            Self::Total(Pool { count, sides }) => {
                counted(*count, with_dice(vec![1.0], *count, &vec![1.0 / f64::from(*sides); *sides as usize]))
            }
            Self::Hits(shots) => {
                let fire = |so_far, Shots { pool, faces }: &Shots| {
                    let hit = (1..=pool.sides).filter(|&face| faces.contains(&face.into())).count() as f64
                        / f64::from(pool.sides);
                    with_dice(so_far, pool.count, &[1.0 - hit, hit])
                };
                counted(0, shots.iter().fold(vec![1.0], fire))
            }
            Self::Keep(Pool { count, sides }, which @ (Kept::Highest(kept) | Kept::Lowest(kept))) => {
                let mut all = Vec::new();
                match *kept.min(count) {
                    0 => all.push((Vec::new(), 1.0)),
                    kept => keep_highest(*sides, *count, kept as usize, &[], 1.0, &mut all),
                }
                if matches!(which, Kept::Lowest(_)) {
                    all.iter_mut()
                        .flat_map(|result| &mut result.0)
                        .for_each(|face| *face = i64::from(*sides) + 1 - *face);
                }
                all
            }
        };
        all.retain(|result| result.1 > 0.0);
        all
    }
}
