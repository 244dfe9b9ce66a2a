//! The table as a shared screen shows it. It has no controls, and is read from a sofa.

use stringphone_shared::room::Status;
use yew::prelude::*;

use super::alerts::Alerts;
use super::controls::line_up;
use super::curtain::paused_round;
use super::players::players;
use super::props::TableProps;
use super::reactions::floating;
use super::standings::standings;
use super::status::status;
use crate::browser::share::better_base_url;
use crate::browser::url::base_url;
use crate::browser::wake_lock::WakeLock;
use crate::games::Scene;
use crate::parts::art::logo;
use crate::parts::invite::qr_code;
use crate::parts::name::{list, name, sentence};
use crate::screens::board::board;

pub fn tv_table(props: TableProps) -> Html {
    html! { <Tv ..props /> }
}

struct Tv {
    /// Friends open the page at this address.
    base: String,
    alerts: Alerts,
    _wake_lock: WakeLock,
}

impl Component for Tv {
    type Message = String;
    type Properties = TableProps;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_future_batch(better_base_url());
        Self { base: base_url(), alerts: Alerts::default(), _wake_lock: WakeLock::acquire() }
    }

    fn update(&mut self, _: &Context<Self>, base: String) -> bool {
        self.base = base;
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &TableProps) -> bool {
        self.alerts.update(Some(&old.room), context.props());
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props @ TableProps { room, .. } = context.props();
        html! {
            <main class={classes!("room", "tv", (room.current.status == Status::Waiting).then_some("waiting"))}>
                <style>{ include_str!("../../../style/tv.css") }</style>
                if room.current.status == Status::Waiting { { self.lobby(props) } } else { { self.in_play(props) } }
                { floating(props) }
            </main>
        }
    }
}

impl Tv {
    fn lobby(&self, props: &TableProps) -> Html {
        let room = &props.room;
        let people = room.members.iter().filter(|member| member.present && !member.screen);
        let news = match room.opener {
            _ if !props.is_in_touch() => "Connection lost. Calling again…".into(),
            Some(opener) => sentence("{} chooses the game and starts it", props.who(opener)),
            None => "The first to join chooses the game".into(),
        };
        html! {
            <>
                { self.way_in(props) }
                <section>
                    { logo() }
                    <h1>{ "Next: " }{ props.title() }</h1>
                    <p role="status">{ news }</p>
                    <ul>{ for people.map(|member| html! { <li key={member.name.as_str()} class="card">{ name(&member.name) }</li> }) }</ul>
                </section>
            </>
        }
    }

    fn in_play(&self, props: &TableProps) -> Html {
        let TableProps { catalogue, room, pointers, feed, act, .. } = props;
        let scene = Scene {
            pointers,
            is_wide: true,
            page: props.page.as_deref(),
            act: act.clone(),
            deadline: props.deadline(),
            feed: feed.clone(),
            ..Scene::of(room)
        };
        let in_line: Vec<_> = room.queue.iter().take(4).map(|&id| props.who(id)).collect();
        let in_line = (!in_line.is_empty())
            .then(|| html! { <p class="next"><b>{ "In line: " }</b>{ list(in_line) }</p> });
        html! {
            <>
                <header class="bar"><h1>{ props.title() }</h1></header>
                <>{ (!props.is_ticking()).then(|| players(props)) }</>
                { status(props, None, false) }
                <><key={room.current.number}>{ board(*catalogue, room, scene) }</></>
                <>if room.current.status == Status::Over { { standings(room) } }</>
                <>{ line_up(props).or(in_line) }</>
                <>{ paused_round(props) }</>
                { self.way_in(props) }
            </>
        }
    }

    fn way_in(&self, props: &TableProps) -> Html {
        let (code, address) = (
            props.room.room,
            self.base.split_once("//").map_or("", |(_, rest)| rest.trim_end_matches('/')),
        );
        html! {
            <aside>
                if props.room.locked {
                    <p>{ "The room is locked" }</p>
                } else {
                    { qr_code(&format!("{}?room={code}", self.base)) }
                    <p translate="no"><span>{ address }</span><b>{ code.to_string() }</b></p>
                }
            </aside>
        }
    }
}
