//! Monte Carlo tree search. With secrets, each playout starts from a fresh guess at them, so the
//! tree is one of moves, and a move is weighed only in the playouts in which it was legal.

use super::Searchable;
use crate::Random;
use crate::games::{Level, Seat, Turn, Verdict};

/// Each playout adds a node, so this also bounds memory.
const MAX_PLAYOUTS: u32 = 200_000;
/// A playout of more moves than this counts as a draw.
const MAX_PLIES: u32 = 400;
/// A review gives each move that it weighs so many playouts.
const REVIEW_PLAYOUTS: u32 = 1500;
const EXPLORATION: f32 = 0.8;

struct Node<M> {
    /// The move that leads here, and whose it is. The root has none.
    edge: Option<(M, Seat)>,
    children: Vec<usize>,
    visits: f32,
    /// The number of playouts in which this move could have been chosen.
    availability: f32,
    reward: f32,
}

/// `guess` gives a position that the mover cannot tell from `game`, if the game has secrets.
pub fn choose<G: Searchable>(
    game: &G,
    guess: impl Fn(&mut Random) -> Option<G>,
    level: Level,
    random: &mut Random,
    has_time: &mut dyn FnMut() -> bool,
) -> Option<G::Move> {
    let playouts = match level {
        Level::Easy => 2 * game.legal_moves().len() as u32,
        Level::Medium => 150,
        Level::Hard => MAX_PLAYOUTS,
    };
    Some(search(game, &guess, None, playouts, random, has_time)?.0)
}

/// Weighs the move that was made against the one that the search would make.
pub fn judge<G: Searchable>(
    game: &G,
    guess: impl Fn(&mut Random) -> Option<G>,
    played: G::Move,
    random: &mut Random,
    has_time: &mut dyn FnMut() -> bool,
) -> Option<Verdict<G::Move>> {
    let mut weigh =
        |only: Option<&G::Move>| search(game, &guess, only, REVIEW_PLAYOUTS, random, has_time);
    let (best, before) = weigh(None)?;
    let after = if best == played { before } else { weigh(Some(&played))?.1 };
    Some(Verdict::by_chances(best, before, after))
}

/// Gives the best first move, or `only` that one, with its chances from 0 to 100.
fn search<G: Searchable>(
    game: &G,
    guess: &impl Fn(&mut Random) -> Option<G>,
    only: Option<&G::Move>,
    playouts: u32,
    random: &mut Random,
    has_time: &mut dyn FnMut() -> bool,
) -> Option<(G::Move, u8)> {
    let mut tree = vec![Node::new(None)];
    for played in 1..=playouts {
        play_out(&mut tree, guess(random).unwrap_or_else(|| game.clone()), only, random);
        if played % 16 == 0 && !has_time() {
            break;
        }
    }
    let merit = |node: &Node<_>| node.visits + node.reward;
    let best = tree[0]
        .children
        .iter()
        .map(|&child| &tree[child])
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    Some((best.edge.clone()?.0, (100.0 * best.reward / best.visits) as u8))
}

fn play_out<G: Searchable>(
    tree: &mut Vec<Node<G::Move>>,
    mut game: G,
    only: Option<&G::Move>,
    random: &mut Random,
) {
    let (mut path, mut winners) = (vec![0], Vec::new());
    for _ in 0..MAX_PLIES {
        let mover = match game.turn() {
            Turn::Of(mover) => mover,
            Turn::Chance => {
                game.deal(random);
                continue;
            }
            Turn::Over { winners: decided } => {
                winners = decided;
                break;
            }
        };
        let (mut legal, at) = (game.legal_moves(), path[path.len() - 1]);
        legal.retain(|candidate| at != 0 || only.is_none_or(|only| only == candidate));
        let has_left_tree = at != 0 && tree[at].visits == 0.0;
        let known = if has_left_tree { None } else { descend(tree, at, &mut legal) };
        let chosen = match (random.pick(&legal), known) {
            (Some(fresh), _) if has_left_tree => fresh.clone(),
            (Some(fresh), _) => {
                let child = tree.len();
                tree.push(Node::new(Some((fresh.clone(), mover))));
                tree[at].children.push(child);
                path.push(child);
                fresh.clone()
            }
            (None, Some((child, chosen))) => {
                path.push(child);
                chosen
            }
            (None, None) => break,
        };
        game.play(chosen);
    }
    for index in path {
        let node = &mut tree[index];
        node.visits += 1.0;
        node.reward += match &node.edge {
            _ if winners.is_empty() => 0.5,
            Some((_, mover)) if winners.contains(mover) => 1.0,
            _ => 0.0,
        };
    }
}

/// The most promising child that is legal. It leaves in `legal` the moves that have no child yet.
fn descend<M: Clone + PartialEq>(
    tree: &mut [Node<M>],
    at: usize,
    legal: &mut Vec<M>,
) -> Option<(usize, M)> {
    let mut best = (f32::MIN, None);
    for place in 0..tree[at].children.len() {
        let child = tree[at].children[place];
        let node = &mut tree[child];
        let is_its = |candidate: &M| node.edge.as_ref().is_some_and(|(own, _)| own == candidate);
        let Some(found) = legal.iter().position(is_its) else { continue };
        let chosen = legal.swap_remove(found);
        node.availability += 1.0;
        let upper_bound =
            node.reward / node.visits + EXPLORATION * (node.availability.ln() / node.visits).sqrt();
        if upper_bound > best.0 {
            best = (upper_bound, Some((child, chosen)));
        }
    }
    best.1
}

impl<M> Node<M> {
    fn new(edge: Option<(M, Seat)>) -> Self {
        Self { edge, children: Vec::new(), visits: 0.0, availability: 1.0, reward: 0.0 }
    }
}
