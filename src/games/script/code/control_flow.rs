//! Generates choices, loops, and the jumps out of them.

use super::generate::{Generator, Purpose};
use super::{Address, Instruction, NameKind, Register};
use crate::games::script::builtins::internal;
use crate::games::script::runtime::operators::Operator;
use crate::games::script::runtime::{PortableValue, Value};
use crate::games::script::syntax::Position;
use crate::games::script::syntax::tree::{Expression, Kind};

/// The loops and the function bodies that are being generated, the innermost last.
#[derive(Default)]
pub struct JumpTargets {
    loops: Vec<(Address, Exit)>,
    bodies: Vec<Exit>,
}

/// The end of a loop or of a body: where its value goes, and the jumps that are to lead there.
struct Exit {
    to: Option<Register>,
    jumps: Vec<Address>,
}

/// The target of a jump that is filled in later.
const LATER: Address = 0;

fn gives_a_flag(expression: &Expression) -> bool {
    matches!(expression.kind, Kind::Binary(operator) if operator.is_comparison())
        || matches!(expression.kind, Kind::And | Kind::Or)
        || expression.is_builtin("contains")
}

impl<'a> Generator<'a> {
    /// Makes these jumps lead to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            match &mut self.code.instructions[jump] {
                Instruction::Jump { target }
                | Instruction::Branch { target, .. }
                | Instruction::Compare { target, .. }
                | Instruction::NextNumber { exit: target, .. }
                | Instruction::CountDown { exit: target, .. }
                | Instruction::NextItem { exit: target, .. }
                | Instruction::EnterLoop { exit: target } => *target = here,
                _ => unreachable!("only jumps are landed"),
            }
        }
    }

    /// Generates what only a log needs. Where all purposes share one layout, the others jump over it.
    pub(super) fn for_the_log(&mut self, at: Position, generate: impl FnOnce(&mut Self)) {
        let has_log = self.purpose == Purpose::Log;
        if self.source.has_decisions() {
            let jump = self.emit(Instruction::Jump { target: self.here() + 1 }, at);
            generate(self);
            self.land((!has_log).then_some(jump));
        } else if has_log {
            generate(self);
        }
    }

    /// What a `Return` leaves.
    pub(super) fn body(&mut self, body: &'a Expression, to: Option<Register>) {
        self.jumps.bodies.push(Exit { to, jumps: Vec::new() });
        self.expression(body, to);
        let exit = self.jumps.bodies.pop().expect("it was pushed");
        self.land(exit.jumps);
    }

    /// A `Break`, a `Continue` or a `Return`. The parser allows the first two only in a loop.
    pub(super) fn jump(&mut self, Expression { kind, parts, at }: &'a Expression) {
        fn exit<'t>(jumps: &'t mut JumpTargets, kind: &Kind) -> Option<&'t mut Exit> {
            if let Kind::Break = kind {
                jumps.loops.last_mut().map(|(_, exit)| exit)
            } else {
                jumps.bodies.last_mut()
            }
        }
        if let (Kind::Continue, Some(&(target, _))) = (kind, self.jumps.loops.last()) {
            self.emit(Instruction::Jump { target }, *at);
        } else if let (Some(value), Some(&mut Exit { to, .. })) = (parts.first(), exit(&mut self.jumps, kind))
        {
            self.expression(value, to);
            let jump = self.emit(Instruction::Jump { target: LATER }, *at);
            exit(&mut self.jumps, kind).expect("it is still there").jumps.push(jump);
        }
    }

    pub(super) fn choice(&mut self, parts: &'a [Expression], to: Option<Register>) {
        let (mut otherwise, ways) = parts.split_last().expect("there is a last way");
        let mut open_ways = Vec::new();
        for [test, way] in ways.as_chunks().0 {
            match self.fixed_test(test) {
                Some(false) => {}
                Some(true) => {
                    otherwise = way;
                    break;
                }
                None => open_ways.push((test, way)),
            }
        }
        let is_empty = matches!(otherwise.kind, Kind::Literal(_) | Kind::Block)
            && otherwise.parts.is_empty()
            && to.is_none();
        let mut to_the_end = Vec::new();
        for (number, &(test, way)) in open_ways.iter().enumerate() {
            let to_next_test = self.jumps_when(false, test);
            self.expression(way, to);
            if !is_empty || number + 1 < open_ways.len() {
                to_the_end.push(self.emit(Instruction::Jump { target: LATER }, way.at));
            }
            self.land(to_next_test);
        }
        self.expression(otherwise, to);
        self.land(to_the_end);
    }

    /// A test's result, if it is the same in every fight.
    fn fixed_test(&mut self, test: &Expression) -> Option<bool> {
        match &test.kind {
            _ if self.purpose == Purpose::Checks => None,
            _ if test.is_builtin("!") => self.fixed_test(&test.parts[0]).map(|result| !result),
            Kind::And | Kind::Or => {
                let decisive = matches!(test.kind, Kind::Or);
                let mut results = test.parts.iter().map(|part| self.fixed_test(part));
                results.find(|&result| result != Some(!decisive)).unwrap_or(Some(!decisive))
            }
            _ => {
                if let Value::Flag(flag) = self.fold(test)? {
                    Some(flag)
                } else {
                    None
                }
            }
        }
    }

    /// Generates a test, and gives the jumps that are taken if its result is `when`.
    fn jumps_when(&mut self, when: bool, test: &'a Expression) -> Vec<Address> {
        // A solve first makes a test into a variable of two values, since a branch is run for each case of what it reads.
        let is_direct = !self.code.has_solve_layout;
        match (&test.kind, &test.parts[..]) {
            _ if self.fixed_test(test) == Some(!when) => Vec::new(),
            (Kind::And | Kind::Or, [others @ .., last]) if is_direct => {
                let decisive = matches!(test.kind, Kind::Or);
                let mut decided: Vec<Address> =
                    others.iter().flat_map(|part| self.jumps_when(decisive, part)).collect();
                let mut jumps = self.jumps_when(when, last);
                if decisive == when {
                    jumps.append(&mut decided)
                } else {
                    self.land(decided)
                }
                jumps
            }
            (_, [negated]) if is_direct && test.is_builtin("!") && gives_a_flag(negated) => {
                self.jumps_when(!when, negated)
            }
            (&Kind::Binary(operator), operands) if is_direct && operator.is_comparison() => {
                let operands = self.scoped(|generator| generator.operands(operands));
                vec![self.emit(
                    Instruction::Compare {
                        operator,
                        when,
                        left: operands[0],
                        right: operands[1],
                        target: LATER,
                    },
                    test.at,
                )]
            }
            _ => {
                let register = self.scoped(|generator| generator.operand(test));
                vec![self.emit(Instruction::Branch { when, test: register, target: LATER }, test.at)]
            }
        }
    }

    /// `&&`, which stops when a test is false, or `||`, which stops when one is true.
    pub(super) fn tests(&mut self, tests: &'a [Expression], stops_when: bool, to: Register) {
        let mut to_the_end = Vec::new();
        for (number, test) in tests.iter().enumerate() {
            self.expression(test, Some(to));
            // The last needs no jump, unless it is to check that it is true or false.
            if number + 1 < tests.len() || !gives_a_flag(test) {
                to_the_end.push(
                    self.emit(Instruction::Branch { when: stops_when, test: to, target: LATER }, test.at),
                );
            }
        }
        self.land(to_the_end);
    }

    /// A loop. `head` starts each turn, and may give a jump that ends the loop.
    pub(super) fn repeat(
        &mut self,
        body: &'a Expression,
        to: Option<Register>,
        head: impl FnOnce(&mut Self) -> Option<Address>,
    ) {
        self.give_nothing(to, body.at);
        let is_solve = self.code.has_solve_layout;
        let mut jumps =
            Vec::from_iter(is_solve.then(|| self.emit(Instruction::EnterLoop { exit: LATER }, body.at)));
        let start = self.here();
        jumps.extend(head(self));
        self.jumps.loops.push((start, Exit { to, jumps }));
        self.expression(body, None);
        self.emit(Instruction::Jump { target: start }, body.at);
        let (_, exit) = self.jumps.loops.pop().expect("it was pushed");
        self.land(exit.jumps);
    }

    /// A `for`. Over a range it counts down the turns that are left, so that in a solve loops of different lengths
    /// come to the same states. A variable that is never read is not kept at all.
    pub(super) fn for_each(
        &mut self,
        item: usize,
        index: Option<usize>,
        parts: &'a [Expression],
        to: Option<Register>,
    ) {
        let [through, body] = parts else { unreachable!("a `for` has two parts") };
        let is_read =
            |&variable: &usize| body.any(&|part| matches!(part.kind, Kind::Variable(own) if own == variable));
        let (at, zero) = (through.at, self.constant(PortableValue::Whole(0)));
        let mut numbered =
            Vec::from_iter(index.filter(is_read).map(|index| (index, self.new_variable(zero, at))));

        let is_solve = self.code.has_solve_layout;
        let head = if through.is_builtin("..") && !is_solve {
            let [next, end, to] = [(); 3].map(|()| self.local());
            self.expression(&through.parts[0], Some(next));
            self.expression(&through.parts[1], Some(end));
            self.variables[item] = to;
            Instruction::NextNumber { to, next, end, exit: LATER }
        } else if through.is_builtin("..") || through.is_builtin("..=") {
            let builtin =
                if through.is_builtin("..") { &internal::OPEN_SPAN } else { &internal::CLOSED_SPAN };
            let (ends, count) = (self.operands(&through.parts), self.local());
            let first = ends[0];
            self.emit(Instruction::Builtin { to: count, builtin, arguments: ends.into() }, at);
            numbered.extend(Some(item).filter(is_read).map(|item| (item, self.new_variable(first, at))));
            Instruction::CountDown { count, exit: LATER }
        } else {
            let list = self.local();
            self.expression(through, Some(list));
            self.variables[item] = self.local();
            Instruction::NextItem {
                to: self.variables[item],
                list,
                index: self.new_variable(zero, at),
                exit: LATER,
            }
        };
        let named = [Some(item), index]
            .into_iter()
            .flatten()
            .filter(is_read)
            .map(|variable| (variable, NameKind::Other));
        let outer = (self.named_variables.len(), self.loop_counters.len());
        self.named_variables.extend(named);
        let turn = Some(self.function.variables[item].name.trim_matches('_'))
            .filter(|name| name.len() > 1)
            .unwrap_or("repeat");
        self.loop_counters.extend(match head {
            Instruction::CountDown { count, .. } => {
                Some((count, format!("{}s to come", turn.trim_end_matches('s'))))
            }
            Instruction::NextItem { index, .. } => Some((index, format!("{turn} number"))),
            _ => None,
        });
        self.repeat(body, to, |generator| {
            let exit = generator.emit(head, at);
            let one = generator.constant(PortableValue::Whole(1));
            for (variable, next) in numbered {
                generator.variables[variable] = generator.new_variable(next, at);
                generator.emit(
                    Instruction::Binary { operator: Operator::Add, to: next, left: next, right: one },
                    at,
                );
            }
            Some(exit)
        });
        self.named_variables.truncate(outer.0);
        self.loop_counters.truncate(outer.1);
    }

    fn new_variable(&mut self, first_value: Register, at: Position) -> Register {
        let register = self.local();
        self.copy(Some(register), first_value, at);
        register
    }
}
