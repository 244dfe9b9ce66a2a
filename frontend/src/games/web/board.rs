//! Runs a web game's match: what the game sends goes to a `WebGuest`, and what that hears goes to the game.

use std::collections::VecDeque;
use std::sync::Arc;

use gloo_timers::callback::Timeout;
use serde_json::{Value, json};
use stringphone_shared::room::{self, Command, Refusal, Snapshot, Status, WebEvent, WebGuest};
use yew::prelude::*;

use super::frame::{Frame, FromGame, SANDBOX};
use super::offer::Offer;
use super::setup::{Place, setup};
use crate::browser::storage::Scope;
use crate::browser::{entropy, now};
use crate::games::erased::Scene;
use crate::parts::notice::button;
use crate::session::{Action, Feed};

/// A game's first script is ours, and speaks up well within this time on a slow line.
const LOAD_TIMEOUT_MS: u32 = 8000;
const SAVE_MS: u32 = 30;
/// The author's page shows so many lines of updates and errors.
const DEV_LINES: usize = 200;
const LONGEST_LINE: usize = 200;

pub fn board(Scene { room, feed, act, is_dev, .. }: Scene) -> Html {
    html! { if let Some(room) = room.cloned() { <WebBoard {room} {feed} {act} {is_dev} /> } }
}

#[derive(PartialEq, Properties)]
struct Props {
    room: Arc<Snapshot>,
    feed: Feed,
    act: Callback<Action>,
    is_dev: bool,
}

enum Message {
    Game(FromGame),
    Guest(room::Event),
    Timeout,
    Save,
    Overdue,
    Retry,
    CloseOffer,
}

struct WebBoard {
    guest: WebGuest,
    frame: Frame,
    place: Place,
    /// The frame's name holds this from the start. A later one is sent to the game.
    first_setup: AttrValue,
    setup: Value,
    /// It is dropped once the game has been heard from.
    load_timer: Option<Timeout>,
    is_unreachable: bool,
    tries: u32,
    timer: Option<Timeout>,
    /// A burst of updates is saved at once, and not one by one.
    save_timer: Option<Timeout>,
    is_saved: bool,
    has_reported: bool,
    offer: Option<Offer>,
    dev_lines: VecDeque<(bool, String)>,
}

impl Component for WebBoard {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (Props { room, feed, .. }, link) = (context.props(), context.link());
        feed.listen(link.callback(Message::Guest));
        link.send_message(Message::Timeout);
        let (place, setup) = (Place::of(&room.current.game), setup(room));
        let saved = Scope::Browser.get(&save_key(room)).unwrap_or_default();
        Self {
            guest: WebGuest::new(room.current.number, &saved, entropy()),
            frame: Frame::new(&place.origin, link.callback(Message::Game)),
            place,
            first_setup: serde_json::to_string(&setup).unwrap_or_default().into(),
            setup,
            load_timer: Some(after(context, LOAD_TIMEOUT_MS, Message::Overdue)),
            is_unreachable: false,
            tries: 0,
            timer: None,
            save_timer: None,
            is_saved: !saved.is_empty(),
            has_reported: false,
            offer: None,
            dev_lines: VecDeque::new(),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let is_traffic = matches!(
            message,
            Message::Guest(_)
                | Message::Timeout
                | Message::Save
                | Message::Game(FromGame::Update { .. } | FromGame::Cast(_))
        );
        if matches!(message, Message::Game(FromGame::Update { .. }))
            || (self.is_saved && matches!(message, Message::Guest(_)))
        {
            self.save_timer.get_or_insert_with(|| after(context, SAVE_MS, Message::Save));
        }
        match message {
            Message::Game(message) => {
                if let Err(refusal) = self.obey(context.props(), message) {
                    self.refuse(context.props(), refusal.message);
                }
            }
            Message::Guest(event) => self.guest.handle_event(&event),
            Message::Timeout => {}
            Message::Save => self.save(&context.props().room),
            Message::Overdue => self.is_unreachable = true,
            Message::Retry => {
                (self.is_unreachable, self.tries) = (false, self.tries + 1);
                self.load_timer = Some(after(context, LOAD_TIMEOUT_MS, Message::Overdue));
            }
            Message::CloseOffer => self.offer = None,
        }
        self.flush(context);
        !is_traffic || context.props().is_dev
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        let new = setup(&context.props().room);
        if new != self.setup {
            self.frame.tell(json!({"type": "setup", "setup": new}));
            self.setup = new;
        }
        false
    }

