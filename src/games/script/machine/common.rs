//! The machine's inner loop, which has the common cases of the common instructions. It holds nothing that can fail, so
//! that it stays small and its variables stay in the processor's registers.

use std::mem::take;

use super::Machine;
use crate::games::script::builtins::{Action, Arguments};
use crate::games::script::code::{Address, Instruction, Operand, Place, Register};
use crate::games::script::runtime::Value;
use crate::games::script::runtime::fault::DEPTH_LIMIT;

/// Where the inner loop stops, apart from at an instruction that it leaves to [`Machine::execute`].
pub mod until {
    /// At the `Return` of the call that it began in.
    pub const RETURN: u8 = 0;
    /// At an address in the call that it began in.
    pub const ADDRESS: u8 = 1;
    /// After one instruction.
    pub const NEXT: u8 = 2;
}

#[inline(always)]
fn set_whole(register: &mut Value, whole: i64) {
    if let Value::Whole(old) = register { *old = whole } else { *register = Value::Whole(whole) }
}

#[inline(always)]
fn set_flag(register: &mut Value, flag: bool) {
    if let Value::Flag(old) = register { *old = flag } else { *register = Value::Flag(flag) }
}

#[inline(always)]
fn copy(registers: &mut [Value], to: Register, from: Operand) {
    let value = match &mut registers[from.register as usize] {
        &mut Value::Whole(whole) => return set_whole(&mut registers[to as usize], whole),
        &mut Value::Word(word) => return registers[to as usize] = Value::Word(word),
        value if from.is_last_use => take(value),
        value => value.clone(),
    };
    registers[to as usize] = value;
}

#[inline(always)]
fn part<'r>(registers: &'r [Value], place: &Place) -> Option<&'r Value> {
    let root = &registers[place.root as usize];
    match &place.steps[..] {
        [only] => Some(root.part(&registers[only.key as usize])?.1),
        steps => {
            steps.iter().try_fold(root, |value, step| Some(value.part(&registers[step.key as usize])?.1))
        }
    }
}

/// The whole number one step inside a list or a map that no other value shares.
#[inline(always)]
fn own_whole<'r>(registers: &'r mut [Value], place: &Place) -> Option<&'r mut i64> {
    let [step] = &place.steps[..] else { return None };
    let (index, _) = registers[place.root as usize].part(&registers[step.key as usize])?;
    registers[place.root as usize].own_whole(index)
}

