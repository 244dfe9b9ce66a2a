//! Chess, on `cozy-chess`'s move generator. Seat 0 is White. Draws by rule need no claim.

mod algebraic;
mod bot;
mod evaluation;
mod search;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use cozy_chess::util::{display_san_move, parse_uci_move};
use cozy_chess::{BitBoard, Board, Color, File, Move, Piece, Rank, Square, get_pawn_attacks};
use serde::{Deserialize, Serialize};

use crate::games::{Seat, Thinking, Turn, TurnGame, Verdict, result_text};

/// A position, and those before it that could come again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    board: Board,
    earlier: Vec<Board>,
}

/// A move in UCI notation: `e2e4`, `e1g1` for castling, `e7e8q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uci(Move);

/// The board, which all see alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    /// A letter for each square from a1 to h1 and on to h8: `KQRBNP` for White, lower case for
    /// Black, and `.` if it is empty.
    pub squares: String,
    /// The square of a king that is in check, as a place in `squares`.
    pub check: Option<u8>,
    /// Whether the side to move is checkmated.
    pub mate: bool,
    /// The rule by which the game is drawn, if it is.
    pub drawn: Option<String>,
    /// The position in Forsyth-Edwards notation.
    pub fen: String,
}

impl Chess {
    /// A position from its Forsyth-Edwards notation.
    pub fn from_fen(fen: &str) -> Option<Self> {
        Some(Self { board: fen.parse().ok()?, earlier: Vec::new() })
    }

    /// A game as PGN, with these tags. `winners` is `None` if it is unfinished, and empty in a draw.
    pub fn pgn(moves: &[Uci], tags: &[(&str, &str)], winners: Option<&[Seat]>) -> String {
        let escaped = |value: &str| {
            value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"")
        };
        let mut text: String =
            tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();
        let mut game = Self::new(2);
        for (ply, &played) in moves.iter().enumerate() {
            if !game.legal_moves().contains(&played) {
                break;
            }
            text.push(if ply % 8 == 0 { '\n' } else { ' ' });
            if ply % 2 == 0 {
                text += &format!("{}. ", ply / 2 + 1);
            }
            text += &game.notation(&played);
            game.play(played);
        }
        format!("{text}\n{}\n", result_text(winners))
    }

    /// Converts a move of the generator, which castles by moving the king onto its rook.
    fn uci(&self, mut native: Move) -> Uci {
        if self.board.color_on(native.to) == Some(self.board.side_to_move()) {
            let file = if native.to.file() > native.from.file() { File::G } else { File::C };
            native.to = Square::new(file, native.to.rank());
        }
        Uci(native)
    }

    fn native(&self, uci: Uci) -> Move {
        parse_uci_move(&self.board, &uci.to_string()).unwrap_or(uci.0)
    }

    fn can_move(&self) -> bool {
        self.board.generate_moves(|_| true)
    }

    fn drawn(&self) -> Option<&'static str> {
        let board = &self.board;
        if !self.can_move() {
            board.checkers().is_empty().then_some("stalemate")
        } else if !Color::ALL.into_iter().any(|side| can_mate(board, side)) {
            Some("insufficient material")
        } else if board.halfmove_clock() >= 100 {
            Some("the fifty-move rule")
        } else {
            let seen = self.earlier.iter().filter(|earlier| is_repetition(earlier, board)).count();
            (seen >= 2).then_some("repetition")
        }
    }
}

/// The generator has a comparison of its own, but it takes any piece's move to the en passant square
/// for a capture.
fn is_repetition(earlier: &Board, board: &Board) -> bool {
    earlier.hash_without_ep() == board.hash_without_ep()
        && legal_en_passant(earlier) == legal_en_passant(board)
}

fn legal_en_passant(board: &Board) -> Option<Square> {
    let side = board.side_to_move();
    let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(side));
    let pawns = get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
    pawns.into_iter().any(|from| board.is_legal(Move { from, to, promotion: None })).then_some(to)
}

/// Whether a side has the material to mate, if the other side helps by hemming its own king in.
fn can_mate(board: &Board, side: Color) -> bool {
    let army = |side| board.colors(side) & !board.pieces(Piece::King);
    let (own, other) = (army(side), army(!side));
    let (knights, bishops) = (board.pieces(Piece::Knight), board.pieces(Piece::Bishop));
    let only_bishops_on = |colour: BitBoard| {
        let on_colour = bishops & colour;
        let cannot_hem_in = on_colour | board.pieces(Piece::Rook) | board.pieces(Piece::Queen);
        own.is_subset(on_colour) && other.is_subset(cannot_hem_in)
    };
    let is_lone_knight =
        own.len() == 1 && own.is_subset(knights) && other.is_subset(board.pieces(Piece::Queen));
    let is_hopeless = own.is_empty()
        || is_lone_knight
        || only_bishops_on(BitBoard::DARK_SQUARES)
        || only_bishops_on(BitBoard::LIGHT_SQUARES);
    !is_hopeless
}

