//! A turn game on the host: its moves and chance, its clocks, and what one player offers the other.

use crate::games::{Seat, Turn, TurnMatch};
use crate::room::{
    Clocks, Ending, Offer, Position, Proposal, Reason, Refusal, Status, TimeControl,
};

/// A snapshot holds every move, and must fit one message. The longest chess game had 538.
const MAX_PLIES: usize = 2000;

pub(super) struct Turns {
    opening: Box<dyn TurnMatch>,
    pub rules: Box<dyn TurnMatch>,
    pub moves: Vec<String>,
    movers: Vec<Seat>,
    seeds: Vec<String>,
    /// As they stood when the present turn began.
    pub clocks: Option<Clocks>,
    pub offer: Option<Offer>,
    /// Those made in this turn, which cannot be made again in it.
    offered: Vec<Offer>,
    pub takebacks: u32,
}

impl Turns {
    pub fn new(rules: Box<dyn TurnMatch>, seats: u8, control: Option<TimeControl>) -> Self {
        let clocks = control.map(|control| Clocks {
            control,
            left: vec![1000 * control.seconds; seats.into()],
            running: None,
        });
        Self {
            opening: rules.duplicate(),
            rules,
            moves: Vec::new(),
            movers: Vec::new(),
            seeds: Vec::new(),
            clocks,
            offer: None,
            offered: Vec::new(),
            takebacks: 0,
        }
    }

    pub fn mover(&self) -> Option<Seat> {
        match self.rules.turn() {
            Turn::Of(seat) => Some(seat),
            _ => None,
        }
    }

    /// The winners and the ending, once the moves have decided the match.
    pub fn outcome(&self) -> Option<(Vec<Seat>, Option<Ending>)> {
        match self.rules.turn() {
            Turn::Over { winners } => Some((winners, None)),
            _ => (self.moves.len() >= MAX_PLIES).then(|| (Vec::new(), Some(Ending::TooLong))),
        }
    }

    pub fn play(&mut self, seat: Seat, typed: &str) -> Result<(), Refusal> {
        if self.mover() != Some(seat) {
            return Err(
                Reason::NotYourTurn.because("It is not your turn. Wait for the other move.")
            );
        }
        let Some(spelling) = self.rules.play(typed) else {
            let legal = self.rules.legal_moves().join(" ");
            return Err(Reason::IllegalMove
                .because(format!("That move is not legal. Play one of: {legal}")));
        };
        self.moves.push(spelling);
        self.movers.push(seat);
        self.offered.clear();
        self.offer.take_if(|offer| (offer.by == seat) == (offer.what == Proposal::Takeback));
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.running.is_some()) {
            clocks.left[seat.index()] += 1000 * clocks.control.increment;
        }
        Ok(())
    }

    pub fn deal(&mut self, seed: &str) {
        self.rules.deal(seed);
        self.seeds.push(seed.into());
    }

    /// The seeds that a finished match may reveal. If it was cut short, the last deal stays secret.
    pub fn chance(&self) -> &[String] {
        let is_played_out = matches!(self.rules.turn(), Turn::Over { .. });
        &self.seeds[..self.seeds.len().saturating_sub(usize::from(!is_played_out))]
    }

    /// Charges the clock that was running, and starts the mover's.
    pub fn press_clock(&mut self, spent: u32, status: Status) {
        let mover = self.mover().filter(|_| status == Status::Playing);
        let Some(clocks) = &mut self.clocks else { return };
        if let Some(left) = clocks.running.and_then(|seat| clocks.left.get_mut(seat.index())) {
            *left = left.saturating_sub(spent);
        }
        clocks.running =
            mover.filter(|_| clocks.running.is_some() || self.moves.len() >= clocks.left.len());
    }

    pub fn propose(&mut self, offer: Offer) -> Result<(), Refusal> {
        if offer.what == Proposal::Takeback && !self.movers.contains(&offer.by) {
            return Err(Reason::NotAllowed.because("You have no move to take back."));
        }
        if self.offered.contains(&offer) {
            return Err(
                Reason::NotAllowed.because("You have asked that already. Ask again after a move.")
            );
        }
        self.offered.push(offer);
        self.offer = Some(offer);
        Ok(())
    }

    /// Goes back to before a seat's last move.
    pub fn take_back(&mut self, seat: Seat) {
        let ply = self.movers.iter().rposition(|&mover| mover == seat).unwrap_or(0);
        self.moves.truncate(ply);
        self.movers.truncate(ply);
        self.rules = self.opening.duplicate();
        self.moves.iter().for_each(|text| drop(self.rules.play(text)));
        self.offered.clear();
        self.takebacks += 1;
    }

    pub fn position(&self, status: Status, viewer: Option<Seat>) -> Position {
        Position::of(&*self.rules, self.moves.clone(), status, viewer)
    }
}
