use itertools::Itertools;

use super::*;
use crate::dice::{Dice, Seed, SeededDice};
use crate::game::{Metric, MetricRole};

/// A small game, which a test can also solve by brute force. Node 0 is the start.
#[derive(Clone, Debug)]
enum Node {
    Chance(Vec<(u32, f64)>),
    Open(usize, Vec<u32>),
    /// Player 0 picks a row of two columns, and player 1 the column.
    Secret(Vec<u32>),
    /// Each player's score.
    End([i64; 2]),
}
use Node::*;

fn aims(typed: [&str; 2]) -> Vec<Option<Aim>> {
    let metrics = ["a", "b"].map(|name| Metric::number(name, name, name, MetricRole::Result));
    typed.map(|aim| Aim::parse(aim, &metrics).unwrap()).to_vec()
}

fn process(game: &[Node]) -> DecisionProcess {
    let mut chain = Chain::default();
    (1..game.len()).for_each(|_| _ = chain.add_node(true));
    for (node, kind) in game.iter().enumerate() {
        match kind {
            Chance(edges) => chain.set_transitions(node, edges.iter().copied()),
            Open(player, targets) => {
                chain.set_choice(node, ChoiceNode { players: [Some(*player), None], columns: 1, targets })
            }
            Secret(targets) => {
                chain.set_choice(node, ChoiceNode { players: [Some(0), Some(1)], columns: 2, targets })
            }
            End(_) => chain.make_final(node),
        }
    }
    let outcome = |node: usize| if let End(scores) = game[node] { Ok(scores.to_vec()) } else { Err(()) };
    DecisionProcess::new(chain, false, outcome).unwrap()
}

fn solve(process: &DecisionProcess, aims: &[Option<Aim>]) -> Result<BestPlay, Unsolved> {
    let aims = aims.iter().map(Option::as_ref).collect_vec();
    process.solve(&aims, &mut |_, _, _| None, &mut WorkLimit::new(50_000_000, &|_| {}))
}

/// By node and player.
type Profile = Vec<[Play; 2]>;

fn profile(game: &[Node], best: &BestPlay) -> Profile {
    let plays = |(node, kind): (usize, &Node)| match kind {
        Open(1, _) => [Play::FIRST, best.play_at(node, 0)],
        _ => [0, 1].map(|seat| best.play_at(node, seat)),
    };
    game.iter().enumerate().map(plays).collect()
}

/// A player's mean score, with 0 for a fight that never ends. It squares the matrix of transitions, and so shares no
/// method with the solver.
fn score(game: &[Node], profile: &Profile, player: usize) -> f64 {
    let size = game.len();
    let mut matrix = vec![vec![0.0; size]; size];
    for (node, (kind, plays)) in game.iter().zip(profile).enumerate() {
        let edges: Vec<(u32, f64)> = match kind {
            Chance(edges) => edges.clone(),
            Open(own, targets) => {
                plays[*own].shares().map(|(option, share)| (targets[option], share)).collect()
            }
            Secret(targets) => itertools::iproduct!(plays[0].shares(), plays[1].shares())
                .map(|((row, one), (column, other))| (targets[2 * row + column], one * other))
                .collect(),
            End(_) => vec![(node as u32, 1.0)],
        };
        edges.into_iter().for_each(|(to, chance)| matrix[node][to as usize] += chance);
    }
    for _ in 0..16 {
        let cell =
            |row: usize, column: usize| (0..size).map(|via| matrix[row][via] * matrix[via][column]).sum();
        matrix = (0..size).map(|row| (0..size).map(|column| cell(row, column)).collect()).collect();
    }
    game.iter()
        .zip(&matrix[0])
        .map(|(kind, chance)| if let End(scores) = kind { chance * scores[player] as f64 } else { 0.0 })
        .sum()
}

