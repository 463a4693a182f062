//! Compact forms of the common instructions, each for the kinds of value that it usually meets. An interpreter's usual
//! name for this is quickening.

use std::cell::Cell;

use crate::games::script::builtins::{Action, Builtin, Computation};
use crate::games::script::code::{Address, Code, Instruction, Operand, Place, Register};
use crate::games::script::runtime::operators::Operator;
use crate::games::script::runtime::{Value, Word};

/// The registers that a quickened instruction can name. A machine has at least this many.
pub const WINDOW: usize = 4096;

/// A register in the window, as its offset in bytes. So every slot is in bounds, and needs no multiplication.
#[derive(Clone, Copy)]
pub struct Slot(u16);

const SLOT_BYTES: usize = (u16::MAX as usize + 1) / WINDOW;

impl Slot {
    fn of(register: Register) -> Option<Self> {
        u16::try_from(register as usize * SLOT_BYTES).ok().map(Self)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) / SLOT_BYTES
    }
}

#[derive(Clone, Copy)]
pub struct Transfer {
    pub to: Slot,
    pub from: Slot,
    pub is_last_use: bool,
}

/// The registers of `to = left operator right`.
#[derive(Clone, Copy)]
pub struct Operands {
    pub to: Slot,
    pub left: Slot,
    pub right: Slot,
}

/// A map's key, with its place in the last map that had it. That is nearly always its place in the next.
pub struct CachedKey {
    word: Word,
    place: Cell<u32>,
}

impl CachedKey {
    /// As [`Value::part`].
    #[inline(always)]
    pub fn find_in<'v>(&self, map: &'v Value) -> Option<(usize, &'v Value)> {
        let (keys, values) = map.as_map()?;
        let mut place = self.place.get() as usize;
        if keys.get(place) != Some(&self.word) {
            place = self.search(keys)?;
        }
        Some((place, values.get(place)?))
    }

    #[cold]
    fn search(&self, keys: &[Word]) -> Option<usize> {
        keys.iter().position(|&key| key == self.word).inspect(|&place| self.place.set(place as u32))
    }
}

#[repr(u8)]
pub enum Quickened<'a> {
    Transfer(Transfer),
    Add(Operands),
    Subtract(Operands),
    Multiply(Operands),
    Smaller(Operands),
    Larger(Operands),
    /// Any other arithmetic.
    Compute(Operator, Operands),
    Equal(Operands),
    /// Any other comparison.
    Compare(Operator, Operands),
    JumpIfLess {
        left: Slot,
        right: Slot,
        target: u32,
    },
    JumpIfAtMost {
        left: Slot,
        right: Slot,
        target: u32,
    },
    JumpIfEqual {
        when: bool,
        left: Slot,
        right: Slot,
        target: u32,
    },
    Branch {
        when: bool,
        test: Slot,
        target: u32,
    },
    JumpForward {
        target: u32,
    },
    JumpBack {
        target: u32,
    },
    CountDown {
        count: Slot,
        exit: u32,
    },
    NextNumber {
        to: Slot,
        next: Slot,
        end: Slot,
        body: u32,
        exit: u32,
    },
    NextItem {
        to: Slot,
        list: Slot,
        index: Slot,
        body: u32,
        exit: u32,
    },
    GetKey {
        to: Slot,
        map: Slot,
        key: CachedKey,
    },
    GetPart {
        to: Slot,
        whole: Slot,
        key: Slot,
    },
    GetPath {
        to: Slot,
        place: &'a Place,
    },
    SetPart {
        from: Slot,
        whole: Slot,
        key: Slot,
    },
    UpdatePart {
        operator: Operator,
        by: Slot,
        whole: Slot,
        key: Slot,
    },
    Length {
        to: Slot,
        list: Slot,
    },
    Push {
        list: Slot,
        item: Slot,
    },
    /// `+=` or `-=`.
    AddToKey {
        sign: i8,
        by: Slot,
        map: Slot,
        key: CachedKey,
    },
    /// The place of its function and its arguments among the computations.
    Builtin {
        to: Slot,
        call: u32,
    },
    RollTotal {
        to: Slot,
        dice: Slot,
        reason: Slot,
    },
    RollHits {
        to: Slot,
        shots: Slot,
        reason: Slot,
    },
    RollPicked {
        is_highest: bool,
        to: Slot,
        kept: Slot,
        dice: Slot,
        reason: Slot,
    },
    /// Its arguments are `count` of the transfers.
    Call {
        count: u8,
        to: Slot,
        first_transfer: u32,
        start: u32,
    },
    Return {
        from: Slot,
    },
    /// It has no quickened form.
    Other,
}

