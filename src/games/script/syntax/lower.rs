//! Lowers Rhai's expressions, and resolves their names.

use std::sync::LazyLock;

use itertools::Itertools;
use rhai::{ASTFlags, Expr, Stmt};

use super::parse::{Parsed, ParsedFunction, parse};
use super::text::{Position, ScriptText};
use super::tree::{Access, Expression, Function, Kind, Origin, Tree, Variable};
use crate::games::script::builtins::{dice, internal};
use crate::games::script::runtime::{PortableValue, Store};
use crate::input::{Error, Result, Source};
use crate::text::nearest;

/// The most variables in one function.
const VARIABLE_LIMIT: usize = 100;

pub(super) static LIBRARY: LazyLock<Parsed> = LazyLock::new(|| {
    let source = Source::new("library", include_str!("library.rhai"));
    parse(&ScriptText(source.into())).expect("the library is well formed")
});

/// The variables that can be named at some point, the latest last.
pub(super) type Scope = Vec<(String, usize)>;

/// A library function that is being lowered.
#[derive(Clone)]
pub(super) struct LibraryCall<'a> {
    /// The place of its call, which is the place of everything in it.
    pub at: Position,
    /// The function that it was given, and the variables that that can name.
    pub given: Option<(&'a ParsedFunction, Scope)>,
}

pub(super) struct Lowering<'a> {
    pub text: &'a ScriptText,
    pub parsed: &'a Parsed,
    /// The script's named functions, and then those of the library that it turns out to need.
    pub callable: Vec<(&'a ParsedFunction, Option<Position>)>,
    pub globals: Vec<String>,
    pub variables: Vec<Variable>,
    pub scope: Scope,
    pub library_call: Option<LibraryCall<'a>>,
    pub is_top: bool,
}

pub fn lower(parsed: &Parsed, text: &ScriptText) -> Result<Tree> {
    let declared =
        |line: &Stmt| if let Stmt::Var(parts, ..) = line { Some(parts.0.name.to_string()) } else { None };
    let mut lowering = Lowering {
        text,
        parsed,
        callable: parsed.functions.iter().filter(|own| !own.is_closure()).map(|own| (own, None)).collect(),
        globals: parsed.top.iter().filter_map(declared).unique().collect(),
        variables: Vec::new(),
        scope: Vec::new(),
        library_call: None,
        is_top: true,
    };
    let top = lowering.top()?;
    lowering.is_top = false;
    let mut functions = Vec::new();
    while let Some(&(function, called_at)) = lowering.callable.get(functions.len()) {
        lowering.library_call = called_at.map(|at| LibraryCall { at, given: None });
        functions.push(lowering.function(function)?);
    }
    Ok(Tree { top, functions, globals: lowering.globals })
}

