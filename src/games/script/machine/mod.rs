//! The register machine that runs a script, for a logged fight, for sampling and for a solve alike.

mod choices;
mod effects;
mod inner_loop;
mod places;
mod quickened;

use std::mem::take;

use smallvec::SmallVec;

pub use self::choices::Continuation;
pub use self::effects::Surroundings;
use self::quickened::{QuickenedCode, WINDOW};
use super::builtins::lists::push;
use super::builtins::{Action, Arguments};
use super::code::{Address, Code, FunctionCode, Instruction, Operand, Register};
use super::runtime::fault::{DEPTH_LIMIT, misuse, still_going, too_deep, wrong_kind};
use super::runtime::operators::{Operator, count_up_to};
use super::runtime::{Fault, PortableValue, Ran, Store, Value};
use crate::input::Error;

pub struct Machine<'a> {
    pub code: &'a Code,
    quickened: QuickenedCode<'a>,
    pub registers: Vec<Value>,
    pub store: Store,
    /// The address of each call that is under way.
    calls: Vec<Address>,
    /// The registers of the recursive functions that those calls have interrupted.
    saved: Vec<Value>,
    /// The most operations in a round.
    allowance: u64,
    /// The store's count of operations at which the allowance is spent.
    pub deadline: u64,
    /// How many `say` lines are being worded.
    saying: usize,
}

impl<'a> Machine<'a> {
    pub fn new(code: &'a Code, allowance: u64) -> Self {
        Self::with_store(code, allowance, Store::default())
    }

    /// Texts and pools keep the numbers that they have in the store.
    pub fn with_store(code: &'a Code, allowance: u64, mut store: Store) -> Self {
        store.labels = code.labels.clone();
        let first_value = |value: &PortableValue| value.to_value(&mut store).unwrap_or_default();
        let mut registers: Vec<Value> = code.registers.iter().map(first_value).collect();
        registers.push(Value::Word(store.word("")));
        let quickened = QuickenedCode::of(code, &registers, code.registers.len() as Register);
        registers.resize_with(registers.len().max(WINDOW), Value::default);
        store.operations = 0;
        Self {
            code,
            quickened,
            registers,
            store,
            calls: Vec::new(),
            saved: Vec::new(),
            allowance,
            deadline: 0,
            saying: 0,
        }
    }

    /// Runs a function of at most one argument, outside any other, on a new allowance.
    #[inline(always)]
    pub fn call(&mut self, function: usize, argument: Value, surroundings: &mut Surroundings) -> Ran<Value> {
        let function = &self.code.functions[function];
        let &FunctionCode { start, end, result, .. } = function;
        // One with no parameter is given nothing, in the register of its result.
        let parameter = function.parameters.first().copied().unwrap_or(result);
        self.set(parameter, argument);
        self.renew_allowance();
        self.run_until::<false>(start, end, surroundings).inspect_err(|_| self.unwind(0))?;
        let result = take(&mut self.registers[result as usize]);
        // While the fight is shared with this register, a change to it would copy it.
        self.set(parameter, Value::Nothing);
        Ok(result)
    }

    pub fn renew_allowance(&mut self) {
        self.deadline = self.store.operations.saturating_add(self.allowance);
    }

    pub fn depth(&self) -> usize {
        self.calls.len()
    }

    pub fn calls(&self) -> &[Address] {
        &self.calls
    }

    /// Abandons calls after a fault.
    #[cold]
    pub fn unwind(&mut self, depth: usize) {
        self.saying = 0;
        while self.depth() > depth {
            self.leave(Value::Nothing);
        }
    }

    /// Runs from one address until it comes to another in the same call.
    #[inline]
    pub fn run(&mut self, address: Address, end: Address, surroundings: &mut Surroundings) -> Ran<()> {
        self.run_until::<true>(address, end, surroundings)
    }

    #[inline(always)]
    fn run_until<const HAS_END: bool>(
        &mut self,
        mut address: Address,
        end: Address,
        surroundings: &mut Surroundings,
    ) -> Ran<()> {
        let depth = self.depth();
        loop {
            address = self.run_quickened::<HAS_END>(address, end, depth, surroundings.unlogged_dice());
            if address == end && self.depth() == depth {
                return Ok(());
            }
            address = self.execute(address, surroundings).map_err(|fault| self.placed(fault, address))?;
        }
    }

