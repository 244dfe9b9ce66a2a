//! Steps through a finished match, and shares it.

use gloo_events::EventListener;
use stringphone_shared::games::{Playthrough, Seat, Turn};
use yew::prelude::*;

use super::result::{Outcome, dropped_out};
use crate::browser::keys::on_key;
use crate::browser::replay::Replay;
use crate::browser::url::escape;
use crate::games::{Catalogue, Scene};
use crate::parts::art::{badge, icon, icon_button};
use crate::parts::invite::Invite;
use crate::parts::name::{name, sentence};
use crate::parts::sheet::Sheet;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    pub replay: Replay,
    #[prop_or_default]
    pub side: Option<Seat>,
}

pub enum Message {
    Step(isize),
    Share(bool),
}

pub struct ReplayViewer {
    ply: usize,
    sharing: bool,
    _keys: EventListener,
}

/// Gives the game after `ply` moves, if the replay can be played that far.
pub fn play_to(catalogue: Catalogue, replay: &Replay, ply: usize) -> Option<Playthrough> {
    let game = &catalogue.code(&replay.game, replay.version)?.game;
    let mut playthrough =
        Playthrough::with_options(game, replay.names.len() as u8, &replay.options, &replay.chance)?;
    let mover = |index| replay.movers.get(index).copied().filter(|_| !game.has_turns());
    // If a match with secrets was cut short, its replay lacks the last deal.
    let mut play = |(index, text): (usize, &String)| {
        playthrough.turn() == Turn::Chance || playthrough.replay(mover(index), text)
    };
    replay.moves.iter().enumerate().take(ply).all(&mut play).then_some(playthrough)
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
        Self { ply: 0, sharing: false, _keys: keys }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Step(by) => {
                self.ply =
                    self.ply.saturating_add_signed(by).min(context.props().replay.moves.len())
            }
            Message::Share(sharing) => self.sharing = sharing,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { catalogue, replay, side }, link) = (context.props(), context.link());
        let (Some(game), Some(code)) =
            (play_to(*catalogue, replay, self.ply), catalogue.code(&replay.game, replay.version))
        else {
            return html! { <p class="stage">{ "This match was played under other rules, and cannot be shown." }</p> };
        };
        let is_over = self.ply == replay.moves.len();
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
        let (view, last_move) = (game.view(to_move), replay.moves[..self.ply].last());
        let options = replay.options.or_defaults(code.game.options);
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
        let step = |picture, label, by| {
            icon_button("button", picture, label, link.callback(move |()| Message::Step(by)))
        };
        html! {
            <>
                <ul class="party" aria-label="Players">{ for (0..names.len() as u8).map(Seat).map(chip) }</ul>
                <div class="status" role="status">
                    <strong>{ to_move.or(replay.winners.first().copied().filter(|_| is_over)).map(badge) }<span>{ headline }</span></strong>
                    <small>
                        { format!("Move {} of {}", self.ply, replay.moves.len()) }
                        if let Some(text) = last_move { { ": " }{ name(text) } }
                        if let Some(event) = event { { ". " }{ event } }
                    </small>
                </div>
                { (code.board)(scene) }
                <div class="controls steps" data-repeats="">
                    { step("first", "First move", isize::MIN) }{ step("left", "Previous move", -1) }
                    { step("right", "Next move", 1) }{ step("last", "Last move", isize::MAX) }
                    { icon_button("button primary", "share", "Share", link.callback(|()| Message::Share(true))) }
                </div>
                <Sheet class="share" title="Share this match" open={self.sharing} close={link.callback(|()| Message::Share(false))}>
                    <p class="faint">{ "The whole match is in the link, so it needs no room and does not expire." }</p>
                    <Invite label="Replay link" path={replay.query()} qr=false />
                    if let Some(export) = code.export.filter(|_| self.sharing) {
                        <a class="button" download={format!("{}.{}", replay.game, export.extension)}
                            href={format!("data:text/plain;charset=utf-8,{}", escape(&(export.write)(replay)))}>
                            { icon("down") }{ "Download " }{ export.extension.to_ascii_uppercase() }
                        </a>
                    }
                </Sheet>
            </>
        }
    }
}
