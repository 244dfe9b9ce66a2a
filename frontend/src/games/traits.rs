//! What the page asks of a game's view, and what it gives it.

use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::games::{MoveGame, Options, Seat, TickGame, TurnGame};
use stringphone_shared::room::Handover;
use yew::prelude::*;

use crate::browser::now;
use crate::browser::replay::Replay;
use crate::session::{Action, Feed};

/// Draws a [`TurnGame`].
pub trait TurnView {
    /// The game that it draws.
    type Rules: TurnGame<View: PartialEq> + PartialEq;
    /// What the home page and the rules sheet say of the game.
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
    /// The game that it draws.
    type Rules: MoveGame<View: PartialEq, Move: PartialEq> + PartialEq;
    /// What the home page and the rules sheet say of the game.
    const ABOUT: About;

    /// Renders a `.stage`, and perhaps `.controls` while there is a [`seat`](MoveProps::seat).
    fn board(props: MoveProps<Self::Rules>) -> Html;

    /// Draws the board for a room's shared screen, such as a TV.
    fn wide_board(props: MoveProps<Self::Rules>) -> Html {
        Self::board(props)
    }
}

/// What a [`MoveView`] draws from.
#[derive(PartialEq, Properties)]
#[non_exhaustive]
pub struct MoveProps<G: MoveGame<View: PartialEq, Move: PartialEq> + PartialEq> {
    /// The position as this screen may see it.
    pub view: G::View,
    /// The seat that this screen plays. It is `None` for a spectator, and once the match is over.
    pub seat: Option<Seat>,
    /// The seat from whose side the board is drawn.
    pub side: Option<Seat>,
    /// The seats that may move now.
    pub acting: Vec<Seat>,
    /// Whether this screen's seat may move now, and has no move on its way to the host.
    pub may_play: bool,
    /// The players' names, in the order of the seats.
    pub names: Vec<String>,
    /// The list is empty unless this screen may play, and then if the rules list no moves.
    pub legal: Vec<G::Move>,
    /// When the present phase ends, if it is timed and the host is in touch.
    pub deadline: Option<Deadline>,
    /// Makes a move.
    pub play: Callback<G::Move>,
    /// Tells the host of a move that is not finished. It counts if time runs out, even if this phone is then out of touch.
    pub draft: Callback<G::Move>,
    /// The last of the game's [pages](MoveGame::page) that has come.
    pub page: Option<G::View>,
    /// Asks for a page. Ask again if it does not come, up to three times a second.
    pub ask_for_page: Callback<u32>,
    pub(super) handovers: Vec<Handover>,
}

impl<G: MoveGame<View: PartialEq, Move: PartialEq> + PartialEq> MoveProps<G> {
    /// Names who had a seat when the move after so many others was made.
    pub fn name_at(&self, seat: Seat, ply: u32) -> &str {
        let earlier =
            self.handovers.iter().find(|handover| handover.seat == seat && ply < handover.ply);
        earlier
            .map(|handover| &handover.name)
            .or(self.names.get(seat.index()))
            .map_or("Someone", String::as_str)
    }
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
    /// The game that it draws.
    type Rules: TickGame;
    /// What the home page and the rules sheet say of the game.
    const ABOUT: About;
    /// Set this if two people can play on one screen. While they do, the view has a [`PassAndPlay`] as its context.
    const PASS_AND_PLAY: bool = false;
}

/// Takes an input for any of the seats that play on this screen.
#[derive(Clone, PartialEq)]
pub struct PassAndPlay(pub(super) Callback<Action>);

impl PassAndPlay {
    /// Gives an input, in the game's notation, for this seat.
    pub fn steer(&self, seat: Seat, input: String) {
        self.0.emit(Action::SteerAs(seat, input));
    }
}

/// How the page presents a game.
#[derive(Clone)]
pub struct About {
    /// One line for the home page.
    pub blurb: &'static str,
    /// How to play. Each line is a paragraph.
    pub rules: &'static str,
    /// A square `<svg>` for the home page.
    pub picture: &'static str,
}

/// A file format for a game's finished matches.
#[derive(Clone, Copy)]
pub struct Export {
    /// The end of the file's name, without the dot.
    pub extension: &'static str,
    /// Gives the file's text.
    pub write: fn(&Replay) -> String,
}

/// What a [`TickView`] draws from.
#[derive(PartialEq, Properties)]
pub struct TickProps {
    /// The game's state, to be read at each animation frame.
    pub feed: Feed,
    /// The seat that this screen plays. It is `None` for a spectator.
    pub seat: Option<Seat>,
    /// Whether the round is under way.
    pub running: bool,
    /// The players' names, in the order of the seats.
    pub names: Vec<String>,
    /// Whether the room has a shared screen, and this is not it. The view may then leave the field to that.
    pub has_tv: bool,
    /// Takes an input in the game's notation.
    pub steer: Callback<String>,
}

/// What a [`TurnView`] draws from.
#[derive(PartialEq, Properties)]
pub struct TurnProps<G: TurnGame<View: PartialEq> + PartialEq> {
    /// The position as this screen may see it.
    pub view: G::View,
    /// The seat that this screen plays. It is `None` for a spectator, and once the match is over.
    pub seat: Option<Seat>,
    /// The seat from whose side the board is drawn.
    pub side: Option<Seat>,
    /// The seat whose turn it is.
    pub to_move: Option<Seat>,
    /// The players' names, in the order of the seats.
    pub names: Vec<String>,
    /// The legal moves. The list is empty unless this screen is to move.
    pub legal: Vec<G::Move>,
    /// The move that led to this position.
    pub last_move: Option<G::Move>,
    /// For each seat, the move that its player is considering.
    pub pointers: Vec<Option<G::Move>>,
    /// Makes a move.
    pub play: Callback<G::Move>,
    /// Shows the others a move that this player is considering.
    pub point: Callback<G::Move>,
}