/// Every profile that differs from this one only in a player's pure options.
fn deviations(game: &[Node], profile: &Profile, player: usize) -> Vec<Profile> {
    let options = |kind: &Node| match kind {
        Open(own, targets) if *own == player => 0..targets.len(),
        Secret(targets) => 0..[targets.len() / 2, 2][player],
        _ => 0..1,
    };
    let with_options = |taken: Vec<usize>| {
        let mut profile = profile.clone();
        profile.iter_mut().zip(taken).for_each(|(plays, option)| plays[player] = Play::Option(option));
        profile
    };
    game.iter().map(options).multi_cartesian_product().map(with_options).collect()
}

struct Kinds {
    players: usize,
    has_secrets: bool,
    /// Whether every option leads to dice that may end the game.
    must_end: bool,
    is_opposed: bool,
}

/// Scores are from 0 to 10, and the last two ends have each player's worst.
fn random_game(dice: &mut SeededDice, kinds: &Kinds) -> Vec<Node> {
    const CHOICES: usize = 4;
    const ROLLS: usize = 5;
    const ENDS: usize = 4;
    let mut below = |count: usize| dice.draw(count, &|_| String::new());
    let mut game = vec![Chance(vec![(1, 1.0)])];
    for _ in 0..CHOICES {
        let is_secret = kinds.has_secrets && below(2) == 0;
        let options = (2 + below(2)) * if is_secret { 2 } else { 1 };
        let mut target = || {
            if kinds.must_end { 1 + CHOICES + below(ROLLS + ENDS) } else { 1 + below(CHOICES + ROLLS + ENDS) }
        };
        let targets = (0..options).map(|_| target() as u32).collect();
        game.push(if is_secret { Secret(targets) } else { Open(below(kinds.players), targets) });
    }
    for _ in 0..ROLLS {
        let last = if kinds.must_end {
            1 + CHOICES + ROLLS + below(ENDS)
        } else {
            1 + below(CHOICES + ROLLS + ENDS)
        };
        let targets = [1 + below(CHOICES), 1 + below(CHOICES + ROLLS), last].map(|target| target as u32);
        game.push(Chance(targets.into_iter().zip([0.5, 1.0 / 3.0, 1.0 / 6.0]).collect()));
    }
    for _ in 2..ENDS {
        let [own, other] = [(); 2].map(|()| below(11) as i64);
        game.push(End([own, if kinds.is_opposed { 10 - own } else { other }]));
    }
    game.extend([End([0, 10]), End([10, 0])]);
    game
}

/// Checks that what the solver says of its play is true, and that no player has a better one. It gives the games solved.
fn check_random_games(kinds: Kinds, games: u64, check: impl Fn(&[Node], &Profile, f64)) -> u64 {
    let mut solved = 0;
    for seed in 1..=games {
        let game = random_game(&mut Seed::new(seed).trial(1), &kinds);
        let Ok(best) = solve(&process(&game), &aims(["most a", "most b"])) else { continue };
        let profile = profile(&game, &best);
        for player in 0..kinds.players {
            let own = score(&game, &profile, player);
            let claimed = best.figure(player, best.utility_at_start(player)).unwrap();
            assert!((own - claimed).abs() < 1e-8, "seed {seed}: it makes {own}, not {claimed}: {game:?}");
            let most = deviations(&game, &profile, player)
                .iter()
                .map(|other| score(&game, other, player))
                .fold(0.0, f64::max);
            assert!(
                most < own + 1e-8,
                "seed {seed}: player {player} can make {most}, not only {own}: {game:?}"
            );
        }
        check(&game, &profile, score(&game, &profile, 0));
        solved += 1;
    }
    solved
}

#[test]
fn one_side_does_as_well_as_the_best_of_all_its_policies_even_where_it_can_wait_for_ever() {
    let kinds = Kinds { players: 1, has_secrets: false, must_end: false, is_opposed: false };
    assert_eq!(check_random_games(kinds, 60, |_, _, _| {}), 60);
}

