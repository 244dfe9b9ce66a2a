//! Makes one WebSocket a real UDP peer: each frame is a datagram, and each datagram a frame.

use std::io::{self, Read};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use socket2::SockRef;
use stringphone_shared::link::{Gate, Route};
use stringphone_shared::physical::MAX_DATAGRAM;
use stringphone_shared::room::RoomCode;
use tokio::io::Interest;
use tokio::net::UdpSocket;
use tokio::time::{Instant, interval_at, timeout};

use super::context::Context;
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

/// The client then reconnects, and the directory is asked again.
const HOST_GONE: Option<(u16, &str)> = Some((close_code::AGAIN, "the room's host has gone"));

pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(MAX_FRAME)
        .max_message_size(MAX_FRAME)
}

pub async fn run(
    mut client: WebSocket,
    room: Option<RoomCode>,
    tell_route: bool,
    mut permit: ConnectionPermit,
    context: Arc<Context>,
) {
    let host = match room {
        Some(room) => permit.admit_to(room, Box::pin(context.directory.resolve(room)).await),
        None => Some(context.directory.own_host()),
    };
    let Some(host) = host else {
        return close(&mut client, Some((close_code::AGAIN, "the room's host is away"))).await;
    };
    let udp = match permit.lend_socket(host).await {
        Ok(udp) => udp,
        Err(error) => {
            tracing::warn!(%error, "cannot lend a UDP socket");
            return turn_away(&mut client).await;
        }
    };
    if let Some(own) = udp.local_addr().ok().filter(|_| tell_route) {
        let _ = client.send(Message::Binary(Route { from: own, to: host }.encode().into())).await;
    }
    let mut gate = Gate::default();
    let close_reason = forward(&mut client, &udp, &mut gate, &mut permit, &context).await;
    if let Some(bye) = gate.hang_up() {
        let _ = udp.send(&bye).await;
    }
    // The permit goes before the socket, or the port could be lent again while it still counts
    // against this client.
    drop(permit);
    close(&mut client, close_reason).await;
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
    client: &mut WebSocket,
    udp: &UdpSocket,
    gate: &mut Gate,
    permit: &mut ConnectionPermit,
    context: &Context,
) -> Option<(u16, &'static str)> {
    let mut stopped = pin!(context.stopping.cancelled());
    let mut checks = interval_at(Instant::now() + context.client_timeout, context.client_timeout);
    let mut heard = false;
    loop {
        let to_client = tokio::select! {
            frame = client.recv() => {
                if !permit.allows_datagrams(1) {
                    METRICS.datagrams_dropped.add(1);
                    return Some((close_code::POLICY, "too many frames"));
                }
                let datagram = match frame? {
                    Ok(frame @ (Message::Binary(_) | Message::Text(_))) => frame.into_data(),
                    Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                    Ok(Message::Close(_)) => return None,
                    Err(_) => return Some((close_code::POLICY, "a frame must be one datagram of at most 1200 bytes")),
                };
                heard = true;
                match gate.admit(&datagram) {
                    // A failed send is a lost datagram, which the link repairs.
                    Ok(()) => match udp.send(&datagram).await {
                        Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => return HOST_GONE,
                        _ => continue,
                    },
                    Err(refusal) => refusal,
                }
            }
            received = receive(udp) => match received {
                Ok(datagram) => datagram,
                Err(_) => return HOST_GONE,
            },
            _ = checks.tick() => match std::mem::take(&mut heard) {
                true => continue,
                false => return Some((close_code::POLICY, "silent for too long")),
            },
            () = &mut stopped => return Some((close_code::RESTART, "the relay is shutting down")),
        };
        timeout(context.client_timeout, client.send(Message::Binary(to_client.into())))
            .await
            .ok()?
            .ok()?;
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