impl TurnGame for Chess {
    const ID: &'static str = "chess";
    const TITLE: &'static str = "Chess";
    const SEATS: RangeInclusive<u8> = 2..=2;

    type Move = Uci;
    type View = Diagram;

    fn new(_seats: u8) -> Self {
        Self { board: Board::default(), earlier: Vec::new() }
    }

    fn turn(&self) -> Turn {
        let mover = self.board.side_to_move() as u8;
        match self.drawn() {
            Some(_) => Turn::Over { winners: Vec::new() },
            None if self.can_move() => Turn::Of(Seat(mover)),
            None => Turn::Over { winners: vec![Seat(1 - mover)] },
        }
    }

    fn legal_moves(&self) -> Vec<Uci> {
        let mut moves = Vec::new();
        if self.drawn().is_none() {
            self.board.generate_moves(|of_one_piece| {
                moves.extend(of_one_piece.into_iter().map(|native| self.uci(native)));
                false
            });
        }
        moves
    }

    fn play(&mut self, legal_move: Uci) {
        self.earlier.push(self.board.clone());
        self.board.play_unchecked(self.native(legal_move));
        if self.board.halfmove_clock() == 0 {
            self.earlier.clear();
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> Diagram {
        let board = &self.board;
        let letter = |square| match (board.piece_on(square), board.color_on(square)) {
            (Some(piece), Some(Color::White)) => char::from(piece).to_ascii_uppercase(),
            (piece, _) => piece.map_or('.', char::from),
        };
        Diagram {
            squares: Square::ALL.into_iter().map(letter).collect(),
            check: (!board.checkers().is_empty()).then(|| board.king(board.side_to_move()) as u8),
            mate: !board.checkers().is_empty() && !self.can_move(),
            drawn: self.drawn().map(Into::into),
            fen: board.to_string(),
        }
    }

    fn can_win(&self, seat: Seat) -> bool {
        can_mate(&self.board, Color::index(seat.index()))
    }

    fn notation(&self, legal_move: &Uci) -> String {
        display_san_move(&self.board, self.native(*legal_move)).to_string()
    }

    fn read_move(&self, written: &str) -> Option<Uci> {
        algebraic::read(&self.board, written).map(|native| self.uci(native))
    }

    fn judge(&self, played: Uci, thinking: &mut Thinking<'_>) -> Option<Verdict<Uci>> {
        Some(
            bot::judge(&self.board, &self.earlier, self.native(played), thinking)?
                .map(|native| self.uci(native)),
        )
    }

    /// Stored matches can go on past a repetition that was once missed, and other sites' games past a draw that nobody claimed.
    fn was_once_legal(&self, recorded: &Uci) -> bool {
        self.drawn().is_some() && self.board.is_legal(self.native(*recorded))
    }

    fn think(&self, thinking: &mut Thinking<'_>) -> Option<Uci> {
        bot::choose(&self.board, &self.earlier, thinking).map(|native| self.uci(native))
    }
}

impl Uci {
    /// The squares that the move goes from and to, as places in [`Diagram::squares`].
    pub fn squares(self) -> (u8, u8) {
        (self.0.from as u8, self.0.to as u8)
    }

    /// The letter of the piece that a pawn becomes, in lower case.
    pub fn promotion(self) -> Option<char> {
        self.0.promotion.map(char::from)
    }
}

impl Diagram {
    /// The letter on a square.
    pub fn at(&self, square: u8) -> char {
        self.squares.chars().nth(square.into()).filter(char::is_ascii_alphabetic).unwrap_or('.')
    }
}

impl fmt::Display for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Uci {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.replace([' ', '-', '='], "");
        // The generator's parser overlooks what follows a move.
        text.parse().ok().map(Self).filter(|uci| uci.to_string() == text).ok_or(())
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            write!(f, "{}", rank + 1)?;
            (0..8).try_for_each(|file| write!(f, " {}", self.at(rank * 8 + file)))?;
            f.write_str("\n")?;
        }
        f.write_str("  a b c d e f g h   White is in capitals")?;
        match (&self.drawn, self.check) {
            (Some(rule), _) => write!(f, "\nDrawn by {}.", rule.replace(char::is_control, "")),
            (None, Some(_)) => f.write_str(if self.mate { "\nCheckmate." } else { "\nCheck." }),
            (None, None) => Ok(()),
        }
    }
}
