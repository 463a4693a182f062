//! Rolls of plain dice with no log, which are most of the work of sampling. Each uses the same dice, and gives the same
//! result, as its builtin's request. It gives `None`, and rolls nothing, for any other dice.

use crate::dice::Dice;
use crate::dice::pool::{POOL_LIMIT, plain_faces, plain_hits};
use crate::games::script::runtime::{PlainDice, Store, Value};

/// More dice than this are left to the request, which sorts many faces sooner.
const MOST_FACES: usize = 8;

#[inline(never)]
pub fn hits(shots: &Value, dice: &mut dyn Dice, store: &mut Store) -> Option<i64> {
    let groups = shots.as_list().unwrap_or(std::slice::from_ref(shots));
    let plain = |group: &Value| match *group {
        Value::AtLeast(plain, least) => Some((plain, least.into(), i64::MAX)),
        Value::AtMost(plain, most) => Some((plain, i64::MIN, most.into())),
        _ => None,
    };
    let mut count = 0;
    for group in groups {
        count += u32::from(plain(group)?.0.count);
    }
    if count > POOL_LIMIT {
        return None;
    }
    store.operations += u64::from(count) + groups.len() as u64;
    let mut hits = 0;
    for (plain, least, most) in groups.iter().filter_map(plain) {
        hits += plain_hits(plain.count.into(), plain.sides.into(), least, most, dice);
    }
    Some(hits)
}

/// `highest` or `lowest`, whose list is put in `to`.
#[inline(always)]
pub fn pick(
    kept: usize,
    is_highest: bool,
    plain: PlainDice,
    dice: &mut dyn Dice,
    to: &mut Value,
) -> Option<()> {
    let mut faces = [0; MOST_FACES];
    let (faces, mut rolled) = (faces.get_mut(..plain.count.into())?, 0);
    plain_faces(plain.count.into(), plain.sides.into(), dice, |face| {
        // Insertion is the quickest way to sort a few.
        let mut place = rolled;
        while place > 0 && (faces[place - 1] < face) == is_highest {
            faces[place] = faces[place - 1];
            place -= 1;
        }
        (faces[place], rolled) = (face, rolled + 1);
    });
    to.set_to_wholes(&faces[..kept.min(rolled)]);
    Some(())
}
