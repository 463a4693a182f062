//! Generates expressions and assignments, and works out those that are constant.

use itertools::Itertools;

use super::counters::Counter;
use super::generate::{Generator, Purpose};
use super::hands::may_be_in_any_order;
use super::{Address, Instruction, NameKind, NewKey, Place, Register, Statement, Step};
use crate::games::script::builtins::rolls::DEAL_IN_ANY_ORDER;
use crate::games::script::builtins::{Action, Arguments};
use crate::games::script::runtime::operators::Operator;
use crate::games::script::runtime::{PortableValue, Value};
use crate::games::script::syntax::tree::{Expression, Kind};

/// After this much work on constants, the rest is left to be worked out in the fight. It bounds their memory.
const FOLDING_OPERATIONS: u64 = 200_000;

impl<'a> Generator<'a> {
    /// Its value, if that is the same in every fight and is no error.
    pub(super) fn fold(&mut self, expression: &Expression) -> Option<Value> {
        let value = match &expression.kind {
            Kind::Literal(value) => return value.to_value(&mut self.store).ok(),
            _ if self.store.operations > FOLDING_OPERATIONS => return None,
            Kind::Global(global) => self.source.globals.get(*global)?.to_value(&mut self.store).ok()?,
            Kind::Part(_) => {
                self.fold(&expression.parts[0])?.part(&self.fold(&expression.parts[1])?)?.1.clone()
            }
            Kind::Binary(operator) => {
                let (left, right) = (self.fold(&expression.parts[0])?, self.fold(&expression.parts[1])?);
                operator.apply(&left, &right, &mut self.store).ok()?
            }
            // A `switch` on an input.
            Kind::Variable(variable) => return self.fixed_variables.get(variable).cloned(),
            // The top may declare labels as it runs.
            Kind::Builtin(_) if self.purpose == Purpose::Top => return None,
            Kind::Builtin(builtin) => {
                let Action::Compute(compute) = builtin.action else { return None };
                let registers: Vec<Value> =
                    expression.parts.iter().map(|part| self.fold(part)).collect::<Option<_>>()?;
                let places = (0..registers.len() as Register).collect_vec();
                compute(Arguments { registers: &registers, places: &places }, &mut self.store).ok()?
            }
            _ => return None,
        };
        self.store.operations += value.item_count();
        Some(value)
    }

    /// The register that holds its value already, if there is one.
    fn existing(&mut self, expression: &Expression) -> Option<Register> {
        let value = match &expression.kind {
            Kind::Variable(variable) => return Some(self.variables[*variable]),
            Kind::Literal(value) => value.clone(),
            Kind::Global(global) => self.source.globals.get(*global)?.clone(),
            _ => PortableValue::of(&self.fold(expression)?, &self.store),
        };
        Some(self.constant(value))
    }

    /// A register that holds its value.
    pub(super) fn operand(&mut self, expression: &'a Expression) -> Register {
        self.existing(expression).unwrap_or_else(|| {
            let register = self.local();
            self.expression(expression, Some(register));
            register
        })
    }

    pub(super) fn operands(&mut self, all: impl IntoIterator<Item = &'a Expression>) -> Vec<Register> {
        let all = all.into_iter().collect_vec();
        let last_change = all.iter().rposition(|one| one.any(&|part| part.target().is_some())).unwrap_or(0);
        let operand = |(number, expression): (usize, &'a Expression)| match expression.kind {
            // A later operand may change it, as in `[list, list.pop()]`.
            Kind::Variable(_) if number < last_change => {
                let register = self.local();
                self.expression(expression, Some(register));
                register
            }
            _ => self.operand(expression),
        };
        all.into_iter().enumerate().map(operand).collect()
    }

    fn place(&mut self, expression: &'a Expression) -> Place {
        let links = std::iter::successors(Some(expression), |link| link.parts.first());
        let mut links = links.take_while(|link| matches!(link.kind, Kind::Part(_))).collect_vec();
        links.reverse();
        let root = self.operand(expression.root());
        let keys = self.operands(links.iter().map(|link| &link.parts[1]));
        let step = |(link, key): (&Expression, Register)| match link.kind {
            Kind::Part(access) => Step { key, access, new_key: NewKey::Refused, at: link.at },
            _ => unreachable!("only parts were taken"),
        };
        Place { root, steps: links.into_iter().zip(keys).map(step).collect() }
    }

