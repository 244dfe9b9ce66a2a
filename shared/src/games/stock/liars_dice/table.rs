//! The calls of Liar's Dice, and the table as a viewer sees it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::games::Seat;

/// A move, written `3x5` for three fives, or `liar`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// At least so many dice show this face.
    Bid(u8, u8),
    /// The last bid is too high.
    Liar,
}

/// The table as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cups {
    /// How many dice each seat has left.
    pub counts: Vec<u8>,
    /// The viewer's own dice.
    pub own: Vec<u8>,
    /// This round's bids: the seat, the count and the face.
    pub bids: Vec<(Seat, u8, u8)>,
    /// Who speaks next.
    pub mover: Seat,
    /// How the last round ended.
    pub reveal: Option<Reveal>,
}

/// The end of a round, when every cup is lifted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    /// Each seat's dice.
    pub dice: Vec<Vec<u8>>,
    /// The bid that was doubted.
    pub bid: (Seat, u8, u8),
    /// Who doubted the bid.
    pub doubter: Seat,
    /// Who lost a die.
    pub loser: Seat,
}

impl Cups {
    /// The dice that are left.
    pub fn total(&self) -> u8 {
        self.counts.iter().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// The seats that have dice, starting at `first`.
    pub(super) fn in_play(&self, first: u8) -> impl Iterator<Item = Seat> {
        let seats = self.counts.len() as u8;
        let round = (0..seats).map(move |step| Seat((first + step) % seats));
        round.filter(|seat| self.counts[seat.index()] > 0)
    }

    pub(super) fn pass_to(&mut self, first: u8) {
        let next = self.in_play(first).next();
        self.mover = next.expect("the winner keeps a die");
    }
}

impl Reveal {
    /// How many dice showed the face of the bid.
    pub fn found(&self) -> usize {
        self.found_with(false)
    }

    /// How many dice showed the face of the bid, with ones counting as any face if they are wild.
    pub fn found_with(&self, wild_ones: bool) -> usize {
        self.dice
            .iter()
            .flatten()
            .filter(|&&face| face == self.bid.2 || (wild_ones && face == 1))
            .count()
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bid(count, face) => write!(f, "{count}x{face}"),
            Self::Liar => f.write_str("liar"),
        }
    }
}

impl FromStr for Call {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let number = |digits: &str| digits.trim().parse().map_err(drop);
        match text.split_once(['x', '×']) {
            Some((count, face)) => Ok(Self::Bid(number(count)?, number(face)?)),
            None if text.trim_end_matches('!') == "liar" => Ok(Self::Liar),
            None => Err(()),
        }
    }
}

impl fmt::Display for Cups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = |seat: Seat| seat.index() + 1;
        if let Some(reveal) = self.reveal.as_ref().filter(|_| self.bids.is_empty()) {
            let ((_, count, face), found) = (reveal.bid, reveal.found());
            writeln!(
                f,
                "{count}x{face} was doubted, and {found} showed a {face}: {:?}",
                reveal.dice
            )?;
            writeln!(f, "Player {} lost a die.", player(reveal.loser))?;
        }
        write!(f, "Dice left: {:?}", self.counts)?;
        if !self.own.is_empty() {
            write!(f, "\nYours: {:?}", self.own)?;
        }
        match self.bids.last() {
            Some(&(seat, count, face)) => {
                write!(f, "\nPlayer {} bid {count}x{face}.", player(seat))
            }
            None => Ok(()),
        }
    }
}
