use stringphone_shared::games::Outlook::*;
use stringphone_shared::games::*;

type Found = Verdict<(String, String)>;

fn judge(game: &str, moves: &str, has_time: bool) -> Option<Found> {
    let mut moves: Vec<_> = moves.split(' ').map(String::from).collect();
    let played = moves.pop().unwrap();
    let before = Transcript { seats: 2, chance: vec!["1".into()], moves, ..Transcript::default() };
    let request = ReviewRequest { game: game.into(), before, played };
    request.solve(CATALOGUE, &mut || has_time)
}

#[test]
fn tic_tac_toe_and_connect4_are_judged_exactly_where_there_is_time() {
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
    assert!(!judge("connect4", "4", false).unwrap().is_exact);
}

#[test]
fn other_games_get_an_estimate_that_says_so() {
    let blunder = judge("chess", "e2e4 e7e5 d1h5 b8c6 h5e5", true).unwrap();
    assert_eq!((blunder.is_exact, blunder.after, blunder.better.is_some()), (false, Loss, true));
    assert!(judge("chess", "e2e4", true).unwrap().cost() < 5);
    assert!(!judge("othello", "f5 d6", true).unwrap().is_exact);
    assert!(judge("liars-dice", "1x2 9x6", true).is_some_and(|verdict| !verdict.is_exact));
}

/// Each move's cost and better move, and the indexes of the moves that are marked.
fn review(game: &str, record: &str, has_time: bool) -> (Vec<Found>, Vec<(usize, Seat)>) {
    let rules = Game::find(CATALOGUE, game).unwrap();
    let mut reader = RecordReader::new(rules);
    let record =
        reader.read_line(record).into_iter().chain(reader.finish()).next().unwrap().unwrap();
    let judged = (0..record.moves.len()).map(|ply| {
        let before =
            Transcript { seats: 2, moves: record.moves[..ply].into(), ..Transcript::default() };
        let Turn::Of(mover) = Playthrough::of(rules, &before).unwrap().turn() else { panic!() };
        (mover, judge(game, &record.moves[..=ply].join(" "), has_time).unwrap())
    });
    let (movers, verdicts): (Vec<_>, Vec<_>) = judged.unzip();
    let costs: Vec<_> = movers.iter().copied().zip(verdicts.iter().map(Verdict::cost)).collect();
    (
        verdicts,
        mistakes(&costs, &record.winners.unwrap())
            .into_iter()
            .map(|index| (index, movers[index]))
            .collect(),
    )
}

#[test]
fn a_chess_game_that_was_lost_in_steps_has_the_largest_step_marked() {
    let (verdicts, marked) = review(
        "chess",
        "1. e4 e5 2. f3 Nf6 3. g4 Nxg4 4. h3 Qh4+ 5. Ke2 Qf2+ 6. Kd3 Qd4+ 7. Ke2 Nf2 8. Rh2 Nxd1 9. Bg2 Qxg1 10. Na3 Qxh2 11. Rb1 Qxg2+ 12. Kd3 Qf1#",
        true,
    );
    let worst = (0..verdicts.len()).step_by(2).max_by_key(|&index| verdicts[index].cost());
    assert!(
        worst == Some(6) && marked.contains(&(6, Seat(0))) && !marked.contains(&(11, Seat(1))),
        "{marked:?} {verdicts:?}"
    );
}

#[test]
fn corners_that_were_given_away_are_marked_before_the_game_is_lost() {
    // The record stops at the second corner, since each move takes a whole search.
    let record = "d3 e3 f2 c2 d2 c6 b1 d1 c1 a1 c3 b2 a2 e1 e2 g3 g1 f3 b4 f1 g2 h1 0-1";
    assert_eq!(review("othello", record, true).1, [(8, Seat(0))]);
}

#[test]
fn an_unblocked_three_is_marked_with_no_time_to_solve() {
    for (record, ply) in [("4 1 4 1 4 2 4", 5), ("1 4 1 4 2 4 2 4", 6)] {
        let (verdicts, marked) = review("connect4", record, false);
        assert!(marked.iter().any(|mark| mark.0 == ply), "{marked:?}");
        assert_eq!(verdicts[ply].better.as_ref().unwrap().0, "4");
    }
}
