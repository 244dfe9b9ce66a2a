//! Decides which tab of a browser runs a room that the browser hosts.

use js_sys::Date;
use stringphone_shared::room::RoomCode;

use crate::browser::entropy;
use crate::browser::storage::Scope;

/// A tab that has not renewed its lease for so many seconds is frozen or gone. A live one hears a
/// heartbeat far more often.
const SECONDS: u32 = 8;

/// Dropping it lets another tab take over at once.
pub struct Lease {
    key: String,
    tab: String,
}

impl Lease {
    pub fn new(room: RoomCode) -> Self {
        Self { key: format!("2.lease.{room}"), tab: entropy().draw().to_string() }
    }

    /// Takes or renews the lease, unless another tab has it, and says whether this tab does.
    pub fn take(&self) -> bool {
        let now = (Date::now() / 1000.0) as u32;
        match self.holder() {
            Some((tab, renewed)) if tab != self.tab && renewed.abs_diff(now) < SECONDS => {
                return false;
            }
            Some((_, renewed)) if renewed == now => {}
            _ => _ = Scope::Browser.set(&self.key, &format!("{} {now}", self.tab)),
        }
        true
    }

    pub fn release(&self) {
        if self.holder().is_some_and(|(tab, _)| tab == self.tab) {
            Scope::Browser.remove(&self.key);
        }
    }

    fn holder(&self) -> Option<(String, u32)> {
        let text = Scope::Browser.get(&self.key)?;
        let (tab, renewed) = text.split_once(' ')?;
        Some((tab.into(), renewed.parse().ok()?))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release();
    }
}
