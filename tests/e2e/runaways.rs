//! Rules that are slow or never return, in the real relay.

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{Relay, Terminal};

#[test]
fn rules_that_never_return_end_only_their_own_match() {
    let folder = tempfile::tempdir().unwrap();
    let relay =
        Relay::site("faulty-site", &["--store", folder.path().join("rooms").to_str().unwrap()]);
    let [ana, bo] = Terminal::pair(relay.udp);
    let mut moves = Vec::new();
    for (text, line, mover) in
        [("loop", "did not return", &ana), ("recurse", "overflowed the stack", &bo)]
    {
        let cy = Terminal::start(relay.udp, &["--new", "faulty"]);
        cy.send(text);
        mover.send("4");
        assert!(relay.process.prints(line).contains("faulty"));
        cy.reaches("ending", "fault");
        moves.push("4");
        [&ana, &bo].iter().for_each(|player| player.reaches("moves", json!(moves)));
    }

    let stuck = Terminal::start(relay.udp, &["--new", "faulty", "--option", "stuck=on"]);
    assert!(stuck.text("error").contains("fault"), "{}", stuck.text("error"));
    ana.send("1");
    bo.reaches("moves", json!(["4", "4", "1"]));
    assert_eq!(
        relay.process.lines().iter().filter(|line| line.contains("has restarted")).count(),
        3
    );
}

#[test]
fn slow_rules_are_logged_and_a_stuck_relay_still_obeys_sigterm() {
    let mut relay = Relay::site("faulty-site", &[]);
    let cy = Terminal::start(relay.udp, &["--new", "faulty"]);
    cy.send("slow\nloop");
    assert!(relay.process.prints("rules are slow").contains("faulty"));
    cy.reaches("moves", json!(["slow"]));
    std::thread::sleep(std::time::Duration::from_millis(500));
    relay.process.signal(Signal::TERM);
    relay.process.finish();
    assert!(!relay.process.lines().iter().any(|line| line.contains("has restarted")));
}
