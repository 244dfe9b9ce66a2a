//! How the lab watches a session, without the session importing the lab.

use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Event, Guest};
use yew::{Callback, Html};

use super::action::Action;

/// The ways by which a datagram goes between the page and the relay.
#[derive(Clone, Copy, PartialEq)]
pub enum Path {
    WebSocket,
    DataChannel,
}

/// A session has a probe only while the lab's panel is open.
pub trait Probe {
    /// Runs `work` on the guest, with the lab's tap between the guest and the network.
    fn drive(&self, now: Time, guest: &mut Guest, work: &mut dyn FnMut(&mut dyn Node));
    /// Keeps the frame and returns true, if it is the relay's note of the UDP addresses.
    fn take_route(&self, frame: &[u8]) -> bool;
    /// Notes the path in use, and gives the one that the lab insists on.
    fn choose_path(&self, in_use: Path) -> Option<Path>;
    fn handle_event(&self, event: &Event);
    fn poll_timeout(&self) -> Option<Time>;
    fn panel(&self, act: &Callback<Action>) -> Html;
}
