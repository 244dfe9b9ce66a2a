//! The turn games in the page, and what the framework gives them all.

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, becomes, python};

fn fetched(phone: &Phone) -> String {
    phone.text_of("performance.getEntriesByType('resource').map(each => each.name).join()")
}

#[test]
fn the_computer_plays_in_the_page_and_its_worker_is_fetched_only_then() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.shows("Got a code");
    assert!(!fetched(&phone).contains("full"));
    phone.choose("Tic-tac-toe", "Hard");
    phone.says("Your turn");
    assert!(!fetched(&phone).contains("bots"));
    phone.take_turn("a1");
    becomes(|| phone.last_move(), "Move 2: b2");
    phone.tap("Take back");
    becomes(|| phone.last_move(), "");
    phone.take_turn("a1");
    phone.go("refresh");
    phone.take_turn("b1");
    phone.take_turn("c3");
    phone.says("Bolt won");
}

#[test]
fn chess_by_tap_and_drag_ends_in_a_replay_link_and_a_pgn_that_python_chess_reads() {
    let relay = Relay::start();
    let white =
        Terminal::start(relay.udp, &["--new", "chess", "--name", "Ana Ü", "--clock", "5+3"]);
    let black = Phone::at(&format!("{}?room={}", relay.url(), white.text("room")));
    white.send("a2a3\na3a4\ng2g4\nb2b3\nf2f3\nb3b4");
    black.says("Your turn");
    assert!(black.board().starts_with("h1: white rook") && black.count("[role=timer]") == 2);
    black.swipe(black.place_of("h7"), black.place_of("h5"));
    white.reaches("moves", json!(["a2a3", "h7h5", "a3a4"]));
    for (ply, squares) in
        [(3, "e7 e6"), (5, "h5 g4"), (7, "g4 g3"), (9, "g3 g2"), (11, "g2 h1 Promote")]
    {
        becomes(|| black.last_move().starts_with(&format!("Move {ply}:")), true);
        black.take_turn(squares);
    }
    black.tap("Offer a draw");
    white.reaches("offer", json!({"what": "draw", "by": 1}));
    white.send("/decline\nb4b5");
    becomes(|| black.last_move(), "Move 13: b4b5");
    black.take_turn("d8 h4");
    black.says("You won");
    white.reaches("status", "over");

    black.tap("Replay");
    black.tap("Share");
    let link = black.value("Replay link");
    let pgn = black
        .text_of("decodeURIComponent(document.querySelector('a[download]').href.split(',')[1])");
    let read = python(&["tests/read_pgn.py"], &pgn);
    assert_eq!(read.trim(), format!("Ana Ü\t0-1\t{}", white.moves()));

    let elsewhere = Relay::start();
    black.open(&link.replace(&relay.url(), &elsewhere.url()));
    black.tap("Next move");
    black.says("Move 1 of 7: a3");
    black.tap("Last move");
    assert!(black.board().contains("h1: black queen"));
    black.open(&link[..link.len() - 12]);
    black.shows("cut short");
}

/// People keep these links.
#[test]
fn version_1_replay_links_open() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    for (query, result) in [
        ("connect4&v=1&p0=Ana&p1=%3Cb%3EBo&moves=1+2+1+2+1+2+3+2&won=1", "<b>Bo won"),
        ("othello&v=1&p0=Ana&p1=Bo&moves=d3+c3+b3+b2+f5+a3+a1+c1&won=none", "Ana had to pass"),
        (
            "liars-dice&v=1&p0=Ana&p1=Bo&chance=00000000000000a1&moves=9x6+liar&won=1",
            "Ana lost a die",
        ),
    ] {
        phone.open(&format!("{}?replay={query}", relay.url()));
        phone.tap("Last move");
        phone.shows(result);
    }
}

#[test]
fn liars_dice_hides_each_hand_on_a_shared_phone_and_seats_a_computer_online() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.choose("Liar's Dice", "3");
    phone.tap("It is my turn");
    phone.take_turn("fives More Bid");
    phone.says("Your turn, Player 2");
    assert_eq!((phone.last_move(), phone.count(".own .die")), ("Move 1: 2x5".into(), 0));
    phone.tap("It is my turn");
    phone.take_turn("Liar");
    phone.shows("lost a die");
    assert!(phone.has("It is my turn") && phone.count(".own .die") == 0);

    phone.tap("Home");
    phone.choose("Liar's Dice", "Play a friend");
    phone.choose("Computer", "Easy");
    phone.tap("Start");
    phone.take_turn("Bid");
    becomes(|| phone.last_move().starts_with("Move 1:"), false);
}

#[test]
fn a_quick_match_pairs_strangers_who_can_take_back_and_then_change_the_game() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.choose("Othello", "Quick match");
    phone.says("Waiting for a stranger");
    assert!(phone.has("Play the computer"));
    let stranger = Terminal::start(relay.udp, &["--quick", "othello"]);
    stranger.send("C3\n/takeback");
    phone.take_turn("d3");
    phone.tap("Accept");
    stranger.reaches("moves", json!(["d3"]));
    stranger.send("/resign");
    phone.choose("Game and clock", "1+0");
    becomes(|| stranger.get("next")["clock"]["seconds"].clone(), 60);
    phone.choose("Chess", "Done");
    phone.tap("Ready");
    stranger.send("/rematch");
    becomes(|| phone.board().starts_with("a8: black rook"), true);
    phone.take_turn("e2 e4");
    stranger.reaches("moves", json!(["e2e4"]));
    assert_eq!(stranger.get("clocks")["left"], json!([60_000, 60_000]));
}
