//! Decides which of a request's headers to believe.

use std::net::{IpAddr, SocketAddr};

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, Uri};
use ipnet::IpNet;

pub struct Trust {
    proxies: Vec<IpNet>,
    /// The allowed origins, each as a host and port in lower case.
    sites: Vec<String>,
}

impl Trust {
    pub fn new(proxies: Vec<IpNet>, origins: impl Iterator<Item = String>) -> Self {
        Self { proxies, sites: origins.filter_map(|url| site(&url)).collect() }
    }

    pub fn is_proxy(&self, ip: IpAddr) -> bool {
        self.proxies
            .iter()
            .any(|network| network.contains(&ip) || network.contains(&ip.to_canonical()))
    }

    /// Each proxy appends the address that it saw, so the list is believed from the right, for as
    /// long as it names proxies of ours.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists =
            headers.get_all("x-forwarded-for").iter().map(|list| list.to_str().unwrap_or_default());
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
