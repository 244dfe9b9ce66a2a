//! Points and speeds, in whole numbers so that every device agrees.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A point on the table, or a movement. `y` grows toward the goal of seat 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Vector {
    /// The length, rounded down.
    pub fn length(self) -> i32 {
        self.dot(self).isqrt() as i32
    }

    pub(super) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub(super) fn scaled(self, by: i32, over: i32) -> Self {
        let scale = |part: i32| (i64::from(part) * i64::from(by) / i64::from(over.max(1))) as i32;
        Self { x: scale(self.x), y: scale(self.y) }
    }

    /// The same direction, with this length.
    pub(super) fn resized(self, length: i32) -> Self {
        self.scaled(length, self.length())
    }

    pub(super) fn at_most(self, length: i32) -> Self {
        if self.length() > length { self.resized(length) } else { self }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
