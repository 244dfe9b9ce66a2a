//! The relay's two doors, met with hand-written datagrams.

use std::net::UdpSocket;

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{PATIENCE, Relay, Terminal, ask};
use tungstenite::Message;

#[test]
fn each_websocket_is_a_udp_peer_of_its_own() {
    let mut command = std::process::Command::new(stringphone_tests::built("stringphone"));
    let relay = Relay::run(command.arg("serve").env("RUST_LOG", "stringphone=debug"));
    let mut sockets = [relay.websocket(), relay.websocket()];
    let links = sockets
        .each_mut()
        .map(|socket| ask(socket, "stringphone/1 hello").replace("stringphone/1 welcome ", ""));

    // A link's id proves one address, so it is worthless on the other socket.
    let stolen = ask(&mut sockets[1], &format!("stringphone/1 data {} seq=1", links[0].trim()));
    assert!(stolen.contains("reason=unknown-link"), "{stolen}");
    let own = ask(&mut sockets[0], &format!("stringphone/1 data {} seq=1", links[0].trim()));
    assert!(own.contains("ack=1"), "{own}");

    let lent = relay.process.prints("lent a socket udp=");
    assert!(
        UdpSocket::bind(lent.split(' ').next().unwrap()).is_err(),
        "{lent} is not really bound"
    );
}

#[test]
fn junk_is_refused_or_ignored_and_a_match_goes_on_undisturbed() {
    let relay = Relay::start();
    let [ana, bo] = Terminal::pair(relay.udp);

    let mut socket = relay.websocket();
    assert_eq!(ask(&mut socket, "GET / HTTP/1.1"), "stringphone/1 error reason=malformed\n");
    assert_eq!(ask(&mut socket, &"x".repeat(1201)), "stringphone/1 error reason=too-large\n");
    assert_eq!(ask(&mut socket, "stringphone/2 hello"), "stringphone/1 bye reason=version\n");
    assert!(ask(&mut socket, &"x".repeat(17_000)).contains("at most 1200 bytes"));

    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    stranger.set_read_timeout(Some(PATIENCE)).unwrap();
    for datagram in
        [&b""[..], &[0xFF; 300], &[b'x'; 5000], b"stringphone/1 data", b"STRINGPHONE/1 hello\r\n"]
    {
        stranger.send_to(datagram, relay.udp).unwrap();
    }
    let mut first_answer = [0; 100];
    stranger.recv(&mut first_answer).unwrap();
    assert!(first_answer.starts_with(b"stringphone/1 welcome link="));

    ana.send("4");
    bo.reaches("moves", json!(["4"]));
    assert!(bo.lines_with("error").is_empty());
}

#[test]
fn a_signal_closes_the_sockets_in_words_and_ends_the_relay_cleanly() {
    for signal in [Signal::TERM, Signal::INT] {
        let mut relay = Relay::start();
        let mut socket = relay.websocket();
        ask(&mut socket, "stringphone/1 hello");
        relay.process.signal(signal);
        assert!(
            matches!(socket.read(), Ok(Message::Close(Some(frame))) if frame.reason.contains("shutting down"))
        );
        assert!(relay.process.finish().success());
    }
}
