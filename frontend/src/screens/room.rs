//! Drives a session: signals and actions go in, and the guest's state is drawn.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use stringphone_shared::games::Game;
use stringphone_shared::room::{Connection, Reason, Refusal, RoomCode, Visit};
use yew::prelude::*;

use crate::browser::route::{Company, Route, reload_for_upgrade};
use crate::browser::share::fetch;
use crate::browser::{document, window};
use crate::edition;
use crate::games::View;
use crate::parts::notice::{button, fetching, notice};
use crate::parts::table::Table;
use crate::session::{Action, Feed, Local, Online, Session, Signal};

/// How long a refusal stays on screen.
const TOAST_MS: u32 = 5000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub route: Route,
    pub go: Callback<Route>,
}

pub enum Message {
    Signal(Signal),
    Action(Action),
    TakeOver(RoomCode),
    JoinAsAnother(RoomCode),
    StartOver,
    ClearToast,
    /// Whether the relay answers plain requests, though no socket gets through.
    Diagnosed(bool),
}

pub struct Room {
    /// Or what is wrong with the address.
    session: Result<Box<dyn Session>, String>,
    alarm: Option<Timeout>,
    toast: Option<(AttrValue, Timeout)>,
    feed: Feed,
    /// Once the relay has been asked, whether it answered.
    reachable: Option<bool>,
    // Made once, or the table would be rendered again for every datagram.
    act: Callback<Action>,
    start_over: Callback<()>,
    go_home: Callback<()>,
    _wakers: [EventListener; 4],
}

impl Component for Room {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let signals = link.callback(Message::Signal);
        link.send_message(Message::Signal(Signal::Timeout));
        let waker = |target: &web_sys::EventTarget, event| {
            let signals = signals.clone();
            EventListener::new(target, event, move |_| {
                signals.emit(if document().hidden() { Signal::Hidden } else { Signal::Woke })
            })
        };
        let wakers = [
            waker(&document(), "visibilitychange"),
            waker(&document(), "resume"),
            waker(&window(), "pageshow"),
            waker(&window(), "online"),
        ];
        let session: Result<Box<dyn Session>, String> = match &context.props().route {
 route if let Some(hosted) = edition::extras().and_then(|extras| (extras.host)(route, &signals)) => Ok(hosted),
 Route::Host(_) => Err("That game cannot be hosted here. Hosting needs a browser that lets this page store data.".into()),
            Route::Room(typed) => match typed.parse() {
                Ok(code) => Ok(Box::new(Online::enter(code, signals))),
                Err(Refusal { message, .. }) => Err(message),
            },
            Route::New(game) => {
                Ok(Box::new(Online::open(Visit::Open { game: game.clone(), seats: None }, signals)))
            }
            Route::Quick(game) => Ok(Box::new(Online::open(Visit::Quick(game.clone()), signals))),
            _ => match local_game(context) {
                Some((game, company)) => Ok(Box::new(Local::enter(game, company, signals))),
                None => Err("There is no such game here. Choose one on the home page.".into()),
            },
        };
        Self {
            session,
            alarm: None,
            toast: None,
            feed: Feed::default(),
            reachable: None,
            act: link.callback(Message::Action),
            start_over: link.callback(|()| Message::StartOver),
            go_home: context.props().go.reform(|()| Route::Home),
            _wakers: wakers,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Ok(session) = &mut self.session else { return false };
        let link = context.link();
        let signals = link.callback(Message::Signal);
        let mut refused = None;
        match message {
            Message::Signal(signal) => session.handle_signal(session.clock().now(), signal),
            Message::Action(action) => {
                refused = session.handle_action(action).err().map(|refusal| refusal.message)
            }
            Message::TakeOver(room) => {
                session.replace_guest(Online::take_over(room, session.guest(), signals))
            }
            Message::JoinAsAnother(room) => {
                session.replace_guest(Online::join_as_another(room, signals))
            }
            Message::StartOver => {
                if let Some((game, company)) = local_game(context) {
                    *session = Box::new(Local::start(game, company, signals));
                }
            }
            Message::ClearToast => self.toast = None,
            Message::Diagnosed(reachable) => self.reachable = Some(reachable),
        }
        match (session.guest().connection(), session.guest().shown()) {
            (Connection::Shut(Refusal { reason: Reason::Version, .. }), _) => reload_for_upgrade(),
            (_, Some(room)) if View::find(&room.current.game).is_none() => reload_for_upgrade(),
            (Connection::Dialling { failures: 2.. }, None) if self.reachable.is_none() => {
                self.reachable = Some(false);
                link.send_future(async { Message::Diagnosed(fetch("links.json").await.is_some()) });
            }
            _ => {}
        }
        let after = |millis, message| {
            let link = link.clone();
            Timeout::new(millis, move || link.send_message(message))
        };
        let now = session.clock().now();
        if let Some(problem) = session.flush(now).or(refused) {
            self.toast = Some((problem.into(), after(TOAST_MS, Message::ClearToast)));
        }
        self.feed.set(session.guest().live(), session.clock());
        let wait = session.poll_timeout().map(|deadline| (deadline - now).as_millis() as u32);
        self.alarm = wait.map(|millis| after(millis, Message::Signal(Signal::Timeout)));
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let home = button("Home", false, self.go_home.clone());
        let (guest, clock, probe) = match &self.session {
            Ok(session) => (session.guest(), session.clock(), session.probe()),
            Err(problem) => return notice("That link is not right", problem, [home]),
        };
        match (guest.connection(), guest.shown()) {
            (Connection::Shut(refusal), _) => shut_out(link, &refusal, home),
            (_, Some(room))
                if View::find(&room.current.game).is_some_and(|view| view.code.is_none()) =>
            {
                fetching()
            }
            (connection, Some(room)) => {
                let local = local_game(context);
                html! {
                    <>
                    { probe.map(|probe| probe.panel(&self.act)) }
                    <Table
                        room={room.clone()}
                        connection={local.is_none().then_some(connection)}
                        chat={guest.chat().iter().cloned().collect::<Vec<_>>()}
                        pointers={guest.pointers().to_vec()}
                        toast={self.toast.as_ref().map(|(text, _)| text.clone())}
                        token={guest.token().clone()}
                        feed={self.feed.clone()}
                        paused={clock.is_paused()}
                        act={&self.act}
                        start_over={&self.start_over}
                        go_home={&self.go_home}
                    />
                    </>
                }
            }
            (Connection::Dialling { failures: 3.. }, None)
                if room_code().is_some_and(RoomCode::is_on_device) =>
            {
                notice(
                    "The host is away",
                    "This room lives on a player's device. Check the code, or ask them to open its tab. This page keeps trying.",
                    [home],
                )
            }
            (Connection::Held, None) => notice(
                "One moment",
                "The relay cannot save rooms at present. This page carries on once it can.",
                [home],
            ),
            _ if room_code().is_some_and(RoomCode::is_on_device) => {
                notice("Stringphone", "Calling the host…", [])
            }
            (Connection::Dialling { .. }, None) if self.reachable == Some(true) => notice(
                "The string is cut",
                "The site answers, but WebSockets do not get through. If you host it, have your proxy pass on the Upgrade, Connection and Host headers. If not, try another network. This page keeps trying.",
                [home],
            ),
            (Connection::Dialling { failures: 2.. }, None) => notice(
                "No answer yet",
                "The relay cannot be reached. Check your connection; this page keeps trying.",
                [home],
            ),
            _ => notice("Stringphone", "Calling the room…", []),
        }
    }
}

