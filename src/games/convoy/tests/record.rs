//! Each boat's own result.

use super::*;

#[test]
fn each_boat_has_its_own_tons_and_ships_even_if_it_is_lost() {
    let played = play(
        "red_boxes = 3; general_asw = 3
         boats = [{ name = 'U-124', rating = '4-9-1' }, { rating = '4-9-1' }, { rating = '4-1-1' }]",
        "entry=0; entry=0; entry=0; ship 10-1-0; marker 0; hit=0; damage=3; blank; marker 0; hit=0; damage=3;
         ship 4-1-0; marker 0; hit=0; damage=9; counterattack=9; grave=9",
    );
    let boats =
        played.boats.iter().map(|boat| (boat.name.as_str(), boat.tons, boat.ships_sunk)).collect_vec();
    assert_eq!(boats, [("U-124", 0, 0), ("Boat 2", 10, 1), ("Boat 3", 4, 1)]);
    assert_eq!(played.fates(), "Unharmed, Unharmed, Sunk");
}

#[test]
fn a_boats_fate_is_the_worst_that_happened_to_it() {
    let after = |rolls: &str| {
        let keys = "red_boxes = 3; general_asw = 3; boats = [{ rating = '4-1-1', spotted = true }]";
        let boat = play(keys, &format!("entry=0; blank; counterattack={rolls}")).boats.remove(0);
        format!("{:?} {}: {}", boat.fate, boat.spotted, boat.fate_text)
    };
    assert_eq!(after("0"), "Spotted true: Spotted");
    assert_eq!(after("5"), "Damaged true: Spotted and damaged");
    assert_eq!(after("7"), "Returning true: Spotted, damaged and must return to base");
    assert_eq!(after("8; grave=9"), "Sunk false: Sunk");
}

#[test]
fn a_promotion_is_recorded_with_its_boat() {
    let script = "ship 8-1-0;".repeat(3) + &"marker 0; hit=0; damage=9;".repeat(3);
    let boat = play("target = 'loners'; loners = 3", &script).boats.remove(0);
    assert_eq!((boat.promoted, boat.fate_text.as_str()), (true, "Unharmed; skipper promoted to +1"));
}
