//! A site with a game that fails in whichever way its first move or its option asks for, beside one that works.

use std::hint::black_box;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use stringphone_shared::games::stock::connect4::Connect4;
use stringphone_shared::games::{Game, GameOption, MoveGame, Options, Phase, Seat};

#[derive(Clone)]
struct Faulty;

impl MoveGame for Faulty {
    const ID: &'static str = "faulty";
    const TITLE: &'static str = "Faulty";
    const SEATS: RangeInclusive<u8> = 1..=1;
    const OPTIONS: &'static [GameOption] = &[GameOption::switch("stuck", "Stuck", false)];

    type Move = String;
    type View = u8;

    fn new(_: u8, options: &Options) -> Self {
        while black_box(options.switch("stuck")) {}
        Self
    }

    fn phase(&self) -> Phase {
        Phase::Acting { number: 0, seats: vec![Seat(0)], deadline: None }
    }

    fn check(&self, _: Seat, _: &String) -> Result<(), String> {
        Ok(())
    }

    fn play(&mut self, _: Seat, text: String) {
        match text.as_str() {
            "slow" => std::thread::sleep(Duration::from_millis(400)),
            "loop" => while black_box(true) {},
            "recurse" => _ = recurse(0),
            _ => panic!("cannot play {text}"),
        }
    }

    fn view(&self, _: Option<Seat>) -> u8 {
        0
    }
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) { black_box(recurse(depth + 1)) } else { depth }
}

fn main() -> ExitCode {
    stringphone::Site::new(&[Game::moves::<Faulty>(), Game::turns::<Connect4>()]).run()
}
