//! Holds today's relay to what each release reported of a store that it wrote.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustix::process::Signal;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::{Relay, Terminal, becomes, in_repository};

#[derive(Deserialize)]
struct Room {
    title: String,
    code: String,
    members: BTreeMap<String, Member>,
}

#[derive(Deserialize)]
pub struct Member {
    token: String,
    /// There is none for a player whose return would start their clock.
    report: Option<Map<String, Value>>,
}

/// The formats that earlier releases wrote.
pub const FORMATS: [u32; 2] = [1, 2];

pub fn fixture(format: u32, name: &str) -> PathBuf {
    in_repository(&format!("tests/data/rich-{format}/{name}"))
}

/// A fixture that has a JSON value on each line.
pub fn lines<T: DeserializeOwned>(format: u32, name: &str) -> Vec<T> {
    let text = std::fs::read_to_string(fixture(format, name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The flags of a relay that keeps rooms as old as the fixtures'.
pub fn flags(store: &str) -> [&str; 4] {
    ["--store", store, "--room-expiry", "90years"]
}

/// Checks every room, again after a restart, and then that new moves are taken and kept.
pub fn check(store: &str, format: u32, reports: &str) {
    let (rooms, flags) = (lines::<Room>(format, reports), flags(store));
    let script = std::fs::read_to_string(fixture(format, "rooms.txt")).unwrap();
    assert_eq!(rooms.len(), script.split("\n\n").count());
    let mut relay = Relay::with(&flags);
    for _ in 0..2 {
        rooms.iter().for_each(|room| room.check(&relay));
        relay.restart(Signal::TERM, &flags);
    }

    let room = |title| rooms.iter().find(|room| room.title == title).unwrap();
    old_offers_can_be_accepted(&relay, room);
    the_queue_is_kept(&relay, room("connect4: a spectator in the queue"));
    let titles = PLAYED_ON.into_iter().chain((format == 1).then_some(PAST_A_REPETITION));
    let played: Vec<_> = titles.map(|title| (room(title), room(title).play_on(&relay))).collect();
    relay.restart(Signal::TERM, &flags);
    for (room, moves) in played {
        assert_eq!(room.enter(&relay, "Ana").get("moves"), moves, "{}", room.title);
    }
}

/// Rooms in which people alone make the next two moves.
const PLAYED_ON: [&str; 8] = [
    "connect4: in its second match, with chat and a new name",
    "connect4: a seat given away in mid-match",
    "connect4: a player removed in mid-match",
    "connect4: a quick match",
    "tictactoe: drawn, won, and then changed to othello",
    "othello: a takeback across a pass",
    "chess: a running clock, a takeback and a declined draw",
    "liars-dice: in its second round, with a clock",
];

/// Only the first release allowed this.
const PAST_A_REPETITION: &str = "chess: played on past a repetition that went unnoticed";

fn old_offers_can_be_accepted<'a>(relay: &Relay, room: impl Fn(&'static str) -> &'a Room) {
    for (title, field, outcome) in [
        ("chess: a draw that awaits its answer", "ending", json!("agreed")),
        ("tictactoe: a takeback that awaits its answer", "moves", json!(["b2", "a1"])),
    ] {
        let bo = room(title).enter(relay, "Bo");
        bo.send("/accept");
        bo.reaches(field, outcome);
    }
}

/// Ana has beaten Bo, and Cy asked for a seat before Di did.
fn the_queue_is_kept(relay: &Relay, room: &Room) {
    let [ana, bo, cy, di] = ["Ana", "Bo", "Cy", "Di"].map(|name| room.enter(relay, name));
    [&bo, &cy, &ana].iter().for_each(|terminal| terminal.send("/rematch"));
    di.reaches("match", 2);
    let mut players: Vec<String> = serde_json::from_value(di.get("players")).unwrap();
    players.sort();
    assert_eq!(players, ["Ana", "Cy"]);
}

impl Room {
    fn check(&self, relay: &Relay) {
        for (name, member) in &self.members {
            member.check(relay, &self.code, &format!("{name} in {:?}", self.title));
        }
    }

    fn enter(&self, relay: &Relay, name: &str) -> Terminal {
        let terminal = self.members[name].call(relay, &self.code);
        terminal.get("status");
        terminal
    }

    /// Makes two more moves, and gives all the moves.
    fn play_on(&self, relay: &Relay) -> Value {
        let members = self.members.iter().filter(|(_, member)| !member.is_removed());
        let terminals: Vec<_> = members.map(|(name, _)| self.enter(relay, name)).collect();
        let mut moves = terminals[0].get("moves");
        for _ in 0..2 {
            let mover = terminals.iter().find(|terminal| terminal.get("legal") != json!([]));
            let mover = mover.unwrap_or_else(|| panic!("nobody can move in {:?}", self.title));
            let text = mover.get("legal")[0].take();
            mover.send(text.as_str().unwrap());
            moves.as_array_mut().unwrap().push(text);
            terminals.iter().for_each(|each| becomes(|| each.get("moves"), moves.clone()));
        }
        moves
    }
}

impl Member {
    pub fn call(&self, relay: &Relay, code: &str) -> Terminal {
        Terminal::start(relay.udp, &["--room", code, "--token", &self.token])
    }

    /// Comes back, and compares what it is told with the report. `who` names it in a failure.
    pub fn check(&self, relay: &Relay, code: &str, who: &str) {
        let Some(wanted) = &self.report else { return };
        let seen = Value::from(self.call(relay, code).report());
        if self.is_removed() {
            let is_told = seen["error"].as_str().is_some_and(|error| error.contains("removed"));
            return assert!(is_told, "{who} was removed, but saw {seen}");
        }
        assert_eq!(seen["error"], Value::Null, "{who}");
        for (field, wanted) in wanted {
            let seen = &seen[field];
            assert!(includes(seen, wanted), "{field} for {who}:\n saw {seen}\n not {wanted}");
        }
    }

    fn is_removed(&self) -> bool {
        self.report.as_ref().is_some_and(|report| report.contains_key("error"))
    }
}

/// Equality, except that a later release may add fields to an object.
fn includes(seen: &Value, wanted: &Value) -> bool {
    match (seen, wanted) {
        (Value::Object(seen), Value::Object(wanted)) => wanted
            .iter()
            .all(|(field, wanted)| seen.get(field).is_some_and(|seen| includes(seen, wanted))),
        _ => seen == wanted,
    }
}
