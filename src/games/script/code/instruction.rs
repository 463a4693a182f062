//! The machine's instructions, and what each one reads and writes.

use smallvec::{SmallVec, smallvec};

use crate::games::script::builtins::Builtin;
use crate::games::script::runtime::operators::Operator;
use crate::games::script::syntax::Position;
use crate::games::script::syntax::tree::Access;
use crate::input::Error;

pub type Register = u32;

/// The place of an instruction in the code.
pub type Address = usize;

/// A register, or a part of the list or map in it.
#[derive(Clone)]
pub struct Place {
    pub root: Register,
    pub steps: Box<[Step]>,
}

#[derive(Clone, Copy)]
pub struct Step {
    /// It holds the index or the key.
    pub key: Register,
    pub access: Access,
    pub new_key: NewKey,
    pub at: Position,
}

/// Whether an assignment may give a map a key that it does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewKey {
    Refused,
    /// Unless it looks like a misspelling of a key that the map has.
    UnlessNear,
    Allowed,
}

/// A register whose value is handed on. If it is not needed again it is moved, so that a change need not copy it.
#[derive(Clone, Copy)]
pub struct Operand {
    pub register: Register,
    pub is_last_use: bool,
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self { register, is_last_use: false }
    }
}

#[repr(u8)]
pub enum Instruction {
    Copy {
        to: Register,
        from: Operand,
    },
    Binary {
        operator: Operator,
        to: Register,
        left: Register,
        right: Register,
    },
    Get {
        to: Register,
        place: Place,
    },
    Set {
        from: Operand,
        place: Place,
    },
    /// As `+=`.
    Update {
        operator: Operator,
        by: Register,
        place: Place,
    },
    /// Adds to a counter that no rule tells from `most + 1` once it is past `most`, or that none reads at all.
    Count {
        by: Register,
        most: Option<i64>,
        place: Place,
    },
    Builtin {
        to: Register,
        builtin: &'static Builtin,
        arguments: Box<[Register]>,
    },
    /// A builtin that changes a place. The arguments are its others.
    Change {
        to: Register,
        builtin: &'static Builtin,
        place: Place,
        arguments: Box<[Register]>,
    },
    Call {
        to: Register,
        function: usize,
        arguments: Box<[Operand]>,
    },
    Return {
        from: Register,
        is_recursive: bool,
    },
    Jump {
        target: Address,
    },
    Branch {
        when: bool,
        test: Register,
        target: Address,
    },
    /// Jumps if a comparison's result is `when`. A solve has a `Binary` and a `Branch` in its place.
    Compare {
        operator: Operator,
        when: bool,
        left: Register,
        right: Register,
        target: Address,
    },
    /// Leaves a loop if the next number has come to the end, and otherwise takes it. A solve counts down in its place.
    NextNumber {
        to: Register,
        next: Register,
        end: Register,
        exit: Address,
    },
    /// `list.push(item)`, as a line of its own.
    Push {
        list: Register,
        item: Register,
    },
    /// Leaves a loop if the count is 0, and otherwise takes 1 from it.
    CountDown {
        count: Register,
        exit: Address,
    },
    /// Leaves a loop if the index is past the end of the list or range, and otherwise takes that item.
    NextItem {
        to: Register,
        list: Register,
        index: Register,
        exit: Address,
    },
    /// Tells a solve that a loop starts here.
    EnterLoop {
        exit: Address,
    },
    /// Reads a name of the top while the top is still being run. It is an error if it has no value yet.
    Global {
        to: Register,
        from: Register,
        name: Box<str>,
    },
    StartSay,
    Say {
        line: Register,
    },
    Fail {
        error: Box<Error>,
    },
    UnknownCall {
        is_known_name: bool,
        words: Box<[String; 2]>,
        arguments: Box<[Register]>,
    },
}

/// A register, and the steps to a part of it if only that is meant.
pub type Part<'a> = (Register, &'a [Step]);

