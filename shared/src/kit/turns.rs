//! A random playout of a turn game, beside a twin that is fed only its record.

use super::fault::{Fault, MAX_STEPS, require};
use crate::Random;
use crate::games::{BotRequest, Game, Level, Rules, Seat, Turn, TurnMatch};
use crate::room::Command;

pub fn play_out(
    game: &Game,
    mut rules: Box<dyn TurnMatch>,
    seats: u8,
    seed: u64,
) -> Result<(), Fault> {
    let Rules::Turns { start, .. } = game.rules else { return Ok(()) };
    let (mut random, mut twin, mut moves) = (Random::seeded(seed), start(seats), Vec::new());
    for _ in 0..MAX_STEPS {
        let (turn, legal) = (rules.turn(), rules.legal_moves());
        let after = |fault: &str| format!("after the moves [{}], {fault}", moves.join(" "));
        let mut viewers = (0..seats).map(|seat| Some(Seat(seat))).chain([None]);
        let agree = turn == twin.turn()
            && legal == twin.legal_moves()
            && viewers.all(|viewer| rules.view(viewer) == twin.view(viewer));
        require(agree, || after("two games differ: the rules are not deterministic"))?;
        let mover = match turn {
            Turn::Of(mover) => mover,
            Turn::Chance => {
                require(game.has_secrets(), || after("chance is due, but SECRETS is not set"))?;
                let seed = format!("{:x}", random.draw());
                rules.deal(&seed);
                twin.deal(&seed);
                continue;
            }
            Turn::Over { winners } => {
                require(winners.iter().all(|winner| winner.0 < seats), || {
                    after("a winner has no seat")
                })?;
                return require(legal.is_empty(), || {
                    after("the game is over, but has legal moves")
                });
            }
        };
        require(mover.0 < seats, || after("the mover has no seat"))?;
        let chosen =
            random.pick(&legal).ok_or_else(|| Fault(after("the mover has no legal move")))?.clone();
        for text in if seed == 0 { &legal[..] } else { &[] } {
            let is_sent_whole = Command::Move { text: text.clone() }.cleaned()
                == Ok(Command::Move { text: text.clone() });
            require(is_sent_whole, || after(&format!("the move {text} is too long to send")))?;
            let read_back = rules.duplicate().play(&format!(" {} ", text.to_ascii_uppercase()));
            require(read_back.as_ref() == Some(text), || {
                after(&format!("the move {text} is not read back as itself"))
            })?;
        }
        if seed == 0 && moves.len() % 8 == 0 {
            let request = BotRequest {
                game: game.id.into(),
                seats,
                level: Level::Easy,
                moves: moves.clone(),
                view: rules.view(Some(mover)),
            };
            let answer = request.solve(std::slice::from_ref(game), random.fork(), &mut || false);
            require(answer.is_some_and(|answer| legal.contains(&answer)), || {
                after("the computer finds no legal move: check `guess` and `think`")
            })?;
        }
        let is_played = rules.play(&chosen).is_some() && twin.play(&chosen).is_some();
        require(is_played, || after(&format!("the move {chosen} is not read back as itself")))?;
        moves.push(chosen);
    }
    Err(Fault(format!("a random game is not over after {MAX_STEPS} moves")))
}
