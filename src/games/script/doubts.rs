//! Lines that run without an error, but seldom mean what their author does.

use itertools::Itertools;
use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::fault::Text;
use super::lint::{body, walk};
use super::plain::variable;
use crate::text::{nearest, shorten};

/// Each text in double quotes, with its place and whether it is only compared with.
fn quoted(script: &str) -> impl Iterator<Item = (Position, &str, bool)> {
    (1..=u16::MAX).zip(script.lines()).flat_map(|(number, line)| {
        let code = line.split("//").next().unwrap_or_default();
        code.match_indices('"').tuples().map(move |((open, _), (close, _))| {
            let (before, after) = (code[..open].trim_end(), code[close + 1..].trim_start());
            let is_compared =
                ["==", "!="].iter().any(|sign| before.ends_with(sign) || after.starts_with(sign))
                    || after.starts_with("=>");
            (
                Position::new(number, code[..open].chars().count() as u16 + 1),
                &code[open + 1..close],
                is_compared,
            )
        })
    })
}

fn words(text: &Text) -> Vec<(Position, String)> {
    let own = quoted(&text.source.text).filter(|word| !word.2).map(|word| word.1);
    let known = own.chain(text.keys.iter().map(String::as_str)).unique().collect_vec();
    let doubt = |(position, word, is_compared): (_, &str, _)| {
        if word.contains("${") {
            return Some((position, "Only text in `backticks` has its ${…} filled in.".to_owned()));
        }
        let near =
            (is_compared && !known.contains(&word)).then(|| nearest(word, known.iter().copied()))??;
        Some((position, format!("Nothing else here is \"{}\". Did you mean \"{near}\"?", shorten(word))))
    };
    quoted(&text.source.text).filter_map(doubt).take(20).collect()
}

fn is_a_shift(expr: &Expr) -> bool {
    matches!(expr, Expr::FnCall(call, _) if call.name == "-" && call.args.len() == 2 && !call.args[1].is_constant())
}

/// A column that is shifted off the left of a table would, in Rhai, come in again from the right.
fn shifts(statements: &[Stmt]) -> Vec<(Position, String)> {
    let (mut shifted, mut guarded, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    walk(statements, &mut |node, _| match node {
        ASTNode::Stmt(Stmt::Var(parts, ..)) if is_a_shift(&parts.1) => shifted.push(parts.0.name.clone()),
        ASTNode::Stmt(Stmt::Assignment(parts))
            if is_a_shift(&parts.1.rhs)
                || parts.0.get_op_assignment_info().is_some_and(|info| info.5 == "-") =>
        {
            shifted.extend(variable(&parts.1.lhs))
        }
        ASTNode::Expr(Expr::FnCall(call, _)) => {
            let is_low = |expr: &Expr| matches!(expr, Expr::IntegerConstant(0 | 1, _));
            if ["max", "<", "<=", ">", ">="].contains(&call.name.as_str()) && call.args.iter().any(is_low) {
                guarded.extend(call.args.iter().filter_map(variable));
            }
        }
        ASTNode::Expr(Expr::Index(chain, ..)) => {
            let index = match &chain.rhs {
                Expr::Index(rest, ..) | Expr::Dot(rest, ..) => &rest.lhs,
                last => last,
            };
            indices.push((index.start_position(), variable(index), is_a_shift(index)))
        }
        _ => {}
    });
    let advice = "If this goes below 0, it counts from the end of the list. Write max(0, …) around it.";
    let risks = indices.into_iter().filter(|index| {
        index.2 || index.1.as_ref().is_some_and(|name| shifted.contains(name) && !guarded.contains(name))
    });
    risks.take(1).map(|index| (index.0, advice.to_owned())).collect()
}

pub fn all(ast: &AST, text: &Text) -> Vec<(Position, String)> {
    ast.iter_fn_def().flat_map(|function| shifts(&body(function))).chain(words(text)).collect()
}
