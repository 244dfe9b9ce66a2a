//! `--host`: a room's host on a thread of its own. This terminal's player calls it over UDP, as any other does.

use std::net::SocketAddr;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use stringphone_shared::games::Game;
use stringphone_shared::physical::udp::{Udp, entropy};
use stringphone_shared::room::{Limits, Switchboard};

use crate::bot::{self, Answer};

/// How long the others get to hear of the last move.
const PARTING: Duration = Duration::from_secs(3);

enum Input {
    Answer(Answer),
    Stop,
}

/// Dropping it ends the room.
pub struct Hosting {
    pub address: SocketAddr,
    inputs: Sender<Input>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub fn start(games: &'static [Game], address: SocketAddr) -> Result<Self> {
        let udp = Udp::bind(address)
            .with_context(|| format!("Cannot listen at {address}. Choose another --udp"))?;
        let (address, (inputs, received)) = (udp.local_addr()?, channel());
        udp.feed(received.into_iter());
        let (switchboard, answers) =
            (Switchboard::new(games, Limits::on_device(), entropy()?), inputs.clone());
        Ok(Self {
            address,
            inputs,
            thread: Some(thread::spawn(move || run(games, &udp, switchboard, &answers))),
        })
    }
}

fn run(
    games: &'static [Game],
    udp: &Udp<Input>,
    mut switchboard: Switchboard,
    answers: &Sender<Input>,
) {
    let (mut stop_at, mut is_thinking) = (None, false);
    while stop_at.is_none_or(|time| udp.now() < time && !switchboard.is_flushed()) {
        match udp.step(&mut switchboard) {
            Some(Input::Answer(answer)) => {
                is_thinking = false;
                answer.give_to(&mut switchboard, udp.now());
            }
            Some(Input::Stop) => stop_at = Some(udp.now() + PARTING),
            None => {}
        }
        switchboard.store_in_memory(udp.now());
        while let Some(fault) = switchboard.poll_fault() {
            eprintln!("A game has panicked, and its match is ended. {fault}");
        }
        if !is_thinking && let Some((id, request)) = switchboard.poll_bot_request() {
            is_thinking = true;
            let answers = answers.clone();
            thread::spawn(move || {
                answers.send(Input::Answer(bot::solve(games, id, &request, || false))).ok()
            });
        }
    }
    switchboard.hang_up();
    udp.flush(&mut switchboard);
}

impl Drop for Hosting {
    fn drop(&mut self) {
        let _ = self.inputs.send(Input::Stop);
        self.thread.take().map(JoinHandle::join);
    }
}
