//! The guest's copy of a room, kept up with its own copy of the rules where it has one.

use std::sync::Arc;

use crate::games::{Game, MoveMatch, Playthrough};
use crate::room::wire::messages::{Moved, Request};
use crate::room::{Command, Position, Snapshot, Status};

pub(super) struct Mirror {
    pub confirmed: Arc<Snapshot>,
    /// The guest's own copy of the match. A thin guest, which lacks the rules, has none.
    rules: Option<MoveMatch>,
}

impl Mirror {
    pub fn new(games: &[Game], snapshot: Snapshot) -> Self {
        let current = &snapshot.current;
        let game = Game::find(games, &current.game)
            .filter(|game| game.info.version == current.version && !game.info.has_secrets);
        let rules = game.and_then(|game| Some(Playthrough::of(game, &current.transcript())?.rules));
        Self { confirmed: Arc::new(snapshot), rules }
    }

    /// The room after a move, if the move follows on from here by this guest's rules.
    pub fn after(&self, moved: Moved) -> Option<Self> {
        let current = &self.confirmed.current;
        if (moved.number, moved.ply) != (current.number, self.ply()) {
            return None;
        }
        let mut rules = self.rules.clone()?;
        let mut snapshot = Snapshot::clone(&self.confirmed);
        let mut moves = std::mem::take(&mut snapshot.current.position.moves);
        moves.push(rules.play(*rules.acting().first()?, &moved.text).ok()?);
        let acting = if current.status == Status::Playing { rules.acting() } else { &[] };
        snapshot.current.position = Position::of(&rules, moves, acting, current.seat);
        snapshot.current.declined = None;
        if let Some((clocks, left)) = snapshot.current.clocks.as_mut().zip(moved.left) {
            (clocks.left, clocks.running) = (left, snapshot.current.position.to_move);
        }
        Some(Self { confirmed: Arc::new(snapshot), rules: Some(rules) })
    }

    /// The room to show while this command awaits its verdict, if it is a move that can be made.
    pub fn predict(&self, request: &Request) -> Option<Arc<Snapshot>> {
        let (Command::Move { text }, current) = (&request.command, &self.confirmed.current) else {
            return None;
        };
        let meant_for = (request.number?, request.ply?, request.takebacks);
        // Where several seats act, the moves of others do not answer this one.
        let since =
            current.position.movers.get(meant_for.1 as usize..).filter(|movers| !movers.is_empty());
        let ply =
            if since.is_some_and(|movers| movers.iter().all(|&seat| Some(seat) != current.seat)) {
                meant_for.1
            } else {
                self.ply()
            };
        if !current.is_own_turn() || meant_for != (current.number, ply, current.takebacks) {
            return None;
        }
        if self.rules.is_some() {
            let (number, ply, text) = (current.number, self.ply(), text.clone());
            return Some(self.after(Moved { number, ply, text, ..Moved::default() })?.confirmed);
        }
        // Without the rules, all that is known is that the turn has been used.
        let mut snapshot = Snapshot::clone(&self.confirmed);
        let position = &mut snapshot.current.position;
        position.legal.clear();
        position.several.retain(|&seat| Some(seat) != current.seat);
        position.to_move = position.several.first().copied();
        Some(Arc::new(snapshot))
    }

    fn ply(&self) -> u32 {
        self.confirmed.current.position.moves.len() as u32
    }
}
