//! Turns the address that a socket is bound to into one that can be called.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::LazyLock;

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

pub fn own_addresses() -> Vec<IpAddr> {
    if_addrs::get_if_addrs().unwrap_or_default().iter().map(if_addrs::Interface::ip).collect()
}

/// Whether an address lies behind the NAT of a container that this program runs in. A container that shares its
/// machine's network has that machine's addresses, which are seldom in the ranges that Docker and Podman hand out.
pub fn is_container_address(ip: IpAddr) -> bool {
    static IN_CONTAINER: LazyLock<bool> = LazyLock::new(|| {
        ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| Path::new(mark).exists())
    });
    static IN_POD: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("KUBERNETES_SERVICE_HOST").is_some());
    let IpAddr::V4(ip) = ip else { return false };
    let is_handed_out =
        matches!(ip.octets(), [172, 16..=31, ..] | [10, 88 | 89, ..] | [10, 0, 2, _]);
    (*IN_CONTAINER && is_handed_out) || (*IN_POD && ip.is_private())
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
