//! How a match came out.

use serde::{Deserialize, Serialize};

use super::Seat;

/// A result. Each list but `winners` has an entry for each seat, or is empty if the game has no such thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standings {
    /// The list is empty in a draw.
    pub winners: Vec<Seat>,
    /// The best place is 1. Seats that tie share a place.
    pub places: Vec<u8>,
    /// The game's own points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<i32>,
    /// The number of each seat's team, from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<u8>,
}

impl Standings {
    /// These seats come first, and the rest share second place. With none, it is a draw.
    pub fn of_winners(seats: u8, winners: Vec<Seat>) -> Self {
        let places = (0..seats)
            .map(|seat| 1 + u8::from(!winners.is_empty() && !winners.contains(&Seat(seat))))
            .collect();
        Self { winners, places, scores: Vec::new(), teams: Vec::new() }
    }

    /// All have lost together, to the game itself. Nobody comes first, and nobody scores.
    pub fn lost(seats: u8) -> Self {
        Self { places: vec![2; seats.into()], ..Self::unranked() }
    }

    /// Whether all have [`lost`](Self::lost).
    pub fn is_lost(&self) -> bool {
        self.winners.is_empty() && self.places.iter().min().is_some_and(|&best| best > 1)
    }

    /// The game is played for fun. It has no places, and counts for nothing in the room's score.
    pub fn unranked() -> Self {
        Self::of_winners(0, Vec::new())
    }

    /// The seat with the greatest rank comes first. If all are equal, it is a draw.
    pub fn by_rank<R: Ord>(ranks: &[R]) -> Self {
        let place = |rank: &R| 1 + ranks.iter().filter(|&other| other > rank).count() as u8;
        let places: Vec<_> = ranks.iter().map(place).collect();
        let is_draw = places.iter().all(|&place| place == 1);
        let winners = (0..=u8::MAX).zip(&places).filter(|&(_, &place)| place == 1 && !is_draw);
        Self {
            winners: winners.map(|(seat, _)| Seat(seat)).collect(),
            places,
            scores: Vec::new(),
            teams: Vec::new(),
        }
    }

    /// The highest score comes first, and the scores are shown.
    pub fn by_score(scores: Vec<i32>) -> Self {
        Self::by_rank(&scores).with_scores(scores)
    }

    /// The same places, with scores to show beside them.
    pub fn with_scores(self, scores: Vec<i32>) -> Self {
        Self { scores, ..self }
    }

    /// These standings, with each seat's team. Give the members of a team one rank or score.
    pub fn with_teams(self, teams: Vec<u8>) -> Self {
        Self { teams, ..self }
    }

    /// Joins the winners that a game names to whatever more it says.
    pub(super) fn completing(more: Option<Self>, seats: u8, winners: Vec<Seat>) -> Self {
        match more {
            Some(more) => Self { winners, ..more },
            None => Self::of_winners(seats, winners),
        }
    }

    /// Leaves out the seats from this one on, which nobody has taken.
    pub(super) fn of_first(mut self, seats: u8) -> Self {
        self.winners.retain(|seat| seat.0 < seats);
        self.places.truncate(seats.into());
        self.scores.truncate(seats.into());
        self.teams.truncate(seats.into());
        self
    }

    /// What a place is worth in a room's score: 10 for beating every opponent, and half for a tie with one.
    pub(crate) fn points(&self, seat: Seat) -> u32 {
        let own = seat.index();
        let is_opponent = |&other: &usize| {
            other != own && (self.teams.is_empty() || self.teams.get(other) != self.teams.get(own))
        };
        let opponents = || (0..self.places.len()).filter(is_opponent);
        let halves = opponents()
            .map(|other| (1 + self.places.get(other).cmp(&self.places.get(own)) as i32) as u32);
        (5 * halves.sum::<u32>()).checked_div(opponents().count() as u32).unwrap_or(0)
    }
}