    fn destroy(&mut self, context: &Context<Self>) {
        self.save(&context.props().room);
        context.props().act.emit(Action::Realtime(false));
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, Place { origin, entry, advice }) = (context.link(), &self.place);
        let line = |(is_error, text): &(bool, String)| html! { <p class={is_error.then_some("problem")}>{ text }</p> };
        html! {
            <div class="stage web-game">
                <style>{ include_str!("style.css") }</style>
                <><iframe key={self.tries} ref={&self.frame.node} title="The game" name={&self.first_setup} sandbox={SANDBOX} allow="autoplay; gamepad" src={entry.clone()} /></>
                <>if self.is_unreachable {
                    <div class="card" role="alert">
                        <h2>{ "The game cannot be reached" }</h2>
                        <p>{ "It comes from " }<b translate="no">{ origin }</b>{ ". Ask this site's host to " }{ advice }{ "." }</p>
                        { button("Try again", true, link.callback(|()| Message::Retry)) }
                    </div>
                }</>
                <>if context.props().is_dev { <div class="log" role="log" tabindex="0" translate="no"><div>{ for self.dev_lines.iter().map(line) }</div></div> }</>
                <>{ self.offer.as_ref().map(|offer| offer.sheet(link.callback(|()| Message::CloseOffer))) }</>
            </div>
        }
    }
}

impl WebBoard {
    fn obey(&mut self, props: &Props, message: FromGame) -> Result<(), Refusal> {
        let current = &props.room.current;
        match message {
            FromGame::Hello => {
                (self.load_timer, self.is_unreachable) = (None, false);
                self.frame.tell(json!({"type": "setup", "setup": self.setup}));
            }
            FromGame::Update { text, notes } => self.guest.send_update(text, notes)?,
            FromGame::Listen { after } => self.guest.listen(after),
            FromGame::Realtime { joined } => props.act.emit(Action::Realtime(joined)),
            FromGame::Cast(bytes) => self.guest.cast(&bytes)?,
            FromGame::Finish { .. } if current.seats == 0 => {
                self.refuse(props, "A game needs seats in its manifest to report a result.".into())
            }
            // Every copy of a game reports, a spectator's too, and again whenever it reads its log.
            FromGame::Finish { places } => {
                if current.seat.is_some()
                    && current.status == Status::Playing
                    && !std::mem::replace(&mut self.has_reported, true)
                {
                    props.act.emit(Action::Do(Command::Report { places }));
                }
            }
            // An offer never changes under the player's finger.
            FromGame::Link { url } => self.offer = self.offer.take().or(Offer::link(&url)),
            FromGame::Share { text, name, file } => {
                self.offer
                    .get_or_insert(Offer::Share { text, file: file.map(|file| (name, file)) });
            }
            FromGame::Refuse { text } => {
                props.act.emit(Action::Warn(format!("From the game: {}", shortened(&text))))
            }
            FromGame::Error { text } => self.note(props, true, &text),
        }
        Ok(())
    }

    fn flush(&mut self, context: &Context<Self>) {
        let props = context.props();
        while let Some(event) = self.guest.poll_event() {
            match event {
                WebEvent::Updates { first, last, updates } => {
                    let shown =
                        (first..).zip(&updates).skip(updates.len().saturating_sub(DEV_LINES));
                    shown.filter(|_| props.is_dev).for_each(|(serial, text)| {
                        self.note(props, false, &format!("{serial}. {text}"))
                    });
                    self.frame.tell(json!({"type": "updates", "first": first, "last": last, "updates": updates}));
                }
                WebEvent::Cast(_, bytes) => self.frame.cast(&bytes),
                WebEvent::Refused(refusal) => self.refuse(props, refusal.message),
            }
        }
        while let Some((delivery, message)) = self.guest.poll_message(now()) {
            props.act.emit(Action::Send(delivery, message));
        }
        let wait = self.guest.poll_timeout().map(|time| (time - now()).as_millis() as u32);
        self.timer = wait.map(|millis| after(context, millis, Message::Timeout));
    }

    fn refuse(&mut self, props: &Props, text: String) {
        self.note(props, true, &text);
        self.frame.tell(json!({"type": "refused", "text": text}));
        props.act.emit(Action::Warn(text));
    }

    fn note(&mut self, props: &Props, is_error: bool, text: &str) {
        if props.is_dev {
            self.dev_lines.drain(..self.dev_lines.len().saturating_sub(DEV_LINES));
            self.dev_lines.push_back((is_error, shortened(text)));
        }
    }

    /// What is not stored yet outlasts a reload.
    fn save(&mut self, room: &Snapshot) {
        let text = self.guest.save();
        (self.save_timer, self.is_saved) = (None, !text.is_empty());
        match self.is_saved {
            true => _ = Scope::Browser.set(&save_key(room), &text),
            false => Scope::Browser.remove(&save_key(room)),
        }
    }
}

fn after(context: &Context<WebBoard>, millis: u32, message: Message) -> Timeout {
    let link = context.link().clone();
    Timeout::new(millis, move || link.send_message(message))
}

fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_LINE).collect()
}

fn save_key(room: &Snapshot) -> String {
    format!("3.updates.{}.{}", room.room, room.you.0)
}
