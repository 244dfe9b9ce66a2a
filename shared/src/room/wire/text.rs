//! Names and chat lines, made safe to show.

use super::refusal::{Reason, Refusal};

/// The longest name, in characters.
pub const MAX_NAME: usize = 32;
/// The longest chat line, in characters.
pub const MAX_CHAT: usize = 500;

/// `text` on one line with single spaces, less the characters that steer a terminal or reverse the
/// text around them.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{200B}' | '\u{FEFF}')
    };
    text.replace(steers, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a character draws nothing by itself: a space, a filler, a joiner, a selector or an accent.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character,
            '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}' | '\u{2800}'
            | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFC}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D159}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// A name as a host would keep it.
pub fn clean_name(typed: &str) -> Result<String, Refusal> {
    clean(typed, "name", MAX_NAME)
}

/// A chat line as a host would keep it.
pub fn clean_chat(typed: &str) -> Result<String, Refusal> {
    clean(typed, "chat line", MAX_CHAT)
}

fn clean(typed: &str, what: &str, limit: usize) -> Result<String, Refusal> {
    let text = printable(typed);
    match text.chars().count() {
        _ if text.chars().all(is_blank) => {
            Err(Reason::BadText.because(format!("That {what} is empty. Type something first.")))
        }
        length if length > limit => Err(Reason::BadText
            .because(format!("That {what} has {length} characters. Shorten it to {limit}."))),
        _ => Ok(text),
    }
}
