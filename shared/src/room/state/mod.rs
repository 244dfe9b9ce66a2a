//! What a room is, the events that change it, and the records that keep it. Nothing here judges.
//!
//! | Files | Job |
//! | --- | --- |
//! | `room`, `table` | the state as plain data: members, chat and history, and the present match |
//! | `event` | what can happen to it |
//! | `record` | what a store keeps: events, and checkpoints of the whole state |
//! | `restore`, `format1` | rebuild a room from today's records, and from those of format 1 |

mod event;
mod format1;
mod play_on;
mod record;
mod restore;
mod room;
mod setup;
mod table;
mod web;

pub use event::Event;
pub use play_on::play_on;
pub use record::{Content, Page, Record};
pub use restore::restore;
pub use room::{Membership, Room};
pub use setup::Setup;
pub use table::Table;
pub use web::bytes_of;
