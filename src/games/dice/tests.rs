//! What the notation means, and what it refuses.

use super::notation::{looks_like_dice, parse};
use crate::dice::enumerate_rolls;

fn odds(text: &str) -> Vec<(Vec<i64>, f64)> {
    let expression = parse(text).unwrap_or_else(|mistake| panic!("{text}: {mistake:?}"));
    expression.odds(u64::MAX).unwrap().unwrap().results
}

fn mean(text: &str) -> f64 {
    odds(text).iter().map(|(result, chance)| result[0] as f64 * chance).sum()
}

#[test]
fn each_piece_of_notation_has_its_known_mean() {
    for (spellings, expected) in [
        (
            &["4d6kh3 + 2", "4D6K3+2", "/r 4d6 dl1 + 2 # strength", "[[4d6d1+2]]", "４d6dl[Str] + 2[bonus]"]
                [..],
            15869.0 / 1296.0 + 2.0,
        ),
        (&["2d20kl", "2d20dh1", "2d20 kl 1"], 7.175),
        (&["d6r", "d6r1", "1d6ro1", "d6r<2", "d6ro<=1", "d6r=1"], 47.0 / 12.0),
        (&["d6rr1", "d6rr<2"], 4.0),
        (&["d6x", "d6!", "d6x6", "d6!>=6", "d6x>5"], 4.2),
        (&["d6xo"], 3.5 + 3.5 / 6.0),
        (&["6d6cs>=5", "6d6cs>4", "6d6 cs ≥ 5", "6d6cf<3"], 2.0),
        (&["5d6xcs>=5", "5d6!cs>=5"], 2.0),
        (&["d6min3"], 4.0),
        (&["d6max2"], 11.0 / 6.0),
        (&["4dF", "d6 − d6", "-d6 + d6", "0d6"], 0.0),
        (&["d%"], 50.5),
        (&["1 + 2 * d4", "2 × (d4 + 1) - 1", "1 - -2*d4"], 6.0),
        (&["floor(d6/2)", "floor(d6 * .5)", "abs(d6 - 4)"], 1.5),
        (&["ceil(d6/2)", "round(d6 ÷ 2)", "-floor(-d6/2)"], 2.0),
        (&["round(-d2/2)"], -0.5),
        (&["floor(d6/49*49)"], 3.5),
        (&["d20+5>=15", "d20 + 5 > 14", "d20>=10", "(5+d20)>=15", "d20/2 >= 5"], 0.55),
        (&["2d20kh>=11"], 0.75),
        (&["(2d6)=7"], 1.0 / 6.0),
    ] {
        for text in spellings {
            assert!((mean(text) - expected).abs() < 1e-12, "{text}: {}", mean(text));
        }
    }
}

#[test]
fn the_odds_agree_with_every_roll() {
    for text in ["floor((2d4kh1 - d3) * 3 / d2)", "3d4r1cs>=3 * dF", "(d4 + d3) <= d6xo"] {
        let expression = parse(text).unwrap();
        let rolls =
            enumerate_rolls(|dice| expression.value(&mut |term| term.throw(dice, None)).unwrap().floor());
        for (result, chance) in odds(text) {
            let counted: f64 = rolls.iter().filter(|roll| roll.0 == result[0]).map(|roll| roll.1).sum();
            assert!((chance - counted).abs() < 1e-14, "{text}: {result:?}");
        }
    }
}

#[test]
fn what_is_unclear_or_unsupported_is_refused_at_its_column() {
    for (text, column, words) in [
        ("", 0, "is missing"),
        ("2d6 +", 5, "is missing"),
        ("2d", 2, "number of sides"),
        ("(2d6", 4, "`)` is missing"),
        ("2d6)", 3, "`)` cannot"),
        ("2d6/2", 3, "fraction"),
        ("d6 * 1.5", 5, "fraction"),
        ("3d6>=10", 3, "total, or count"),
        ("5+d20>=15", 5, "total, or count"),
        ("d20r1>=15", 5, "total, or count"),
        ("d20>15", 3, "Roll20"),
        ("2d6ro<2", 5, "Roll20"),
        ("d10!>9", 4, "Roll20"),
        ("d6!!", 2, "compound"),
        ("2d6 x 2", 4, "multiply or explode"),
        ("2d6x10", 3, "no face"),
        ("d6r1r2", 4, "already"),
        ("4d6kh3r1", 6, "after some are kept"),
        ("d6rr<7", 2, "never end"),
        ("d6cs", 2, "needs the faces"),
        ("5d6cs>4x", 7, "nothing can follow"),
        ("d6min2x", 6, "cannot be re-rolled or explode"),
        ("4d6 Drop lowest", 4, "`Drop` cannot"),
        ("2d6 d8", 4, "`d` cannot"),
        ("{d6,d8}kh", 0, "`{` cannot"),
        ("d6[é] − ?", 8, "`?` cannot"),
        ("10001d6", 0, "10001 dice"),
        ("d0", 0, "0 sides"),
        ("d99999999999", 1, "too long"),
        (&"(".repeat(30), 20, "limit of 20"),
        (&"d6+".repeat(200), 500, "limit of 500"),
    ] {
        let Err(mistake) = parse(text) else { panic!("{text} is accepted") };
        assert!(mistake.column == column && mistake.error.cause().contains(words), "{text}: {mistake:?}");
    }
}

#[test]
fn arithmetic_that_can_fail_is_an_error() {
    for (text, words) in [("floor(6/(d6-1))", "divide by 0"), ("999999999*999999999*d6", "over the limit")] {
        assert!(parse(text).unwrap().odds(u64::MAX).unwrap_err().cause().contains(words));
    }
}

#[test]
fn a_mistyped_file_name_is_not_taken_for_dice() {
    for dice in ["d20", "2d6/2", "4d6kq3", "2d", "4d6 drop lowest", "flor(d6/2)", "/r 2d6 fire", "d6[a.b]"] {
        assert!(looks_like_dice(dice), "{dice}");
    }
    for name in
        ["convoi", "2d6.toml", "d20-attack", "my_2d6", "raid2", "games/d6", "dfight", "7", "d6.tml", ""]
    {
        assert!(!looks_like_dice(name), "{name}");
    }
}
