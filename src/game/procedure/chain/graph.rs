//! A chain's nodes, and their transitions.

use std::ops::{ControlFlow, Range};

/// The node whose transitions say where the fight starts.
pub const SOURCE: usize = 0;

/// Following this many transitions counts as one of a script's operations.
const TRANSITIONS_PER_OPERATION: u64 = 3;

/// A node, or a row or a column of a grid, with its chance.
pub type Edge = (u32, f64);

/// The nodes that two independent results lead to, by a row for the one and a column for the other. Where each of two
/// sides can be left in n ways, a node then keeps 2n chances and not n × n, and all nodes share the grid.
pub type Grid = Vec<Vec<u32>>;

#[derive(Clone)]
pub enum Transitions {
    Unexplored,
    Final,
    /// These, as the next, are ranges of the chain's edges.
    Listed(Range<u32>),
    Product {
        grid: u32,
        rows: Range<u32>,
        columns: Range<u32>,
    },
    /// As [`ChoiceNode`]. Its edges are equally likely, until a policy says otherwise.
    Choice {
        players: [Option<u8>; 2],
        columns: u16,
        edges: Range<u32>,
    },
}

/// A node at which seat 0 picks a row, and seat 1 a column. An open choice has only one column.
#[derive(Clone, Copy)]
pub struct ChoiceNode<'a> {
    /// A seat with no player has only one option.
    pub players: [Option<usize>; 2],
    pub columns: usize,
    /// The node that each pair of options leads to, one row after another.
    pub targets: &'a [u32],
}

impl ChoiceNode<'_> {
    #[inline(always)]
    pub fn options(&self, seat: usize) -> usize {
        match (seat, self.columns) {
            (0, 1) => self.targets.len(),
            (0, columns) => self.targets.len() / columns,
            (_, columns) => columns,
        }
    }

    /// Where a seat's option leads, if the other seat's is the `reply`.
    #[inline(always)]
    pub fn target(&self, seat: usize, option: usize, reply: usize) -> usize {
        let (row, column) = if seat == 0 { (option, reply) } else { (reply, option) };
        self.targets[row * self.columns + column] as usize
    }
}

pub struct Chain {
    transitions: Vec<Transitions>,
    starts_round: Vec<bool>,
    /// The two halves of each edge.
    targets: Vec<u32>,
    chances: Vec<f64>,
    pub grids: Vec<Grid>,
}

/// A place among a node's transitions.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    row: usize,
    pub column: usize,
}

/// A chain as it is, or as it is played.
pub trait Graph {
    fn chain(&self) -> &Chain;

    fn for_each_transition(&self, node: usize, visit: impl FnMut(usize, f64));

    /// Visits the nodes that this one leads to, from the cursor on. If `visit` breaks, it gives that node, and leaves
    /// the cursor just after it.
    fn resume(
        &self,
        node: usize,
        cursor: &mut Cursor,
        visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<usize>;
}

impl Default for Chain {
    fn default() -> Self {
        let (transitions, starts_round) = (vec![Transitions::Unexplored], vec![false]);
        Self { transitions, starts_round, targets: Vec::new(), chances: Vec::new(), grids: Vec::new() }
    }
}

impl Chain {
    pub fn len(&self) -> usize {
        self.transitions.len()
    }

    /// About the memory that its nodes and edges take, with what a solve needs for each.
    pub fn bytes(&self) -> usize {
        80 * self.len() + 12 * self.targets.len()
    }

    /// Each visit to a node that `starts_round`, and is not final, counts as a round.
    pub fn add_node(&mut self, starts_round: bool) -> usize {
        self.transitions.push(Transitions::Unexplored);
        self.starts_round.push(starts_round);
        self.len() - 1
    }

    pub fn make_final(&mut self, node: usize) {
        self.transitions[node] = Transitions::Final;
    }

    pub fn set_transitions(&mut self, node: usize, edges: impl IntoIterator<Item = Edge>) {
        self.transitions[node] = Transitions::Listed(self.add_edges(edges));
    }

    /// The node leads to every cell of the grid that is in one of these rows and one of these columns.
    pub fn set_product(&mut self, node: usize, grid: usize, rows: &[Edge], columns: &[Edge]) {
        let (rows, columns) = (self.add_edges(rows.iter().copied()), self.add_edges(columns.iter().copied()));
        self.transitions[node] = Transitions::Product { grid: grid as u32, rows, columns };
    }

    pub fn set_choice(&mut self, node: usize, ChoiceNode { players, columns, targets }: ChoiceNode) {
        let edges = self.add_edges(targets.iter().map(|&target| (target, 1.0 / targets.len() as f64)));
        let players = players.map(|player| player.map(|player| player as u8));
        self.transitions[node] = Transitions::Choice { players, columns: columns as u16, edges };
    }

