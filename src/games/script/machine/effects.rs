//! The instructions that reach outside the machine, for dice, the log or declarations, and those that only fail.

use itertools::Itertools;

use super::Machine;
use crate::dice::Dice;
use crate::game::procedure::RandomRoller;
use crate::game::{Level, Line};
use crate::games::script::builtins::declarations::Declared;
use crate::games::script::builtins::request::Request;
use crate::games::script::builtins::{Action, Arguments, Builtin};
use crate::games::script::code::{Instruction, Register};
use crate::games::script::runtime::display::shown;
use crate::games::script::runtime::fault::kind_names;
use crate::games::script::runtime::{Fault, Ran, Value, Word};
use crate::input::Error;

/// What a part of a script may reach.
pub struct Surroundings<'a, 'r> {
    pub roller: Option<&'a mut RandomRoller<'r>>,
    /// What errors call the part, if it may roll no dice.
    pub dice_barred_in: Option<&'static str>,
    pub declared: Option<&'a mut Declared>,
}

impl<'r> Surroundings<'_, 'r> {
    /// A solve rolls the dice itself.
    pub fn of_a_solve() -> Self {
        Self { roller: None, dice_barred_in: None, declared: None }
    }

    /// The inner loop rolls only these.
    #[inline(always)]
    pub(super) fn unlogged_dice(&mut self) -> Option<&mut (dyn Dice + 'r)> {
        let roller =
            self.roller.as_mut().filter(|roller| roller.log.is_none() && self.dice_barred_in.is_none());
        roller.map(|roller| &mut *roller.dice)
    }

    pub fn without_dice(part: &'static str) -> Self {
        Self { roller: None, dice_barred_in: Some(part), declared: None }
    }

    fn log(&mut self) -> Option<&mut dyn FnMut(Line)> {
        Some(&mut **self.roller.as_mut()?.log.as_mut()?)
    }
}

impl Machine<'_> {
    /// What a builtin that rolls is asked for, and the reason if there is one.
    pub fn request(&mut self, builtin: &Builtin, arguments: &[Register]) -> Ran<(Request, Option<Word>)> {
        let Action::Roll(request) = builtin.action else { unreachable!("it rolls") };
        let (places, reason) = match arguments.split_last() {
            Some((&last, others)) if others.len() >= *builtin.arguments.start() => match *self.value(last) {
                Value::Word(reason) => (others, Some(reason)),
                _ if arguments.len() > *builtin.arguments.end() => return Err(Fault::Misuse),
                _ => (arguments, None),
            },
            _ => (arguments, None),
        };
        Ok((request(Arguments { registers: &self.registers, places }, &mut self.store)?, reason))
    }

    /// Runs a builtin that rolls or declares.
    #[inline(never)]
    pub(super) fn affect(
        &mut self,
        builtin: &Builtin,
        arguments: &[Register],
        surroundings: &mut Surroundings,
    ) -> Ran<Value> {
        if let Action::Declare(declare) = builtin.action {
            let declared = surroundings.declared.as_mut().ok_or_else(|| {
                Error::new("this cannot be declared during a fight")
                    .hint("move it to the top of the script, outside any function")
            })?;
            return declare(
                Arguments { registers: &self.registers, places: arguments },
                &mut self.store,
                declared,
            );
        }
        let (request, reason) = self.request(builtin, arguments)?;
        let barred_in = if self.saying > 0 { Some("`say`") } else { surroundings.dice_barred_in };
        let (Some(RandomRoller { dice, log }), None) = (&mut surroundings.roller, barred_in) else {
            let error = Error::new(format!("dice cannot be rolled in {}", barred_in.unwrap_or("this")));
            return Err(error
                .hint("roll in `start` or `one_round`, and keep the result in a variable or in the fight")
                .into());
        };
        let Some(log) = log else { return request.carry_out(*dice, "", None, &mut self.store) };
        let reason = reason.map(|reason| self.store.text(reason).to_owned()).unwrap_or_default();
        request.carry_out(*dice, &reason, Some(&mut |text| log(Level::Action.line(text))), &mut self.store)
    }

    #[inline(never)]
    pub(super) fn execute_rare(
        &mut self,
        instruction: &Instruction,
        surroundings: &mut Surroundings,
    ) -> Ran<()> {
        /// The log is kept, so a line counts as this much work, and its length too.
        const LINE_OPERATIONS: u64 = 20;
        match instruction {
            Instruction::StartSay => self.saying += 1,
            &Instruction::Say { line } => {
                self.saying -= 1;
                let text = shown(self.value(line), &self.store);
                self.store.operations += LINE_OPERATIONS + text.len() as u64;
                if let Some(log) = surroundings.log() {
                    log(Level::Event.line(text));
                }
            }
            Instruction::Global { to, from, name } => match self.value(*from) {
                Value::Unread => {
                    let error = Error::new(format!("`{name}` is used before it has a value"));
                    return Err(error.hint("move the line that makes it further up").into());
                }
                value => self.set(*to, value.clone()),
            },
            Instruction::Fail { error } => return Err(Fault::Error(error.clone())),
            Instruction::UnknownCall { is_known_name, words, arguments } => {
                let ([name, hint], given) =
                    (&**words, arguments.iter().map(|&one| self.value(one)).collect_vec());
                let given = kind_names(&given, &self.store);
                let cause = match is_known_name {
                    true => format!("`{name}` cannot be used with: {given}"),
                    false => format!("there is no function `{name}` for: {given}"),
                };
                return Err(Error::new(cause).hint(hint).into());
            }
            _ => unreachable!("it is a common instruction"),
        }
        Ok(())
    }
}
