use itertools::Itertools;

use super::candidates::Budget;
use super::prices::{PricedKind, cost_of};
use super::scoring::{Score, Scorer};
use super::search::ArmySearch;
use super::*;
use crate::dice::{Measure, Worth};
use crate::input::{Node, Result, argument};
use crate::odds::{NoProgress, Sampler};
use crate::scenario::{Draft, WithScripts};

fn kinds(costs: &[f64], most: u64) -> Vec<PricedKind> {
    costs.iter().map(|&cost| PricedKind { name: cost.to_string(), cost: Points::new(cost), most }).collect()
}

#[test]
fn every_army_is_listed_once_and_decimal_costs_add_up_exactly() {
    let kinds = kinds(&[0.1, 0.2], 2);
    let all = Budget { kinds: &kinds, points: Points::new(0.3) }.all().collect_vec();
    assert_eq!(all, [[1, 0], [2, 0], [0, 1], [1, 1]]);
}

/// As an army's strength goes with its numbers times its fire, and some kinds help one another.
fn strength(army: &[u64]) -> f64 {
    let fire: u64 = army.iter().zip([1, 2, 3, 3, 4]).map(|(count, fire)| count * fire).sum();
    let strength =
        ((fire + army[0].min(army[1]) + 3 * army[2].min(army[3])) * army.iter().sum::<u64>()) as f64;
    strength / (strength + 1000.0)
}

#[test]
fn the_local_search_finds_what_trying_every_army_does() {
    let measure = Measure { wording: String::new(), is_chance: true, is_less_better: false };
    let score = |army: &[u64], _: Scorer| {
        Ok(Some(Score { figure: Worth::exact(strength(army)), trials: 0, work: 3_000_000 }))
    };
    for costs in [[3.0, 4.0, 6.0, 10.0, 12.0], [5.0, 7.0, 6.0, 6.5, 9.0], [4.0, 9.0, 7.0, 5.0, 7.5]] {
        let kinds = kinds(&costs, 200);
        let all = Budget { kinds: &kinds, points: Points::new(100.0) }.all().collect_vec();
        let best = all.iter().map(|army| strength(army)).fold(0.0, f64::max);
        let mut search = ArmySearch::new(&kinds, &measure, &score, 1, &NoProgress, false);
        assert!(!search.find_best(Points::new(100.0)).unwrap());
        assert_eq!(search.best(Points::new(100.0), 1)[0].1.figure.value, best, "{costs:?}");

        let chance = 0.9 * best;
        let cheapest =
            all.iter().filter(|army| strength(army) >= chance).map(|army| cost_of(army, &kinds)).min();
        let mut search = ArmySearch::new(&kinds, &measure, &score, 1, &NoProgress, false);
        assert!(!search.find_cheapest(chance, Points::new(1000.0)).unwrap());
        let found = search
            .scored()
            .filter(|(_, score)| score.figure.value >= chance)
            .map(|(army, _)| cost_of(army, &kinds))
            .min();
        assert_eq!(found, cheapest, "{costs:?}");
    }
}

