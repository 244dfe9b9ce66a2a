//! A caller and a listener on the simulator.

use std::net::SocketAddr;
use std::time::Duration;

use stringphone_shared::link::{Link, Listener, Peer};
use stringphone_shared::physical::sim::{Conditions, Network};
use stringphone_shared::{Random, Time};

pub fn address(port: u16) -> SocketAddr {
    SocketAddr::from(([127, 0, 0, 1], port))
}

pub const CALLER: u16 = 1;
pub const LISTENER: u16 = 2;

pub struct Pair {
    pub network: Network,
    pub caller: Link,
    pub listener: Listener,
}

impl Pair {
    /// A pair that has shaken hands on a good network, which then takes on `conditions`.
    pub fn connected(conditions: Conditions, seed: u64) -> Self {
        let mut random = Random::seeded(seed);
        let mut pair = Self {
            network: Network::new(Conditions::default(), random.fork()),
            caller: Link::call(Time::default(), address(LISTENER)),
            listener: Listener::new(4, random),
        };
        pair.run(1);
        pair.set(conditions);
        pair
    }

    pub fn set(&mut self, conditions: Conditions) {
        self.network.line(address(CALLER), address(LISTENER)).conditions = conditions;
        self.network.line(address(LISTENER), address(CALLER)).conditions = conditions;
    }

    pub fn peer(&self) -> Peer {
        self.listener.peers().next().expect("the link is open")
    }

    pub fn run(&mut self, millis: u64) {
        let end = self.network.now() + Duration::from_millis(millis);
        for _ in 0..1_000_000 {
            if self.network.now() >= end {
                return;
            }
            let (caller, listener) = (&mut self.caller, &mut self.listener);
            self.network.step(&mut [(address(CALLER), caller), (address(LISTENER), listener)], end);
        }
        panic!("the pair chatters without end");
    }

    pub fn sent_by_caller(&mut self) -> u64 {
        self.network.bytes_sent(address(CALLER), address(LISTENER))
    }

    pub fn heard_by_caller(&mut self) -> Vec<Vec<u8>> {
        std::iter::from_fn(|| self.caller.receive_message()).collect()
    }

    pub fn heard_by_listener(&mut self) -> Vec<Vec<u8>> {
        std::iter::from_fn(|| self.listener.receive_message()).map(|(_, message)| message).collect()
    }
}
