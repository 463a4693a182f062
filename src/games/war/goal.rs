//! What the attackers fight for, as territories to gain and burgs to take.

use itertools::Itertools;
use petgraph::algo::astar;
use petgraph::graph::{NodeIndex, UnGraph};

use super::coalition::Coalitions;
use super::rules::WarRules;
use super::territories::{BorderRule, Borders, Territory};
use super::theatre::Theatre;
use crate::games::battle::Side;
use crate::input::{Node, Result};
use crate::sorting::SharedSorted;
use crate::text::{fold, nearest, shorten};
use crate::world::{Atlas, BurgId, CellId, Politics, ProvinceId, StateId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ambition {
    Border,
    Conquest,
    Burg(BurgId),
    Province(ProvinceId),
}

impl Ambition {
    /// A name is a burg's before it is a province's, and must be of a place that the `defenders` have.
    pub fn read(typed: &Node, atlas: &Atlas, defenders: &[StateId]) -> Result<Self> {
        let (text, politics) = (typed.text()?, &atlas.politics);
        match fold(text).as_str() {
            "border" => return Ok(Self::Border),
            "conquest" => return Ok(Self::Conquest),
            _ => {}
        }
        let provinces = atlas.provinces_called(text);
        let is_theirs = |burg: BurgId| defenders.contains(&politics.burg_owner(atlas, burg));
        let their_province =
            provinces.iter().find(|&&province| defenders.contains(&politics.province_owners[province]));
        let (name, owner) = match (atlas.find_burg(typed, is_theirs), their_province, provinces.first()) {
            (Ok(burg), ..) if is_theirs(burg) => return Ok(Self::Burg(burg)),
            (_, Some(&province), _) => return Ok(Self::Province(province)),
            (Ok(burg), ..) => (&atlas.burg(burg).name, politics.burg_owner(atlas, burg)),
            (_, _, Some(&province)) => {
                (&atlas.provinces[province].full_name, politics.province_owners[province])
            }
            (Err(ambiguous), ..) if !atlas.burgs_called(text).is_empty() => return Err(ambiguous),
            (Err(_), ..) => {
                let burgs = atlas
                    .burg_ids()
                    .filter(|&burg| is_theirs(burg))
                    .map(|burg| atlas.burg(burg).name.as_str());
                let hint = match nearest(text, ["border", "conquest"].into_iter().chain(burgs)) {
                    Some(similar) => format!("did you mean `{similar}`?"),
                    None => "use border, conquest, or the name of one of the defenders' burgs or provinces"
                        .to_owned(),
                };
                return Err(typed
                    .error(format!("this map has no burg or province `{}`", shorten(text)))
                    .hint(hint));
            }
        };
        let holder = if owner == 0 { "no state" } else { atlas.state_name(owner) };
        Err(typed
            .error(format!("{name} belongs to {holder}, and not to the defenders"))
            .hint("choose one of the defenders' burgs or provinces"))
    }
}

pub struct Goal {
    pub ambition: Ambition,
    /// Indices of territories, from the attackers' border inwards.
    pub territories: Vec<usize>,
    /// The goal is reached when the attackers hold all of these.
    pub burgs: Vec<BurgId>,
}

/// What a goal is chosen from.
pub struct Claims<'a> {
    pub rules: &'a WarRules,
    pub politics: &'a Politics,
    pub coalitions: &'a Coalitions,
    pub theatre: &'a Theatre,
    pub territories: &'a [Territory],
    /// By burg, whether the attackers have a way to it.
    pub reach: &'a [bool],
}

