//! Which neighbouring cells a road or a trail joins.

use foldhash::HashMap;

use super::file::{MapFile, MapSection};
use super::graph::{CellGraph, CellId};
use super::raw_json::RawJson;
use crate::input::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Road,
    Trail,
}

/// By the two cells, the lower first.
pub struct Roads(HashMap<(CellId, CellId), Way>);

impl Roads {
    pub(super) fn read(file: &MapFile, graph: &CellGraph) -> Result<Self> {
        if file.has(MapSection::ROUTE_LINKS) {
            Self::from_links(file)
        } else if file.has(MapSection::CELL_ROADS) {
            Self::from_cells(file, graph)
        } else {
            Ok(Self(HashMap::default()))
        }
    }

    /// From version 1.99, each cell lists the routes to its neighbours.
    fn from_links(file: &MapFile) -> Result<Self> {
        let routes = file.list(MapSection::ROUTES)?.into_iter().map(RawJson::keys);
        let groups: HashMap<u64, String> =
            routes.filter_map(|route| Some((route.whole("i")?, route.text("group")))).collect();
        let mut ways = HashMap::default();
        for (from, links) in file.json::<RawJson>(MapSection::ROUTE_LINKS)?.keys().entries() {
            for (to, route) in links.keys().entries() {
                let (Ok(from), Ok(to)) = (from.parse::<CellId>(), to.parse()) else { continue };
                let is_road =
                    route.0.parse().ok().and_then(|id| groups.get(&id)).is_some_and(|group| group == "roads");
                ways.insert((from.min(to), from.max(to)), if is_road { Way::Road } else { Way::Trail });
            }
        }
        Ok(Self(ways))
    }

    /// Earlier versions only mark the cells that any route passes through.
    fn from_cells(file: &MapFile, graph: &CellGraph) -> Result<Self> {
        let marks: Vec<f64> = file.cell_values(MapSection::CELL_ROADS, graph.centres.len())?;
        let links = graph.cells().flat_map(|from| graph.neighbours(from).map(move |to| (from, to)));
        let marked = links.filter(|&(from, to)| from < to && marks[from] > 0.0 && marks[to] > 0.0);
        Ok(Self(marked.map(|link| (link, Way::Trail)).collect()))
    }

    pub fn between(&self, from: CellId, to: CellId) -> Option<Way> {
        self.0.get(&(from.min(to), from.max(to))).copied()
    }
}
