//! The list of moves, premoves, the review, and records.

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, becomes};

#[test]
fn a_chess_player_premoves_looks_back_flips_the_board_and_sees_what_was_taken() {
    let relay = Relay::start();
    let ana = Phone::at(&(relay.url() + "?new=chess"));
    let bo = Terminal::join(relay.udp, &ana.room(), "Bo");
    ana.take_turn("e2 e4");
    ana.choose("e4", "d5");
    assert!(ana.board().contains("d5: empty, premove"));
    bo.send("d7d5");
    bo.reaches("moves", json!(["e2e4", "d7d5", "e4d5"]));
    ana.shows("+1");

    ana.tap("Move 1: e4");
    becomes(|| ana.has("d7: black pawn"), true);
    assert!(!ana.has("Review"));
    bo.send("d8d5");
    becomes(|| ana.has("Move 2: Qxd5") && ana.has("d8: black queen"), true);
    ana.choose("Back to the game", "Flip");
    becomes(|| ana.board().starts_with("h1"), true);
    ana.take_turn("b1 c3");
}

#[test]
fn a_review_marks_the_move_that_let_the_win_go_and_play_goes_on_from_there() {
    let relay = Relay::start();
    let phone =
        Phone::at(&(relay.url() + "?replay=connect4&v=1&p0=Ana&p1=Bo&moves=1+2+1+2+1+2+7+2&won=1"));
    phone.tap("Review");
    phone.shows("Move 7 turned a win into a loss. Column 1 wins in 1.");
    let before = phone.board();
    phone.tap("Show it");
    becomes(|| phone.board() != before, true);
    phone.tap("Move 1:");
    phone.shows("By the computer's estimate, move 1 left");

    phone.choose("Move 7:", "Play on");
    phone.drop_in('1');
    phone.says("You won");
    phone.go("back");
    phone.shows("Move 7 turned a win into a loss");
}

#[test]
fn pasted_pgn_opens_as_a_replay_or_is_refused_with_its_line() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.tap("Open a game record");
    phone.fill("The record", "[White \"Ana\"]\n[Black \"Bo\"]\n1. f3 e5 2. g4 Qh5");
    phone.shows("line 3, ply 4");
    phone.fill("The record", "4 4 8");
    phone.shows("line 1, ply 3");
    phone.fill("The record", "[White \"Ana\"]\n[Black \"Bo\"]\n1. f3 e5 2. g4 Qh4#");
    phone.choose("Replay", "Last move");
    phone.says("Bo won");
    phone.tap("Review");
    phone.tap("Move 2: g4");
    phone.shows("By the computer's estimate, move 2 cut the chances");
}

#[test]
fn two_taps_leave_nothing_chosen_and_a_look_back_keeps_the_premove_and_the_flip() {
    let relay = Relay::start();
    let ana = Phone::at(&(relay.url() + "?new=chess"));
    let bo = Terminal::join(relay.udp, &ana.room(), "Bo");
    bo.send("a7a6\nb7b6\nc7c6");
    ["e2 e4", "f1 e2"].iter().for_each(|squares| ana.take_turn(squares));
    bo.send("d7d6");
    ["h2 h3", "a2 a3"].iter().for_each(|squares| ana.take_turn(squares));
    ana.says("Your turn");
    ana.tap("Flip");
    ["g1", "f3", "e1", "g1"]
        .map(|square| ana.place_of(square))
        .into_iter()
        .for_each(|place| ana.tap_at(place));
    ana.tap("Move 5: Nf3");
    ana.tap("Move 4: d6");
    becomes(
        || {
            ana.text_of("document.querySelector('.past-board .squares button').ariaLabel")
                .starts_with("h1")
        },
        true,
    );
    bo.send("h7h6");
    becomes(|| bo.moves().ends_with("g1f3 h7h6 e1g1"), true);
}

#[test]
fn a_file_of_records_is_listed_with_its_true_names_and_is_still_there_after_back() {
    let (relay, folder) = (Relay::start(), tempfile::tempdir().unwrap());
    let file = folder.path().join("club.pgn");
    let latin_1 = b"[Black \"Bo\"]\n[White \"Zo\xEB B\xE4r\"]\n\n1. e4 e5 2. Nf3 1/2-1/2\n\n[White \"Cy\"]\n\n1. d4 *";
    std::fs::write(&file, latin_1).unwrap();
    let phone = Phone::at(&(relay.url() + "?open"));
    phone.shows("Choose a file");
    let field = phone.devtools(
        "Runtime.evaluate",
        json!({"expression": "document.querySelector('[type=file]')"}),
    );
    phone.devtools(
        "DOM.setFileInputFiles",
        json!({"objectId": field["result"]["objectId"], "files": [file]}),
    );
    ["Zoë Bär", "1/2-1/2, 2 moves", "Unfinished"].iter().for_each(|text| phone.shows(text));
    phone.choose("Replay", "Last move");
    phone.says("Draw");
    phone.go("back");
    phone.shows("Unfinished");
}
