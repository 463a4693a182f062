//! A sum of named modifiers, which can be written out for the log.

use std::fmt;

use crate::text::minus;

/// Named terms. A rule lists its modifiers once, and gets both the number and the line for the log.
/// With the log off, the names compile away.
#[derive(Clone, Copy)]
pub struct Sum<const N: usize>(pub [(i32, &'static str); N]);

impl<const N: usize> Sum<N> {
    #[inline(always)]
    pub fn total(&self) -> i32 {
        self.0.iter().map(|term| term.0).sum()
    }
}

/// Writes "4 points + 1 skipper − 3 escorts = 2", leaving out later terms that are 0.
impl<const N: usize> fmt::Display for Sum<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(((first, name), rest)) = self.0.split_first() else { return Ok(()) };
        write!(f, "{}", format!("{} {name}", minus(first)).trim_end())?;
        for (value, name) in rest.iter().filter(|term| term.0 != 0) {
            write!(f, " {} {} {name}", if *value < 0 { '−' } else { '+' }, value.abs())?;
        }
        if rest.iter().any(|term| term.0 != 0) {
            write!(f, " = {}", minus(self.total()))?;
        }
        Ok(())
    }
}
