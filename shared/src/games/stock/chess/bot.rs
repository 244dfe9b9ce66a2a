//! Chess by alpha-beta, deepened while there is time. The lower levels look less far, and misjudge.

use std::cmp::Reverse;

use cozy_chess::{Board, Color, Move, Piece, Square};

use crate::games::{Level, Thinking, Verdict};

/// The pieces' values in hundredths of a pawn, in the order of `Piece`.
const PIECE_VALUES: [i32; 6] = [100, 310, 325, 500, 925, 0];
const MATE: i32 = 100_000;
const MAX_PLY: usize = 40;
/// A review looks so many plies past a move, and counts a lead of more than this margin as a win.
const REVIEW_DEPTH: i32 = 2;
const REVIEW_MARGIN: i32 = 180;

/// `earlier` has the positions before this one that could come again.
pub fn choose(board: &Board, earlier: &[Board], thinking: &mut Thinking<'_>) -> Option<Move> {
    let (depths, error) = match thinking.level {
        Level::Easy => (1, 260),
        Level::Medium => (2, 40),
        Level::Hard => (20, 4),
    };
    let moves = thinking.random.shuffled(moves_of(board, false));
    let mut moves: Vec<_> =
        moves.into_iter().map(|each| (each, thinking.random.below(error) as i32)).collect();
    let path = earlier.iter().chain([board]).map(Board::hash).collect();
    let mut search = Search { thinking, path, killers: [None; MAX_PLY], visited: 0 };
    'deepening: for depth in 0..depths {
        let mut best = -2 * MATE;
        for index in 0..moves.len() {
            let (candidate, bias) = moves[index];
            let Some(value) = search.after(board, candidate, depth, 0, (best - bias, 2 * MATE))
            else {
                break 'deepening;
            };
            // A mate gets no bias, which could make a slower mate look better than a quicker one.
            let value = if value.abs() > MATE / 2 { value } else { value + bias };
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
        }
        if best > MATE / 2 {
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
    let path = earlier.iter().chain([board]).map(Board::hash).collect();
    let mut search = Search { thinking, path, killers: [None; MAX_PLY], visited: 0 };
    let after = search.after(board, played, REVIEW_DEPTH, 0, (-2 * MATE, 2 * MATE))?;
    let (mut best, mut before) = (played, after);
    for candidate in moves_of(board, false) {
        let value = search.after(board, candidate, REVIEW_DEPTH, 0, (before, 2 * MATE))?;
        (best, before) = if value > before { (candidate, value) } else { (best, before) };
    }
    Some(Verdict::estimate(best, before, after, REVIEW_MARGIN))
}

struct Search<'a, 'b> {
    thinking: &'a mut Thinking<'b>,
    /// The positions before this one, since going back to one leads to a draw.
    path: Vec<u64>,
    /// At each ply, the last quiet move that ended a search early.
    killers: [Option<Move>; MAX_PLY],
    visited: u32,
}

impl Search<'_, '_> {
    /// What a move is worth to its player, unless time runs out.
    fn after(
        &mut self,
        board: &Board,
        played: Move,
        depth: i32,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        self.visited += 1;
        // The first 5,000 positions are always searched, which is enough to see a hanging piece.
        if self.visited.is_multiple_of(256) && self.visited > 5000 && !self.thinking.has_time() {
            return None;
        }
        let mut board = board.clone();
        board.play_unchecked(played);
        if self.path.contains(&board.hash()) {
            return Some(0);
        }
        self.path.push(board.hash());
        let value = self.best(&board, depth, ply + 1, (-beta, -alpha));
        self.path.pop();
        Some(-value?)
    }

    /// Scores a position by negamax. Past its depth it follows only captures and escapes from check.
    fn best(
        &mut self,
        board: &Board,
        depth: i32,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let in_check = !board.checkers().is_empty();
        if !board.generate_moves(|_| true) {
            return Some(if in_check { ply as i32 - MATE } else { 0 });
        }
        let may_stand_pat = depth <= 0 && !in_check;
        let mut best = if may_stand_pat || ply == MAX_PLY { evaluate(board) } else { -2 * MATE };
        if best >= beta || ply == MAX_PLY {
            return Some(best);
        }
        let mut moves = moves_of(board, may_stand_pat);
        moves.sort_by_cached_key(|&each| {
            Reverse(gain(board, each).max((self.killers[ply] == Some(each)).into()))
        });
        for each in moves {
            let value = self.after(board, each, depth - 1, ply, (alpha.max(best), beta))?;
            best = best.max(value);
            if best >= beta {
                if gain(board, each) == 0 {
                    self.killers[ply] = Some(each);
                }
                break;
            }
        }
        Some(best)
    }
}

fn moves_of(board: &Board, only_gains: bool) -> Vec<Move> {
    let mut moves = Vec::with_capacity(48);
    board.generate_moves(|of_one_piece| {
        moves.extend(of_one_piece.into_iter().filter(|&each| !only_gains || gain(board, each) > 0));
        false
    });
    moves
}

/// Ranks a move by most valuable victim, then least valuable attacker. A quiet move gets zero.
fn gain(board: &Board, played: Move) -> i32 {
    let is_capture = board.colors(!board.side_to_move()).has(played.to);
    let won = if is_capture { board.piece_on(played.to) } else { played.promotion };
    let attacker = || board.piece_on(played.from).map_or(0, |piece| piece as i32);
    won.map_or(0, |piece| PIECE_VALUES[piece as usize] - attacker())
}

fn evaluate(board: &Board) -> i32 {
    let officers = board.occupied() & !board.pieces(Piece::Pawn) & !board.pieces(Piece::King);
    let is_ending = officers.len() <= 4;
    let side = |colour: Color| -> i32 {
        let of_kind = |piece| {
            let squares = board.colored_pieces(colour, piece).into_iter();
            squares
                .map(|square| piece_square_value(piece, square.relative_to(colour), is_ending))
                .sum::<i32>()
        };
        Piece::ALL.into_iter().map(of_kind).sum()
    };
    let lead = side(board.side_to_move()) - side(!board.side_to_move());
    let [white, black] = Color::ALL.map(|colour| board.king(colour));
    let apart = (white.file() as i32 - black.file() as i32).abs()
        + (white.rank() as i32 - black.rank() as i32).abs();
    // To give mate, the stronger king must come close.
    if is_ending && lead.abs() > 400 { lead - lead.signum() * 6 * apart } else { lead }
}

fn piece_square_value(piece: Piece, square: Square, is_ending: bool) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    let (across, along) = (file.min(7 - file), rank.min(7 - rank));
    PIECE_VALUES[piece as usize]
        + match piece {
            Piece::Pawn if is_ending => 3 * rank * rank,
            Piece::Pawn => rank * rank + across * across * (rank - 1).min(2),
            Piece::Knight => 7 * (across + along),
            Piece::Bishop => 3 * across + 10 * along.min(2),
            Piece::Rook => 3 * across + 15 * i32::from(rank == 6),
            Piece::Queen => across + along,
            Piece::King if is_ending => 9 * (across + along),
            Piece::King => 30 * i32::from(matches!(file, 1 | 2 | 6)) - 25 * rank,
        }
}
