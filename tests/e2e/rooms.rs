//! Who sits, who is told, and what a room keeps, as the page shows it.

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, becomes, eventually};

use stringphone_tests::pair::phone_and_terminal;

#[test]
fn the_opener_leaves_the_computer_for_a_friend_and_can_let_back_in_whom_they_removed() {
    let relay = Relay::start();
    let ana = Phone::at(&(relay.url() + "?new=connect4"));
    ana.choose("Play the computer", "Easy");
    ana.drop_in('4');
    let bo = Phone::at(&ana.url());
    ana.says("has arrived");
    ana.tap("Play them");
    bo.says("Waiting for");

    ana.choose("People", "Remove");
    ana.shows("is called off");
    ana.tap("Yes, remove");
    bo.shows("You are out of this room");
    ana.choose("People", "Let back in");
    ana.tap("Close");
    bo.tap("Try again");
    ana.says("Your turn");
}

#[test]
fn a_proposal_leaves_the_replay_open_and_past_matches_are_listed() {
    let relay = Relay::start();
    let ana = Terminal::start(relay.udp, &["--new", "connect4", "--name", "Ana"]);
    let phone = Phone::at(&format!("{}?room={}", relay.url(), ana.text("room")));
    ana.send("4\n/resign");
    phone.tap("Replay");
    let cy = Terminal::join(relay.udp, &ana.text("room"), "Cy");
    ana.send("/propose othello 3+2");
    becomes(|| cy.get("next")["game"].clone(), "othello");
    phone.tap("Last move");
    phone.says("Ana resigned");
    phone.tap("Close the replay");
    phone.shows("Next: Othello 3+2. Ana and you");
    cy.send("/next");
    phone.shows("Next: Othello 3+2. Cy and you");
    phone.tap("Ready");
    phone.says("Called off if no move");
    let shown = phone.status();
    becomes(|| phone.status() != shown, true);

    phone.choose("People", "Past matches");
    phone.choose("Replay match 1", "Last move");
    assert!(phone.board().contains("Column 4: red"));
}

#[test]
fn an_offer_can_be_withdrawn_and_a_decline_is_told() {
    let relay = Relay::start();
    let (phone, bo) = phone_and_terminal(&relay, &relay.url());
    phone.choose("Resign", "Offer a draw");
    bo.reaches("offer", json!({"what": "draw", "by": 0}));
    phone.tap("Withdraw");
    bo.reaches("offer", json!(null));
    phone.drop_in('4');
    phone.choose("Resign", "Take back");
    bo.reaches("offer", json!({"what": "takeback", "by": 0}));
    bo.send("/decline");
    phone.says("Bo declined the takeback");
}

#[test]
fn at_dice_all_are_told_of_a_computer_that_takes_over() {
    let relay = Relay::start();
    let phone = Phone::at(&(relay.url() + "?new=liars-dice"));
    let [bo, cy] = ["Bo", "Cy"].map(|name| Terminal::join(relay.udp, &phone.room(), name));
    phone.tap("Start");
    phone.take_turn("Bid");
    bo.send("1x2\n/resign");
    phone.says("Bo resigned. Bolt took the seat.");
    assert_eq!(phone.count(".dice .yours"), 1);
    assert_eq!(cy.get("handovers")[0]["name"], "Bo");
}

#[test]
fn a_player_who_is_out_of_dice_is_told() {
    let relay = Relay::start();
    let ana = Terminal::start(relay.udp, &["--new", "liars-dice", "--seats", "3"]);
    let phone = Phone::at(&format!("{}?room={}", relay.url(), ana.text("room")));
    let token = eventually(|| {
        phone.text_of("history.state").split_once(' ').map(|(_, token)| token.to_string()).ok_or(())
    });
    let bo = Terminal::start(relay.udp, &["--room", &ana.text("room"), "--token", &token]);
    bo.get("room");
    let cy = Terminal::join(relay.udp, &ana.text("room"), "Cy");
    ana.send("1x1");
    // Each time, Bo bids that every die shows a six.
    (11..=15).rev().for_each(|dice| bo.send(&format!("{dice}x6")));
    cy.send(&"liar\n".repeat(5));
    becomes(|| cy.get("view")["counts"].clone(), json!([5, 0, 5]));
    phone.tap("Continue here");
    phone.shows("You are out of dice");
}

#[test]
fn on_one_device_a_takeback_after_a_pass_undoes_one_move() {
    let relay = Relay::start();
    let phone = Phone::at(&(relay.url() + "?local=othello"));
    phone.choose("Start over", "Clock");
    phone.choose("10+0", "Done");
    becomes(|| phone.count("[role=timer]"), 2);
    "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8"
        .split(' ')
        .for_each(|square| phone.take_turn(square));
    phone.tap("Take back");
    becomes(|| phone.last_move(), "Move 15: g8");
}

#[test]
fn a_replay_link_says_how_the_match_ended_and_trusts_only_its_moves() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    let dice = "liars-dice&v=1&p0=Ana&p1=Bolt&p2=Cy&out0=1.2.time.Bo&chance=a1&end=off&moves=1x2+1x3+1x4+1x5&won=none";
    for (query, text) in [
        ("connect4&v=1&p0=You&p1=Bo&moves=1+2+1+2+1+2+1&won=1", "Player 1 won"),
        ("connect4&v=1&p0=Ana&p1=Bo&end=time&moves=1+2&won=1).", "Ana ran out of time"),
        ("connect4&v=1&p0=Ana&p1=Bo&end=agreed&moves=1+2&won=none,", "By agreement"),
        (dice, "Bolt for Bo"),
    ] {
        phone.open(&format!("{}?replay={query}", relay.url()));
        phone.tap("Last move");
        phone.shows(text);
    }
    phone.choose("Previous move", "Previous move");
    phone.says("Bo ran out of time");
    phone.shows("Bo bid");
    phone.open(&format!(
        "{}?replay=connect4&v=1&p0=Ana&p1=Bo&end=agreed&moves=1+2&won=1",
        relay.url()
    ));
    phone.shows("cannot be played");
}
