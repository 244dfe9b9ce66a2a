use stringphone_shared::games::Outlook::*;
use stringphone_shared::games::*;

fn judge(game: &str, moves: &str, has_time: bool) -> Option<Verdict<(String, String)>> {
    let mut moves: Vec<_> = moves.split(' ').map(String::from).collect();
    let played = moves.pop().unwrap();
    let before = Transcript { seats: 2, chance: vec!["1".into()], moves, ..Transcript::default() };
    let request = ReviewRequest { game: game.into(), before, played };
    request.solve(CATALOGUE, &mut || has_time)
}

#[test]
fn tic_tac_toe_and_connect4_are_judged_exactly_or_not_at_all() {
    let slip = judge("tictactoe", "b2 b1", true).unwrap();
    assert_eq!(
        (slip.is_exact, slip.before, slip.after, slip.better.unwrap().0),
        (true, Draw, Loss, "a1".into())
    );
    assert_eq!(judge("tictactoe", "b2 b1 a1 c3 a3 a2 c2", true).unwrap().wins_in, Some(1));

    let missed = judge("connect4", "1 2 1 2 1 2 7", true).unwrap();
    assert_eq!(
        (missed.before, missed.after, missed.better.unwrap().1, missed.wins_in),
        (Win, Loss, "Column 1".into(), Some(1))
    );
    assert_eq!(judge("connect4", "1 2 1 2 1 2 1", true).unwrap().better, None);
    assert_eq!(judge("connect4", "4", false), None);
}

#[test]
fn other_games_get_an_estimate_that_says_so() {
    let blunder = judge("chess", "e2e4 e7e5 d1h5 b8c6 h5e5", true).unwrap();
    assert_eq!((blunder.is_exact, blunder.after, blunder.better.is_some()), (false, Loss, true));
    assert_eq!(judge("chess", "e2e4", true).unwrap().better, None);
    assert!(!judge("othello", "f5 d6", true).unwrap().is_exact);
    assert!(judge("liars-dice", "1x2 9x6", true).is_some_and(|verdict| !verdict.is_exact));
}
