//! Lays out a game's board and everything around it. It draws what it is given, and knows no
//! session.

use gloo_timers::callback::Timeout;
use stringphone_shared::room::{ChatLine, Status};
use yew::prelude::*;

use super::album::Album;
use super::alerts::Alerts;
use super::bar::bar;
use super::chat::bubble;
use super::controls::controls;
use super::curtain::{Curtain, paused_round};
use super::history::{look_back, move_list};
use super::message::{Describe, Message, Panel};
use super::players::players;
use super::props::TableProps;
use super::questions::{can_dismiss, question};
use super::reactions::{floating, reaction_buttons};
use super::sheets::{describe, sheets};
use super::stage::stage;
use super::standings::standings;
use super::status::status;
use crate::browser::chunk::Download;
use crate::browser::document;
use crate::browser::history::catch_back;
use crate::browser::keys::is_within;
use crate::browser::replay::Replay;
use crate::browser::sound::{self, Cue};
use crate::browser::storage::Scope;
use crate::chunk;
use crate::screens::replayer::Replayer;
use crate::session::{Action, recent};

/// This is as long as the style `guard` lasts.
const GUARD_MS: u32 = 350;
/// The sheets' code is fetched once the board has had the line to itself for this long.
const SHEETS_MS: u32 = 3000;

pub fn table(props: TableProps) -> Html {
    html! { <Table ..props /> }
}

pub struct Table {
    alerts: Alerts,
    open_panel: Option<Panel>,
    /// The replay of the match with this number takes the board's place, once its moves have come.
    replaying: Option<u32>,
    /// The board shows the present match after only so many moves.
    looking_at: Option<usize>,
    is_chat_muted: bool,
    /// Chat lines up to this number have been on screen.
    last_read_line: u32,
    is_question_dismissed: bool,
    /// In pass and play, the match and ply in which the player to move asked to see their secrets.
    revealed_at: Option<(u32, usize)>,
    describe: Option<Describe>,
    download: Option<Download>,
    _download_timer: Timeout,
    /// A tap has just taken a button away, and a second may land on the game's control that has its place.
    guard: Option<Timeout>,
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
            replaying: None,
            looking_at: None,
            is_chat_muted: Scope::Browser.get("1.chat.muted").as_deref() == Some("true"),
            last_read_line: recent::last_read_line(context.props().room.room)
                .unwrap_or(last_line(context.props())),
            is_question_dismissed: false,
            revealed_at: None,
            describe: None,
            download: None,
            _download_timer: after(context, SHEETS_MS, Message::FetchSheets),
            guard: None,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Open(panel) => {
                props.act.emit(if panel == Panel::Past {
                    Action::History(None)
                } else {
                    Action::Pause(true)
                });
                self.open_panel = Some(panel);
                context.link().send_message(Message::FetchSheets);
            }
            Message::FetchSheets => {
                let fetch = || Box::pin(chunk!(sheets: Describe = describe)) as _;
                self.download.get_or_insert_with(|| {
                    Download::start(fetch, context.link().callback(Message::Sheets))
                });
            }
            Message::Sheets(describe) => self.describe = describe,
            Message::Guard(is_on) => {
                self.guard = is_on.then(|| after(context, GUARD_MS, Message::Guard(false)))
            }
            Message::Close => self.open_panel = None,
            Message::Replay(number) => {
                (self.replaying, self.open_panel) = (number, None);
                if number.is_some() {
                    props.act.emit(Action::History(number));
                }
            }
            Message::LookAt(ply) => self.looking_at = Some(ply).filter(|&ply| ply < props.ply()),
            Message::ToggleChatMute => {
                self.is_chat_muted = !self.is_chat_muted;
                self.last_read_line = last_line(props);
                Scope::Browser.set("1.chat.muted", &self.is_chat_muted.to_string());
            }
            Message::ToggleSound => sound::set_muted(!sound::is_muted()),
            Message::Dismiss => self.is_question_dismissed = true,
            Message::RevealSecrets => self.revealed_at = Some(match_and_ply(props)),
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &TableProps) -> bool {
        let props @ TableProps { room, .. } = context.props();
        self.alerts.update(Some(&old.room), props);
        let has_new_knock = room.knocks.len() > old.room.knocks.len();
        if has_new_knock || self.unread(props).any(|line| line.number > last_line(old)) {
            Cue::CHAT.play();
        }
        self.looking_at
            .take_if(|ply| *ply >= props.ply() || room.current.status != Status::Playing);
        self.is_question_dismissed &= can_dismiss(props);
        self.open_panel.take_if(|panel| {
            *panel != Panel::Chat
                && self
                    .describe
                    .is_some_and(|describe| describe(props, *panel, &Callback::noop()).is_none())
        });
        // A replay gives way only to this player's own turn.
        let is_called = |props: &TableProps| props.room.current.is_own_turn() || props.is_ticking();
        self.replaying.take_if(|_| {
            room.current.status == Status::Playing && is_called(props) && !is_called(old)
        });
        true
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (props, lines) =
            (context.props(), document().query_selector(".chat .lines").ok().flatten());
        let has_news = last_line(props) > self.last_read_line;
        let is_read = has_news
            && !document().hidden()
            && (self.open_panel == Some(Panel::Chat)
                || lines.is_some_and(|lines| lines.client_height() > 0));
        if is_read {
            self.last_read_line = last_line(props);
        }
        if (is_read || is_first) && props.is_online() {
            recent::set_last_read_line(props.room.room, self.last_read_line);
        }
        if self.replaying.is_some() || context.props().facts.is_hosting {
            catch_back();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props @ TableProps { catalogue, room, toast, paused, act, .. } = context.props();
        let send = &context.link().callback(|message: Message| message);
        let hides_secrets = props.is_pass_and_play()
            && props.has_secrets()
            && self.revealed_at != Some(match_and_ply(props));
        let (newest, replay) = (self.unread(props).last(), self.replay(props));
        let has_audience = props.is_online()
            && (props.people() > 2
                || room.members.iter().any(|member| member.screen && member.present));
        let album =
            props.past.iter().find(|past| Some(past.number) == self.replaying && past.has_pages);
        let shown_game =
            album.map(|past| &past.game).or(replay.as_ref().map(|replay| &replay.game));
        let is_ticking = shown_game.is_none() && room.current.position.tick.is_some();
        html! {
            <main class={classes!("room", props.is_online().then_some("online"), is_ticking.then_some("ticking"), self.guard.as_ref().map(|_| "tapped"))}
                onpointerup={context.link().batch_callback(|tap: PointerEvent| is_within(&tap, ".controls.guarded").then_some(Message::Guard(true)))}>
                { bar(props, shown_game.map(|game| props.title_of(game)), self.unread(props).count(), send) }
                if let Some(past) = album.cloned() {
                    <Album key={past.number} catalogue={*catalogue} past={past.clone()} page={props.page.clone()} {act} />
                } else if let Some(replay) = replay.clone() {
                    <Replayer key={self.replaying.unwrap_or_default()} catalogue={*catalogue} {replay} side={room.current.seat} is_playing={props.is_playing_people()} />
                } else {
                    // While a round runs, its view shows the live scores in place of the players.
                    <>{ (!props.is_ticking()).then(|| players(props)) }</>
                    { status(props, question(props, self.is_question_dismissed, send), hides_secrets) }
                    // The key gives each match a fresh board.
                    <><key={room.current.number}>{ stage(props, hides_secrets, send) }</></>
                    // The live board stays, hidden, so that it keeps a premove.
                    <>{ self.looking_at.and_then(|ply| look_back(props, ply, send)) }</>
                    <>if room.current.status == Status::Playing && !is_ticking && !props.is_web() { { move_list(props, self.looking_at, send) } }</>
                    <>{ controls(props, send) }</>
                }
                // A wide screen has space for these beside the board, and a tall one for the reactions below it.
                <>if props.is_online() { { standings(room) } }</>
                <>if has_audience && !props.is_ticking() { { reaction_buttons(props) } }</>
                <>if !self.is_chat_muted { { floating(props) } }</>
                <>{ paused_round(props) }</>
                if *paused { <Curtain resume={act.reform(|()| Action::Pause(false))} /> }
                <>{ newest.map(|line| bubble(line, Message::Open(Panel::Chat).on_press(send))) }</>
                if let Some(text) = toast { <p class="toast" role="alert">{ text }</p> }
                <p class="unseen" aria-live="polite" translate="no">{ last_move(props) }</p>
                { sheets(props, self.open_panel, self.describe, self.is_chat_muted, send) }
            </main>
        }
    }
}

