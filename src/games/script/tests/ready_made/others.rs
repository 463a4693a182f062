//! Risk's variants, and the hex-and-counter table.

use super::*;

/// The armies that each side loses in one round.
fn risk(inputs: &str, throws: &str) -> String {
    fought("risk-variants", &format!("retreat_after = 1; {inputs}"), throws).replace("defenders ", "")
}

#[test]
fn with_no_variant_the_odds_are_those_of_plain_and_of_dutch_risk() {
    assert!((mean("risk-variants", "", 0) - mean("risk", "", 0)).abs() < 1e-12);
    assert!((mean("risk-variants", "defenders_choose = true", 0) - mean("dutch-risk", "", 0)).abs() < 1e-12);
}

#[test]
fn each_variant_of_risk_changes_the_pairs() {
    let tied = "attackers: 1 6 4; defenders: 4 6";
    assert_eq!(risk("", tied), "2 0");
    assert_eq!(risk("ties = 'attackers'", tied), "0 2");
    assert_eq!(risk("attackers_highest = 1", tied), "1 1");
    assert_eq!(risk("attackers_highest = 1; capped = true", tied), "2 0");
    assert_eq!(risk("defenders_each = -1", tied), "0 2");
    assert_eq!(risk("defenders_dice = 3", "attackers: 2 6 4; defenders: 4 6 1"), "2 1");
    assert_eq!(risk("attackers_d8 = 1", "attackers: 8 1 4; defenders: 4 6"), "1 1");
    assert_eq!(fought("risk-variants", "attackers = 4; stop_at = 2", tied), "defenders 2 0");
}

#[test]
fn odds_are_rounded_down_and_then_shifted_within_the_table() {
    let result = |inputs: &str, roll: u8| fought("hex-and-counter", inputs, &format!("combat: {roll}"));
    assert_eq!(result("attack = 12", 2), "exchange yes");
    assert_eq!(result("attack = 11.5", 2), "no effect no");
    assert_eq!(result("attack = 12; terrain = 'town'", 2), "attacker retreats no");
    assert_eq!(result("attack = 12; conditions = 'surrounded, river'", 2), "defender retreats yes");
    assert_eq!(result("attack = 900; shift = -1", 2), "defender retreats yes");
    assert_eq!(result("attack = 1; shift = -3", 3), "attacker eliminated no");
    assert_eq!(result("attack = 12; modifier = -2", 1), "no effect no");
}
