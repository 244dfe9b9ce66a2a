//! Who has which controller.

use serde_json::Value;
use stringphone_shared::games::Seat;
use stringphone_shared::room::{Command, Member, MemberId, Snapshot};
use yew::prelude::*;

use crate::parts::art::badge;
use crate::parts::name::name;
use crate::session::Action;

pub fn screen(room: &Snapshot) -> Option<&Member> {
    member(room, &room.current.position.view["screen"])
}

pub fn holders(room: &Snapshot) -> impl Iterator<Item = (Seat, Option<&Member>)> {
    let ids = room.current.position.view["holders"].as_array().into_iter().flatten();
    (0..).map(Seat).zip(ids.map(|id| member(room, id)))
}

pub fn controller_of(room: &Snapshot, id: MemberId) -> Option<Seat> {
    holders(room)
        .find(|(_, holder)| holder.is_some_and(|holder| holder.id == id))
        .map(|(seat, _)| seat)
}

pub fn chips(room: &Snapshot) -> Html {
    let chip = |(seat, holder): (Seat, Option<&Member>)| {
        html! {
            <li class={classes!("chip", holder.is_some_and(|holder| !holder.present).then_some("away"))}>
                { badge(seat) }<i>{ seat.0 + 1 }</i>{ holder.map_or(html! { <span class="faint">{ "Free" }</span> }, |holder| name(&holder.name)) }
            </li>
        }
    };
    html! { <ul class="party holders" aria-label="Controllers">{ for holders(room).map(chip) }</ul> }
}

/// Gives a row for each person, in which the opener picks their controller.
pub fn choices(room: &Snapshot, act: &Callback<Action>) -> Html {
    let row = |person: &Member| {
        let choice = |(seat, _): (Seat, _)| {
            let (is_own, command) = (
                controller_of(room, person.id) == Some(seat),
                Command::GiveSeat { seat, member: person.id },
            );
            html! {
                <button class="button" aria-label={format!("Controller {} for {}", seat.0 + 1, person.name)} aria-pressed={is_own.to_string()}
                    onclick={act.reform(move |_| Action::Do(command.clone()))}>{ badge(seat) }{ seat.0 + 1 }</button>
            }
        };
        html! { <><h3>{ name(&person.name) }</h3><div class="choices">{ for holders(room).map(choice) }</div></> }
    };
    room.members
        .iter()
        .filter(|member| member.present && !member.screen && member.computer.is_none())
        .map(row)
        .collect()
}

fn member<'a>(room: &'a Snapshot, id: &Value) -> Option<&'a Member> {
    room.member(MemberId(id.as_u64()? as u32))
}
