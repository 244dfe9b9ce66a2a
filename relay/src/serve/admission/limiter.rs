//! Limits connections, new rooms and wrong codes by IP address. Browsers meet these limits at the
//! WebSocket, and native peers at the UDP port.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use socket2::SockRef;
use stringphone_shared::Allowance;
use stringphone_shared::link::Closed;
use stringphone_shared::physical::udp::any_port_toward;
use stringphone_shared::room::{Admission, RoomCode};
use tokio::net::UdpSocket;

use crate::network::PlainUdp;
use crate::serve::clock::now;
use crate::serve::metrics::METRICS;

const MINUTE: Duration = Duration::from_secs(60);

/// With this many addresses on record, new ones are turned away until some are pruned.
const MAX_ADDRESSES: usize = 200_000;
const MAX_TRIED_ROOMS: usize = 64;
/// A lent socket's receive buffer fits a full window from the host, with the kernel's overhead.
const UDP_BUFFER: usize = 32 * 1024;

/// The flags of the same names explain these, except for `max_requests`.
pub struct Quotas {
    pub max_connections: u32,
    /// The most HTTP connections at once, not counting WebSockets.
    pub max_requests: u32,
    pub max_per_address: u32,
    pub message_rate: u32,
    pub room_rate: u32,
    pub wrong_code_rate: u32,
    pub plain_udp: PlainUdp,
}

#[derive(Default)]
struct AddressUsage {
    connections: u32,
    requests: u32,
    new_connections: Allowance,
    rooms: Allowance,
    wrong_codes: Allowance,
    /// A request for an invite's page, or a peek at a room on a device, shows whether the room exists. Their misses
    /// have an allowance of their own, so that they never keep anyone out.
    failed_look_ups: Allowance,
    /// The rooms on devices that this address has asked for. Each counts as a wrong code only once,
    /// so that a guest can wait for an absent host.
    tried_rooms: Vec<RoomCode>,
}

#[derive(Default)]
struct Usage {
    addresses: HashMap<IpAddr, AddressUsage>,
    /// The browser behind each socket that the relay has lent.
    lent: HashMap<SocketAddr, IpAddr>,
    /// The cluster's machines. They have limited their own clients already.
    relays: Vec<IpAddr>,
    connections: u32,
    requests: u32,
}

#[derive(Clone)]
pub struct Limiter {
    usage: Arc<Mutex<Usage>>,
    quotas: Arc<Quotas>,
}

/// Counts one WebSocket or native peer against the limits, until it is dropped.
pub struct ConnectionPermit {
    limiter: Limiter,
    caller: IpAddr,
    lent: Option<SocketAddr>,
    datagrams: Allowance,
}

/// Counts one plain HTTP connection against the limits, until it is dropped.
pub struct RequestPermit(Limiter, IpAddr);

