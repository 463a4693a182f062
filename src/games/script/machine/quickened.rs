//! Compact forms of the common instructions, each for the kinds of value that it usually meets. An interpreter's usual
//! name for this is quickening.

use crate::games::script::builtins::{Action, PlainRoll};
use crate::games::script::code::{Code, Instruction, Operand, Place, Register};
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
        exit: u32,
    },
    NextItem {
        to: Slot,
        list: Slot,
        index: Slot,
        exit: u32,
    },
    GetKey {
        to: Slot,
        map: Slot,
        key: Word,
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
    /// The instruction is a builtin that only computes.
    Builtin {
        to: Slot,
        instruction: &'a Instruction,
    },
    RollTotal {
        to: Slot,
        dice: Slot,
        reason: Slot,
    },
    /// The place of its function and its arguments among the rolls.
    Roll {
        to: Slot,
        reason: Slot,
        roll: u32,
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
    pub rolls: Vec<(PlainRoll, &'a [Register])>,
}

impl<'a> QuickenedCode<'a> {
    /// `registers` hold the constants. The one at `no_reason` holds a word, and stands in for a roll's missing reason.
    pub fn of(code: &'a Code, registers: &[Value], no_reason: Register) -> Self {
        let mut quickened = Self::default();
        for (address, instruction) in code.instructions.iter().enumerate() {
            let form = match instruction {
                Instruction::Jump { target } if *target > address => {
                    Some(Quickened::JumpForward { target: *target as u32 })
                }
                Instruction::EnterLoop { .. } => Some(Quickened::JumpForward { target: address as u32 + 1 }),
                Instruction::Builtin { .. } => quickened.builtin(instruction, no_reason),
                Instruction::Call { to, function, arguments } => {
                    quickened.call(code, *to, *function, arguments)
                }
                _ => simple_form(instruction, code, registers),
            };
            quickened.instructions.push(form.unwrap_or(Quickened::Other));
        }
        quickened
    }

    fn builtin(&mut self, instruction: &'a Instruction, no_reason: Register) -> Option<Quickened<'a>> {
        let Instruction::Builtin { to, builtin, arguments } = instruction else { return None };
        let to = Slot::of(*to)?;
        if builtin.name == "len" {
            return Some(Quickened::Length { to, list: Slot::of(arguments[0])? });
        }
        arguments.iter().try_for_each(|&argument| Slot::of(argument).map(drop))?;
        if let Action::Compute(_) = builtin.action {
            return Some(Quickened::Builtin { to, instruction });
        }
        let reason = Slot::of(arguments.get(*builtin.arguments.end()).copied().unwrap_or(no_reason))?;
        if builtin.name == "roll" {
            return Some(Quickened::RollTotal { to, dice: Slot::of(arguments[0])?, reason });
        }
        self.rolls.push((builtin.plain_roll?, arguments));
        Some(Quickened::Roll { to, reason, roll: self.rolls.len() as u32 - 1 })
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

fn simple_form<'a>(instruction: &'a Instruction, code: &Code, registers: &[Value]) -> Option<Quickened<'a>> {
    let slot = Slot::of;
    let one_step = |place: &Place| {
        if let [step] = place.steps[..] { slot(place.root).zip(slot(step.key)) } else { None }
    };
    Some(match *instruction {
        Instruction::Copy { to, from } => Quickened::Transfer(transfer(to, from)?),
        Instruction::Binary { operator, to, left, right } => {
            let operands = Operands { to: slot(to)?, left: slot(left)?, right: slot(right)? };
            match operator {
                Operator::Add => Quickened::Add(operands),
                Operator::Subtract => Quickened::Subtract(operands),
                Operator::Multiply => Quickened::Multiply(operands),
                Operator::Smaller => Quickened::Smaller(operands),
                Operator::Larger => Quickened::Larger(operands),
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
        Instruction::NextNumber { to, next, end, exit } => {
            Quickened::NextNumber { to: slot(to)?, next: slot(next)?, end: slot(end)?, exit: exit as u32 }
        }
        Instruction::NextItem { to, list, index, exit } => {
            Quickened::NextItem { to: slot(to)?, list: slot(list)?, index: slot(index)?, exit: exit as u32 }
        }
        Instruction::Get { to, ref place } => match one_step(place) {
            Some((whole, key)) => match registers[key.index()] {
                Value::Word(word) if code.liveness.is_constant(place.steps[0].key) => {
                    Quickened::GetKey { to: slot(to)?, map: whole, key: word }
                }
                _ => Quickened::GetPart { to: slot(to)?, whole, key },
            },
            None => Quickened::GetPath { to: slot(to)?, place },
        },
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
