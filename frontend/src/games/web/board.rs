//! Runs a web game's match: what the game sends goes to a `WebGuest`, and what that hears goes to the game.

use std::collections::VecDeque;
use std::sync::Arc;

use gloo_timers::callback::Timeout;
use serde_json::json;
use stringphone_shared::room::{self, Command, Refusal, Snapshot, Status, WebEvent, WebGuest};
use yew::prelude::*;

use super::frame::Frame;
use super::offer::Offer;
use super::port::{FromGame, Port};
use super::setup::setup;
use crate::browser::storage::Scope;
use crate::browser::{entropy, now};
use crate::session::{Action, Feed};

const SAVE_MS: u32 = 30;
/// The author's page shows so many lines of updates and errors.
const DEV_LINES: usize = 200;
const LONGEST_LINE: usize = 200;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: Arc<Snapshot>,
    pub feed: Feed,
    pub act: Callback<Action>,
    pub is_dev: bool,
}

pub enum Message {
    Game(FromGame),
    Guest(room::Event),
    Timeout,
    Save,
    CloseOffer,
}

pub struct WebBoard {
    guest: WebGuest,
    port: Port,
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
        let saved = Scope::Browser.get(&save_key(room)).unwrap_or_default();
        Self {
            guest: WebGuest::new(room.current.number, &saved, entropy()),
            port: Port::to(&room.current.game),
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
            Message::CloseOffer => self.offer = None,
        }
        self.flush(context);
        !is_traffic || context.props().is_dev
    }

    fn destroy(&mut self, context: &Context<Self>) {
        self.save(&context.props().room);
        context.props().act.emit(Action::Realtime(false));
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, setup) = (context.link(), setup(&context.props().room, &self.port.place));
        let line = |(is_error, text): &(bool, String)| html! { <p class={is_error.then_some("problem")}>{ text }</p> };
        html! {
            <div class="stage web-game">
                <Frame port={self.port.clone()} {setup} heard={link.callback(Message::Game)} />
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
            FromGame::Hello | FromGame::Painted { .. } => {}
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
                    self.port.tell(json!({"type": "updates", "first": first, "last": last, "updates": updates}));
                }
                WebEvent::Cast(_, bytes) => self.port.cast(&bytes),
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
        self.port.tell(json!({"type": "refused", "text": text}));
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
