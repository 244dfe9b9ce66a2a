//! Othello by touch, mouse and keys. Discs turn over in a wave from the one that was placed.

use stringphone_shared::games::stock::othello::Othello;
use stringphone_shared::games::{Seat, Square};
use yew::prelude::*;

use crate::games::{About, TurnProps, TurnView};
use crate::parts::art::badge;
use crate::parts::grid::{Cell, grid};
use crate::parts::name::name;

const COLOURS: [&str; 2] = ["black", "white"];

/// Draws Othello.
pub struct OthelloView;

impl TurnView for OthelloView {
    type Rules = Othello;
    const ABOUT: About = About {
        blurb: "Trap discs to flip them. The most discs win.",
        rules: "Tap a square with a dot. Your disc must trap a straight run of the other colour against one of your own, and every trapped disc flips. Black goes first.
If you have no move, your turn is passed. When neither can move, the one with more discs wins.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="2.5">
        <rect x="2" y="2" width="92" height="92" rx="14" fill="#2f9461"/><path d="M48 2v92M2 48h92" stroke-opacity=".4"/>
        <g fill="#fffaf0"><circle cx="26" cy="26" r="16"/><ellipse cx="70" cy="70" rx="7" ry="16" transform="rotate(24 70 70)"/></g>
        <g fill="#2b2340"><circle cx="70" cy="26" r="16"/><circle cx="26" cy="70" r="16"/></g></svg>"##,
    };

    fn board(props: TurnProps<Othello>) -> Html {
        let colour = |seat: Seat| COLOURS[seat.index() % 2];
        let cell = |square: Square<8>| {
            let owner = props.view.cells.get(square.index()).copied().flatten();
            let is_legal = props.legal.contains(&square);
            let ((column, row), (from_column, from_row)) =
                (square.place(), props.last_move.unwrap_or(square).place());
            let delay = format!(
                "transition-delay:{}ms",
                70 * u32::from(column.abs_diff(from_column).max(row.abs_diff(from_row)))
            );
            Cell {
                label: format!(
                    "{square}: {}",
                    owner.map_or(if is_legal { "legal" } else { "empty" }, colour)
                ),
                class: classes!((props.last_move == Some(square)).then_some("last")),
                content: html! { if let Some(seat) = owner { <i class={colour(seat)} style={delay} /> } },
                press: is_legal.then(|| props.play.reform(move |()| square)),
            }
        };
        let count = |seat| html! { <b>{ badge(seat) }{ props.view.count(seat) }<span class="unseen">{ " " }{ colour(seat) }</span></b> };
        let passed = props.view.passed.and_then(|seat| props.names.get(seat.index()));
        html! {
            <div class="stage"><style>{ STYLE }</style>
                <div class="othello">
                    { grid(Square::all().map(cell).collect()) }
                    <p>
                        { count(Seat(0)) }
                        <span aria-live="polite">if let Some(passer) = passed { <mark>{ name(passer) }{ " had to pass" }</mark> }</span>
                        { count(Seat(1)) }
                    </p>
                </div>
            </div>
        }
    }
}

const STYLE: &str = "
.room .seat-0 { --seat: #3a3450 } .room .seat-1 { --seat: #fffaf0; --on-seat: #2b2340 }
.othello .squares { width: min(100cqw, 100cqh - 36px); gap: 2px; padding: 3px; border: var(--edge); border-radius: 10px; background: #1c6340 }
.othello button { border-radius: 3px; background: #2f9461; perspective: 160px }
.othello [aria-disabled=false]::after, .othello .last::after { content: ''; position: absolute; inset: 36%; border-radius: 50%; background: #0c3a22aa }
.othello .last::after { inset: 41%; background: #f0562f; animation: appear 300ms }
.othello i { position: absolute; inset: 8%; transform-style: preserve-3d; transition: transform 420ms; animation: othello-place 180ms ease-out }
.othello i::before, .othello i::after { content: ''; position: absolute; inset: 0; border-radius: 50%; background: #221c33; box-shadow: 0 2px 0 #0006; backface-visibility: hidden }
.othello i::after { background: #fffaf0; box-shadow: inset 0 0 0 3px #fffaf0, inset 0 0 0 5px #d9cfba, 0 2px 0 #0006 }
.othello i::after, .othello .white { transform: rotateY(180deg) }
.othello p { display: flex; align-items: center; justify-content: space-between; height: 36px; padding: 4px 4px 0; white-space: nowrap }
.othello b { display: flex; align-items: center; gap: 6px; font-size: 20px; font-weight: 900 }
.othello p > span { overflow: hidden; text-overflow: ellipsis }
.othello mark .name { max-width: 20cqw }
.othello mark { padding: 3px 10px; border-radius: 12px; background: var(--sun); color: var(--on-sun); font-weight: 800 }
@keyframes othello-place { from { scale: 1.4 } }
";
