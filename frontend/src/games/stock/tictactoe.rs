//! Tic-tac-toe by touch, mouse and keys.

use stringphone_shared::games::stock::tictactoe::TicTacToe;
use stringphone_shared::games::{Seat, Square};
use yew::prelude::*;

use crate::games::{About, TurnProps, TurnView};
use crate::parts::grid::{Cell, grid};

/// Draws tic-tac-toe.
pub struct TicTacToeView;

impl TurnView for TicTacToeView {
    type Rules = TicTacToe;
    const ABOUT: About = About {
        blurb: "Three in a line, in a minute.",
        rules: "Tap an empty square to mark it. X goes first.
Three of your marks in a line win: across, upright or slanting. A full board is a draw.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" fill="none" stroke-width="5" stroke-linecap="round">
        <path d="M34 6v84M62 6v84M6 34h84M6 62h84" style="stroke:var(--string)" stroke-width="4"/>
        <path d="M11 11l15 15m0-15L11 26M40 40l16 16m0-16L40 56M70 70l15 15m0-15L70 85" stroke="#e5483c"/>
        <g stroke="#3b78ea"><circle cx="78" cy="18" r="9"/><circle cx="18" cy="48" r="9"/></g></svg>"##,
    };

    fn board(props: TurnProps<TicTacToe>) -> Html {
        let line = props.view.line();
        let cell = |square: Square<3>| {
            let (name, class, stroke) = match props.view.cells.get(square.index()) {
                Some(Some(Seat(0))) => ("X", "seat-0", Some("M26 26l48 48M74 26L26 74")),
                Some(Some(_)) => ("O", "seat-1", Some("M50 22a28 28 0 1 0 .1 0")),
                _ => ("empty", "", None),
            };
            let won = line.is_some_and(|line| line.contains(&square.index()));
            Cell {
                label: format!("{square}: {name}"),
                class: classes!(class, won.then_some("won")),
                content: html! { if let Some(d) = stroke { <svg viewBox="0 0 100 100"><path {d} pathLength="1" /></svg> } },
                press: props.legal.contains(&square).then(|| props.play.reform(move |()| square)),
            }
        };
        html! { <div class="stage ttt">{ Html::from_html_unchecked(LOOK.into()) }{ grid(Square::all().map(cell).collect()) }</div> }
    }
}

/// The seats' marks become a cross and a ring.
const LOOK: &str = "<svg class='sprites' aria-hidden='true'><defs>
<path id='mark-0' d='M-17-17l34 34m0-34l-34 34' stroke='currentColor' stroke-width='11' stroke-linecap='round'/>
<circle id='mark-1' r='18' fill='none' stroke='currentColor' stroke-width='10'/></defs></svg><style>
.ttt .squares { gap: 3%; max-width: 460px }
.ttt button { border: var(--edge); border-radius: 18%; background: var(--card); box-shadow: 0 4px 0 var(--line) }
.ttt button path { fill: none; stroke: var(--seat); stroke-width: 13; stroke-linecap: round; stroke-dasharray: 1; animation: ttt-draw 280ms ease-out }
.ttt .won { background: var(--sun); transition: background 300ms 250ms }
@keyframes ttt-draw { from { stroke-dashoffset: 1 } }
</style>";
