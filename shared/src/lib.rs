//! Stringphone's framework: everything between a game's rules and a socket.
//!
//! | Layer | Knows |
//! | --- | --- |
//! | [`physical`] | datagrams |
//! | [`link`] | messages of bytes |
//! | [`games`] | rules |
//! | [`room`] | the link and the games, which it joins |
//!
//! Nothing here reads a socket, a clock or entropy, except the optional driver in `physical::udp`.
//! A driver feeds a state machine with `handle_*` calls and drains it with `poll_*` calls, in any
//! order.
//!
//! A game's author needs only [`games`] and [`kit`]; `docs/adding-a-game.md` is the tutorial.

#![warn(missing_docs)]

pub mod games;
pub mod kit;
#[cfg(feature = "lab")]
pub mod lab;
pub mod link;
pub mod physical;
mod random;
pub mod room;
mod time;

pub use random::Random;
pub use time::Allowance;
pub use time::Time;
