#![no_main]

mod common;

use common::{abuse, lines, world};

libfuzzer_sys::fuzz_target!(|input: &[u8]| abuse::host(
    input.first().map_or(0, |&game| game.into()),
    &lines(input)
));
