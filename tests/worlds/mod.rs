//! Makes up worlds in the form of the generator's maps, for tests and benchmarks. One of them is the bundled sample.
//!
//! Every grid point is a cell, and no cell is added along a coast, so cell `row * columns + column` is at that place.
#![allow(dead_code, reason = "each user takes a part")]

pub mod integrity;

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};

pub const SPACING: f64 = 20.0;

const STATE_NAMES: [&str; 8] =
    ["Avaria", "Belmont", "Corvane", "Dunmark", "Estmere", "Farrow", "Galdor", "Hesper"];
const COLOURS: [&str; 8] =
    ["#e8a87c", "#85c7b3", "#c9a0dc", "#e6d374", "#8fb3e0", "#e59bb4", "#a9cf7e", "#c4b59d"];
const FIRST_PARTS: [&str; 17] = [
    "Stone", "Ash", "Raven", "Mill", "Thorn", "Wolf", "Elder", "Fox", "High", "Salt", "Oak", "Black", "Win",
    "Red", "Hart", "Cold", "Marl",
];
const LAST_PARTS: [&str; 11] =
    ["gate", "ford", "bury", "wick", "holt", "stead", "dale", "moor", "ton", "field", "mere"];

/// A world as a picture: `~` is water, `.` unclaimed land, and a digit the land of that state.
pub struct Plan {
    pub rows: Vec<String>,
    pub seed: u64,
    /// Whether it has forests, hills, rivers and roads, and its cells are a little out of line.
    pub is_varied: bool,
    /// A burg stands in every so many cells, across and down.
    pub burg_every: usize,
    pub miles_per_cell: f64,
}

/// The parts of a map that tests change before it is written.
pub struct Made {
    pub plan: Plan,
    pub version: &'static str,
    pub owners: Vec<usize>,
    pub provinces_by_cell: Vec<usize>,
    pub heights: Vec<i32>,
    pub biomes: Vec<u32>,
    pub rivers: Vec<u32>,
    pub temperature: i32,
    pub roads: Vec<(usize, usize)>,
    pub states: Vec<Value>,
    pub burgs: Vec<Value>,
    pub provinces: Vec<Value>,
}

/// A number from 0 to 1 that depends only on its arguments (SplitMix64's mixer).
fn noise(seed: u64, kind: u64, index: usize) -> f64 {
    let mut bits = (seed * 1009 + kind)
        .wrapping_mul(0x0100_0000_01b3)
        .wrapping_add(index as u64)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
}

/// Noise that changes smoothly over a map, whose corners are at 0 and 1.
fn hills(seed: u64, kind: u64, [x, y]: [f64; 2], bumps: f64) -> f64 {
    let ([column, row], [right, down]) =
        ([x, y].map(|at| (at * bumps) as usize), [x, y].map(|at| (at * bumps).fract()));
    let along = |row: usize| {
        noise(seed, kind, row * 1000 + column) * (1.0 - right)
            + noise(seed, kind, row * 1000 + column + 1) * right
    };
    along(row) * (1.0 - down) + along(row + 1) * down
}

fn around(cell: usize, columns: usize, cells: usize) -> impl Iterator<Item = usize> {
    let sideways = [
        (!cell.is_multiple_of(columns)).then(|| cell - 1),
        (cell % columns + 1 < columns).then_some(cell + 1),
    ];
    sideways
        .into_iter()
        .chain([cell.checked_sub(columns), Some(cell + columns).filter(|&below| below < cells)])
        .flatten()
}

/// Spreads each start's label over the cells that `admits` it, and gives each cell's label and the cell it was reached from.
fn spread(
    starts: &[(usize, usize)],
    columns: usize,
    cells: usize,
    mut admits: impl FnMut(usize, usize) -> Option<bool>,
) -> Vec<(usize, usize)> {
    let mut labels = vec![(0, 0); cells];
    starts.iter().for_each(|&(cell, label)| labels[cell] = (label, cell));
    let mut queue: VecDeque<usize> = starts.iter().map(|&(cell, _)| cell).collect();
    while let Some(cell) = queue.pop_front() {
        let mut must_retry = false;
        for next in around(cell, columns, cells) {
            match if labels[next].0 == 0 { admits(cell, next) } else { None } {
                Some(true) => {
                    labels[next] = (labels[cell].0, cell);
                    queue.push_back(next);
                }
                Some(false) => must_retry = true,
                None => {}
            }
        }
        queue.extend(must_retry.then_some(cell));
    }
    labels
}

