//! The relay's one public UDP port.

use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr};

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use tokio::io::Interest;
use tokio::net::UdpSocket;

/// Every player's datagrams queue in the kernel, each way. The system may grant less.
const KERNEL_BUFFER: usize = 4 << 20;
/// So many reads fit one system call.
const BATCH: usize = quinn_udp::BATCH_SIZE;
/// The kernel may join one peer's datagrams into a read of this size.
const LARGEST_READ: usize = 1 << 16;

pub struct Port {
    socket: UdpSocket,
    state: UdpSocketState,
}

/// A peer, and the address of ours that it called. On a machine with several, it hears answers only from that one.
#[derive(Clone, Copy)]
pub struct Path {
    pub peer: SocketAddr,
    pub called: Option<IpAddr>,
}

/// The datagrams that one system call has read.
pub struct Batch {
    bytes: Vec<u8>,
    reads: [RecvMeta; BATCH],
    count: usize,
}

impl Port {
    pub async fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address).await?;
        let state = UdpSocketState::new((&socket).into())?;
        let enlarged = state.set_recv_buffer_size((&socket).into(), KERNEL_BUFFER);
        if let Err(error) =
            enlarged.and(state.set_send_buffer_size((&socket).into(), KERNEL_BUFFER))
        {
            tracing::warn!(%error, "cannot enlarge the UDP buffers");
        }
        Ok(Self { socket, state })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Waits until the batch holds at least one datagram.
    pub async fn receive(&self, batch: &mut Batch) -> io::Result<()> {
        batch.count = 0;
        while batch.count == 0 {
            self.socket.readable().await?;
            let read = self.socket.try_io(Interest::READABLE, || {
                let mut chunks = batch.bytes.chunks_mut(LARGEST_READ).map(IoSliceMut::new);
                let mut buffers: [_; BATCH] =
                    std::array::from_fn(|_| chunks.next().expect("a batch has so many"));
                batch.count =
                    self.state.recv((&self.socket).into(), &mut buffers, &mut batch.reads)?;
                // A short batch has emptied the socket, and saying so spares a call that would find nothing.
                if batch.count < BATCH { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(()) }
            });
            read.or_else(|error| {
                if error.kind() == io::ErrorKind::WouldBlock { Ok(()) } else { Err(error) }
            })?;
        }
        Ok(())
    }

    /// Sends a datagram, or loses it.
    pub fn send(&self, path: Path, contents: &[u8]) {
        let transmit = Transmit {
            destination: path.peer,
            ecn: None,
            contents,
            segment_size: None,
            src_ip: path.called,
        };
        if let Err(error) = self.state.try_send((&self.socket).into(), &transmit) {
            tracing::debug!(%error, "UDP send failed");
        }
    }
}

impl Batch {
    pub fn new() -> Self {
        Self { bytes: vec![0; BATCH * LARGEST_READ], reads: [RecvMeta::default(); BATCH], count: 0 }
    }

    pub fn datagrams(&self) -> impl Iterator<Item = (Path, &[u8])> {
        self.reads[..self.count].iter().zip(self.bytes.chunks(LARGEST_READ)).flat_map(
            |(read, bytes)| {
                let path = Path { peer: read.addr, called: read.dst_ip };
                bytes[..read.len].chunks(read.stride.max(1)).map(move |datagram| (path, datagram))
            },
        )
    }
}

#[cfg(all(test, target_os = "linux"))]
#[tokio::test]
async fn an_answer_leaves_from_the_address_that_is_asked_for() {
    let (port, mut batch) = (Port::bind(([127, 0, 0, 2], 0).into()).await.unwrap(), Batch::new());
    let peer = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    peer.send_to(b"hello", port.address().unwrap()).await.unwrap();
    port.receive(&mut batch).await.unwrap();
    let (path, _) = batch.datagrams().next().unwrap();
    assert_eq!(path.called, Some([127, 0, 0, 2].into()));

    let second = IpAddr::from([127, 0, 0, 3]);
    port.send(Path { called: Some(second), ..path }, b"welcome");
    assert_eq!(peer.recv_from(&mut [0; 8]).await.unwrap().1.ip(), second);
}
