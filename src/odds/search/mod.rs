//! The search for the least value of a key that reaches some goals. The key's values are numbered from 0.
//!
//! | Module | Job |
//! |---|---|
//! | `measure` | The goals' figures for one value |
//! | `strategy` | Which values are tried, and in what order |
//! | `result` | What the values that were tried show |

mod measure;
mod result;
mod strategy;
#[cfg(test)]
mod tests;

pub use measure::{Effort, Measurement, Measurer};
pub use result::{Dip, SearchResult};
