use stringphone_shared::Random;
use stringphone_shared::games::stock::liars_dice::LiarsDice;
use stringphone_shared::games::{Seat, Turn, TurnGame};

use crate::{after, successors};

fn dealt(seats: u8) -> LiarsDice {
    let mut game = LiarsDice::new(seats);
    game.deal(&mut Random::seeded(1));
    game
}

/// With 60 bids, a round's first k calls are k rising bids, or k - 1 of them and a doubt.
#[test]
fn perft_matches_the_binomial_counts() {
    let mut positions = vec![dealt(2)];
    for expected in [60, 1770 + 60, 34_220 + 1770] {
        positions = positions.iter().flat_map(successors).collect();
        assert_eq!(positions.len(), expected);
    }
}

#[test]
fn whoever_is_wrong_loses_a_die_and_starts_the_next_round() {
    let game = dealt(3);
    let dice = (0..3).flat_map(|seat| game.view(Some(Seat(seat))).own);
    let fours = dice.filter(|&face| face == 4).count();
    for (count, counts, loser) in [(fours, [5, 4, 5], 1), (fours + 1, [4, 5, 5], 0)] {
        let mut game = after(game.clone(), &format!("{count}x4 liar"));
        assert_eq!((game.turn(), game.view(None).counts), (Turn::Chance, counts.into()));
        game.deal(&mut Random::seeded(2));
        assert_eq!(game.turn(), Turn::Of(Seat(loser)));
    }
}
