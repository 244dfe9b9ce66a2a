//! The bounds that a host keeps.

use std::time::Duration;

/// How much a [`Switchboard`](super::Switchboard) takes on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Links at once.
    pub links: usize,
    /// Rooms in memory, past which no new one opens.
    pub rooms: usize,
    /// Members of one room, spectators too. One who is away and has no seat makes way for a newcomer.
    pub members: usize,
    /// Messages a second from one link. Twice as many may come at once.
    pub message_rate: u32,
    /// The largest message from a guest, in bytes, not counting a move that it holds.
    pub message_size: usize,
    /// How long the others must wait for a player who is away, or who has not agreed to the next
    /// match. A first move in a timed or quick match may take as long, and any move with no clock
    /// five times as long.
    pub grace: Duration,
    /// How long a room stays in memory with nobody in it. After that, only the store has it.
    pub idle: Duration,
    /// Whether a room that has left memory can be loaded again.
    pub has_store: bool,
    /// [Requests to think](crate::room::Output::Think) that may await their answers at once.
    pub thinkers: usize,
    pub(super) on_device: bool,
}

impl Limits {
    /// For a player's own device, which hosts one room. Its code [says so](crate::room::RoomCode::is_on_device).
    pub fn on_device() -> Self {
        Self { links: 400, rooms: 1, on_device: true, ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            links: 20_000,
            rooms: 20_000,
            members: 100,
            message_rate: 50,
            message_size: 8192,
            grace: Duration::from_secs(60),
            idle: Duration::from_secs(24 * 3600),
            has_store: false,
            thinkers: 1,
            on_device: false,
        }
    }
}
