//! Games that are left and taken up again.

use std::time::Duration;

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, becomes};

#[test]
fn a_slow_game_outlasts_the_rooms_expiry_and_the_home_page_tells_how_it_stands() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("rooms");
    let relay = Relay::with(&[
        "--store",
        store.to_str().unwrap(),
        "--room-idle",
        "300ms",
        "--room-expiry",
        "2s",
    ]);
    let ana = Phone::at(&(relay.url() + "?new=connect4"));
    let room = ana.room();
    ana.choose("Game and clock", "3 d");
    ana.go("back");
    let bo = Terminal::join(relay.udp, &room, "Bo");
    ana.drop_in('4');
    becomes(|| ana.has("Send “Your move”"), true);
    ana.tap("Home");
    ana.shows("Their turn");

    let token = bo.text("token");
    bo.send("/say Good luck\n3");
    bo.reaches("moves", json!(["4", "3"]));
    drop(bo);
    ana.eval("document.dispatchEvent(new Event('visibilitychange'))");
    ["Your turn", "3\u{A0}d left"].iter().for_each(|text| ana.shows(text));
    assert_eq!(ana.count("[aria-label='Unread chat']"), 1);

    becomes(|| relay.metric("rooms"), 0);
    std::thread::sleep(Duration::from_secs(4));
    let bo = Terminal::start(relay.udp, &["--room", &room, "--token", &token]);
    bo.send("/resign");
    bo.reaches("status", "over");
    ana.go("refresh");
    ana.shows("You won");
    ana.tap("Remove from this list");
    becomes(|| ana.count(".unfinished"), 0);
}

#[test]
fn a_game_on_this_device_keeps_the_moves_of_whichever_tab_made_them() {
    let relay = Relay::start();
    let address = relay.url() + "?local=connect4";
    let phone = Phone::at(&address);
    phone.says("Player 1");
    phone.press("1");
    becomes(|| phone.last_move(), "Move 1: 1");
    let first = phone.new_tab();
    phone.open(&address);
    becomes(|| phone.last_move(), "Move 1: 1");
    phone.press("23");
    becomes(|| phone.last_move(), "Move 3: 3");
    phone.turn_to(&first);
    becomes(|| phone.last_move(), "Move 3: 3");
    phone.press("4");
    phone.go("refresh");
    becomes(|| phone.last_move(), "Move 4: 4");
}

#[test]
fn a_code_is_found_in_a_message_and_a_tv_link_is_followed() {
    let relay = Relay::start();
    let ana = Terminal::start(relay.udp, &["--new", "connect4"]);
    let (room, phone) = (ana.text("room"), Phone::blank());
    for (pasted, key) in [
        (format!("{}?tv={room}", relay.url()), "tv"),
        (format!("hey code is {room} thanks"), "room"),
    ] {
        phone.open(&relay.url());
        phone.fill("Got a code", &pasted);
        phone.tap("Join");
        becomes(|| phone.url(), format!("{}?{key}={room}", relay.url()));
    }
}
