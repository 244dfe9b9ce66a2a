//! Judges a move of Connect4 exactly, or not at all.

use super::solver::{Bits, Solver};
use crate::games::{Outlook, Verdict};

/// Moves are given as the cells that they fill.
pub fn judge(bits: Bits, played: u64, has_time: &mut dyn FnMut() -> bool) -> Option<Verdict<u64>> {
    let mut solver = Solver::new();
    // Whether a move does better than an outlook, which is when the opponent's score is at most the threshold.
    let mut betters = |cell: u64, outlook| match outlook {
        Outlook::Win => Some(false),
        _ if bits.winning_moves() & cell != 0 => Some(true),
        Outlook::Draw => Some(!solver.beats(bits.after(cell), -1, has_time)?),
        Outlook::Loss => Some(!solver.beats(bits.after(cell), 0, has_time)?),
    };
    let mut raise = |cell, mut outlook| {
        while betters(cell, outlook)? {
            outlook = if outlook == Outlook::Loss { Outlook::Draw } else { Outlook::Win };
        }
        Some(outlook)
    };
    let after = raise(played, Outlook::Loss)?;
    let (mut best, mut before) = (played, after);
    let others = bits.open() & !played;
    for cell in bits.in_order(others & bits.winning_moves()).chain(bits.in_order(others)) {
        let outlook = raise(cell, before)?;
        (best, before) = if outlook > before { (cell, outlook) } else { (best, before) };
    }
    // A score is 22 less the winner's pieces at the end.
    let mut wins_in = || match bits.winning_moves() & best {
        0 => Some(22 + solver.score(bits.after(best), has_time)? - bits.own.count_ones() as i32),
        _ => Some(1),
    };
    let wins_in = (before == Outlook::Win && after < before).then(&mut wins_in).flatten();
    Some(Verdict::exact(best, before, after, wins_in.map(|moves| moves as u8)))
}
