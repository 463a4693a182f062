//! Compiles a script's tree to instructions for a register machine.
//!
//! Each variable, intermediate result and constant has a register of its own, so a call needs no frame unless its
//! function is recursive.

mod choice_sites;
mod control_flow;
mod counters;
mod expressions;
pub mod flow;
mod generate;
mod hands;
mod instruction;
mod new_keys;

pub use choice_sites::{ChoiceSite, NameKind, NamedRegister};
pub use counters::{Counter, Counters};
pub use generate::{Purpose, Source, generate};
pub use instruction::{Address, Instruction, NewKey, Operand, Place, Register, Step};

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::runtime::PortableValue;
use super::syntax::tree::Expression;
use super::syntax::{Position, ScriptText};
use crate::game::Labels;

pub struct Code {
    pub instructions: Vec<Instruction>,
    /// Where each instruction was written.
    pub positions: Vec<Position>,
    /// As in the tree, and last the top if this code is for running that.
    pub functions: Vec<FunctionCode>,
    /// The value that each register starts with.
    pub registers: Vec<PortableValue>,
    /// The register of each name that the top declares, if this code is for running that.
    pub globals: Vec<Register>,
    pub liveness: flow::Liveness,
    pub text: ScriptText,
    pub labels: Arc<Labels>,
    /// Whether it is laid out for a solve, as all code is for a script with decisions.
    pub has_solve_layout: bool,
    /// As for [`Purpose::Solve`].
    pub has_shortcuts: bool,
    /// The addresses of the choices at which a side may do more than take the first option.
    pub decisions: FixedBitSet,
    /// By the address of each choice and each call, if the script has choices.
    pub names: HashMap<Address, Vec<NamedRegister>>,
}

pub struct FunctionCode {
    pub start: Address,
    /// Its only `Return`.
    pub end: Address,
    pub parameters: Vec<Register>,
    /// For each, whether the function changes a part of it.
    pub changes_parameters: Vec<bool>,
    pub result: Register,
    /// All its registers but for constants.
    pub locals: Vec<Register>,
    /// Whether it may roll dice, itself or through others.
    pub rolls: bool,
    /// Whether it may come to a decision, likewise.
    pub decides: bool,
    /// Whether it may call itself, directly or through others.
    pub is_recursive: bool,
}

/// A line that changes or reads a variable, and its instructions, for the checks.
pub struct Statement<'a> {
    pub expression: &'a Expression,
    pub function: usize,
    pub first: Address,
    pub last: Address,
    /// Whether it takes an item out, and that is used.
    pub is_value_used: bool,
}

impl Code {
    pub fn function_at(&self, address: Address) -> usize {
        self.functions.partition_point(|function| function.end < address)
    }

    /// Whether this instruction is a decision, or calls a function that may come to one.
    pub fn decides_at(&self, address: Address) -> bool {
        match &self.instructions[address] {
            Instruction::Call { function, .. } => self.functions[*function].decides,
            _ => self.decisions.contains(address),
        }
    }

    /// Whether this instruction rolls dice, or calls a function that may.
    pub fn rolls_at(&self, address: Address) -> bool {
        match &self.instructions[address] {
            Instruction::Call { function, .. } => self.functions[*function].rolls,
            other => other.is_roll(),
        }
    }
}
