//! What a player may tell a fight to do between its rounds.

use crate::input::{Node, Result, argument};

/// An order that a game takes.
pub struct OrderUsage {
    /// Its verb, and then what follows the verb: `die SIDE FACE`.
    pub form: &'static str,
    /// What it does, for the help.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub does: &'static str,
}

impl OrderUsage {
    /// The verb of the order that ends a fight where it stands.
    pub const STOP: &str = "stop";

    pub fn verb(&self) -> &'static str {
        self.form.split(' ').next().unwrap_or_default()
    }
}

const MOST_WORDS_IN_NAME: usize = 12;

/// An order as typed, read a word at a time.
#[derive(Clone)]
pub struct OrderText<'a> {
    whole: &'a str,
    rest: &'a str,
}

impl<'a> OrderText<'a> {
    pub fn new(typed: &'a str) -> Self {
        Self { whole: typed.trim(), rest: typed.trim() }
    }

    /// Which of a game's orders this is.
    pub fn verb(&mut self, usages: &[OrderUsage]) -> Result<&'static str> {
        if usages.is_empty() {
            return Err(self
                .word("order")
                .error("this game takes no orders")
                .hint("type ? for what you can do"));
        }
        Ok(usages[self.word("order").word(usages.iter().map(OrderUsage::verb))?].verb())
    }

    /// The next word, which is empty if there is none. `called` is what an error calls it.
    pub fn word(&mut self, called: &str) -> Node {
        let (word, rest) = self.rest.split_once(char::is_whitespace).unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        argument(self.whole, called, word)
    }

    /// The longest run of next words that `is_name`, or else the next word.
    pub fn name(&mut self, called: &str, is_name: impl Fn(&str) -> bool) -> Node {
        let ends = self.rest.match_indices(char::is_whitespace).map(|(at, _)| at).chain([self.rest.len()]);
        let Some(end) = ends.take(MOST_WORDS_IN_NAME).filter(|&end| is_name(&self.rest[..end])).last() else {
            return self.word(called);
        };
        let (name, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        argument(self.whole, called, name)
    }

    /// All that is left.
    pub fn rest(&mut self, called: &str) -> Node {
        argument(self.whole, called, std::mem::take(&mut self.rest))
    }

    pub fn is_finished(&self) -> bool {
        self.rest.is_empty()
    }
}
