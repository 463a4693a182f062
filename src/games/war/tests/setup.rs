use super::*;
use crate::games::battle::Winner;

const FOUR: &str = "111111222222 111111222222 111111222222 333333444444 333333444444 333333444444";

fn sides(relations: &[(usize, usize, &str)], keys: &str) -> [Vec<usize>; 2] {
    let mut world = world(FOUR, &[(1, 1, 1000)]);
    relations.iter().for_each(|&(state, to, relation)| _ = world.relate(state, to, relation));
    let war = read(&world, keys, "").unwrap();
    Side::ALL.map(|side| war.coalitions.states[side].clone())
}

#[test]
fn vassals_and_allies_join_unless_they_are_bound_to_both() {
    assert_eq!(sides(&[(3, 1, "Vassal"), (4, 2, "Ally")], ""), [[1, 3], [2, 4]]);
    assert_eq!(sides(&[(3, 1, "Vassal"), (4, 2, "Ally")], "allies = false"), [[1], [2]]);
    assert_eq!(sides(&[(2, 4, "Vassal"), (3, 4, "Vassal")], ""), [vec![1], vec![2, 4, 3]]);
    assert_eq!(sides(&[(3, 1, "Ally"), (3, 2, "Ally"), (4, 2, "Friendly")], ""), [[1], [2]]);
}

#[test]
fn a_war_that_cannot_be_fought_says_why() {
    let no_burg = "111111223333 111111333333 111111333333";
    let cases = [
        (STRIP, "defenders = ['avaria']", "Avaria is named twice"),
        (STRIP, "goal = 'Stonegate'", "Stonegate belongs to Avaria, and not to the defenders"),
        (STRIP, "goal = 'conqest'", "this map has no burg or province `conqest`"),
        (STRIP, "attackers = [2]; defenders = [1]; recruiting = false", "Belmont has no army to attack with"),
        (no_burg, "", "Belmont has no burg, and in a war land is held by its burgs"),
    ];
    for (picture, keys, cause) in cases {
        assert_eq!(read(&world(picture, &[(1, 1, 1000)]), keys, "").err().unwrap().cause(), cause);
    }
}

fn winner(picture: &str, regiments: &[(usize, usize, u64)]) -> Winner {
    let mut test = TestWar::on(picture, regiments);
    test.finish(1);
    test.state.treaty.unwrap().winner
}

#[test]
fn a_state_with_no_troops_loses_and_an_island_falls_only_to_the_stronger_fleet() {
    assert_eq!(winner(STRIP, &[(1, 4, 5000)]), Winner::Attackers);
    assert_eq!(winner(STRIP, &[(2, 13, 5000)]), Winner::Defenders);
    assert_eq!(winner(STRAIT, &[(1, 4, 9000), (1, 8, 20), (2, 16, 1000), (2, 12, 2)]), Winner::Attackers);
    assert_ne!(winner(STRAIT, &[(1, 4, 9000), (1, 8, 2), (2, 16, 1000), (2, 12, 20)]), Winner::Attackers);
}

#[test]
fn a_regiment_in_a_neutral_state_goes_home_and_one_on_a_strange_island_takes_no_part() {
    let picture = "333111111222222~44 ".repeat(3);
    let test = TestWar::on(&picture, &[(1, 1, 1000), (1, 17, 500)]);
    assert_eq!((test.state.armies.len(), test.army(Attackers).task), (1, Task::GoHome(test.burg(4))));
    assert!(crate::game::Describe::notes(&test.war)[0].contains("2nd Regiment of Avaria"));
}
