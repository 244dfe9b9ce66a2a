//! Othello by alpha-beta, for the hard level and for reviews. It values corners and freedom of choice, and solves the ending.

use super::discs::Discs;
use crate::games::{Outlook, Thinking, Verdict};

/// Each corner, the square on its diagonal, and the two beside it.
const CORNERS: [[u64; 3]; 4] = [
    [1, 1 << 9, 1 << 1 | 1 << 8],
    [1 << 7, 1 << 14, 1 << 6 | 1 << 15],
    [1 << 56, 1 << 49, 1 << 48 | 1 << 57],
    [1 << 63, 1 << 54, 1 << 55 | 1 << 62],
];
const EDGES: u64 = 0xff81_8181_8181_81ff;
/// A finished game is worth this much, and one more for each disc of its lead.
const WIN: i32 = 10_000;
const INFINITE: i32 = 2 * WIN;
const REVIEW_VISITS: u32 = 400_000;
const REVIEW_MARGIN: i32 = 45;

struct Search<'a, 'b> {
    thinking: &'a mut Thinking<'b>,
    visits_left: u32,
}

pub fn choose(discs: Discs, thinking: &mut Thinking<'_>) -> Option<u64> {
    let mut moves = thinking.random.shuffled(squares(discs.open()).collect());
    let mut search = Search { thinking, visits_left: u32::MAX };
    (1..=discs.empty().count_ones())
        .map_while(|depth| search.rank(discs, &mut moves, depth, -INFINITE))
        .count();
    moves.first().copied()
}

pub fn judge(discs: Discs, played: u64, thinking: &mut Thinking<'_>) -> Option<Verdict<u64>> {
    let (mut others, empty) =
        (squares(discs.open() & !played).collect::<Vec<_>>(), discs.empty().count_ones());
    let mut search = Search { thinking, visits_left: REVIEW_VISITS };
    let at_depth = |depth| {
        let after = search.rank(discs, &mut [played], depth, -INFINITE)?;
        let (before, best) = (
            search.rank(discs, &mut others, depth, after)?,
            others.first().copied().unwrap_or(played),
        );
        Some(match depth == empty {
            true => Verdict::exact(best, Outlook::of(before, 0), Outlook::of(after, 0), None),
            false => Verdict::estimate(best, before, after, REVIEW_MARGIN),
        })
    };
    // Odd and even depths favour different sides, so only every other one is searched.
    (1..=empty).filter(|depth| depth % 2 == empty % 2).map_while(at_depth).last()
}

impl Search<'_, '_> {
    /// Brings the best move to the front, and gives its value, or `floor` if none beats that.
    fn rank(&mut self, discs: Discs, moves: &mut [u64], depth: u32, mut floor: i32) -> Option<i32> {
        for index in 0..moves.len() {
            let value = -self.value(discs.after(moves[index]), depth - 1, -INFINITE, -floor)?;
            if value > floor {
                floor = value;
                moves[..=index].rotate_right(1);
            }
        }
        Some(floor)
    }

    fn value(&mut self, discs: Discs, depth: u32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.visits_left = self
            .visits_left
            .checked_sub(1)
            .filter(|left| left % 512 != 0 || self.thinking.has_time())?;
        let open = discs.open();
        if open == 0 && discs.passed().open() == 0 {
            let lead = discs.own.count_ones() as i32 - discs.other.count_ones() as i32;
            return Some(lead.signum() * WIN + lead);
        } else if open == 0 {
            return Some(-self.value(discs.passed(), depth, -beta, -alpha)?);
        } else if depth == 0 {
            return Some(worth(discs) - worth(discs.passed()));
        }
        let mut positions: Vec<_> = squares(open).map(|square| discs.after(square)).collect();
        if depth > 2 {
            positions.sort_by_cached_key(|&next| worth(next) - worth(next.passed()));
        }
        for next in positions {
            alpha = alpha.max(-self.value(next, depth - 1, -beta, -alpha)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}

fn worth(discs: Discs) -> i32 {
    let (count, own, empty) =
        (|squares: u64| squares.count_ones() as i32, discs.own, discs.empty());
    let corner = |[corner, diagonal, beside]: [u64; 3]| match empty & corner {
        0 => 70 * count(own & corner),
        _ => -35 * count(own & diagonal) - 8 * count(own & beside),
    };
    // An edge's discs can never be flipped if they reach a corner of their colour.
    let along_edge = |safe: u64, _| {
        safe | own
            & EDGES
            & ((safe & !0x8080_8080_8080_8080) << 1
                | (safe & !0x0101_0101_0101_0101) >> 1
                | safe << 8
                | safe >> 8)
    };
    let safe = (0..6).fold(own & 0x8100_0000_0000_0081, along_edge);
    let frontier = own
        & (empty << 8
            | empty >> 8
            | (empty & !0x8080_8080_8080_8080) << 1
            | (empty & !0x0101_0101_0101_0101) >> 1);
    CORNERS.into_iter().map(corner).sum::<i32>() + 12 * count(safe) + 9 * count(discs.open())
        - 4 * count(frontier)
}

fn squares(set: u64) -> impl Iterator<Item = u64> {
    (0..64).map(|index| 1 << index).filter(move |square| set & square != 0)
}
