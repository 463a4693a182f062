//! The rules as they apply to one map: its paces, its winters and its kinds of unit.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::numbers::Numbers;
use super::options::CommonWarKeys;
use super::routes::Routes;
use crate::games::battle::{BattleRules, UnitKind, UnitType, usable_roster};
use crate::input::{Error, Node, Result};
use crate::keys::Keys;
use crate::text::{fold, shorten};
use crate::world::{Atlas, CellId, LoadedMap, Way};

/// A winter is at most this many times a full one.
const HARDEST_WINTER: f64 = 1.5;

/// Every war of a history shares them.
pub struct WarRules {
    pub map: Arc<LoadedMap>,
    pub atlas: Arc<Atlas>,
    pub numbers: Numbers,
    pub options: CommonWarKeys,
    pub battles: BattleRules,
    /// The number in the battles' roster of each of the map's kinds, with its name.
    kinds: Vec<(usize, String)>,
    /// What militia and new regiments are made of. `None` if the map has only ships.
    pub foot_soldiers: Option<usize>,
    miles_per_pixel: f64,
    sea: OnceLock<Routes>,
    all_land: OnceLock<Routes>,
}

impl WarRules {
    /// `numbers` is the rules file, with any house rules laid over it.
    pub fn new(map: Arc<LoadedMap>, numbers: &Node, options: CommonWarKeys) -> Result<Self> {
        let (atlas, numbers) = (map.atlas()?.clone(), Numbers::read(numbers)?);
        let world = map.world();
        if world.distance_scale == 0.0 {
            return Err(Error::new(format!(
                "the distance scale of {} is 0, so no march would take any time",
                map.file.name
            ))
            .hint("set it in the generator's units, and save the map again"));
        }
        let battles = BattleRules::for_map(world, &numbers.battle, &options.rules)?;
        let numbered = |name: String| Some((battles.roster().number_of(&name)?, name));
        let kinds = usable_roster(world).filter_map(|kind| numbered(kind.name)).collect_vec();
        let on_land = kinds.iter().map(|&(number, _)| (number, battles.roster().kind(number)));
        let on_land = on_land.filter(|(_, kind)| kind.unit_type != UnitType::Naval && kind.power > 0.0);
        // Plain infantry has a power of 1.
        let unlike_infantry = |kind: &UnitKind| (kind.unit_type != UnitType::Melee, kind.power != 1.0);
        Ok(Self {
            foot_soldiers: on_land.min_by_key(|(_, kind)| unlike_infantry(kind)).map(|(number, _)| number),
            miles_per_pixel: world.distance_scale
                * numbers.miles_in.get(&fold(&world.distance_unit)).unwrap_or(&1.0),
            sea: OnceLock::new(),
            all_land: OnceLock::new(),
            map,
            atlas,
            numbers,
            options,
            battles,
            kinds,
        })
    }

    pub fn notes(&self) -> Vec<String> {
        let unit = &self.atlas.world.distance_unit;
        let note = format!(
            "The map's distance unit, {}, is taken for a mile. The house rule miles_in changes that.",
            shorten(unit)
        );
        Vec::from_iter((!self.numbers.miles_in.contains_key(&fold(unit))).then_some(note))
    }

    /// `None` for a kind that the map's roster lacks.
    pub fn kind_number(&self, name: &str) -> Option<usize> {
        self.kinds.iter().find(|(_, own)| own == name).map(|&(number, _)| number)
    }

    pub fn kind(&self, number: usize) -> &UnitKind {
        self.battles.roster().kind(number)
    }

    /// As the crow flies.
    pub fn miles(&self, from: CellId, to: CellId) -> f64 {
        self.atlas.graph.distance(from, to) * self.miles_per_pixel
    }

    /// What a march would take as the crow flies, in open country.
    pub fn rough_days(&self, from: CellId, to: CellId) -> f64 {
        self.miles(from, to) / self.numbers.march.miles_a_day
    }

    /// From a cell to its neighbour, outside winter. Half of the way is in each.
    pub fn march_days(&self, from: CellId, to: CellId) -> f64 {
        let (rule, cells) = (&self.numbers.march, &self.atlas.cells);
        let way = self.atlas.roads.between(from, to);
        let pace = |cell: CellId| {
            let height = self.atlas.graph.heights[cell];
            let high_ground =
                [&rule.mountains, &rule.hills].into_iter().find(|high| height >= high.from_height);
            let country = self.numbers.biome(cells[cell].biome).pace;
            let on_the_flat = match way {
                Some(Way::Road) => rule.road,
                Some(Way::Trail) => rule.trail * country,
                None => country,
            };
            on_the_flat * high_ground.map_or(1.0, |high| high.pace)
        };
        let half = self.rough_days(from, to) / 2.0;
        // A river runs through the middle of its cells, so it is half crossed on the way in, and half on the way out.
        let is_along_a_river = cells[from].river == cells[to].river;
        let banks = [from, to].iter().filter(|&&cell| cells[cell].river > 0).count();
        let crossing =
            if way.is_some() || is_along_a_river { 0.0 } else { rule.river_days * banks as f64 / 2.0 };
        half / pace(from) + half / pace(to) + crossing
    }

    /// From 0 where there is none to 1 for a full one, and beyond.
    pub fn winter_in(&self, cell: CellId) -> f64 {
        let rule = &self.numbers.winter;
        let below = rule.none_at - f64::from(self.atlas.cells[cell].temperature);
        (below / (rule.none_at - rule.full_at).max(1.0)).clamp(0.0, HARDEST_WINTER)
    }

    pub fn land_routes(&self, is_open: impl Fn(CellId) -> bool) -> Routes {
        let graph = &self.atlas.graph;
        let open = graph.cells().filter(|&cell| graph.is_land(cell) && is_open(cell)).collect_vec();
        Routes::new(graph, &open, |from, to| self.march_days(from, to))
    }

    /// Through every state. Only a regiment that the war finds abroad may use them, to go home.
    pub fn all_land(&self) -> &Routes {
        self.all_land.get_or_init(|| self.land_routes(|_| true))
    }

    pub fn sea(&self) -> &Routes {
        self.sea.get_or_init(|| {
            let graph = &self.atlas.graph;
            let water = graph.cells().filter(|&cell| !graph.is_land(cell)).collect_vec();
            Routes::new(graph, &water, |from, to| self.miles(from, to) / self.numbers.sea.miles_a_day)
        })
    }
}
