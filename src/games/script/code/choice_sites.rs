//! The places where a script puts a choice: what each asks, of whom, and what the variables there are called.

use std::collections::HashMap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::generate::{Generator, Purpose, Source, generate};
use super::{Address, Instruction, Register};
use crate::game::card::{heading, plain_heading};
use crate::games::script::builtins::choices::{reason_place, side_places};
use crate::games::script::runtime::PortableValue;
use crate::games::script::syntax::Position;
use crate::games::script::syntax::tree::{Expression, Function, Kind, Origin};
use crate::sorting::SharedSorted;
use crate::text::{capital, printable};

pub struct ChoiceSite {
    pub at: Position,
    /// What a card calls it. Sites that ask the same share their rules.
    pub question: Arc<str>,
    /// For each seat, its side, unless a rule works that out.
    pub sides: Vec<Option<Arc<str>>>,
    /// False if the inputs rule it out.
    pub is_reachable: bool,
}

/// A register that a card's tests can name.
pub struct NamedRegister {
    pub register: Register,
    pub name: String,
    pub kind: NameKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    /// Its parts go by their own names.
    Fight,
    /// A list of the faces of dice.
    Dice,
    Other,
}

impl ChoiceSite {
    pub fn may_ask(&self, side: &str) -> bool {
        self.sides.iter().any(|own| own.as_deref().is_none_or(|own| own == side))
    }

    /// In the order in which they are written. Unless the script's choices `can_be_off`, all count as reachable.
    pub fn all_in(source: &Source, can_be_off: bool) -> Vec<Self> {
        let mut calls = Vec::new();
        for function in source.tree.own_functions() {
            function.body.walk(&mut |part| {
                calls.extend(part.chooses().then_some((part, function)));
                true
            });
        }
        let reachable = (can_be_off && !calls.is_empty()).then(|| reachable_choices(source));
        // Questions that a card cannot tell apart are one question.
        let (mut unnamed, mut by_heading) = (1.., HashMap::<String, Arc<str>>::new());
        let site = |(call, function): (&Expression, &Function)| {
            let question = reason(call, source).or_else(|| variable_given(call, function));
            let question =
                question.unwrap_or_else(|| format!("Choice {}", unnamed.next().unwrap_or_default()));
            let sides =
                side_places(call.parts.len()).map(|place| fixed_text(&call.parts[place], source)).collect();
            let question = printable(&question);
            let question =
                by_heading.entry(plain_heading(&heading(&question))).or_insert(question.into()).clone();
            let is_reachable = reachable.as_ref().is_none_or(|reachable| reachable.contains(&call.at));
            Self { at: call.at, question, sides, is_reachable }
        };
        calls
            .into_iter()
            .shared_sorted_by_key(|(call, _)| call.at)
            .dedup_by(|one, other| one.0.at == other.0.at)
            .map(site)
            .collect()
    }
}

/// The compiler leaves out the ways that the inputs rule out, so these are the choices that its code can come to.
fn reachable_choices(source: &Source) -> Vec<Position> {
    let (code, _) = generate(source, Purpose::Sampling);
    let entries = [("start", 0), ("one_round", 1)]
        .into_iter()
        .filter_map(|(name, count)| source.tree.function(name, count));
    let mut waiting = entries.map(|function| code.functions[function].start).collect_vec();
    let mut reached = FixedBitSet::with_capacity(code.instructions.len());
    while let Some(address) = waiting.pop() {
        if !reached.put(address) {
            waiting.extend(code.instructions[address].successors(address));
            if let Instruction::Call { function, .. } = code.instructions[address] {
                waiting.push(code.functions[function].start);
            }
        }
    }
    reached
        .ones()
        .filter(|&address| code.instructions[address].is_choice())
        .map(|address| code.positions[address])
        .collect()
}

fn fixed_text(expression: &Expression, source: &Source) -> Option<Arc<str>> {
    let value = match &expression.kind {
        Kind::Literal(value) => value,
        Kind::Global(global) => source.globals.get(*global)?,
        _ => return None,
    };
    if let PortableValue::Text(text) = value { Some(text.clone()) } else { None }
}

/// What is filled in as the fight goes is left as dots.
fn reason(call: &Expression, source: &Source) -> Option<String> {
    let reason = &call.parts[reason_place(call.parts.len())?];
    let pieces = if reason.is_builtin("``") { &reason.parts[..] } else { std::slice::from_ref(reason) };
    let text = pieces.iter().map(|piece| fixed_text(piece, source).unwrap_or_else(|| "…".into())).join("");
    text.contains(char::is_alphanumeric).then(|| text.split_whitespace().join(" "))
}

fn variable_given(call: &Expression, function: &Function) -> Option<String> {
    let mut name = None;
    function.body.walk(&mut |line| {
        match (&line.kind, &line.parts[..]) {
            (&Kind::Let(variable), [value]) if std::ptr::eq(value, call) => {
                name = Some(function.variables[variable].name.as_str())
            }
            (Kind::Assign(None), [target, value]) if std::ptr::eq(value, call) => name = target.key(),
            _ => {}
        }
        name.is_none()
    });
    name.filter(|name| name.contains(char::is_alphanumeric)).map(|name| capital(&name.replace('_', " ")))
}

impl Source {
    pub fn choice_site(&self, at: Position) -> &ChoiceSite {
        &self.choice_sites[self.choice_sites.partition_point(|site| site.at < at)]
    }

    /// Whether some side does more than take the first option. The code then has one layout for every purpose, so that
    /// a fight can find its place among the states of the solve.
    pub fn has_decisions(&self) -> bool {
        self.choice_sites.iter().any(|site| self.is_decision(site))
    }

    fn is_decision(&self, site: &ChoiceSite) -> bool {
        site.is_reachable && self.deciding_sides.iter().any(|side| site.may_ask(side))
    }
}

impl Generator<'_> {
    /// Notes the names in force at a choice, or at a call that may lead to one.
    pub(super) fn note_choice_site(&mut self, expression: &Expression, address: Address) {
        if self.source.choice_sites.is_empty()
            || !(expression.chooses() || matches!(expression.kind, Kind::Call(_)))
        {
            return;
        }
        if expression.chooses() && self.source.is_decision(self.source.choice_site(expression.at)) {
            self.code.decisions.grow_and_insert(address);
        }
        let tree = &self.source.tree;
        let fight = tree.function("one_round", 1).map(|function| &tree.functions[function].variables[0].name);
        let parameters = (0..self.function.parameters).map(|variable| (variable, NameKind::Other));
        let variables =
            parameters.chain(self.named_variables.iter().copied()).filter_map(|(variable, kind)| {
                let (own, register) = (&self.function.variables[variable], self.variables[variable]);
                let kind = if Some(&own.name) == fight { NameKind::Fight } else { kind };
                (own.origin != Origin::Hidden && !own.name.is_empty()).then(|| NamedRegister {
                    register,
                    name: own.name.clone(),
                    kind,
                })
            });
        let counters = self.loop_counters.iter().map(|(register, name)| NamedRegister {
            register: *register,
            name: name.clone(),
            kind: NameKind::Other,
        });
        self.code.names.insert(address, variables.chain(counters).collect());
    }
}
