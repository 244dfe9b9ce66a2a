//! What browsers do to a page, by their own documents.

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, becomes};

use stringphone_tests::pair::{join, phone_and_terminal};

/// As Chrome's translator does, it swaps text for `font` elements, now and whenever there is more.
const TRANSLATE: &str = "void setInterval(() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const text of found.filter(each => each.data.trim() && each.parentElement.translate && !each.parentElement.closest('font, style, script'))) {
        text.replaceWith(Object.assign(document.createElement('font'), {textContent: text.data.toUpperCase()}));
    }
}, 30)";

#[test]
fn a_translated_page_plays_on_and_keeps_names_and_moves() {
    let relay = Relay::start();
    let ana =
        Terminal::start(relay.udp, &["--new", "tictactoe", "--name", "Ana", "--clock", "5+3"]);
    let phone = Phone::at(&format!("{}?room={}", relay.url(), ana.text("room")));
    phone.eval(TRANSLATE);
    phone.says("WAITING FOR Ana");
    for (theirs, own) in [("a1", "b1"), ("a2", "b2")] {
        ana.send(theirs);
        phone.says("YOUR TURN");
        phone.tap(own);
        phone.says("WAITING FOR Ana");
    }
    let clock = || phone.text_of("document.querySelector('.running').innerText");
    let shown = clock();
    becomes(|| clock() != shown, true);
    ana.send("a3");
    becomes(|| phone.status(), "Ana WON");
    assert_eq!(phone.last_move(), "Move 5: a3");
    assert_eq!(phone.text_of("document.querySelector('.player + .player .wins').innerText"), "1");
}

#[test]
fn with_site_data_blocked_a_reload_keeps_the_seat() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    phone.prepare_pages("for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError') }})");
    let ana = Terminal::start(relay.udp, &["--new", "chess"]);
    phone.open(&format!("{}?room={}", relay.url(), ana.text("room")));
    phone.shows("blocks site data");
    phone.choose("People", "Network lab");
    phone.go("refresh");
    ana.send("e2e4");
    phone.take_turn("e7 e5");
    assert_eq!(ana.get("spectators"), json!([]));
}

#[test]
fn a_prerendered_page_takes_no_seat_and_a_page_that_is_put_away_is_not_present() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    phone.prepare_pages(
        "Object.defineProperty(document, 'prerendering', {value: true, writable: true});
        document.addEventListener = function (type, ...rest) {
            window.isWaiting ||= type == 'prerenderingchange';
            EventTarget.prototype.addEventListener.call(this, type, ...rest);
        }",
    );
    let ana = Terminal::start(relay.udp, &["--new", "connect4"]);
    phone.open(&format!("{}?room={}", relay.url(), ana.text("room")));
    becomes(|| phone.eval("window.isWaiting"), true);
    assert_eq!(ana.get("present"), json!([true]));
    phone.shows("Pulling the string tight");
    phone.eval(
        "(document.prerendering = false, document.dispatchEvent(new Event('prerenderingchange')))",
    );
    ana.reaches("present", json!([true, true]));

    phone.eval("dispatchEvent(new Event('pagehide'))");
    ana.reaches("present", json!([true, false]));
    phone.eval("dispatchEvent(new Event('pageshow'))");
    ana.reaches("present", json!([true, true]));
}

#[test]
fn a_wake_lock_that_was_refused_is_asked_for_at_the_next_tap() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    phone.prepare_pages("window.locks = 0; navigator.wakeLock.request = async () => { if (!navigator.userActivation.isActive) throw new Error(); locks++; return {release: async () => {}} }");
    phone.open(&format!("http://{}/?new=connect4", relay.http));
    phone.choose("How to play", "Close");
    becomes(|| phone.eval("locks"), 1);
}

/// Firefox holds each new socket back after failures. This one holds it for longer than a dial waits.
const HOLD_SOCKETS: &str = "window.hold = 0; const Real = WebSocket;
    WebSocket = class extends EventTarget {
        constructor(url) {
            super();
            this.timer = setTimeout(() => {
                this.real = Object.assign(new Real(url), {binaryType: 'arraybuffer'});
                for (const type of ['open', 'message', 'close']) this.real.addEventListener(type, ({data}) => this.dispatchEvent(new MessageEvent(type, {data})));
            }, hold);
        }
        get readyState() { return this.real?.readyState ?? 0 }
        get bufferedAmount() { return 0 }
        send(bytes) { this.real.send(bytes) }
        close() { clearTimeout(this.timer); this.real?.close() }
    }";

#[test]
fn a_browser_that_holds_new_sockets_back_still_gets_in_again() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    let proxy = TcpProxy::to(relay.http);
    phone.prepare_pages(HOLD_SOCKETS);
    phone.open(&(proxy.url() + "?new=connect4"));
    let bo = join(&relay, &phone);
    phone.says("Your turn");
    phone.eval("hold = 11000");
    proxy.set(Flow::Cut);
    phone.says("Calling again");
    proxy.set(Flow::Open);
    phone.drop_in('4');
    bo.reaches("moves", json!(["4"]));
}

#[test]
fn after_an_outage_a_clock_shows_what_the_host_says() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("rooms.sqlite");
    let flags = ["--store", store.to_str().unwrap()];
    let mut relay = Relay::with(&flags);
    let ana = Terminal::start(relay.udp, &["--new", "connect4", "--clock", "1+0"]);
    let phone = Phone::at(&format!("{}?room={}", relay.url(), ana.text("room")));
    ana.send("4");
    phone.drop_in('4');
    let clock = || phone.text_of("document.querySelector('.running')?.innerText");
    becomes(clock, "0:56");
    relay.restart(Signal::KILL, &flags);
    becomes(|| clock().as_str() > "0:57", true);
}

#[test]
fn the_wait_for_someone_who_is_away_counts_down() {
    let relay = Relay::start();
    let (phone, mut bo) = phone_and_terminal(&relay, &relay.url());
    phone.drop_in('4');
    bo.process.finish();
    phone.says("stop waiting in 58");
}
