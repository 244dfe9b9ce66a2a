//! The standalone game: the same host and guests, with the page as their whole network.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::games::{CATALOGUE, Game, Level};
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Deed, Event, Guest, Limits, Record, Refusal, Status, Switchboard, Token, Visit,
};

use super::{Action, Clock, Session, Signal};
use crate::browser::entropy;
use crate::browser::storage::Scope;

/// One person and three computers, in a game for a party.
const PARTY: u8 = 4;

/// Enough to carry on after a reload.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    tokens: Vec<Token>,
    records: Vec<Record>,
}

pub struct Local {
    storage_name: String,
    clock: Clock,
    switchboard: Switchboard,
    /// One for each person. Guest `n` has port `n + 1`, and the host port 0.
    guests: Vec<Guest>,
    saved: Saved,
}

fn address(port: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port as u16).into()
}

impl Local {
    /// Carries on with this tab's game, if it has one. With no `computer`, people take every seat.
    pub fn enter(game: &'static Game, computer: Option<Level>) -> Self {
        Self::empty(game, computer).resume().unwrap_or_else(|| Self::start(game, computer))
    }

    pub fn start(game: &'static Game, computer: Option<Level>) -> Self {
        let mut local = Self::empty(game, computer);
        let seats =
            if computer.is_some() { PARTY.min(*game.seats.end()) } else { *game.seats.start() };
        let name = if computer.is_some() || seats == 1 { "You" } else { "Player 1" };
        local
            .add_guest(Visit::Open { game: game.id.into(), seats: Some(seats) }, Some(name.into()));
        let room = local.guests[0].confirmed().expect("a host in the page answers at once").room;
        for seat in 2..=seats {
            match computer {
                Some(level) => {
                    local.guests[0].act(Deed::AddComputer { level }).expect("the opener is in")
                }
                None => local.add_guest(Visit::Join(room), Some(format!("Player {seat}"))),
            }
        }
        local
    }

    fn resume(mut self) -> Option<Self> {
        let json: Value =
            serde_json::from_slice(Scope::Tab.get(&self.storage_name)?.as_bytes()).ok()?;
        let saved = Saved::deserialize(&json).ok()?;
        let room = self.switchboard.restore(self.clock.now(), &saved.records).ok()?;
        self.saved.records = saved.records;
        saved.tokens.into_iter().for_each(|token| self.add_guest(Visit::Resume(room, token), None));
        let current = &self.guests.first()?.confirmed()?.current;
        // A round's ticks are not recorded, so there is nothing of it to come back to.
        current.position.tick.is_none().then_some(self)
    }

    fn empty(game: &'static Game, computer: Option<Level>) -> Self {
        let opponent = computer.map_or("", |level| [".easy", ".medium", ".hard"][level as usize]);
        Self {
            storage_name: format!("local.{}{opponent}", game.id),
            clock: Clock::default(),
            switchboard: Switchboard::new(CATALOGUE, Limits::default(), entropy()),
            guests: Vec::new(),
            saved: Saved::default(),
        }
    }

    fn add_guest(&mut self, visit: Visit, name: Option<String>) {
        let guest = Guest::new(self.clock.now(), address(0), CATALOGUE, visit, name, entropy());
        self.saved.tokens.push(guest.token().clone());
        self.guests.push(guest);
        self.flush(self.clock.now());
    }

    /// The guest whose turn it is, or else the first.
    fn holder(&self) -> usize {
        let to_move = |guest: &Guest| {
            guest.confirmed().is_some_and(|room| !room.current.position.legal.is_empty())
        };
        self.guests.iter().position(to_move).unwrap_or(0)
    }

    fn pause(&mut self) {
        let is_running = |guest: &Guest| {
            guest.live().is_some()
                && guest.confirmed().is_some_and(|room| room.current.status == Status::Playing)
        };
        if is_running(self.guest()) {
            self.clock.pause();
        }
    }

    fn store(&mut self) {
        let stored = self.saved.records.len();
        while let Some(record) = self.switchboard.poll_record() {
            self.switchboard.handle_stored(&record);
            self.saved.records.push(record);
        }
        if self.saved.records.len() > stored {
            Scope::Tab.set(
                &self.storage_name,
                &serde_json::to_string(&self.saved).expect("records are JSON"),
            );
        }
    }

    /// Passes datagrams up and down once, and says whether the host had any to send.
    fn exchange(&mut self, now: Time) -> bool {
        for (index, guest) in self.guests.iter_mut().enumerate() {
            while let Some(transmit) = guest.poll_transmit(now) {
                self.switchboard.handle_datagram(now, address(index + 1), &transmit.bytes);
            }
        }
        while let Some(room) = self.switchboard.poll_load() {
            self.switchboard.handle_loaded(now, room, Some(&[]));
        }
        self.store();
        let mut answered = false;
        while let Some(transmit) = self.switchboard.poll_transmit(now) {
            self.guests[usize::from(transmit.to.port()) - 1].handle_datagram(
                now,
                address(0),
                &transmit.bytes,
            );
            answered = true;
        }
        answered
    }
}

impl Session for Local {
    fn guest(&self) -> &Guest {
        &self.guests[self.holder()]
    }

    fn clock(&self) -> Clock {
        self.clock
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        let (holder, now) = (self.holder(), self.clock.now());
        match action {
            // Everyone is looking at the same screen.
            Action::Point(_) => {}
            Action::Pause(true) => self.pause(),
            Action::Pause(false) => self.clock.resume(),
            Action::Steer(_) if self.clock.is_paused() => {}
            Action::Do(Deed::Rematch) => {
                self.guests.iter_mut().try_for_each(|guest| action.give_to(now, guest))?
            }
            action => action.give_to(now, &mut self.guests[holder])?,
        }
        Ok(())
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        if signal == Signal::Hidden {
            self.pause();
        }
        self.switchboard.handle_timeout(now);
        self.guests.iter_mut().for_each(|guest| guest.handle_timeout(now));
    }

    fn flush(&mut self, now: Time) -> Option<Refusal> {
        while self.exchange(now) {}
        let events =
            self.guests.iter_mut().flat_map(|guest| std::iter::from_fn(|| guest.poll_event()));
        events.fold(None, |last, event| match event {
            Event::Refused(refusal) => Some(refusal),
            _ => last,
        })
    }

    fn poll_timeout(&self) -> Option<Time> {
        let deadlines =
            self.guests.iter().map(Guest::poll_timeout).chain([self.switchboard.poll_timeout()]);
        deadlines.flatten().min().filter(|_| !self.clock.is_paused())
    }
}
