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
    /// The mover's chances from 0 to 100, with the best move and with the one that was made. A draw is 50.
    pub chances: [u8; 2],
    /// The best move, if it has better chances.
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
        Self {
            is_exact: true,
            before,
            after,
            chances: [before, after].map(|outlook| 50 * outlook as u8),
            better: (before > after).then_some(best),
            wins_in,
        }
    }

    /// A verdict from the scores of the best move and of the one that was made. A lead of `margin` wins two games in three.
    pub fn estimate(best: M, before: i32, after: i32, margin: i32) -> Self {
        let chances = |score: i32| {
            (100.0 / (1.0 + (-0.66 * score as f32 / margin as f32).exp())).round() as u8
        };
        Self::by_chances(best, chances(before), chances(after))
    }

    /// A verdict from the mover's chances, from 0 to 100, with the best move and with the one that was made.
    pub fn by_chances(best: M, before: u8, after: u8) -> Self {
        let chances = [before.max(after), after];
        let [before, after] = chances.map(|chances| Outlook::of(i32::from(chances) - 50, 16));
        Self {
            is_exact: false,
            before,
            after,
            chances,
            better: (chances[0] > chances[1]).then_some(best),
            wins_in: None,
        }
    }

    /// By how many points the move lowered its mover's chances.
    pub fn cost(&self) -> u8 {
        self.chances[0].saturating_sub(self.chances[1])
    }

    pub(crate) fn map<N>(self, convert: impl FnOnce(M) -> N) -> Verdict<N> {
        let Self { is_exact, before, after, chances, better, wins_in } = self;
        Verdict { is_exact, before, after, chances, better: better.map(convert), wins_in }
    }
}
