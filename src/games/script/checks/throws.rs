//! Dice in a variable that two different calls read. Each call would throw them afresh, which is seldom meant.

use foldhash::HashMap;

use super::{Slip, Visit, find_after};
use crate::games::script::builtins::Builtin;
use crate::games::script::code::{Address, Code, Instruction, Register, Statement};
use crate::games::script::syntax::tree::{Expression, Kind, Tree};
use crate::input::Error;

/// A call that counts or picks from the dice in a variable.
struct Reading<'a> {
    builtin: &'static Builtin,
    /// Its arguments, without any reason.
    arguments: &'a [Expression],
    variable: usize,
    register: Register,
    /// The key or the index of the part of its result that is taken at once, as in `count(dice).hit`.
    part_taken: Option<&'a Expression>,
    call: &'a Statement<'a>,
}

impl<'a> Reading<'a> {
    fn of(call: &'a Statement<'a>, tree: &'a Tree, code: &Code) -> Option<Self> {
        let Instruction::Builtin { builtin, arguments: registers, .. } = &code.instructions[call.last] else {
            return None;
        };
        let (dice, parts) = (builtin.reads_dice?, &call.expression.parts);
        let Kind::Variable(variable) = parts[dice].kind else { return None };
        let arguments = &parts[..parts.len().min(*builtin.arguments.end())];
        let mut part_taken = None;
        tree.functions[call.function].body.walk(&mut |whole| {
            if let (Kind::Part(_), [result, key]) = (&whole.kind, &whole.parts[..])
                && std::ptr::eq(result, call.expression)
            {
                part_taken = Some(key);
            }
            part_taken.is_none()
        });
        Some(Self { builtin, arguments, variable, register: registers[dice], part_taken, call })
    }

    /// Reading dice twice in the same way can only mean two throws.
    fn is_like(&self, other: &Self) -> bool {
        let mut pairs =
            self.arguments.iter().zip(other.arguments).chain(self.part_taken.zip(other.part_taken));
        std::ptr::eq(self.call, other.call)
            || (self.builtin.is(other.builtin) && pairs.all(|(one, other)| one.is_same_place(other)))
    }
}

pub fn read_twice(tree: &Tree, code: &Code, statements: &[Statement]) -> Option<Slip> {
    let readings = statements.iter().filter_map(|call| Reading::of(call, tree, code));
    let readings: HashMap<Address, Reading> = readings.map(|reading| (reading.call.last, reading)).collect();
    let second_reading = |first: &Reading| {
        let visit = |address| match readings.get(&address) {
            Some(second) if second.variable == first.variable && !second.is_like(first) => Visit::Found,
            _ if code.instructions[address].destination() == Some(first.register) => Visit::Stop,
            _ => Visit::GoOn,
        };
        find_after(code, first.call.last, visit).map(|address| &readings[&address])
    };
    let second =
        readings.values().filter_map(second_reading).min_by_key(|second| second.call.expression.at)?;
    let name = &tree.functions[second.call.function].variables[second.variable].name;
    let error =
        Error::new(format!("`{name}` is read here for the second time, which would throw its dice again"));
    let hint = format!(
        "to read one throw twice, keep the result of one count({name}, #{{ hits: 4..=6, sixes: 6 }}) or faces({name}); \
         to throw twice, write 1 * {name} here"
    );
    Some((second.call.expression.at, error.hint(hint)))
}
