//! A game's view as a value, so that screens need not be generic over it.

use std::cell::OnceCell;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use stringphone_shared::games::{Game, Info, MoveGame, Options, Seat, TurnGame};
use stringphone_shared::room::{Command, Handover, Page, Snapshot, Status};
use yew::prelude::*;

use super::traits::{
    About, Deadline, Export, MoveProps, MoveView, PassAndPlay, TickProps, TickView, TurnProps,
    TurnView,
};
use crate::browser::chunk::Fetch;
use crate::session::{Action, Feed};

/// A game with its view, as [`start`](crate::start) takes it.
#[derive(Clone)]
pub struct View {
    pub(crate) info: Info,
    pub(crate) about: About,
    pub(crate) has_pass_and_play: bool,
    source: Source,
}

#[derive(Clone)]
enum Source {
    /// The page has no code for the game, which is played online only, on a plain board.
    Plain,
    Linked(Code),
    Split(fn() -> Fetch<View>, OnceCell<Code>),
}

#[derive(Clone)]
pub struct Code {
    pub game: Game,
    pub board: fn(Scene) -> Html,
    pub export: Option<Export>,
    pub plies_per_move: usize,
}

/// `split!(NAME, VIEW)` is a [`View`](crate::games::View) whose code a packaged page fetches only when its game is played.
///
/// `NAME` is the game's id with `_` for `-`. By that name, an invite link's page starts the download at once.
#[macro_export]
macro_rules! split {
    ($name:ident, $view:expr) => {
        // The compiler works this out, so the page's first file does not link the code that is left out.
const { $view.fetched_by(|| Box::pin($crate::chunk!($name: $crate::games::View = $view))) }
    };
}

impl View {
    /// The entry for a turn game.
    pub const fn turns<V: TurnView>() -> Self {
        let code = Code::new(Game::turns::<V::Rules>(), turn_board::<V>);
        Self::new(
            V::ABOUT,
            true,
            Code { export: V::EXPORT, plies_per_move: V::PLIES_PER_MOVE, ..code },
        )
    }

    /// The entry for any other game of moves.
    pub const fn moves<V: MoveView>() -> Self {
        Self::new(V::ABOUT, true, Code::new(Game::moves::<V::Rules>(), move_board::<V>))
    }

    /// The entry for a tick game.
    pub const fn ticks<V: TickView>() -> Self {
        Self::new(V::ABOUT, V::PASS_AND_PLAY, Code::new(Game::ticks::<V::Rules>(), tick_board::<V>))
    }

    const fn new(about: About, has_pass_and_play: bool, code: Code) -> Self {
        let info = &code.game.info;
        // A constant cannot call `clone`, and only the range is not `Copy`.
        let info = Info { seats: *info.seats.start()..=*info.seats.end(), ..*info };
        Self { info, about, has_pass_and_play, source: Source::Linked(code) }
    }

    #[doc(hidden)]
    pub const fn fetched_by(self, fetch: fn() -> Fetch<Self>) -> Self {
        Self { source: Source::Split(fetch, OnceCell::new()), ..self }
    }

    /// All web games share this code. Fetching it gives it each one's own `Info`.
    pub(crate) fn of_web_board(board: fn(Scene) -> Html) -> Self {
        let about = About { blurb: "", rules: "", picture: "" };
        Self::new(about, false, Code::new(Game::web(Info::web("", "", 0..=0, 0)), board))
    }

    pub(crate) fn plain(info: Info, about: About) -> Self {
        Self { info, about, has_pass_and_play: false, source: Source::Plain }
    }

    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.source, Source::Plain)
    }

    /// Says whether the game has code that is yet to be fetched.
    pub(crate) fn is_missing(&self) -> bool {
        !self.is_plain() && self.code().is_none()
    }

    pub(crate) fn code(&self) -> Option<&Code> {
        match &self.source {
            Source::Plain => None,
            Source::Linked(code) => Some(code),
            Source::Split(_, code) => code.get(),
        }
    }

    pub(crate) async fn fetch(&self) -> Option<()> {
        if let Source::Split(fetch, code) = &self.source {
            let mut fetched = fetch().await?.code()?.clone();
            fetched.game.info = self.info.clone();
            let _ = code.set(fetched);
        }
        Some(())
    }
}

impl Code {
    const fn new(game: Game, board: fn(Scene) -> Html) -> Self {
        Self { game, board, export: None, plies_per_move: 1 }
    }
}

