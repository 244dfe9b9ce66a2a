//! The opener's choice of game and clock. The room, its people and its score stay.

use stringphone_shared::room::{Command, TimeControl};
use yew::prelude::*;

use super::props::TableProps;
use crate::games::View;
use crate::session::Action;

/// Each clock has its minutes, and the seconds that a move adds.
const CLOCKS: [(u32, u32); 5] = [(1, 0), (3, 2), (5, 3), (10, 0), (15, 10)];

pub fn set_up(props: &TableProps) -> Html {
    let TableProps { catalogue, room, act, .. } = props;
    let (current_game, current_clock) = match &room.next {
        Some(next) => (&next.game, next.clock),
        None => (&room.current.game, room.current.clocks.as_ref().map(|clocks| clocks.control)),
    };
    let choice = |chosen: bool, game: &str, clock, label: Html| {
        let command = Command::Propose { game: game.into(), seats: None, clock };
        let onclick = (!chosen).then(|| act.reform(move |_| Action::Do(command.clone())));
        html! { <button class="button" aria-pressed={chosen.to_string()} {onclick}>{ label }</button> }
    };
    let game = |view: &View| {
        let label =
            html! { <>{ Html::from_html_unchecked(view.about.picture.into()) }{ view.title }</> };
        choice(
            view.id == current_game,
            view.id,
            current_clock.filter(|_| !view.is_real_time),
            label,
        )
    };
    let clock = |clock: Option<TimeControl>| {
        choice(
            clock == current_clock,
            current_game,
            clock,
            clock.map_or("None".into(), |clock| clock.to_string().into()),
        )
    };
    let clocks =
        CLOCKS.map(|(minutes, increment)| Some(TimeControl { seconds: 60 * minutes, increment }));
    html! {
        <>
            if props.is_online() { <div class="choices pictured" role="group" aria-label="Game">{ for catalogue.views.iter().map(game) }</div> }
            if catalogue.view(current_game).is_some_and(|view| !view.is_real_time) {
                <h3>{ "Clock" }</h3>
                <p class="faint">{ "Minutes each, plus seconds for every move." }</p>
                <div class="choices" role="group" aria-label="Clock">{ for [None].into_iter().chain(clocks).map(clock) }</div>
            }
        </>
    }
}
