//! The Python client, which has no rules.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;

use stringphone_shared::games::CATALOGUE;

use crate::{Process, Relay, Terminal};

/// Holds the script's path.
pub struct ThinClient(pub PathBuf);

impl ThinClient {
    pub fn start(&self, address: SocketAddr, room: &str, flags: &[&str]) -> Process {
        let mut command = Command::new("python3");
        Process::start(command.arg(&self.0).args([&address.to_string(), room]).args(flags))
    }

    /// Two of it play each game at random, and must agree on the winners.
    pub fn finishes_every_turn_game(&self) {
        let relay = Relay::with(&["--message-rate", "10000"]);
        for game in CATALOGUE.iter().filter(|game| game.info.has_turns) {
            // The opener leaves its seat to the first client.
            let mut opener = Terminal::start(relay.udp, &["--new", game.info.id, "--seats", "2"]);
            let (room, token) = (opener.text("room"), opener.text("token"));
            opener.process.finish();
            let mut clients = [&["--random", "--token", &token][..], &["--random"]]
                .map(|flags| self.start(relay.udp, &room, flags));
            let winners = clients.each_ref().map(|client| client.prints("\"winners\": "));
            assert_eq!(winners[0], winners[1], "{}", game.info.id);
            assert!(clients.iter_mut().all(|client| client.finish().success()), "{}", game.info.id);
        }
    }
}
