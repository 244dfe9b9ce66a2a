//! What the page asks of a game's view, and what it gives it.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::games::{Game, MoveGame, Options, Seat, TickGame, TurnGame};
use stringphone_shared::room::{Command, Snapshot, Status};
use yew::prelude::*;

use crate::browser::now;
use crate::browser::replay::Replay;
use crate::session::{Action, Feed, NewFastPath, new_fast_path};

/// Draws a [`TurnGame`].
pub trait TurnView {
    type Rules: TurnGame<View: PartialEq> + PartialEq;
    const ABOUT: About;
    /// A game with a file format of its own sets this, and its replays offer a download.
    const EXPORT: Option<Export> = None;
    /// The list of moves gives a number to so many plies. Chess players count two as one move.
    const PLIES_PER_MOVE: usize = 1;

    /// Renders a `.stage`, and perhaps `.controls` while there is a [`seat`](TurnProps::seat).
    fn board(props: TurnProps<Self::Rules>) -> Html;

    /// Draws a board that depends on the match's options.
    fn board_with_options(props: TurnProps<Self::Rules>, _options: &Options) -> Html {
        Self::board(props)
    }

    /// Draws the board for a room's shared screen, such as a TV.
    fn wide_board(props: TurnProps<Self::Rules>, options: &Options) -> Html {
        Self::board_with_options(props, options)
    }
}

/// Draws a [`MoveGame`].
pub trait MoveView {
    type Rules: MoveGame<View: PartialEq, Move: PartialEq> + PartialEq;
    const ABOUT: About;

    /// Renders a `.stage`, and perhaps `.controls` while there is a [`seat`](MoveProps::seat).
    fn board(props: MoveProps<Self::Rules>) -> Html;

    /// Draws the board for a room's shared screen, such as a TV.
    fn wide_board(props: MoveProps<Self::Rules>) -> Html {
        Self::board(props)
    }
}

#[derive(PartialEq, Properties)]
#[non_exhaustive]
pub struct MoveProps<G: MoveGame<View: PartialEq, Move: PartialEq> + PartialEq> {
    pub view: G::View,
    /// The seat that this screen plays. It is `None` for a spectator, and once the match is over.
    pub seat: Option<Seat>,
    /// The seat from whose side the board is drawn.
    pub side: Option<Seat>,
    /// The seats that may move now.
    pub acting: Vec<Seat>,
    /// Whether this screen's seat may move now, and has no move on its way to the host.
    pub may_play: bool,
    pub names: Vec<String>,
    /// The list is empty unless this screen may play, and then if the rules list no moves.
    pub legal: Vec<G::Move>,
    pub deadline: Option<Deadline>,
    pub play: Callback<G::Move>,
}

/// The end of the present phase.
#[derive(Clone, Copy, PartialEq)]
pub struct Deadline(pub(crate) Time);

impl Deadline {
    /// A move that is played within this time counts.
    pub fn left(self) -> Duration {
        self.0 - now()
    }
}

/// A tick game is shown by a component. It renders a `.stage`, and while the round runs also
/// `.party` for the scores and `.controls`.
pub trait TickView: Component<Properties = TickProps> {
    type Rules: TickGame;
    const ABOUT: About;
    /// Set this if two people can play on one screen. While they do, the view has a [`PassAndPlay`] as its context.
    const PASS_AND_PLAY: bool = false;
}

/// Takes an input for any of the seats that play on this screen.
#[derive(Clone, PartialEq)]
pub struct PassAndPlay(Callback<Action>);

impl PassAndPlay {
    pub fn steer(&self, seat: Seat, input: String) {
        self.0.emit(Action::SteerAs(seat, input));
    }
}

#[derive(Clone)]
pub struct About {
    /// One line for the home page.
    pub blurb: &'static str,
    /// How to play. Each line is a paragraph.
    pub rules: &'static str,
    /// A square `<svg>` for the home page.
    pub picture: &'static str,
}

#[derive(Clone, Copy)]
pub struct Export {
    pub extension: &'static str,
    pub write: fn(&Replay) -> String,
}

