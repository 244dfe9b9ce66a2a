//! A real redis-server on a free loopback port.

use std::process::Command;

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Process, Relay, becomes, free_port};

pub struct Redis {
    pub url: String,
    port: String,
    process: Option<Process>,
    pub folder: TempDir,
}

impl Redis {
    pub fn start() -> Self {
        let port = free_port().to_string();
        let mut redis = Self {
            url: format!("redis://127.0.0.1:{port}"),
            port,
            process: None,
            folder: TempDir::new().unwrap(),
        };
        redis.start_again();
        redis
    }

    /// With the settings that `docs/store.md` gives.
    pub fn start_again(&mut self) {
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &self.port]).current_dir(&self.folder);
        command
            .args("--appendonly yes --appendfsync always --maxmemory-policy noeviction".split(' '));
        self.process.insert(Process::start(&mut command)).prints("Ready to accept connections");
    }

    /// Runs one command, and gives its answer.
    pub fn call(&self, command: &[&str]) -> Value {
        let mut client = Command::new("redis-cli");
        let output = client
            .args(["-h", "127.0.0.1", "-p", &self.port, "--json"])
            .args(command)
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{command:?}: {output:?}"))
    }

    pub fn process_id(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    pub fn kill(&mut self) {
        let mut process = self.process.take().unwrap();
        process.signal(Signal::KILL);
        process.finish();
    }

    /// After a kill, it watches its keys on another port, where no relay can renew them.
    pub fn stay_down_until_leases_expire(&mut self) {
        let usual = std::mem::replace(&mut self.port, free_port().to_string());
        self.start_again();
        becomes(|| self.call(&["KEYS", "stringphone:*:lease:*"]), json!([]));
        self.kill();
        self.port = usual;
    }

    pub fn relay(&self) -> Relay {
        Relay::with(&["--store", &self.url, "--max-per-address", "5000"])
    }
}