    /// Generates an expression, and puts its value in `to` if that is wanted. `to` must be a register that the
    /// expression does not read.
    pub(super) fn expression(&mut self, expression: &'a Expression, to: Option<Register>) {
        if let Some(register) = self.existing(expression) {
            return self.copy(to, register, expression.at);
        }
        if let Kind::Let(variable) = expression.kind {
            let register = self.own_register();
            self.expression(&expression.parts[0], Some(register));
            self.variables[variable] = register;
            let is_dice =
                ["highest", "lowest", "faces"].iter().any(|name| expression.parts[0].is_builtin(name));
            self.named_variables.push((variable, if is_dice { NameKind::Dice } else { NameKind::Other }));
            if self.function.variables[variable].name.is_empty()
                && let Some(value @ (Value::Word(_) | Value::Whole(_))) = self.fold(&expression.parts[0])
            {
                self.fixed_variables.insert(variable, value);
            }
            return self.give_nothing(to, expression.at);
        }
        self.scoped(|generator| generator.compound(expression, to));
    }

    fn compound(&mut self, expression: &'a Expression, to: Option<Register>) {
        let Expression { kind, parts, at } = expression;
        match kind {
            Kind::Block => match parts.split_last() {
                Some((last, others)) => {
                    others.iter().for_each(|line| self.expression(line, None));
                    self.expression(last, to);
                }
                None => self.give_nothing(to, *at),
            },
            Kind::If if to.is_none() && expression.is_only_for_the_log() => {
                self.for_the_log(*at, |generator| generator.choice(parts, to))
            }
            Kind::If => self.choice(parts, to),
            Kind::Loop => self.repeat(&parts[0], to, |_| None),
            Kind::For { item, index } => self.for_each(*item, *index, parts, to),
            Kind::Break | Kind::Continue | Kind::Return => self.jump(expression),
            Kind::Inlined(_) => self.body(&parts[0], to),
            Kind::InSolve => self.expression(&parts[usize::from(!self.code.has_solve_layout)], to),
            Kind::And | Kind::Or => {
                let to = to.unwrap_or_else(|| self.local());
                self.tests(parts, matches!(kind, Kind::Or), to);
            }
            Kind::Publish(global) => {
                let variable = self.operand(&parts[0]);
                self.copy(Some(self.code.globals[*global]), variable, *at);
            }
            Kind::Say => {
                self.for_the_log(*at, |generator| {
                    generator.emit(Instruction::StartSay, *at);
                    let line = generator.operand(&parts[0]);
                    generator.emit(Instruction::Say { line }, *at);
                });
                self.give_nothing(to, *at);
            }
            Kind::Builtin(_)
                if expression.is_builtin("push")
                    && matches!(self.counters.at(&parts[0], self.function), Some(Counter::Unread)) =>
            {
                self.assignment(&parts[0], None, &parts[1], expression);
                self.give_nothing(to, *at);
            }
            Kind::Builtin(_) if to.is_none() && self.is_plain_push(expression) => {
                let first = self.here();
                let item = self.operand(&parts[1]);
                let list = self.operand(&parts[0]);
                self.emit(Instruction::Push { list, item }, *at);
                self.record(expression, first, false);
            }
            Kind::Assign(operator) => {
                let first = self.here();
                self.assignment(&parts[0], *operator, &parts[1], expression);
                self.record(expression, first, false);
                self.give_nothing(to, *at);
            }
            _ => {
                let first = self.here();
                let destination = to.unwrap_or_else(|| self.local());
                self.operation(expression, destination);
                if let Kind::Builtin(_) = kind {
                    let gives_an_item =
                        ["pop", "shift", "remove"].iter().any(|name| expression.is_builtin(name));
                    self.record(expression, first, to.is_some() && gives_an_item);
                }
            }
        }
    }

    fn is_plain_push(&self, call: &Expression) -> bool {
        call.is_builtin("push") && matches!(call.parts[0].kind, Kind::Variable(_))
    }

