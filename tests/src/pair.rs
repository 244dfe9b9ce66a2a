//! A phone and a terminal in one room.

use crate::{Phone, Relay, Terminal};

/// A phone that has opened a room from `home`, and the terminal that joined it.
pub fn phone_and_terminal(relay: &Relay, home: &str) -> (Phone, Terminal) {
    let phone = Phone::at(&format!("{home}?new=connect4"));
    let terminal = join(relay, &phone);
    phone.says("Your turn");
    (phone, terminal)
}

/// A terminal that has joined the phone's room.
pub fn join(relay: &Relay, phone: &Phone) -> Terminal {
    Terminal::join(relay.udp, &phone.room(), "Bo")
}
