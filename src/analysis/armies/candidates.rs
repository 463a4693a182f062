//! The armies that a budget pays for.

use itertools::Itertools;

use super::prices::{Army, Points, PricedKind, cost_of};

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub kinds: &'a [PricedKind],
    pub points: Points,
}

impl Budget<'_> {
    pub fn allows(self, army: &[u64]) -> bool {
        cost_of(army, self.kinds) <= self.points
    }

    /// How many more of a kind the army has room and points for.
    fn room(self, army: &[u64], kind: usize) -> u64 {
        let left = Points(self.points.0 - cost_of(army, self.kinds).0);
        left.buy(self.kinds[kind].cost).min(self.kinds[kind].most - army[kind])
    }

    fn filled(self, mut army: Army, kind: usize) -> Army {
        army[kind] += self.room(&army, kind);
        army
    }

    /// Every army but the empty one.
    pub fn all(self) -> impl Iterator<Item = Army> {
        let next = move |army: &Army| {
            let mut army = army.clone();
            for kind in 0..army.len() {
                if self.room(&army, kind) > 0 {
                    army[kind] += 1;
                    return Some(army);
                }
                army[kind] = 0;
            }
            None
        };
        std::iter::successors(Some(vec![0; self.kinds.len()]), next).skip(1)
    }

    /// Where a search starts: each kind alone, each pair with half the points each, and all in equal shares.
    pub fn starts(self) -> Vec<Army> {
        /// With more kinds than this, the pairs are too many.
        const MOST_PAIRED: usize = 12;
        let count = self.kinds.len();
        let shared = |members: Vec<usize>| {
            let share = Self { points: Points(self.points.0 / members.len() as i128), ..self };
            let mut army = vec![0; count];
            members.iter().for_each(|&kind| army[kind] = share.room(&vec![0; count], kind));
            members.into_iter().fold(army, |army, kind| self.filled(army, kind))
        };
        let pairs = (0..count).combinations(2).filter(|_| count <= MOST_PAIRED);
        (0..count).map(|kind| vec![kind]).chain(pairs).chain([(0..count).collect()]).map(shared).collect()
    }

    /// An army in the same proportions as one for another budget, with what is left spent on each kind in turn.
    pub fn scaled(self, army: &[u64]) -> Vec<Army> {
        let ratio = self.points.value() / cost_of(army, self.kinds).value();
        let count = |(&count, kind): (&u64, &PricedKind)| ((count as f64 * ratio) as u64).min(kind.most);
        let scaled: Army = army.iter().zip(self.kinds).map(count).collect();
        (0..army.len())
            .map(|kind| self.filled(scaled.clone(), kind))
            .filter(|army| self.allows(army))
            .collect()
    }

    /// The army with about so many points of one kind given up, and spent on another or not at all.
    pub fn exchanges(self, army: &[u64], step: Points) -> Vec<Army> {
        let mut near = Vec::new();
        for (given, taken) in self.moves(army) {
            let fewer =
                without(army, given, step.max(self.kinds[taken].cost).buy(self.kinds[given].cost).max(1));
            let exchanged =
                if given == taken { fewer } else { self.filled(self.filled(fewer, taken), given) };
            near.push(exchanged);
        }
        near
    }

    /// The army with a few units of one kind given up for some of another, and what is left spent on any third.
    pub fn small_exchanges(self, army: &[u64]) -> Vec<Army> {
        /// Of the kind that is given up, or else of the one that is taken.
        const FEW: u64 = 2;
        let mut near = (0..army.len()).map(|kind| self.filled(army.to_vec(), kind)).collect_vec();
        for ((given, taken), number) in self.moves(army).cartesian_product(1..=FEW) {
            let paying = (i128::from(number) * self.kinds[taken].cost.0)
                .unsigned_abs()
                .div_ceil(self.kinds[given].cost.0.unsigned_abs());
            for fewer in [number, paying as u64].map(|count| without(army, given, count)) {
                if given == taken {
                    near.push(fewer);
                    continue;
                }
                let mut with_few = fewer.clone();
                with_few[taken] += self.room(&fewer, taken).min(number);
                near.extend(
                    (0..army.len())
                        .map(|third| self.filled(with_few.clone(), third))
                        .filter(|army| self.is_spent(army)),
                );
                near.push(self.filled(fewer, taken));
            }
        }
        near
    }

    /// Whether nothing more can be bought.
    fn is_spent(self, army: &[u64]) -> bool {
        (0..army.len()).all(|kind| self.room(army, kind) == 0)
    }

    /// Each kind that the army has, with each kind.
    fn moves(self, army: &[u64]) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..army.len()).filter(|&kind| army[kind] > 0).cartesian_product(0..army.len())
    }
}

fn without(army: &[u64], kind: usize, count: u64) -> Army {
    let mut fewer = army.to_vec();
    fewer[kind] = fewer[kind].saturating_sub(count);
    fewer
}
