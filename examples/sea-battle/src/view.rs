//! Arranging a fleet, and then the two seas.

use stringphone::parts::art::{badge, icon, seat_class};
use stringphone::parts::entropy;
use stringphone::parts::grid::{Cell, grid};
use stringphone::prelude::*;

use crate::rules::{Move, SeaBattle};
use crate::sea::{Sea, Ship, Square, random_fleet};

/// A square's side, in the units of the drawing.
const UNIT: u32 = 10;

pub struct SeaBattleView;

impl MoveView for SeaBattleView {
    type Rules = SeaBattle;
    const ABOUT: About = About {
        blurb: "Hide your fleet, and sink theirs.",
        rules: SeaBattle::HELP,
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="3" stroke-linejoin="round">
            <path d="M34 50V34h10V22h10v12h12v16" fill="#fffaf0"/><path d="M8 50h80L74 72H20z" fill="#d93a2f"/>
            <path d="M4 70q11-9 22 0t22 0 22 0 22 0v20H4z" fill="#58b7e6"/></svg>"##,
    };

    fn board(props: MoveProps<SeaBattle>) -> Html {
        match props.seat.filter(|seat| !props.view.is_placed[seat.index()]) {
            // The key gives each player of a shared phone a fleet of their own.
            Some(seat) => {
                let key = format!("{} {}", seat.0, props.view.size);
                html! { <Harbour {key} ..props /> }
            }
            None => battle(&props),
        }
    }
}

/// A tap on a ship picks it up, a second tap turns it, and a tap on open water moves it there.
#[function_component]
fn Harbour(props: &MoveProps<SeaBattle>) -> Html {
    let size = props.view.size;
    let fleet = use_state(|| random_fleet(size, &mut entropy()));
    let picked = use_state(|| 0);
    let cell = |square: Square| {
        let (fleet, picked) = (fleet.clone(), picked.clone());
        let here = fleet.iter().position(|ship| ship.covers(square));
        let what =
            here.map_or("water", |index| if index == *picked { "picked ship" } else { "ship" });
        let press = Callback::from(move |()| match here {
            Some(index) if index != *picked => picked.set(index),
            _ => fleet.set(moved(&fleet, *picked, square, size)),
        });
        Cell {
            label: format!("{square}: {what}"),
            class: Classes::new(),
            content: Html::default(),
            press: props.may_play.then_some(press),
        }
    };
    let ready = props.may_play.then(|| {
        let placed = Move::Place(fleet.to_vec());
        props.play.reform(move |_| placed.clone())
    });
    let shuffle = props.may_play.then(|| {
        let fleet = fleet.clone();
        Callback::from(move |_| fleet.set(random_fleet(size, &mut entropy())))
    });
    let (sea, is_sent) =
        (Sea { ships: fleet.to_vec(), shots: Vec::new() }, (!props.may_play).to_string());
    html! { <>
        <div class="stage harbour">
            <style>{ include_str!("view.css") }</style>
            <div class={classes!("sea", props.seat.map(seat_class))}>
                { chart(&sea, size, Some(fleet[*picked])) }{ grid(Square::all(size).map(cell).collect()) }
            </div>
            <p>{ "Tap a ship, and then the water to move it. Tap it again to turn it." }</p>
        </div>
        <div class="controls">
            <button class="button" aria-disabled={is_sent.clone()} onclick={shuffle}>{ icon("again") }{ "Shuffle" }</button>
            <button class="button primary" aria-disabled={is_sent} onclick={ready}>{ "Ready" }</button>
        </div>
    </> }
}

/// Puts a ship in the free place that is nearest to a square, and turns it if it is there already.
fn moved(fleet: &[Ship], index: usize, to: Square, size: u8) -> Vec<Ship> {
    let ship = fleet[index];
    let is_upright = ship.is_upright != ship.covers(to);
    let is_free = |place: &Ship| {
        place.is_upright == is_upright
            && fleet.iter().all(|&other| other == ship || !other.overlaps(*place))
    };
    let distance = |place: &Ship| {
        place.squares().map(|at| u32::from(at.x.abs_diff(to.x) + at.y.abs_diff(to.y))).sum::<u32>()
    };
    let mut fleet_after = fleet.to_vec();
    fleet_after[index] =
        Ship::all(size, ship.length).filter(is_free).min_by_key(distance).unwrap_or(ship);
    fleet_after
}

