//! Everything around a game's board. It draws what it is given and knows no session.

use std::sync::Arc;

use stringphone_shared::room::{ChatLine, Connection, Deed, Snapshot, Status};
use yew::prelude::*;

use super::art::{icon, icon_button};
use super::chat::{bubble, chat};
use super::invite::Invite;
use super::menu::menu;
use super::notice::button;
use super::players::players;
use super::sheet::Sheet;
use super::status::status;
use crate::games::View;
use crate::session::Action;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: Arc<Snapshot>,
    /// None when all play on this device.
    pub connection: Option<Connection>,
    pub chat: Vec<ChatLine>,
    pub pointers: Vec<Option<String>>,
    pub toast: Option<AttrValue>,
    pub act: Callback<Action>,
    pub start_over: Callback<()>,
    pub go_home: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Chat,
    Menu,
    GiveUp,
}

pub struct Table {
    panel: Option<Panel>,
    /// The number of the last chat line that has been on screen.
    read: u32,
}

impl Component for Table {
    /// The panel to show.
    type Message = Option<Panel>;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self { panel: None, read: last_line(context.props()) }
    }

    fn update(&mut self, context: &Context<Self>, panel: Option<Panel>) -> bool {
        if self.panel == Some(Panel::Chat) {
            self.read = last_line(context.props());
        }
        self.panel = panel;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { room, connection, toast, pointers, act, .. } = context.props();
        let online = connection.is_some();
        let view = View::find(&room.current.game);
        let newest = self.unread(context.props()).last();
        html! {
            <main class={if online { "room online" } else { "room" }}>
                { self.bar(context, view.map_or("Stringphone", |view| view.game.title)) }
                { players(room, connection.as_ref()) }
                { status(room, connection.as_ref()) }
                if room.current.status == Status::Waiting {
                    <div class="stage"><div class="lobby card"><Invite room={room.room} /></div></div>
                } else if let Some(view) = view {
                    // Keyed, so that each match starts with a fresh board.
                    <key={room.current.number}>{ (view.board)(&room.current, pointers, act) }</>
                } else {
                    <p class="stage">{ "This page does not know this game. Reload to get the newest." }</p>
                }
                { controls(context) }
                <>{ newest.map(|line| bubble(line, show(context, Panel::Chat))) }</>
                if let Some(text) = toast { <p class="toast" role="alert">{ text }</p> }
                { self.sheets(context) }
            </main>
        }
    }
}

impl Table {
    fn unread<'a>(&self, props: &'a Props) -> impl Iterator<Item = &'a ChatLine> {
        let read = if self.panel == Some(Panel::Chat) { u32::MAX } else { self.read };
        props.chat.iter().filter(move |line| line.number > read && line.from != props.room.you)
    }

    fn bar(&self, context: &Context<Self>, title: &'static str) -> Html {
        let props @ Props { room, .. } = context.props();
        let (watching, unread) = (room.spectators().count(), self.unread(props).count());
        let can_give_up = room.current.status == Status::Playing && room.current.seat.is_some();
        html! {
            <header class="bar">
                { icon_button("quiet", "home", "Home", props.go_home.clone()) }
                <h1>{ title }</h1>
                if props.connection.is_none() {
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
        let close = context.link().callback(|()| None);
        let sheet = |panel, class, title: &'static str, content: Html| {
            html! { <Sheet {class} {title} open={self.panel == Some(panel)} close={&close}>{ content }</Sheet> }
        };
        let confirm = |title, text: &'static str, label, confirmed: Callback<()>| {
            let confirmed = context.link().callback(move |()| {
                confirmed.emit(());
                None
            });
            let content = html! { <><p>{ text }</p>{ button(label, true, confirmed) }{ button("Keep playing", false, close.clone()) }</> };
            sheet(Panel::GiveUp, "confirm", title, content)
        };
        if connection.is_none() {
            return confirm(
                "Start over?",
                "The board and the score are cleared.",
                "Yes, start over",
                start_over.clone(),
            );
        }
        let menu = (self.panel == Some(Panel::Menu))
            .then(|| menu(room, act.reform(|name| Action::Do(Deed::Rename { name }))));
        html! {
            <>
                { sheet(Panel::Chat, "chat", "Chat", chat(lines, room.you, act.reform(|text| Action::Do(Deed::Say { text })))) }
                { sheet(Panel::Menu, "menu", "Room", menu.unwrap_or_default()) }
                { confirm("Resign?", "You lose this match, and can ask for a rematch.", "Yes, resign", act.reform(|()| Action::Do(Deed::Resign))) }
            </>
        }
    }
}

fn show(context: &Context<Table>, panel: Panel) -> Callback<()> {
    context.link().callback(move |()| Some(panel))
}

fn last_line(props: &Props) -> u32 {
    props.chat.last().map_or(0, |line| line.number)
}

/// What lies under the thumb when the game's own controls do not.
fn controls(context: &Context<Table>) -> Html {
    let Props { room, act, .. } = context.props();
    let content = match (room.current.status, room.current.seat) {
        (Status::Playing, Some(_)) => return Html::default(),
        (Status::Waiting, _) => html! {
            <button class="quiet" onclick={show(context, Panel::Menu).reform(drop)}>{ icon("pencil") }{ "Change your name" }</button>
        },
        (_, None) => html! { <p>{ icon("eye") }{ "You are watching" }</p> },
        (Status::Over, Some(seat)) => {
            let asked = room.current.rematch.contains(&seat);
            html! {
                <button class="button primary" aria-disabled={asked.to_string()} onclick={act.reform(|_| Action::Do(Deed::Rematch))}>
                    { icon("again") }{ if asked { "Rematch offered" } else { "Rematch" } }
                </button>
            }
        }
    };
    html! { <div class="controls">{ content }</div> }
}
