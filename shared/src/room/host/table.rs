//! One match: its seats, its stage and its rules.

use crate::games::{Game, Seat, Turn, TurnMatch};
use crate::room::{Match, MemberId, Position, Reason, Refusal, Status};

pub(super) struct Table {
    pub number: u32,
    pub game: &'static Game,
    pub seats: u8,
    pub players: Vec<MemberId>,
    pub status: Status,
    pub winners: Vec<Seat>,
    pub rematch: Vec<Seat>,
    pub moves: Vec<String>,
    resigned: Option<Seat>,
    rules: Box<dyn TurnMatch>,
}

impl Table {
    pub fn new(number: u32, game: &'static Game, seats: u8) -> Self {
        Self {
            number,
            game,
            seats,
            players: Vec::new(),
            status: Status::Waiting,
            winners: Vec::new(),
            rematch: Vec::new(),
            moves: Vec::new(),
            resigned: None,
            rules: (game.start)(seats),
        }
    }

    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.players.iter().position(|&player| player == member).map(|index| Seat(index as u8))
    }

    pub fn has_free_seat(&self) -> bool {
        self.status == Status::Waiting && self.players.len() < self.seats.into()
    }

    /// The players of the match that should start now, if one should.
    pub fn next_players(&self) -> Option<Vec<MemberId>> {
        match self.status {
            Status::Waiting if !self.has_free_seat() => Some(self.players.clone()),
            Status::Over if self.rematch.len() == self.players.len() => {
                // Each takes a turn at moving first.
                let mut players = self.players.clone();
                players.rotate_left(1);
                Some(players)
            }
            _ => None,
        }
    }

    pub fn play(&mut self, member: MemberId, typed: &str) -> Result<(), Refusal> {
        let seat = self.seat_at(member, Status::Playing)?;
        if self.rules.turn() != Turn::Of(seat) {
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
        if let Turn::Over { winners } = self.rules.turn() {
            self.finish(winners);
        }
        Ok(())
    }

    pub fn resign(&mut self, member: MemberId) -> Result<(), Refusal> {
        let seat = self.seat_at(member, Status::Playing)?;
        self.resigned = Some(seat);
        self.finish((0..self.seats).map(Seat).filter(|&other| other != seat).collect());
        Ok(())
    }

    pub fn ask_rematch(&mut self, member: MemberId) -> Result<(), Refusal> {
        let seat = self.seat_at(member, Status::Over)?;
        if !self.rematch.contains(&seat) {
            self.rematch.push(seat);
        }
        Ok(())
    }

    /// The match as one member may see it.
    pub fn seen_by(&self, viewer: MemberId) -> Match {
        let seat = self.seat_of(viewer);
        Match {
            number: self.number,
            game: self.game.id.into(),
            seats: self.seats,
            players: self.players.clone(),
            seat,
            status: self.status,
            winners: self.winners.clone(),
            resigned: self.resigned,
            rematch: self.rematch.clone(),
            position: Position::of(&*self.rules, self.moves.clone(), self.status, seat),
        }
    }

    fn finish(&mut self, winners: Vec<Seat>) {
        self.status = Status::Over;
        self.winners = winners;
    }

    /// The member's seat, if they have one and the match is at this stage.
    fn seat_at(&self, member: MemberId, stage: Status) -> Result<Seat, Refusal> {
        let watching =
            || Reason::NotSeated.because("You are watching. Only the players can do that.");
        let seat = self.seat_of(member).ok_or_else(watching)?;
        self.status.require(stage).map(|()| seat)
    }
}
