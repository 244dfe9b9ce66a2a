//! The relay on the open internet.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::json;
use stringphone_tests::{PATIENCE, Relay, Terminal, ask, becomes, built, first_answer};
use tungstenite::Message;

const HELLO: &str = "stringphone/1 hello";
const FULL: &str = "stringphone/1 bye reason=full\n";

fn first_words(relay: &Relay, forwarded_for: &str) -> (String, impl Sized + use<>) {
    let mut socket = relay.websocket_with(&[("x-forwarded-for", forwarded_for)]).unwrap();
    (ask(&mut socket, HELLO), socket)
}

#[test]
fn a_classroom_behind_one_address_fits_the_defaults() {
    let relay = Relay::start();
    let teacher = Terminal::start(relay.udp, &["--new", "connect4"]);
    let room = teacher.text("room");
    let pupil = |_| {
        let mut socket = relay.websocket();
        let link = ask(&mut socket, HELLO).replace("welcome", "data");
        for (seq, code) in [(1, "ZZZZZZ"), (2, &room)] {
            ask(
                &mut socket,
                &format!(r#"{} seq={seq} |{{"type":"join","room":"{code}"}}"#, link.trim()),
            );
        }
        socket
    };
    let _class: Vec<_> = (0..60).map(pupil).collect();
    becomes(|| teacher.get("spectators").as_array().unwrap().len(), 59);
}

#[test]
fn a_class_whose_browsers_remember_expired_rooms_still_gets_in() {
    let relay = Relay::start();
    let teacher = Terminal::start(relay.udp, &["--new", "connect4"]);
    for letters in
        "BCDFG".chars().flat_map(|one| "BCDFGH".chars().map(move |other| format!("{one}{other}")))
    {
        for room in ["B", "C", "D", "F"].map(|last| format!("ZZZ{letters}{last}")) {
            let peek =
                json!({"type": "resume", "room": room, "token": "a".repeat(32), "peek": true});
            assert!(first_answer(&mut relay.websocket(), &peek).contains("unknown_room"));
            let on_a_device = format!("?room=P{}&peek", &room[1..]);
            assert!(relay.websocket_at(&on_a_device, &[]).unwrap().read().unwrap().is_close());
        }
    }
    Terminal::join(relay.udp, &teacher.text("room"), "Bo").reaches("status", "playing");
    assert_eq!(relay.metric("wrong_codes_total"), 0);
}

#[test]
fn a_forwarded_address_counts_only_from_a_proxy_on_this_machine_or_a_named_one() {
    let relay = Relay::with(&["--max-per-address", "1", "--trusted-proxy", "10.0.0.1"]);
    let _first = first_words(&relay, "192.0.2.1");
    assert_eq!(first_words(&relay, "192.0.2.2").0, FULL);
    assert!(Terminal::start(relay.udp, &["--new", "connect4"]).text("error").contains("is full"));
    relay.process.prints("set --trusted-proxy 127.0.0.1");
    assert_eq!(relay.process.lines().concat().matches("count as one address").count(), 1);

    let relay = Relay::with(&["--max-per-address", "1"]);
    let _first = first_words(&relay, "192.0.2.1");
    assert_eq!(first_words(&relay, "192.0.2.9, 192.0.2.1").0, FULL);
    assert!(first_words(&relay, "192.0.2.1, 192.0.2.2").0.contains("welcome"));

    let relay = Relay::with(&["--max-per-address", "1", "--trusted-proxy", "::ffff:127.0.0.1"]);
    let _first = first_words(&relay, "192.0.2.1:50000");
    assert_eq!(first_words(&relay, "[::ffff:192.0.2.1]:50001").0, FULL);
    assert!(first_words(&relay, "192.0.2.2:50000, ::ffff:127.0.0.1").0.contains("welcome"));
}

#[test]
fn when_open_files_run_out_newcomers_are_refused_politely_and_a_match_goes_on() {
    let script = "ulimit -Sn 32 && ulimit -Hn 128 && exec \"$0\" serve";
    let relay = Relay::run(Command::new("sh").args(["-c", script]).arg(built("stringphone")));
    let [ana, bo] = Terminal::pair(relay.udp);
    let crowd: Vec<_> = (0..22).map(|_| first_words(&relay, "")).collect();
    assert!(crowd.iter().all(|(words, _)| words.contains("welcome")));
    assert!((0..60).all(|_| first_words(&relay, "").0 == FULL));
    ana.send("4");
    bo.reaches("moves", json!(["4"]));
    drop(crowd);
    becomes(|| first_words(&relay, "").0.contains("welcome"), true);
}

#[test]
fn guessing_codes_and_opening_rooms_are_slowed_but_a_token_still_returns() {
    let relay = Relay::with(&["--wrong-code-rate", "1", "--room-rate", "1"]);
    let [mut ana, _bo] = Terminal::pair(relay.udp);
    let (room, token) = (ana.text("room"), ana.text("token"));
    ana.process.finish();
    let refusal = |flags: &[&str]| Terminal::start(relay.udp, flags).text("error");
    assert!((0..5).all(|_| refusal(&["--room", "ZZZZZZ"]).contains("no room")));
    let guessed = "0".repeat(32);
    for flags in [
        &["--room", "ZZZZZZ"][..],
        &["--room", &room],
        &["--room", &room, "--token", &guessed],
        &["--room", "ZZZZZZ", "--token", &guessed],
    ] {
        assert!(refusal(flags).contains("Too many wrong codes"));
    }
    Terminal::start(relay.udp, &["--room", &room, "--token", &token]).reaches("seat", 0);

    (0..4).for_each(|_| Terminal::start(relay.udp, &["--new", "connect4"]).reaches("seat", 0));
    assert!(refusal(&["--new", "connect4"]).contains("Too many rooms"));
}

#[test]
fn silent_slow_and_flooding_clients_are_shown_out() {
    let relay = Relay::with(&["--client-timeout", "500ms", "--message-rate", "5"]);
    let farewell = |mut socket: tungstenite::WebSocket<TcpStream>| loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            break frame.unwrap().reason.to_string();
        }
    };
    assert_eq!(farewell(relay.websocket()), "silent for too long");
    let mut flooder = relay.websocket();
    (0..200).for_each(|_| flooder.write(Message::text(HELLO)).unwrap());
    flooder.flush().unwrap();
    assert_eq!(farewell(flooder), "too many frames");

    let mut dawdler = TcpStream::connect(relay.http).unwrap();
    dawdler.set_read_timeout(Some(PATIENCE)).unwrap();
    dawdler.write_all(b"GET / HTTP/1.1\r\nHo").unwrap();
    dawdler.read_to_end(&mut Vec::new()).unwrap();
    becomes(|| relay.metric("connections"), 0);
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let relay = Relay::with(&["--client-timeout", "500ms", "--message-rate", "100000"]);
    let mut deaf = relay.websocket();
    while deaf.send(Message::text("junk, which draws an answer")).is_ok() {}
    becomes(|| relay.metric("connections"), 0);
}

