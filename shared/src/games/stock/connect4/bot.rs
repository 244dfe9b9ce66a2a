//! The hard level of Connect4. A shallow search ranks the moves, and the solver overrules it if there is time.

use super::solver::{BOTTOM, Bits, Solver, slot};
use crate::games::Thinking;

/// With fewer pieces than this the solver would not finish, so the time goes to looking further ahead.
const OPENING: u32 = 8;
/// A search to this depth takes a few milliseconds, and is made however little time there is.
const GLANCE: u32 = 5;
/// A review sees any win that is forced within so many plies.
const TACTICS: u32 = 7;
const LOOK_AHEAD: u32 = 11;
const MAX_DEPTH: u32 = 21;
const WIN: i32 = 10_000;
const TABLE_BITS: u32 = 19;
/// When the board fills up, rows 1, 3 and 5 fall to the first player, and the rest to the second.
const ODD_ROWS: u64 = BOTTOM * 0b01_0101;

/// A position's key, how deep it was searched, and the least and most that it is worth.
type Entry = (u64, u32, i32, i32);

/// Chooses the cell to fill.
pub fn choose(bits: Bits, thinking: &mut Thinking<'_>) -> Option<u64> {
    let safe = bits.safe_moves();
    if bits.winning_moves() != 0 || safe.count_ones() < 2 {
        let block = bits.open() & bits.threats(bits.other);
        let moves =
            [bits.winning_moves(), safe, block, bits.open()].into_iter().find(|&moves| moves != 0);
        return bits.in_order(moves?).next();
    }
    let mut ranked = thinking.random.shuffled(bits.in_order(safe).collect());
    let (mut table, mut has_time) = (vec![(0, 0, 0, 0); 1 << TABLE_BITS], || thinking.has_time());
    ranked.sort_by_cached_key(|&cell| {
        alpha_beta(bits.after(cell), GLANCE, -WIN, WIN, &mut table, &mut || true)
    });
    let mut worth = |&cell: &u64| {
        Some((
            alpha_beta(bits.after(cell), LOOK_AHEAD, -WIN, WIN, &mut table, &mut has_time)?,
            cell,
        ))
    };
    let Some(mut looked) = ranked.iter().map(&mut worth).collect::<Option<Vec<_>>>() else {
        return Some(ranked[0]);
    };
    looked.sort_by_key(|&(for_opponent, _)| for_opponent);
    ranked = looked.into_iter().map(|(_, cell)| cell).collect();
    if bits.filled().count_ones() < OPENING {
        deepen(bits, &mut ranked, &mut table, &mut has_time);
        return Some(ranked[0]);
    }

    let mut solver = Solver::new();
    let (mut drawn, mut unsolved) = (None, None);
    for &cell in &ranked {
        let next = bits.after(cell);
        match solver.beats(next, -1, &mut has_time) {
            Some(false) => return Some(cell),
            _ if drawn.is_some() => {}
            _ => match solver.beats(next, 0, &mut has_time) {
                Some(false) => drawn = Some(cell),
                Some(true) => {}
                None => unsolved = unsolved.or(Some(cell)),
            },
        }
    }
    drawn.or(unsolved).or(Some(ranked[0]))
}

/// Gives a judge of the mover's chances with each cell. Only a result that is forced soon gets 0 or 100.
pub fn look_ahead(bits: Bits) -> impl FnMut(u64) -> u8 {
    let mut table = vec![(0, 0, 0, 0); 1 << TABLE_BITS];
    move |cell| match bits.after(cell) {
        _ if bits.winning_moves() & cell != 0 => 100,
        next if next.winning_moves() != 0 => 0,
        next => match -alpha_beta(next, TACTICS, -WIN, WIN, &mut table, &mut || true)
            .unwrap_or_default()
        {
            score if score.abs() > WIN / 2 => 100 * u8::from(score > 0),
            score => (50 + score / 2).clamp(25, 75) as u8,
        },
    }
}

/// Looks ever further ahead while there is time, and keeps the best move so far at the front.
fn deepen(bits: Bits, ranked: &mut [u64], table: &mut [Entry], has_time: &mut dyn FnMut() -> bool) {
    for depth in (LOOK_AHEAD + 2..=MAX_DEPTH).step_by(2) {
        let mut beta = WIN;
        for place in 0..ranked.len() {
            let next = bits.after(ranked[place]);
            let Some(for_opponent) = alpha_beta(next, depth, -WIN, beta, table, has_time) else {
                return;
            };
            if for_opponent < beta {
                beta = for_opponent;
                ranked[..=place].rotate_right(1);
            }
        }
    }
}

/// Searches to a fixed depth, unless time runs out. The mover must have no immediate win.
fn alpha_beta(
    bits: Bits,
    depth: u32,
    mut alpha: i32,
    beta: i32,
    table: &mut [Entry],
    has_time: &mut dyn FnMut() -> bool,
) -> Option<i32> {
    let (moves, played) = (bits.safe_moves(), bits.filled().count_ones());
    match (moves, depth) {
        _ if played == 42 => return Some(0),
        (0, _) => return Some(played as i32 - WIN),
        (_, 0) => return Some(evaluate(bits)),
        // Asking the clock costs more than a shallow search.
        (_, 6..) if !has_time() => return None,
        _ => {}
    }
    let (slot, floor) = (slot(bits.key(), TABLE_BITS), alpha);
    match table[slot] {
        (key, deep, least, most) if key == bits.key() && deep >= depth => match () {
            () if least >= beta || least == most => return Some(least),
            () if most <= alpha => return Some(most),
            () => {}
        },
        _ => {}
    }
    // A forced move costs no depth.
    let deeper = depth - u32::from(!moves.is_power_of_two());
    for cell in bits.in_order(moves) {
        alpha = alpha.max(-alpha_beta(bits.after(cell), deeper, -beta, -alpha, table, has_time)?);
        if alpha >= beta {
            break;
        }
    }
    let bounds = (if alpha > floor { alpha } else { -WIN }, if alpha < beta { alpha } else { WIN });
    table[slot] = (bits.key(), depth, bounds.0, bounds.1);
    Some(alpha)
}

fn evaluate(bits: Bits) -> i32 {
    let own_rows = if bits.filled().count_ones().is_multiple_of(2) { ODD_ROWS } else { !ODD_ROWS };
    let worth = |pieces: u64, enemies: u64, rows: u64| {
        // A threat right above one of the enemy's is never reached.
        let threats = bits.threats(pieces) & !(bits.threats(enemies) << 1);
        let count = |cells: u64| cells.count_ones() as i32;
        let columns = |first: u32, number: u32| pieces & ((1 << (7 * number)) - 1) << (7 * first);
        let central = count(columns(1, 5)) + 2 * count(columns(2, 3)) + 3 * count(columns(3, 1));
        8 * count(threats)
            + 22 * count(threats & rows)
            + central
            + count(pieces & (BOTTOM * 0b1110))
    };
    worth(bits.own, bits.other, own_rows) - worth(bits.other, bits.own, !own_rows)
}
