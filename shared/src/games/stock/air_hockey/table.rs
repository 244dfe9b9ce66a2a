//! The table's physics. The origin is its centre, and speeds are for one tick.

use serde::{Deserialize, Serialize};

use super::vector::Vector;
use crate::games::Seat;

/// From the centre to a corner, if the corners were square.
pub const HALF: Vector = Vector { x: 4500, y: 7500 };
/// Half the width of a goal.
pub const GOAL: i32 = 1750;
/// The radius of the corners. It is larger than a mallet's, so a mallet reaches the puck everywhere.
pub const CORNER: i32 = 1500;
/// The puck's radius.
pub const PUCK: i32 = 400;
/// A mallet's radius.
pub const MALLET: i32 = 680;
/// A mallet crosses the table's width in a quarter of a second.
pub const MALLET_SPEED: i32 = 520;
/// The puck runs the table's length in three quarters of a second, which leaves time to answer at a round trip of 100 ms.
pub const PUCK_SPEED: i32 = 320;

/// A tick is cut into so many parts. In one, the puck and a mallet close in by less than the puck's radius.
const PARTS: i32 = 4;
/// The percentage of its speed with which the puck comes off a wall or a mallet.
const BOUNCE: i32 = 85;
/// The puck loses one part in so many of its speed at each tick. Below that speed it glides on.
const FRICTION: i32 = 120;
/// Rounding may leave the puck this far inside a mallet.
const SLACK: i32 = 12;

/// All that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Table {
    /// Each seat's mallet.
    pub mallets: [Vector; 2],
    /// The puck's centre.
    pub puck: Vector,
    /// The puck's speed.
    pub speed: Vector,
}

/// Gives 1 for the seat whose goal is at the bottom, and -1 for the other.
pub fn side(seat: Seat) -> i32 {
    if seat.0 == 0 { 1 } else { -1 }
}

/// The place in a seat's half that is nearest to a point, and in which its mallet fits.
pub fn within_reach(seat: Seat, point: Vector) -> Vector {
    let point = Vector { y: side(seat) * (side(seat) * point.y).max(MALLET), ..point };
    point - beyond_walls(point, MALLET)
}

/// How far a disc sticks out past the walls, if the goals are taken to be walls too.
fn beyond_walls(centre: Vector, radius: i32) -> Vector {
    let (across, along) = (HALF.x - CORNER, HALF.y - CORNER);
    let out =
        centre - Vector { x: centre.x.clamp(-across, across), y: centre.y.clamp(-along, along) };
    out - out.at_most(CORNER - radius)
}

impl Table {
    pub(super) fn new() -> Self {
        let mallets = [1, -1].map(|side| Vector { x: 0, y: side * (HALF.y - 3 * MALLET) });
        Self { mallets, puck: Vector::default(), speed: Vector::default() }
    }

    /// Where a mallet is after a tick, with nothing in its way.
    pub fn next_place(&self, seat: Seat, aim: Vector) -> Vector {
        let mallet = self.mallets[seat.index()];
        mallet + (within_reach(seat, aim) - mallet).at_most(MALLET_SPEED)
    }

    /// Advances a tick in which each mallet makes for its aim. It stops at a goal, and gives the seat that scored.
    pub(super) fn advance(&mut self, aims: [Vector; 2]) -> Option<Seat> {
        let strokes = [0, 1].map(|seat| {
            self.next_place(Seat(seat), aims[seat as usize]) - self.mallets[seat as usize]
        });
        for part in 0..PARTS {
            let share = |whole: Vector| whole.scaled(part + 1, PARTS) - whole.scaled(part, PARTS);
            let before = *self;
            self.puck = self.puck + share(self.speed);
            (0..2).for_each(|index| self.meet_mallet(index, strokes[index]));
            if self.is_wedged(&before) {
                *self = Self { speed: before.speed.scaled(-BOUNCE, 100), ..before };
            }
            for (index, stroke) in strokes.into_iter().enumerate() {
                let before = *self;
                self.mallets[index] = self.mallets[index] + share(stroke);
                self.meet_mallet(index, stroke);
                if self.is_wedged(&before) {
                    *self = Self { speed: self.squirt(index), ..before };
                }
            }
            if self.puck.y.abs() >= HALF.y {
                return Some(Seat(u8::from(self.puck.y > 0)));
            }
        }
        self.speed = self.speed - self.speed.scaled(1, FRICTION);
        None
    }

    /// How deep the puck is in a mallet.
    pub fn overlap(&self) -> i32 {
        PUCK + MALLET
            - (self.puck - self.mallets[0]).length().min((self.puck - self.mallets[1]).length())
    }

    fn is_wedged(&self, before: &Self) -> bool {
        self.overlap() > SLACK.max(before.overlap())
    }

    /// A puck that is pinched against a wall stops the mallet, and shoots out sideways.
    fn squirt(&self, index: usize) -> Vector {
        let away = self.puck - self.mallets[index];
        let sideways = Vector { x: away.y, y: -away.x }.resized(PUCK_SPEED / 2);
        let is_open = |way: Vector| {
            beyond_walls(self.puck + way, PUCK).length()
                <= beyond_walls(self.puck - way, PUCK).length()
        };
        if is_open(sideways) { sideways } else { sideways.scaled(-1, 1) }
    }

    fn meet_mallet(&mut self, index: usize, stroke: Vector) {
        self.meet_disc(self.mallets[index], MALLET, stroke);
        self.meet_walls();
    }

    fn meet_walls(&mut self) {
        if self.puck.x.abs() < GOAL {
            let post = Vector { x: self.puck.x.signum() * GOAL, y: self.puck.y.signum() * HALF.y };
            if post.x != 0 {
                self.meet_disc(post, 0, Vector::default());
            }
        } else {
            let out = beyond_walls(self.puck, PUCK);
            self.puck = self.puck - out;
            self.bounce(Vector::default() - out, Vector::default());
        }
    }

    fn meet_disc(&mut self, centre: Vector, radius: i32, speed: Vector) {
        let away = Some(self.puck - centre).filter(|away| away.length() > 0);
        let away = away.unwrap_or(Vector { x: 0, y: -centre.y.signum() });
        if away.length() < PUCK + radius {
            self.puck = centre + away.resized(PUCK + radius);
            self.bounce(away, speed);
        }
    }

    /// Turns the puck off a surface that faces along `normal`, and has this speed.
    fn bounce(&mut self, normal: Vector, surface: Vector) {
        let normal = normal.scaled(1024, 1).resized(1024);
        let closing = ((surface - self.speed).dot(normal) / 1024).max(0) as i32;
        self.speed =
            (self.speed + normal.scaled(closing * (100 + BOUNCE), 1024 * 100)).at_most(PUCK_SPEED);
    }
}
