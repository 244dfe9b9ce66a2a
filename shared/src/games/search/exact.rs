//! Searches a game for two to its end, when that is near. It makes small games and endings perfect.

use super::Searchable;
use crate::Random;
use crate::games::{Outlook, Seat, Turn, Verdict};

/// The most positions that one search visits. All of tic-tac-toe takes a fifth of this.
const MAX_POSITIONS: u32 = 150_000;
const MAX_DEPTH: i8 = 16;

/// The best move for `seat`, whose turn it is, unless the end is too far or every move loses.
pub fn choose<G: Searchable>(game: &G, seat: Seat, random: &mut Random) -> Option<G::Move> {
    let mut search = Search { seat, positions_left: MAX_POSITIONS };
    let (mut best, mut chosen) = (-1, None);
    for candidate in random.shuffled(game.legal_moves()) {
        let value = search.after(game, candidate.clone(), MAX_DEPTH, (best, i8::MAX))?;
        if value > best {
            (best, chosen) = (value, Some(candidate));
        }
    }
    chosen
}

/// Judges a move of `seat`, whose turn it is, unless the end is too far.
pub fn judge<G: Searchable>(game: &G, seat: Seat, played: G::Move) -> Option<Verdict<G::Move>> {
    let mut search = Search { seat, positions_left: 10 * MAX_POSITIONS };
    // The narrow window tells only a win from a draw from a loss, and is far quicker for that.
    let mut outlook = |candidate: G::Move| {
        Some(Outlook::of(search.after(game, candidate, MAX_DEPTH, (-1, 1))?.into(), 0))
    };
    let after = outlook(played.clone())?;
    let (mut best, mut before) = (played.clone(), after);
    for candidate in game.legal_moves().into_iter().filter(|other| *other != played) {
        if before < Outlook::Win
            && let better = outlook(candidate.clone())?
            && better > before
        {
            (best, before) = (candidate, better);
        }
    }
    search.positions_left = MAX_POSITIONS / 10;
    let value = (before == Outlook::Win)
        .then(|| search.after(game, best.clone(), MAX_DEPTH, (0, i8::MAX)))
        .flatten();
    Some(Verdict::exact(best, before, after, value.map(|value| (MAX_DEPTH - value) as u8 / 2 + 1)))
}

struct Search {
    seat: Seat,
    positions_left: u32,
}

impl Search {
    /// Scores a move by alpha-beta. A win is above zero, and a sooner win is higher.
    fn after<G: Searchable>(
        &mut self,
        game: &G,
        played: G::Move,
        depth: i8,
        (mut alpha, mut beta): (i8, i8),
    ) -> Option<i8> {
        self.positions_left = self.positions_left.checked_sub(1).filter(|_| depth > 0)?;
        let mut game = game.clone();
        game.play(played);
        let is_own = match game.turn() {
            Turn::Of(mover) => mover == self.seat,
            Turn::Over { winners } if winners.len() != 1 => return Some(0),
            Turn::Over { winners } => {
                return Some(if winners[0] == self.seat { depth } else { -depth });
            }
            Turn::Chance => return None,
        };
        for reply in game.legal_moves() {
            let value = self.after(&game, reply, depth - 1, (alpha, beta))?;
            if is_own {
                alpha = alpha.max(value)
            } else {
                beta = beta.min(value)
            }
            if alpha >= beta {
                break;
            }
        }
        Some(if is_own { alpha } else { beta })
    }
}
