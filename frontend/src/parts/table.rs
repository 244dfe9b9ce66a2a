//! Everything around a game's board. It draws what it is given and knows no session.

use std::sync::Arc;

use stringphone_shared::room::{ChatLine, Command, Connection, Snapshot, Status, Token};
use yew::prelude::*;

use super::art::{icon, icon_button};
use super::attention::Attention;
use super::chat::{bubble, chat};
use super::controls::{command_button, controls, offers};
use super::invite::invite;
use super::menu::menu;
use super::notice::button;
use super::players::{players, signal};
use super::questions::{answer_offer, can_claim, offer_claim};
use super::replay::Replay;
use super::set_up::set_up;
use super::sheet::Sheet;
use super::status::status;
use crate::browser::route::LEVELS;
use crate::browser::sound::{self, Cue};
use crate::browser::storage::Scope;
use crate::browser::story::Story;
use crate::games::{Scene, View};
use crate::session::{Action, Feed};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: Arc<Snapshot>,
    /// None when all play on this device.
    pub connection: Option<Connection>,
    pub chat: Vec<ChatLine>,
    pub pointers: Vec<Option<String>>,
    pub toast: Option<AttrValue>,
    #[prop_or_default]
    pub token: Option<Token>,
    #[prop_or_default]
    pub feed: Feed,
    #[prop_or_default]
    pub paused: bool,
    pub act: Callback<Action>,
    pub start_over: Callback<()>,
    pub go_home: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Chat,
    Menu,
    Rules,
    Match,
    SetUp,
    Computer,
    /// No sheet: it takes the board's place.
    Replay,
}

pub enum Message {
    Show(Option<Panel>),
    ToggleMute,
    ToggleSound,
    KeepWaiting,
    Unveil,
}

pub struct Table {
    attention: Attention,
    /// Whether the chat is.
    muted: bool,
    /// Whether the offer to claim the win has been turned down.
    patient: bool,
    panel: Option<Panel>,
    /// The number of the last chat line that has been on screen.
    read: u32,
    /// On a shared screen, the match and ply whose secrets their owner has asked to see.
    unveiled: Option<(u32, usize)>,
}

impl Component for Table {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let muted = Scope::Browser.get("chat.muted").as_deref() == Some("true");
        let (mut attention, props) = (Attention::default(), context.props());
        attention.follow(None, &props.room, title(&props.room), is_shared(props));
        Self {
            attention,
            muted,
            patient: false,
            panel: None,
            read: last_line(context.props()),
            unveiled: None,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Show(panel) => {
                if self.panel == Some(Panel::Chat) {
                    self.read = last_line(context.props());
                }
                if panel.is_some() {
                    context.props().act.emit(Action::Pause(true));
                }
                self.panel = panel;
            }
            Message::ToggleMute => {
                (self.muted, self.read) = (!self.muted, last_line(context.props()));
                Scope::Browser.set("chat.muted", &self.muted.to_string());
            }
            Message::ToggleSound => sound::set_muted(!sound::is_muted()),
            Message::KeepWaiting => self.patient = true,
            Message::Unveil => self.unveiled = Some(moment(&context.props().room)),
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props @ Props { room, .. } = context.props();
        self.attention.follow(Some(&old.room), room, title(room), is_shared(props));
        if self.unread(props).any(|line| line.number > last_line(old)) {
            Cue::CHAT.play();
        }
        self.patient &= can_claim(room);
        self.panel.take_if(|panel| *panel == Panel::Replay && room.current.status != Status::Over);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props @ Props { room, connection, toast, paused, act, .. } = context.props();
        let online = connection.is_some();
        let newest = self.unread(props).last();
        html! {
            <main class={classes!("room", online.then_some("online"), room.current.position.tick.map(|_| "ticking"))}>
                { self.bar(context) }
                <>{ (!is_ticking(room)).then(|| players(room, connection.as_ref())) }</>
                if self.panel == Some(Panel::Replay) {
                    <Replay story={Story::of(room)} side={room.current.seat} />
                } else {
                    { status(room, connection.as_ref(), is_shared(props)) }
                    // Keyed, so that each match starts with a fresh board.
                    <><key={room.current.number}>{ self.stage(context) }</></>
                    <>{ controls(room, online, act, &context.link().callback(|panel| Message::Show(Some(panel)))) }</>
                }
                if *paused { <div class="curtain">{ button("Paused. Go on", true, act.reform(|()| Action::Pause(false))) }</div> }
                <>{ newest.map(|line| bubble(line, show(context, Panel::Chat))) }</>
                if can_claim(room) && !self.patient {
                    { offer_claim(room, act, context.link().callback(|()| Message::KeepWaiting)) }
                } else {
                    { answer_offer(room, act) }
                }
                if let Some(text) = toast { <p class="toast" role="alert">{ text }</p> }
                <p class="unseen" aria-live="polite">{ room.current.position.moves.last().map(|text| format!("Move {}: {text}", moment(room).1)) }</p>
                { self.sheets(context) }
            </main>
        }
    }
}

