//! The keys of a US keyboard, as a browser describes them.

use serde::Serialize;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    pub code: String,
    key: String,
    key_code: u8,
}

/// Each has its `code`, its `key` if that differs, and its `keyCode`.
#[rustfmt::skip]
const NAMED: [(&str, &str, u8); 39] = [
    ("ArrowLeft", "", 37), ("ArrowUp", "", 38), ("ArrowRight", "", 39), ("ArrowDown", "", 40),
    ("Space", " ", 32), ("Enter", "", 13), ("Escape", "", 27), ("Tab", "", 9), ("Backspace", "", 8),
    ("ShiftLeft", "Shift", 16), ("ShiftRight", "Shift", 16), ("ControlLeft", "Control", 17), ("ControlRight", "Control", 17),
    ("AltLeft", "Alt", 18), ("AltRight", "Alt", 18), ("CapsLock", "", 20),
    ("PageUp", "", 33), ("PageDown", "", 34), ("End", "", 35), ("Home", "", 36), ("Insert", "", 45), ("Delete", "", 46),
    ("Semicolon", ";", 186), ("Equal", "=", 187), ("Comma", ",", 188), ("Minus", "-", 189), ("Period", ".", 190), ("Slash", "/", 191),
    ("Backquote", "`", 192), ("BracketLeft", "[", 219), ("Backslash", "\\", 220), ("BracketRight", "]", 221), ("Quote", "'", 222),
    ("NumpadMultiply", "*", 106), ("NumpadAdd", "+", 107), ("NumpadSubtract", "-", 109), ("NumpadDecimal", ".", 110), ("NumpadDivide", "/", 111),
    ("NumpadEnter", "Enter", 13),
];

const NICKNAMES: [(&str, &str); 8] = [
    ("left", "ArrowLeft"),
    ("up", "ArrowUp"),
    ("right", "ArrowRight"),
    ("down", "ArrowDown"),
    ("esc", "Escape"),
    ("return", "Enter"),
    ("ctrl", "ControlLeft"),
    ("spacebar", "Space"),
];

/// Where two keys write the same, the one on the main block comes first.
pub fn all() -> impl Iterator<Item = Key> {
    let new = |code: String, key: String, key_code| Key {
        key: if key.is_empty() { code.clone() } else { key },
        code,
        key_code,
    };
    let letters = (b'A'..=b'Z').map(move |letter| {
        new(format!("Key{}", letter as char), (letter as char).to_lowercase().to_string(), letter)
    });
    let digits = move |block, zero: u8| {
        (0..10).map(move |digit| new(format!("{block}{digit}"), digit.to_string(), zero + digit))
    };
    let functions =
        (1..=12).map(move |number| new(format!("F{number}"), String::new(), 111 + number));
    let named =
        NAMED.into_iter().map(move |(code, key, key_code)| new(code.into(), key.into(), key_code));
    letters.chain(digits("Digit", 48)).chain(named).chain(digits("Numpad", 96)).chain(functions)
}

/// Finds a key by its `code` or by what it writes, in any letter case.
pub fn find(typed: &str) -> Option<Key> {
    let word = if typed.len() == 1 { typed.into() } else { typed.replace(' ', "") };
    let word = NICKNAMES
        .iter()
        .find(|pair| pair.0.eq_ignore_ascii_case(&word))
        .map_or(&*word, |pair| pair.1);
    all().find(|key| key.code.eq_ignore_ascii_case(word) || key.key.eq_ignore_ascii_case(word))
}