/// A quickened form at each address, and what is too large to go in one.
#[derive(Default)]
pub struct QuickenedCode<'a> {
    pub instructions: Vec<Quickened<'a>>,
    pub transfers: Vec<Transfer>,
    pub computations: Vec<(Computation, &'a [Register])>,
}

impl<'a> QuickenedCode<'a> {
    /// `registers` hold the constants. The one at `no_reason` holds a word, and stands in for a roll's missing reason.
    pub fn of(code: &'a Code, registers: &[Value], no_reason: Register) -> Self {
        let mut quickened = Self::default();
        for address in 0..code.instructions.len() {
            let address = without_jumps(address, code);
            let form = match code.instructions[address] {
                Instruction::Jump { target } if target > address => {
                    Some(Quickened::JumpForward { target: target as u32 })
                }
                Instruction::EnterLoop { .. } => Some(Quickened::JumpForward { target: address as u32 + 1 }),
                Instruction::Builtin { to, builtin, ref arguments } => {
                    quickened.builtin(to, builtin, arguments, no_reason)
                }
                Instruction::Call { to, function, ref arguments } => {
                    quickened.call(code, to, function, arguments)
                }
                _ => simple_form(address, code, registers),
            };
            quickened.instructions.push(form.unwrap_or(Quickened::Other));
        }
        quickened
    }

    fn builtin(
        &mut self,
        to: Register,
        builtin: &Builtin,
        arguments: &'a [Register],
        no_reason: Register,
    ) -> Option<Quickened<'a>> {
        let (to, slots) = (
            Slot::of(to)?,
            arguments.iter().map(|&argument| Slot::of(argument)).collect::<Option<Vec<_>>>()?,
        );
        let reason = slots.get(*builtin.arguments.end()).copied().or(Slot::of(no_reason));
        Some(match (builtin.name, builtin.action) {
            ("len", _) => Quickened::Length { to, list: slots[0] },
            ("roll", _) => Quickened::RollTotal { to, dice: slots[0], reason: reason? },
            ("hits", _) => Quickened::RollHits { to, shots: slots[0], reason: reason? },
            (name @ ("highest" | "lowest"), _) => Quickened::RollPicked {
                is_highest: name == "highest",
                to,
                kept: slots[0],
                dice: slots[1],
                reason: reason?,
            },
            (_, Action::Compute(compute)) => {
                self.computations.push((compute, arguments));
                Quickened::Builtin { to, call: self.computations.len() as u32 - 1 }
            }
            _ => return None,
        })
    }

    fn call(
        &mut self,
        code: &Code,
        to: Register,
        function: usize,
        arguments: &[Operand],
    ) -> Option<Quickened<'a>> {
        let function = Some(&code.functions[function]).filter(|function| !function.is_recursive)?;
        let first_transfer = self.transfers.len() as u32;
        for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
            self.transfers.push(transfer(parameter, argument)?);
        }
        Some(Quickened::Call {
            count: arguments.len().try_into().ok()?,
            to: Slot::of(to)?,
            first_transfer,
            start: function.start as u32,
        })
    }
}

fn transfer(to: Register, from: Operand) -> Option<Transfer> {
    Some(Transfer { to: Slot::of(to)?, from: Slot::of(from.register)?, is_last_use: from.is_last_use })
}

/// The head of a `for`, if the jumps from this address lead straight to one, and otherwise the address itself. The
/// head's quickened form can stand in for those jumps, since it names both the places where it goes on.
fn without_jumps(address: Address, code: &Code) -> Address {
    let target = |&address: &Address| {
        if let Instruction::Jump { target } = code.instructions[address] { Some(target) } else { None }
    };
    let is_head = |&address: &Address| {
        matches!(code.instructions[address], Instruction::NextNumber { .. } | Instruction::NextItem { .. })
    };
    // A solve's runs end at addresses, so none of its code may be passed over.
    std::iter::successors(Some(address), target)
        .take(4)
        .find(is_head)
        .filter(|_| !code.has_solve_layout)
        .unwrap_or(address)
}

