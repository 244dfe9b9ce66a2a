//! Limits by address. Browsers meet them at the WebSocket, and native peers at the UDP port.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use stringphone_shared::Allowance;
use stringphone_shared::room::{Admission, RoomCode};

use super::clock::now;
use super::metrics::METRICS;
use super::options::Bounds;

const MINUTE: Duration = Duration::from_secs(60);

/// Addresses that are remembered. Past this, strangers are turned away until some are forgotten.
const MAX_ADDRESSES: usize = 200_000;
const MAX_TRIED: usize = 64;

#[derive(Default)]
struct Caller {
    connections: u32,
    requests: u32,
    calls: Allowance,
    rooms: Allowance,
    wrong_codes: Allowance,
    /// Devices' rooms that it has tried. Waiting for an absent host counts as one wrong code.
    tried: Vec<RoomCode>,
}

#[derive(Default)]
struct Book {
    callers: HashMap<IpAddr, Caller>,
    /// The browser behind each socket that the relay has lent.
    lent: HashMap<SocketAddr, IpAddr>,
    /// The cluster's machines, whose callers have met a door already.
    relays: Vec<IpAddr>,
    connections: u32,
    requests: u32,
}

#[derive(Clone)]
pub struct Door {
    book: Arc<Mutex<Book>>,
    bounds: Arc<Bounds>,
    max_requests: u32,
}

/// One connection's place. Dropping it gives the place back.
pub struct Pass {
    door: Door,
    caller: IpAddr,
    lent: Option<SocketAddr>,
    datagrams: Allowance,
}

/// The same for an HTTP connection that is no WebSocket.
pub struct RequestPass(Door, IpAddr);

