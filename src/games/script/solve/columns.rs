//! Joint distributions, as tables. A row is one way that some dice can fall, and a column sorts the rows into classes.
//!
//! A column holds no values: a random variable is a column with a value for each class. So the work on the rows is the
//! same in every state of a fight where the same dice are rolled, and it is done once and remembered.

use std::rc::Rc;

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::tuples::TupleMap;

/// What is remembered is forgotten when it has this many cells. A larger table is not remembered at all.
const REMEMBERED_CELLS: usize = 8_000_000;
const LARGEST_REMEMBERED: usize = 600_000;

pub struct Column {
    pub id: u32,
    /// The chance of each row of its table.
    pub chances: Rc<[f64]>,
    /// The class of each row. Every number below `class_count` is that of some row.
    pub classes: Vec<u32>,
    pub class_count: usize,
}

/// A column that goes into a join.
#[derive(Clone)]
pub struct JoinInput {
    pub column: Rc<Column>,
    /// Whether it is needed afterwards, and whether it is to be read now.
    pub is_kept: bool,
    pub is_read: bool,
}

/// The product of independent tables, with the rows merged that no input tells apart.
pub struct Join {
    /// The inputs that are kept, in order, as columns of the new table.
    pub kept: Vec<Rc<Column>>,
    /// It has a class for each combination of the classes of the inputs that are read.
    pub cases: Rc<Column>,
    /// For each of those inputs, its class in each case.
    pub read: Vec<Vec<u32>>,
}

/// The rows of a table, sorted into the classes that some columns tell apart.
pub struct Partition {
    pub classes: Vec<u32>,
    /// The first row of each class.
    pub first_rows: Vec<u32>,
}

impl Partition {
    pub fn by<'a>(rows: usize, columns: impl IntoIterator<Item = (&'a [u32], usize)>) -> Self {
        let mut partition = Self { classes: vec![0; rows], first_rows: vec![0] };
        for (classes, class_count) in columns {
            if partition.first_rows.len() < rows {
                partition.refine(classes, class_count);
            }
        }
        partition
    }

    fn refine(&mut self, classes: &[u32], class_count: usize) {
        let pairs = self.first_rows.len() as u64 * class_count as u64;
        let is_dense = pairs <= 1024 + 4 * classes.len() as u64;
        let mut dense = vec![u32::MAX; if is_dense { pairs as usize } else { 0 }];
        let mut sparse = HashMap::default();
        self.first_rows.clear();
        for ((row, class), &other) in (0..).zip(&mut self.classes).zip(classes) {
            let pair = u64::from(*class) * class_count as u64 + u64::from(other);
            let refined =
                if is_dense { &mut dense[pair as usize] } else { sparse.entry(pair).or_insert(u32::MAX) };
            if *refined == u32::MAX {
                *refined = self.first_rows.len() as u32;
                self.first_rows.push(row);
            }
            *class = *refined;
        }
    }

    /// The chance of each class.
    pub fn chances(&self, row_chances: &[f64]) -> Vec<f64> {
        let mut chances = vec![0.0; self.first_rows.len()];
        self.classes.iter().zip(row_chances).for_each(|(&class, chance)| chances[class as usize] += chance);
        chances
    }

    /// A column's class in each class of the partition.
    pub fn pick(&self, classes: &[u32]) -> Vec<u32> {
        self.first_rows.iter().map(|&row| classes[row as usize]).collect()
    }
}

impl Column {
    pub fn as_sorting(&self) -> (&[u32], usize) {
        (&self.classes, self.class_count)
    }
}

/// One table of a join, with its rows merged.
struct Merged {
    chances: Vec<f64>,
    /// The classes of each input.
    inputs: Vec<Vec<u32>>,
    cases: Partition,
}

impl Merged {
    fn of(inputs: &[JoinInput]) -> Self {
        let chances = &inputs[0].column.chances;
        let rows = Partition::by(chances.len(), inputs.iter().map(|input| input.column.as_sorting()));
        let merged = inputs.iter().map(|input| rows.pick(&input.column.classes)).collect_vec();
        let read = inputs.iter().zip(&merged).filter(|(input, _)| input.is_read);
        let cases = Partition::by(
            rows.first_rows.len(),
            read.map(|(input, classes)| (&classes[..], input.column.class_count)),
        );
        Self { chances: rows.chances(chances), inputs: merged, cases }
    }
}

/// A table's classes in a product with others, of which those after it have `inner` rows and those before `outer`.
fn spread(classes: &[u32], outer: usize, inner: usize) -> impl Iterator<Item = u32> {
    (0..outer).flat_map(move |_| classes.iter().flat_map(move |&class| std::iter::repeat_n(class, inner)))
}

fn collected(classes: impl Iterator<Item = u32>, rows: usize) -> Vec<u32> {
    let mut all = Vec::with_capacity(rows);
    classes.for_each(|class| all.push(class));
    all
}

