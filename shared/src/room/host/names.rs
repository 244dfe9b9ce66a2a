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

/// A name such as "Plucky Otter" that is not `taken`. There are more of them than a room has members.
pub fn draw(random: &mut Random, taken: impl Fn(&str) -> bool) -> String {
    loop {
        let mut word = |words: &[&'static str]| words[random.below(words.len() as u32) as usize];
        let name = format!("{} {}", word(&MOODS), word(&ANIMALS));
        if !taken(&name) {
            return name;
        }
    }
}
