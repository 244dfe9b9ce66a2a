//! Carries this terminal's datagrams through a site's WebSocket, as a page's are carried.
//!
//! The guest calls the tunnel's loopback port as it would call a host. Each of its links gets a new WebSocket.

use std::net::SocketAddr;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use stringphone_shared::link::Gate;
use stringphone_shared::physical::MAX_DATAGRAM;
use stringphone_shared::room::RoomCode;
use tokio::net::{TcpStream, UdpSocket};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::invite::Invite;

/// How long the site gets to take a connection, and to take each frame.
const PATIENCE: Duration = Duration::from_secs(8);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Carries datagrams through a site's WebSocket, for as long as the program runs.
pub struct Tunnel {
    pub address: SocketAddr,
    room: watch::Sender<Option<RoomCode>>,
}

impl Tunnel {
    /// Connects at once, so that a wrong link or certificate is reported with its cause. `guest` alone may use it.
    pub fn open(invite: &Invite, room: Option<RoomCode>, guest: SocketAddr) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (udp, first) = runtime.block_on(async {
            let udp = UdpSocket::bind((guest.ip(), 0)).await?;
            udp.connect(guest).await?;
            let first = connect(invite, room)
                .await
                .with_context(|| format!("Cannot reach {}", invite.site))?;
            anyhow::Ok((udp, first))
        })?;
        let (address, (room, latest_room), invite) =
            (udp.local_addr()?, watch::channel(room), invite.clone());
        thread::spawn(move || runtime.block_on(run(&udp, first, &invite, &latest_room)));
        Ok(Self { address, room })
    }

    /// The site finds a room's host by the code in the socket's address.
    pub fn set_room(&self, room: RoomCode) {
        self.room.send_replace(Some(room));
    }
}

async fn connect(invite: &Invite, room: Option<RoomCode>) -> Result<Socket> {
    let limits = WebSocketConfig::default()
        .max_frame_size(Some(MAX_DATAGRAM))
        .max_message_size(Some(MAX_DATAGRAM));
    let connecting = connect_async_with_config(invite.socket_url(room), Some(limits), true);
    // The WebSocket library's errors quote their causes, which would otherwise be printed twice.
    let connected = timeout(PATIENCE, connecting).await.context("it does not answer")?;
    Ok(connected.map_err(|error| anyhow::anyhow!("{error}"))?.0)
}

async fn run(
    udp: &UdpSocket,
    first: Socket,
    invite: &Invite,
    room: &watch::Receiver<Option<RoomCode>>,
) {
    let (mut socket, mut gate, mut buffer) = (Some(first), Gate::default(), [0; MAX_DATAGRAM]);
    loop {
        let is_open = tokio::select! {
            Ok(length) = udp.recv(&mut buffer) => {
                let datagram = &buffer[..length];
                if Gate::is_hello(datagram) && (socket.is_none() || gate.has_link()) {
                    let room = *room.borrow();
                    (socket, gate) = (connect(invite, room).await.ok(), Gate::default());
                }
                let _ = gate.admit(datagram);
                send(socket.as_mut(), datagram).await.is_some()
            }
            frame = receive(socket.as_mut()) => match frame {
                Some(Message::Binary(datagram)) => udp.send(&datagram).await.is_ok(),
                other => other.is_some_and(|frame| !frame.is_close()),
            },
        };
        // A goodbye makes the guest call again at once.
        if !is_open && let Some(bye) = socket.take().and(std::mem::take(&mut gate).hang_up()) {
            let _ = udp.send(&bye).await;
        }
    }
}

async fn send(socket: Option<&mut Socket>, datagram: &[u8]) -> Option<()> {
    timeout(PATIENCE, socket?.send(Message::Binary(datagram.to_vec().into()))).await.ok()?.ok()
}

async fn receive(socket: Option<&mut Socket>) -> Option<Message> {
    match socket {
        Some(socket) => socket.next().await?.ok(),
        None => std::future::pending().await,
    }
}
