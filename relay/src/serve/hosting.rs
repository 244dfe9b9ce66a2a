//! Drives the switchboard from the relay's public UDP port.

use std::pin::pin;
use std::time::Duration;

use socket2::SockRef;
use stringphone_shared::Time;
use stringphone_shared::physical::{MAX_DATAGRAM, Node};
use stringphone_shared::room::Switchboard;
use tokio::net::UdpSocket;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

/// Every player's datagrams queue here. The system may grant less.
const RECEIVE_BUFFER: usize = 4 << 20;

pub async fn run(socket: UdpSocket, mut switchboard: Switchboard, stopping: CancellationToken) {
    if let Err(error) = SockRef::from(&socket).set_recv_buffer_size(RECEIVE_BUFFER) {
        tracing::warn!(%error, "cannot enlarge the UDP receive buffer");
    }
    let start = Instant::now();
    let now = || Time::default() + start.elapsed();
    let mut alarm = pin!(sleep_until(start));
    let mut stopped = pin!(stopping.cancelled());
    // The spare byte shows that an oversized datagram was cut short.
    let mut buffer = [0; MAX_DATAGRAM + 1];
    loop {
        switchboard.store_in_memory();
        flush(&socket, &mut switchboard, now()).await;
        let deadline = switchboard.poll_timeout();
        if let Some(deadline) = deadline {
            alarm.as_mut().reset(start + Duration::from_millis(deadline.as_millis()));
        }
        tokio::select! {
            received = socket.recv_from(&mut buffer) => match received {
                Ok((length, from)) => switchboard.handle_datagram(now(), from, &buffer[..length]),
                // Windows reports here that an earlier datagram met a closed port.
                Err(error) => tracing::debug!(%error, "UDP receive failed"),
            },
            () = &mut alarm, if deadline.is_some() => switchboard.handle_timeout(now()),
            () = &mut stopped => break,
        }
    }
    switchboard.hang_up();
    flush(&socket, &mut switchboard, now()).await;
}

async fn flush(socket: &UdpSocket, switchboard: &mut Switchboard, now: Time) {
    while let Some(transmit) = switchboard.poll_transmit(now) {
        if let Err(error) = socket.send_to(&transmit.bytes, transmit.to).await {
            tracing::debug!(%error, to = %transmit.to, "UDP send failed");
        }
    }
}
