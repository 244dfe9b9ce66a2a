//! `--host`: a room's host on a thread of its own. This terminal's player calls it over UDP, as any other does.

use std::net::SocketAddr;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use stringphone_shared::games::CATALOGUE;
use stringphone_shared::physical::udp::{Udp, entropy};
use stringphone_shared::room::{BotRequestId, Limits, Switchboard};

use crate::bot;

/// How long the others get to hear of the last move.
const PARTING: Duration = Duration::from_secs(3);

enum Input {
    Answer(BotRequestId, Option<String>),
    Stop,
}

/// Dropping it ends the room.
pub struct Hosting {
    pub address: SocketAddr,
    inputs: Sender<Input>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub fn start(address: SocketAddr) -> Result<Self> {
        let udp = Udp::bind(address)
            .with_context(|| format!("Cannot listen at {address}. Choose another --udp"))?;
        let (address, (inputs, received)) = (udp.local_addr()?, channel());
        udp.feed(received.into_iter());
        let (switchboard, answers) =
            (Switchboard::new(CATALOGUE, Limits::on_device(), entropy()?), inputs.clone());
        Ok(Self {
            address,
            inputs,
            thread: Some(thread::spawn(move || run(&udp, switchboard, &answers))),
        })
    }
}

fn run(udp: &Udp<Input>, mut switchboard: Switchboard, answers: &Sender<Input>) {
    let (mut stop_at, mut is_thinking) = (None, false);
    while stop_at.is_none_or(|time| udp.now() < time && !switchboard.is_flushed()) {
        match udp.step(&mut switchboard) {
            Some(Input::Answer(id, answer)) => {
                is_thinking = false;
                switchboard.handle_answer(udp.now(), id, answer);
            }
            Some(Input::Stop) => stop_at = Some(udp.now() + PARTING),
            None => {}
        }
        switchboard.store_in_memory(udp.now());
        if !is_thinking && let Some((id, request)) = switchboard.poll_bot_request() {
            is_thinking = true;
            let answers = answers.clone();
            thread::spawn(move || {
                answers.send(Input::Answer(id, bot::solve(&request, || false))).ok()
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
