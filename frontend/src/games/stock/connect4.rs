//! Connect4 by touch, mouse and keys. Left and right move an arrow, and fire drops a piece.

use gloo_events::EventListener;
use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::connect4::{COLUMNS, Column, Connect4, ROWS};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::games::{About, TurnProps, TurnView};
use crate::parts::art::{icon, mark, seat_class};
use crate::parts::{is_within, on_key};

const MIDDLE: i32 = 3;
/// A press that travels further than this many pixels is a drag, and no longer a tap.
const TAP_SLOP: i32 = 8;

pub enum Message {
    Aim(Column),
    Step(i32),
    /// Drops a piece in the given column, or else at the arrow.
    Drop(Option<Column>),
    Press(PointerEvent),
    Slide(PointerEvent),
    Release(PointerEvent),
    Click(Column, MouseEvent),
}

/// Draws Connect4.
pub struct Connect4View {
    arrow: Column,
    columns: NodeRef,
    pressed_at: Option<(i32, i32)>,
    /// A drag drops on release, so the click that may follow it must not.
    dragged: bool,
    _keys: EventListener,
}

impl TurnView for Connect4View {
    type Rules = Connect4;
    const ABOUT: About = About {
        blurb: "Drop pieces in turn. The first to line up four wins.",
        rules: "Tap a column to drop a piece into it. With keys, move the arrow with left and right, and drop with down.
Four of your pieces in a line win: across, upright or slanting. A full board is a draw.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke-width="2.5" style="stroke:var(--line);color:#fff">
        <rect x="2" y="28" width="92" height="66" rx="13" style="fill:var(--sun)"/>
        <g style="fill:var(--paper)"><circle cx="20" cy="46" r="11"/><circle cx="76" cy="46" r="11"/></g>
        <g class="seat-0" style="fill:var(--seat)"><circle cx="20" cy="75" r="11"/><circle cx="48" cy="46" r="11"/><circle cx="76" cy="13" r="11"/></g>
        <g class="seat-1" style="fill:var(--seat)"><circle cx="48" cy="75" r="11"/><circle cx="76" cy="75" r="11"/></g>
        <g transform="scale(.25)"><use href="#mark-0" x="80" y="300"/><use href="#mark-0" x="192" y="184"/><use href="#mark-0" x="304" y="52"/>
        <use href="#mark-1" x="192" y="300"/><use href="#mark-1" x="304" y="300"/></g></svg>"##,
    };

    fn board(props: TurnProps<Connect4>) -> Html {
        html! { <Self ..props /> }
    }
}

impl Component for Connect4View {
    type Message = Message;
    type Properties = TurnProps<Connect4>;

    fn create(context: &Context<Self>) -> Self {
        let keys = on_key(context.link().callback(|message| message), read_key);
        let arrow = Column::nearest(MIDDLE);
        Self { arrow, columns: NodeRef::default(), pressed_at: None, dragged: false, _keys: keys }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (aim, drop) = match message {
            Message::Aim(column) => (Some(column), false),
            Message::Step(step) => (Some(self.step(step)), false),
            Message::Drop(column) => (column, true),
            Message::Press(event) => {
                self.pressed_at =
                    (event.button() == 0).then(|| (event.client_x(), event.client_y()));
                self.dragged = false;
                (self.column_under(&event), false)
            }
            Message::Slide(event) => {
                let travelled = |(x, y): (i32, i32)| {
                    (event.client_x() - x).abs().max((event.client_y() - y).abs())
                };
                self.dragged |= event.buttons() == 1
                    && self.pressed_at.is_some_and(|at| travelled(at) > TAP_SLOP);
                (self.column_under(&event), false)
            }
            Message::Release(event) => {
                let column = self.column_under(&event);
                // A swipe up or down is a try at scrolling, and no aim.
                let is_sideways = |(x, y): (i32, i32)| {
                    (event.client_x() - x).abs() > (event.client_y() - y).abs()
                };
                (
                    column,
                    self.pressed_at.take().is_some_and(is_sideways)
                        && self.dragged
                        && column.is_some(),
                )
            }
            // A screen reader's click has a `detail` of 0, and never ends a drag.
            Message::Click(_, event) if self.dragged && event.detail() > 0 => (None, false),
            Message::Click(column, _) => (Some(column), true),
        };
        let props = context.props();
        let moved = aim.filter(|&column| column != self.arrow && props.seat.is_some());
        if let Some(column) = moved {
            self.arrow = column;
            props.point.emit(column);
        }
        if drop && props.legal.contains(&self.arrow) {
            props.play.emit(self.arrow);
        }
        moved.is_some()
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let step = |picture, label: &'static str, by| {
            html! { <button class="button" aria-label={label} onclick={link.callback(move |_| Message::Step(by))}>{ icon(picture) }</button> }
        };
        let won = !props.view.line.is_empty();
        html! {
            <>
                <style>{ STYLE }</style>
                <div class="stage">
                    <div class={if won { "c4 won" } else { "c4" }}>
                        <svg viewBox="-20 -112 740 748" aria-hidden="true">
                            <rect class="back" x="-10" y="-10" width="720" height="620" rx="34" />
                            { self.arrows(props) }
                            <g>{ pieces(props) }</g>
                            <path class="lip" d={frame()} transform="translate(0 9)" />
                            <path class="frame" d={frame()} />
                            <g>{ for props.view.line.iter().map(|&(column, row)| ring(column, row)) }</g>
                        </svg>
                        <div class="columns" ref={&self.columns} onpointerdown={link.callback(Message::Press)}
                            onpointermove={link.callback(Message::Slide)} onpointerup={link.callback(Message::Release)}>
                            { for (0..COLUMNS).map(|index| column_button(context, Column::nearest(index.into()))) }
                        </div>
                    </div>
                </div>
                if let Some(seat) = props.seat {
                    <div class="controls c4-pad">
                        { step("left", "Move left", -1) }
                        <button class={format!("button fire {}", seat_class(seat))} onclick={link.callback(|_| Message::Drop(None))}
                            aria-disabled={(!props.legal.contains(&self.arrow)).to_string()}>{ icon("down") }{ "Drop" }</button>
                        { step("right", "Move right", 1) }
                    </div>
                }
            </>
        }
    }
}

