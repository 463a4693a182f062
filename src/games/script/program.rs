//! A script's four functions, run a line at a time so that the plain lines can go round Rhai.

use std::cell::RefCell;

use itertools::Itertools;
use rhai::{
    AST, ASTFlags, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, GlobalRuntimeState,
    ImmutableString, Position, Scope, Stmt, StmtBlock,
};
use thread_local::ThreadLocal;

use super::guard::{Ran, VARIABLE_LIMIT, spend};
use super::plain::{self, Place, Rule, Sum, Test};
use super::{lint, recall};

/// The functions that every script has, each with its argument as it is usually written.
pub const PARTS: [(&str, &str); 4] =
    [("start", ""), ("one_round", "fight"), ("is_over", "fight"), ("outcome", "fight")];

/// What a plain line counts as, in Rhai's operations.
const OPERATIONS: u64 = 4;

enum Plain {
    Let(ImmutableString, Sum),
    /// `let` the result of one of the author's functions.
    Call {
        variable: ImmutableString,
        function: String,
        arguments: Vec<Sum>,
        position: Position,
    },
    Change(Place, Rule, Sum),
    Test(Test),
    /// A variable as the last line.
    Give(ImmutableString),
}

impl Plain {
    fn of(statement: &Stmt, is_last: bool, ast: &AST) -> Option<Self> {
        match statement {
            Stmt::Var(parts, ASTFlags::NONE, _) if parts.2.is_none() => match &parts.1 {
                Expr::FnCall(call, position) if plain::is_the_authors(call, ast) => Some(Self::Call {
                    variable: parts.0.name.clone(),
                    function: recall::behind(&call.name, ast).unwrap_or_else(|| call.name.to_string()),
                    arguments: call
                        .args
                        .iter()
                        .map(|argument| Sum::of(argument, ast))
                        .collect::<Option<_>>()?,
                    position: *position,
                }),
                value => Some(Self::Let(parts.0.name.clone(), Sum::of(value, ast)?)),
            },
            Stmt::Assignment(parts) => {
                let rule = match parts.0.get_op_assignment_info() {
                    Some((.., sign)) => plain::rule(sign)?,
                    None => |_, new| Some(new),
                };
                Some(Self::Change(Place::of(&parts.1.lhs)?, rule, Sum::of(&parts.1.rhs, ast)?))
            }
            Stmt::Expr(expr) if is_last => {
                plain::variable(expr).map(Self::Give).or_else(|| Test::of(expr, ast).map(Self::Test))
            }
            _ => None,
        }
    }
}

struct Part {
    name: ImmutableString,
    argument: Option<ImmutableString>,
    /// Each as a block for Rhai, and in its plain form if it has one.
    lines: Vec<(Expr, Option<Plain>)>,
}

/// What Rhai's `call_fn` would make afresh for each call, and so look every function and operator up again.
struct CallCache {
    global: GlobalRuntimeState,
    found: Caches,
    variables: Scope<'static>,
    /// Those of a function that a plain line calls.
    inner: Scope<'static>,
}

pub struct Program {
    engine: &'static Engine,
    pub ast: AST,
    parts: Vec<Part>,
    caches: ThreadLocal<RefCell<CallCache>>,
}

impl Program {
    pub fn new(engine: &'static Engine, ast: AST) -> Self {
        let parts = ast.iter_fn_def().filter(|function| {
            PARTS.iter().any(|part| {
                part.0 == function.name && function.params.len() == usize::from(!part.1.is_empty())
            })
        });
        let parts = parts.map(|function| {
            let statements = lint::body(function);
            let lines = statements.iter().enumerate().map(|(number, statement)| {
                let block = StmtBlock::new([statement.clone()], statement.position(), statement.position());
                (Expr::Stmt(block.into()), Plain::of(statement, number + 1 == statements.len(), &ast))
            });
            Part {
                name: function.name.clone(),
                argument: function.params.first().cloned(),
                lines: lines.collect(),
            }
        });
        Self { engine, parts: parts.collect(), ast, caches: ThreadLocal::new() }
    }

    pub fn call(&self, name: &str, argument: Option<Dynamic>) -> Ran<Dynamic> {
        let cache = self.caches.get_or(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.push(self.ast.shared_lib().clone());
            RefCell::new(CallCache {
                global,
                found: Caches::new(),
                variables: Scope::new(),
                inner: Scope::new(),
            })
        });
        let cache = &mut *cache.borrow_mut();
        let part =
            self.parts.iter().find(|part| part.name == name).expect("the script was checked for its parts");
        cache.variables.clear();
        cache.global.level = 1;
        if let Some((name, value)) = part.argument.as_ref().zip(argument) {
            cache.variables.push_dynamic(name.as_str(), value);
        }
        let result = part.lines.iter().try_fold(Dynamic::UNIT, |_, (block, plain)| {
            match plain.as_ref().and_then(|plain| self.plainly(plain, cache)) {
                Some(result) => spend(OPERATIONS).and(result),
                // Deprecated only to say that it may change. It leaves a `let` standing for the next line.
                #[allow(deprecated)]
                None => EvalContext::new(
                    self.engine,
                    &mut cache.global,
                    &mut cache.found,
                    &mut cache.variables,
                    None,
                )
                .eval_expression_tree_raw(&block.into(), false),
            }
        });
        result.or_else(|failure| match *failure {
            EvalAltResult::Return(value, _) => Ok(value),
            _ => Err(failure),
        })
    }

    fn plainly(&self, line: &Plain, cache: &mut CallCache) -> Option<Ran<Dynamic>> {
        let CallCache { global, found, variables, inner } = cache;
        match line {
            Plain::Let(..) | Plain::Call { .. } if variables.len() >= VARIABLE_LIMIT => return None,
            Plain::Let(name, sum) => _ = variables.push(name.as_str(), sum.value(variables)?),
            Plain::Call { variable, function, arguments, position } => {
                let arguments: Vec<Dynamic> = arguments
                    .iter()
                    .map(|sum| sum.value(variables).map(Dynamic::from))
                    .collect::<Option<_>>()?;
                let call = || {
                    // This way of calling counts as a level itself.
                    global.level = 0;
                    let result = EvalContext::new(self.engine, global, found, inner, None).call_fn_raw(
                        function,
                        false,
                        false,
                        &mut arguments.clone().iter_mut().collect_vec(),
                    );
                    global.level = 1;
                    result
                };
                match recall::remembered(recall::question(function, arguments.iter().rev()), call) {
                    Ok(value) => _ = variables.push(variable.as_str(), value),
                    Err(failure) => {
                        let (function, source) = (function.clone(), String::new());
                        return Some(Err(EvalAltResult::ErrorInFunctionCall(
                            function, source, failure, *position,
                        )
                        .into()));
                    }
                }
            }
            Plain::Change(place, rule, sum) => {
                let number = sum.value(variables)?;
                place.change(variables, |old| rule(old, number))?;
            }
            Plain::Test(test) => return test.holds(variables).map(|holds| Ok(holds.into())),
            Plain::Give(name) => return variables.get_mut(name).map(|value| Ok(value.take())),
        }
        Some(Ok(Dynamic::UNIT))
    }
}
