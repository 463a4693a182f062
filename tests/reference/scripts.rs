//! The bundled scripts against every figure of the yardsticks.

use super::*;

fn sheet() -> String {
    std::fs::read_to_string(sample("../reference/own-games.md")).unwrap()
}

/// The rows of the first table after these words, without its header.
fn table(after: &str) -> Vec<Vec<String>> {
    let sheet = sheet();
    let lines = sheet.split_once(after).unwrap().1.lines().skip_while(|line| !line.starts_with("|--"));
    let cells = |line: &str| line[1..].split('|').map(|cell| cell.trim().to_owned()).collect();
    lines.skip(1).take_while(|line| line.starts_with('|')).map(cells).collect()
}

/// To 1e-9, or to its last digit if it has fewer.
fn check(found: &Value, figure: &str) {
    let number = |text: &str| text.parse::<f64>().unwrap();
    let expected =
        figure.split_once('/').map_or_else(|| number(figure), |(over, under)| number(over) / number(under));
    let slack = figure.split_once('.').map_or(0.0, |(_, digits)| 0.5 * 0.1_f64.powi(digits.len() as i32));
    let found = found.as_f64().unwrap_or(0.0);
    assert!((found - expected).abs() <= slack.max(1e-9), "{found} for {figure}");
}

fn exact(game: &str, attackers: &str, defenders: &str, more: &str) -> Value {
    let odds =
        sandtable(&format!("odds {game} --set 'attackers={attackers}' --set 'defenders={defenders}' {more}"));
    assert_eq!(odds["exact"], true);
    odds
}

fn winner<'a>(odds: &'a Value, side: &str) -> &'a Value {
    &odds["metrics"]["winner"]["distribution"][side]
}

fn means(odds: &Value) -> [&Value; 3] {
    [
        &odds["metrics"]["attackers_left"]["mean"],
        &odds["metrics"]["defenders_left"]["mean"],
        &odds["rounds"]["mean"],
    ]
}

#[test]
fn one_round_of_risk() {
    let rows = table("One round, as counts");
    assert_eq!(rows.len(), 6);
    for row in rows {
        let (attackers, defenders) = row[0].split_once(" v ").unwrap();
        let odds = exact("risk", attackers, defenders, "--set retreat_after=1");
        let left: u32 = attackers.parse().unwrap();
        for (lost, count) in (0..).zip(row[2..5].iter().filter(|count| !count.is_empty())) {
            let chance = &odds["metrics"]["attackers_left"]["distribution"][(left - lost).to_string()];
            check(chance, &format!("{count}/{}", row[1]));
        }
    }
}

#[test]
fn all_100_cells_of_the_risk_table() {
    let odds = sandtable("compare risk --vary attackers=1..10 --vary defenders=1..10");
    let cells: Vec<String> = table("| A \\ D").into_iter().flat_map(|row| row[1..=10].to_vec()).collect();
    assert_eq!(cells.len(), 100);
    for (number, cell) in cells.iter().enumerate() {
        check(winner(&odds["scenarios"][number], "attackers"), cell);
    }
}

#[test]
fn whole_risk_attacks() {
    let rows = table("| A v D");
    assert_eq!(rows.len(), 8);
    for row in rows {
        let (attackers, defenders) = row[0].split_once(" v ").unwrap();
        let odds = exact("risk", attackers, defenders, "");
        check(winner(&odds, "attackers"), &row[1]);
        means(&odds).into_iter().zip(&row[2..]).for_each(|(mean, figure)| check(mean, figure));
    }
}

/// `3 inf, 1 ftr` as an inline table.
fn army(told: &str) -> String {
    let kinds = told.split(" (").next().unwrap().split(", ").map(|part| {
        let (count, kind) = part.split_once(' ').unwrap();
        let kind = match kind.trim_end_matches('s') {
            "inf" | "infantry" => "infantry".to_owned(),
            "art" => "artillery".to_owned(),
            "ftr" => "fighters".to_owned(),
            "bmb" => "bombers".to_owned(),
            one => format!("{one}s"),
        };
        format!("{kind} = {count}")
    });
    format!("{{ {} }}", kinds.collect::<Vec<_>>().join(", "))
}

fn battles(game: &str, section: &str) -> Vec<Value> {
    let battle = |row: Vec<String>| {
        let odds = exact(game, &army(&row[1]), &army(&row[2]), "");
        for (side, figure) in ["attackers", "defenders", "neither"].into_iter().zip(&row[3..]) {
            check(winner(&odds, side), figure);
        }
        odds
    };
    table(section).into_iter().map(battle).collect()
}

#[test]
fn axis_and_allies() {
    let battles = battles("axis-and-allies", "A side wins if it has any unit left");
    assert_eq!(battles.len(), 6);
    let figures = ["1.000441175", "1.591784255", "3.136906239"];
    means(&battles[3]).into_iter().zip(figures).for_each(|(mean, figure)| check(mean, figure));
}

#[test]
fn space_battles() {
    let battles = battles("space-battle", "There is no barrage");
    assert_eq!(battles.len(), 3);
    check(means(&battles[2])[2], "3.882251157");
}
