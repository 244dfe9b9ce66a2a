//! Every seat of one room on the relay, and a spectator, all in one page.

use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::room::{Connection, Entrant, Event, Guest, Visit};
use yew::Callback;

use super::action::Action;
use super::feed::Feed;
use super::remote::Remote;
use super::signal::Signal;
use crate::browser::now;

pub struct Desk {
    games: &'static [Game],
    seats: u8,
    /// A guest for each seat, and then one for the spectator.
    guests: Vec<Remote>,
    signals: Callback<(usize, Signal)>,
    /// The last refusal that any guest got.
    pub problem: Option<String>,
    pub has_desynced: bool,
}

impl Desk {
    pub fn open(
        games: &'static [Game],
        game: String,
        seats: u8,
        signals: Callback<(usize, Signal)>,
    ) -> Self {
        let mut desk =
            Self { games, seats, guests: Vec::new(), signals, problem: None, has_desynced: false };
        let has_seats = games.first().is_none_or(|game| game.info.seats.contains(&seats));
        desk.add_guest(Visit::Open { game, seats: has_seats.then_some(seats) });
        desk
    }

    pub fn guests(&self) -> impl Iterator<Item = &Guest> {
        self.guests.iter().map(|remote| &remote.guest)
    }

    pub fn feeds(&self) -> impl Iterator<Item = &Feed> {
        self.guests.iter().map(|remote| &remote.feed)
    }

    pub fn handle_action(&mut self, index: usize, action: &Action) {
        self.problem = match (action.apply_to(now(), &mut self.guests[index].guest), action) {
            (Err(refusal), _) => Some(refusal.message),
            (Ok(()), Action::Warn(problem)) => Some(problem.clone()),
            (Ok(()), Action::Send(..)) => self.problem.take(),
            (Ok(()), _) => None,
        };
    }

    pub fn handle_signal(&mut self, index: usize, signal: Signal) {
        match signal {
            Signal::Timeout => self
                .guests
                .iter_mut()
                .for_each(|remote| remote.handle_signal(now(), Signal::Timeout)),
            _ => self.guests[index].handle_signal(now(), signal),
        }
    }

    /// Sends what there is to send, and says when the next [`Signal::Timeout`] is due.
    pub fn flush(&mut self) -> Option<Time> {
        // They come in one by one, so that each gets the seat that it is named after.
        let newest = self.guests().last().and_then(|guest| Some(guest.confirmed()?.room));
        if let Some(room) = newest.filter(|_| self.guests.len() <= self.seats.into()) {
            self.add_guest(Visit::Join(room));
        }
        for remote in &mut self.guests {
            for event in remote.flush(now()) {
                match event {
                    Event::Refused(refusal) => self.problem = Some(refusal.message),
                    Event::Desynced => self.has_desynced = true,
                    _ => {}
                }
            }
            if let Connection::Shut(refusal) = remote.guest.connection() {
                self.problem = Some(refusal.message);
            }
        }
        self.guests.iter().filter_map(Remote::poll_timeout).min()
    }

    fn add_guest(&mut self, visit: Visit) {
        let count = self.guests.len();
        let name =
            if count < self.seats.into() { format!("Seat {count}") } else { "Spectator".into() };
        let signals = self.signals.reform(move |signal| (count, signal));
        // A couch game runs in the spectator's pane.
        let is_screen = count == usize::from(self.seats)
            && self.games.iter().any(|game| game.info.controllers > 0);
        self.guests.push(Remote::new(
            self.games,
            visit,
            Entrant { is_screen, ..Entrant::named(Some(name)) },
            signals,
        ));
    }
}
