//! The computer's moves and verdicts, from a search that is deepened while there is time. The lower levels look less far, and misjudge.

use cozy_chess::{Board, Move};

use super::search::{INFINITE, MATE, Search, moves_of};
use crate::games::{Level, Thinking, Verdict};

const MAX_DEPTH: i32 = 30;
/// A review visits so many positions for a move. It is bounded by those, so that every device gives the same verdict.
const REVIEW_VISITS: u32 = 150_000;
/// A lead of so many hundredths of a pawn wins two games in three between club players.
const REVIEW_MARGIN: i32 = 120;

pub fn choose(board: &Board, earlier: &[Board], thinking: &mut Thinking<'_>) -> Option<Move> {
    let (depths, error) = match thinking.level {
        Level::Easy => (1, 260),
        Level::Medium => (2, 40),
        Level::Hard => (MAX_DEPTH, 4),
    };
    let moves = thinking.random.shuffled(moves_of(board));
    let mut moves: Vec<_> =
        moves.into_iter().map(|each| (each, thinking.random.below(error) as i32)).collect();
    let mut search = Search::new(board, earlier, thinking, u32::MAX);
    for depth in 0..depths {
        if rank(&mut search, board, &mut moves, depth, -INFINITE).is_none_or(|best| best > MATE / 2)
        {
            break;
        }
    }
    Some(moves.first()?.0)
}

pub fn judge(
    board: &Board,
    earlier: &[Board],
    played: Move,
    thinking: &mut Thinking<'_>,
) -> Option<Verdict<Move>> {
    let mut others: Vec<_> =
        moves_of(board).into_iter().filter(|&each| each != played).map(|each| (each, 0)).collect();
    let (mut search, mut verdict) = (Search::new(board, earlier, thinking, REVIEW_VISITS), None);
    for depth in 0..MAX_DEPTH {
        let Some(after) = search.weigh(board, played, depth, -INFINITE) else { break };
        let Some(before) = rank(&mut search, board, &mut others, depth, after) else { break };
        verdict = Some(Verdict::estimate(
            others.first().map_or(played, |best| best.0),
            before,
            after,
            REVIEW_MARGIN,
        ));
    }
    verdict
}

/// Brings the best move to the front, and gives its value, or `floor` if none beats that. Each move has a bias.
fn rank(
    search: &mut Search<'_, '_>,
    board: &Board,
    moves: &mut [(Move, i32)],
    depth: i32,
    floor: i32,
) -> Option<i32> {
    let mut best = floor;
    for index in 0..moves.len() {
        // A mate gets no bias, which could make a slower mate look better than a quicker one.
        let (candidate, bias) = moves[index];
        let bias_at = |value: i32| if value.abs() > MATE / 2 { 0 } else { bias };
        let value = search.weigh(board, candidate, depth, best - bias_at(best))?;
        if value + bias_at(value) > best {
            best = value + bias_at(value);
            moves[..=index].rotate_right(1);
        }
    }
    Some(best)
}
