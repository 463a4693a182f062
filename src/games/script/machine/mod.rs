//! The register machine that runs a script, for a logged fight, for sampling and for a solve alike.

mod effects;
mod places;

use std::mem::take;

pub use self::effects::Surroundings;
use super::builtins::{Action, Arguments};
use super::code::{Address, Code, Instruction, Operand, Register};
use super::runtime::fault::{DEPTH_LIMIT, misuse, still_going, too_deep, wrong_kind};
use super::runtime::operators::count_up_to;
use super::runtime::{Fault, PortableValue, Ran, Store, Value};
use crate::input::Error;

pub struct Machine<'a> {
    pub code: &'a Code,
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
        let mut store = Store::default();
        let first_value = |value: &PortableValue| value.to_value(&mut store).unwrap_or_default();
        let registers = code.registers.iter().map(first_value).collect();
        store.operations = 0;
        Self {
            code,
            registers,
            store,
            calls: Vec::new(),
            saved: Vec::new(),
            allowance,
            deadline: 0,
            saying: 0,
        }
    }

    /// Runs a function of at most one argument, on a new allowance.
    pub fn call(
        &mut self,
        function: usize,
        argument: Option<Value>,
        surroundings: &mut Surroundings,
    ) -> Ran<Value> {
        let function = &self.code.functions[function];
        let parameter = function.parameters.first().map(|&parameter| parameter as usize);
        if let (Some(parameter), Some(argument)) = (parameter, argument) {
            self.registers[parameter] = argument;
        }
        self.renew_allowance();
        let depth = self.depth();
        self.run(function.start, function.end, surroundings).inspect_err(|_| self.unwind(depth))?;
        if let Some(parameter) = parameter {
            // While the fight is shared with this register, a change to it would copy it.
            self.registers[parameter] = Value::Nothing;
        }
        Ok(take(&mut self.registers[function.result as usize]))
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
    pub fn unwind(&mut self, depth: usize) {
        self.saying = 0;
        while self.depth() > depth {
            self.leave(Value::Nothing);
        }
    }

    /// Runs from one address until it comes to another in the same call.
    #[inline(never)]
    pub fn run(&mut self, mut address: Address, end: Address, surroundings: &mut Surroundings) -> Ran<()> {
        let (depth, instructions) = (self.depth(), &self.code.instructions[..]);
        while address != end || self.depth() != depth {
            match self.execute(&instructions[address], address, surroundings) {
                Ok(next) => address = next,
                Err(fault) => return Err(self.placed(fault, address)),
            }
        }
        Ok(())
    }

    /// Runs one instruction that rolls no dice, and gives the address of the next.
    #[inline(never)]
    pub fn step(&mut self, address: Address) -> Ran<Address> {
        let instruction = &self.code.instructions[address];
        self.execute(instruction, address, &mut Surroundings::without_dice("this"))
            .map_err(|fault| self.placed(fault, address))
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

    #[inline(always)]
    fn check_allowance(&self) -> Ran<()> {
        if self.store.operations > self.deadline { Err(still_going(self.allowance).into()) } else { Ok(()) }
    }

    #[inline(always)]
    fn execute(
        &mut self,
        instruction: &Instruction,
        address: Address,
        surroundings: &mut Surroundings,
    ) -> Ran<Address> {
        self.store.operations += 1;
        match *instruction {
            Instruction::Copy { to, from } => {
                let value = self.operand(from);
                self.set(to, value);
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
                self.change(place, |part, _, _| Ok(*part = value))?;
            }
            Instruction::Update { operator, by, ref place } => {
                self.change(place, |part, registers, store| {
                    let by = &registers[by as usize];
                    let updated = operator.apply(part, by, store);
                    Ok(*part =
                        updated.map_err(|fault| explained(fault, operator.sign(), "", &[part, by], store))?)
                })?
            }
            Instruction::Count { by, most, ref place } => {
                self.change(place, |part, registers, _| {
                    Ok(*part = count_up_to(part, &registers[by as usize], most)?)
                })?;
            }
            Instruction::Builtin { to, builtin, ref arguments } => {
                let value = match builtin.action {
                    Action::Compute(compute) => {
                        compute(Arguments { registers: &self.registers, places: arguments }, &mut self.store)?
                    }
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
            Instruction::Return { from } => {
                let result = take(&mut self.registers[from as usize]);
                return Ok(self.leave(result));
            }
            Instruction::Jump { target } => return self.check_allowance().map(|()| target),
            Instruction::Branch { when, test, target } => match *self.value(test) {
                Value::Flag(flag) if flag == when => return Ok(target),
                Value::Flag(_) => {}
                ref other => return Err(wrong_kind(other, "true or false", &self.store).into()),
            },
            Instruction::CountDown { count, exit } => match &mut self.registers[count as usize] {
                Value::Whole(left @ 1..) => *left -= 1,
                _ => return Ok(exit),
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

    #[inline(always)]
    fn enter(&mut self, function: usize, arguments: &[Operand], address: Address) -> Ran<Address> {
        self.check_allowance()?;
        if self.depth() + 1 >= DEPTH_LIMIT {
            return Err(Fault::TooDeep(Box::new(
                self.code.text.at(too_deep(), self.code.positions[self.calls[0]]),
            )));
        }
        let function = &self.code.functions[function];
        if function.is_recursive {
            let arguments: Vec<Value> = arguments.iter().map(|&argument| self.operand(argument)).collect();
            self.store.count_items(function.locals.len());
            self.saved.extend(function.locals.iter().map(|&local| take(&mut self.registers[local as usize])));
            function
                .parameters
                .iter()
                .zip(arguments)
                .for_each(|(&parameter, value)| self.set(parameter, value));
        } else {
            for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
                let value = self.operand(argument);
                self.set(parameter, value);
            }
        }
        self.calls.push(address);
        Ok(function.start)
    }

    /// Ends the latest call with this result, and gives the address after it.
    #[inline(always)]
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

    #[inline(always)]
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
            Instruction::Binary { operator, left, right, .. } => {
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
