#![no_main]

mod common;

use common::{abuse, lines, world};

libfuzzer_sys::fuzz_target!(|input: &[u8]| abuse::link(&lines(input)));
