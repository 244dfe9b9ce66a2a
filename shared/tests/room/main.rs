//! Hosts and guests on the simulator.

#![cfg(not(target_arch = "wasm32"))]

mod absence;
mod abuse;
mod arena;
mod matches;
mod members;
mod properties;
mod records;
mod ticks;
mod wire;
mod world;