    fn record(&mut self, expression: &'a Expression, first: Address, is_value_used: bool) {
        let function = self.code.functions.len();
        if self.here() > first {
            self.statements.push(Statement {
                expression,
                function,
                first,
                last: self.here() - 1,
                is_value_used,
            });
        }
    }

    /// An expression that ends in one instruction, which alone writes `to`.
    fn operation(&mut self, expression: &'a Expression, to: Register) {
        let Expression { kind, parts, at } = expression;
        let instruction = match kind {
            Kind::Part(_) => Instruction::Get { to, place: self.place(expression) },
            &Kind::Binary(operator) => {
                let operands = self.operands(parts);
                Instruction::Binary { operator, to, left: operands[0], right: operands[1] }
            }
            Kind::Builtin(builtin) if expression.target().is_some() => {
                let arguments = self
                    .operands(&parts[1..])
                    .into_iter()
                    .map(|argument| self.apart_from(argument, &parts[0]));
                Instruction::Change {
                    to,
                    builtin,
                    arguments: arguments.collect(),
                    place: self.place(&parts[0]),
                }
            }
            Kind::Builtin(_)
                if self.code.has_solve_layout
                    && expression.is_builtin("deal")
                    && may_be_in_any_order(expression, &self.function.body) =>
            {
                Instruction::Builtin {
                    to,
                    builtin: &DEAL_IN_ANY_ORDER,
                    arguments: self.operands(parts).into(),
                }
            }
            Kind::Builtin(builtin) => {
                Instruction::Builtin { to, builtin, arguments: self.operands(parts).into() }
            }
            &Kind::Call(function) => Instruction::Call {
                to,
                function,
                arguments: self.operands(parts).into_iter().map(Into::into).collect(),
            },
            &Kind::Global(global) => {
                let name = self.source.tree.globals[global].as_str().into();
                Instruction::Global { to, from: self.code.globals[global], name }
            }
            Kind::UnknownCall { name, is_known_name, hint } => Instruction::UnknownCall {
                is_known_name: *is_known_name,
                words: Box::new([name.clone(), hint.clone()]),
                arguments: self.operands(parts).into(),
            },
            Kind::Fail(error) => Instruction::Fail { error: error.clone() },
            _ => unreachable!("it is no operation"),
        };
        let address = self.emit(instruction, *at);
        self.note_choice_site(expression, address);
    }

    /// A copy of the register if it is the one that a change is made in, as in `list.append(list)`.
    fn apart_from(&mut self, register: Register, target: &Expression) -> Register {
        if target.root_variable().is_none_or(|variable| self.variables[variable] != register) {
            return register;
        }
        let copy = self.local();
        self.copy(Some(copy), register, target.at);
        copy
    }

    fn assignment(
        &mut self,
        target: &'a Expression,
        operator: Option<Operator>,
        value: &'a Expression,
        line: &Expression,
    ) {
        if let Kind::Variable(variable) = target.kind {
            let to = self.variables[variable];
            let is_operation = matches!(value.kind, Kind::Part(_) | Kind::Binary(_) | Kind::Call(_));
            if operator.is_none() && is_operation && self.existing(value).is_none() {
                return self.operation(value, to);
            }
            let right = self.operand(value);
            return match operator {
                Some(operator) => {
                    _ = self.emit(Instruction::Binary { operator, to, left: to, right }, line.at)
                }
                None => self.copy(Some(to), right, line.at),
            };
        }
        let by = self.operand(value);
        let by = self.apart_from(by, target);
        let mut place = self.place(target);
        if let (None, Some(last)) = (operator, place.steps.last_mut()) {
            last.new_key = self.vocabulary.new_key(target, self.function);
        }
        let counter = self.counters.at(target, self.function);
        let instruction = match (counter, operator) {
            (Some(Counter::Unread), Some(_)) => Instruction::Count { by, most: None, place },
            (Some(Counter::Unread), None) => {
                Instruction::Set { from: self.constant(PortableValue::Unread).into(), place }
            }
            (Some(Counter::ComparedUpTo(most)), Some(Operator::Add)) => {
                Instruction::Count { by, most: Some(most), place }
            }
            (_, Some(operator)) => Instruction::Update { operator, by, place },
            (_, None) => Instruction::Set { from: by.into(), place },
        };
        self.emit(instruction, line.at);
    }
}
