//! The screen of a room, whether it is online or on this device.
//!
//! | Files | Job |
//! | --- | --- |
//! | `screen`, `notices` | drive the session, and say why there is no room to show yet |
//! | `table` | lays the room out, and keeps what only this screen knows, such as the open sheet |
//! | `bar`, `players`, `status`, `stage`, `controls` | the rows of the table, from the top down |
//! | `questions` | what the status row asks a player |
//! | `sheets`, `menu`, `set_up`, `chat`, `past`, `confirm`, `curtain` | what opens over the table |
//! | `alerts` | sounds, the tab's title and the wake lock |
//! | `props`, `message`, `buttons`, `clock` | what those files share |

mod alerts;
mod bar;
mod buttons;
mod chat;
mod clock;
mod confirm;
mod controls;
mod curtain;
mod menu;
mod message;
mod notices;
mod past;
mod players;
mod props;
mod questions;
mod screen;
mod set_up;
mod sheets;
mod stage;
mod status;
mod table;

pub use props::TableProps;
pub(crate) use screen::Room;
pub use table::Table;
