//! The home page's list of rooms and games to go back to. It asks each room how it stands now.

use std::sync::Arc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use stringphone_shared::room::{Connection, Reason, Snapshot, Status};
use yew::prelude::*;

use super::result::Outcome;
use crate::browser::route::Route;
use crate::browser::{document, now, storage};
use crate::games::Catalogue;
use crate::parts::art::{icon, icon_button};
use crate::parts::name::{name, sentence, time_text};
use crate::session::recent::{self, Recent, Stage};
use crate::session::{Remote, Signal, hosted_here};

/// So many rooms are asked at once, since each takes a socket. One that does not answer in time makes way.
const MAX_PEEKS: usize = 4;
const PEEK_MS: u32 = 4000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    pub go: Callback<Route>,
}

pub enum Message {
    Refresh,
    /// A signal for the row with this query, or none once its time is up.
    Heard(String, Option<Signal>),
    Remove(String),
}

pub struct CarryOn {
    rows: Vec<Row>,
    _returns: EventListener,
}

struct Row {
    recent: Recent,
    is_asked: bool,
    peek: Option<(Remote, Timeout)>,
    /// The room's last answer. Without one, the row shows what the browser knew.
    room: Option<Arc<Snapshot>>,
    has_expired: bool,
}

impl Component for CarryOn {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        link.send_message(Message::Refresh);
        Self {
            rows: Vec::new(),
            _returns: EventListener::new(&document(), "visibilitychange", move |_| {
                link.send_message(Message::Refresh)
            }),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Refresh if document().hidden() && !self.rows.is_empty() => {}
            Message::Refresh => {
                let known = |recent: &Recent| {
                    self.rows.iter().find(|row| row.recent.query == recent.query)?.room.clone()
                };
                self.rows = recent::list()
                    .into_iter()
                    .map(|recent| Row {
                        room: known(&recent),
                        recent,
                        is_asked: false,
                        peek: None,
                        has_expired: false,
                    })
                    .collect();
                self.rows.first().inspect(|_| storage::ask_to_keep());
            }
            Message::Heard(query, signal) => self
                .rows
                .retain_mut(|row| row.recent.query != query || row.handle_signal(signal.clone())),
            Message::Remove(query) => {
                recent::forget(&query);
                self.rows.retain(|row| row.recent.query != query);
            }
        }
        while self.rows.iter().filter(|row| row.peek.is_some()).count() < MAX_PEEKS
            && let Some(row) = self.rows.iter_mut().find(|row| !row.is_asked)
        {
            let (route, query) = (Route::parse(&row.recent.query), row.recent.query.clone());
            let heard =
                context.link().callback(move |signal| Message::Heard(query.clone(), signal));
            let peek = route
                .room()
                .filter(|_| hosted_here(&route).is_none())
                .and_then(|room| Remote::peek(room, heard.reform(Some)));
            (row.is_asked, row.peek) =
                (true, peek.map(|peek| (peek, Timeout::new(PEEK_MS, move || heard.emit(None)))));
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { catalogue, go } = context.props();
        let item = |row: &Row| {
            let Recent { query, game, others, .. } = &row.recent;
            let (route, title, removed) =
                (Route::parse(query), catalogue.info(game)?.title, query.clone());
            let company = match (&route, others.is_empty()) {
                (Route::Local(..), _) => sentence("on this device, with {}", name(others)),
                (_, true) => "waiting for a friend".into(),
                (_, false) => sentence("with {}", name(others)),
            };
            Some(html! {
                <li key={&**query}>
                    <button class="button" onclick={go.reform(move |_| route.clone())}>
                        <i class="unseen">{ "Carry on with " }</i><span>{ title }<small class="faint">{ company }</small></span>
                        if row.has_unread_chat() { <b role="img" aria-label="Unread chat">{ icon("chat") }</b> }
                        <p>{ row.state() }</p>
                    </button>
                    { icon_button("quiet", "close", "Remove from this list", context.link().callback(move |()| Message::Remove(removed.clone()))) }
                </li>
            })
        };
        let of_rank = |rank| self.rows.iter().filter(move |row| row.rank() == rank);
        let items: Vec<_> = (0..4).flat_map(of_rank).filter_map(item).collect();
        html! { if !items.is_empty() { <section class="unfinished"><h2>{ "Carry on" }</h2><ul>{ items }</ul></section> } }
    }
}

impl Row {
    /// Says whether the row stays.
    fn handle_signal(&mut self, signal: Option<Signal>) -> bool {
        let Some(((mut peek, timer), signal)) = self.peek.take().zip(signal) else { return true };
        peek.handle_signal(now(), signal);
        match (peek.guest.connection(), peek.guest.confirmed()) {
            (Connection::Shut(refusal), _)
                if matches!(
                    refusal.reason,
                    Reason::UnknownRoom | Reason::UnknownToken | Reason::Removed
                ) =>
            {
                // A match that was under way is shown once more, so that it does not simply vanish.
                recent::forget(&self.recent.query);
                self.has_expired = true;
                return matches!(self.recent.stage, Stage::OwnTurn | Stage::Playing);
            }
            (Connection::Shut(_), _) => {}
            (_, Some(room)) => {
                self.recent = Recent {
                    visited: self.recent.visited,
                    ..Recent::of(self.recent.query.clone(), room)
                };
                self.recent.clone().store();
                self.room = Some(room.clone());
                return !(room.quick && self.recent.stage == Stage::Waiting);
            }
            (_, None) => {
                peek.flush(now());
                self.peek = Some((peek, timer));
            }
        }
        true
    }

    fn has_unread_chat(&self) -> bool {
        self.room.as_ref().is_some_and(|room| {
            recent::last_read_line(room.room).is_some_and(|read| room.last_line > read)
        })
    }

    /// Games that wait for the player come first, and finished ones last.
    fn rank(&self) -> u8 {
        match self.recent.stage {
            Stage::OwnTurn if !self.has_expired => 0,
            _ if self.has_unread_chat() => 1,
            Stage::Playing | Stage::Waiting if !self.has_expired => 2,
            _ => 3,
        }
    }

    fn state(&self) -> Html {
        let clocks = self.room.as_ref().and_then(|room| {
            room.current.clocks.as_ref().filter(|_| room.current.status == Status::Playing)
        });
        let left = clocks
            .and_then(|clocks| clocks.left.get(clocks.running?.index()))
            .map(|&left| html! { <small>{ time_text(left) }{ " left" }</small> });
        match (self.recent.stage, &self.room) {
            _ if self.has_expired => "Room expired".into(),
            _ if Route::parse(&self.recent.query).room().is_none() => icon("right"),
            (Stage::OwnTurn, _) => html! { <><mark>{ "Your turn" }</mark>{ left }</> },
            (Stage::Playing, Some(room)) if room.current.position.to_move.is_some() => {
                html! { <>{ "Their turn" }{ left }</> }
            }
            (Stage::Over, Some(room)) => {
                let (current, who) = (&room.current, |seat| {
                    if room.current.seat == Some(seat) {
                        "You".into()
                    } else {
                        name(room.player(seat).map_or("Someone", |member| &member.name))
                    }
                });
                Outcome {
                    seats: current.players.len(),
                    winners: &current.winners,
                    ending: current.ending,
                    standings: current.standings.as_ref(),
                    name: &who,
                }
                .headline()
            }
            (Stage::Over, None) => "Finished".into(),
            _ => icon("right"),
        }
    }
}