#[test]
fn opposed_sides_come_to_the_minimax_of_all_their_policies() {
    let kinds = Kinds { players: 2, has_secrets: false, must_end: true, is_opposed: true };
    let is_minimax = |game: &[Node], profile: &Profile, value: f64| {
        let worst_case = |own: Profile| {
            deviations(game, &own, 1).iter().map(|both| score(game, both, 0)).fold(f64::MAX, f64::min)
        };
        let maximin = deviations(game, profile, 0).into_iter().map(worst_case).fold(0.0, f64::max);
        assert!((maximin - value).abs() < 1e-8, "{maximin} against {value}: {game:?}");
    };
    assert_eq!(check_random_games(kinds, 60, is_minimax), 60);
}

#[test]
fn no_policy_beats_the_mixes_of_opposed_sides_that_choose_in_secret() {
    let kinds = Kinds { players: 2, has_secrets: true, must_end: true, is_opposed: true };
    let mixes = std::cell::Cell::new(0);
    let count_mixes = |_: &[Node], profile: &Profile, _| {
        mixes.set(mixes.get() + profile.iter().flatten().filter(|play| matches!(play, Play::Mix(_))).count())
    };
    assert_eq!(check_random_games(kinds, 80, count_mixes), 80);
    assert!(mixes.get() > 40);
}

#[test]
fn sides_with_aims_of_their_own_come_to_an_equilibrium_or_are_told_that_there_is_none() {
    for (has_secrets, must_end) in [(false, true), (false, false), (true, true), (true, false)] {
        let solved = check_random_games(
            Kinds { players: 2, has_secrets, must_end, is_opposed: false },
            60,
            |_, _, _| {},
        );
        assert!(solved >= 54, "only {solved}, with {has_secrets} and {must_end}");
    }
}

const VAST_LOSS: i64 = -1_000_000_000_000_000;

#[test]
fn an_option_that_leads_to_a_vast_loss_does_not_blur_the_others() {
    let figure = |game: &[Node], player| {
        let best = solve(&process(game), &aims(["most a", "most b"])).unwrap();
        best.figure(player, best.utility_at_start(player)).unwrap()
    };
    for (seed, has_secrets) in itertools::iproduct!(1..=40, [false, true]) {
        let kinds = Kinds { players: 2, has_secrets, must_end: true, is_opposed: true };
        let mut game = random_game(&mut Seed::new(seed).trial(1), &kinds);
        let (expected, ruin) = (figure(&game, 0), game.len() as u32);
        for node in &mut game {
            if let Open(_, targets) = node {
                targets.insert(0, ruin);
            }
        }
        game.push(End([VAST_LOSS; 2]));
        let found = [figure(&game, 0), 10.0 - figure(&game, 1)];
        assert!(found.iter().all(|own| (own - expected).abs() < 1e-5), "seed {seed}: {found:?}, {expected}");
    }
}

#[test]
fn a_vast_loss_is_still_better_than_a_fight_that_never_ends() {
    let wait = Chance(vec![(1, 0.3), (2, 0.7)]);
    let game = [Chance(vec![(1, 1.0)]), Open(0, vec![2, 3]), wait, End([VAST_LOSS, 0]), End([5, 0])];
    assert_eq!(solve(&process(&game), &aims(["most a", "first"])).unwrap().play_at(1, 0), Play::Option(1));
}

/// The first row's share, in a secret choice whose other two rows are best mixed 1 to 2. The third row is given.
fn share_beside(win: i64, third_row: [i64; 2]) -> Result<f64, Unsolved> {
    let ends = [win, 0, -win, third_row[0], third_row[1]].map(|own| End([own, -own]));
    let game = [vec![Chance(vec![(1, 1.0)]), Secret(vec![2, 4, 3, 2, 5, 6])], ends.to_vec()].concat();
    let best = solve(&process(&game), &aims(["most a", "most b"]))?;
    assert_eq!(best.solved.disputed, None);
    Ok(best.play_at(1, 0).share(0))
}

