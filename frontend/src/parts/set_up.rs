//! The opener's choice of game and clock. The room, its people and its score stay.

use stringphone_shared::room::{Command, Snapshot, TimeControl};
use yew::prelude::*;

use crate::edition;
use crate::games::View;
use crate::session::Action;

/// Minutes, and seconds added for each move.
const CLOCKS: [(u32, u32); 5] = [(1, 0), (3, 2), (5, 3), (10, 0), (15, 10)];

pub fn set_up(room: &Snapshot, online: bool, act: &Callback<Action>) -> Html {
    let current = &room.current;
    let present = current.clocks.as_ref().map(|clocks| clocks.control);
    let choice = |chosen: bool, game: &str, clock, face: Html| {
        let command = Command::SetUp { game: game.into(), seats: None, clock };
        let onclick = (!chosen).then(|| act.reform(move |_| Action::Do(command.clone())));
        html! { <button class="button" aria-pressed={chosen.to_string()} {onclick}>{ face }</button> }
    };
    let game = |view: &View| {
        let face =
            html! { <>{ Html::from_html_unchecked(view.about.picture.into()) }{ view.title }</> };
        choice(view.id == current.game, view.id, present.filter(|_| !view.is_real_time), face)
    };
    let clock = |clock: Option<TimeControl>| {
        choice(
            clock == present,
            &current.game,
            clock,
            clock.map_or("None".into(), |clock| clock.to_string().into()),
        )
    };
    let clocks =
        CLOCKS.map(|(minutes, increment)| Some(TimeControl { seconds: 60 * minutes, increment }));
    html! {
        <>
            if online { <div class="choices pictured" role="group" aria-label="Game">{ for edition::views().iter().map(game) }</div> }
            if current.position.tick.is_none() {
                <h3>{ "Clock" }</h3>
                <p class="faint">{ "Minutes each, plus seconds for every move." }</p>
                <div class="choices" role="group" aria-label="Clock">{ for [None].into_iter().chain(clocks).map(clock) }</div>
            }
        </>
    }
}
