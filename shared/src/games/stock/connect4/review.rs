//! Judges a move of Connect4: exactly where it can be solved in time, and else by looking some way ahead.

use super::bot::look_ahead;
use super::solver::{Bits, Solver};
use crate::games::{Outlook, Verdict};

/// With fewer pieces than this, the solver would only use up its time.
const SOLVABLE: u32 = 10;

/// Moves are given as the cells that they fill.
pub fn judge(bits: Bits, played: u64, has_time: &mut dyn FnMut() -> bool) -> Option<Verdict<u64>> {
    let mut chances = look_ahead(bits);
    let after = chances(played);
    let (before, best) = bits
        .in_order(bits.open())
        .map(|cell| (chances(cell), cell))
        .reduce(|best, each| if each.0 > best.0 { each } else { best })?;
    let estimate = Verdict::by_chances(best, before, after);
    let is_forced = [before, after].iter().all(|chances| [0, 100].contains(chances));
    let solved = (bits.filled().count_ones() >= SOLVABLE || is_forced)
        .then(|| solve(bits, played, has_time))
        .flatten();
    // Between people, a loss that is far off is not the same as one that is at hand.
    let hastens_loss = after == 0 && before > 0;
    Some(solved.filter(|solved| solved.cost() > 0 || !hastens_loss).unwrap_or(estimate))
}

fn solve(bits: Bits, played: u64, has_time: &mut dyn FnMut() -> bool) -> Option<Verdict<u64>> {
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
