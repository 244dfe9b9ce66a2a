//! Alpha-beta, with a table of positions, a null move, and less depth for the later quiet moves.

use cozy_chess::{Board, Move, Piece, get_pawn_attacks};

use super::evaluation::{VALUES, evaluate};
use crate::games::Thinking;

pub const MATE: i32 = 30_000;
pub const INFINITE: i32 = MATE + 1;
const MAX_PLY: usize = 60;
const TABLE_SIZE: usize = 1 << 17;
/// So many positions are always searched, which is enough to see a hanging piece.
const GLANCE: u32 = 5000;

#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    best: Option<Move>,
    depth: i8,
    /// The least and the most that the position is worth.
    bounds: (i16, i16),
}

pub struct Search<'a, 'b> {
    thinking: &'a mut Thinking<'b>,
    /// The positions before this one, since going back to one leads to a draw.
    path: Vec<u64>,
    table: Vec<Entry>,
    /// At each ply, the last quiet move that ended a search early.
    killers: [Option<Move>; MAX_PLY],
    /// How often a quiet move between two squares has done so.
    history: Vec<[i32; 64]>,
    visited: u32,
    max_visits: u32,
}

impl<'a, 'b> Search<'a, 'b> {
    /// `earlier` has the positions before this one that could come again.
    pub fn new(
        board: &Board,
        earlier: &[Board],
        thinking: &'a mut Thinking<'b>,
        max_visits: u32,
    ) -> Self {
        let path = earlier.iter().chain([board]).map(Board::hash).collect();
        Self {
            thinking,
            path,
            table: vec![Entry::default(); TABLE_SIZE],
            killers: [None; MAX_PLY],
            history: vec![[0; 64]; 64],
            visited: 0,
            max_visits,
        }
    }

    /// What a move is worth to its player, unless time runs out. A move that is no better than `floor` may get any such value.
    pub fn weigh(&mut self, board: &Board, played: Move, depth: i32, floor: i32) -> Option<i32> {
        let next = &after(board, played);
        if floor > -INFINITE && self.enter(next, depth, 0, (floor, floor + 1))? <= floor {
            return Some(floor);
        }
        self.enter(next, depth, 0, (floor, INFINITE))
    }

    /// Scores the position after a move, for the player who made it.
    fn enter(
        &mut self,
        board: &Board,
        depth: i32,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        self.visited += 1;
        if self.visited.is_multiple_of(256)
            && self.visited > GLANCE
            && (self.visited > self.max_visits || !self.thinking.has_time())
        {
            return None;
        }
        if board.halfmove_clock() >= 100
            || self
                .path
                .iter()
                .rev()
                .take(board.halfmove_clock().into())
                .any(|&hash| hash == board.hash())
        {
            return Some(0);
        }
        self.path.push(board.hash());
        let value = self.best(board, depth, ply + 1, (-beta, -alpha));
        self.path.pop();
        Some(-value?)
    }

