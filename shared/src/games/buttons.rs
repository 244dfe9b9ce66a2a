//! The controls of a phone that is used as a controller.

use std::fmt;
use std::str::FromStr;

/// One control of a controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    Start,
}

impl Button {
    /// Every control, in the order in which they are declared.
    pub const ALL: [Self; 9] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::A,
        Self::B,
        Self::X,
        Self::Y,
        Self::Start,
    ];
    /// The four directions.
    pub const CROSS: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Its name in a manifest, in the notation of [`Held`], and for a screen reader.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "a", "b", "x", "y", "start"][self as usize]
    }

    /// The control of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// The controls that are held down. It can be a tick game's input, and is written like `up+left+a`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Held(u16);

impl Held {
    /// Whether this control is down.
    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    /// The controls that are down.
    pub fn buttons(self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(move |&button| self.has(button))
    }

    /// The direction, to the right and downwards. Each is -1, 0 or 1.
    pub fn direction(self) -> [i8; 2] {
        let axis = |less, more| i8::from(self.has(more)) - i8::from(self.has(less));
        [axis(Button::Left, Button::Right), axis(Button::Up, Button::Down)]
    }
}

impl FromIterator<Button> for Held {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | 1 << button as u16))
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.buttons().map(Button::name).collect::<Vec<_>>().join("+"))
    }
}

impl FromStr for Held {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.split(['+', ' ', ','])
            .filter(|word| !word.is_empty())
            .map(Button::named)
            .collect::<Option<_>>()
            .ok_or(())
    }
}