/// One household has a whole IPv6 /64.
fn household(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

impl Door {
    pub fn new(bounds: Bounds, max_requests: u32) -> Self {
        Self { book: Arc::default(), bounds: Arc::new(bounds), max_requests }
    }

    pub fn has_space_for(&self, ip: IpAddr) -> bool {
        let (book, bounds) = (self.book(), &self.bounds);
        let fits = |caller: &Caller| {
            caller.connections < bounds.max_per_address
                && caller.calls.has_some(now(), self.call_interval(), 2 * bounds.max_per_address)
        };
        let has_space = book.connections < bounds.max_connections
            && (book.relays.contains(&ip)
                || book
                    .callers
                    .get(&household(ip))
                    .map_or(book.callers.len() < MAX_ADDRESSES, fits));
        if !has_space {
            METRICS.turned_away.add(1);
        }
        has_space
    }

    /// Ask [`has_space_for`](Self::has_space_for) first.
    pub fn enter(&self, ip: IpAddr) -> Pass {
        let mut book = self.book();
        book.connections += 1;
        METRICS.connections.set(book.connections.into());
        let caller = book.callers.entry(household(ip)).or_default();
        caller.connections += 1;
        caller.calls.spend(now(), self.call_interval(), 2 * self.bounds.max_per_address);
        Pass {
            door: self.clone(),
            caller: household(ip),
            lent: None,
            datagrams: Allowance::default(),
        }
    }

    /// A proxy speaks for many, so only the total bounds it.
    pub fn enter_request(&self, ip: IpAddr, is_proxy: bool) -> Option<RequestPass> {
        let mut book = self.book();
        let own = book.callers.get(&household(ip)).map_or(0, |caller| caller.requests);
        if book.requests >= self.max_requests
            || (!is_proxy && own >= self.bounds.max_per_address.max(8))
        {
            METRICS.turned_away.add(1);
            return None;
        }
        book.requests += 1;
        book.callers.entry(household(ip)).or_default().requests += 1;
        Some(RequestPass(self.clone(), household(ip)))
    }

    /// Whether a socket is one that this relay has lent, or is on another relay's machine.
    pub fn is_ours(&self, address: SocketAddr) -> bool {
        let book = self.book();
        book.lent.contains_key(&address) || book.relays.contains(&address.ip())
    }

    pub fn is_lent(&self, address: SocketAddr) -> bool {
        self.book().lent.contains_key(&address)
    }

    pub fn set_relays(&self, relays: Vec<IpAddr>) {
        self.book().relays = relays;
    }

    /// Forgets the addresses against which nothing is counted.
    pub fn tidy(&self) {
        let is_whole = |caller: &Caller| {
            [caller.calls, caller.rooms, caller.wrong_codes].iter().all(|each| each.is_whole(now()))
        };
        self.book()
            .callers
            .retain(|_, caller| caller.connections + caller.requests > 0 || !is_whole(caller));
    }

    fn call_interval(&self) -> Duration {
        Duration::from_secs(10) / self.bounds.max_per_address
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().expect("nothing panics while it holds the book")
    }

    fn with_caller<T>(
        &self,
        address: SocketAddr,
        act: impl FnOnce(&mut Caller, &Bounds) -> T,
    ) -> T {
        let mut book = self.book();
        let ip = book.lent.get(&address).copied().unwrap_or(household(address.ip()));
        act(book.callers.entry(ip).or_default(), &self.bounds)
    }
}

impl Caller {
    fn may_open(&mut self, bounds: &Bounds) -> bool {
        self.rooms.spend(now(), MINUTE / bounds.room_rate, 5 * bounds.room_rate)
    }

    fn may_try_code(&mut self, bounds: &Bounds) -> bool {
        self.wrong_codes.has_some(
            now(),
            MINUTE / bounds.wrong_code_rate,
            5 * bounds.wrong_code_rate,
        )
    }

    fn note_wrong_code(&mut self, bounds: &Bounds) {
        METRICS.wrong_codes.add(1);
        self.wrong_codes.spend(now(), MINUTE / bounds.wrong_code_rate, 5 * bounds.wrong_code_rate);
    }
}

impl Admission for Door {
    fn may_open(&mut self, address: SocketAddr) -> bool {
        self.with_caller(address, Caller::may_open)
    }

    fn may_try_code(&mut self, address: SocketAddr) -> bool {
        let is_from_relay = !self.is_lent(address) && self.is_ours(address);
        is_from_relay || self.with_caller(address, Caller::may_try_code)
    }

    fn note_wrong_code(&mut self, address: SocketAddr) {
        self.with_caller(address, Caller::note_wrong_code);
    }
}

impl Pass {
    /// Notes that this connection speaks from a socket of the relay's.
    pub fn lend(&mut self, socket: SocketAddr) {
        let mut book = self.door.book();
        self.lent.replace(socket).and_then(|old| book.lent.remove(&old));
        book.lent.insert(socket, self.caller);
    }

    /// Whether one more datagram fits the rate of so many players.
    pub fn allows_datagrams(&mut self, players: u32) -> bool {
        let rate = 4 * players * self.door.bounds.message_rate;
        self.datagrams.spend(now(), Duration::from_secs(1) / rate, 2 * rate)
    }

    pub fn may_open(&self) -> bool {
        self.door.with_caller((self.caller, 0).into(), Caller::may_open)
    }

    /// Where to send for a room, given what the directory `found`. Wrong codes for devices' rooms
    /// reach no host of ours, so they are counted here.
    pub fn admit_to(&self, room: RoomCode, found: Option<SocketAddr>) -> Option<SocketAddr> {
        if !room.is_on_device() {
            return found;
        }
        self.door.with_caller((self.caller, 0).into(), |caller, bounds| {
            if !caller.tried.contains(&room) {
                caller.may_try_code(bounds).then_some(())?;
                caller.tried.insert(0, room);
                caller.tried.truncate(MAX_TRIED);
                if found.is_none() {
                    caller.note_wrong_code(bounds);
                }
            }
            found
        })
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut book = self.door.book();
        book.connections -= 1;
        METRICS.connections.set(book.connections.into());
        book.callers.entry(self.caller).and_modify(|caller| caller.connections -= 1);
        if let Some(socket) = self.lent {
            book.lent.remove(&socket);
        }
    }
}

impl Drop for RequestPass {
    fn drop(&mut self) {
        let mut book = self.0.book();
        book.requests -= 1;
        book.callers.entry(self.1).and_modify(|caller| caller.requests -= 1);
    }
}
