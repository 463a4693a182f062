//! Runs quickened instructions. Nothing here can fail: an instruction that meets any but its usual values changes
//! nothing, and is left to [`Machine::execute`].

use super::Machine;
use super::quickened::{Operands, Quickened, QuickenedCode, Slot, Transfer, WINDOW};
use crate::dice::Dice;
use crate::dice::pool::plain_total;
use crate::games::script::builtins::{Arguments, plain_rolls};
use crate::games::script::code::{Address, Place};
use crate::games::script::runtime::fault::DEPTH_LIMIT;
use crate::games::script::runtime::operators::Operator;
use crate::games::script::runtime::{Store, Value};

#[inline(never)]
fn copy_of(value: &Value) -> Value {
    value.clone()
}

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
        let found = find(self)?;
        // Two tests are quicker than a jump by the kind of value.
        if let Value::Whole(whole) = *found {
            self.set_whole(slot, whole);
        } else {
            *self.get_mut(slot) = copy_of(found);
        }
        Some(())
    }

    #[inline(always)]
    fn transfer(&mut self, &Transfer { to, from, is_last_use }: &Transfer) {
        if is_last_use {
            self.0.swap(to.index(), from.index());
        } else {
            self.set_to(to, |window| Some(window.get(from)));
        }
    }

    #[inline(always)]
    fn compute(&mut self, operator: Operator, &Operands { to, left, right }: &Operands) -> Option<()> {
        let whole = operator.on_wholes(self.whole(left)?, self.whole(right)?)?;
        self.set_whole(to, whole);
        Some(())
    }

    #[inline(always)]
    fn compare(&mut self, operator: Operator, &Operands { to, left, right }: &Operands) -> Option<()> {
        let holds = operator.holds_plainly(self.get(left), self.get(right))?;
        *self.get_mut(to) = Value::Flag(holds);
        Some(())
    }

    #[inline(always)]
    fn update(&mut self, whole: Slot, place: usize, operator: Operator, by: i64) -> Option<()> {
        let part = self.get_mut(whole).own_whole(place)?;
        *part = operator.on_wholes(*part, by)?;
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

/// Where a quickened instruction goes on.
enum Flow {
    Next,
    Jump(Address),
}

#[inline(always)]
fn jump_if(holds: bool, target: u32) -> Option<Flow> {
    Some(if holds { Flow::Jump(target as Address) } else { Flow::Next })
}

impl Machine<'_> {
    /// Runs from an address as far as it can, and gives the address at which it has stopped. It does not return from
    /// the call at `depth`, and if `HAS_END` it stops at the `end` in that call.
    #[inline(never)]
    pub(super) fn run_quickened<const HAS_END: bool>(
        &mut self,
        address: Address,
        end: Address,
        depth: usize,
        dice: Option<&mut (dyn Dice + '_)>,
    ) -> Address {
        let Self { registers, store, calls, deadline, quickened, .. } = self;
        let Some(window) = registers.first_chunk_mut() else { return address };
        let (mut window, instructions) = (Window(window), &quickened.instructions[..]);
        let mut context = Context { code: quickened, store, calls, deadline: *deadline, depth, dice };
        let mut rest = &instructions[address..];
        while let Some((instruction, after)) = rest.split_first() {
            let address = || instructions.len() - rest.len();
            if HAS_END && address() == end && context.calls.len() == depth {
                break;
            }
            rest = match context.run(instruction, &mut window, address) {
                Some(Flow::Next) => after,
                Some(Flow::Jump(target)) => &instructions[target..],
                None => break,
            };
            context.store.operations += 1;
        }
        instructions.len() - rest.len()
    }
}

/// All that the instructions need but the registers.
struct Context<'m, 'a, 'd> {
    code: &'m QuickenedCode<'a>,
    store: &'m mut Store,
    calls: &'m mut Vec<Address>,
    deadline: u64,
    depth: usize,
    dice: Option<&'m mut (dyn Dice + 'd)>,
}

