//! A whole site for your games: the server, the page, and a test of the rules. `docs/adding-a-game.md` is the guide.
//!
//! ```no_run
//! use stringphone::stock::{Connect4View, WormView};
//!
//! stringphone::site!("Arcade", [Connect4View, WormView]);
//! ```

#![warn(missing_docs)]

#[cfg(not(target_arch = "wasm32"))]
mod address;
#[cfg(not(target_arch = "wasm32"))]
mod bot;
#[cfg(not(target_arch = "wasm32"))]
mod check;
#[cfg(not(target_arch = "wasm32"))]
mod copy;
#[cfg(feature = "site")]
#[doc(hidden)]
pub mod list;
#[cfg(not(target_arch = "wasm32"))]
mod listing;
#[cfg(not(target_arch = "wasm32"))]
mod network;
#[cfg(not(target_arch = "wasm32"))]
mod replay;
#[cfg(not(target_arch = "wasm32"))]
mod serve;
#[cfg(not(target_arch = "wasm32"))]
mod site;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;

#[cfg(all(feature = "site", feature = "stock"))]
pub use stringphone_frontend::games::stock;
pub use stringphone_shared::{Random, games, kit};
#[cfg(not(target_arch = "wasm32"))]
pub use {check::check, site::Site};
#[cfg(feature = "site")]
pub use {
    libm, serde,
    stringphone_frontend::{games as views, parts, web_sys},
};
// Yew's macros look for their crate under its own name, which `site!` gives to this one.
#[cfg(feature = "site")]
#[doc(hidden)]
pub use stringphone_frontend::yew::*;

/// All that most rules and views need.
#[cfg(feature = "site")]
pub mod prelude {
    pub use std::fmt;
    pub use std::ops::RangeInclusive;
    pub use std::time::Duration;

    pub use serde::{Deserialize, Serialize};
    pub use stringphone_frontend::games::{
        About, CanvasView, MoveProps, MoveView, TickProps, TickView, TurnProps, TurnView,
    };
    pub use stringphone_frontend::parts::Frame;
    pub use stringphone_frontend::yew::prelude::*;
    pub use stringphone_shared::Random;
    pub use stringphone_shared::games::{
        Button, GameOption, Held, Level, MoveGame, Options, Phase, Seat, Standings, Thinking,
        TickGame, Turn, TurnGame,
    };
}