impl Plan {
    /// Flat grassland, 20 miles to a cell, with a burg in every third cell.
    pub fn plain(picture: &str) -> Self {
        let rows = picture.split_whitespace().map(str::to_owned).collect();
        Self { rows, seed: 0, is_varied: false, burg_every: 3, miles_per_cell: 20.0 }
    }

    /// A continent and its islands. The same seed gives the same shapes at any number of columns.
    pub fn random(seed: u64, columns: usize, states: usize) -> Self {
        let rows = columns * 5 / 8;
        let cells = columns * rows;
        let place = |cell: usize| {
            [(cell % columns) as f64 / (columns - 1) as f64, (cell / columns) as f64 / (rows - 1) as f64]
        };
        let is_land = |cell: usize| {
            let [x, y] = place(cell);
            let inland = (x.min(1.0 - x).min(y).min(1.0 - y) * 7.0).min(1.0);
            inland * (0.65 * hills(seed, 1, [x, y], 4.0) + 0.35 * hills(seed, 2, [x, y], 11.0)) > 0.36
        };
        let at = |try_: usize| {
            (noise(seed, 3, try_) * rows as f64) as usize * columns
                + (noise(seed, 4, try_) * columns as f64) as usize
        };
        let mut capitals: Vec<(usize, usize)> = Vec::new();
        for cell in (0..500).map(at).filter(|&cell| is_land(cell)) {
            let is_apart = |&(other, _): &(usize, usize)| {
                (0..2).map(|axis| (place(cell)[axis] - place(other)[axis]).abs()).sum::<f64>() > 0.3
            };
            if capitals.len() < states && capitals.iter().all(is_apart) {
                capitals.push((cell, capitals.len() + 1));
            }
        }
        let mut tries = 0;
        let owners = spread(&capitals, columns, cells, |_, to| {
            tries += 1;
            is_land(to).then(|| noise(seed, 5, tries) < 0.4)
        });
        let sign = |cell: usize| match owners[cell].0 {
            0 if is_land(cell) => '.',
            0 => '~',
            state => char::from(b'0' + state as u8),
        };
        let rows =
            (0..rows).map(|row| (0..columns).map(|column| sign(row * columns + column)).collect()).collect();
        Self {
            rows,
            seed,
            is_varied: true,
            burg_every: (columns / 16).max(2),
            miles_per_cell: 720.0 / columns as f64,
        }
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }

    pub fn point(&self, cell: usize) -> [f64; 2] {
        let shift = if self.is_varied { 0.55 } else { 0.02 };
        let along = |steps: usize, kind| {
            ((steps as f64 + 0.5 + shift * (noise(self.seed, kind, cell) - 0.5)) * SPACING * 10.0).round()
                / 10.0
        };
        [along(cell % self.columns(), 6), along(cell / self.columns(), 7)]
    }

    /// Each state gets burgs, provinces and a capital, but no regiments and no friends.
    pub fn make(self) -> Made {
        let signs: Vec<char> = self.rows.concat().chars().collect();
        let (cells, columns, seed) = (signs.len(), self.columns(), self.seed);
        let smooth = |kind, cell: usize| {
            hills(seed, kind, [cell % columns, cell / columns].map(|at| at as f64 / columns as f64), 9.0)
        };
        let height = |cell: usize| match signs[cell] {
            '~' => 10,
            _ if self.is_varied => 20 + (75.0 * smooth(8, cell).powi(3)) as i32,
            _ => 25,
        };
        let biome = |cell: usize| match (signs[cell], self.is_varied) {
            ('~', _) => 0,
            (_, true) => [12, 4, 4, 4, 6, 6, 6, 9][(smooth(9, cell) * 8.0) as usize],
            _ => 4,
        };
        let mut made = Made {
            version: "1.147.1",
            owners: signs.iter().map(|sign| sign.to_digit(10).unwrap_or(0) as usize).collect(),
            provinces_by_cell: vec![0; cells],
            heights: (0..cells).map(height).collect(),
            biomes: (0..cells).map(biome).collect(),
            rivers: vec![0; cells],
            temperature: if self.is_varied { 9 } else { 25 },
            roads: Vec::new(),
            states: vec![json!({"i": 0, "name": "Neutrals", "diplomacy": []})],
            burgs: vec![json!(0)],
            provinces: vec![json!(0)],
            plan: self,
        };
        let count = made.owners.iter().copied().max().unwrap_or(0);
        (1..=count).for_each(|state| made.add_state(state, count));
        made
    }
}

