//! What a screen gives a session, and what it may ask of it.

use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::room::{Guest, MemberId, Refusal, Visit};
use yew::Callback;

use super::action::Action;
use super::clock::Clock;
use super::feed::Feed;
use super::probe::Probe;
use super::signal::Signal;
use crate::browser::route::Route;

/// The error says what is wrong with the address.
pub type Opened = Result<Box<dyn Session>, String>;
pub type Open = fn(&Route, &Config) -> Opened;

#[derive(Clone)]
pub struct Config {
    /// A host in the page runs these games. A guest starts with them, and learns others as they come.
    pub games: &'static [Game],
    /// A shared screen opens its room for this game, so that nobody is kept waiting outside.
    pub widest: &'static str,
    /// Sockets and workers report here. The screen passes each to [`Session::handle_signal`].
    pub signals: Callback<Signal>,
}

/// What a session knows that the room's snapshot does not say.
#[derive(Clone, Default, PartialEq)]
pub struct Facts {
    /// The room lives in this browser, and stops for everyone when the page is closed.
    pub is_hosting: bool,
    /// The relay answers, and the device that hosts the room does not.
    pub is_host_away: bool,
    /// The code of the computer players has failed to arrive, and is being fetched again.
    pub is_computer_missing: bool,
    /// In pass and play, the actions of all the people at this device.
    pub device_actions: Vec<String>,
    /// In pass and play, what all may see of a game with secrets.
    pub public_view: Option<Value>,
    /// The latest reactions, oldest first.
    pub reactions: Vec<Reaction>,
}

#[derive(Clone, PartialEq)]
pub struct Reaction {
    pub number: u32,
    pub at: Time,
    pub from: MemberId,
    pub what: String,
}

pub trait Session {
    /// Gives the guest whose view is on screen.
    fn guest(&self) -> &Guest;

    fn facts(&self) -> Facts;

    fn clock(&self) -> Clock {
        Clock::default()
    }

    fn probe(&self) -> Option<&dyn Probe> {
        None
    }

    /// Gives the feed through which the session passes a web game's messages, if it can run one.
    fn feed(&self) -> Feed {
        Feed::default()
    }

    fn set_probe(&mut self, _probe: Option<Box<dyn Probe>>) {}

    /// Gives the guest the rules of a game whose code has been fetched.
    fn learn(&mut self, _game: &Game) {}

    /// Begins a game on this device afresh.
    fn start_over(&mut self) {}

    /// Replaces a guest that the host has refused with a new one, which makes this visit.
    fn replace_guest(&mut self, _visit: Visit) {}

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal>;

    fn handle_signal(&mut self, now: Time, signal: Signal);

    /// Sends what there is to send, and gives the last problem that the person should hear of.
    fn flush(&mut self, now: Time) -> Option<String>;

    /// Says when the session next needs a [`Signal::Timeout`].
    fn poll_timeout(&self) -> Option<Time>;
}
