//! Runs a script as far as its next choice, and lets it go on from there, once or many times.

use std::mem::take;

use smallvec::SmallVec;

use super::{Machine, Surroundings};
use crate::games::script::builtins::Arguments;
use crate::games::script::builtins::choices::Offer;
use crate::games::script::code::{Address, Code, FunctionCode, Instruction, Register};
use crate::games::script::runtime::{Ran, Value};
use crate::input::Error;

/// A script that has stopped part of the way through `start` or `one_round`.
#[derive(Clone)]
pub struct Continuation {
    pub address: Address,
    pub calls: SmallVec<[Address; 4]>,
    /// Of the registers that [`Code::for_each_live`] gives.
    pub values: SmallVec<[Value; 6]>,
}

impl Code {
    /// Visits the registers that may yet be read, here or where these calls return to. Each comes after the number of
    /// calls that were under way when its function began.
    #[inline(always)]
    pub fn for_each_live(&self, calls: &[Address], address: Address, mut visit: impl FnMut(usize, Register)) {
        for (depth, &call) in calls.iter().enumerate() {
            let awaited = self.instructions[call].destination();
            self.live_registers(call + 1)
                .iter()
                .filter(|&&own| Some(own) != awaited)
                .for_each(|&own| visit(depth, own));
        }
        self.live_registers(address).iter().for_each(|&own| visit(calls.len(), own));
    }

    /// Whether anything reads a register's present value after the choice at this address.
    pub fn is_live_after(&self, choice: Address, register: Register) -> bool {
        self.instructions[choice].destination() != Some(register)
            && self.live_registers(choice + 1).contains(&register)
    }

    #[inline(always)]
    fn live_registers(&self, address: Address) -> &[Register] {
        self.liveness.listed(address, || &self.functions[self.function_at(address)])
    }

    fn callee(&self, call: Address) -> &FunctionCode {
        let Instruction::Call { function, .. } = self.instructions[call] else {
            unreachable!("only calls are recorded")
        };
        &self.functions[function]
    }
}

impl Machine<'_> {
    /// Runs until it `stops`, or to the end of the outermost function, and gives that address. It can stop only at a
    /// choice, or at a roll that it has no dice for.
    #[inline]
    pub fn run_to(
        &mut self,
        stops: impl Fn(Address, &Instruction) -> bool,
        mut address: Address,
        surroundings: &mut Surroundings,
    ) -> Ran<Address> {
        loop {
            address = self.run_quickened::<false>(address, 0, 0, surroundings.unlogged_dice());
            match &self.code.instructions[address] {
                Instruction::Return { .. } if self.depth() == 0 => return Ok(address),
                instruction if self.saying == 0 && stops(address, instruction) => return Ok(address),
                _ => {
                    address =
                        self.execute(address, surroundings).map_err(|fault| self.placed(fault, address))?
                }
            }
        }
    }

    /// Gives one of the script's four functions its argument, and a new allowance. It gives the address of its start.
    pub fn begin(&mut self, function: usize, argument: Value) -> Address {
        let function = &self.code.functions[function];
        self.unwind(0);
        self.renew_allowance();
        self.set(function.parameters.first().copied().unwrap_or(function.result), argument);
        function.start
    }

    /// The result of the function that has come to its end at this address.
    pub fn result(&mut self, end: Address) -> Value {
        let function = &self.code.functions[self.code.function_at(end)];
        function.parameters.iter().for_each(|&parameter| self.set(parameter, Value::Nothing));
        take(&mut self.registers[function.result as usize])
    }

    /// The choice at this address.
    pub fn offer(&mut self, address: Address) -> Ran<Offer> {
        let Instruction::Builtin { arguments, .. } = &self.code.instructions[address] else {
            unreachable!("it is a choice")
        };
        let offer = Offer::read(Arguments { registers: &self.registers, places: arguments }, &mut self.store);
        offer.map_err(|fault| self.placed(fault, address))
    }

    /// Gives the choice at this address its result.
    pub fn answer(&mut self, address: Address, offer: &Offer, taken: [usize; 2]) -> Ran<()> {
        let to = self.code.instructions[address].destination().expect("a choice has a result");
        let result = offer.result(taken).map_err(|fault| self.placed(fault, address))?;
        self.store.operations += 1;
        self.set(to, result);
        Ok(())
    }

    /// A choice that is run as any other instruction. That is right only in a solve, for a side that has no aim.
    pub(super) fn take_first_option(
        &mut self,
        arguments: &[Register],
        surroundings: &Surroundings,
    ) -> Ran<Value> {
        if let Some(part) = if self.saying > 0 { Some("`say`") } else { surroundings.dice_barred_in } {
            let error = Error::new(format!("a choice cannot be made in {part}"));
            return Err(error
                .hint("choose in `start` or `one_round`, and keep the result in a variable or in the fight")
                .into());
        }
        Offer::read(Arguments { registers: &self.registers, places: arguments }, &mut self.store)?
            .result([0, 0])
    }

    /// `rules` is code with the same layout, which says what is live.
    pub fn continuation(&self, address: Address, rules: &Code) -> Continuation {
        let mut values = SmallVec::new();
        rules.for_each_live(&self.calls, address, |depth, register| {
            values.push(self.value_at_depth(depth, register).clone())
        });
        Continuation { address, calls: SmallVec::from_slice(&self.calls), values }
    }

    /// A later call of a recursive function has put the earlier one's registers aside.
    #[inline]
    fn value_at_depth(&self, depth: usize, register: Register) -> &Value {
        let mut first_saved = 0;
        for (number, &call) in self.calls.iter().enumerate() {
            let callee = self.code.callee(call);
            if callee.is_recursive {
                if let Some(place) =
                    callee.locals.iter().position(|&local| local == register).filter(|_| number >= depth)
                {
                    return &self.saved[first_saved + place];
                }
                first_saved += callee.locals.len();
            }
        }
        self.value(register)
    }

    /// Puts the machine as it stood, on a new allowance. Its code must be that which said what is live.
    pub fn resume(&mut self, Continuation { address, calls, values }: &Continuation) {
        if self.depth() > 0 {
            self.unwind(0);
        }
        self.renew_allowance();
        let (code, mut values) = (self.code, values.iter());
        code.for_each_live(calls, *address, |depth, register| {
            self.enter_again(&calls[..depth]);
            self.set(register, values.next().cloned().unwrap_or_default());
        });
        self.enter_again(calls);
    }

    /// Enters those of these calls that are not yet under way.
    #[inline]
    fn enter_again(&mut self, calls: &[Address]) {
        for &call in &calls[self.depth()..] {
            let callee = self.code.callee(call);
            if callee.is_recursive {
                self.saved
                    .extend(callee.locals.iter().map(|&local| take(&mut self.registers[local as usize])));
            }
            self.calls.push(call);
        }
    }
}
