//! What brings a player back: sounds, the title, link previews, and play with no network.

use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, becomes};

const SPIES: &str = "window.seen = {notes: 0, buzzes: 0, locks: 0};
    OscillatorNode.prototype.start = () => seen.notes++;
    OscillatorNode.prototype.stop = () => {};
    navigator.vibrate = () => seen.buzzes++ >= 0;
    navigator.wakeLock.request = async () => (seen.locks++, {release: async () => seen.locks--})";

#[test]
fn a_turn_is_heard_felt_and_named_in_the_title_until_it_is_muted() {
    let relay = Relay::start();
    let (bo, phone) = (Terminal::start(relay.udp, &["--new", "connect4"]), Phone::blank());
    phone.prepare_pages(SPIES);
    phone.open(&format!("http://{}/?room={}", relay.http, bo.text("room")));
    phone.choose("How to play", "Close");
    assert_eq!(phone.eval("[document.title, seen.locks]"), json!(["Connect4 · Stringphone", 1]));
    bo.send("4");
    becomes(
        || phone.eval("[document.title, seen.notes, seen.buzzes]"),
        json!(["Your turn · Connect4 · Stringphone", 1, 1]),
    );

    phone.choose("People", "Turn sound off");
    phone.go("refresh");
    phone.drop_in('4');
    bo.send("/resign");
    phone.says("You won");
    becomes(|| phone.eval("seen"), json!({"notes": 0, "buzzes": 0, "locks": 0}));
    phone.tap("Home");
    becomes(|| phone.eval("document.title"), "Stringphone");
}

#[test]
fn an_invite_unfurls_with_a_title_and_a_picture() {
    for (flags, base) in [
        (&[][..], "http://party.test/"),
        (&["--public-url", "https://example.org/games"], "https://example.org/games/"),
    ] {
        let relay = Relay::with(flags);
        let page = relay
            .get("/?room=K7QFX2", &[("host", "party.test")])
            .body_mut()
            .read_to_string()
            .unwrap();
        assert!(page.contains("og:title") && page.contains(&format!("\"{base}card.png\"")));
        assert_eq!(relay.get("/card.png", &[]).headers()["content-type"], "image/png");
    }
}

/// Opens the home page on a secure origin, and waits until it is kept.
fn phone_that_keeps(proxy: &TcpProxy) -> (Phone, String) {
    let home = format!("http://{}/", proxy.address);
    let phone = Phone::at(&home);
    becomes(|| phone.eval("navigator.serviceWorker.controller != null"), true);
    phone.devtools("Network.clearBrowserCache", json!({}));
    (phone, home)
}

#[test]
fn after_the_home_page_alone_it_installs_and_plays_with_no_network_or_one_that_hangs() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let (phone, home) = phone_that_keeps(&proxy);
    assert_eq!(
        phone.devtools("Page.getInstallabilityErrors", json!({}))["installabilityErrors"],
        json!([])
    );
    for (flow, game, first_move) in
        [(Flow::Cut, "Chess", "e2 e4"), (Flow::Stalled, "Othello", "d3")]
    {
        proxy.set(flow);
        phone.open(&home);
        phone.choose(game, "Easy");
        phone.take_turn(first_move);
        becomes(|| phone.last_move().starts_with("Move 2"), true);
    }
}

#[test]
fn a_kept_page_gives_way_to_a_new_release_whole() {
    let (old, new) = (Relay::start(), Relay::with(&["--site-name", "Newer"]));
    let proxy = TcpProxy::to(old.http);
    let (phone, home) = phone_that_keeps(&proxy);
    proxy.lead_to(new.http);
    phone.open(&home);
    phone.shows("Newer");
    let release = new.program().split('/').nth(1).unwrap().to_string();
    becomes(|| phone.eval("caches.keys()"), json!([format!("stringphone {home} {release}")]));
    proxy.set(Flow::Cut);
    phone.open(&home);
    phone.shows("Newer");
}