    /// Past its depth it follows only captures, and escapes from check.
    fn best(
        &mut self,
        board: &Board,
        depth: i32,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let (in_check, slot) = (!board.checkers().is_empty(), board.hash() as usize % TABLE_SIZE);
        let depth = if in_check { depth.max(0) + i32::from(depth >= 0) } else { depth };
        let known = Some(self.table[slot]).filter(|entry| entry.hash == board.hash());
        match known
            .filter(|entry| i32::from(entry.depth) >= depth)
            .map(|entry| (i32::from(entry.bounds.0), i32::from(entry.bounds.1)))
        {
            Some((least, most)) if least >= beta || least == most => return Some(least),
            Some((_, most)) if most <= alpha => return Some(most),
            _ => {}
        }
        let (standing, is_quiet) = (evaluate(board), depth <= 0 && !in_check);
        let may_prune = !in_check && beta == alpha + 1 && beta.abs() < MATE / 2;
        if ply == MAX_PLY
            || (is_quiet && standing >= beta)
            || (may_prune && (1..=4).contains(&depth) && standing - 110 * depth >= beta)
        {
            return Some(standing);
        }
        // With only pawns, having to move can be a loss, so passing proves nothing.
        let has_pieces = !board
            .colors(board.side_to_move())
            .is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King));
        if may_prune
            && has_pieces
            && depth >= 3
            && standing >= beta
            && let Some(passed) = board.null_move()
            && self.enter(&passed, depth - 4 - depth / 5, ply, (alpha, beta))? >= beta
        {
            return Some(beta);
        }
        let moves = self.ordered(board, is_quiet, known.and_then(|entry| entry.best), ply);
        if moves.is_empty() && !is_quiet {
            return Some(if in_check { ply as i32 - MATE } else { 0 });
        }
        let mut best = (if is_quiet { standing } else { -INFINITE }, None);
        for (count, played) in (0..).zip(moves) {
            let (floor, gain) = (alpha.max(best.0), gain(board, played));
            if is_quiet && (standing + gain + 200 < floor || is_rash(board, played)) {
                continue;
            }
            let next = &after(board, played);
            let is_dull = gain == 0 && !in_check && next.checkers().is_empty();
            if may_prune
                && is_dull
                && count > 0
                && depth <= 3
                && (count > 4 + 3 * depth * depth || standing + 130 * depth < floor)
            {
                continue;
            }
            let reduction = if is_dull && count >= 3 && depth >= 3 {
                1 + i32::from(count >= 8 && may_prune) + depth / 7
            } else {
                0
            };
            let mut value = if count == 0 || is_quiet {
                INFINITE
            } else {
                self.enter(next, depth - 1 - reduction, ply, (floor, floor + 1))?
            };
            if value > floor && (value == INFINITE || reduction > 0 || value < beta) {
                value = self.enter(next, depth - 1, ply, (floor, beta))?;
            }
            best = if value > best.0 { (value, Some(played)) } else { best };
            if value >= beta {
                if gain == 0 {
                    self.killers[ply] = Some(played);
                    self.history[played.from as usize][played.to as usize] += depth * depth;
                }
                break;
            }
        }
        // A mate's value depends on its ply, and so is kept only as a bound.
        let (least, most) = (
            if best.0 > alpha { best.0.min(MATE / 2) } else { -INFINITE },
            if best.0 < beta { best.0.max(-MATE / 2) } else { INFINITE },
        );
        if depth > 0 {
            self.table[slot] = Entry {
                hash: board.hash(),
                best: best.1,
                depth: depth as i8,
                bounds: (least as i16, most as i16),
            };
        }
        Some(best.0)
    }

    fn ordered(
        &self,
        board: &Board,
        only_gains: bool,
        first: Option<Move>,
        ply: usize,
    ) -> Vec<Move> {
        let mut moves = moves_of(board);
        moves.retain(|&each| !only_gains || gain(board, each) > 0);
        moves.sort_by_cached_key(|&each| match gain(board, each) {
            _ if Some(each) == first => i32::MIN,
            0 if Some(each) == self.killers[ply] => -(1 << 28),
            0 => -self.history[each.from as usize][each.to as usize],
            _ if is_rash(board, each) => 0,
            gain => {
                -(1 << 29) - 8 * gain + board.piece_on(each.from).map_or(0, |piece| piece as i32)
            }
        });
        moves
    }
}

pub fn moves_of(board: &Board) -> Vec<Move> {
    let mut moves = Vec::with_capacity(48);
    board.generate_moves(|of_one_piece| {
        moves.extend(of_one_piece);
        false
    });
    moves
}

fn after(board: &Board, played: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(played);
    next
}

fn gain(board: &Board, played: Move) -> i32 {
    let taken = board
        .colors(!board.side_to_move())
        .has(played.to)
        .then(|| board.piece_on(played.to))
        .flatten();
    [taken, played.promotion].into_iter().flatten().map(|piece| VALUES[piece as usize]).sum()
}

/// Whether a piece takes a lesser one that a pawn guards.
fn is_rash(board: &Board, played: Move) -> bool {
    let guards = get_pawn_attacks(played.to, board.side_to_move())
        & board.colored_pieces(!board.side_to_move(), Piece::Pawn);
    !guards.is_empty()
        && board
            .piece_on(played.from)
            .is_some_and(|piece| VALUES[piece as usize] > gain(board, played) + 50)
}
