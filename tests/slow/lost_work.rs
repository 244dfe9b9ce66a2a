//! Nothing that a player typed or played is lost.

use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, becomes};

use stringphone_tests::pair::phone_and_terminal;

#[test]
fn a_line_and_a_move_made_offline_show_as_pending_and_outlast_a_reload() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let (phone, bo) = phone_and_terminal(&relay, &proxy.url());
    let link = phone.url();
    proxy.set(Flow::Cut);
    phone.drop_in('4');
    phone.says("Your move waits to be sent");
    phone.tap("Chat");
    phone.fill("Message", "In a tunnel");
    phone.tap("Send");
    phone.shows("Waiting to be sent");

    phone.open("about:blank");
    proxy.set(Flow::Open);
    phone.open(&link);
    bo.reaches("moves", json!(["4"]));
    assert_eq!(bo.get("said")["text"], "In a tunnel");
}

#[test]
fn a_game_against_the_computer_outlasts_a_failed_download_and_its_tab() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let phone = Phone::at(&(proxy.url() + "?local=tictactoe&computer=hard"));
    phone.says("Your turn");
    proxy.set(Flow::Cut);
    phone.take_turn("a1");
    phone.says("The computer failed to download");
    proxy.set(Flow::Open);
    becomes(|| phone.last_move(), "Move 2: b2");

    phone.replace_tab();
    phone.open(&proxy.url());
    phone.shows("on this device, with Bolt");
    phone.tap("Carry on");
    becomes(|| phone.last_move(), "Move 2: b2");
}

#[test]
fn a_download_that_fails_says_so_offers_home_and_is_tried_again() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let phone = Phone::at(&proxy.url());
    phone.shows("Got a code");
    proxy.set(Flow::Cut);
    phone.choose("Chess", "Pass and play");
    phone.shows("The download failed");
    phone.choose("Home", "Network lab");
    phone.shows("The download failed");
    proxy.set(Flow::Open);
    phone.shows("Send a line");
}

#[test]
fn carry_on_lists_rooms_as_they_are_now() {
    let mut relay = Relay::start();
    let phone = Phone::at(&(relay.url() + "?new=connect4"));
    let room = phone.room();
    phone.tap("Home");
    phone.shows("waiting for a friend");
    let mut bo = Terminal::join(relay.udp, &room, "Bo");
    let lists = |text: &str| {
        phone.open(&relay.url());
        phone.shows(text);
    };
    lists("Your turn");
    bo.send("/resign");
    bo.reaches("status", "over");
    lists("You won");
    assert!(bo.lines_with("present").iter().all(|line| line["present"][0] == false));

    bo.process.finish();
    lists("You won");
    relay.restart(rustix::process::Signal::TERM, &[]);
    phone.open(&relay.url());
    becomes(|| phone.eval("localStorage['stringphone.2.recent']"), "");
}

#[test]
fn a_host_is_warned_before_leaving_and_gets_the_room_back_in_another_tab() {
    let relay = Relay::start();
    let phone = Phone::at(&(relay.url() + "?host=connect4"));
    let (room, link) = (phone.room(), phone.value("Invite link"));
    let bo = Terminal::join(relay.udp, &room, "Bo");
    phone.drop_in('4');
    bo.reaches("moves", json!(["4"]));
    assert_eq!(phone.eval("dispatchEvent(new Event('beforeunload', {cancelable: true}))"), false);
    phone.tap("Home");
    phone.shows("it stops for everyone");
    phone.tap("Yes, leave");
    phone.tap("Carry on");
    phone.says("Waiting for Bo");

    phone.replace_tab();
    bo.send("5");
    phone.open(&link);
    phone.says("Your turn");

    // A second tab leaves the hosting to the first.
    phone.new_tab();
    phone.open(&link);
    phone.tap("Continue here");
    phone.drop_in('6');
    bo.reaches("moves", json!(["4", "5", "6"]));
}

#[test]
fn the_code_field_takes_what_people_paste() {
    let relay = Relay::start();
    let mut ana = Terminal::start(relay.udp, &["--new", "connect4", "--name", "Ana"]);
    let (room, token, home) = (ana.text("room"), ana.text("token"), relay.url());
    let wide: String =
        room.chars().map(|letter| char::from_u32(letter as u32 + 0xFEE0).unwrap()).collect();
    let phone = Phone::at(&format!("{home}?room={room})."));
    phone.says("Waiting for Ana");
    for typed in [
        format!("“{}–{}”.", &room[..3], &room[3..]),
        format!("Room code: {} {}", &room[..3], &room[3..]),
        format!("come to {} now!", room.to_lowercase()),
        format!("Play with me ({home}?room={room}), quick"),
        format!("\u{200E}{wide}"),
    ] {
        phone.tap("Home");
        phone.fill("Got a code", &typed);
        phone.tap("Join");
        phone.says("Waiting for Ana");
    }
    phone.tap("Home");
    phone.fill("Got a code", &format!("{home}?room={room}#seat={token}."));
    phone.tap("Join");
    phone.says("Your turn");
    assert!(!ana.process.finish().success() && !phone.url().contains('#'));
}