impl Made {
    fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        around(cell, self.plan.columns(), self.owners.len())
    }

    fn add_state(&mut self, state: usize, count: usize) {
        let (columns, cells, every, seed) =
            (self.plan.columns(), self.owners.len(), self.plan.burg_every, self.plan.seed);
        let own: Vec<usize> = (0..cells).filter(|&cell| self.owners[cell] == state).collect();
        let is_site = |&cell: &usize| {
            let block = cell / columns / every * 1000 + cell % columns / every;
            let offset = |kind| {
                if self.plan.is_varied {
                    (noise(seed, kind, block) * every as f64) as usize
                } else {
                    every / 2
                }
            };
            cell % columns % every == offset(10) && cell / columns % every == offset(11)
        };
        let mut sites: Vec<usize> = own.iter().copied().filter(is_site).collect();
        let middle = [0, 1]
            .map(|axis| own.iter().map(|&cell| self.plan.point(cell)[axis]).sum::<f64>() / own.len() as f64);
        sites.sort_by_key(|&cell| {
            (0..2).map(|axis| (self.plan.point(cell)[axis] - middle[axis]).abs()).sum::<f64>() as u64
        });

        // The capital is a seat, and so is each burg that is far enough from all the seats before it.
        let (capital, mut seats) = (self.burgs.len(), Vec::<(usize, usize)>::new());
        for &cell in &sites {
            let steps = |other: usize| {
                (cell % columns).abs_diff(other % columns) + (cell / columns).abs_diff(other / columns)
            };
            let is_seat = seats.iter().all(|&(seat, _)| steps(seat) >= 2 * every);
            let name = self.add_burg(cell, seats.is_empty(), is_seat);
            if is_seat {
                let id = self.provinces.len();
                seats.push((cell, id));
                let burg = self.burgs.len() - 1;
                self.provinces.push(json!({"i": id, "state": state, "center": cell, "burg": burg, "name": name, "fullName": format!("{name} County")}));
            }
        }
        let provinces = spread(&seats, columns, cells, |_, to| (self.owners[to] == state).then_some(true));
        own.iter().for_each(|&cell| self.provinces_by_cell[cell] = provinces[cell].0);
        if self.plan.is_varied && !seats.is_empty() {
            let ways =
                spread(&seats[..1], columns, cells, |_, to| (self.owners[to] == state).then_some(true));
            for &(mut cell, _) in seats.iter().filter(|&&(seat, _)| ways[seat].0 != 0) {
                while ways[cell].1 != cell {
                    self.roads.push((cell, ways[cell].1));
                    cell = ways[cell].1;
                }
            }
        }
        let diplomacy: Vec<_> =
            (0..=count).map(|other| if other == 0 || other == state { "x" } else { "Neutral" }).collect();
        let provinces: Vec<_> = seats.iter().map(|&(_, id)| id).collect();
        self.states.push(json!({
            "i": state, "name": STATE_NAMES[(state - 1) % 8], "color": COLOURS[(state - 1) % 8], "expansionism": 2,
            "capital": if sites.is_empty() { 0 } else { capital }, "center": sites.first().or(own.first()),
            "diplomacy": diplomacy, "provinces": provinces, "campaigns": [], "military": [],
        }));
    }

    /// Gives its name.
    fn add_burg(&mut self, cell: usize, is_capital: bool, is_seat: bool) -> String {
        let (id, [x, y]) = (self.burgs.len(), self.plan.point(cell));
        let round = (id - 1) / (FIRST_PARTS.len() * LAST_PARTS.len());
        let suffix = if round == 0 { String::new() } else { format!(" {}", round + 1) };
        let name = format!(
            "{}{}{suffix}",
            FIRST_PARTS[(id - 1) % FIRST_PARTS.len()],
            LAST_PARTS[(id - 1) % LAST_PARTS.len()]
        );
        let luck = |kind| if self.plan.is_varied { noise(self.plan.seed, kind, id) } else { 0.5 };
        let population =
            ((if is_capital { 24.0 } else { 4.0 } + 4.0 * f64::from(is_seat)) * (0.5 + luck(12)) * 10.0)
                .round()
                / 10.0;
        let is_port = self.around(cell).any(|next| self.heights[next] < 20);
        self.burgs.push(json!({
            "i": id, "name": name, "cell": cell, "x": x, "y": y, "state": self.owners[cell], "population": population,
            "capital": u8::from(is_capital), "walls": u8::from(is_seat || luck(13) < 0.15), "citadel": u8::from(is_capital), "port": u8::from(is_port),
        }));
        name
    }

    pub fn burg_cells(&self, state: usize) -> Vec<usize> {
        let own = self.burgs.iter().filter(|burg| burg["state"] == state);
        own.map(|burg| burg["cell"].as_u64().unwrap() as usize).collect()
    }

    /// It is a fleet if it stands in the water.
    pub fn add_regiment(&mut self, state: usize, cell: usize, units: Value) -> &mut Self {
        let ([x, y], is_fleet) = (self.plan.point(cell), self.heights[cell] < 20);
        let total: u64 = units.as_object().unwrap().values().filter_map(Value::as_u64).sum();
        let military = self.states[state]["military"].as_array_mut().unwrap();
        let (id, kind) = (military.len(), if is_fleet { "Fleet" } else { "Regiment" });
        let number = military.iter().filter(|other| other["n"] == u8::from(is_fleet)).count();
        let name = format!("{}{} {kind}", number + 1, ["st", "nd", "rd"].get(number).unwrap_or(&"th"));
        military.push(json!({"i": id, "a": total, "cell": cell, "x": x, "y": y, "bx": x, "by": y, "u": units, "n": u8::from(is_fleet), "name": name, "state": state}));
        self
    }

    /// Sets what one state is to another, and the other to it.
    pub fn relate(&mut self, state: usize, to: usize, relation: &str) -> &mut Self {
        self.states[state]["diplomacy"][to] = relation.into();
        self.states[to]["diplomacy"][state] = if relation == "Vassal" { "Suzerain" } else { relation }.into();
        self
    }

    /// Gives a state a regiment in every sixth burg and, if it has a port, a fleet.
    pub fn arm(&mut self, state: usize, infantry: u64, ships: u64) {
        let burgs = self.burg_cells(state);
        for &cell in burgs.iter().step_by(6) {
            self.add_regiment(state, cell, json!({"infantry": infantry, "archers": infantry / 3, "cavalry": infantry / 5, "artillery": infantry / 150}));
        }
        let haven = burgs.iter().flat_map(|&cell| self.around(cell)).find(|&cell| self.heights[cell] < 20);
        if let Some(haven) = haven.filter(|_| ships > 0) {
            self.add_regiment(state, haven, json!({"fleet": ships}));
        }
    }

    /// Gives each state armies in step with its burgs, most of those that have a port a fleet, and some feelings for the others.
    pub fn armed(mut self) -> Self {
        const RELATIONS: [&str; 10] = [
            "Rival",
            "Rival",
            "Suspicion",
            "Suspicion",
            "Suspicion",
            "Neutral",
            "Neutral",
            "Friendly",
            "Ally",
            "Vassal",
        ];
        let seed = self.plan.seed;
        for state in 1..self.states.len() {
            let ships =
                if noise(seed, 15, state) < 0.8 { 4 + (20.0 * noise(seed, 16, state)) as u64 } else { 0 };
            self.arm(state, (900.0 + 2200.0 * noise(seed, 14, state)) as u64, ships);
            for other in 1..state {
                self.relate(state, other, RELATIONS[(noise(seed, 17, state * 10 + other) * 10.0) as usize]);
            }
        }
        self
    }

    pub fn text(&self) -> String {
        let (cells, columns) = (self.owners.len(), self.plan.columns());
        let [width, height] = [columns, cells / columns].map(|count| count as f64 * SPACING);
        let list = |values: &mut dyn Iterator<Item = String>| values.collect::<Vec<_>>().join(",");
        let each = |value: &dyn Fn(usize) -> String| list(&mut (0..cells).map(value));
        let is_land = |cell: usize| self.heights[cell] >= 20;
        let [across, down] = [width, height]
            .map(|length| (0..=(length / SPACING / 2.0) as usize).map(|step| step as f64 * 2.0 * SPACING));
        let sides = down.flat_map(|y| [[-SPACING, y], [width + SPACING, y]]);
        let boundary: Vec<_> =
            across.flat_map(|x| [[x, -SPACING], [x, height + SPACING]]).chain(sides).collect();
        let points: Vec<_> = (0..cells).map(|cell| self.plan.point(cell)).collect();
        let mut links: BTreeMap<usize, BTreeMap<usize, u8>> = BTreeMap::new();
        for (from, to) in self.roads.iter().flat_map(|&(one, other)| [(one, other), (other, one)]) {
            links.entry(from).or_default().insert(to, 0);
        }
        let kinds = [
            ("infantry", "melee", 1),
            ("archers", "ranged", 1),
            ("cavalry", "mounted", 2),
            ("artillery", "machinery", 12),
            ("fleet", "naval", 50),
        ];
        let roster = kinds.map(|(name, kind, power)| json!({"name": name, "type": kind, "power": power}));
        let options = json!({"year": 412, "era": "Long Winter", "eraShort": "LW", "military": roster});
        let burg_in = |cell: usize| self.burgs.iter().position(|burg| burg["cell"] == cell).unwrap_or(0);
        let rural = self.plan.miles_per_cell.powi(2) / 50.0;

        let mut sections = vec![String::new(); 51];
        sections[0] = format!(
            "{}|A world made up for Sandtable, with only the parts of a map that it reads|2026-1-1|1|{width}|{height}|1",
            self.version
        );
        sections[1] = format!(
            "mi|{}|square|ft|2|°F|||||||1000|1||||||{options}|Aldermark",
            self.plan.miles_per_cell / SPACING
        );
        sections[2] = json!({"latN": 55, "latS": 45}).to_string();
        sections[3] = "||Marine,Hot desert,Cold desert,Savanna,Grassland,Tropical seasonal forest,Temperate deciduous forest,Tropical rainforest,Temperate rainforest,Taiga,Tundra,Glacier,Wetland".to_owned();
        sections[4] = "[]".to_owned();
        sections[5] = "<svg/>".to_owned();
        // No two points are as far apart as this spacing, so no cell is added between them.
        sections[6] =
            json!({"spacing": width + height, "boundary": boundary, "points": points, "features": []})
                .to_string();
        sections[7] = each(&|cell| self.heights[cell].to_string());
        sections[9] = each(&|_| "1".to_owned());
        sections[10] = each(&|cell| if is_land(cell) { "2" } else { "-1" }.to_owned());
        sections[11] = each(&|_| self.temperature.to_string());
        sections[14] = json!(self.states).to_string();
        sections[15] = json!(self.burgs).to_string();
        sections[16] = each(&|cell| self.biomes[cell].to_string());
        sections[17] = each(&|cell| burg_in(cell).to_string());
        sections[21] = each(&|cell| if is_land(cell) { format!("{rural:.2}") } else { "0".to_owned() });
        sections[22] = each(&|cell| self.rivers[cell].to_string());
        sections[25] = each(&|cell| self.owners[cell].to_string());
        sections[27] = each(&|cell| self.provinces_by_cell[cell].to_string());
        sections[30] = json!(self.provinces).to_string();
        sections[32] = json!([{"i": 1, "name": "Ald", "type": "River"}]).to_string();
        sections[35] = "[]".to_owned();
        sections[36] = json!(links).to_string();
        sections[37] = json!([{"i": 0, "group": "roads"}]).to_string();
        sections[50] = json!({"active": ["states", "borders"]}).to_string();
        if self.version.starts_with("1.16") {
            self.upgrade(&mut sections, &kinds);
        }
        sections.join("\r\n")
    }

    /// To the form of version 1.160: settings and biomes as JSON, troops in thousands, and a list of events.
    fn upgrade(&self, sections: &mut Vec<String>, kinds: &[(&str, &str, i32)]) {
        let unit = |&(name, kind, power): &(&str, &str, i32)| json!({"name": name, "type": kind, "crew": 1, "attack": power, "defense": power, "speed": 4.3, "range": 0, "morale": 1});
        sections[1] = json!({
            "lore": {"name": "Aldermark", "calendar": {"year": 412, "era": "Long Winter", "eraShort": "LW"}},
            "units": {"distance": {"unit": "mi", "scale": self.plan.miles_per_cell / SPACING}, "population": {"scale": 1000}},
            "military": {"units": Vec::from_iter(kinds.iter().map(unit))},
        })
        .to_string();
        let biomes = sections[3].trim_start_matches('|').split(',').enumerate();
        sections[3] = Value::from_iter(biomes.map(|(id, name)| json!({"i": id, "name": name}))).to_string();
        sections[4].clear();
        let mut states = self.states.clone();
        let in_thousands = |count: &mut Value| *count = (count.as_f64().unwrap() / 1000.0).into();
        for regiment in states.iter_mut().skip(1).flat_map(|state| state["military"].as_array_mut().unwrap())
        {
            in_thousands(&mut regiment["a"]);
            regiment["u"].as_object_mut().unwrap().values_mut().for_each(in_thousands);
        }
        sections[14] = json!(states).to_string();
        sections.resize(56, String::new());
        sections.push("[]".to_owned());
    }
}

