//! Reads a script before it is run: for the names in it, and for changes that would be lost in silence.

use std::collections::BTreeMap;

use rhai::{AST, ASTNode, Expr, Module, Position, ScriptFuncDef, Shared, Stmt};

use super::fault::Text;
use super::recall::HIDDEN;
use crate::input::Error;

/// Methods that change what they are called on.
const CHANGING: [&str; 14] = [
    "push", "pop", "shift", "insert", "remove", "append", "clear", "reverse", "sort", "truncate", "retain",
    "drain", "set", "mixin",
];

/// Rhai shows a function's statements only to a walk.
pub fn body(function: &Shared<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut module, mut statements) = (Module::new(), Vec::new());
    module.set_script_fn(function.clone());
    AST::new_from_module(module).walk(&mut |path: &[ASTNode]| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push((*statement).clone());
        }
        true
    });
    statements
}

/// Shows `visit` each node with its parent.
pub fn walk(statements: &[Stmt], visit: &mut dyn FnMut(ASTNode, Option<ASTNode>)) {
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            visit(path[path.len() - 1], path.len().checked_sub(2).map(|parent| path[parent]));
            true
        });
    }
}

/// The variable at the head of `unit.hits[0]`.
fn root(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Variable(variable, ..) => Some(&variable.1),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => root(&chain.lhs),
        _ => None,
    }
}

fn ends_in_a_change(expression: &Expr) -> bool {
    match expression {
        Expr::MethodCall(call, _) => CHANGING.contains(&call.name.as_str()),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => ends_in_a_change(&chain.rhs),
        _ => false,
    }
}

/// Where a copy is first changed, if nothing then uses it. Only a result can use a mere part of it.
fn lost_change(name: &str, statements: &[Stmt], has_a_result: bool) -> Option<Position> {
    let (mut changes, mut uses, mut is_hidden) = (Vec::new(), Vec::new(), false);
    walk(statements, &mut |node, parent| match node {
        ASTNode::Stmt(Stmt::Var(variable, ..)) => is_hidden |= variable.0.name == name,
        ASTNode::Stmt(Stmt::Assignment(both)) if root(&both.1.lhs) == Some(name) => {
            changes.push(both.1.lhs.start_position())
        }
        ASTNode::Stmt(Stmt::Expr(call)) if root(call) == Some(name) && ends_in_a_change(call) => {
            changes.push(call.start_position())
        }
        ASTNode::Expr(whole @ Expr::Variable(variable, _, position)) if variable.1 == name => match parent {
            Some(ASTNode::Expr(Expr::Dot(chain, ..) | Expr::Index(chain, ..)))
                if !has_a_result && std::ptr::eq(&chain.lhs, whole) => {}
            Some(ASTNode::Stmt(Stmt::Assignment(both))) if std::ptr::eq(&both.1.lhs, whole) => {}
            _ => uses.push(*position),
        },
        _ => {}
    });
    // A loop may come round to a use that is written earlier.
    let mut loops = Vec::new();
    walk(statements, &mut |node, _| {
        if let ASTNode::Stmt(Stmt::While(flow, position) | Stmt::Do(flow, _, position)) = node {
            loops.push(*position..flow.body.end_position());
        }
    });
    let first = changes.iter().copied().min().filter(|_| !is_hidden)?;
    let since = loops.iter().find(|span| span.contains(&first)).map_or(first, |span| span.start);
    uses.iter().all(|used| *used < since || changes.contains(used)).then_some(first)
}

fn gives_back_an_argument(function: &Shared<ScriptFuncDef>) -> bool {
    let last = match body(function).pop() {
        Some(Stmt::Expr(last) | Stmt::Return(Some(last), ..)) => last,
        _ => return false,
    };
    matches!(&*last, Expr::Variable(variable, ..) if function.params.contains(&variable.1))
}

