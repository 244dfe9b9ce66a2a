//! What the person at this device tells a session.

use stringphone_shared::Time;
use stringphone_shared::games::Seat;
use stringphone_shared::link::Delivery;
use stringphone_shared::room::{Command, Guest, Refusal};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Sends a command to the host.
    Do(Command),
    /// Shows the others which move this player is considering.
    Point(String),
    /// Tells the host of a move that is still being worked on.
    Draft(String),
    /// Asks for the page with the second number, of the match with the first.
    Page(u32, u32),
    /// Says whether the player can see the game.
    Look(bool),
    React(&'static str),
    /// Gives an input to a tick game.
    Steer(String),
    /// Gives an input for one of the seats of pass and play.
    SteerAs(Seat, String),
    /// Sends a web game's message.
    Send(Delivery, Vec<u8>),
    /// Says whether a web game wants a data channel.
    Realtime(bool),
    /// Shows the player a problem for a while.
    Warn(String),
    /// True pauses a game on this device, and false resumes it.
    Pause(bool),
    /// True opens the lab's panel, and false closes it.
    Lab(bool),
    /// Asks for the room's past matches, and for the moves of the one with this number.
    History(Option<u32>),
}

impl Action {
    pub(super) fn apply_to(&self, now: Time, guest: &mut Guest) -> Result<(), Refusal> {
        match self {
            Self::Do(command) => guest.act(command.clone())?,
            Self::Steer(input) | Self::SteerAs(_, input) => _ = guest.steer(now, input)?,
            Self::Send(delivery, message) => guest.send(*delivery, message),
            Self::History(number) => guest.ask_for_history(*number),
            Self::Page(number, page) => guest.ask_for_page(*number, *page),
            Self::Draft(text) => guest.draft(text),
            Self::Look(is_looking) => guest.set_looking(*is_looking),
            Self::React(what) => guest.react(what),
            Self::Point(at) => guest.point(at),
            Self::Pause(_) | Self::Lab(_) | Self::Realtime(_) | Self::Warn(_) => {}
        }
        Ok(())
    }
}
