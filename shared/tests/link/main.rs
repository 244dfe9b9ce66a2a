//! The data link on the simulator, and byte by byte.

#![cfg(not(target_arch = "wasm32"))]

mod behaviour;
mod pair;
mod properties;
#[cfg(feature = "lab")]
mod trace;
mod wire;