impl Table {
    fn replay(&self, props: &TableProps) -> Option<Replay> {
        let (number, current) = (self.replaying?, &props.room.current);
        let past =
            || props.past.iter().find(|past| past.number == number && !past.moves.is_empty());
        ((current.number, current.status) == (number, Status::Over))
            .then(|| Replay::of(&props.room))
            .or_else(|| past().map(Replay::of_past))
    }

    fn unread<'a>(&self, props: &'a TableProps) -> impl Iterator<Item = &'a ChatLine> {
        let is_all_read = self.is_chat_muted || self.open_panel == Some(Panel::Chat);
        let read = if is_all_read { u32::MAX } else { self.last_read_line };
        props.chat.iter().filter(move |line| line.number > read && line.from != props.room.you)
    }
}

/// Only a turn game's moves are sure to be words. Another's may be a drawing.
fn last_move(props: &TableProps) -> Option<String> {
    let current = &props.room.current;
    let (text, has_turns) =
        (current.position.moves.last()?, props.catalogue.info(&current.game)?.has_turns);
    Some(if has_turns {
        format!("Move {}: {text}", props.ply())
    } else {
        format!("Move {}", props.ply())
    })
}

fn after(context: &Context<Table>, millis: u32, message: Message) -> Timeout {
    let link = context.link().clone();
    Timeout::new(millis, move || link.send_message(message))
}

fn match_and_ply(props: &TableProps) -> (u32, usize) {
    (props.room.current.number, props.ply())
}

fn last_line(props: &TableProps) -> u32 {
    props.chat.last().map_or(0, |line| line.number)
}
