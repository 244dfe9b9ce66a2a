//! Judges a quiet position, in hundredths of a pawn for the side to move.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

/// The pieces' values, in the order of `Piece`.
pub const VALUES: [i32; 6] = [90, 335, 350, 500, 1000, 0];
/// How much each piece counts towards the middle game. The opening position has this much in all.
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: i32 = 24;
/// What each square that a piece reaches is worth, and how many it usually has.
const MOBILITY: [(i32, i32); 6] = [(0, 0), (6, 4), (5, 6), (3, 6), (2, 12), (0, 0)];
/// How much a piece adds to an attack on the king, for each square around it that it reaches.
const MENACE: [i32; 6] = [0, 3, 2, 3, 4, 0];

pub fn evaluate(board: &Board) -> i32 {
    let (own, other) = (board.side_to_move(), !board.side_to_move());
    let phase = Piece::ALL
        .into_iter()
        .map(|piece| PHASE[piece as usize] * board.pieces(piece).len() as i32)
        .sum::<i32>()
        .min(FULL_PHASE);
    let ([own_middle, own_end], [other_middle, other_end]) = (side(board, own), side(board, other));
    let lead = ((own_middle - other_middle) * phase + (own_end - other_end) * (FULL_PHASE - phase))
        / FULL_PHASE;
    let has_no_pawns =
        board.colored_pieces(if lead > 0 { own } else { other }, Piece::Pawn).is_empty();
    match lead.abs() {
        // A minor piece more does not win without pawns.
        ..450 if has_no_pawns => lead / 8,
        // To give mate, the stronger king must come close.
        400.. if phase <= 6 => {
            lead - lead.signum() * 8 * distance(board.king(own), board.king(other))
        }
        _ => lead + 12,
    }
}

/// Gives one side's worth in the middle game, and in the ending.
fn side(board: &Board, colour: Color) -> [i32; 2] {
    let (king, enemy_king) = (board.king(colour), board.king(!colour));
    let (pawns, enemy_pawns) =
        (board.colored_pieces(colour, Piece::Pawn), board.colored_pieces(!colour, Piece::Pawn));
    let guarded = enemy_pawns
        .into_iter()
        .fold(BitBoard::EMPTY, |all, pawn| all | get_pawn_attacks(pawn, !colour));
    let (mut middle, mut end, mut attack) = (0, 0, 0);
    for piece in Piece::ALL {
        for square in board.colored_pieces(colour, piece) {
            let (file, rank) = (square.file() as i32, square.rank().relative_to(colour) as i32);
            let (across, along, reach) =
                (file.min(7 - file), rank.min(7 - rank), reach(board, piece, square));
            let [in_middle, at_end] = match piece {
                Piece::Pawn => {
                    let is_passed =
                        (enemy_pawns & ahead(square, colour) & files_around(square)).is_empty();
                    let weakness = 12 * i32::from((pawns & square.file().adjacent()).is_empty())
                        + 8 * ((pawns & square.file().bitboard()).len() as i32 - 1);
                    let run = i32::from(is_passed) * rank * rank;
                    let escort = run * (distance(enemy_king, square) - distance(king, square)) / 4;
                    [
                        2 * across * across * (rank - 1).min(2) * 2 / 3 + 3 * run / 2 - weakness,
                        30 + 2 * rank + 7 * run / 2 + escort - weakness,
                    ]
                }
                Piece::Knight => [6 * across + 8 * along - 25; 2],
                Piece::Bishop => [2 * across + 12 * along.min(1) - 10; 2],
                Piece::Rook => [
                    3 * across + 20 * i32::from((pawns & square.file().bitboard()).is_empty()) - 30,
                    45 + 20 * i32::from(rank == 6),
                ],
                Piece::Queen => [0, 4 * (across + along)],
                Piece::King => {
                    let shelter = pawns & files_around(square) & ahead(square, colour);
                    let near = shelter
                        .into_iter()
                        .map(|pawn| [0, 16, 10, 2][distance(pawn, square) as usize % 4])
                        .sum::<i32>();
                    [near + 25 * i32::from(across < 2) - 28 * rank.min(4), 11 * (across + along)]
                }
            };
            let (worth, usual) = MOBILITY[piece as usize];
            let base = VALUES[piece as usize]
                + worth * ((reach & !board.colors(colour) & !guarded).len() as i32 - usual)
                - 35 * i32::from(piece != Piece::Pawn && guarded.has(square));
            (middle, end) = (middle + base + in_middle, end + base + at_end);
            attack += MENACE[piece as usize] * (reach & get_king_moves(enemy_king)).len() as i32;
        }
    }
    let pair = 35 * i32::from(board.colored_pieces(colour, Piece::Bishop).len() >= 2);
    let danger = (attack * attack
        / if board.colored_pieces(colour, Piece::Queen).is_empty() { 8 } else { 3 })
    .min(450);
    [middle + pair + danger, end + pair]
}

fn reach(board: &Board, piece: Piece, square: Square) -> BitBoard {
    let (straight, slanting) = (
        || get_rook_moves(square, board.occupied()),
        || get_bishop_moves(square, board.occupied()),
    );
    match piece {
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => slanting(),
        Piece::Rook => straight(),
        Piece::Queen => straight() | slanting(),
        Piece::Pawn | Piece::King => BitBoard::EMPTY,
    }
}

fn ahead(square: Square, colour: Color) -> BitBoard {
    let rank = square.rank() as u32;
    BitBoard(if colour == Color::White {
        (u64::MAX << 8) << (8 * rank)
    } else {
        (1 << (8 * rank)) - 1
    })
}

fn files_around(square: Square) -> BitBoard {
    square.file().bitboard() | square.file().adjacent()
}

fn distance(one: Square, other: Square) -> i32 {
    (one.file() as i32 - other.file() as i32)
        .abs()
        .max((one.rank() as i32 - other.rank() as i32).abs())
}
