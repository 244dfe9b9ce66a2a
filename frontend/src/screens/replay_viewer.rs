//! Steps through a finished match, and shares it.

use gloo_events::EventListener;
use serde::Deserialize;
use serde_json::{Value, json};
use stringphone_shared::games::{Playthrough, Seat, Turn};
use yew::prelude::*;

use super::move_list::{MoveList, written};
use super::result::{Outcome, dropped_out};
use super::review::Review;
use crate::browser::history;
use crate::browser::keys::on_key;
use crate::browser::replay::Replay;
use crate::browser::route::Route;
use crate::browser::storage::Scope;
use crate::browser::url::escape;
use crate::games::{Catalogue, Scene};
use crate::parts::art::{badge, icon, icon_button};
use crate::parts::invite::Invite;
use crate::parts::name::{name, sentence};
use crate::parts::sheet::Sheet;
use crate::session::WorkerEvent;

/// The tab keeps a review here while its player plays on from it.
const KEY: &str = "3.review";

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    pub replay: Replay,
    #[prop_or_default]
    pub side: Option<Seat>,
    /// This player is in a match with people, and so gets no help from the computer.
    #[prop_or_default]
    pub is_playing: bool,
}

pub fn viewer(props: Props) -> Html {
    html! { <ReplayViewer ..props /> }
}

enum Message {
    Step(isize),
    Show(usize),
    Share(bool),
    Review,
    Worker(WorkerEvent),
    /// Shows the better move in place of the one that was made, or takes it away.
    ToggleBetter,
    PlayOn,
}

struct ReplayViewer {
    ply: usize,
    sharing: bool,
    review: Option<Review>,
    shows_better: bool,
    /// Until the player looks for themselves, the review takes them to the move that mattered most.
    is_guided: bool,
    _keys: EventListener,
}

