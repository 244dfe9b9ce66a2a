//! The Python client, which has no rules, against the real relay.

use stringphone_shared::physical::sim::Conditions;
use stringphone_tests::{Relay, Terminal, ThinClient, UdpProxy, eventually, in_repository};

fn thin() -> ThinClient {
    ThinClient(in_repository("clients/thin.py"))
}

#[test]
fn two_thin_clients_finish_every_turn_game() {
    thin().finishes_every_turn_game();
}

#[test]
fn a_person_plays_through_it_on_a_bad_network() {
    let relay = Relay::start();
    let proxy = UdpProxy::to(
        relay.udp,
        Conditions { loss_percent: 20, duplicate_percent: 10, ..Conditions::default() },
    );
    let ana = Terminal::start(relay.udp, &["--new", "tictactoe"]);
    let python = thin().start(proxy.address, &ana.text("room").to_lowercase(), &[]);
    ana.send("a1\nb1\na3");
    python.write(" B2\r\nb2\nc1\nc2\n");
    eventually(|| (ana.moves() == "a1 b2 b1 c1 a3 c2").then_some(()).ok_or_else(|| python.lines()));
}
