//! Lowers calls: of signs, of the script's own functions, which win over ours, and of ours.

use itertools::Itertools;
use rhai::{Expr, FnCallExpr, FnPtr};

use super::lower::{LIBRARY, LibraryCall, Lowering};
use super::parse::ParsedFunction;
use super::text::Position;
use super::tree::{Expression, Kind, Origin};
use crate::games::script::builtins::{Action, Builtin, internal};
use crate::games::script::runtime::PortableValue;
use crate::games::script::runtime::fault::ROUND_HINT;
use crate::games::script::runtime::operators::Operator;
use crate::input::{Error, Result};
use crate::text::nearest;

/// What the library calls the function that it is given.
const GIVEN_FUNCTION: &str = "f";

/// Functions that change a list, each with the one that gives the changed list.
const IN_PLACE: [(&str, &str); 3] = [("sort", "order"), ("sort_by", "order"), ("retain", "filter")];

/// The library's functions that take a function.
fn higher_order() -> impl Iterator<Item = &'static ParsedFunction> + Clone {
    LIBRARY.functions.iter().filter(|function| function.parameters.iter().any(|name| name == GIVEN_FUNCTION))
}

impl<'a> Lowering<'a> {
    /// `receiver` is what stands before the dot, if it is called as a method.
    pub fn call(
        &mut self,
        call: &FnCallExpr,
        receiver: Option<Expression>,
        at: Position,
    ) -> Result<Expression> {
        if call.capture_parent_scope {
            let error = Error::new("scripts have no `!` after a function's name");
            return self.refuse(error.hint("leave it out, and pass the function what it needs"), at);
        }
        let (name, is_method) = (call.name.as_str(), receiver.is_some());
        let count = call.args.len() + usize::from(is_method);
        let own = self
            .own_function(name, count)
            .filter(|_| !is_method || Builtin::find(name, count).is_none_or(|ours| ours.yields));

        let mut arguments = Vec::from_iter(receiver);
        let mut given = None;
        for argument in &call.args {
            match self.function_named_by(argument) {
                Some(function) if arguments.len() == 1 && given.is_none() && (own.is_none() || is_method) => {
                    given = Some(function)
                }
                _ => arguments.push(self.expression(argument)?),
            }
        }
        match (given, own) {
            (Some(function), _) => self.call_with_function(name, arguments, function, at),
            (None, Some(function)) => Ok(Expression::new(Kind::Call(function), arguments, at)),
            (None, None) => self.call_ours(name, arguments, at),
        }
    }

    fn own_function(&self, name: &str, parameters: usize) -> Option<usize> {
        let is_it = |(own, called_at): &(&ParsedFunction, Option<Position>)| {
            called_at.is_none() && own.name == name && own.parameters.len() == parameters
        };
        self.callable.iter().position(is_it).filter(|_| self.library_call.is_none())
    }

