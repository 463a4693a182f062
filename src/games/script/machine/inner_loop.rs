//! Runs quickened instructions. Nothing here can fail: an instruction that meets any but its usual values changes
//! nothing, and is left to [`Machine::execute`].

use super::Machine;
use super::quickened::{Operands, Quickened, Slot, Transfer, WINDOW};
use crate::dice::Dice;
use crate::dice::pool::plain_total;
use crate::games::script::builtins::{Action, Arguments};
use crate::games::script::code::{Address, Instruction, Place};
use crate::games::script::runtime::Value;
use crate::games::script::runtime::fault::DEPTH_LIMIT;
use crate::games::script::runtime::operators::Operator;

struct Window<'r>(&'r mut [Value; WINDOW]);

impl Window<'_> {
    #[inline(always)]
    fn get(&self, slot: Slot) -> &Value {
        &self.0[slot.index()]
    }

    #[inline(always)]
    fn get_mut(&mut self, slot: Slot) -> &mut Value {
        &mut self.0[slot.index()]
    }

    #[inline(always)]
    fn whole(&self, slot: Slot) -> Option<i64> {
        if let Value::Whole(whole) = *self.get(slot) { Some(whole) } else { None }
    }

    #[inline(always)]
    fn set_whole(&mut self, slot: Slot, whole: i64) {
        match self.get_mut(slot) {
            Value::Whole(old) => *old = whole,
            other => *other = Value::Whole(whole),
        }
    }

    /// Sets a register to a copy of the value that `find` gives.
    #[inline(always)]
    fn set_to(&mut self, slot: Slot, find: impl FnOnce(&Self) -> Option<&Value>) -> Option<()> {
        match find(self)? {
            &Value::Whole(whole) => self.set_whole(slot, whole),
            &Value::Word(word) => *self.get_mut(slot) = Value::Word(word),
            Value::Items(items) => *self.get_mut(slot) = Value::Items(items.clone()),
            other => *self.get_mut(slot) = other.clone(),
        }
        Some(())
    }

    #[inline(always)]
    fn transfer(&mut self, Transfer { to, from, is_last_use }: Transfer) {
        if is_last_use {
            self.0.swap(to.index(), from.index());
        } else {
            self.set_to(to, |window| Some(window.get(from)));
        }
    }

    #[inline(always)]
    fn compute(&mut self, operator: Operator, Operands { to, left, right }: Operands) -> Option<()> {
        let whole = operator.on_wholes(self.whole(left)?, self.whole(right)?)?;
        self.set_whole(to, whole);
        Some(())
    }

    #[inline(always)]
    fn part_at(&self, place: &Place) -> Option<&Value> {
        let mut value = self.0.get(place.root as usize)?;
        for step in &place.steps {
            value = value.part(self.0.get(step.key as usize)?)?.1;
        }
        Some(value)
    }
}