    /// Runs one instruction that rolls no dice, and gives the address of the next.
    #[inline]
    pub fn step(&mut self, address: Address) -> Ran<Address> {
        self.execute(address, &mut Surroundings::of_a_solve()).map_err(|fault| self.placed(fault, address))
    }

    #[inline(always)]
    pub fn value(&self, register: Register) -> &Value {
        &self.registers[register as usize]
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Value) {
        self.registers[register as usize] = value;
    }

    #[inline(always)]
    fn operand(&mut self, operand: Operand) -> Value {
        let value = &mut self.registers[operand.register as usize];
        if operand.is_last_use { take(value) } else { value.clone() }
    }

    /// Runs any instruction, and gives the address of the next.
    #[inline(never)]
    fn execute(&mut self, address: Address, surroundings: &mut Surroundings) -> Ran<Address> {
        let instruction = &self.code.instructions[address];
        self.store.operations += 1;
        match *instruction {
            Instruction::Copy { to, from } => {
                let value = self.operand(from);
                self.set(to, value);
            }
            Instruction::Compare { operator, when, left, right, target } => {
                let (left, right) = (&self.registers[left as usize], &self.registers[right as usize]);
                if matches!(operator.apply(left, right, &mut self.store)?, Value::Flag(holds) if holds == when)
                {
                    return Ok(target);
                }
            }
            Instruction::Push { list, item } => {
                let item = self.value(item).clone();
                push(&mut self.registers[list as usize], item, &mut self.store)?;
            }
            Instruction::Binary { operator, to, left, right } => {
                let (left, right) = (&self.registers[left as usize], &self.registers[right as usize]);
                let value = operator.apply(left, right, &mut self.store)?;
                self.set(to, value);
            }
            Instruction::Get { to, ref place } => {
                let value = self.get(place)?;
                self.set(to, value);
            }
            Instruction::Set { from, ref place } => {
                let value = self.operand(from);
                self.change(place, |part, _, _| part.replace_with(value))?;
            }
            Instruction::Update { operator, by, ref place } => {
                self.change(place, |part, registers, store| {
                    let by = &registers[by as usize];
                    let updated = match (&*part, operator) {
                        (Value::Unread, Operator::Add | Operator::Subtract)
                        | (Value::Above(_), Operator::Add) => count_up_to(part, by, None),
                        _ => operator.apply(part, by, store),
                    };
                    part.replace_with(
                        updated.map_err(|fault| explained(fault, operator.sign(), "", &[part, by], store))?,
                    )
                })?
            }
            Instruction::Count { by, most, ref place } => {
                self.change(place, |part, registers, _| {
                    part.replace_with(count_up_to(part, &registers[by as usize], most)?)
                })?;
            }
            Instruction::Builtin { to, builtin, ref arguments } => {
                let value = match builtin.action {
                    Action::Compute(compute) => {
                        compute(Arguments { registers: &self.registers, places: arguments }, &mut self.store)?
                    }
                    Action::Choose => self.take_first_option(arguments, surroundings)?,
                    _ => self.affect(builtin, arguments, surroundings)?,
                };
                self.set(to, value);
            }
            Instruction::Change { to, builtin, ref place, ref arguments } => {
                let Action::Change(change) = builtin.action else {
                    unreachable!("it was compiled as a change")
                };
                let value = self.change(place, |part, registers, store| {
                    let given = Arguments { registers, places: arguments };
                    change(part, given, store).map_err(|fault| {
                        let all: Vec<&Value> = std::iter::once(&*part).chain(given.iter()).collect();
                        explained(fault, builtin.name, builtin.usage, &all, store)
                    })
                })?;
                self.set(to, value);
            }
            Instruction::Call { function, ref arguments, .. } => {
                return self.enter(function, arguments, address);
            }
            Instruction::Return { from, .. } => {
                let result = take(&mut self.registers[from as usize]);
                return Ok(self.leave(result));
            }
            Instruction::Jump { .. } if self.store.operations > self.deadline => {
                return Err(still_going(self.allowance).into());
            }
            Instruction::Jump { target } => return Ok(target),
            Instruction::Branch { when, test, target } => match *self.value(test) {
                Value::Flag(flag) if flag == when => return Ok(target),
                Value::Flag(_) => {}
                ref other => return Err(wrong_kind(other, "true or false", &self.store).into()),
            },
            Instruction::CountDown { count, exit } => match &mut self.registers[count as usize] {
                Value::Whole(left @ 1..) => *left -= 1,
                _ => return Ok(exit),
            },
            Instruction::NextNumber { to, next, end, exit } => match (self.value(next), self.value(end)) {
                (&Value::Whole(number), &Value::Whole(end)) if number < end => {
                    self.set(next, Value::Whole(number + 1));
                    self.set(to, Value::Whole(number));
                }
                (Value::Whole(_), Value::Whole(_)) => return Ok(exit),
                (next, end) => return Err(misuse("..", "", &[next, end], &self.store).into()),
            },
            Instruction::NextItem { to, list, index, exit } => match self.next_item(list, index)? {
                Some(item) => self.set(to, item),
                None => return Ok(exit),
            },
            Instruction::EnterLoop { .. } => {}
            _ => self.execute_rare(instruction, surroundings)?,
        }
        Ok(address + 1)
    }

