//! What the room's screen shows while it has no room to draw.

use stringphone_shared::room::{Connection, Reason, Refusal, RoomCode};
use yew::prelude::*;

use crate::browser::route::Route;
use crate::browser::window;
use crate::parts::notice::{button, notice};
use crate::session::Facts;

pub fn connecting(
    connection: &Connection,
    &Facts { is_host_away, is_hosting, .. }: &Facts,
    is_relay_reachable: Option<bool>,
    home: Html,
) -> Html {
    let is_on_device = !is_hosting && room_code().is_some_and(RoomCode::is_on_device);
    match connection {
        Connection::Dialling { failures: 3.. } if is_host_away => notice(
            "The host is away",
            "This room lives on a player's device. Check the code, or ask them to open it again. This page keeps trying.",
            [home],
        ),
        Connection::Knocking => notice(
            "Knock, knock",
            "Waiting for whoever runs this room to let you in. Keep this page open.",
            [home],
        ),
        Connection::StoreDown => notice(
            "One moment",
            "The relay cannot save rooms at present. This page carries on once it can.",
            [home],
        ),
        _ if is_on_device && (is_host_away || is_relay_reachable.is_none()) => {
            notice("One moment", "Calling the host…", [home])
        }
        Connection::Dialling { .. } if is_relay_reachable == Some(true) => notice(
            "The string is cut",
            "The site answers, but WebSockets do not get through. If you host it, have your proxy pass on the Upgrade, Connection and Host headers. If not, try another network. This page keeps trying.",
            [home],
        ),
        Connection::Dialling { failures: 2.. } => notice(
            "No answer yet",
            "The relay cannot be reached. Check your connection; this page keeps trying.",
            [home],
        ),
        _ => notice("One moment", "Calling the room…", [home]),
    }
}

/// Reads the address bar, which has the code even if this screen opened the room itself.
fn room_code() -> Option<RoomCode> {
    Route::current().room()
}

pub fn refused(
    refusal: &Refusal,
    take_over: Callback<RoomCode>,
    join_as_another: Callback<RoomCode>,
    home: Html,
) -> Html {
    let with_code = |enter: Callback<RoomCode>| {
        Callback::from(move |()| room_code().into_iter().for_each(|code| enter.emit(code)))
    };
    let take_over = button("Continue here", true, with_code(take_over));
    let reload =
        |label| button(label, true, Callback::from(|()| drop(window().location().reload())));
    match refusal.reason {
        Reason::InUse => {
            let another = button("Join as another player", false, with_code(join_as_another));
            notice(
                "You are already here",
                "This room is open in another tab of this browser.",
                [take_over, another],
            )
        }
        Reason::Displaced => notice(
            "Continued elsewhere",
            "Your seat moved to another tab or device.",
            [take_over, home],
        ),
        Reason::Version => notice(
            "This page is out of date",
            "The relay runs another version. Reload to carry on.",
            [reload("Reload")],
        ),
        Reason::Removed => {
            notice("You are out of this room", &refusal.message, [reload("Try again"), home])
        }
        Reason::UnknownRoom => notice("Nobody on the line", &refusal.message, [home]),
        _ => notice("Could not get in", &refusal.message, [reload("Try again"), home]),
    }
}
