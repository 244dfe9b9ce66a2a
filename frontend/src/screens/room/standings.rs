//! The evening's standings: the points for places, across all the room's games.

use stringphone_shared::room::{Member, Snapshot};
use yew::prelude::*;

use crate::parts::name::{name, ordinal};

/// Lists all who are here or have points, best first.
pub fn standings(room: &Snapshot) -> Html {
    let listed = || {
        room.members.iter().filter(|member| !member.screen && (member.present || member.points > 0))
    };
    let above = |member: &Member| listed().filter(|other| other.points > member.points).count();
    let in_place = |place| {
        listed().filter(move |member| above(member) == place).map(move |member| (place, member))
    };
    let row = |(place, member): (usize, &Member)| {
        html! {
            <li class={classes!((place == 0 && member.points > 0).then_some("leader"), (!member.present).then_some("faint"))}>
                <i>{ (member.points > 0).then(|| ordinal(place + 1)) }</i>{ name(&member.name) }<b title="Points">{ member.points }</b>
            </li>
        }
    };
    html! { <ol class="standings" aria-label="Standings">{ for (0..room.members.len()).flat_map(in_place).map(row) }</ol> }
}
