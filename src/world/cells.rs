//! Finds the cell under a point.
//!
//! A map stores facts about each cell, but not where the cell is. The generator derives the cells' centres
//! from a coarser grid of points, which the map does store. This file repeats its steps in the same order,
//! so that each centre gets the same id.

use delaunator::{EMPTY, Point, Triangulation, next_halfedge, triangulate};
use serde::Deserialize;
use serde_json::Value;

use super::file::{MapFile, MapSection};
use super::model::{MapPoint, squared_distance};
use crate::input::Result;

/// Anything lower is water.
const SEA_LEVEL: i32 = 20;

// A grid point's distance from the coast counts up from 1 on land, and down from -1 in water.
const COASTAL_LAND: i32 = 1;
const COASTAL_WATER: i32 = -1;
const OFFSHORE_WATER: i32 = -2;

/// Offshore, the generator drops each grid point whose index is a multiple of this.
const OFFSHORE_DROP_INTERVAL: usize = 4;

/// The generator stops looking for a point's neighbours at this many.
const NEIGHBOUR_LIMIT: usize = 20;

/// Far beyond any real map, and small enough that the triangulation's arithmetic cannot overflow.
const COORDINATE_LIMIT: f64 = 1e9;

/// The jitter of every map before version 1.155, and the most that a later one can have.
const DEFAULT_JITTER: f64 = 0.9;

/// How the grid's points were laid out, which can be chosen from version 1.155.
#[derive(Default)]
pub struct Lattice {
    /// The pattern's name. Empty for the default, which is square.
    pub sampling: String,
    /// How far the points were moved at random.
    pub jitter: Option<f64>,
}

