//! The board of a game that has no view: the text that the host has drawn, and the moves as buttons or a field.

use std::cell::Cell;
use std::sync::Arc;

use gloo_events::EventListener;
use stringphone_shared::room::{Command, Snapshot, Status};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::keys::on_key;
use crate::session::Action;

/// Longer lines are prose, and wrap. Shorter ones may be a board, which is shrunk to fit.
const WIDEST: usize = 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: Arc<Snapshot>,
    pub act: Callback<Action>,
}

pub enum Message {
    Choose(String),
    /// An arrow key stands for an input of this name, if a tick game has one.
    Arrow(&'static str),
    Submit(SubmitEvent),
}

pub struct PlainBoard {
    field: NodeRef,
    /// The field is shown for this one of the seat's moves. It stays while the move awaits its verdict.
    typed_move: Cell<Option<usize>>,
    _keys: EventListener,
}

impl Component for PlainBoard {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let keys = on_key(context.link().callback(Message::Arrow), |key| {
            ["up", "down", "left", "right"].into_iter().find(|name| {
                key.key()
                    .strip_prefix("Arrow")
                    .is_some_and(|arrow| arrow.eq_ignore_ascii_case(name))
            })
        });
        Self { field: NodeRef::default(), typed_move: Cell::default(), _keys: keys }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Props { room, act } = context.props();
        let (position, is_real_time) =
            (&room.current.position, room.current.position.tick.is_some());
        let text = match message {
            Message::Choose(text) => text,
            Message::Arrow(name)
                if is_real_time && position.legal.iter().any(|input| input == name) =>
            {
                name.into()
            }
            Message::Arrow(_) => return false,
            Message::Submit(event) => {
                event.prevent_default();
                self.field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
            }
        };
        act.emit(if is_real_time {
            Action::Steer(text)
        } else {
            Action::Do(Command::Move { text })
        });
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (current, link) = (&context.props().room.current, context.link());
        let position = &current.position;
        let text = position
            .text
            .as_deref()
            .unwrap_or("This page cannot draw the game. Reload to get the newest.");
        let width = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let size = format!(
            "--across:{};--down:{}",
            if width > WIDEST { 32 } else { width.max(1) },
            text.lines().count().max(1)
        );
        let button = |text: &String| {
            let chosen = text.clone();
            html! { <button key={text.as_str()} class="button" translate="no" onclick={link.callback(move |_| Message::Choose(chosen.clone()))}>{ text }</button> }
        };
        // The field is emptied only once a move has been accepted, so that a refused one can be mended.
        let own_moves =
            position.movers.iter().filter(|&&mover| Some(mover) == current.seat).count();
        let is_typed = position.legal.is_empty()
            && (current.is_own_turn()
                || (self.typed_move.get() == Some(own_moves) && current.status == Status::Playing));
        self.typed_move.set(is_typed.then_some(own_moves));
        html! {
            <div class="stage"><style>{ STYLE }</style>
                <div class="plain">
                    <div class="card" tabindex="0" role="group" aria-label="Board"><pre translate="no" style={size}>{ text }</pre></div>
                    if is_typed {
                        <form key={own_moves} class="field" onsubmit={link.callback(Message::Submit)}>
                            <input ref={&self.field} aria-label="Your move" placeholder="Your move" autocomplete="off" autocapitalize="off" enterkeyhint="send" />
                            <button class="button primary">{ "Play" }</button>
                        </form>
                    } else if current.status == Status::Playing && current.seat.is_some() {
                        <div class="moves" role="group" aria-label="Your moves">{ for position.legal.iter().map(button) }</div>
                    }
                </div>
            </div>
        }
    }
}

const STYLE: &str = "
.plain { display: flex; flex-direction: column; gap: 14px; width: min(100cqw - 8px, 520px); height: calc(100cqh - 8px) }
.plain .card { display: grid; flex: 1; place-items: safe center; min-height: 0; padding: 10px; overflow: auto; container-type: size; touch-action: pan-y pinch-zoom }
.plain pre { font: 700 clamp(8px, min(160cqw / var(--across), 80cqh / var(--down)), 34px) / 1.2 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
.plain .moves { display: flex; flex: none; flex-wrap: wrap; align-content: flex-start; justify-content: center; gap: 10px 8px; height: clamp(58px, 26cqh, 170px); padding-bottom: 6px; overflow-y: auto; touch-action: pan-y pinch-zoom }
.plain .moves .button { flex: 0 1 auto; min-width: 64px; font-size: 19px; overflow-wrap: anywhere }
.plain .field { order: -1 } .plain input { -webkit-user-select: text; user-select: text }
";
