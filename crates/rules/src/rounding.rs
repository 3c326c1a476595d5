use std::fmt;

use serde::{Deserialize, Serialize};

/// `a/b` as the rules write it: toward minus infinity. A divisor below 1 counts as 1.
#[inline]
pub fn divide_down(number: i32, by: i32) -> i32 {
    number.div_euclid(by.max(1))
}

/// `a/b` toward plus infinity. A divisor below 1 counts as 1.
#[inline]
pub fn divide_up(number: i32, by: i32) -> i32 {
    let by = by.max(1);
    number.div_euclid(by) + i32::from(number.rem_euclid(by) != 0)
}

/// A share of something, from 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(try_from = "i32")]
pub struct Percent(i32);

crate::written_as!(Percent, schemars::json_schema!({ "type": "integer", "minimum": 0, "maximum": 100 }));

impl Percent {
    pub const ALL: Self = Self(100);

    #[inline]
    pub fn clamped(points: i32) -> Self {
        Self(points.clamp(0, 100))
    }

    #[inline]
    pub fn points(self) -> i32 {
        self.0
    }

    #[inline]
    pub fn of_down(self, whole: i32) -> i32 {
        (i64::from(whole) * i64::from(self.0)).div_euclid(100) as i32
    }

    #[inline]
    pub fn of_up(self, whole: i32) -> i32 {
        (i64::from(whole) * i64::from(self.0) + 99).div_euclid(100) as i32
    }
}

impl TryFrom<i32> for Percent {
    type Error = String;

    fn try_from(points: i32) -> Result<Self, String> {
        if (0..=100).contains(&points) {
            Ok(Self(points))
        } else {
            Err(format!("{points} is not a percentage from 0 to 100"))
        }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}%", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// P4
    #[test]
    fn half_of_minus_three_rounds_down_to_minus_two() {
        assert_eq!([divide_down(-3, 2), divide_down(3, 2), divide_down(-4, 2)], [-2, 1, -2]);
        assert_eq!([divide_up(-3, 2), divide_up(3, 2), divide_up(4, 2)], [-1, 2, 2]);
    }

    /// H1
    #[test]
    fn twelve_percent_of_fourteen_is_one_or_two() {
        assert_eq!([Percent::clamped(12).of_down(14), Percent::clamped(12).of_up(14)], [1, 2]);
        assert_eq!(Percent::clamped(130).of_up(14), 14);
    }
}
