//! Time is counted in calls of `has_time`, so these tests do not depend on the machine.

use stringphone_shared::Random;
use stringphone_shared::games::stock::chess::Chess;
use stringphone_shared::games::stock::connect4::Connect4;
use stringphone_shared::games::stock::liars_dice::LiarsDice;
use stringphone_shared::games::stock::othello::Othello;
use stringphone_shared::games::stock::tictactoe::TicTacToe;
use stringphone_shared::games::{Level, Seat, Thinking, Turn, TurnGame};

use crate::{after, successors};

fn think<G: TurnGame>(game: &G, level: Level, random: &mut Random) -> G::Move {
    let mut looks = 0..30;
    game.think(&mut Thinking::new(level, random.fork(), &mut || looks.next().is_some())).unwrap()
}

/// How many of so many games the first level wins, with seats swapped each time.
fn wins<G: TurnGame>(levels: [Level; 2], games: usize) -> usize {
    let mut random = Random::seeded(1);
    let is_won = |&round: &usize| {
        let mut game = G::new(2);
        loop {
            match game.turn() {
                Turn::Of(seat) => {
                    game.play(think(&game, levels[(seat.index() + round) % 2], &mut random))
                }
                Turn::Chance => game.deal(&mut random),
                Turn::Over { winners } => return winners == [Seat(round as u8 % 2)],
            }
        }
    };
    (0..games).filter(is_won).count()
}

#[test]
fn each_level_beats_the_one_below() {
    for levels in [[Level::Medium, Level::Easy], [Level::Hard, Level::Medium]] {
        let won =
            [wins::<Connect4>(levels, 6), wins::<Othello>(levels, 6), wins::<Chess>(levels, 6)];
        assert!(won.iter().all(|&won| won >= 4), "{levels:?}: {won:?}");
        let won = wins::<LiarsDice>(levels, 400);
        assert!(won > 210, "{levels:?}: {won}");
    }
}

#[test]
fn hard_never_loses_at_tic_tac_toe_whatever_is_played_against_it() {
    for (own, seed) in
        [0, 1].into_iter().flat_map(|seat| (0..5).map(move |seed| (Seat(seat), seed)))
    {
        let (mut open, mut random) = (vec![TicTacToe::new(2)], Random::seeded(seed));
        while let Some(mut game) = open.pop() {
            match game.turn() {
                Turn::Over { winners } => {
                    assert!(winners.iter().all(|&winner| winner == own), "{game}")
                }
                turn if turn == Turn::Of(own) => {
                    game.play(think(&game, Level::Hard, &mut random));
                    open.push(game);
                }
                _ => open.extend(successors(&game)),
            }
        }
    }
}

#[test]
fn hard_chess_takes_a_mate_in_one_and_a_hanging_queen() {
    for (moves, best) in [
        ("f2f3 e7e5 g2g4", "d8h4"),
        ("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6", "h5f7"),
        ("e2e4 e7e5 g1f3 d8h4", "f3h4"),
    ] {
        for seed in 0..5 {
            assert_eq!(
                think(&after(Chess::new(2), moves), Level::Hard, &mut Random::seeded(seed))
                    .to_string(),
                best
            );
        }
    }
}

/// The score by plain minimax.
fn minimax(game: &Connect4, played: i32) -> i32 {
    match game.turn() {
        Turn::Over { winners } => winners.len() as i32 * ((played + 1) / 2 - 22),
        _ => successors(game).map(|next| -minimax(&next, played + 1)).max().unwrap(),
    }
}

#[test]
fn the_connect4_solver_agrees_with_plain_minimax_and_hard_keeps_the_result() {
    let mut random = Random::seeded(1);
    for _ in 0..60 {
        let goes_on = |next: &Connect4| !next.legal_moves().is_empty();
        let step = |game: Connect4, _| {
            random.pick(&successors(&game).filter(goes_on).collect::<Vec<_>>()).cloned()
        };
        let Some(mut game) = (0..31).try_fold(Connect4::new(2), step) else { continue };
        let score = minimax(&game, 31);
        assert_eq!(game.exact_score(&mut || true), Some(score));
        game.play(think(&game, Level::Hard, &mut random));
        assert_eq!(-minimax(&game, 32).signum(), score.signum());
    }
}
