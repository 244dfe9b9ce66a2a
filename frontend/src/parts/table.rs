//! Everything around a game's board. It draws what it is given and knows no session.

use std::sync::Arc;

use stringphone_shared::room::{ChatLine, Connection, Deed, Snapshot, Status, Token};
use yew::prelude::*;

use super::absence::{can_claim, offer_claim};
use super::art::{icon, icon_button};
use super::chat::{bubble, chat};
use super::controls::controls;
use super::invite::Invite;
use super::menu::menu;
use super::notice::button;
use super::players::{players, signal};
use super::sheet::Sheet;
use super::status::status;
use crate::browser::storage::Scope;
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
    GiveUp,
}

pub enum Message {
    Show(Option<Panel>),
    ToggleMute,
    KeepWaiting,
}

pub struct Table {
    muted: bool,
    /// Whether the offer to claim the win has been turned down.
    patient: bool,
    panel: Option<Panel>,
    /// The number of the last chat line that has been on screen.
    read: u32,
}

impl Component for Table {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let muted = Scope::Browser.get("chat.muted").as_deref() == Some("true");
        Self { muted, patient: false, panel: None, read: last_line(context.props()) }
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
            Message::KeepWaiting => self.patient = true,
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.patient &= can_claim(&context.props().room);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { room, connection, toast, pointers, feed, paused, act, .. } = context.props();
        let online = connection.is_some();
        let view = View::find(&room.current.game);
        let shared_screen =
            !online && room.members.iter().filter(|member| member.computer.is_none()).count() > 1;
        let newest = self.unread(context.props()).last();
        html! {
            <main class={classes!("room", online.then_some("online"), room.current.position.tick.map(|_| "ticking"))}>
                { self.bar(context, view.map_or("Stringphone", |view| view.game.title)) }
                <>{ (!is_ticking(room)).then(|| players(room, connection.as_ref())) }</>
                { status(room, connection.as_ref(), shared_screen) }
                if room.current.status == Status::Waiting {
                    <div class="stage"><div class="lobby card"><Invite room={room.room} /></div></div>
                } else if let Some(view) = view {
                    // Keyed, so that each match starts with a fresh board.
                    <key={room.current.number}>{ (view.board)(&Scene { room, pointers, feed, act }) }</>
                } else {
                    <p class="stage">{ "This page does not know this game. Reload to get the newest." }</p>
                }
                { controls(room, act, show(context, Panel::Menu)) }
                if *paused { <div class="curtain">{ button("Paused. Go on", true, act.reform(|()| Action::Pause(false))) }</div> }
                <>{ newest.map(|line| bubble(line, show(context, Panel::Chat))) }</>
                if can_claim(room) && !self.patient { { offer_claim(act, context.link().callback(|()| Message::KeepWaiting)) } }
                if let Some(text) = toast { <p class="toast" role="alert">{ text }</p> }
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

    fn bar(&self, context: &Context<Self>, title: &'static str) -> Html {
        let props @ Props { room, .. } = context.props();
        let (watching, unread) = (room.spectators().count(), self.unread(props).count());
        let can_give_up = room.current.status == Status::Playing
            && room.current.seat.is_some()
            && !is_ticking(room);
        html! {
            <header class="bar">
                { icon_button("quiet", "home", "Home", props.go_home.clone()) }
                <h1>{ title }</h1>
                { props.connection.as_ref().filter(|_| room.current.seats != 2 || is_ticking(room)).map(signal) }
                { icon_button("quiet", "help", "How to play", show(context, Panel::Rules)) }
                if props.connection.is_none() && is_ticking(room) {
                    { icon_button("quiet", "pause", "Pause", props.act.reform(|()| Action::Pause(true))) }
                } else if props.connection.is_none() {
                    { icon_button("quiet", "again", "Start over", show(context, Panel::GiveUp)) }
                } else {
                    if can_give_up { { icon_button("quiet", "flag", "Resign", show(context, Panel::GiveUp)) } }
                    <button class="quiet" aria-label="People and invite" onclick={show(context, Panel::Menu).reform(drop)}>
                        { icon("people") }{ room.current.players.len() + watching }
                    </button>
                    <button class="quiet open-chat" aria-label="Chat" onclick={show(context, Panel::Chat).reform(drop)}>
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
        let confirm = |title, text: &'static str, label, confirmed: Callback<()>| {
            let confirmed = context.link().callback(move |()| {
                confirmed.emit(());
                Message::Show(None)
            });
            let content = html! { <><p>{ text }</p>{ button(label, true, confirmed) }{ button("Keep playing", false, close.clone()) }</> };
            sheet(Panel::GiveUp, "confirm", title, content)
        };
        let rules = View::find(&room.current.game).map_or("", |view| view.about.rules);
        let mut sheets = vec![sheet(
            Panel::Rules,
            "rules",
            "How to play",
            rules.lines().map(|line| html! { <p>{ line }</p> }).collect(),
        )];
        if connection.is_none() {
            sheets.push(confirm(
                "Start over?",
                "The board and the score are cleared.",
                "Yes, start over",
                start_over.clone(),
            ));
        } else {
            let menu = (self.panel == Some(Panel::Menu))
                .then(|| menu(room, context.props().token.as_ref(), act));
            let resign = act.reform(|()| Action::Do(Deed::Resign));
            sheets.extend([
                sheet(
                    Panel::Chat,
                    "chat",
                    "Chat",
                    chat(
                        (!self.muted).then_some(lines),
                        room.you,
                        context.link().callback(|()| Message::ToggleMute),
                        act.reform(|text| Action::Do(Deed::Say { text })),
                    ),
                ),
                sheet(Panel::Menu, "menu", "Room", menu.unwrap_or_default()),
                confirm(
                    "Resign?",
                    "You lose this match, and can ask for a rematch.",
                    "Yes, resign",
                    resign,
                ),
            ]);
        }
        sheets.into_iter().collect()
    }
}

/// While a round runs, its view shows the live scores in place of the players.
fn is_ticking(room: &Snapshot) -> bool {
    room.current.status == Status::Playing && room.current.position.tick.is_some()
}

fn show(context: &Context<Table>, panel: Panel) -> Callback<()> {
    context.link().callback(move |()| Message::Show(Some(panel)))
}

fn last_line(props: &Props) -> u32 {
    props.chat.last().map_or(0, |line| line.number)
}
