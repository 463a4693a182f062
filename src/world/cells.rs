//! Rebuilds the centres of the cells, and finds the cell under a point.
//!
//! A map stores facts about each cell, but not where the cell is. The generator derives the cells' centres
//! from a coarser grid of points, which the map does store. This file repeats its steps in the same order,
//! so that each centre gets the same id.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::file::{MapFile, MapSection};
use super::mesh::Mesh;
use super::model::{MapPoint, squared_distance};
use crate::input::Result;

/// Anything lower is water.
pub const SEA_LEVEL: i32 = 20;

// A grid point's distance from the coast counts up from 1 on land, and down from -1 in water.
const COASTAL_LAND: i32 = 1;
const COASTAL_WATER: i32 = -1;
const OFFSHORE_WATER: i32 = -2;

/// Offshore, the generator drops each grid point whose index is a multiple of this.
const OFFSHORE_DROP_INTERVAL: usize = 4;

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

/// A cell as the grid gives it.
pub struct CellSite {
    pub centre: MapPoint,
    pub height: i32,
    /// The grid point that it was made from.
    pub grid_point: usize,
}

/// Where every cell is.
pub struct CellCentres {
    /// By id.
    pub sites: Vec<CellSite>,
    pub boundary: Vec<MapPoint>,
    /// Each centre with its id, sorted by x.
    by_x: Vec<(MapPoint, usize)>,
}

impl CellCentres {
    pub fn rebuild(file: &MapFile, lattice: &Lattice) -> Result<Self> {
        let grid: GridJson = file.json(MapSection::GRID)?;
        let sites = sites_by_id(file, &grid, lattice)?;
        let mut by_x = sites.iter().map(|site| site.centre).zip(0..).collect_vec();
        by_x.sort_by(|(a, _), (b, _)| a[0].total_cmp(&b[0]));
        Ok(Self { sites, boundary: grid.boundary, by_x })
    }

    pub fn count(&self) -> usize {
        self.sites.len()
    }

    /// The id of the cell whose centre is nearest. The lowest id wins a tie.
    pub fn nearest_cell(&self, point: MapPoint) -> usize {
        let (left, right) = self.by_x.split_at(self.by_x.partition_point(|(centre, _)| centre[0] < point[0]));
        let (mut least_distance, mut nearest) = (f64::INFINITY, 0);
        // Searches outward in x, until the gap in x alone is more than the least distance so far.
        let mut search = |outward: &mut dyn Iterator<Item = &(MapPoint, usize)>| {
            for &(centre, id) in outward {
                let x_gap = centre[0] - point[0];
                if x_gap * x_gap > least_distance {
                    break;
                }
                let distance = squared_distance(centre, point);
                if (distance, id) < (least_distance, nearest) {
                    (least_distance, nearest) = (distance, id);
                }
            }
        };
        search(&mut left.iter().rev());
        search(&mut right.iter());
        nearest
    }
}

/// The grid's points, without most of those in water, and with more along the coasts.
fn sites_by_id(file: &MapFile, grid: &GridJson, lattice: &Lattice) -> Result<Vec<CellSite>> {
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
    let mesh = Mesh::new(&grid.points, &grid.boundary);
    let least_gap = lattice.least_gap(grid.spacing);

    let mut sites = Vec::new();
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
        let site = |centre| CellSite { centre, height: heights[index], grid_point: index };
        sites.push(site(point));

        // Along a coast, a cell is added between each two neighbours that are far apart.
        if !matches!(coast_distance, COASTAL_LAND | COASTAL_WATER) {
            continue;
        }
        // The order of the neighbours decides the added cells' ids.
        let neighbours = mesh.ring(index).map(|step| step.neighbour).collect_vec();
        let is_at_the_edge = neighbours.iter().any(|&neighbour| neighbour >= grid.points.len());
        if is_at_the_edge {
            continue;
        }
        for neighbour in neighbours {
            let is_new_pair = neighbour > index && coast_distances[neighbour] == coast_distance;
            let other = grid.points[neighbour];
            if is_new_pair && squared_distance(point, other) >= least_gap * least_gap {
                sites.push(site(rounded_midpoint(point, other)));
            }
        }
    }
    Ok(sites)
}

/// Rounded to one decimal place, with halves going up as in JavaScript's `Math.round`.
fn rounded_midpoint(a: MapPoint, b: MapPoint) -> MapPoint {
    let round = |coordinate: f64| (coordinate * 10.0 + 0.5).floor() / 10.0;
    [round((a[0] + b[0]) / 2.0), round((a[1] + b[1]) / 2.0)]
}
