//! The computer player. It guards its goal, and strikes a puck that lingers in its half.

use super::table::{GOAL, HALF, MALLET, PUCK, Table, side};
use super::vector::Vector;
use crate::games::{Level, Seat};

/// For each level, how fast it guards, chases and strikes. It guards more slowly than a finger, so a hard shot can beat it.
const SPEEDS: [[i32; 3]; 3] = [[22, 70, 110], [80, 120, 190], [110, 190, 230]];
/// The computer does not go after a puck that comes on faster than this.
const TOO_FAST: i32 = 110;

/// The place in front of a seat's goal that best covers it.
pub fn guard(table: &Table, seat: Seat) -> Vector {
    Vector { x: (table.puck.x / 3).clamp(-GOAL, GOAL), y: side(seat) * (HALF.y - 2 * MALLET) }
}

pub fn aim(table: &Table, seat: Seat, tick: u32, level: Level) -> Vector {
    let [guard_speed, chase_speed, strike_speed] = SPEEDS[level as usize];
    let (side, mallet, puck) =
        (side(seat), table.mallets[seat.index()], table.puck + table.speed.scaled(3, 1));
    let toward = |place: Vector, speed| mallet + (place - mallet).at_most(speed);
    if side * puck.y < -PUCK || (side * table.speed.y).abs() > TOO_FAST {
        let foreseen = crossing(table, seat).filter(|_| level == Level::Hard);
        return toward(foreseen.unwrap_or(guard(table, seat)), guard_speed);
    }
    // The computer varies its shots: at either post, and off either wall.
    let target = [GOAL / 2, -2 * HALF.x, -GOAL / 2, 2 * HALF.x, 0][tick as usize / 100 % 5];
    let shot = Vector { x: target, y: -side * HALF.y } - puck;
    let behind = puck - shot.resized(PUCK + MALLET + 250);
    let is_on_a_wall = behind.x.abs() > HALF.x - MALLET || behind.y.abs() > HALF.y - MALLET;
    if (puck - mallet).resized(100).dot(shot.resized(100)) > 9000
        || (is_on_a_wall && (side * (mallet.y - puck.y) > 0 || side * puck.y > HALF.y - 3 * MALLET))
    {
        toward(puck, strike_speed)
    } else if side * (mallet.y - puck.y) < PUCK {
        // The mallet goes round the puck, so as not to knock it into its own goal.
        let round =
            if puck.x > mallet.x && puck.x > 2 * MALLET - HALF.x || puck.x > HALF.x - 3 * MALLET {
                -1
            } else {
                1
            };
        toward(Vector { x: puck.x + round * (PUCK + MALLET + 300), y: behind.y }, chase_speed)
    } else {
        toward(behind, chase_speed)
    }
}

/// Where an oncoming puck will cross the line that is guarded, after any bounce off the sides.
fn crossing(table: &Table, seat: Seat) -> Option<Vector> {
    let (y, wall) = (guard(table, seat).y, HALF.x - PUCK);
    let ticks = (y - table.puck.y)
        .checked_div(table.speed.y)
        .filter(|&ticks| ticks >= 0 && side(seat) * table.speed.y > 0)?;
    let unfolded = (table.puck.x + table.speed.x * ticks - wall).rem_euclid(4 * wall);
    Some(Vector { x: ((unfolded - 2 * wall).abs() - wall).clamp(-GOAL, GOAL), y })
}
