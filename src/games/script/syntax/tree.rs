//! A script's tree, with its names resolved. Everything in it is an expression.

use super::text::Position;
use crate::games::script::builtins::Builtin;
use crate::games::script::runtime::PortableValue;
use crate::games::script::runtime::operators::Operator;
use crate::input::Error;

pub struct Tree {
    /// The lines outside any function.
    pub top: Function,
    pub functions: Vec<Function>,
    /// The names that the top declares.
    pub globals: Vec<String>,
}

pub struct Function {
    pub name: String,
    /// They are its first variables.
    pub parameters: usize,
    pub variables: Vec<Variable>,
    pub body: Expression,
    pub at: Position,
    /// Whether it is Sandtable's own, from `library.rhai`.
    pub is_from_library: bool,
}

pub struct Variable {
    pub name: String,
    pub origin: Origin,
    /// Whether it has the name of another that could be named where it is made.
    pub is_shadowing: bool,
}

/// Where a variable's first value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Parameter,
    /// An item of the list that a `for` goes through.
    Item,
    /// Another variable or a part of one, or what a function makes of those.
    Copy,
    /// Something that is named at the top, or a part of it.
    CopyOfGlobal,
    /// `#{ … }`.
    NewMap,
    Computed,
    /// The compiler made it.
    Hidden,
}

#[derive(Clone)]
pub struct Expression {
    pub kind: Kind,
    /// What it is made of, in the order that its kind gives.
    pub parts: Vec<Expression>,
    pub at: Position,
}

#[derive(Clone)]
pub enum Kind {
    Literal(PortableValue),
    Variable(usize),
    Global(usize),
    /// A list or a map, and an index or a key.
    Part(Access),
    /// Two operands.
    Binary(Operator),
    /// Tests, of which later ones are run only while all are true, or while none is.
    And,
    Or,
    /// Its arguments. One that changes its first argument has a variable, or a part of one, there.
    Builtin(&'static Builtin),
    /// Its arguments.
    Call(usize),
    /// An error that comes only if this is reached.
    Fail(Box<Error>),
    /// A call of a function that there is none of, with the error's hint. The error names its arguments' kinds.
    UnknownCall {
        name: String,
        is_known_name: bool,
        hint: String,
    },
    /// The first value.
    Let(usize),
    /// A variable or a part of one, and the value. With an operator, it is as `+=`.
    Assign(Option<Operator>),
    /// The variable of the top that functions know by this global.
    Publish(usize),
    /// Its value is its last part's.
    Block,
    /// Pairs of a test and its way, of which the first whose test holds is taken, and last the way if none does.
    If,
    /// The body, which is repeated until a `Break`.
    Loop,
    /// What it goes through, and the body.
    For {
        item: usize,
        index: Option<usize>,
    },
    /// The loop's value.
    Break,
    Continue,
    /// The value of the function, or of the nearest `Inlined`.
    Return,
    /// The body of a function that is written out in the place of its call. One from the library has its name.
    Inlined(&'static str),
    /// What is written in the log.
    Say,
    /// What a solve runs, and what a fight runs. Both give the same.
    InSolve,
}

/// How a part of a list or a map is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// `map.key`
    Dot,
    /// `list[index]` or `map[word]`
    Brackets,
    /// `list[-1]`, with the number written out.
    FromEnd,
}

impl Expression {
    pub fn new(kind: Kind, parts: impl Into<Vec<Self>>, at: Position) -> Self {
        Self { kind, parts: parts.into(), at }
    }

    pub fn literal(value: PortableValue, at: Position) -> Self {
        Self::new(Kind::Literal(value), [], at)
    }

    pub fn nothing(at: Position) -> Self {
        Self::literal(PortableValue::Nothing, at)
    }

    /// Visits it and all that it is made of, but for the parts of one for which `visit` gives false.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self) -> bool) {
        if visit(self) {
            self.parts.iter().for_each(|part| part.walk(visit));
        }
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.any(test))
    }

    /// The parts of a block or a choice that may give its value.
    pub fn results(&self) -> impl Iterator<Item = &Self> {
        let ways = self.parts.chunks(2).filter(|_| matches!(self.kind, Kind::If)).flat_map(<[_]>::last);
        ways.chain(self.parts.last().filter(|_| matches!(self.kind, Kind::Block)))
    }

    /// What it is a part of in the end: `unit` for `unit.hits[0]`.
    pub fn root(&self) -> &Self {
        if let Kind::Part(_) = self.kind { self.parts[0].root() } else { self }
    }

    /// The variable that it is, or is a part of.
    pub fn root_variable(&self) -> Option<usize> {
        if let Kind::Variable(variable) = self.root().kind { Some(variable) } else { None }
    }

    /// The variable, or the part of one, that it changes.
    pub fn target(&self) -> Option<&Self> {
        use crate::games::script::builtins::Action;
        match self.kind {
            Kind::Assign(_) | Kind::Builtin(Builtin { action: Action::Change(_), .. }) => {
                Some(&self.parts[0])
            }
            _ => None,
        }
    }

    /// Whether it is a `say`, or a choice among those that does nothing else.
    pub fn is_only_for_the_log(&self) -> bool {
        let has_an_effect = |part: &Self| {
            part.target().is_some()
                || matches!(part.kind, Kind::Call(_) | Kind::Return | Kind::Break | Kind::Continue)
                || part.rolls()
                || part.chooses()
        };
        match self.kind {
            Kind::Say => true,
            Kind::Block => self.parts.iter().all(Self::is_only_for_the_log),
            Kind::If => {
                let mut tests = self.parts.chunks_exact(2).map(|pair| &pair[0]);
                self.results().all(Self::is_only_for_the_log) && !tests.any(|test| test.any(&has_an_effect))
            }
            _ => false,
        }
    }

    fn rolls(&self) -> bool {
        matches!(self.kind, Kind::Builtin(builtin) if builtin.rolls())
    }

    pub fn chooses(&self) -> bool {
        matches!(self.kind, Kind::Builtin(builtin) if builtin.chooses())
    }

    pub fn text(&self) -> Option<&str> {
        if let Kind::Literal(PortableValue::Text(text)) = &self.kind { Some(text) } else { None }
    }

    /// Its key, if it is a part of a map whose key is written out.
    pub fn key(&self) -> Option<&str> {
        if let Kind::Part(_) = self.kind { self.parts[1].text() } else { None }
    }

    pub fn is_builtin(&self, name: &str) -> bool {
        matches!(self.kind, Kind::Builtin(builtin) if builtin.name == name)
    }

    /// Whether both are written alike, and name the same variable or part.
    pub fn is_same_place(&self, other: &Self) -> bool {
        let is_same_kind = match (&self.kind, &other.kind) {
            (Kind::Variable(one), Kind::Variable(other)) | (Kind::Global(one), Kind::Global(other)) => {
                one == other
            }
            (Kind::Literal(one), Kind::Literal(other)) => one == other,
            (Kind::Part(_), Kind::Part(_)) => true,
            _ => false,
        };
        is_same_kind && self.parts.iter().zip(&other.parts).all(|(one, other)| one.is_same_place(other))
    }
}

impl Tree {
    pub fn function(&self, name: &str, parameters: usize) -> Option<usize> {
        let is_it = |own: &Function| own.name == name && own.parameters == parameters && !own.is_from_library;
        self.functions.iter().position(is_it)
    }

    /// The top, and the functions that the script's author wrote.
    pub fn own_functions(&self) -> impl Iterator<Item = &Function> {
        std::iter::once(&self.top).chain(self.functions.iter().filter(|function| !function.is_from_library))
    }
}
