//! The paper's chat, straight on the unified interface between two UDP sockets.
//!
//! ```text
//! cargo run --features udp --example chat -- listen 127.0.0.1:4000
//! cargo run --features udp --example chat -- call 127.0.0.1:4000
//! ```

use std::error::Error;
use std::io::{BufRead, BufReader, stdin};
use std::net::SocketAddr;

use stringphone_shared::link::{Delivery, Link, Listener};
use stringphone_shared::physical::udp::{Udp, entropy};

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [role, address] if role == "listen" => listen(address.parse()?),
        [role, address] if role == "call" => call(address.parse()?),
        _ => Err("usage: chat listen|call IP:PORT".into()),
    }
}

fn listen(address: SocketAddr) -> Result<(), Box<dyn Error>> {
    let udp = Udp::bind(address)?;
    let mut listener = Listener::new(8, entropy()?);
    println!("listening on {}", udp.local_addr()?);
    udp.feed(typed_lines());
    loop {
        if let Some(line) = udp.step(&mut listener) {
            let callers: Vec<_> = listener.peers().collect();
            if callers.is_empty() {
                eprintln!("not sent: nobody has called yet");
            }
            for caller in callers {
                listener.send_message(caller, Delivery::Reliable, line.as_bytes())?;
            }
        }
        while let Some((_, message)) = listener.receive_message() {
            show(&message);
        }
    }
}

fn call(address: SocketAddr) -> Result<(), Box<dyn Error>> {
    let udp = Udp::toward(address)?;
    let mut link = Link::call(udp.now(), address);
    udp.feed(typed_lines());
    loop {
        if let Some(line) = udp.step(&mut link) {
            link.send_message(Delivery::Reliable, line.as_bytes())?;
        }
        while let Some(message) = link.receive_message() {
            show(&message);
        }
        if let Some(reason) = link.closed() {
            return Err(reason.to_string().into());
        }
    }
}

fn typed_lines() -> impl Iterator<Item = String> + Send {
    BufReader::new(stdin()).lines().map_while(Result::ok)
}

/// Control characters go, so that the other side cannot steer this terminal.
fn show(message: &[u8]) {
    println!("> {}", String::from_utf8_lossy(message).replace(char::is_control, ""));
}
