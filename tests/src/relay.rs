//! The real binary, serving on free ports.

use std::net::{SocketAddr, TcpStream};
use std::process::Command;

use tungstenite::WebSocket;

use crate::{PATIENCE, Process, built};

pub struct Relay {
    pub process: Process,
    pub http: SocketAddr,
    pub udp: SocketAddr,
}

impl Relay {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self::run(Command::new(built("stringphone")).arg("serve").args(flags))
    }

    /// Runs a `serve` command. Its own flags win over the settings made here.
    pub fn run(command: &mut Command) -> Self {
        command.env("STRINGPHONE_HTTP", "127.0.0.1:0").env("STRINGPHONE_UDP", "127.0.0.1:0");
        let process = Process::start(command.env("STRINGPHONE_STORE", "memory"));
        let address = |key| process.prints(key).split(' ').next().unwrap().parse().unwrap();
        Self { http: address("listening http="), udp: address(" udp="), process }
    }

    /// The home page on an insecure origin, as a phone on a LAN has it.
    pub fn url(&self) -> String {
        format!("http://lan.test:{}/", self.http.port())
    }

    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> ureq::http::Response<ureq::Body> {
        let request = crate::driver::agent().get(format!("http://{}{path}", self.http));
        let request =
            headers.iter().fold(request, |request, &(key, value)| request.header(key, value));
        request.call().unwrap()
    }

    pub fn websocket(&self) -> WebSocket<TcpStream> {
        let stream = TcpStream::connect(self.http).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        tungstenite::client(format!("ws://{}/ws", self.http), stream).unwrap().0
    }
}
