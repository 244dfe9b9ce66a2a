//! Liar's Dice by the odds. Each call is scored by the chance that it is right.

use super::table::{Call, Cups};
use crate::games::{Level, Thinking};

pub fn choose(cups: &Cups, legal: Vec<Call>, thinking: &mut Thinking<'_>) -> Option<Call> {
    // `error` is the noise in its scores. `trust` is how far it believes that a bidder has the face.
    let (error, trust) = match thinking.level {
        Level::Easy => (0.7, 0.0),
        Level::Medium => (0.25, 0.0),
        Level::Hard => (0.04, 0.6),
    };
    let has_wild_ones = thinking.options.switch("wild");
    let holds = |count: u8, face: u8| {
        let counts = |die: u8| die == face || (has_wild_ones && die == 1);
        let own = cups.own.iter().filter(|&&die| counts(die)).count() as i32;
        let odds = (1..=6).filter(|&die| counts(die)).count() as f32 / 6.0;
        let has_bid = |seat: &u8| {
            *seat != cups.mover.0 && cups.bids.iter().any(|bid| (bid.0.0, bid.2) == (*seat, face))
        };
        let bidders = (0..cups.counts.len() as u8).filter(has_bid).count() as i32;
        let (needed, unseen) =
            (i32::from(count) - own, i32::from(cups.total()) - cups.own.len() as i32);
        trust * at_least(needed - bidders, unseen - bidders, odds)
            + (1.0 - trust) * at_least(needed, unseen, odds)
    };
    let score = |call| {
        let chance = match (call, cups.bids.last()) {
            // A bid costs a die only if it is doubted, and a higher one leaves the next seat less room.
            (Call::Bid(count, face), _) => holds(count, face) * 1.1 + 0.004 * f32::from(count),
            (Call::Liar, Some(&(_, count, face))) => 1.0 - holds(count, face),
            (Call::Liar, None) => 0.0,
        };
        (chance * (1.0 - error * thinking.random.below(1000) as f32 / 1000.0), call)
    };
    legal.into_iter().map(score).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, call)| call)
}

/// The chance that at least `needed` of so many dice count, if each does with these odds.
fn at_least(needed: i32, dice: i32, odds: f32) -> f32 {
    let mut exactly = (1.0 - odds).powi(dice);
    let mut chance = 0.0;
    for hits in 0..=dice {
        chance += if hits >= needed { exactly } else { 0.0 };
        exactly *= (dice - hits) as f32 / (hits + 1) as f32 * odds / (1.0 - odds);
    }
    chance
}
