//! The moves that a chess review marks, beside what Stockfish says that they cost. Its argument is a file with a
//! game's UCI moves at the start of each line.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use stringphone_shared::games::{
    CATALOGUE, Game, Playthrough, ReviewRequest, Seat, Transcript, Turn, mistakes,
};

/// One game in so many is reviewed, since all would take an hour.
const STRIDE: usize = 3;
const DEPTH: u32 = 12;

fn main() {
    let games = std::fs::read_to_string(std::env::args().nth(1).expect("a file of games"))
        .expect("the file is there");
    let mut stockfish = Command::new("stockfish")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Stockfish is installed");
    let mut judged = Vec::new();
    for (number, line) in games.lines().step_by(STRIDE).enumerate() {
        let moves: Vec<_> =
            line.split('\t').next().unwrap_or_default().split(' ').map(String::from).collect();
        let chances: Vec<_> =
            (0..=moves.len()).map(|ply| movers_chances(&mut stockfish, &moves[..ply])).collect();
        let marked = marked(&moves);
        judged.extend(
            (0..moves.len())
                .map(|ply| (chances[ply] - (100.0 - chances[ply + 1]), marked.contains(&ply))),
        );
        eprint!("\r{} games", number + 1);
    }
    stockfish.wait().expect("Stockfish ends with its input");
    let count = |least: f64, only_marked: bool| {
        judged
            .iter()
            .filter(|&&(cost, is_marked)| cost >= least && (is_marked || !only_marked))
            .count()
    };
    println!(
        "\nOf {} moves, {} cost at least 30 points, and {} of those are marked.",
        judged.len(),
        count(30.0, false),
        count(30.0, true)
    );
    println!(
        "Of {} marks, {} are on moves that cost at least 15.",
        count(f64::MIN, true),
        count(15.0, true)
    );
}

fn marked(moves: &[String]) -> Vec<usize> {
    let before =
        |ply: usize| Transcript { seats: 2, moves: moves[..ply].into(), ..Transcript::default() };
    let cost = |ply: usize| {
        let request =
            ReviewRequest { game: "chess".into(), before: before(ply), played: moves[ply].clone() };
        (
            Seat(ply as u8 % 2),
            request.solve(CATALOGUE, &mut || true).map_or(0, |verdict| verdict.cost()),
        )
    };
    let end = Game::find(CATALOGUE, "chess")
        .and_then(|game| Playthrough::of(game, &before(moves.len())))
        .expect("the moves are legal");
    let winners = if let Turn::Over { winners } = end.turn() { winners } else { Vec::new() };
    mistakes(&Vec::from_iter((0..moves.len()).map(cost)), &winners)
}

/// Turns Stockfish's score into chances from 0 to 100, by the curve that lichess publishes.
fn movers_chances(stockfish: &mut Child, moves: &[String]) -> f64 {
    let (input, output) =
        stockfish.stdin.as_mut().zip(stockfish.stdout.as_mut()).expect("both are piped");
    writeln!(input, "position startpos moves {}\ngo depth {DEPTH}", moves.join(" "))
        .expect("Stockfish listens");
    let lines = BufReader::new(output)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.starts_with("bestmove"));
    let score = lines
        .filter_map(|line| Some(line.split_once(" score ")?.1.to_string()))
        .last()
        .expect("a score");
    let mut words = score.split(' ');
    match (
        words.next(),
        words.next().and_then(|number| number.parse::<f64>().ok()).expect("a number"),
    ) {
        (Some("mate"), moves) => 100.0 * f64::from(moves > 0.0),
        (_, centipawns) => 100.0 / (1.0 + (-0.003_682_08 * centipawns).exp()),
    }
}
