//! The browser's other physical layer: an unordered WebRTC data channel with no retransmits.

use gloo_events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    MessageEvent, RtcDataChannel, RtcDataChannelInit, RtcDataChannelType, RtcPeerConnection,
    RtcSdpType, RtcSessionDescriptionInit,
};
use yew::Callback;

use super::signal::{ChannelEvent, Signal};

/// This many bytes may wait in a stalled channel. Further datagrams are dropped, as by a router.
const MAX_BUFFERED: u32 = 16 * 1024;

/// Dropping it closes the channel, and nothing more is heard from it.
pub struct DataChannel {
    connection: RtcPeerConnection,
    channel: RtcDataChannel,
    _listener: EventListener,
}

impl DataChannel {
    /// Makes an offer, unless the browser has no WebRTC. It names no STUN server, since the relay needs no candidates.
    pub fn offer(signals: &Callback<Signal>) -> Option<Self> {
        let (connection, settings) = (RtcPeerConnection::new().ok()?, RtcDataChannelInit::new());
        settings.set_ordered(false);
        settings.set_max_retransmits(0);
        // Both ends know of the channel beforehand, which saves a round trip.
        settings.set_negotiated(true);
        settings.set_id(0);
        let channel = connection.create_data_channel_with_data_channel_dict("", &settings);
        channel.set_binary_type(RtcDataChannelType::Arraybuffer);

        let (offering, on_offer, on_message) =
            (connection.clone(), signals.reform(Signal::Channel), signals.reform(Signal::Channel));
        spawn_local(async move {
            if let Ok(offer) = JsFuture::from(offering.create_offer()).await
                && JsFuture::from(offering.set_local_description(offer.unchecked_ref()))
                    .await
                    .is_ok()
                && let Some(offer) = offering.local_description()
            {
                on_offer.emit(ChannelEvent::Offer(offer.sdp()));
            }
        });
        let listener = EventListener::new(&channel, "message", move |event| {
            on_message.emit(ChannelEvent::Message(
                Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec(),
            ));
        });
        Some(Self { connection, channel, _listener: listener })
    }

    pub fn handle_answer(&self, answer: &str) {
        let description = RtcSessionDescriptionInit::new(RtcSdpType::Answer);
        description.set_sdp(answer);
        let accepting = JsFuture::from(self.connection.set_remote_description(&description));
        // A channel that fails is one that stays silent.
        spawn_local(async { _ = accepting.await });
    }

    /// Sends a message, or loses it.
    pub fn send(&self, message: &[u8]) {
        if self.channel.buffered_amount() < MAX_BUFFERED {
            let _ = self.channel.send_with_u8_array(message);
        }
    }
}

impl Drop for DataChannel {
    fn drop(&mut self) {
        self.connection.close();
    }
}
