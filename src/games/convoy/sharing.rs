//! Ways to share a boat's attack points among its targets, once all their markers are seen.

use super::numbers::Rating;
use crate::dice::D10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sharing {
    /// Fixed parcels, whatever the markers are.
    #[default]
    Parcels,
    /// A rule for the table: see [`spread`].
    Spread { least_for_one: i32, least_for_rest: i32 },
    /// For the most expected tons.
    Best,
}

/// What a boat knows of a target before it fires.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// The highest roll that hits, before any attack points are added.
    pub hit_number: i32,
    /// Its tons, times the faces of the damage roll that sink it.
    pub tons_by_faces: i32,
}

impl Prospect {
    /// The tons sunk, added up over every pair of a hit roll and a damage roll. With no points there is no shot.
    fn value(self, points: i32) -> i32 {
        let hitting_faces = (self.hit_number + points - D10.lowest + 1).clamp(0, D10.sides as i32);
        if points == 0 { 0 } else { hitting_faces * self.tons_by_faces }
    }
}

/// The points for each target, in the order of fire.
pub type Shares = [i32; Rating::HIGHEST];

/// The mean tons that these shots sink, at the hit numbers as they stand.
pub fn expected_tons(targets: &[Prospect], shares: &Shares) -> f64 {
    let value: i32 = targets.iter().zip(shares).map(|(target, &points)| target.value(points)).sum();
    f64::from(value) / f64::from(D10.sides * D10.sides)
}

/// The shares with the most expected tons, by dynamic programming as for a knapsack. Of equal ones, it takes that
/// with the most points on the earlier targets. There must be a target.
pub fn best(targets: &[Prospect], points: i32) -> Shares {
    const SIZE: usize = Rating::HIGHEST + 1;
    let last = targets.len() - 1;
    // For each target and number of points left: the most value from there on, and that target's share.
    let mut table = [[(0, 0); SIZE]; Rating::HIGHEST];
    for (index, target) in targets.iter().enumerate().rev() {
        for left in 0..=points {
            table[index][left as usize] = if index == last {
                (target.value(left), left)
            } else {
                let with_share =
                    |share: i32| (target.value(share) + table[index + 1][(left - share) as usize].0, share);
                (0..=left).map(with_share).max().unwrap_or_default()
            };
        }
    }
    let (mut shares, mut left) = (Shares::default(), points);
    for (share, row) in shares.iter_mut().zip(&table[..=last]) {
        *share = row[left as usize].1;
        left -= *share;
    }
    shares
}

/// One point for each target whose hit number is then `least_for_one` or more, while they last. The rest go to the
/// first whose hit number then reaches `least_for_rest`, or else to the one with the highest.
pub fn spread(targets: &[Prospect], points: i32, least_for_one: i32, least_for_rest: i32) -> Shares {
    let (mut shares, mut left) = (Shares::default(), points);
    for (share, target) in shares.iter_mut().zip(targets) {
        *share = i32::from(left > 0 && target.hit_number + 1 >= least_for_one);
        left -= *share;
    }
    let shortfall =
        |&index: &usize| (least_for_rest - (targets[index].hit_number + shares[index] + left)).max(0);
    if let Some(chosen) = (0..targets.len()).min_by_key(shortfall) {
        shares[chosen] += left;
    }
    shares
}

/// Every way to share all the points, with more for the earlier targets first.
pub fn every_way(targets: usize, points: i32) -> Vec<Shares> {
    let mut ways = vec![(Shares::default(), points)];
    for index in 0..targets {
        let mut longer = Vec::new();
        for (mut shares, left) in ways {
            let least = if index + 1 == targets { left } else { 0 };
            for share in (least..=left).rev() {
                shares[index] = share;
                longer.push((shares, left - share));
            }
        }
        ways = longer;
    }
    ways.into_iter().map(|(shares, _)| shares).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_best_shares_are_the_first_of_all_ways_with_the_most_tons(
            listed in prop::collection::vec((-8..10, 0..200), 1..6),
            points in 1..=9,
        ) {
            let prospect = |&(hit_number, tons_by_faces)| Prospect { hit_number, tons_by_faces };
            let targets: Vec<_> = listed.iter().map(prospect).collect();
            let tons = |shares: &Shares| expected_tons(&targets, shares);
            let ways = every_way(targets.len(), points);
            let most = ways.iter().map(tons).fold(0.0, f64::max);
            prop_assert_eq!(Some(&best(&targets, points)), ways.iter().find(|shares| tons(shares) == most));
        }
    }

    #[test]
    fn four_points_go_to_three_targets_in_fifteen_ways() {
        let ways = every_way(3, 4);
        assert_eq!((ways.len(), ways[0][0], ways[14][2]), (15, 4, 4));
    }

    #[test]
    fn the_rule_for_the_table_goes_by_the_hit_numbers() {
        let shares = |hit_numbers: [i32; 3], points| {
            let targets = hit_numbers.map(|hit_number| Prospect { hit_number, tons_by_faces: 1 });
            spread(&targets, points, 1, 3)[..3].to_vec()
        };
        assert_eq!(shares([0, 0, 0], 5), [3, 1, 1]);
        assert_eq!(shares([0, 0, 0], 2), [1, 1, 0]);
        assert_eq!(shares([-1, 2, -1], 4), [0, 4, 0]);
        assert_eq!(shares([-1, 2, -1], 5), [4, 1, 0]);
        assert_eq!(shares([-5, -4, -3], 4), [0, 0, 4]);
    }
}
