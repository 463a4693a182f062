//! Generates random scripts that are well typed, and use each part of the language in every place.

use itertools::Itertools;

use crate::dice::{Dice, Seed, SeededDice};

/// Every value is a whole number, a list of three, or a map with the keys `x` and `y`.
#[derive(Clone, Default)]
struct Scope {
    numbers: Vec<String>,
    /// Those that may not be changed.
    counters: Vec<String>,
    lists: Vec<String>,
    maps: Vec<String>,
    is_in_loop: bool,
    /// What a `return` gives, where there may be one.
    result: Option<&'static str>,
}

pub struct Generator {
    dice: SeededDice,
    names: usize,
    rolls_left: usize,
    /// How many of the helper functions may be called so far.
    helpers: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { dice: Seed::new(seed).trial(1), names: 0, rolls_left: 0, helpers: 0 }
    }

    fn below(&mut self, count: usize) -> usize {
        self.dice.draw(count, &|_| String::new())
    }

    fn pick(&mut self, options: &[impl ToString]) -> String {
        options[self.below(options.len())].to_string()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn roll(&mut self, scope: &Scope) -> String {
        if self.rolls_left == 0 {
            return self.below(4).to_string();
        }
        self.rolls_left -= 1;
        match self.below(7) {
            0 => "roll(d3)".to_owned(),
            1 => "hits(at_least(2, 2 * d2))".to_owned(),
            2 => format!("hits(at_least(3, (abs({}) % 3) * d3))", self.number(scope, 0)),
            3 => "draw([0, 5, 5])".to_owned(),
            4 => "highest(1, 2 * d2)[0]".to_owned(),
            _ => "roll(d2)".to_owned(),
        }
    }

    /// A whole number that can be changed.
    fn place(&mut self, scope: &Scope, depth: usize) -> String {
        match self.below(7) {
            0 => format!("{}[{}]", self.pick(&scope.lists), self.below(3)),
            1 if depth > 0 => {
                format!("{}[abs({}) % 3]", self.pick(&scope.lists), self.number(scope, depth - 1))
            }
            2 => format!("{}.{}", self.pick(&scope.maps), self.pick(&["x", "y"])),
            3 if depth > 0 => format!("{}[{}]", self.pick(&scope.maps), self.key(scope, depth - 1)),
            _ => self.pick(&scope.numbers),
        }
    }

    fn key(&mut self, scope: &Scope, depth: usize) -> String {
        format!(r#"(if {} {{ "x" }} else {{ "y" }})"#, self.test(scope, depth))
    }

    fn number(&mut self, scope: &Scope, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.below(5) {
                0 => self.below(4).to_string(),
                1 if !scope.counters.is_empty() => self.pick(&scope.counters),
                _ => self.place(scope, 0),
            };
        };
        let part = |generator: &mut Self| generator.number(scope, depth);
        match self.below(20) {
            0..=4 => self.roll(scope),
            5..=7 => format!("({} {} {})", part(self), self.pick(&["+", "-"]), part(self)),
            8 => format!("({} * {} % 5)", part(self), part(self)),
            9 => format!("{}({}, {})", self.pick(&["min", "max"]), part(self), part(self)),
            10 => format!("(if {} {{ {} }} else {{ {} }})", self.test(scope, depth), part(self), part(self)),
            11 => format!(
                "(switch {} {{ 0 | 1 => {}, 2..5 => {}, _ => {} }})",
                part(self),
                part(self),
                part(self),
                part(self)
            ),
            12 => format!("total({})", self.list(scope, depth)),
            13 => format!("total({})", self.map(scope, depth)),
            14 | 15 if self.helpers > 0 => format!("measure({}, {})", part(self), self.list(scope, depth)),
            16 => format!("{}.filter(|n| n > 1).len()", self.list(scope, depth)),
            17 => format!("round_down(abs({}) / 2)", part(self)),
            18 if self.helpers > 2 => format!("descend(abs({}) % 3)", part(self)),
            _ => self.place(scope, depth),
        }
    }

    fn test(&mut self, scope: &Scope, depth: usize) -> String {
        match (self.below(10), depth.checked_sub(1)) {
            (0, Some(depth)) => format!("({} && {})", self.test(scope, depth), self.test(scope, depth)),
            (1, Some(depth)) => format!("({} || !({}))", self.test(scope, depth), self.test(scope, depth)),
            (2, Some(depth)) => format!("({} in {})", self.number(scope, depth), self.list(scope, depth)),
            (3, Some(depth)) => {
                format!("{}.{}(|n| n > 1)", self.list(scope, depth), self.pick(&["some", "all"]))
            }
            (4, _) => format!("{} == {}", self.pick(&scope.maps), self.map(scope, 0)),
            _ => format!(
                "{} {} {}",
                self.number(scope, depth),
                self.pick(&["<", "<=", "==", "!=", ">"]),
                self.number(scope, 0)
            ),
        }
    }

    fn list(&mut self, scope: &Scope, depth: usize) -> String {
        match self.below(7) {
            0 | 1 => format!("[{}]", (0..3).map(|_| self.number(scope, depth)).join(", ")),
            2 => format!("{}.map(|n, i| (n + i) % 4)", self.pick(&scope.lists)),
            _ => self.pick(&scope.lists),
        }
    }

    fn map(&mut self, scope: &Scope, depth: usize) -> String {
        match self.below(5) {
            0 => format!("#{{ x: {}, y: {} }}", self.number(scope, depth), self.number(scope, depth)),
            1 | 2 if self.helpers > 1 => {
                format!("altered({}, {})", self.pick(&scope.maps), self.number(scope, depth))
            }
            _ => self.pick(&scope.maps),
        }
    }

    fn block(&mut self, scope: &Scope, depth: usize) -> String {
        let mut scope = scope.clone();
        (0..=self.below(3)).map(|_| self.statement(&mut scope, depth)).join("\n")
    }

    fn loop_body(&mut self, scope: &Scope, counters: &[&String], depth: usize) -> String {
        let mut scope = Scope { is_in_loop: true, ..scope.clone() };
        scope.counters.extend(counters.iter().copied().cloned());
        self.block(&scope, depth)
    }

    fn statement(&mut self, scope: &mut Scope, depth: usize) -> String {
        let (name, other) = (self.name(), self.name());
        match (self.below(22), depth.checked_sub(1)) {
            (0..=2, _) => {
                let line = format!("let {name} = {} + 0;", self.number(scope, 2));
                scope.numbers.push(name);
                line
            }
            (3, _) => {
                let line = format!("let {name} = {} + [];", self.list(scope, 1));
                scope.lists.push(name);
                line
            }
            (4, _) => format!("{} = {};", self.pick(&scope.lists), self.list(scope, 1)),
            (5, _) => format!("{} = {};", self.pick(&scope.maps), self.map(scope, 1)),
            (6, _) => format!(
                "{}.{};",
                self.pick(&scope.lists),
                self.pick(&["sort()", "reverse()", "sort(|a, b| b - a)"])
            ),
            (7, _) => format!("{0}.push({1}); {0}.shift();", self.pick(&scope.lists), self.number(scope, 1)),
            (8, _) if scope.is_in_loop => {
                format!("if {} {{ {}; }}", self.test(scope, 1), self.pick(&["break", "continue"]))
            }
            (9, _) if let Some(result) = scope.result => {
                format!("if {} {{ return {result}; }}", self.test(scope, 1))
            }
            (10 | 11, Some(depth)) => {
                format!("if {} {{ {} }}", self.test(scope, 1), self.block(scope, depth))
            }
            (12, Some(depth)) => {
                format!(
                    "if {} {{ {} }} else {{ {} }}",
                    self.test(scope, 1),
                    self.block(scope, depth),
                    self.block(scope, depth)
                )
            }
            (13, Some(depth)) => {
                format!(
                    "for {name} in 0..abs({}) % 3 {{ {} }}",
                    self.number(scope, 1),
                    self.loop_body(scope, &[&name], depth)
                )
            }
            (14, Some(depth)) => {
                format!(
                    "for ({name}, {other}) in {} {{ {} }}",
                    self.list(scope, 1),
                    self.loop_body(scope, &[&name, &other], depth)
                )
            }
            (15, Some(depth)) => {
                let (test, body) = (self.test(scope, 1), self.loop_body(scope, &[&name], depth));
                format!("let {name} = 0; while {name} < 2 && {test} {{ {name} += 1; {body} }}")
            }
            (16, Some(depth)) => {
                let body = self.loop_body(scope, &[&name], depth);
                format!("let {name} = 0; loop {{ {name} += 1; if {name} > 2 {{ break; }} {body} }}")
            }
            _ => format!(
                "{} {} {};",
                self.place(scope, 1),
                self.pick(&["=", "+=", "-="]),
                self.number(scope, 2)
            ),
        }
    }

    fn body(
        &mut self,
        [numbers, lists, maps]: [&[&str]; 3],
        result: &'static str,
        rolls: usize,
        lines: usize,
    ) -> String {
        let owned = |names: &[&str]| names.iter().map(ToString::to_string).collect();
        let mut scope = Scope {
            numbers: owned(numbers),
            lists: owned(lists),
            maps: owned(maps),
            result: Some(result),
            ..Scope::default()
        };
        self.rolls_left = rolls;
        (0..lines).map(|_| self.statement(&mut scope, 2)).chain([result.to_owned()]).join("\n")
    }

    /// The functions of a game of so many rounds. Its metric, `all`, tells its last states apart.
    pub fn functions(&mut self, rounds: u64) -> String {
        let measure = self.body([&["n"], &["l"], &["m"]], "(n + l[0] + l[1] + l[2] + m.x) % 6", 1, 2);
        self.helpers = 1;
        let altered = self.body([&["k"], &["l"], &["m"]], "m", 1, 2);
        self.helpers = 3;
        let fight: [&[&str]; 3] =
            [&["fight.a", "fight.b"], &["fight.list"], &["fight.map", "fight.pair[0]", "fight.pair[1]"]];
        let first = self.pick(&["fight.a", "fight.list[1]", "fight.map.x", "fight.pair[0].y"]);
        let lines = 2 + self.below(5);
        let round = self.body(fight, "fight", 4, lines);
        format!(
            "fn measure(n, l) {{ let m = #{{ x: 1, y: 2 }};\n{measure}\n}}
fn altered(m, n) {{ let k = n + 0; let l = [k, 1, 2];\n{altered}\n}}
fn descend(n) {{ if n > 0 && roll(d2) == 2 {{ n + descend(n - 1) * n }} else {{ 1 }} }}
fn start() {{ #{{ a: 1, b: roll(d2), left: {rounds}, list: [2, 0, 1], map: #{{ x: 0, y: 3 }}, pair: [#{{ x: 1, y: 1 }}, #{{ x: 2, y: 0 }}] }} }}
fn one_round(fight) {{ fight.left -= 1; {first} += roll(d2);\n{round}\n}}
fn is_over(fight) {{ fight.left < 1 }}
fn outcome(fight) {{
    let all = 0;
    for n in [fight.a, fight.b, fight.map.x, fight.map.y] + fight.list + fight.pair[0].values() + fight.pair[1].values() {{ all = (all * 31 + n) % 1000003; }}
    #{{ all: all }}
}}"
        )
    }
}
