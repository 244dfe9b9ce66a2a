//! The ways between the relay and one page: its WebSocket, and perhaps a data channel that was set up over it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use stringphone_shared::link::Signalling;
use stringphone_shared::{Allowance, Time};
use tokio::time::timeout;

use super::context::Context;
use super::trust::Caller;
use crate::network::Scope;
use crate::serve::clock::now;
use crate::serve::metrics::METRICS;
use crate::serve::webrtc::Channel;

/// While the channel carries the datagrams, one goes by the WebSocket too this often, or a proxy would close that.
const SOCKET_IDLE: Duration = Duration::from_secs(15);
const OFFER_INTERVAL: Duration = Duration::from_secs(5);
const OFFER_BURST: u32 = 4;

pub struct Pipe {
    pub socket: WebSocket,
    channel: Option<Box<Channel>>,
    caller: Caller,
    /// The address of ours that the page has called.
    called: IpAddr,
    offers: Allowance,
    last_frame: Time,
}

pub enum Arrival {
    Datagram(Bytes),
    /// The frame counts against the page's rate, but there is nothing to forward.
    Nothing,
    /// The channel has failed, and the page should be told.
    ChannelLost,
    Closed,
    Unreadable,
}

impl Pipe {
    pub fn new(socket: WebSocket, caller: Caller, called: IpAddr) -> Self {
        Self {
            socket,
            channel: None,
            caller,
            called,
            offers: Allowance::default(),
            last_frame: now(),
        }
    }

    /// An address of ours as the page may know it. A private one is no business of the internet's.
    pub fn disguise(&self, address: SocketAddr) -> SocketAddr {
        let is_private =
            Scope::of(address.ip()) == Scope::Local && self.caller.scope == Scope::Internet;
        if is_private { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address }
    }

    pub async fn receive(&mut self) -> Arrival {
        let frame = match &mut self.channel {
            None => self.socket.recv().await,
            Some(channel) => tokio::select! {
                frame = self.socket.recv() => frame,
                message = Box::pin(channel.receive()) => return self.read_message(message),
            },
        };
        match frame {
            Some(Ok(frame @ (Message::Binary(_) | Message::Text(_)))) => {
                METRICS.websocket_datagrams.add(1);
                Arrival::Datagram(frame.into_data())
            }
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Arrival::Nothing,
            Some(Ok(Message::Close(_))) | None => Arrival::Closed,
            Some(Err(_)) => Arrival::Unreadable,
        }
    }

    /// Gives the reply, if there is one.
    pub async fn handle_signalling(
        &mut self,
        signalling: Signalling<'_>,
        context: &Context,
    ) -> Option<Vec<u8>> {
        self.channel = None;
        let Signalling::Offer(offer) = signalling else { return None };
        let address = match self.offers.spend(now(), OFFER_INTERVAL, OFFER_BURST) {
            true => context.public_udp.for_page(&self.caller, self.called).await,
            false => None,
        };
        let answered = address.map(|address| context.channels.answer(offer, address));
        let answer;
        (self.channel, answer) = answered.flatten().unzip();
        Some(answer.as_deref().map_or(Signalling::NoChannel, Signalling::Answer).encode())
    }

    /// Sends a datagram by the better way. It gives `None` if the WebSocket has failed.
    pub async fn send(&mut self, datagram: Vec<u8>, patience: Duration) -> Option<()> {
        if self.channel.as_mut().is_some_and(|channel| channel.send(&datagram)) {
            METRICS.channel_datagrams.add(1);
            if now() - self.last_frame < SOCKET_IDLE {
                return Some(());
            }
        }
        METRICS.websocket_datagrams.add(1);
        self.send_frame(datagram, patience).await
    }

    pub async fn send_frame(&mut self, frame: Vec<u8>, patience: Duration) -> Option<()> {
        self.last_frame = now();
        timeout(patience, self.socket.send(Message::Binary(frame.into()))).await.ok()?.ok()
    }

    fn read_message(&mut self, message: Option<Vec<u8>>) -> Arrival {
        match message {
            Some(message) if message == Signalling::KEEPALIVE => Arrival::Nothing,
            Some(datagram) => {
                METRICS.channel_datagrams.add(1);
                Arrival::Datagram(datagram.into())
            }
            None => {
                self.channel = None;
                Arrival::ChannelLost
            }
        }
    }
}
