//! Runs the game, fitted to the screen, and passes the phones' presses into it.

use std::sync::Arc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use serde_json::json;
use stringphone_shared::room::{self, Control, MemberId, PadEvent, Pads, Snapshot};
use web_sys::Element;
use yew::prelude::*;

use super::holders::{chips, controller_of};
use crate::browser::{now, window};
use crate::games::web::frame::Frame;
use crate::games::web::port::{FromGame, Port};
use crate::games::web::setup::setup;
use crate::session::{Action, Feed};

/// A game is laid out in a window of a laptop's height, which is the one that most were written for.
const HEIGHT: f64 = 720.0;
/// The window grows for a page that overflows it by more than a margin, and up to this size.
const OVERFLOW: f64 = 1.05;
const LARGEST: f64 = 4096.0;
/// A loading message is not blown up to fill the screen.
const SMALLEST: [f64; 2] = [320.0, 240.0];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: Arc<Snapshot>,
    pub feed: Feed,
    pub act: Callback<Action>,
}

pub enum Message {
    Game(FromGame),
    Guest(room::Event),
    Timeout,
    Resized,
}

pub struct Screen {
    pads: Pads,
    port: Port,
    stage: NodeRef,
    restarts: u32,
    /// The left, top, right and bottom of what the game has on its page.
    painted: Option<[f64; 4]>,
    /// The size of the game's window.
    size: [f64; 2],
    timer: Option<Timeout>,
    _resizes: EventListener,
}

impl Component for Screen {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (Props { room, feed, act }, link) = (context.props(), context.link().clone());
        feed.listen(link.callback(Message::Guest));
        act.emit(Action::Realtime(true));
        Self {
            pads: Pads::new(room.current.number),
            port: Port::to(&room.current.game),
            stage: NodeRef::default(),
            restarts: 0,
            painted: None,
            size: [0.0; 2],
            timer: None,
            _resizes: EventListener::new(&window(), "resize", move |_| {
                link.send_message(Message::Resized)
            }),
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            context.link().send_message(Message::Resized);
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let before = (self.painted, self.restarts);
        match message {
            Message::Guest(event) => self.pads.handle_event(now(), &event),
            Message::Timeout => self.pads.handle_timeout(now()),
            Message::Game(FromGame::Painted { edges }) => {
                let grown = |size: f64, end: f64| {
                    if end > OVERFLOW * size { end.min(LARGEST) } else { size }
                };
                (self.painted, self.size) =
                    (Some(edges), [grown(self.size[0], edges[2]), grown(self.size[1], edges[3])]);
            }
            Message::Game(_) => {}
            Message::Resized => {
                let [width, height] = self.space();
                (self.painted, self.size) =
                    (None, [(HEIGHT * width / height).round().min(LARGEST), HEIGHT]);
                return true;
            }
        }
        while let Some((member, event)) = self.pads.poll_event() {
            self.obey(&context.props().room, member, event);
        }
        let (link, wait) = (
            context.link().clone(),
            self.pads.poll_timeout().map(|time| (time - now()).as_millis() as u32),
        );
        self.timer =
            wait.map(|millis| Timeout::new(millis, move || link.send_message(Message::Timeout)));
        (self.painted, self.restarts) != before
    }

    fn destroy(&mut self, context: &Context<Self>) {
        context.props().act.emit(Action::Realtime(false));
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (room, heard) = (&context.props().room, context.link().callback(Message::Game));
        html! {
            <>
                <div ref={&self.stage} class="stage web-game couch-screen">
                    // Many games look at their window's size only once.
                    if self.size[1] > 0.0 { <Frame key={self.restarts} port={self.port.clone()} setup={setup(room, &self.port.place)} {heard} style={self.fit()} /> }
                </div>
                { chips(room) }
            </>
        }
    }
}

impl Screen {
    fn obey(&mut self, room: &Snapshot, member: MemberId, event: PadEvent) {
        match event {
            PadEvent::Press(Control::Button(button), down) => {
                if let Some(controller) = controller_of(room, member) {
                    self.port.tell(json!({"type": "press", "controller": controller, "button": button.name(), "down": down}));
                }
            }
            _ if room.opener != Some(member) => {}
            PadEvent::Press(Control::Click, down) => {
                self.port.tell(json!({"type": "click", "down": down}))
            }
            PadEvent::Press(Control::Restart, down) => self.restarts += u32::from(down),
            PadEvent::Stroke(by) => self.port.tell(json!({"type": "stroke", "by": by})),
        }
    }

    fn space(&self) -> [f64; 2] {
        self.stage
            .cast::<Element>()
            .map_or([1, 1], |stage| [stage.client_width(), stage.client_height()])
            .map(|pixels| pixels.max(1).into())
    }

    /// Gives the style that puts the painted part in the middle of the stage, as large as it fits.
    fn fit(&self) -> String {
        let ([width, height], space) = (self.size, self.space());
        let [left, top, right, bottom] = self.painted.unwrap_or([0.0, 0.0, width, height]);
        let (right, bottom) = (right.min(width), bottom.min(height));
        let scale = (space[0] / (right - left).max(SMALLEST[0]))
            .min(space[1] / (bottom - top).max(SMALLEST[1]));
        let [x, y] = [space[0] - scale * (left + right), space[1] - scale * (top + bottom)]
            .map(|twice| twice as i32 / 2);
        format!(
            "width:{}px;height:{}px;transform:translate({x}px,{y}px) scale({}e-3)",
            width as i32,
            height as i32,
            (1000.0 * scale) as i32
        )
    }
}
