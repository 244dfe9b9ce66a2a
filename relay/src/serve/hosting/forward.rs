//! Carries a native peer's datagrams to a host elsewhere, so that only one UDP port need be public.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use stringphone_shared::physical::MAX_DATAGRAM;
use tokio::net::UdpSocket;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::serve::admission::ConnectionPermit;
use crate::serve::port::{Path, Port};

/// A host that is there sends at least every 5 s. After this long, the peer must dial the relay again.
const SILENCE: Duration = Duration::from_secs(6);

pub struct Forward {
    socket: Arc<UdpSocket>,
    answers: AbortOnDropHandle<()>,
}

impl Forward {
    /// `caller` has proved its address to the `public` port.
    pub fn start(
        public: Arc<Port>,
        caller: Path,
        host: SocketAddr,
        permit: &mut ConnectionPermit,
    ) -> io::Result<Self> {
        let socket = Arc::new(permit.lend_socket(host)?);
        let lent = socket.clone();
        let answers = tokio::spawn(async move {
            let mut buffer = [0; MAX_DATAGRAM];
            while let Ok(Ok(length)) = timeout(SILENCE, lent.recv(&mut buffer)).await {
                public.send(caller, &buffer[..length]);
            }
        });
        Ok(Self { socket, answers: AbortOnDropHandle::new(answers) })
    }

    /// Sends a datagram, and says whether the host is still there, as far as is known.
    pub fn send(&self, datagram: &[u8]) -> bool {
        let is_refused = |error: io::Error| error.kind() == io::ErrorKind::ConnectionRefused;
        self.is_alive() && !self.socket.try_send(datagram).is_err_and(is_refused)
    }

    pub fn is_alive(&self) -> bool {
        !self.answers.is_finished()
    }
}