/// An IPv6 /64 counts as one address, since one household has all of it.
fn address_key(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

impl Limiter {
    pub fn new(quotas: Quotas) -> Self {
        Self { usage: Arc::default(), quotas: Arc::new(quotas) }
    }

    pub fn has_space_for(&self, ip: IpAddr) -> bool {
        let (usage, quotas) = (self.usage(), &self.quotas);
        let fits = |caller: &AddressUsage| {
            caller.connections < quotas.max_per_address
                && caller.new_connections.has_some(
                    now(),
                    self.connection_interval(),
                    2 * quotas.max_per_address,
                )
        };
        let has_space = usage.connections < quotas.max_connections
            && (usage.relays.contains(&ip)
                || usage
                    .addresses
                    .get(&address_key(ip))
                    .map_or(usage.addresses.len() < MAX_ADDRESSES, fits));
        if !has_space {
            METRICS.turned_away.add(1);
        }
        has_space
    }

    /// Why a new peer may not use the UDP port, if it may not. `called` is the address of ours that it called.
    pub fn refuses_udp(&self, peer: SocketAddr, called: Option<IpAddr>) -> Option<Closed> {
        match self.quotas.plain_udp.allows(peer.ip(), called) || self.is_ours(peer) {
            true => (!self.has_space_for(peer.ip())).then_some(Closed::Full),
            false => Some(Closed::LocalOnly),
        }
    }

    /// Counts a new connection. The caller checks [`has_space_for`](Self::has_space_for) first.
    pub fn enter(&self, ip: IpAddr) -> ConnectionPermit {
        let mut usage = self.usage();
        usage.connections += 1;
        METRICS.connections.set(usage.connections.into());
        let caller = usage.addresses.entry(address_key(ip)).or_default();
        caller.connections += 1;
        caller.new_connections.spend(
            now(),
            self.connection_interval(),
            2 * self.quotas.max_per_address,
        );
        ConnectionPermit {
            limiter: self.clone(),
            caller: address_key(ip),
            lent: None,
            datagrams: Allowance::default(),
        }
    }

    /// A proxy carries many clients, so only the total limits it.
    pub fn enter_request(&self, ip: IpAddr, is_proxy: bool) -> Option<RequestPermit> {
        let mut usage = self.usage();
        let own = usage.addresses.get(&address_key(ip)).map_or(0, |caller| caller.requests);
        if usage.requests >= self.quotas.max_requests
            || (!is_proxy && own >= self.quotas.max_per_address.max(8))
        {
            METRICS.turned_away.add(1);
            return None;
        }
        usage.requests += 1;
        usage.addresses.entry(address_key(ip)).or_default().requests += 1;
        Some(RequestPermit(self.clone(), address_key(ip)))
    }

    pub fn may_look_up(&self, ip: IpAddr) -> bool {
        self.with_caller((ip, 0).into(), |caller, quotas| {
            caller.failed_look_ups.has_some(
                now(),
                MINUTE / quotas.wrong_code_rate,
                quotas.wrong_code_rate,
            )
        })
    }

    pub fn note_failed_look_up(&self, ip: IpAddr) {
        self.with_caller((ip, 0).into(), |caller, quotas| {
            caller.failed_look_ups.spend(
                now(),
                MINUTE / quotas.wrong_code_rate,
                quotas.wrong_code_rate,
            )
        });
    }

    /// Whether a socket is one that this relay has lent, or is on another relay's machine.
    pub fn is_ours(&self, address: SocketAddr) -> bool {
        let usage = self.usage();
        usage.lent.contains_key(&address) || usage.relays.contains(&address.ip())
    }

    pub fn is_lent(&self, address: SocketAddr) -> bool {
        self.usage().lent.contains_key(&address)
    }

    pub fn set_relays(&self, relays: Vec<IpAddr>) {
        self.usage().relays = relays;
    }

    /// Forgets the addresses against which nothing is counted.
    pub fn prune(&self) {
        let is_whole = |caller: &AddressUsage| {
            [caller.new_connections, caller.rooms, caller.wrong_codes, caller.failed_look_ups]
                .iter()
                .all(|each| each.is_whole(now()))
        };
        self.usage()
            .addresses
            .retain(|_, caller| caller.connections + caller.requests > 0 || !is_whole(caller));
    }

    fn connection_interval(&self) -> Duration {
        Duration::from_secs(10) / self.quotas.max_per_address
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().expect("nothing panics while it holds the lock")
    }

    fn with_caller<T>(
        &self,
        address: SocketAddr,
        act: impl FnOnce(&mut AddressUsage, &Quotas) -> T,
    ) -> T {
        let mut usage = self.usage();
        let ip = usage.lent.get(&address).copied().unwrap_or(address_key(address.ip()));
        act(usage.addresses.entry(ip).or_default(), &self.quotas)
    }
}

impl AddressUsage {
    fn may_open(&mut self, quotas: &Quotas) -> bool {
        self.rooms.spend(now(), MINUTE / quotas.room_rate, 5 * quotas.room_rate)
    }

    fn may_try_code(&mut self, quotas: &Quotas) -> bool {
        self.wrong_codes.has_some(
            now(),
            MINUTE / quotas.wrong_code_rate,
            5 * quotas.wrong_code_rate,
        )
    }

    fn note_wrong_code(&mut self, quotas: &Quotas) {
        METRICS.wrong_codes.add(1);
        self.wrong_codes.spend(now(), MINUTE / quotas.wrong_code_rate, 5 * quotas.wrong_code_rate);
    }
}

impl Admission for Limiter {
    fn may_open(&mut self, address: SocketAddr) -> bool {
        self.with_caller(address, AddressUsage::may_open)
    }

    fn may_try_code(&mut self, address: SocketAddr) -> bool {
        let is_from_relay = !self.is_lent(address) && self.is_ours(address);
        is_from_relay || self.with_caller(address, AddressUsage::may_try_code)
    }

    fn note_wrong_code(&mut self, address: SocketAddr) {
        self.with_caller(address, AddressUsage::note_wrong_code);
    }
}

impl ConnectionPermit {
    /// Binds a UDP socket toward `host`. What that socket does counts against this connection's address.
    pub fn lend_socket(&mut self, host: SocketAddr) -> io::Result<UdpSocket> {
        let udp = std::net::UdpSocket::bind(any_port_toward(host))?;
        // A connected socket receives from nobody but the host.
        udp.connect(host)?;
        udp.set_nonblocking(true)?;
        SockRef::from(&udp).set_recv_buffer_size(UDP_BUFFER)?;
        let socket = udp.local_addr()?;
        tracing::debug!(udp = %socket, %host, "lent a socket");
        let mut usage = self.limiter.usage();
        self.lent.replace(socket).and_then(|old| usage.lent.remove(&old));
        usage.lent.insert(socket, self.caller);
        UdpSocket::from_std(udp)
    }

    /// Counts a datagram, and says whether it fits the rate that this many players may use.
    pub fn allows_datagrams(&mut self, players: u32) -> bool {
        let rate = 4 * players * self.limiter.quotas.message_rate;
        self.datagrams.spend(now(), Duration::from_secs(1) / rate, 2 * rate)
    }

    pub fn may_open(&self) -> bool {
        self.limiter.with_caller((self.caller, 0).into(), AddressUsage::may_open)
    }

    /// Like [`admit_to`](Self::admit_to), for a page that only looks at a room that it remembers.
    pub fn admit_peek(&self, found: Option<SocketAddr>) -> Option<SocketAddr> {
        self.limiter.may_look_up(self.caller).then_some(())?;
        if found.is_none() {
            self.limiter.note_failed_look_up(self.caller);
        }
        found
    }

    /// Gives the host that the directory `found`, unless this address has tried too many wrong
    /// codes. A wrong code for a room on a device reaches no host of ours, so it is counted here.
    pub fn admit_to(&self, room: RoomCode, found: Option<SocketAddr>) -> Option<SocketAddr> {
        if !room.is_on_device() {
            return found;
        }
        self.limiter.with_caller((self.caller, 0).into(), |caller, quotas| {
            if !caller.tried_rooms.contains(&room) {
                caller.may_try_code(quotas).then_some(())?;
                caller.tried_rooms.insert(0, room);
                caller.tried_rooms.truncate(MAX_TRIED_ROOMS);
                if found.is_none() {
                    caller.note_wrong_code(quotas);
                }
            }
            found
        })
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut usage = self.limiter.usage();
        usage.connections -= 1;
        METRICS.connections.set(usage.connections.into());
        usage.addresses.entry(self.caller).and_modify(|caller| caller.connections -= 1);
        if let Some(socket) = self.lent {
            usage.lent.remove(&socket);
        }
    }
}

impl Drop for RequestPermit {
    fn drop(&mut self) {
        let mut usage = self.0.usage();
        usage.requests -= 1;
        usage.addresses.entry(self.1).and_modify(|caller| caller.requests -= 1);
    }
}
