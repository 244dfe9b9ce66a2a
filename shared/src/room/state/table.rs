//! The match that is awaited, under way or just over.

use serde::{Deserialize, Serialize};

use super::setup::Setup;
use super::web::WebState;
use crate::games::{Seat, Standings, Transcript};
use crate::room::wire::json::is_default;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::{Ending, Handover, Status};
use crate::room::wire::terms::Offer;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub number: u32,
    pub setup: Setup,
    pub status: Status,
    /// Who has each seat now. `handovers` says who had it before.
    pub players: Vec<MemberId>,
    pub handovers: Vec<Handover>,
    pub moves: Vec<String>,
    /// The seat that made each move.
    pub movers: Vec<Seat>,
    pub seeds: Vec<String>,
    /// Each seat's milliseconds when the present turn began. It is empty if there is no clock.
    pub time_left: Vec<u32>,
    /// The first ply that was made with the clocks running, once they run.
    pub timed_from: Option<u32>,
    pub offer: Option<Offer>,
    /// The offers that were made in this turn.
    pub offered: Vec<Offer>,
    pub declined: Option<Offer>,
    pub takebacks: u32,
    /// A seat is listed once for each turn in a row that has run past the limit.
    #[serde(default)]
    pub missed: Vec<Seat>,
    /// The seats whose present turn has run past the limit.
    #[serde(default)]
    pub overrun: Vec<Seat>,
    pub winners: Vec<Seat>,
    #[serde(default)]
    pub standings: Option<Standings>,
    #[serde(default)]
    pub is_sealed: bool,
    pub ending: Option<Ending>,
    /// How many of the seeds everyone may see.
    pub revealed: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub web: WebState,
    /// When the match began, and when a slow game's present turn did, in seconds after 1970.
    #[serde(default, skip_serializing_if = "is_default")]
    pub date: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn_date: Option<u32>,
    /// The tick and the state at which a round was last saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub saved: Option<(u32, serde_json::Value)>,
}

impl Table {
    pub fn new(number: u32, setup: Setup, status: Status, players: Vec<MemberId>) -> Self {
        let mut table = Self {
            number,
            setup,
            status,
            players,
            handovers: Vec::new(),
            moves: Vec::new(),
            movers: Vec::new(),
            seeds: Vec::new(),
            time_left: Vec::new(),
            timed_from: None,
            offer: None,
            offered: Vec::new(),
            declined: None,
            takebacks: 0,
            missed: Vec::new(),
            overrun: Vec::new(),
            winners: Vec::new(),
            standings: None,
            is_sealed: false,
            ending: None,
            revealed: 0,
            web: WebState::default(),
            saved: None,
            date: None,
            turn_date: None,
        };
        if let Some(clock) = table.setup.clock {
            table.time_left = vec![clock.seconds.saturating_mul(1000); table.seats().into()];
        }
        table
    }

    /// The seats in the game. Until the match starts, that is as many as could be taken.
    pub fn seats(&self) -> u8 {
        if self.status == Status::Waiting { self.setup.seats } else { self.players.len() as u8 }
    }

    /// Whether its players have days for each move.
    pub fn is_slow(&self) -> bool {
        self.setup.clock.is_some_and(|clock| clock.days().is_some())
    }

    pub fn ply(&self) -> u32 {
        self.moves.len() as u32
    }

    /// A match that was only awaited passes its number on.
    pub fn next_number(&self) -> u32 {
        self.number.saturating_add((self.status != Status::Waiting).into())
    }

    pub fn player(&self, seat: Seat) -> Option<MemberId> {
        self.players.get(seat.index()).copied()
    }

    pub fn transcript(&self) -> Transcript {
        Transcript {
            seats: self.seats(),
            options: self.setup.options.clone(),
            chance: self.seeds.clone(),
            moves: self.moves.clone(),
            movers: self.movers.clone(),
        }
    }

    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.seated().find(|&(_, player)| player == member).map(|(seat, _)| seat)
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, MemberId)> {
        (0..=u8::MAX).map(Seat).zip(self.players.iter().copied())
    }

    pub fn revealed_seeds(&self) -> &[String] {
        self.seeds.get(..self.revealed as usize).unwrap_or_default()
    }

    pub(super) fn add_move(&mut self, seat: Seat, text: &str) {
        self.moves.push(text.into());
        self.movers.push(seat);
        self.overrun.retain(|&other| other != seat);
        (self.offered, self.declined, self.turn_date) = (Vec::new(), None, None);
    }

    pub(super) fn forgive(&mut self, seat: Seat) {
        self.missed.retain(|&other| other != seat);
        self.overrun.retain(|&other| other != seat);
    }

    pub(super) fn add_offer(&mut self, offer: Offer) {
        self.offered.push(offer);
        (self.offer, self.declined) = (Some(offer), None);
    }

    pub(super) fn take_back(&mut self, ply: u32) {
        self.moves.truncate(ply as usize);
        self.movers.truncate(ply as usize);
        self.handovers.iter_mut().for_each(|handover| handover.ply = handover.ply.min(ply));
        self.timed_from = self.timed_from.map(|first| first.min(ply));
        (self.offer, self.offered, self.declined) = (None, Vec::new(), None);
        (self.takebacks, self.turn_date) = (self.takebacks.saturating_add(1), None);
    }

    /// `name` is that of the seat's player until now.
    pub(super) fn hand_over(&mut self, seat: Seat, to: MemberId, name: String, cause: Ending) {
        self.forgive(seat);
        self.turn_date = None;
        let ply = self.ply();
        let Some(player) = self.players.get_mut(seat.index()) else { return };
        let member = std::mem::replace(player, to);
        // Someone who had the seat for no move has no place in the history, which keeps it bounded.
        if !self.handovers.iter().any(|earlier| (earlier.seat, earlier.ply) == (seat, ply)) {
            self.handovers.push(Handover { seat, ply, member, name, cause });
        }
    }

    pub(super) fn end(&mut self, winners: &[Seat], ending: Option<Ending>, revealed: u32) {
        (self.status, self.winners, self.ending) = (Status::Over, winners.into(), ending);
        (self.offer, self.declined, self.revealed) = (None, None, revealed);
    }
}
