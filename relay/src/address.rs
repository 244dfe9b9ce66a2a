//! Turns the address that a socket is bound to into one that can be called.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Interfaces of containers, virtual machines and VPNs, which a phone cannot reach.
const VIRTUAL: &[&str] = &[
    "bridge",
    "cni",
    "lxc",
    "lxd",
    "podman",
    "tailscale",
    "tap",
    "vnic",
    "zt",
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
];

/// The address at which this machine reaches a socket of its own.
pub fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

/// The address at which other machines reach a socket of this one.
pub fn from_the_lan(bound: SocketAddr) -> SocketAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let interfaces: Vec<_> =
        interfaces.iter().map(|each| (each.name.as_str(), each.ip())).collect();
    match best_lan_address(&interfaces) {
        Some(ip) if bound.ip().is_unspecified() => (ip, bound.port()).into(),
        _ => from_this_machine(bound),
    }
}

pub fn best_lan_address(interfaces: &[(&str, IpAddr)]) -> Option<Ipv4Addr> {
    let usable = interfaces.iter().filter_map(|&(name, ip)| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some((name, ip)),
        _ => None,
    });
    let is_virtual = |name: &str| VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
    // Home routers hand out 192.168.x.x.
    let best =
        usable.min_by_key(|(name, ip)| (is_virtual(name), !ip.is_private(), ip.octets()[0] != 192));
    best.map(|(_, ip)| ip)
}