impl Connect4View {
    /// Gives the column beside the arrow. If the board has the focus, that moves there too.
    fn step(&self, step: i32) -> Column {
        let column = Column::nearest(i32::from(self.arrow.index()) + step);
        let columns = self
            .columns
            .cast::<Element>()
            .filter(|columns| columns.matches(":focus-within") == Ok(true));
        if let Some(button) =
            columns.and_then(|columns| columns.child_nodes().item(column.index().into()))
        {
            let _ = button.unchecked_ref::<HtmlElement>().focus();
        }
        column
    }

    /// The column is found by coordinates, because a finger's events all go to the element that it first touched.
    fn column_under(&self, event: &PointerEvent) -> Option<Column> {
        let board = self.columns.cast::<Element>()?.get_bounding_client_rect();
        let across = (f64::from(event.client_x()) - board.left()) / board.width();
        let on_board = (board.top()..board.bottom()).contains(&event.client_y().into());
        on_board.then(|| Column::nearest((across * f64::from(COLUMNS)) as i32))
    }

    /// Draws the mover's arrow, and a smaller one for the other player once they have moved it.
    fn arrows(&self, props: &TurnProps<Connect4>) -> Html {
        let arrow = |seat: Seat| {
            let moving = props.to_move? == seat;
            let column = match props.pointers.get(seat.index()).copied().flatten() {
                _ if props.seat == Some(seat) => self.arrow,
                Some(column) => column,
                None => moving.then(|| Column::nearest(MIDDLE))?,
            };
            let class =
                format!("arrow {} {}", seat_class(seat), if moving { "moving" } else { "idle" });
            Some(html! {
                <g key={seat.0} {class} style={format!("translate:{}px -66px", centre(column.index(), 0).0)}>
                    <g><path d="M0 46L-27 21A34 34 0 1 1 27 21z" /><g transform="scale(.72)">{ mark(seat) }</g></g>
                </g>
            })
        };
        html! { <g>{ for [Seat(0), Seat(1)].into_iter().filter_map(arrow) }</g> }
    }
}

fn read_key(event: &KeyboardEvent) -> Option<Message> {
    match event.key().as_str() {
        "ArrowLeft" => Some(Message::Step(-1)),
        "ArrowRight" => Some(Message::Step(1)),
        _ if event.repeat() => None,
        "Enter" | " " if is_within(event, "button:not(.columns *)") => None,
        "Enter" | " " | "ArrowDown" => Some(Message::Drop(None)),
        digit => digit.parse().ok().map(|column| Message::Drop(Some(column))),
    }
}

fn column_button(context: &Context<Connect4View>, column: Column) -> Html {
    let (props, link) = (context.props(), context.link());
    let stack = props.view.columns.get(usize::from(column.index())).map_or(&[][..], Vec::as_slice);
    let colours: Vec<_> =
        stack.iter().map(|seat| if seat.0 == 0 { "red" } else { "blue" }).collect();
    let contents = if stack.is_empty() { "empty".into() } else { colours.join(", ") };
    html! {
        <button aria-label={format!("Column {column}: {contents}")} aria-disabled={(!props.legal.contains(&column)).to_string()}
            onclick={link.callback(move |event| Message::Click(column, event))} onfocus={link.callback(move |_| Message::Aim(column))} />
    }
}