fn local_game(context: &Context<Room>) -> Option<(&'static Game, Company)> {
    match &context.props().route {
        Route::Local(id, company) => Some((Game::find(edition::games(), id)?, *company)),
        _ => None,
    }
}

/// From the address bar, which also has it when this screen opened the room itself.
fn room_code() -> Option<RoomCode> {
    match Route::current() {
        Route::Room(typed) => typed.parse().ok(),
        _ => None,
    }
}

fn shut_out(link: &html::Scope<Room>, refusal: &Refusal, home: Html) -> Html {
    let take_over =
        button("Continue here", true, link.batch_callback(|()| room_code().map(Message::TakeOver)));
    let reload =
        |label| button(label, true, Callback::from(|()| drop(window().location().reload())));
    match refusal.reason {
        Reason::InUse => {
            let another = button(
                "Join as another player",
                false,
                link.batch_callback(|()| room_code().map(Message::JoinAsAnother)),
            );
            notice(
                "You are already here",
                "This room is open in another tab of this browser.",
                [take_over, another],
            )
        }
        Reason::Displaced => notice(
            "Continued elsewhere",
            "Your seat moved to another tab or device.",
            [take_over, home],
        ),
        Reason::Version => notice(
            "This page is out of date",
            "The relay runs another version. Reload to carry on.",
            [reload("Reload")],
        ),
        Reason::Removed => notice("You are out of this room", &refusal.message, [home]),
        Reason::UnknownRoom => notice("Nobody on the line", &refusal.message, [home]),
        _ => notice("Could not get in", &refusal.message, [reload("Try again"), home]),
    }
}
