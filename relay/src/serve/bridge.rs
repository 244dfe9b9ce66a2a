//! Makes one WebSocket a real UDP peer: each frame is a datagram, and each datagram a frame.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use socket2::SockRef;
use stringphone_shared::link::Gate;
use stringphone_shared::physical::MAX_DATAGRAM;
use stringphone_shared::physical::udp::any_port_toward;
use tokio::net::UdpSocket;
use tokio::time::{Instant, interval_at, timeout};
use tokio_util::sync::CancellationToken;

/// A frame up to this size is read and, if it is no datagram, refused in words. A larger one ends
/// the connection.
const MAX_FRAME: usize = 16 * 1024;
/// axum's default of 128 KiB each way would be most of what a player costs.
const READ_BUFFER: usize = 2048;
/// Holds a full window from the host, with the kernel's overhead.
const UDP_BUFFER: usize = 32 * 1024;
/// A link speaks every few seconds, so a client that neither speaks nor reads for this long is gone.
const PATIENCE: Duration = Duration::from_secs(30);

pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(MAX_FRAME)
        .max_message_size(MAX_FRAME)
}

pub async fn run(mut client: WebSocket, host: SocketAddr, stopping: CancellationToken) {
    let farewell = match lend_socket(host).await {
        Ok(udp) => {
            let mut gate = Gate::default();
            let farewell = forward(&mut client, &udp, &mut gate, &stopping).await;
            if let Some(bye) = gate.hang_up() {
                let _ = udp.send(&bye).await;
            }
            farewell
        }
        Err(error) => {
            tracing::warn!(%error, "cannot lend a UDP socket");
            Some((close_code::AGAIN, "the relay is full"))
        }
    };
    let frame = farewell.map(|(code, reason)| CloseFrame { code, reason: reason.into() });
    let _ = timeout(PATIENCE, client.send(Message::Close(frame))).await;
}

async fn lend_socket(host: SocketAddr) -> io::Result<UdpSocket> {
    let udp = UdpSocket::bind(any_port_toward(host)).await?;
    // Connected, it hears from nobody but the host.
    udp.connect(host).await?;
    SockRef::from(&udp).set_recv_buffer_size(UDP_BUFFER)?;
    tracing::debug!(udp = %udp.local_addr()?, %host, "lent a socket");
    Ok(udp)
}

/// Forwards until the connection is over, and gives the reason if the client should hear it.
async fn forward(
    client: &mut WebSocket,
    udp: &UdpSocket,
    gate: &mut Gate,
    stopping: &CancellationToken,
) -> Option<(u16, &'static str)> {
    let mut buffer = [0; MAX_DATAGRAM];
    let mut stopped = pin!(stopping.cancelled());
    let mut checks = interval_at(Instant::now() + PATIENCE, PATIENCE);
    let mut heard = false;
    loop {
        let to_client = tokio::select! {
            frame = client.recv() => {
                let datagram = match frame? {
                    Ok(frame @ (Message::Binary(_) | Message::Text(_))) => frame.into_data(),
                    Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                    Ok(Message::Close(_)) => return None,
                    Err(_) => return Some((close_code::POLICY, "a frame must be one datagram of at most 1200 bytes")),
                };
                heard = true;
                match gate.admit(&datagram) {
                    // A failed send is a lost datagram, which the link repairs.
                    Ok(()) => { let _ = udp.send(&datagram).await; continue }
                    Err(refusal) => refusal,
                }
            }
            received = udp.recv(&mut buffer) => match received {
                Ok(length) => buffer[..length].to_vec(),
                // The host's port is closed for now. The link decides when to give up.
                Err(_) => continue,
            },
            _ = checks.tick() => match std::mem::take(&mut heard) {
                true => continue,
                false => return Some((close_code::POLICY, "silent for too long")),
            },
            () = &mut stopped => return Some((close_code::RESTART, "the relay is shutting down")),
        };
        timeout(PATIENCE, client.send(Message::Binary(to_client.into()))).await.ok()?.ok()?;
    }
}
