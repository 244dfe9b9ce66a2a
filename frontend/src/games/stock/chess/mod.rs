//! Chess by tap, drag and keys. Tapping twice and dragging share one selection.

mod pieces;
mod premove;

use std::cell::{Cell as Shared, RefCell};
use std::rc::{Rc, Weak};

use stringphone_shared::games::stock::chess::{Chess, Uci};
use stringphone_shared::games::{Seat, result_text};
use stringphone_shared::room::Ending;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::games::{About, Export, Replay, TurnProps, TurnView};
use crate::parts::art::icon_button;
use crate::parts::grid::{Cell, grid};
use pieces::{captured, name, piece};

/// A press that travels further than this many pixels is a drag.
const TAP_SLOP: i32 = 5;

thread_local! {
    /// A look at an earlier position is a second board, which must lie as the first does.
    static IS_FLIPPED: RefCell<Weak<Shared<bool>>> = RefCell::default();
}

pub enum Message {
    Key,
    Tap(u8),
    Press(PointerEvent),
    Slide(PointerEvent),
    Release(PointerEvent),
    Cancel,
    Promote(Uci),
    Flip,
}

/// Draws chess.
#[derive(Default)]
pub struct ChessView {
    board: NodeRef,
    selected: Option<u8>,
    pressed_at: Option<(i32, i32)>,
    /// The selected piece has been dragged this far, in pixels.
    dragged: Option<(i32, i32)>,
    /// A piece that was dropped is already where it goes, and does not slide there.
    dropped: Option<Uci>,
    /// While a pawn waits to be promoted, the player chooses from these moves.
    promotions: Vec<Uci>,
    promotion_card: NodeRef,
    premove: Option<(u8, u8)>,
    is_flipped: Rc<Shared<bool>>,
    /// A pointer's press has acted already, so the click that follows it must not.
    awaits_click: bool,
}

impl TurnView for ChessView {
    type Rules = Chess;
    const ABOUT: About = About {
        blurb: "The whole game, with clocks if you like.",
        rules: "Tap a piece and then its square, or drag it there. To castle, move the king two squares. While you wait, you can choose your next move ahead. Tap elsewhere to drop it. White goes first, and checkmate wins.
Stalemate, the same position three times, fifty moves with no capture or pawn move, and too few pieces to mate are all draws at once.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round">
        <rect x="2" y="2" width="92" height="92" rx="14" fill="#f3dfb8"/><path d="M48 2h32a14 14 0 0 1 14 14v32H2v32a14 14 0 0 0 14 14h32z" fill="#c0905c"/>
        <path d="M30 82q0-14 17-26 4-3 3-9-8 8-15 8l-6 6q-11 1-12-9l16-24 1-13 9 7 5-8 4 9q28 6 25 59z" fill="#fffaf0" stroke-width="3.5"/><path d="M38 36l1-2" stroke-width="5"/></svg>"##,
    };
    const EXPORT: Option<Export> = Some(Export { extension: "pgn", write: pgn });
    const PLIES_PER_MOVE: usize = 2;

    fn board(props: TurnProps<Chess>) -> Html {
        html! { <Self ..props /> }
    }
}

fn pgn(replay: &Replay) -> String {
    let moves: Vec<_> = replay.moves.iter().map_while(|text| text.parse().ok()).collect();
    let winners = replay.ending.is_none_or(Ending::counts).then_some(&replay.winners[..]);
    let name = |seat: usize| replay.names.get(seat).map_or("?", String::as_str);
    let time_control = match replay.clock {
        Some(clock) if clock.days().is_some() => format!("1/{}", clock.seconds),
        Some(clock) => format!("{}+{}", clock.seconds, clock.increment),
        None => "-".into(),
    };
    let termination = match replay.ending {
        _ if winners.is_none() => "Unterminated",
        Some(Ending::OutOfTime) => "Time forfeit",
        Some(Ending::Abandoned) => "Abandoned",
        _ => "Normal",
    };
    let tags = [
        ("Event", "Casual game"),
        ("Site", "Stringphone"),
        ("Date", replay.date.as_deref().unwrap_or("????.??.??")),
        ("Round", "-"),
        ("White", name(0)),
        ("Black", name(1)),
        ("Result", result_text(winners)),
        ("TimeControl", &time_control),
        ("Termination", termination),
    ];
    Chess::pgn(&moves, &tags, winners)
}

