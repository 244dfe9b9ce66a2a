//! Every seat of one room on the relay, and a spectator, all in one page.

use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Connection, Entrant, Event, Guest, Visit};
use yew::Callback;

use super::action::Action;
use super::signal::Signal;
use super::transport::{HOST, Transport};
use crate::browser::reload::reload_if_replaced;
use crate::browser::{entropy, now};

pub struct Desk {
    games: &'static [Game],
    seats: u8,
    /// A guest for each seat, and then one for the spectator.
    guests: Vec<(Guest, Transport)>,
    signals: Callback<(usize, Signal)>,
    /// The last refusal that any guest got.
    pub problem: Option<String>,
}

impl Desk {
    pub fn open(
        games: &'static [Game],
        game: String,
        seats: u8,
        signals: Callback<(usize, Signal)>,
    ) -> Self {
        let mut desk = Self { games, seats, guests: Vec::new(), signals, problem: None };
        desk.add_guest(Visit::Open { game, seats: Some(seats) });
        desk
    }

    pub fn guests(&self) -> impl Iterator<Item = &Guest> {
        self.guests.iter().map(|(guest, _)| guest)
    }

    pub fn handle_action(&mut self, index: usize, action: &Action) {
        self.problem =
            action.apply_to(now(), &mut self.guests[index].0).err().map(|refusal| refusal.message);
    }

    pub fn handle_signal(&mut self, index: usize, signal: Signal) {
        match signal {
            Signal::Timeout => {
                self.guests.iter_mut().for_each(|(guest, _)| guest.handle_timeout(now()))
            }
            Signal::SocketOpened if index == 0 && self.guests[0].0.confirmed().is_some() => {
                reload_if_replaced()
            }
            _ => {}
        }
        let (guest, transport) = &mut self.guests[index];
        if let Some(datagram) = transport.handle_signal(now(), signal, guest) {
            guest.handle_datagram(now(), HOST, &datagram);
        }
    }

    /// Sends what there is to send, and says when the next [`Signal::Timeout`] is due.
    pub fn flush(&mut self) -> Option<Time> {
        // They come in one by one, so that each gets the seat that it is named after.
        let newest = self.guests().last().and_then(|guest| Some(guest.confirmed()?.room));
        if let Some(room) = newest.filter(|_| self.guests.len() <= self.seats.into()) {
            self.add_guest(Visit::Join(room));
        }
        let room = self
            .guests()
            .next()
            .and_then(|guest| Some(format!("room={}", guest.confirmed()?.room)));
        for (guest, transport) in &mut self.guests {
            let outgoing: Vec<_> = std::iter::from_fn(|| guest.poll_transmit(now())).collect();
            while let Some(event) = guest.poll_event() {
                match event {
                    Event::Dialled => transport.dial(now(), room.as_deref().unwrap_or_default()),
                    Event::Refused(refusal) => self.problem = Some(refusal.message),
                    _ => {}
                }
            }
            if let Connection::Shut(refusal) = guest.connection() {
                self.problem = Some(refusal.message);
            }
            outgoing.into_iter().for_each(|transmit| transport.send(now(), transmit.bytes));
        }
        self.guests().filter_map(Guest::poll_timeout).min()
    }

    fn add_guest(&mut self, visit: Visit) {
        let count = self.guests.len();
        let name =
            if count < self.seats.into() { format!("Seat {count}") } else { "Spectator".into() };
        self.guests.push((
            Guest::new(now(), HOST, self.games, visit, Entrant::named(Some(name)), entropy()),
            Transport::new(self.signals.reform(move |signal| (count, signal)), None),
        ));
    }
}