const SAMPLE_PICTURE: &str = "
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~333333~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~3333333333333~~~~~~~~~~~
    ~~~~111~~~33333333333333333~~~555~~~
    ~~~1111111333333333333333355555555~~
    ~~111111111333333333333335555555555~
    ~~111111111113333333222335555555555~
    ~111111111111133332222222555555555~~
    ~111111111111112222222222255555555~~
    ~11111111111112222222222222555555~~~
    ~~1111111111112222222222222555~~~~~~
    ~~111111111111122222222222225~~~~~~~
    ~~~1111111111112222222222222~~~~~~~~
    ~~~~11111111144222222222222~~~~66~~~
    ~~~~~111114444442222222222~~~66666~~
    ~~~~~44444444444442222~~~~~~666666~~
    ~~~~44444444444444442~~~~~~~6666666~
    ~~~~4444444444444444~~~~~~~~~66666~~
    ~~~~~44444444444444~~~~~~~~~~~666~~~
    ~~~~~~~444444444~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~444~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~";

/// The world that Sandtable bundles as `sample`.
pub fn sample() -> Made {
    const RIVER: [(usize, usize); 13] = [
        (15, 4),
        (15, 5),
        (16, 5),
        (16, 6),
        (16, 7),
        (16, 8),
        (17, 8),
        (17, 9),
        (17, 10),
        (18, 10),
        (18, 11),
        (18, 12),
        (19, 12),
    ];
    const TO_THE_SEA: [(usize, usize); 5] = [(19, 13), (20, 13), (21, 13), (21, 14), (21, 15)];
    // Each state's infantry in a regiment, and its ships.
    const ARMS: [(u64, u64); 6] = [(3200, 10), (2600, 8), (2000, 0), (1700, 0), (2400, 14), (1500, 24)];
    let mut made = Plan { seed: 3, is_varied: true, ..Plan::plain(SAMPLE_PICTURE) }.make();
    let columns = made.plan.columns();
    RIVER.iter().chain(&TO_THE_SEA).for_each(|(column, row)| made.rivers[row * columns + column] = 1);
    (1..).zip(ARMS).for_each(|(state, (infantry, ships))| made.arm(state, infantry, ships));
    made.relate(1, 2, "Rival").relate(2, 5, "Suspicion").relate(1, 3, "Suspicion").relate(3, 5, "Ally");
    made.relate(2, 6, "Rival").relate(1, 4, "Friendly").relate(2, 4, "Suspicion").relate(5, 6, "Suspicion");
    made
}