impl Component for ReplayViewer {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let keys = on_key(context.link().callback(Message::Step), |key| match key.key().as_str() {
            "ArrowLeft" => Some(-1),
            "ArrowRight" => Some(1),
            "Home" => Some(isize::MIN),
            "End" => Some(isize::MAX),
            _ => None,
        });
        let replay = &context.props().replay;
        let kept = Scope::Tab
            .get(KEY)
            .and_then(|text| serde_json::from_slice::<Value>(text.as_bytes()).ok());
        let kept = kept.filter(|kept| kept["moves"] == json!(replay.moves)).unwrap_or_default();
        let review = Deserialize::deserialize(&kept["verdicts"]).ok().map(|verdicts| {
            Review::start(
                replay,
                movers(context.props()),
                verdicts,
                context.link().callback(Message::Worker),
            )
        });
        let ply = (kept["ply"].as_u64().unwrap_or(0) as usize).min(replay.moves.len());
        Self { ply, sharing: false, review, shows_better: false, is_guided: false, _keys: keys }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let replay = &context.props().replay;
        self.is_guided &= matches!(message, Message::Worker(_));
        match message {
            Message::Step(by) => {
                (self.ply, self.shows_better) =
                    (self.ply.saturating_add_signed(by).min(replay.moves.len()), false)
            }
            Message::Show(ply) => (self.ply, self.shows_better) = (ply, false),
            Message::Share(sharing) => self.sharing = sharing,
            Message::Review => {
                self.review = Some(Review::start(
                    replay,
                    movers(context.props()),
                    Vec::new(),
                    context.link().callback(Message::Worker),
                ));
                self.is_guided = [0, replay.moves.len()].contains(&self.ply);
            }
            Message::Worker(event) => {
                let Some(review) = &mut self.review else { return false };
                review.handle_event(replay, event);
                self.ply = review
                    .turning_point()
                    .filter(|_| self.is_guided)
                    .map_or(self.ply, |index| index + 1);
            }
            Message::ToggleBetter => self.shows_better = !self.shows_better,
            Message::PlayOn => {
                let verdicts = self.review.as_ref().map(|review| &review.verdicts);
                Scope::Tab.set(
                    KEY,
                    &serde_json::to_string(
                        &json!({"moves": replay.moves, "ply": self.ply, "verdicts": verdicts}),
                    )
                    .unwrap_or_default(),
                );
                // A replay within a room has no address of its own for Back to return to.
                if !matches!(Route::current(), Route::Replay(_)) {
                    history::push(&replay.query());
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { catalogue, replay, side, is_playing }, link) =
            (context.props(), context.link());
        let review = self.review.as_ref().filter(|_| !is_playing);
        let better =
            review.zip(self.ply.checked_sub(1)).and_then(|(review, index)| review.better(index));
        let line = match better.filter(|_| self.shows_better) {
            Some((text, _)) => &Replay {
                moves: [&replay.moves[..self.ply - 1], std::slice::from_ref(text)].concat(),
                ..replay.clone()
            },
            None => replay,
        };
        let played = catalogue.code(&replay.game, replay.version).and_then(|code| {
            let line = line.transcript().up_to(self.ply);
            let (game, moves) =
                (Playthrough::of(&code.game, &line)?, written(&code.game, &replay.transcript())?);
            Some((code, game, moves))
        });
        let Some((code, game, moves)) = played else {
            return html! { <p class="stage">{ "This match was played under other rules, and cannot be shown." }</p> };
        };
        let is_over = self.ply == replay.moves.len() && !self.shows_better;
        let next_mover =
            replay.movers.get(self.ply).copied().filter(|seat| seat.index() < replay.names.len());
        let to_move = match game.turn() {
            Turn::Of(first) if !is_over => next_mover.or(Some(first)),
            _ => None,
        };
        let names = replay.names_at(self.ply);
        let name_of = |seat: Seat| name(names.get(seat.index()).map_or("Someone", String::as_str));
        let outcome = Outcome {
            standings: None,
            seats: names.len(),
            winners: &replay.winners,
            ending: replay.ending,
            name: &name_of,
        };
        let headline = match to_move {
            _ if self.shows_better => "The better move".into(),
            Some(seat) => sentence("{} to move", name_of(seat)),
            None if is_over => outcome.headline(),
            None => "This deal stays secret".into(),
        };
        let dropout = replay.dropouts.iter().find(|dropout| dropout.ply == self.ply);
        let ended_early = || {
            (!matches!(game.turn(), Turn::Over { .. }))
                .then(|| "The match was not played to its end".into())
        };
        let event = match is_over {
            true => outcome.detail().or_else(ended_early),
            false => dropout.map(|dropout| dropped_out(name(&dropout.name), dropout.cause)),
        };
        let chip = |seat| html! { <li class="chip">{ badge(seat) }{ name_of(seat) }</li> };
        let (view, last_move) = (game.view(to_move), line.moves[..self.ply].last());
        let last_written = match better.filter(|_| self.shows_better) {
            Some((_, name)) => Some(name),
            None => moves[..self.ply].last().map(|(_, text)| text),
        };
        let options = replay.options.or_defaults(code.game.info.options);
        let scene = Scene {
            view: Some(&view),
            side: *side,
            options: Some(&options),
            acting: to_move.as_slice(),
            to_move,
            names: names.clone(),
            last_move,
            ..Scene::default()
        };
        let number = |ply: usize| ply.div_ceil(code.plies_per_move);
        let step = |picture, label, by| {
            icon_button("button", picture, label, link.callback(move |()| Message::Step(by)))
        };
        html! {
            <>
                <ul class="party" aria-label="Players">{ for (0..names.len() as u8).map(Seat).map(chip) }</ul>
                <div class="status" role="status">
                    <strong>{ to_move.or(replay.winners.first().copied().filter(|_| is_over)).map(badge) }<span>{ headline }</span></strong>
                    <small>
                        { format!("Move {} of {}", number(self.ply), number(replay.moves.len())) }
                        if let Some(text) = last_written { { ": " }{ name(text) } }
                        if let Some(event) = event { { ". " }{ event } }
                    </small>
                </div>
                { (code.board)(scene) }
                <div class="analysis">
                    <>{ review.filter(|_| names.len() == 2).map(|review| review.graph(self.ply)) }</>
                    <MoveList moves={moves.clone()} plies_per_move={code.plies_per_move} ply={self.ply} marked={review.map(Review::marked).unwrap_or_default()} show={link.callback(Message::Show)} />
                    <div hidden={*is_playing}>
                        <>if let Some(review) = review { <p aria-live="polite">{ review.sentence(self.ply.checked_sub(1), number(self.ply)) }</p> }</>
                        <>if let Some((done, all)) = review.and_then(Review::progress) { <progress aria-label="Review" value={done.to_string()} max={all.to_string()} /> }</>
                        <>if code.game.info.has_turns && review.is_none_or(Review::has_failed) { <button class="link" onclick={link.callback(|_| Message::Review)}>{ "Review the match" }</button> }</>
                        <>if better.is_some() { <button class="link" aria-pressed={self.shows_better.to_string()} onclick={link.callback(|_| Message::ToggleBetter)}>{ if self.shows_better { "Hide it" } else { "Show it" } }</button> }</>
                        <>if to_move.is_some() || better.is_some() { <a class="link" href={Route::PlayOn(replay.clone(), self.ply - usize::from(better.is_some())).query()} onclick={link.callback(|_| Message::PlayOn)}>{ if review.is_some() { "Play on" } else { "Play on from here" } }</a> }</>
                    </div>
                </div>
                <div class="controls steps">
                    { step("first", "First move", isize::MIN) }{ step("left", "Previous move", -1) }
                    { step("right", "Next move", 1) }{ step("last", "Last move", isize::MAX) }
                    { icon_button("button primary", "share", "Share", link.callback(|()| Message::Share(true))) }
                </div>
                <Sheet class="share" title="Share this match" open={self.sharing} close={link.callback(|()| Message::Share(false))}>
                    <p class="faint">{ "The whole match is in the link, so it needs no room and does not expire." }</p>
                    <Invite label="Replay link" path={replay.query()} qr=false />
                    if let Some(export) = code.export.filter(|_| self.sharing) {
                        <a class="button" download={format!("{}.{}", file_name(replay), export.extension)}
                            href={format!("data:text/plain;charset=utf-8,{}", escape(&(export.write)(replay)))}>
                            { icon("down") }{ "Download " }{ export.extension.to_ascii_uppercase() }
                        </a>
                    }
                </Sheet>
            </>
        }
    }
}

fn movers(Props { catalogue, replay, .. }: &Props) -> Vec<Seat> {
    let moves = catalogue
        .code(&replay.game, replay.version)
        .and_then(|code| written(&code.game, &replay.transcript()));
    moves.into_iter().flatten().map(|(mover, _)| mover).collect()
}

/// The number tells two matches of one day apart.
fn file_name(replay: &Replay) -> String {
    let number = replay
        .moves
        .concat()
        .bytes()
        .fold(0, |sum: u32, byte| (31 * sum + u32::from(byte)) % 9973)
        .to_string();
    let words =
        [&replay.game].into_iter().chain(&replay.date).chain(&replay.names).chain([&number]);
    words
        .map(|word| {
            word.replace(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric(), "")
        })
        .collect::<Vec<_>>()
        .join("-")
}
