//! The same drivers as the property tests have. An input is one message or datagram a line.

#![allow(dead_code)]

#[path = "../../shared/tests/room/abuse.rs"]
pub mod abuse;
#[path = "../../shared/tests/room/world.rs"]
pub mod world;

pub fn lines(input: &[u8]) -> Vec<&[u8]> {
    input.split(|&byte| byte == b'\n').take(40).collect()
}
