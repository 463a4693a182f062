//! How the counters stand: a convoy's columns, or loners as a single column.

use super::CUPS;
use crate::input::{Node, Result};

/// The most columns in a convoy, and the most counters in a column.
pub const COLUMN_LIMIT: usize = 8;
pub const ROW_LIMIT: usize = 8;

#[derive(Clone, Default)]
pub struct Column {
    pub name: String,
    pub cup: usize,
    pub entry: i32,
    pub berths: u8,
    /// The adjacent columns' numbers, the one nearer the convoy's middle first.
    pub neighbours: [usize; 2],
}

#[derive(Clone)]
pub struct Formation {
    /// By number, from 1. Beyond both flanks lie columns with no berths, so that every real one
    /// has two neighbours.
    pub columns: [Column; COLUMN_LIMIT + 2],
    pub width: usize,
    /// Face-down counters in each column at the start.
    pub counters: u8,
    /// The columns' numbers in the order that an entering boat tries them.
    pub entry_order: Vec<usize>,
    pub scatters: bool,
    pub is_loners: bool,
}

impl Formation {
    pub(super) fn loners(cup: usize, counters: &Node) -> Result<Self> {
        Ok(Self { is_loners: true, ..Self::new(vec![Column { cup, ..Column::default() }], counters, false)? })
    }

    pub(super) fn convoy(node: &Node) -> Result<Self> {
        let [counters, scatters, columns] = node.exactly(["counters", "scatters", "columns"])?;
        let column = |node: &Node| {
            let [name, cup, entry, berths] = node.exactly(["name", "cup", "entry", "berths"])?;
            Ok(Column {
                name: name.text()?.to_owned(),
                cup: cup.word(CUPS)?,
                entry: entry.whole(0..=30)?,
                berths: berths.whole(0..=16)?,
                neighbours: [0; 2],
            })
        };
        let columns = columns.list(1..=COLUMN_LIMIT, &format!("1 to {COLUMN_LIMIT} columns"))?;
        Self::new(columns.iter().map(column).collect::<Result<_>>()?, counters, scatters.flag()?)
    }

    fn new(listed: Vec<Column>, counters: &Node, scatters: bool) -> Result<Self> {
        let width = listed.len();
        let mut columns: [Column; COLUMN_LIMIT + 2] = Default::default();
        for (number, column) in (1..).zip(listed) {
            let neighbours =
                if 2 * number <= width { [number + 1, number - 1] } else { [number - 1, number + 1] };
            columns[number] = Column { neighbours, ..column };
        }
        let mut entry_order: Vec<usize> = (1..=width).collect();
        entry_order.sort_by_key(|&number| -columns[number].entry);
        Ok(Self {
            columns,
            width,
            counters: counters.whole(1..=ROW_LIMIT as u8)?,
            entry_order,
            scatters,
            is_loners: false,
        })
    }

    /// How many counters the formation can take from a cup.
    pub(super) fn needs(&self, cup: usize) -> usize {
        self.columns[1..=self.width].iter().filter(|column| column.cup == cup).count()
            * usize::from(self.counters)
    }
}