/// The calls whose results nothing takes, in a block whose own value is or is not taken.
fn dropped_calls<'a>(statements: &'a [Stmt], is_taken: bool, found: &mut Vec<(&'a str, Position)>) {
    for (number, statement) in statements.iter().enumerate() {
        let is_taken = is_taken && number + 1 == statements.len();
        match statement {
            Stmt::Expr(call) if !is_taken && let Expr::FnCall(call, position) = &**call => {
                found.push((&call.name, *position))
            }
            Stmt::If(flow, _) => [&flow.body, &flow.branch]
                .into_iter()
                .for_each(|block| dropped_calls(block.statements(), is_taken, found)),
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => dropped_calls(flow.body.statements(), false, found),
            Stmt::For(each, _) => dropped_calls(each.2.body.statements(), false, found),
            Stmt::Block(block) => dropped_calls(block.statements(), is_taken, found),
            _ => {}
        }
    }
}

fn is_said(path: &[ASTNode]) -> bool {
    path.iter().any(|node| matches!(node, ASTNode::Expr(Expr::Custom(..))))
}

/// What would let the odds differ from the fight.
pub fn refusal(ast: &AST) -> Option<(Position, Error)> {
    let mut found = ast.iter_fn_def().find(|function| function.name.starts_with(HIDDEN)).map(|function| {
        let error =
            Error::new(format!("a function's name cannot start with {HIDDEN}")).hint("choose another name");
        (function.body.start_position(), error)
    });
    ast.walk(&mut |path: &[ASTNode]| {
        match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, position))) if call.capture_parent_scope => {
                let error = Error::new("scripts have no `!` after a function's name");
                found = Some((*position, error.hint("leave it out, and pass the function what it needs")));
            }
            Some(ASTNode::Stmt(Stmt::Return(.., position) | Stmt::BreakLoop(.., position)))
                if is_said(path) =>
            {
                let error = Error::new("`say` only writes a line, and cannot end anything");
                found = Some((*position, error.hint("move this out of it")));
            }
            _ => {}
        }
        found.is_none()
    });
    found
}

pub fn warnings(ast: &AST) -> Vec<(Position, String)> {
    let mut found = Vec::new();
    let mut changers = BTreeMap::from([("lose", true)]);
    changers.extend(ast.iter_fn_def().map(|own| (own.name.as_str(), gives_back_an_argument(own))));
    for function in ast.iter_fn_def() {
        let statements = &body(function);
        let has_a_result = match statements.last() {
            Some(Stmt::Expr(last)) => !ends_in_a_change(last) && !matches!(**last, Expr::Custom(..)),
            last => matches!(last, Some(Stmt::Return(Some(_), ..))),
        };
        for name in &function.params {
            let advice = format!(
                "`{name}` is a copy, so the caller will not see this change. End the function with `{name}` to give it back, and keep the result."
            );
            found.extend(lost_change(name, statements, has_a_result).map(|position| (position, advice)));
        }
        let mut dropped = Vec::new();
        dropped_calls(statements, true, &mut dropped);
        for (name, position) in dropped {
            if changers.get(name) == Some(&true) {
                found.push((position, format!("`{name}` changes nothing by itself, and its result is thrown away. Write x = {name}(x, …).")));
            }
        }
    }
    ast.walk(&mut |path: &[ASTNode]| {
        if let Some(ASTNode::Stmt(Stmt::For(each, _))) = path.last() {
            let name = each.0.name.as_str();
            let advice = format!("`{name}` is a copy, so the list will not change. Write for ({name}, i) in list, and change list[i].");
            found.extend(lost_change(name, each.2.body.statements(), false).map(|position| (position, advice)));
        }
        if let Some(ASTNode::Expr(call @ Expr::MethodCall(_, position))) = path.last()
            && ends_in_a_change(call) && is_said(path) {
            found.push((*position, "`say` only writes, so this change is lost. Make it on a line of its own.".to_owned()));
        }
        true
    });
    found
}

/// Notes the names for the hints.
pub fn survey(ast: &AST, text: &mut Text) {
    ast.walk(&mut |path: &[ASTNode]| {
        match path.last() {
            Some(ASTNode::Expr(Expr::Map(map, _))) => {
                text.keys.extend(map.1.keys().map(|key| key.to_string()))
            }
            Some(ASTNode::Stmt(Stmt::Var(variable, ..))) => text.variables.push(variable.0.name.to_string()),
            _ => {}
        }
        true
    });
    for function in ast.iter_fn_def() {
        text.variables.extend(function.params.iter().map(ToString::to_string));
        text.functions.push((function.name.to_string(), function.params.len()));
    }
    text.variables.sort();
    text.keys.sort();
}
