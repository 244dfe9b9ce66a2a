//! Hosts Nim over UDP: `cargo run -p nim -- 127.0.0.1:4000`.

mod rules;

use std::error::Error;
use std::time::Instant;

use stringphone_shared::games::Game;
use stringphone_shared::physical::udp::{Udp, entropy};
use stringphone_shared::room::{Limits, Switchboard};

static GAMES: [Game; 1] = [Game::turns::<rules::Nim>()];

fn main() -> Result<(), Box<dyn Error>> {
    let address = std::env::args().nth(1).ok_or("usage: nim IP:PORT")?;
    let udp = Udp::<()>::bind(address.parse()?)?;
    let mut host = Switchboard::new(&GAMES, Limits::default(), entropy()?);
    println!("listening on {}", udp.local_addr()?);
    loop {
        udp.step(&mut host);
        // Thinking holds this loop up, so it is kept short.
        while let Some((id, request)) = host.poll_bot_request() {
            let start = Instant::now();
            let answer =
                request.solve(&GAMES, entropy()?, &mut || start.elapsed().as_millis() < 50);
            host.handle_answer(udp.now(), id, answer);
        }
        host.store_in_memory(udp.now());
    }
}

#[test]
fn it_conforms() {
    assert_eq!(stringphone_shared::kit::check(&GAMES[0]), Ok(()));
}