impl Context<'_, '_, '_> {
    #[inline(always)]
    fn check_deadline(&self) -> Option<()> {
        (self.store.operations <= self.deadline).then_some(())
    }

    #[inline(always)]
    fn run(
        &mut self,
        instruction: &Quickened,
        window: &mut Window,
        address: impl Fn() -> Address,
    ) -> Option<Flow> {
        match *instruction {
            Quickened::Transfer(ref transfer) => window.transfer(transfer),
            Quickened::Add(ref operands) => window.compute(Operator::Add, operands)?,
            Quickened::Subtract(ref operands) => window.compute(Operator::Subtract, operands)?,
            Quickened::Smaller(ref operands) => window.compute(Operator::Smaller, operands)?,
            Quickened::Larger(ref operands) => window.compute(Operator::Larger, operands)?,
            Quickened::Compute(operator, ref operands) => window.compute(operator, operands)?,
            Quickened::Multiply(ref operands) => {
                match Operator::Multiply.on_plain_dice(window.get(operands.left), window.get(operands.right))
                {
                    Some(dice) => *window.get_mut(operands.to) = Value::Dice(dice),
                    None => window.compute(Operator::Multiply, operands)?,
                }
            }
            Quickened::Equal(ref operands) => window.compare(Operator::Equal, operands)?,
            Quickened::Compare(operator, ref operands) => window.compare(operator, operands)?,
            Quickened::JumpIfLess { left, right, target } => {
                return jump_if(window.whole(left)? < window.whole(right)?, target);
            }
            Quickened::JumpIfAtMost { left, right, target } => {
                return jump_if(window.whole(left)? <= window.whole(right)?, target);
            }
            Quickened::JumpIfEqual { when, left, right, target } => {
                return jump_if(
                    Operator::Equal.holds_plainly(window.get(left), window.get(right))? == when,
                    target,
                );
            }
            Quickened::Branch { when, test, target } => {
                let Value::Flag(flag) = *window.get(test) else { return None };
                return jump_if(flag == when, target);
            }
            Quickened::JumpForward { target } => return jump_if(true, target),
            Quickened::JumpBack { target } => return self.check_deadline().and(jump_if(true, target)),
            Quickened::CountDown { count, exit } => match window.get_mut(count) {
                Value::Whole(left @ 1..) => *left -= 1,
                _ => return jump_if(true, exit),
            },
            Quickened::NextNumber { to, next, end, body, exit } => {
                let number = self.check_deadline().and(window.whole(next))?;
                if number >= window.whole(end)? {
                    return jump_if(true, exit);
                }
                window.set_whole(next, number + 1);
                window.set_whole(to, number);
                return jump_if(true, body);
            }
            Quickened::NextItem { to, list, index, body, exit } => {
                let taken = self.check_deadline().and(window.whole(index))?;
                if taken as usize >= window.get(list).as_list()?.len() {
                    return jump_if(true, exit);
                }
                window.set_to(to, |window| window.get(list).as_list()?.get(taken as usize))?;
                window.set_whole(index, taken + 1);
                return jump_if(true, body);
            }
            Quickened::GetKey { to, map, ref key } => {
                window.set_to(to, |window| Some(key.find_in(window.get(map))?.1))?
            }
            Quickened::GetPart { to, whole, key } => {
                window.set_to(to, |window| Some(window.get(whole).part(window.get(key))?.1))?
            }
            Quickened::GetPath { to, place } => window.set_to(to, |window| window.part_at(place))?,
            Quickened::SetPart { from, whole, key } => {
                let ((place, _), part) = (window.get(whole).part(window.get(key))?, window.get(from).clone());
                window.get_mut(whole).set_part_in_place(place, part)?;
            }
            Quickened::AddToKey { sign, by, map, ref key } => {
                let ((place, _), by) = (key.find_in(window.get(map))?, window.whole(by)?);
                window.update(map, place, Operator::Add, by.checked_mul(sign.into())?)?;
            }
            Quickened::UpdatePart { operator, by, whole, key } => {
                let ((place, _), by) = (window.get(whole).part(window.get(key))?, window.whole(by)?);
                window.update(whole, place, operator, by)?;
            }
            Quickened::Length { to, list } => window.set_whole(to, window.get(list).as_list()?.len() as i64),
            Quickened::Push { list, item } => {
                let item = window.get(item).clone();
                window.get_mut(list).push_in_place(item)?;
            }
            Quickened::Builtin { to, call } => {
                let (compute, places) = self.code.computations[call as usize];
                match compute(Arguments { registers: &window.0[..], places }, self.store).ok()? {
                    Value::Whole(whole) => window.set_whole(to, whole),
                    other => *window.get_mut(to) = other,
                }
            }
            Quickened::RollTotal { to, dice, reason } => {
                let (&Value::Dice(plain), Value::Word(_)) = (window.get(dice), window.get(reason)) else {
                    return None;
                };
                window.set_whole(
                    to,
                    plain_total(plain.count.into(), plain.sides.into(), self.dice.as_deref_mut()?),
                );
                self.store.operations += u64::from(plain.count);
            }
            Quickened::RollHits { to, shots, reason } => {
                let Value::Word(_) = window.get(reason) else { return None };
                let hits = plain_rolls::hits(window.get(shots), self.dice.as_deref_mut()?, self.store)?;
                window.set_whole(to, hits);
            }
            Quickened::RollPicked { is_highest, to, kept, dice, reason } => {
                let (&Value::Dice(plain), Value::Word(_)) = (window.get(dice), window.get(reason)) else {
                    return None;
                };
                let kept = usize::try_from(window.whole(kept)?).ok()?;
                plain_rolls::pick(kept, is_highest, plain, self.dice.as_deref_mut()?, window.get_mut(to))?;
                self.store.operations += u64::from(plain.count);
            }
            Quickened::Call { count, first_transfer, start, .. } => {
                self.check_deadline().filter(|()| self.calls.len() + 1 < DEPTH_LIMIT)?;
                for transfer in &self.code.transfers[first_transfer as usize..][..count.into()] {
                    window.transfer(transfer);
                }
                self.calls.push(address());
                return jump_if(true, start);
            }
            Quickened::Return { from } => {
                let &call = self.calls.last().filter(|_| self.calls.len() > self.depth)?;
                let Quickened::Call { to, .. } = self.code.instructions[call] else { return None };
                window.transfer(&Transfer { to, from, is_last_use: true });
                self.calls.pop();
                return Some(Flow::Jump(call + 1));
            }
            Quickened::Other => return None,
        }
        Some(Flow::Next)
    }
}
