//! Answers pages' offers.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use str0m::change::SdpOffer;
use str0m::channel::{ChannelConfig, Reliability};
use str0m::{Candidate, RtcConfig};

use super::channel::Channel;
use super::inbox::Inboxes;
use crate::serve::port::{Path, Port};

/// A browser's offer of one data channel has about 500 bytes.
const MAX_OFFER: usize = 4096;
/// The most that SCTP keeps for a page that does not acknowledge. Further datagrams are dropped, as by a router.
const MAX_BUFFERED: usize = 16 * 1024;

pub struct Channels {
    port: Arc<Port>,
    inboxes: Inboxes,
    max_channels: usize,
    /// Holds the certificate, which is made for the first channel and serves all.
    config: OnceLock<Option<RtcConfig>>,
}

impl Channels {
    pub fn new(port: Arc<Port>, max_channels: usize) -> Self {
        Self { port, inboxes: Inboxes::default(), max_channels, config: OnceLock::new() }
    }

    /// Takes a packet from the public port, if it is a channel's.
    pub fn take(&self, path: Path, packet: &[u8]) -> bool {
        self.inboxes.deliver(path, packet)
    }

    /// Gives a channel and the answer that sends the page to `address`, unless the offer is declined.
    pub fn answer(&self, offer: &str, address: SocketAddr) -> Option<(Box<Channel>, String)> {
        let media: Vec<_> = offer.lines().filter(|line| line.starts_with("m=")).collect();
        let is_one_channel = matches!(media[..], [only] if only.starts_with("m=application"));
        (offer.len() <= MAX_OFFER && is_one_channel && self.inboxes.count() < self.max_channels)
            .then_some(())?;
        let lines = offer.lines().filter(|line| !line.starts_with("a=candidate"));
        let offer =
            SdpOffer::from_sdp_string(&lines.flat_map(|line| [line, "\r\n"]).collect::<String>())
                .ok()?;

        let mut rtc = self.config.get_or_init(configure).clone()?.build(Instant::now());
        rtc.add_local_candidate(Candidate::host(address, "udp").ok()?);
        let answer = rtc.sdp_api().accept_offer(offer).ok()?.to_sdp_string();
        let id = rtc.direct_api().create_data_channel(ChannelConfig {
            ordered: false,
            reliability: Reliability::MaxRetransmits { retransmits: 0 },
            negotiated: Some(0),
            ..ChannelConfig::default()
        });
        let inbox = self.inboxes.open(rtc.direct_api().local_ice_credentials().ufrag);
        Some((Box::new(Channel::new(rtc, id, inbox, self.port.clone(), address)), answer))
    }
}

fn configure() -> Option<RtcConfig> {
    let crypto = str0m::crypto::from_feature_flags();
    let config = RtcConfig::new().set_dtls_cert(crypto.dtls_provider.generate_certificate()?);
    Some(
        config
            .set_crypto_provider(Arc::new(crypto))
            .set_ice_lite(true)
            .clear_codecs()
            .set_sctp_max_buffered_amount(MAX_BUFFERED),
    )
}
