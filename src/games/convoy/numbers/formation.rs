//! How the counters stand: a convoy's columns, or loners as a single column.

use super::values::cup;
use crate::keys::{Declaration, flag, keys, table, text, whole};
use crate::sorting::SharedSorted;

/// The most columns in a convoy, and the most counters in a column.
pub const COLUMN_LIMIT: usize = 8;
pub const ROW_LIMIT: usize = 8;

/// A set of a convoy's columns, as bits. The bits are in the order that an entering boat tries them: by
/// falling entry number, and then from starboard.
pub type Columns = u8;

#[derive(Clone, Default)]
pub struct Column {
    pub name: String,
    pub cup: usize,
    /// The least entry roll that lets a boat into it.
    entry: i32,
    /// How many boats it has room for.
    pub berths: u8,
    /// The adjacent columns' numbers, the one nearer the convoy's middle first.
    pub neighbours: [usize; 2],
    /// This column alone.
    pub bit: Columns,
    /// The adjacent columns that have a higher entry number.
    pub inward: Columns,
}

const HIGHEST_ENTRY: usize = 30;

#[derive(Clone)]
pub struct Formation {
    /// By number, from 1. Beyond both flanks lie columns with no berths, so that every real one
    /// has two neighbours.
    pub columns: [Column; COLUMN_LIMIT + 2],
    pub width: usize,
    /// Face-down counters in each column at the start.
    pub counters: u8,
    /// For each bit of a [`Columns`], the number of its column. The last entry, 0, is for the empty set.
    by_bit: [u8; COLUMN_LIMIT + 1],
    /// By entry roll: the columns whose number it meets.
    met: [Columns; HIGHEST_ENTRY + 1],
    pub scatters: bool,
    pub is_loners: bool,
}

keys! {
    struct FormationKeys {
        counters: u8 = column_length(),
        scatters: bool = flag(),
        columns: Vec<ColumnKeys> = table().list(1..=COLUMN_LIMIT, format!("1 to {COLUMN_LIMIT} columns")),
    }

    struct ColumnKeys {
        name: String = text(),
        cup: usize = cup(),
        entry: i32 = whole(0..=HIGHEST_ENTRY as i32),
        berths: u8 = whole(0..=16),
    }
}

/// The number of counters in each column.
pub(super) fn column_length() -> Declaration<u8> {
    whole(1..=ROW_LIMIT as u8)
}

impl Formation {
    pub(super) fn loners(cup: usize, counters: u8) -> Self {
        Self { is_loners: true, ..Self::new(vec![Column { cup, ..Column::default() }], counters, false) }
    }

    pub(super) fn declare_convoy() -> Declaration<Self> {
        let column = |ColumnKeys { name, cup, entry, berths }| Column {
            name,
            cup,
            entry,
            berths,
            ..Column::default()
        };
        table().map(move |FormationKeys { counters, scatters, columns }| {
            Self::new(columns.into_iter().map(column).collect(), counters, scatters)
        })
    }

    fn new(listed: Vec<Column>, counters: u8, scatters: bool) -> Self {
        let width = listed.len();
        let mut columns: [Column; COLUMN_LIMIT + 2] = Default::default();
        for (number, column) in (1..).zip(listed) {
            let neighbours =
                if 2 * number <= width { [number + 1, number - 1] } else { [number - 1, number + 1] };
            columns[number] = Column { neighbours, ..column };
        }
        let mut by_bit = [0; COLUMN_LIMIT + 1];
        for (bit, number) in (1..=width).shared_sorted_by_key(|&number| -columns[number].entry).enumerate() {
            by_bit[bit] = number as u8;
            columns[number].bit = 1 << bit;
        }
        for number in 1..=width {
            let neighbours = columns[number].neighbours.map(|beside| &columns[beside]);
            let inward = neighbours.iter().filter(|beside| beside.entry > columns[number].entry);
            columns[number].inward = inward.map(|beside| beside.bit).sum();
        }
        let met = std::array::from_fn(|roll| {
            columns.iter().filter(|column| column.entry <= roll as i32).map(|column| column.bit).sum()
        });
        Self { columns, width, counters, by_bit, met, scatters, is_loners: false }
    }

    #[inline(always)]
    pub fn met_by(&self, entry_roll: i32) -> Columns {
        self.met[(entry_roll as usize).min(HIGHEST_ENTRY)]
    }

    /// The number of the column that a boat would take first, or 0 if there is none.
    #[inline(always)]
    pub fn first_of(&self, columns: Columns) -> usize {
        self.by_bit[columns.trailing_zeros() as usize].into()
    }

    /// How many counters the formation can take from a cup.
    pub(super) fn needs(&self, cup: usize) -> usize {
        self.columns[1..=self.width].iter().filter(|column| column.cup == cup).count()
            * usize::from(self.counters)
    }
}
