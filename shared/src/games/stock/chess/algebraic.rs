//! Reads a move in algebraic notation, short or long, as strictly as is needed to find it and no more.

use cozy_chess::{Board, Move, Piece};

/// Gives the one legal move that the text can mean.
pub fn read(board: &Board, written: &str) -> Option<Move> {
    let text = written.replace(|mark| "x:-=+#!?.".contains(mark), "");
    let text = text.strip_suffix("ep").unwrap_or(&text).to_string();
    let mut moves = Vec::new();
    board.generate_moves(|of_one_piece| {
        moves.extend(of_one_piece);
        false
    });
    // Only its case tells a bishop from a pawn on the b-file, so that is tried first.
    [text.clone(), text.to_ascii_lowercase(), capitalised(&text)].iter().find_map(|text| {
        let mut meant = moves.iter().filter(|&&candidate| means(board, text, candidate));
        meant.next().filter(|_| meant.next().is_none()).copied()
    })
}

fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at_checked(1).unwrap_or(("", text));
    first.to_ascii_uppercase() + &rest.to_ascii_lowercase()
}

fn means(board: &Board, text: &str, candidate: Move) -> bool {
    // The generator castles by moving the king onto its rook.
    if board.color_on(candidate.to) == Some(board.side_to_move()) {
        return text.replace('0', "o")
            == if candidate.to.file() > candidate.from.file() { "oo" } else { "ooo" };
    }
    let piece = board.piece_on(candidate.from).filter(|&piece| piece != Piece::Pawn);
    let letter = |piece: Option<Piece>| piece.map(|piece| piece.to_string()).unwrap_or_default();
    let (from, end) =
        (candidate.from.to_string(), candidate.to.to_string() + &letter(candidate.promotion));
    let origin = text
        .strip_prefix(&letter(piece).to_ascii_uppercase())
        .and_then(|rest| rest.strip_suffix(&end));
    origin.is_some_and(|origin| {
        from.contains(origin)
            && (piece.is_some()
                || !origin.is_empty()
                || candidate.from.file() == candidate.to.file())
    })
}
