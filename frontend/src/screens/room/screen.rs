//! Drives a session: signals and actions go in, and the guest's state is drawn.

use std::sync::Arc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::room::{Connection, Reason, Refusal, RoomCode, Snapshot, Visit};
use yew::prelude::*;

use super::extras::Extras;
use super::notices::{connecting, refused};
use super::props::TableProps;
use super::table::Table;
use crate::browser::reload::reload_for_upgrade;
use crate::browser::route::Route;
use crate::browser::share::fetch;
use crate::browser::{document, now, window};
use crate::games::Catalogue;
use crate::parts::fetching::Fetching;
use crate::parts::notice::{button, notice};
use crate::session::{Action, Config, Feed, Online, Session, Signal, is_lab_wanted};

/// A refusal stays on screen for this long.
const TOAST_MS: u32 = 5000;
const CANNOT_HOST: &str =
    "That game cannot be hosted here. Hosting needs a browser that lets this page store data.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    pub extras: Option<Extras>,
    pub route: Route,
    pub go: Callback<Route>,
}

pub enum Message {
    Signal(Signal),
    Action(Action),
    /// Takes the seat back from the tab or device that is using it.
    TakeOver(RoomCode),
    /// Joins as someone other than this browser's member.
    JoinAsAnother(RoomCode),
    StartOver,
    ClearToast,
    /// No WebSocket gets through, and this says whether a plain HTTP request did.
    RelayChecked(bool),
}

pub struct Room {
    session: Result<Box<dyn Session>, String>,
    timer: Option<Timeout>,
    toast: Option<(AttrValue, Timeout)>,
    feed: Feed,
    /// The host's last snapshot, and when it came.
    heard: Option<(Arc<Snapshot>, Time)>,
    /// The page that hosts a room has the browser ask before it is closed.
    unload_guard: Option<EventListener>,
    /// Whether a plain HTTP request reached the relay, once one has been tried.
    is_relay_reachable: Option<bool>,
    // These callbacks are made once, or the table would be rendered again for every datagram.
    act: Callback<Action>,
    start_over: Callback<()>,
    go_home: Callback<()>,
    _wake_listeners: [EventListener; 5],
}

impl Component for Room {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let signals = link.callback(Message::Signal);
        link.send_message(Message::Signal(Signal::Timeout));
        let on_wake = |target: &web_sys::EventTarget, event| {
            let signals = signals.clone();
            EventListener::new(target, event, move |_| {
                signals.emit(if document().hidden() { Signal::Hidden } else { Signal::Woke })
            })
        };
        let left = signals.clone();
        let wake_listeners = [
            EventListener::new(&window(), "pagehide", move |_| left.emit(Signal::Left)),
            on_wake(&document(), "visibilitychange"),
            on_wake(&document(), "resume"),
            on_wake(&window(), "pageshow"),
            on_wake(&window(), "online"),
        ];
        Self {
            session: open_session(context),
            timer: None,
            toast: None,
            feed: Feed::default(),
            heard: None,
            unload_guard: None,
            is_relay_reachable: None,
            act: link.callback(Message::Action),
            start_over: link.callback(|()| Message::StartOver),
            go_home: context.props().go.reform(|()| Route::Home),
            _wake_listeners: wake_listeners,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Ok(session) = &mut self.session else { return false };
        let (link, catalogue) = (context.link(), context.props().catalogue);
        let mut refusal_text = None;
        match message {
            Message::Signal(signal) => session.handle_signal(session.clock().now(), signal),
            Message::Action(action) => {
                refusal_text = session.handle_action(action).err().map(|refusal| refusal.message)
            }
            Message::TakeOver(room) => {
                session.replace_guest(Visit::Resume(room, session.guest().token().clone()))
            }
            Message::JoinAsAnother(room) => session.replace_guest(Visit::Join(room)),
            Message::StartOver => {
                if let Some(afresh) = open_local(context, true) {
                    *session = afresh;
                }
            }
            Message::ClearToast => self.toast = None,
            Message::RelayChecked(reachable) => self.is_relay_reachable = Some(reachable),
        }
        match (session.guest().connection(), session.guest().shown()) {
            (Connection::Shut(Refusal { reason: Reason::Version, .. }), _) => reload_for_upgrade(),
            (_, Some(room)) if catalogue.entry(&room.current.game).is_none() => {
                reload_for_upgrade()
            }
            (Connection::Dialling { failures: 2.. }, None)
                if self.is_relay_reachable.is_none()
                    && !session.facts().is_host_away
                    && !session.facts().is_hosting =>
            {
                self.is_relay_reachable = Some(false);
                link.send_future(async {
                    Message::RelayChecked(fetch("links.json").await.is_some())
                });
            }
            _ => {}
        }
        let after = |millis, message| {
            let link = link.clone();
            Timeout::new(millis, move || link.send_message(message))
        };
        let time = session.clock().now();
        if let Some(problem) = session.flush(time).or(refusal_text) {
            self.toast = Some((problem.into(), after(TOAST_MS, Message::ClearToast)));
        }
        let confirmed = session.guest().confirmed();
        let heard =
            self.heard.take().filter(|(old, _)| confirmed.is_some_and(|new| Arc::ptr_eq(old, new)));
        self.heard = heard.or_else(|| Some((confirmed?.clone(), now())));
        self.unload_guard = session
            .facts()
            .is_hosting
            .then(|| self.unload_guard.take().unwrap_or_else(ask_before_unload));
        self.feed.set(session.guest().live(), session.clock());
        let wait = session.poll_timeout().map(|deadline| (deadline - time).as_millis() as u32);
        self.timer = wait.map(|millis| after(millis, Message::Signal(Signal::Timeout)));
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, catalogue) = (context.link(), context.props().catalogue);
        let home = button("Home", false, self.go_home.clone());
        let (guest, clock, probe, facts) = match &self.session {
            Ok(session) => (session.guest(), session.clock(), session.probe(), session.facts()),
            Err(problem) => return notice("That link is not right", problem, [home]),
        };
        match (guest.connection(), guest.shown()) {
            (Connection::Shut(refusal), _) => refused(
                &refusal,
                link.callback(Message::TakeOver),
                link.callback(Message::JoinAsAnother),
                home,
            ),
            (_, Some(room))
                if catalogue.needs_full_edition(&room.current.game)
                    || (context.props().extras.is_none() && is_lab_wanted()) =>
            {
                html! { <Fetching go_home={&self.go_home} /> }
            }
            (connection, Some(room)) => {
                let is_local =
                    matches!(context.props().route, Route::Local(..) | Route::PlayOn(..));
                let table = TableProps {
                    catalogue,
                    room: room.clone(),
                    as_of: self.heard.as_ref().map(|(_, time)| *time).unwrap_or_default(),
                    pending: guest.pending().cloned().collect(),
                    past: guest.history().to_vec(),
                    facts,
                    connection: (!is_local).then_some(connection),
                    chat: guest.chat().iter().cloned().collect(),
                    pointers: guest.pointers().to_vec(),
                    toast: self.toast.as_ref().map(|(text, _)| text.clone()),
                    token: Some(guest.token().clone()),
                    feed: self.feed.clone(),
                    paused: clock.is_paused(),
                    act: self.act.clone(),
                    start_over: self.start_over.clone(),
                    go_home: self.go_home.clone(),
                };
                match (&context.props().route, context.props().extras) {
                    (Route::Tv(_), Some(extras)) => (extras.tv_table)(table),
                    _ => {
                        html! { <>{ probe.map(|probe| probe.panel(&self.act)) }<Table ..table /></> }
                    }
                }
            }
            (connection, None) => {
                connecting(&connection, facts.is_host_away, self.is_relay_reachable, home)
            }
        }
    }
}

