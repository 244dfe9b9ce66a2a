//! Makes one page a real UDP peer: each of its messages is a datagram, and each datagram a message.

use std::io::{self, Read};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use socket2::SockRef;
use stringphone_shared::link::{Gate, Route, Signalling};
use stringphone_shared::physical::MAX_DATAGRAM;
use stringphone_shared::room::RoomCode;
use tokio::io::Interest;
use tokio::net::UdpSocket;
use tokio::time::{Instant, interval_at, timeout};

use super::context::Context;
use super::pipe::{Arrival, Pipe};
use crate::serve::admission::ConnectionPermit;
use crate::serve::metrics::METRICS;

/// A frame up to this size is read and, if it is not a datagram, refused with a reason. A larger one ends
/// the connection.
const MAX_FRAME: usize = 16 * 1024;
/// The buffer fits a move, and grows for a longer frame. axum's default of 128 KiB would be most of what a
/// player costs.
const READ_BUFFER: usize = 512;
/// How long a client gets to read why its connection is closed.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// How a connection is closed when its host has gone. The client then reconnects, and the directory is asked again.
const HOST_GONE: Option<(u16, &str)> = Some((close_code::AGAIN, "the room's host has gone"));

pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(MAX_FRAME)
        .max_message_size(MAX_FRAME)
}

/// What a page has asked for in its socket's address.
pub struct Wish {
    pub room: Option<RoomCode>,
    pub only_peeks: bool,
    /// The lab is told the two ends of the UDP hop.
    pub tell_route: bool,
}

pub async fn run(mut page: Pipe, wish: Wish, mut permit: ConnectionPermit, context: Arc<Context>) {
    let host = match wish.room {
        Some(room) => match Box::pin(context.directory.resolve(room)).await {
            found if wish.only_peeks && room.is_on_device() => permit.admit_peek(found),
            found => permit.admit_to(room, found),
        },
        None => Some(context.directory.own_host()),
    };
    let Some(host) = host else {
        return close(&mut page.socket, Some((close_code::AGAIN, "the room's host is away"))).await;
    };
    let udp = match permit.lend_socket(host) {
        Ok(udp) => udp,
        Err(error) => {
            tracing::warn!(%error, "cannot lend a UDP socket");
            return turn_away(&mut page.socket).await;
        }
    };
    if let Some(own) = udp.local_addr().ok().filter(|_| wish.tell_route) {
        let [from, to] = [own, host].map(|address| page.disguise(address));
        page.send_frame(Route { from, to }.encode(), context.client_timeout).await;
    }
    let mut gate = Gate::default();
    let close_reason = forward(&mut page, &udp, &mut gate, &mut permit, &context).await;
    if let Some(bye) = gate.hang_up() {
        let _ = udp.send(&bye).await;
    }
    // The permit goes before the socket, or the port could be lent again while it still counts
    // against this client.
    drop(permit);
    close(&mut page.socket, close_reason).await;
}

pub async fn turn_away(client: &mut WebSocket) {
    let _ = timeout(CLOSE_TIMEOUT, client.send(Message::Binary(Gate::full().into()))).await;
    close(client, Some((close_code::AGAIN, "the relay is full"))).await;
}

/// Closing with frames unread would reset the connection, and the client could lose the reason.
pub async fn close(client: &mut WebSocket, close_reason: Option<(u16, &'static str)>) {
    let frame = close_reason.map(|(code, reason)| CloseFrame { code, reason: reason.into() });
    let closing = async {
        if client.send(Message::Close(frame)).await.is_ok() {
            while let Some(Ok(_)) = client.recv().await {}
        }
    };
    let _ = timeout(CLOSE_TIMEOUT, closing).await;
}

/// Forwards until the connection is over, and gives the reason if the client should hear it.
async fn forward(
    page: &mut Pipe,
    udp: &UdpSocket,
    gate: &mut Gate,
    permit: &mut ConnectionPermit,
    context: &Context,
) -> Option<(u16, &'static str)> {
    let mut stopped = pin!(context.stopping.cancelled());
    let mut checks = interval_at(Instant::now() + context.client_timeout, context.client_timeout);
    let mut heard = false;
    loop {
        let reply = tokio::select! {
            arrival = page.receive() => {
                if !permit.allows_datagrams(1) {
                    METRICS.datagrams_dropped.add(1);
                    return Some((close_code::POLICY, "too many frames"));
                }
                match arrival {
                    Arrival::Datagram(datagram) => match gate.admit(&datagram) {
                        // A failed send is a lost datagram, which the link repairs.
                        Ok(()) => match udp.send(&datagram).await {
                            Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => return HOST_GONE,
                            _ => {
                                heard = true;
                                None
                            }
                        },
                        Err(refusal) => match Signalling::decode(&datagram) {
                            Some(signalling) => Box::pin(page.handle_signalling(signalling, context)).await,
                            None => Some(refusal),
                        },
                    },
                    Arrival::Nothing => None,
                    Arrival::ChannelLost => Some(Signalling::NoChannel.encode()),
                    Arrival::Closed => return None,
                    Arrival::Unreadable => return Some((close_code::POLICY, "a frame must be one datagram of at most 1200 bytes")),
                }
            }
            received = receive(udp) => match received {
                Ok(datagram) => page.send(datagram, context.client_timeout).await.map(|()| None)?,
                Err(_) => return HOST_GONE,
            },
            _ = checks.tick() => match std::mem::take(&mut heard) {
                true => None,
                false => return Some((close_code::POLICY, "silent for too long")),
            },
            () = &mut stopped => return Some((close_code::RESTART, "the relay is shutting down")),
        };
        if let Some(reply) = reply {
            page.send_frame(reply, context.client_timeout).await?;
        }
    }
}

/// Unlike `recv`, this holds no buffer while it waits, which is nearly always.
async fn receive(udp: &UdpSocket) -> io::Result<Vec<u8>> {
    let read = || {
        let mut buffer = [0; MAX_DATAGRAM];
        let length = (&*SockRef::from(udp)).read(&mut buffer)?;
        Ok(buffer[..length].to_vec())
    };
    udp.async_io(Interest::READABLE | Interest::ERROR, read).await
}