impl Machine<'_> {
    /// Runs from an address as far as it can, and gives the address at which it has stopped. It does not return from
    /// the call at `depth`, and if `HAS_END` it stops at the `end` in that call.
    #[inline(never)]
    pub(super) fn run_quickened<const HAS_END: bool>(
        &mut self,
        mut address: Address,
        end: Address,
        depth: usize,
        mut dice: Option<&mut (dyn Dice + '_)>,
    ) -> Address {
        let Self { registers, store, calls, deadline, quickened, .. } = self;
        let Some(window) = registers.first_chunk_mut() else { return address };
        let (mut window, instructions) = (Window(window), &quickened.instructions[..]);
        while !HAS_END || address != end || calls.len() != depth {
            let (next, window) = (address + 1, &mut window);
            let jump_if = |holds: bool, target: u32| if holds { target as Address } else { next };
            let mut run_one = || {
                match *instructions.get(address)? {
                    Quickened::Transfer(transfer) => window.transfer(transfer),
                    Quickened::Add(operands) => window.compute(Operator::Add, operands)?,
                    Quickened::Subtract(operands) => window.compute(Operator::Subtract, operands)?,
                    Quickened::Smaller(operands) => window.compute(Operator::Smaller, operands)?,
                    Quickened::Larger(operands) => window.compute(Operator::Larger, operands)?,
                    Quickened::Compute(operator, operands) => window.compute(operator, operands)?,
                    Quickened::Multiply(operands @ Operands { to, left, right }) => {
                        match Operator::Multiply.on_plain_dice(window.get(left), window.get(right)) {
                            Some(dice) => *window.get_mut(to) = Value::Dice(dice),
                            None => window.compute(Operator::Multiply, operands)?,
                        }
                    }
                    Quickened::Compare(operator, Operands { to, left, right }) => {
                        *window.get_mut(to) =
                            Value::Flag(operator.holds_plainly(window.get(left), window.get(right))?);
                    }
                    Quickened::JumpIfLess { left, right, target } => {
                        return Some(jump_if(window.whole(left)? < window.whole(right)?, target));
                    }
                    Quickened::JumpIfAtMost { left, right, target } => {
                        return Some(jump_if(window.whole(left)? <= window.whole(right)?, target));
                    }
                    Quickened::JumpIfEqual { when, left, right, target } => {
                        return Some(jump_if(
                            Operator::Equal.holds_plainly(window.get(left), window.get(right))? == when,
                            target,
                        ));
                    }
                    Quickened::Branch { when, test, target } => {
                        let Value::Flag(flag) = *window.get(test) else { return None };
                        return Some(jump_if(flag == when, target));
                    }
                    Quickened::JumpForward { target } => return Some(target as Address),
                    Quickened::JumpBack { target } => {
                        return (store.operations <= *deadline).then_some(target as Address);
                    }
                    Quickened::CountDown { count, exit } => match window.get_mut(count) {
                        Value::Whole(left @ 1..) => *left -= 1,
                        _ => return Some(exit as Address),
                    },
                    Quickened::NextNumber { to, next, end, exit } => {
                        let number = window.whole(next)?;
                        if number >= window.whole(end)? {
                            return Some(exit as Address);
                        }
                        window.set_whole(next, number + 1);
                        window.set_whole(to, number);
                    }
                    Quickened::NextItem { to, list, index, exit } => {
                        let taken = window.whole(index)?;
                        if taken as usize >= window.get(list).as_list()?.len() {
                            return Some(exit as Address);
                        }
                        window.set_to(to, |window| window.get(list).as_list()?.get(taken as usize))?;
                        window.set_whole(index, taken + 1);
                    }
                    Quickened::GetKey { to, map, key } => {
                        window.set_to(to, |window| Some(window.get(map).part(&Value::Word(key))?.1))?
                    }
                    Quickened::GetPart { to, whole, key } => {
                        window.set_to(to, |window| Some(window.get(whole).part(window.get(key))?.1))?
                    }
                    Quickened::GetPath { to, place } => window.set_to(to, |window| window.part_at(place))?,
                    Quickened::SetPart { from, whole, key } => {
                        let ((place, _), part) =
                            (window.get(whole).part(window.get(key))?, window.get(from).clone());
                        window.get_mut(whole).set_part_in_place(place, part)?;
                    }
                    Quickened::UpdatePart { operator, by, whole, key } => {
                        let ((place, _), by) = (window.get(whole).part(window.get(key))?, window.whole(by)?);
                        let part = window.get_mut(whole).own_whole(place)?;
                        *part = operator.on_wholes(*part, by)?;
                    }
                    Quickened::Length { to, list } => {
                        window.set_whole(to, window.get(list).as_list()?.len() as i64)
                    }
                    Quickened::Push { list, item } => {
                        let item = window.get(item).clone();
                        window.get_mut(list).push_in_place(item)?;
                    }
                    Quickened::Builtin { to, instruction } => {
                        let Instruction::Builtin { builtin, arguments, .. } = instruction else {
                            return None;
                        };
                        let Action::Compute(compute) = builtin.action else { return None };
                        match compute(Arguments { registers: &window.0[..], places: arguments }, store)
                            .ok()?
                        {
                            Value::Whole(whole) => window.set_whole(to, whole),
                            other => *window.get_mut(to) = other,
                        }
                    }
                    Quickened::RollTotal { to, dice: rolled, reason } => {
                        let (&Value::Dice(plain), Value::Word(_)) = (window.get(rolled), window.get(reason))
                        else {
                            return None;
                        };
                        window.set_whole(
                            to,
                            plain_total(plain.count.into(), plain.sides.into(), dice.as_deref_mut()?),
                        );
                        store.operations += u64::from(plain.count);
                    }
                    Quickened::Roll { to, reason, roll } => {
                        let (Value::Word(_), (roll, arguments)) =
                            (window.get(reason), quickened.rolls[roll as usize])
                        else {
                            return None;
                        };
                        store.operations += 2 + u64::from(roll(
                            &mut window.0[..],
                            arguments,
                            to.index(),
                            dice.as_deref_mut()?,
                        )?);
                    }
                    Quickened::Call { count, first_transfer, start, .. } => {
                        if calls.len() + 1 >= DEPTH_LIMIT || store.operations > *deadline {
                            return None;
                        }
                        let transfers = &quickened.transfers[first_transfer as usize..][..count.into()];
                        transfers.iter().for_each(|&transfer| window.transfer(transfer));
                        calls.push(address);
                        return Some(start as Address);
                    }
                    Quickened::Return { from } => {
                        let &call = calls.last().filter(|_| calls.len() > depth)?;
                        let Quickened::Call { to, .. } = instructions[call] else { return None };
                        window.transfer(Transfer { to, from, is_last_use: true });
                        calls.pop();
                        return Some(call + 1);
                    }
                    Quickened::Other => return None,
                }
                Some(next)
            };
            let Some(next) = run_one() else { break };
            address = next;
            store.operations += 1;
        }
        address
    }
}
