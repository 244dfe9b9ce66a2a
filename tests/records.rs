//! The rules against other people's records, which `./dev test --full` checks when they are present.

use std::process::Command;

use stringphone_shared::Random;
use stringphone_shared::games::stock::chess::Chess;
use stringphone_shared::games::stock::connect4::Connect4;
use stringphone_shared::games::{
    CATALOGUE, Level, Outlook, ReviewRequest, Seat, Thinking, Transcript, TurnGame,
};
use stringphone_tests::{built, in_repository, python, run};

fn rows(file: &str, separator: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(in_repository("../shared/data").join(file)).unwrap();
    text.lines().map(|line| line.split(separator).map(String::from).collect()).collect()
}

fn result(verdict: &str) -> (&'static str, Option<&'static [Seat]>) {
    match verdict {
        "first" => ("1-0", Some(&[Seat(0)])),
        "second" => ("0-1", Some(&[Seat(1)])),
        "draw" => ("1/2-1/2", Some(&[])),
        _ => ("*", None),
    }
}

#[test]
fn replay_gives_the_verdict_of_all_800_games() {
    for game in ["chess", "othello"] {
        let rows = rows(&format!("{game}-games.tsv"), "\t");
        let records: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
        let output =
            run(Command::new(built("stringphone")).args(["replay", game]), records.as_bytes());
        assert_eq!((String::from_utf8_lossy(&output.stderr), rows.len()), ("".into(), 400));
        let expected: Vec<_> = rows.iter().map(|row| result(&row[1]).0).collect();
        assert_eq!(String::from_utf8_lossy(&output.stdout).lines().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn python_chess_reads_every_game_back_from_our_pgn() {
    let rows = rows("chess-games.tsv", "\t");
    let pgn = |row: &Vec<String>| {
        let moves: Vec<_> = row[0].split(' ').map(|text| text.parse().unwrap()).collect();
        Chess::pgn(&moves, &[("White", "Ana"), ("Black", "Bo")], result(&row[1]).1) + "\n"
    };
    let expected: String =
        rows.iter().map(|row| format!("Ana\t{}\t{}\n", result(&row[1]).0, row[0])).collect();
    assert!(python(&["tests/read_pgn.py"], &rows.iter().map(pgn).collect::<String>()) == expected);
}

#[test]
fn the_solver_scores_all_3000_connect4_positions_exactly() {
    let rows: Vec<_> =
        (1..=3).flat_map(|level| rows(&format!("connect4-L{level}_R1.txt"), " ")).collect();
    assert_eq!(rows.len(), 3000);
    for row in rows {
        let mut game = Connect4::new(2);
        row[0].chars().for_each(|column| game.play(column.to_string().parse().unwrap()));
        assert_eq!(game.exact_score(&mut || true), Some(row[1].parse().unwrap()), "{}", row[0]);
    }
}

#[test]
fn chess_perft_matches_six_positions_to_depth_3() {
    fn perft(game: &Chess, depth: u32) -> usize {
        let after = |legal| {
            let mut next = game.clone();
            next.play(legal);
            perft(&next, depth - 1)
        };
        if depth == 0 { 1 } else { game.legal_moves().into_iter().map(after).sum() }
    }
    for row in rows("chess-perft-six.epd", " ;") {
        assert_eq!(format!("D3 {}", perft(&Chess::from_fen(&row[0]).unwrap(), 3)), row[3]);
    }
}

#[test]
fn replay_reads_every_game_back_from_our_pgn() {
    let rows = rows("chess-games.tsv", "\t");
    let pgn = |row: &Vec<String>| {
        let moves: Vec<_> = row[0].split(' ').map(|text| text.parse().unwrap()).collect();
        Chess::pgn(&moves, &[("White", "Ana"), ("Black", "Bo")], None)
    };
    let output = run(
        Command::new(built("stringphone")).args(["replay", "chess"]),
        rows.iter().map(pgn).collect::<String>().as_bytes(),
    );
    let expected: Vec<_> = rows.iter().map(|row| result(&row[1]).0).collect();
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_review_agrees_with_the_scores_of_2000_connect4_positions() {
    for row in (2..=3).flat_map(|level| rows(&format!("connect4-L{level}_R1.txt"), " ")) {
        let (mut game, score) = (Connect4::new(2), row[1].parse().unwrap());
        row[0].chars().for_each(|column| game.play(column.to_string().parse().unwrap()));
        let has_time = &mut || true;
        let verdict = game
            .judge(
                game.legal_moves()[0],
                &mut Thinking::new(Level::Hard, Random::seeded(1), has_time),
            )
            .unwrap();
        if verdict.is_exact {
            assert_eq!(verdict.before, Outlook::of(score, 0), "{}", row[0]);
        } else {
            // Only a move that brings a far loss close is judged by chances.
            assert!(score < 0 && verdict.chances[1] == 0, "{}", row[0]);
        }
        let quickest = 22 - score - row[0].len() as i32 / 2;
        assert!(verdict.wins_in.is_none_or(|moves| i32::from(moves) >= quickest), "{}", row[0]);
    }
}

#[test]
fn the_last_ten_moves_of_othello_are_judged_exactly() {
    for row in rows("othello-games.tsv", "\t").iter().filter(|row| row[0].len() == 120).take(40) {
        let moves: Vec<_> = (0..60).map(|ply| row[0][2 * ply..][..2].to_lowercase()).collect();
        for ply in 51..=60 {
            let before =
                Transcript { seats: 2, moves: moves[..ply - 1].into(), ..Transcript::default() };
            let request =
                ReviewRequest { game: "othello".into(), before, played: moves[ply - 1].clone() };
            let verdict = request.solve(CATALOGUE, &mut || true).unwrap();
            assert!(
                verdict.is_exact
                    && (ply < 60 || (verdict.after == Outlook::Draw) == (row[1] == "draw")),
                "{}",
                row[0]
            );
        }
    }
}
