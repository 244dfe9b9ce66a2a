//! What the page does when someone, or the network, goes away.

use serde_json::json;
use stringphone_shared::physical::sim::Conditions;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, UdpProxy, becomes};

use stringphone_tests::pair::{join, phone_and_terminal};

#[test]
fn a_silent_stall_is_noticed_and_play_resumes() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let (phone, bo) = phone_and_terminal(&relay, &proxy.url());
    proxy.set(Flow::Stalled);
    phone.drop_in('4');
    phone.says("No word from the room");
    phone.says("Calling again");
    proxy.set(Flow::Open);
    bo.reaches("moves", json!(["4"]));
}

#[test]
fn after_the_grace_one_may_wait_give_the_seat_away_or_claim_the_win() {
    let relay = Relay::with(&["--grace", "1s"]);
    let (phone, mut bo) = phone_and_terminal(&relay, &relay.url());
    let mut spectator = join(&relay, &phone);
    phone.drop_in('1');
    bo.process.finish();
    phone.tap("Keep waiting");
    phone.says("Bo is away");
    phone.tap("People");
    phone.tap("Give the seat");
    phone.tap("Close");
    spectator.reaches("seat", 1);
    spectator.send("4");
    phone.drop_in('4');
    spectator.process.finish();
    phone.choose("Claim the win", "Yes, claim the win");
    phone.says("You won");
}

#[test]
fn an_unfinished_match_is_on_the_home_page_and_a_private_link_moves_it_to_another_device() {
    let relay = Relay::start();
    let (phone, bo) = phone_and_terminal(&relay, &relay.url());
    phone.drop_in('4');
    bo.send("5");
    bo.reaches("moves", json!(["4", "5"]));
    phone.open(&relay.url());
    phone.shows("with Bo");
    phone.tap("Carry on");
    phone.tap("People");
    phone.tap("Continue on another device");

    let other = Phone::at(&phone.value("Private link"));
    other.drop_in('6');
    phone.shows("Continued elsewhere");
    assert!(!other.url().contains('#'));
    bo.send("/resign");
    other.says("You won");
}

#[test]
fn chat_can_be_muted_and_a_nuisance_removed() {
    let relay = Relay::start();
    let (phone, mut bo) = phone_and_terminal(&relay, &relay.url());
    phone.tap("Chat");
    phone.tap("Mute");
    phone.tap("Close");
    bo.send("/say boo\n/name Boo");
    phone.shows("Boo");
    assert_eq!(phone.count(".line, .bubble, .count"), 0);
    phone.tap("People");
    phone.choose("Remove", "Yes, remove");
    assert!(bo.text("error").contains("removed you") && !bo.process.finish().success());
    phone.says("Waiting for a friend");
}

#[test]
fn a_page_from_before_an_upgrade_reloads_itself_into_its_seat() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let (phone, bo) = phone_and_terminal(&relay, &proxy.url());
    phone.eval(
        "(send => WebSocket.prototype.send = function (bytes) { send.call(this, new TextDecoder().decode(bytes).replace('/1', '/0')) })(WebSocket.prototype.send) && (window.old = true)",
    );
    proxy.set(Flow::Cut);
    proxy.set(Flow::Open);
    becomes(|| phone.eval("window.old"), json!(null));
    phone.drop_in('4');
    bo.reaches("moves", json!(["4"]));
}

#[test]
fn a_terminal_whose_address_changes_keeps_its_seat() {
    let relay = Relay::start();
    let proxy = UdpProxy::to(relay.udp, Conditions::default());
    let [ana, bo] = Terminal::pair(proxy.address);
    proxy.rebind();
    ana.send("4");
    bo.send("5");
    ana.reaches("moves", json!(["4", "5"]));
}