#[test]
fn only_our_own_page_may_open_a_socket_and_it_comes_with_a_policy() {
    let relay = Relay::with(&["--public-url", "https://games.test/play/"]);
    for (origin, allowed) in [
        ("https://GAMES.test", true),
        ("https://other.test", false),
        ("https://games.test:444", false),
        ("null", false),
    ] {
        assert_eq!(relay.websocket_with(&[("origin", origin)]).is_ok(), allowed, "{origin}");
    }
    let page = relay.get("/", &[]);
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(
        policy.starts_with("default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-"),
        "{policy}"
    );
}

#[test]
fn every_flag_has_a_variable_and_is_in_the_manual() {
    let help = String::from_utf8(
        Command::new(built("stringphone")).args(["serve", "--help"]).output().unwrap().stdout,
    )
    .unwrap();
    let manual = ["docs/hosting.md", "docs/limits.md"]
        .map(|page| std::fs::read_to_string(stringphone_tests::in_repository(page)).unwrap())
        .concat();
    let flags: Vec<_> =
        help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.len() > 10);
    for flag in flags {
        assert!(
            manual.contains(&format!("`--{flag}"))
                && help.contains(&format!("STRINGPHONE_{}", flag.to_uppercase().replace('-', "_"))),
            "{flag}"
        );
    }
}

#[test]
fn a_class_that_opens_the_page_at_once_fits_a_low_limit_on_open_files() {
    let relay = Relay::run(
        Command::new("sh")
            .args(["-c", "ulimit -n 1024 && exec \"$0\" serve"])
            .arg(built("stringphone")),
    );
    let fetch = |_| {
        let (mut stream, mut status) = (TcpStream::connect(relay.http).unwrap(), [0; 12]);
        stream
            .write_all(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
            .and_then(|()| stream.read_exact(&mut status))
            .unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
        stream
    };
    let _downloads: Vec<_> = (0..60 * 6).map(fetch).collect();
    let class: Vec<_> = (0..60).map(|_| first_words(&relay, "")).collect();
    assert!(class.iter().all(|(words, _)| words.contains("welcome")));
}

#[test]
fn a_client_that_stops_reading_a_download_is_cut_off() {
    let relay = Relay::with(&["--client-timeout", "500ms"]);
    let request = format!("GET {} HTTP/1.1\r\nHost: a\r\n\r\n", relay.program());
    let (idle, mut deaf) = (relay.metric("tasks"), TcpStream::connect(relay.http).unwrap());
    deaf.write_all(request.repeat(60).as_bytes()).unwrap();
    deaf.peek(&mut [0]).unwrap();
    becomes(|| relay.metric("tasks") <= idle, true);
}