impl Component for ChessView {
    type Message = Message;
    type Properties = TurnProps<Chess>;

    fn create(_: &Context<Self>) -> Self {
        let is_flipped = IS_FLIPPED.with_borrow(Weak::upgrade).unwrap_or_default();
        IS_FLIPPED.set(Rc::downgrade(&is_flipped));
        Self { is_flipped, ..Self::default() }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Self::Properties) -> bool {
        let props = context.props();
        if props.legal != old.legal || props.seat != old.seat {
            // A pawn that is premoved to the last rank becomes a queen.
            let is_premoved = |legal: &&Uci| {
                Some(legal.squares()) == self.premove
                    && legal.promotion().is_none_or(|piece| piece == 'q')
            };
            props.legal.iter().find(is_premoved).inspect(|&&chosen| props.play.emit(chosen));
            (self.premove, self.promotions) = (None, Vec::new());
            // A piece that is in the player's hand as the reply comes stays there.
            if self.selected.take_if(|&mut square| !can_leave(props, square)).is_some() {
                (self.pressed_at, self.dragged) = (None, None);
            }
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Key => self.awaits_click = false,
            Message::Tap(_)
                if std::mem::take(&mut self.awaits_click) || !self.promotions.is_empty() => {}
            Message::Tap(square) => self.choose(props, square),
            Message::Press(event) => {
                let Some(square) = self.square_under(props, &event).filter(|_| event.button() == 0)
                else {
                    return false;
                };
                self.awaits_click = true;
                self.choose(props, square);
                // The press would otherwise take the focus from the card that it opens.
                if !self.promotions.is_empty() {
                    event.prevent_default();
                }
                self.pressed_at = self.selected.map(|_| (event.client_x(), event.client_y()));
                // Without the capture, a release outside the board would not end the drag.
                let _ = event
                    .target_dyn_into::<Element>()
                    .map(|target| target.set_pointer_capture(event.pointer_id()));
            }
            Message::Slide(event) => {
                let Some((x, y)) = self.pressed_at else { return false };
                let (across, down) = (event.client_x() - x, event.client_y() - y);
                if self.dragged.is_some() || across.abs().max(down.abs()) > TAP_SLOP {
                    self.dragged = Some((across, down));
                }
            }
            Message::Release(event) => {
                self.pressed_at = None;
                if let Some(square) = self.dragged.take().and(self.square_under(props, &event)) {
                    self.dropped = self.moves_to(props, square).next();
                    if self.can_reach(props, square) {
                        self.choose(props, square);
                    }
                }
            }
            Message::Cancel => {
                (self.pressed_at, self.dragged, self.promotions) = Default::default()
            }
            Message::Promote(chosen) => props.play.emit(chosen),
            Message::Flip => self.is_flipped.set(!self.is_flipped.get()),
        }
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let card = self
            .promotion_card
            .cast::<Element>()
            .filter(|card| card.matches(":focus-within") == Ok(false));
        if let Some(queen) = card.and_then(|card| card.first_element_child()) {
            let _ = queen.unchecked_ref::<HtmlElement>().focus();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let cells = (0..64).map(|place| self.cell(context, self.square_at(props, place)));
        let promote = |&chosen: &Uci| {
            let letter = chosen.promotion().unwrap_or('q');
            let letter =
                if props.seat == Some(Seat(0)) { letter.to_ascii_uppercase() } else { letter };
            html! { <button class="button" aria-label={format!("Promote to {}", name(letter))} onclick={link.callback(move |_| Message::Promote(chosen))}>{ piece(letter, None) }</button> }
        };
        let note = match (&props.view.drawn, props.view.check) {
            (Some(rule), _) => format!("Drawn by {rule}"),
            (None, Some(_)) => if props.view.mate { "Checkmate" } else { "Check" }.into(),
            (None, None) => String::new(),
        };
        html! {
            <div class="stage"><style>{ STYLE }</style>
                <div class="chess">
                    <header>{ captured(&props.view, !self.is_white_below(props)) }<p aria-live="polite">{ note }</p></header>
                    <div ref={&self.board} onkeydown={link.callback(|_| Message::Key)} onpointerdown={link.callback(Message::Press)} onpointermove={link.callback(Message::Slide)}
                        onpointerup={link.callback(Message::Release)} onpointercancel={link.callback(|_| Message::Cancel)}>{ grid(cells.collect()) }</div>
                    if !self.promotions.is_empty() {
                        <div ref={&self.promotion_card} class="promote card guarded" role="dialog" aria-label="Promotion"
                            onkeydown={link.batch_callback(|key: KeyboardEvent| (key.key() == "Escape").then_some(Message::Cancel))}>
                            { for self.promotions.iter().rev().map(promote) }
                            { icon_button("quiet", "close", "Cancel", link.callback(|()| Message::Cancel)) }
                        </div>
                    }
                    <footer>{ captured(&props.view, self.is_white_below(props)) }{ icon_button("quiet", "flip", "Flip the board", link.callback(|()| Message::Flip)) }</footer>
                </div>
            </div>
        }
    }
}

impl ChessView {
    fn moves_to<'a>(
        &self,
        props: &'a TurnProps<Chess>,
        to: u8,
    ) -> impl Iterator<Item = Uci> + use<'a> {
        let from = self.selected;
        props.legal.iter().copied().filter(move |legal| Some(legal.squares()) == from.zip(Some(to)))
    }

    /// Turns a place on the screen, counted from the top left, into a square. It is its own inverse.
    fn square_at(&self, props: &TurnProps<Chess>, place: u8) -> u8 {
        place ^ if self.is_white_below(props) { 56 } else { 7 }
    }

    fn is_white_below(&self, props: &TurnProps<Chess>) -> bool {
        (props.side == Some(Seat(1))) == self.is_flipped.get()
    }

    fn can_reach(&self, props: &TurnProps<Chess>, to: u8) -> bool {
        let could_premove =
            |from| may_premove(props) && premove::could_go(props.view.at(from), from, to);
        self.moves_to(props, to).next().is_some() || self.selected.is_some_and(could_premove)
    }

    /// Moves or premoves the selected piece there if it can go, or else selects what is there.
    fn choose(&mut self, props: &TurnProps<Chess>, square: u8) {
        self.premove = self
            .selected
            .filter(|_| may_premove(props) && self.can_reach(props, square))
            .zip(Some(square));
        self.promotions = self.moves_to(props, square).collect();
        self.selected = (can_leave(props, square) && self.premove.is_none()).then_some(square);
        if let [only] = self.promotions[..] {
            self.promotions.clear();
            props.play.emit(only);
        }
    }

    /// The square is found by coordinates, because a finger's events all go to the element that it first touched.
    fn square_under(&self, props: &TurnProps<Chess>, event: &PointerEvent) -> Option<u8> {
        let board = self.board.cast::<Element>()?.get_bounding_client_rect();
        let eighth = |at: i32, from: f64| {
            let share = (f64::from(at) - from) / board.width();
            (0.0..1.0).contains(&share).then_some((share * 8.0) as u8)
        };
        Some(self.square_at(
            props,
            8 * eighth(event.client_y(), board.top())? + eighth(event.client_x(), board.left())?,
        ))
    }

    fn cell(&self, context: &Context<Self>, square: u8) -> Cell {
        let props = context.props();
        let (letter, place) = (props.view.at(square), self.square_at(props, square));
        let (file, rank) = (char::from(b'a' + square % 8), square / 8 + 1);
        let (is_selected, is_target) =
            (self.selected == Some(square), self.can_reach(props, square));
        let is_premoved = self.premove.is_some_and(|(from, to)| square == from || square == to);
        let last = props.last_move.map(Uci::squares);
        let motion = match (self.dragged.filter(|_| is_selected), last) {
            (Some((across, down)), _) => {
                Some(format!("z-index:3;scale:1.3;translate:{across}px {down}px"))
            }
            (None, Some((from, to))) if to == square && self.dropped != props.last_move => {
                let (from, to) = (i32::from(self.square_at(props, from)), i32::from(place));
                Some(format!(
                    "z-index:2;--from:{}00% {}00%;animation:chess-slide 200ms ease-out",
                    from % 8 - to % 8,
                    from / 8 - to / 8
                ))
            }
            _ => None,
        };
        let colour = if letter == '.' {
            ""
        } else if letter.is_ascii_uppercase() {
            "white "
        } else {
            "black "
        };
        let state = if is_selected {
            ", selected"
        } else if is_premoved {
            ", premove"
        } else if is_target {
            ", move here"
        } else {
            ""
        };
        Cell {
            label: format!("{file}{rank}: {colour}{}{state}", name(letter)),
            class: classes!(
                (square + square / 8).is_multiple_of(2).then_some("dark"),
                last.is_some_and(|(from, to)| square == from || square == to).then_some("last"),
                is_selected.then_some("selected"),
                is_premoved.then_some("premove"),
                is_target.then_some(if letter == '.' { "target" } else { "target capture" }),
                (props.view.check == Some(square)).then_some("check"),
            ),
            content: html! {
                <>
                    if place.is_multiple_of(8) { <small class="rank" data-text={rank.to_string()} /> }
                    if place >= 56 { <small class="file" data-text={file.to_string()} /> }
                    { piece(letter, motion) }
                </>
            },
            // Keys and screen readers need this.
            press: (is_target || can_leave(props, square))
                .then(|| context.link().callback(move |()| Message::Tap(square))),
        }
    }
}

