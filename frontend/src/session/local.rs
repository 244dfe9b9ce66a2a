//! The standalone game: the same host and guests, with the page as their whole network.

use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Command, Event, Guest, Refusal, Status, Visit};

use super::action::Action;
use super::clock::Clock;
use super::interface::{Config, Session};
use super::page_host::{PageHost, page_address};
use super::signal::Signal;
use crate::browser::entropy;
use crate::browser::route::Opponents;

/// Against computers, a game has this many seats if its rules allow.
const SEATS_WITH_COMPUTERS: u8 = 4;

pub struct Local {
    games: &'static [Game],
    clock: Clock,
    host: PageHost,
    /// Each person at this device has a guest.
    guests: Vec<Guest>,
}

impl Local {
    /// Carries on with this tab's game, if it has one.
    pub fn enter(game: &'static Game, opponents: Opponents, config: &Config) -> Self {
        Self::empty(game, opponents, config)
            .resume()
            .unwrap_or_else(|| Self::start(game, opponents, config))
    }

    pub fn start(game: &'static Game, opponents: Opponents, config: &Config) -> Self {
        let mut local = Self::empty(game, opponents, config);
        let (wanted, name) = match opponents {
            Opponents::Computers(_) => (SEATS_WITH_COMPUTERS, "You"),
            Opponents::People(_) if game.is_real_time() => (1, "You"),
            Opponents::People(seats) => (seats.unwrap_or(2), "Player 1"),
        };
        let seats = wanted.clamp(*game.seats.start(), *game.seats.end());
        local
            .add_guest(Visit::Open { game: game.id.into(), seats: Some(seats) }, Some(name.into()));
        let room = local.guests[0].confirmed().expect("a host in the page answers at once").room;
        for seat in 2..=seats {
            match opponents {
                Opponents::Computers(level) => {
                    local.guests[0].act(Command::AddComputer { level }).expect("the opener is in")
                }
                Opponents::People(_) => {
                    local.add_guest(Visit::Join(room), Some(format!("Player {seat}")))
                }
            }
        }
        local
    }

    fn resume(mut self) -> Option<Self> {
        let room = self.host.restore(self.clock.now())?;
        for token in std::mem::take(&mut self.host.saved.tokens) {
            self.add_guest(Visit::Resume(room, token), None);
        }
        let current = &self.guests.first()?.confirmed()?.current;
        // A round's ticks are not recorded, so there is nothing of it to come back to.
        current.position.tick.is_none().then_some(self)
    }

    fn empty(game: &'static Game, opponents: Opponents, config: &Config) -> Self {
        let host = PageHost::new(format!("local.{}{}", game.id, opponents.query()), config);
        Self { games: config.games, clock: Clock::default(), host, guests: Vec::new() }
    }

    fn add_guest(&mut self, visit: Visit, name: Option<String>) {
        let guest =
            Guest::new(self.clock.now(), page_address(0), self.games, visit, name, entropy());
        self.host.saved.tokens.push(guest.token().clone());
        self.guests.push(guest);
        self.flush(self.clock.now());
    }

    /// Gives the index of the guest whose turn it is, or else of the first.
    fn active_guest(&self) -> usize {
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
}

impl Session for Local {
    fn guest(&self) -> &Guest {
        &self.guests[self.active_guest()]
    }

    fn clock(&self) -> Clock {
        self.clock
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        let (active, now) = (self.active_guest(), self.clock.now());
        match action {
            // Everyone is looking at the same screen.
            Action::Point(_) => {}
            Action::Pause(true) => self.pause(),
            Action::Pause(false) => self.clock.resume(),
            Action::Steer(_) if self.clock.is_paused() => {}
            Action::Do(Command::Rematch) => {
                self.guests.iter_mut().try_for_each(|guest| action.apply_to(now, guest))?
            }
            Action::Do(Command::SetUp { .. } | Command::Start) => {
                action.apply_to(now, &mut self.guests[0])?
            }
            // The one who moved last asks, and the one who holds the phone agrees.
            Action::Do(Command::Offer { what }) if self.guests.len() == 2 => {
                action.apply_to(now, &mut self.guests[1 - active])?;
                while self.host.exchange(now, &mut self.guests) {}
                self.guests[active].act(Command::Accept { what })?;
            }
            action => action.apply_to(now, &mut self.guests[active])?,
        }
        Ok(())
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        match signal {
            Signal::Hidden => self.pause(),
            Signal::BotWorker(event) => self.host.handle_worker_event(now, event),
            _ => {}
        }
        self.host.switchboard.handle_timeout(now);
        self.guests.iter_mut().for_each(|guest| guest.handle_timeout(now));
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        while self.host.exchange(now, &mut self.guests) {}
        let events =
            self.guests.iter_mut().flat_map(|guest| std::iter::from_fn(|| guest.poll_event()));
        events.fold(self.host.problem.take().map(Into::into), |last, event| match event {
            Event::Refused(refusal) => Some(refusal.message),
            _ => last,
        })
    }

    fn poll_timeout(&self) -> Option<Time> {
        let deadlines = self
            .guests
            .iter()
            .map(Guest::poll_timeout)
            .chain([self.host.switchboard.poll_timeout()]);
        deadlines.flatten().min().filter(|_| !self.clock.is_paused())
    }
}
