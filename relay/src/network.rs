//! Tells this machine, the networks near it and the internet apart.

use std::net::IpAddr;

use ipnet::IpNet;

/// From how far away an address can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Machine,
    Local,
    Internet,
}

impl Scope {
    pub fn of(ip: IpAddr) -> Self {
        match ip.to_canonical() {
            ip if ip.is_loopback() => Self::Machine,
            IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Self::Local,
            IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Self::Local,
            _ => Self::Internet,
        }
    }
}

/// Who may call over plain UDP, which shows tokens and chat to everyone on the path.
#[derive(Clone, clap::Args)]
pub struct PlainUdp {
    /// Also take plain UDP, which is not encrypted, from these networks [default: only local and private ones]
    #[arg(long, env = "STRINGPHONE_ALLOW_UDP", value_name = "NETWORK", value_delimiter = ',', value_parser = parse_network)]
    allow_udp: Vec<IpNet>,
}

impl PlainUdp {
    /// A peer that has the very address which it `called` is on this machine.
    pub fn allows(&self, peer: IpAddr, called: Option<IpAddr>) -> bool {
        Scope::of(peer) < Scope::Internet
            || called.map(|ip| ip.to_canonical()) == Some(peer.to_canonical())
            || is_within(&self.allow_udp, peer)
    }
}

pub fn is_within(networks: &[IpNet], ip: IpAddr) -> bool {
    networks.iter().any(|network| network.contains(&ip) || network.contains(&ip.to_canonical()))
}

pub fn parse_network(typed: &str) -> Result<IpNet, &'static str> {
    let typed = typed.trim();
    let network =
        typed.parse().or_else(|_| typed.parse::<IpAddr>().map(|ip| ip.to_canonical().into()));
    network.map_err(|_| "give an address or a network, such as 192.0.2.7, 10.0.0.0/8 or 0.0.0.0/0")
}

#[cfg(test)]
#[test]
fn plain_udp_is_taken_from_near_networks_and_from_named_ones() {
    let udp = PlainUdp { allow_udp: vec![parse_network(" 198.51.100.0/24").unwrap()] };
    let allows = |ip: &str| udp.allows(ip.parse().unwrap(), "203.0.113.1".parse().ok());
    let taken = "127.0.0.2 ::1 10.1.2.3 172.16.0.9 ::ffff:192.168.1.5 169.254.0.1 fd00::1 fe80::1 \
        198.51.100.9 ::ffff:198.51.100.9 203.0.113.1";
    assert!(taken.split(' ').all(allows));
    assert!(
        !"203.0.113.2 ::ffff:203.0.113.2 172.32.0.1 100.64.0.1 2001:db8::1".split(' ').any(allows)
    );
}
