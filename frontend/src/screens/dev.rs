//! `?dev=GAME`: every seat and a spectator side by side, for a game's author.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use stringphone_shared::games::Standings;
use stringphone_shared::room::{Guest, Snapshot, Status};
use yew::prelude::*;

use super::board::board;
use crate::browser::{now, window};
use crate::games::{Catalogue, Scene};
use crate::parts::art::icon_button;
use crate::session::{Action, Clock, Desk, Signal};

pub fn dev_page(catalogue: Catalogue, game: &str, seats: Option<u8>) -> Html {
    html! { <Dev {catalogue} game={game.to_string()} {seats} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    catalogue: Catalogue,
    game: String,
    seats: Option<u8>,
}

enum Message {
    Signal((usize, Signal)),
    Act(usize, Action),
    Step(isize),
}

struct Dev {
    desk: Desk,
    /// After each move, what every guest was sent. A match has at most 2,000.
    frames: Vec<Vec<Arc<Snapshot>>>,
    /// The frame that is shown, if it is not the newest.
    shown: Option<usize>,
    panes: usize,
    timer: Option<Timeout>,
}

impl Component for Dev {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { catalogue, game, seats } = context.props();
        let range = catalogue
            .info(game)
            .map(|info| info.seats.clone())
            .filter(|seats| *seats.end() > 0)
            .unwrap_or(1..=12);
        let seats = seats.unwrap_or(2).clamp(*range.start(), *range.end());
        context.link().send_message(Message::Signal((0, Signal::Timeout)));
        let desk = Desk::open(
            catalogue.rules(game),
            game.clone(),
            seats,
            context.link().callback(Message::Signal),
        );
        Self { desk, frames: Vec::new(), shown: None, panes: usize::from(seats) + 1, timer: None }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let newest = self.frames.len().saturating_sub(1);
        match message {
            Message::Signal((index, signal)) => self.desk.handle_signal(index, signal),
            Message::Act(index, action) if self.shown.is_none() => {
                self.desk.handle_action(index, &action)
            }
            Message::Act(..) => {
                self.desk.problem =
                    Some("This is an earlier move. Go to the last one to play on.".into())
            }
            Message::Step(by) => {
                self.shown = Some(self.shown.unwrap_or(newest).saturating_add_signed(by))
                    .filter(|&frame| frame < newest);
                self.desk.problem = None;
            }
        }
        let link = context.link().clone();
        let wait = self.desk.flush().map(|deadline| (deadline - now()).as_millis() as u32);
        self.timer = wait.map(|millis| {
            Timeout::new(millis, move || link.send_message(Message::Signal((0, Signal::Timeout))))
        });
        self.desk
            .guests()
            .zip(self.desk.feeds())
            .for_each(|(guest, feed)| feed.set(guest.live(), Clock::default()));
        self.keep_frame();
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { catalogue, game, .. }, link) = (context.props(), context.link());
        let frame = self
            .shown
            .map_or(self.frames.last(), |index| self.frames.get(index))
            .map_or(&[][..], Vec::as_slice);
        let is_web = catalogue.info(game).is_some_and(|info| info.is_web);
        let pane = |(index, (room, guest)): (usize, (&Arc<Snapshot>, &Guest))| {
            let scene = Scene {
                feed: self.desk.feeds().nth(index).cloned().unwrap_or_default(),
                is_dev: true,
                act: link.callback(move |action| Message::Act(index, action)),
                ..Scene::of(room)
            };
            let view = guest
                .live()
                .map_or_else(|| room.current.position.view.clone(), |live| live.confirmed.view());
            let name = room.member(room.you).map_or("", |member| &member.name);
            html! {
                <section aria-label={name.to_string()}>
                    <h2>{ name }if room.current.is_own_turn() { <mark>{ "to move" }</mark> }</h2>
                    <div class="room">{ board(*catalogue, room, scene) }</div>
                    if !is_web { <pre tabindex="0" translate="no">{ serde_json::to_string(&view).unwrap_or_default() }</pre> }
                </section>
            }
        };
        let step = |picture, label, by| {
            icon_button("button", picture, label, link.callback(move |()| Message::Step(by)))
        };
        html! {
            <main class={classes!("dev", is_web.then_some("web"))}>
                <style>{ STYLE }</style>
                <header>
                    <h1>{ catalogue.entry(game).map_or(game.as_str(), |entry| entry.info.title) }</h1>
                    if !is_web {
                        { step("first", "First move", isize::MIN) }{ step("left", "Previous move", -1) }
                        { step("right", "Next move", 1) }{ step("last", "Last move", isize::MAX) }
                    }
                    { icon_button("button", "again", "New match", Callback::from(|()| drop(window().location().reload()))) }
                    <p role="status">{ self.desk.problem.clone().unwrap_or_else(|| frame.first().map_or("Seating everyone…".into(), |room| describe(room))) }</p>
                    if self.desk.has_desynced { <p role="alert">{ "Desync: this page's copy of the rules has parted from the relay's. Run ./dev test to find the field." }</p> }
                </header>
                <div>{ for frame.iter().zip(self.desk.guests()).enumerate().map(pane) }</div>
            </main>
        }
    }
}

impl Dev {
    /// A frame is complete once every guest has heard of the same move.
    fn keep_frame(&mut self) {
        let ply = |room: &Arc<Snapshot>| room.current.position.moves.len();
        let frame: Vec<_> =
            self.desk.guests().filter_map(|guest| guest.confirmed().cloned()).collect();
        if frame.len() == self.panes && frame.iter().all(|room| ply(room) == ply(&frame[0])) {
            self.frames.retain(|earlier| ply(&earlier[0]) < ply(&frame[0]));
            self.frames.push(frame);
        }
    }
}

fn describe(room: &Snapshot) -> String {
    let current = &room.current;
    let moves = match current.position.moves.len() {
        0 if current.position.view.get("summary").is_some() => format!("Match {}", current.number),
        moves => format!("Move {moves}"),
    };
    let winners: Vec<_> = current.winners.iter().map(|seat| format!("seat {}", seat.0)).collect();
    match (current.status, current.ending) {
        (Status::Over, Some(ending)) => {
            format!("{moves}. Ended early: {ending:?}. The relay's log may say more.")
        }
        (Status::Over, None) if current.standings.as_ref().is_some_and(Standings::is_lost) => {
            format!("{moves}. All lost.")
        }
        (Status::Over, None) if winners.is_empty() => format!("{moves}. Draw."),
        (Status::Over, None) => format!("{moves}. Won by {}.", winners.join(" and ")),
        _ => moves,
    }
}

const STYLE: &str = "
.dev { padding: 10px } .dev > header { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; margin-bottom: 14px; font-weight: 700 }
.dev [role=alert] { color: var(--bad) } .dev > header .button { padding: 0 } .dev h1 { margin-right: 8px; font-size: 24px }
.dev > div { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 12px }
.dev h2 { display: flex; align-items: center; gap: 8px; height: 28px; font-size: 17px } .dev h2 mark { padding: 2px 8px; border-radius: 10px; background: var(--sun); font-size: 13px }
.dev .room.room { position: relative; grid-template: 'players' auto 'stage' minmax(0, 1fr) 'controls' auto / minmax(0, 1fr); height: 480px; padding-top: 8px; border: var(--edge); border-radius: 18px }
.dev.web .room.room { height: 760px }
.dev section > pre { max-height: 220px; margin-top: 8px; padding: 8px; overflow-y: auto; border-radius: 10px; background: var(--sunken); font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere }
";
