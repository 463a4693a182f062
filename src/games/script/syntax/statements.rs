//! Lowers Rhai's statements. `while`, `do` and `switch` become loops and choices.

use itertools::Itertools;
use rhai::{ASTFlags, Dynamic, Expr, FlowControl, RangeCase, Stmt, StmtBlock, SwitchCasesCollection};

use super::lower::Lowering;
use super::text::Position;
use super::tree::{Expression, Kind, Origin};
use crate::games::script::builtins::{Builtin, internal};
use crate::games::script::runtime::PortableValue;
use crate::games::script::runtime::operators::Operator;
use crate::input::{Error, Result};
use crate::sorting::SharedSorted;

impl Lowering<'_> {
    pub fn block(&mut self, statements: &[Stmt], at: Position) -> Result<Expression> {
        let outer_variables = self.scope.len();
        let lines: Vec<_> = statements.iter().map(|statement| self.statement(statement)).try_collect()?;
        self.scope.truncate(outer_variables);
        Ok(self.node(Kind::Block, lines, at))
    }

    fn body(&mut self, block: &StmtBlock) -> Result<Expression> {
        self.block(block.statements(), block.position())
    }

    fn value_or_nothing(&mut self, value: Option<&Expr>, at: Position) -> Result<Expression> {
        value.map_or(Ok(Expression::nothing(at)), |value| self.expression(value))
    }

    pub fn statement(&mut self, statement: &Stmt) -> Result<Expression> {
        let at = self.place(statement.position());
        let (kind, parts) = match statement {
            Stmt::Noop(_) => return Ok(Expression::nothing(at)),
            Stmt::Expr(expr) => return self.expression(expr),
            Stmt::FnCall(call, _) => return self.call(call, None, at),
            Stmt::Block(block) => return self.body(block),
            Stmt::Switch(switch, _) => return self.switch(&switch.0, &switch.1, at),
            Stmt::While(flow, _) => return self.repeat(flow, true, true),
            Stmt::Do(flow, flags, _) => return self.repeat(flow, false, !flags.contains(ASTFlags::NEGATED)),
            Stmt::Assignment(parts) => {
                let sign = parts.0.get_op_assignment_info().map(|(.., sign)| sign);
                return self.assignment(&parts.1.lhs, sign, &parts.1.rhs, at);
            }
            Stmt::If(flow, _) => (
                Kind::If,
                vec![self.expression(&flow.expr)?, self.body(&flow.body)?, self.body(&flow.branch)?],
            ),
            Stmt::Var(parts, ..) => {
                let value = self.expression(&parts.1)?;
                (Kind::Let(self.declare(&parts.0.name, origin(&value), at)?), vec![value])
            }
            Stmt::For(parts, _) => {
                let (list, outer_variables) = (self.expression(&parts.2.expr)?, self.scope.len());
                let index = parts
                    .1
                    .as_ref()
                    .map(|index| self.declare(&index.name, Origin::Computed, at))
                    .transpose()?;
                let item = self.declare(&parts.0.name, Origin::Item, at)?;
                let body = self.body(&parts.2.body)?;
                self.scope.truncate(outer_variables);
                (Kind::For { item, index }, vec![list, body])
            }
            Stmt::BreakLoop(_, flags, _) if !flags.contains(ASTFlags::BREAK) => (Kind::Continue, Vec::new()),
            Stmt::BreakLoop(value, ..) => (Kind::Break, vec![self.value_or_nothing(value.as_deref(), at)?]),
            Stmt::Return(value, flags, _) => {
                let kind = if flags.contains(ASTFlags::BREAK) {
                    Kind::Builtin(&internal::THROW)
                } else {
                    Kind::Return
                };
                (kind, vec![self.value_or_nothing(value.as_deref(), at)?])
            }
            _ => return self.refuse(Error::new("scripts cannot use this part of Rhai"), at),
        };
        Ok(Expression::new(kind, parts, at))
    }

    /// A `loop`, a `while` or a `do`, which goes on while its test gives `goes_on_if`.
    fn repeat(&mut self, flow: &FlowControl, tests_first: bool, goes_on_if: bool) -> Result<Expression> {
        let mut lines = vec![self.body(&flow.body)?];
        let at = lines[0].at;
        if !matches!(flow.expr, Expr::Unit(_)) {
            let stop = Expression::new(Kind::Break, [Expression::nothing(at)], at);
            let mut choice = [self.expression(&flow.expr)?, stop, Expression::nothing(at)];
            if goes_on_if {
                choice.swap(1, 2);
            }
            lines.insert(usize::from(!tests_first), Expression::new(Kind::If, choice, at));
        }
        Ok(Expression::new(Kind::Loop, [Expression::new(Kind::Block, lines, at)], at))
    }

    fn assignment(
        &mut self,
        target: &Expr,
        sign: Option<&str>,
        value: &Expr,
        at: Position,
    ) -> Result<Expression> {
        let (mut value, target) = (self.expression(value)?, self.expression(target)?);
        if let Some(failure) = self.unless_changeable(&target) {
            return Ok(failure);
        }
        let mut operator = sign.and_then(Operator::with_sign);
        if let (Some(sign), None) = (sign, operator) {
            let error =
                Error::new(format!("scripts have no `{sign}=`")).hint(format!("write x = x {sign} y"));
            return self.refuse(error, at);
        }
        // `x = x + 1` is `x += 1`, so that a solve knows a counter however it is written.
        if let (None, Kind::Binary(Operator::Add), [first, step]) = (operator, &value.kind, &value.parts[..])
            && first.is_same_place(&target)
            && matches!(step.kind, Kind::Literal(PortableValue::Whole(_)))
        {
            (operator, value) = (Some(Operator::Add), step.clone());
        }
        Ok(Expression::new(Kind::Assign(operator), [target, value], at))
    }

    /// The failure to put in the place of a change, if this is not a variable or a part of one.
    pub fn unless_changeable(&self, target: &Expression) -> Option<Expression> {
        let root = target.root();
        match root.kind {
            Kind::Variable(_) => None,
            Kind::Fail(_) => Some(root.clone()),
            _ => {
                let error = Error::new("what is named at the top of a script cannot be changed");
                Some(self.fail(error.hint("copy it with `let`, or keep it in the fight"), root.at))
            }
        }
    }

    /// A choice for each case in turn, of which the first that fits gives the switch's value.
    fn switch(&mut self, value: &Expr, cases: &SwitchCasesCollection, at: Position) -> Result<Expression> {
        let mut patterns = vec![Vec::new(); cases.expressions.len()];
        // Rhai keeps the cases by their hashes.
        for case in cases.cases.values().shared_sorted_by_key(|case| (case.blocks[0], case.value.to_string()))
        {
            // Ranges are listed apart too.
            if let Some(pattern) = pattern(&case.value) {
                case.blocks.iter().for_each(|&arm| patterns[arm].push(pattern.clone()));
            }
        }
        for range in &cases.ranges {
            let (start, end, is_inclusive, arm) = match range {
                RangeCase::ExclusiveInt(range, arm) => (range.start, range.end, false, arm),
                RangeCase::InclusiveInt(range, arm) => (*range.start(), *range.end(), true, arm),
            };
            let numbers = [start, end, 1].map(PortableValue::Whole).into();
            patterns[*arm].push(PortableValue::Range { is_inclusive, numbers });
        }

        let value = self.expression(value)?;
        let value_at = value.at;
        let (holding, value) = self.hold(value);
        let (mut choices, mut all_patterns) = (Vec::new(), Vec::new());
        let mut otherwise = Expression::nothing(at);
        for (arm, (case, patterns)) in cases.expressions.iter().zip(patterns).enumerate() {
            let (guard, result) = (self.expression(&case.lhs)?, self.expression(&case.rhs)?);
            if cases.def_case == Some(arm) {
                otherwise = result;
                continue;
            }
            let patterns =
                patterns.into_iter().map(|pattern| Expression::literal(pattern, result.at)).collect_vec();
            let mut test = with_patterns(&internal::FITS_CASE, &value, &patterns, value_at);
            if !matches!(guard.kind, Kind::Literal(PortableValue::Flag(true))) {
                test = Expression::new(Kind::And, [test, guard], value_at);
            }
            choices.extend([test, result]);
            all_patterns.extend(patterns);
        }
        let check = with_patterns(&internal::CHECK_CASES, &value, &all_patterns, value_at);
        choices.push(Expression::new(Kind::Block, [check, otherwise], at));
        Ok(Expression::new(Kind::Block, [holding, Expression::new(Kind::If, choices, at)], at))
    }
}

