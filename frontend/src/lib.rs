//! The page of a Stringphone site. Give [`start`] a view for each game that has one.
//!
//! A view implements a trait from [`games`], and may use the [`parts`].
//!
//! Imports point down this table, and no two files import each other.
//!
//! | Module | Job |
//! | --- | --- |
//! | `app`, `worker` | show the screen that the address names, or think for computer players |
//! | `screens` | one for each route; the room's screen drives a session |
//! | `games` | the traits of game views, which know nothing of the network |
//! | `lab` | the network lab: a panel beside a match, and a page of its own |
//! | `parts` | what game views and several screens share |
//! | `session` | a `Guest` and its physical layer: a WebSocket, or a host in the page |
//! | `browser` | the platform: clock, storage, addresses, clipboard, and the fetching of code |

#![warn(missing_docs)]

mod app;
mod browser;
pub mod games;
mod lab;
pub mod parts;
mod screens;
mod session;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
#[cfg(feature = "trace")]
mod trace;
mod worker;

#[cfg(feature = "split")]
#[doc(hidden)]
pub use wasm_split_helpers;
pub use {web_sys, yew};

use crate::games::View;

/// Starts the page, with views for some of the site's games. Every other game gets a plain board.
///
/// The page starts the same program again as a worker, in which computer players think.
pub fn start(views: &[View]) {
    #[cfg(feature = "trace")]
    if cfg!(target_arch = "wasm32") {
        return trace::start(views);
    }
    let views = views.to_vec().leak();
    match web_sys::window() {
        Some(_) => app::start(views),
        None => worker::start(views),
    }
}
