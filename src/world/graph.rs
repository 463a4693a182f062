//! The generator's cell graph: which cells adjoin, and the shape of each.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::cells::{CellCentres, SEA_LEVEL};
use super::mesh::{Mesh, RingStep};
use super::model::{MapPoint, squared_distance};

pub type CellId = usize;

pub struct CellGraph {
    pub centres: Vec<MapPoint>,
    pub heights: Vec<i32>,
    /// For each cell, the island, ocean or lake that it is part of. It is the lowest cell of that.
    pub features: Vec<CellId>,
    /// With the points of the boundary, which are numbered after the cells.
    rings: Vec<Vec<RingStep>>,
    /// By triangle.
    corners: Vec<MapPoint>,
}

impl CellGraph {
    pub(super) fn new(cells: &CellCentres) -> Self {
        let centres = cells.sites.iter().map(|site| site.centre).collect_vec();
        let mesh = Mesh::new(&centres, &cells.boundary);
        let mut graph = Self {
            heights: cells.sites.iter().map(|site| site.height).collect(),
            features: vec![0; centres.len()],
            rings: (0..centres.len()).map(|cell| mesh.ring(cell).collect()).collect(),
            corners: mesh.circumcentres(),
            centres,
        };
        let (land, water): (Vec<_>, Vec<_>) = graph.cells().partition(|&cell| graph.is_land(cell));
        for feature in [graph.components(&land), graph.components(&water)].concat() {
            feature.iter().for_each(|&cell| graph.features[cell] = feature[0]);
        }
        graph
    }

    pub fn cells(&self) -> std::ops::Range<CellId> {
        0..self.centres.len()
    }

    pub fn is_land(&self, cell: CellId) -> bool {
        self.heights[cell] >= SEA_LEVEL
    }

    /// In the generator's order.
    pub fn neighbours(&self, cell: CellId) -> impl Iterator<Item = CellId> + Clone {
        self.rings[cell].iter().map(|step| step.neighbour).filter(|&other| other < self.centres.len())
    }

    /// In pixels, as the crow flies.
    pub fn distance(&self, from: CellId, to: CellId) -> f64 {
        squared_distance(self.centres[from], self.centres[to]).sqrt()
    }

    /// The one of the `cells` that is nearest to a point.
    pub fn nearest_of(&self, cells: impl Iterator<Item = CellId>, point: MapPoint) -> Option<CellId> {
        let distance = |cell: CellId| squared_distance(self.centres[cell], point);
        cells.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    /// A coastal cell's nearest water, where its ships lie.
    pub fn haven(&self, cell: CellId) -> Option<CellId> {
        self.nearest_of(self.neighbours(cell).filter(|&other| !self.is_land(other)), self.centres[cell])
    }

    /// Splits some cells into the groups that hang together. Each group starts with the first of its cells.
    pub fn components(&self, cells: &[CellId]) -> Vec<Vec<CellId>> {
        let mut is_left = vec![false; self.centres.len()];
        cells.iter().for_each(|&cell| is_left[cell] = true);
        let mut components = Vec::new();
        for &first in cells {
            if std::mem::take(&mut is_left[first]) {
                components.push(self.flood(&[first], |_, to| std::mem::take(&mut is_left[to])));
            }
        }
        components
    }

    /// A breadth-first search. It gives the `starts`, and then each cell that `enters` lets it step into from
    /// another. `enters` must accept a cell only once.
    pub fn flood(&self, starts: &[CellId], mut enters: impl FnMut(CellId, CellId) -> bool) -> Vec<CellId> {
        let mut queue = VecDeque::from(starts.to_vec());
        let mut reached = Vec::new();
        while let Some(cell) = queue.pop_front() {
            reached.push(cell);
            queue.extend(self.neighbours(cell).filter(|&other| enters(cell, other)));
        }
        reached
    }

    /// In square pixels, as the generator stores it.
    pub fn area(&self, cell: CellId) -> u64 {
        let corners = self.rings[cell].iter().map(|step| self.corners[step.triangle]).collect_vec();
        let doubled: f64 =
            corners.iter().circular_tuple_windows().map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
        u64::from((doubled.abs() / 2.0) as u16)
    }

    /// The closed lines round some cells, and round any holes among them.
    pub fn outline(&self, cells: &[CellId]) -> Vec<Vec<MapPoint>> {
        let members: foldhash::HashSet<CellId> = cells.iter().copied().collect();
        // Three cells meet at a corner, so only one side of the outline leaves it.
        let mut next_corner = BTreeMap::new();
        for &cell in cells {
            for (before, step) in self.rings[cell].iter().circular_tuple_windows() {
                if !members.contains(&step.neighbour) {
                    next_corner.insert(before.triangle, step.triangle);
                }
            }
        }
        let mut lines = Vec::new();
        while let Some((first, second)) = next_corner.pop_first() {
            let rest = std::iter::successors(Some(second), |corner| next_corner.remove(corner));
            let corners = std::iter::once(first).chain(rest.take_while(|&corner| corner != first));
            lines.push(corners.map(|corner| self.corners[corner]).collect());
        }
        lines
    }

    /// The cell that is the most steps from the edge of these, where a label fits best.
    pub fn innermost(&self, cells: &[CellId]) -> Option<CellId> {
        let mut inner: foldhash::HashSet<CellId> = cells.iter().copied().collect();
        let is_at_edge =
            |&cell: &CellId| self.rings[cell].iter().any(|step| !inner.contains(&step.neighbour));
        let edge = cells.iter().copied().filter(is_at_edge).collect_vec();
        edge.iter().for_each(|cell| _ = inner.remove(cell));
        self.flood(&edge, |_, to| inner.remove(&to)).pop()
    }
}
