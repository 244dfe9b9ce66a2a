//! The way from this terminal to its room's host.

mod hosting;
mod invite;
mod tunnel;

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, Result};
use stringphone_shared::games::Game;
use stringphone_shared::physical::udp::Udp;
use stringphone_shared::room::RoomCode;

use super::input::Input;
use super::output::Place;
use crate::address::{from_the_lan, from_this_machine};
use crate::network::PlainUdp;
use hosting::Hosting;
pub use invite::{Invite, code_in};
use tunnel::Tunnel;

pub struct Way {
    pub udp: Udp<Input>,
    /// The address that the guest calls.
    pub host: SocketAddr,
    /// Where friends find the room.
    pub place: Place,
    tunnel: Option<Tunnel>,
    _hosting: Option<Hosting>,
}

impl Way {
    pub fn over_udp(typed: &str) -> Result<Self> {
        Self::to(resolve(typed)?, None)
    }

    pub fn as_host(games: &'static [Game], typed: &str, plain_udp: PlainUdp) -> Result<Self> {
        let hosting = Hosting::start(games, resolve(typed)?, plain_udp)?;
        Self::to(hosting.address, Some(hosting))
    }

    pub fn by_link(invite: &Invite, room: Option<RoomCode>) -> Result<Self> {
        let udp = Udp::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let tunnel = Tunnel::open(invite, room, udp.local_addr()?)?;
        let place = Place::Site(invite.site.clone());
        Ok(Self { udp, host: tunnel.address, place, tunnel: Some(tunnel), _hosting: None })
    }

    pub fn set_room(&self, room: RoomCode) {
        self.tunnel.iter().for_each(|tunnel| tunnel.set_room(room));
    }

    fn to(address: SocketAddr, hosting: Option<Hosting>) -> Result<Self> {
        let (host, place) = (from_this_machine(address), Place::Udp(from_the_lan(address)));
        Ok(Self { udp: Udp::toward(host)?, host, place, tunnel: None, _hosting: hosting })
    }
}

/// A relay listens on IPv4 unless told otherwise, so that is tried first.
fn resolve(typed: &str) -> Result<SocketAddr> {
    let advice =
        || format!("Cannot find {typed:?}. Give --udp as HOST:PORT, such as 127.0.0.1:8080");
    typed
        .trim()
        .to_socket_addrs()
        .with_context(advice)?
        .min_by_key(SocketAddr::is_ipv6)
        .with_context(advice)
}