/// The sea to fire at is large, and one's own is small. Until the firing starts they change places.
fn battle(props: &MoveProps<SeaBattle>) -> Html {
    let SeaBattle { size, ref seas, .. } = props.view;
    let own = props.side.unwrap_or(Seat(0));
    let other = Seat(1 - own.0);
    let (large, small) = if props.view.is_placing() { (own, other) } else { (other, own) };
    let sea = &seas[large.index()];
    let cell = |square: Square| {
        let what = match (sea.shot_at(square), sea.ship_at(square)) {
            (_, Some(ship)) if sea.is_sunk(ship) => "sunk",
            (Some(true), _) => "hit",
            (Some(false), _) => "miss",
            (None, Some(_)) => "ship",
            (None, None) => "open",
        };
        let press = props
            .legal
            .contains(&Move::Fire(square))
            .then(|| props.play.reform(move |()| Move::Fire(square)));
        Cell {
            label: format!("{square}: {what}"),
            class: Classes::new(),
            content: Html::default(),
            press,
        }
    };
    let tally = |seat: Seat| {
        let afloat = seas[seat.index()].afloat(size);
        let hull = |length: &u8| html! { <i style={format!("--length:{length}")} /> };
        html! {
            <p class={seat_class(seat)}>
                { badge(seat) }<b>{ report(&seas[seat.index()]) }</b>
                <span role="img" aria-label={format!("{} ships afloat", afloat.len())}>{ for afloat.iter().map(hull) }</span>
            </p>
        }
    };
    html! {
        <div class="stage battle">
            <style>{ include_str!("view.css") }</style>
            <div>
                <div class={classes!("sea", seat_class(large), props.may_play.then_some("aiming"))}>
                    { chart(sea, size, None) }{ grid(Square::all(size).map(cell).collect()) }
                </div>
                <aside>
                    <div class={classes!("sea", seat_class(small))}>{ chart(&seas[small.index()], size, None) }</div>
                    <div aria-live="polite">{ tally(large) }{ tally(small) }</div>
                </aside>
            </div>
        </div>
    }
}

fn report(sea: &Sea) -> String {
    match sea.shots.last() {
        None => "Unharmed".into(),
        Some(&(square, false)) => format!("Miss at {square}"),
        Some(&(square, true)) if sea.sunk().any(|ship| ship.covers(square)) => {
            format!("Sunk at {square}")
        }
        Some(&(square, true)) => format!("Hit at {square}"),
    }
}

fn chart(sea: &Sea, size: u8, picked: Option<Ship>) -> Html {
    let side = UNIT * u32::from(size);
    let lines: String = (1..u32::from(size))
        .map(|line| format!("M{0} 0v{side}M0 {0}h{side}", UNIT * line))
        .collect();
    let middle =
        |square: Square| [square.x, square.y].map(|along| UNIT * u32::from(along) + UNIT / 2);
    let hull = |&ship: &Ship| {
        let ([x, y], keel) = (middle(ship.start), UNIT * u32::from(ship.length - 1));
        let style =
            format!("translate:{x}px {y}px;rotate:{}deg", if ship.is_upright { 90 } else { 0 });
        html! {
            <g class={classes!("ship", sea.is_sunk(ship).then_some("sunk"), (picked == Some(ship)).then_some("picked"))} {style}>
                <path d={format!("M-.5-3.5h{0}q4 1 6 3.5q-2 2.5-6 3.5h-{0}a3.5 3.5 0 0 1 0-7z", keel - 1)} />
                { for (0..keel).step_by(UNIT as usize).chain([keel - 1]).map(|along| html! { <circle cx={along.to_string()} r="1.3" /> }) }
            </g>
        }
    };
    let shot = |&(square, is_hit): &(Square, bool)| {
        let [x, y] = middle(square);
        html! {
            <g class="shot" style={format!("translate:{x}px {y}px")}>
                if is_hit {
                    <path d="M0-4.4l1.2 2.3 2.5-.9-1 2.4 1.8 1.7-2.6.4v2.6l-1.9-1.7-2.1 1.6.1-2.6-2.5-.6 2-1.6-1-2.4 2.5.9z" />
                } else {
                    <circle r="1.8" />
                }
            </g>
        }
    };
    html! {
        <svg viewBox={format!("0 0 {side} {side}")} aria-hidden="true">
            <path class="lines" d={lines} />
            <g>{ for sea.ships.iter().map(hull) }</g>
            <g>{ for sea.shots.iter().map(shot) }</g>
        </svg>
    }
}