impl Lowering<'_> {
    /// After each line, functions see the names that it has declared or changed.
    fn top(&mut self) -> Result<Function> {
        let mut lines = Vec::new();
        for statement in &self.parsed.top {
            let line = self.statement(statement)?;
            let (mut changed, at) = (Vec::new(), line.at);
            line.walk(&mut |part| {
                changed.extend(if let Kind::Let(variable) = part.kind { Some(variable) } else { None });
                changed.extend(part.target().and_then(Expression::root_variable));
                true
            });
            lines.push(line);
            for (name, variable) in self.scope.iter().filter(|(_, variable)| changed.contains(variable)) {
                let global = self.globals.iter().position(|global| global == name).expect("all were listed");
                lines.push(Expression::new(
                    Kind::Publish(global),
                    [Expression::new(Kind::Variable(*variable), [], at)],
                    at,
                ));
            }
        }
        Ok(self.finish("the top", 0, Expression::new(Kind::Block, lines, Position::START)))
    }

    fn function(&mut self, function: &ParsedFunction) -> Result<Function> {
        for name in &function.parameters {
            self.declare(name, Origin::Parameter, function.at)?;
        }
        let body = self.block(&function.body, function.at)?;
        Ok(self.finish(&function.name, function.parameters.len(), body))
    }

    fn finish(&mut self, name: &str, parameters: usize, body: Expression) -> Function {
        self.scope.clear();
        let (variables, is_from_library) = (std::mem::take(&mut self.variables), self.library_call.is_some());
        Function { name: name.to_owned(), parameters, variables, at: body.at, body, is_from_library }
    }

    pub fn place(&self, position: Position) -> Position {
        self.library_call.as_ref().map_or(position, |call| call.at)
    }

    pub fn node(&self, kind: Kind, parts: impl Into<Vec<Expression>>, at: Position) -> Expression {
        Expression::new(kind, parts, self.place(at))
    }

    pub fn refuse<T>(&self, error: Error, at: Position) -> Result<T> {
        Err(self.text.at(error, self.place(at)))
    }

    pub fn fail(&self, error: Error, at: Position) -> Expression {
        self.node(Kind::Fail(Box::new(self.text.at(error, self.place(at)))), [], at)
    }

    pub fn declare(&mut self, name: &str, origin: Origin, at: Position) -> Result<usize> {
        if self.scope.iter().map(|(name, _)| name).filter(|own| *own != name).unique().count()
            >= VARIABLE_LIMIT
        {
            let error =
                Error::new(format!("there are more than the limit of {VARIABLE_LIMIT} variables here"));
            return self.refuse(error.hint("gather some in a map"), at);
        }
        let origin = if self.library_call.is_some() { Origin::Hidden } else { origin };
        let is_shadowing = self.variable(name).is_some();
        self.scope.push((name.to_owned(), self.variables.len()));
        self.variables.push(Variable { name: name.to_owned(), origin, is_shadowing });
        Ok(self.variables.len() - 1)
    }

    /// Keeps a value in a variable that the script cannot name. It gives the line that does so, and the variable.
    pub fn hold(&mut self, value: Expression) -> (Expression, Expression) {
        let (variable, at) = (self.variables.len(), value.at);
        self.variables.push(Variable { name: String::new(), origin: Origin::Hidden, is_shadowing: false });
        (Expression::new(Kind::Let(variable), [value], at), Expression::new(Kind::Variable(variable), [], at))
    }

    pub fn expressions(&mut self, all: &[Expr]) -> Result<Vec<Expression>> {
        all.iter().map(|one| self.expression(one)).collect()
    }

    pub fn expression(&mut self, expr: &Expr) -> Result<Expression> {
        let at = self.place(expr.position());
        let literal = |value| Ok(Expression::literal(value, at));
        let (kind, parts) = match expr {
            Expr::Unit(_) => return literal(PortableValue::Nothing),
            Expr::BoolConstant(flag, _) => return literal(PortableValue::Flag(*flag)),
            Expr::IntegerConstant(whole, _) => return literal(PortableValue::Whole(*whole)),
            Expr::FloatConstant(number, _) if number.is_finite() => {
                return literal(PortableValue::Fraction(number.to_bits()));
            }
            Expr::StringConstant(text, _) => return literal(PortableValue::Text(text.to_string().into())),
            Expr::CharConstant(letter, _) => return literal(PortableValue::Text(letter.to_string().into())),
            Expr::Variable(variable, ..) => return Ok(self.name(&variable.1, at)),
            Expr::Stmt(block) => return self.block(block.statements(), at),
            Expr::FnCall(call, _) => return self.call(call, None, at),
            Expr::Coalesce(options, _) => return self.first_that_is_something(options),
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => {
                let base = self.expression(&chain.lhs)?;
                return self.chain(base, expr);
            }
            Expr::InterpolatedString(pieces, _) => {
                (Kind::Builtin(&internal::TEXT), self.expressions(pieces)?)
            }
            Expr::Array(items, _) => (Kind::Builtin(&internal::LIST), self.expressions(items)?),
            Expr::And(tests, _) => (Kind::And, self.expressions(tests)?),
            Expr::Or(tests, _) => (Kind::Or, self.expressions(tests)?),
            Expr::Map(map, _) => {
                let keys = map.0.iter().map(|(key, _)| (key.name.as_str().into(), PortableValue::Nothing));
                let mut parts = vec![Expression::literal(PortableValue::Map(keys.collect()), at)];
                for (_, value) in &map.0 {
                    parts.push(self.expression(value)?);
                }
                (Kind::Builtin(&internal::MAP), parts)
            }
            Expr::DynamicConstant(..) => {
                let hint = "write it inside map, filter, reduce, sort, some, all or find; or give it a name with `fn`";
                return self
                    .refuse(Error::new("a function without a name cannot be used here").hint(hint), at);
            }
            _ => return self.refuse(Error::new("scripts cannot use this part of Rhai"), at),
        };
        Ok(Expression::new(kind, parts, at))
    }

    pub fn variable(&self, name: &str) -> Option<usize> {
        self.scope.iter().rfind(|(own, _)| own == name).map(|&(_, variable)| variable)
    }

    fn name(&self, name: &str, at: Position) -> Expression {
        let global = self.globals.iter().position(|global| global == name).filter(|_| !self.is_top);
        if let Some(kind) = self.variable(name).map(Kind::Variable).or(global.map(Kind::Global)) {
            return self.node(kind, [], at);
        }
        let error =
            match name.strip_prefix(['d', 'D']).and_then(|sides| sides.parse().ok()).map(dice::plain_die) {
                _ if name == "d66" => Error::new("`d66` could be two dice or one")
                    .hint("write 10 * roll(d6) + roll(d6), or d(66) for a die of 66 sides"),
                Some(Ok(die)) => return Expression::literal(PortableValue::of(&die, &Store::default()), at),
                Some(Err(fault)) => fault.into_error(),
                None => {
                    let known = self.scope.iter().map(|(name, _)| name).chain(&self.globals);
                    unknown_name(name, known.map(String::as_str))
                }
            };
        self.fail(error, at)
    }

    /// Rhai nests `a.b[c].d` to the right. `link` is a dot or a pair of brackets after `base`, with all that follows.
    fn chain(&mut self, base: Expression, link: &Expr) -> Result<Expression> {
        let (Expr::Dot(rest, flags, at) | Expr::Index(rest, flags, at)) = link else { return Ok(base) };
        if flags.contains(ASTFlags::NEGATED) {
            return self
                .refuse(Error::new("scripts have no `?.` or `?[`").hint("test for the case with `if`"), *at);
        }
        let (step, next) = match &rest.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                (&next.lhs, Some(&rest.rhs))
            }
            last => (last, None),
        };
        let at = self.place(step.start_position());
        let stepped = match step {
            Expr::Property(property, _) => {
                let key = Expression::literal(PortableValue::Text(property.2.to_string().into()), at);
                Expression::new(Kind::Part(Access::Dot), [base, key], at)
            }
            Expr::MethodCall(call, _) => self.call(call, Some(base), at)?,
            index => {
                let access = if matches!(index, Expr::IntegerConstant(..0, _)) {
                    Access::FromEnd
                } else {
                    Access::Brackets
                };
                Expression::new(Kind::Part(access), [base, self.expression(index)?], at)
            }
        };
        if let Some(next) = next { self.chain(stepped, next) } else { Ok(stepped) }
    }

    /// `a ?? b`
    fn first_that_is_something(&mut self, options: &[Expr]) -> Result<Expression> {
        let first = self.expression(&options[0])?;
        if options.len() == 1 {
            return Ok(first);
        }
        let at = first.at;
        let (holding, first) = self.hold(first);
        let is_nothing = Expression::new(Kind::Builtin(&internal::IS_NOTHING), [first.clone()], at);
        let choice =
            Expression::new(Kind::If, [is_nothing, self.first_that_is_something(&options[1..])?, first], at);
        Ok(Expression::new(Kind::Block, [holding, choice], at))
    }
}

pub(super) fn unknown_name<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let hint = match nearest(name, known.filter(|other| *other != name)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "make it with `let`, or pass it in as an argument; a word needs \"quotes\"".to_owned(),
    };
    Error::new(format!("nothing here is called `{name}`")).hint(hint)
}
