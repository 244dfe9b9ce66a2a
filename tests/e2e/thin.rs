//! The Python client, which has no rules, against the real relay.

use std::process::Command;

use stringphone_shared::games::CATALOGUE;
use stringphone_shared::physical::sim::Conditions;
use stringphone_tests::{Process, Relay, Terminal, UdpProxy, eventually, in_repository};

fn thin(address: impl ToString, room: &str, flags: &[&str]) -> Process {
    let mut command = Command::new("python3");
    Process::start(
        command
            .arg(in_repository("clients/thin.py"))
            .args([&address.to_string(), room])
            .args(flags),
    )
}

#[test]
fn two_thin_clients_finish_every_turn_game() {
    let relay = Relay::with(&["--message-rate", "10000"]);
    for game in CATALOGUE.iter().filter(|game| !game.is_real_time()) {
        // The opener leaves its seat to the first client.
        let mut opener = Terminal::start(relay.udp, &["--new", game.id, "--seats", "2"]);
        let (room, token) = (opener.text("room"), opener.text("token"));
        opener.process.finish();
        let mut clients = [&["--random", "--token", &token][..], &["--random"]]
            .map(|flags| thin(relay.udp, &room, flags));
        let winners = clients.each_ref().map(|client| client.prints("\"winners\": "));
        assert!(
            winners[0] == winners[1] && clients.iter_mut().all(|client| client.finish().success()),
            "{}",
            game.id
        );
    }
}

#[test]
fn a_person_plays_through_it_on_a_bad_network() {
    let relay = Relay::start();
    let proxy = UdpProxy::to(
        relay.udp,
        Conditions { loss_percent: 20, duplicate_percent: 10, ..Conditions::default() },
    );
    let ana = Terminal::start(relay.udp, &["--new", "tictactoe"]);
    let python = thin(proxy.address, &ana.text("room").to_lowercase(), &[]);
    ana.send("a1\nb1\na3");
    python.write(" B2\r\nb2\nc1\nc2\n");
    eventually(|| (ana.moves() == "a1 b2 b1 c1 a3 c2").then_some(()).ok_or_else(|| python.lines()));
}
