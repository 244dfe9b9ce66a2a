//! A trace as a capture file.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use etherparse::PacketBuilder;
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};

use super::{Fate, Trace};
use crate::Time;

const HOP_LIMIT: u8 = 64;

impl Trace {
    /// What a capture at this peer would hold: all that it sent, and all that reached it. `started`
    /// is how long after 1970 the driver's clock began.
    pub fn pcap(&self, own: SocketAddr, peer: SocketAddr, started: Duration) -> Vec<u8> {
        let header = PcapHeader { datalink: DataLink::RAW, ..PcapHeader::default() };
        let mut file =
            PcapWriter::with_header(Vec::new(), header).expect("a Vec takes every write");
        for datagram in self
            .datagrams()
            .iter()
            .filter(|datagram| datagram.outgoing || datagram.fate != Fate::Dropped)
        {
            let (from, to) = if datagram.outgoing { (own, peer) } else { (peer, own) };
            let ip = match (from.ip(), to.ip()) {
                (IpAddr::V4(from), IpAddr::V4(to)) => {
                    PacketBuilder::ipv4(from.octets(), to.octets(), HOP_LIMIT)
                }
                (from, to) => PacketBuilder::ipv6(as_v6(from), as_v6(to), HOP_LIMIT),
            };
            let mut packet = Vec::new();
            ip.udp(from.port(), to.port())
                .write(&mut packet, &datagram.bytes)
                .expect("a datagram fits a packet");
            let time = started + (datagram.at - Time::default());
            file.write_packet(&PcapPacket::new(time, packet.len() as u32, &packet))
                .expect("the packet is small");
        }
        file.into_writer()
    }
}

fn as_v6(ip: IpAddr) -> [u8; 16] {
    match ip {
        IpAddr::V4(ip) => ip.to_ipv6_mapped().octets(),
        IpAddr::V6(ip) => ip.octets(),
    }
}