impl Lattice {
    /// How far apart two points on a coast must be for a cell to be added between them.
    pub(super) fn least_gap(&self, spacing: f64) -> f64 {
        let root_3 = 3_f64.sqrt();
        let step = match self.sampling.as_str() {
            "hexPointy" | "hexFlat" => spacing * (2.0 / root_3).sqrt(),
            "triangle" => spacing * (4.0 / root_3).sqrt() / root_3,
            _ => spacing,
        };
        step * (1.0 + (DEFAULT_JITTER - self.jitter.unwrap_or(DEFAULT_JITTER)))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a grid")]
struct GridJson {
    spacing: f64,
    points: Vec<MapPoint>,
    /// Points outside the map, which close the cells at its edge.
    boundary: Vec<MapPoint>,
    /// The oceans, islands and lakes.
    features: Vec<Value>,
}

impl GridJson {
    fn all_points(&self) -> impl Iterator<Item = &MapPoint> {
        self.points.iter().chain(&self.boundary)
    }

    fn is_lake(&self, feature: i32) -> bool {
        self.features.get(feature as usize).is_some_and(|feature| feature["type"] == "lake")
    }
}

struct CellCentre {
    id: usize,
    point: MapPoint,
}

/// The centre of every cell, sorted by x.
pub struct CellCentres(Vec<CellCentre>);

impl CellCentres {
    pub fn rebuild(file: &MapFile, lattice: &Lattice) -> Result<Self> {
        let points = centres_by_id(file, lattice)?;
        let mut centres: Vec<_> =
            points.into_iter().enumerate().map(|(id, point)| CellCentre { id, point }).collect();
        centres.sort_by(|a, b| a.point[0].total_cmp(&b.point[0]));
        Ok(Self(centres))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The id of the cell whose centre is nearest. The lowest id wins a tie.
    pub fn nearest_cell(&self, point: MapPoint) -> usize {
        let (left, right) = self.0.split_at(self.0.partition_point(|centre| centre.point[0] < point[0]));
        let (mut least_distance, mut nearest) = (f64::INFINITY, 0);
        // Searches outward in x, until the gap in x alone is more than the least distance so far.
        let mut search = |outward: &mut dyn Iterator<Item = &CellCentre>| {
            for centre in outward {
                let x_gap = centre.point[0] - point[0];
                if x_gap * x_gap > least_distance {
                    break;
                }
                let distance = squared_distance(centre.point, point);
                if (distance, centre.id) < (least_distance, nearest) {
                    (least_distance, nearest) = (distance, centre.id);
                }
            }
        };
        search(&mut left.iter().rev());
        search(&mut right.iter());
        nearest
    }
}

/// The grid's points, without most of those in water, and with more along the coasts.
fn centres_by_id(file: &MapFile, lattice: &Lattice) -> Result<Vec<MapPoint>> {
    let grid: GridJson = file.json(MapSection::GRID)?;
    let one_for_each_point = |section| {
        let numbers = file.numbers(section)?;
        if numbers.len() != grid.points.len() {
            return Err(file.section_error(section, "it does not match the grid"));
        }
        Ok(numbers)
    };
    let heights = one_for_each_point(MapSection::HEIGHTS)?;
    let features = one_for_each_point(MapSection::FEATURES)?;
    let coast_distances = one_for_each_point(MapSection::COAST_DISTANCES)?;
    if grid.all_points().flatten().any(|coordinate| coordinate.abs() > COORDINATE_LIMIT) {
        return Err(file.section_error(MapSection::GRID, "a point is far off the map"));
    }
    let mesh = GridMesh::new(&grid);
    let least_gap = lattice.least_gap(grid.spacing);

    let mut centres = Vec::new();
    for (index, &point) in grid.points.iter().enumerate() {
        let coast_distance = coast_distances[index];
        let is_kept = match coast_distance {
            COASTAL_WATER => true,
            OFFSHORE_WATER => index % OFFSHORE_DROP_INTERVAL != 0 && !grid.is_lake(features[index]),
            _ => heights[index] >= SEA_LEVEL,
        };
        if !is_kept {
            continue;
        }
        centres.push(point);

        // Along a coast, a cell is added between each two neighbours that are far apart.
        if !matches!(coast_distance, COASTAL_LAND | COASTAL_WATER) {
            continue;
        }
        let neighbours = mesh.neighbours(index);
        let is_at_the_edge = neighbours.iter().any(|&neighbour| neighbour >= grid.points.len());
        if is_at_the_edge {
            continue;
        }
        for neighbour in neighbours {
            let is_new_pair = neighbour > index && coast_distances[neighbour] == coast_distance;
            let other = grid.points[neighbour];
            if is_new_pair && squared_distance(point, other) >= least_gap * least_gap {
                centres.push(rounded_midpoint(point, other));
            }
        }
    }
    Ok(centres)
}

/// Rounded to one decimal place, with halves going up as in JavaScript's `Math.round`.
fn rounded_midpoint(a: MapPoint, b: MapPoint) -> MapPoint {
    let round = |coordinate: f64| (coordinate * 10.0 + 0.5).floor() / 10.0;
    [round((a[0] + b[0]) / 2.0), round((a[1] + b[1]) / 2.0)]
}

/// The Delaunay triangulation of the grid's points and its boundary.
struct GridMesh {
    triangulation: Triangulation,
    /// For each point, the lowest half-edge that ends at it, or `EMPTY`.
    first_edges: Vec<usize>,
}

impl GridMesh {
    fn new(grid: &GridJson) -> Self {
        let points: Vec<Point> = grid.all_points().map(|&[x, y]| Point { x, y }).collect();
        let triangulation = triangulate(&points);
        let mut first_edges = vec![EMPTY; points.len()];
        for edge in (0..triangulation.triangles.len()).rev() {
            let end_point = triangulation.triangles[next_halfedge(edge)];
            first_edges[end_point] = edge;
        }
        Self { triangulation, first_edges }
    }

    /// Walks round a point from its first edge, as the generator does. The order decides the added cells' ids.
    fn neighbours(&self, point: usize) -> Vec<usize> {
        let first_edge = self.first_edges[point];
        let mut neighbours = Vec::new();
        let mut edge = first_edge;
        while edge != EMPTY && neighbours.len() < NEIGHBOUR_LIMIT {
            neighbours.push(self.triangulation.triangles[edge]);
            edge = self.triangulation.halfedges[next_halfedge(edge)];
            if edge == first_edge {
                break;
            }
        }
        neighbours
    }
}
