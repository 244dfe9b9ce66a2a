//! The home page's list of rooms and games to go back to. It asks each room how it stands now.

use stringphone_shared::room::{Connection, Reason, Snapshot};
use yew::prelude::*;

use crate::browser::route::Route;
use crate::browser::{minute, now};
use crate::games::Catalogue;
use crate::parts::art::icon;
use crate::parts::name::{name, sentence};
use crate::session::recent::{self, Recent, Stage};
use crate::session::{Remote, Signal, hosted_here};

/// Only the newest rooms are asked, since each takes a socket.
const MAX_PEEKS: usize = 8;
/// A room whose match is over is listed while a friend is in it, or for so many minutes if that is not known.
const OVER_LISTED: u32 = 6 * 60;
/// A room on a device that has gone never answers, so one that is not visited for so many minutes is let go.
const ONLINE_LISTED: u32 = 30 * 24 * 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    pub go: Callback<Route>,
}

pub struct CarryOn {
    rows: Vec<Row>,
}

struct Row {
    recent: Recent,
    /// It asks only once. If the answer is lost, the row keeps what it knew.
    peek: Option<Remote>,
    is_listed: bool,
}

impl Component for CarryOn {
    type Message = (usize, Signal);
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let row = |(index, recent): (usize, Recent)| {
            let (route, age) =
                (Route::parse(&recent.query), minute().saturating_sub(recent.visited));
            let elsewhere = route.room().filter(|_| hosted_here(&route).is_none());
            let is_forgotten = elsewhere.is_some() && age > ONLINE_LISTED;
            let signals = context.link().callback(move |signal| (index, signal));
            let peek = elsewhere
                .filter(|_| index < MAX_PEEKS && !is_forgotten)
                .and_then(|room| Remote::peek(room, signals));
            Row {
                is_listed: !is_forgotten && (recent.stage != Stage::Over || age < OVER_LISTED),
                recent,
                peek,
            }
        };
        Self { rows: recent::list().into_iter().enumerate().map(row).collect() }
    }

    fn update(&mut self, _: &Context<Self>, (index, signal): (usize, Signal)) -> bool {
        let row = &mut self.rows[index];
        let Some(mut peek) = row.peek.take() else { return false };
        peek.handle_signal(now(), signal);
        match (peek.guest.connection(), peek.guest.confirmed()) {
            (Connection::Shut(refusal), _)
                if matches!(
                    refusal.reason,
                    Reason::UnknownRoom | Reason::UnknownToken | Reason::Removed
                ) =>
            {
                recent::forget(&row.recent.query);
                row.is_listed = false;
            }
            (Connection::Shut(_), _) => {}
            (_, Some(room)) => row.refresh(room),
            (_, None) => {
                peek.flush(now());
                row.peek = Some(peek);
                return false;
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { catalogue, go } = context.props();
        let button = |Row { recent, .. }: &Row| {
            let route = Route::parse(&recent.query);
            let company = match (&route, recent.others.is_empty()) {
                (Route::Local(..), _) => sentence("on this device, with {}", name(&recent.others)),
                (_, true) => "waiting for a friend".into(),
                (_, false) => sentence("with {}", name(&recent.others)),
            };
            let stage = match recent.stage {
                Stage::OwnTurn if route.room().is_some() => {
                    Some(html! { <mark>{ "Your turn" }</mark> })
                }
                Stage::Over => Some(html! { <small class="faint">{ "Finished" }</small> }),
                _ => None,
            };
            Some(html! {
                <button key={&*recent.query} class="button" onclick={go.reform(move |_| route.clone())}>
                    <i class="unseen">{ "Carry on with " }</i><span>{ catalogue.info(&recent.game)?.title }<small class="faint">{ company }</small></span>{ stage }{ icon("right") }
                </button>
            })
        };
        let rows: Vec<_> =
            self.rows.iter().filter(|row| row.is_listed).filter_map(button).collect();
        html! { if !rows.is_empty() { <section class="unfinished"><h2>{ "Carry on" }</h2><div>{ rows }</div></section> } }
    }
}

impl Row {
    fn refresh(&mut self, room: &Snapshot) {
        let has_company =
            room.members.iter().any(|member| member.present && member.computer.is_none());
        self.recent =
            Recent { visited: self.recent.visited, ..Recent::of(self.recent.query.clone(), room) };
        self.recent.clone().store();
        let is_live = self.recent.stage != Stage::Over
            && !(room.quick && self.recent.stage == Stage::Waiting);
        self.is_listed = is_live || has_company;
    }
}