fn simple_form<'a>(address: Address, code: &'a Code, registers: &[Value]) -> Option<Quickened<'a>> {
    let body = address as u32 + 1;
    let fixed_key = |place: &Place| match (&place.steps[..], &registers[place.steps.first()?.key as usize]) {
        ([step], &Value::Word(word)) if code.liveness.is_constant(step.key) => {
            Some(CachedKey { word, place: Cell::new(0) })
        }
        _ => None,
    };
    let slot = Slot::of;
    let one_step = |place: &Place| {
        if let [step] = place.steps[..] { slot(place.root).zip(slot(step.key)) } else { None }
    };
    Some(match code.instructions[address] {
        Instruction::Copy { to, from } => Quickened::Transfer(transfer(to, from)?),
        Instruction::Binary { operator, to, left, right } => {
            let operands = Operands { to: slot(to)?, left: slot(left)?, right: slot(right)? };
            match operator {
                Operator::Add => Quickened::Add(operands),
                Operator::Subtract => Quickened::Subtract(operands),
                Operator::Multiply => Quickened::Multiply(operands),
                Operator::Smaller => Quickened::Smaller(operands),
                Operator::Larger => Quickened::Larger(operands),
                Operator::Equal => Quickened::Equal(operands),
                _ if operator.is_comparison() => Quickened::Compare(operator, operands),
                _ => Quickened::Compute(operator, operands),
            }
        }
        Instruction::Compare { operator, when, left, right, target } => {
            jump_if(operator, when, slot(left)?, slot(right)?, target as u32)
        }
        Instruction::Branch { when, test, target } => {
            Quickened::Branch { when, test: slot(test)?, target: target as u32 }
        }
        Instruction::Jump { target } => Quickened::JumpBack { target: target as u32 },
        Instruction::CountDown { count, exit } => {
            Quickened::CountDown { count: slot(count)?, exit: exit as u32 }
        }
        Instruction::NextNumber { to, next, end, exit } => Quickened::NextNumber {
            to: slot(to)?,
            next: slot(next)?,
            end: slot(end)?,
            body,
            exit: exit as u32,
        },
        Instruction::NextItem { to, list, index, exit } => Quickened::NextItem {
            to: slot(to)?,
            list: slot(list)?,
            index: slot(index)?,
            body,
            exit: exit as u32,
        },
        Instruction::Get { to, ref place } => match (fixed_key(place), one_step(place)) {
            (Some(key), _) => Quickened::GetKey { to: slot(to)?, map: slot(place.root)?, key },
            (_, Some((whole, key))) => Quickened::GetPart { to: slot(to)?, whole, key },
            _ => Quickened::GetPath { to: slot(to)?, place },
        },
        Instruction::Update { operator: operator @ (Operator::Add | Operator::Subtract), by, ref place }
            if let Some(key) = fixed_key(place) =>
        {
            Quickened::AddToKey {
                sign: if operator == Operator::Add { 1 } else { -1 },
                by: slot(by)?,
                map: slot(place.root)?,
                key,
            }
        }
        Instruction::Set { from, ref place } => {
            let (whole, key) = one_step(place)?;
            Quickened::SetPart { from: slot(from.register)?, whole, key }
        }
        Instruction::Update { operator, by, ref place } => {
            let (whole, key) = one_step(place)?;
            Quickened::UpdatePart { operator, by: slot(by)?, whole, key }
        }
        Instruction::Push { list, item } => Quickened::Push { list: slot(list)?, item: slot(item)? },
        Instruction::Return { from, is_recursive: false } => Quickened::Return { from: slot(from)? },
        _ => return None,
    })
}

/// For whole numbers, every comparison is one of three.
fn jump_if<'a>(operator: Operator, when: bool, left: Slot, right: Slot, target: u32) -> Quickened<'a> {
    match (operator, when) {
        (Operator::Less, true) | (Operator::AtLeast, false) => Quickened::JumpIfLess { left, right, target },
        (Operator::Greater, true) | (Operator::AtMost, false) => {
            Quickened::JumpIfLess { left: right, right: left, target }
        }
        (Operator::AtMost, true) | (Operator::Greater, false) => {
            Quickened::JumpIfAtMost { left, right, target }
        }
        (Operator::AtLeast, true) | (Operator::Less, false) => {
            Quickened::JumpIfAtMost { left: right, right: left, target }
        }
        _ => Quickened::JumpIfEqual { when: when == (operator == Operator::Equal), left, right, target },
    }
}
