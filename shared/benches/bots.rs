//! Hard Connect4 against the generic search at its hardest, each with the real time for a move.

use std::time::{Duration, Instant};

use stringphone_shared::Random;
use stringphone_shared::games::stock::connect4::Connect4;
use stringphone_shared::games::{BotRequest, Level, Seat, Thinking, Turn, TurnGame};

const GAMES: u8 = 100;

fn main() {
    let (mut random, mut slowest) = (Random::seeded(1), Duration::ZERO);
    let (mut won, mut drawn, mut lost) = (0, 0, 0);
    for round in 0..GAMES {
        let (own, mut game) = (Seat(round % 2), Connect4::new(2));
        while let Turn::Of(mover) = game.turn() {
            let start = Instant::now();
            let mut has_time = || start.elapsed().as_millis() < BotRequest::MILLIS.into();
            let mut thinking = Thinking::new(Level::Hard, random.fork(), &mut has_time);
            let chosen =
                if mover == own { game.think(&mut thinking) } else { thinking.search(&game) };
            game.play(chosen.expect("the game goes on"));
            slowest = slowest.max(start.elapsed());
        }
        match game.turn() {
            Turn::Over { winners } if winners == [own] => won += 1,
            Turn::Over { winners } if winners.is_empty() => drawn += 1,
            _ => lost += 1,
        }
        eprint!("\r{won} won, {drawn} drawn, {lost} lost");
    }
    println!(
        "\nOf {GAMES} games it won {won}, drew {drawn} and lost {lost}. The slowest move took {slowest:.0?}."
    );
}
