//! Bad networks between real sockets.

use std::collections::HashMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use stringphone_shared::physical::sim::{Conditions, Line};
use stringphone_shared::{Random, Time};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;

/// What a [`TcpProxy`] lets through.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Open,
    /// Holds back what the client sends.
    NothingUp,
    /// Holds back what the server sends.
    NothingDown,
    /// Holds back both, and closes nothing.
    Stalled,
    /// Closes every connection, and loses what was held back.
    Cut,
}

pub struct TcpProxy {
    pub address: SocketAddr,
    server: watch::Sender<SocketAddr>,
    flow: watch::Sender<Flow>,
    accepted: Arc<AtomicUsize>,
    carried: Arc<AtomicUsize>,
    open: Arc<()>,
    _runtime: Runtime,
}

impl TcpProxy {
    pub fn to(server: SocketAddr) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let (server, current) = watch::channel(server);
        let (flow, watched) = watch::channel(Flow::Open);
        let (accepted, open) = (Arc::new(AtomicUsize::new(0)), Arc::new(()));
        let (counter, still_open) = (accepted.clone(), Arc::downgrade(&open));
        let carried = Arc::new(AtomicUsize::new(0));
        let chunks = carried.clone();
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                counter.fetch_add(1, Ordering::Relaxed);
                tokio::spawn(carry(
                    client,
                    *current.borrow(),
                    watched.clone(),
                    chunks.clone(),
                    still_open.upgrade(),
                ));
            }
        });
        Self { address, server, flow, accepted, carried, open, _runtime: runtime }
    }

    pub fn url(&self) -> String {
        format!("http://lan.test:{}/", self.address.port())
    }

    pub fn set(&self, flow: Flow) {
        self.flow.send_replace(flow);
        if flow == Flow::Cut {
            crate::becomes(|| Arc::strong_count(&self.open), 1);
        }
    }

    /// Cuts the present connections, and leads new ones to another server.
    pub fn lead_to(&self, server: SocketAddr) {
        self.set(Flow::Cut);
        self.server.send_replace(server);
        self.set(Flow::Open);
    }

    /// Connections so far.
    pub fn accepted(&self) -> usize {
        self.accepted.load(Ordering::Relaxed)
    }

    /// Chunks of bytes passed on so far, in either direction.
    pub fn carried(&self) -> usize {
        self.carried.load(Ordering::Relaxed)
    }
}

async fn carry(
    mut client: TcpStream,
    server: SocketAddr,
    mut flow: watch::Receiver<Flow>,
    carried: Arc<AtomicUsize>,
    _open: Option<Arc<()>>,
) {
    let Ok(mut server) = TcpStream::connect(server).await else { return };
    let _ = (client.set_nodelay(true), server.set_nodelay(true));
    let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
    tokio::select! {
        _ = copy(from_client, to_server, flow.clone(), Flow::NothingDown, &carried) => {}
        _ = copy(from_server, to_client, flow.clone(), Flow::NothingUp, &carried) => {}
        _ = flow.wait_for(|flow| *flow == Flow::Cut) => {}
    }
}

async fn copy(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    mut flow: watch::Receiver<Flow>,
    also_passes: Flow,
    carried: &AtomicUsize,
) -> Option<()> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = from.read(&mut buffer).await.unwrap_or(0);
        flow.wait_for(|flow| [Flow::Open, also_passes].contains(flow)).await.ok()?;
        to.write_all(&buffer[..length]).await.ok().filter(|()| length > 0)?;
        carried.fetch_add(1, Ordering::Relaxed);
    }
}

/// Passes datagrams through the simulator's lines, with a socket for each caller as a NAT has.
pub struct UdpProxy {
    pub address: SocketAddr,
    paths: Arc<Mutex<HashMap<SocketAddr, Path>>>,
    conditions: Arc<Mutex<Conditions>>,
}

struct Path {
    socket: UdpSocket,
    up: Line,
    down: Line,
}

impl UdpProxy {
    pub fn to(server: SocketAddr, conditions: Conditions) -> Self {
        let front = bind();
        let proxy = Self {
            address: front.local_addr().unwrap(),
            paths: Arc::default(),
            conditions: Arc::new(conditions.into()),
        };
        let current = proxy.conditions.clone();
        let paths = Arc::downgrade(&proxy.paths);
        std::thread::spawn(move || {
            let (start, mut random, mut buffer) = (Instant::now(), Random::seeded(1), [0; 2048]);
            while let Some(paths) = paths.upgrade() {
                std::thread::sleep(Duration::from_millis(2));
                let (mut paths, now) = (paths.lock().unwrap(), Time::default() + start.elapsed());
                let conditions = *current.lock().unwrap();
                paths.values_mut().for_each(|path| {
                    (path.up.conditions, path.down.conditions) = (conditions, conditions)
                });
                while let Ok((length, caller)) = front.recv_from(&mut buffer) {
                    let mut line = || Line::new(conditions, random.fork());
                    let path = paths.entry(caller).or_insert_with(|| Path {
                        socket: bind(),
                        up: line(),
                        down: line(),
                    });
                    path.up.send(now, &buffer[..length]);
                }
                for (caller, path) in paths.iter_mut() {
                    while let Ok(length) = path.socket.recv(&mut buffer) {
                        path.down.send(now, &buffer[..length]);
                    }
                    while let Some(bytes) = path.up.receive(now) {
                        let _ = path.socket.send_to(&bytes, server);
                    }
                    while let Some(bytes) = path.down.receive(now) {
                        let _ = front.send_to(&bytes, caller);
                    }
                }
            }
        });
        proxy
    }

    /// Changes the conditions, for old callers and new.
    pub fn set(&self, conditions: Conditions) {
        *self.conditions.lock().unwrap() = conditions;
    }

    /// Gives every caller a new address, as a change of network does.
    pub fn rebind(&self) {
        self.paths.lock().unwrap().values_mut().for_each(|path| path.socket = bind());
    }
}

pub(crate) fn bind() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}
