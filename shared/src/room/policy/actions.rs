//! What a member may do now. It is found by asking [`decide`], so the two cannot disagree.

use super::decide::decide;
use super::presence::Newcomer;
use super::situation::Situation;
use super::{couch, deadlines};
use crate::games::{Level, Seat};
use crate::room::state::Event;
use crate::room::wire::command::Command;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::Request;
use crate::room::wire::terms::Proposal::{Draw, Takeback};

const CHANGED_BY_MOVES: usize = 11;

/// Which of the commands that moves can change a member may give. It is much cheaper to find than the whole list.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ActionsInPlay([bool; CHANGED_BY_MOVES]);

impl ActionsInPlay {
    pub fn of(situation: &Situation, member: MemberId) -> Self {
        Self(
            changed_by_moves(situation)
                .map(|command| try_out(situation, member, command).is_some()),
        )
    }
}

/// A move that does not end the match can allow or forbid only these.
fn changed_by_moves(situation: &Situation) -> [Command; CHANGED_BY_MOVES] {
    [
        Command::Resign,
        Command::Offer { what: Draw },
        Command::Offer { what: Takeback },
        Command::Accept { what: Draw },
        Command::Accept { what: Takeback },
        Command::Decline,
        Command::Claim,
        Command::Return,
        Command::Start,
        Command::LimitTurns { seconds: None },
        Command::Propose {
            game: situation.room.next_setup().game.clone(),
            seats: None,
            clock: None,
            options: Default::default(),
        },
    ]
}

/// The commands that would change something, each with the events that it would lead to. Moves are
/// left out, since the rules list those.
pub fn actions(situation: &Situation, member: MemberId) -> Vec<(Command, Vec<Event>)> {
    let candidates = candidates(situation, member).into_iter();
    candidates.filter_map(|command| try_out(situation, member, command)).collect()
}

fn try_out(
    situation: &Situation,
    member: MemberId,
    command: Command,
) -> Option<(Command, Vec<Event>)> {
    let table = situation.table();
    let (number, ply, takebacks) = (Some(table.number), Some(table.ply()), table.takebacks);
    let request = Request { id: None, number, ply, takebacks, command: command.clone() };
    let events = decide(situation, member, request).ok()?;
    // The sample that stands for any game or name may be the present one, and a refused knock leaves no record.
    let needs_no_events = matches!(
        command,
        Command::Propose { .. }
            | Command::Rename { .. }
            | Command::LimitTurns { .. }
            | Command::Refuse { .. }
    );
    (needs_no_events || !events.is_empty()).then_some((command, events))
}

/// Every command that could be accepted from the member, and more.
fn candidates(situation: &Situation, member: MemberId) -> Vec<Command> {
    let (room, table) = (situation.room, situation.table());
    let mut commands = Vec::from(changed_by_moves(situation));
    commands.extend([
        Command::Rematch,
        Command::Queue { wanted: true },
        Command::Queue { wanted: false },
        Command::SitOut,
        Command::Say { text: "Hello".into() },
        // Any other name would be compared with every member's.
        Command::Rename {
            name: room.member(member).map(|own| own.name.clone()).unwrap_or_default(),
        },
    ]);
    // The rest are many in a large room, and are refused to all but one member.
    if situation.opener() != Some(member) {
        return commands;
    }
    commands.extend([
        Command::End,
        Command::Lock,
        Command::Unlock,
        Command::ResetScore,
        Command::Rotate { wanted: !room.rotates },
        Command::AddComputer { level: Level::default() },
    ]);
    for knock in situation.at_the_door.iter().map(Newcomer::knock) {
        commands.extend([Command::Admit { knock }, Command::Refuse { knock }]);
    }
    let overdue = deadlines::overdue(situation);
    for member in room.members.iter().map(|member| member.id) {
        commands.extend([
            Command::Remove { member },
            Command::Readmit { member },
            Command::MakeOpener { member },
        ]);
        let seats = overdue.iter().filter_map(|&player| table.seat_of(player));
        let seats = seats.chain((0..couch::controllers(situation)).map(Seat));
        commands.extend(seats.map(|seat| Command::GiveSeat { seat, member }));
    }
    commands
}
