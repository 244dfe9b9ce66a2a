//! `stringphone play --json`.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use serde_json::{Map, Value};

use crate::{Process, built, eventually};

const KEPT: &str = "game match status seat players score moves to_move legal view winners ending \
    rematch clocks offer said";

pub struct Terminal {
    pub process: Process,
}

impl Terminal {
    pub fn start(udp: SocketAddr, flags: &[&str]) -> Self {
        Self::run(&built("stringphone"), udp, flags)
    }

    /// The same with another build of the binary.
    pub fn run(binary: &Path, udp: SocketAddr, flags: &[&str]) -> Self {
        let mut command = Command::new(binary);
        command.args(["play", "--json", "--udp", &udp.to_string()]).args(flags);
        Self { process: Process::start(&mut command) }
    }

    /// Comes in by a link, through the site's WebSocket.
    pub fn by_link(link: &str, flags: &[&str]) -> Self {
        let mut command = Command::new(built("stringphone"));
        Self { process: Process::start(command.args(["play", "--json", link]).args(flags)) }
    }

    /// Two terminals in a match of Connect4. The first is to move.
    pub fn pair(udp: SocketAddr) -> [Self; 2] {
        let ana = Self::start(udp, &["--new", "connect4", "--name", "Ana"]);
        let bo = Self::start(udp, &["--room", &ana.text("room"), "--name", "Bo"]);
        bo.reaches("status", "playing");
        [ana, bo]
    }

    pub fn join(udp: SocketAddr, room: &str, name: &str) -> Self {
        let terminal = Self::start(udp, &["--room", room, "--name", name]);
        terminal.get("room");
        terminal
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

    /// Leaves, and gives the last of each field that a store keeps, or the error that kept it out.
    pub fn report(mut self) -> Map<String, Value> {
        self.process.finish();
        let last = |field: &str| Some((field.into(), self.lines_with(field).pop()?[field].take()));
        KEPT.split(' ').chain(["error"]).filter_map(last).collect()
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
