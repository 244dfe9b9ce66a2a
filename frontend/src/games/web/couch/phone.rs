//! A player's controller, and the opener's tools.

use std::sync::Arc;

use gloo_render::{AnimationFrame, request_animation_frame};
use gloo_timers::callback::Timeout;
use serde_json::Value;
use stringphone_shared::games::{Button, Held};
use stringphone_shared::link::Delivery;
use stringphone_shared::room::{Control, Pad, Snapshot};
use yew::prelude::*;

use super::holders::{chips, choices, controller_of};
use super::touchpad::Touchpad;
use crate::browser::{entropy, now};
use crate::games::web::setup::Place;
use crate::parts::Controller;
use crate::parts::art::{icon, icon_button};
use crate::parts::notice::button;
use crate::parts::sheet::Sheet;
use crate::session::Action;

/// A repeat that is due within so many milliseconds is also looked for at each frame.
const SOON: u32 = 50;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: Arc<Snapshot>,
    pub act: Callback<Action>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Touchpad,
    Swap,
    Restart,
}

pub enum Message {
    Held(Held),
    Stroke([i32; 2]),
    Tap(Control),
    Use(Option<Tool>),
    Timeout,
}

pub struct Phone {
    pad: Pad,
    controllers: Value,
    tool: Option<Tool>,
    timer: Option<Timeout>,
    /// Chromium holds timers back at the start of a touch, which is when a repeat matters most. Frames go on.
    frame: Option<AnimationFrame>,
}

impl Component for Phone {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { room, act } = context.props();
        act.emit(Action::Realtime(true));
        context.link().send_message(Message::Timeout);
        Self {
            pad: Pad::new(room.current.number, entropy()),
            controllers: Place::of(&room.current.game).controllers,
            tool: None,
            timer: None,
            frame: None,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let before = self.tool;
        match message {
            Message::Held(held) => Button::ALL
                .into_iter()
                .for_each(|button| self.pad.set(Control::Button(button), held.has(button))),
            Message::Stroke(by) => self.pad.stroke(by),
            Message::Tap(control) => {
                [true, false].into_iter().for_each(|is_down| self.pad.set(control, is_down));
                self.tool.take_if(|tool| *tool == Tool::Restart);
            }
            Message::Use(tool) => self.tool = tool,
            Message::Timeout => {}
        }
        if let Some(message) = self.pad.poll_message(now()) {
            context.props().act.emit(Action::Send(Delivery::Latest, message));
        }
        let (link, wait) =
            (context.link().clone(), (self.pad.poll_timeout() - now()).as_millis() as u32);
        let wake = link.callback(|_| Message::Timeout);
        self.frame = (wait < SOON).then(|| request_animation_frame(move |time| wake.emit(time)));
        self.timer = Some(Timeout::new(wait, move || link.send_message(Message::Timeout)));
        self.tool != before
    }

    fn destroy(&mut self, context: &Context<Self>) {
        context.props().act.emit(Action::Realtime(false));
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { room, act }, link) = (context.props(), context.link());
        let (tool, choose) = (self.tool.filter(|_| room.is_opener()), |tool| {
            link.callback(move |()| Message::Use(tool))
        });
        let is_pointing = tool == Some(Tool::Touchpad);
        html! {
            <>
                <div class="stage couch-phone">
                    if is_pointing {
                        <Touchpad stroke={link.callback(Message::Stroke)} click={link.callback(|()| Message::Tap(Control::Click))} />
                    } else {
                        { self.controller(context) }
                    }
                </div>
                <div class="couch-tools">if room.is_opener() {
                    <button class="button" onclick={choose((!is_pointing).then_some(Tool::Touchpad)).reform(drop)}>
                        { icon(if is_pointing { "pad" } else { "pencil" }) }{ if is_pointing { "Controller" } else { "Touchpad" } }
                    </button>
                    { icon_button("button", "flip", "Swap controllers", choose(Some(Tool::Swap))) }
                    { icon_button("button", "again", "Restart the game", choose(Some(Tool::Restart))) }
                }</div>
                if tool == Some(Tool::Swap) {
                    <Sheet class="swap" title="Who has which controller" open=true close={choose(None)}>{ choices(room, act) }</Sheet>
                } else if tool == Some(Tool::Restart) {
                    <Sheet class="confirm" title="Restart the game?" open=true close={choose(None)}>
                        <p>{ "The screen loads the game again, and what is being played there is lost." }</p>
                        { button("Yes, restart", true, link.callback(|()| Message::Tap(Control::Restart))) }
                    </Sheet>
                }
            </>
        }
    }
}

impl Phone {
    fn controller(&self, context: &Context<Self>) -> Html {
        let room = &context.props().room;
        let Some(seat) = controller_of(room, room.you) else {
            return html! { <div class="card"><h2>{ "All controllers are taken" }</h2><p>{ "You get the first that is free. Whoever runs the room can swap you in." }</p>{ chips(room) }</div> };
        };
        let bindings = || self.controllers[seat.index()].as_array().into_iter().flatten();
        let button = |binding: &Value| Button::named(binding["button"].as_str()?);
        let label = |binding: &Value| {
            Some((button(binding)?, binding["label"].as_str()?.to_string().into()))
        };
        let name = room.member(room.you).map(|own| AttrValue::from(own.name.clone()));
        html! {
            <Controller key={seat.0} {seat} {name} buttons={bindings().filter_map(button).collect::<Vec<_>>()}
                labels={bindings().filter_map(label).collect::<Vec<_>>()} onchange={context.link().callback(Message::Held)} />
        }
    }
}
