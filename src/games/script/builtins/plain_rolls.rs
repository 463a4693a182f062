//! Rolls of plain dice with no log, which are most of the work of sampling. Each uses the same dice, and gives the same
//! result, as its builtin's request.

use crate::dice::Dice;
use crate::dice::pool::{POOL_LIMIT, plain_faces, plain_hits};
use crate::games::script::runtime::Value;

/// It is given the registers, those of its arguments, and that of its result. It gives the number of dice that it has
/// rolled, or `None` if they are not plain, and it has rolled none.
pub type PlainRoll = fn(&mut [Value], &[u32], usize, &mut dyn Dice) -> Option<u32>;

/// More dice than this are left to the request, which sorts many faces sooner.
const MOST_FACES: u16 = 8;

pub fn hits(registers: &mut [Value], arguments: &[u32], to: usize, dice: &mut dyn Dice) -> Option<u32> {
    let shots = &registers[arguments[0] as usize];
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
    let mut hits = 0;
    for (plain, least, most) in groups.iter().filter_map(plain) {
        hits += plain_hits(plain.count.into(), plain.sides.into(), least, most, dice);
    }
    registers[to] = Value::Whole(hits);
    Some(count)
}

pub fn picked<const IS_HIGHEST: bool>(
    registers: &mut [Value],
    arguments: &[u32],
    to: usize,
    dice: &mut dyn Dice,
) -> Option<u32> {
    let (&Value::Whole(kept @ 0..), &Value::Dice(plain)) =
        (&registers[arguments[0] as usize], &registers[arguments[1] as usize])
    else {
        return None;
    };
    if plain.count > MOST_FACES {
        return None;
    }
    let mut faces = [0; MOST_FACES as usize];
    let mut rolled = 0;
    plain_faces(plain.count.into(), plain.sides.into(), dice, |face| {
        // Insertion is the quickest way to sort a few.
        let mut place = rolled;
        while place > 0 && (faces[place - 1] < face) == IS_HIGHEST {
            faces[place] = faces[place - 1];
            place -= 1;
        }
        (faces[place], rolled) = (face, rolled + 1);
    });
    registers[to].set_to_wholes(&faces[..kept.min(plain.count.into()) as usize]);
    Some(plain.count.into())
}
