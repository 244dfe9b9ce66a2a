//! One match: its seats, its stage, and the game that is played at it.

use super::round::Round;
use super::turns::Turns;
use crate::games::{Game, Rules, Seat};
use crate::room::{Ending, Match, MemberId, Reason, Refusal, Status};

pub(super) enum Play {
    Turns(Turns),
    Ticks(Box<Round>),
}

pub(super) struct Table {
    pub number: u32,
    pub game: &'static Game,
    /// The most who can play.
    pub seats: u8,
    pub players: Vec<MemberId>,
    pub status: Status,
    pub winners: Vec<Seat>,
    pub rematch: Vec<Seat>,
    pub play: Play,
    ending: Option<Ending>,
}

impl Table {
    pub fn new(
        number: u32,
        game: &'static Game,
        seats: u8,
        players: Vec<MemberId>,
        status: Status,
    ) -> Self {
        let count = if status == Status::Waiting { seats } else { players.len() as u8 };
        let play = match game.rules {
            Rules::Turns { start } => Play::Turns(Turns::new(start(count))),
            Rules::Ticks { start, .. } => {
                Play::Ticks(Box::new(Round::new(number, start(count), count)))
            }
        };
        Self {
            number,
            game,
            seats,
            players,
            status,
            winners: Vec::new(),
            rematch: Vec::new(),
            play,
            ending: None,
        }
    }

    /// The table that follows this one. A match that was only awaited passes its number on.
    pub fn next(&self, players: Vec<MemberId>, status: Status) -> Self {
        let number = self.number + u32::from(self.status != Status::Waiting);
        Self::new(number, self.game, self.seats, players, status)
    }

    /// The fewest who can play. One plays alone only at a table for one.
    pub fn fewest(&self) -> usize {
        self.seats.min(2).max(*self.game.seats.start()).into()
    }

    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.players.iter().position(|&player| player == member).map(|index| Seat(index as u8))
    }

    pub fn has_free_seat(&self) -> bool {
        self.status == Status::Waiting && self.players.len() < self.seats.into()
    }

    pub fn moves(&self) -> &[String] {
        match &self.play {
            Play::Turns(turns) => &turns.moves,
            Play::Ticks(_) => &[],
        }
    }

    /// The round, while one is under way.
    pub fn round(&mut self) -> Option<&mut Round> {
        match &mut self.play {
            Play::Ticks(round) if self.status == Status::Playing => Some(round),
            _ => None,
        }
    }

    pub fn play(&mut self, member: MemberId, typed: &str) -> Result<(), Refusal> {
        let (seat, turns) = self.turn_match_of(member)?;
        if let Some(winners) = turns.play(seat, typed)? {
            self.finish(winners, None);
        }
        Ok(())
    }

    pub fn resign(&mut self, member: MemberId) -> Result<(), Refusal> {
        let (seat, _) = self.turn_match_of(member)?;
        let others = (0..self.players.len() as u8).map(Seat).filter(|&other| other != seat);
        self.finish(others.collect(), Some(Ending::Resigned));
        Ok(())
    }

    pub fn claim(&mut self, member: MemberId) -> Result<(), Refusal> {
        let (seat, _) = self.turn_match_of(member)?;
        self.finish(vec![seat], Some(Ending::Abandoned));
        Ok(())
    }

    pub fn ask_rematch(&mut self, member: MemberId) -> Result<(), Refusal> {
        let seat = self.seat_at(member, Status::Over)?;
        if !self.rematch.contains(&seat) {
            self.rematch.push(seat);
        }
        Ok(())
    }

    pub fn finish(&mut self, winners: Vec<Seat>, ending: Option<Ending>) {
        (self.status, self.winners, self.ending) = (Status::Over, winners, ending);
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
            ending: self.ending,
            rematch: self.rematch.clone(),
            position: match &self.play {
                Play::Turns(turns) => turns.position(self.status, seat),
                Play::Ticks(round) => {
                    round.position(seat.filter(|_| self.status == Status::Playing))
                }
            },
        }
    }

    /// The member's seat, if they have one and the match is at this stage.
    pub fn seat_at(&self, member: MemberId, stage: Status) -> Result<Seat, Refusal> {
        let watching =
            || Reason::NotSeated.because("You are watching. Only the players can do that.");
        let seat = self.seat_of(member).ok_or_else(watching)?;
        self.status.require(stage).map(|()| seat)
    }

    fn turn_match_of(&mut self, member: MemberId) -> Result<(Seat, &mut Turns), Refusal> {
        let seat = self.seat_at(member, Status::Playing)?;
        match &mut self.play {
            Play::Turns(turns) => Ok((seat, turns)),
            Play::Ticks(_) => {
                Err(Reason::NotAllowed.because("This game has no turns. It ends by itself, soon."))
            }
        }
    }
}