fn ask_before_unload() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
}

/// Carries a game on this device on, or begins it afresh.
fn open_local(context: &Context<Room>, is_afresh: bool) -> Option<Box<dyn Session>> {
    let (Props { catalogue, extras, route, .. }, config) =
        (context.props(), &session_config(context));
    let (game, extras) = (Game::find(catalogue.games, route.game()?)?, (*extras)?);
    match route {
        Route::Local(_, opponents) if is_afresh => {
            Some((extras.start_local)(game, *opponents, config))
        }
        Route::Local(_, opponents) => Some((extras.enter_local)(game, *opponents, config)),
        Route::PlayOn(replay, ply) => (extras.play_on)(game, replay, *ply, is_afresh, config),
        _ => None,
    }
}

fn session_config(context: &Context<Room>) -> Config {
    let Props { catalogue, extras, .. } = context.props();
    Config {
        games: catalogue.games,
        new_probe: extras.map(|extras| extras.new_probe),
        new_fast_path: extras.map(|extras| extras.new_fast_path).or(catalogue.new_fast_path()),
        signals: context.link().callback(Message::Signal),
    }
}

/// The error says what is wrong with the address.
fn open_session(context: &Context<Room>) -> Result<Box<dyn Session>, String> {
    let (Props { extras, route, .. }, config) = (context.props(), session_config(context));
    if let Some(hosted) = extras.and_then(|extras| (extras.enter_hosted)(route, &config)) {
        return Ok(hosted);
    }
    match route {
        Route::Host(_) => Err(CANNOT_HOST.into()),
        Route::Room(typed) => match typed.parse() {
            Ok(code) => Ok(Box::new(Online::enter(code, config))),
            Err(Refusal { message, .. }) => Err(message),
        },
        Route::Tv(typed) if typed.is_empty() => {
            // Nobody is kept waiting outside a game that has a seat for all.
            let widest =
                context.props().catalogue.entries.iter().max_by_key(|entry| entry.seats.end());
            let game = widest.map_or("", |entry| entry.id).into();
            Ok(Box::new(Online::as_screen(Visit::Open { game, seats: None }, config)))
        }
        Route::Tv(typed) => match typed.parse() {
            Ok(code) => Ok(Box::new(Online::watch(code, config))),
            Err(Refusal { message, .. }) => Err(message),
        },
        Route::New(game) => {
            Ok(Box::new(Online::open(Visit::Open { game: game.clone(), seats: None }, config)))
        }
        Route::Quick(game) => Ok(Box::new(Online::open(Visit::Quick(game.clone()), config))),
        _ => open_local(context, false)
            .ok_or("There is no such game here. Choose one on the home page.".into()),
    }
}
