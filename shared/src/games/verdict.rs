//! What a review finds of one move.

use serde::{Deserialize, Serialize};

/// How a match stands for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Outlook {
    Loss,
    Draw,
    Win,
}

/// How the match stood for a mover before a move, and after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict<M> {
    /// Whether the verdict is proved, and no estimate.
    pub is_exact: bool,
    /// The outlook with the best move.
    pub before: Outlook,
    /// The outlook with the move that was made.
    pub after: Outlook,
    /// The best move, if it has a better outlook.
    pub better: Option<M>,
    /// In how many of their own moves the mover wins after the best move, if that is known.
    pub wins_in: Option<u8>,
}

impl Outlook {
    /// Reads a score that is positive for a win, and counts as a draw within the margin.
    pub fn of(score: i32, margin: i32) -> Self {
        match score {
            _ if score > margin => Self::Win,
            _ if score < -margin => Self::Loss,
            _ => Self::Draw,
        }
    }
}

impl<M> Verdict<M> {
    /// A verdict from perfect play.
    pub fn exact(best: M, before: Outlook, after: Outlook, wins_in: Option<u8>) -> Self {
        Self { is_exact: true, before, after, better: (before > after).then_some(best), wins_in }
    }

    /// A verdict from the scores of the best move and of the one that was made. A lead within the
    /// margin counts as level, and so does a difference between the two.
    pub fn estimate(best: M, before: i32, after: i32, margin: i32) -> Self {
        let after = if before - after > margin { after } else { before };
        Self {
            is_exact: false,
            ..Self::exact(best, Outlook::of(before, margin), Outlook::of(after, margin), None)
        }
    }

    pub(super) fn map<N>(self, convert: impl FnOnce(M) -> N) -> Verdict<N> {
        let Self { is_exact, before, after, better, wins_in } = self;
        Verdict { is_exact, before, after, better: better.map(convert), wins_in }
    }
}
