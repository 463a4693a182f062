//! Why a fight that has exact odds in principle had to be sampled.

use serde::{Deserialize, Serialize};

use crate::input::Error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TooLarge {
    pub cause: String,
    /// Where in the script the solve gave up.
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub hint: Option<String>,
    /// What the command and the app each advise in place of that.
    pub command_hint: Option<String>,
    pub app_hint: Option<String>,
}

impl From<Error> for TooLarge {
    fn from(error: Error) -> Self {
        let (line, column) = error.line_and_column().unzip();
        Self {
            cause: error.cause().to_owned(),
            line,
            column,
            hint: error.advice().map(str::to_owned),
            command_hint: error.command_advice().map(str::to_owned),
            app_hint: error.for_app().advice().map(str::to_owned),
        }
    }
}
