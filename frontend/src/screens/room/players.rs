//! Draws two players as tin cans, whose string shows the state of the connection. More players
//! are drawn as a list.

use stringphone_shared::games::{Seat, Standings};
use stringphone_shared::room::{Connection, Member, Snapshot};
use yew::prelude::*;

use super::clock::clock;
use super::props::TableProps;
use crate::parts::art::{badge, mark, seat_class};
use crate::parts::name::{name, ordinal};

/// Players begin to feel a round trip of this many milliseconds.
const SLOW_MS: u32 = 300;

const HANGING: &str = "M0 26Q50 58 100 26";
const SNAPPED: &str = "M0 26Q26 28 34 50M100 26Q74 28 66 50";

pub fn players(props: &TableProps) -> Html {
    let current = &props.room.current;
    match current.seats {
        _ if let Some(standings) =
            current.standings.as_ref().filter(|standings| !standings.places.is_empty()) =>
        {
            result_card(props, standings)
        }
        0 | 1 => Html::default(),
        2 => pair(props),
        _ => party(props),
    }
}

/// Lists the players by their places, with any scores and teams.
fn result_card(props: &TableProps, Standings { places, scores, teams, .. }: &Standings) -> Html {
    let room = &props.room;
    let in_place = |place| {
        room.players()
            .filter(move |(seat, _)| places.get(seat.index()) == Some(&place))
            .map(move |player| (place, player))
    };
    let chip = |(place, (seat, member)): (u8, (Seat, &Member))| {
        html! {
            <li class={classes!("chip", (member.id == room.you).then_some("own"), (place == 1).then_some("to-move"))}>
                if places.iter().any(|&other| other != place) { <i title="Place">{ ordinal(place.into()) }</i> }
                { badge(seat) }{ name(&member.name) }
                if let Some(team) = teams.get(seat.index()) { <small title="Team">{ char::from(b'A' + team % 26) }</small> }
                if let Some(score) = scores.get(seat.index()) { <b title="Score">{ score }</b> }
            </li>
        }
    };
    html! { <ol class="party places" aria-label="Places">{ for (1..=places.iter().copied().max().unwrap_or(0)).flat_map(in_place).map(chip) }</ol> }
}

fn party(props: &TableProps) -> Html {
    let room = &props.room;
    let chip = |(seat, member): (Seat, &Member)| {
        let to_move = room.current.position.acting().contains(&seat);
        let class = classes!(
            "chip",
            (!member.present).then_some("away"),
            (member.id == room.you).then_some("own"),
            to_move.then_some("to-move")
        );
        html! {
            <li {class} title={(!member.present).then_some("Away")}>
                { badge(seat) }{ name(&member.name) }<b title="Wins">{ member.wins }</b>{ clock(props, seat) }
            </li>
        }
    };
    html! { <ul class="party" aria-label="Players and their wins">{ for room.players().map(chip) }</ul> }
}

fn pair(props: &TableProps) -> Html {
    let (room, connection) = (&props.room, props.connection.as_ref());
    // People keep their side when a rematch swaps the seats, and one's own can is on the left.
    let mut seated: Vec<_> = room.players().collect();
    let you = connection.map(|_| room.you);
    if let [(_, first), (_, second)] = seated[..] {
        let place = |member: &Member| {
            (Some(member.id) != you, room.members.iter().position(|other| other.id == member.id))
        };
        if place(second) < place(first) {
            seated.reverse();
        }
    }
    let can = |side| can(props, seated.get(side).copied(), side == 1);
    html! { <div class="players">{ string(room, connection) }{ can(0) }{ can(1) }</div> }
}

fn can(props: &TableProps, player: Option<(Seat, &Member)>, mirrored: bool) -> Html {
    let (room, online) = (&props.room, props.is_online());
    let seat = player.map(|(seat, _)| seat);
    let away =
        online && player.is_none_or(|(_, member)| !member.present && !room.current.is_slow());
    let to_move = seat.is_some_and(|seat| room.current.position.acting().contains(&seat));
    let class = classes!(
        "player",
        seat.map(seat_class),
        to_move.then_some("to-move"),
        away.then_some("away")
    );
    html! {
        <div {class}>
            <svg viewBox="0 0 72 52" aria-hidden="true">
                <g transform={mirrored.then_some("translate(72) scale(-1 1)")}>
                    <use href="#can" />
                    <g transform="translate(43 27) scale(.38)">{ seat.map(mark) }</g>
                </g>
            </svg>
            { seat.and_then(|seat| clock(props, seat)) }
            <p class="who">
                if let Some((_, member)) = player {
                    <span class="wins" role="img" aria-label={format!("{} won", member.wins)}>{ member.wins }</span>
                    { name(&member.name) }
                    if away { <small>{ "away" }</small> }
                    else if !props.is_pass_and_play() && member.id == room.you { <small>{ "you" }</small> }
                } else {
                    <span class="faint">{ "Free seat" }</span>
                }
            </p>
        </div>
    }
}

/// Gives the connection's quality as a CSS class, and in words.
fn connection_quality(connection: &Connection) -> (&'static str, String) {
    match connection {
        Connection::Online { round_trip: None } => ("good", "Connected".into()),
        Connection::Online { round_trip: Some(time) } => {
            let millis = (time.as_millis() as u32).max(1);
            (if millis < SLOW_MS { "good" } else { "weak" }, format!("{millis} ms"))
        }
        Connection::Shaky => ("weak", "Weak".into()),
        Connection::StoreDown => ("weak", "Paused".into()),
        _ => ("lost", "Offline".into()),
    }
}

pub fn connection_label(connection: &Connection) -> Html {
    let (quality, text) = connection_quality(connection);
    html! { <p class={format!("signal {quality}")} title="Your connection">{ text }</p> }
}

fn string(room: &Snapshot, connection: Option<&Connection>) -> Html {
    let quality = connection.map_or("good", |connection| connection_quality(connection).0);
    html! {
        <div class={if quality == "good" { "string taut" } else { "string" }}>
            // A new element plays its animation again, so every move plucks the string.
            <svg viewBox="0 0 100 52" preserveAspectRatio="none" aria-hidden="true">
                <path key={room.current.position.moves.len()} d={if quality == "lost" { SNAPPED } else { HANGING }} />
            </svg>
            { connection.map(connection_label) }
        </div>
    }
}
