//! A browser behind WebDriver.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Process;

pub struct Driver {
    session: String,
    _process: Process,
    _profile: TempDir,
}

/// `hosts` maps test names to loopback. No other name resolves.
pub fn chromium_flags(hosts: &str) -> Vec<String> {
    let flags = "--headless --disable-gpu --enable-unsafe-swiftshader --disable-quic --no-first-run --no-proxy-server --disable-sync \
        --disable-background-networking --disable-component-update --disable-dev-shm-usage \
        --allow-loopback-in-peer-connection --disable-features=WebRtcHideLocalIpsWithMdns";
    let mut flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
    flags.push(format!(
        "--host-resolver-rules={hosts}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 10.9.0.2"
    ));
    // Chromium will not start as root with its sandbox.
    flags.extend(rustix::process::geteuid().is_root().then(|| "--no-sandbox".into()));
    flags
}

pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder()
        .proxy(None)
        .timeout_global(Some(2 * crate::PATIENCE))
        .http_status_as_error(false)
        .build()
        .into()
}

impl Driver {
    pub fn chromium() -> Self {
        // Left to itself, it would pick a port that is free for IPv6, and fail if IPv4 has that in use.
        let (profile, port) = (TempDir::new().unwrap(), format!("--port={}", crate::free_port()));
        let process =
            Process::start(Command::new("chromedriver").arg(port).env("TMPDIR", profile.path()));
        let port = process.prints("started successfully on port ").replace('.', "");
        let options = json!({
            "args": chromium_flags("MAP *lan.test 127.0.0.1"),
            "mobileEmulation": {"deviceMetrics": {"width": 390, "height": 844, "pixelRatio": 1, "touch": true}},
        });
        let capabilities = json!({"goog:chromeOptions": options, "acceptInsecureCerts": true});
        Self::connect(&port, &capabilities, process, profile)
    }

    pub fn webkit() -> Self {
        let (profile, port) = (TempDir::new().unwrap(), crate::free_port());
        let mut command = Command::new("xvfb-run");
        command.args([
            "-a",
            "-s",
            "-screen 0 1400x1000x24",
            "WebKitWebDriver",
            "--host=127.0.0.1",
            &format!("--port={port}"),
        ]);
        // WebKitGTK 2.50's newer wasm interpreter crashes if a signal arrives just as a call with nine
        // or more arguments returns, in any module. The older one has no such fault.
        command.env("JSC_useWasmIPInt", "0");
        let process = Process::start(
            command.env("HOME", profile.path()).env("TMPDIR", profile.path()).env("no_proxy", "*"),
        );
        crate::eventually(|| std::net::TcpStream::connect(("127.0.0.1", port)));
        let driver = Self::connect(&port.to_string(), &json!({}), process, profile);
        driver.post("/window/rect", json!({"width": 390, "height": 844})).unwrap();
        driver
    }

    pub fn firefox() -> Self {
        let (profile, port) = (TempDir::new().unwrap(), crate::free_port().to_string());
        let mut command = Command::new("geckodriver");
        command.args(["--port", &port, "--websocket-port", "0"]);
        let process =
            Process::start(command.env("HOME", profile.path()).env("TMPDIR", profile.path()));
        process.prints("Listening on");
        let preferences = json!({"network.proxy.type": 0});
        let options = json!({"binary": "/usr/bin/firefox-esr", "args": ["-headless", "--width=500", "--height=900"], "prefs": preferences});
        Self::connect(&port, &json!({"moz:firefoxOptions": options}), process, profile)
    }

    fn connect(port: &str, capabilities: &Value, process: Process, profile: TempDir) -> Self {
        let session = format!("http://127.0.0.1:{port}/session");
        let mut driver = Self { session, _process: process, _profile: profile };
        let opened =
            driver.post("", json!({"capabilities": {"alwaysMatch": capabilities}})).unwrap();
        driver.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        driver
    }

    pub fn post(&self, path: &str, body: Value) -> Result<Value, String> {
        value_of(agent().post(format!("{}{path}", self.session)).send_json(body))
    }

    pub fn delete(&self, path: &str) -> Result<Value, String> {
        value_of(agent().delete(format!("{}{path}", self.session)).call())
    }

    pub fn get(&self, path: &str) -> Result<Value, String> {
        value_of(agent().get(format!("{}{path}", self.session)).call())
    }
}

fn value_of(
    answer: Result<ureq::http::Response<ureq::Body>, ureq::Error>,
) -> Result<Value, String> {
    let mut response = answer.map_err(|error| error.to_string())?;
    let value = response.body_mut().read_json::<Value>().unwrap()["value"].take();
    if response.status().is_success() { Ok(value) } else { Err(value["message"].to_string()) }
}
