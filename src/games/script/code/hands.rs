//! Finds the hands whose order no rule looks at. A solve then need not tell their orders apart.

use crate::games::script::syntax::tree::{Expression, Kind};

/// Functions that give the same whatever the order of a list, each with the list's place among its arguments.
const BLIND_TO_ORDER: [(&str, usize); 8] = [
    ("total", 0),
    ("len", 0),
    ("is_empty", 0),
    ("min", 0),
    ("max", 0),
    ("contains", 0),
    ("order", 0),
    ("without", 1),
];

/// Whether this `deal`, in a function's `body`, may give its cards in any order.
pub fn may_be_in_any_order(deal: &Expression, body: &Expression) -> bool {
    let is_the_deal = |part: &Expression| std::ptr::eq(part, deal);
    let mut is_blind = !looks_at_order(body, &is_the_deal);
    body.walk(&mut |block| {
        let mut lines = block.parts.iter();
        if let Some(Kind::Let(hand)) =
            lines.find(|line| line.parts.first().is_some_and(is_the_deal)).map(|line| &line.kind)
        {
            let is_the_hand = |part: &Expression| matches!(part.kind, Kind::Variable(own) if own == *hand);
            let sorts_it = |line: &&Expression| {
                let line = if let Kind::InSolve = line.kind { &line.parts[1] } else { line };
                line.is_builtin("sort") && is_the_hand(&line.parts[0])
            };
            is_blind =
                lines.take_while(|line| !sorts_it(line)).all(|line| !looks_at_order(line, &is_the_hand));
        }
        true
    });
    is_blind
}

fn looks_at_order(expression: &Expression, is_the_hand: &impl Fn(&Expression) -> bool) -> bool {
    let is_blind_at =
        |place: usize| BLIND_TO_ORDER.iter().any(|&(name, own)| own == place && expression.is_builtin(name));
    match expression.kind {
        Kind::Say => false,
        Kind::InSolve => looks_at_order(&expression.parts[1], is_the_hand),
        _ => {
            let mut parts = expression.parts.iter().enumerate();
            is_the_hand(expression)
                || parts.any(|(place, part)| {
                    !(is_the_hand(part) && is_blind_at(place)) && looks_at_order(part, is_the_hand)
                })
        }
    }
}
