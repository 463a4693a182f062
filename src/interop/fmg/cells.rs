//! The cell under a point. A map does not store its cells' centres, so they are rebuilt from its grid.

use delaunator::{EMPTY, Point, next_halfedge, triangulate};
use serde::Deserialize;
use serde_json::Value;

use super::file::{MapFile, Section};
use crate::input::Result;

#[derive(Deserialize)]
struct Grid {
    spacing: f64,
    points: Vec<[f64; 2]>,
    boundary: Vec<[f64; 2]>,
    features: Vec<Value>,
}

/// The cells' centres, each with its id, by rising x.
pub struct Cells(Vec<([f64; 2], usize)>);

pub fn squared_distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

impl Cells {
    pub fn rebuild(map: &MapFile) -> Result<Self> {
        const SEA_LEVEL: i32 = 20;
        let grid: Grid = map.json(Section::GRID)?;
        let [heights, features, coasts] =
            [Section::HEIGHTS, Section::FEATURES, Section::COASTS].map(|section| {
                let numbers = map.numbers(section)?;
                let is_whole = numbers.len() == grid.points.len();
                is_whole
                    .then_some(numbers)
                    .ok_or_else(|| map.unexpected(section, "it does not match the grid"))
            });
        let (heights, features, coasts) = (heights?, features?, coasts?);
        if grid.points.iter().chain(&grid.boundary).flatten().any(|coordinate| coordinate.abs() > 1e9) {
            return Err(map.unexpected(Section::GRID, "a point is far off the map"));
        }
        let neighbours = neighbours(&grid);

        let mut centres = Vec::new();
        for (i, &point) in grid.points.iter().enumerate() {
            let is_lake =
                || grid.features.get(features[i] as usize).is_some_and(|feature| feature["type"] == "lake");
            let is_open_water = heights[i] < SEA_LEVEL && !matches!(coasts[i], -1 | -2);
            if is_open_water || coasts[i] == -2 && (i % 4 == 0 || is_lake()) {
                continue;
            }
            centres.push(point);
            // The generator makes coasts finer, with a cell between each two that are far apart.
            let around = if matches!(coasts[i], -1 | 1) { neighbours(i) } else { continue };
            if around.iter().all(|&j| j < grid.points.len()) {
                let is_far =
                    |j: usize| squared_distance(point, grid.points[j]) >= grid.spacing * grid.spacing;
                let middle = |j: usize| {
                    [0, 1]
                        .map(|axis| ((point[axis] + grid.points[j][axis]) / 2.0 * 10.0 + 0.5).floor() / 10.0)
                };
                centres.extend(
                    around.into_iter().filter(|&j| j > i && coasts[j] == coasts[i] && is_far(j)).map(middle),
                );
            }
        }
        let mut cells: Vec<_> = centres.into_iter().zip(0..).collect();
        cells.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        Ok(Self(cells))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn nearest(&self, point: [f64; 2]) -> usize {
        let (left, right) = self.0.split_at(self.0.partition_point(|cell| cell.0[0] < point[0]));
        let mut best = (f64::INFINITY, 0);
        for outward in [&mut left.iter().rev() as &mut dyn Iterator<Item = _>, &mut right.iter()] {
            for &(centre, id) in outward {
                if squared_distance([centre[0], point[1]], point) > best.0 {
                    break;
                }
                let found = (squared_distance(centre, point), id);
                best = if found < best { found } else { best };
            }
        }
        best.1
    }
}

/// Gives a grid point's neighbours in the generator's order, which numbers the cells between them.
fn neighbours(grid: &Grid) -> impl Fn(usize) -> Vec<usize> + use<> {
    const MOST: usize = 20;
    let points: Vec<Point> = grid.points.iter().chain(&grid.boundary).map(|&[x, y]| Point { x, y }).collect();
    let mesh = triangulate(&points);
    let mut first_edges = vec![EMPTY; points.len()];
    for edge in (0..mesh.triangles.len()).rev() {
        first_edges[mesh.triangles[next_halfedge(edge)]] = edge;
    }
    move |point| {
        let first = Some(first_edges[point]).filter(|&edge| edge != EMPTY);
        let next = |&edge: &usize| {
            Some(mesh.halfedges[next_halfedge(edge)]).filter(|&next| next != EMPTY && Some(next) != first)
        };
        std::iter::successors(first, next).take(MOST).map(|edge| mesh.triangles[edge]).collect()
    }
}
