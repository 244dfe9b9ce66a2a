//! The standalone game: the same host and guests, with the page as their whole network.

use std::sync::Arc;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::games::{Game, Playthrough, Turn};
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Command, Entrant, Event, Guest, Input, Limits, Proposal, Refusal, Resumption, Snapshot, Status,
    Visit,
};

use super::action::Action;
use super::clock::Clock;
use super::interface::{Config, Facts, Session};
use super::page_host::{PageHost, Saved, page_address};
use super::recent::{self, Recent};
use super::seat;
use super::signal::Signal;
use crate::browser::entropy;
use crate::browser::replay::Replay;
use crate::browser::route::{Opponents, Route};

/// People who share a device may take as long as they like.
const GRACE: Duration = Duration::from_secs(7 * 24 * 3600);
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
    /// Carries on with the saved game, if there is one.
    pub fn enter(game: &'static Game, opponents: Opponents, config: &Config) -> Self {
        Self::under(Route::Local(game.id.into(), opponents), config)
            .resume()
            .unwrap_or_else(|| Self::start(game, opponents, config))
    }

    pub fn start(game: &'static Game, opponents: Opponents, config: &Config) -> Self {
        let mut local = Self::under(Route::Local(game.id.into(), opponents), config);
        let (wanted, name) = match opponents {
            Opponents::Computers(_) => (SEATS_WITH_COMPUTERS, seat::name()),
            Opponents::People(None) if game.is_real_time() && game.seats.contains(&1) => {
                (1, seat::name())
            }
            Opponents::People(seats) => (seats.unwrap_or(2), Some("Player 1".into())),
        };
        let seats = wanted.clamp(*game.seats.start(), *game.seats.end());
        local.add_guest(Visit::Open { game: game.id.into(), seats: Some(seats) }, name);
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

    /// Takes a replay up after so many moves, for the seat that is to move. With `is_afresh`, an earlier try is dropped.
    pub fn play_on(
        game: &'static Game,
        replay: &Replay,
        ply: usize,
        is_afresh: bool,
        config: &Config,
    ) -> Option<Self> {
        let empty = || Self::under(Route::PlayOn(replay.clone(), ply), config);
        if !is_afresh && let Some(saved) = empty().resume() {
            return Some(saved);
        }
        let (position, moves) = replay.play_to(game, ply)?;
        let Turn::Of(seat) = position.turn() else { return None };
        let resumption = Resumption {
            game,
            seats: replay.names.len() as u8,
            options: &replay.options,
            moves: moves.iter().map(|(mover, _)| *mover).zip(replay.moves.clone()).collect(),
            chance: &replay.chance[..replay.chance.len() - position.chance_left()],
            seat,
            name: seat::name().unwrap_or("Player".into()),
        };
        let ((record, token), mut local) = (resumption.record(&mut entropy()), empty());
        local.host.saved = Saved { tokens: vec![token], records: vec![record] };
        local.take_seats()
    }

    fn resume(mut self) -> Option<Self> {
        self.host.load()?;
        self.take_seats()
    }

    fn take_seats(mut self) -> Option<Self> {
        let room = self.host.saved.room()?;
        for token in self.host.saved.tokens.clone() {
            self.add_guest(Visit::Resume(room, token), None);
        }
        let current = &self.guests.first()?.confirmed()?.current;
        // A round's ticks are not recorded, so there is nothing of it to come back to.
        current.position.tick.is_none().then_some(self)
    }

    /// The room will be saved under this route.
    fn under(route: Route, config: &Config) -> Self {
        let mut limits = Limits::on_device();
        limits.grace = GRACE;
        let host = PageHost::new(Some(route.query()), limits, config);
        Self { games: config.games, clock: Clock::default(), host, guests: Vec::new() }
    }

    fn add_guest(&mut self, visit: Visit, name: Option<String>) {
        let guest = Guest::new(
            self.clock.now(),
            page_address(0),
            self.games,
            visit,
            Entrant::named(name),
            entropy(),
        );
        if !self.host.saved.tokens.contains(guest.token()) {
            self.host.saved.tokens.push(guest.token().clone());
        }
        self.guests.push(guest);
        while self.host.exchange(self.clock.now(), &mut self.guests) {}
    }

    /// Gives the index of the guest whose turn it is, or else of the first.
    fn active_guest(&self) -> usize {
        let to_move =
            |guest: &Guest| guest.confirmed().is_some_and(|room| room.current.is_own_turn());
        self.guests.iter().position(to_move).unwrap_or(0)
    }

    /// The one who moved last asks, and the other agrees. After a pass, that is not the one who waits.
    fn take_back(&mut self, now: Time) -> Option<Result<(), Refusal>> {
        let current = &self.guests[0].confirmed()?.current;
        let mut before = Playthrough::with_options(
            Game::find(self.games, &current.game)?,
            2,
            &current.options,
            &[],
        )?;
        current
            .position
            .moves
            .split_last()?
            .1
            .iter()
            .for_each(|text| _ = before.replay(None, text));
        let asker = usize::from(before.turn() != Turn::Of(current.seat?));
        let asked = self.guests[asker].act(Command::Offer { what: Proposal::Takeback });
        while self.host.exchange(now, &mut self.guests) {}
        Some(asked.and_then(|()| {
            self.guests[1 - asker].act(Command::Accept { what: Proposal::Takeback })
        }))
    }

    /// A game is listed on the home page from its first move to its last.
    fn list(&self, room: &Snapshot) {
        let query = self.host.query.clone().unwrap_or_default();
        match room.current.status == Status::Playing && !room.current.position.moves.is_empty() {
            true => Recent::of(query, room).store(),
            false => recent::forget(&query),
        }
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

    fn facts(&self) -> Facts {
        let rooms = || self.guests.iter().filter_map(Guest::confirmed);
        let has_secrets = |room: &&Arc<Snapshot>| {
            Game::find(self.games, &room.current.game).is_some_and(Game::has_secrets)
        };
        // People who share a device can simply stop, and need no draw.
        let is_of_use =
            |action: &String| *action != Command::Offer { what: Proposal::Draw }.action();
        Facts {
            is_computer_missing: self.host.computers.is_missing(),
            device_actions: rooms()
                .flat_map(|room| room.actions.clone())
                .filter(is_of_use)
                .collect(),
            public_view: rooms()
                .skip(1)
                .find(has_secrets)
                .and_then(|room| self.host.switchboard.public_view(room.room)),
            ..Facts::default()
        }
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
            Action::Steer(_) | Action::SteerAs(..) if self.clock.is_paused() => {}
            Action::SteerAs(seat, _) => {
                let has_seat = |guest: &&mut Guest| {
                    guest.confirmed().is_some_and(|room| room.current.seat == Some(seat))
                };
                self.guests
                    .iter_mut()
                    .filter(has_seat)
                    .try_for_each(|guest| action.apply_to(now, guest))?
            }
            Action::Do(Command::Rematch) => {
                self.guests.iter_mut().try_for_each(|guest| action.apply_to(now, guest))?
            }
            // Whoever holds the device agrees for all, so a match that has not begun need not wait.
            Action::Do(Command::Propose { .. }) => {
                action.apply_to(now, &mut self.guests[0])?;
                while self.host.exchange(now, &mut self.guests) {}
                if self.guests[0]
                    .confirmed()
                    .is_some_and(|room| room.current.status == Status::Waiting)
                {
                    self.handle_action(Action::Do(Command::Rematch))?;
                }
            }
            Action::Do(Command::Start) => action.apply_to(now, &mut self.guests[0])?,
            Action::Do(Command::Offer { what: Proposal::Takeback }) if self.guests.len() == 2 => {
                self.take_back(now).unwrap_or(Ok(()))?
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
        self.host.switchboard.handle(now, Input::Timeout);
        self.guests.iter_mut().for_each(|guest| guest.handle_timeout(now));
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        while self.host.exchange(now, &mut self.guests) {}
        let mut problem = self.host.problem.take().map(Into::into);
        for index in 0..self.guests.len() {
            while let Some(event) = self.guests[index].poll_event() {
                match event {
                    Event::Changed(room) if index == 0 => self.list(&room),
                    Event::Refused(refusal) => problem = Some(refusal.message),
                    _ => {}
                }
            }
        }
        problem
    }

    fn poll_timeout(&self) -> Option<Time> {
        let deadlines =
            self.guests.iter().map(Guest::poll_timeout).chain([self.host.poll_timeout()]);
        deadlines.flatten().min().filter(|_| !self.clock.is_paused())
    }
}
