//! Decides which of a request's headers to believe.

use std::net::{IpAddr, SocketAddr};
use std::sync::Once;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri};
use ipnet::IpNet;

use crate::network::{Scope, is_within};

const FORWARDED_FOR: &str = "x-forwarded-for";

/// What a request shows of who made it.
pub struct Caller {
    /// The nearest address that is not a trusted proxy's.
    pub ip: IpAddr,
    /// How far away the caller may be. It is the internet if a proxy hides them.
    pub scope: Scope,
    pub is_proxied: bool,
    /// The name or address in the `Host` header, without its port.
    pub host: Box<str>,
}

impl Caller {
    /// The address that was called, if it was written as one.
    pub fn host_address(&self) -> Option<IpAddr> {
        if &*self.host == "localhost" {
            Some([127, 0, 0, 1].into())
        } else {
            self.host.parse().ok()
        }
    }

    /// A proxy on this machine may say nothing of itself, but it passes on a `Host` that is not loopback.
    pub fn is_this_machine(&self) -> bool {
        let called_loopback =
            self.host_address().is_some_and(|ip| ip.is_loopback() || ip.is_unspecified());
        !self.is_proxied && self.scope == Scope::Machine && called_loopback
    }
}

pub struct Trust {
    proxies: Vec<IpNet>,
    /// The allowed origins, each as a host and port in lower case.
    sites: Vec<String>,
    has_tls: bool,
    warning: Once,
}

impl Trust {
    pub fn new(proxies: Vec<IpNet>, origins: impl Iterator<Item = String>, has_tls: bool) -> Self {
        Self {
            has_tls,
            proxies,
            sites: origins.filter_map(|url| site(&url)).collect(),
            warning: Once::new(),
        }
    }

    pub fn is_proxy(&self, ip: IpAddr) -> bool {
        is_within(&self.proxies, ip)
    }

    pub fn caller(&self, peer: IpAddr, headers: &HeaderMap) -> Caller {
        // Where the relay speaks only http, a page with an https origin has come through a proxy.
        let is_proxied = [FORWARDED_FOR, "forwarded", "x-real-ip", "x-forwarded-proto"]
            .iter()
            .any(|name| headers.contains_key(*name))
            || (!self.has_tls
                && headers
                    .get(ORIGIN)
                    .is_some_and(|origin| origin.as_bytes().starts_with(b"https:")));
        let is_hidden = is_proxied && !(self.is_proxy(peer) && headers.contains_key(FORWARDED_FOR));
        // A far address may be a player's, whose school has a proxy.
        if is_hidden && Scope::of(peer) < Scope::Internet {
            self.warning.call_once(|| tracing::warn!(
                "all who come through the proxy at {peer} count as one address. Have it send X-Forwarded-For, and set --trusted-proxy {peer}"
            ));
        }
        let ip = self.client(peer, headers);
        let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        Caller {
            ip,
            scope: if is_hidden { Scope::Internet } else { Scope::of(ip) },
            is_proxied,
            host: host.as_ref().map(bare_host).unwrap_or_default(),
        }
    }

    /// Each proxy appends the address that it saw, so the list is believed from the right, for as
    /// long as it names proxies of ours.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists =
            headers.get_all(FORWARDED_FOR).iter().map(|list| list.to_str().unwrap_or_default());
        let mut hops = lists.flat_map(|list| list.split(',')).rev().map_while(read_hop);
        let mut client = peer;
        while self.is_proxy(client)
            && let Some(hop) = hops.next()
        {
            client = hop;
        }
        client
    }

    /// Whether a WebSocket comes from our own page, or from no browser at all.
    pub fn allows_origin(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(ORIGIN) else { return true };
        let host = headers.get(HOST).and_then(|host| site(host.to_str().ok()?));
        let Some((origin, host)) = origin.to_str().ok().and_then(site).zip(host) else {
            return false;
        };
        // `trunk serve` has a port of its own.
        let is_local = |site: &str| {
            ["localhost", "127.0.0.1", "[::1]"]
                .contains(&site.rsplit_once(':').map_or(site, |(name, _)| name))
        };
        origin == host
            || (is_local(&origin) && is_local(&host))
            || self.sites.iter().any(|site| site == "*" || *site == origin)
    }
}

/// A name in lower case, or an address without its brackets.
pub fn bare_host(authority: &Authority) -> Box<str> {
    authority.host().trim_matches(['[', ']']).to_ascii_lowercase().into()
}

/// Some proxies add the port, or put brackets around IPv6.
fn read_hop(hop: &str) -> Option<IpAddr> {
    let with_port = hop.trim().parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| hop.trim().trim_matches(['[', ']']).parse()).ok()
}

fn site(url: &str) -> Option<String> {
    if url.trim() == "*" {
        return Some("*".into());
    }
    let site = url.trim().parse::<Uri>().ok()?.authority()?.as_str().to_ascii_lowercase();
    Some(site.trim_end_matches(":443").trim_end_matches(":80").into())
}
