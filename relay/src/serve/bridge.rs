//! Makes one WebSocket a real UDP peer: each frame is a datagram, and each datagram a frame.

use std::io::{self, Read};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use socket2::SockRef;
use stringphone_shared::link::Gate;
use stringphone_shared::physical::MAX_DATAGRAM;
use stringphone_shared::physical::udp::any_port_toward;
use stringphone_shared::room::RoomCode;
use tokio::io::Interest;
use tokio::net::UdpSocket;
use tokio::time::{Instant, interval_at, timeout};

use super::Relay;
use super::door::Pass;
use super::metrics::METRICS;

/// A frame up to this size is read and, if it is no datagram, refused in words. A larger one ends
/// the connection.
const MAX_FRAME: usize = 16 * 1024;
/// Holds a move, and grows for a longer frame. axum's default of 128 KiB would be most of what a
/// player costs.
const READ_BUFFER: usize = 512;
/// Holds a full window from the host, with the kernel's overhead.
const UDP_BUFFER: usize = 32 * 1024;
/// How long a client gets to read a farewell.
const PARTING: Duration = Duration::from_secs(1);

/// The next call asks the directory again.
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
    mut pass: Pass,
    relay: Arc<Relay>,
) {
    let host = match room {
        Some(room) => pass.admit_to(room, Box::pin(relay.directory.resolve(room)).await),
        None => Some(relay.directory.own_host()),
    };
    let Some(host) = host else {
        return part(&mut client, Some((close_code::AGAIN, "the room's host is away"))).await;
    };
    let udp = match lend_socket(host, &mut pass).await {
        Ok(udp) => udp,
        Err(error) => {
            tracing::warn!(%error, "cannot lend a UDP socket");
            return turn_away(&mut client).await;
        }
    };
    if let Some(own) = udp.local_addr().ok().filter(|_| tell_route) {
        let _ = client
            .send(Message::Binary(format!("stringphone/1 route from={own} to={host}\n").into()))
            .await;
    }
    let mut gate = Gate::default();
    let farewell = forward(&mut client, &udp, &mut gate, &mut pass, &relay).await;
    if let Some(bye) = gate.hang_up() {
        let _ = udp.send(&bye).await;
    }
    // Before the socket goes, or its port could be lent again while it still stands for this client.
    drop(pass);
    part(&mut client, farewell).await;
}

pub async fn turn_away(client: &mut WebSocket) {
    let _ = timeout(PARTING, client.send(Message::Binary(Gate::full().into()))).await;
    part(client, Some((close_code::AGAIN, "the relay is full"))).await;
}

/// Closing with frames unread would reset the connection, and could take the farewell with it.
pub async fn part(client: &mut WebSocket, farewell: Option<(u16, &'static str)>) {
    let frame = farewell.map(|(code, reason)| CloseFrame { code, reason: reason.into() });
    let parting = async {
        if client.send(Message::Close(frame)).await.is_ok() {
            while let Some(Ok(_)) = client.recv().await {}
        }
    };
    let _ = timeout(PARTING, parting).await;
}

pub async fn lend_socket(host: SocketAddr, pass: &mut Pass) -> io::Result<UdpSocket> {
    let udp = UdpSocket::bind(any_port_toward(host)).await?;
    // Connected, it hears from nobody but the host.
    udp.connect(host).await?;
    SockRef::from(&udp).set_recv_buffer_size(UDP_BUFFER)?;
    pass.lend(udp.local_addr()?);
    tracing::debug!(udp = %udp.local_addr()?, %host, "lent a socket");
    Ok(udp)
}

/// Forwards until the connection is over, and gives the reason if the client should hear it.
async fn forward(
    client: &mut WebSocket,
    udp: &UdpSocket,
    gate: &mut Gate,
    pass: &mut Pass,
    relay: &Relay,
) -> Option<(u16, &'static str)> {
    let mut stopped = pin!(relay.stopping.cancelled());
    let mut checks = interval_at(Instant::now() + relay.patience, relay.patience);
    let mut heard = false;
    loop {
        let to_client = tokio::select! {
            frame = client.recv() => {
                if !pass.allows_datagrams(1) {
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
        timeout(relay.patience, client.send(Message::Binary(to_client.into()))).await.ok()?.ok()?;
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
