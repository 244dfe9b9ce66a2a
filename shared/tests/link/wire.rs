//! The wire format, pinned. Peers in other languages rely on every byte here.

use stringphone_shared::link::{Closed, Delivery, Gate, Link, Listener, MAX_PIECE};
use stringphone_shared::physical::Node;
use stringphone_shared::{Random, Time};

use crate::pair::address;

fn at(millis: u64) -> Time {
    Time::from_millis(millis)
}

fn sent(node: &mut impl Node, millis: u64) -> Vec<String> {
    let transmits = std::iter::from_fn(|| node.poll_transmit(at(millis)));
    transmits.map(|transmit| String::from_utf8(transmit.bytes).unwrap()).collect()
}

/// What `node` answers to a datagram from `port`.
fn answers(node: &mut impl Node, millis: u64, port: u16, text: &str) -> Vec<String> {
    node.handle_datagram(at(millis), address(port), text.as_bytes());
    sent(node, millis)
}

fn listener() -> Listener {
    Listener::new(2, Random::seeded(1))
}

/// The `link=...` that a hello draws.
fn welcome(listener: &mut Listener, millis: u64, port: u16) -> String {
    let answer = answers(listener, millis, port, "stringphone/1 hello").concat();
    let link = answer.strip_prefix("stringphone/1 welcome ").unwrap().strip_suffix('\n').unwrap();
    assert_eq!(link.len(), "link=".len() + 16);
    link.into()
}

const SILENCE: [&str; 0] = [];

#[test]
fn a_caller_writes_these_bytes() {
    let mut link = Link::call(at(0), address(2));
    link.send_message(Delivery::Reliable, b"{\"a\":1}").unwrap();
    assert_eq!(sent(&mut link, 0), ["stringphone/1 hello\n"]);
    assert_eq!(
        answers(&mut link, 0, 2, "stringphone/1 welcome link=00000000000000ab\n"),
        ["stringphone/1 data link=00000000000000ab ack=0 seq=1 |{\"a\":1}\n"]
    );
    assert_eq!(
        answers(&mut link, 0, 2, "stringphone/1 data link=00000000000000ab ack=1 seq=1\n"),
        ["stringphone/1 data link=00000000000000ab ack=1\n"]
    );
    let piece = "x".repeat(MAX_PIECE);
    link.send_message(Delivery::Reliable, format!("{piece}|end\n").as_bytes()).unwrap();
    link.send_message(Delivery::Latest, b"now").unwrap();
    assert_eq!(
        sent(&mut link, 0),
        [
            &format!("stringphone/1 data link=00000000000000ab ack=1 seq=2 more=1 |{piece}\n"),
            "stringphone/1 data link=00000000000000ab ack=1 seq=3 ||end\n\n",
            "stringphone/1 data link=00000000000000ab ack=1 latest=1 |now\n",
        ]
    );
    link.close();
    assert_eq!(sent(&mut link, 0), ["stringphone/1 bye link=00000000000000ab reason=hung-up\n"]);
}

#[test]
fn a_header_may_be_typed_loosely_and_carry_unknown_fields() {
    let mut listener = listener();
    assert_eq!(answers(&mut listener, 0, 1, " Stringphone/1  HELLO colour=blue\r\n").len(), 1);
    let link = welcome(&mut listener, 0, 1).to_uppercase();
    answers(&mut listener, 60_000, 1, &format!("stringphone/1 data seq=1 mood=good\t{link}|hi"));
    assert_eq!(listener.receive_message().unwrap().1, b"hi");
}

#[test]
fn an_unproven_address_costs_nothing_and_draws_at_most_threefold() {
    let mut listener = listener();
    for junk in [
        "",
        "hello",
        "GET / HTTP/1.1",
        "stringphone/1 data",
        "stringphone/1 data link=1",
        &"x".repeat(1201),
    ] {
        let drawn = answers(&mut listener, 0, 1, junk).concat();
        assert!(drawn.len() <= 3 * junk.len());
        assert!(drawn.is_empty() || junk.ends_with("link=1"), "{junk} drew {drawn}");
    }
    assert!(answers(&mut listener, 0, 1, "stringphone/1 hello").concat().len() <= 3 * 19);
    assert_eq!((listener.peers().count(), listener.poll_timeout()), (0, None));
}

#[test]
fn junk_from_a_proven_address_is_refused_and_the_link_goes_on() {
    let mut listener = listener();
    let link = welcome(&mut listener, 0, 1);
    answers(&mut listener, 0, 1, &format!("stringphone/1 data {link}"));
    assert_eq!(answers(&mut listener, 0, 1, "?"), ["stringphone/1 error reason=malformed\n"]);
    assert_eq!(
        answers(&mut listener, 0, 1, &"x".repeat(1201)),
        ["stringphone/1 error reason=too-large\n"]
    );
    assert_eq!(answers(&mut listener, 0, 1, "stringphone/1 error reason=malformed"), SILENCE);
    assert_eq!(listener.peers().count(), 1);
}

