//! The page fetches its code in chunks, as it needs them.

use serde_json::json;
use stringphone_tests::{Phone, Relay, TcpProxy, Terminal, becomes};

const FETCHED: &str =
    "performance.getEntriesByType('resource').map(each => new URL(each.name).pathname)
    .filter(path => /\\.(wasm|js)$/.test(path)).sort()";

#[test]
fn an_invite_fetches_only_what_its_page_names_and_each_file_once() {
    let relay = Relay::start();
    let bo = Terminal::start(relay.udp, &["--new", "liars-dice", "--seats", "2"]);
    let invite = format!("?room={}", bo.text("room"));
    let phone = Phone::at(&(relay.url() + &invite));
    phone.says("Waiting for");
    let mut named = relay.first_visit(&format!("/{invite}"));
    named.retain(|path| path.ends_with(".js") || path.ends_with(".wasm"));
    assert!(named.iter().any(|path| path.ends_with("/liars_dice.chunk.wasm")), "{named:?}");
    assert_eq!(phone.eval(FETCHED), json!(named));
}

#[test]
fn choosing_another_game_keeps_the_sheet_open_and_a_friend_gets_its_rules_too() {
    let relay = Relay::start();
    let ana = Phone::at(&(relay.url() + "?new=connect4"));
    ana.choose("Game and clock", "Chess");
    becomes(|| ana.eval(FETCHED).to_string().contains("/chess.chunk"), true);
    ana.choose("5+3", "Done");

    let bo = Phone::blank();
    bo.prepare_pages(
        "window.heard = '';
        const listen = WebSocket.prototype.addEventListener;
        WebSocket.prototype.addEventListener = function (...all) {
            listen.call(this, 'message', ({data}) => heard += new TextDecoder().decode(data));
            listen.apply(this, all);
        };
        delete window.RTCPeerConnection",
    );
    bo.open(&ana.value("Invite link"));
    ana.says("Your turn");
    ana.choose("Resign", "Game and clock");
    ana.choose("Worm", "Done");
    ana.tap("Start");
    bo.shows("s left");
    becomes(|| bo.text_of("heard").contains(r#""type":"ticks""#), true);
}

#[test]
fn a_page_whose_release_has_gone_reloads_and_carries_on() {
    let (old, new) = (Relay::start(), Relay::with(&["--site-name", "Newer"]));
    let proxy = TcpProxy::to(old.http);
    let phone = Phone::at(&proxy.url());
    phone.shows("Got a code");
    proxy.lead_to(new.http);
    phone.choose("Othello", "Pass and play");
    phone.says("Your turn");
    assert!(phone.text_of("document.title").ends_with("Newer"));
}
