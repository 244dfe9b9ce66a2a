//! The chess pieces, and the row of those that each side has taken.

use stringphone_shared::games::stock::chess::Diagram;
use yew::prelude::*;

/// Each piece has a letter, a name, an outline and inner lines. The paths are 100 units across.
const PIECES: [(char, &str, &str, &str); 6] = [
    (
        'q',
        "queen",
        "M30 68L19 32l17 19 2-28 12 26 12-26 2 28 17-19-11 36 5 7v9H25v-9zM18 22a5 5 0 1 0 .1 0zM38 13a5 5 0 1 0 .1 0zM62 13a5 5 0 1 0 .1 0zM82 22a5 5 0 1 0 .1 0z",
        "M33 69h34",
    ),
    (
        'r',
        "rook",
        "M26 18h12v9h7v-9h10v9h7v-9h12v18l-9 7v25l10 7v9H25v-9l10-7V43l-9-7z",
        "M38 42h24M38 69h24",
    ),
    (
        'b',
        "bishop",
        "M50 20q22 17 15 34-2 5-6 8l3 7q13 3 14 15H24q1-12 14-15l3-7q-4-3-6-8-7-17 15-34zM50 9a5.5 5.5 0 1 0 .1 0z",
        "M55 36l-7 11M44 63h12",
    ),
    (
        'n',
        "knight",
        "M30 84q0-16 17-28 4-3 3-9-8 8-15 8l-6 6q-11 1-12-9l16-24 1-13 9 7 5-8 4 9q28 6 25 61z",
        "M38 36l1-2M58 33q10 10 10 32",
    ),
    (
        'k',
        "king",
        "M46 8h8v7h7v8h-7v15q9-7 19-3 15 10-4 33l6 7v9H25v-9l6-7q-19-23-4-33 10-4 19 3V23h-7v-8h7z",
        "M34 69h32M50 46v16",
    ),
    ('p', "pawn", "M43 45a13 13 0 1 1 14 0l6 3v5h-6q1 15 14 23v8H29v-8q13-8 14-23h-6v-5z", ""),
];

fn kind(letter: char) -> Option<(char, &'static str, &'static str, &'static str)> {
    PIECES.into_iter().find(|piece| piece.0 == letter.to_ascii_lowercase())
}

pub fn name(letter: char) -> &'static str {
    kind(letter).map_or("empty", |piece| piece.1)
}

pub fn piece(letter: char, style: Option<String>) -> Html {
    let Some((_, _, outline, lines)) = kind(letter) else { return Html::default() };
    let class = if letter.is_ascii_uppercase() { "man white" } else { "man black" };
    html! { <svg {class} {style} viewBox="5 2 90 90" aria-hidden="true"><path d={outline} /><path d={lines} /></svg> }
}

/// Each kind has its count at the start, and its worth in pawns.
const ARMY: [(char, usize, i32); 5] =
    [('q', 1, 9), ('r', 2, 5), ('b', 2, 3), ('n', 2, 3), ('p', 8, 1)];

/// Shows the pieces that one side has taken, and by how much it leads.
pub fn captured(board: &Diagram, by_white: bool) -> Html {
    let letter = |kind: char, is_white| if is_white { kind.to_ascii_uppercase() } else { kind };
    let count = |kind, is_white| board.squares.matches(letter(kind, is_white)).count();
    let lead: i32 = ARMY
        .iter()
        .map(|&(kind, _, worth)| {
            worth * (count(kind, by_white) as i32 - count(kind, !by_white) as i32)
        })
        .sum();
    // A pawn that was promoted has not been taken.
    let promoted: usize =
        ARMY.iter().map(|&(kind, start, _)| count(kind, !by_white).saturating_sub(start)).sum();
    let gone = |(kind, start, _): (char, usize, i32)| {
        let missing =
            start.saturating_sub(count(kind, !by_white) + if kind == 'p' { promoted } else { 0 });
        std::iter::repeat_n(letter(kind, !by_white), missing)
    };
    let taken: Vec<_> = ARMY.into_iter().flat_map(gone).collect();
    let names: Vec<_> = taken.iter().map(|&letter| name(letter)).collect();
    let label = format!(
        "{} has taken: {}",
        if by_white { "White" } else { "Black" },
        if names.is_empty() { "nothing".into() } else { names.join(", ") }
    );
    html! {
        <div class="taken">
            <span role="img" aria-label={label}>{ for taken.into_iter().map(|letter| piece(letter, None)) }</span>
            if lead > 0 { <b>{ "+" }{ lead }</b> }
        </div>
    }
}
