//! Other people's games, on the stock page and in a terminal that lacks their rules.

use std::process::Command;

use serde_json::json;
use stringphone_tests::{Phone, Process, Relay, Terminal, becomes, built};

#[test]
fn rules_alone_are_played_on_a_phone_against_a_computer_that_their_author_never_wrote() {
    let relay = Relay::site("nim", &[]);
    let ana = Phone::at(&relay.url());
    ana.tap("Nim");
    ana.shows("Whoever takes the last one wins");
    assert!(!ana.text_of("document.body.innerText").contains("Connect4"));
    ana.tap("Play a friend");
    ana.choose("Play the computer", "Hard");
    for (take, left) in [("2", "8 left"), ("1", "4 left"), ("1", "0 left")] {
        ana.says("Your turn");
        ana.tap(take);
        ana.shows(left);
    }
    ana.says("won");
}

#[test]
fn a_typed_move_is_refused_with_the_rules_reason_and_can_be_mended() {
    let relay = Relay::site("sea-battle", &[]);
    let bo = Terminal::start(relay.udp, &["--new", "Sea Battle", "--option", "Size = 6"]);
    let ana = Phone::at(&format!("{}?room={}", relay.url(), bo.text("room")));
    bo.reaches("acting", json!([0, 1]));
    assert_eq!(bo.get("options"), json!({"size": 6}));
    ana.fill("Your move", "a1-a3 a2-b2 f5-f6");
    ana.tap("Play");
    ana.shows("The ship a2-b2 lies across another.");
    ana.leave_screenshot("plain-typed");
    assert_eq!(ana.value("Your move"), "a1-a3 a2-b2 f5-f6");
    ana.fill("Your move", "a1-a3 b2-c2 f5-f6");
    ana.tap("Play");
    bo.reaches("moves", json!(["?"]));
    bo.send("a1-c1 a2-b2 a3-b3\na1");
    ana.take_turn("f6");
    becomes(|| bo.moves(), "? a1-c1 a2-b2 a3-b3 a1 f6");
}

#[test]
fn a_terminal_draws_games_whose_rules_it_lacks() {
    let (nim, stock) = (Relay::site("nim", &[]), Relay::start());
    let play = |program, relay: &Relay, flags: &[&str]| {
        Process::start(
            Command::new(built(program))
                .args(["play", "--udp", &relay.udp.to_string()])
                .args(flags),
        )
    };
    play("stringphone", &nim, &["--new", "nim"]).prints("13 left");

    let worm = Terminal::run(
        &built("nim"),
        stock.udp,
        &["--new", "worm", "--seats", "1", "--option", "speed=fast"],
    );
    becomes(|| worm.get("tick").as_u64() > Some(5), true);
    let watcher = play("nim", &stock, &["--room", &worm.text("room")]);
    becomes(|| watcher.lines().len() > 60, true);
    assert!(watcher.lines().iter().all(|line| !line.contains('{')), "{:?}", watcher.lines());
}

#[test]
fn a_site_offers_the_games_that_it_is_told_to_under_its_own_name() {
    let relay =
        Relay::with(&["--games", "Othello, tic-tac-toe", "--site-name", "Ana's <b>club</b>"]);
    let phone = Phone::at(&relay.url());
    phone.shows("Ana's <b>club</b>");
    assert_eq!(phone.text_of("document.title"), "Ana's <b>club</b>");
    assert!(phone.has("Othello") && phone.has("Tic-tac-toe") && !phone.has("Chess"));
    assert!(Terminal::start(relay.udp, &["--new", "chess"]).text("error").contains("othello"));
}

#[test]
fn the_form_sets_a_games_options_and_a_replay_keeps_them() {
    let relay = Relay::start();
    let ana = Phone::at(&(relay.url() + "?new=liars-dice"));
    let bo = Terminal::join(relay.udp, &ana.room(), "Bo");
    ana.tap("Game and");
    for left in ["4", "3", "2", "1"] {
        ana.tap("Less");
        becomes(|| ana.text_of("document.querySelector('output').innerText"), left);
    }
    ana.choose("On", "Done");
    ana.tap("Start");
    bo.reaches("options", json!({"dice": 1, "wild": true}));
    bo.send("liar");
    ana.take_turn("Bid");
    bo.reaches("status", "over");
    ana.tap("Replay");
    ana.tap("Share");
    ana.open(&ana.value("Replay link"));
    ana.shows("Move 0 of 2");
    assert!(ana.url().contains("options=dice"), "{}", ana.url());
}

#[test]
fn an_author_sees_every_seat_at_once_and_steps_through_the_moves() {
    let relay = Relay::site("nim", &[]);
    let desk = Phone::at(&(relay.url() + "?dev=nim"));
    desk.says("Move 0");
    becomes(|| desk.count(".dev section"), 3);
    desk.tap("3");
    desk.says("Move 1");
    desk.tap("2");
    desk.shows(r#""sticks":8"#);
    desk.tap("Previous move");
    desk.shows(r#""sticks":10"#);
    desk.tap("Last move");
    desk.says("Move 2");
}
