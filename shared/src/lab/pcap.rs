//! Writes UDP datagrams as a capture file.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use etherparse::PacketBuilder;
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};

const HOP_LIMIT: u8 = 64;

pub struct Capture(PcapWriter<Vec<u8>>);

impl Capture {
    pub fn new() -> Self {
        let header = PcapHeader { datalink: DataLink::RAW, ..PcapHeader::default() };
        Self(PcapWriter::with_header(Vec::new(), header).expect("a Vec takes every write"))
    }

    /// `time` counts from 1970.
    pub fn add(&mut self, time: Duration, from: SocketAddr, to: SocketAddr, datagram: &[u8]) {
        let ip = match (from.ip(), to.ip()) {
            (IpAddr::V4(from), IpAddr::V4(to)) => {
                PacketBuilder::ipv4(from.octets(), to.octets(), HOP_LIMIT)
            }
            (from, to) => PacketBuilder::ipv6(as_v6(from), as_v6(to), HOP_LIMIT),
        };
        let mut packet = Vec::new();
        ip.udp(from.port(), to.port())
            .write(&mut packet, datagram)
            .expect("a datagram fits a packet");
        self.0
            .write_packet(&PcapPacket::new(time, packet.len() as u32, &packet))
            .expect("the packet is small");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_writer()
    }
}

fn as_v6(ip: IpAddr) -> [u8; 16] {
    match ip {
        IpAddr::V4(ip) => ip.to_ipv6_mapped().octets(),
        IpAddr::V6(ip) => ip.octets(),
    }
}
