//! Hosts and guests on the simulator.

#![cfg(not(target_arch = "wasm32"))]

mod arena;
mod matches;
mod members;
mod records;
mod ticks;
mod wire;
mod world;
