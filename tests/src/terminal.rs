//! `stringphone play --json`.

use std::net::SocketAddr;
use std::process::Command;

use serde_json::Value;

use crate::{Process, built, eventually};

pub struct Terminal {
    pub process: Process,
}

impl Terminal {
    pub fn start(udp: SocketAddr, flags: &[&str]) -> Self {
        let mut command = Command::new(built("stringphone"));
        command.args(["play", "--json", "--udp", &udp.to_string()]).args(flags);
        Self { process: Process::start(&mut command) }
    }

    /// Two terminals in a match of Connect4. The first is to move.
    pub fn pair(udp: SocketAddr) -> [Self; 2] {
        let ana = Self::start(udp, &["--new", "connect4", "--name", "Ana"]);
        let bo = Self::start(udp, &["--room", &ana.text("room"), "--name", "Bo"]);
        bo.reaches("status", "playing");
        [ana, bo]
    }

    pub fn send(&self, line: &str) {
        self.process.write(format!("{line}\n"));
    }

    /// Every JSON line so far that has this field.
    pub fn lines_with(&self, field: &str) -> Vec<Value> {
        let lines = self.process.lines().into_iter().filter(|line| line.starts_with('{'));
        let parsed = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        parsed.filter(|line| line.get(field).is_some()).collect()
    }

    /// A field's latest value, once it has one.
    #[track_caller]
    pub fn get(&self, field: &str) -> Value {
        eventually(|| self.lines_with(field).pop().ok_or_else(|| self.process.lines()))[field]
            .take()
    }

    #[track_caller]
    pub fn text(&self, field: &str) -> String {
        self.get(field).as_str().unwrap().into()
    }

    /// The moves so far, with spaces between.
    pub fn moves(&self) -> String {
        serde_json::from_value::<Vec<String>>(self.get("moves")).unwrap().join(" ")
    }

    #[track_caller]
    pub fn reaches(&self, field: &str, wanted: impl Into<Value>) {
        crate::becomes(|| self.get(field), wanted.into());
    }
}
