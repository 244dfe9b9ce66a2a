//! Works out the address at which a page can reach the UDP port, for its data channel.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Once;
use std::time::Duration;

use axum::http::Uri;
use tokio::net::lookup_host;
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

use super::trust::{Caller, bare_host};
use crate::address::{is_container_address, own_addresses};
use crate::network::Scope;

/// A page's datagrams wait while a name is looked up for it.
const LOOK_UP_TIMEOUT: Duration = Duration::from_secs(1);
const NAMES_KEPT_FOR: Duration = Duration::from_secs(300);
const MAX_NAMES: usize = 64;

struct Resolved {
    at: Instant,
    addresses: Vec<IpAddr>,
}

pub struct PublicUdp {
    bound: SocketAddr,
    given: Option<SocketAddr>,
    /// The host of `--public-url`.
    site: Option<Box<str>>,
    own_addresses: Vec<IpAddr>,
    /// The lock is held during a look-up, so that callers cannot start many at once.
    names: Mutex<HashMap<String, Resolved>>,
    warning: Once,
}

impl PublicUdp {
    pub fn new(bound: SocketAddr, given: Option<SocketAddr>, public_url: Option<&str>) -> Self {
        let site =
            public_url.and_then(|url| Some(bare_host(url.parse::<Uri>().ok()?.authority()?)));
        let (own_addresses, names) = (own_addresses(), Mutex::default());
        Self { bound, given, site, own_addresses, names, warning: Once::new() }
    }

    /// `called` is the address of ours at which the page's connection arrived.
    pub async fn for_page(&self, caller: &Caller, called: IpAddr) -> Option<SocketAddr> {
        if self.given.is_some() {
            return self.given;
        }
        let found = self.find(caller, called).await;
        if found.is_none() {
            self.warning.call_once(|| tracing::warn!(
                "cannot tell where pages reach the UDP port, so real-time games use the slower WebSocket. Set --public-udp"
            ));
        }
        Some(SocketAddr::new(found?, self.bound.port()))
    }

    async fn find(&self, caller: &Caller, called: IpAddr) -> Option<IpAddr> {
        let bound = self.bound.ip();
        let is_dual_stack = bound.is_ipv6() && bound.is_unspecified();
        let fits = |ip: &IpAddr| {
            !ip.is_unspecified() && (ip.is_ipv4() == bound.is_ipv4() || is_dual_stack)
        };
        let is_behind_nat =
            |ip: &IpAddr| self.own_addresses.contains(ip) && is_container_address(*ip);
        // Nobody is told an address that is nearer than they are. It would not work, and is not theirs to know.
        let suits = |ip: &IpAddr| fits(ip) && Scope::of(*ip) >= caller.scope && !is_behind_nat(ip);
        let typed =
            caller.host_address().filter(|ip| if caller.is_proxied { suits(ip) } else { fits(ip) });
        let known = Some(bound).filter(|ip| suits(ip) && !ip.is_loopback()).or(typed);
        let called = Some(called).filter(suits);
        match &self.site {
            _ if known.is_some() => known,
            Some(site) => self.look_up(site).await.into_iter().find(suits).or(called),
            None if called.is_some() && !caller.is_proxied => called,
            // A caller can put any name in its header, and must not learn where the machines beside this one are.
            None => {
                let may_tell = |ip: &IpAddr| {
                    Scope::of(*ip) == Scope::Internet || self.own_addresses.contains(ip)
                };
                self.look_up(&caller.host).await.into_iter().filter(may_tell).find(suits).or(called)
            }
        }
    }

    async fn look_up(&self, name: &str) -> Vec<IpAddr> {
        let look_up = async {
            let mut names = self.names.lock().await;
            names.retain(|_, known| known.at.elapsed() < NAMES_KEPT_FOR);
            if let Some(known) = names.get(name) {
                return known.addresses.clone();
            }
            let found = lookup_host((name, 0)).await.into_iter().flatten();
            let mut found: Vec<_> = found.map(|address| address.ip()).collect();
            found.sort_by_key(IpAddr::is_ipv6);
            if names.len() < MAX_NAMES && !found.is_empty() {
                names
                    .insert(name.into(), Resolved { at: Instant::now(), addresses: found.clone() });
            }
            found
        };
        timeout(LOOK_UP_TIMEOUT, look_up).await.unwrap_or_default()
    }
}
