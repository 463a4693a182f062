use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const PLACES: [&str; 16] = [
    "n",
    "n",
    "fight",
    "army.tanks",
    "army.tanks",
    "army.guns[1]",
    "army.guns[0].crew",
    "list[0]",
    "list[1][0]",
    "list[0[1]]",
    "army.half",
    "army.none",
    "list[-1]",
    "list[7]",
    "TOP.tanks",
    "fixed.tanks",
];

fn sum() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        3 => select(&PLACES[..9]),
        1 => select(&PLACES[..]),
        2 => select(&["0", "3", "-2", "9223372036854775807"][..]),
    ];
    leaf.prop_map(String::from).prop_recursive(2, 4, 2, |inner| {
        let forms = select(&["(A + B)", "(A - B)", "(A * B)", "min(A, B)", "max(A, B)", "own(A, B)"][..]);
        (forms, inner.clone(), inner).prop_map(|(form, a, b)| {
            form.split('B').map(|part| part.replace('A', &a)).collect::<Vec<_>>().join(&b)
        })
    })
}

fn line() -> impl Strategy<Value = String> {
    prop_oneof![
        (select(&PLACES[..]), select(&["=", "+=", "-=", "*=", "%="][..]), sum())
            .prop_map(|(place, sign, sum)| format!("{place} {sign} {sum};")),
        (select(&["n", "other", "fight"][..]), sum()).prop_map(|(name, sum)| format!("let {name} = {sum};")),
        sum().prop_map(|sum| format!("if {sum} > 8 {{ return 77; }}")),
    ]
}

fn test() -> impl Strategy<Value = String> {
    let one = || {
        (sum(), select(&["==", "!=", "<", "<=", ">", ">="][..]), sum())
            .prop_map(|(a, sign, b)| format!("{a} {sign} {b}"))
    };
    (one(), select(&["&&", "||"][..]), one(), select(&["&&", "||"][..]), one())
        .prop_map(|(a, x, b, y, c)| format!("{a} {x} {b} {y} {c}"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// A function whose body is one block goes to Rhai whole.
    #[test]
    fn plain_lines_do_what_rhai_does(
        lines in prop::collection::vec(line(), 0..4),
        last in prop_oneof![test(), Just("n".to_owned()), Just("n + 9 * army.tanks + 81 * army.guns[1] + list[1][0] + army.guns[0].crew".to_owned())],
        own in select(&["", "fn min(a, b) { 5 }"][..]),
    ) {
        let top = format!("const TOP = #{{ tanks: 6 }}; fn own(a, b) {{ a - 2 * b + fight_less(b) }} fn fight_less(n) {{ n }} {own}");
        let body = format!(
            "let n = 2; let list = [5, [7]]; let army = #{{ tanks: 4, half: 0.5, guns: [#{{ crew: 3 }}, 8] }}; const fixed = TOP;\n{}\n{last}",
            lines.join("\n")
        );
        let [plain, rhais] = [format!(" {body}"), format!("{{{body} }}")].map(|body| {
            let game = set_up(&one_round(&top, &body), json!({})).map_err(|error| error.cause().to_owned())?;
            let told = |error: Error| (error.cause().to_owned(), error.line_and_column());
            let solved = solve(&*game).map(|odds| odds.map(|odds| odds.metrics[0].1.mean().value)).map_err(told);
            let fought = fight(&game, "").map_err(told);
            assert_eq!(fought.clone().map(|fought| Some(fought.0[0] as f64)), solved);
            Ok::<_, String>(fought)
        });
        prop_assert_eq!(plain, rhais);
    }
}
