//! What the table's buttons ask of the table itself. What they ask of the session is an `Action`.

use yew::Callback;

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Chat,
    Menu,
    Rules,
    Match,
    SetUp,
    Computer,
    /// The replay takes the board's place. Every other panel is a sheet.
    Replay,
}

#[derive(Clone, Copy)]
pub enum Message {
    Open(Panel),
    Close,
    ToggleChatMute,
    ToggleSound,
    /// The player would rather wait for an absent opponent than claim the win.
    DismissClaim,
    /// A shared screen has reached the player whose turn it is.
    RevealSecrets,
}

impl Message {
    /// Makes the callback for a button that sends this message.
    pub fn on_press(self, send: &Callback<Self>) -> Callback<()> {
        send.reform(move |()| self)
    }
}
