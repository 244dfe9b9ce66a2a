//! Searches that can play any turn game. A game with a better one keeps it in its own folder.

pub mod exact;
pub mod mcts;

use super::Turn;
use crate::Random;

/// The part of a turn game's rules that a search needs.
pub trait Searchable: Clone {
    type Move: Clone + PartialEq;

    fn turn(&self) -> Turn;
    fn legal_moves(&self) -> Vec<Self::Move>;
    fn play(&mut self, legal_move: Self::Move);
    fn deal(&mut self, random: &mut Random);
}
