//! Names that tell the members of a room apart.

use super::situation::Situation;
use crate::Random;
use crate::room::wire::member::MemberId;
use crate::room::wire::text::{MAX_NAME, is_blank};

const MOODS: [&str; 24] = [
    "Bold", "Brave", "Breezy", "Bright", "Calm", "Cheery", "Clever", "Cosy", "Dandy", "Eager",
    "Fancy", "Fuzzy", "Gentle", "Happy", "Jolly", "Lucky", "Merry", "Nimble", "Plucky", "Quick",
    "Snappy", "Sunny", "Witty", "Zippy",
];

const ANIMALS: [&str; 24] = [
    "Badger", "Bison", "Crab", "Finch", "Fox", "Gecko", "Hare", "Heron", "Koala", "Lemur", "Llama",
    "Lynx", "Mole", "Moose", "Newt", "Otter", "Owl", "Panda", "Puffin", "Robin", "Seal", "Tiger",
    "Wren", "Yak",
];

const COMPUTERS: [&str; 8] =
    ["Bolt", "Cog", "Gizmo", "Rivet", "Sprocket", "Tinker", "Widget", "Ratchet"];

/// Screens call their own viewer this, so no member may be called so.
const RESERVED: &str = "You";

/// Each group holds a plain letter, and then others that are easily taken for it: Cyrillic and Greek
/// ones, and accented ones, which can be typed in two ways.
const LOOK_ALIKES: &str = "aаАΑàáâãäå bВΒ cсСç eеЕΕèéêë hНΗ ilіІΙìíîï kКΚ mМΜ nΝñ oоОοΟòóôõö pрРΡ \
    sѕЅ tТΤ uùúûü xхХΧ yуΥýÿ zΖ";

/// The names in a room and at its door, but for one member's own.
pub fn of(situation: &Situation, except: Option<MemberId>) -> Vec<String> {
    let others = situation.room.members.iter().filter(|member| Some(member.id) != except);
    let waiting = situation.at_the_door.iter().map(|newcomer| newcomer.name.clone());
    others.map(|member| member.name.clone()).chain(waiting).collect()
}

/// The name as it is, or with a number if it looks like one that is taken.
pub fn distinct(wanted: &str, taken: &[String]) -> String {
    let taken: Vec<_> = taken.iter().map(String::as_str).chain([RESERVED]).map(outline).collect();
    let (mut name, mut number) = (wanted.to_string(), 1);
    while taken.contains(&outline(&name)) {
        number += 1;
        let suffix = format!(" {number}");
        let stem: String = wanted.chars().take(MAX_NAME - suffix.len()).collect();
        name = stem.trim_end().to_string() + &suffix;
    }
    name
}

/// A name such as "Plucky Otter".
pub fn draw(random: &mut Random, taken: &[String]) -> String {
    let mut word = |words: &[&'static str]| words[random.below(words.len() as u32) as usize];
    let mut names = (0..20).map(|_| format!("{} {}", word(&MOODS), word(&ANIMALS)));
    distinct(&names.find(|name| !taken.contains(name)).unwrap_or_else(|| "Guest".into()), taken)
}

pub fn for_computer(taken: &[String]) -> String {
    let is_free = |name: &&str| taken.iter().all(|other| other != name);
    distinct(COMPUTERS.into_iter().find(is_free).unwrap_or("Computer"), taken)
}

/// What is left of a name at a glance. Two names with the same outline cannot be told apart.
fn outline(name: &str) -> String {
    let plain = |letter: char| {
        let place = (!letter.is_ascii() || letter == 'l').then(|| LOOK_ALIKES.find(letter))??;
        LOOK_ALIKES[..place].rsplit(' ').next()?.chars().next()
    };
    let shown = name.chars().filter(|&letter| !is_blank(letter));
    shown.map(|letter| plain(letter).unwrap_or(letter.to_ascii_lowercase())).collect()
}
