//! What a region reads and changes this time, now that the keys in its places are known.

use smallvec::SmallVec;

use super::interner::{Id, Interner};
use super::regions::{Access, Region};
use crate::games::script::code::Register;
use crate::games::script::machine::Machine;
use crate::games::script::runtime::{Ran, Value};

/// A register, or the part of it that these keys lead to through lists and maps that are not themselves random.
#[derive(Clone)]
pub struct Cell {
    pub root: Register,
    keys: SmallVec<[Value; 2]>,
    pub is_changed: bool,
    /// As [`Access::is_sum`], and it holds a whole number, and the code has shortcuts.
    pub is_sum: bool,
}

pub type Cells = SmallVec<[Cell; 4]>;

/// No cell is a part of another.
pub fn cells_of(region: &Region, machine: &Machine) -> Cells {
    let mut cells = Cells::new();
    for access in &region.accesses {
        let mut cell = Cell::of(access, region, machine);
        if let Some(wider) = cells.iter_mut().find(|other| other.holds(&cell)) {
            wider.is_changed |= cell.is_changed;
            wider.is_sum = false;
            continue;
        }
        if cells.iter().all(|other| other.root != cell.root) {
            cells.push(cell);
            continue;
        }
        cells.retain(|other| {
            let is_part = cell.holds(other);
            cell.is_changed |= is_part && other.is_changed;
            cell.is_sum &= !is_part;
            !is_part
        });
        cells.push(cell);
    }
    cells
}

impl Cell {
    fn of(access: &Access, region: &Region, machine: &Machine) -> Self {
        let mut keys = SmallVec::new();
        let mut value = machine.value(access.root);
        if !access.keys.is_empty() && machine.code.liveness.is_live(access.root, region.start) {
            for key in access.keys.iter().map(|&key| machine.value(key)) {
                let Some((_, part)) = value.part(key) else { break };
                keys.push(key.clone());
                value = part;
            }
        }
        let is_sum = machine.code.has_shortcuts
            && access.is_sum
            && keys.len() == access.keys.len()
            && matches!(value, Value::Whole(_));
        Self { root: access.root, keys, is_changed: access.is_changed, is_sum }
    }

    fn holds(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Value, &Value)| match (one, other) {
            (Value::Word(one), Value::Word(other)) => one == other,
            (Value::Whole(one), Value::Whole(other)) => one == other,
            _ => false,
        };
        self.root == other.root
            && self.keys.len() <= other.keys.len()
            && self.keys.iter().zip(&other.keys).all(is_same)
    }

    /// Adds what tells it from other cells to a key.
    pub fn describe(&self, interner: &mut Interner, key: &mut SmallVec<[Id; 16]>) {
        key.push(self.root);
        key.push(self.keys.len() as u32);
        self.keys.iter().for_each(|step| key.push(interner.id(step)));
    }

    #[inline]
    pub fn get<'m>(&self, machine: &'m Machine) -> &'m Value {
        let part =
            |value: &'m Value, key| value.part(key).expect("a region leaves the way to its cells alone").1;
        self.keys.iter().fold(machine.value(self.root), part)
    }

    #[inline]
    pub fn set(&self, machine: &mut Machine, value: Value) -> Ran<()> {
        fn set_part(whole: &mut Value, keys: &[Value], value: Value) -> Ran<()> {
            let Some((key, rest)) = keys.split_first() else { return whole.replace_with(value) };
            let (place, _) = whole.part(key).expect("a region leaves the way to its cells alone");
            whole.change_part(place, |part| set_part(part, rest, value))
        }
        if self.keys.is_empty() {
            return machine.registers[self.root as usize].replace_with(value);
        }
        set_part(&mut machine.registers[self.root as usize], &self.keys, value)
    }
}