impl Machine<'_> {
    /// Runs from an address, as far as it can, and gives the address at which it has stopped. `depth` is that of the
    /// call that the run began in.
    #[inline(never)]
    pub(super) fn run_common<const UNTIL: u8>(
        &mut self,
        mut address: Address,
        end: Address,
        depth: usize,
    ) -> Address {
        let (instructions, functions) = (&self.code.instructions[..], &self.code.functions[..]);
        let Self { registers, store, calls, deadline, .. } = self;
        let registers = &mut registers[..];
        let mut operations = 0;
        while UNTIL != until::ADDRESS || address != end || calls.len() != depth {
            address = match instructions[address] {
                Instruction::Copy { to, from } => {
                    copy(registers, to, from);
                    address + 1
                }
                Instruction::Binary { operator, to, left, right } => {
                    let (left, right) = (&registers[left as usize], &registers[right as usize]);
                    if let (&Value::Whole(left), &Value::Whole(right)) = (left, right)
                        && let Some(whole) = operator.on_wholes(left, right)
                    {
                        set_whole(&mut registers[to as usize], whole);
                    } else if let Some(holds) = operator.holds_plainly(left, right) {
                        set_flag(&mut registers[to as usize], holds);
                    } else if let Some(dice) = operator.on_plain_dice(left, right) {
                        registers[to as usize] = Value::Dice(dice);
                    } else {
                        break;
                    }
                    address + 1
                }
                Instruction::Compare { operator, when, left, right, target } => {
                    match operator.holds_plainly(&registers[left as usize], &registers[right as usize]) {
                        Some(holds) if holds == when => target,
                        Some(_) => address + 1,
                        None => break,
                    }
                }
                Instruction::Branch { when, test, target } => match registers[test as usize] {
                    Value::Flag(flag) if flag == when => target,
                    Value::Flag(_) => address + 1,
                    _ => break,
                },
                Instruction::Jump { target }
                    if target > address || store.operations + operations <= *deadline =>
                {
                    target
                }
                Instruction::CountDown { count, exit } => match &mut registers[count as usize] {
                    Value::Whole(left @ 1..) => {
                        *left -= 1;
                        address + 1
                    }
                    _ => exit,
                },
                Instruction::NextNumber { to, next, end, exit } => {
                    let &Value::Whole(end) = &registers[end as usize] else { break };
                    let Value::Whole(next) = &mut registers[next as usize] else { break };
                    let number = *next;
                    if number < end {
                        *next += 1;
                        set_whole(&mut registers[to as usize], number);
                        address + 1
                    } else {
                        exit
                    }
                }
                Instruction::NextItem { to, list, index, exit } => {
                    let (Some(items), &Value::Whole(taken)) =
                        (registers[list as usize].as_list(), &registers[index as usize])
                    else {
                        break;
                    };
                    let item = items.get(taken as usize).cloned();
                    set_whole(&mut registers[index as usize], taken + 1);
                    item.map_or(exit, |item| {
                        registers[to as usize] = item;
                        address + 1
                    })
                }
                Instruction::Get { to, ref place } => {
                    match part(registers, place) {
                        Some(&Value::Whole(whole)) => set_whole(&mut registers[to as usize], whole),
                        Some(other) => registers[to as usize] = other.clone(),
                        None => break,
                    }
                    address + 1
                }
                Instruction::Set { from, ref place } => {
                    let Value::Whole(whole) = registers[from.register as usize] else { break };
                    let Some(part) = own_whole(registers, place) else { break };
                    *part = whole;
                    address + 1
                }
                Instruction::Update { operator, by, ref place } => {
                    let Value::Whole(by) = registers[by as usize] else { break };
                    let Some(part) = own_whole(registers, place) else { break };
                    let Some(updated) = operator.on_wholes(*part, by) else { break };
                    *part = updated;
                    address + 1
                }
                Instruction::Push { list, item } => {
                    let item = registers[item as usize].clone();
                    if !registers[list as usize].push_in_place(item) {
                        break;
                    }
                    address + 1
                }
                Instruction::Builtin { to, builtin, ref arguments } => {
                    let Action::Compute(compute) = builtin.action else { break };
                    match compute(Arguments { registers, places: arguments }, store) {
                        Ok(Value::Whole(whole)) => set_whole(&mut registers[to as usize], whole),
                        Ok(value) => registers[to as usize] = value,
                        Err(_) => break,
                    }
                    address + 1
                }
                Instruction::Call { function, ref arguments, .. } => {
                    let function = &functions[function];
                    if function.is_recursive
                        || calls.len() + 1 >= DEPTH_LIMIT
                        || store.operations + operations > *deadline
                    {
                        break;
                    }
                    function
                        .parameters
                        .iter()
                        .zip(arguments)
                        .for_each(|(&to, &from)| copy(registers, to, from));
                    calls.push(address);
                    function.start
                }
                Instruction::Return { from, is_recursive: false } if calls.len() > depth => {
                    let Some(call) = calls.pop() else { break };
                    let Instruction::Call { to, .. } = instructions[call] else {
                        unreachable!("only calls are recorded")
                    };
                    copy(registers, to, Operand { register: from, is_last_use: true });
                    call + 1
                }
                Instruction::EnterLoop { .. } => address + 1,
                _ => break,
            };
            operations += 1;
            if UNTIL == until::NEXT {
                break;
            }
        }
        store.operations += operations;
        address
    }
}
