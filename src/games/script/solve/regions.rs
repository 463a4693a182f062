//! The stretches of code that a solve runs once for each case of what they read: one instruction, a whole loop, or a
//! branch up to the point where its ways meet again.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::games::script::code::{Address, Code, Instruction, Register};
use crate::games::script::runtime::operators::Operator;

/// What working out a region counts as, for each of its instructions.
const INSTRUCTION_OPERATIONS: u64 = 40;

pub struct Region {
    pub start: Address,
    /// The first instruction after it.
    pub end: Address,
    /// All that it reads or changes, but for constants and its own intermediate results.
    pub accesses: Vec<Access>,
    /// How many instructions it has.
    pub size: usize,
    pub rolls: bool,
    /// Whether it may come to a decision. It is then never lifted.
    pub decides: bool,
    /// Whether it can come back to its start, as the test of a loop does.
    pub is_cyclic: bool,
    /// Whether it is so quick that its results are not worth remembering.
    pub is_trivial: bool,
}

/// A register, or a part of one.
#[derive(PartialEq)]
pub struct Access {
    pub root: Register,
    /// The registers that hold the keys to the part. The region changes none of them.
    pub keys: Vec<Register>,
    pub is_changed: bool,
    /// Whether the region only adds to it or takes from it, and never looks at it.
    pub is_sum: bool,
}

/// Works each region out when it is first needed.
pub struct Regions<'a> {
    code: &'a Code,
    by_start: Vec<Option<Option<Rc<Region>>>>,
    /// By function: for each instruction, the first that every way from it must come to.
    post_dominators: HashMap<usize, Dominators<NodeIndex>>,
    /// In operations.
    pub work: u64,
}

impl<'a> Regions<'a> {
    pub fn new(code: &'a Code) -> Self {
        Self {
            code,
            by_start: vec![None; code.instructions.len()],
            post_dominators: HashMap::default(),
            work: 0,
        }
    }

    /// The region that starts here. A loop has none if a `return` can leave it.
    #[inline]
    pub fn at(&mut self, start: Address) -> Option<Rc<Region>> {
        if self.by_start[start].is_none() {
            let region = self.work_out(start);
            self.work += region.as_ref().map_or(0, |region| INSTRUCTION_OPERATIONS * region.size as u64);
            self.by_start[start] = Some(region.map(Rc::new));
        }
        self.by_start[start].clone().flatten()
    }

    fn work_out(&mut self, start: Address) -> Option<Region> {
        let code = self.code;
        let first = &code.instructions[start];
        let end = match first {
            Instruction::EnterLoop { exit } => *exit,
            _ if first.branch_target().is_some() => self.meeting_point(start),
            _ => start + 1,
        };
        let (mut members, mut is_cyclic) = (FixedBitSet::with_capacity(code.instructions.len()), false);
        let mut waiting = vec![start];
        while let Some(address) = waiting.pop() {
            if address != end && !members.put(address) {
                waiting.extend(
                    code.instructions[address]
                        .successors(address)
                        .inspect(|&next| is_cyclic |= next == start),
                );
            }
        }
        let members: Vec<Address> = members.ones().collect();
        if matches!(first, Instruction::EnterLoop { .. })
            && members.iter().any(|address| !(start..end).contains(address))
        {
            return None;
        }
        let rolls = members.iter().any(|&address| code.rolls_at(address));
        let is_slow = |&address: &Address| match &code.instructions[address] {
            Instruction::Builtin { builtin, .. } => !["len", "!", "-", "total"].contains(&builtin.name),
            Instruction::Call { .. } | Instruction::Change { .. } | Instruction::EnterLoop { .. } => true,
            _ => false,
        };
        let is_trivial = !is_cyclic && members.len() <= 4 && !members.iter().any(is_slow);
        Some(Region {
            start,
            end,
            accesses: accesses(code, &members, start, end),
            size: members.len(),
            rolls,
            decides: members.iter().any(|&address| code.decides_at(address)),
            is_cyclic,
            is_trivial,
        })
    }

    /// Where the ways of a branch meet. That is the function's end if they do so nowhere else.
    fn meeting_point(&mut self, branch: Address) -> Address {
        let number = self.code.function_at(branch);
        let (function, instructions) = (&self.code.functions[number], &self.code.instructions);
        let node = |address: Address| NodeIndex::new(address - function.start);
        let post_dominators = self.post_dominators.entry(number).or_insert_with(|| {
            let mut backwards = DiGraph::<(), ()>::new();
            (function.start..=function.end).for_each(|_| _ = backwards.add_node(()));
            for (address, instruction) in (function.start..).zip(&instructions[function.start..function.end])
            {
                instruction
                    .successors(address)
                    .for_each(|next| _ = backwards.add_edge(node(next), node(address), ()));
            }
            simple_fast(&backwards, node(function.end))
        });
        post_dominators
            .immediate_dominator(node(branch))
            .map_or(function.end, |meeting| function.start + meeting.index())
    }
}

/// The register that an instruction adds to or takes from, in whole or in part, if it does no more with it.
fn sum_of(instruction: &Instruction) -> Option<Register> {
    match *instruction {
        Instruction::Binary { operator: Operator::Add | Operator::Subtract, to, left, right } => {
            (to == left && to != right).then_some(to)
        }
        Instruction::Update { operator: Operator::Add | Operator::Subtract, ref place, .. } => {
            Some(place.root)
        }
        _ => None,
    }
}

fn accesses(code: &Code, members: &[Address], start: Address, end: Address) -> Vec<Access> {
    let instructions = || members.iter().map(|&address| &code.instructions[address]);
    let mut changed = FixedBitSet::with_capacity(code.registers.len());
    for instruction in instructions() {
        changed.extend(
            instruction
                .destination()
                .into_iter()
                .chain(instruction.changes().map(|(root, _)| root))
                .map(|root| root as usize),
        );
    }
    // A run of the region may pause at any of its branches.
    let branches =
        members.iter().copied().filter(|&address| code.instructions[address].branch_target().is_some());
    let live = code.liveness.live_at_any(branches.chain([start, end]));
    let mut accesses: Vec<Access> = Vec::new();
    for instruction in instructions() {
        let sum = sum_of(instruction);
        let reads = instruction.reads().into_iter().map(|part| (part, false));
        let changes =
            instruction.destination().map(|to| (to, &[][..])).into_iter().chain(instruction.changes());
        for ((root, steps), is_changed) in reads.chain(changes.map(|part| (part, true))) {
            let keys: Vec<Register> = steps
                .iter()
                .map(|step| step.key)
                .take_while(|&key| !changed.contains(key as usize))
                .collect();
            let is_sum = sum == Some(root) && keys.len() == steps.len();
            match accesses.iter_mut().find(|access| access.root == root && access.keys == keys) {
                Some(access) => {
                    (access.is_changed, access.is_sum) =
                        (access.is_changed || is_changed, access.is_sum && is_sum)
                }
                None if live(root) => {
                    accesses.push(Access { root, keys, is_changed, is_sum });
                }
                None => {}
            }
        }
    }
    accesses
}
