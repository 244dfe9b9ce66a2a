//! Hosts and guests on the simulator.

#![cfg(not(target_arch = "wasm32"))]

mod absence;
mod abuse;
mod arena;
mod clocks;
mod co_op;
mod computers;
mod couch_games;
mod crowds;
mod door;
mod faults;
mod held_input;
mod invariants;
mod line_ups;
mod matches;
mod members;
mod move_games;
mod offers;
mod opener_and_screen;
mod properties;
mod quick_match;
mod records;
mod secrets;
mod slow_games;
mod telephone;
mod ticks;
mod web_games;
mod wire;
mod words;
mod world;
