//! What a relay tells the world and its own log, under its default settings.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};
use stringphone_tests::{OFFER, Phone, Relay, Terminal, ask, becomes, built};

const FROM_AFAR: (&str, &str) = ("x-forwarded-for", "198.51.100.7");

#[test]
fn metrics_are_for_this_machine_and_for_named_networks() {
    let relay = Relay::with(&["--allow-metrics", "10.1.0.0/16"]);
    for (header, status) in [
        (("host", "localhost"), 200),
        (("x-forwarded-for", "10.1.2.3"), 200),
        (("x-forwarded-for", "10.2.2.3"), 404),
        (FROM_AFAR, 404),
        (("x-real-ip", "198.51.100.7"), 404),
        (("host", "games.test"), 404),
    ] {
        assert_eq!(relay.get("/metrics", &[header]).status(), status, "{header:?}");
    }
}

/// The address to which a page with these headers is sent for its data channel.
fn candidate(relay: &Relay, headers: &[(&'static str, &str)]) -> Option<String> {
    let answer = ask(&mut relay.websocket_with(headers).unwrap(), OFFER);
    let before = answer.split_once(&format!(" {} typ host", relay.udp.port()))?.0;
    before.rsplit(' ').next().map(String::from)
}

#[test]
fn behind_a_proxy_a_page_is_sent_to_the_address_that_it_called_or_else_the_log_says_why_not() {
    let relay = Relay::with(&["--public-url", "https://203.0.113.9/games/"]);
    assert_eq!(candidate(&relay, &[FROM_AFAR]).unwrap(), "203.0.113.9");
    assert_eq!(candidate(&relay, &[("origin", "https://203.0.113.9")]).unwrap(), "203.0.113.9");
    assert_eq!(candidate(&relay, &[]).unwrap(), "127.0.0.1");

    let relay = Relay::start();
    assert_eq!(candidate(&relay, &[FROM_AFAR, ("host", "203.0.113.5")]).unwrap(), "203.0.113.5");
    let nearby = [("x-forwarded-for", "10.0.0.9"), ("host", "10.0.0.5:443")];
    assert_eq!(candidate(&relay, &nearby).unwrap(), "10.0.0.5");
    for host in ["10.0.0.5", "127.0.0.1"] {
        assert_eq!(candidate(&relay, &[FROM_AFAR, ("host", host)]), None);
    }
    relay.process.prints("Set --public-udp");
    assert_eq!(relay.process.lines().concat().matches("--public-udp").count(), 1);
}

#[test]
fn the_most_verbose_log_holds_nothing_of_a_players() {
    let relay =
        Relay::run(Command::new(built("stringphone")).arg("serve").env("RUST_LOG", "trace"));
    let bo = Terminal::start(relay.udp, &["--new", "air-hockey", "--name", "Bodil"]);
    let _ana = Phone::at(&format!("{}?room={}", relay.url(), bo.text("room")));
    bo.send("/say a secret");
    let answer =
        ask(&mut relay.websocket_with(&[FROM_AFAR, ("host", "203.0.113.5")]).unwrap(), OFFER);
    let password = answer.lines().find_map(|line| line.strip_prefix("a=ice-pwd:")).unwrap();
    becomes(|| relay.metric("channel_datagrams_total") > 0, true);
    relay.process.prints("DEBUG");
    let log = relay.process.lines().concat();
    for private in
        [password, "198.51.100.7", "Bodil", "a secret", &bo.text("room"), &bo.text("token")]
    {
        assert!(!log.contains(private), "{private} is in {log}");
    }
}

#[test]
fn what_a_player_typed_before_a_panic_goes_to_a_private_file_and_not_to_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let relay =
        Relay::site("faulty-site", &["--store", folder.path().join("rooms").to_str().unwrap()]);
    let ana = Terminal::start(relay.udp, &["--new", "faulty"]);
    ana.send("a secret");
    ana.reaches("ending", "fault");
    let file = relay.process.prints("The moves are in ");
    assert_eq!(folder.path().join("rooms.faults"), file);
    becomes(|| std::fs::read_to_string(&file).unwrap().matches("a secret").count(), 3);
    assert_eq!(std::fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(relay.process.prints("a panic at ").contains("faulty_site.rs"));
    assert!(!relay.process.lines().concat().contains("secret"));
}

#[test]
fn a_removed_player_who_returns_as_a_stranger_or_a_tv_waits_for_the_opener() {
    let relay = Relay::start();
    let (ana, bo) = stringphone_tests::pair::phone_and_terminal(&relay, &relay.url());
    let room = bo.text("room");
    bo.send("/say boo");
    ana.choose("People", "Remove");
    ana.tap("Yes, remove");
    bo.get("error");

    let mut again = Terminal::start(relay.udp, &["--room", &room, "--name", "Not Bo"]);
    again.process.prints("Waiting for the room's opener");
    ana.says("Not Bo asks to come in");
    ana.tap("Turn away");
    assert!(
        again.text("error").contains("has not let you in") && !again.process.finish().success()
    );
    assert_eq!(again.lines_with("room"), Vec::<Value>::new());

    let other = Phone::at(&format!("{}?tv={room}", relay.url()));
    other.shows("Knock, knock");
    ana.says("A shared screen asks");
    other.open(&format!("{}?room={room}", relay.url()));
    other.shows("Knock, knock");
    other.go("refresh");
    other.shows("Knock, knock");
    becomes(|| ana.status().ends_with("asks to come in") && !ana.status().contains("screen"), true);
    ana.tap("Let in");
    ana.says("Your turn");
    other.says("Waiting for");
    assert_eq!(ana.eval("document.querySelector('.answers')"), json!(null));
}
