//! A phone as a controller: a cross under one thumb, and buttons under the other.

use gloo_events::{EventListener, EventListenerOptions};
use stringphone_shared::games::{Button, Held, Seat};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::art::{badge, icon, seat_class};
use super::name::name;
use crate::browser::keys::{is_for_game, is_within};
use crate::browser::sound::Cue;
use crate::browser::{document, window};

/// A thumb must move this many pixels before its direction can change, so that one which rolls presses once.
const ROLL: i32 = 8;
/// The middle of the cross has no direction, up to this share of the cross's size.
const DEAD_ZONE: f64 = 0.07;
/// A direction counts if the thumb lies this far towards it, as a share of the other axis.
const DIAGONAL: f64 = 0.5;
/// The `code` of each key that works a control, in the order of [`Button::ALL`].
const KEYS: [&str; 9] = [
    "ArrowUp KeyW",
    "ArrowDown KeyS",
    "ArrowLeft KeyA",
    "ArrowRight KeyD",
    "Space KeyZ KeyJ",
    "KeyX KeyK",
    "KeyC KeyU",
    "KeyV KeyI",
    "Enter",
];

/// What a [`Controller`] shows.
#[derive(PartialEq, Properties)]
pub struct ControllerProps {
    /// The controls that it has.
    pub buttons: Vec<Button>,
    /// Words for those of them that should not go by their own names.
    #[prop_or_default]
    pub labels: Vec<(Button, AttrValue)>,
    /// The seat whose colour it has.
    pub seat: Seat,
    /// The player's name, if it should be shown.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    /// Whether one thumb can hold two directions.
    #[prop_or(true)]
    pub diagonals: bool,
    /// Is told all that is held, at each change.
    pub onchange: Callback<Held>,
}

/// Fills its parent, and is worked by fingers, a mouse or the keyboard.
pub struct Controller {
    cross: NodeRef,
    fingers: Vec<Finger>,
    keys: Vec<(String, Button)>,
    held: Held,
    _listeners: [EventListener; 7],
}

struct Finger {
    id: i32,
    /// Where its direction was last worked out, if it is on the cross.
    anchor: Option<(i32, i32)>,
    held: Held,
}

#[doc(hidden)]
pub enum Message {
    /// A finger has landed on this button, or else on the cross.
    Landed(PointerEvent, Option<Button>),
    Moved(PointerEvent),
    Lifted(i32),
    Key(KeyboardEvent),
    /// A screen reader has pressed this control.
    Clicked(Button),
    /// No more events will come for what is held.
    Interrupted,
}

impl Component for Controller {
    type Message = Message;
    type Properties = ControllerProps;

