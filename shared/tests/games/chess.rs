use stringphone_shared::games::stock::chess::Chess;
use stringphone_shared::games::{Seat, Turn, TurnGame};

use crate::{after, successors};

fn perft(game: &Chess, depth: u32) -> usize {
    match depth {
        1 => game.legal_moves().len(),
        _ => successors(game).map(|next| perft(&next, depth - 1)).sum(),
    }
}

/// The counts are OEIS A048987, and from the Chess Programming Wiki's "Perft Results".
#[test]
fn perft_matches_the_published_counts() {
    assert_eq!([1, 2, 3, 4].map(|depth| perft(&Chess::new(2), depth)), [20, 400, 8902, 197_281]);
    let kiwipete =
        Chess::from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1")
            .unwrap();
    assert_eq!(perft(&kiwipete, 3), 97_862);
}

#[test]
fn each_draw_ends_the_game_and_is_named() {
    for (fen, moves, rule) in [
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1g6", "stalemate"),
        ("7k/8/8/8/8/8/R7/K7 w - - 0 1", "a2b2 h8g8 b2a2 g8h8 a2b2 h8g8 b2a2 g8h8", "repetition"),
        ("7k/8/8/8/8/8/R7/K7 w - - 98 80", "a2b2 h8g8", "the fifty-move rule"),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "a1a2", "insufficient material"),
        ("6bk/8/8/8/8/8/1r6/KB6 w - - 0 1", "a1b2", "insufficient material"),
    ] {
        let game = after(Chess::from_fen(fen).unwrap(), moves);
        assert_eq!(
            (game.turn(), game.view(None).drawn.as_deref()),
            (Turn::Over { winners: vec![] }, Some(rule))
        );
    }
}

#[test]
fn mate_on_the_fiftieth_move_still_wins() {
    let game = after(Chess::from_fen("7k/8/6K1/8/8/8/8/R7 w - - 99 80").unwrap(), "a1a8");
    assert_eq!(game.turn(), Turn::Over { winners: vec![Seat(0)] });
}

#[test]
fn castling_and_promotion_are_written_as_in_uci() {
    let game =
        after(Chess::from_fen("r3k3/7P/8/8/8/8/8/4K2R w Kq - 0 1").unwrap(), "e1g1 e8c8 h7h8n");
    assert!(game.view(None).fen.starts_with("2kr3N/8/8/8/8/8/8/5RK1 b"));
}

#[test]
fn an_en_passant_square_counts_for_repetition_only_if_the_capture_is_legal() {
    let shuffle = "g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1";
    for (opening, drawn) in [
        // A bishop can move to e3, but no pawn can.
        ("a2a3 e7e5 h2h3 f8c5 a3a4 c5d4 e2e4", Some("repetition")),
        ("a2a3 d7d5 h2h3 d5d4 e2e4", None),
    ] {
        let game = after(Chess::new(2), &format!("{opening} {shuffle}"));
        assert_eq!(game.view(None).drawn.as_deref(), drawn, "{opening}");
    }
    let pinned = Chess::from_fen("3k2n1/8/8/8/3p4/8/4P3/3RK1N1 w - - 0 1").unwrap();
    assert_eq!(after(pinned, &format!("e2e4 {shuffle}")).turn(), Turn::Over { winners: vec![] });
}

#[test]
fn a_side_can_win_while_any_mate_is_possible() {
    for (pieces, can_win) in [
        ("7k/8/8/8/8/8/8/KQ6", [true, false]),
        ("7k/p7/8/8/8/8/8/KN6", [true, true]),
        ("6qk/8/8/8/8/8/8/KN6", [false, true]),
        ("6rk/8/8/8/8/8/8/KB6", [false, true]),
        ("5b1k/8/8/8/8/8/8/KB6", [true, true]),
        ("7k/8/8/8/8/8/8/KNN5", [true, false]),
    ] {
        let game = Chess::from_fen(&format!("{pieces} w - - 0 1")).unwrap();
        assert_eq!([0, 1].map(|seat| game.can_win(Seat(seat))), can_win, "{pieces}");
    }
}
