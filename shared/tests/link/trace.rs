//! What the lab reads from the link's datagrams.

use stringphone_shared::Time;
use stringphone_shared::lab::{Fate, Kind, Trace};
use stringphone_shared::link::Route;

#[test]
fn a_trace_names_each_datagram_and_notices_copies() {
    let mut trace = Trace::default();
    for (outgoing, line, kind, fate) in [
        (true, "hello", Kind::Control, Fate::Passed),
        (true, "data link=1 ack=0 seq=1 |hi", Kind::Data, Fate::Passed),
        (true, "data link=1 ack=0 seq=1 |hi", Kind::Resend, Fate::Passed),
        (true, "data link=2 ack=0 seq=1 |hi", Kind::Data, Fate::Passed),
        (false, "data link=1 ack=1 seq=1 |ho", Kind::Data, Fate::Passed),
        (false, "data link=1 ack=1 seq=1 |ho", Kind::Resend, Fate::Duplicated),
        (false, "data link=1 ack=1 seq=2", Kind::Heartbeat, Fate::Passed),
        (false, "data link=1 ack=1", Kind::Ack, Fate::Passed),
        (false, "data link=1 ack=1", Kind::Ack, Fate::Passed),
        (false, "data link=1 ack=1 latest=1 |x", Kind::Latest, Fate::Passed),
        (false, "data link=1 ack=1 latest=1 |x", Kind::Latest, Fate::Duplicated),
    ] {
        let bytes = format!("stringphone/1 {line}\n");
        let noted = trace.note(Time::default(), outgoing, bytes.as_bytes(), Fate::Passed);
        assert_eq!((noted.kind, noted.fate), (kind, fate), "{line}");
    }
    let data = &trace.datagrams()[1];
    assert_eq!(data.header(), "stringphone/1 data link=1 ack=0 seq=1");
    assert_eq!((data.field("seq"), data.field("latest")), (Some("1"), None));
    assert_eq!(data.body().as_deref(), Some("hi"));
}

#[test]
fn the_route_line_is_pinned() {
    let line = b"stringphone/1 route from=127.0.0.1:1 to=[::1]:2\n";
    let route = Route { from: "127.0.0.1:1".parse().unwrap(), to: "[::1]:2".parse().unwrap() };
    assert_eq!(route.encode(), line);
    assert_eq!(Route::decode(line), Some(route));
    assert_eq!(Route::decode(b"stringphone/1 hello from=127.0.0.1:1 to=[::1]:2\n"), None);
}