#[test]
fn a_vast_penalty_on_a_secret_option_leaves_the_mix_of_the_others_as_it_is() {
    for (win, ruin) in [(1, -2), (1, -1_000_000_000), (1, VAST_LOSS), (-VAST_LOSS, 2 * VAST_LOSS)] {
        assert!((share_beside(win, [ruin; 2]).unwrap() - 1.0 / 3.0).abs() < 1e-8, "{win}, {ruin}");
    }
}

#[test]
fn a_mix_that_is_lost_beside_a_vast_stake_is_refused_and_not_guessed() {
    assert!((share_beside(1, [5, -1_000_000_000]).unwrap() - 1.0 / 3.0).abs() < 1e-5);
    assert_eq!(share_beside(1, [5, VAST_LOSS]), Err(Unsolved::IllConditioned(1)));
}

#[test]
fn a_fair_gamble_ties_with_its_mean_at_any_size_of_stake() {
    for (digits, mean) in itertools::iproduct!(0..=13, [-10, 0, 10]) {
        let stake = 10_i64.pow(digits);
        let gamble = Chance((4..14).map(|node| (node, 0.1)).collect());
        let mut game = vec![Chance(vec![(1, 1.0)]), Open(0, vec![2, 3]), End([mean * stake, 0]), gamble];
        game.extend((1..=10).map(|face| End([(mean + 2 * face - 11) * stake, 0])));
        for (aim, options) in itertools::iproduct!(["most a", "least a"], [[2, 3], [3, 2]]) {
            game[1] = Open(0, options.to_vec());
            let process = process(&game);
            let best = solve(&process, &aims([aim, "first"])).unwrap();
            assert_eq!(best.play_at(1, 0), Play::FIRST, "{aim}, {mean} × {stake}");
            assert!(best.utilities(1, process.choice(1).unwrap(), 0).iter().all_equal());
        }
    }
}

#[test]
fn every_bimatrix_has_an_equilibrium_however_many_of_its_payoffs_tie() {
    for seed in 1..=1500 {
        let mut dice = Seed::new(seed).trial(1);
        let mut below = |count: usize| dice.draw(count, &|_| String::new());
        let (rows, columns, values) = (1 + below(7), 1 + below(7), 2 + below(8));
        let own = (0..rows * columns).map(|_| below(values) as f64 / 7.0).collect_vec();
        let other = own
            .iter()
            .map(|own| if seed % 2 == 0 { 2.0 - own } else { below(values) as f64 / 7.0 })
            .collect_vec();
        let game = Bimatrix { columns, payoffs: [own.clone(), other.clone()] };
        let (plays, _) = game.equilibrium().unwrap();
        let by_row = (0..rows)
            .map(|row| plays[1].shares().map(|(column, share)| share * own[row * columns + column]).sum());
        let by_column = (0..columns)
            .map(|column| plays[0].shares().map(|(row, share)| share * other[row * columns + column]).sum());
        assert!(by_row.fold(0.0, f64::max) < game.payoff(0, &plays) + 1e-9, "seed {seed}");
        assert!(by_column.fold(0.0, f64::max) < game.payoff(1, &plays) + 1e-9, "seed {seed}");
    }
}

#[test]
fn a_side_that_is_indifferent_takes_the_first_option_unless_the_game_would_then_never_end() {
    let start = || Chance(vec![(1, 1.0)]);
    let taken = |game: &[Node]| solve(&process(game), &aims(["a=1", "first"])).unwrap().play_at(1, 0);
    let retry = Chance(vec![(1, 0.9), (3, 0.1)]);
    assert_eq!(taken(&[start(), Open(0, vec![2, 3]), retry, End([1, 0])]), Play::Option(0));
    assert_eq!(taken(&[start(), Open(0, vec![1, 2, 2]), End([1, 0])]), Play::Option(1));
}

