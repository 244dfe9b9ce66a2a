//! Phones that sleep past the link's time-out. The simulator plays the same for minutes.

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal};

fn against_a_phone(relay: &Relay, phone: &Phone, home: &str) -> Terminal {
    let terminal = Terminal::start(relay.udp, &["--new", "connect4", "--name", "Ana"]);
    phone.open(&format!("{home}?room={}", terminal.text("room")));
    phone.says("Waiting for Ana");
    terminal
}

#[test]
fn a_locked_phone_whose_socket_died_silently_catches_up_by_itself() {
    let relay = Relay::start();
    let (proxy, phone) = (TcpProxy::to(relay.http), Phone::blank());
    let terminal = against_a_phone(&relay, &phone, &proxy.url());
    phone.set_frozen(true);
    proxy.set(Flow::Stalled);
    terminal.send("4");
    terminal.reaches("present", json!([true, false]));
    proxy.set(Flow::Open);
    phone.set_frozen(false);
    phone.drop_in('4');
    terminal.reaches("moves", json!(["4", "4"]));
}

#[test]
fn a_hidden_tab_stays_present_with_no_timers_and_no_frames() {
    let (relay, phone) = (Relay::start(), Phone::blank());
    // Browsers delay a hidden tab's immediate timers by a second, and any others by up to a minute.
    phone.prepare_pages("const real = setTimeout; setTimeout = (run, ms) => ms ? 0 : real(run, 1000); requestAnimationFrame = () => 0");
    let terminal = against_a_phone(&relay, &phone, &relay.url());
    // The tab outlasts two spectators in a row, each of which stops and is timed out.
    for name in ["Cy", "Di"] {
        let spectator =
            Terminal::start(relay.udp, &["--room", &terminal.text("room"), "--name", name]);
        terminal.reaches("spectators", json!([name]));
        spectator.process.signal(Signal::STOP);
        terminal.reaches("spectators", json!([]));
    }
    terminal.send("4");
    phone.says("Your turn");
    assert!(terminal.lines_with("present").iter().all(|line| line["present"][1] != false));
}
