//! Opens a data channel beside the WebSocket while one is wanted, gives it up when it falls silent, and tries again later.

use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::link::Signalling;
use yew::Callback;

use super::connector::Connector;
use super::data_channel::DataChannel;
use super::signal::{ChannelEvent, Signal};

/// The wait after a failure. It doubles with each one in a row, five times at most.
const RETRY: Duration = Duration::from_secs(3);

pub struct FastPath {
    signals: Callback<Signal>,
    channel: Option<DataChannel>,
    /// The channel is given up at this time. If there is none, the next is tried then.
    deadline: Option<Time>,
    /// When the page last sent on the channel, once the relay has been heard there.
    last_sent: Option<Time>,
    failures: u32,
}

impl FastPath {
    pub fn new(signals: Callback<Signal>) -> Self {
        Self { signals, channel: None, deadline: None, last_sent: None, failures: 0 }
    }

    /// Gives the datagram that a signal holds, unless the signal was only about the channel.
    pub fn handle_signal(
        &mut self,
        now: Time,
        signal: Signal,
        socket: &Connector,
    ) -> Option<Vec<u8>> {
        match (signal, &self.channel) {
            (Signal::Datagram(frame), channel) => match (Signalling::decode(&frame), channel) {
                (Some(Signalling::Answer(answer)), Some(channel)) => channel.handle_answer(answer),
                (Some(Signalling::NoChannel), Some(_)) => self.give_up(now),
                (Some(_), _) => {}
                (None, _) => return Some(frame),
            },
            (Signal::Channel(ChannelEvent::Offer(offer)), Some(_)) => {
                socket.send(Signalling::Offer(&offer).encode())
            }
            (Signal::Channel(ChannelEvent::Message(message)), Some(_)) => {
                (self.deadline, self.failures) = (Some(now + Signalling::SILENCE), 0);
                // Keepalives answer the relay's, because a hidden page's timers are slow.
                if self.last_sent.is_none_or(|sent| now - sent >= Signalling::IDLE / 2) {
                    self.send(now, Signalling::KEEPALIVE);
                }
                return Some(message).filter(|message| message != Signalling::KEEPALIVE);
            }
            _ => {}
        }
        None
    }

    /// Opens or closes the channel as is due, and says whether one that was in use has fallen silent.
    pub fn update(&mut self, now: Time, is_wanted: bool, socket: &Connector) -> bool {
        let (is_due, was_in_use) = (self.deadline.is_none_or(|time| time <= now), self.is_in_use());
        if self.channel.is_some() && (is_due || !is_wanted) {
            socket.send(Signalling::NoChannel.encode());
            self.give_up(now);
        } else if is_due && is_wanted {
            (self.channel, self.deadline) =
                (DataChannel::offer(&self.signals), Some(now + Signalling::HANDSHAKE));
        }
        if !is_wanted {
            (self.deadline, self.failures) = (None, 0);
        }
        was_in_use && is_due
    }

    pub fn is_in_use(&self) -> bool {
        self.last_sent.is_some()
    }

    pub fn send(&mut self, now: Time, datagram: &[u8]) {
        self.last_sent = Some(now);
        self.channel.iter().for_each(|channel| channel.send(datagram));
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.deadline
    }

    fn give_up(&mut self, now: Time) {
        (self.channel, self.last_sent) = (None, None);
        self.deadline = Some(now + RETRY * (1 << self.failures.min(5)));
        self.failures += 1;
    }
}