#[test]
fn a_loop_that_is_seldom_left_is_solved_exactly() {
    let rarely = |end| Chance(vec![(1, 1.0 - 3e-9), (end, 2e-9), (6, 1e-9)]);
    let game = [
        Chance(vec![(1, 1.0)]),
        Open(0, vec![2, 3]),
        rarely(4),
        rarely(5),
        End([3, 0]),
        End([9, 0]),
        End([0, 0]),
    ];
    let best = solve(&process(&game), &aims(["most a", "first"])).unwrap();
    assert!((best.figure(0, best.utility_at_start(0)).unwrap() - 6.0).abs() < 1e-9);
}

#[test]
fn two_sides_that_each_wait_for_the_other_are_a_standoff() {
    let attack = |wins, loses| Chance(vec![(wins, 0.3), (loses, 0.7)]);
    let game = |waits| {
        [
            Chance(vec![(1, 1.0)]),
            Open(0, vec![2, 3]),
            Open(1, vec![waits, 4]),
            attack(5, 6),
            attack(6, 5),
            End([1, 0]),
            End([0, 1]),
        ]
    };
    let standoff = |game: &[Node]| solve(&process(game), &aims(["a=1", "b=1"])).unwrap().standoff().is_some();
    assert_eq!([standoff(&game(1)), standoff(&game(4))], [true, false]);
}

#[test]
fn a_secret_choice_is_disputed_only_if_the_sides_prefer_different_equilibria() {
    let meeting =
        |one, other| [Chance(vec![(1, 1.0)]), Secret(vec![2, 4, 4, 3]), End(one), End(other), End([0, 0])];
    let solved = |game: &[Node]| solve(&process(game), &aims(["most a", "most b"])).unwrap();
    assert!(solved(&meeting([2, 1], [1, 2])).disputed_choice().is_some());
    let agreed = solved(&meeting([1, 1], [2, 2]));
    assert_eq!((agreed.disputed_choice(), agreed.play_at(1, 0)), (None, Play::Option(1)));
}

/// The first side should stop exactly when the second would, and the second exactly when the first would not.
#[test]
fn a_game_with_no_steady_pure_play_is_refused() {
    let go_on = |next| Chance(vec![(next, 0.9), (7, 0.1)]);
    let game = [
        Chance(vec![(1, 1.0)]),
        Open(0, vec![3, 5]),
        Open(1, vec![4, 6]),
        go_on(2),
        go_on(1),
        End([5, 9]),
        End([1, 5]),
        End([9, 1]),
    ];
    let first = vec![[Play::FIRST; 2]; game.len()];
    let is_steady = |profile: &Profile| {
        let from = |start: u32| {
            [Chance(vec![(start, 1.0)])].into_iter().chain(game[1..].iter().cloned()).collect_vec()
        };
        (0..2).all(|player| {
            let game = from(1 + player as u32);
            deviations(&game, profile, player)
                .iter()
                .all(|other| score(&game, other, player) <= score(&game, profile, player) + 1e-9)
        })
    };
    let has_steady_play = deviations(&game, &first, 0)
        .iter()
        .flat_map(|own| deviations(&game, own, 1))
        .any(|profile| is_steady(&profile));
    assert!(!has_steady_play);
    assert!(matches!(solve(&process(&game), &aims(["most a", "most b"])), Err(Unsolved::Unstable(_))));
}

/// One side may hide or run, and the other may wait or throw its only snowball.
#[test]
fn a_secret_choice_that_ends_only_if_the_loser_lets_it_is_a_standoff() {
    let game = [Chance(vec![(1, 1.0)]), Secret(vec![1, 2, 2, 3]), End([1, 0]), End([0, 1])];
    assert_eq!(solve(&process(&game), &aims(["a=1", "b=1"])).unwrap().standoff(), Some(1));
}

#[test]
fn a_game_in_which_longer_waiting_is_always_better_is_refused() {
    let kinds = Kinds { players: 2, has_secrets: true, must_end: false, is_opposed: false };
    let game = random_game(&mut Seed::new(13).trial(1), &kinds);
    assert!(matches!(solve(&process(&game), &aims(["most a", "most b"])), Err(Unsolved::Unattained(_))));
}
