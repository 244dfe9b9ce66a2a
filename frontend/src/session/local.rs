//! The standalone game: the same host and guests, with the page as their whole network.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::games::{CATALOGUE, Game};
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Deed, Event, Guest, Limits, Record, Refusal, Switchboard, Token, Visit,
};

use super::{Action, Session, Signal};
use crate::browser::storage::Scope;
use crate::browser::{entropy, now};

/// Enough to carry on after a reload.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    tokens: Vec<Token>,
    records: Vec<Record>,
}

pub struct Local {
    game: &'static Game,
    switchboard: Switchboard,
    /// One for each seat. Guest `n` has port `n + 1`, and the host port 0.
    guests: Vec<Guest>,
    saved: Saved,
}

fn address(port: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port as u16).into()
}

fn storage_name(game: &Game) -> String {
    format!("local.{}", game.id)
}

impl Local {
    /// Carries on with this tab's game, if it has one.
    pub fn enter(game: &'static Game) -> Self {
        let saved = Scope::Tab.get(&storage_name(game));
        let saved = saved.and_then(|json| {
            Saved::deserialize(&serde_json::from_slice::<Value>(json.as_bytes()).ok()?).ok()
        });
        saved.and_then(|saved| Self::resume(game, saved)).unwrap_or_else(|| Self::start(game))
    }

    pub fn start(game: &'static Game) -> Self {
        let mut local = Self::empty(game);
        local.add_guest(Visit::Open { game: game.id.into(), seats: None });
        let room = local.guests[0].confirmed().expect("a host in the page answers at once").room;
        for _ in 1..*game.seats.start() {
            local.add_guest(Visit::Join(room));
        }
        local
    }

    fn resume(game: &'static Game, saved: Saved) -> Option<Self> {
        let mut local = Self::empty(game);
        let room = local.switchboard.restore(now(), &saved.records).ok()?;
        local.saved.records = saved.records;
        saved.tokens.into_iter().for_each(|token| local.add_guest(Visit::Resume(room, token)));
        local.guests.first()?.confirmed()?;
        Some(local)
    }

    fn empty(game: &'static Game) -> Self {
        let switchboard = Switchboard::new(CATALOGUE, Limits::default(), entropy());
        Self { game, switchboard, guests: Vec::new(), saved: Saved::default() }
    }

    fn add_guest(&mut self, visit: Visit) {
        let name = format!("Player {}", self.guests.len() + 1);
        let guest = Guest::new(now(), address(0), CATALOGUE, visit, Some(name), entropy());
        self.saved.tokens.push(guest.token().clone());
        self.guests.push(guest);
        self.flush(now());
    }

    /// The guest whose turn it is, or else the first.
    fn holder(&self) -> usize {
        let to_move = |guest: &Guest| {
            guest.confirmed().is_some_and(|room| !room.current.position.legal.is_empty())
        };
        self.guests.iter().position(to_move).unwrap_or(0)
    }

    fn store(&mut self) {
        let stored = self.saved.records.len();
        while let Some(record) = self.switchboard.poll_record() {
            self.switchboard.handle_stored(&record);
            self.saved.records.push(record);
        }
        if self.saved.records.len() > stored {
            let json = serde_json::to_string(&self.saved).expect("records are JSON");
            Scope::Tab.set(&storage_name(self.game), &json);
        }
    }

    /// Passes datagrams up and down once, and says whether the host had any to send.
    fn exchange(&mut self, now: Time) -> bool {
        for (index, guest) in self.guests.iter_mut().enumerate() {
            while let Some(transmit) = guest.poll_transmit(now) {
                self.switchboard.handle_datagram(now, address(index + 1), &transmit.bytes);
            }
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

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        let holder = self.holder();
        match action {
            // Everyone is looking at the same screen.
            Action::Point(_) => Ok(()),
            Action::Do(Deed::Rematch) => {
                self.guests.iter_mut().try_for_each(|guest| action.give_to(guest))
            }
            action => action.give_to(&mut self.guests[holder]),
        }
    }

    fn handle_signal(&mut self, now: Time, _: Signal) {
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
        self.guests
            .iter()
            .map(Guest::poll_timeout)
            .chain([self.switchboard.poll_timeout()])
            .flatten()
            .min()
    }
}
