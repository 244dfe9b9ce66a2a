//! The data channel, and the game that needs it.

use std::net::{SocketAddr, UdpSocket};

use stringphone_shared::physical::sim::Conditions;
use stringphone_tests::{OFFER, Phone, Relay, Terminal, UdpProxy, ask, becomes, free_port};

/// Notes the way by which the last message of ticks came.
const WATCH: &str = "for (const [kind, name] of [[WebSocket, 'socket'], [RTCDataChannel, 'channel']])
    kind.prototype.addEventListener = function (type, listener, options) {
        if (type == 'message') this.onmessage = ({data}) => { if (new TextDecoder().decode(data).includes('\"ticks\"')) window.way = name };
        EventTarget.prototype.addEventListener.call(this, type, listener, options);
    }";

#[test]
fn ticks_take_the_data_channel_through_a_nat_and_the_websocket_while_that_is_dead() {
    let (udp, blocked) = (
        SocketAddr::from(([127, 0, 0, 1], free_port())),
        Conditions { loss_percent: 100, ..Default::default() },
    );
    let nat = UdpProxy::to(udp, Conditions::default());
    let relay = Relay::with(&["--udp", &udp.to_string(), "--public-udp", &nat.address.to_string()]);
    let (bo, ana) = (Terminal::start(relay.udp, &["--new", "air-hockey"]), Phone::blank());
    ana.prepare_pages(WATCH);
    ana.open(&format!("{}?room={}", relay.url(), bo.text("room")));
    for (conditions, way) in [
        (Conditions::default(), "channel"),
        (blocked, "socket"),
        (Conditions::default(), "channel"),
    ] {
        nat.set(conditions);
        becomes(|| ana.text_of("window.way"), way);
        assert!(ana.status().contains("This is you"));
    }
    assert!(
        relay.metric("channel_datagrams_total") > 0
            && relay.metric("websocket_datagrams_total") > 0
    );

    // The second seat sees the table upside down, so its left is the table's right.
    ana.swipe((195, 700), (5, 780));
    becomes(|| bo.get("view")["table"]["mallets"][1]["x"].as_i64() > Some(3000), true);
    ana.open(&relay.url());
    becomes(|| relay.metric("channels"), 0);
}

#[test]
fn offers_are_bounded_and_an_address_that_one_names_is_sent_nothing() {
    let relay = Relay::with(&["--max-channels", "1"]);
    let named = UdpSocket::bind("127.0.0.1:0").unwrap();
    let offer = format!(
        "{OFFER}a=candidate:1 1 udp 2122260223 127.0.0.1 {} typ host\r\n",
        named.local_addr().unwrap().port()
    );
    let (mut first, mut second) = (relay.websocket(), relay.websocket());
    for bad in [format!("{OFFER}a=x:{}\r\n", "x".repeat(5000)), "stringphone/1 offer |junk".into()]
    {
        assert_eq!(ask(&mut second, &bad), "stringphone/1 no-channel\n");
    }
    let answer = ask(&mut first, &offer);
    assert!(
        answer.contains("a=ice-lite")
            && answer.contains(&format!("127.0.0.1 {} typ host", relay.udp.port())),
        "{answer}"
    );
    assert_eq!(ask(&mut second, OFFER), "stringphone/1 no-channel\n");
    assert!((0..4).map(|_| ask(&mut first, OFFER)).last().unwrap().contains("no-channel"));
    assert_eq!(relay.metric("channels"), 0);

    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    (0..64).for_each(|byte| _ = stranger.send_to(&[byte; 100], relay.udp).unwrap());
    assert!(ask(&mut first, "stringphone/1 hello").contains("welcome"));
    for socket in [named, stranger] {
        socket.set_nonblocking(true).unwrap();
        assert!(socket.recv(&mut [0; 64]).is_err());
    }
}

#[test]
fn two_thumbs_play_air_hockey_on_one_screen() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.choose("Air hockey", "Two players");
    phone.says("Take an end each");
    phone.swipe((195, 700), (60, 700));
    phone.swipe((195, 250), (330, 250));
    // A mallet is the only thing on the ice that is painted solidly in its seat's colour.
    let across = |seat| {
        let middle = format!(
            "(table => {{ const {{ width, height }} = table, top = Math.floor(height * [0.55, 0.1][{seat}]),
                {{ data }} = table.getContext('2d').getImageData(0, top, width, height * 0.35), found = [];
              for (let at = 0; at < data.length; at += 4) if (data[at + 2 * {seat}] > 200 && data[at + 1] < 110) found.push(at / 4 % width);
              return found[found.length >> 1] / width }})(document.querySelector('.hockey canvas'))"
        );
        phone.eval(&middle).as_f64().unwrap_or(0.5)
    };
    becomes(|| (across(0) < 0.3, across(1) > 0.7), (true, true));
}
