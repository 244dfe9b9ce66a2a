//! All that can be pressed on a couch game's phone.

use crate::games::Button;

/// Something that goes down and up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A control of the player's controller.
    Button(Button),
    /// The opener's mouse button.
    Click,
    /// The opener's wish to load the game again.
    Restart,
}

impl Control {
    /// The controls in the order of their counts on the wire.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Button::ALL.into_iter().map(Self::Button).chain([Self::Click, Self::Restart])
    }
}
