//! What follows from the order of the instructions: which registers are live, and which functions roll or recurse.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Address, FunctionCode, Instruction, Register};

/// A register is live at an instruction if its value there may yet be read.
#[derive(Default)]
pub struct Liveness {
    /// Each register's place among the locals of its function. A constant has none.
    local_index: Vec<Option<u32>>,
    /// For each instruction, the locals that are live just before it.
    live: Vec<FixedBitSet>,
    /// The same as lists, each made when it is first needed.
    lists: Vec<OnceLock<Vec<Register>>>,
}

impl Liveness {
    pub fn of(instructions: &[Instruction], functions: &[FunctionCode], registers: usize) -> Self {
        let lists = vec![OnceLock::new(); instructions.len()];
        let mut liveness = Self { local_index: vec![None; registers], live: Vec::new(), lists };
        for function in functions {
            for (index, &local) in (0..).zip(&function.locals) {
                liveness.local_index[local as usize] = Some(index);
            }
            liveness.live.resize(function.end + 1, FixedBitSet::with_capacity(function.locals.len()));
            // Each pass carries what it finds once more round every loop.
            while liveness.pass_backwards(instructions, function) {}
        }
        liveness
    }

    /// Says whether it found anything new.
    fn pass_backwards(&mut self, instructions: &[Instruction], function: &FunctionCode) -> bool {
        let (mut has_changed, mut has_loop) = (false, false);
        for address in (function.start..=function.end).rev() {
            let instruction = &instructions[address];
            let mut live = FixedBitSet::with_capacity(function.locals.len());
            for next in instruction.successors(address) {
                live.union_with(&self.live[next]);
                has_loop |= next <= address;
            }
            if let Some(written) = instruction.destination().and_then(|to| self.index(to)) {
                live.remove(written);
            }
            live.extend(instruction.reads().into_iter().filter_map(|(read, _)| self.index(read)));
            has_changed |= live != self.live[address];
            self.live[address] = live;
        }
        has_changed && has_loop
    }

    fn index(&self, register: Register) -> Option<usize> {
        self.local_index[register as usize].map(|index| index as usize)
    }

    pub fn is_constant(&self, register: Register) -> bool {
        self.index(register).is_none()
    }

    /// The register must be a constant, or of the function that has this address.
    #[inline]
    pub fn is_live(&self, register: Register, address: Address) -> bool {
        self.index(register).is_some_and(|index| self.live[address].contains(index))
    }

    /// A test of whether a register is live at any of these addresses, which are of one function.
    pub fn live_at_any(&self, addresses: impl Iterator<Item = Address>) -> impl Fn(Register) -> bool {
        let mut live = FixedBitSet::new();
        addresses.for_each(|address| live.union_with(&self.live[address]));
        move |register| self.index(register).is_some_and(|index| live.contains(index))
    }

    /// The live registers at an address, which is in this `function`.
    #[inline]
    pub fn listed<'f>(&self, address: Address, function: impl FnOnce() -> &'f FunctionCode) -> &[Register] {
        self.lists[address].get_or_init(|| {
            let locals = &function().locals;
            self.live[address].ones().map(|index| locals[index]).collect()
        })
    }
}

/// Marks each operand whose register is not needed afterwards.
pub fn mark_last_uses(instructions: &mut [Instruction], liveness: &Liveness) {
    for (address, instruction) in instructions.iter_mut().enumerate() {
        let reads: Vec<Register> = instruction.reads().into_iter().map(|(read, _)| read).collect();
        let destination = instruction.destination();
        let operands = match instruction {
            Instruction::Copy { from, .. } | Instruction::Set { from, .. } => std::slice::from_mut(from),
            Instruction::Call { arguments, .. } => arguments,
            _ => continue,
        };
        for operand in operands {
            let register = operand.register;
            let is_needed = liveness.is_live(register, address + 1) && destination != Some(register);
            let is_read_twice = reads.iter().filter(|&&read| read == register).count() > 1;
            operand.is_last_use = !liveness.is_constant(register) && !is_needed && !is_read_twice;
        }
    }
}

/// Finds the functions that roll dice, those that come to `decisions`, and those that are recursive.
pub fn mark_functions(
    instructions: &mut [Instruction],
    functions: &mut [FunctionCode],
    decisions: &FixedBitSet,
) {
    let mut calls = DiGraph::<(), ()>::new();
    functions.iter().for_each(|_| _ = calls.add_node(()));
    for (caller, function) in functions.iter_mut().enumerate() {
        function.decides = (function.start..function.end).any(|address| decisions.contains(address));
        for instruction in &instructions[function.start..function.end] {
            function.rolls |= instruction.is_roll();
            if let Instruction::Call { function: callee, .. } = *instruction {
                calls.add_edge(NodeIndex::new(caller), NodeIndex::new(callee), ());
            }
        }
    }
    // A group comes after all the groups that it calls.
    for group in kosaraju_scc(&calls) {
        let reached = || group.iter().flat_map(|&caller| calls.neighbors(caller).chain([caller]));
        let rolls = reached().any(|function| functions[function.index()].rolls);
        let decides = reached().any(|function| functions[function.index()].decides);
        let is_recursive = group.len() > 1 || calls.contains_edge(group[0], group[0]);
        for member in group {
            let function = &mut functions[member.index()];
            (function.rolls, function.decides, function.is_recursive) = (rolls, decides, is_recursive);
            instructions[function.end] = Instruction::Return { from: function.result, is_recursive };
        }
    }
}
