//! A drawing as strokes, and as text.
//!
//! Strokes are parted by spaces. Each is a digit for its colour, a digit for its width, and then three
//! base64url digits for each point, which hold `x * 512 + y`.

use std::fmt::{self, Write};
use std::str::FromStr;

/// A drawing is a square with so many points along a side.
pub const SIDE: u16 = 512;
/// The most bytes that a drawing has as text.
pub const MAX_DRAWING: usize = 12_000;
/// The colours. The last is the paper's, and so erases.
pub const COLOURS: [&str; 8] =
    ["#2b2340", "#d93a2f", "#f9bd2f", "#2f9e57", "#2563d9", "#d96bb3", "#8a5a2b", "#ffffff"];
/// The widths of the pen.
pub const WIDTHS: [u8; 3] = [5, 14, 40];

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

type Point = (u16, u16);

/// What is drawn while a finger is down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// An index into [`COLOURS`].
    pub colour: u8,
    /// An index into [`WIDTHS`].
    pub width: u8,
    /// The stroke's path. It has at least one point, and each lies within [`SIDE`].
    pub points: Vec<Point>,
}

/// Strokes, in the order in which they were drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing(pub Vec<Stroke>);

impl Stroke {
    /// Drops the points that lie within this distance of the line without them (Douglas and Peucker's method).
    pub fn simplify(&mut self, tolerance: i64) {
        let (mut kept, mut ends) = (vec![0], vec![self.points.len() - 1]);
        while let (Some(&from), Some(&to)) = (kept.last(), ends.last()) {
            let distance = |&index: &usize| {
                squared_distance(self.points[index], self.points[from], self.points[to])
            };
            match (from + 1..to)
                .max_by_key(distance)
                .filter(|index| distance(index) > tolerance * tolerance)
            {
                Some(furthest) => ends.push(furthest),
                None => kept.extend(ends.pop().filter(|&to| to > from)),
            }
        }
        self.points = kept.into_iter().map(|index| self.points[index]).collect();
    }
}

/// The square of the distance from a point to the segment between two others.
fn squared_distance(point: Point, from: Point, to: Point) -> i64 {
    let between =
        |a: Point, b: Point| (i64::from(b.0) - i64::from(a.0), i64::from(b.1) - i64::from(a.1));
    let dot = |a: (i64, i64), b: (i64, i64)| a.0 * b.0 + a.1 * b.1;
    let (line, offset, beyond) = (between(from, to), between(from, point), between(to, point));
    match (dot(line, offset), dot(line, beyond)) {
        (..=0, _) => dot(offset, offset),
        (_, 0..) => dot(beyond, beyond),
        _ => (line.0 * offset.1 - line.1 * offset.0).pow(2) / dot(line, line),
    }
}

impl Drawing {
    /// How many bytes the drawing has as text.
    pub fn size(&self) -> usize {
        self.0.iter().map(|stroke| 3 + 3 * stroke.points.len()).sum()
    }

    /// Adds a stroke. If the drawing is then too large, all of it is made coarser, and in the end the stroke is cut short.
    pub fn add(&mut self, mut stroke: Stroke) {
        stroke.simplify(1);
        self.0.push(stroke);
        for tolerance in [2, 3, 5] {
            if self.size() > MAX_DRAWING {
                self.0.iter_mut().for_each(|stroke| stroke.simplify(tolerance));
            }
        }
        let excess = self.size().saturating_sub(MAX_DRAWING).div_ceil(3);
        if let Some(last) = self.0.last_mut() {
            last.points.truncate(last.points.len().saturating_sub(excess));
        }
        self.0.retain(|stroke| !stroke.points.is_empty());
    }

    /// A rough picture for a terminal.
    pub(super) fn sketch(&self) -> String {
        let mut cells = [[' '; 48]; 24];
        for Stroke { colour, points, .. } in &self.0 {
            for (from, to) in points.iter().zip(points.iter().skip(1).chain(points.last())) {
                for step in 0..=48 {
                    let along = |from: u16, to: u16| {
                        usize::from(from * (48 - step) + to * step) / usize::from(SIDE)
                    };
                    cells[along(from.1, to.1) / 2][along(from.0, to.0)] =
                        if usize::from(*colour) == COLOURS.len() - 1 { ' ' } else { '#' };
                }
            }
        }
        cells.map(String::from_iter).join("\n")
    }
}

impl FromStr for Drawing {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let point = |digits: &[u8; 3]| {
            let value = digits.iter().try_fold(0, |value, digit| {
                Some(64 * value + DIGITS.iter().position(|known| known == digit)?)
            })?;
            Some(((value >> 9) as u16, value as u16 % SIDE))
        };
        let stroke = |word: &str| match word.as_bytes() {
            [colour @ b'0'..=b'7', width @ b'0'..=b'2', rest @ ..]
                if let (points @ [_, ..], []) = rest.as_chunks() =>
            {
                Some(Stroke {
                    colour: colour - b'0',
                    width: width - b'0',
                    points: points.iter().map(point).collect::<Option<_>>()?,
                })
            }
            _ => None,
        };
        text.split_ascii_whitespace().map(stroke).collect::<Option<_>>().map(Self).ok_or(())
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Stroke { colour, width, points }) in self.0.iter().enumerate() {
            write!(f, "{}{colour}{width}", if index == 0 { "" } else { " " })?;
            for value in points.iter().map(|&(x, y)| usize::from(x) << 9 | usize::from(y)) {
                [12, 6, 0]
                    .into_iter()
                    .try_for_each(|shift| f.write_char(DIGITS[value >> shift & 63].into()))?;
            }
        }
        Ok(())
    }
}
