//! One set of match tests for each home of the host, and what is particular to a device's.

use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, ask, becomes};

enum Player<'a> {
    Phone(&'a Phone),
    Terminal(&'a Terminal),
}

impl Player<'_> {
    fn play(&self, square: &str) {
        match self {
            Self::Phone(phone) => phone.take_turn(square),
            Self::Terminal(terminal) => {
                becomes(
                    || terminal.get("legal").as_array().unwrap().contains(&square.into()),
                    true,
                );
                terminal.send(square);
            }
        }
    }

    fn ask(&self, button: &str, command: &str) {
        match self {
            Self::Phone(phone) => phone.tap(button),
            Self::Terminal(terminal) => terminal.send(command),
        }
    }

    /// Waits for a board, given row by row.
    fn sees(&self, board: &str) {
        let look = || -> String {
            match self {
                Self::Phone(phone) => phone
                    .board()
                    .split("; ")
                    .filter_map(|label| label.chars().last())
                    .collect::<String>()
                    .replace('y', "."),
                Self::Terminal(terminal) => terminal.get("view")["cells"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|cell| cell.as_u64().map_or('.', |seat| ['X', 'O'][seat as usize]))
                    .collect(),
            }
        };
        becomes(look, board);
    }
}

/// A takeback, a win, and a rematch in which the other starts. On one screen, one tap speaks for both.
fn play_a_match(players: [Player; 2], share_a_screen: bool) {
    let [x, o] = &players;
    let all_see = |board| players.iter().for_each(|player| player.sees(board));
    x.play("c3");
    all_see("........X");
    x.ask("Take back", "/takeback");
    if let Player::Terminal(terminal) = o {
        terminal.reaches("offer", json!({"what": "takeback", "by": 0}));
    }
    if !share_a_screen {
        o.ask("Accept", "/accept");
    }
    all_see(".........");
    ["a1", "a2", "b1", "b2", "c1"]
        .into_iter()
        .zip(players.iter().cycle())
        .for_each(|(square, player)| player.play(square));
    all_see("XXXOO....");
    players
        .iter()
        .take(if share_a_screen { 1 } else { 2 })
        .for_each(|player| player.ask("Rematch", "/rematch"));
    all_see(".........");
    o.play("b2");
    all_see("....X....");
}

fn guest_of(relay: &Relay, phone: &Phone) -> Terminal {
    let link = phone.value("Invite link");
    Terminal::start(relay.udp, &["--room", &link[link.len() - 6..]])
}

#[test]
fn a_match_on_the_relay_in_the_page_and_in_a_players_browser() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    phone.open(&(relay.url() + "?local=tictactoe"));
    play_a_match([Player::Phone(&phone), Player::Phone(&phone)], true);
    for way in ["new", "host"] {
        phone.open(&format!("{}?{way}=tictactoe", relay.url()));
        play_a_match([Player::Phone(&phone), Player::Terminal(&guest_of(&relay, &phone))], false);
    }
    assert_eq!(relay.metric("rooms"), 1);
}

#[test]
fn a_match_in_a_terminal_with_no_relay_anywhere() {
    let mut host = Terminal::start("127.0.0.1:0".parse().unwrap(), &["--host", "tictactoe"]);
    let guest = Terminal::start(host.text("udp").parse().unwrap(), &["--room", &host.text("room")]);
    play_a_match([Player::Terminal(&host), Player::Terminal(&guest)], false);
    host.send("a1");
    assert!(host.process.finish().success());
    assert_eq!(guest.moves(), "b2 a1");
}

#[test]
fn a_hosting_phone_that_reloads_or_sleeps_is_seen_to_be_away_and_the_match_goes_on() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let host = Phone::at(&proxy.url());
    host.choose("Liar's Dice", "Peer to peer");
    host.tap("Host on this device");
    let terminal = guest_of(&relay, &host);
    let friends_proxy = TcpProxy::to(relay.http);
    let friend = Phone::at(&format!("{}?room={}", friends_proxy.url(), terminal.text("room")));
    becomes(|| terminal.get("players").as_array().unwrap().len(), 3);
    host.tap("Start");
    friend.says("can see every secret");
    host.take_turn("Bid");
    terminal.reaches("moves", json!(["1x1"]));
    let dice = terminal.get("view")["own"].clone();

    host.go("refresh");
    terminal.send("1x2");
    friend.take_turn("Bid");
    host.says("Your turn");
    friends_proxy.set(Flow::Cut);
    friend.says("Connection lost");
    friends_proxy.set(Flow::Open);
    friend.says("can see every secret");
    proxy.set(Flow::Cut);
    friend.says("The host is away");
    host.says("Your friends cannot reach this device");
    proxy.set(Flow::Open);
    host.take_turn("Bid");
    terminal.reaches("moves", json!(["1x1", "1x2", "1x3", "1x4"]));
    assert_eq!((&terminal.get("view")["own"], relay.metric("rooms")), (&dice, 0));
}

#[test]
fn a_browsers_host_keeps_its_code_and_reaches_only_those_who_called_it() {
    let (relay, key) = (Relay::start(), "a".repeat(32));
    let greet = |greeting: String| {
        let mut socket = relay.websocket_at("?host", &[]).unwrap();
        (ask(&mut socket, &greeting), socket)
    };
    let (answer, mut host) = greet(format!("P23456 {key}"));
    assert_eq!(
        [answer, greet(format!("P23456 {}", "b".repeat(32))).0, greet(format!("K23456 {key}")).0],
        ["ready", "refused", "refused"]
    );

    let bystander = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    host.send(format!("{} stringphone/1 hello", bystander.local_addr().unwrap()).into()).unwrap();
    let mut guest = relay.websocket_at("?room=P23456", &[]).unwrap();
    guest.send("stringphone/1 hello".into()).unwrap();
    let tagged = host.read().unwrap().into_text().unwrap();
    host.send(tagged.replace("hello", "bye").into()).unwrap();
    assert_eq!(guest.read().unwrap().into_text().unwrap(), "stringphone/1 bye");
    bystander.set_nonblocking(true).unwrap();
    assert!(bystander.recv(&mut [0; 99]).is_err());
}
