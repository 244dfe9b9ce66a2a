//! The real binary, serving on free ports.

use std::net::{SocketAddr, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::Signal;
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

use crate::{PATIENCE, Process, built, free_port};

/// A page's offer of a data channel.
pub const OFFER: &str = "stringphone/1 offer |v=0\r\no=- 1 2 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\n\
    m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=ice-ufrag:abcd\r\na=ice-pwd:abcdefghijklmnopqrstuvwx\r\n\
    a=fingerprint:sha-256 00:01:02:03:04:05:06:07:08:09:0A:0B:0C:0D:0E:0F:00:01:02:03:04:05:06:07:08:09:0A:0B:0C:0D:0E:0F\r\n\
    a=setup:actpass\r\na=mid:0\r\na=sctp-port:5000\r\n";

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
        Self::site("stringphone", flags)
    }

    /// The optimised relay, which `./dev package` builds.
    pub fn packaged() -> Self {
        Self::run(Command::new(crate::in_repository("target/release/stringphone")).arg("serve"))
    }

    /// The examples' binaries hold the stock page, which has no views of their games.
    pub fn site(program: &str, flags: &[&str]) -> Self {
        Self::run(Command::new(built(program)).arg("serve").args(flags))
    }

    /// Ends the relay, and starts another on the same ports.
    pub fn restart(&mut self, signal: Signal, flags: &[&str]) {
        self.process.signal(signal);
        self.process.finish();
        let (http, udp) = (self.http.to_string(), self.udp.to_string());
        *self = Self::with(&[&["--http", &http, "--udp", &udp], flags].concat());
    }

    /// One number from `/metrics`.
    pub fn metric(&self, name: &str) -> u64 {
        let text =
            self.get("/metrics", &[("connection", "close")]).body_mut().read_to_string().unwrap();
        text.lines()
            .find_map(|line| line.strip_prefix(&format!("stringphone_{name} ")))
            .unwrap()
            .parse()
            .unwrap()
    }

    /// Asks the admin port to close a room, and gives the status.
    pub fn close_room(&self, room: &str) -> u16 {
        let url = format!("http://{}/rooms/{room}", self.process.prints(" admin="));
        crate::agent().delete(url).call().unwrap().status().into()
    }

    /// Runs a `serve` command. Its own flags win over the settings made here.
    pub fn run(command: &mut Command) -> Self {
        Self::listening(spawn(command))
    }

    /// The same for a script that first builds the relay, which may take minutes.
    pub fn run_after_build(command: &mut Command) -> Self {
        let process = spawn(command);
        let has_ended =
            |line: &String| line.contains("listening http=") || line.starts_with("error");
        let start = Instant::now();
        while !process.lines().iter().any(has_ended) && start.elapsed() < 20 * PATIENCE {
            std::thread::sleep(Duration::from_millis(200));
        }
        Self::listening(process)
    }

    fn listening(process: Process) -> Self {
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

    /// The paths of the page, and every file that it names.
    pub fn first_visit(&self, path: &str) -> Vec<String> {
        let page = self.get(path, &[]).body_mut().read_to_string().unwrap();
        let named = page.split(['"', '\'']).filter_map(|word| word.strip_prefix('.'));
        let mut paths: Vec<_> =
            named.filter(|path| path.starts_with('/')).chain([path]).map(String::from).collect();
        paths.sort();
        paths.dedup();
        assert!(paths.iter().any(|path| path.ends_with(".wasm")), "{paths:?}");
        paths
    }

    /// The address of the web games' origin.
    pub fn web(&self) -> SocketAddr {
        self.process.prints(" web=").split(' ').next().unwrap().parse().unwrap()
    }

    /// The path of the page's largest file.
    pub fn program(&self) -> String {
        self.first_visit("/").into_iter().find(|path| path.ends_with("_bg.wasm")).unwrap()
    }

    pub fn websocket(&self) -> WebSocket<TcpStream> {
        self.websocket_with(&[]).unwrap()
    }

    pub fn websocket_with(
        &self,
        headers: &[(&'static str, &str)],
    ) -> Result<WebSocket<TcpStream>, String> {
        self.websocket_at("", headers)
    }

    pub fn websocket_at(
        &self,
        query: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<WebSocket<TcpStream>, String> {
        let stream = TcpStream::connect(self.http).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut request = format!("ws://{}/ws{query}", self.http).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        tungstenite::client(request, stream)
            .map(|(socket, _)| socket)
            .map_err(|error| error.to_string())
    }
}

fn spawn(command: &mut Command) -> Process {
    for setting in ["STRINGPHONE_HTTP", "STRINGPHONE_UDP"] {
        command.env(setting, format!("127.0.0.1:{}", free_port()));
    }
    Process::start(command.env("STRINGPHONE_STORE", "memory"))
}

/// Sends one datagram, and gives the answer.
pub fn ask(socket: &mut WebSocket<TcpStream>, datagram: &str) -> String {
    socket.send(tungstenite::Message::text(datagram)).unwrap();
    socket.read().unwrap().into_text().unwrap().to_string()
}

/// Sends one message on a new link, and gives the first datagram that holds a message.
pub fn first_answer(socket: &mut WebSocket<TcpStream>, message: &serde_json::Value) -> String {
    let link = ask(socket, "stringphone/1 hello").replace("welcome", "data");
    let mut answer = ask(socket, &format!("{} seq=1 |{message}", link.trim()));
    while !answer.contains('|') {
        answer = socket.read().unwrap().into_text().unwrap().to_string();
    }
    answer
}
