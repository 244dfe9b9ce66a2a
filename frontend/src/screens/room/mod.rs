//! The screen of a room, whether it is online or on this device.
//!
//! | Files | Job |
//! | --- | --- |
//! | `screen`, `notices` | drive the session, and say why there is no room to show yet |
//! | `table` | lays the room out, and keeps what only this screen knows, such as the open sheet |
//! | `tv` | lays it out for a shared screen |
//! | `bar`, `players`, `status`, `stage`, `history`, `controls` | the rows of the table, from the top down |
//! | `questions` | what the status row asks a player |
//! | `sheets`, `menu`, `set_up`, `chat`, `past`, `album`, `standings`, `reactions`, `confirm`, `curtain` | what opens over the table |
//! | `alerts` | sounds, the tab's title and the wake lock |
//! | `downloads` | fetches the code of the room's games, and the lab's |
//! | `props`, `message`, `buttons`, `clock` | what those files share |

mod album;
mod alerts;
mod bar;
mod buttons;
mod chat;
mod clock;
mod confirm;
mod controls;
mod curtain;
mod downloads;
mod history;
mod menu;
mod message;
mod notices;
mod past;
mod players;
mod props;
mod questions;
mod reactions;
mod screen;
mod set_up;
mod sheets;
mod stage;
mod standings;
mod status;
mod table;
mod tv;

pub use props::TableProps;
pub use screen::Room;
#[cfg(all(test, target_arch = "wasm32"))]
pub use table::Table;
pub use table::table;
pub use tv::tv_table;
