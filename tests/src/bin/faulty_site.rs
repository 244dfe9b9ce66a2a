//! A site whose one game panics at its first move, and quotes it.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use stringphone_shared::games::{Game, MoveGame, Options, Phase, Seat};

#[derive(Clone)]
struct Faulty;

impl MoveGame for Faulty {
    const ID: &'static str = "faulty";
    const TITLE: &'static str = "Faulty";
    const SEATS: RangeInclusive<u8> = 1..=1;

    type Move = String;
    type View = u8;

    fn new(_: u8, _: &Options) -> Self {
        Self
    }

    fn phase(&self) -> Phase {
        Phase::Acting { number: 0, seats: vec![Seat(0)], deadline: None }
    }

    fn check(&self, _: Seat, _: &String) -> Result<(), String> {
        Ok(())
    }

    fn play(&mut self, _: Seat, text: String) {
        panic!("cannot play {text}");
    }

    fn view(&self, _: Option<Seat>) -> u8 {
        0
    }
}

fn main() -> ExitCode {
    stringphone::Site::new(&[Game::moves::<Faulty>()]).run()
}
