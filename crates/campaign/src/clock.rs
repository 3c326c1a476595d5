use std::fmt;

use serde::{Deserialize, Serialize};

const HOUR: i64 = 60;
const DAY: i64 = 24 * HOUR;
const MORNING: i64 = 8 * HOUR;

/// A moment in the campaign, in minutes since the midnight that began day 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock(i64);

impl Clock {
    pub const MINUTES_A_DAY: i64 = DAY;

    pub fn after(self, minutes: i64) -> Self {
        Self(self.0.saturating_add(minutes))
    }

    pub fn after_days(self, days: i32) -> Self {
        self.after(i64::from(days) * DAY)
    }

    pub fn minutes_since(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The first 08:00 after this moment.
    pub fn next_morning(self) -> Self {
        self.after(DAY - (self.0 - MORNING).rem_euclid(DAY))
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self(MORNING)
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Day {}, {:02}:{:02}", self.0 / DAY + 1, self.0 % DAY / HOUR, self.0 % HOUR)
    }
}