impl Claims<'_> {
    /// `None` if the attackers have no way to it.
    pub fn goal(&self, ambition: Ambition) -> Option<Goal> {
        let atlas = &self.rules.atlas;
        let (territories, named) = match ambition {
            Ambition::Border => (self.border(), None),
            Ambition::Conquest => (self.of_the_named_defenders().collect(), None),
            Ambition::Burg(burg) => (self.way_to(|cell| cell == atlas.burg(burg).cell), Some(burg)),
            Ambition::Province(province) => {
                (self.way_to(|cell| self.politics.provinces[cell] == province), None)
            }
        };
        let keys = territories.iter().map(|&index| self.territories[index].key);
        let burgs = keys.chain(named).unique().collect_vec();
        let is_reached = |&burg: &BurgId| self.reach[burg];
        let is_possible = if ambition == Ambition::Conquest {
            burgs.iter().any(is_reached)
        } else {
            burgs.iter().all(is_reached)
        };
        (is_possible && !burgs.is_empty()).then_some(Goal { ambition, territories, burgs })
    }

    fn of_the_named_defenders(&self) -> impl Iterator<Item = usize> {
        let named = self.coalitions.named(Side::Defenders);
        self.territories.iter().positions(|territory| named.contains(&territory.owner))
    }

    /// The territories nearest to the attackers' capital that can be ceded cleanly. A capital's own are a last resort.
    fn border(&self) -> Vec<usize> {
        let (atlas, leader) = (&self.rules.atlas, self.coalitions.leader(Side::Attackers));
        let cell = |burg: BurgId| atlas.burg(burg).cell;
        let capital = cell(self.politics.states[leader].capital);
        let rank = |&index: &usize| {
            let Territory { key, is_heartland, owner, .. } = self.territories[index];
            let is_of_another = owner != self.coalitions.leader(Side::Defenders);
            (
                self.theatre.towns[key].is_capital,
                is_heartland,
                is_of_another,
                atlas.graph.distance(capital, cell(key)) as u64,
            )
        };
        let is_candidate =
            |&index: &usize| self.territories[index].has_burg && self.reach[self.territories[index].key];
        let candidates =
            self.of_the_named_defenders().filter(is_candidate).shared_sorted_by_key(rank).collect_vec();
        let (outer, capitals): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|index| !rank(index).0);

        let mut borders = Borders::new(atlas, self.politics);
        let mut claim = |among: &[usize], allowed| {
            among.iter().copied().find(|&index| borders.cede(&self.territories[index], leader, allowed))
        };
        let tries = [
            (&outer, BorderRule::Adjoining),
            (&outer, BorderRule::Foothold),
            (&outer, BorderRule::Any),
            (&capitals, BorderRule::Any),
        ];
        let Some(first) = tries.into_iter().find_map(|(among, allowed)| claim(among, allowed)) else {
            return Vec::new();
        };
        let alike = outer.iter().copied().filter(|index| rank(index).1 == rank(&first).1).collect_vec();
        let more = std::iter::from_fn(|| claim(&alike, BorderRule::Adjoining));
        [first].into_iter().chain(more).take(self.rules.numbers.peace.border_provinces).collect()
    }

    /// The territories that have a wanted cell, after the fewest that join them to the attackers' land.
    fn way_to(&self, is_wanted: impl Fn(CellId) -> bool) -> Vec<usize> {
        /// How many territories it is worth going round to spare a capital.
        const CAPITAL_DETOUR: u32 = 100;
        let all = self.territories;
        let wanted = all
            .iter()
            .positions(|territory| territory.cells.iter().any(|&cell| is_wanted(cell)))
            .collect_vec();
        let Some(&target) = wanted.first() else { return wanted };
        let borders = Borders::new(&self.rules.atlas, self.politics);
        let leader = self.coalitions.leader(Side::Attackers);
        let is_at_border = |node: NodeIndex| borders.adjoins(&all[node.index()].cells, leader);
        let cost = |territory: &Territory| {
            if territory.has_burg && self.theatre.towns[territory.key].is_capital {
                CAPITAL_DETOUR
            } else {
                1
            }
        };
        let graph = self.adjacency(all[target].owner);
        let path = astar(
            &graph,
            NodeIndex::new(target),
            is_at_border,
            |edge| cost(&all[petgraph::visit::EdgeRef::target(&edge).index()]),
            |_| 0,
        );
        let way = path.into_iter().flat_map(|(_, nodes)| nodes).rev().map(NodeIndex::index);
        way.chain(wanted).unique().collect()
    }

    /// A node for each territory, and an edge between each two of this state's that adjoin.
    fn adjacency(&self, state: StateId) -> UnGraph<(), ()> {
        let mut graph = UnGraph::default();
        let mut nodes = vec![None; self.politics.owners.len()];
        for territory in self.territories {
            let node = graph.add_node(());
            territory
                .cells
                .iter()
                .for_each(|&cell| nodes[cell] = Some(node).filter(|_| territory.owner == state));
        }
        for (cell, &node) in nodes.iter().enumerate() {
            for (from, to) in
                self.rules.atlas.graph.neighbours(cell).filter_map(|other| node.zip(nodes[other]))
            {
                if from < to {
                    graph.update_edge(from, to, ());
                }
            }
        }
        graph
    }
}