    fn function_named_by(&self, argument: &Expr) -> Option<&'a ParsedFunction> {
        let name = match argument {
            Expr::DynamicConstant(value, _) => value.read_lock::<FnPtr>()?.fn_name().to_owned(),
            Expr::Variable(variable, ..) => variable.1.to_string(),
            _ => return None,
        };
        let is_value =
            self.library_call.is_some() || self.variable(&name).is_some() || self.globals.contains(&name);
        self.parsed.functions.iter().find(|function| function.name == name && !is_value)
    }

    fn call_ours(&mut self, name: &str, mut arguments: Vec<Expression>, at: Position) -> Result<Expression> {
        if let Some(call) = self.library_call.clone() {
            if let (GIVEN_FUNCTION, Some((function, scope))) = (name, call.given) {
                let library_scope = std::mem::replace(&mut self.scope, scope);
                let library_call = self.library_call.take();
                let inlined = self.call_given(function, arguments, at);
                (self.scope, self.library_call) = (library_scope, library_call);
                return inlined;
            }
            if let Some(builtin) = internal::FOR_THE_LIBRARY.iter().find(|builtin| builtin.name == name) {
                return Ok(Expression::new(Kind::Builtin(builtin), arguments, at));
            }
        }
        if let (Some(operator), 2) = (Operator::with_sign(name), arguments.len()) {
            return Ok(binary(operator, arguments, at));
        }
        if let ("say", 1) = (name, arguments.len()) {
            return Ok(Expression::new(Kind::Say, arguments, at));
        }
        let Some(builtin) = Builtin::find(name, arguments.len()) else {
            return Ok(self.unknown_call(name, arguments, at));
        };
        if !matches!(builtin.action, Action::Change(_)) {
            return Ok(self.item_by_item_in_a_solve(Expression::new(Kind::Builtin(builtin), arguments, at)));
        }
        let mut lines = self.make_changeable(&mut arguments[0]);
        let change = match self.unless_changeable(&arguments[0]) {
            Some(failure) => failure,
            None => self.item_by_item_in_a_solve(Expression::new(Kind::Builtin(builtin), arguments, at)),
        };
        if lines.is_empty() {
            return Ok(change);
        }
        lines.push(change);
        Ok(Expression::new(Kind::Block, lines, at))
    }

    /// Puts the result of a call in a variable, so that it can be changed, as in `highest(2, dice).pop()`.
    fn make_changeable(&mut self, target: &mut Expression) -> Vec<Expression> {
        if matches!(target.root().kind, Kind::Variable(_) | Kind::Global(_) | Kind::Fail(_)) {
            return Vec::new();
        }
        let holding;
        (holding, *target) = self.hold(target.clone());
        vec![holding]
    }

    /// Lets a solve take the `total` or the order of a variable an item at a time.
    fn item_by_item_in_a_solve(&mut self, call: Expression) -> Expression {
        let by_item = match &call.parts[..] {
            [Expression { kind: Kind::Variable(_), .. }] if self.library_call.is_some() => return call,
            [Expression { kind: Kind::Variable(_), .. }] if call.is_builtin("total") => "total_by_item",
            [Expression { kind: Kind::Variable(_), .. }]
                if call.is_builtin("order") || call.is_builtin("sort") =>
            {
                "order_by_item"
            }
            _ => return call,
        };
        let (list, at) = (call.parts[0].clone(), call.at);
        let function =
            self.callable.iter().position(|(own, called_at)| called_at.is_some() && own.name == by_item);
        let function = function.unwrap_or_else(|| {
            let definition = LIBRARY.functions.iter().find(|function| function.name == by_item);
            self.callable.push((definition.expect("the library has it"), Some(at)));
            self.callable.len() - 1
        });
        let mut slow = Expression::new(Kind::Call(function), [list.clone()], at);
        if call.is_builtin("sort") {
            slow = Expression::new(Kind::Assign(None), [list.clone(), slow], at);
        }
        let test = Expression::new(Kind::Builtin(&internal::HOLDS_RANDOM), [list], at);
        Expression::new(Kind::InSolve, [Expression::new(Kind::If, [test, slow, call.clone()], at), call], at)
    }

    /// A function of lists, such as `map`, that is given a `function` after the first of its `arguments`.
    fn call_with_function(
        &mut self,
        name: &str,
        mut arguments: Vec<Expression>,
        function: &'a ParsedFunction,
        at: Position,
    ) -> Result<Expression> {
        if let Some((_, changed)) = IN_PLACE.iter().find(|(changing, _)| *changing == name) {
            let mut lines = self.make_changeable(&mut arguments[0]);
            let target = arguments[0].clone();
            let changed = self.call_with_function(changed, arguments, function, at)?;
            lines.push(self.unless_changeable(&target).unwrap_or(Expression::new(
                Kind::Assign(None),
                [target, changed],
                at,
            )));
            return Ok(Expression::new(Kind::Block, lines, at));
        }
        let name = if name == "order_by" { "order" } else { name };
        let is_it = |own: &&ParsedFunction| own.name == name && own.parameters.len() == arguments.len() + 1;
        let Some(definition) = higher_order().find(is_it) else {
            let error = Error::new(format!("`{name}` takes no function here"));
            return self.refuse(error.hint("go through the list with `for`"), at);
        };
        let scope = std::mem::take(&mut self.scope);
        self.library_call = Some(LibraryCall { at, given: Some((function, scope.clone())) });
        let parameters = definition.parameters.iter().filter(|name| *name != GIVEN_FUNCTION);
        let inlined = self.inline(definition, parameters.zip(arguments).collect(), &definition.name, at);
        (self.scope, self.library_call) = (scope, None);
        inlined
    }

    /// The script's function, where the library calls it.
    fn call_given(
        &mut self,
        function: &'a ParsedFunction,
        mut arguments: Vec<Expression>,
        at: Position,
    ) -> Result<Expression> {
        let count = function.parameters.len();
        if !(1..=arguments.len()).contains(&count) {
            let error = Error::new(format!("this function cannot take {count} values here"));
            return self.refuse(
                error.hint("write one such as |unit| unit.steps, or |a, b| a.speed - b.speed to sort"),
                at,
            );
        }
        arguments.truncate(count);
        match self.own_function(&function.name, count) {
            Some(named) => Ok(Expression::new(Kind::Call(named), arguments, at)),
            None => self.inline(function, function.parameters.iter().zip(arguments).collect(), "", at),
        }
    }

    fn inline(
        &mut self,
        function: &ParsedFunction,
        arguments: Vec<(&String, Expression)>,
        name: &'static str,
        at: Position,
    ) -> Result<Expression> {
        let mut lines = Vec::new();
        for (parameter, argument) in arguments {
            lines.push(Expression::new(
                Kind::Let(self.declare(parameter, Origin::Item, at)?),
                [argument],
                at,
            ));
        }
        lines.push(self.block(&function.body, at)?);
        Ok(Expression::new(Kind::Inlined(name), [Expression::new(Kind::Block, lines, at)], at))
    }

    fn unknown_call(&self, name: &str, arguments: Vec<Expression>, at: Position) -> Expression {
        let own = || self.callable.iter().filter(|(_, called_at)| called_at.is_none()).map(|(own, _)| *own);
        let usage = Builtin::all().find(|builtin| builtin.name == name).map(|builtin| builtin.usage);
        let known_hint = match (own().find(|own| own.name == name), usage) {
            (Some(own), _) => Some(format!("it takes {}, in brackets after its name", own.parameters.len())),
            (_, Some(usage)) => Some(format!("write {usage}")),
            _ if name == "^" => Some("for a power, write 2 ** 3".to_owned()),
            _ if name == "say" => Some(r#"write say("a line for the log")"#.to_owned()),
            _ if ["floor", "ceil", "ceiling", "round"].contains(&name) => Some(ROUND_HINT.to_owned()),
            _ if higher_order().any(|function| function.name == name) => {
                Some(format!("write list.{name}(|item| …)"))
            }
            _ => None,
        };
        let is_known_name = known_hint.is_some();
        let hint = known_hint.unwrap_or_else(|| {
            let functions = own().chain(higher_order().map(|function| function as &ParsedFunction));
            let mut names = functions.map(|function| function.name.as_str()).collect_vec();
            names.extend(Builtin::all().map(|builtin| builtin.name).chain(["say"]));
            nearest(name, names).map_or("check its spelling and its arguments".to_owned(), |near| {
                format!("did you mean `{near}`?")
            })
        });
        Expression::new(Kind::UnknownCall { name: name.to_owned(), is_known_name, hint }, arguments, at)
    }
}

/// Anything may be compared with a `()` that is written out.
fn binary(operator: Operator, mut operands: Vec<Expression>, at: Position) -> Expression {
    let nothing =
        operands.iter().position(|operand| matches!(operand.kind, Kind::Literal(PortableValue::Nothing)));
    let (Some(nothing), Operator::Equal | Operator::NotEqual) = (nothing, operator) else {
        return Expression::new(Kind::Binary(operator), operands, at);
    };
    operands.remove(nothing);
    let is_nothing = Expression::new(Kind::Builtin(&internal::IS_NOTHING), operands, at);
    let expected = Expression::literal(PortableValue::Flag(true), at);
    Expression::new(Kind::Binary(operator), [is_nothing, expected], at)
}
