//! The one place that says yes or no to a command.

use super::situation::Situation;
use super::starting::Choice;
use super::{claims, couch, door, evening, members, offers, playing, starting, turn_limit, web};
use crate::room::state::{Event, Membership};
use crate::room::wire::command::Command;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::Request;

/// Gives the events that a member's request leads to. There are none if it would change nothing, or
/// has been applied before: it is then accepted, and neither stored nor told to anyone else.
pub fn decide(
    situation: &Situation,
    member: MemberId,
    request: Request,
) -> Result<Vec<Event>, Denial> {
    let Request { id, number, ply, takebacks, command } = request;
    let table = situation.table();
    let Membership { applied, is_screen, .. } =
        situation.room.member(member).ok_or(Denial::NoSuchMember)?;
    if *is_screen {
        return Err(Denial::OnlyWatches);
    }
    if id.is_some_and(|id| applied.contains(&id)) {
        return Ok(Vec::new());
    }
    let is_fresh = |ply| match situation.rules.zip(table.seat_of(member)) {
        Some((rules, seat)) => rules.is_fresh(seat, ply),
        None => ply == table.ply(),
    };
    let is_same_turn = takebacks == table.takebacks && ply.is_some_and(is_fresh);
    let is_current =
        number == Some(table.number) && (is_same_turn || !matches!(command, Command::Move { .. }));
    let mut events = match command {
        _ if is_current || !command.is_for_one_match() => {
            judge(situation, member, command.cleaned()?)?
        }
        // The next match, which these asked for, has come.
        Command::Rematch | Command::Start if number.is_some() => Vec::new(),
        _ => return Err(Denial::MatchMovedOn),
    };
    match id.filter(|_| !events.is_empty()) {
        Some(id) if applied.last().is_some_and(|&last| id < last) => return Err(Denial::Overtaken),
        Some(id) => events.push(Event::Applied(member, id)),
        None => {}
    }
    Ok(events)
}

fn judge(situation: &Situation, member: MemberId, command: Command) -> Result<Vec<Event>, Denial> {
    match command {
        Command::Move { text } => playing::play(situation, member, &text),
        Command::Resign => playing::resign(situation, member),
        Command::Offer { what } => offers::offer(situation, member, what),
        Command::Accept { what } => offers::accept(situation, member, what),
        Command::Decline => offers::decline(situation, member),
        Command::Claim => claims::claim(situation, member),
        Command::Rematch => starting::agree(situation, member),
        Command::Queue { wanted } => starting::queue(situation, member, wanted),
        Command::SitOut => Ok(starting::sit_out(situation, member)),
        Command::Say { text } => Ok(vec![Event::Said(member, text)]),
        Command::Rename { name } => Ok(members::rename(situation, member, &name)),
        Command::Report { places } => web::report(situation, member, &places),
        Command::Return => Ok(Vec::from_iter(turn_limit::handle_return(situation, member))),

        _ if situation.opener() != Some(member) => Err(Denial::NotOpener),
        Command::Start => starting::start(situation, member),
        Command::Propose { game, seats, clock, options } => {
            starting::propose(situation, Choice { game: &game, seats, clock, options })
        }
        Command::AddComputer { level } => members::add_computer(situation, level),
        Command::Remove { member: other } => members::remove(situation, member, other),
        Command::Readmit { member: other } => members::readmit(situation, other),
        Command::Admit { knock } => door::admit(situation, knock),
        Command::Refuse { knock } => door::refuse(situation, knock),
        Command::End => web::end(situation),
        Command::Lock => evening::lock(situation, true),
        Command::Unlock => evening::lock(situation, false),
        Command::MakeOpener { member: heir } => evening::make_opener(situation, member, heir),
        Command::LimitTurns { seconds } => turn_limit::set(situation, seconds),
        Command::Rotate { wanted } => {
            Ok(Vec::from_iter((wanted != situation.room.rotates).then_some(Event::Rotated(wanted))))
        }
        Command::ResetScore => Ok(evening::reset_score(situation)),
        Command::GiveSeat { seat, member: other } if couch::controllers(situation) > 0 => {
            couch::give(situation, seat, other)
        }
        Command::GiveSeat { seat, member: other } => claims::give_seat(situation, seat, other),
    }
}
