//! What brings a player back: sounds, the title, link previews, and play with no network.

use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, becomes};

const SPIES: &str = "window.seen = {notes: 0, buzzes: 0, locks: 0};
    OscillatorNode.prototype.start = () => seen.notes++;
    OscillatorNode.prototype.stop = () => {};
    navigator.vibrate = () => seen.buzzes++ >= 0;
    navigator.wakeLock.request = async () => (seen.locks++, {release: async () => seen.locks--})";

const KEPT: &str = "caches.keys().then(names => Promise.all(names.map(name => caches.open(name).then(cache => cache.keys()))))
    .then(lists => lists.flat().map(request => request.url).join(' '))";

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

#[test]
fn it_installs_and_after_a_first_move_plays_with_no_network() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let home = format!("http://{}/", proxy.address);
    let phone = Phone::at(&home);
    becomes(|| phone.eval("navigator.serviceWorker.controller != null"), true);
    assert_eq!(
        phone.devtools("Page.getInstallabilityErrors", json!({}))["installabilityErrors"],
        json!([])
    );
    assert!(!phone.text_of(KEPT).contains("bots"));
    phone.choose("Connect4", "Pass and play");
    "44".chars().for_each(|column| phone.drop_in(column));
    becomes(
        || {
            phone.text_of(KEPT).matches("-full").count()
                + phone.text_of(KEPT).matches("-bots").count()
        },
        6,
    );

    proxy.set(Flow::Cut);
    phone.devtools("Network.clearBrowserCache", json!({}));
    phone.open(&home);
    phone.choose("Chess", "Easy");
    phone.take_turn("e2 e4");
    becomes(|| phone.last_move().starts_with("Move 2"), true);
}

#[test]
fn a_new_release_replaces_the_kept_one_whole() {
    let relay = Relay::start();
    let phone = Phone::at(&format!("http://{}/healthz", relay.http));
    phone.eval("caches.open(`stringphone ${origin}/ older`).then(cache => cache.put('./', new Response('the older page')))");
    phone.open(&format!("http://{}/", relay.http));
    phone.shows("Got a code");
    becomes(
        || phone.eval("caches.keys().then(names => names.map(name => name.endsWith('older')))"),
        json!([false]),
    );
    assert!(phone.text_of(KEPT).contains("bots"));
}

#[test]
fn a_page_that_is_installed_before_any_move_keeps_all_that_it_needs() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let (home, phone) = (format!("http://{}/", proxy.address), Phone::blank());
    phone.prepare_pages("navigator.standalone = true");
    phone.open(&home);
    becomes(|| ["-full", "-bots"].map(|part| phone.text_of(KEPT).matches(part).count()), [2, 4]);
    proxy.set(Flow::Cut);
    phone.devtools("Network.clearBrowserCache", json!({}));
    phone.open(&(home + "?local=tictactoe&computer=hard"));
    phone.take_turn("a1");
    becomes(|| phone.last_move(), "Move 2: b2");
}