/// Cells are 100 units across.
fn centre(column: u8, row: u8) -> (i32, i32) {
    (100 * i32::from(column) + 50, 100 * (i32::from(ROWS) - i32::from(row)) - 50)
}

/// Each piece is keyed by its cell, so only a new one falls.
fn pieces(props: &TurnProps<Connect4>) -> Html {
    let stacks = (0..COLUMNS).zip(&props.view.columns);
    let cells = stacks.flat_map(|(column, stack)| {
        (0..ROWS).zip(stack).map(move |(row, &seat)| (column, row, seat, stack.len()))
    });
    let piece = |(column, row, seat, height): (u8, u8, Seat, usize)| {
        let (x, y) = centre(column, row);
        let last = props.last_move.is_some_and(|last| last.index() == column)
            && usize::from(row) + 1 == height;
        let winning = props.view.line.contains(&(column, row));
        let class = classes!(
            "piece",
            seat_class(seat),
            last.then_some("last"),
            winning.then_some("winning")
        );
        let style =
            format!("--x:{x}px;--y:{y}px;animation-duration:{}ms", 560 - 45 * u32::from(row));
        html! { <g key={column * ROWS + row} {class} {style}><circle r="44" />{ mark(seat) }</g> }
    };
    cells.map(piece).collect()
}

fn ring(column: u8, row: u8) -> Html {
    let (x, y) = centre(column, row);
    let style = format!("animation-delay:{}ms", 350 + 60 * u32::from(column + row));
    html! { <circle class="ring" cx={x.to_string()} cy={y.to_string()} r="44" {style} /> }
}

/// Gives the path of the board's front, which has a hole for each cell.
fn frame() -> String {
    let holes = (0..COLUMNS * ROWS).map(|cell| centre(cell / ROWS, cell % ROWS));
    let outline = "M20-14h660a34 34 0 0 1 34 34v566a34 34 0 0 1-34 34H20a34 34 0 0 1-34-34V20a34 34 0 0 1 34-34z";
    holes.fold(outline.into(), |path, (x, y)| {
        path + &format!("M{} {y}a40 40 0 1 0 80 0a40 40 0 1 0-80 0z", x - 40)
    })
}

const STYLE: &str = "
.c4 { position: relative; width: min(100cqw, 100cqh * 740 / 748); color: #fff }
.c4 > svg { display: block; width: 100% }
.c4 .back { fill: var(--sunken) }
.c4 .frame { fill: var(--sun); fill-rule: evenodd; stroke: var(--line); stroke-width: 5 }
.c4 .lip { fill: #0b091255; fill-rule: evenodd }
.c4 .columns { position: absolute; inset: 0 2.7%; display: flex; touch-action: pinch-zoom }
.c4 .columns button { flex: 1; border-radius: 18px; outline-offset: -2px }
.c4 .columns [aria-disabled=true] { cursor: default }
.c4 .arrow { transition: translate 110ms ease-out }
.c4 .arrow path { fill: var(--seat); stroke: var(--line); stroke-width: 5; stroke-linejoin: round }
.c4 .arrow > g { transition: transform 200ms }
.c4 .idle > g { transform: translate(33px, 24px) scale(.42) }
.c4 .piece { translate: var(--x) var(--y); animation: c4-fall }
.c4 .piece > circle { fill: var(--seat) }
.c4 .piece > use { opacity: .55 }
.c4 .last > use, .c4 .winning > use { opacity: 1 }
.c4.won .piece:not(.winning) { opacity: .4; transition: opacity 400ms 500ms }
.c4 .ring { fill: none; stroke: #fff; stroke-width: 9; filter: drop-shadow(0 0 9px #fff); transform-box: fill-box; transform-origin: center; animation: c4-light 500ms backwards }
.c4-pad .fire { flex-grow: 2 }
.c4-pad .fire[aria-disabled=false] { background: var(--seat); color: #fff }
@keyframes c4-fall {
  0% { translate: var(--x) -66px; animation-timing-function: cubic-bezier(.4, 0, .9, .6) }
  66% { translate: var(--x) var(--y); animation-timing-function: ease-out }
  83% { translate: var(--x) calc(var(--y) - 22px); animation-timing-function: ease-in }
}
@keyframes c4-light { 0% { opacity: 0; scale: .6 } 60% { scale: 1.25 } }
";
