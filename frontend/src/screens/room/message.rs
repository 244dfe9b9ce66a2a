//! What the table's buttons ask of the table itself. What they ask of the session is an `Action`.

use stringphone_shared::room::MemberId;
use yew::{Callback, Html};

use super::props::TableProps;

/// Gives a sheet's class, title and content.
pub type Describe =
    fn(&TableProps, Panel, &Callback<Message>) -> Option<(&'static str, &'static str, Html)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Chat,
    Menu,
    Rules,
    Match,
    SetUp,
    Computer,
    Past,
    Standings,
    /// Asks before a match is taken from a player who is late.
    Claim,
    /// Asks before the score is reset.
    Reset,
    /// Asks before this member is made the opener.
    Promote(MemberId),
    /// Asks before this member is removed.
    Remove(MemberId),
    /// Asks before the page that hosts the room is left.
    Leave,
}

#[derive(Clone, Copy)]
pub enum Message {
    Open(Panel),
    Close,
    FetchSheets,
    Sheets(Option<Describe>),
    /// Holds the game's own controls back for a moment, or lets them go.
    Guard(bool),
    /// Puts the replay of the match with this number in the board's place, or takes it away.
    Replay(Option<u32>),
    /// Shows the present match after so many moves. From its last move on, that is the game itself.
    LookAt(usize),
    ToggleChatMute,
    ToggleSound,
    /// The player would rather carry on as they are than answer the present question.
    Dismiss,
    /// In pass and play, the device has reached the player whose turn it is.
    RevealSecrets,
}

impl Message {
    /// Makes the callback for a button that sends this message.
    pub fn on_press(self, send: &Callback<Self>) -> Callback<()> {
        send.reform(move |()| self)
    }
}
