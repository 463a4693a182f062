//! Each rule with scripted dice, and the odds against brute force.

mod odds;
mod rules;

use super::*;

fn dice(count: i64, sides: i64) -> Pool {
    Pool::new(count, sides).unwrap()
}

fn at_least(least: i64) -> FaceSet {
    FaceSet::numbers(least..=i64::MAX)
}

fn at_most(most: i64) -> FaceSet {
    FaceSet::numbers(i64::MIN..=most)
}

/// A die with these faces, each of which is its symbols with spaces between them.
fn symbol_die(faces: &[&str]) -> Pool {
    let face = |face: &&str| Face::Symbols(face.split_whitespace().map(str::to_owned).collect());
    Pool::custom(faces.iter().map(face).collect()).unwrap()
}

fn number_die(faces: &[i64]) -> Pool {
    Pool::custom(faces.iter().copied().map(Face::Number).collect()).unwrap()
}