#[derive(PartialEq, Properties)]
pub struct TickProps {
    /// The game's state, to be read at each animation frame.
    pub feed: Feed,
    /// The seat that this screen plays. It is `None` for a spectator.
    pub seat: Option<Seat>,
    pub running: bool,
    pub names: Vec<String>,
    /// Takes an input in the game's notation.
    pub steer: Callback<String>,
}

#[derive(PartialEq, Properties)]
pub struct TurnProps<G: TurnGame<View: PartialEq> + PartialEq> {
    pub view: G::View,
    /// The seat that this screen plays. It is `None` for a spectator, and once the match is over.
    pub seat: Option<Seat>,
    /// The seat from whose side the board is drawn.
    pub side: Option<Seat>,
    pub to_move: Option<Seat>,
    pub names: Vec<String>,
    /// The legal moves. The list is empty unless this screen is to move.
    pub legal: Vec<G::Move>,
    pub last_move: Option<G::Move>,
    /// For each seat, the move that its player is considering.
    pub pointers: Vec<Option<G::Move>>,
    pub play: Callback<G::Move>,
    pub point: Callback<G::Move>,
}

/// A catalogue lists each view in this form, with its types erased.
#[derive(Clone)]
pub struct View {
    pub id: &'static str,
    pub title: &'static str,
    pub seats: RangeInclusive<u8>,
    pub is_real_time: bool,
    pub has_pass_and_play: bool,
    pub about: About,
    /// The game's code, unless this edition of the page lacks it.
    pub code: Option<Code>,
}

#[derive(Clone)]
pub struct Code {
    pub game: Game,
    pub board: fn(Scene) -> Html,
    pub export: Option<Export>,
    pub(crate) plies_per_move: usize,
    pub(crate) new_fast_path: Option<NewFastPath>,
}

/// Any game's board is drawn from this, with its moves still as text.
#[derive(Default)]
pub struct Scene<'a> {
    pub view: Option<&'a Value>,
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
    pub names: Vec<String>,
    pub legal: &'a [String],
    pub last_move: Option<&'a String>,
    pub pointers: &'a [Option<String>],
    pub feed: Feed,
    pub act: Callback<Action>,
}

impl<'a> Scene<'a> {
    pub fn of(room: &'a Snapshot) -> Self {
        let (current, position) = (&room.current, &room.current.position);
        Self {
            view: Some(&position.view),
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

impl View {
    pub const fn turns<V: TurnView>() -> Self {
        let game = Game::turns::<V::Rules>();
        Self::new(
            V::ABOUT,
            false,
            Code {
                game,
                board: turn_board::<V>,
                export: V::EXPORT,
                plies_per_move: V::PLIES_PER_MOVE,
                new_fast_path: None,
            },
        )
    }

    pub const fn moves<V: MoveView>() -> Self {
        Self::new(
            V::ABOUT,
            false,
            Code {
                game: Game::moves::<V::Rules>(),
                board: move_board::<V>,
                export: None,
                plies_per_move: 1,
                new_fast_path: None,
            },
        )
    }

    pub const fn ticks<V: TickView>() -> Self {
        let code = Code {
            game: Game::ticks::<V::Rules>(),
            board: tick_board::<V>,
            export: None,
            plies_per_move: 1,
            new_fast_path: Some(new_fast_path),
        };
        Self { has_pass_and_play: V::PASS_AND_PLAY, ..Self::new(V::ABOUT, true, code) }
    }

    const fn new(about: About, is_real_time: bool, code: Code) -> Self {
        let Game { id, title, ref seats, .. } = code.game;
        Self {
            id,
            title,
            seats: *seats.start()..=*seats.end(),
            is_real_time,
            has_pass_and_play: !is_real_time,
            about,
            code: Some(code),
        }
    }

    /// Leaves the computer player's code to a worker that calls [`start_computers`](crate::start_computers).
    pub const fn without_computer(mut self) -> Self {
        if let Some(code) = self.code {
            self.code = Some(Code { game: code.game.without_computer(), ..code });
        }
        self
    }
}

fn tick_board<V: TickView>(
    Scene { feed, seat, running, is_pass_and_play, names, act, .. }: Scene,
) -> Html {
    let props = TickProps { feed, seat, running, names, steer: act.reform(Action::Steer) };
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
        play: scene
            .act
            .reform(|chosen: Move<V>| Action::Do(Command::Move { text: chosen.to_string() })),
    })
}
