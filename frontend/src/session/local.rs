//! The standalone game: the same host and guests, with the page as their whole network.

use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::games::{Game, Playthrough};
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Command, Entrant, Event, Guest, Input, Limits, Proposal, Refusal, Snapshot, Status, Visit,
    play_on,
};

use super::action::Action;
use super::clock::Clock;
use super::interface::{Config, Facts, Opened, Session};
use super::page_host::{PageHost, Saved, page_address};
use super::recent::{self, Recent};
use super::seat;
use super::signal::Signal;
use crate::browser::entropy;
use crate::browser::route::{Opponents, Route};

/// People who share a device may take as long as they like.
const GRACE: Duration = Duration::from_secs(7 * 24 * 3600);
/// Against computers, a game has this many seats if its rules allow.
const SEATS_WITH_COMPUTERS: u8 = 4;

struct Local {
    game: &'static Game,
    route: Route,
    config: Config,
    clock: Clock,
    host: PageHost,
    /// Each person at this device has a guest.
    guests: Vec<Guest>,
}

/// Carries on with the game that is saved for this route, or else begins it.
pub fn open_local(route: &Route, config: &Config) -> Opened {
    let empty = || Local::new(route, config);
    let local = empty().and_then(Local::resume).or_else(|| empty()?.begin());
    Ok(Box::new(local.ok_or("There is no such game here. Choose one on the home page.")?))
}

impl Local {
    fn new(route: &Route, config: &Config) -> Option<Self> {
        let game = Game::find(config.games, route.game()?).filter(|game| !game.info.is_web)?;
        // The room is saved under its route, so that must have one spelling.
        let route = match route {
            Route::Local(_, opponents) => Route::Local(game.info.id.into(), *opponents),
            other => other.clone(),
        };
        let mut limits = Limits::on_device();
        limits.grace = GRACE;
        let (host, config) = (PageHost::new(Some(route.query()), limits, config), config.clone());
        Some(Self { game, route, config, clock: Clock::default(), host, guests: Vec::new() })
    }

    fn begin(mut self) -> Option<Self> {
        match &self.route {
            Route::PlayOn(replay, ply) => {
                let (transcript, name) = (replay.transcript().up_to(*ply), seat::name());
                let name = name.as_deref().unwrap_or("Player");
                let (record, token) = play_on(self.game, &transcript, name, &mut entropy())?;
                self.host.saved = Saved { tokens: vec![token], records: vec![record] };
                self.take_seats()
            }
            &Route::Local(_, opponents) => {
                self.fill_seats(opponents);
                Some(self)
            }
            _ => None,
        }
    }

    fn fill_seats(&mut self, opponents: Opponents) {
        let game = &self.game.info;
        let (wanted, name) = match opponents {
            Opponents::Computers(_) => (SEATS_WITH_COMPUTERS, seat::name()),
            Opponents::People(None) if game.is_real_time && game.seats.contains(&1) => {
                (1, seat::name())
            }
            Opponents::People(seats) => (seats.unwrap_or(2), Some("Player 1".into())),
        };
        let seats = wanted.clamp(*game.seats.start(), *game.seats.end());
        self.add_guest(Visit::Open { game: game.id.into(), seats: Some(seats) }, name);
        let room = self.guests[0].confirmed().expect("a host in the page answers at once").room;
        for seat in 2..=seats {
            match opponents {
                Opponents::Computers(level) => {
                    self.guests[0].act(Command::AddComputer { level }).expect("the opener is in")
                }
                Opponents::People(_) => {
                    self.add_guest(Visit::Join(room), Some(format!("Player {seat}")))
                }
            }
        }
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
        // A round on one device is short, and begins afresh.
        current.position.tick.is_none().then_some(self)
    }

    fn add_guest(&mut self, visit: Visit, name: Option<String>) {
        let guest = Guest::new(
            self.clock.now(),
            page_address(0),
            self.config.games,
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
        let mut last_mover = None;
        Playthrough::watch(self.game, &current.transcript(), &mut |_, mover, _| {
            last_mover = Some(mover)
        });
        let asker = usize::from(last_mover? != current.seat?);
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
        // People who share a device can simply stop, and need no draw.
        let is_of_use = |action: &String| {
            *action != Command::Offer { what: Proposal::Draw }.action()
                && (self.guests.len() <= 2
                    || *action != Command::Offer { what: Proposal::Takeback }.action())
        };
        Facts {
            is_computer_missing: self.host.computers.is_missing(),
            device_actions: rooms()
                .flat_map(|room| room.actions.clone())
                .filter(is_of_use)
                .collect(),
            public_view: rooms()
                .nth(1)
                .filter(|_| self.game.info.has_secrets)
                .and_then(|room| self.host.switchboard.public_view(room.room)),
            ..Facts::default()
        }
    }

    fn clock(&self) -> Clock {
        self.clock
    }

    fn start_over(&mut self) {
        if let Some(afresh) = Self::new(&self.route, &self.config).and_then(Self::begin) {
            *self = afresh;
        }
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        let (active, now) = (self.active_guest(), self.clock.now());
        match action {
            // Everyone is looking at the same screen, and a hidden page stops the clock itself.
            Action::Point(_) | Action::Look(_) => {}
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
            Signal::Left => self.host.save_clocks(now),
            Signal::Woke | Signal::Stored
                if self.host.is_overtaken() && !self.game.info.is_real_time =>
            {
                if let Some(newer) = Self::new(&self.route, &self.config).and_then(Self::resume) {
                    *self = newer;
                }
            }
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
