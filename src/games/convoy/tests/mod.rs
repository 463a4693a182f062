//! Every rule, with scripted dice. The expected figures are typed out here, not read from the rules file.

mod cards;
mod counters;
mod green;
mod harm;
mod loners;
mod orders;
mod record;
mod reveals;
mod rounds;
mod setup;
mod sharing;
mod shots;
mod silent_war;
mod targets;

use itertools::Itertools;

use super::setup::Convoy;
use super::{BoatRecord, CombatRecord, KIND};
use crate::dice::ScriptedDice;
use crate::game::{AnyGame, Describe, Line};
use crate::input::Result;
use crate::testing::{checked, laid_over, toml};

/// One reveal, one shot and one round, with no counterattack unless an escort turns up.
const PLAIN: &str = r#"target = "c2"; war_period = 1; torpedo = 0; red_boxes = 0
    boats = [{ rating = "4-2-1" }]; doctrine.max_rounds = 1"#;

const BLANKS: &str = "periods.1.cups.blank = [30, 30, 30, 30]";

fn set_up(keys: &str, house_rules: &str) -> Result<Convoy> {
    Convoy::read(
        checked(&laid_over(toml(PLAIN), keys), &KIND)?,
        &laid_over(KIND.numbers.clone(), house_rules),
    )
}

fn play(keys: &str, script: &str) -> Played {
    play_with(keys, "", script)
}

/// House rules whose cups get plenty of blanks, and a counter for each `ship TONS-DEFENSE-ASW` in the script.
fn with_ships(house_rules: &str, script: &str) -> String {
    let mut rules = format!("{house_rules}; {BLANKS}");
    let ships = script.split(';').map(str::trim).filter(|entry| entry.starts_with("ship "));
    for (ship, n) in ships.counts() {
        let (tons, defense, asw) = ship[5..].split('-').collect_tuple().unwrap();
        rules += &format!("; counters.'{ship}' = {{ tons = {tons}, defense = {defense}, asw = {asw} }}");
        rules += &format!("; periods.1.cups.'{ship}' = [{n}, {n}, {n}, {n}]");
    }
    rules
}

/// Fights [`PLAIN`] with some keys changed and the script's ships, and checks that the script is used up.
fn play_with(keys: &str, house_rules: &str, script: &str) -> Played {
    let rules = with_ships(house_rules, script);
    let game = std::sync::Arc::new(set_up(keys, &rules).unwrap_or_else(|error| panic!("{error}")));
    let (mut dice, mut log) = (ScriptedDice::new(script), Vec::new());
    let mut write = |line: Line| {
        println!("{}", line.text);
        log.push(line.text);
    };
    let mut position = game.clone().begin(&mut dice, &mut write).unwrap();
    while !position.is_over() {
        position = position.next(&mut dice, &mut write).unwrap();
    }
    assert_eq!(dice.left(), [""; 0], "the rules never asked for these");
    let values = game.metrics().iter().zip(position.outcome()).filter(|(_, value)| *value != 0);
    let outcome = values.map(|(metric, value)| format!("{} {value}", metric.name)).join(", ");
    let boats = position.account().unwrap().details::<CombatRecord>().unwrap().boats.clone();
    Played { outcome, boats, log }
}

struct Played {
    /// The metrics that are not 0.
    outcome: String,
    boats: Vec<BoatRecord>,
    log: Vec<String>,
}

impl Played {
    /// What follows `mark` in each line that has it, up to the first of the `ends`.
    fn after(&self, mark: &str, ends: &[char]) -> Vec<&str> {
        self.log.iter().filter_map(|line| line.split_once(mark)?.1.split(ends).next()).collect()
    }

    /// What became of each boat: "Spotted, Sunk".
    fn fates(&self) -> String {
        self.boats.iter().map(|boat| format!("{:?}", boat.fate)).join(", ")
    }

    /// The column of each turn.
    fn turns(&self) -> String {
        self.after("attacks from column ", &[' ']).join(" ")
    }

    /// The points and the target's number of each shot: "4#1 1#3".
    fn shots(&self) -> String {
        let shots = self.after("Fires ", &[]).into_iter().map(|shot| shot.split(' ').collect_vec());
        // "4 attack points at #1"
        shots.map(|words| format!("{}{}", words[0], words[4])).join(" ")
    }

    /// The total of each sum that the log calls `name`.
    fn totals(&self, name: &str) -> Vec<i32> {
        let total = |sum: &str| {
            sum.rsplit("= ").next().unwrap().split(' ').next().unwrap().replace('−', "-").parse().unwrap()
        };
        self.after(&format!("{name} "), &[':', ';']).into_iter().map(total).collect()
    }
}

#[test]
fn a_whole_attack_reads_as_a_player_would_note_it() {
    let played = play(
        r#"torpedo = -1; red_boxes = 1; boats = [{ rating = "5-3-3", skipper = 1 }]; doctrine.max_rounds = 3"#,
        "entry=4; heavy merchant; 7 t, defense 2; light merchant; 5 t, defense 1; destroyer 1;
         1 t, defense 2, ASW 3; marker 1; marker -2; hit=0; damage=3; hit=6; counterattack=9",
    );
    assert_eq!(played.outcome, "ships_damaged 1, boats_spotted 1");
    insta::assert_snapshot!(played.log.join("\n"), @"
    Conditions
    Red boxes 1, general ASW 0, straggle level 1
    Round 1
    The boat rolls for entry, 4 + 3 tactical + 1 skipper = 8: column 2 (starboard)
    The boat attacks from column 2 (starboard)
    Reveals #1 heavy merchant in column 2: 7 t, defense 2
    Reveals #2 light merchant in column 2: 5 t, defense 1
    Reveals #3 destroyer 1 in column 2: 1 t, defense 2, ASW 3
    Targets #1 heavy merchant (7 t): TDC marker +1
    Targets #2 light merchant (5 t): TDC marker −2
    Needs no marker for #3 destroyer 1 (1 t): no points are left
    Fires 4 attack points at #1 heavy merchant (7 t)
    Escort strength 3: 3 from column 2
    Hit number 4 attack + 1 skipper − 1 torpedo + 1 straggle − 3 escorts − 1 TDC = 1
    Hit roll 0: hit
    Damage roll 3 − 1 torpedo = 2 (2 damages, 3 sinks): damaged
    Fires 1 attack point at #2 light merchant (5 t)
    Escort strength 3: 3 from column 2
    Hit number 1 attack + 1 skipper − 1 torpedo + 1 straggle − 3 escorts + 2 TDC = 1
    Hit roll 6: miss
    Faces the counterattack
    Escort strength 3: 3 from column 2
    Margin 3 escorts + 1 red boxes − 3 defense − 1 skipper = 0
    Counterattack roll 9 (9 spotted, 10 damage, 11 damage and RTB, 12 sunk): spotted
    Breaks off: spotted
    ");
}