/// Any game's board is drawn from this, with its moves still as text.
#[derive(Default)]
pub struct Scene<'a> {
    pub room: Option<&'a Arc<Snapshot>>,
    /// The match's number.
    pub number: u32,
    pub view: Option<&'a Value>,
    pub page: Option<&'a Page>,
    pub handovers: &'a [Handover],
    pub seat: Option<Seat>,
    pub side: Option<Seat>,
    pub to_move: Option<Seat>,
    pub acting: &'a [Seat],
    pub may_play: bool,
    pub deadline: Option<Deadline>,
    pub options: Option<&'a Options>,
    pub running: bool,
    pub is_pass_and_play: bool,
    pub is_wide: bool,
    /// The board is one of several on an author's screen.
    pub is_dev: bool,
    pub names: Vec<String>,
    pub legal: &'a [String],
    pub last_move: Option<&'a String>,
    pub pointers: &'a [Option<String>],
    pub feed: Feed,
    pub act: Callback<Action>,
}

impl<'a> Scene<'a> {
    pub fn of(room: &'a Arc<Snapshot>) -> Self {
        let (current, position) = (&room.current, &room.current.position);
        Self {
            room: Some(room),
            number: current.number,
            view: Some(&position.view),
            handovers: &current.handovers,
            seat: current.seat,
            side: current.seat,
            to_move: position.to_move,
            acting: position.acting(),
            may_play: current.is_own_turn(),
            options: Some(&current.options),
            running: current.status == Status::Playing,
            names: room.players().map(|(_, member)| member.name.clone()).collect(),
            legal: &position.legal,
            last_move: position.moves.last(),
            ..Self::default()
        }
    }
}

fn tick_board<V: TickView>(
    Scene { room, feed, seat, running, is_pass_and_play, is_wide, names, act, .. }: Scene,
) -> Html {
    let has_tv = !is_wide
        && room
            .is_some_and(|room| room.members.iter().any(|member| member.screen && member.present));
    let props = TickProps { feed, seat, running, names, has_tv, steer: act.reform(Action::Steer) };
    let board = html! { <V ..props /> };
    match V::PASS_AND_PLAY && is_pass_and_play {
        true => {
            html! { <ContextProvider<PassAndPlay> context={PassAndPlay(act)}>{ board }</ContextProvider<PassAndPlay>> }
        }
        false => board,
    }
}

fn turn_board<V: TurnView>(scene: Scene) -> Html {
    type Move<V> = <<V as TurnView>::Rules as TurnGame>::Move;
    let Some(Ok(view)) = scene.view.map(Deserialize::deserialize) else { return Html::default() };
    let parse = |text: &String| text.parse().ok();
    let props = TurnProps {
        view,
        seat: scene.seat.filter(|_| scene.running),
        side: scene.side,
        to_move: scene.to_move,
        names: scene.names,
        legal: scene.legal.iter().filter_map(parse).collect(),
        last_move: scene.last_move.and_then(parse),
        pointers: scene.pointers.iter().map(|at| at.as_ref().and_then(parse)).collect(),
        play: scene
            .act
            .reform(|chosen: Move<V>| Action::Do(Command::Move { text: chosen.to_string() })),
        point: scene.act.reform(|chosen: Move<V>| Action::Point(chosen.to_string())),
    };
    let draw = if scene.is_wide { V::wide_board } else { V::board_with_options };
    draw(props, scene.options.unwrap_or(&Options::default()))
}

fn move_board<V: MoveView>(scene: Scene) -> Html {
    type Move<V> = <<V as MoveView>::Rules as MoveGame>::Move;
    let Some(Ok(view)) = scene.view.map(Deserialize::deserialize) else { return Html::default() };
    let draw = if scene.is_wide { V::wide_board } else { V::board };
    draw(MoveProps {
        view,
        seat: scene.seat.filter(|_| scene.running),
        side: scene.side,
        acting: scene.acting.into(),
        may_play: scene.may_play,
        names: scene.names,
        legal: scene.legal.iter().filter_map(|text| text.parse().ok()).collect(),
        deadline: scene.deadline,
        draft: scene.act.reform(|draft: Move<V>| Action::Draft(draft.to_string())),
        page: scene
            .page
            .filter(|page| page.number == scene.number)
            .and_then(|page| Deserialize::deserialize(&page.view).ok()),
        ask_for_page: scene.act.reform(move |page| Action::Page(scene.number, page)),
        handovers: scene.handovers.into(),
        play: scene
            .act
            .reform(|chosen: Move<V>| Action::Do(Command::Move { text: chosen.to_string() })),
    })
}
