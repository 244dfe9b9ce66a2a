//! One match: its seats, its stage, and the game that is played at it.

use super::round::Round;
use super::turns::Turns;
use crate::games::{Game, Rules, Seat};
use crate::room::{Ending, Match, MemberId, Offer, Proposal, Reason, Refusal, Status, TimeControl};

pub(super) enum Play {
    Turns(Box<Turns>),
    Ticks(Box<Round>),
}

pub(super) struct Table {
    pub number: u32,
    pub game: &'static Game,
    /// The most who can play.
    pub seats: u8,
    clock: Option<TimeControl>,
    pub players: Vec<MemberId>,
    pub status: Status,
    pub winners: Vec<Seat>,
    pub rematch: Vec<Seat>,
    pub play: Play,
    ending: Option<Ending>,
}

impl Table {
    /// An empty table for a game as it was typed.
    pub fn set_up(
        number: u32,
        games: &'static [Game],
        game: &str,
        seats: Option<u8>,
        clock: Option<TimeControl>,
    ) -> Result<Self, Refusal> {
        let Some(game) = Game::find(games, game) else {
            let ids: Vec<_> = games.iter().map(|game| game.id).collect();
            let message = format!("There is no such game here. Choose from: {}", ids.join(", "));
            return Err(Reason::UnknownGame.because(message));
        };
        let (&fewest, &most) = (game.seats.start(), game.seats.end());
        let seats = seats.unwrap_or(most);
        if !game.seats.contains(&seats) {
            let range =
                if fewest == most { format!("{most}") } else { format!("{fewest} to {most}") };
            return Err(
                Reason::UnknownGame.because(format!("{} is for {range} players.", game.title))
            );
        }
        if clock.is_some() && game.is_real_time() {
            return Err(Reason::NotAllowed.because("Only a game with turns can have a clock."));
        }
        let clock = clock.map(TimeControl::checked).transpose()?;
        Ok(Self::new(number, game, seats, clock, Vec::new(), Status::Waiting))
    }

    fn new(
        number: u32,
        game: &'static Game,
        seats: u8,
        clock: Option<TimeControl>,
        players: Vec<MemberId>,
        status: Status,
    ) -> Self {
        let count = if status == Status::Waiting { seats } else { players.len() as u8 };
        let play = match game.rules {
            Rules::Turns { start, .. } => {
                Play::Turns(Box::new(Turns::new(start(count), count, clock)))
            }
            Rules::Ticks { start, .. } => {
                Play::Ticks(Box::new(Round::new(number, start(count), count)))
            }
        };
        Self {
            number,
            game,
            seats,
            clock,
            players,
            status,
            winners: Vec::new(),
            rematch: Vec::new(),
            play,
            ending: None,
        }
    }

    /// The table that follows this one.
    pub fn next(&self, players: Vec<MemberId>, status: Status) -> Self {
        Self::new(self.next_number(), self.game, self.seats, self.clock, players, status)
    }

    /// A match that was only awaited passes its number on.
    pub fn next_number(&self) -> u32 {
        self.number + u32::from(self.status != Status::Waiting)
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
        self.turns().map_or(&[], |turns| &turns.moves)
    }

    pub fn takebacks(&self) -> u32 {
        self.turns().map_or(0, |turns| turns.takebacks)
    }

    pub fn turns(&self) -> Option<&Turns> {
        match &self.play {
            Play::Turns(turns) => Some(turns),
            Play::Ticks(_) => None,
        }
    }

    /// The turn game, while one is under way.
    pub fn live_turns(&self) -> Option<&Turns> {
        self.turns().filter(|_| self.status == Status::Playing)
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
        turns.play(seat, typed)
    }

    pub fn propose(&mut self, member: MemberId, what: Proposal) -> Result<(), Refusal> {
        let is_open_duel = self.players.len() == 2 && !self.game.has_secrets();
        match self.turn_match_of(member)? {
            (by, turns) if is_open_duel => turns.propose(Offer { what, by }),
            _ => Err(Reason::NotAllowed.because("This game has no draw offers or takebacks.")),
        }
    }

    pub fn accept(&mut self, member: MemberId, what: Proposal) -> Result<(), Refusal> {
        let (seat, turns) = self.turn_match_of(member)?;
        let offer = turns.offer.take_if(|offer| offer.what == what && offer.by != seat);
        match offer.ok_or_else(|| Reason::Stale.because("There is no such offer now."))? {
            Offer { what: Proposal::Takeback, by } => turns.take_back(by),
            Offer { what: Proposal::Draw, .. } => self.finish(Vec::new(), Some(Ending::Agreed)),
        }
        Ok(())
    }

    /// Follows up whatever has happened in a turn game: ends the match, or starts the next clock.
    pub fn settle(&mut self, spent: u32) {
        if let Some((winners, ending)) = self.live_turns().and_then(Turns::outcome) {
            self.finish(winners, ending);
        }
        if let Play::Turns(turns) = &mut self.play {
            turns.press_clock(spent, self.status);
        }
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
        let finished = self.turns().filter(|_| self.status == Status::Over);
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
            clocks: self.turns().and_then(|turns| turns.clocks.clone()),
            offer: self.live_turns().and_then(|turns| turns.offer),
            takebacks: self.takebacks(),
            chance: finished.map(|turns| turns.chance().to_vec()).unwrap_or_default(),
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

    pub fn turn_match_of(&mut self, member: MemberId) -> Result<(Seat, &mut Turns), Refusal> {
        let seat = self.seat_at(member, Status::Playing)?;
        match &mut self.play {
            Play::Turns(turns) => Ok((seat, turns)),
            Play::Ticks(_) => {
                Err(Reason::NotAllowed.because("This game has no turns. It ends by itself, soon."))
            }
        }
    }
}
