//! Drives a session: signals and actions go in, and the guest's state is drawn.

use std::sync::Arc;
use std::time::Duration;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use stringphone_shared::Time;
use stringphone_shared::room::{Connection, Reason, Refusal, RoomCode, Snapshot, Visit};
use yew::prelude::*;

use super::downloads::{Arrival, Downloads, games_of, was_lab_open};
use super::notices::{connecting, refused};
use super::props::TableProps;
use crate::browser::reload::reload_for_upgrade;
use crate::browser::route::Route;
use crate::browser::share::fetch;
use crate::browser::{document, now, window};
use crate::games::Catalogue;
use crate::parts::notice::{button, notice};
use crate::session::{Action, Facts, Feed, Opened, Session, Signal};

/// A refusal stays on screen for this long.
const TOAST_MS: u32 = 5000;
/// The round trip changes with nearly every datagram, and is drawn again only this often.
const ROUND_TRIP_INTERVAL: Duration = Duration::from_secs(1);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    /// Whether everyone plays on this device.
    pub is_local: bool,
    pub open: Callback<Callback<Signal>, Opened>,
    pub layout: Callback<TableProps, Html>,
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
    Downloaded(Option<Arrival>),
    /// No WebSocket gets through, and this says whether a plain HTTP request did.
    RelayChecked(bool),
}

pub struct Room {
    session: Opened,
    drawn: Option<Drawn>,
    downloads: Downloads,
    has_download_failed: bool,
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
    _wake_listeners: [EventListener; 6],
}

/// What the screen was last drawn from. Most datagrams of a tick game change none of it.
struct Drawn {
    at: Time,
    revision: u32,
    connection: Connection,
    facts: Facts,
}

impl Drawn {
    fn of(session: &dyn Session) -> Self {
        let guest = session.guest();
        Self {
            at: now(),
            revision: guest.revision(),
            connection: guest.connection(),
            facts: session.facts(),
        }
    }

    fn differs_from(&self, old: &Self) -> bool {
        let is_online =
            |drawn: &Self| matches!(drawn.connection, Connection::Online { round_trip: Some(_) });
        let may_wait = is_online(self) && is_online(old) && self.at - old.at < ROUND_TRIP_INTERVAL;
        (self.revision, &self.facts) != (old.revision, &old.facts)
            || (self.connection != old.connection && !may_wait)
    }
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
        let (left, stored) = (signals.clone(), signals.clone());
        let wake_listeners = [
            EventListener::new(&window(), "pagehide", move |_| left.emit(Signal::Left)),
            EventListener::new(&window(), "storage", move |_| stored.emit(Signal::Stored)),
            on_wake(&document(), "visibilitychange"),
            on_wake(&document(), "resume"),
            on_wake(&window(), "pageshow"),
            on_wake(&window(), "online"),
        ];
        let mut downloads = Downloads::new(link.callback(Message::Downloaded));
        if was_lab_open() && !context.props().is_local {
            downloads.set_lab(true);
        }
        let session = context.props().open.emit(signals);
        Self {
            feed: session.as_ref().map(|session| session.feed()).unwrap_or_default(),
            session,
            drawn: None,
            downloads,
            has_download_failed: false,
            timer: None,
            toast: None,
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
        let is_traffic = matches!(
            message,
            Message::Signal(Signal::Datagram(_) | Signal::Channel(_) | Signal::Timeout)
                | Message::Action(
                    Action::Send(..) | Action::Draft(_) | Action::Page(..) | Action::Steer(_)
                )
        );
        match message {
            Message::Signal(signal) => session.handle_signal(session.clock().now(), signal),
            Message::Action(Action::Lab(is_open)) => {
                self.downloads.set_lab(is_open);
                if !is_open {
                    session.set_probe(None);
                }
            }
            Message::Downloaded(arrival) => {
                self.has_download_failed = arrival.is_none();
                if let Some(Arrival::Lab(probe)) = arrival {
                    session.set_probe(Some(probe));
                }
            }
            Message::Action(Action::Warn(problem)) => refusal_text = Some(problem),
            Message::Action(action) => {
                refusal_text = session.handle_action(action).err().map(|refusal| refusal.message)
            }
            Message::TakeOver(room) => {
                session.replace_guest(Visit::Resume(room, session.guest().token().clone()))
            }
            Message::JoinAsAnother(room) => session.replace_guest(Visit::Join(room)),
            Message::StartOver => session.start_over(),
            Message::ClearToast => self.toast = None,
            Message::RelayChecked(reachable) => self.is_relay_reachable = Some(reachable),
        }
        if let Some(room) = session.guest().confirmed().cloned() {
            self.downloads.update(catalogue, &room);
            games_of(&room).flat_map(|id| catalogue.rules(id)).for_each(|game| session.learn(game));
            let _ = session.handle_action(Action::Look(
                !document().hidden() && !catalogue.is_missing(&room.current.game),
            ));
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
        let problem = session.flush(time).or(refusal_text);
        let has_problem = problem.is_some();
        if let Some(problem) = problem {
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
        let new = Drawn::of(&**session);
        self.drawn.take_if(|old| !is_traffic || has_problem || new.differs_from(old));
        let has_changed = self.drawn.is_none();
        self.drawn.get_or_insert(new);
        has_changed
    }

    fn destroy(&mut self, context: &Context<Self>) {
        if let Ok(session) = &mut self.session
            && context.props().is_local
        {
            session.handle_signal(session.clock().now(), Signal::Left);
            session.flush(session.clock().now());
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, &Props { catalogue, is_local, ref layout, .. }) =
            (context.link(), context.props());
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
            (connection, Some(room)) => {
                let table = TableProps {
                    catalogue,
                    room: room.clone(),
                    as_of: self.heard.as_ref().map(|(_, time)| *time).unwrap_or_default(),
                    pending: guest.pending().cloned().collect(),
                    past: guest.history().to_vec(),
                    page: guest.page().cloned(),
                    facts,
                    connection: (!is_local).then_some(connection),
                    chat: guest.chat().iter().cloned().collect(),
                    pointers: guest.pointers().to_vec(),
                    toast: self.toast.as_ref().map(|(text, _)| text.clone()),
                    token: Some(guest.token().clone()),
                    feed: self.feed.clone(),
                    paused: clock.is_paused(),
                    missing: self.downloads.missing_games(),
                    has_download_failed: self.has_download_failed,
                    act: self.act.clone(),
                    start_over: self.start_over.clone(),
                    go_home: self.go_home.clone(),
                };
                html! { <>{ probe.map(|probe| probe.panel(&self.act)) }{ layout.emit(table) }</> }
            }
            (connection, None) => connecting(&connection, &facts, self.is_relay_reachable, home),
        }
    }
}

fn ask_before_unload() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
}
