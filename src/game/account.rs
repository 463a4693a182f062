//! The account of a finished fight: grids of figures, details for programs, and perhaps a short story.

use std::any::Any;

use serde::Serialize;

use super::Tone;

pub struct Account {
    pub story: Option<Story>,
    pub grids: Vec<TextGrid>,
    pub details: Box<dyn Details>,
}

#[derive(Debug, PartialEq)]
pub struct Story {
    /// What the fight is known as.
    pub title: String,
    /// A few sentences to read aloud.
    pub text: String,
}

/// A game's own record of a fight. Reports pass it on as JSON; code that knows the game can downcast it.
pub trait Details: Any {
    fn to_json(&self) -> serde_json::Value;
}

impl<T: Any + Serialize> Details for T {
    fn to_json(&self) -> serde_json::Value {
        serde_json::to_value(self).expect("details have only text for keys")
    }
}

impl Account {
    pub fn details<T: Any>(&self) -> Option<&T> {
        (&*self.details as &dyn Any).downcast_ref()
    }
}

/// Rows and columns of plain text.
#[derive(Clone, Debug, Default)]
pub struct TextGrid {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The columns that hold words. The others hold figures, and are aligned right.
    pub words: Vec<usize>,
    /// The columns that are good or bad news.
    pub tones: Vec<(usize, Tone)>,
    /// By row and column, from −1 for the worst news to 1 for the best. It is empty if no cell is shaded.
    pub shades: Vec<Vec<f64>>,
}

impl TextGrid {
    pub fn new<T: ToString>(
        head: impl IntoIterator<Item = T>,
        rows: impl IntoIterator<Item = Vec<String>>,
        words: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self {
            head: head.into_iter().map(|name| name.to_string()).collect(),
            rows: rows.into_iter().collect(),
            words: words.into_iter().collect(),
            tones: Vec::new(),
            shades: Vec::new(),
        }
    }

    /// One of −3 to 3, of which 0 is no shade.
    pub fn shade(&self, row: usize, column: usize) -> i8 {
        /// Shades start at these sizes.
        const STEPS: [f64; 3] = [0.1, 0.4, 0.8];
        let shade = self.shades.get(row).and_then(|row| row.get(column)).copied().unwrap_or(0.0);
        STEPS.iter().filter(|&&step| shade.abs() >= step).count() as i8 * if shade < 0.0 { -1 } else { 1 }
    }

    pub fn tone(&self, column: usize) -> Tone {
        self.tones.iter().find(|toned| toned.0 == column).map_or(Tone::Plain, |toned| toned.1)
    }
}