/// One chit is drawn from a cup that has each side's strength. A knight is as strong as three peasants.
const LOTTERY: &str = r#"
const ARMY = #{ peasant: 1, knight: 0, cart: 0, boat: 0 };
const RED = input("red", ARMY, 0..=40, ""); const BLUE = input("blue", ARMY, 0..=40, ""); sides("red", "blue");
costs(#{ peasant: 1, knight: 2, cart: 1, boat: 1 }); require(RED.boat == 0, "red", "no boats"); require(BLUE.boat == 0, "blue", "no boats");
metric("winner", ["red", "blue", "neither"], ""); metric("mouths", ""); stop_after(1);
fn strength(army) { army.peasant + 3 * army.knight }
fn start() { "neither" }
fn one_round(fight) { if strength(RED) + strength(BLUE) == 0 { fight } else { draw(#{ red: strength(RED), blue: strength(BLUE) }) } }
fn is_over(fight) { false }
fn outcome(fight) { #{ winner: fight, mouths: total(RED) } }
"#;

fn lottery() -> Draft {
    Draft::new(Node::from_json("", "", &crate::scenario::scenario_with_script(LOTTERY)))
}

fn typed(text: &str) -> Option<Node> {
    (!text.is_empty()).then(|| argument(text, "typed", text))
}

fn buy(points: &str, chance: &str, aim: &str, costs: &str) -> Result<Purchase> {
    let (points, chance, aim, costs) =
        (typed(points), typed(chance), typed(aim), Vec::from_iter(typed(costs)));
    let request = PurchaseRequest { army: None, points, chance, aim, costs, tries_all: false, trials: 100 };
    Purchase::find(&lottery(), &WithScripts, &request, Sampler::new(1, &NoProgress))
}

fn armies(purchase: &Purchase) -> Vec<String> {
    let units =
        |army: &BoughtArmy| army.units.iter().map(|(kind, count)| format!("{count} {kind}")).join(" ");
    purchase
        .armies
        .iter()
        .map(|army| format!("{}: {} for {:.3}", units(army), army.cost, army.figure.value))
        .collect()
}

#[test]
fn the_best_army_comes_first_and_of_two_that_are_level_the_cheaper() {
    let purchase = buy("5", "", "", "").unwrap();
    assert_eq!(
        armies(&purchase)[..3],
        ["1 peasant 2 knight: 5 for 0.875", "2 knight: 4 for 0.857", "2 knight 1 cart: 5 for 0.857"]
    );
    assert_eq!((purchase.is_exhaustive, &purchase.left_out[..]), (true, &["boat".to_owned()][..]));
    assert_eq!(armies(&buy("5", "", "least mouths", "knight=2").unwrap())[0], "1 knight: 2 for 1.000");
    assert_eq!(armies(&buy("5", "", "", "Peasants=0,5; cart=1").unwrap())[0], "10 peasant: 5 for 0.909");
}

#[test]
fn the_cheapest_army_may_reach_the_chance_exactly_and_none_may_be_enough() {
    let purchase = buy("", "80%", "", "").unwrap();
    assert_eq!(
        (armies(&purchase)[0].as_str(), purchase.is_exhaustive),
        ("1 peasant 1 knight: 3 for 0.800", true)
    );
    let short = buy("4", "90%", "", "").unwrap();
    assert_eq!(
        (armies(&short)[0].as_str(), short.is_enough, short.is_exhaustive),
        ("2 knight: 4 for 0.857", false, true)
    );
}

#[test]
fn a_question_that_has_no_answer_says_why() {
    let cause =
        |points, chance, aim, costs| buy(points, chance, aim, costs).err().unwrap().cause().to_owned();
    assert_eq!(cause("0.5", "", "", ""), "these points pay for no unit");
    assert_eq!(cause("", "80%", "most mouths", ""), "the aim is a mean, and so has no chance");
    assert_eq!(cause("5", "", "", "knigt=1"), "`red` has no kind `knigt`");
    assert_eq!(cause("5", "", "", "knight=1, knights=2"), "`knight` has two costs");
    assert_eq!(cause("5", "", "", "knight=0"), "`knight` cannot be `0`");
    assert_eq!(cause("5", "", "", "boat=1"), "no boats");
    assert!(cause("", "", "", "").starts_with("say how many points"));
}

#[test]
fn fair_costs_go_with_strength_and_a_kind_that_never_wins_has_none() {
    let request = BalanceRequest { points: typed("15"), ..BalanceRequest::default() };
    let balance = Balance::find(&lottery(), &WithScripts, &request, Sampler::new(1, &NoProgress)).unwrap();
    assert_eq!(balance.kinds.iter().map(|kind| &kind.name).join(" "), "peasant knight cart");
    // 15 peasants attack 7 or 8 knights, and carts draw.
    assert!((balance.chances[0][1].unwrap() - (15.0 / 36.0 + 15.0 / 39.0) / 2.0).abs() < 1e-12);
    assert_eq!(balance.chances[2], [Some(0.0), Some(0.0), Some(0.5)]);
    let [FairCost::At(peasant), FairCost::At(knight), FairCost::None] =
        [0, 1, 2].map(|kind| balance.kinds[kind].fair_cost)
    else {
        panic!("the cart alone has no fair cost")
    };
    assert!(
        balance.is_settled && (knight / peasant - 3.0).abs() < 0.05 && (knight * peasant - 2.0).abs() < 1e-9
    );
}
