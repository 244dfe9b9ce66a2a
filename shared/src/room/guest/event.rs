//! What a guest reports.

use std::sync::Arc;

use serde_json::Value;

use super::live::TickState;
use crate::room::{ChatLine, MemberId, Refusal, Snapshot};

/// Something that the program around a [`Guest`](super::Guest) may act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A new link is calling. A driver whose socket may have died should open a new one.
    Dialled,
    /// The host has let a link in. What was [sent](super::Guest::send) on an earlier one may be lost.
    Welcomed,
    /// The host has sent a message that the guest does not know, such as a web game's.
    Other(Value),
    /// The host has confirmed this state.
    Changed(Arc<Snapshot>),
    /// The host has confirmed this tick.
    Ticked(TickState),
    /// A prediction was wrong, and so many ticks were played again.
    RolledBack(u32),
    /// A checksum did not match. A snapshot will mend it.
    Desynced,
    /// Someone said this.
    Said(ChatLine),
    /// This member reacted with this.
    Reacted(MemberId, String),
    /// A command was refused. If it was a move, it is no longer shown.
    Refused(Refusal),
}