fn can_leave(props: &TurnProps<Chess>, square: u8) -> bool {
    let is_own = |letter: char| {
        letter != '.' && letter.is_ascii_uppercase() == (props.seat == Some(Seat(0)))
    };
    props.legal.iter().any(|legal| legal.squares().0 == square)
        || (may_premove(props) && is_own(props.view.at(square)))
}

/// Whether this player waits for the other's move.
fn may_premove(props: &TurnProps<Chess>) -> bool {
    props.seat.is_some() && props.to_move.is_some_and(|mover| Some(mover) != props.seat)
}

const STYLE: &str = "
.room .seat-0 { --seat: #fffaf0; --on-seat: #2b2340 } .room .seat-1 { --seat: #3a3450 }
.chess { position: relative }
.chess .squares { width: min(100cqw - 6px, 100cqh - 72px); border-radius: 3px; box-shadow: 0 0 0 3px var(--line); touch-action: pinch-zoom }
.chess .squares button { background: linear-gradient(var(--tint, #0000), var(--tint, #0000)) #f3dfb8 }
.chess .squares .dark { background-color: #c0905c }
.chess .last { --tint: #f9d32f77 } .chess .selected { --tint: #2f946199 } .chess .check { --tint: #e5332699 }
.chess .target::after { content: ''; position: absolute; inset: 35%; border-radius: 50%; background: #1c6340aa }
.chess .capture::after { inset: 0; border: 4px solid #1c6340cc; background: none }
.chess small { position: absolute; color: #4a2f12; font-size: 10px; font-weight: 800; line-height: 1 } .chess small::before { content: attr(data-text) }
.chess .rank { top: 1px; left: 1px } .chess .file { right: 1px; bottom: 1px }
.chess .man { position: absolute; inset: 0; pointer-events: none; stroke: #1d1730; stroke-width: 4; stroke-linejoin: round; stroke-linecap: round }
.chess .white { fill: #fffaf0 } .chess .black { fill: #3a3450 }
.chess .man path + path { fill: none } .chess .black path + path { stroke: #b8b0c9; stroke-width: 3 }
.chess .promote { position: absolute; z-index: 4; top: 36%; left: 50%; display: flex; gap: 6px; padding: 10px 2px 14px 10px; translate: -50% }
.chess .promote .button { position: relative; width: 52px; height: 52px; background: #f3dfb8 }
.chess :is(header, footer) { display: flex; align-items: center; justify-content: space-between; width: 0; min-width: 100%; height: 24px; font-size: 14px; font-weight: 800; white-space: nowrap }
.chess header { margin-bottom: 3px } .chess footer { height: 44px } .chess .premove { --tint: #2563d988 }
.chess .taken, .chess .taken span { display: flex; align-items: center; min-width: 0 } .chess .taken b { margin-left: 10px }
.chess .taken .man { position: static; width: 20px; min-width: 0; margin-right: -6px; stroke: var(--faint) }
@media (max-height: 699px) {
  .chess .squares { width: min(100cqw - 6px, 100cqh - 54px) }
  .chess header { height: 20px } .chess footer, .chess footer .quiet { height: 28px; min-height: 0 }
}
.tv .chess .quiet { display: none }
@keyframes chess-slide { from { translate: var(--from) } }
";
