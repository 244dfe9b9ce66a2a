//! Lays out a game's board and everything around it. It draws what it is given, and knows no
//! session.

use stringphone_shared::room::{ChatLine, Status};
use yew::prelude::*;

use super::alerts::Alerts;
use super::bar::bar;
use super::chat::bubble;
use super::controls::controls;
use super::message::{Message, Panel};
use super::players::players;
use super::props::TableProps;
use super::questions::{answer_offer, can_claim, offer_claim};
use super::sheets::sheets;
use super::stage::stage;
use super::status::status;
use crate::browser::replay::Replay;
use crate::browser::sound::{self, Cue};
use crate::browser::storage::Scope;
use crate::parts::notice::button;
use crate::screens::replay_viewer::ReplayViewer;
use crate::session::Action;

pub struct Table {
    alerts: Alerts,
    open_panel: Option<Panel>,
    is_chat_muted: bool,
    /// Chat lines up to this number have been on screen.
    last_read_line: u32,
    is_claim_dismissed: bool,
    /// On a shared screen, the player to move asked to see their secrets in this match and ply.
    revealed_at: Option<(u32, usize)>,
}

impl Component for Table {
    type Message = Message;
    type Properties = TableProps;

    fn create(context: &Context<Self>) -> Self {
        let mut alerts = Alerts::default();
        alerts.update(None, context.props());
        Self {
            alerts,
            open_panel: None,
            is_chat_muted: Scope::Browser.get("chat.muted").as_deref() == Some("true"),
            last_read_line: last_line(context.props()),
            is_claim_dismissed: false,
            revealed_at: None,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Open(panel) => {
                props.act.emit(Action::Pause(true));
                self.set_panel(Some(panel), props);
            }
            Message::Close => self.set_panel(None, props),
            Message::ToggleChatMute => {
                self.is_chat_muted = !self.is_chat_muted;
                self.last_read_line = last_line(props);
                Scope::Browser.set("chat.muted", &self.is_chat_muted.to_string());
            }
            Message::ToggleSound => sound::set_muted(!sound::is_muted()),
            Message::DismissClaim => self.is_claim_dismissed = true,
            Message::RevealSecrets => self.revealed_at = Some(match_and_ply(props)),
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &TableProps) -> bool {
        let props @ TableProps { room, .. } = context.props();
        self.alerts.update(Some(&old.room), props);
        if self.unread(props).any(|line| line.number > last_line(old)) {
            Cue::CHAT.play();
        }
        self.is_claim_dismissed &= can_claim(room);
        self.open_panel
            .take_if(|panel| *panel == Panel::Replay && room.current.status != Status::Over);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props @ TableProps { catalogue, room, connection, toast, paused, act, .. } =
            context.props();
        let send = &context.link().callback(|message: Message| message);
        let is_revealed = self.revealed_at == Some(match_and_ply(props));
        let newest = self.unread(props).last();
        html! {
            <main class={classes!("room", props.is_online().then_some("online"), room.current.position.tick.map(|_| "ticking"))}>
                { bar(props, self.open_panel, self.unread(props).count(), send) }
                // While a round runs, its view shows the live scores in place of the players.
                <>{ (!props.is_ticking()).then(|| players(room, connection.as_ref())) }</>
                if self.open_panel == Some(Panel::Replay) {
                    <ReplayViewer catalogue={*catalogue} replay={Replay::of(room)} side={room.current.seat} />
                } else {
                    { status(props) }
                    // The key gives each match a fresh board.
                    <><key={room.current.number}>{ stage(props, is_revealed, send) }</></>
                    <>{ controls(props, send) }</>
                }
                if *paused { <div class="curtain">{ button("Paused. Go on", true, act.reform(|()| Action::Pause(false))) }</div> }
                <>{ newest.map(|line| bubble(line, Message::Open(Panel::Chat).on_press(send))) }</>
                if can_claim(room) && !self.is_claim_dismissed {
                    { offer_claim(room, act, Message::DismissClaim.on_press(send)) }
                } else {
                    { answer_offer(room, act) }
                }
                if let Some(text) = toast { <p class="toast" role="alert">{ text }</p> }
                <p class="unseen" aria-live="polite">{ room.current.position.moves.last().map(|text| format!("Move {}: {text}", props.ply())) }</p>
                { sheets(props, self.open_panel, self.is_chat_muted, send) }
            </main>
        }
    }
}

impl Table {
    fn set_panel(&mut self, panel: Option<Panel>, props: &TableProps) {
        if self.open_panel == Some(Panel::Chat) {
            self.last_read_line = last_line(props);
        }
        self.open_panel = panel;
    }

    fn unread<'a>(&self, props: &'a TableProps) -> impl Iterator<Item = &'a ChatLine> {
        let is_all_read = self.is_chat_muted || self.open_panel == Some(Panel::Chat);
        let read = if is_all_read { u32::MAX } else { self.last_read_line };
        props.chat.iter().filter(move |line| line.number > read && line.from != props.room.you)
    }
}

fn match_and_ply(props: &TableProps) -> (u32, usize) {
    (props.room.current.number, props.ply())
}

fn last_line(props: &TableProps) -> u32 {
    props.chat.last().map_or(0, |line| line.number)
}