    fn enter(&mut self, function: usize, arguments: &[Operand], address: Address) -> Ran<Address> {
        if self.store.operations > self.deadline {
            return Err(still_going(self.allowance).into());
        }
        if self.depth() + 1 >= DEPTH_LIMIT {
            let outermost = self.code.positions[self.calls[0]];
            return Err(Fault::TooDeep(Box::new(self.code.text.at(too_deep(), outermost))));
        }
        let function = &self.code.functions[function];
        let arguments: SmallVec<[Value; 8]> =
            arguments.iter().map(|&argument| self.operand(argument)).collect();
        if function.is_recursive {
            self.store.count_items(function.locals.len());
            self.saved.extend(function.locals.iter().map(|&local| take(&mut self.registers[local as usize])));
        }
        function.parameters.iter().zip(arguments).for_each(|(&parameter, value)| self.set(parameter, value));
        self.calls.push(address);
        Ok(function.start)
    }

    /// Ends the latest call with this result, and gives the address after it.
    fn leave(&mut self, result: Value) -> Address {
        let address = self.calls.pop().expect("a run ends before its own function returns");
        let Instruction::Call { to, function, .. } = self.code.instructions[address] else {
            unreachable!("only calls are recorded")
        };
        let function = &self.code.functions[function];
        if function.is_recursive {
            let interrupted = self.saved.drain(self.saved.len() - function.locals.len()..);
            function
                .locals
                .iter()
                .zip(interrupted)
                .for_each(|(&local, value)| self.registers[local as usize] = value);
        }
        self.set(to, result);
        address + 1
    }

    fn next_item(&mut self, list: Register, index: Register) -> Ran<Option<Value>> {
        let Value::Whole(taken) = *self.value(index) else { unreachable!("the compiler set it") };
        self.set(index, Value::Whole(taken + 1));
        if let Some(items) = self.value(list).as_list() {
            return Ok(items.get(taken as usize).cloned());
        }
        let Some((start, end, step)) = self.value(list).as_range() else {
            let error = Error::new("`for` cannot go through this");
            return Err(error.hint("give it a list, a range such as 1..=3, or army.keys()").into());
        };
        let number = step.checked_mul(taken).and_then(|distance| start.checked_add(distance));
        Ok(number.filter(|&number| if step > 0 { number < end } else { number > end }).map(Value::Whole))
    }

    /// Words a fault of the instruction at this address, and gives it that place.
    #[cold]
    pub fn placed(&self, fault: Fault, address: Address) -> Fault {
        let values = |registers: &[Register]| {
            registers.iter().map(|&register| self.value(register)).collect::<Vec<_>>()
        };
        let fault = match self.code.instructions[address] {
            Instruction::Push { list, item } => {
                explained(fault, "push", "list.push(item)", &values(&[list, item]), &self.store)
            }
            Instruction::Binary { operator, left, right, .. }
            | Instruction::Compare { operator, left, right, .. } => {
                explained(fault, operator.sign(), "", &values(&[left, right]), &self.store)
            }
            Instruction::Builtin { builtin, ref arguments, .. } => {
                explained(fault, builtin.name, builtin.usage, &values(arguments), &self.store)
            }
            _ => fault,
        };
        match fault {
            Fault::TooDeep(_) => fault,
            _ => self.code.text.at(fault.into_error(), self.code.positions[address]).into(),
        }
    }
}

#[cold]
fn explained(fault: Fault, name: &str, usage: &str, arguments: &[&Value], store: &Store) -> Fault {
    if let Fault::Misuse = fault { misuse(name, usage, arguments, store).into() } else { fault }
}