/// Makes columns, and remembers those that it has made from others.
#[derive(Default)]
pub struct Columns {
    made: u32,
    coarsened: TupleMap<Rc<Column>>,
    joins: TupleMap<Rc<Join>>,
    remembered_cells: usize,
    /// The cells that it has worked on.
    pub work: u64,
}

impl Columns {
    pub fn column(&mut self, chances: Rc<[f64]>, classes: Vec<u32>, class_count: usize) -> Rc<Column> {
        self.made += 1;
        self.work += classes.len() as u64;
        Rc::new(Column { id: self.made, chances, classes, class_count })
    }

    /// Says whether something of this many cells is to be remembered, and makes room for it.
    fn has_room_for(&mut self, cells: usize) -> bool {
        /// What an entry takes, however small its table.
        const ENTRY_CELLS: usize = 100;
        if self.remembered_cells > REMEMBERED_CELLS {
            (self.coarsened, self.joins, self.remembered_cells) = Default::default();
        }
        self.remembered_cells += if cells <= LARGEST_REMEMBERED { ENTRY_CELLS + cells } else { 0 };
        cells <= LARGEST_REMEMBERED
    }

    /// The column with some of its classes merged: each becomes the one that `merged` gives for it.
    pub fn coarsen(&mut self, column: &Column, merged: &[u32], class_count: usize) -> Rc<Column> {
        let key: SmallVec<[u32; 64]> = merged.iter().copied().chain([column.id]).collect();
        if let Some(remembered) = self.coarsened.get(&key) {
            return remembered.clone();
        }
        let classes = column.classes.iter().map(|&class| merged[class as usize]).collect();
        let coarse = self.column(column.chances.clone(), classes, class_count);
        if self.has_room_for(3 * column.classes.len()) {
            self.coarsened.insert(&key, coarse.clone());
        }
        coarse
    }

    /// `tables` has the inputs of each table. It fails with the number of rows, if there would be more than `most_cells`.
    pub fn join(&mut self, tables: &[impl AsRef<[JoinInput]>], most_cells: usize) -> Result<Rc<Join>, f64> {
        let mut key = SmallVec::<[u32; 16]>::new();
        for table in tables {
            key.extend(table.as_ref().iter().map(|input| {
                input.column.id << 2 | u32::from(input.is_kept) << 1 | u32::from(input.is_read)
            }));
            key.push(0);
        }
        if let Some(remembered) = self.joins.get(&key) {
            return Ok(remembered.clone());
        }
        let inputs = || tables.iter().flat_map(AsRef::as_ref);
        self.work += inputs().map(|input| 3 * input.column.classes.len() as u64).sum::<u64>();
        let merged = tables.iter().map(|table| Merged::of(table.as_ref())).collect_vec();
        // A chance takes the room of two cells, and the cases of one.
        let width = inputs().filter(|input| input.is_kept).count() + 3;
        let rows: f64 = merged.iter().map(|table| table.chances.len() as f64).product();
        if rows * width as f64 > most_cells as f64 {
            return Err(rows);
        }
        let join = Rc::new(self.product(tables, &merged));
        if self.has_room_for(rows as usize * (width + join.read.len())) {
            self.joins.insert(&key, join.clone());
        }
        Ok(join)
    }

    fn product(&mut self, tables: &[impl AsRef<[JoinInput]>], merged: &[Merged]) -> Join {
        let multiply = |so_far: Vec<f64>, table: &Merged| {
            let mut product = Vec::with_capacity(so_far.len() * table.chances.len());
            so_far.iter().for_each(|one| product.extend(table.chances.iter().map(|other| one * other)));
            product
        };
        let chances: Rc<[f64]> = merged.iter().fold(vec![1.0], multiply).into();
        let (rows, case_count) =
            (chances.len(), merged.iter().map(|table| table.cases.first_rows.len()).product());
        let (mut kept, mut read, mut cases) = (Vec::new(), Vec::new(), vec![0; rows]);
        let (mut outer_rows, mut outer_cases) = (1, 1);
        for (inputs, table) in tables.iter().zip(merged) {
            let (own_rows, own_cases) = (table.chances.len(), table.cases.first_rows.len());
            let (inner_rows, inner_cases) =
                (rows / (outer_rows * own_rows), case_count / (outer_cases * own_cases));
            for (input, classes) in inputs.as_ref().iter().zip(&table.inputs) {
                if input.is_kept {
                    let classes = collected(spread(classes, outer_rows, inner_rows), rows);
                    kept.push(self.column(chances.clone(), classes, input.column.class_count));
                }
                if input.is_read {
                    read.push(collected(
                        spread(&table.cases.pick(classes), outer_cases, inner_cases),
                        case_count,
                    ));
                }
            }
            let mut cases = cases.iter_mut();
            spread(&table.cases.classes, outer_rows, inner_rows).for_each(|own| {
                *cases.next().expect("there is a case for each row") += own * inner_cases as u32;
            });
            (outer_rows, outer_cases) = (outer_rows * own_rows, outer_cases * own_cases);
        }
        Join { kept, cases: self.column(chances, cases, case_count), read }
    }
}
