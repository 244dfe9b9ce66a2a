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

use super::bridge;
use super::context::Context;
use crate::serve::admission::ConnectionPermit;

/// The host may answer this many peers, which is twice a full room. The least recent makes way.
const MAX_CALLERS: usize = 200;
/// A host may send as much as this many players.
const RATE_FACTOR: u32 = 16;

pub async fn run(mut client: WebSocket, mut permit: ConnectionPermit, context: Arc<Context>) {
    let close_reason = host(&mut client, &mut permit, &context).await;
    if let Some(reason) = close_reason {
        let _ = timeout(context.client_timeout, client.send(Message::Binary(reason.into()))).await;
    }
    bridge::close(&mut client, None).await;
}

/// Forwards until the connection ends, and gives a reason if the browser should not reconnect.
async fn host(
    client: &mut WebSocket,
    permit: &mut ConnectionPermit,
    context: &Context,
) -> Option<&'static str> {
    let greeting = timeout(context.client_timeout, client.recv()).await.ok()??.ok()?.into_data();
    let Some((room, key)) = read_greeting(&greeting) else { return Some("refused") };
    let udp = UdpSocket::bind((context.directory.own_host().ip(), 0)).await.ok()?;
    permit.may_open().then_some(())?;
    let socket = udp.local_addr().ok()?;
    let Some(ended) = context.directory.register(room, key.clone(), socket).await else {
        return Some("refused");
    };
    let _cancels_on_leaving = ended.clone().drop_guard();
    tokio::select! {
        _ = forward(client, &udp, permit, context) => None,
        () = context.directory.keep_registered(room, &key, socket) => None,
        () = ended.cancelled() => Some("displaced"),
    }
}

fn read_greeting(frame: &[u8]) -> Option<(RoomCode, Token)> {
    let (code, key) = str::from_utf8(frame).ok()?.split_once(' ')?;
    Some((code.parse().ok().filter(|code: &RoomCode| code.is_on_device())?, key.parse().ok()?))
}

async fn forward(
    client: &mut WebSocket,
    udp: &UdpSocket,
    permit: &mut ConnectionPermit,
    context: &Context,
) -> Option<()> {
    let (mut buffer, mut callers, mut heard) =
        ([0; MAX_DATAGRAM], VecDeque::<SocketAddr>::new(), false);
    let mut stopped = pin!(context.stopping.cancelled());
    let mut checks = interval_at(Instant::now() + context.client_timeout, context.client_timeout);
    client.send(Message::Binary("ready".into())).await.ok()?;
    loop {
        tokio::select! {
            frame = client.recv() => {
                heard = true;
                let frame = frame?.ok()?.into_data();
                if let Some((to, datagram)) = untag(&frame).filter(|(to, _)| permit.allows_datagrams(RATE_FACTOR) && callers.contains(to)) {
                    let _ = udp.send_to(datagram, to).await;
                }
            }
            Ok((length, from)) = udp.recv_from(&mut buffer) => {
                // Only relays may reach the host, so that every guest has met the limits by address.
                if context.limiter.is_ours(from) {
                    callers.retain(|&other| other != from);
                    callers.push_front(from);
                    callers.truncate(MAX_CALLERS);
                    let frame = [format!("{from} ").as_bytes(), &buffer[..length]].concat();
                    timeout(context.client_timeout, client.send(Message::Binary(frame.into()))).await.ok()?.ok()?;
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
