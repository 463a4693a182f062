//! The Delaunay triangulation of a map's points, with each point's neighbours in the generator's order.

use delaunator::{EMPTY, Point, next_halfedge, triangulate};

use super::model::MapPoint;

/// The generator stops looking for a point's neighbours at this many.
const NEIGHBOUR_LIMIT: usize = 20;

pub struct Mesh {
    points: Vec<MapPoint>,
    triangles: Vec<usize>,
    halfedges: Vec<usize>,
    /// For each point, the lowest half-edge that ends at it, or `EMPTY`.
    first_edges: Vec<usize>,
}

/// One step of the walk round a point.
#[derive(Clone, Copy)]
pub struct RingStep {
    pub neighbour: usize,
    /// The triangle between this neighbour and the next.
    pub triangle: usize,
}

impl Mesh {
    /// The `boundary` lies outside the map, and closes the cells at its edge. It is numbered after the `points`.
    pub fn new(points: &[MapPoint], boundary: &[MapPoint]) -> Self {
        let points = [points, boundary].concat();
        let triangulation = triangulate(&padded(&points));
        let unpadded = |point: usize| if point < points.len() { point } else { 0 };
        let triangles: Vec<usize> = triangulation.triangles.into_iter().map(unpadded).collect();
        let mut first_edges = vec![EMPTY; points.len()];
        for edge in (0..triangles.len()).rev() {
            first_edges[triangles[next_halfedge(edge)]] = edge;
        }
        Self { points, triangles, halfedges: triangulation.halfedges, first_edges }
    }

    /// Walks round a point from its first edge, as the generator does.
    pub fn ring(&self, point: usize) -> impl Iterator<Item = RingStep> {
        let first_edge = self.first_edges[point];
        let next = move |&edge: &usize| {
            Some(self.halfedges[next_halfedge(edge)]).filter(|&next| next != EMPTY && next != first_edge)
        };
        std::iter::successors(Some(first_edge).filter(|&edge| edge != EMPTY), next)
            .take(NEIGHBOUR_LIMIT)
            .map(|edge| RingStep { neighbour: self.triangles[edge], triangle: edge / 3 })
    }

    /// The centre of the circle through each triangle's corners, in whole pixels as the generator has it.
    pub fn circumcentres(&self) -> Vec<MapPoint> {
        let circumcentre = |corners: &[usize; 3]| {
            let [a, b, c] = corners.map(|corner| self.points[corner]);
            let [a_norm, b_norm, c_norm] = [a, b, c].map(|[x, y]| x * x + y * y);
            let scale = 1.0 / (2.0 * (a[0] * (b[1] - c[1]) + b[0] * (c[1] - a[1]) + c[0] * (a[1] - b[1])));
            let x = scale * (a_norm * (b[1] - c[1]) + b_norm * (c[1] - a[1]) + c_norm * (a[1] - b[1]));
            let y = scale * (a_norm * (c[0] - b[0]) + b_norm * (a[0] - c[0]) + c_norm * (b[0] - a[0]));
            if x.is_finite() && y.is_finite() { [x.floor(), y.floor()] } else { a }
        };
        self.triangles.as_chunks().0.iter().map(circumcentre).collect()
    }
}

/// The points, followed by copies of the first until their number is a square.
///
/// The order of the triangles depends on the size of a hash table, which is √n rounded up in the generator's
/// library, and rounded down in ours. For a square the two agree, and a repeated point adds no triangle.
fn padded(points: &[MapPoint]) -> Vec<Point> {
    let root = points.len().isqrt();
    let square = if root * root == points.len() { points.len() } else { (root + 1) * (root + 1) };
    let copies = points.first().into_iter().cycle();
    points.iter().chain(copies).take(square).map(|&[x, y]| Point { x, y }).collect()
}