impl Table {
    fn unread<'a>(&self, props: &'a Props) -> impl Iterator<Item = &'a ChatLine> {
        let read = if self.muted || self.panel == Some(Panel::Chat) { u32::MAX } else { self.read };
        props.chat.iter().filter(move |line| line.number > read && line.from != props.room.you)
    }

    fn stage(&self, context: &Context<Self>) -> Html {
        let props @ Props { room, pointers, feed, act, .. } = context.props();
        let Some(code) = View::find(&room.current.game).and_then(|view| view.code.as_ref()) else {
            return html! { <p class="stage">{ "This page does not know this game. Reload to get the newest." }</p> };
        };
        let is_veiled =
            is_shared(props) && code.game.has_secrets() && self.unveiled != Some(moment(room));
        match room.current.status {
            Status::Waiting => {
                html! { <div class="stage"><div class="lobby card">{ invite(room.room) }</div></div> }
            }
            Status::Playing if is_veiled => html! {
                <div class="stage"><div class="lobby card">
                    <p>{ "Pass the phone on, and look away." }</p>
                    { button("It is my turn", true, context.link().callback(|()| Message::Unveil)) }
                </div></div>
            },
            _ => {
                // A board that turned at every move would be hard to follow.
                let side = room.current.seat.filter(|_| !is_shared(props));
                (code.board)(Scene {
                    pointers,
                    side,
                    feed: feed.clone(),
                    act: act.clone(),
                    ..Scene::of(room)
                })
            }
        }
    }

    fn bar(&self, context: &Context<Self>) -> Html {
        let props @ Props { room, .. } = context.props();
        let (people, unread) =
            (room.current.players.len() + room.spectators().count(), self.unread(props).count());
        let can_give_up = room.current.status == Status::Playing
            && room.current.seat.is_some()
            && !is_ticking(room);
        html! {
            <header class="bar">
                if self.panel == Some(Panel::Replay) {
                    { icon_button("quiet", "close", "Close the replay", context.link().callback(|()| Message::Show(None))) }
                } else {
                    { icon_button("quiet", "home", "Home", props.go_home.clone()) }
                }
                <h1>{ title(room) }</h1>
                { props.connection.as_ref().filter(|_| room.current.seats != 2 || is_ticking(room)).map(signal) }
                { sound_switch(context, "quiet sound") }
                { icon_button("quiet", "help", "How to play", show(context, Panel::Rules)) }
                if props.connection.is_none() && is_ticking(room) {
                    { icon_button("quiet", "pause", "Pause", props.act.reform(|()| Action::Pause(true))) }
                } else if props.connection.is_none() {
                    { icon_button("quiet", "again", "Start over", show(context, Panel::Match)) }
                } else {
                    if can_give_up { { icon_button("quiet", "flag", "Resign", show(context, Panel::Match)) } }
                    <button class="quiet" aria-label={format!("People and invite: {people}")} onclick={show(context, Panel::Menu).reform(drop)}>
                        { icon("people") }{ people }
                    </button>
                    <button class="quiet open-chat" aria-label={if unread > 0 { format!("Chat: {unread} unread") } else { "Chat".into() }} onclick={show(context, Panel::Chat).reform(drop)}>
                        { icon("chat") }
                        if unread > 0 { <span class="count">{ unread }</span> }
                    </button>
                }
            </header>
        }
    }

    fn sheets(&self, context: &Context<Self>) -> Html {
        let Props { room, connection, chat: lines, act, start_over, .. } = context.props();
        let close = context.link().callback(|()| Message::Show(None));
        let sheet = |panel, class, title: &'static str, content: Html| {
            html! { <Sheet {class} {title} open={self.panel == Some(panel)} close={&close}>{ content }</Sheet> }
        };
        let online = connection.is_some();
        let acting = act.clone();
        let act_and_close = context.link().callback(move |action| {
            acting.emit(action);
            Message::Show(None)
        });
        let can_set_up = room.is_opener()
            && (room.current.status != Status::Playing
                || (moment(room).1 == 0 && !is_ticking(room)));
        let this_match = |text: &'static str, give_up: Html| {
            let set_up = can_set_up.then(|| {
                button(
                    if online { "Game and clock" } else { "Clock" },
                    false,
                    show(context, Panel::SetUp),
                )
            });
            sheet(
                Panel::Match,
                "confirm",
                "This match",
                html! { <>{ offers(room, online, &act_and_close) }{ set_up }<p>{ text }</p>{ give_up }</> },
            )
        };
        let rules = View::find(&room.current.game).map_or("", |view| view.about.rules);
        let mut sheets = vec![sheet(
            Panel::Rules,
            "rules",
            "How to play",
            rules.lines().map(|line| html! { <p>{ line }</p> }).collect(),
        )];
        let choices = (self.panel == Some(Panel::SetUp)).then(
            || html! { <>{ set_up(room, online, act) }{ button("Done", true, close.clone()) }</> },
        );
        sheets.push(sheet(
            Panel::SetUp,
            "set-up",
            if online { "Game and clock" } else { "Next match" },
            choices.unwrap_or_default(),
        ));
        if !online {
            let start_over = start_over.clone();
            let again = context.link().callback(move |()| {
                start_over.emit(());
                Message::Show(None)
            });
            sheets.push(this_match(
                "Starting over clears the board and the score.",
                button("Yes, start over", true, again),
            ));
        } else {
            let menu = (self.panel == Some(Panel::Menu))
                .then(|| html! { <>{ sound_switch(context, "quiet mute") }{ menu(room, context.props().token.as_ref(), act, &act_and_close) }</> });
            let levels = LEVELS.map(|(level, name)| {
                command_button(
                    "button",
                    "",
                    name,
                    Some(Command::AddComputer { level }),
                    &act_and_close,
                )
            });
            sheets.extend([
                sheet(
                    Panel::Computer,
                    "levels",
                    "How good a computer?",
                    html! { <div class="choices">{ for levels }</div> },
                ),
                sheet(
                    Panel::Chat,
                    "chat",
                    "Chat",
                    chat(
                        (!self.muted).then_some(lines),
                        room.you,
                        context.link().callback(|()| Message::ToggleMute),
                        act.reform(|text| Action::Do(Command::Say { text })),
                    ),
                ),
                sheet(Panel::Menu, "menu", "Room", menu.unwrap_or_default()),
                this_match(
                    "If you resign, you lose this match.",
                    command_button(
                        "button primary",
                        "flag",
                        "Yes, resign",
                        Some(Command::Resign),
                        &act_and_close,
                    ),
                ),
            ]);
        }
        sheets.into_iter().collect()
    }
}

fn title(room: &Snapshot) -> &'static str {
    View::find(&room.current.game).map_or("Game", |view| view.title)
}

fn sound_switch(context: &Context<Table>, class: &'static str) -> Html {
    let (picture, label) =
        if sound::is_muted() { ("silent", "Turn sound on") } else { ("sound", "Turn sound off") };
    icon_button(class, picture, label, context.link().callback(|()| Message::ToggleSound))
}

/// While a round runs, its view shows the live scores in place of the players.
fn is_ticking(room: &Snapshot) -> bool {
    room.current.status == Status::Playing && room.current.position.tick.is_some()
}

/// Whether several people play on this one screen.
fn is_shared(props: &Props) -> bool {
    props.connection.is_none()
        && props.room.members.iter().filter(|member| member.computer.is_none()).count() > 1
}

fn moment(room: &Snapshot) -> (u32, usize) {
    (room.current.number, room.current.position.moves.len())
}

fn show(context: &Context<Table>, panel: Panel) -> Callback<()> {
    context.link().callback(move |()| Message::Show(Some(panel)))
}

fn last_line(props: &Props) -> u32 {
    props.chat.last().map_or(0, |line| line.number)
}
