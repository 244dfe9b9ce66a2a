//! A move that is chosen while the other side thinks, and is played at once if it then turns out legal.

/// Whether the piece could go between these squares on some board. Squares count from a1.
pub fn could_go(letter: char, from: u8, to: u8) -> bool {
    let (across, up) = ((from % 8).abs_diff(to % 8), i32::from(to / 8) - i32::from(from / 8));
    let (forward, rank) =
        if letter.is_ascii_uppercase() { (up, from / 8) } else { (-up, 7 - from / 8) };
    let along = up.unsigned_abs() as u8;
    let (is_straight, is_slanting) = ((across == 0) != (along == 0), across == along && along > 0);
    match letter.to_ascii_lowercase() {
        'p' => (forward == 1 && across <= 1) || (forward, across, rank) == (2, 0, 1),
        'n' => across * along == 2,
        'b' => is_slanting,
        'r' => is_straight,
        'q' => is_straight || is_slanting,
        _ => across.max(along) == 1 || (across, along, rank, from % 8) == (2, 0, 0, 4),
    }
}
