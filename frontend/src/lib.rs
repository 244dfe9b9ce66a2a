//! Stringphone's page. It is a library only so that its tests can mount its parts.
//!
//! | Folder | Job |
//! | --- | --- |
//! | `screens` | one for each route; the room's screen drives a session |
//! | `parts` | the framework's components: props down, callbacks up |
//! | `games` | a view for each game, which knows nothing of the network |
//! | `lab` | the network lab: a panel beside a match, and a page of its own |
//! | `session` | a `Guest` and its physical layer: a WebSocket, or a host in the page |
//! | `browser` | the platform: clock, storage, addresses, clipboard |

mod app;
mod browser;
mod edition;
pub mod games;
mod lab;
pub mod parts;
mod screens;
pub mod session;

pub use edition::{EXTRAS, Edition};
