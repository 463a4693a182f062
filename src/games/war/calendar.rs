//! Dates in the generator's calendar: twelve ordinary months, and no leap days.

use std::ops::{Add, Sub};

use serde::{Serialize, Serializer};

use crate::game::words;
use crate::world::World;

pub const DAYS_IN_YEAR: i64 = 365;
pub const DAYS_IN_WEEK: i64 = 7;

/// No year is further than this from the start of the era.
pub const YEAR_LIMIT: i64 = 1_000_000_000;

const MONTHS: [(&str, i64); 12] = [
    ("January", 31),
    ("February", 28),
    ("March", 31),
    ("April", 30),
    ("May", 31),
    ("June", 30),
    ("July", 31),
    ("August", 31),
    ("September", 30),
    ("October", 31),
    ("November", 30),
    ("December", 31),
];

/// Counted from 0, for the northern and the southern half of the world.
const FIRST_MONTH_OF_SPRING: [usize; 2] = [2, 8];
const MONTHS_IN_SEASON: usize = 3;

words!(Season { Spring "spring", Summer "summer", Autumn "autumn", Winter "winter" });

/// Days since the first day of year 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(i64);

impl Date {
    pub fn new_year(year: i64) -> Self {
        Self(year * DAYS_IN_YEAR)
    }

    pub fn first_of_spring(year: i64, is_southern: bool) -> Self {
        let earlier_months = &MONTHS[..FIRST_MONTH_OF_SPRING[usize::from(is_southern)]];
        Self::new_year(year) + earlier_months.iter().map(|(_, days)| days).sum()
    }

    pub fn year(self) -> i64 {
        self.0.div_euclid(DAYS_IN_YEAR)
    }

    /// With a fraction for the part of its year that has gone.
    pub fn in_years(self) -> f64 {
        self.0 as f64 / DAYS_IN_YEAR as f64
    }

    /// The month from 0, and its day from 1.
    fn month_and_day(self) -> (usize, i64) {
        let (mut month, mut day) = (0, self.0.rem_euclid(DAYS_IN_YEAR));
        while day >= MONTHS[month].1 {
            day -= MONTHS[month].1;
            month += 1;
        }
        (month, day + 1)
    }

    pub fn is_first_of_month(self) -> bool {
        self.month_and_day().1 == 1
    }

    pub fn season(self, is_southern: bool) -> Season {
        let since_spring =
            self.month_and_day().0 + MONTHS.len() - FIRST_MONTH_OF_SPRING[usize::from(is_southern)];
        Season::ALL[since_spring % MONTHS.len() / MONTHS_IN_SEASON]
    }

    /// The first day of the next season.
    pub fn next_season(self) -> Self {
        let later = (1..).map(|days| self + days);
        later.into_iter().find(|date| date.season(false) != self.season(false)).expect("seasons change")
    }

    /// "14 March".
    pub fn day_and_month(self) -> String {
        let (month, day) = self.month_and_day();
        format!("{day} {}", MONTHS[month].0)
    }

    pub fn year_in(self, world: &World) -> String {
        world.year_and_era(self.year() as f64)
    }

    /// "14 March 412 LW".
    pub fn in_full(self, world: &World) -> String {
        format!("{} {}", self.day_and_month(), self.year_in(world))
    }

    /// "412 LW", or "412–415 LW".
    pub fn years_to(self, end: Self, world: &World) -> String {
        match (self.year(), end.year()) {
            (first, last) if first == last => end.year_in(world),
            (..0, _) => format!("{} to {}", self.year_in(world), end.year_in(world)),
            (first, _) => format!("{first}–{}", end.year_in(world)),
        }
    }

    /// "412-03-14", as the generator's events have it.
    pub fn numeric(self) -> String {
        let (month, day) = self.month_and_day();
        format!("{}-{:02}-{day:02}", self.year(), month + 1)
    }
}

impl Add<i64> for Date {
    type Output = Self;

    fn add(self, days: i64) -> Self {
        Self(self.0 + days)
    }
}

impl Sub for Date {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.numeric())
    }
}
