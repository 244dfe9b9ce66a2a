//! The page of a Stringphone site. Give [`start`] a view for each game that has one.
//!
//! A view implements a trait from [`games`], and may use the [`parts`].
//!
//! Imports point down this table, and no two files import each other.
//!
//! | Module | Job |
//! | --- | --- |
//! | `edition`, `worker`, `app` | start the page or its worker, and show the screen that the address names |
//! | `screens` | one for each route; the room's screen drives a session |
//! | `games` | a view for each game, which knows nothing of the network |
//! | `lab` | the network lab: a panel beside a match, and a page of its own |
//! | `parts` | components that game views and several screens share |
//! | `session` | a `Guest` and its physical layer: a WebSocket, or a host in the page |
//! | `browser` | the platform: clock, storage, addresses, clipboard |

mod app;
mod browser;
mod edition;
pub mod games;
mod lab;
pub mod parts;
#[doc(hidden)]
pub mod screens;
#[doc(hidden)]
pub mod session;
mod worker;

#[doc(hidden)]
pub use edition::{EXTRAS, Edition};
pub use edition::{start, start_light};
pub use worker::start_computers;
