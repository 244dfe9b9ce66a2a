//! Liar's Dice: bid on all the dice while seeing only your own. No face is wild.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Seat, Thinking, Turn, TurnGame, bots};
use crate::Random;

const DICE_EACH: u8 = 5;

/// A position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiarsDice {
    /// What all can see. Its `own` is empty.
    open: Cups,
    /// Each seat's dice. None between rounds.
    dice: Vec<Vec<u8>>,
}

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
    /// Who doubted it.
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
    fn in_play(&self, first: u8) -> impl Iterator<Item = Seat> {
        let seats = self.counts.len() as u8;
        let round = (0..seats).map(move |step| Seat((first + step) % seats));
        round.filter(|seat| self.counts[seat.index()] > 0)
    }

    fn pass_to(&mut self, first: u8) {
        let next = self.in_play(first).next();
        self.mover = next.expect("the winner keeps a die");
    }
}

impl Reveal {
    /// How many dice showed the face of the bid.
    pub fn found(&self) -> usize {
        self.dice.iter().flatten().filter(|&&face| face == self.bid.2).count()
    }
}

impl TurnGame for LiarsDice {
    const ID: &'static str = "liars-dice";
    const TITLE: &'static str = "Liar's Dice";
    const SEATS: RangeInclusive<u8> = 2..=6;
    const SECRETS: bool = true;

    type Move = Call;
    type View = Cups;

    fn new(seats: u8) -> Self {
        let counts = vec![DICE_EACH; seats.into()];
        let open = Cups { counts, own: Vec::new(), bids: Vec::new(), mover: Seat(0), reveal: None };
        Self { open, dice: Vec::new() }
    }

    fn turn(&self) -> Turn {
        match self.open.in_play(0).count() {
            1 => Turn::Over { winners: vec![self.open.mover] },
            _ if self.dice.is_empty() => Turn::Chance,
            _ => Turn::Of(self.open.mover),
        }
    }

    fn legal_moves(&self) -> Vec<Call> {
        let last = self.open.bids.last().map(|&(_, count, face)| (count, face));
        let most = if self.dice.is_empty() { 0 } else { self.open.total() };
        let bids = (1..=most).flat_map(|count| (1..=6).map(move |face| (count, face)));
        let higher =
            bids.filter(|&bid| Some(bid) > last).map(|(count, face)| Call::Bid(count, face));
        higher.chain(last.map(|_| Call::Liar)).collect()
    }

    fn play(&mut self, call: Call) {
        let open = &mut self.open;
        let doubter = open.mover;
        if let Call::Bid(count, face) = call {
            open.bids.push((open.mover, count, face));
            open.pass_to(open.mover.0 + 1);
        } else if let Some(bid) = std::mem::take(&mut open.bids).pop() {
            let dice = std::mem::take(&mut self.dice);
            let mut reveal = Reveal { dice, bid, doubter, loser: doubter };
            if reveal.found() < bid.1.into() {
                reveal.loser = bid.0;
            }
            open.counts[reveal.loser.index()] -= 1;
            open.pass_to(reveal.loser.0);
            open.reveal = Some(reveal);
        }
    }

    fn view(&self, viewer: Option<Seat>) -> Cups {
        let own = viewer.and_then(|seat| self.dice.get(seat.index()));
        Cups { own: own.cloned().unwrap_or_default(), ..self.open.clone() }
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.open.counts.get(seat.index()) == Some(&0)
    }

    fn deal(&mut self, random: &mut Random) {
        let mut roll = |count| (0..count).map(|_| 1 + random.below(6) as u8).collect();
        self.dice = self.open.counts.iter().map(|&count| roll(count)).collect();
    }

    fn guess(view: &Cups, random: &mut Random) -> Option<Self> {
        let mut game = Self { open: Cups { own: Vec::new(), ..view.clone() }, dice: Vec::new() };
        game.deal(random);
        game.dice.get_mut(view.mover.index())?.clone_from(&view.own);
        Some(game)
    }

    fn think(&self, thinking: &mut Thinking<'_>) -> Option<Call> {
        bots::liars_dice::choose(&self.view(Some(self.open.mover)), self.legal_moves(), thinking)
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
            writeln!(f, "{count}x{face} was doubted, and there were {found}: {:?}", reveal.dice)?;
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
