//! Names for members who bring none.

use crate::Random;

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

/// A name such as "Plucky Otter" that is not `taken`. If nearly all are, it may be.
pub fn draw(random: &mut Random, taken: impl Fn(&str) -> bool) -> String {
    let mut word = |words: &[&'static str]| words[random.below(words.len() as u32) as usize];
    let mut names = (0..20).map(|_| format!("{} {}", word(&MOODS), word(&ANIMALS)));
    names.find(|name| !taken(name)).unwrap_or_else(|| "Guest".into())
}

const COMPUTERS: [&str; 8] =
    ["Bolt", "Cog", "Gizmo", "Rivet", "Sprocket", "Tinker", "Widget", "Ratchet"];

/// The first computer's name that is not `taken`.
pub fn for_computer(taken: impl Fn(&str) -> bool) -> String {
    COMPUTERS.into_iter().find(|name| !taken(name)).unwrap_or("Computer").into()
}