fn with_patterns(
    test: &'static Builtin,
    value: &Expression,
    patterns: &[Expression],
    at: Position,
) -> Expression {
    Expression::new(Kind::Builtin(test), [std::slice::from_ref(value), patterns].concat(), at)
}

fn pattern(case: &Dynamic) -> Option<PortableValue> {
    if let Ok(items) = case.as_array_ref() {
        return items.iter().map(pattern).collect::<Option<_>>().map(PortableValue::List);
    }
    if let Ok(map) = case.as_map_ref() {
        let entries = map.iter().map(|(key, item)| Some((key.as_str().into(), pattern(item)?)));
        return entries.collect::<Option<_>>().map(PortableValue::Map);
    }
    let text = (case.is_string() || case.is_char()).then(|| PortableValue::Text(case.to_string().into()));
    text.or(case.as_int().ok().map(PortableValue::Whole))
        .or(case.as_bool().ok().map(PortableValue::Flag))
        .or(case.as_float().ok().map(|number| PortableValue::Fraction(number.to_bits())))
        .or(case.is_unit().then_some(PortableValue::Nothing))
}

fn origin(first_value: &Expression) -> Origin {
    match (&first_value.kind, &first_value.root().kind) {
        (_, Kind::Variable(_)) => Origin::Copy,
        (_, Kind::Global(_)) => Origin::CopyOfGlobal,
        (Kind::Builtin(builtin), _) if builtin.is(&internal::MAP) => Origin::NewMap,
        // As in `let side = if red { fight.red } else { fight.blue }`.
        (Kind::Block | Kind::If, _) if first_value.results().any(|way| origin(way) == Origin::Copy) => {
            Origin::Copy
        }
        (Kind::Inlined("find" | "filter" | "order"), _) => Origin::Copy,
        (Kind::Call(_), _) if first_value.parts.iter().any(|argument| argument.root_variable().is_some()) => {
            Origin::Copy
        }
        _ if first_value.is_builtin("get") => Origin::Copy,
        _ => Origin::Computed,
    }
}
