//! A tap acts only on what the player has had time to see.

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, becomes};

use stringphone_tests::pair::phone_and_terminal;

#[test]
fn brisk_taps_all_count_unless_the_first_has_put_another_control_under_the_finger() {
    let relay = Relay::start();
    let phone = Phone::at(&(relay.url() + "?local=connect4"));
    (0..2).for_each(|_| phone.double_tap(phone.place_of("Column 1")));
    assert_eq!(phone.last_move(), "Move 4: 1");

    phone.press("2233←←←←←←→→→");
    phone.double_tap(phone.place_of("Drop"));
    assert!(phone.status().contains("Player 1 won"), "{}", phone.status());

    phone.tap("Home");
    phone.double_tap(phone.place_of("Tic-tac-toe"));
    assert_eq!((phone.url(), phone.count("dialog[open]")), (relay.url(), 1));

    phone.open(&(relay.url() + "?local=liars-dice&seats=2"));
    phone.tap("It is my turn");
    phone.double_tap(phone.place_of("Bid"));
    assert!(phone.has("It is my turn"));
    let (x, y) = phone.place_of("It is my turn");
    phone.double_tap((x - 120, y));
    assert_eq!((phone.has("Liar"), phone.last_move()), (true, "Move 1: 1x1".into()));
}

#[test]
fn a_control_that_appears_under_a_finger_waits_and_a_vertical_swipe_drops_nothing() {
    let relay = Relay::start();
    let (phone, bo) = phone_and_terminal(&relay, &relay.url());
    let (x, y) = phone.place_of("Column 2");
    phone.swipe((x, y - 60), (x + 4, y + 60));
    phone.press("5");
    bo.reaches("moves", json!(["5"]));

    // Only the page itself can look quickly enough.
    phone.eval(
        "new MutationObserver(() => {
            const button = document.querySelector('.answers button'), box = button?.getBoundingClientRect();
            window.atFirst ??= button && [button.innerText, document.elementFromPoint(box.x + 9, box.y + 9) == button];
        }).observe(document.querySelector('.room'), {childList: true})",
    );
    bo.send("/draw");
    becomes(|| phone.eval("window.atFirst"), json!(["Accept", false]));
    phone.tap("Decline");
    bo.reaches("declined", json!({"what": "draw", "by": 1}));
}

#[test]
fn back_and_escape_close_what_is_open_and_the_focus_goes_where_it_is_needed() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.choose("Chess", "Play a friend");
    let bo = Terminal::join(relay.udp, &phone.room(), "Bo");
    phone.choose("Resign", "Game and clock");
    becomes(|| phone.has("5+3"), true);
    phone.go("back");
    phone.tap("Chat");
    becomes(|| phone.focus(), "Message");
    phone.tap("Close");

    bo.send("b7b5\nh7h6\nh6h5\nh5h4");
    ["a2 a4", "a4 b5", "b5 b6", "b6 a7"].iter().for_each(|squares| phone.take_turn(squares));
    phone.says("Your turn");
    phone.choose("a7", "b8");
    becomes(|| phone.focus(), "Promote to queen");
    phone.press("⎋");
    becomes(|| phone.has("Promote"), false);
    phone.go("back");
    phone.shows("Got a code");
}

#[test]
fn a_move_on_ones_own_turn_is_never_dropped() {
    let relay = Relay::start();
    let (phone, bo) = phone_and_terminal(&relay, &relay.url());
    let drop = phone.place_of("Drop");
    for ply in [2, 4] {
        phone.tap_at(drop);
        bo.send("1");
        becomes(|| phone.last_move(), format!("Move {ply}: 1"));
    }
    phone.tap_at(drop);
    bo.reaches("moves", json!(["4", "1", "4", "1", "4"]));
}

#[test]
fn a_board_takes_the_whole_width_and_stays_put_when_a_spectator_comes() {
    let relay = Relay::start();
    let phone = Phone::at(&(relay.url() + "?new=chess"));
    let _bo = Terminal::join(relay.udp, &phone.room(), "Bo");
    phone.says("Your turn");
    let boxes = || {
        [664, 844].map(|height| {
            phone.resize(390, height);
            phone.eval("document.querySelector('.squares').getBoundingClientRect().toJSON()")
        })
    };
    let before = boxes();
    assert!(before.iter().all(|board| board["width"].as_f64() > Some(360.0)), "{before:?}");
    let _cy = Terminal::join(relay.udp, &phone.room(), "Cy");
    becomes(|| phone.count(".room > .reactions"), 1);
    assert_eq!(boxes(), before);
}
