//! A game's frame, with advice in its place if it cannot be reached.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use serde_json::{Value, json};
use yew::prelude::*;

use super::port::{FromGame, Port};
use crate::parts::notice::button;

/// A game cannot open a window, move the page or download a file. Its origin is its own, so it may keep that.
const SANDBOX: &str = "allow-scripts allow-same-origin allow-forms allow-modals allow-pointer-lock";
/// A game's first script is ours, and speaks up well within this time on a slow line.
const LOAD_TIMEOUT_MS: u32 = 8000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub port: Port,
    /// All that the game is told of its room.
    pub setup: Value,
    pub heard: Callback<FromGame>,
    #[prop_or_default]
    pub style: AttrValue,
}

pub enum Message {
    Game(FromGame),
    Overdue,
    Retry,
}

pub struct Frame {
    /// The frame's name holds this from the start. A later setup is sent to the game.
    first_setup: AttrValue,
    /// It is dropped once the game has been heard from.
    load_timer: Option<Timeout>,
    is_unreachable: bool,
    tries: u32,
    _messages: EventListener,
}

impl Component for Frame {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { port, setup, .. } = context.props();
        Self {
            first_setup: serde_json::to_string(setup).unwrap_or_default().into(),
            load_timer: Some(load_timer(context)),
            is_unreachable: false,
            tries: 0,
            _messages: port.listen(context.link().callback(Message::Game)),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let was_unreachable = self.is_unreachable;
        match message {
            Message::Game(FromGame::Hello) => {
                (self.load_timer, self.is_unreachable) = (None, false);
                send_setup(context.props());
            }
            Message::Game(message) => context.props().heard.emit(message),
            Message::Overdue => self.is_unreachable = true,
            Message::Retry => {
                (self.load_timer, self.is_unreachable, self.tries) =
                    (Some(load_timer(context)), false, self.tries + 1)
            }
        }
        self.is_unreachable != was_unreachable
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().setup != old.setup {
            send_setup(context.props());
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { port: Port { node, place }, style, .. } = context.props();
        html! {
            <>
                <style>{ include_str!("style.css") }</style>
                <><iframe key={self.tries} ref={node} title="The game" name={&self.first_setup} sandbox={SANDBOX} allow="autoplay; gamepad" {style} src={place.entry.clone()} /></>
                <>if self.is_unreachable {
                    <div class="card" role="alert">
                        <h2>{ "The game cannot be reached" }</h2>
                        <p>{ "It comes from " }<b translate="no">{ &place.origin }</b>{ ". Ask this site's host to " }{ &place.advice }{ "." }</p>
                        { button("Try again", true, context.link().callback(|()| Message::Retry)) }
                    </div>
                }</>
            </>
        }
    }
}

fn send_setup(Props { port, setup, .. }: &Props) {
    port.tell(json!({"type": "setup", "setup": setup}));
}

fn load_timer(context: &Context<Frame>) -> Timeout {
    let link = context.link().clone();
    Timeout::new(LOAD_TIMEOUT_MS, move || link.send_message(Message::Overdue))
}