#[test]
fn a_link_id_works_only_from_its_address_for_a_minute_and_once() {
    let mut listener = listener();
    let link = welcome(&mut listener, 0, 1);
    let data = format!("stringphone/1 data {link} seq=1 |hi");
    let refusal = [format!("stringphone/1 bye {link} reason=unknown-link\n")];
    assert_eq!(answers(&mut listener, 0, 9, &data), refusal);

    assert_eq!(answers(&mut listener, 10, 1, &data), SILENCE);
    answers(&mut listener, 10, 9, &format!("stringphone/1 bye {link}"));
    assert_eq!(listener.poll_closed(), None);
    answers(&mut listener, 20, 1, &format!("stringphone/1 bye {link}"));
    for replayed_at in [30, 65_000, 66_000] {
        listener.handle_timeout(at(replayed_at));
        assert_eq!(answers(&mut listener, replayed_at, 1, &data), refusal);
    }
    assert_eq!(std::iter::from_fn(|| listener.receive_message()).count(), 1);
    assert_eq!(listener.poll_timeout(), None, "nothing is left of the link");
}

#[test]
fn a_full_listener_says_so() {
    let mut listener = listener();
    for port in 1..=3 {
        let link = welcome(&mut listener, 0, port);
        let answer =
            answers(&mut listener, 0, port, &format!("stringphone/1 data {link}")).concat();
        assert_eq!(answer.ends_with("reason=full\n"), port == 3);
    }
}

#[test]
fn a_message_that_never_ends_closes_the_link() {
    let mut listener = listener();
    let (link, piece) = (welcome(&mut listener, 0, 1), "x".repeat(1000));
    let send = |seq| {
        answers(
            &mut listener,
            0,
            1,
            &format!("stringphone/1 data {link} seq={seq} more=1 |{piece}"),
        )
    };
    assert_eq!(
        (1..=66).map(send).last().unwrap(),
        [format!("stringphone/1 bye {link} reason=too-large\n")]
    );
}

#[test]
fn another_version_is_told_so_in_both_directions() {
    let mut listener = listener();
    assert_eq!(
        answers(&mut listener, 0, 1, "stringphone/2 hello"),
        ["stringphone/1 bye reason=version\n"]
    );
    assert_eq!(answers(&mut listener, 0, 1, "stringphone/2 bye reason=version"), SILENCE);

    let mut link = Link::call(at(0), address(2));
    answers(&mut link, 0, 2, "stringphone/2 bye reason=version\n");
    assert_eq!(link.closed(), Some(Closed::Version));
}

#[test]
fn a_gate_refuses_junk_and_hangs_up_for_its_caller() {
    let mut gate = Gate::default();
    assert_eq!(gate.admit(b"junk").unwrap_err(), b"stringphone/1 error reason=malformed\n");
    assert_eq!(gate.admit(b"stringphone/2 hello"), Ok(()));
    assert_eq!(gate.admit(b"stringphone/1 data link=ab"), Ok(()));
    assert_eq!(
        gate.hang_up().unwrap(),
        b"stringphone/1 bye link=00000000000000ab reason=hung-up\n"
    );
}

#[test]
fn lazy_acks_ride_on_late_data_and_spoil_neither_the_round_trip_nor_the_resend_timer() {
    let (mut listener, mut link) = (listener(), Link::call(at(0), address(2)).with_lazy_acks());
    let id = welcome(&mut listener, 0, 1);
    let first = answers(&mut link, 0, 2, &format!("stringphone/1 welcome {id}")).concat();
    assert_eq!(first, format!("stringphone/1 data {id} ack=0 held=0\n"));
    answers(&mut listener, 10, 1, &first);
    let peer = listener.peers().next().unwrap();
    listener.send_message(peer, Delivery::Reliable, b"ping").unwrap();
    assert_eq!(answers(&mut link, 20, 2, &sent(&mut listener, 10).concat()), SILENCE);

    listener.handle_timeout(at(1020));
    assert_eq!((sent(&mut listener, 1020).len(), sent(&mut link, 1020).len()), (0, 0));
    link.send_message(Delivery::Reliable, b"pong").unwrap();
    let reply = sent(&mut link, 1020).concat();
    assert_eq!(reply, format!("stringphone/1 data {id} ack=1 held=1000 seq=1 |pong\n"));
    answers(&mut listener, 1030, 1, &reply);
    assert_eq!(listener.round_trip(peer).unwrap().as_millis(), 20);
}
