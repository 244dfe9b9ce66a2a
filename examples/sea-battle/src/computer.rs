//! The computer player. It sees only what a person in its seat would.

use stringphone::prelude::*;

use crate::sea::{Sea, Ship, Square};

/// A place for a ship that explains a hit counts this many times as much as one that does not.
const WEIGHT_OF_A_HIT: u32 = 40;

/// Hard fires where a ship can lie in the most ways. Medium does so only after a hit, and Easy only
/// after every other hit.
pub fn aim(sea: &Sea, size: u8, level: Level, random: &mut Random) -> Option<Square> {
    let open: Vec<_> = Square::all(size).filter(|&square| sea.shot_at(square).is_none()).collect();
    let is_wreck = |square| sea.sunk().any(|ship| ship.covers(square));
    let has_lead = sea.shots.iter().any(|&(square, is_hit)| is_hit && !is_wreck(square));
    let counts_ways = match level {
        Level::Easy => has_lead && random.below(2) == 0,
        Level::Medium => has_lead,
        _ => true,
    };
    if !counts_ways {
        return random.pick(&open).copied();
    }
    let is_possible = |ship: &Ship| {
        ship.squares().all(|square| sea.shot_at(square) != Some(false) && !is_wreck(square))
    };
    let hits = |ship: Ship| ship.squares().filter(|&square| sea.shot_at(square).is_some()).count();
    let places =
        sea.afloat(size).into_iter().flat_map(|length| Ship::all(size, length)).filter(is_possible);
    let places: Vec<_> =
        places.map(|ship| (ship, WEIGHT_OF_A_HIT.pow(hits(ship) as u32))).collect();
    let ways = |square| {
        places.iter().filter(|place| place.0.covers(square)).map(|place| place.1).sum::<u32>()
    };
    open.into_iter()
        .map(|square| (square, (ways(square), random.draw())))
        .max_by_key(|choice| choice.1)
        .map(|choice| choice.0)
}

#[test]
fn each_level_needs_fewer_shots_than_the_one_below() {
    let shots = |level| {
        let play = |seed| {
            let mut random = Random::seeded(seed);
            let mut sea =
                Sea { ships: crate::sea::random_fleet(6, &mut random), shots: Vec::new() };
            while !sea.afloat(6).is_empty() {
                let square = aim(&sea, 6, level, &mut random).unwrap();
                sea.shots.push((square, sea.ship_at(square).is_some()));
            }
            sea.shots.len()
        };
        (0..40).map(play).sum::<usize>()
    };
    let totals = [Level::Hard, Level::Medium, Level::Easy].map(shots);
    assert!(totals.is_sorted(), "{totals:?}");
}
