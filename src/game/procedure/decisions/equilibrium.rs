//! The Nash equilibrium of a secret choice, by Lemke and Howson's algorithm. Unlike a linear program, it also serves
//! sides whose aims are not opposed.

use itertools::{Itertools, iproduct};

use super::policy::Play;

/// Worths that differ by less than this share of themselves are equal, but for floating-point error.
const TIE: f64 = 1e-12;

/// The same, for the entries of a tableau, which are near 1.
const PIVOT_TIE: f64 = 1e-11;

/// A result of pivoting is kept if no option beats it by this share of its side's best payoff.
const PIVOT_ERROR: f64 = 1e-9;

#[inline(always)]
pub fn is_better(worth: f64, other: f64) -> bool {
    worth - other > TIE * worth.abs()
}

pub fn are_all_tied(worths: impl Iterator<Item = f64>) -> bool {
    worths.minmax().into_option().is_none_or(|(least, most)| !is_better(most, least))
}

/// Seat 0 picks a row and seat 1 a column. Each wants more of its own payoff.
#[derive(Clone)]
pub struct Bimatrix {
    pub columns: usize,
    /// By seat, one row after another.
    pub payoffs: [Vec<f64>; 2],
}

impl Bimatrix {
    fn options(&self, seat: usize) -> usize {
        if seat == 0 { self.payoffs[0].len() / self.columns } else { self.columns }
    }

    fn cell(&self, seat: usize, option: usize, reply: usize) -> f64 {
        let (row, column) = if seat == 0 { (option, reply) } else { (reply, option) };
        self.payoffs[seat][row * self.columns + column]
    }

    fn worth(&self, seat: usize, option: usize, other: &Play) -> f64 {
        other.shares().map(|(reply, share)| share * self.cell(seat, option, reply)).sum()
    }

    fn best_worth(&self, seat: usize, other: &Play) -> f64 {
        (0..self.options(seat)).map(|option| self.worth(seat, option, other)).fold(f64::MIN, f64::max)
    }

    pub fn payoff(&self, seat: usize, plays: &[Play; 2]) -> f64 {
        plays[seat].shares().map(|(option, share)| share * self.worth(seat, option, &plays[1 - seat])).sum()
    }

    /// The range of a seat's payoffs over the cells that these plays can come to.
    pub fn payoff_range(&self, seat: usize, plays: &[Play; 2]) -> f64 {
        let cells = iproduct!(plays[seat].shares(), plays[1 - seat].shares())
            .map(|((option, _), (reply, _))| self.cell(seat, option, reply));
        cells.minmax().into_option().map_or(0.0, |(least, most)| most - least)
    }

    pub fn welfare(&self, plays: &[Play; 2]) -> f64 {
        self.payoff(0, plays) + self.payoff(1, plays)
    }

    /// A seat's payoff if the other knows its play, and makes the first of its best replies.
    pub fn payoff_if_known(&self, seat: usize, play: &Play) -> f64 {
        let best = self.best_worth(1 - seat, play);
        let reply =
            (0..self.options(1 - seat)).find(|&reply| !is_better(best, self.worth(1 - seat, reply, play)));
        play.shares().map(|(option, share)| share * self.cell(seat, option, reply.unwrap_or(0))).sum()
    }

    pub fn is_equilibrium(&self, plays: &[Play; 2]) -> bool {
        (0..2).all(|seat| !is_better(self.best_worth(seat, &plays[1 - seat]), self.payoff(seat, plays)))
    }

    /// What a seat would gain by its best reply.
    fn regret(&self, seat: usize, plays: &[Play; 2]) -> f64 {
        self.best_worth(seat, &plays[1 - seat]) - self.payoff(seat, plays)
    }

    fn is_nearly_equilibrium(&self, plays: &[Play; 2]) -> bool {
        (0..2).all(|seat| {
            let largest = self.payoffs[seat].iter().fold(0.0, |most, payoff| payoff.abs().max(most));
            self.regret(seat, plays) <= PIVOT_ERROR * largest
        })
    }

    /// One vast payoff lets [`Self::is_nearly_equilibrium`] pass errors that are large beside the others.
    pub fn is_precise_equilibrium(&self, plays: &[Play; 2]) -> bool {
        (0..2).all(|seat| {
            let size: f64 = iproduct!(plays[seat].shares(), plays[1 - seat].shares())
                .map(|((option, own), (reply, other))| own * other * self.cell(seat, option, reply).abs())
                .sum();
            self.regret(seat, plays) <= PIVOT_ERROR * size.max(1.0)
        })
    }

    /// Of the equilibria that are found, the first of those that are best for the two seats together. With it comes
    /// whether either seat prefers another.
    pub fn equilibrium(&self) -> Option<([Play; 2], bool)> {
        // No equilibrium takes a dominated option, but a vast penalty on one would spoil the pivoting.
        let kept = self.undominated_options();
        let cells = |seat: usize| {
            let places = iproduct!(&kept[0], &kept[1]);
            places.map(|(row, column)| self.payoffs[seat][row * self.columns + column]).collect()
        };
        let reduced = Self { columns: kept[1].len(), payoffs: [0, 1].map(cells) };
        let (plays, is_disputed) = reduced.best_equilibrium()?;
        let among_all_options = |seat: usize| {
            let mut shares = vec![0.0; self.options(seat)];
            plays[seat].shares().for_each(|(option, share)| shares[kept[seat][option]] = share);
            Play::from_shares(shares)
        };
        Some(([0, 1].map(among_all_options), is_disputed))
    }