    #[inline]
    pub fn choice(&self, node: usize) -> Option<ChoiceNode<'_>> {
        let Transitions::Choice { players, columns, edges } = &self.transitions[node] else { return None };
        let players = players.map(|player| player.map(usize::from));
        Some(ChoiceNode { players, columns: (*columns).into(), targets: self.edges(edges).0 })
    }

    /// The node that one leads to, given uniform fractions.
    pub fn sample_transition(&self, node: usize, mut fraction: impl FnMut() -> f64) -> Option<usize> {
        let mut pick = |edges: &Range<u32>| {
            let ((targets, chances), mut left) = (self.edges(edges), fraction());
            let place = chances.iter().position(|chance| {
                left -= chance;
                left < 0.0
            });
            place.map_or(targets.last(), |place| targets.get(place)).map(|&target| target as usize)
        };
        match &self.transitions[node] {
            Transitions::Listed(edges) | Transitions::Choice { edges, .. } => pick(edges),
            Transitions::Product { grid, rows, columns } => {
                Some(self.grids[*grid as usize][pick(rows)?][pick(columns)?] as usize)
            }
            Transitions::Final | Transitions::Unexplored => None,
        }
    }

    fn add_edges(&mut self, edges: impl IntoIterator<Item = Edge>) -> Range<u32> {
        let first = self.targets.len() as u32;
        for (target, chance) in edges {
            self.targets.push(target);
            self.chances.push(chance);
        }
        first..self.targets.len() as u32
    }

    pub fn transitions(&self, node: usize) -> &Transitions {
        &self.transitions[node]
    }

    pub fn is_explored(&self, node: usize) -> bool {
        !matches!(self.transitions[node], Transitions::Unexplored)
    }

    #[inline]
    pub(super) fn starts_round(&self, node: usize) -> bool {
        self.starts_round[node]
    }

    /// What following all of a node's transitions counts as, in operations.
    pub fn work(&self, node: usize) -> u64 {
        let transitions = match &self.transitions[node] {
            Transitions::Listed(edges) | Transitions::Choice { edges, .. } => edges.len(),
            Transitions::Product { rows, columns, .. } => rows.len() * columns.len(),
            _ => 0,
        };
        2 + transitions as u64 / TRANSITIONS_PER_OPERATION
    }

    #[inline(always)]
    fn edges(&self, range: &Range<u32>) -> (&[u32], &[f64]) {
        let range = range.start as usize..range.end as usize;
        (&self.targets[range.clone()], &self.chances[range])
    }
}

impl Graph for Chain {
    fn chain(&self) -> &Chain {
        self
    }

    #[inline(always)]
    fn for_each_transition(&self, node: usize, mut visit: impl FnMut(usize, f64)) {
        match &self.transitions[node] {
            Transitions::Listed(edges) | Transitions::Choice { edges, .. } => {
                let (targets, chances) = self.edges(edges);
                targets.iter().zip(chances).for_each(|(&to, &chance)| visit(to as usize, chance));
            }
            Transitions::Product { grid, rows, columns } => {
                let ((rows, row_chances), (columns, column_chances)) =
                    (self.edges(rows), self.edges(columns));
                for (&row, &row_chance) in rows.iter().zip(row_chances) {
                    let cells = &self.grids[*grid as usize][row as usize][..];
                    for (&column, &column_chance) in columns.iter().zip(column_chances) {
                        visit(cells[column as usize] as usize, row_chance * column_chance);
                    }
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn resume(
        &self,
        node: usize,
        cursor: &mut Cursor,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<usize> {
        #[inline(always)]
        fn scan(
            column: &mut usize,
            columns: &[u32],
            cells: Option<&[u32]>,
            visit: &mut impl FnMut(usize) -> ControlFlow<()>,
        ) -> Option<usize> {
            // The app's build would not inline `position`.
            for (passed, &next) in columns[*column..].iter().enumerate() {
                let node = cells.map_or(next, |cells| cells[next as usize]) as usize;
                if visit(node).is_break() {
                    *column += passed + 1;
                    return Some(node);
                }
            }
            None
        }
        match &self.transitions[node] {
            Transitions::Listed(edges) | Transitions::Choice { edges, .. } => {
                scan(&mut cursor.column, self.edges(edges).0, None, &mut visit)
            }
            Transitions::Product { grid, rows, columns } => {
                while let Some(&row) = self.edges(rows).0.get(cursor.row) {
                    let cells = &self.grids[*grid as usize][row as usize];
                    if let Some(found) =
                        scan(&mut cursor.column, self.edges(columns).0, Some(cells), &mut visit)
                    {
                        return Some(found);
                    }
                    *cursor = Cursor { row: cursor.row + 1, column: 0 };
                }
                None
            }
            _ => None,
        }
    }
}
