//! What a screen gives a session, and what it may ask of it.

use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::room::{Guest, Refusal, Visit};
use yew::Callback;

use super::action::Action;
use super::clock::Clock;
use super::probe::Probe;
use super::signal::Signal;

#[derive(Clone)]
pub struct Config {
    /// This edition of the page has the rules of these games.
    pub games: &'static [Game],
    /// The light edition has no lab, and so cannot make a probe.
    pub new_probe: Option<fn() -> Box<dyn Probe>>,
    /// Sockets and workers report here. The screen passes each to [`Session::handle_signal`].
    pub signals: Callback<Signal>,
}

pub trait Session {
    /// Gives the guest whose view is on screen.
    fn guest(&self) -> &Guest;

    fn clock(&self) -> Clock {
        Clock::default()
    }

    fn probe(&self) -> Option<&dyn Probe> {
        None
    }

    /// Replaces a guest that the host has refused with a new one, which makes this visit.
    fn replace_guest(&mut self, _visit: Visit) {}

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal>;

    fn handle_signal(&mut self, now: Time, signal: Signal);

    /// Sends what there is to send, and gives the last problem that the person should hear of.
    fn flush(&mut self, now: Time) -> Option<String>;

    /// Says when the session next needs a [`Signal::Timeout`].
    fn poll_timeout(&self) -> Option<Time>;
}
