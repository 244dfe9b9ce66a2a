//! Link ids that prove an address without the listener remembering anything.
//!
//! An id is the low 16 bits of the millisecond it was made, then 48 bits of a keyed hash of that
//! time and the caller's address. Once the 16 bits have come round again it no longer checks out.

use std::hash::{Hash, Hasher};
use std::net::SocketAddr;
use std::time::Duration;

use siphasher::sip::SipHasher24;

use super::packet::LinkId;
use crate::{Random, Time};

/// An id can open a link for this long after its welcome, which is enough to type it by hand.
pub(super) const LIFETIME: Duration = Duration::from_millis(1 << 16);

pub(super) struct Cookies(SipHasher24);

impl Cookies {
    pub fn new(random: &mut Random) -> Self {
        Self(SipHasher24::new_with_keys(random.draw(), random.draw()))
    }

    pub fn issue(&self, now: Time, caller: SocketAddr) -> LinkId {
        let mut hasher = self.0;
        (now, caller).hash(&mut hasher);
        LinkId(now.as_millis() << 48 | hasher.finish() >> 16)
    }

    /// When `id` was issued, if it was issued to `caller` and is still good.
    pub fn check(&self, now: Time, caller: SocketAddr, id: LinkId) -> Option<Time> {
        let age = (now.as_millis() as u16).wrapping_sub((id.0 >> 48) as u16);
        let issued = Time::from_millis(now.as_millis().checked_sub(age.into())?);
        (self.issue(issued, caller) == id).then_some(issued)
    }
}
