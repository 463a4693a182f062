//! Generates the code of a whole script, and gives out its registers.

use std::sync::Arc;

use foldhash::HashMap;

use super::control_flow::JumpTargets;
use super::counters::Counters;
use super::flow::{self, Liveness};
use super::new_keys::Vocabulary;
use super::{Address, ChoiceSite, Code, FunctionCode, Instruction, NameKind, Register, Statement};
use crate::game::{Labels, Metric};
use crate::games::script::runtime::{PortableValue, Store, Value};
use crate::games::script::syntax::tree::{Function, Tree};
use crate::games::script::syntax::{Position, ScriptText};

/// What the code is for. The rules are the same in each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Running the top, before the values of its names are known.
    Top,
    /// Looking for slips. It has every way of a choice, even one that the inputs rule out.
    Checks,
    /// A fight with a log. Only this has the `say` lines.
    Log,
    Sampling,
    /// With shortcuts, the states leave out what no rule reads, and sums are worked out from 0. A script that either does
    /// not suit meets a fault, and is solved again without them.
    Solve {
        has_shortcuts: bool,
    },
}

/// What code is made from.
pub struct Source {
    pub tree: Arc<Tree>,
    pub text: ScriptText,
    /// The values of the names that the top declares, and the metrics. Both are empty until it has been run.
    pub globals: Vec<PortableValue>,
    pub metrics: Vec<Metric>,
    pub labels: Arc<Labels>,
    pub choice_sites: Vec<ChoiceSite>,
    /// The sides that have an aim or a card.
    pub deciding_sides: Vec<String>,
}

pub(super) struct Generator<'a> {
    pub source: &'a Source,
    pub purpose: Purpose,
    pub code: Code,
    pub statements: Vec<Statement<'a>>,
    pub vocabulary: Vocabulary<'a>,
    pub counters: Counters<'a>,
    /// For working out what is constant.
    pub store: Store,
    constants: HashMap<PortableValue, Register>,

    /// The function that is being generated, with the register of each variable.
    pub function: &'a Function,
    pub variables: Vec<Register>,
    /// The values of those that the compiler has made, and that are constant.
    pub fixed_variables: HashMap<usize, Value>,
    /// Those that a `let` has made, and the items of the loops that are being generated.
    pub named_variables: Vec<(usize, NameKind)>,
    /// The registers that count the turns of those loops, with their names.
    pub loop_counters: Vec<(Register, String)>,
    own_registers: Vec<Register>,
    locals: Vec<Register>,
    /// The locals are taken and given back as a stack.
    pub locals_in_use: usize,
    pub jumps: JumpTargets,
}

pub fn generate(source: &Source, purpose: Purpose) -> (Code, Vec<Statement<'_>>) {
    let Source { tree, text, .. } = source;
    let has_shortcuts = purpose == Purpose::Solve { has_shortcuts: true };
    let has_decisions = source.has_decisions();
    let code = Code {
        instructions: Vec::new(),
        positions: Vec::new(),
        functions: Vec::new(),
        registers: Vec::new(),
        globals: Vec::new(),
        liveness: Liveness::default(),
        text: text.clone(),
        labels: source.labels.clone(),
        has_solve_layout: has_decisions || matches!(purpose, Purpose::Solve { .. }),
        has_shortcuts,
        decisions: Default::default(),
        names: HashMap::default(),
    };
    let mut generator = Generator {
        source,
        purpose,
        code,
        statements: Vec::new(),
        vocabulary: Vocabulary::of(source),
        counters: if has_shortcuts && !has_decisions { Counters::of(source) } else { Counters::default() },
        store: Store::with_labels(source.labels.clone()),
        constants: HashMap::default(),
        function: &tree.top,
        variables: Vec::new(),
        fixed_variables: HashMap::default(),
        named_variables: Vec::new(),
        loop_counters: Vec::new(),
        own_registers: Vec::new(),
        locals: Vec::new(),
        locals_in_use: 0,
        jumps: JumpTargets::default(),
    };
    let top = (purpose == Purpose::Top).then_some(&tree.top);
    if top.is_some() {
        generator.code.globals =
            tree.globals.iter().map(|_| generator.register(PortableValue::Unread)).collect();
    }
    tree.functions.iter().chain(top).for_each(|function| generator.generate_function(function));

    let Generator { mut code, statements, .. } = generator;
    code.liveness = Liveness::of(&code.instructions, &code.functions, code.registers.len());
    flow::mark_last_uses(&mut code.instructions, &code.liveness);
    flow::mark_functions(&mut code.instructions, &mut code.functions, &code.decisions);
    (code, statements)
}

impl<'a> Generator<'a> {
    fn generate_function(&mut self, function: &'a Function) {
        (self.function, self.locals_in_use) = (function, 0);
        let parameters: Vec<Register> = (0..function.parameters).map(|_| self.local()).collect();
        self.fixed_variables.clear();
        self.named_variables.clear();
        self.variables.clone_from(&parameters);
        self.variables.resize(function.variables.len(), 0);
        let (start, result) = (self.here(), self.local());
        self.body(&function.body, Some(result));
        let end = self.emit(Instruction::Return { from: result, is_recursive: false }, function.at);
        let locals = self.locals.drain(..).chain(self.own_registers.drain(..)).collect();
        let changes = self.code.instructions[start..].iter().filter_map(Instruction::changes);
        let changes_parameters =
            parameters.iter().map(|&own| changes.clone().any(|(root, _)| root == own)).collect();
        self.code.functions.push(FunctionCode {
            start,
            end,
            parameters,
            changes_parameters,
            result,
            locals,
            rolls: false,
            decides: false,
            is_recursive: false,
        });
    }

    fn register(&mut self, first_value: PortableValue) -> Register {
        self.code.registers.push(first_value);
        (self.code.registers.len() - 1) as Register
    }

    pub fn constant(&mut self, value: PortableValue) -> Register {
        if let Some(&register) = self.constants.get(&value) {
            return register;
        }
        let register = self.register(value.clone());
        self.constants.insert(value, register);
        register
    }

    /// A register that is free until the enclosing [`Self::scoped`] ends.
    pub fn local(&mut self) -> Register {
        if self.locals_in_use == self.locals.len() {
            let register = self.register(PortableValue::Nothing);
            self.locals.push(register);
        }
        self.locals_in_use += 1;
        self.locals[self.locals_in_use - 1]
    }

    /// A register for a variable alone. What it held last time round can then be reused for its next value.
    pub fn own_register(&mut self) -> Register {
        let register = self.register(PortableValue::Nothing);
        self.own_registers.push(register);
        register
    }

    pub fn scoped<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        let in_use = self.locals_in_use;
        let result = generate(self);
        self.locals_in_use = in_use;
        result
    }

    pub fn here(&self) -> Address {
        self.code.instructions.len()
    }

    pub fn emit(&mut self, instruction: Instruction, at: Position) -> Address {
        self.code.instructions.push(instruction);
        self.code.positions.push(at);
        self.here() - 1
    }

    /// Gives an expression's value, if it is wanted, as that of another register.
    pub fn copy(&mut self, to: Option<Register>, from: Register, at: Position) {
        if let Some(to) = to.filter(|&to| to != from) {
            self.emit(Instruction::Copy { to, from: from.into() }, at);
        }
    }

    pub fn give_nothing(&mut self, to: Option<Register>, at: Position) {
        if to.is_some() {
            let nothing = self.constant(PortableValue::Nothing);
            self.copy(to, nothing, at);
        }
    }
}
