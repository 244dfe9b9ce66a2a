//! Whole matches, as players have them.

use serde_json::json;
use stringphone_shared::physical::sim::Conditions;
use stringphone_tests::{Phone, Relay, Terminal, UdpProxy, becomes};

#[test]
fn two_phones_on_an_insecure_origin_play_a_match_and_a_rematch() {
    let relay = Relay::start();
    let [ana, bo] = &Phone::pair(&relay.url());
    assert_eq!(ana.eval("isSecureContext"), false);

    ana.tap("People");
    ana.fill("Your name", "  Ana <b>  ");
    ana.tap("Save");
    ana.tap("Close");
    bo.says("Waiting for Ana <b>");

    ana.press("←←");
    becomes(
        || bo.text_of("document.querySelector('.arrow.moving').style.translate"),
        "150px -66px",
    );
    Phone::take_turns([ana, bo], "1122334");
    ana.says("You won");
    bo.says("Ana <b> won");
    assert_eq!(bo.count(".piece.winning"), 4);

    bo.tap("Chat");
    bo.fill("Message", &"x".repeat(501));
    bo.tap("Send");
    bo.shows("Shorten it to 500");
    bo.fill("Message", "<img src=x> again?");
    bo.tap("Send");
    bo.tap("Close");
    ana.shows("<img src=x> again?");

    bo.tap("Rematch");
    ana.says("wants a rematch");
    ana.tap("Rematch");
    Phone::take_turns([bo, ana], "4545454");
    bo.says("You won");
    becomes(|| ana.count("[aria-label='1 won']"), 2);
    assert_eq!(ana.eval("document.documentElement.scrollHeight <= innerHeight"), true);
}

#[test]
fn a_phone_plays_a_terminal_through_a_lossy_proxy() {
    let relay = Relay::start();
    let lossy = Conditions {
        delay_ms: 10,
        loss_percent: 25,
        duplicate_percent: 10,
        reorder_percent: 10,
        ..Default::default()
    };
    let proxy = UdpProxy::to(relay.udp, lossy);
    let terminal = Terminal::start(proxy.address, &["--new", "connect4", "--name", "Ana"]);
    terminal.send("1\n1\n2\n7");

    let phone = Phone::at(&relay.url());
    let code = terminal.text("room").to_lowercase();
    phone.fill("Got a code", &format!(" {} {}", &code[..3], &code[3..]));
    phone.tap("Join");
    "4444".chars().for_each(|column| phone.drop_in(column));

    phone.says("You won");
    terminal.reaches("winners", json!([1]));
    assert_eq!(terminal.get("moves"), json!(["1", "4", "1", "4", "2", "4", "7", "4"]));
    assert!(phone.board().starts_with("Column 1: red, red; Column 2: red; Column 3: empty"));
}

#[test]
fn pass_and_play_needs_no_network_and_takes_touch_and_keys() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.choose("Connect4", "Pass and play");
    phone.says("Player 1");
    phone.press("←↓");
    phone.says("Player 2");
    phone.go("refresh");
    phone.says("Player 2");
    drop(relay);

    phone.swipe((200, 500), (360, 500));
    becomes(|| phone.board().ends_with("Column 7: blue"), true);
    phone.press("37373");
    phone.says("Player 1 won");
    phone.tap("Rematch");
    phone.says("Your turn, Player 2");
}

#[test]
fn the_invite_is_copied_on_plain_http_and_never_points_at_localhost() {
    let relay = Relay::start();
    let phone = Phone::at(&(relay.url() + "?new=connect4"));
    let link = phone.value("Invite link");
    assert!(link.starts_with(&(relay.url() + "?room=")) && link == phone.url());
    phone.eval("addEventListener('copy', () => window.copied = getSelection().toString())");
    phone.tap("Copy link");
    phone.shows("Copied");
    assert_eq!((phone.text_of("copied"), phone.count(".qr")), (link, 1));

    let on_this_computer = format!("http://{}/?new=connect4", relay.http);
    phone.open(&on_this_computer);
    phone.shows("works on this computer only");
    assert_eq!(phone.count(".qr"), 0);

    // Tests bind only loopback, so the relay's answer on a network is stood in for.
    phone.prepare_pages(
        "const real = fetch;
         fetch = (url, ...rest) => `${url}`.endsWith('links.json')
             ? Promise.resolve(Response.json({lan: 'http://lan.test:8080/'})) : real(url, ...rest)",
    );
    phone.open(&on_this_computer);
    becomes(|| phone.value("Invite link").starts_with("http://lan.test:8080/?room="), true);
    assert_eq!(phone.count(".qr"), 1);
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    let relay = Relay::start();
    let phone = Phone::blank();
    for (query, explanation) in [
        ("?room=ZZZZZZ", "There is no room ZZZZZZ"),
        ("?room=ZZZ0ZZ", "never contain “0”"),
        ("?room=ZZ", "has 6 letters"),
        ("?new=marbles", "no such game"),
        ("?local=marbles", "no such game"),
    ] {
        phone.open(&(relay.url() + query));
        phone.says(explanation);
    }

    phone.prepare_pages(
        "const send = WebSocket.prototype.send;
         WebSocket.prototype.send = function (bytes) { send.call(this, new TextDecoder().decode(bytes).replace('/1', '/0')) }",
    );
    phone.open(&(relay.url() + "?new=connect4"));
    phone.shows("This page is out of date");
}

#[test]
fn something_is_painted_before_the_wasm_arrives() {
    let relay = Relay::start();
    let phone = Phone::blank();
    phone.devtools("Network.enable", json!({}));
    phone.devtools("Network.setBlockedURLs", json!({"urls": ["*.wasm"]}));
    phone.open(&relay.url());
    phone.shows("Pulling the string tight");
}