    /// For each seat, what is left after the iterated elimination of strictly dominated options.
    fn undominated_options(&self) -> [Vec<usize>; 2] {
        let mut kept = [0, 1].map(|seat| (0..self.options(seat)).collect_vec());
        loop {
            let left = [0, 1].map(|seat| {
                let dominates = |one, other| {
                    let is_better_against =
                        |&reply| is_better(self.cell(seat, one, reply), self.cell(seat, other, reply));
                    kept[1 - seat].iter().all(is_better_against)
                };
                let options = kept[seat].iter().copied();
                options
                    .clone()
                    .filter(|&own| !options.clone().any(|other| dominates(other, own)))
                    .collect_vec()
            });
            if left == kept {
                return kept;
            }
            kept = left;
        }
    }

    fn best_equilibrium(&self) -> Option<([Play; 2], bool)> {
        let pure = iproduct!(0..self.options(0), 0..self.columns)
            .map(|(row, column)| [Play::Option(row), Play::Option(column)])
            .filter(|plays| self.is_equilibrium(plays));
        let mixed = (0..self.options(0) + self.columns)
            .filter_map(|label| self.follow_path(label))
            .filter(|plays| self.is_nearly_equilibrium(plays));
        let mut found = pure.chain(mixed);
        // If the payoffs always add up to the same, all equilibria are worth the same.
        let totals = self.payoffs[0].iter().zip(&self.payoffs[1]).map(|(one, other)| one + other);
        if are_all_tied(totals) {
            return Some((found.next()?, false));
        }
        let found = found.collect_vec();
        let most = found.iter().map(|plays| self.welfare(plays)).fold(f64::MIN, f64::max);
        let chosen = found.iter().find(|plays| !is_better(most, self.welfare(plays)))?;
        let is_preferred =
            |other| (0..2).any(|seat| self.payoff(seat, other) - self.payoff(seat, chosen) > PIVOT_ERROR);
        Some((chosen.clone(), found.iter().any(is_preferred)))
    }

    /// The equilibrium at the end of the path that starts by dropping this label. The labels are the rows, and then
    /// the columns.
    fn follow_path(&self, dropped: usize) -> Option<[Play; 2]> {
        /// Paths are short, unless rounding has led one into a loop.
        const PIVOTS_PER_LABEL: usize = 50;
        let mut tableaux = [0, 1].map(|seat| Tableau::new(self, seat));
        let (mut seat, mut entering) = (usize::from(dropped >= self.options(0)), dropped);
        for _ in 0..PIVOTS_PER_LABEL * (self.options(0) + self.columns) {
            entering = tableaux[seat].pivot(entering)?;
            if entering == dropped {
                return Some([tableaux[0].mix()?, tableaux[1].mix()?]);
            }
            seat = 1 - seat;
        }
        None
    }
}

/// One seat's mixes, under which none of the other seat's options is worth more than 1 to it.
struct Tableau {
    /// A row for each of the other's options. It has an entry for each label, and last its right-hand side.
    rows: Vec<Vec<f64>>,
    /// The label that is basic in each row.
    basis: Vec<usize>,
    own_labels: std::ops::Range<usize>,
    slack_labels: std::ops::Range<usize>,
}

impl Tableau {
    fn new(game: &Bimatrix, seat: usize) -> Self {
        let (other, labels) = (1 - seat, game.options(0) + game.columns);
        let labels_of = |seat| if seat == 0 { 0..game.options(0) } else { game.options(0)..labels };
        let (least, most) = game.payoffs[other].iter().copied().minmax().into_option().unwrap_or_default();
        let row = |(reply, slack): (usize, usize)| {
            let mut row = vec![0.0; labels + 1];
            for (option, label) in labels_of(seat).enumerate() {
                row[label] =
                    1.0 + (game.cell(other, reply, option) - least) / (most - least).max(f64::MIN_POSITIVE);
            }
            (row[slack], row[labels]) = (1.0, 1.0);
            row
        };
        let rows = labels_of(other).enumerate().map(row).collect();
        Self {
            rows,
            basis: labels_of(other).collect(),
            own_labels: labels_of(seat),
            slack_labels: labels_of(other),
        }
    }

    /// Makes a label basic, and gives the one that leaves. Ties go by the lexicographic rule, which never cycles.
    fn pivot(&mut self, entering: usize) -> Option<usize> {
        let mut candidates =
            (0..self.rows.len()).filter(|&row| self.rows[row][entering] > PIVOT_TIE).collect_vec();
        for column in [self.rows[0].len() - 1].into_iter().chain(self.slack_labels.clone()) {
            let ratio = |row: usize| self.rows[row][column] / self.rows[row][entering];
            let least = candidates.iter().map(|&row| ratio(row)).fold(f64::MAX, f64::min);
            candidates.retain(|&row| ratio(row) <= least + PIVOT_TIE);
            if candidates.len() <= 1 {
                break;
            }
        }
        let leaving = *candidates.first()?;
        let pivot_row =
            self.rows[leaving].iter().map(|entry| entry / self.rows[leaving][entering]).collect_vec();
        for row in &mut self.rows {
            let factor = row[entering];
            row.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        self.rows[leaving] = pivot_row;
        Some(std::mem::replace(&mut self.basis[leaving], entering))
    }

    fn mix(&self) -> Option<Play> {
        let mut shares = vec![0.0; self.own_labels.len()];
        for (row, label) in
            self.rows.iter().zip(&self.basis).filter(|(_, label)| self.own_labels.contains(label))
        {
            shares[label - self.own_labels.start] =
                row.last().copied().filter(|&share| share > PIVOT_TIE).unwrap_or(0.0);
        }
        let total: f64 = shares.iter().sum();
        (total > 0.0).then(|| Play::from_shares(shares.iter().map(|share| share / total).collect()))
    }
}
