//! Phrases for a player who has no idea.

use crate::Random;

const WHO: [&str; 20] = [
    "A sleepy dragon",
    "A penguin",
    "Two ghosts",
    "A tiny giant",
    "An octopus",
    "A nervous robot",
    "A pirate",
    "Grandma",
    "A snail",
    "An angry banana",
    "A wizard",
    "A very long dog",
    "A snowman",
    "An astronaut",
    "Three frogs",
    "A shy volcano",
    "A cow in boots",
    "A mermaid",
    "A king",
    "A spider",
];
const WHAT: [&str; 20] = [
    "on a trampoline",
    "baking a cake",
    "stuck in a lift",
    "at the dentist",
    "riding a bicycle",
    "in the bath",
    "playing the drums",
    "on the moon",
    "flying a kite",
    "late for the bus",
    "walking a tightrope",
    "eating spaghetti",
    "in a thunderstorm",
    "winning a race",
    "hiding in a teapot",
    "going fishing",
    "on a first date",
    "mowing the lawn",
    "building a sandcastle",
    "afraid of a mouse",
];

/// One of 400 phrases that can be drawn.
pub fn idea(random: &mut Random) -> String {
    [&WHO, &WHAT].map(|part| random.pick(part).copied().unwrap_or_default()).join(" ")
}
