//! Hosts and guests on the simulator.

#![cfg(not(target_arch = "wasm32"))]

mod matches;
mod members;
mod records;
mod wire;
mod world;
