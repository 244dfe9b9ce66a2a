use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU8, Ordering};

use stringphone_shared::games::{CATALOGUE, Game, Seat, Turn, TurnGame};
use stringphone_shared::kit;

#[test]
fn every_game_passes_the_kit() {
    CATALOGUE.iter().for_each(|game| assert_eq!(kit::check(game), Ok(())));
}

/// A game that counts to ten, with one of several faults.
#[derive(Clone)]
struct Faulty<const FAULT: char>(u8);

impl<const FAULT: char> TurnGame for Faulty<FAULT> {
    const ID: &'static str = "faulty";
    const TITLE: &'static str = "Faulty";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const SECRETS: bool = FAULT == 'g';
    type Move = char;
    type View = u8;

    fn new(_seats: u8) -> Self {
        Self(0)
    }

    fn turn(&self) -> Turn {
        if self.0 < 10 { Turn::Of(Seat(self.0 % 2)) } else { Turn::Over { winners: vec![] } }
    }

    fn legal_moves(&self) -> Vec<char> {
        if self.0 < 10 { vec![if FAULT == 'n' { 'A' } else { 'a' }] } else { vec![] }
    }

    fn play(&mut self, _: char) {
        static HIDDEN: AtomicU8 = AtomicU8::new(0);
        self.0 += 1 + if FAULT == 'd' { HIDDEN.fetch_add(1, Ordering::Relaxed) % 2 } else { 0 };
    }

    fn view(&self, _: Option<Seat>) -> u8 {
        self.0
    }
}

#[test]
fn the_kit_names_what_is_wrong_with_a_game() {
    static GAMES: [Game; 3] =
        [Game::turns::<Faulty<'d'>>(), Game::turns::<Faulty<'n'>>(), Game::turns::<Faulty<'g'>>()];
    for (game, words) in GAMES.iter().zip(["not deterministic", "not read back", "check `guess`"]) {
        let fault = kit::check(game).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
}
