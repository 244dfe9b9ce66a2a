//! A member of a room that the relay reaches.

use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::room::{
    Command, Connection, Entrant, Event, Guest, Reason, Refusal, RoomCode, Visit,
};

use super::action::Action;
use super::bookmark::Bookmark;
use super::feed::Feed;
use super::interface::{Config, Facts, Opened, Reaction, Session};
use super::probe::Probe;
use super::remote::Remote;
use super::signal::Signal;
use super::{screen, seat};
use crate::browser::route::Route;
use crate::browser::url::Query;
use crate::browser::{history, now};

/// No more reactions than this float over the screen at once.
const MAX_REACTIONS: usize = 24;

pub struct Online {
    remote: Remote,
    bookmark: Bookmark,
    reactions: Vec<Reaction>,
    config: Config,
}

pub fn open_online(route: &Route, config: &Config) -> Opened {
    let code = |typed: &str| typed.parse().map_err(|refusal: Refusal| refusal.message);
    let query = Query::new(&history::query());
    let open = |game: &str| Visit::Open {
        game: game.into(),
        seats: query.word("seats").and_then(|seats| seats.parse().ok()),
    };
    let visit = match route {
        Route::Room(typed) => seat::way_into(code(typed)?),
        Route::Tv(typed) if typed.is_empty() => open(config.widest),
        Route::Tv(typed) => screen::way_into(code(typed)?),
        Route::Quick(game) => Visit::Quick(game.clone()),
        _ => open(route.game().unwrap_or_default()),
    };
    let entrant = Entrant { options: query.options(), ..entrant(matches!(route, Route::Tv(_))) };
    Ok(Box::new(Online::with(visit, entrant, config)))
}

fn entrant(is_screen: bool) -> Entrant {
    Entrant { is_screen, ..Entrant::named(seat::name().filter(|_| !is_screen)) }
}

impl Online {
    pub fn new(visit: Visit, is_screen: bool, config: &Config) -> Self {
        Self::with(visit, entrant(is_screen), config)
    }

    fn with(visit: Visit, mut entrant: Entrant, config: &Config) -> Self {
        let bookmark = Bookmark::open(&visit, &mut entrant);
        let joined = visit.room().filter(|_| matches!(visit, Visit::Join(_)) && !entrant.is_screen);
        let remote = Remote::new(config.games, visit, entrant, config.signals.clone());
        // The token is stored before the host answers, or a reload would take a second seat.
        joined.into_iter().for_each(|room| seat::keep_in_tab(room, remote.guest.token()));
        Self { remote, bookmark, reactions: Vec::new(), config: config.clone() }
    }

    /// The lab and the board stay attached for the next guest.
    fn replace(&mut self, mut next: Self) {
        (next.remote.probe, next.remote.feed) = (self.remote.probe.take(), self.feed());
        *self = next;
    }

    fn handle_refused_entry(&mut self, room: RoomCode, reason: Reason) {
        self.bookmark.forget(room, self.guest().token(), reason);
        // The host may have dropped an absent spectator to make space, who then simply joins again.
        let is_screen = self.bookmark.is_screen;
        if reason == Reason::UnknownToken || (reason == Reason::InUse && is_screen) {
            let visit = if is_screen { Visit::Join(room) } else { seat::way_into(room) };
            self.replace(Self::new(visit, is_screen, &self.config));
        }
    }
}

impl Session for Online {
    fn guest(&self) -> &Guest {
        &self.remote.guest
    }

    fn facts(&self) -> Facts {
        let (is_host_away, reactions) = (self.remote.is_host_away, self.reactions.clone());
        Facts { is_host_away, reactions, ..Facts::default() }
    }

    fn probe(&self) -> Option<&dyn Probe> {
        self.remote.probe.as_deref()
    }

    fn feed(&self) -> Feed {
        self.remote.feed.clone()
    }

    fn set_probe(&mut self, probe: Option<Box<dyn Probe>>) {
        self.remote.set_probe(probe);
    }

    fn learn(&mut self, game: &Game) {
        self.remote.guest.learn(now(), game);
    }

    fn replace_guest(&mut self, visit: Visit) {
        self.replace(Self::with(visit, Entrant::default(), &self.config));
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        action.apply_to(now(), &mut self.remote.guest)?;
        match action {
            Action::Do(Command::Rename { name }) => seat::set_name(&name),
            Action::Realtime(is_wanted) => self.remote.is_casting = is_wanted,
            _ => {}
        }
        Ok(())
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        self.remote.handle_signal(now, signal);
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        match (self.guest().connection(), self.remote.room) {
            (Connection::Shut(refusal), Some(room)) => {
                self.handle_refused_entry(room, refusal.reason)
            }
            _ => self.bookmark.store_pending(&self.remote.guest),
        }
        let mut problem = None;
        for event in self.remote.flush(now) {
            match event {
                Event::Changed(room) => {
                    problem = self.bookmark.remember(&room, self.remote.guest.token()).or(problem)
                }
                Event::Reacted(from, what) => {
                    let number = self.reactions.last().map_or(0, |last| last.number + 1);
                    self.reactions.drain(..self.reactions.len().saturating_sub(MAX_REACTIONS));
                    self.reactions.push(Reaction { number, at: now, from, what });
                }
                Event::Refused(refusal) => problem = Some(refusal.message),
                _ => {}
            }
        }
        problem
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.remote.poll_timeout()
    }
}