    fn create(context: &Context<Self>) -> Self {
        let listen = |target: &web_sys::EventTarget, kind, read: fn(&Event) -> Message| {
            let (link, options) =
                (context.link().clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(target, kind, options, move |event| {
                link.send_message(read(event))
            })
        };
        let lifted =
            |event: &Event| Message::Lifted(event.unchecked_ref::<PointerEvent>().pointer_id());
        let key = |event: &Event| Message::Key(event.clone().unchecked_into());
        let listeners = [
            listen(&document(), "pointermove", |event| {
                Message::Moved(event.clone().unchecked_into())
            }),
            listen(&document(), "pointerup", lifted),
            listen(&document(), "pointercancel", lifted),
            listen(&document(), "keydown", key),
            listen(&document(), "keyup", key),
            listen(&document(), "visibilitychange", |_| Message::Interrupted),
            listen(&window(), "blur", |_| Message::Interrupted),
        ];
        Self {
            cross: NodeRef::default(),
            fingers: Vec::new(),
            keys: Vec::new(),
            held: Held::default(),
            _listeners: listeners,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Landed(event, button) => {
                let (id, place) = (event.pointer_id(), (event.client_x(), event.client_y()));
                let held = button.map_or_else(
                    || self.direction(props, place).unwrap_or_default(),
                    |button| [button].into_iter().collect(),
                );
                self.fingers.retain(|finger| finger.id != id);
                self.fingers.push(Finger { id, anchor: button.is_none().then_some(place), held });
            }
            Message::Moved(event) => {
                let (id, place) = (event.pointer_id(), (event.client_x(), event.client_y()));
                let has_left =
                    |(x, y): (i32, i32)| (x - place.0).abs() + (y - place.1).abs() >= ROLL;
                if let Some(index) = self
                    .fingers
                    .iter()
                    .position(|finger| finger.id == id && finger.anchor.is_some_and(has_left))
                {
                    self.fingers[index] = Finger {
                        id,
                        anchor: Some(place),
                        held: self.direction(props, place).unwrap_or_default(),
                    };
                }
            }
            Message::Lifted(id) => self.fingers.retain(|finger| finger.id != id),
            Message::Key(key) => {
                self.keys.retain(|(code, _)| *code != key.code());
                if let Some(button) =
                    button_of(&key).filter(|button| props.buttons.contains(button))
                {
                    key.prevent_default();
                    self.keys.push((key.code(), button));
                }
            }
            Message::Clicked(button) => {
                props.onchange.emit(self.held.buttons().chain([button]).collect());
                props.onchange.emit(self.held);
            }
            Message::Interrupted => (self.fingers, self.keys) = Default::default(),
        }
        let by_fingers = self.fingers.iter().flat_map(|finger| finger.held.buttons());
        let held = by_fingers.chain(self.keys.iter().map(|key| key.1)).collect();
        let before = std::mem::replace(&mut self.held, held);
        if held != before {
            props.onchange.emit(held);
        }
        if held.buttons().any(|button| !before.has(button)) {
            Cue::PRESS.play();
        }
        held != before
    }

    fn destroy(&mut self, context: &Context<Self>) {
        if self.held != Held::default() {
            context.props().onchange.emit(Held::default());
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let control = |button: Button| {
            let label = props
                .labels
                .iter()
                .find(|label| label.0 == button)
                .map_or(button.name(), |label| &label.1);
            let is_direction = Button::CROSS.contains(&button);
            let onpointerdown = (!is_direction)
                .then(|| link.callback(move |event| Message::Landed(event, Some(button))));
            // A finger's own click counts one.
            let onclick = link.batch_callback(move |event: MouseEvent| {
                (event.detail() == 0).then_some(Message::Clicked(button))
            });
            html! {
                <button class={classes!(button.name(), self.held.has(button).then_some("held"))} aria-label={label.to_string()} tabindex="-1" {onpointerdown} {onclick}>
                    if is_direction { { icon("right") } }
                    if !is_direction || label != button.name() { <span>{ label }</span> }
                </button>
            }
        };
        let those_of = |buttons: &[Button]| {
            buttons
                .iter()
                .copied()
                .filter(|button| props.buttons.contains(button))
                .map(control)
                .collect::<Vec<_>>()
        };
        let (cross, actions) =
            (those_of(&Button::CROSS), those_of(&[Button::Y, Button::X, Button::B, Button::A]));
        let shape = match axes(props) {
            [true, true] => "full",
            [true, false] => "level",
            _ => "upright",
        };
        html! {
            <div class={classes!("controller", seat_class(props.seat))} role="group" aria-label="Controller" oncontextmenu={|event: MouseEvent| event.prevent_default()}>
                <style>{ include_str!("../../style/controller.css") }</style>
                <div>
                    <header>
                        if let Some(own) = &props.name { <p>{ badge(props.seat) }{ name(own) }</p> }
                        { those_of(&[Button::Start]) }
                    </header>
                    if !cross.is_empty() { <div ref={&self.cross} class={classes!("cross", shape)} onpointerdown={link.callback(|event| Message::Landed(event, None))}>{ cross }</div> }
                    if !actions.is_empty() { <div class="actions">{ actions }</div> }
                </div>
            </div>
        }
    }
}

impl Controller {
    fn direction(&self, props: &ControllerProps, (x, y): (i32, i32)) -> Option<Held> {
        let (cross, [is_level, is_upright]) =
            (self.cross.cast::<Element>()?.get_bounding_client_rect(), axes(props));
        let offset = |is_there: bool, at: i32, start: f64, size: f64| {
            if is_there { (f64::from(at) - start) / size - 0.5 } else { 0.0 }
        };
        let (x, y) = (
            offset(is_level, x, cross.left(), cross.width()),
            offset(is_upright, y, cross.top(), cross.height()),
        );
        let share = if props.diagonals { DIAGONAL } else { 1.0 };
        let counts =
            |towards: f64, across: f64| towards > DEAD_ZONE && towards > share * across.abs();
        // A direction that is alone fills the whole cross.
        let is_alone =
            props.buttons.iter().filter(|button| Button::CROSS.contains(button)).count() == 1;
        let meant = [counts(-y, x), counts(y, x), counts(-x, y), counts(x, y)]
            .map(|is_meant| is_meant || is_alone);
        Some(
            Button::CROSS
                .into_iter()
                .zip(meant)
                .filter(|(button, is_meant)| *is_meant && props.buttons.contains(button))
                .map(|pair| pair.0)
                .collect(),
        )
    }
}

/// Says whether the cross has a level axis, and an upright one.
fn axes(props: &ControllerProps) -> [bool; 2] {
    [[Button::Left, Button::Right], [Button::Up, Button::Down]]
        .map(|ends| ends.iter().any(|end| props.buttons.contains(end)))
}

/// Space and Enter stay with a button of the page that has the focus.
fn button_of(key: &KeyboardEvent) -> Option<Button> {
    let code = key.code();
    let is_taken = matches!(&*code, "Space" | "Enter")
        && is_within(key, ":focus-visible")
        && !is_within(key, ".controller");
    let index = KEYS.iter().position(|codes| codes.split(' ').any(|each| each == code))?;
    (key.type_() == "keydown" && is_for_game(key) && !is_taken).then_some(Button::ALL[index])
}