impl Instruction {
    pub fn is_roll(&self) -> bool {
        matches!(self, Self::Builtin { builtin, .. } if builtin.rolls())
    }

    pub fn is_choice(&self) -> bool {
        matches!(self, Self::Builtin { builtin, .. } if builtin.chooses())
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Get { place, .. }
            | Self::Set { place, .. }
            | Self::Update { place, .. }
            | Self::Count { place, .. }
            | Self::Change { place, .. } => Some(place),
            _ => None,
        }
    }

    /// What it needs the value of. That includes a part that it sets, which must be there.
    pub fn reads(&self) -> SmallVec<[Part<'_>; 4]> {
        let whole: SmallVec<[Register; 4]> = match self {
            Self::Copy { from, .. } | Self::Set { from, .. } => smallvec![from.register],
            Self::Binary { left, right, .. }
            | Self::Compare { left, right, .. }
            | Self::NextNumber { next: left, end: right, .. }
            | Self::Push { list: left, item: right } => smallvec![*left, *right],
            Self::Update { by: read, .. }
            | Self::Count { by: read, .. }
            | Self::Return { from: read, .. }
            | Self::Branch { test: read, .. }
            | Self::CountDown { count: read, .. }
            | Self::Global { from: read, .. }
            | Self::Say { line: read } => smallvec![*read],
            Self::Builtin { arguments, .. }
            | Self::Change { arguments, .. }
            | Self::UnknownCall { arguments, .. } => arguments.iter().copied().collect(),
            Self::Call { arguments, .. } => arguments.iter().map(|argument| argument.register).collect(),
            Self::NextItem { list, index, .. } => smallvec![*list, *index],
            Self::Get { .. }
            | Self::Jump { .. }
            | Self::EnterLoop { .. }
            | Self::StartSay
            | Self::Fail { .. } => smallvec![],
        };
        let keys = self.place().into_iter().flat_map(|place| &place.steps).map(|step| step.key);
        let registers = whole.into_iter().chain(keys).map(|register| (register, &[][..]));
        registers.chain(self.place().map(|place| (place.root, &place.steps[..]))).collect()
    }

    /// The register that it gives a new value, whatever was there.
    pub fn destination(&self) -> Option<Register> {
        match *self {
            Self::Copy { to, .. }
            | Self::Binary { to, .. }
            | Self::Get { to, .. }
            | Self::Builtin { to, .. }
            | Self::Change { to, .. }
            | Self::Call { to, .. }
            | Self::NextItem { to, .. }
            | Self::NextNumber { to, .. }
            | Self::Global { to, .. } => Some(to),
            _ => None,
        }
    }

    /// What it changes of what it reads.
    pub fn changes(&self) -> Option<Part<'_>> {
        match self {
            Self::Get { .. } => None,
            Self::CountDown { count: changed, .. }
            | Self::NextItem { index: changed, .. }
            | Self::NextNumber { next: changed, .. }
            | Self::Push { list: changed, .. } => Some((*changed, &[])),
            _ => self.place().map(|place| (place.root, &place.steps[..])),
        }
    }

    /// Where it may go in place of the next instruction, if it has a choice.
    pub fn branch_target(&self) -> Option<Address> {
        match *self {
            Self::Branch { target, .. }
            | Self::Compare { target, .. }
            | Self::NextNumber { exit: target, .. }
            | Self::CountDown { exit: target, .. }
            | Self::NextItem { exit: target, .. } => Some(target),
            _ => None,
        }
    }

    /// The instructions of its function that may come next, if it is at this address.
    pub fn successors(&self, address: Address) -> impl Iterator<Item = Address> + use<> {
        let next = match self {
            Self::Jump { target } => Some(*target),
            Self::Return { .. } | Self::Fail { .. } | Self::UnknownCall { .. } => None,
            Self::Builtin { builtin, .. } if builtin.name == "throw" => None,
            _ => Some(address + 1),
        };
        next.into_iter().chain(self.branch_target())
    }
}
