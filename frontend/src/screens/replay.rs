//! The screen that a replay link opens.

use stringphone_shared::games::{Playthrough, Seat, Turn};
use stringphone_shared::room::Ending;
use yew::prelude::*;

use super::replayer::Replayer;
use crate::browser::replay::Replay;
use crate::browser::route::Route;
use crate::games::Catalogue;
use crate::parts::art::icon_button;
use crate::parts::notice::{button, notice};

pub fn replay_screen(catalogue: Catalogue, replay: Option<Replay>, go: &Callback<Route>) -> Html {
    let home = go.reform(|()| Route::Home);
    let Some(replay) = replay.and_then(|replay| checked(catalogue, replay)) else {
        let advice =
            "It may have been cut short, or be from a newer Stringphone. Ask for the whole link.";
        return notice("That replay cannot be played", advice, [button("Home", false, home)]);
    };
    html! {
        <main class="room">
            <header class="bar">
                { icon_button("quiet", "home", "Home", home) }
                <h1>{ catalogue.info(&replay.game).map(|info| info.title) }{ " replay" }</h1>
            </header>
            <Replayer {catalogue} {replay} />
        </main>
    }
}

/// Anyone can edit a link, so where its moves decide the match, they count and its words do not.
fn checked(catalogue: Catalogue, replay: Replay) -> Option<Replay> {
    let game = &catalogue.code(&replay.game, replay.version)?.game;
    // Elsewhere a draw by repetition must be claimed, and the game may have been lost instead.
    let was_unclaimed = matches!(replay.ending, Some(Ending::Other | Ending::OutOfTime));
    if let Turn::Over { winners } = Playthrough::of(game, &replay.transcript())?.turn()
        && !(winners.is_empty() && was_unclaimed)
    {
        return Some(Replay { winners, ending: None, ..replay });
    }
    let has_no_winner = matches!(
        replay.ending,
        Some(Ending::Agreed | Ending::TooLong | Ending::CalledOff | Ending::Unfinished)
    );
    let is_possible = match replay.winners[..] {
        [] => replay.ending != Some(Ending::Resigned),
        [Seat(0 | 1)] => replay.names.len() == 2 && !has_no_winner,
        _ => false,
    };
    is_possible.then_some(replay)
}
