//! Lends a UDP socket to a browser that hosts a room. Each frame is a peer's address, a space, and a datagram.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use stringphone_shared::physical::MAX_DATAGRAM;
use stringphone_shared::room::{RoomCode, Token};
use tokio::net::UdpSocket;
use tokio::time::{Instant, interval_at, timeout};

use super::door::Pass;
use super::{Relay, bridge};

/// The peers that the host may answer: twice a full room. The one that called least lately makes way.
const MAX_CALLERS: usize = 200;
/// A host may send as much as this many players.
const RATE_FACTOR: u32 = 16;

pub async fn run(mut client: WebSocket, mut pass: Pass, relay: Arc<Relay>) {
    let farewell = host(&mut client, &mut pass, &relay).await;
    if let Some(word) = farewell {
        let _ = timeout(relay.patience, client.send(Message::Binary(word.into()))).await;
    }
    bridge::part(&mut client, None).await;
}

/// Gives a last word, if the browser should not call again.
async fn host(client: &mut WebSocket, pass: &mut Pass, relay: &Relay) -> Option<&'static str> {
    let greeting = timeout(relay.patience, client.recv()).await.ok()??.ok()?.into_data();
    let Some((room, key)) = read_greeting(&greeting) else { return Some("refused") };
    let udp = UdpSocket::bind((relay.directory.own_host().ip(), 0)).await.ok()?;
    pass.may_open().then_some(())?;
    let Some(over) = relay.directory.register(room, key, udp.local_addr().ok()?).await else {
        return Some("refused");
    };
    let _cancels_on_leaving = over.clone().drop_guard();
    tokio::select! {
        _ = forward(client, &udp, pass, relay) => None,
        () = over.cancelled() => Some("displaced"),
    }
}

fn read_greeting(frame: &[u8]) -> Option<(RoomCode, Token)> {
    let (code, key) = str::from_utf8(frame).ok()?.split_once(' ')?;
    Some((code.parse().ok().filter(|code: &RoomCode| code.is_on_device())?, key.parse().ok()?))
}

async fn forward(
    client: &mut WebSocket,
    udp: &UdpSocket,
    pass: &mut Pass,
    relay: &Relay,
) -> Option<()> {
    let (mut buffer, mut callers, mut heard) =
        ([0; MAX_DATAGRAM], VecDeque::<SocketAddr>::new(), false);
    let mut stopped = pin!(relay.stopping.cancelled());
    let mut checks = interval_at(Instant::now() + relay.patience, relay.patience);
    client.send(Message::Binary("ready".into())).await.ok()?;
    loop {
        tokio::select! {
            frame = client.recv() => {
                heard = true;
                let frame = frame?.ok()?.into_data();
                if let Some((to, datagram)) = untag(&frame).filter(|(to, _)| pass.allows_datagrams(RATE_FACTOR) && callers.contains(to)) {
                    let _ = udp.send_to(datagram, to).await;
                }
            }
            Ok((length, from)) = udp.recv_from(&mut buffer) => {
                // Every caller comes through a relay's door, and its limits.
                if relay.door.is_ours(from) {
                    callers.retain(|&other| other != from);
                    callers.push_front(from);
                    callers.truncate(MAX_CALLERS);
                    let frame = [format!("{from} ").as_bytes(), &buffer[..length]].concat();
                    timeout(relay.patience, client.send(Message::Binary(frame.into()))).await.ok()?.ok()?;
                }
            }
            _ = checks.tick() => std::mem::take(&mut heard).then_some(())?,
            () = &mut stopped => return None,
        }
    }
}

fn untag(frame: &[u8]) -> Option<(SocketAddr, &[u8])> {
    let (tag, datagram) = frame.split_at(frame.iter().position(|&byte| byte == b' ')?);
    Some((
        str::from_utf8(tag).ok()?.parse().ok()?,
        datagram.get(1..).filter(|datagram| datagram.len() <= MAX_DATAGRAM)?,
    ))
}
